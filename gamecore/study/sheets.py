"""Reads the lines of a CSV file, also after a spreadsheet or an editor has saved it again."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path

from gamecore.errors import RecordError
from gamecore.files import decoded_text

LARGEST_FILE = 2_000_000_000  # Bytes.
LARGEST_TABLE = 5_000_000
Line = tuple[int, list[str]]  # Its number in the file, and its cells.


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    try:
        if not path.is_file():
            raise RecordError("It is not a file." if path.exists() else "There is no such file.")
        if path.stat().st_size > limit:
            raise RecordError(f"It is larger than the limit of {limit // 1_000_000:,} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise RecordError(f"{error.strerror}.") from None
    return decoded_text(content).rstrip("\x1a\0")


def filled_lines(text: str) -> Iterator[Line]:
    """Yield the lines that hold anything, with their cells trimmed. The headings decide the separator."""
    text = re.sub(r'\A"?sep=."?[,;\t]*(?=[\r\n])', "", text)  # Excel's own note of the separator.
    first = re.search(r"^(?=.*\w).*[,;\t|].*", text[:10_000].replace("\r", "\n"), re.MULTILINE)
    separator = max(",;\t|", key=(first[0] if first else "").count)
    lines = (line[1] + "\n" for line in re.finditer(r"([^\r\n]*)(?:\r*\n|\r|\Z)", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise RecordError(f"Line {reader.line_num} cannot be read ({error}).") from None


def _is_title(line: Line) -> bool:
    return sum(map(bool, line[1])) == 1  # Every table has two columns or more.


def read_table(path: Path) -> list[dict[str, str]]:
    """Return the rows of a designer's table of components, whose headings may stand under a title."""
    try:
        lines = dropwhile(_is_title, filled_lines(read_text(path, LARGEST_TABLE)))
        _, headings = next(lines, (0, []))
        named = [heading.casefold() for heading in headings if heading]
        if len(set(named)) < len(named):
            raise RecordError("Two of its columns have the same heading.")
        rows = []
        for line, cells in lines:
            if any(cells[len(headings) :]):
                raise RecordError(f"Line {line} has more values than there are headings.")
            rows.append(dict(zip(headings, cells, strict=False)))
        if not rows:
            raise RecordError("It has no rows under two or more headings.")
    except RecordError as error:
        raise RecordError(f"Cannot read {path}. {error}") from None
    return rows
