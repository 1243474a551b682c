"""Buying majors and playing cards from the hand (A-30 to A-32, A-93 to A-107)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Refusal
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.choice import exchange_would_help
from gamecore.games.agricola.rules.goods import Goods, covers_any, shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.payment import charge
from gamecore.games.agricola.rules.prices import adjusted, reduced, why_unaffordable
from gamecore.games.agricola.rules.secrets import less, might_hold
from gamecore.games.agricola.rules.triggers import fire_later
from gamecore.games.agricola.rules.work import JOBS, Job

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.cards import Card
    from gamecore.games.agricola.rules.state import AgricolaState


def returnable(m: Moment, card: Card) -> list[str]:
    if not card.returns:
        return []
    cards = m.state.components.cards
    return [own for own in m.player.played if not cards[own].tags.isdisjoint(card.returns)]


def prices_of(m: Moment, card: Card) -> Sequence[Goods]:
    return adjusted(m, "improvement_price", card.prices, card.id) if card.prices else ()


def why_not_meet(m: Moment, card: Card) -> Refusal | None:
    """Name the condition that fails. It is checked now only, before the card counts (A-94, AR-15)."""
    for condition in card.conditions:
        if refusal := condition.why_not(m, card.id):
            return refusal
    for clause in card.under("needs_place"):
        if not clause.value(m.of(card.id)):
            return Refusal("AR-16", "refusal.card_needs_place", card=card.id)
    return None


def _why_not_pay(m: Moment, card: Card, prices: Sequence[Goods], rule: str) -> Refusal | None:
    if returnable(m, card):
        return None
    if not prices:
        return Refusal("A-103", "refusal.nothing_to_return", card=card.id, kind=card.returns[0])
    return why_unaffordable(m, rule, prices)


class TakeEffect(Automatic, frozen=True):
    """A card that has been paid for begins to work."""

    seat: int
    card: str

    def run(self, state: AgricolaState) -> None:
        m = Moment(state, self.seat)
        card = state.components.cards[self.card]
        m.player.powers = state.components.powers(m.player)
        if card.id in m.player.unlit:
            m.tell("A-106", "event.unlit", card=card.id)
        m.fire_card(card.id, "play")
        for anyone in m.everybody():
            anyone.fire_card(card.id, "play_for_all")
            anyone.fire("anyone_acquired", card.id)
            if anyone.seat != self.seat and card.id in state.components.followers.values():
                anyone.player.invitations += (card.id,)
        if card.passes_left:
            _pass_left(m, card.id)


def _pass_left(m: Moment, card: str) -> None:
    state = m.state
    m.player.played = without(m.player.played, card)
    m.player.powers = state.components.powers(m.player)
    if len(state.players) == 1:
        state.removed += (card,)
        m.tell("A-120", "event.card_leaves", card=card)
        return
    left = Moment(state, (m.seat + 1) % len(state.players))
    left.player.hand = tuple(sorted((*left.player.hand, card)))
    left.player.shown += (card,)
    m.tell("A-95", "event.pass", card=card, to=left.seat)
    left.fire("card_received")


def lay_down(m: Moment, card: str, rule: str) -> None:
    """Put a card in front of the player; it takes effect after whatever is put on the agenda next."""
    player = m.player
    player.hand, player.shown = less(m.state, player.hand, card), without(player.shown, card)
    player.played += (card,)
    m.tell(rule, "event.buy" if rule == "A-32" else "event.play", card=card)
    m.state.agenda.append(TakeEffect(m.seat, card))


def collect_occupation_food(m: Moment) -> None:
    """Take what cards give just before an occupation is played, however it comes to be played."""
    for clause, seen in m.holding("occupation_food"):
        m.gain({"food": clause.value(seen)}, clause.card, "event.card_gain", card=clause.card)


def _note_improvement(m: Moment) -> None:
    if not m.card and m.where in m.state.components.spaces:
        fire_later(m, "improved_on_space", m.where)


class BuyMajor(Job):
    verbs, rule = ("buy",), "A-32"

    def __init__(self, tag: str = "major", discount: Goods | None = None) -> None:
        self.tag, self.discount = tag, discount

    def _prices(self, m: Moment, card: Card) -> Sequence[Goods]:
        prices = prices_of(m, card)
        return [reduced(price, self.discount) for price in prices] if self.discount else prices

    def candidates(self, m: Moment) -> Iterator[Action]:
        cards, player = m.state.components.cards, m.player
        cheaper = self.discount or "improvement_price" in player.powers
        for pile in filter(None, m.state.majors):
            card = cards[pile[0]]
            if cheaper or covers_any(player.goods, card.prices) or (card.returns and returnable(m, card)):
                yield card.action

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        card = m.state.components.cards[action.args[0]]
        pile = m.state.majors[m.state.components.pile_of[card.id]]
        if card.id not in pile:
            return Refusal("A-32", "refusal.sold", card=card.id)
        if pile[0] != card.id:
            return Refusal("A-12", "refusal.covered", card=card.id, top=pile[0])
        if self.tag not in card.tags:
            return Refusal(m.card, "refusal.other_job")
        return why_not_meet(m, card) or _why_not_pay(m, card, self._prices(m, card), "A-32")

    def obstacle(self, m: Moment) -> Refusal:
        return Refusal("A-32", "refusal.no_major")

    def within_reach(self, m: Moment) -> bool:
        cards = m.state.components.cards
        return exchange_would_help(
            m, *(self.why_not(m, cards[pile[0]].action) for pile in m.state.majors if pile)
        )

    def do(self, m: Moment, action: Action) -> None:
        state = m.state
        card = state.components.cards[action.args[0]]
        prices, returns = self._prices(m, card), returnable(m, card)
        pile = state.components.pile_of[card.id]
        state.majors[pile] = state.majors[pile][1:]
        if state.options.cooking_needs_fuel and "cooking" in card.tags:  # AR-31
            m.player.unlit += (card.id,)
        _note_improvement(m)
        lay_down(m, card.id, "A-32")
        charge(m, "A-32", prices, returns, card.id)


class PlayMinor(Job):
    verbs, rule, from_hand = ("play",), "A-31", True
    kind = "minor"

    def candidates(self, m: Moment) -> Iterator[Action]:
        player, playable = m.player, m.state.components.of_kind[self.kind]
        cheaper = "improvement_price" in player.powers
        for name in might_hold(m.state, player):
            card = playable.get(name)
            if not card or not (cheaper or card.returns or covers_any(player.goods, card.prices)):
                continue
            if not card.conditions or card.conditions[0].holds(m):  # Quicker than wording its refusal.
                yield card.action

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        if action.args[0] not in might_hold(m.state, m.player):
            return Refusal(self.rule, "refusal.not_in_hand", card=action.args[0])
        card = m.state.components.cards[action.args[0]]
        if card.kind != self.kind:
            return Refusal(self.rule, f"refusal.not_{self.kind}", card=card.id)
        return why_not_meet(m, card) or self.why_unpaid(m, card)

    def why_unpaid(self, m: Moment, card: Card) -> Refusal | None:
        return _why_not_pay(m, card, prices_of(m, card), "A-31")

    def obstacle(self, m: Moment) -> Refusal:
        return Refusal(self.rule, f"refusal.no_{self.kind}")

    def do(self, m: Moment, action: Action) -> None:
        card = m.state.components.cards[action.args[0]]
        prices, returns = prices_of(m, card), returnable(m, card)
        _note_improvement(m)
        lay_down(m, card.id, "A-31")
        charge(m, "A-31", prices, returns, card.id)


class PlayOccupation(PlayMinor):
    rule, kind = "A-30", "occupation"

    def __init__(self, food: int | None = None) -> None:
        self.food = food  # None: what the space asks.

    def _fee(self, m: Moment) -> int:
        if self.food is not None:
            return self.food
        components = m.state.components
        fees = components.spaces[m.where].fees if m.where in components.spaces else (0,)
        if len(fees) == 1:
            return fees[0]
        earlier = len(components.of_kind[self.kind].keys() & m.player.played)
        return fees[min(earlier, len(fees) - 1)]

    def _food_at_hand(self, m: Moment) -> int:
        return m.player.goods["food"] + m.total("occupation_food")

    def price(self, m: Moment, card: Card) -> Goods:
        cost = card.prices[0] if card.prices else {}
        return {**cost, "food": cost.get("food", 0) + self._fee(m)}

    def candidates(self, m: Moment) -> Iterator[Action]:
        if self._food_at_hand(m) >= self._fee(m):
            playable = m.state.components.of_kind[self.kind]
            for name in might_hold(m.state, m.player):
                if name in playable:
                    yield playable[name].action

    def possible(self, m: Moment) -> bool:
        cards = m.state.components.cards
        for action in self.candidates(m):  # The fee is at hand, and most occupations ask for nothing else.
            if cards[action.args[0]].is_free or not self.why_not(m, action):
                return True
        return False

    def why_unpaid(self, m: Moment, card: Card) -> Refusal | None:
        return shortage("A-30", {**m.player.goods, "food": self._food_at_hand(m)}, self.price(m, card))

    def do(self, m: Moment, action: Action) -> None:
        price = self.price(m, m.state.components.cards[action.args[0]])
        collect_occupation_food(m)
        if not m.card:
            fire_later(m, "trained_on_space")
        lay_down(m, action.args[0], "A-30")
        m.pay(price, "A-30")


JOBS.update(
    major=BuyMajor(),
    cheap_craft=BuyMajor("craft", {"stone": 1}),
    minor=PlayMinor(),
    occupation=PlayOccupation(),
    second_occupation=PlayOccupation(food=2),
)
