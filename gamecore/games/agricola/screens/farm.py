"""A farm as a picture, with a button over each of its spaces."""

from collections.abc import Collection

from markupsafe import Markup

from gamecore.games.agricola.rules import housing
from gamecore.games.agricola.rules.farmyard import (
    BIT,
    CELL,
    COLUMNS,
    EDGES,
    ROWS,
    WHOLE_FARM,
    YARD,
    bits_of,
    names_of,
    outline,
)
from gamecore.games.agricola.rules.goods import ANIMALS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import Player
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.art import GameScene
from gamecore.screens.icons import SEATS, icon, letters, placed, plate
from gamecore.screens.markup import button, joined, tag, when
from gamecore.screens.theme import CARD, GO, INK

SIDE = 96
_REFUSED = "#a5401f"
CORNERS = {name: (column * SIDE, row * SIDE) for name, (row, column) in CELL.items()}
_HERD_SPOTS = ((6, 8), (40, 34), (8, 46), (30, 4))


def _fit(player: Player) -> tuple[float, float, float]:
    """Return the scale and the shift at which a farm with added spaces fits the place of a plain one."""
    ys, xs = zip(*(CELL[name] for name in names_of(player.land)), strict=True)
    wide, high = max(xs) + 1 - min(xs), max(ys) + 1 - min(ys)
    scale = min(COLUMNS / wide, len(ROWS) / high)
    across, down = COLUMNS / 2 - scale * (min(xs) + wide / 2), len(ROWS) / 2 - scale * (min(ys) + high / 2)
    return scale, across * SIDE, down * SIDE


def _fitted(player: Player, shapes: list[Markup]) -> list[Markup]:
    if player.land == WHOLE_FARM:
        return shapes
    scale, x, y = _fit(player)
    return [tag("g", shapes, transform=f"translate({x:g} {y:g}) scale({scale:g})")]


def centres(player: Player) -> dict[str, tuple[float, float]]:
    scale, left, top = _fit(player)
    middles = {
        name: (CORNERS[name][0] + SIDE / 2, CORNERS[name][1] + SIDE / 2) for name in names_of(player.land)
    }
    return {name: (left + scale * x, top + scale * y) for name, (x, y) in middles.items()}


def _button_places(player: Player) -> dict[str, str]:
    """Return where each button goes, on a farm that the plain grid does not hold."""
    if player.land == WHOLE_FARM:
        return {}
    side, wide, high = _fit(player)[0] * SIDE, COLUMNS * SIDE, len(ROWS) * SIDE
    return {
        name: f"position:absolute;inset:{(y - side / 2) / high:.2%} {1 - (x + side / 2) / wide:.2%} "
        f"{1 - (y + side / 2) / high:.2%} {(x - side / 2) / wide:.2%}"
        for name, (x, y) in centres(player).items()
    }


def _contents(scene: GameScene, seat: int, name: str) -> Markup:
    player, parts = scene.state.players[seat], []
    if name in player.crops:
        crop, amount = player.crops[name]
        shown = min(amount, 4)
        parts += [icon(crop, 38, x=29 + (2 * n - shown + 1) * 9, y=22) for n in range(shown)]
        parts.append(plate(str(amount), 48, 76, 12))
    if player.stables & BIT[name]:
        parts.append(icon("stable", 38, SEATS[seat].colour, x=52, y=6))
    if player.blocked & BIT[name]:
        parts.append(icon("stone", 52, x=22, y=22))
    if under := [tile for space, tile in player.covered if space == name]:
        parts.append(plate("+ " + scene.words(f"good.{under[-1]}"), 48, 80, 12))
    for card in [scene.state.components.cards[card] for space, card in player.parked if space == name][:1]:
        has_goods = card.under("field_sown") or card.under("space_used")
        parts.append(icon("food" if has_goods else "flag", 24, SEATS[seat].colour, x=6, y=6))
    return joined(parts)


def _family(scene: GameScene, seat: int) -> list[Markup]:
    """Draw those who are at home, one to a room as far as the rooms go."""
    player, initial = scene.state.players[seat], scene.initials[seat]
    rooms, figures = names_of(player.rooms), []
    away = sum(seats.count(seat) for seats in scene.state.occupants.values())
    up = player.household - player.sick - away
    young = min(player.newborns, up)
    for n, kind in enumerate(["sick"] * player.sick + ["adult"] * (up - young) + ["young"] * young):
        x, y = CORNERS[rooms[n % len(rooms)]]
        x += 12 + 20 * (n // len(rooms))
        if kind == "sick":
            head = tag("circle", cx=x + 12, cy=y + 59, r=6.5, fill=SEATS[seat].colour, stroke=INK)
            figures.append(tag("g.gc-bed", icon("bed", 48, x=x, y=y + 40), head))
        else:
            size = 42 if kind == "adult" else 28
            figures.append(art.person(seat, initial, size, x=x, y=y + 86 - size))
    return figures


def _animals(scene: GameScene, seat: int) -> list[Markup]:
    """Draw one arrangement of the herd. Those in no pen stand by the house."""
    m = Moment(scene.state, seat)
    player, places, left = m.player, housing.housing(m), list(m.player.herd)
    pens = [*map(names_of, player.pastures), *((name,) for name in names_of(player.stables & ~player.fenced))]
    plan = housing.arrangement(places, player.herd) or (None,) * len(places.pens)
    figures, mixed = [], bool(m.total("mixed_pastures"))
    for spaces, room, kind in zip(pens, places.pens, plan, strict=False):  # The last pens are on cards.
        inside = [] if kind is None else [kind] * min(left[kind], room[kind])
        if mixed and player.fenced & BIT[spaces[0]]:
            room = housing.pasture_room(m, bits_of(spaces))
            rest = [k for k, n in enumerate(left) for _ in range(n - inside.count(k))]
            inside += rest[: max(room[kind or 0] - len(inside), 0)]
        left, number = [n - inside.count(k) for k, n in enumerate(left)], len(inside)
        for n, animal in enumerate(inside[: 3 * len(spaces)]):
            (x, y), (dx, dy) = CORNERS[spaces[n % len(spaces)]], _HERD_SPOTS[n // len(spaces)]
            figures.append(icon(ANIMALS[animal], 38, x=x + dx + 2, y=y + dy + 4))
        if player.fenced & BIT[spaces[0]] or number > 1:
            x, y = CORNERS[spaces[-1]]
            figures.append(plate(f"{number}/{room[kind or 0]}", x + 68, y + 79, 12))
    x, y = CORNERS[names_of(player.rooms)[-1]]
    for row, (name, number) in enumerate((a, n) for a, n in zip(ANIMALS, left, strict=True) if n):
        figures.append(icon(name, 30, x=x + 60, y=y + 62 - 22 * row))
        figures += [plate(str(number), x + 86, y + 84 - 22 * row, 12)] * (number > 1)
    return figures


def edge_lines(edges: int) -> str:
    chosen = [edge for n, edge in enumerate(EDGES) if edges >> n & 1]
    return "".join(f"M{x1 * SIDE} {y1 * SIDE}L{x2 * SIDE} {y2 * SIDE}" for x1, y1, x2, y2 in chosen)


def _fences(player: Player, seat: int) -> list[Markup]:
    built = edge_lines(player.fences)
    posts = {end for n, e in enumerate(EDGES) if player.fences >> n & 1 for end in (e[:2], e[2:])}
    return [
        tag("path", d=built, stroke="#4a3018", stroke_width=7),
        tag("path.gc-fences", d=built, stroke="#d9a75c", stroke_width=4),
        *(
            tag(
                "rect", x=x * SIDE - 4, y=y * SIDE - 4, width=8, height=8, fill=SEATS[seat].colour, stroke=INK
            )
            for x, y in sorted(posts)
        ),
    ]


def _planned(scene: GameScene, player: Player, shape: int, holds: int | None) -> list[Markup]:
    """Draw the chosen spaces as one area, with its new fences; `holds` is None if it cannot be built."""
    colour, corners = GO if holds else _REFUSED, [CORNERS[name] for name in names_of(shape)]
    area = "".join(f"M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z" for x, y in corners)
    new = edge_lines(outline(shape) & ~player.fences)
    parts = [
        tag("path", d=area, fill=CARD, fill_opacity="0.4"),
        tag("path", d=new, stroke=CARD, stroke_width=7, stroke_linecap="square"),
        tag("path.gc-planned", d=new, stroke=colour, stroke_width=4.5, stroke_dasharray="9 7"),
    ]
    if holds:
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        if len(corners) != (len({x for x, _ in corners}) * len({y for _, y in corners})):
            x, y = min(corners, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)  # Not a rectangle.
        x, y = x + SIDE / 2, y + SIDE / 2
        parts += [
            tag("rect", x=x - 43, y=y - 17, width=86, height=34, rx=4, fill=GO),
            letters(scene.words("pasture.new"), x, y - 7, 11.5, CARD),
            letters(scene.words("pasture.holds", n=holds), x, y + 7, 11.5, CARD),
        ]
    return parts


def farm_shapes(scene: GameScene, seat: int) -> list[Markup]:
    player = scene.state.players[seat]
    tiles = [
        placed(CORNERS[name], art.tile(player.tile_on(name)), _contents(scene, seat, name))
        for name in names_of(player.land)
    ]
    return _fitted(player, [*tiles, *_fences(player, seat), *_family(scene, seat), *_animals(scene, seat)])


def farm(
    scene: GameScene,
    seat: int,
    allowed: Collection[str],
    chosen: int,
    fencing: bool,
    holds: int | None,
) -> Markup:
    player, words = scene.state.players[seat], scene.words
    shapes = farm_shapes(scene, seat)
    if fencing and chosen:
        shapes += _fitted(player, _planned(scene, player, chosen, holds))
    places = _button_places(player)
    buttons = [
        button(
            f"gc-farm-space{when(name in allowed, 'gc-allowed')}{when(chosen & BIT[name], 'gc-on')}",
            f"space {scene.version} {name}",
            tag("span", name.upper()),
            aria_label=f"{name.upper()}: {words('tile.' + player.tile_on(name))}",
            style=places.get(name),
        )
        for name in names_of(player.land)
    ]
    drawing = tag("svg", shapes, viewBox=f"0 0 {5 * SIDE} {3 * SIDE}", aria_hidden="true")
    plots = tag("div.gc-plots", buttons)
    return tag(f"div.gc-farm{when(fencing, 'gc-fencing')}", drawing, plots, data_on_tab="mats")


def small_farm(player: Player) -> Markup:
    return tag("span.gc-small-farm", [tag(f"i.gc-tile-{player.tile_on(name)}") for name in YARD])
