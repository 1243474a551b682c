"""Reads a game's component tables: its own CSV files, or rows that a designer puts in their place."""

import csv
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from gamecore.engine.cells import misfit
from gamecore.engine.decoding import check_bounds, decode, shaped, unboxed
from gamecore.errors import GameError, unknown
from gamecore.numerals import readings

MOST_ROWS = 2000

# One word of an action's notation.
Id = Annotated[
    str, shaped("[a-z][a-z0-9_]{0,49}", "an id: lower-case letters, digits and _, starting with a letter")
]
# An id from another table. It has no shape of its own, as only that table can say what was meant.
Reference = Annotated[str, msgspec.Meta(max_length=100)]
Rows = list[dict[str, Any]]
Schema = Mapping[str, type[msgspec.Struct]]  # The row type of each table.


@cache
def read_csv(path: Path) -> tuple[dict[str, str], ...]:
    """Return the rows of one of the project's own files."""
    with path.open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


def filled_cells(row: Mapping[Any, Any]) -> dict[str, Any]:
    cells = {}
    for column, boxed in row.items():
        value = boxed.strip() if isinstance(boxed, str) else unboxed(boxed)
        is_blank = value is None or (isinstance(value, float) and math.isnan(value))
        if not (is_blank or (isinstance(value, str) and not value)):
            cells["_".join(str(column).strip("\ufeff").casefold().split())] = value
    return cells


def _is_numeric(kind: Any) -> bool:
    # A `shaped` text comes wrapped in its metadata.
    types = [type(getattr(member, "type", member)) for member in getattr(kind, "types", [kind])]
    numbers = {msgspec.inspect.IntType, msgspec.inspect.FloatType}
    return bool(numbers.intersection(types)) and msgspec.inspect.StrType not in types


def _fits(number: float, kind: Any) -> bool:
    try:
        msgspec.convert(number, kind)
    except msgspec.ValidationError:
        return False
    return True


def _with_numbers(cells: dict[str, Any], numeric: Mapping[str, Any], where: str) -> dict[str, Any]:
    for column in filter(numeric.__contains__, cells):
        text = cells[column]
        read = sorted({*readings(text).values()}) if isinstance(text, str) else []
        numbers = [int(number) if number == int(number) else float(number) for number in read]
        if len(numbers) > 1:  # The column may settle it: no latitude is 51,510.
            numbers = [number for number in numbers if _fits(number, numeric[column])] or numbers
        if len(numbers) > 1:
            raise GameError(
                f"{where}, at {column}: {text!r} can be read in two ways. Write {numbers[1]} or {text}0."
            )
        for number in numbers:
            cells[column] = number
    return cells


def listed_rows(table: str, rows: Any) -> Sequence[Mapping[Any, Any]]:
    """Take a list of dictionaries or a DataFrame, of a size that can be checked."""
    if hasattr(rows, "columns") and hasattr(rows, "to_dict"):
        rows = rows.to_dict("records")
    if not isinstance(rows, list | tuple) or not all(isinstance(row, Mapping) for row in rows):
        raise GameError(
            f"Give the table {table!r} as a list of dictionaries, one for each row, or a DataFrame."
        )
    if (count := sum(map(bool, rows))) > MOST_ROWS:
        raise GameError(f"The table {table!r} has {count} rows; the limit is {MOST_ROWS}.")
    check_bounds(rows, f"The table {table!r}")
    return rows


def typed_rows(table: str, rows: Any, row_type: type[msgspec.Struct], by_hand: bool = False) -> list[Any]:
    """Check a table's cells. Columns of no use are passed over: `check_headings` accounts for them.

    If `by_hand`, numbers are read as people type them, with either decimal mark, and an empty row is `{}`.
    """
    fields = msgspec.structs.fields(row_type) if by_hand else ()
    numeric = {f.encode_name: f.type for f in fields if _is_numeric(msgspec.inspect.type_info(f.type))}
    typed: list[Any] = []
    for number, row in enumerate(listed_rows(table, rows), 1):
        if cells := filled_cells(row):
            where = f"Table {table!r}, row {number}"
            try:
                typed.append(decode(_with_numbers(cells, numeric, where), row_type, where, strict=False))
            except GameError as error:
                raise misfit(error, cells, row_type.__struct_encode_fields__) from None
        elif by_hand:
            typed.append({})
    return typed


def checked_overrides(schema: Schema, overrides: object) -> dict[str, Rows]:
    """Return a designer's tables as plain rows. Empty ones keep their places, for errors to count."""
    if not isinstance(overrides, Mapping):
        raise GameError("Give components as a dictionary from a table's name to its rows.")
    for table in overrides:
        if table not in schema:
            raise GameError(unknown("component table", table, schema))
    return {
        table: msgspec.to_builtins(typed_rows(table, rows, schema[table], by_hand=True))
        for table, rows in overrides.items()
    }


def without_blanks(tables: Mapping[str, Rows]) -> dict[str, Rows]:
    """Return what `checked_overrides` gave, ready to be embedded in a position."""
    return {table: [row for row in rows if row] for table, rows in tables.items()}


def read_tables(folder: Path, schema: Schema, overrides: Mapping[str, Rows]) -> dict[str, list[Any]]:
    """Return every table as typed rows, from `overrides` where it is there and else from `folder`."""
    return {
        table: typed_rows(
            table, overrides[table] if table in overrides else read_csv(folder / f"{table}.csv"), row_type
        )
        for table, row_type in schema.items()
    }


def require_rows(holds: object, table: str, problem: str) -> None:
    """Refuse a table of which `holds` is false."""
    if not holds:
        raise GameError(f"Table {table!r}: {problem}.")


def require_unique(table: str, names: Iterable[object]) -> None:
    for name, count in Counter(names).items():
        require_rows(count == 1, table, f"{name!r} is there {count} times")
