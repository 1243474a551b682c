"""Where everything on a map lies, on a canvas whose y runs downwards. Nothing here depends on a question."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from gamecore.maps import positions
from gamecore.maps.guide import Outlines, Ring, guide_of
from gamecore.maps.layout import is_geographic
from gamecore.maps.names import Map, kinds_of
from gamecore.maps.notes import fault
from gamecore.maps.reading.model import Draft
from gamecore.screens.geography import Point, Projection, arc, coast_rings, polylines

WIDTH, HEIGHT = 800, 520
MARGIN_X, MARGIN_Y = 62, 56
MOST_PLACES, MOST_CONNECTIONS = 10_000, 50_000
MOST_CURVES = 500  # More connections than this are drawn straight.
MOST_ZOOM = 40
CELL = 2.5  # The side of the squares that catch clicks on areas.
_COASTLINE = (-18, 62, 17, 62)  # West, east, south and north of what data/ui/coastline.json covers.


@dataclass(frozen=True)
class View:
    """The point in the middle, and how many times larger than when the whole canvas is in view."""

    x: float = WIDTH / 2
    y: float = HEIGHT / 2
    zoom: Annotated[float, Meta(ge=0.1, le=MOST_ZOOM)] = 1


@dataclass(frozen=True)
class Pane:
    """The box in which a page shows the map, in pixels."""

    width: int = WIDTH
    height: int = HEIGHT

    def scale(self, view: View) -> float:
        """Return the pixels that a unit of the canvas takes."""
        return view.zoom * min(self.width / WIDTH, self.height / HEIGHT)

    def ranges(self, view: View) -> tuple[list[float], list[float]]:
        across, down = self.width / 2 / self.scale(view), self.height / 2 / self.scale(view)
        return [view.x - across, view.x + across], [view.y + down, view.y - down]


def _fit(points: Iterable[Point], squeeze: float, margin: float, stretch: float) -> Projection:
    """Return the projection that centres points on the canvas, one axis stretched by at most `stretch`."""
    xs, ys = zip(*points, strict=True)
    across = (WIDTH - 2 * MARGIN_X * margin) / ((max(xs) - min(xs)) * squeeze or 1e-9)
    down = (HEIGHT - 2 * MARGIN_Y * margin) / (max(ys) - min(ys) or 1e-9)
    across, down = min(across, down * stretch) * squeeze, min(down, across * stretch)
    west, north = (max(xs) + min(xs) - WIDTH / across) / 2, (max(ys) + min(ys) + HEIGHT / down) / 2
    return Projection(west, north, across, down)


def check_size(places: int, connections: int) -> None:
    if places > MOST_PLACES or connections > MOST_CONNECTIONS:
        raise fault("too_large_to_draw", places=MOST_PLACES, connections=MOST_CONNECTIONS)


def vet(draft: Draft) -> None:
    check_size(0, len(draft.sources) // 2)  # Each may be listed from both ends.


class Canvas:
    def __init__(self, graph: Map) -> None:
        check_size(len(graph), graph.number_of_edges())
        if not graph:
            raise fault("empty")
        self.graph, self.guide = graph, guide_of(graph)
        self.kinds = kinds_of(graph)
        self.outlines = self.guide.outlines() or Outlines((0, 0), {})
        given = positions(graph)
        self.has_coast = False
        if self.outlines.areas:
            self.project = _fit([(0, 0), self.outlines.size], 1, 0 if self.outlines.land else 0.6, 1)
        elif is_geographic(graph):
            lons, lats = zip(*given.values(), strict=True)
            squeeze = max(0.2, math.cos(math.radians((min(lats) + max(lats)) / 2)))
            self.project = _fit(given.values(), squeeze, 1, 1)
            west, east, south, north = _COASTLINE
            inside = west < min(lons) and max(lons) < east and south < min(lats) and max(lats) < north
            self.has_coast = inside and max(lats) - min(lats) > 2  # Any closer, and the coast is too coarse.
        else:
            has_own = any("x" in data for data in graph.nodes.values())
            self.project = _fit(given.values(), 1, 1, 1 if has_own else 1.6)
        self.points = {place: self.project(*given[place]) for place in graph}
        self.places = list(graph)
        self.areas = {area: self.rings(rings) for area, rings in self.outlines.areas.items() if area in graph}
        self.has_sea = self.has_coast or bool(self.outlines.land)
        self._curved = graph.number_of_edges() <= MOST_CURVES

    def rings(self, rings: list[Ring]) -> list[list[Point]]:
        return [[self.project(x, y) for x, y in ring] for ring in rings]

    @cached_property
    def shores(self) -> list[list[Point]]:
        return self.rings(coast_rings() if self.has_coast else self.outlines.land)

    @cached_property
    def land(self) -> dict[str, list[float | None]]:
        return polylines(self.shores)

    def room(self, area: str) -> float:
        """Return the free radius around an area's point."""
        return self.outlines.room.get(area, 0) * self.project.per_latitude

    def views(self) -> dict[str, View]:
        found = {}
        for name, (x0, y0, x1, y1) in self.outlines.views.items():
            (left, bottom), (right, top) = self.project(x0, y0), self.project(x1, y1)
            zoom = min(WIDTH / (right - left), HEIGHT / (bottom - top))
            found[name] = View((left + right) / 2, (top + bottom) / 2, zoom)
        return found

    def line(self, a: str, b: str, kind: str | None) -> list[Point]:
        """Return the way that a connection is drawn. Each kind bends differently, so that none is hidden."""
        start, end = self.points[a], self.points[b]
        parallel = self.graph.get_edge_data(a, b) or {}
        kinds = sorted({edge["kind"] for edge in parallel.values()})
        lane = kinds.index(kind) if kind in kinds else 0
        if lane == 0 and (self.areas or not self._curved):
            return [start, end]
        bend = (0.08 if self._curved and not self.areas else 0) + 0.2 * ((lane + 1) // 2) * (-1) ** lane
        # Both directions of a two-way connection follow one curve; two one-way connections part.
        return arc(start, end, bend if a < b or self.graph.is_directed() else -bend, steps=10)

    @cached_property
    def cells(self) -> list[list[int]]:
        """For each square of the canvas, the index in `places` of the area that covers it, or -1."""
        if not self.areas:
            return []
        columns, rows = int(WIDTH / CELL), int(HEIGHT / CELL)
        cells = [[-1] * columns for _ in range(rows)]
        for index, place in enumerate(self.places):
            crossings: dict[int, list[float]] = {}
            for ring in self.areas.get(place, ()):
                for (x0, y0), (x1, y1) in zip(ring, [*ring[1:], ring[0]], strict=True):
                    low, high = (math.ceil(y / CELL - 0.5) for y in sorted((y0, y1)))
                    for row in range(max(low, 0), min(high, rows)):
                        crossings.setdefault(row, []).append(
                            x0 + ((row + 0.5) * CELL - y0) * (x1 - x0) / (y1 - y0)
                        )
            for row, xs in crossings.items():
                edges = [min(max(round(x / CELL), 0), columns) for x in sorted(xs)]
                for left, right in zip(edges[::2], edges[1::2], strict=False):
                    cells[row][left:right] = [index] * (right - left)
        return cells
