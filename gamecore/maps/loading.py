"""`load`: a board by its name, or anyone's map from a file, a table or a graph."""

import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

import networkx as nx

from gamecore.errors import GameWarning, MapError
from gamecore.files import collector_paused
from gamecore.maps.names import Map, count_connections
from gamecore.maps.notes import Note, fault, sentences
from gamecore.maps.reading import vocabulary as words
from gamecore.maps.reading.assembly import assemble, look_over
from gamecore.maps.reading.edges import read_edges
from gamecore.maps.reading.matrix import read_matrix
from gamecore.maps.reading.model import Column, Document, Draft, Findings, Options, Shape
from gamecore.maps.reading.neighbours import read_neighbours
from gamecore.maps.reading.numbers import looks_numeric
from gamecore.maps.reading.parts import SURE, Part, choose, name_unused
from gamecore.maps.reading.places import count_places, with_places
from gamecore.maps.reading.sources import kept, open_document
from gamecore.registry import BOARDS

Vet = Callable[[Draft], None]  # It may refuse a file before its graph takes up memory.
_NO_NAME = re.compile(r"^\[|[{}=]|^\W+$|^\([^)]*$")  # A piece of a list, an object or a program.
# What might settle a refusal. It is advised only if the file then gives a sound map.
_REMEDIES: list[tuple[set[str], str, Any]] = [
    ({"uneven_spaces", "too_many_values", "no_neighbour_listed", "split_names"}, "shape", "neighbours"),
    *(({"one_column", "no_ends"}, "separator", mark) for mark in "/-:~="),
    ({"empty_cost"}, "cost", False),
]


@runtime_checkable
class _Game(Protocol):
    """Maps do not import the engine."""

    name: str

    def board_in_play(self, seat: int | None) -> Any: ...


def _in_play(game: _Game, seat: int | None) -> Map:
    if (graph := game.board_in_play(seat)) is None:
        raise fault("no_board", game=game.name)
    return as_map(graph)


def _is_board(given: object) -> bool:
    return isinstance(given, str) and given.strip().casefold() in BOARDS.names()


def _draft(document: Document, options: Options, findings: Findings) -> tuple[Draft, list[Part], bool]:
    """Return the connections, the other tables, and whether headings say that the ends are places."""
    part, others = choose(document.tables, options, findings)
    table, ends = part.table, part.ends
    findings.shape = table.shape or ("neighbours" if ends and ends.is_listing else "edges")
    findings.skipped += part.findings.skipped
    findings.doubts += part.findings.doubts
    if table.flaw:
        raise MapError(table.flaw)
    if table.shape == "matrix":
        draft = read_matrix(table, options, findings)
    elif ends and ends.is_listing:
        draft = read_neighbours(table, ends, options, findings)
    else:
        draft = read_edges(table, ends, options, findings)
    return draft, others, bool(table.unit != "line" or words.end_columns(table.header or []))


def _read_file(given: Any, options: Options, findings: Findings, vet: Vet) -> Map:
    document = open_document(given, options, findings)
    if document.is_ours and options.directed is None:
        options = replace(options, directed=document.directed)
    draft, others, is_headed = _draft(document, options, findings)
    document.tables.clear()  # The graph of a large file needs their room.
    vet(draft)
    if not (graph := assemble(draft, document, options.directed, findings)):
        raise fault("empty")
    if odd := [place for place in graph if place == "[…]" or (not is_headed and _NO_NAME.search(place))]:
        raise fault("not_a_name", value=odd[0])
    counts = {other: count_places(graph, other.given) for other in others if other.evidence < SURE}
    if counts:
        other = max(counts, key=counts.__getitem__)
        if counts[other] > (0 if words.mentions(other.table.title, words.PLACES) else 0.9 * len(graph)):
            graph = with_places(graph, other.given, options.decimal, findings)
            others.remove(other)
    name_unused(others, options, findings)
    return graph


def _is_sound(given: Any, options: Options, vet: Vet) -> bool:
    """Whether all of a file gives a map in one piece, whose places are all numbers or all words."""
    with suppress(MapError):
        graph = _read_file(given, options, findings := Findings(), vet)
        if any(doubt.key == "unused_cells" for doubt in findings.doubts):
            return False
        is_even = len({*map(looks_numeric, graph)}) == 1 and not nx.number_of_selfloops(graph)
        return is_even and nx.is_connected(graph.to_undirected(as_view=True))
    return False


def _read_or_advise(given: Any, options: Options, findings: Findings, vet: Vet) -> Map:
    try:
        return _read_file(given, options, findings, vet)
    except MapError as error:
        for causes, argument, value in _REMEDIES:
            is_open = getattr(error.args[0], "key", "") in causes and getattr(options, argument) is None
            if is_open and _is_sound(given, replace(options, **{argument: value}), vet):
                raise fault(f"try_{argument}", cause=error.args[0], value=repr(value)) from None
        raise


def read(
    given: Any,
    places: Any,
    options: Options,
    findings: Findings,
    lang: str = "en",
    seat: int | None = None,
    vet: Vet = lambda draft: None,
) -> Map:
    """Do what `load` does, leaving the summary and the doubts in `findings`."""
    with collector_paused():
        if is_board := _is_board(given) or isinstance(given, _Game):
            graph: Map = _in_play(given, seat) if isinstance(given, _Game) else BOARDS.find(given)()
            if isinstance(given, str):
                graph.graph.setdefault("board", given.strip().casefold())
            findings.say("connections", n=count_connections(graph))
        else:
            graph = _read_or_advise(kept(given), options, findings, vet)
        if places is not None:
            tables = open_document(places, Options(encoding=options.encoding), opened := Findings()).tables
            findings.doubts += opened.doubts
            if not tables:
                raise fault("places_unrelated")
            fits = {t: (words.mentions(t.title, words.PLACES), count_places(graph, t)) for t in tables}
            graph = with_places(graph, max(fits, key=fits.__getitem__), options.decimal, findings)
        if not is_board:
            look_over(graph, findings)
    findings.understood.insert(0, Note("places", n=len(graph)))
    if findings.skipped:
        findings.say("skipped_lines", n=findings.skipped)
    if findings.unused:
        findings.say("unused", names=[*dict.fromkeys(findings.unused)])
    graph.graph["summary"] = sentences(findings.understood, lang, ", ")
    return graph


def load(
    map: Any,
    *,
    seat: int | None = None,
    places: Any = None,
    source: Column = None,
    target: Column = None,
    cost: Column = None,
    kind: Column = None,
    directed: bool | None = None,
    shape: Shape | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    no_connection: str | float | None = None,
    lang: str = "en",
) -> Map:
    """Return a map as a NetworkX multigraph whose edges carry `cost` and `kind`.

    `map` is a board's name, a game, a path, an open file, a DataFrame or a graph. A game gives its board
    with the pieces as node attributes: all of them, or with `seat` that seat's pieces or farm.

    `places` is an optional table with a row for each place. The other arguments settle what the reader
    would otherwise work out:

    - `source`, `target`, `cost`, `kind`: columns, by name or by number from 0. `cost=False` and
      `kind=False` mean that there is none.
    - `directed`: True if connections are one-way.
    - `shape`: "edges", "neighbours" or "matrix". `header`: whether the first row holds headings.
    - `sheet`, `separator`, `decimal`, `encoding`: how the file was saved.
    - `no_connection`: what a matrix holds where two places are not joined.

    What was understood is kept in `graph.graph["summary"]`, and printed in a notebook. Doubts are
    `GameWarning`s. Both are in `lang`. A file that cannot be read raises `MapError`.
    """
    options = Options(
        source,
        target,
        cost,
        kind,
        shape,
        header,
        directed,
        separator,
        decimal,
        encoding,
        sheet,
        no_connection,
    )
    findings = Findings()
    if seat is not None and not isinstance(map, _Game):
        raise fault("seat_without_game")
    graph = read(map, places, options, findings, lang, seat)
    for doubt in dict.fromkeys(doubt.text(lang) for doubt in findings.doubts):
        warnings.warn(doubt, GameWarning, stacklevel=2)
    if hasattr(sys, "ps1") and not _is_board(map) and not isinstance(map, nx.Graph | _Game):  # At a prompt.
        print(graph.graph["summary"])
    return graph


def as_map(given: Any) -> Map:
    """Return a graph that `load` made as it is, and load anything else."""
    if isinstance(given, nx.MultiGraph) and ("summary" in given.graph or "board" in given.graph):
        return given
    if isinstance(given, nx.Graph):  # The caller built it, so its lone places and odd names are no news.
        return read(given, None, Options(), Findings())
    return load(given)
