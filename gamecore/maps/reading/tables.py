"""Finds the table among a file's rows, and tells an edge list from a list of neighbours or a matrix."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from gamecore.maps.names import fold
from gamecore.maps.notes import fault
from gamecore.maps.reading import vocabulary
from gamecore.maps.reading.model import Findings, Options, Shape, Table, check_cells
from gamecore.maps.reading.numbers import looks_numeric, numeric_share
from gamecore.text import defused, tidy, undefused

TOP = 30  # Rows among which a header is looked for.
SAMPLE = 2000
_GUARDED_COMMENT = re.compile(r"'+[#/`]")
_RULE = re.compile(r"[-=_*:+ ]{3,}")


def guard(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, or this reader take for a comment."""
    return defused(f"'{text}" if _GUARDED_COMMENT.match(f"'{text}") else text)


def cell_text(cell: str) -> str:
    cell = undefused(tidy(cell))
    return cell[1:] if cell.startswith("'") and _GUARDED_COMMENT.match(cell) else cell


def tidied(cells: Iterable[str], table: Table) -> list[str]:
    cells = list(cells)
    clean = cell_text if table.separator else tidy
    # One object for each name makes every later look-up in a large map cheaper.
    texts = {cell: sys.intern(clean(cell)) for cell in set(cells)}
    return list(map(texts.__getitem__, cells))


def tidy_rows(table: Table, limit: int | None = None) -> list[list[str]]:
    """Return rows without stray spaces or trailing blanks."""
    rows = [tidied(row, table) for row in table.rows[:limit]]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    return rows


def columns_of(table: Table, width: int = 0) -> list[list[str]]:
    check_cells(max(width, max(map(len, table.rows), default=0)) * len(table.rows))
    columns = [tidied(column, table) for column in zip_longest(*table.rows, fillvalue="")]
    return columns + [[""] * len(table.rows) for _ in range(width - len(columns))]


def without_blank_rows(table: Table) -> Table:
    """Drop empty rows, and the lines that people draw with hyphens."""
    texts = list(map("".join, table.rows))
    kept = [i for i, text in enumerate(texts) if text.strip("-=_*:+ \t\n\xa0") or _is_name(table.rows[i])]
    return table if len(kept) == len(texts) else table.only(kept)


def _is_name(row: list[str]) -> bool:
    return any(cell.strip() and not _RULE.fullmatch(cell) for cell in row)


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row's words are headings, and not places that happen to be called "Start" and "End"."""
    ends = vocabulary.end_columns(row) or vocabulary.neighbour_columns(row)
    if ends is None:
        return False
    others = [cell for i, cell in enumerate(row) if i not in ends]
    if any(
        vocabulary.mentions(cell, vocabulary.COST | vocabulary.MEASURE | vocabulary.KIND) for cell in others
    ):
        return True
    headings = {row[i] for i in ends}
    if {*map(fold, headings)} in ({"from", "to"}, {"da", "a"}, {"source", "target"}):
        return True
    if any(map(looks_numeric, others)) or any(
        headings.intersection(other) for other in below if other != row
    ):
        return False
    # "A,B" above "C,D" is a connection; above names of another style, it is a header.
    style = max(map(len, headings))
    return bool(below) and (style > 1 or any(len(other[ends[0]]) > 2 for other in below if other[ends[0] :]))


def _picks_by_name(row: list[str], options: Options) -> bool:
    picked = [
        pick for pick in (options.source, options.target, options.cost, options.kind) if isinstance(pick, str)
    ]
    return bool(picked) and {*map(fold, picked)} <= {*map(fold, row)}


def _title_rows(table: Table, rows: list[list[str]]) -> int:
    """Count the opening rows that are unlike the table in width, and share no name with it."""
    widths = Counter(len(filled(row)) for row in rows)
    usual = max(widths, key=lambda width: (widths[width], width))
    count = 0
    for index, row in enumerate(rows[: min(10, len(rows) - 1)]):
        below = {cell for other in rows[index + 1 :] for cell in other}
        if below.intersection(filled(row)[:2]) or len(filled(row)) == usual:
            break
        has_gap = table.numbers[index + 1] > table.numbers[index] + 1
        is_prose = table.separator == " " and not any(map(looks_numeric, row)) and len(widths) <= index + 3
        if len(filled(row)) == 1 or has_gap or is_prose:
            count = index + 1
    return count


def _has_unknown_header(rows: list[list[str]]) -> bool:
    """Whether the first row has words where the rest have numbers, and names no place of theirs."""
    first, below = rows[0], rows[1:]
    if any(map(looks_numeric, first)):
        return False
    if not below:
        return vocabulary.is_a(first[0], vocabulary.PLACE)
    if any(set(filled(first)[:2]).intersection(row) for row in below):
        return False
    known = vocabulary.PLACE | vocabulary.KIND | vocabulary.COST
    columns = zip_longest(*below[:200], fillvalue="")
    return any(
        (heading and numeric_share(column) >= 0.5) or vocabulary.is_a(heading, known)
        for heading, column in zip(first, columns, strict=False)
    )


def names_column(top: list[str], body: list[list[str]]) -> int:
    """Return the column of a matrix that holds the names down: the first, unless that holds only numbers."""
    if numeric_share(top) > 0.5 or numeric_share(row[0] for row in body[:50] if row) < 0.5:
        return 0
    across = {*map(fold, filled(top))}
    return next((i for i, cell in enumerate(body[0]) if fold(cell) in across), 0)


def _is_matrix(rows: list[list[str]]) -> bool:
    """Whether the names along the first row come again down the first column, around a block of costs."""
    margin = min((next(i for i, cell in enumerate(row) if cell) for row in rows[1:] if row), default=0)
    top, body = rows[0][margin:], [row[margin:] for row in rows[1:] if row]
    if not top:
        return False
    labels = names_column(top, body)
    across, down = {*map(fold, filled(top))}, [fold("".join(row[labels:][:1])) for row in body]
    shared = across.intersection(down)
    if len(shared) < max(2, 0.6 * (len(across) - 1), 0.6 * len(down)) or len(set(down)) < 0.9 * len(down):
        return False
    corner = "".join(top[labels:][:1])
    if not corner:
        return True
    cells = [cell for row in body[:50] for cell in filled(row[:labels] + row[labels + 1 :])]
    marks = vocabulary.NO_ROAD | vocabulary.YES | vocabulary.NO
    # Where the names match to the last, a bad cell is a fault to report and no sign of another shape.
    needed = 0.2 if len(shared) == len(down) == len(top) - 1 > 2 else 0.7
    if sum(looks_numeric(cell) or cell.casefold() in marks for cell in cells) <= needed * len(cells):
        return False
    if fold(corner) in shared:  # No corner, as R writes it: every row is one longer.
        return all(len(row) == len(top) + 1 for row in body)
    if looks_numeric(corner):  # Numbered places: only a diagonal of zeros tells it from a list.
        return (
            len(body) > 2
            and top[1:] == [row[0] for row in body]
            and all(row[i + 1 : i + 2] in ([], [""], ["0"]) for i, row in enumerate(body))
        )
    return numeric_share(cell for cell in top if cell != corner) in (0, 1) or len(shared) > 3


def _is_bare_matrix(rows: list[list[str]]) -> bool:
    """Whether rows are a square of numbers with zeros down the diagonal."""
    is_square = len(rows) > 2 and all(
        len(row) == len(rows) and row[i] in ("0", "0.0", "0,0") and numeric_share(row[:20]) > 0.5
        for i, row in enumerate(rows)
    )
    # Three numbers on a line are far more often a connection and its cost.
    return is_square and (len(rows) > 3 or rows == [*map(list, zip(*rows, strict=True))])


def _matrix_start(table: Table, rows: list[list[str]]) -> tuple[list[str] | None, Table] | None:
    """Return the header and the body of a matrix that has at most a title above it."""
    for index, row in enumerate(rows[: min(10, len(rows) - 1)]):
        if len(filled(row)) > 1 and _is_matrix(rows[index:]):
            return row, table.after(index + 1)
        if _is_bare_matrix(rows[index:]):
            return None, table.after(index)
        if (
            len(filled(row)) == len(rows) - index - 1
            and numeric_share(row) == 0
            and _is_bare_matrix(rows[index + 1 :])
        ):
            return row, table.after(index + 1)
        if len(filled(row)) >= max(map(len, rows[index + 1 : index + 10])):
            break
    return None


def _lists_neighbours(table: Table, rows: list[list[str]]) -> bool:
    """Whether each row is a place and its neighbours, and not two places and a cost or a kind."""
    rows = [filled(row) for row in rows]
    heads = {row[0] for row in rows if row}
    later = [cell for row in rows for cell in row[2:]]
    if len(heads) < 0.9 * len(rows):
        return False
    if numeric_share(later[:200]) < 0.5:  # A neighbour's own row may lie beyond the sample.
        heads |= {tidy(row[0]) for row in table.rows}
    if not later:
        inner = [part.strip() for row in rows for cell in row[1:] for part in re.split("[,;|]", cell)]
        return len(inner) > len(rows) and sum(part in heads for part in inner) > len(inner) / 2
    places = heads | {row[1] for row in rows if row[1:]}
    ragged = len({len(row) for row in rows if row[1:]}) > 1
    if numeric_share(later) < 0.5:
        if sum(cell in places for cell in later) >= len(later) / 2:
            return True
        if ragged and len(set(later)) == len(later) and numeric_share(later) == 0 and table.separator == " ":
            raise fault("ambiguous_shape")
        return False
    if numeric_share(heads) < 1:
        return False
    whole = len(rows) + 1 >= len(table.rows)
    pairs = {(row[0], cell) for row in rows for cell in row[1:] if whole or cell in heads}
    mirrored = sum(a != b and (b, a) in pairs for a, b in pairs) / (len(pairs) or 1)
    if mirrored >= 0.8 if ragged or len(rows[0]) > 3 else mirrored == 1 and len(pairs) > 6:
        return True
    if ragged and max(map(len, rows)) > 3:
        raise fault("ambiguous_shape")
    return False


def _shape_under(header: list[str], options: Options) -> Shape:
    """Tell "place, neighbours" from "place, neighbour, cost", which is one connection on each row."""
    columns = None if vocabulary.end_columns(header) else vocabulary.neighbour_columns(header)
    if columns is None or options.cost is not None:
        return "edges"
    has_cost = any(vocabulary.is_a(cell, vocabulary.COST | vocabulary.MEASURE) for cell in header)
    return "edges" if has_cost or vocabulary.is_a(header[columns[1]], vocabulary.NEIGHBOUR) else "neighbours"


def _stands_apart(rows: list[list[str]]) -> bool:
    """Whether the first row's names appear nowhere else, in a map that is otherwise well knit."""
    names = {cell for row in rows[1:] for cell in row[:2]}
    return 3 < len(rows) < SAMPLE and len(names) <= len(rows) and names.isdisjoint(rows[0][:2])


def _without_known_header(
    table: Table, rows: list[list[str]], has_header: bool | None, options: Options, findings: Findings
) -> tuple[Shape, list[str] | None, Table]:
    shape = options.shape
    picks_columns = options.source is not None or options.target is not None
    may_be_matrix = shape == "matrix" or (shape is None and not picks_columns)
    if may_be_matrix and (matrix := _matrix_start(table, rows)):
        return "matrix", *matrix
    titles = 0 if table.has_header else _title_rows(table, rows)
    skipped, table, rows = rows[:titles], table.after(titles), rows[titles:]
    if titles:
        findings.say("skipped_titles", n=titles)
    if has_header is None and (shape == "matrix" or _has_unknown_header(rows)):
        has_header = True
        known = vocabulary.PLACE | vocabulary.COST | vocabulary.MEASURE | vocabulary.KIND
        if shape != "matrix" and not any(vocabulary.mentions(cell, known) for cell in rows[0]):
            findings.doubt("taken_as_header", where=table.where(0), cells=rows[0])
    header, start = (rows[0], 1) if has_header else (None, 0)
    if shape is None:
        listed = not picks_columns and options.cost is None and _lists_neighbours(table, rows[start:])
        shape = "neighbours" if listed else "edges"
    if shape == "neighbours" and titles and not header and len(skipped[-1]) == 1:
        findings.doubt("title_or_place", name=skipped[-1][0])
    if has_header is None and _stands_apart(rows):
        findings.doubt("taken_as_connection", where=table.where(0), cells=rows[0])
    return shape, header, table.after(start)


def find_table(table: Table, options: Options, findings: Findings) -> tuple[Shape, list[str] | None, Table]:
    """Return the table's shape, its header if it has one, and the rows under that."""
    table = without_blank_rows(table)
    rows = tidy_rows(table, SAMPLE)
    if not all(rows):  # Rows of invisible characters.
        table = table.only([index for index, row in enumerate(tidy_rows(table)) if row])
        rows = tidy_rows(table, SAMPLE)
    if not rows:
        raise fault("empty")
    has_header = table.has_header if options.header is None or table.has_header else options.header
    if has_header is not False and options.shape != "matrix":
        for index, row in enumerate(rows[: 1 if table.has_header else TOP]):
            if _picks_by_name(row, options) or _is_header(row, rows[index + 1 :]):
                if any(sum(map(looks_numeric, above)) == 1 and len(above) > 2 for above in rows[:index]):
                    findings.doubt("skipped_above", where=table.where(index))
                return options.shape or _shape_under(row, options), row, table.after(index + 1)
    return _without_known_header(table, rows, has_header, options, findings)
