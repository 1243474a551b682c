"""What cards leave to chance."""

from __future__ import annotations

from itertools import combinations_with_replacement
from math import comb
from typing import TYPE_CHECKING

from gamecore.engine import Action, Draw, act
from gamecore.games.agricola.rules.goods import ANIMALS, Goods
from gamecore.games.agricola.rules.moment import Moment

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

ROLLS = range(1, 10)
PAIRS = [act("pair", *kinds) for kinds in combinations_with_replacement(ANIMALS, 2)]


class Roll(Draw, frozen=True):
    """A card draws a number from 1 to 9."""

    seat: int
    card: str

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        return [(act("roll", number), 1 / len(ROLLS)) for number in ROLLS]

    def apply(self, state: AgricolaState, action: Action) -> None:
        m = Moment(state, self.seat)
        m.tell(self.card, "event.roll", card=self.card, n=action.args[0])
        m.fire_card(self.card, "rolled", {"amount": action.args[0]})


def store(m: Moment, goods: Goods) -> None:
    lot = m.player.stores.get(m.card, {})
    changed = {**lot, **{good: lot.get(good, 0) + amount for good, amount in goods.items()}}
    m.player.stores = {**m.player.stores, m.card: changed}


def bag(m: Moment) -> dict[str, int]:
    return {kind: m.player.stores.get(m.card, {}).get(kind, 0) for kind in ANIMALS}


class DrawPair(Draw, frozen=True):
    """Two of the animals stored on a card are drawn. If they match, the owner gets one."""

    seat: int
    card: str

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        held = bag(Moment(state, self.seat, self.card))
        ways = {
            pair: comb(held[a], 2) if a == b else held[a] * held[b] for pair in PAIRS for a, b in [pair.args]
        }
        return [(pair, n / sum(ways.values())) for pair, n in ways.items() if n]

    def apply(self, state: AgricolaState, action: Action) -> None:
        m, (first, second) = Moment(state, self.seat, self.card), action.args
        m.tell(self.card, "event.pair", card=self.card, kinds=[first, second])
        if first == second:
            store(m, {first: -1})
            m.get_from_card({first: 1})
