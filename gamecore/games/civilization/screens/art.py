"""Pieces and cards as small drawings. A nation has its seat's colour and shape."""

from functools import cache

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.civilization.rules import CivilizationState
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN
from gamecore.screens import icons
from gamecore.screens.markup import joined, tag
from gamecore.screens.scene import Scene
from gamecore.screens.theme import INK, RED

GameScene = Scene[CivilizationState]

NEUTRAL = icons.SeatStyle(
    "#17130f",
    "#f0c14b",
    "M12 0l3.500 5 6-1.500L20 10l4 4-5 3v6l-7-2.500L5 23v-6l-5-3 4-4-1.500-6.500 6 1.500z",
)
CITY = "M2 23V2h5v3.500h2.500V2h5v3.500H17V2h5v21z"
LETTERS = {"assyria": "Ar"}  # Its first two are Asia's.
STACK_COLOURS = (
    "#b98a4e",
    "#7d8791",
    "#9fb4c0",
    "#e0b23a",
    "#93375a",
    "#b0703a",
    "#d2622a",
    "#3f8f8a",
    "#c9a227",
)
GROUP_COLOURS = {
    "crafts": "#dd8430",
    "sciences": "#3f8f63",
    "arts": "#5aa5d0",
    "civics": RED,
    "religion": "#e8c43e",
}


def style_of(state: CivilizationState, side: int) -> icons.SeatStyle:
    return icons.SEATS[side] if side < len(state.nations) else NEUTRAL


@cache
def token(style: icons.SeatStyle, text: str = "") -> Markup:
    rim = "#fff" if style.ink != INK else INK
    shape = tag("path", d=style.shape, fill=style.colour, stroke=rim, stroke_width=1.3)
    return joined(shape, icons.letters(text, 12, 11.8, 14, style.ink))


@cache
def city(style: icons.SeatStyle, text: str = "") -> Markup:
    walls = tag("path", d=CITY, fill=style.colour, stroke=INK, stroke_width=1.3, stroke_linejoin="round")
    return joined(walls, icons.letters(text, 12, 14.5, 11.5, style.ink))


def token_icon(state: CivilizationState, side: int, size: float = 18, text: str = "") -> Markup:
    return icons.drawing(size, token(style_of(state, side), text))


def card_colour(state: CivilizationState, card: str) -> str:
    if card == FACE_DOWN:
        return "var(--muted)"
    return "var(--no)" if card in CALAMITIES else STACK_COLOURS[state.components.stack_of[card] - 1]


def group_colours(state: CivilizationState, card: str) -> tuple[str, str]:
    """Return the colours of a civilization card's two groups, which are the same if it has one."""
    colours = [GROUP_COLOURS[group] for group in sorted(state.components.groups[card])]
    return colours[0], colours[-1]


def trade_card(
    scene: GameScene, card: str, *notes: object, command: str = "", **attributes: object
) -> Markup:
    """Return a trade card; with a command it is a button."""
    name = "?" if card == FACE_DOWN else scene.words.name(card)
    kind = ".civ-back" if card == FACE_DOWN else ".civ-calamity" if card in CALAMITIES else ""
    return tag(
        f"{'button' if command else 'span'}.civ-card{kind}",
        tag("b", name),
        notes,
        style=f"--edge:{card_colour(scene.state, card)}",
        data_command=command or None,
        title=scene.words.name(card),
        **attributes,
    )


def letters(nation: str, words: Words) -> str:
    return LETTERS.get(nation) or words.name(nation)[:2]


def played_by(scene: GameScene, seat: int) -> str:
    """Say who plays a nation, if it is a bot or a person who gave a name."""
    if seat in scene.bot_seats:
        return scene.words("side.bot")
    return scene.words.player(seat) if seat in scene.named and seat in scene.sides else ""


def nation_name(state: CivilizationState, words: Words, side: int) -> str:
    return words.name(state.sides[side].id) if state.sides[side].id else words.player(side)
