"""Civilization on a designer's map. What it changes in its own layout is changed on the whole board."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

import msgspec

from gamecore.engine.boards import ChangedBoard
from gamecore.engine.tables import Rows, read_tables
from gamecore.games.civilization.rules.board import (
    COASTAL,
    LAND,
    OPEN_SEA,
    SEA,
    WHOLE_BOARD,
    board,
    find_layout,
    in_play,
)
from gamecore.games.civilization.rules.components import AST_ORDER, FOLDER, Row, table
from gamecore.games.civilization.rules.rows import BOARD_TABLES, MOST_POPULATION, SCHEMA, BorderRow
from gamecore.maps.names import Map
from gamecore.maps.network import coast_at
from gamecore.maps.notes import Note, fault
from gamecore.maps.redrawn import called, link, redrawn, require_value, strangers, two_way_edges, unread

_OPTIONAL = ("flood_plain", "volcano", "start")
_PRINTED = ("population_limit", "city_site", *_OPTIONAL)
Borders = dict[tuple[str, str], dict[str, Any]]


@cache
def _printed(layout: str) -> tuple[Map, Borders]:
    """The explorer reads a map at each change, so this is kept. Nothing may alter it."""
    graph = board(layout)
    return graph, _borders(graph, graph if layout == WHOLE_BOARD else _printed(WHOLE_BOARD)[0])


@cache
def _printed_tables() -> dict[str, Rows]:
    return dict(msgspec.to_builtins(read_tables(FOLDER, {t: SCHEMA[t] for t in BOARD_TABLES}, {})))


@cache
def _with_two_coasts() -> set[str]:
    return {row[end] for row in _printed_tables()["borders"] for end in "ab" if row[f"{end}_coast"]}


@cache
def _areas_of(layout: str) -> set[str]:
    return in_play(find_layout(layout))


@cache
def _allowed() -> dict[str, Collection[object]]:
    named = {column: sorted({row[column] for row in table("areas")} - {""}) for column in _PRINTED[1:-1]}
    return {"population_limit": range(MOST_POPULATION + 1), **named, "start": [*AST_ORDER]}


def _layouts_of(graph: Map) -> list[Row]:
    """Return the layout that a map states. A CSV file states none: it is of the smallest that hold it."""
    if graph.graph.get("layout"):
        return [find_layout(graph.graph["layout"])]
    holding = [row for row in table("layouts") if _areas_of(row["id"]).issuperset(graph)]
    least = min((_areas_of(row["id"]) for row in holding), key=len)
    return [row for row in holding if _areas_of(row["id"]) == least]


def _edits(graph: Map, before: Map, whole: Map) -> dict[str, dict[str, Any]]:
    """Return what differs from the print, in each area where anything does."""
    found = {}
    for area, data in graph.nodes(data=True):
        was = before.nodes[area] if area in before else whole.nodes[area]
        is_complete = (was.keys() - data.keys()).issubset(_OPTIONAL)  # So what it lacks was taken out.
        given = {c: data.get(c, None if is_complete else was.get(c)) for c in _PRINTED}
        given |= {c: given[c] or "" for c in _OPTIONAL}
        edit = {c: value for c, value in given.items() if value != was.get(c, "")}
        if edit and was["kind"] != OPEN_SEA:
            found[area] = edit
    return found


def _check_coasts(whole: Map, a: str, b: str, edge: Mapping[str, Any]) -> None:
    ends = _with_two_coasts() & {a, b} if edge["kind"] == SEA else ()
    possible = {f"{end}:{coast}" for end in ends for coast in ("west", "east")}
    given = set(str(edge.get("coasts") or "").split(";")) - {""}
    if not given <= possible or len({entry.partition(":")[0] for entry in given}) < len(given):
        areas = ", ".join(sorted(_with_two_coasts()))
        raise fault("board_coasts", link=link(whole, a, b), value=edge["coasts"], areas=areas)


def _holds_of_border(edge: Mapping[str, Any], key: str) -> bool:
    return key in ("kind", "cost", "coasts", "basis")  # The last says only where a border was learned from.


def _coast(whole: Map, area: str, other: str, edge: Mapping[str, Any]) -> str:
    """Return the coast that a sea border touches: as given, as printed, or the one that faces `other`."""
    if area not in _with_two_coasts():
        return ""
    printed: Any = whole.get_edge_data(area, other, default={})
    given = (coast_at(each, area) for each in (edge, *printed.values()))
    return next(filter(None, given), "west" if whole.nodes[other]["x"] < whole.nodes[area]["x"] else "east")


def _borders(graph: Map, whole: Map) -> Borders:
    found: Borders = {}
    for *ends, edge in two_way_edges(graph):
        (a, b), kind = sorted(map(str, ends)), edge.get("kind")
        if kind not in (LAND, SEA):
            raise fault("board_border_kind", link=link(whole, a, b), kind=kind)
        if edge.get("cost", 1) != 1:
            raise fault("board_border_cost", link=link(whole, a, b), cost=edge["cost"])
        if kind == LAND and OPEN_SEA in (whole.nodes[a]["kind"], whole.nodes[b]["kind"]):
            raise fault("board_open_sea", link=link(whole, a, b))
        _check_coasts(whole, a, b, edge)
        row = found.setdefault((a, b), msgspec.to_builtins(BorderRow(a, b)))
        if kind == LAND:
            row["land"] = 1
        else:
            sea = {"water": 1, "a_coast": _coast(whole, a, b, edge), "b_coast": _coast(whole, b, a, edge)}
            if row["water"] and row | sea != row:
                raise fault("board_two_seas", link=link(whole, a, b))
            row |= sea
    return found


class CivilizationBoard(ChangedBoard):
    """An attribute that the map leaves out stays as printed, unless the area has all its others."""

    replaces = BOARD_TABLES
    trial_games = 40
    trial_options = {"max_turns": 12}  # noqa: RUF012 - the base declares it

    def __init__(self, graph: Any, components: Mapping[str, Rows]) -> None:
        super().__init__(graph, components)
        self._whole = whole = _printed(WHOLE_BOARD)[0]
        graph = redrawn(graph, whole)
        for cause in strangers(graph, whole).values():
            raise fault("board_new_area", cause=cause)
        self._layouts = _layouts_of(graph)  # They have the same areas, but may differ in sites and starts.
        readings = [(_edits(graph, _printed(row["id"])[0], whole), row["id"]) for row in self._layouts]
        self._edits, layout = min(readings, key=lambda reading: len(reading[0]))
        edits, (before, old), printed = self._edits, _printed(layout), _printed_tables()
        for area, edit in edits.items():
            for column, value in edit.items():
                if value or column not in _OPTIONAL:
                    require_value(whole, area, column, value, _allowed()[column])

        closed = set(before) - set(graph)
        new = _borders(graph, whole)
        moved = {ends for ends in {*old, *new} if old.get(ends) != new.get(ends) and closed.isdisjoint(ends)}
        self._touched = {
            *edits,
            *set(before).symmetric_difference(graph),
            *(e for ends in moved for e in ends),
        }

        # In the order of the printed tables, which decides that of the actions.
        borders: dict[tuple[str, str], Any] = {(row["a"], row["b"]): row for row in printed["borders"]}
        borders |= {ends: new.get(ends) for ends in sorted(moved)}
        starts = {area: edits[area]["start"] for area in sorted(edits) if "start" in edits[area]}
        tables = {
            "areas": [
                {column: edits.get(row["id"], {}).get(column, cell) for column, cell in row.items()}
                for row in printed["areas"]
                if row["id"] not in closed
            ],
            "borders": [row for ends, row in borders.items() if row and closed.isdisjoint(ends)],
            "starts": [row for row in printed["starts"] if row["area"] not in {*closed, *starts}]
            + [{"nation": nation, "area": area} for area, nation in starts.items() if nation],
        }
        self.tables |= {name: rows for name, rows in tables.items() if rows != printed[name]}
        wet = {end for ends, row in new.items() if row["water"] for end in ends}

        def holds(area: str, key: str, value: Any) -> bool:
            was = before.nodes[area] if area in before else whole.nodes[area]
            if key in was and (value == was[key] or str(value) == was[key]):  # A file's "2" is read as 2.
                return True
            if key in _PRINTED and (was["kind"] != OPEN_SEA or not value):
                return True
            site = graph.nodes[area].get("city_site", was["city_site"])
            follows = {"city_sites": site != "none", "kind": COASTAL if area in wet else LAND}
            return was["kind"] != OPEN_SEA and key in follows and value == follows[key]

        self._unread = unread(graph, whole, holds, _holds_of_border, (*_PRINTED, "coasts"))

    def options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A map of one layout is played in that layout, if it is for so many players."""
        for row in self._layouts:
            if row["players"] == str(given.get("players", 2)) and row["default"] != "1":
                return {**given, "layout": given.get("layout") or row["id"]}
        return {**given}

    def remarks(self, options: Mapping[str, Any]) -> list[Note]:
        layout = find_layout(options.get("layout") or options.get("players", 2))
        own, notes = self._layouts[0], self._out_of_play(layout)
        if _areas_of(own["id"]) not in (_areas_of(layout["id"]), _areas_of(WHOLE_BOARD)):
            notes.append(Note("board_other_layout", own=own["id"], players=own["players"], used=layout["id"]))
        return notes + self._unread

    def _out_of_play(self, layout: Row) -> list[Note]:
        areas, nations, whole = _areas_of(layout["id"]), layout["nations"].split(";"), self._whole
        edits = {area: edit for area, edit in self._edits.items() if area in areas}
        islands = [a for a in edits if "island" in whole.nodes[a] and layout["island_city_sites"] == "0"]
        idle = {
            "board_outside": self._touched - areas,
            "board_start_out": [area for area in edits if edits[area].get("start", "") not in ("", *nations)],
            "board_island_site": [area for area in islands if edits[area].get("city_site", "none") != "none"],
        }
        return [
            Note(key, players=layout["players"], places=[called(whole, area) for area in sorted(places)])
            for key, places in idle.items()
            if places
        ]

    def suits(self, players: int) -> bool:
        return not self._out_of_play(find_layout(self.options({"players": players}).get("layout") or players))
