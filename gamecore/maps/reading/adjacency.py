"""Lists of neighbours and matrices: the shapes that give each connection from both ends."""

import re

from gamecore.maps.names import DEFAULT_KIND, fold
from gamecore.maps.notes import Note, fault
from gamecore.maps.reading import vocabulary
from gamecore.maps.reading.edges import pick, read_edges
from gamecore.maps.reading.model import Draft, Findings, Options, Table, check_cells
from gamecore.maps.reading.numbers import looks_numeric, read_costs
from gamecore.maps.reading.tables import filled, names_column, tidy_rows

_PRICED = re.compile(r"(.+?) ?(?:\(([-\d.,]+)\)|[:=] ?([-\d.,]+))")  # "B (3)" or "B:3"
_MINUS_ONE = re.compile(r"[-−]1([.,]0+)?([eE]\+?0+)?")
_ZERO = re.compile(r"0([.,]0+)?([eE]\+?0+)?")


def _split_list(cell: str, places: set[str]) -> list[str]:
    if cell in places:
        return [cell]
    mark = next((mark for mark in ";|" if mark in cell), r",(?![^(]*\))")
    parts = [part.strip(' []"') for part in re.split(mark.replace("|", r"\|"), cell)]
    if len(parts) == 1 and places.issuperset(cell.split()):
        return cell.split()
    return filled(parts)


def read_neighbours(header: list[str] | None, table: Table, options: Options, findings: Findings) -> Draft:
    """Read rows such as "A, B, C" or "A: B (3), C (5)", by turning them into an edge list."""
    rows = tidy_rows(table)
    head, first = vocabulary.neighbour_columns(header or []) or (None, None)
    labels = header or [str(i) for i in range(max(map(len, rows), default=0))]
    if options.source is not None:
        head = pick("source", options.source, labels)
    if options.target is not None:
        first = pick("target", options.target, labels)
    if head is None:
        head = min((next(i for i, cell in enumerate(row) if cell) for row in rows if row), default=0)
    first = head + 1 if first is None else first
    # Later columns belong to the list unless they are headed as something else, such as "continent".
    named = vocabulary.neighbour_columns(header or []) is not None
    others = {
        i for i, h in enumerate(labels) if named and h and not vocabulary.mentions(h, vocabulary.NEIGHBOURS)
    }
    places = {row[head] for row in rows if row[head:]}
    edges, numbers = [], []
    for index, row in enumerate(rows):
        if not any(row[head : head + 1]):
            raise fault("missing_place", where=table.where(index), column=Note("column_number", column=head))
        cells = [
            cell
            for i, cell in enumerate(row)
            if cell and i != head and (i == first or (i > first and i not in others))
        ]
        for item in [part for cell in cells for part in _split_list(cell, places)]:
            priced = None if item in places else _PRICED.fullmatch(item)
            edges.append([row[head], priced[1], priced[2] or priced[3]] if priced else [row[head], item, ""])
            numbers.append(table.numbers[index])
    listed = Table(edges, numbers, table.unit, table.separator and "\t", exact=table.exact)
    inner = Findings(findings.understood, findings.doubts)
    draft = read_edges(["from", "to", "cost"], listed, Options(decimal=options.decimal), inner)
    draft.from_both_ends, draft.lone_places = True, [row[head] for row in rows]
    return draft


def _matrix_cells(header: list[str] | None, table: Table) -> tuple[list[str], list[str], list[list[str]]]:
    """Return the names across, the names down, and the cells that they head."""
    rows = tidy_rows(table)
    across = filled(header or []) or [str(i) for i in range(len(rows))]
    margin = min((next(i for i, cell in enumerate(row) if cell) for row in rows if row), default=0)
    rows = [row[margin:] for row in rows]
    if header is None or (
        all(len(row) == len(across) == len(rows) for row in rows) and looks_numeric(rows[0][0])
    ):
        return across, across, rows
    top = header[margin:] or [""]
    if labels := names_column(top, rows):
        top, *rows = ([*row[labels : labels + 1], *row[:labels], *row[labels + 1 :]] for row in (top, *rows))
    has_corner = not top[0] or fold(top[0]) not in {fold(row[0]) for row in rows}
    across = top[1:] if has_corner else top
    for index, row in enumerate(rows):
        if not row[0]:
            raise fault(
                "missing_place", where=table.where(index), column=Note("column_number", column=margin)
            )
        if len(row) - 1 > len(across):
            raise fault("too_many_values", where=table.where(index), expected=len(across) + 1)
    spelt = {fold(name): name for name in across}
    down = [row[0] if row[0] in across else spelt.get(fold(row[0]), row[0]) for row in rows]
    return across, down, [row[1:] for row in rows]


def _meaning_none(distinct: set[str], cells: list[str], options: Options, findings: Findings) -> set[str]:
    """Return the cells of a matrix that stand for "no connection"."""
    marks = {cell for cell in distinct if cell.casefold() in vocabulary.NO_ROAD or _MINUS_ONE.fullmatch(cell)}
    zeros = set(filter(_ZERO.fullmatch, distinct))
    if options.no_connection is not None:
        chosen = str(options.no_connection)
        return marks | (zeros if _ZERO.fullmatch(chosen) else {chosen})
    if any(map(looks_numeric, distinct - marks - zeros)):
        marks |= distinct & {"x", "X"}
    marks |= {cell for cell in distinct - zeros if cell.casefold() in vocabulary.NO}
    if huge := sorted(cell for cell in distinct if re.fullmatch("9{3,}", cell) and cells.count(cell) > 2):
        findings.doubt("matrix_nines", value=huge[0])
    if not zeros or marks - {""}:
        return marks
    zero_count = sum(map(cells.count, zeros))
    if zero_count <= cells.count(""):
        findings.doubt("matrix_zero_free")
        return marks
    findings.say("zero_is_none")
    if zero_count < len(cells) / 4 and distinct - zeros - marks != {"1"}:
        findings.doubt("matrix_zero_none")
    return marks | zeros


def _is_remarks(column: list[list[str]]) -> bool:
    cells = {cell.casefold() for cells in column for cell in cells}
    return not any(map(looks_numeric, cells)) and not cells & vocabulary.YES


def read_matrix(header: list[str] | None, table: Table, options: Options, findings: Findings) -> Draft:
    first = next(iter(tidy_rows(table, 1)), [])
    if header and len(set(filled(first))) == 1 and not first[0] and not looks_numeric(filled(first)[0]):
        table = table.after(1)  # A row of units.
    if not table.rows:
        raise fault("empty")
    check_cells(len(header or table.rows) * len(table.rows))
    across, down, rows = _matrix_cells(header, table)
    if len(rows) != len(down):
        raise fault("not_square")
    order = {name: i for i, name in enumerate(across)}
    strays = [name for name in filled(across + down) if (name in order) != (name in down)]
    remarks = {
        name for name in strays if name in order and _is_remarks([row[order[name] :][:1] for row in rows])
    }
    ignored = {"", *remarks, *(name for name in strays if vocabulary.is_a(name, vocabulary.TOTAL))}
    if strays := [name for name in strays if name not in ignored]:
        findings.doubt("matrix_strays", places=strays)
    entries = [
        (index, b, cell)
        for index, (a, row) in enumerate(zip(down, rows, strict=True))
        for b, cell in zip(across, [*row, *[""] * (len(across) - len(row))], strict=False)
        if a != b and a not in ignored and b not in ignored
    ]
    above = [entry for entry in entries if order[entry[1]] > order.get(down[entry[0]], -1)]
    below = [entry for entry in entries if order[entry[1]] < order.get(down[entry[0]], -1)]
    # A triangle, as in a road atlas, gives each connection once.
    halves = [half for half in (above, below) if any(cell for _, _, cell in half)]
    entries = halves[0] if len(halves) == 1 else entries
    cells = [cell for _, _, cell in entries]
    nothing = _meaning_none(set(cells), cells, options, findings)
    entries = [entry for entry in entries if entry[2] not in nothing]
    cells = ["1" if cell.casefold() in vocabulary.YES else cell for _, _, cell in entries]

    def where(index: int) -> Note:
        row, column, _ = entries[index]
        return Note("cell", where=table.where(row), column=Note("column_named", column=column))

    findings.say("cost_from_matrix")
    return Draft(
        sources=[down[row] for row, _, _ in entries],
        targets=[column for _, column, _ in entries],
        costs=read_costs(cells, table, options.decimal, findings, where),
        kinds=[DEFAULT_KIND] * len(entries),
        lone_places=[name for name in across + down if name not in ignored],
        from_both_ends=len(halves) == 2,
    )
