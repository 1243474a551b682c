"""The thirteen phases, and who acts in each in which order (C-18, C-174 to C-176)."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, get_args

from gamecore.engine import Automatic, Step
from gamecore.games.civilization.rules import (
    advances,
    calamities,
    cities,
    conflict,
    conversion,
    growth,
    movement,
    scoring,
    ships,
    stacks,
    succession,
    table_talk,
    taxes,
    trading,
)
from gamecore.games.civilization.rules.components import FACE_DOWN

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

PhaseName = Literal[
    "taxes",
    "expansion",
    "census",
    "ships",
    "movement",
    "conflict",
    "cities",
    "surplus",
    "cards",
    "trade",
    "calamities",
    "advances",
    "ast",
]
PHASES: tuple[PhaseName, ...] = get_args(PhaseName)
_NEXT = dict(pairwise(PHASES))


def order_of(state: CivilizationState, phase: str) -> list[int]:
    """Return the seats as they act in a phase. The sorts are stable, so ties keep A.S.T. order (C-08)."""
    nations = state.nations
    if phase in ("ships", "movement"):  # C-31, C-32
        return sorted(state.ast_order, key=lambda s: ("military" in nations[s].advances, -nations[s].census))
    if phase == "cards":  # C-176
        return sorted(state.ast_order, key=lambda seat: len(nations[seat].cities))
    return list(state.ast_order)


def _take_census(state: CivilizationState, order: list[int]) -> list[Step]:
    for nation in state.nations:
        nation.census = nation.population  # C-30
    if state.journal:
        for place, seat in enumerate(order_of(state, "ships"), 1):
            nation = state.nations[seat]
            rule, key = ("C-32", "census_military") if "military" in nation.advances else ("C-31", "census")
            state.tell(rule, key, seat, tokens=nation.census, place=place)
    return []


def _begin_turn(state: CivilizationState, order: list[int]) -> list[Step]:
    state.tell("C-18", "turn", turn=state.turn)
    paying = [seat for seat in order if state.nations[seat].cities]
    return [*map(taxes.Tax, paying), *map(taxes.Revolt, paying)]  # C-23


_STEPS: dict[str, Callable[[CivilizationState, list[int]], list[Step]]] = {
    "taxes": _begin_turn,
    "expansion": lambda state, order: [*map(growth.Expand, order)],
    "census": _take_census,
    "ships": lambda state, order: [ships.Ships(seat, state.nations[seat].ships) for seat in order],
    "movement": lambda state, order: [*map(movement.BeginMove, order)],
    "conflict": lambda state, order: [conflict.Conflicts()],
    "cities": lambda state, order: [*map(cities.BuildCities, order)],
    "surplus": lambda state, order: [cities.RemoveSurplus(), *map(cities.Support, order)],
    "cards": lambda state, order: [*map(stacks.DrawCards, order)],
    "trade": lambda state, order: [*table_talk.trades(state)] if state.is_unseen else [trading.TradeRound(1)],
    "calamities": lambda state, order: [
        *table_talk.showing(state),
        calamities.Reveal(),
        *map(conversion.Convert, order),  # C-94, CR-48
        *map(cities.Support, order),  # C-96
    ],
    "advances": lambda state, order: [
        *(step for seat in order for step in (advances.Shop(seat), advances.Discard(seat))),
        stacks.ReturnCards(),
    ],
    "ast": lambda state, order: [succession.MoveMarkers(), EndTurn()],
}


class Phase(Automatic, frozen=True):
    phase: PhaseName

    def run(self, state: CivilizationState) -> None:
        state.phase = phase = self.phase
        if phase in _NEXT:
            state.agenda.append(Phase(_NEXT[phase]))
        state.agenda += reversed(_STEPS[phase](state, order_of(state, phase)))


class EndTurn(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        finished = [nation.id for nation in state.nations if nation.space >= state.options.last_space]
        if finished or state.turn >= state.options.max_turns:  # C-115
            state.tell("C-115", "finish" if finished else "time_up", nations=finished, turn=state.turn)
            state.agenda.append(scoring.FinalScore())
            if any(FACE_DOWN in nation.hand for nation in state.nations):
                state.agenda.append(table_talk.ShowHands())
            return
        state.turn += 1
        state.new_cities = ()
        for nation in state.nations:
            nation.has_mined = False
        state.agenda.append(Phase("taxes"))
