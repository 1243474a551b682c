"""Small pictures that the panels share: goods with their amounts, people and farm tiles."""

from functools import cache, lru_cache

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.agricola.rules.components import FOLDER
from gamecore.games.agricola.rules.goods import Goods
from gamecore.ui import icons
from gamecore.ui.markup import joined, tag

_ICONS = {"bonus": "star", "forest": "tree", "moor": "fuel"}


@cache
def picture(name: str, size: int = 20) -> Markup:
    return icons.icon(_ICONS.get(name, name), size, "#c4472b")


def amounts(goods: Goods, words: Words, size: int = 18) -> Markup:
    return joined(
        tag("span.gc-amount", n, picture(good, size), title=words.count(n, good))
        for good, n in goods.items()
        if n
    )


@lru_cache(maxsize=512)
def person(seat: int, initial: str, size: float, **place: float) -> Markup:
    style = icons.SEATS[seat]
    figure = icons.icon("person", 24, style.colour)
    return icons.drawing(size, figure, icons.letters(initial, 12, 17, 8.5, style.ink), **place)


@cache
def tile(name: str) -> Markup:
    """Return a tile's shapes, on a grid of 96."""
    svg = (FOLDER / "tiles" / f"{name}.svg").read_text(encoding="utf-8")
    return Markup(svg[svg.index(">") + 1 : svg.rindex("<")])
