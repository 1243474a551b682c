"""Where things lie on the 800 x 480 canvas of the board: places, routes, labels and room for cards."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import dist
from typing import NamedTuple

import networkx as nx

from gamecore.games.thebes.rules.components import Components, published_components
from gamecore.games.thebes.rules.rows import SITES
from gamecore.screens.geography import Point, Projection, arc

WIDTH, HEIGHT = 800, 480
PROJECTION = Projection(west=-13.9, north=58.7, per_longitude=12.3, per_latitude=15.0)
CARD_WIDTH, CARD_HEIGHT = 136, 40
IN_PLAY = 115, 0, 685, 470  # All but the ocean: left, top, width and height.

# From a place to the middle of its label, clear of its routes.
_LABELS = {
    "london": (52, -17),
    "paris": (-31, 3),
    "berlin": (8, 19),
    "warsaw": (39, 12),
    "moscow": (10, 20),
    "vienna": (37, 9),
    "rome": (-31, 11),
    "greece": (68, -48),
    "crete": (-26, 31),
    "egypt": (-62, 18),
    "palestine": (22, -44),
    "mesopotamia": (-8, 30),
}
CAPTION_BELOW = 14  # A site's bag, under its name.
# The sites lie too close for their discs and the routes between them to show.
_NUDGES = {
    "greece": (-10, -10),
    "crete": (0, 12),
    "egypt": (-14, 6),
    "palestine": (10, -14),
    "mesopotamia": (0, -6),
}
_BENDS = {("greece", "mesopotamia"): 0.33, ("rome", "crete"): -0.2, ("rome", "vienna"): 0.08}
SEAS = {"atlantic": PROJECTION(-11.6, 37.6), "black_sea": PROJECTION(34.6, 43.2)}
_USUAL_BEND = 0.07
_GRID = 6
_FARTHEST_WORTH_RATING = 150


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def on_board(self) -> tuple[float, float, float, float]:
        """Return the centre and the size, as parts of the whole board."""
        x, y = self.centre
        return x / WIDTH, y / HEIGHT, (self.right - self.left) / WIDTH, (self.bottom - self.top) / HEIGHT

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Box", gap: float = 0) -> bool:
        apart_sideways = self.left >= other.right + gap or other.left >= self.right + gap
        return not (apart_sideways or self.top >= other.bottom + gap or other.top >= self.bottom + gap)

    def holds(self, point: Point) -> bool:
        return self.left < point[0] < self.right and self.top < point[1] < self.bottom

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


_DIALOG = Box(0, 370, 380, HEIGHT)
_ZOOMS = Box(0, 0, 42, 104)
PILES = Box(652, 140, 796, 202)
ORDER = Box(652, 210, 796, 270)


def _moved(point: Point, by: Point) -> Point:
    return round(point[0] + by[0], 1), round(point[1] + by[1], 1)


class Layout:
    def __init__(self, components: Components) -> None:
        self._graph = components.graph
        self.places = {
            id: _moved(PROJECTION(place.lon, place.lat), _NUDGES.get(id, (0, 0)))
            for id, place in components.places.items()
        }
        self.labels = {id: _moved(point, _LABELS.get(id, (0, 18))) for id, point in self.places.items()}
        self.captions = {site: _moved(self.labels[site], (0, CAPTION_BELOW)) for site in SITES}
        self.routes = [self.route(a, b) for a, b in self._graph.edges()]
        self.weeks = [edge["cost"] for _, _, edge in self._graph.edges(data=True)]
        printed = published_components().graph
        self.new_routes = [self.route(a, b) for a, b in self._graph.edges() if not printed.has_edge(a, b)]
        self._on_routes = [point for route in self.routes for point in route]
        self._label_boxes = [
            Box.around(point, 96 if id in SITES else 58, 18) for id, point in self.labels.items()
        ]
        self.obstacles = [
            _DIALOG,
            _ZOOMS,
            PILES,
            *self._label_boxes,
            ORDER,
            *(Box.around(point, 104, 14) for point in self.captions.values()),
            *(  # With room for pawns: beside a site, and on a city.
                Box.around((x + 14, y), 80, 46) if id in SITES else Box.around((x, y - 12), 48, 48)
                for id, (x, y) in self.places.items()
            ),
        ]
        self._spots: dict[
            str, list[Box]
        ] = {}  # The free boxes, best first, for each city that has had a card.

    @cached_property
    def _free(self) -> list[Box]:
        """The boxes on a grid in which a card would cover no obstacle."""
        free = []
        for top in range(4, HEIGHT - CARD_HEIGHT - 3, _GRID):
            level = [
                other for other in self.obstacles if other.overlaps(Box(0, top, WIDTH, top + CARD_HEIGHT))
            ]
            lefts = range(4, WIDTH - CARD_WIDTH - 3, _GRID)
            row = (Box(left, top, left + CARD_WIDTH, top + CARD_HEIGHT) for left in lefts)
            free += [box for box in row if not any(map(box.overlaps, level))]
        return sorted(free)

    def route(self, a: str, b: str) -> list[Point]:
        if (b, a) in _BENDS or ((a, b) not in _BENDS and self.places[a] > self.places[b]):
            return self.route(b, a)[::-1]
        return arc(self.places[a], self.places[b], _BENDS.get((a, b), _USUAL_BEND))

    def trip(self, origin: str, place: str, flying: bool) -> list[Point]:
        if flying and origin != place:
            return arc(self.places[origin], self.places[place], 0.2)
        stops = nx.shortest_path(self._graph, origin, place, weight="cost")
        return [point for a, b in pairwise(stops) for point in self.route(a, b)]

    def label_spot(self, trip: list[Point], cards: Iterable[Box]) -> Point:
        """Return the point of a trip, nearest its middle, where its cost hides least."""
        others = [*cards, *self.obstacles]

        def badness(index: int) -> float:
            box = Box.around(trip[index], 76, 20)
            return sum(map(box.overlaps, others)) + abs(index / len(trip) - 0.5)

        return trip[min(range(len(trip)), key=badness)]

    def _awkwardness(self, city: str, box: Box) -> float:
        """Rate a place for a card: near its city, off the routes, and not to be taken for another city's."""
        home = self.places[city]
        corner = box.nearest(home)
        reach = dist(home, corner)
        if reach > _FARTHEST_WORTH_RATING:
            return 1000 + reach
        hidden = sum(box.left < x < box.right and box.top < y < box.bottom for x, y in self._on_routes)
        rivals = sum(dist(point, box.nearest(point)) < reach for point in self.places.values())
        tether = arc(home, corner, 0, steps=8)
        crossed = sum(any(map(label.holds, tether)) for label in self._label_boxes)
        return reach + dist(home, box.centre) / 4 + 6 * hidden + 90 * rivals + 40 * crossed

    def place_cards(self, cities: Iterable[str]) -> list[Box]:
        """Return a box for each card, near its city and over nothing that matters."""
        taken: list[Box] = []
        for city in cities:
            if city not in self._spots:
                self._spots[city] = sorted(self._free, key=partial(self._awkwardness, city))
            spots = self._spots[city] or [Box.around(self.places[city], CARD_WIDTH, CARD_HEIGHT)]
            taken.append(next((box for box in spots if not any(box.overlaps(o, 4) for o in taken)), spots[0]))
        return taken


layout_of = lru_cache(maxsize=4)(Layout)
