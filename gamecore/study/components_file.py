"""Reads a designer's table of components from a CSV file."""

from itertools import dropwhile
from pathlib import Path

from gamecore.delimited import Line, filled_lines
from gamecore.errors import RecordError
from gamecore.files import decoded_text, read_file
from gamecore.text import tidy

LARGEST_TABLE = 5_000_000  # Bytes.


def _is_title(line: Line) -> bool:
    return sum(map(bool, line[1])) == 1  # Every table has two columns or more.


def read_table(path: Path) -> list[dict[str, str]]:
    """Return the rows of a designer's table of components, whose headings may stand under a title.

    Other lines give empty rows, so that an error's row has the number that a spreadsheet shows.
    """
    try:
        filled = filled_lines(decoded_text(read_file(path, LARGEST_TABLE)))
        lines = dropwhile(_is_title, (line for line in filled if line[1] != ["```"]))  # As a chat shows it.
        _, headings = next(lines, (0, []))
        named = [heading.casefold() for heading in headings if heading]
        if len(set(named)) < len(named):
            raise RecordError("Two of its columns have the same heading.")
        rows: list[dict[str, str]] = []
        for line, cells in lines:
            if any(cells[len(headings) :]):
                raise RecordError(f"Line {line} has more values than there are headings.")
            rows += [{}] * (line - 1 - len(rows))
            rows.append(dict(zip(headings, map(tidy, cells), strict=False)))
        if not rows:
            raise RecordError("It has no rows under two or more headings.")
    except RecordError as error:
        raise RecordError(f"Cannot read {path}. {error}") from None
    return rows
