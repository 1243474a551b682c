"""The pictures of the exercises on Agricola: one function for each name of `Figure`."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.agricola.rules.farmyard import BIT, YARD, bits_of
from gamecore.games.agricola.rules.player import Player
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.farm import CORNERS, SIDE, edge_lines
from gamecore.screens.exercises.figures import captioned, grid, piece, pieces, scenery
from gamecore.screens.icons import icon, placed, plate
from gamecore.screens.markup import tag
from gamecore.screens.theme import CARD, GO, RED
from gamecore.teaching.rulebook import rulebook

_PEOPLE = {
    "adults": ("person", 30),
    "newborns": ("person", 20),
    "sick": ("bed", 30),
    "begging": ("cards", 28),
}


def _space(player: Player, name: str, is_planned: bool) -> list[object]:
    parts: list[object] = [scenery(art.tile(player.tile_on(name)))]
    if is_planned:
        look = {"fill": GO, "fill_opacity": 0.6, "stroke": CARD, "stroke_width": 3}
        parts.append(tag("rect", x=9, y=9, width=78, height=78, rx=8, **look))
    if name in player.crops:
        crop, amount = player.crops[name]
        parts += [icon(crop, 46, x=25 + (2 * n - amount + 1) * 16, y=34) for n in range(amount)]
    if player.stables & BIT[name]:
        parts.append(icon("stable", 52, RED, x=26, y=32))
    return [*parts, plate(name.upper(), 22, 17, 15)]


def farm(
    words: Words,
    farm: tuple[str, ...],
    house: str,
    pastures: Sequence[Sequence[str]],
    stables: Sequence[str],
    crops: Mapping[str, tuple[str, int]],
    planned: Sequence[str],
) -> Markup:
    """Draw the farm without the animals and the capacities that the table shows, which would tell answers."""
    player = Player(house=house, stables=bits_of(stables), crops=crops)
    player.lay_out(farm)
    player.set_pastures([bits_of(pasture) for pasture in pastures])
    spaces = [placed(CORNERS[name], _space(player, name, name in planned)) for name in YARD]
    fences = [
        tag("path", d=edge_lines(player.fences), stroke=colour, stroke_width=width, stroke_linecap="square")
        for colour, width in (("#4a3018", 10), ("#d9a75c", 5))
    ]
    tiles = {name: player.tile_on(name) for name in YARD}
    said = [
        f"{name.upper()}: {words(f'tile.{tile}')}" + f", {words('figure.stable')}" * (name in stables)
        for name, tile in tiles.items()
    ]
    view = {"viewBox": f"-5 -5 {5 * SIDE + 10} {3 * SIDE + 10}", "role": "img", "aria_label": "; ".join(said)}
    key = [
        tag(
            "span",
            tag("svg", scenery(art.tile(tile)), viewBox=f"0 0 {SIDE} {SIDE}", width=18, height=18),
            " ",
            words(f"tile.{tile}"),
        )
        for tile in dict.fromkeys(sorted(tiles.values()))
    ]
    key += [tag("span", icon("stable", 18, RED), " ", words("figure.stable"))] * bool(stables)
    key += [
        tag("span", icon(crop, 18), " ", words.count(1, crop))
        for crop in sorted({c for c, _ in crops.values()})
    ]
    key += [tag("span", tag("i.ex-planned"), " ", words("figure.planned"))] * bool(planned)
    return captioned(
        words("figure.farm"), tag("svg.ex-farm", spaces, fences, **view), tag("div.ex-legend", key)
    )


def supply(words: Words, counts: Mapping[str, int]) -> Markup:
    cards = [
        piece(
            icon(*_PEOPLE[what], RED) if what in _PEOPLE else art.picture(what, 28),
            words.count(number, what),
        )
        for what, number in counts.items()
        if number
    ]
    return pieces(words("figure.supply"), cards)


def card(words: Words, id: str) -> Markup:
    text = rulebook("agricola", words.lang)[id].text.removeprefix(f"{words.name(id)}. ")
    return pieces(words("figure.card"), piece(icon("fuel", 28), words.name(id), text, RED))


def thresholds(words: Words, rows: Sequence[tuple[str, Sequence[int]]]) -> Markup:
    header = ["", *(words.count(points, "points") for points in range(1, 5))]
    return captioned(
        words("figure.thresholds"), grid(header, [[words(f"score.{id}"), *steps] for id, steps in rows])
    )
