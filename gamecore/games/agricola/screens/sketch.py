"""A farm as it is being entered, space by space: the brushes that change it, and its small picture."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.games.agricola.rules.farmyard import BIT, COLUMNS, YARD, bits_of, names_of
from gamecore.games.agricola.rules.player import TILE_LETTERS, Player
from gamecore.games.agricola.screens import art
from gamecore.screens.icons import icon, letters
from gamecore.screens.markup import button, tag
from gamecore.screens.tableside.sheet import Option
from gamecore.screens.theme import CARD, INK, RED

TILES = {"H": "room", "F": "forest", "M": "moor", "P": "field", ".": "unused", "X": "blocked"}
SOWN = {"grain": 3, "vegetable": 2}  # What a field holds when it has just been sown.
_LETTERS = {tile: letter for letter, tile in TILES.items()}


class Plot(NamedTuple):
    letter: str = "."
    pasture: int = 0  # Spaces with the same number are fenced together.
    stable: bool = False
    crop: tuple[str, int] | None = None
    under: tuple[str, ...] = ()  # The tiles that a forest covers.


Sketch = tuple[Plot, ...]  # In the order of `YARD`.


def written(sketch: Sketch) -> str:
    """Return a farm as one of a sheet's values."""
    return msgspec.json.encode(sketch).decode()


def read(text: str) -> Sketch:
    return msgspec.json.decode(text, type=Sketch)


def sketch_of(player: Player, names: Sequence[str] = YARD) -> Sketch:
    return tuple(
        Plot(
            next((letter for letter, kind in TILE_LETTERS.items() if getattr(player, kind) & bit), "."),
            next((number for number, pasture in enumerate(player.pastures, 1) if pasture & bit), 0),
            bool(player.stables & bit),
            player.crops.get(name),
            tuple(tile for space, tile in player.covered if space == name),
        )
        for name, bit in zip(names, map(BIT.__getitem__, names), strict=True)
    )


def pieces_of(sketch: Sketch, copied: Player | None = None) -> dict[str, Any]:
    """Spaces that cards have added to a `copied` farm have no brush, and stay as they were."""
    plots, tiles = dict(zip(YARD, sketch, strict=True)), "".join(plot.letter for plot in sketch)
    added = names_of(copied.land)[len(YARD) :] if copied else ()
    plots |= zip(added, sketch_of(copied, added) if copied else (), strict=True)
    numbers = sorted({plot.pasture for plot in plots.values()} - {0})
    return {
        "farm": [tiles[start : start + COLUMNS] for start in range(0, len(tiles), COLUMNS)],
        "annex": {name: plots[name].letter for name in added},
        "stables": [name for name, plot in plots.items() if plot.stable],
        "pastures": [names_of(bits_of(n for n, plot in plots.items() if plot.pasture == k)) for k in numbers],
        "crops": {name: plot.crop for name, plot in plots.items() if plot.crop},
        "covered": [(name, tile) for name, plot in plots.items() for tile in plot.under],
    }


def painted(plot: Plot, brush: str) -> Plot:
    """Return a space after a click. A second click takes the thing away again, or one of a crop."""
    bare = plot if plot.letter == "." else Plot()
    if brush == "stable":
        return bare._replace(stable=not plot.stable)
    if brush.startswith("pasture"):
        number = int(brush.removeprefix("pasture"))
        return bare._replace(pasture=0 if plot.pasture == number else number)
    if brush in SOWN:
        left = plot.crop[1] - 1 if plot.crop and plot.crop[0] == brush else SOWN[brush]
        return Plot("P", crop=(brush, left) if left else None)
    wanted = Plot(_LETTERS[brush])
    return Plot() if plot == wanted else wanted


def _drawing(plot: Plot, house: str, size: int | None = None) -> Markup:
    tile = {"H": f"{house}_room", "X": "unused"}.get(
        plot.letter, "pasture" if plot.pasture else TILES[plot.letter]
    )
    parts = [art.tile(tile)]
    if plot.pasture:
        parts.append(
            tag("rect", x=4, y=4, width=88, height=88, fill="none", stroke="#6f4527", stroke_width=8)
        )
    built = "stable" if plot.stable else "stone" if plot.letter == "X" else ""
    if sign := plot.crop[0] if plot.crop else built:
        parts.append(icon(sign, 60, RED, x=26, y=8))
    if number := plot.crop[1] if plot.crop else plot.pasture:
        parts += [tag("circle", cx=28, cy=68, r=22, fill=CARD), letters(str(number), 28, 68, 34, INK)]
    return tag("svg.gc-icon", parts, viewBox="0 0 96 96", width=size, height=size, aria_hidden="true")


def brushes(sketch: Sketch, house: str, words: Words) -> list[Option]:
    """Offer each tile, and each pasture so far with one more."""
    pastures = range(1, max(plot.pasture for plot in sketch) + 2)
    names = {
        tile: words(f"edit.brush_{tile}") for tile in ("room", "forest", "moor", "field", *SOWN, "stable")
    }
    names |= {f"pasture{number}": words("edit.brush_pasture", number=number) for number in pastures}
    names["unused"] = words("tile.unused")
    return [Option(brush, name, _drawing(painted(Plot(), brush), house, 20)) for brush, name in names.items()]


def picture(sketch: Sketch, house: str, purpose: str, chosen: Collection[str] = ()) -> Markup:
    """Return the farm as buttons. Unlike the board's, it also shows a farm that cannot be."""
    buttons = [
        button(
            "",
            f"plot {purpose} {name}",
            _drawing(plot, house),
            aria_label=name.upper(),
            pressed=name in chosen,
        )
        for name, plot in zip(YARD, sketch, strict=True)
    ]
    return tag("div.gc-plan", buttons)
