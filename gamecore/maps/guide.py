"""What a game adds to its board's graph: its travel rules, its outlines and its words.

The graph itself holds only plain values, so that every NetworkX function and writer accepts it. Its
`board` attribute names the guide, which registers in the entry-point group `gamecore.guides`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gamecore.maps.names import AnyGraph, Map
from gamecore.maps.notes import fault
from gamecore.messages import language, read_messages
from gamecore.registry import DATA, Registry

WORDS = DATA / "atlas"  # Those that every map shares.
GUIDES = Registry("guide", "gamecore.guides")
Ring = list[list[float]]
Chosen = Mapping[str, bool]


@dataclass(frozen=True)
class Modifier:
    """Something that a traveller may own, such as a car."""

    id: str
    rule: str
    icon: str
    once: bool = False  # It is used up by one trip.


@dataclass(frozen=True)
class Outlines:
    """A board drawn as areas, in the same units as its places' `x` and `y`."""

    size: tuple[float, float]
    areas: Mapping[str, list[Ring]]
    land: list[Ring] = field(default_factory=list)  # All of it, in play or not.
    room: Mapping[str, float] = field(default_factory=dict)  # The free radius around each place.
    views: Mapping[str, tuple[float, float, float, float]] = field(default_factory=dict)  # x0, y0, x1, y1
    captions: Mapping[str, str] = field(default_factory=dict)  # A few signs printed on each area.
    hatched: tuple[str, ...] = ()
    key: Mapping[str, str] = field(default_factory=dict)  # The sign of each of the guide's "mark" words.


class Guide:
    """The guide of a map that has no rules of its own. A game overrides what it needs."""

    folder: Path | None = None  # Holds en.toml and it.toml, whose [atlas] table has the game's words.
    modifiers: tuple[Modifier, ...] = ()
    worth: str | None = None  # The attribute of places by which starts are best compared.
    has_costs = True  # False if the rules make every connection one step.

    def word(self, key: str, lang: str) -> str | None:
        """Return the game's word for a key such as "title", "start.egypt" or "column.population_limit"."""
        return read_messages((WORDS, self.folder or WORDS), language(lang)).get(f"atlas.{key}")

    def outlines(self) -> Outlines | None:
        return None

    def emblem(self, place: str) -> str | None:
        """Return an SVG picture to draw for a place, in place of a dot."""
        return None

    def trip_cost(self, cost: float, chosen: Chosen) -> float:
        """Return what a whole trip costs whose connections add up to `cost`."""
        return cost

    def closed(self, graph: Map, chosen: Chosen) -> set[str]:
        """Return the places that a traveller with these modifiers may not enter."""
        return set()

    def turns(
        self, graph: Map, starts: Iterable[str], kinds: frozenset[str] | None, chosen: Chosen
    ) -> dict[str, int] | None:
        """Return the game turns needed to reach each place; None if the game does not move by turns."""
        return None


def guide_of(graph: AnyGraph) -> Guide:
    board = graph.graph.get("board")
    guide: Guide = GUIDES.find(board) if isinstance(board, str) and board in GUIDES.names() else Guide()
    return guide


def check_modifiers(guide: Guide, chosen: Chosen) -> None:
    known = [modifier.id for modifier in guide.modifiers]
    for wanted in chosen:
        if wanted not in known:
            raise fault("unknown_modifier" if known else "no_modifiers", modifier=wanted, known=known)
