"""Writes a map as CSV, GraphML or JSON, in such a way that `load` gives it back."""

import csv
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import networkx as nx

from gamecore.errors import GameWarning, RecordError, brief
from gamecore.files import as_path, path_ending_in, write_atomically
from gamecore.maps.loading import as_map
from gamecore.maps.names import DEFAULT_KIND, Map, name, twins
from gamecore.maps.network import cost_of
from gamecore.maps.notes import Note, fault
from gamecore.maps.reading.model import FORMAT, FORMAT_KEY, OUR_HEADER, escaped
from gamecore.maps.reading.table import guard, plain
from gamecore.numerals import decimal_cell
from gamecore.registry import BOARDS


def _cell(value: object) -> object:
    if isinstance(value, float):
        return decimal_cell(value)
    return guard(value) if isinstance(value, str) else value


def _csv(first: list[str], records: Iterable[Mapping[str, Any]]) -> bytes:
    records = list(records)
    columns = list(dict.fromkeys([*first, *(key for record in records for key in record)]))
    text = io.StringIO()
    writer = csv.writer(text)
    for row in (columns, *([record.get(column, "") for column in columns] for record in records)):
        writer.writerow(map(_cell, row))
    # Without the byte order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _fields(data: Mapping[str, Any]) -> dict[str, Any]:
    return {escaped(name): value for name, value in plain(data).items()}


def _edges(graph: Map) -> list[tuple[str, str, dict[str, Any]]]:
    return [
        (a, b, {**_fields(edge), "cost": cost_of(edge), "kind": edge.get("kind", DEFAULT_KIND)})
        for a, b, edge in graph.edges(data=True)
    ]


def _attributes(graph: Map) -> dict[str, Any]:
    return {**plain(graph.graph), FORMAT_KEY: FORMAT}


def to_csv(graph: Map) -> bytes:
    halves, written, rows = twins(graph), set(), []
    for link, (a, b, edge) in zip(graph.edges(keys=True), _edges(graph), strict=True):
        if graph.is_directed():
            edge.pop("two_way", None)
            edge["one_way"] = "no" if link in halves else "yes"
        if halves.get(link) not in written:  # A two-way connection is one row.
            written.add(link)
            rows.append({**edge, "from": a, "to": b})
    return _csv(OUR_HEADER, [*rows, *({"from": place} for place in nx.isolates(graph))])


def places_to_csv(graph: Map) -> bytes:
    return _csv(["place"], ({**_fields(data), "place": place} for place, data in graph.nodes(data=True)))


def to_graphml(graph: Map) -> bytes:
    clean: Map = nx.MultiDiGraph() if graph.is_directed() else nx.MultiGraph()
    clean.graph.update(_attributes(graph))
    clean.add_nodes_from((place, _fields(data)) for place, data in graph.nodes(data=True))
    # Edge ids must differ across the whole file, and NetworkX takes them from the keys.
    for key, (a, b, edge) in enumerate(_edges(graph)):
        clean.add_edge(a, b, key)
        clean.edges[a, b, key].update(edge)
    content = io.BytesIO()
    nx.write_graphml_xml(clean, content, infer_numeric_types=True)
    return content.getvalue()


def to_json(graph: Map) -> bytes:
    """NetworkX's node-link form. With "<" escaped, it can also stand inside a page."""
    document = {
        "directed": graph.is_directed(),
        "multigraph": True,
        "graph": _attributes(graph),
        "nodes": [{**_fields(data), "id": place} for place, data in graph.nodes(data=True)],
        "edges": [{**edge, "source": a, "target": b} for a, b, edge in _edges(graph)],
    }
    return json.dumps(document, ensure_ascii=False).replace("<", "\\u003c").encode()


WRITERS = {".csv": to_csv, ".graphml": to_graphml, ".json": to_json}


def _path(given: object, *endings: str) -> Path:
    try:
        return path_ending_in(given, *endings) if endings else as_path(given)
    except RecordError as error:
        if error.values:
            raise fault("unwritable", path=given, **error.values) from None
        raise fault("not_a_file", value=brief(given)) from None


def write_file(path: str | os.PathLike[str], content: bytes, *endings: str) -> None:
    try:
        write_atomically(_path(path, *endings), content)
    except RecordError as error:
        raise fault("unwritable", path=path, **error.values) from None


def _edited_places(graph: Map) -> list[str]:
    """Return the places of a game's whole board that say something other than the print."""
    board = graph.graph.get("board")
    if not (isinstance(board, str) and board in BOARDS.names()):
        return []
    printed = BOARDS.find(board)()
    if graph.graph.get("layout") != printed.graph.get("layout"):
        return []
    return [name(graph, p) for p, data in graph.nodes(data=True) if data != printed.nodes.get(p, {})]


def save(graph: Any, path: str | os.PathLike[str], *, places: str | os.PathLike[str] | None = None) -> None:
    """Write a map as .csv, .graphml or .json, and its table of places as CSV if `places` names a file.

    For an HTML page, see `gamecore.atlas.save_page`.
    """
    graph = as_map(graph)
    if (writer := WRITERS.get(_path(path).suffix.lower())) is None:
        raise fault("unknown_format", path=Path(path).name, formats=list(WRITERS))
    if places is not None and os.path.realpath(_path(places, ".csv")) == os.path.realpath(_path(path)):
        raise fault("one_file_for_both", path=path)
    write_file(path, writer(graph))
    if places is not None:
        write_file(places, places_to_csv(graph))
    elif writer is to_csv and (edited := _edited_places(graph)):
        warnings.warn(Note("board_not_saved", places=edited).text(), GameWarning, stacklevel=2)
