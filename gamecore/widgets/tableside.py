"""`gc.editor`, `gc.calculator` and `gc.calculators`."""

from collections.abc import Sequence

from gamecore.engine.game import Game
from gamecore.hosts.notebook import ScreenWidget, notebook_visit
from gamecore.screens.tableside.calculator import CalculatorScreen, calculator_titles
from gamecore.screens.tableside.editor import EditorScreen


class Editor(ScreenWidget[EditorScreen]):
    """Put in a position, ask about a move, read the ruling."""

    @property
    def game(self) -> Game:
        """The position last found possible, with the moves that were allowed in it."""
        return self.screen.table.game


class Calculator(ScreenWidget[CalculatorScreen]):
    """A small form and its answer."""


def editor(game: str | Game, *, lang: str = "en") -> Editor:
    """Return a widget in which to put in a position, try a disputed move and read the ruling.

    `game` is a game's name, for an empty board, or a game whose position is copied and left alone.
    """
    return Editor(EditorScreen(notebook_visit(lang), game))


def calculators(game: str, *, lang: str = "en") -> dict[str, str]:
    """Return the title of each of a game's calculators, by the name that `gc.calculator` takes."""
    return calculator_titles(game, lang)


def calculator(
    game: str, name: str, *, players: int | Sequence[str] | None = None, lang: str = "en"
) -> Calculator:
    """Return a small form, such as `calculator("thebes", "dig")`. `gc.calculators` lists them.

    `players`, a number or a list of names, is what a score pad starts with.
    """
    return Calculator(CalculatorScreen(notebook_visit(lang), game, name, players))
