"""Reads the lines of a CSV file, also after a spreadsheet or an editor has saved it again."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from gamecore.engine.record_file import decoded_text
from gamecore.errors import RecordError

LARGEST_FILE = 2_000_000_000  # Bytes.
Line = tuple[int, list[str]]  # Its number in the file, and its cells.


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    try:
        if not path.is_file():
            raise RecordError("It is not a file." if path.exists() else "There is no such file.")
        if path.stat().st_size > limit:
            raise RecordError(f"It is larger than the limit of {limit // 1_000_000:,} MB.")
        return decoded_text(path.read_bytes()).lstrip("\ufeff").rstrip("\x1a\0")
    except OSError as error:
        raise RecordError(f"{error.strerror}.") from None


def filled_lines(text: str) -> Iterator[Line]:
    """Yield the lines that hold anything, with their cells trimmed. The first one decides the separator."""
    text = re.sub(r'\A"?sep=."?[,;\t]*(?=[\r\n])', "", text)  # Excel's own note of the separator.
    first = re.search(r"[^\r\n]*\w[^\r\n]*", text[:10_000])
    separator = max(",;\t|", key=(first[0] if first else "").count)
    lines = (line[1] for line in re.finditer(r"([^\r\n]*)(?:\r*\n|\r|\Z)", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise RecordError(f"Line {reader.line_num} cannot be read ({error}).") from None
