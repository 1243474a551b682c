"""`load`: a board by its name, or anyone's map from a file, a table or a graph."""

import sys
import warnings
from dataclasses import replace
from typing import Any

import networkx as nx

from gamecore.errors import GameWarning
from gamecore.files import collector_paused
from gamecore.maps.names import Map
from gamecore.maps.notes import Note, fault, sentences
from gamecore.maps.reading.adjacency import read_matrix, read_neighbours
from gamecore.maps.reading.assembly import assemble, look_over
from gamecore.maps.reading.edges import read_edges
from gamecore.maps.reading.model import Column, Findings, Options, Shape
from gamecore.maps.reading.places import add_places
from gamecore.maps.reading.sources import open_document
from gamecore.maps.reading.tables import find_table
from gamecore.registry import BOARDS

_READERS = {"edges": read_edges, "neighbours": read_neighbours, "matrix": read_matrix}


def _is_board(given: object) -> bool:
    return isinstance(given, str) and given.strip().casefold() in BOARDS.names()


def _read_file(given: Any, options: Options, findings: Findings) -> Map:
    document = open_document(given, options, findings)
    options = replace(options, shape=options.shape or document.shape)
    findings.shape, header, table = find_table(document.table, options, findings)
    draft = _READERS[findings.shape](header, table, options, findings)
    if draft.from_both_ends is None:
        draft.from_both_ends = document.from_both_ends
    if options.directed is False and document.directed:
        draft.from_both_ends = None
    graph = assemble(draft, document.directed if options.directed is None else options.directed, findings)
    declares = document.from_both_ends is not True and document.places
    if declares and (undeclared := [place for place in graph if place not in document.places]):
        findings.doubt("undeclared", places=undeclared)
    graph.add_nodes_from((place, data) for place, data in document.places.items() if place)
    graph.graph.update(document.attributes)
    if not graph:
        raise fault("empty")
    if document.places_table:
        add_places(graph, document.places_table, options.decimal, findings)
    findings.mentions.update(draft.sources + draft.targets)
    return graph


def read(given: Any, places: Any, options: Options, findings: Findings) -> Map:
    """Do what `load` does, leaving the summary and the doubts in `findings`."""
    with collector_paused():
        if is_board := _is_board(given):
            graph: Map = BOARDS.find(given)()
            graph.graph.setdefault("board", given.strip().casefold())
            findings.say("connections", n=graph.number_of_edges())
        else:
            graph = _read_file(given, options, findings)
        if places is not None:
            document = open_document(places, Options(encoding=options.encoding), findings, for_places=True)
            add_places(graph, document.table, options.decimal, findings)
        if not is_board:
            look_over(graph, findings)
    findings.understood.insert(0, Note("places", n=len(graph)))
    graph.graph["summary"] = sentences(findings.understood, separator=", ")
    return graph


def load(
    map: Any,
    *,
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
) -> Map:
    """Return a map as a NetworkX multigraph whose edges carry `cost` and `kind`.

    `map` is a board's name, a path, an open file, a DataFrame or a graph; `places` is an optional table
    with a row for each place. The other arguments settle what the reader would otherwise work out:

    - `source`, `target`, `cost`, `kind`: columns, by name or by number from 0. `cost=False` and
      `kind=False` mean that there is none.
    - `directed`: True if connections are one-way.
    - `shape`: "edges", "neighbours" or "matrix". `header`: whether the first row holds headings.
    - `sheet`, `separator`, `decimal`, `encoding`: how the file was saved.
    - `no_connection`: what a matrix holds where two places are not joined.

    What was understood is kept in `graph.graph["summary"]`, and printed in a notebook. Doubts are
    `GameWarning`s, and a file that cannot be read raises `MapError`.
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
    graph = read(map, places, options, findings)
    for doubt in findings.doubts:
        warnings.warn(doubt.text(), GameWarning, stacklevel=2)
    if hasattr(sys, "ps1") and not _is_board(map) and not isinstance(map, nx.Graph):  # Someone is watching.
        print(graph.graph["summary"])
    return graph


def as_map(given: Any) -> Map:
    """Return a graph that `load` made as it is, and load anything else."""
    if isinstance(given, nx.MultiGraph) and ("summary" in given.graph or "board" in given.graph):
        return given
    if isinstance(given, nx.Graph):  # The caller built it, so its lone places and odd names are no news.
        return read(given, None, Options(), Findings())
    return load(given)
