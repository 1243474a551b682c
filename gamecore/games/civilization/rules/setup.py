"""Setting up, and the choice of nations (C-12 to C-17)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Draw, Refusal, act
from gamecore.engine.piles import evenly
from gamecore.games.civilization.rules.choice import Choice, fits
from gamecore.games.civilization.rules.nation import CITIES, SHIPS
from gamecore.games.civilization.rules.turn import Phase

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


class SetUp(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        players, terrain = len(state.nations), state.terrain
        state.tell("C-12", "board", players=players, areas=len(terrain.limit), nations=list(terrain.nations))
        state.tell("C-03", "pieces", tokens=terrain.tokens, cities=CITIES, ships=SHIPS)
        state.tell("C-14", "empty")
        state.tell("C-15", "stacks", cards=state.components.box.total())
        state.tell("C-16", "safe_cards", cards=players)
        state.tell("C-17", "neutral")
        state.agenda += [Phase("taxes"), NextToChoose()]


def _waiting(state: CivilizationState) -> list[int]:
    return [seat for seat, nation in enumerate(state.nations) if not nation.id]


class NextToChoose(Draw, frozen=True):
    def outcomes(self, state: CivilizationState) -> list[tuple[Action, float]]:
        return evenly("seat", _waiting(state))

    def apply(self, state: CivilizationState, action: Action) -> None:
        state.tell("C-13", "chooses", action.args[0])
        state.agenda.append(ChooseNation(action.args[0]))


class ChooseNation(Choice, frozen=True):
    rule = "C-13"

    def actions(self, state: CivilizationState) -> list[Action]:
        taken = {nation.id for nation in state.nations}
        starts = state.terrain.starts
        return [
            act("start", nation, area) for nation in starts if nation not in taken for area in starts[nation]
        ]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        if not fits(action, "start", str, str):
            return None
        nation, starts = action.args[0], state.terrain.starts
        if nation not in starts:
            return Refusal("C-12", "refusal.not_on_offer", nations=list(starts))
        if any(other.id == nation for other in state.nations):
            return Refusal("C-13", "refusal.nation_taken", nation=nation)
        return Refusal("C-13", "refusal.not_a_start", nation=nation, areas=list(starts[nation]))

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation = state.nations[self.seat]
        nation.id, area = action.args
        nation.place(area, 1)
        state.rank_nations()
        state.tell("C-13", "starts", self.seat, area=area)
        if _waiting(state):
            state.agenda.append(NextToChoose())
