"""`measure=`: a user's own columns, worked out from each finished game."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from numbers import Real
from typing import Any, Literal

from gamecore.engine.decoding import unboxed
from gamecore.engine.game import Game
from gamecore.errors import GameError, brief
from gamecore.text import defused

Measure = Callable[[Game, int], Mapping[str, Any]]
Kind = Literal["number", "truth", "text"]
MOST_COLUMNS, LONGEST_NAME = 5000, 80
_WANTED = {"number": "a number or None", "truth": "True or False", "text": 'text, or "" for none'}


def _is_plain(text: object) -> bool:
    """Whether it comes back from a CSV file as it is, and cannot run as a formula there."""
    return isinstance(text, str) and text.isprintable() and text == " ".join(text.split()) == defused(text)


def _kind(column: str, value: object) -> Kind:
    if isinstance(value, bool):
        return "truth"
    if isinstance(value, str):
        if not _is_plain(value):
            raise GameError(f"{column!r} is {brief(value)}: use one trimmed line that is not a formula")
        return "text"
    with suppress(OverflowError):  # A whole number may be too large for a float.
        if value is None or (isinstance(value, Real) and not math.isinf(value)):
            return "number"
    raise GameError(f"{column!r} is {brief(value)}: use a finite number, text, True, False or None")


def _as_row(measured: object) -> dict[str, Any]:
    if not isinstance(measured, Mapping):
        raise GameError(f"it must return a dictionary by column, not {brief(measured)}")
    return {column: unboxed(value) for column, value in measured.items()}


def _together(measures: Sequence[Measure], game: Game, seat: int) -> dict[str, Any]:
    row: dict[str, Any] = {}
    last = game.history.current
    for measure in measures:
        game.history.go_to(last)  # The one before may have gone back in the game.
        more = _as_row(measure(game, seat))
        for column in row.keys() & more.keys():
            raise GameError(f"two of the measures give the column {brief(column)}")
        row |= more
    return row


def as_measure(given: Any) -> Measure | None:
    """Take a function, or a list of them whose columns stand side by side."""
    several = list(given) if isinstance(given, list | tuple) else [] if given is None else [given]
    if not all(map(callable, several)):
        raise GameError(f"measure= takes a function of (game, seat), or a list of them; got {brief(given)}.")
    return partial(_together, several) if len(several) > 1 else next(iter(several), None)


def kinds_of(measured: object, taken: list[str]) -> dict[str, Kind]:
    """Return the columns that the first row of a run settles, beside those that are `taken`."""
    row, used = _as_row(measured), {column.casefold() for column in taken}
    if not 0 < len(row) <= MOST_COLUMNS:
        raise GameError(f"it must return from 1 to {MOST_COLUMNS:,} columns, not {len(row):,}")
    for column in row:
        if not (_is_plain(column) and column[:1].isalnum() and len(column) <= LONGEST_NAME):
            raise GameError(f"a column's name is short text that starts with a letter, not {brief(column)}")
        if column.casefold() in used:
            raise GameError(f"the table already has a column {column!r}")
        if column == "lead":
            raise GameError("the name 'lead' is taken: gc.study.summary works that out itself")
        used.add(column.casefold())
    return {column: _kind(column, value) for column, value in row.items()}


def fitted(measured: object, kinds: Mapping[str, Kind]) -> dict[str, Any]:
    """Return a row with exactly these columns, in their order."""
    row = _as_row(measured)
    for column in row.keys() ^ kinds.keys():
        raise GameError(f"{brief(column)} is in some rows only. Give every column each time, even if it is 0")
    for column, kind in kinds.items():
        if (found := _kind(column, row[column])) != kind and (found, kind) != ("truth", "number"):
            raise GameError(f"{column!r} is {brief(row[column])}, but its first row asks for {_WANTED[kind]}")
    numbers = (column for column, kind in kinds.items() if kind == "number")
    row |= {column: math.nan if row[column] is None else float(row[column]) for column in numbers}
    return {column: row[column] for column in kinds}
