"""JSON, GraphML and NetworkX graphs: formats that name their own parts."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any
from xml.parsers import expat

from gamecore.maps.names import AnyGraph, fold
from gamecore.maps.notes import Note, fault
from gamecore.maps.reading import vocabulary
from gamecore.maps.reading.model import FORMAT, FORMAT_KEY, Document, Findings, Table, check_cells
from gamecore.maps.reading.numbers import whole
from gamecore.text import tidy, visible

Record = dict[str, Any]
MOST_FIELDS = 200
MOST_JSON_VALUES = 5_000_000
DEEPEST_JSON = 20
DEEPEST_GRAPHML = 100  # yEd nests a few elements for each group within a group.
_EDGE_KEYS = {
    "edges",
    "links",
    "connections",
    "routes",
    "roads",
    "borders",
    "collegamenti",
    "archi",
    "tratte",
}
_PLACE_KEYS = {"nodes", "places", "cities", "vertices", "areas", "territories", "nodi", "luoghi", "citta"}


def as_text(value: object, exact: set[str]) -> str:
    """Return a stored value as a cell, noting the numbers so that their point is never in doubt."""
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value)
    if isinstance(value, Integral):
        return str(value)
    if isinstance(value, Real):
        number = float(value)
        text = repr(whole(number) if abs(number) < 1e15 else number)
        exact.add(text)
        return text
    return str(value)


def records_table(records: Sequence[Record], numbers: Sequence[int] | None = None) -> Table:
    """Lay records out under their keys. `numbers` are their lines, where those are known."""
    spelling: dict[str, str] = {}
    for key in dict.fromkeys(key for record in records for key in record):
        spelling.setdefault(str(key).casefold(), str(key))
    if len(spelling) > MOST_FIELDS:
        raise fault("json_shape")
    check_cells(len(spelling) * len(records))
    exact: set[str] = set()
    rows = [list(spelling.values())]
    for record in records:
        cells = {str(key).casefold(): as_text(value, exact) for key, value in record.items()}
        rows.append([cells.get(key, "") for key in spelling])
    unit = "entry" if numbers is None else "line"
    numbered = [0, *(numbers or range(1, len(records) + 1))]
    return Table(rows if records else [["from", "to"]], numbered, unit, has_header=True, exact=exact)


def _connection(source: object, target: object, data: Mapping[Any, Any]) -> Record:
    clashing = {"from", "to"}
    return {
        "from": source,
        "to": target,
        **{k: v for k, v in data.items() if str(k).casefold() not in clashing},
    }


def plain(data: Mapping[Any, Any]) -> Record:
    """Keep what every format can store, and understand `pos` and `position` as coordinates."""
    kept: Record = {}
    for key, value in data.items():
        if (
            key in ("pos", "position")
            and not isinstance(value, str)
            and hasattr(value, "__len__")
            and len(value) == 2
        ):
            kept |= plain(value if isinstance(value, dict) else dict(zip("xy", value, strict=True)))
        elif isinstance(value, str | bool):
            kept[visible(str(key))] = visible(value) if isinstance(value, str) else value
        elif isinstance(value, Real) and (isinstance(value, Integral) or math.isfinite(value)):
            kept[visible(str(key))] = int(value) if isinstance(value, Integral) else float(value)
    return kept


def _place(value: object) -> str:
    return tidy(as_text(value, set()))


def read_graph(graph: AnyGraph) -> Document:
    places = {_place(place): plain(data) for place, data in graph.nodes(data=True)}
    if len(places) < len(graph) or "" in places:
        raise fault("names_collide")
    table = records_table([_connection(a, b, data) for a, b, data in graph.edges(data=True)])
    return Document(table, places, None, plain(graph.graph), "edges", graph.is_directed(), False)


def _key(data: Record, known: Iterable[str]) -> str | None:
    return next((key for key in data if fold(key) in known), None)


def _name_key(data: Record) -> str | None:
    return (
        _key(data, ("id",)) or _key(data, ("name", "nome")) or _key(data, vocabulary.PLACE | {"label", "key"})
    )


def _unwrapped(item: Any) -> Any:
    """Cytoscape and Graphology keep an element's fields one level down."""
    inner = [
        key for key in ("data", "attributes") if isinstance(item, dict) and isinstance(item.get(key), dict)
    ]
    return {**{k: v for k, v in item.items() if k != inner[0]}, **item[inner[0]]} if inner else item


def _json_places(listed: Any) -> dict[str, Record]:
    if isinstance(listed, dict):
        return {_place(k): plain(v if isinstance(v, dict) else {"pos": v}) for k, v in listed.items()}
    places: dict[str, Record] = {}
    for item in map(_unwrapped, listed if isinstance(listed, list) else ()):
        if not isinstance(item, dict):
            places[_place(item)] = {}
        elif (key := _name_key(item)) is None:
            raise fault("json_shape")
        else:
            places[_place(item[key])] = plain({k: v for k, v in item.items() if k != key})
    return places


def _json_edges(items: list[Any]) -> Table:
    if all(isinstance(item, dict) for item in items):
        # NetworkX numbers parallel edges under "key".
        return records_table([{k: v for k, v in _unwrapped(item).items() if k != "key"} for item in items])
    if not all(isinstance(item, list) for item in items):
        raise fault("json_shape")
    if all(len(item) == 3 and isinstance(item[2], dict) for item in items):
        return records_table([_connection(*item) for item in items])
    exact: set[str] = set()
    rows = [[as_text(cell, exact) for cell in item] for item in items]
    return Table(rows, range(1, len(rows) + 1), "entry", exact=exact)


def _json_neighbour(place: str, item: Any) -> Record:
    if isinstance(item, list) and 1 <= len(item) <= 3:
        return _connection(
            place, item[0], {"kind" if isinstance(v, str) and v.isalpha() else "cost": v for v in item[1:]}
        )
    if isinstance(item, dict):
        if key := _key(item, vocabulary.TARGET) or _name_key(item):
            return _connection(place, item[key], {k: v for k, v in item.items() if k != key})
        if len(item) == 1:
            return _connection(place, next(iter(item)), {"cost": next(iter(item.values()))})
    if item is None or isinstance(item, list | dict):
        raise fault("json_neighbour", place=place)
    return _connection(place, item, {})


def _json_adjacency(data: Record) -> Document:
    places: dict[str, Record] = {}
    records: list[Record] = []
    for place, listed in data.items():
        attributes = places.setdefault(_place(place), {})
        if isinstance(listed, dict) and (key := _key(listed, vocabulary.NEIGHBOURS)) and key not in data:
            attributes |= plain(listed)
            listed = listed[key]
        if isinstance(listed, dict):
            for other, value in listed.items():
                records.append(
                    _connection(place, other, value if isinstance(value, dict) else {"cost": value})
                )
        elif isinstance(listed, list):
            records += [_json_neighbour(place, item) for item in listed]
        elif isinstance(listed, str) and listed in data:
            records.append(_connection(place, listed, {}))
        elif listed not in (None, ""):
            raise fault("json_neighbour", place=place)
    table = records_table(records)
    table.labels = ["", *(f"{record['from']} – {record['to']}" for record in records)]
    return Document(table, places, shape="edges", from_both_ends=True)


def _take_format(attributes: Record) -> None:
    """Remove the mark of a map that gamecore saved. Maps from elsewhere have none."""
    if (found := as_text(attributes.pop(FORMAT_KEY, FORMAT), set())) != str(FORMAT):
        raise fault("newer_format", found=found, known=FORMAT)


def _json_document(data: Any) -> Document:
    if isinstance(data, list):
        listing = data and all(isinstance(item, dict) and _name_key(item) for item in data)
        if listing and not vocabulary.end_columns([*data[0]]) and _key(data[0], vocabulary.NEIGHBOURS):
            return _json_adjacency({_place(item.pop(_name_key(item))): item for item in data})
        return Document(_json_edges(data))
    if not isinstance(data, dict):
        raise fault("json_shape")
    if isinstance(data.get("graph"), dict):
        _take_format(data["graph"])
    key = _key(data, _EDGE_KEYS)
    if key and isinstance(data[key], list) and not any(isinstance(item, str) for item in data[key]):
        places = _json_places(data.get(_key(data, _PLACE_KEYS) or ""))
        names = list(places)
        links = [item for item in data[key] if isinstance(item, dict) and {"source", "target"} <= {*item}]
        ends = [link[end] for link in links for end in ("source", "target")]
        if all(type(end) is int and 0 <= end < len(names) and str(end) not in places for end in ends):
            for link in links:  # D3 points at places by their position in the list.
                link["source"], link["target"] = names[link["source"]], names[link["target"]]
        attributes = plain(data["graph"]) if isinstance(data.get("graph"), dict) else {}
        directed = data["directed"] if isinstance(data.get("directed"), bool) else None
        both_ends = False if "multigraph" in data else None
        return Document(_json_edges(data[key]), places, None, attributes, "edges", directed, both_ends)
    nested = {k: v for k, v in data.items() if isinstance(v, list | dict)}
    wrappers = (
        _EDGE_KEYS | _PLACE_KEYS | vocabulary.NEIGHBOURS | {"graph", "map", "mappa", "elements", "data"}
    )
    if (key := _key(nested, _EDGE_KEYS) or _key(nested, wrappers)) and (
        len(nested) == 1 or fold(key) in _EDGE_KEYS
    ):
        inner = nested[key]
        if isinstance(inner, dict) or not any(isinstance(item, str) for item in inner):
            return _json_document(inner)
    return _json_adjacency(data)


def _check_depth(values: list[Any]) -> None:
    level: list[Any] = [values]
    for _ in range(DEEPEST_JSON + 1):
        inner = (value.values() if isinstance(value, dict) else value for value in level)
        level = [value for values in inner for value in values if isinstance(value, list | dict)]
    if level:
        raise fault("too_deep", limit=DEEPEST_JSON)


def read_json(text: str, findings: Findings) -> Document:
    if sum(map(text.count, ",[{")) > MOST_JSON_VALUES:  # Before parsing, which takes twenty times the memory.
        raise fault("too_many_json_values", limit=MOST_JSON_VALUES // 1_000_000)

    def joined(pairs: list[tuple[str, Any]]) -> Record:
        record: Record = {}
        for key, value in pairs:
            if key in record:  # Left alone, the later list would silently replace the earlier.
                findings.doubt("json_repeat", name=key)
                value = (
                    record[key] + value
                    if isinstance(value, list) and isinstance(record[key], list)
                    else value
                )
            record[key] = value
        return record

    decoder = json.JSONDecoder(object_pairs_hook=joined)
    values, position = [], len(text) - len(text.lstrip())
    space = re.compile(r"\s*")
    try:
        while position < len(text):  # Several values in a row are JSON Lines.
            value, end = decoder.raw_decode(text, position)
            values.append(value)
            position = gap.end() if (gap := space.match(text, end)) else end
        _check_depth(values)
        return _json_document(values[0] if len(values) == 1 else values)
    except json.JSONDecodeError as error:
        raise fault("bad_json", where=Note("line", number=error.lineno), cause=error.msg) from None
    except RecursionError:
        raise fault("too_deep", limit=DEEPEST_JSON) from None
    except ValueError:
        raise fault("json_shape") from None


class _GraphML:
    """Reads with expat, since NetworkX's reader loses line numbers and edges whose ids repeat."""

    def __init__(self) -> None:
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler = self._open
        self.parser.EndElementHandler = self._close
        self.parser.CharacterDataHandler = lambda text: self.text.append(text)
        self.parser.EntityDeclHandler = self._refuse_entity
        self.text: list[str] = []
        self.keys: dict[str, Record] = {}
        self.key: Record = {}
        self.attributes: Record = {}
        self.open: list[Record] = [self.attributes]
        self.places: dict[str, Record] = {}
        self.edges: list[Record] = []
        self.lines: list[int] = []
        self.one_way: list[bool] = []
        self.directed = False
        self.depth = 0

    def _here(self) -> Note:
        return Note("line", number=self.parser.CurrentLineNumber)

    def _refuse_entity(self, *_: object) -> None:
        raise fault("xml_entities", where=self._here())

    def _defaults(self, owner: str) -> Record:
        keys = [key for key in self.keys.values() if "default" in key and key.get("for") in (owner, "all")]
        return {str(key.get("attr.name", key["id"])): key["default"] for key in keys}

    def _open(self, tag: str, given: dict[str, str]) -> None:
        tag, self.text, self.depth = tag.rpartition(" ")[2], [], self.depth + 1
        if self.depth > DEEPEST_GRAPHML:
            raise fault("too_deep", limit=DEEPEST_GRAPHML)
        if tag == "key" and "id" in given:
            self.key = self.keys[given["id"]] = dict(given)
        elif tag == "data":
            self.key = self.keys.get(given.get("key", ""), {"id": given.get("key", "")})
        elif tag == "graph" and len(self.open) == 1:
            self.directed = given.get("edgedefault") == "directed"
        elif tag == "node":
            if not (place := tidy(given.get("id", ""))):
                raise fault("missing_place", where=self._here(), column="id")
            self.open.append(self.places.setdefault(place, self._defaults("node")))
        elif tag == "edge":
            self.edges.append(
                {"from": given.get("source"), "to": given.get("target"), **self._defaults("edge")}
            )
            self.lines.append(self.parser.CurrentLineNumber)
            self.one_way.append(given.get("directed", str(self.directed).lower()) == "true")
            self.open.append(self.edges[-1])
        elif tag == "hyperedge":
            raise fault("hyperedge", where=self._here())

    def _value(self) -> object:
        text, declared = "".join(self.text).strip(), self.key.get("attr.type")
        if declared == "boolean":
            return text.casefold() in ("true", "1")
        try:
            return whole(float(text)) if declared in ("int", "long", "float", "double") else text
        except (ValueError, OverflowError):
            return text  # If this is a cost, it is refused later, with its line.

    def _close(self, tag: str) -> None:
        tag, self.depth = tag.rpartition(" ")[2], self.depth - 1
        if tag in ("node", "edge"):
            self.open.pop()
        elif tag == "default":
            self.key["default"] = self._value()
        elif tag == "NodeLabel" and (label := tidy("".join(self.text))):  # yEd
            self.open[-1].setdefault("label", label)
        elif tag == "data" and "yfiles.type" not in self.key and (value := self._value()) != "":
            field = str(self.key.get("attr.name", self.key["id"]))
            if field not in ("from", "to"):
                self.open[-1][field] = value


def read_graphml(text: str) -> Document:
    reader = _GraphML()
    try:
        reader.parser.Parse(text.lstrip(" \t\n") if text.lstrip().startswith("<?xml") else text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise fault("bad_xml", where=Note("line", number=error.lineno), cause=cause) from None
    _take_format(reader.attributes)
    mixed = len(set(reader.one_way)) > 1
    if mixed:
        for edge, one_way in zip(reader.edges, reader.one_way, strict=True):
            edge["one_way"] = one_way
    directed = None if mixed else next(iter(reader.one_way), reader.directed)
    table = records_table(reader.edges, reader.lines)
    return Document(table, reader.places, None, reader.attributes, "edges", directed, False)
