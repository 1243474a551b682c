"""Thebes on a designer's map: other routes, and cities added or closed."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, count
from math import inf
from numbers import Real
from typing import Any

import msgspec
import networkx as nx

from gamecore.engine.boards import ChangedBoard
from gamecore.engine.tables import Rows, read_tables
from gamecore.games.thebes.rules.components import FOLDER, board
from gamecore.games.thebes.rules.rows import (
    DISPLAY_SIZE,
    HOME,
    LONGEST_NAME,
    LONGEST_ROUTE,
    MOST_PLACES,
    SCHEMA,
    SITES,
    RouteRow,
)
from gamecore.maps.names import DEFAULT_KIND, Map, fold
from gamecore.maps.notes import Note, fault
from gamecore.maps.redrawn import called, link, redrawn, strangers, two_way_edges, unread

_IN_CITIES = ("researcher_cards", "exhibitions")


def _ids(new: Iterable[str], taken: set[str]) -> dict[str, str]:
    """Make each new city a word of the notation: from its name if that serves, or else "city_1" and so on."""
    ids = {}
    for place in sorted(new):
        own = "_".join(re.findall(r"\w+", fold(place)))
        usable = [own] if re.fullmatch("[a-z][a-z0-9_]{0,49}", own) else []
        ids[place] = next(id for id in chain(usable, (f"city_{n}" for n in count(1))) if id not in taken)
        taken.add(ids[place])
    return ids


def _place(graph: Map, place: str, id: str, printed: Map) -> dict[str, Any]:
    known = {**printed.nodes.get(place, {}), **graph.nodes[place]}
    name = str(known.get("name_en") or known.get("name") or known.get("label") or place)
    names = {"name_en": name, "name_it": str(known.get("name_it") or name)}
    for text in names.values():
        if len(text) > LONGEST_NAME:
            raise fault("board_long_name", place=text, most=LONGEST_NAME)
    degrees: dict[str, float] = {}
    for key, most in (("lat", 90), ("lon", 180)):
        with suppress(ValueError):
            degrees[key] = float(str(known[key]).replace(",", "."))
        if not abs(degrees.get(key, inf)) <= most:
            raise fault("board_value", place=name, attribute=key, value=known[key], allowed=f"−{most}…{most}")
    return {"id": id, **names, "kind": "site" if place in SITES else "city", **degrees}


def _weeks(graph: Map, a: str, b: str, edge: Mapping[str, Any]) -> int:
    cost = edge.get("cost", 1)
    for key in ("weeks",) if "cost" in edge else ("weeks", "weight"):  # As the table and NetworkX call it.
        if edge.get(key, cost) != cost:
            raise fault("board_not_cost", link=link(graph, a, b), attribute=key)
    if not (isinstance(cost, Real) and cost in range(1, LONGEST_ROUTE + 1)):
        raise fault("board_weeks", link=link(graph, a, b), cost=cost, most=LONGEST_ROUTE)
    return int(float(cost))


def _holds_of_route(edge: Mapping[str, Any], key: str) -> bool:
    true = {"kind": DEFAULT_KIND, **dict.fromkeys(("cost", "weeks", "weight"), edge.get("cost", 1))}
    return key in true and edge[key] == true[key]


def _unordered(rows: Rows) -> list[list[str]]:
    return sorted(sorted(map(str, row.values())) for row in rows)


class ThebesBoard(ChangedBoard):
    """A closed city takes its cards and exhibitions out of the box."""

    replaces = ("places", "routes")
    trial_games = 100
    trial_counts = "site"

    def __init__(self, graph: Any, components: Mapping[str, Rows]) -> None:
        super().__init__(graph, components)
        printed = board()
        graph = redrawn(graph, printed)
        new = strangers(graph, printed)
        for place, cause in new.items():
            if not {"lat", "lon"} <= set(graph.nodes[place]):
                raise fault("board_new_city", cause=cause)
            if graph.nodes[place].get("kind") == "site":
                raise fault("board_new_site", place=called(graph, place))
        for place in (HOME, *SITES):
            if place not in graph:
                raise fault("board_needs", place=called(printed, place))
        if len(graph) > MOST_PLACES:
            raise fault("board_many_places", n=len(graph), most=MOST_PLACES)
        wanted = {table: SCHEMA[table] for table in (*self.replaces, *_IN_CITIES)}
        box = msgspec.to_builtins(read_tables(FOLDER, wanted, {})) | self.tables
        taken = {"zeppelin", *printed, *(row["id"] for table in _IN_CITIES for row in box[table] if row)}

        # In an order of our own, so that it does not matter in which a file lists them.
        ids = {place: place for place in printed if place in graph} | _ids(new, taken)
        places = {place: _place(graph, place, id, printed) for place, id in ids.items()}
        trips = [(*sorted((ids[a], ids[b])), _weeks(graph, a, b, e)) for a, b, e in two_way_edges(graph)]
        routes = [dict(zip(RouteRow.__struct_fields__, trip, strict=True)) for trip in sorted(trips)]
        if cut_off := sorted(set(graph) - nx.descendants(graph, HOME) - {HOME}):
            names = [called(graph, place) for place in cut_off]
            raise fault("board_cut_off", home=called(printed, HOME), places=names)

        closed = [place for place in printed if place not in graph]
        # An empty row stands for each that is lost, so that an error in a later one still has its number.
        kept: dict[str, Rows] = {
            t: [{} if row.get("city") in closed else row for row in box[t]] for t in _IN_CITIES
        }
        for table, rows in {"places": [*places.values()], "routes": routes, **kept}.items():
            if _unordered(rows) != _unordered(box[table]):
                self.tables[table] = rows
        lost = sum(row.get("city") in closed for table in _IN_CITIES for row in box[table])
        names = [called(printed, place) for place in closed]
        if lost and sum(map(bool, kept["researcher_cards"])) < DISPLAY_SIZE:
            raise fault("board_no_cards", places=names)

        def holds(place: str, key: str, value: Any) -> bool:
            row = places[place]
            if key in ("name", "label"):
                return str(value) in (place, row["name_en"], row["name_it"])
            return key in ("name_en", "name_it", "lat", "lon") or value == row.get(key)

        self._remarks = [Note("board_cards_out", n=lost, places=names)] if lost else []
        self._remarks += unread(
            graph, printed, holds, _holds_of_route, ("name_en", "name_it", "lat", "lon", "cost")
        )

    def remarks(self, options: Mapping[str, Any]) -> list[Note]:
        return self._remarks
