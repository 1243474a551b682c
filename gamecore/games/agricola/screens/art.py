"""Small pictures that the panels share: goods with their amounts, people and farm tiles."""

from collections.abc import Iterable
from functools import cache, lru_cache

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.agricola.rules import AgricolaState, specials
from gamecore.games.agricola.rules.components import FOLDER
from gamecore.games.agricola.rules.goods import Goods, spoken
from gamecore.screens import icons
from gamecore.screens.markup import joined, tag
from gamecore.screens.scene import Scene
from gamecore.screens.theme import RED

GameScene = Scene[AgricolaState]

JOB_ICONS = {
    **dict.fromkeys(("build_rooms", "build_room"), ("house",)),
    **dict.fromkeys(("build_stables", "build_stable"), ("stable",)),
    **dict.fromkeys(("minor", "occupation"), ("cards",)),
    **dict.fromkeys(("family_growth", "family_growth_no_room"), ("family",)),
    **dict.fromkeys(("choose_resource", "choose_two_resources"), ("wood", "stone")),
    "start_player": ("flag",),
    "plow": ("field",),
    "sow": ("grain",),
    "bake": ("food",),
    "major": ("hall",),
    "fences": ("fence",),
    "renovate": ("house",),
    "choose_animal": ("sheep", "boar", "cattle"),
}
SPECIAL_ICONS = dict(
    zip(specials.RULES, ("fuel", "tree", "field", "horse", "food", "cards", "hall"), strict=True)
)
_SCORE_ICONS = {
    **{"fields": "field", "pastures": "fence", "vegetables": "vegetable", "horses": "horse"},
    **{"unused_spaces": "sand", "fenced_stables": "stable", "wood_rooms": "wood", "clay_rooms": "clay"},
    **{"stone_rooms": "stone", "healthy_people": "person", "sick_people": "bed", "begging": "food"},
    **{"card_points": "cards", "bonus_points": "bonus"},
}
_ICONS = {"bonus": "star", "forest": "tree", "moor": "fuel", "guest": "person"}


@cache
def picture(name: str, size: int = 20) -> Markup:
    return icons.icon(_ICONS.get(name, name), size, RED)


def score_picture(line_id: str) -> Markup:
    return picture(_SCORE_ICONS.get(line_id, line_id))


def amounts(goods: Goods, words: Words, size: int = 18) -> Markup:
    return joined(
        tag("span.gc-amount", n, picture(good, size), title=said, aria_label=said, role="img")
        for good, n in goods.items()
        if n and (said := words.count(n, good))
    )


def card_name(scene: GameScene, card: str, among: Iterable[str]) -> str:
    """Name a card so that it differs from its namesakes: by its printed price, or else by a number."""
    words, cards = scene.words, scene.state.components.cards
    twins = sorted({other for other in among if other in cards and words.name(other) == words.name(card)})
    if len(twins) < 2:
        return words.name(card)
    prices = cards[card].prices[:1]
    if prices and prices[0] and sum(cards[twin].prices[:1] == prices for twin in twins) == 1:
        return words("card.by_price", card=card, price=spoken(prices[0]))
    return words("card.by_number", card=card, n=twins.index(card) + 1)


@lru_cache(maxsize=512)
def person(seat: int, initial: str, size: float, **place: float) -> Markup:
    style = icons.SEATS[seat]
    figure = icons.icon("person", 24, style.colour)
    return icons.drawing(size, figure, icons.letters(initial, 12, 17, 8.5, style.ink), **place)


@cache
def tile(name: str) -> Markup:
    """Return a tile's shapes, on a grid of 96."""
    return icons.shapes_in(FOLDER / "tiles" / f"{name}.svg")
