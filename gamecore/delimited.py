"""Reads CSV and its kin, also after a spreadsheet or an editor has saved the file again."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from gamecore.errors import RecordError

SEPARATORS = "\t;|,"  # By rank: a comma is also a decimal mark, and part of some names.
SAMPLE = 200  # Lines on which the separator is judged.
Line = tuple[int, list[str]]  # Where a row starts in the file, and its cells.
_EXCELS_NOTE = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)')
_QUOTED = re.compile(r'(?<![^\n\t;|, ])"(?:[^"]|"")*+"')


def find_separator(text: str) -> str | None:
    """Return the separator that divides most lines, or None if none divides any."""
    if note := _EXCELS_NOTE.match(text):
        return note[1]
    filled = (line for line in _QUOTED.sub("q", text[:200_000]).split("\n") if re.search(r"\w", line))
    lines = list(islice(filled, SAMPLE))
    divided = {separator: float(sum(separator in line for line in lines)) for separator in SEPARATORS}
    if divided[","]:  # A comma between digits may be a decimal mark, so it counts only if nothing else does.
        divided[","] = sum(bool(re.search(r"(?<!\d),|,(?!\d)", line)) for line in lines) or 0.5
    return max(divided, key=divided.__getitem__) if any(divided.values()) else None


def read_lines(text: str, separator: str | None = None) -> Iterator[Line]:
    """Yield every row of a text from `decoded_text`, empty ones too, with its cells as they stand."""
    separator = separator or find_separator(text) or ","
    if note := _EXCELS_NOTE.match(text):
        text = text[note.end() :]
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in re.finditer(r".*\n|.+", text):  # StringIO would copy the text, at four bytes a letter.
            record.append(line[0])
            yield line[0]

    number = 1
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:  # Only a strict reading notices that an open quote swallowed lines.
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            yield number, row
            number += len(record)
            record.clear()
    except csv.Error:
        problem = f"At line {number}, a quotation mark is never closed, or a value is far too long."
        raise RecordError(problem, line=number) from None


def filled_lines(text: str) -> Iterator[Line]:
    """Yield the lines that hold anything, with their cells trimmed."""
    for number, row in read_lines(text):
        if any(cells := [" ".join(cell.split()) for cell in row]):
            yield number, cells
