"""The score and the winner (C-116 to C-118)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Automatic, Score, ScoreLine
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules.advances import may_mine
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.succession import card_points
from gamecore.games.civilization.rules.values import hand_value

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

SPACE_POINTS, CITY_SCORE = 100, 50  # C-116


def score(state: CivilizationState, nation: Nation, final: bool) -> Score:
    """Hands are secret until the end, so a provisional score leaves them out."""
    goods = hand_value(state.components, nation.hand, may_mine(nation)) if final else 0  # C-118
    points = {
        "advances": card_points(state.components, nation.advances),
        "commodities": goods,
        "treasury": nation.treasury,
        "ast": SPACE_POINTS * nation.space,
        "cities": CITY_SCORE * len(nation.cities),
    }
    return Score(tuple(ScoreLine(id, amount, "C-116") for id, amount in points.items()))


def scores(state: CivilizationState) -> list[Score]:
    return [score(state, nation, state.is_over) for nation in state.nations]


def winner(state: CivilizationState) -> int:
    """A tie goes to the first in A.S.T. order (C-117, CR-52)."""
    return max(state.ast_order, key=lambda seat: score(state, state.nations[seat], True).total)


class FinalScore(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        if not state.journal:
            return
        final = [score(state, nation, True) for nation in state.nations]
        for lines in zip(*(each.lines for each in final), strict=True):
            gains = [
                Phrase("part.gain", nation=n.id, points=line.points)
                for n, line in zip(state.nations, lines, strict=True)
            ]
            state.tell("C-116", "scored", source=Phrase(f"score.{lines[0].id}"), gains=gains)
        state.tell("C-117", "wins", winner(state), points=final[winner(state)].total)
