"""Calculators that answer without a game in progress."""

from functools import cache
from typing import TYPE_CHECKING

from gamecore.errors import GameError, unknown
from gamecore.games.civilization.rules import movement
from gamecore.games.civilization.rules.board import COASTAL, LAND, SEA, board, find_layout, table
from gamecore.maps.names import Map, find_place, fold, name
from gamecore.maps.starts import marked_starts

if TYPE_CHECKING:
    import pandas as pd

_shared_board = cache(board)  # Only read here, so one copy of each layout serves every call.


def _area_in(graph: Map, area: str) -> str:
    whole = _shared_board(None)
    found = find_place(whole, area)
    if found not in graph:
        raise GameError(f"{name(whole, found)} is not in play in the layout {graph.graph['layout']} (C-12).")
    return found


def ship_range(
    area: str,
    *,
    coast: str | None = None,
    layout: str | int | None = None,
    cloth_making: bool = False,
    astronomy: bool = False,
) -> set[str]:
    """Return the other areas where a ship may end its move (C-42 to C-47); on the whole board by default.

    `coast` is "west" or "east" for a ship in Delphi. Without it, the answer is for a ship on either.
    """
    graph = _shared_board(find_layout(layout)["id"])
    start = _area_in(graph, area)
    if graph.nodes[start]["kind"] != COASTAL:
        reason = "is open sea (C-46)" if movement.is_open_sea(graph, start) else "has no coast (CR-06)"
        raise GameError(f"No ship can start its move in {name(graph, start)}, which {reason}.")
    if coast is not None:
        known = movement.coasts(_shared_board(None), start)
        if not known:
            raise GameError(f"{name(graph, start)} has only one coast, so leave out coast= (C-47).")
        if (coast := fold(str(coast))) not in known:
            raise GameError(unknown("coast", coast, known))
    return movement.ship_stops(graph, start, coast, cloth_making=bool(cloth_making), astronomy=astronomy)


def _start_areas(graph: Map, nation: str) -> list[str]:
    known = {fold(row[column]): row["nation"] for row in table("starts") for column in ("name_en", "name_it")}
    if (found := known.get(fold(str(nation)))) is None:
        raise GameError(unknown("nation", nation, dict.fromkeys(known.values())))
    if found not in (starts := marked_starts(graph)):
        layouts = [row["id"] for row in table("layouts") if found in row["nations"].split(";")]
        raise GameError(
            f"{found.title()} does not play on this board (C-12). Pass layout= one of: {', '.join(layouts)}."
        )
    return starts[found]


def turns_to_reach(
    nation: str, *, layout: str | int | None = None, cloth_making: bool = False, astronomy: bool = False
) -> "pd.DataFrame":
    """Return the fewest turns in which a nation can get a token to each area: by `land`, `sea` or `both`.

    It counts movement alone, from the best start area, with a ship at hand wherever the token boards and
    no Roadbuilding. A missing value means that there is no way.
    """
    import pandas as pd

    graph = _shared_board(find_layout(layout)["id"])
    starts = _start_areas(graph, nation)
    areas = [area for area in graph if not movement.is_open_sea(graph, area)]
    frame = pd.DataFrame({"name": [name(graph, area) for area in areas]}, index=pd.Index(areas, name="area"))
    for column, kinds in (("land", [LAND]), ("sea", [SEA]), ("both", [LAND, SEA])):
        turns = movement.turns_from(
            graph, starts, kinds, cloth_making=bool(cloth_making), astronomy=astronomy
        )
        frame[column] = pd.array([turns.get(area) for area in areas], dtype="Int64")
    return frame.sort_values(["both", "name"])
