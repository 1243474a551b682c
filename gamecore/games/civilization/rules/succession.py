"""The Archaeological Succession Table (C-107 to C-114)."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from gamecore.engine import Automatic
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules.components import Components
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.rows import LAST_SPACE, SpaceRow

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


class Demands(NamedTuple):
    """What a nation needs to enter an epoch."""

    rule: str
    cities: int
    cards: int
    groups: int


DEMANDS = {
    "stone": Demands("C-107", 0, 0, 0),
    "early_bronze": Demands("C-108", 2, 0, 0),
    "late_bronze": Demands("C-109", 3, 0, 3),
    "early_iron": Demands("C-110", 4, 9, 5),
    "late_iron": Demands("C-111", 5, 0, 0),
}


def card_points(components: Components, advances: Collection[str]) -> int:
    return sum(components.advances[card].cost for card in advances)


def shortfall(
    components: Components, space: SpaceRow, cities: int, advances: Collection[str]
) -> dict[str, int]:
    """Return how many cities, cards, groups and points are missing for a step onto `space`."""
    least = DEMANDS[space.epoch]
    groups = {group for card in advances for group in components.groups[card]}
    missing = {
        "cities": least.cities - cities,  # C-113
        "cards": least.cards - len(advances),
        "groups": least.groups - len(groups),  # C-112
        "points": space.points - card_points(components, advances),  # CR-50
    }
    return {what: number for what, number in missing.items() if number > 0}


def next_space(state: CivilizationState, nation: Nation) -> SpaceRow:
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
                state.tell(DEMANDS[epoch].rule, "stays", seat, space=nation.space, lacks=lacks)
            elif nation.space < state.options.last_space:
                nation.space += 1
                state.tell(DEMANDS[epoch].rule, "advances", seat, space=nation.space, epoch=epoch)
