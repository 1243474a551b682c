"""The optional table of places: coordinates, and any values worth comparing."""

from typing import Any

from gamecore.maps.names import Map, fold, nearest
from gamecore.maps.notes import Note, fault
from gamecore.maps.reading import vocabulary
from gamecore.maps.reading.model import Findings, Table
from gamecore.maps.reading.numbers import looks_numeric, numeric_share, read_numbers
from gamecore.maps.reading.tables import TOP, columns_of, filled, tidy_rows, without_blank_rows

_BLANKS = {"", "-", "na", "n/a", "nan", "n.d.", "?"}
_OWN_FIELDS = {"name_en", "name_it", "start", "name", "label"}


def _split_header(table: Table, known: dict[str, str]) -> tuple[list[str], Table]:
    rows = tidy_rows(table, TOP)
    if table.has_header:
        return rows[0], table.after(1)
    first = next((i for i, row in enumerate(rows) if any(fold(cell) in known for cell in row)), None)
    if first is None:
        raise fault("places_unrelated")
    for index in range(first + 1):
        row = rows[index]
        headed = any(
            vocabulary.is_a(cell, vocabulary.PLACE) or fold(cell) in vocabulary.COORDINATES for cell in row
        )
        if (
            len(filled(row)) >= len(filled(rows[first]))
            and not any(map(looks_numeric, row))
            and (index < first or headed)
        ):
            return row, table.after(index + 1)
    start = next(
        i for i, row in enumerate(rows) if i == first or len(filled(row)) == len(filled(rows[first]))
    )
    has_position = len(rows[first]) == 3 and all(map(looks_numeric, rows[first][1:]))
    return ["place", "x", "y"] if has_position else [], table.after(start)


def _field(heading: str, column: int) -> str:
    if heading.casefold() in _OWN_FIELDS:
        return heading.casefold()
    return vocabulary.COORDINATES.get(fold(heading), heading or f"column {column}")


def _values(cells: list[str], field: str, table: Table, decimal: str | None, findings: Findings) -> list[Any]:
    present = [cell for cell in cells if cell.casefold() not in _BLANKS]
    is_position = field in vocabulary.COORDINATES
    is_code = any(len(cell) > 1 and cell.startswith("0") and cell.isdigit() for cell in present)
    if not is_position and (field in _OWN_FIELDS or is_code or numeric_share(present) <= 0.5):
        return [cell or None for cell in cells]

    def locate(cell: str) -> Note:
        where = Note("in_places", where=table.where(cells.index(cell)))
        return Note("cell", where=where, column=Note("column_named", column=field))

    if not is_position and (odd := next((cell for cell in present if not looks_numeric(cell)), None)):
        findings.doubt("kept_as_text", where=locate(odd), value=odd)
        return [cell or None for cell in cells]
    if field in ("lat", "lon"):  # No degree runs into thousands, so 45.464 is never in doubt.
        decimal = "," if any("," in cell for cell in present) else "."
    return list(map(read_numbers(present, table, decimal, findings, locate).get, cells))


def add_places(graph: Map, table: Table, decimal: str | None, findings: Findings) -> None:
    """Put a table's columns on the places that it names, adding any that no connection mentions."""
    known = {fold(place): place for place in graph}
    table = without_blank_rows(table)
    if not table.rows:
        raise fault("places_unrelated")
    header, table = _split_header(table, known)
    columns = columns_of(table, len(header))
    matches = [len(known.keys() & {*map(fold, column)}) for column in columns]
    if not any(matches):
        raise fault("places_unrelated")
    key = matches.index(max(matches))
    # A row of units under the header, or of totals at the foot, is no place.
    asides = {0} if not columns[key][0] and not any(looks_numeric(cells[0]) for cells in columns) else set()
    if vocabulary.is_a(columns[key][-1], vocabulary.TOTAL) and columns[key][-1] not in graph:
        asides.add(len(table.rows) - 1)
    table = table.only([index for index in range(len(table.rows)) if index not in asides])
    columns = columns_of(table, len(columns))
    names = [cell if cell in graph else known.get(fold(cell), cell) for cell in columns[key]]
    seen: set[str] = set()
    for index, place in enumerate(names):
        if not place:
            where = Note("in_places", where=table.where(index))
            raise fault("missing_place", where=where, column=Note("column_number", column=key))
        if place in seen:
            findings.doubt("place_twice", where=table.where(index), place=place)
        seen.add(place)
    if missing := [place for place in graph if place not in seen]:
        close = nearest(missing[0], seen.difference(graph), limit=1)
        findings.doubt(
            "places_missing", places=missing, hint=Note("did_you_mean", names=close) if close else ""
        )
    graph.add_nodes_from(names)
    for column, cells in enumerate(columns):
        if column != key:
            field = _field(header[column] if column < len(header) else "", column)
            for place, value in zip(names, _values(cells, field, table, decimal, findings), strict=True):
                if value is not None:
                    graph.nodes[place][field] = value
