"""The table's frame: where each region lies. phone.css rearranges the same parts for a phone.

A board with an SVG layer is a map. hosts/zoom.js resizes and moves `.gc-world`, which holds the pieces, the
pointers and every layer but "controls". It is the CSS container `map`, and `--zoom` is its width / 800 px.
Shapes with `data-frame` are kept in view; a phone closes in on them, as far as the zoom in `data-closest`.
"""

from collections.abc import Collection, Mapping
from functools import cache

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.screens.icons import drawing, placed
from gamecore.screens.markup import button, joined, slot, tag, when

CONTROLS = "controls"  # The layer that stays put while a map moves under it.
_SIGNS = {
    "board": "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    "mats": "M4 5h16v14H4zM4 10h16M10 10v9",
    "log": "M9 7h11M9 12h11M9 17h11M4 7h1M4 12h1M4 17h1",
    "rules": "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "in": "M5 12h14M12 5v14",
    "out": "M5 12h14",
    "whole": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
}


@cache
def _sign(name: str) -> Markup:
    return drawing(22, tag("path.gc-sign", d=_SIGNS[name]))


def _page_button(look: str, sign: str, words: Words, **attributes: object) -> Markup:
    """Return a button on which the page acts by itself."""
    label = words(f"menu.{sign}")
    return tag(f"button.{look}", _sign(sign), type="button", title=label, aria_label=label, **attributes)


def legible(point: tuple[float, float], *shapes: object) -> Markup:
    """Return shapes about a point of a map. They scale by the game's `--grow`, to suit the zoom."""
    return placed(point, tag("g.gc-legible", *shapes))


def view(name: str, left: float, top: float, width: float, height: float) -> Markup:
    """Return an unseen part of a map, which a button with `data-zoom=name` shows.

    Any screen shows "close" for as long as it is there. A phone shows "home" when nothing is framed.
    """
    return tag("rect", x=left, y=top, width=width, height=height, fill="none", data_view=name)


def board(layers: Mapping[str, Markup], words: Words, is_inert: bool = False) -> list[Markup]:
    """Return the board and the mats."""
    slots = {name: slot("div.gc-layer", f"layer {name}") for name in layers}
    controls = slots.pop(CONTROLS, None)
    content = joined(
        tag("div.gc-stage", slots.values()),
        slot("div.gc-pieces", "pieces"),
        slot("div.gc-pointers", "pointers"),
    )
    if any(layer.startswith("<svg") for layer in layers.values()):
        zooms = [_page_button("", way, words, data_zoom=way) for way in ("in", "out", "whole")]
        content = tag("div.gc-world", content) + tag("div.gc-zooms", zooms)
    window = tag("div.gc-window", tag("div.gc-board", content, controls), inert=is_inert)
    return [window, slot("div.gc-mats", "mats")]


def frame(look: str, middle: list[Markup], words: Words) -> Markup:
    side = [
        slot("div.gc-coach", "coach"),
        slot("div.gc-editing", "editor"),
        slot("div.gc-overlay", "overlay"),
        tag("div.gc-choices", slot("div.gc-turn-box", "side"), slot("div.gc-log-box", "log")),
        slot("div.gc-history-box", "history"),
    ]
    return tag(
        f"div.gc-frame.gc-table{look}",
        slot("div.gc-top", "top"),
        _page_button("gc-menu-button", "menu", words),
        slot("div.gc-menu", "menu"),
        slot("div.gc-banner", "banner"),
        middle,
        tag("div.gc-side", side),
        slot("div.gc-phone-tabs", "tabs"),
    )


def brief_clock(title: str, aside: str, past: int, steps: int, stops: Collection[int] = ()) -> Markup:
    """Return what a phone shows in place of the rest of a game's clock. A dot follows each of the `stops`."""
    ticks = [
        [
            tag(f"i{when(step < past, 'gc-past')}{when(step == past, 'gc-on')}"),
            step + 1 in stops and tag("i.gc-stop"),
        ]
        for step in range(steps)
    ]
    return tag("div.gc-clock", tag("b.gc-name", title), tag("small", aside), tag("span", ticks))


def tabs(words: Words, is_covered: bool, has_rules: bool) -> Markup:
    """The page changes tabs by itself. The screen hears of it only if a form or a rule must close."""
    own = [
        tag(
            "button",
            _sign(name),
            words(f"menu.{name}"),
            type="button",
            data_to_tab=name,
            data_command=is_covered and "close",
        )
        for name in ("board", "mats", "log")
    ]
    return joined(own, has_rules and button("", "form rules", _sign("rules"), words("menu.rules")))
