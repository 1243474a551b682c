"""What a proposal, a hint, a calamity or a Civil War draws on the board: coloured areas, arrows and tags."""

from collections.abc import Callable
from math import atan2, degrees, dist

from markupsafe import Markup

from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.camera import PIECE, point
from gamecore.games.civilization.screens.selection import Marks, Tag
from gamecore.screens.frame import legible
from gamecore.screens.geography import svg_points
from gamecore.screens.markup import joined, tag


def _arrow(route: list[str]) -> Markup:
    """Return a line that stops short of the pieces at its end."""
    *stops, end = map(point, route)
    (x0, y0), (x1, y1) = stops[-1], end
    part = max(0.5, 1 - 0.5 * PIECE / max(dist(stops[-1], end), 1))
    x, y = x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
    turned = f"rotate({degrees(atan2(y1 - y0, x1 - x0)):.0f})"
    head = legible((x, y), tag("path", d="M2 0-6 4.500v-9z", transform=turned))
    return tag("g.civ-arrow", tag("polyline", points=svg_points([*stops, (x, y)])), head)


def mark_move(scene: GameScene, marks: Marks) -> list[str]:
    """Add the arrows and rings of the move on show, and return the areas that it touches."""
    terrain, touched, routes = scene.state.terrain, [], list[list[str]]()
    for action in scene.foreseen:
        named = action.args[1:] if action.verb in ("start", "offer", "assign") else action.args  # A nation.
        areas = [area_of(arg) for arg in named if arg in terrain.limit or arg in terrain.by_sea]
        touched += [area for area in areas if area in terrain.limit]
        if action.verb in ("walk", "voyage") or (action.verb == "sail" and not routes):
            routes.append(areas)
        elif action.verb == "sail":
            routes[-1] += areas
        else:
            marks.rings |= dict.fromkeys(areas, "walk")
    marks.arrows += [route for route in routes if route[1:]]
    return touched


def under_pieces(marks: Marks, outline: Callable[[str], str]) -> Markup:
    fills = [tag(f"path.civ-fill.civ-{look}", d=outline(area)) for area, look in marks.fills.items()]
    return joined(fills, map(_arrow, marks.arrows))


def over_pieces(marks: Marks) -> Markup:
    by_area: dict[str, list[Tag]] = {}
    for each in marks.tags:
        by_area.setdefault(each.area, []).append(each)
    drawn = []
    for area, some in by_area.items():
        for n, (_, text, look) in enumerate(some):
            width = 10 + 7 * len(text)
            pill = tag("rect", x=-width / 2, y=-8, width=width, height=16, rx=8)
            place = f"translate(0 {PIECE * (0.75 + 0.7 * n):.1f}) scale({PIECE / 24:.3f})"
            label = tag(f"g.civ-pill.civ-{look}", pill, tag("text", text, y=4.5), transform=place)
            drawn.append(legible(point(area), label))
    return joined(drawn)
