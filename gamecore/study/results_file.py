"""A run on disk: its rows as CSV or Parquet, and beside them a note of which run they belong to.

Rows are appended as games finish. Parquet cannot be appended to, so its newest rows wait in a CSV file.
"""

import csv
import io
import math
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import filelock
import msgspec

from gamecore.delimited import Line, filled_lines
from gamecore.engine.decoding import DEEPEST
from gamecore.errors import GameError, GameWarning, RecordError, brief
from gamecore.files import Versioned, as_path, check_format, decoded_text, read_file, write_atomically
from gamecore.numerals import decimal_cell, readings
from gamecore.study.extras import require
from gamecore.study.plan import Run
from gamecore.study.tally import MOST_GAMES, Tally
from gamecore.text import folded

FORMAT = 1
LARGEST_FILE = 2_000_000_000  # Bytes.
LARGEST_NOTE = 5_000_000
_BLANKS = {"number": math.nan, "text": ""}
_TRUTHS = {
    **dict.fromkeys(("true", "vero", "yes", "sì", "1"), True),
    **dict.fromkeys(("false", "falso", "no", "0"), False),
}


class Note(Versioned):
    gamecore: str  # The version that played the games.
    run: Run


def _cell(value: object) -> str:
    if value is None or value != value:  # A measure may have no value.
        return ""
    return decimal_cell(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _as_csv(rows: Iterable[list[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode()


@lru_cache(maxsize=4096)  # Most cells repeat.
def _value(column: str, kind: type, cell: str) -> Any:
    if kind is object and cell:
        return cell
    if kind is bool and cell.casefold() in _TRUTHS:
        return _TRUTHS[cell.casefold()]
    numbers = {*map(float, readings(cell).values())} if kind in (int, float) else set()
    if len(numbers) > 1:
        raise RecordError(f"{column} is {cell!r}, which can be read in two ways. Save it without separators")
    for number in numbers:
        if math.isfinite(number) and (kind is float or number.is_integer()):
            return kind(number)
    raise RecordError(f"{column} cannot be {brief(cell)}")


def _headings(cells: list[str], tally: Tally) -> list[str]:
    columns = {column.casefold(): column for column in tally.columns}
    headings = [columns.get(cell.casefold(), cell) for cell in cells]
    if missing := [column for column in tally.columns if column not in headings]:
        raise RecordError(f"it should hold the headings, but lacks {', '.join(missing)}")
    if repeated := [column for column in tally.columns if headings.count(column) > 1]:
        raise RecordError(f"two columns are headed {repeated[0]}")
    return headings


def _row(cells: list[str], headings: list[str], tally: Tally) -> tuple[int, int, dict[str, Any]]:
    if any(cell and (at >= len(headings) or not headings[at]) for at, cell in enumerate(cells)):
        raise RecordError("a value has no heading. Keep your own work in a copy")
    given, run = dict(zip(headings, cells, strict=False)), tally.run
    number, seed, seat = (_value(key, int, given.get(key, "")) for key in ("game", "seed", "seat"))
    if not (0 <= number < MOST_GAMES and 0 <= seat < tally.seats):
        raise RecordError(f"this run has no game {number} with a seat {seat}")
    label = run.label_at(number, seat)
    if seed != run.seed_of(number) or folded(given.get("bot", "")) != folded(label):
        raise RecordError(
            f"the row is of another run. In this one, game {number} has seed {run.seed_of(number)} "
            f"and {label!r} in seat {seat}"
        )
    blanks = {c: _BLANKS[kind] for c, kind in run.measures.items() if kind in _BLANKS and given.get(c) == ""}
    filled = {c: _value(c, kind, given.get(c, "")) for c, kind in tally.kinds.items() if c not in blanks}
    return number, seat, filled | blanks


def _marking_last(lines: Iterator[Line]) -> Iterator[tuple[Line, bool]]:
    previous = next(lines, None)
    for line in chain(lines, [None]):
        if previous:
            yield previous, line is None
        previous = line


def _is_whole(row: dict[str, Any], run: Run) -> bool:
    """Whether a last line without its end can be trusted. Nothing checks the last of a measure's cells."""
    if run.measures:
        return False
    points = [value for column, value in row.items() if column.startswith("points_")]
    return not points or math.isclose(sum(points), row["score"])


def _read_rows(lines: Iterator[Line], tally: Tally, may_be_cut: bool, added: list[str]) -> set[int]:
    """Add the whole games among `lines` to `tally`, and return the numbers of those that lack a row.

    The headings of the user's own columns go into `added`.
    """
    headings: list[str] = []
    begun: dict[int, dict[int, dict[str, Any]]] = {}
    for (line, cells), is_last in _marking_last(lines):
        doubtful = is_last and may_be_cut and bool(headings)  # A crash can stop a write anywhere.
        try:
            if not headings:
                headings = _headings(cells, tally)
                added += [heading for heading in headings if heading and heading not in tally.columns]
                continue
            number, seat, row = _row(cells, headings, tally)
        except RecordError as error:
            if doubtful and cells[0].isdigit() and len(cells) <= len(headings):
                break
            raise RecordError(f"Line {line}: {error}.") from None
        known = tally.outcome(number)
        seats = dict(enumerate(known)) if known else begun.setdefault(number, {})
        if doubtful and not _is_whole(row, tally.run):  # Half a number looks like a whole one.
            break
        first = seats.setdefault(seat, row)
        if first is not row and any(_cell(value) != _cell(row[c]) for c, value in first.items()):
            raise RecordError(f"Line {line}: game {number} is there twice, with different results.")
        if not known and len(seats) == tally.seats:
            tally.add(number, [row for _, row in sorted(begun.pop(number).items())])
    return set(begun)


def _without_half_a_letter(content: bytes) -> bytes:
    """Drop a last line that a crash cut inside a letter, or all of the file would pass for Windows-1252."""
    start = max(content.rfind(b"\n"), content.rfind(b"\r")) + 1
    try:
        content[start:].decode()
    except UnicodeDecodeError as error:
        if start and error.reason == "unexpected end of data":
            return content[:start]
    return content


def _parquet() -> Any:
    return require("pyarrow.parquet", "parquet", "Parquet")


def _parquet_lines(path: Path) -> Iterator[Line]:
    arrow = _parquet()
    try:
        with arrow.ParquetFile(path) as file:
            yield 1, file.schema_arrow.names
            rows = (row for batch in file.iter_batches(1000) for row in batch.to_pylist())
            yield from enumerate(([_cell(value) for value in row.values()] for row in rows), 2)
    except (OSError, ValueError) as error:
        raise RecordError(f"It is damaged, or not Parquet ({str(error)[:100]}).") from None


class ResultsFile:
    def __init__(self, path: object) -> None:
        self.path = as_path(path)
        if self.path.suffix.casefold() not in (".csv", ".parquet"):
            raise RecordError(f"Results go in a .csv or .parquet file, not in {brief(self.path.name)}.")
        self._is_parquet = self.path.suffix.casefold() == ".parquet"
        if self._is_parquet:
            _parquet()  # Now, and not after an hour of games.
        self.note = self.path.with_name(f"{self.path.name}.run.json")
        self._growing = self.path.with_name(f"{self.path.name}.part") if self._is_parquet else self.path
        self._added: list[str] = []
        self.is_tidy = True  # False if rows were left waiting that can safely be moved into `path`.

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out. The system frees the lock when its process ends, in whatever way."""
        target = Path(os.path.realpath(self.path))
        lock = filelock.FileLock(target.with_name(f".{target.name}.lock"), blocking=False)
        try:
            if os.access(target.parent, os.W_OK):  # Elsewhere a run can only be read.
                lock.acquire()
        except filelock.Timeout:
            raise RecordError(
                f"Another simulation is using {self.path}. Wait until it ends, or choose another name. "
                "gc.study.load reads its games so far."
            ) from None
        except OSError as error:
            raise RecordError(f"Cannot use {self.path}: {error.strerror}.") from None
        try:
            yield
        finally:
            lock.release()

    def _sources(self) -> list[Path]:
        try:
            return [p for p in dict.fromkeys((self.path, self._growing)) if p.exists() and p.stat().st_size]
        except OSError as error:
            raise RecordError(f"Cannot use {self.path}: {error.strerror}.") from None

    def read_note(self) -> Note | None:
        """Return what made the rows, or None if there are no rows."""
        if not self._sources():
            return None
        if not self.note.exists():
            raise RecordError(
                f"{self.path} exists, but not {self.note.name}, which says what run made it. "
                "Put that beside it, or choose another name."
            )
        try:
            text = decoded_text(read_file(self.note, LARGEST_NOTE))
            check_format(msgspec.json.decode(text, type=Versioned).format, FORMAT)
            note = msgspec.json.decode(text, type=Note)
        except RecursionError:
            raise RecordError(
                f"Cannot read {self.note}. It nests past the limit of {DEEPEST} levels."
            ) from None
        except (GameError, msgspec.DecodeError) as error:
            raise RecordError(f"Cannot read {self.note}. {str(error)[:200]}") from None
        return note

    def read_into(self, tally: Tally) -> None:
        partial: set[int] = set()
        for source in self._sources():
            try:
                if self._is_parquet and source == self.path:
                    partial |= _read_rows(_parquet_lines(source), tally, False, self._added)
                else:
                    text = decoded_text(_without_half_a_letter(read_file(source, LARGEST_FILE)))
                    may_be_cut = not text.endswith("\n")
                    partial |= _read_rows(filled_lines(text), tally, may_be_cut, self._added)
            except RecordError as error:
                raise RecordError(f"Cannot read {source}. {error}") from None
        self.is_tidy = self._sources() == [self.path] or bool(self._added)
        if lacking := [number for number in sorted(partial) if tally.outcome(number) is None]:
            doubt = f"{self.path} lacks rows of games {brief(lacking)}, which count as not yet played."
            warnings.warn(doubt, GameWarning, stacklevel=4)

    def begin(self, tally: Tally) -> None:
        """Leave the file ready to be appended to, whatever form it was found in."""
        if self._added:
            raise RecordError(
                f"Adding games to {self.path} would erase your column {brief(self._added[0])}. "
                "Keep your own work in a copy."
            )
        self.write_note(Note(FORMAT, version("gamecore"), tally.run))
        self._write_csv(tally)

    def write_note(self, content: Note) -> None:
        note = msgspec.json.format(msgspec.json.encode(content)) + b"\n"
        if len(note) > LARGEST_NOTE:
            raise RecordError(f"{self.note} would be past the limit of {LARGEST_NOTE // 1_000_000} MB.")
        write_atomically(self.note, note)

    def _write_csv(self, tally: Tally) -> None:
        rows = chain.from_iterable(map(tally.rows, tally.numbers()))
        write_atomically(self._growing, _as_csv(chain([tally.columns], rows)))

    def append(self, tally: Tally, numbers: Iterable[int]) -> None:
        try:
            with self._growing.open("ab") as file:
                file.write(_as_csv(chain.from_iterable(map(tally.rows, numbers))))
        except OSError as error:
            raise RecordError(f"Cannot save to {self._growing}: {error.strerror}.") from None

    def finish(self, tally: Tally) -> None:
        """Put the rows in order, so that the file does not depend on which worker was quicker."""
        if self._is_parquet:
            write_atomically(self.path, tally.frame().to_parquet(index=False))
            self._growing.unlink(missing_ok=True)
        else:
            self._write_csv(tally)
