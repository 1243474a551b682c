"""Taxes and revolts (C-20 to C-26)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Step, act
from gamecore.games.civilization.rules.choice import Choice
from gamecore.games.civilization.rules.cities import Destroy, Seize

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

RATE = 2
RATES = (1, 2, 3)


class Tax(Choice, frozen=True):
    rule = "C-21"

    def actions(self, state: CivilizationState) -> list[Action]:
        return [act("tax", r) for r in (RATES if "coinage" in state.nations[self.seat].advances else [RATE])]

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation, rate = state.nations[self.seat], action.args[0]
        cities = len(nation.cities)
        paid_for = min(cities, nation.stock // rate)  # CR-01
        if paid_for < cities and "democracy" in nation.advances:
            tokens = nation.stock  # CR-02
            nation.collect(tokens)
            state.tell("C-26", "tax_democracy", self.seat, tokens=tokens)
            return
        nation.collect(paid_for * rate)
        nation.unpaid_cities = cities - paid_for
        state.tell(
            "C-20" if rate == RATE else "C-21", "tax", self.seat, tokens=paid_for * rate, cities=paid_for
        )


class Revolt(Automatic, frozen=True):
    owner: int

    def run(self, state: CivilizationState) -> None:
        nation = state.nations[self.owner]
        left, nation.unpaid_cities = nation.unpaid_cities, 0
        if not left:
            return
        state.tell("C-22", "revolt", self.owner, cities=left)
        heirs = [seat for seat in state.by_reserve() if seat != self.owner]  # CR-03, CR-04
        steps: list[Step] = []
        for heir in heirs:  # C-24, C-25
            if taken := min(left, state.nations[heir].city_stock):
                steps.append(Seize(heir, self.owner, taken, "revolt"))
                left -= taken
        if left:
            steps.append(Destroy(heirs[0], self.owner, left, "revolt"))
        state.agenda += reversed(steps)
