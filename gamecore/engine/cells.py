"""Errors in a designer's table, which quote the row and the cell at fault."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from gamecore.errors import GameError, brief, unknown
from gamecore.text import folded, nearest, visible

LONGEST_CELL, LONGEST_ROW = 200, 100  # Characters that are quoted.


def _cell_with(problem: str, cells: Mapping[str, Any]) -> str | None:
    """Return the column that holds what `problem` quotes first. Prose may use the same word, so code wins."""
    for quoted in re.findall(r"(?<!\w)'([^']+)'", problem.partition(" Did you mean")[0])[:1]:
        word = re.compile(rf"(?<![a-z0-9]){re.escape(quoted.removesuffix('…'))}(?![a-z0-9])")
        found = [column for column, cell in cells.items() if word.search(str(cell))]
        return min(found, key=lambda c: c == "id" or c.rpartition("_")[2] in ("en", "it"), default=None)
    return None


def quoting(message: str, row: Any, column: str | None) -> GameError:
    """Return an error that says `message`, and then quotes a row, typed or not, and its cell in `column`."""
    cells = row if isinstance(row, Mapping) else msgspec.structs.asdict(row)
    lines = [message]
    if column and column in cells:
        lines.append(f"The cell: {column} = {brief(cells[column], LONGEST_CELL)}.")
    shown = (cell if isinstance(cell, str) else brief(cell) for cell in cells.values() if cell is not None)
    whole = visible(" | ".join(filter(None, shown))[: LONGEST_ROW + 1])
    lines.append(f"The row: {whole[:LONGEST_ROW]}{'…' * (len(whole) > LONGEST_ROW)}.")
    return GameError("\n".join(lines))


def row_error(
    table: str, label: int | str, row: Any, problem: object, column: str | None = None
) -> GameError:
    """`label` is the row's number from 1, or its id. Without `column`, the cell is found from `problem`."""
    column = column or _cell_with(str(problem), msgspec.structs.asdict(row))
    return quoting(f"Table {table!r}, row {label!r}: {problem}", row, column)


def renumbered(error: GameError, given: Mapping[str, Sequence[object]]) -> GameError:
    """A game checks its tables without their empty rows. Count those of `given` in, as its author does."""
    if (found := re.match(r"Table '(\w+)', row \d", str(error))) and found[1] in given:
        numbers = [str(number) for number, row in enumerate(given[found[1]], 1) if row]
        counted = re.compile(rf"(?<=^Table '{found[1]}', row )\d+|(?<= times: row )\d+(?= has it too)")
        return GameError(counted.sub(lambda number: numbers[int(number[0]) - 1], str(error)))
    return error


def misfit(error: GameError, cells: Mapping[str, Any], headings: Collection[str]) -> GameError:
    """Quote a row that `decode` refused. If it lacks a cell, a heading may have been misspelt."""
    message, column = str(error), re.search(r", at (\w+)", str(error))
    if missing := re.search(r"Missing `(\w+)`", message):
        strays = [heading for heading in cells if heading not in headings]
        for heading in nearest(missing[1], strays, 1, in_part=False):
            message += f" Should the heading {brief(heading)} be {missing[1]!r}?"
    elif column and "Expected an id" in message:
        word = "_".join(re.findall(r"\w+", folded(str(cells[column[1]]))))
        if word in ("total", "totale"):
            message += " Remove the row of totals."
        elif re.fullmatch("[a-z][a-z0-9_]{0,49}", word):
            message += f" Did you mean {word!r}?"
    return quoting(message, cells, column[1] if column else None)


def require_cell(holds: object, table: str, number: int, row: Any, column: str, problem: str) -> None:
    if not holds:
        raise row_error(table, number, row, problem, column)


def require_names(
    table: str, rows: Iterable[Any], column: str, kind: str, known: Collection[str], several: bool = False
) -> None:
    """Refuse a cell that names something unknown. It may be empty, or have `several` names between ";"."""
    for number, row in enumerate(rows, 1):
        for name in cell.split(";", -1 if several else 0) if (cell := getattr(row, column)) else ():
            if name not in known:
                raise row_error(table, number, row, unknown(kind, name, known), column)


def require_ids(
    table: str, rows: Iterable[Any], column: str, kind: str, named: Sequence[Mapping[str, Any]]
) -> None:
    """Refuse a cell that is not the id of one of the `named` rows. It may be a name, in either language."""
    ids = {row["id"] for row in named}
    for number, row in enumerate(rows, 1):
        if (cell := getattr(row, column)) and cell not in ids:
            spellings = {each[key]: each["id"] for key in ("name_it", "name_en", "id") for each in named}
            advice = [f" Did you mean {spellings[s]!r}?" for s in nearest(cell, spellings, 1, in_part=False)]
            problem = (
                f"Unknown {kind} {brief(cell)}.{advice[0]}" if advice else unknown(kind, cell, sorted(ids))
            )
            raise row_error(table, number, row, problem, column)


def require_references(
    tables: Mapping[str, Sequence[Any]],
    home: str,
    published: Iterable[Mapping[str, str]],
    kind: str,
    *columns: tuple[str, str],
) -> None:
    """Check the `columns`, by table, that hold ids of the table `home`.

    If a printed id has gone from `home`, the fault lies there, and not in the rows that still name it.
    """
    own = [*map(msgspec.structs.asdict, tables[home])]
    ids, printed = [row["id"] for row in own], {row["id"] for row in published}
    gone = printed.difference(ids)
    for table, column in columns:
        for lost in (cell for row in tables[table] if (cell := getattr(row, column)) in gone):
            where = f"the column {column!r} of the table {table!r}"
            for slip in nearest(lost, [id for id in ids if id not in printed], 1, in_part=False):
                problem = f"Should the id {slip!r} be {lost!r}? If not, change it in {where} too."
                raise row_error(home, ids.index(slip) + 1, tables[home][ids.index(slip)], problem, "id")
            raise GameError(f"Table {home!r} lacks {lost!r}. Put it back, or take it out of {where} too.")
        require_ids(table, tables[table], column, kind, own)


def require_new_ids(table: str, rows: Sequence[Any], taken: Collection[str] = ()) -> None:
    """Refuse a row with the id of an earlier one, or with one that other tables have `taken`."""
    first: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        if row.id in taken or first.setdefault(row.id, number) != number:
            other = "another table" if row.id in taken else f"row {first[row.id]}"
            times = sum(each.id == row.id for each in rows) + (row.id in taken)
            raise row_error(
                table, number, row, f"{row.id!r} is there {times} times: {other} has it too.", "id"
            )
