"""Accounts for every column of a designer's table. A misspelt one would silently get its default."""

import re
import tomllib
import warnings
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gamecore.engine.tables import Schema, filled_cells, listed_rows
from gamecore.errors import GameError, GameWarning, brief
from gamecore.registry import DATA
from gamecore.text import folded

LIKENESS = 0.75  # One slip in four letters. With less, `name_fr` would be taken for `name_it`.
LISTED = 12
_REMARKS = re.compile(r"(\w+_)?basis|notes?")  # As in the published files.


def _meant(heading: str, candidates: Collection[str]) -> str | None:
    from rapidfuzz.distance import OSA  # Only a stray heading needs it.

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", folded(text[:100]))

    italian = tomllib.loads((DATA / "engine" / "headings.toml").read_text(encoding="utf-8"))
    scores = [
        (OSA.normalized_similarity(letters(heading), letters(word)), column)
        for column in candidates
        for word in (column, *italian.get(column, ()))
    ]
    score, column = max(scores, default=(0, None))
    return column if score >= LIKENESS else None


def _strays(rows: list[dict[str, Any]], known: Collection[str]) -> Iterator[tuple[str, str | None]]:
    """Yield each heading that is not read, with the one that it may stand for."""
    headings = dict.fromkeys(heading for row in rows for heading in row)
    for heading in [h for h in headings if h not in known and not _REMARKS.fullmatch(h)][:100]:
        # Where a row fills both, the stray column is a comment on the other, or its translation.
        beside = {column for row in rows if heading in row for column in row}
        yield heading, _meant(heading, [column for column in known if column not in beside])


def check_headings(schema: Schema, tables: object, is_stored: bool = False) -> None:
    """Refuse a heading that looks like a slip, and name any other that is not read.

    What `is_stored` in a position must open, so there a slip is only named.
    """
    for table, given in tables.items() if isinstance(tables, Mapping) else ():
        if table not in schema:
            continue  # It is refused with the other faults of its shape.
        rows, known = [*map(filled_cells, listed_rows(table, given))], schema[table].__struct_encode_fields__
        strays = dict(_strays(rows, known))
        slips = [f"Should the heading {brief(stray)} be {own!r}?" for stray, own in strays.items() if own]
        if slips and not is_stored:
            advice = "If a column is only for your own use, call it 'notes'."
            raise GameError(" ".join([f"Table {table!r}:", *slips[:LISTED], advice]))
        if strays:
            names = [brief(stray) if stray else "one with no heading" for stray in strays]
            said = f"Table {table!r}: these columns are not used: {', '.join(names[:LISTED])}"
            said += ", …" * (len(names) > LISTED) + "."
            if empty := [column for column in known if not any(column in row for row in rows)]:
                said += f" These would be, but are missing or empty: {', '.join(empty)}."
            warnings.warn(" ".join([said, *slips[:LISTED]]), GameWarning, stacklevel=3)
