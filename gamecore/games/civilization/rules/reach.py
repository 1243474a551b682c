"""Where tokens and ships can get to on a graph (C-39 to C-47). A border is one step, whatever its `cost`."""

from collections.abc import Collection, Iterable

from gamecore.games.civilization.rules.board import LAND, OPEN_SEA, SEA
from gamecore.maps.names import Map
from gamecore.maps.network import coast_at

SHIP_STEPS = 4


def ship_steps(cloth_making: bool) -> int:
    """Return how many areas a ship may enter in a turn (C-42)."""
    return SHIP_STEPS + cloth_making


def is_open_sea(graph: Map, area: str) -> bool:
    return bool(graph.nodes[area].get("kind") == OPEN_SEA)


def coasts(graph: Map, area: str) -> list[str]:
    """Return an area's separate coasts; none if all its water is one (C-47)."""
    return sorted(
        {coast for _, _, border in graph.edges(area, data=True) if (coast := coast_at(border, area))}
    )


def ship_stops(graph: Map, area: str, coast: str | None, *, cloth_making: bool, astronomy: bool) -> set[str]:
    """Return the other areas where a ship may end its move. With no `coast` it may leave by any (CR-06)."""
    reached = front = {(area, coast)}
    for _ in range(ship_steps(cloth_making)):
        front = {
            (there, coast_at(border, there))
            for here, moored in front
            for _, there, border in graph.edges(here, data=True)
            if border.get("kind") == SEA  # C-43
            and (moored is None or coast_at(border, here) in (None, moored))  # C-47
            and (astronomy or not is_open_sea(graph, there))  # C-46
        } - reached
        reached = reached | front
    return {there for there, _ in reached if there != area and not is_open_sea(graph, there)}  # C-46


def land_neighbours(graph: Map, area: str) -> set[str]:
    return {there for _, there, border in graph.edges(area, data=True) if border.get("kind") == LAND}


def turns_from(
    graph: Map, starts: Iterable[str], kinds: Collection[str], *, cloth_making: bool, astronomy: bool
) -> dict[str, int]:
    """Return the fewest turns for a token to reach each area, if a ship is at hand wherever it boards.

    In a turn it crosses one land border or makes one voyage, never both (C-39, C-45).
    """
    turns = {area: 0 for area in starts if not is_open_sea(graph, area)}
    waiting = list(turns)
    for here in waiting:
        onward = land_neighbours(graph, here) if LAND in kinds else set()
        if SEA in kinds:
            onward |= ship_stops(graph, here, None, cloth_making=cloth_making, astronomy=astronomy)
        for there in sorted(onward - turns.keys()):
            turns[there] = turns[here] + 1
            waiting.append(there)
    return turns
