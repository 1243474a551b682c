"""The Archaeological Succession Table and the score (C-107 to C-118)."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from gamecore.engine import Automatic, Phrase, Score, ScoreLine
from gamecore.games.civilization.rules.advances import may_mine
from gamecore.games.civilization.rules.components import LAST_SPACE, Components, Space
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.values import hand_value

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

# For each epoch: its rule, and the cities, civilization cards and groups that it demands.
DEMANDS = {
    "stone": ("C-107", 0, 0, 0),
    "early_bronze": ("C-108", 2, 0, 0),
    "late_bronze": ("C-109", 3, 0, 3),
    "early_iron": ("C-110", 4, 9, 5),
    "late_iron": ("C-111", 5, 0, 0),
}
SPACE_POINTS, CITY_SCORE = 100, 50  # C-116


def card_points(components: Components, advances: Collection[str]) -> int:
    return sum(components.advances[card].cost for card in advances)


def shortfall(components: Components, space: Space, cities: int, advances: Collection[str]) -> dict[str, int]:
    """Return how many cities, cards, groups and points are missing for a step onto `space`."""
    _, least_cities, least_cards, least_groups = DEMANDS[space.epoch]
    missing = {
        "cities": least_cities - cities,  # C-113
        "cards": least_cards - len(advances),
        "groups": least_groups
        - len({group for card in advances for group in components.groups[card]}),  # C-112
        "points": space.points - card_points(components, advances),  # CR-50
    }
    return {what: number for what, number in missing.items() if number > 0}


def next_space(state: CivilizationState, nation: Nation) -> Space:
    return state.components.tracks[nation.id][min(nation.space + 1, LAST_SPACE)]


def obstacles(state: CivilizationState, nation: Nation) -> list[Phrase]:
    missing = shortfall(state.components, next_space(state, nation), len(nation.cities), nation.advances)
    return [Phrase(f"lacks.{what}", number=number) for what, number in missing.items()]


def falls_back(state: CivilizationState, nation: Nation) -> bool:
    return not nation.cities and state.components.tracks[nation.id][nation.space].epoch != "stone"  # C-114


class MoveMarkers(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        for seat in state.ast_order:  # CR-51
            nation = state.nations[seat]
            epoch = next_space(state, nation).epoch
            if falls_back(state, nation):
                nation.space -= 1
                state.tell("C-114", "falls_back", seat, space=nation.space)
            elif lacks := obstacles(state, nation):
                state.tell(DEMANDS[epoch][0], "stays", seat, space=nation.space, lacks=lacks)
            elif nation.space < state.options.last_space:
                nation.space += 1
                state.tell(DEMANDS[epoch][0], "advances", seat, space=nation.space, epoch=epoch)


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


def winner(state: CivilizationState) -> int:
    return max(
        state.ast_order, key=lambda seat: score(state, state.nations[seat], True).total
    )  # C-117, CR-52


class FinalScore(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        if not state.journal:
            return
        scores = [score(state, nation, True) for nation in state.nations]
        for lines in zip(*(each.lines for each in scores), strict=True):
            gains = [
                Phrase("part.gain", nation=n.id, points=line.points)
                for n, line in zip(state.nations, lines, strict=True)
            ]
            state.tell("C-116", "scored", source=Phrase(f"score.{lines[0].id}"), gains=gains)
        state.tell("C-117", "wins", winner(state), points=scores[winner(state)].total)
