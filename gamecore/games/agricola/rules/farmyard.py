"""The farmyard: 3 rows of 5 spaces, adjacent only where they share an edge (A-02)."""

from collections.abc import Iterable
from functools import cache

import networkx as nx

from gamecore.maps.names import Map

ROWS, COLUMNS = "abc", 5


YARD = tuple(f"{row}{column + 1}" for row in ROWS for column in range(COLUMNS))  # "a1" is at the top left.
# Cards can add spaces along an edge (AI-25). Their names go on from the yard's: row z is above row a.
BORDERS = {
    "above": tuple(f"z{column + 1}" for column in range(COLUMNS)),
    "below": tuple(f"d{column + 1}" for column in range(COLUMNS)),
    "left": tuple(f"{row}0" for row in ROWS),
    "right": tuple(f"{row}{COLUMNS + 1}" for row in ROWS),
}
_ADDED = tuple(name for border in BORDERS.values() for name in border)
CELL = {name: (f"z{ROWS}d".index(name[0]) - 1, int(name[1]) - 1) for name in YARD + _ADDED}  # Row, column.


def farmyard(added: Iterable[str] = ()) -> Map:
    """Return a fresh grid graph of the farmyard's spaces, and of any that cards have added."""
    names = {CELL[name]: name for name in (*YARD, *added)}
    graph: Map = nx.MultiGraph(board="agricola")
    for (row, column), name in names.items():
        graph.add_node(
            name, name_en=name.upper(), name_it=name.upper(), x=column + 0.5, y=len(ROWS) - row - 0.5
        )
    for (row, column), name in names.items():
        neighbours = filter(None, map(names.get, ((row + 1, column), (row, column + 1))))
        graph.add_edges_from(((name, other) for other in neighbours), kind="land", cost=1)
    return graph


# The rules hold a set of spaces as the bits of a number, and read these tables made from the graph.
_GRAPH = farmyard(_ADDED)
BIT: dict[str, int] = {name: 1 << index for index, name in enumerate(_GRAPH)}
WHOLE_FARM = sum(BIT[name] for name in YARD)
ANYWHERE = sum(BIT.values())


@cache
def names_of(spaces: int) -> tuple[str, ...]:
    return tuple(name for name, bit in BIT.items() if spaces & bit)


def bits_of(names: Iterable[str]) -> int:
    return sum({BIT[name] for name in names})


@cache
def touching(spaces: int) -> int:
    """Return every space that shares an edge with one of `spaces`."""
    return bits_of(other for name in names_of(spaces) for other in _GRAPH[name])


def groups(spaces: int) -> list[int]:
    """Split `spaces` into its connected parts."""
    parts = []
    while spaces:
        part = spaces & -spaces
        while (grown := part | touching(part) & spaces) != part:
            part = grown
        parts.append(part)
        spaces &= ~part
    return parts


def _sides(name: str) -> list[tuple[int, int, int, int]]:
    y, x = CELL[name]
    return [(x, y, x + 1, y), (x, y + 1, x + 1, y + 1), (x, y, x, y + 1), (x + 1, y, x + 1, y + 1)]


# Every place for a fence, as its two ends counted from the top left corner. Sets of them are bits too.
YARD_EDGES = sorted({side for name in YARD for side in _sides(name)})
EDGES = list(dict.fromkeys([*YARD_EDGES, *(side for name in BIT for side in _sides(name))]))
_OUTLINE = {bit: sum(1 << EDGES.index(side) for side in _sides(name)) for name, bit in BIT.items()}


@cache
def outline(spaces: int) -> int:
    """Return the edges round `spaces`: those that two of them share cancel out."""
    first = spaces & -spaces
    return _OUTLINE[first] ^ outline(spaces ^ first) if spaces else 0
