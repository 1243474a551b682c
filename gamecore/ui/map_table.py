"""The table of a `SimpleState`: its map drawn as islands, with pawns, tokens and places to click."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from gamecore.engine import Action, MapView, SimpleState
from gamecore.errors import GameError, unknown
from gamecore.maps import positions
from gamecore.maps.names import name
from gamecore.registry import DATA
from gamecore.ui.geography import Point, arc
from gamecore.ui.icons import SEATS, icon, letters
from gamecore.ui.markup import joined, tag, when
from gamecore.ui.panel import Send
from gamecore.ui.scene import Panels, Picture, Row, Scene, mat
from gamecore.ui.theme import INK

WIDTH, HEIGHT, MARGIN = 800, 480, 78
PAWN = 30
BEND = 0.3  # Between two connections of the same places.


def _fitted(graph: Any) -> dict[str, Point]:
    points = positions(graph)
    xs, ys = zip(*points.values(), strict=True)

    def spread(value: float, values: tuple[float, ...], size: int) -> float:
        low, high = min(values), max(values)
        return MARGIN + (size - 2 * MARGIN) * ((value - low) / (high - low) if high > low else 0.5)

    return {place: (spread(x, xs, WIDTH), HEIGHT - spread(y, ys, HEIGHT)) for place, (x, y) in points.items()}


def _path(points: list[Point]) -> str:
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points)


def _connections(graph: Any, at: dict[str, Point]) -> Iterator[tuple[list[Point], Any]]:
    """Yield each connection's curve and attributes. Those of the same two places fan out."""
    parallel = defaultdict(list)
    for a, b, edge in graph.edges(data=True):
        parallel[frozenset((a, b))].append((a, b, edge))
    for edges in parallel.values():
        first = edges[0][0]
        for number, (a, b, edge) in enumerate(edges):
            bend = BEND * (number - (len(edges) - 1) / 2) + 0.06
            yield arc(at[a], at[b], bend if a == first else -bend), edge


def _route(curve: list[Point], edge: Any, one_way: bool) -> Markup:
    x, y = curve[len(curve) // 2]
    (x0, y0), (x1, y1) = curve[-6:-4]
    turned = f"translate({x1} {y1}) rotate({math.degrees(math.atan2(y1 - y0, x1 - x0)):.0f})"
    cost = edge.get("cost")
    return tag(
        f"g.gc-own-route{when(edge.get('kind') == 'sea', 'gc-by-sea')}",
        tag("path", d=_path(curve)),
        one_way and tag("polygon", points="5,0 -5,5 -5,-5", transform=turned),
        cost is not None and [tag("circle", cx=x, cy=y, r=9), tag("text", f"{cost:g}", x=x, y=y + 4)],
    )


def _scenery(graph: Any, at: dict[str, Point]) -> Markup:
    """Return the routes, over land that is wide strokes along them and round the places."""
    connections = list(_connections(graph, at))
    roads = [curve for curve, edge in connections if edge.get("kind") != "sea"]
    ground = "".join(map(_path, [*roads, *([point, point] for point in at.values())]))
    ragged = tag(
        "filter",
        tag("feTurbulence", type="fractalNoise", baseFrequency=".018", numOctaves=4, seed=4),
        tag(
            "feDisplacementMap",
            scale=46,
            xChannelSelector="R",
            yChannelSelector="G",
            **{"in": "SourceGraphic"},
        ),
        **{
            "id": "gc-ragged",
            "filterUnits": "userSpaceOnUse",
            "x": 0,
            "y": 0,
            "width": WIDTH,
            "height": HEIGHT,
        },
    )
    land = [tag(f"path.gc-own-{layer}", d=ground) for layer in ("shoal", "coast", "land")]
    routes = [_route(curve, edge, graph.is_directed()) for curve, edge in connections]
    return _sheet("svg.gc-backdrop", ragged, tag("g", land, filter="url(#gc-ragged)"), routes)


def _sheet(selector: str, *shapes: object) -> Markup:
    return tag(selector, *shapes, viewBox=f"0 0 {WIDTH} {HEIGHT}")


def _naming(place: str, actions: Any) -> list[Action]:
    """Return the actions whose last words are `place`."""
    ending = f" {Action(str(place))}"
    return [action for action in actions if action.endswith(ending)]


class MapPanels(Panels[SimpleState]):
    """A click on a place makes the move that ends with its name, or says which rule forbids it."""

    stylesheets = (DATA / "ui" / "map_table.css",)

    def __init__(self, state: SimpleState, send: Send) -> None:
        super().__init__(state, send)
        self._drawn: tuple[object, ...] = ()  # The map that `_at` and `_scenery` were made from.
        self._at: dict[str, Point] = {}
        self._scenery = Markup()
        self._chosen: str | None = None  # A place at which several moves can be made.

    def forget(self) -> None:
        self._chosen = None

    def handle(self, verb: str, argument: str, scene: Scene[SimpleState]) -> None:
        if verb == "place":
            self._chosen = None if argument == self._chosen else argument

    def draw(self, scene: Scene[SimpleState]) -> Picture:
        state, view = scene.state, scene.state.map_view()
        listed = _naming(self._chosen, scene.legal) if self._chosen else scene.legal
        rows = [Row(scene.play(action), state.describe(action)) for action in listed]
        picture = replace(super().draw(scene), rows=rows)
        if view is None:
            return picture
        self._lay_out(view)
        notes = dict(enumerate(view.notes))
        places = [self._place(place, view, scene) for place in view.graph]
        return replace(
            picture,
            dialog=Markup(),
            pieces=joined(self._scenery, _sheet("svg.gc-own-pieces", places)),
            mats=joined(
                mat(scene, s, notes.get(s, ""), score.total) for s, score in enumerate(state.scores())
            ),
        )

    def _lay_out(self, view: MapView) -> None:
        graph = view.graph
        for place in (*filter(None, view.pawns), *view.tokens):
            if place not in graph:
                raise GameError(f"In map_view: {unknown('place', place, map(str, graph))}")
        shape = list(graph), [(a, b, dict(edge)) for a, b, edge in graph.edges(data=True)]
        if shape != self._drawn:  # A game may change its map.
            self._drawn, self._at = shape, _fitted(graph)
            self._scenery = _scenery(graph, self._at)

    def _command(self, place: str, scene: Scene[SimpleState]) -> str | None:
        legal = _naming(place, scene.legal)
        if len(legal) > 1:
            return f"place {place}"
        verbs = {action.verb for action in scene.legal}
        tried = legal or [a for a in _naming(place, scene.state.all_actions()) if a.verb in verbs]
        return scene.play(tried[0]) if tried else None

    def _place(self, place: str, view: MapView, scene: Scene[SimpleState]) -> Markup:
        (x, y), token = self._at[place], view.tokens.get(place)
        seats = [seat for seat, where in enumerate(view.pawns) if where == place]
        pawns = []
        for number, seat in enumerate(seats):
            style, middle = SEATS[seat % len(SEATS)], x + 22 * (number - (len(seats) - 1) / 2)
            pawns += [
                icon("person", PAWN, style.colour, x=middle - PAWN / 2, y=y - PAWN - 6),
                letters(scene.initials[seat], middle, y - 15, 11, style.ink),
            ]
        coin = token and [
            tag("circle.gc-own-token", cx=x + 24, cy=y + 2, r=11),
            letters(str(token), x + 24, y + 2, 12, INK),
        ]
        return tag(
            f"g.gc-own-place{when(_naming(place, scene.legal), 'gc-open')}{when(place == self._chosen, 'gc-on')}",
            tag("circle.gc-own-halo", cx=x, cy=y, r=17),
            tag("circle.gc-own-town", cx=x, cy=y, r=8),
            tag("text.gc-map-note", name(view.graph, place, scene.words.lang), x=x, y=y + 31),
            coin or None,
            pawns,
            data_command=self._command(place, scene),
            data_once="",
        )
