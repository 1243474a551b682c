"""What every game asks of a map that is to take its board's place."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import networkx as nx

from gamecore.errors import MapError
from gamecore.maps.changes import Change
from gamecore.maps.loading import as_map
from gamecore.maps.names import Map, find_place, name
from gamecore.maps.notes import Note, fault
from gamecore.messages import LANGUAGES, language
from gamecore.text import nearest

_BOTH_WAYS = ("kind", "cost", "coasts")


def _attributes(graph: Map) -> list[dict[str, Any]]:
    return [*graph.nodes.values(), *(edge for _, _, edge in graph.edges(data=True))]


def _in_lower_case(graph: Map) -> Map:
    """A spreadsheet's heading "Population limit" is the attribute `population_limit`."""
    keys = {key for data in _attributes(graph) for key in data}
    if respelt := {key: own for key in keys if (own := "_".join(str(key).casefold().split())) != key}:
        graph = graph.copy()
        for data in _attributes(graph):
            for key in [key for key in data if key in respelt]:
                if respelt[key] not in data:  # Or else it is named as unread.
                    data[respelt[key]] = data.pop(key)
    return graph


def redrawn(given: Any, board: Map) -> Map:
    """Return a map, or a what-if's, with the ids of `board` for the places that it has. Do not alter it."""
    graph = _in_lower_case(as_map(given.graph if isinstance(given, Change) else given))
    ids: dict[str, str] = {}
    for place in graph:
        try:
            ids[place] = place if place in board else find_place(board, place)
        except MapError:
            ids[place] = str(place)
    if all(id == place for place, id in ids.items()):
        return graph
    renamed: Map = nx.relabel_nodes(graph, ids)
    # `add_edge("London", ...)` makes a second node beside "london". What either of them changes counts.
    changes: dict[tuple[str, str], tuple[str, Any]] = {}
    for place, id in ids.items():
        for key, value in graph.nodes[place].items():
            if value != board.nodes.get(id, {}).get(key):
                first, earlier = changes.setdefault((id, key), (place, value))
                if first != place and earlier != value:
                    raise fault("board_twice", a=str(first), b=str(place), attribute=key)
            renamed.nodes[id][key] = changes.get((id, key), (place, value))[1]
    return renamed


def strangers(graph: Map, board: Map) -> dict[str, Note]:
    """Return the places that `board` lacks, each with a note that suggests what may have been meant."""
    found = {}
    for place in graph:
        try:
            find_place(board, place)
        except MapError as error:
            found[place] = error.args[0]
    return found


class _Name(Note):
    def text(self, lang: str = "en") -> str:
        return Note("as_written", text=self.values[language(lang)]).text(lang)


def called(graph: Map, place: str) -> Note:
    """Return a place's name, to be put into either language."""
    return _Name("name", **{lang: name(graph, place, lang) for lang in LANGUAGES})


def link(graph: Map, a: str, b: str) -> Note:
    return Note("two_way_link", a=called(graph, a), b=called(graph, b))


def two_way_edges(graph: Map) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield each connection once. On a map with directions, every one needs a way back that is the same."""
    for a, b, edge in graph.edges(data=True):
        if a == b:
            raise fault("same_place", place=called(graph, a))
        if graph.is_directed():
            back: Any = graph.get_edge_data(b, a, default={})
            if not any(all(e.get(key) == edge.get(key) for key in _BOTH_WAYS) for e in back.values()):
                raise fault("board_one_way", link=link(graph, a, b))
        if not graph.is_directed() or a < b:
            yield a, b, edge


def require_value(graph: Map, place: str, attribute: str, value: object, allowed: Collection[object]) -> None:
    if not any(value == each for each in allowed):
        listed = (
            f"{min(allowed)}–{max(allowed)}" if isinstance(allowed, range) else ", ".join(map(str, allowed))
        )
        raise fault(
            "board_value", place=called(graph, place), attribute=attribute, value=value, allowed=listed
        )


def unread(
    graph: Map,
    board: Map,
    holds_of_place: Callable[[str, str, Any], bool],
    holds_of_edge: Callable[[Mapping[str, Any], str], bool],
    read: Collection[str],
) -> list[Note]:
    """Name every attribute that will not be true of the game, and suggest one of those that are `read`."""
    found: dict[str, list[Note]] = {}
    names = {place: called(board if place in board else graph, place) for place in graph}
    for place, data in graph.nodes(data=True):
        for key, value in data.items():
            if not holds_of_place(place, key, value):
                found.setdefault(key, []).append(names[place])
    for a, b, edge in graph.edges(data=True):
        for key in edge:
            if key != "two_way" and not holds_of_edge(edge, key):
                found.setdefault(key, []).append(Note("two_way_link", a=names[a], b=names[b]))
    printed = {key for _, data in board.nodes(data=True) for key in data}.union(read)
    notes = []
    for key, where in found.items():
        close = [] if key in printed else nearest(str(key), read, 1, in_part=len(str(key)) > 6)
        hint = Note("did_you_mean", names=close) if close else ""
        notes.append(Note("board_unread", attribute=key, where=where, hint=hint))
    return notes
