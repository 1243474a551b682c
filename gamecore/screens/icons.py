"""Icons and players' badges, as SVG that fits both in HTML and inside a larger drawing."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.registry import DATA
from gamecore.screens.markup import joined, tag
from gamecore.screens.theme import CARD, INK, RED, SANS


@dataclass(frozen=True)
class SeatStyle:
    colour: str
    ink: str  # Readable on the colour.
    shape: str  # A path on the 24 x 24 grid: players differ by shape and initial too, never by colour alone.


# In the order of the `player.` messages.
SEATS = (
    SeatStyle(RED, "#fff", "M12 1.500a10.500 10.500 0 1 0 .01 0z"),
    SeatStyle("#2468a8", "#fff", "M2.500 2.500h19v19h-19z"),
    SeatStyle("#f6efdd", INK, "M12 0l12 12-12 12L0 12z"),
    SeatStyle("#5c2a5e", "#fff", "M2 2.500h20V14L12 23.500 2 14z"),
    SeatStyle("#14806a", "#fff", "M6 2h12l6 10-6 10H6L0 12z"),
    SeatStyle("#eda91a", INK, "M12 .500l11.500 8.500-4.500 13.500H5L.500 9z"),
    SeatStyle("#e59bbd", INK, "M7 2.500h10l6.500 19H.500z"),
    SeatStyle("#38342f", "#fff", "M.500 2.500h23l-6.500 19H7z"),
)


@cache
def shapes_in(file: Path) -> Markup:
    """Return what lies within the outer element of an SVG file."""
    svg = file.read_text(encoding="utf-8")
    return Markup(svg[svg.index(">") + 1 : svg.rindex("<")])


@cache
def _paths(name: str) -> Markup:
    return shapes_in(DATA / "ui" / "icons" / f"{name}.svg")


def placed(point: tuple[float, float], *shapes: object) -> Markup:
    """Return shapes with their origin moved to a point."""
    return tag("g", *shapes, transform=f"translate({point[0]:.1f} {point[1]:.1f})")


def drawing(size: float, *shapes: object, **attributes: object) -> Markup:
    """Return shapes on the 24 x 24 grid at `size` pixels; give `x` and `y` to place it in a drawing."""
    return tag(
        "svg.gc-icon", *shapes, viewBox="0 0 24 24", width=size, height=size, aria_hidden="true", **attributes
    )


@lru_cache(maxsize=2048, typed=True)
def icon(name: str, size: float = 24, colour: str | None = None, **attributes: object) -> Markup:
    return drawing(size, _paths(name), color=colour, **attributes)


def disc(name: str, size: float, colour: str, ink: str, **attributes: object) -> Markup:
    """Return an icon on a coloured disc."""
    glyph = tag("g", _paths(name), color=ink, transform="translate(4.300 4.300) scale(.64)")
    return drawing(size, tag("circle", cx=12, cy=12, r=12, fill=colour), glyph, **attributes)


def seat_badge(words: Words, seat: int, players: int, size: float = 18) -> Markup:
    return badge(seat, initials(words, players)[seat], size)


def initials(words: Words, players: int) -> list[str]:
    """Return one letter for each seat; more, or a letter and the seat's number, where names start alike."""
    names = [words.player(seat) for seat in range(players)]

    def shortest(seat: int) -> str:
        for starts in ([name[0] for name in names], [name if len(name) == 3 else name[:2] for name in names]):
            looks = [start.upper().replace("L", "I") if start[1:] else start.upper() for start in starts]
            if looks.count(looks[seat]) == 1:  # On a small badge, "Al" passes for "Ai".
                return starts[seat].capitalize()
        return f"{names[seat][0].upper()}{seat + 1}"

    return [shortest(seat) for seat in range(players)]


def letters(text: str, x: float, y: float, size: float, colour: str) -> Markup:
    """Return bold text centred on a point."""
    font = {"font_family": SANS, "font_size": size, "font_weight": 700}
    return tag("text", text, x=x, y=y + size * 0.36, fill=colour, text_anchor="middle", **font)


def plate(text: str, x: float, y: float, size: float, colour: str = CARD, ink: str = INK) -> Markup:
    """Return `letters` on a small label."""
    width, height = 0.6 * size * len(text) + 10, size + 6
    label = tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=4, fill=colour)
    return joined(label, letters(text, x, y, size, ink))


@lru_cache(maxsize=512)
def badge(seat: int, initial: str, size: float = 18) -> Markup:
    style = SEATS[seat % len(SEATS)]
    shape = tag("path.gc-badge", d=style.shape, fill=style.colour, stroke=INK, stroke_width=0.9)
    return drawing(size, shape, letters(initial, 12, 11.8, {1: 13, 2: 11}.get(len(initial), 10), style.ink))
