"""What passes between the readers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from gamecore.maps.notes import Note, fault

FORMAT = 1
FORMAT_KEY = "gamecore_format"  # Among the attributes of a graph that we save as JSON or GraphML.
MOST_BYTES = 50_000_000
MOST_LINES = 2_000_000
MOST_CELLS = 20_000_000
Column = str | int | None
Shape = Literal["edges", "neighbours", "matrix"]
SHAPES = ("edges", "neighbours", "matrix")


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise fault("too_many_cells", limit=MOST_CELLS // 1_000_000)


@dataclass(frozen=True)
class Options:
    """What the user has settled; None leaves it to the reader. `load` describes each."""

    source: Column = None
    target: Column = None
    cost: Column = None
    kind: Column = None
    shape: Shape | None = None
    header: bool | None = None
    directed: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    no_connection: str | float | None = None

    def __post_init__(self) -> None:
        for argument, allowed in (
            ("shape", SHAPES),
            ("decimal", (".", ",")),
            ("header", (True, False)),
            ("directed", (True, False)),
        ):
            if (value := getattr(self, argument)) is not None and value not in allowed:
                raise fault("bad_option", argument=argument, value=value, allowed=[*map(repr, allowed)])
        if self.separator is not None and (len(str(self.separator)) != 1 or self.separator in '"\r\n'):
            raise fault(
                "bad_option", argument="separator", value=self.separator, allowed=["','", "';'", "'|'"]
            )


# An option as a message advises it, such as "pass cost=False": the command and the widget reword these.
ADVICE = re.compile(
    rf"(?P<verb>\b(?:pass|usa) )?(?<![\w'])(?P<name>{'|'.join(option.name for option in fields(Options))})="
    r"(?P<value>'[^']*'|\"[^\"]*\"|\w*)"
)


@dataclass
class Table:
    """Rows of text, each with the number that a user would look for to find it."""

    rows: list[list[str]]
    numbers: Sequence[int]
    unit: str = "line"  # Or "row", or "entry".
    separator: str | None = None
    has_header: bool | None = None  # Known for documents and DataFrames, and guessed for the rest.
    exact: set[str] = field(default_factory=set)  # Cells that were stored as numbers, not typed.
    labels: Sequence[str] = ()  # What to call each row where a number would not help to find it.

    def where(self, index: int) -> Note:
        return Note(self.unit, number=self.labels[index] if self.labels else self.numbers[index])

    def only(self, indexes: Sequence[int]) -> "Table":
        return replace(
            self,
            rows=[self.rows[i] for i in indexes],
            numbers=[self.numbers[i] for i in indexes],
            labels=self.labels and [self.labels[i] for i in indexes],
        )

    def after(self, count: int) -> "Table":
        return replace(self, rows=self.rows[count:], numbers=self.numbers[count:], labels=self.labels[count:])


@dataclass
class Document:
    """A file's connections as a table, with whatever else its format can say."""

    table: Table
    places: dict[str, dict[str, Any]] = field(default_factory=dict)
    places_table: Table | None = None
    attributes: dict[str, Any] = field(default_factory=dict)
    shape: Shape | None = None
    directed: bool | None = None
    from_both_ends: bool | None = None  # Whether each connection is expected twice; None if unknown.


@dataclass
class Findings:
    """What was understood and what is doubted. It is filled as reading goes, so it outlives a failure."""

    understood: list[Note] = field(default_factory=list)
    doubts: list[Note] = field(default_factory=list)
    shape: Shape | None = None
    columns: list[str] = field(default_factory=list)
    roles: dict[str, int | None] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    mentions: Counter[str] = field(default_factory=Counter)  # How many connections name each place.

    def say(self, key: str, **values: object) -> None:
        self.understood.append(Note(key, **values))

    def doubt(self, key: str, **values: object) -> None:
        self.doubts.append(Note(key, **values))


@dataclass
class Draft:
    """Connections as listed, in parallel lists, before those given from both ends are paired."""

    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    extras: dict[str, list[Any]] = field(default_factory=dict)
    lone_places: list[str] = field(default_factory=list)
    one_way: list[bool] | None = None
    from_both_ends: bool | None = None
