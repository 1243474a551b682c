"""Playing an occupation, chosen or drawn from the hand (A-30)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamecore.engine import Action, Draw, Refusal, act
from gamecore.games.agricola.rules.goods import Goods, shortage
from gamecore.games.agricola.rules.improvements import PlayMinor
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.playing import lay_down
from gamecore.games.agricola.rules.secrets import might_hold, undealt
from gamecore.games.agricola.rules.triggers import fire_later
from gamecore.games.agricola.rules.work import JOBS

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.cards import Card
    from gamecore.games.agricola.rules.state import AgricolaState

DRAW = act("draw")


def collect_occupation_food(m: Moment) -> None:
    """Take what cards give just before an occupation is played, however it comes to be played."""
    for clause, seen in m.holding("occupation_food"):
        m.gain({"food": clause.value(seen)}, clause.card, "event.card_gain", card=clause.card)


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
        return any(self._is_legal(m, action) for action in self.candidates(m))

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


def price_in(job: str, m: Moment, card: Card) -> Goods:
    """Return what `job` asks for an occupation, with its fee. For other jobs and cards, return nothing."""
    found = JOBS.get(job)
    return found.price(m, card) if isinstance(found, PlayOccupation) and card.kind == found.kind else {}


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


JOBS.update(occupation=PlayOccupation(), second_occupation=PlayOccupation(food=2))
