"""Where to draw each place: its own coordinates, or a layout that is the same every time."""

import math
from numbers import Real
from typing import TYPE_CHECKING, Any

import networkx as nx

from gamecore.maps.loading import as_map
from gamecore.maps.names import AnyGraph

if TYPE_CHECKING:
    from numpy.typing import NDArray

Point = tuple[float, float]
ASPECT = 1.5  # Of the board that the layout should fill.
MOST_STRESSED = 400  # Up to this many places, every pair's distance is refined.
PIVOTS = 30
ROUNDS = 150
GAP = 0.55  # The least distance between places, in connections.
GOLDEN_ANGLE = 2.39996  # In radians. Its multiples never come back to a direction.


def _given(graph: AnyGraph, across: str, up: str) -> dict[str, Point]:
    pairs = {place: (data.get(across), data.get(up)) for place, data in graph.nodes(data=True)}
    return {
        place: (float(x), float(y))
        for place, (x, y) in pairs.items()
        if isinstance(x, Real) and isinstance(y, Real) and math.isfinite(x) and math.isfinite(y)
    }


def _is_enough(points: dict[str, Point], graph: AnyGraph) -> bool:
    return len(set(points.values())) > max(1, len(graph) / 2)


def is_geographic(graph: AnyGraph) -> bool:
    """Whether `positions` gives longitudes and latitudes."""
    return not _is_enough(_given(graph, "x", "y"), graph) and _is_enough(_given(graph, "lon", "lat"), graph)


def _hops(graph: AnyGraph, places: list[str], start: str) -> list[int]:
    reached = nx.single_source_shortest_path_length(graph, start)
    return [reached[place] for place in places]


def _apart(points: "NDArray[Any]") -> list[Point]:
    """Move each place that crowds an earlier one to the nearest free spot on a spiral around it."""
    cells: dict[tuple[int, int], list[Point]] = {}
    tried: dict[tuple[int, int], int] = {}  # A crowd resumes its spiral, so that a hub's leaves stay linear.
    placed = []
    for x0, y0 in points.tolist():
        home = (round(x0 / GAP), round(y0 / GAP))
        turn = tried.get(home, 0)
        while True:
            radius, angle = 0.5 * GAP * math.sqrt(turn), turn * GOLDEN_ANGLE
            point = (x0 + radius * math.cos(angle), y0 + radius * math.sin(angle))
            i, j = round(point[0] / GAP), round(point[1] / GAP)
            near = (
                other for di in (-1, 0, 1) for dj in (-1, 0, 1) for other in cells.get((i + di, j + dj), ())
            )
            if all(math.dist(point, other) >= GAP for other in near):
                break
            turn += 1
        tried[home] = turn
        cells.setdefault((i, j), []).append(point)
        placed.append(point)
    return placed


def _lay_out_component(graph: AnyGraph, places: list[str]) -> list[Point]:
    """Scale the hop counts from a few pivots into the plane (Brandes and Pich), then reduce their stress."""
    if len(places) < 3:
        return [(float(i), 0.0) for i in range(len(places))]
    import numpy as np

    count = len(places)
    pivots = list(range(count)) if count <= MOST_STRESSED else [0]
    rows = [_hops(graph, places, places[pivot]) for pivot in pivots]
    while len(pivots) < min(count, PIVOTS):
        pivots.append(int(np.min(rows, axis=0).argmax()))
        rows.append(_hops(graph, places, places[pivots[-1]]))
    hops = np.array(rows, dtype=float).T
    squared = hops**2
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1, keepdims=True) + squared.mean()
    # Symmetric maps have equal axes, which a speck of fixed noise tells apart in the same way everywhere.
    noise = np.random.default_rng(0)
    vectors, sizes, _ = np.linalg.svd(centred + noise.normal(0, 1e-3, centred.shape), full_matrices=False)
    points = vectors[:, :2] * np.sqrt(sizes[:2])
    points *= np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
    flat = np.linalg.norm(points[:, None] - points[pivots], axis=2)
    points = points * (hops.sum() / flat.sum()) + noise.normal(0, 0.05, points.shape)
    if count <= MOST_STRESSED:
        weights = np.divide(1, squared, out=np.zeros_like(squared), where=hops > 0)
        solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
        for _ in range(ROUNDS):
            x, y = points[:, :1], points[:, 1:]
            pull = weights * hops / np.maximum(np.sqrt((x - x.T) ** 2 + (y - y.T) ** 2), 1e-9)
            points = solve @ (pull.sum(axis=1, keepdims=True) * points - pull @ points)
    return _apart(points)


def _lay_out(graph: AnyGraph) -> dict[str, Point]:
    """Lay out each component, and shelve them from the largest down."""
    groups = sorted(map(sorted, nx.connected_components(graph)), key=lambda group: (-len(group), group))
    boxes = []
    for group in groups:
        xs, ys = zip(*_lay_out_component(graph, group), strict=True)
        left, top = min(xs), max(ys)
        points = {place: (x - left, y - top) for place, x, y in zip(group, xs, ys, strict=True)}
        boxes.append((max(xs) - left + 1, top - min(ys) + 1, points))
    width = max([math.sqrt(ASPECT * sum(w * h for w, h, _ in boxes)), *(w for w, _, _ in boxes)])
    placed: dict[str, Point] = {}
    left = top = shelf = 0.0
    for box_width, box_height, points in boxes:
        if left and left + box_width > width:
            left, top, shelf = 0.0, top - shelf, 0.0
        placed |= {place: (round(left + x, 3), round(top + y, 3)) for place, (x, y) in points.items()}
        left, shelf = left + box_width, max(shelf, box_height)
    return placed


def _fill_in(graph: AnyGraph, points: dict[str, Point]) -> dict[str, Point]:
    """Put the places that have no coordinates beside their neighbours, or else in a row underneath."""
    xs, ys = zip(*points.values(), strict=True)
    left, bottom = min(xs), min(ys)
    step = max(max(xs) - left, max(ys) - bottom) / (2 * math.sqrt(len(graph)) + 4)
    nearest_first = [place for ring in nx.bfs_layers(graph, sorted(points)) for place in sorted(ring)]
    for turn, place in enumerate(place for place in nearest_first if place not in points):
        around = sorted(points[other] for other in graph[place] if other in points)
        x, y = (sum(values) / len(around) for values in zip(*around, strict=True))
        points[place] = (x + step * math.cos(turn * GOLDEN_ANGLE), y + step * math.sin(turn * GOLDEN_ANGLE))
    for turn, place in enumerate(sorted(graph.nodes - points.keys())):
        points[place] = (left + step * (turn % 20), bottom - step * (1 + turn // 20))
    return points


def positions(graph: Any) -> dict[str, Point]:
    """Return (x, y) for each place, y upwards: its `x` and `y`, its `lon` and `lat`, or a layout."""
    graph = as_map(graph)
    simple: AnyGraph = nx.Graph(graph.edges())
    simple.add_nodes_from(graph)
    for axes in (("x", "y"), ("lon", "lat")):
        if _is_enough(points := _given(graph, *axes), graph):
            return _fill_in(simple, points)
    return _lay_out(simple)
