"""Buying majors and playing cards from the hand (A-30 to A-32, A-93 to A-107)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from gamecore.engine import Action, Automatic, Draw, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.choice import DONE, Choice, exchange_would_help
from gamecore.games.agricola.rules.goods import Goods, shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.payment import charge, give_up
from gamecore.games.agricola.rules.player import answers
from gamecore.games.agricola.rules.prices import adjusted, reduced, why_unaffordable
from gamecore.games.agricola.rules.secrets import less, might_hold, undealt
from gamecore.games.agricola.rules.triggers import Trigger, fire_later, is_pending
from gamecore.games.agricola.rules.work import JOBS, Job

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.cards import Card
    from gamecore.games.agricola.rules.state import AgricolaState

DRAW = act("draw")


def returnable(m: Moment, card: Card) -> list[str]:
    if not card.returns or m.state.components.tags_of(m.player.played).keys().isdisjoint(card.returns):
        return []
    cards = m.state.components.cards
    return [own for own in m.player.played if not cards[own].tags.isdisjoint(card.returns)]


def prices_of(m: Moment, card: Card) -> Sequence[Goods]:
    return adjusted(m, "improvement_price", card.prices, card.id) if card.prices else ()


def _within_means(m: Moment, cards: Iterable[Card], is_one_enough: bool = False) -> list[Card]:
    """Return the cards that `why_not_meet` and `_why_not_pay` would pass, without wording any refusal."""
    player, found = m.player, []
    held, powers = player.goods, player.powers
    known: dict[str, Any] | None = None
    if "improvement_price" in powers:
        kept = answers(powers, "improvement_price")
        known = {} if kept is None else kept.setdefault((player.house, player.used_in_round), {})
    for card in cards:
        if known is not None and card.id not in known:
            known[card.id] = prices_of(m, card)
        for price in card.prices if known is None else known[card.id]:
            for good in price:  # `covers_any` written out, as every turn asks this of every card.
                if held[good] < price[good]:
                    break
            else:
                if not card.returns_too or returnable(m, card):
                    break
        else:
            if not (card.returns and player.played) or card.returns_too or not returnable(m, card):
                continue
        if card.asks_only_its_price or _meets(m, card):
            found.append(card)
            if is_one_enough:
                break
    return found


def _meets(m: Moment, card: Card) -> bool:
    for condition in card.conditions:
        if not condition.holds(m):
            return False
    return card.needs_nothing_more or not why_not_meet(m, card)


def why_not_meet(m: Moment, card: Card) -> Refusal | None:
    """Name the condition that fails. It is checked now only, before the card counts (A-94, AR-15)."""
    for condition in card.conditions:
        if refusal := condition.why_not(m, card.id):
            return refusal
    for clause in card.under("needs_place"):
        if not clause.value(m.of(card.id)):
            return Refusal("AR-16", "refusal.card_needs_place", card=card.id)
    for clause in card.under("needs"):
        if not clause.value(m.of(card.id)):
            return Refusal(card.id, "refusal.card_idle", card=card.id)
    return None


def _why_not_pay(m: Moment, card: Card, prices: Sequence[Goods], rule: str) -> Refusal | None:
    if card.returns and returnable(m, card):
        return why_unaffordable(m, rule, prices) if card.returns_too else None
    if card.returns_too or not prices:
        return Refusal("A-103", "refusal.nothing_to_return", card=card.id, kind=card.returns[0])
    return why_unaffordable(m, rule, prices)


def _charge(m: Moment, rule: str, card: Card, prices: Sequence[Goods], returns: Sequence[str]) -> None:
    if card.returns_too:
        charge(m, rule, (), returns, card.id)
    charge(m, rule, prices, () if card.returns_too else returns, card.id)


class TakeEffect(Automatic, frozen=True):
    """A card that has been paid for begins to work."""

    seat: int
    card: str

    def run(self, state: AgricolaState) -> None:
        m = Moment(state, self.seat)
        card = state.components.cards[self.card]
        state.update_powers(m.player)
        if card.id in m.player.unlit:
            m.tell("A-106", "event.unlit", card=card.id)
        agenda, bottom = state.agenda, len(state.agenda)
        m.fire_card(card.id, "play")
        for anyone in (m, *m.rivals()) if card.under("play_for_all") else ():
            top = len(agenda)
            anyone.fire_card(card.id, "play_for_all")
            agenda[bottom:] = agenda[top:] + agenda[bottom:top]
        if state.phase == "start" and not is_pending(m, "round_begins"):  # AI-42
            top = len(agenda)
            m.fire_card(card.id, "round_opens")
            m.fire_card(card.id, "round_begins")
            agenda[bottom:] = agenda[top:] + agenda[bottom:top]
        own = agenda[bottom:]  # The card's own choices come before those of the cards that answer it.
        del agenda[bottom:]
        if card.id in state.components.followers.values():
            _invite(m, card.id)
        m.fire("acquired", card.id)  # AI-22, AI-24
        agenda += own
        if card.under("room_for_any"):
            state.house_animals(self.seat)
        if card.passes_left:
            pass_left(m, card.id)


class Invite(Choice, frozen=True):
    """A card of the hand may be played free and out of turn, to follow another player's (AR-33)."""

    rule: ClassVar[str] = "AR-33"
    reminder: ClassVar[str] = "refusal.answer_card"

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE

    def own_actions(self, m: Moment) -> list[Action]:
        return [DONE]

    def perform(self, m: Moment, action: Action) -> None:
        m.tell("AR-33", "event.decline")

    def settles_itself(self, state: AgricolaState) -> bool:
        player, cards = state.players[self.seat], state.components.cards
        unplayed = set(state.components.followers).difference(*(anyone.played for anyone in state.players))
        is_unknown = any(card not in cards for card in player.hand)
        if any(cards[c].follows in player.invitations and (is_unknown or c in player.hand) for c in unplayed):
            return False
        state.agenda.pop()
        return True


def _invite(m: Moment, card: str) -> None:
    for rival in reversed(m.rivals()):
        rival.player.invitations += (card,)
        m.state.agenda.append(Invite(rival.seat))


def pass_left(m: Moment, card: str) -> None:
    state = m.state
    m.player.played = without(m.player.played, card)
    state.update_powers(m.player)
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


def _note_improvement(m: Moment, card: Card) -> None:
    """Let the cards answer once the improvement has been paid for and has taken effect."""
    if m.where in m.state.components.spaces:
        if card.under("person_done") and not is_pending(m, "person_done"):  # AI-08
            m.state.agenda.insert(m.state.end_of_action(m.seat), Trigger(m.seat, "person_done", m.where))
        if not m.card:
            fire_later(m, "improved_on_space", m.where)
    fire_later(m, "improved", m.where, m.card, {"played_minor": int(card.kind == "minor")})


class BuyMajor(Job):
    verbs, rule = ("buy",), "A-32"

    def __init__(self, tag: str = "major", discount: Goods | None = None) -> None:
        self.tag, self.discount = tag, discount

    def _prices(self, m: Moment, card: Card) -> Sequence[Goods]:
        prices = prices_of(m, card)
        return [reduced(price, self.discount) for price in prices] if self.discount else prices

    def candidates(self, m: Moment) -> Iterator[Action]:
        offered = m.state.components.on_offer(tuple(m.state.majors))
        return (card.action for card in (offered if self.discount else _within_means(m, offered)))

    def options(self, m: Moment) -> list[Action]:
        return super().options(m) if m.card or self.discount else list(self.candidates(m))

    def possible(self, m: Moment) -> bool:
        if m.card or self.discount:
            return super().possible(m)
        return bool(_within_means(m, m.state.components.on_offer(tuple(m.state.majors)), True))

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        card = m.state.components.cards[action.args[0]]
        pile = m.state.majors[m.state.components.pile_of[card.id]]
        if card.id not in pile:
            return Refusal("A-32", "refusal.sold", card=card.id)
        if pile[0] != card.id:
            return Refusal("A-12", "refusal.covered", card=card.id, top=pile[0])
        if self.tag not in card.tags or m.is_barred(card.id):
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
        _note_improvement(m, card)
        lay_down(m, card.id, "A-32")
        _charge(m, "A-32", card, prices, returns)


MAJOR = BuyMajor()


class PlayMinor(Job):
    verbs: tuple[str, ...] = ("play",)
    rule, from_hand = "A-31", True
    kind = "minor"

    def candidates(self, m: Moment) -> Iterator[Action]:
        for card in _within_means(m, m.state.components.minors_in(might_hold(m.state, m.player))):
            yield card.action
        if "minor_may_buy" in m.player.powers:
            yield from MAJOR.candidates(m)

    def options(self, m: Moment) -> list[Action]:
        return [
            action for action in self.candidates(m) if action.verb == "play" or not self.why_not(m, action)
        ]

    def possible(self, m: Moment) -> bool:
        player = m.player
        if player.hand and _within_means(m, m.state.components.minors_in(might_hold(m.state, player)), True):
            return True
        return "minor_may_buy" in player.powers and bool(self.options(m))

    def _why_not_buy(self, m: Moment, action: Action) -> Refusal | None:
        """Cards let a minor action buy some majors (AI-23)."""
        if m.total("minor_may_buy", action.args[0], {"on_space": m.where in m.state.components.spaces}):
            return MAJOR.why_not(m, action)
        return Refusal("A-27", "refusal.other_job")

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        if action.verb == "buy":
            return self._why_not_buy(m, action)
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
        if action.verb == "buy":
            MAJOR.do(m, action)
            return
        card = m.state.components.cards[action.args[0]]
        prices, returns = prices_of(m, card), returnable(m, card)
        _note_improvement(m, card)
        lay_down(m, card.id, "A-31")
        _charge(m, "A-31", card, prices, returns)


class PlayOccupation(PlayMinor):
    verbs, rule, kind = ("play", "draw"), "A-30", "occupation"

    def __init__(self, food: int | None = None) -> None:
        self.food = food  # None: what the space asks.

    def _fee(self, m: Moment) -> int:
        if self.food is not None:
            return self.food
        if m.card and "occupation_fee" in m.player.powers and (fee := m.total("occupation_fee")):
            return fee
        components = m.state.components
        fees = components.spaces[m.where].fees if m.where in components.spaces else (0,)
        earlier = components.tags_of(m.player.played).get("occupation", 0) if m.player.played else 0
        return fees[earlier] if earlier < len(fees) else fees[-1]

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
        if "food_for_drawing" in m.player.powers and occupations_in_hand(m):
            yield DRAW

    def _is_legal(self, m: Moment, action: Action) -> bool:
        """For a candidate the fee is at hand, and most occupations ask for nothing else."""
        return (
            action is DRAW or m.state.components.cards[action.args[0]].is_free or not self.why_not(m, action)
        )

    def options(self, m: Moment) -> list[Action]:
        return [action for action in self.candidates(m) if self._is_legal(m, action)]

    def possible(self, m: Moment) -> bool:
        player = m.player
        if "occupation_food" in player.powers or "food_for_drawing" in player.powers:
            return bool(self.options(m))
        if player.goods["food"] >= self._fee(m):
            playable = m.state.components.of_kind["occupation"]
            for name in might_hold(m.state, player):
                if name in playable and (
                    playable[name].is_free or not self.why_not(m, playable[name].action)
                ):
                    return True
        return False

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        if action == DRAW:
            return None if DRAW in self.candidates(m) else Refusal("A-30", "refusal.no_drawing")
        return super().why_not(m, action)

    def why_unpaid(self, m: Moment, card: Card) -> Refusal | None:
        return shortage("A-30", {**m.player.goods, "food": self._food_at_hand(m)}, self.price(m, card))

    def do(self, m: Moment, action: Action) -> None:
        if not m.card:
            fire_later(m, "trained_on_space")
        if action == DRAW:
            for clause, seen in m.holding("food_for_drawing"):
                seen.get_from_card({"food": clause.value(seen)})
            m.state.agenda.append(DrawOccupation(m.seat, self._fee(m)))
        else:
            _train(m, action.args[0], self.price(m, m.state.components.cards[action.args[0]]))


def _train(m: Moment, card: str, price: Goods) -> None:
    collect_occupation_food(m)
    lay_down(m, card, "A-30")
    paid = {good: min(amount, m.player.goods[good]) for good, amount in price.items()}
    m.pay(paid, "A-30")
    if missing := price["food"] - paid["food"]:  # Only a card that was drawn can be beyond one's means.
        m.player.begging += missing
        m.tell("A-82", "event.beg", n=missing)


def occupations_in_hand(m: Moment) -> list[str]:
    """A card that lies face down is among them if its back says so."""
    cards = m.state.components.cards
    return [c for c in m.player.hand if (cards[c].kind if c in cards else c[1:]) == "occupation"]


class DrawOccupation(Draw, frozen=True):
    """The occupation to be played is drawn from the hand at random."""

    seat: int
    fee: int

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        held, components = occupations_in_hand(Moment(state, self.seat)), state.components
        odds = {card: 1 / len(held) for card in held if card in components.cards}
        if backs := len(held) - len(odds):
            unseen = undealt(state, "occupation")
            odds |= dict.fromkeys(unseen, backs / len(held) / len(unseen))
        return [(act("deal", card), chance) for card, chance in odds.items()]

    def apply(self, state: AgricolaState, action: Action) -> None:
        m, card = Moment(state, self.seat), state.components.cards[action.args[0]]
        _train(m, card.id, PlayOccupation(self.fee).price(m, card))


class GiveBack(Job):
    """`return well` gives up another played improvement, with whatever it had promised."""

    verbs, rule = ("return",), "A-103"

    def candidates(self, m: Moment) -> list[Action]:
        cards = m.state.components.cards
        return [act("return", card) for card in m.player.played if "improvement" in cards[card].tags]

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        card = action.args[0]
        if action not in self.candidates(m):
            return Refusal("A-103", "refusal.not_played", card=card)
        return Refusal(m.card, "refusal.other_job") if card == m.card or m.is_barred(card) else None

    def do(self, m: Moment, action: Action) -> None:
        card = action.args[0]
        give_up(m, card)
        m.player.deliveries = tuple(item for item in m.player.deliveries if item.card != card)
        m.tell("AI-20", "event.return", card=card)
        for rival in m.rivals():  # It may have housed their animals too.
            m.state.house_animals(rival.seat)


JOBS.update(
    major=MAJOR,
    cheap_craft=BuyMajor("craft", {"stone": 1}),
    minor=PlayMinor(),
    occupation=PlayOccupation(),
    second_occupation=PlayOccupation(food=2),
    give_back=GiveBack(),
)
