"""`gc.table`."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakSet

from gamecore.engine.game import Game, require_game
from gamecore.hosts.notebook import ScreenWidget, notebook_visit
from gamecore.play.match import Match
from gamecore.play.seats import as_saved
from gamecore.screens.table.screen import TableScreen

_tables: "WeakSet[Table]" = WeakSet()


class Table(ScreenWidget[TableScreen]):
    """Shows a game and lets people play it. It follows the game, also when a cell makes the move."""

    remembers = False  # It offers to resume a game, whose record would tell the page every card.

    @property
    def game(self) -> Game:
        """The game on the table: another one after "New game" or "Load"."""
        return self.screen.game


def table(game: Game, bots: Mapping[int, Any] | None = None, *, lang: str = "en") -> Table:
    """Return a widget on which to play `game`. `bots` gives seats to bots, such as `{1: "random"}`.

    Without `bots`, a game from `gc.load_game` gets the seats that it was saved with.
    """
    require_game(game, "A table")
    visit, is_as_saved = notebook_visit(lang), bots is None and game.is_loaded
    match = Match(game, *as_saved(game, {})) if is_as_saved else Match(game, {} if bots is None else bots)
    # Merely showing a saved game leaves it as it is.
    screen = TableScreen.playing(visit, match, starts_bots=not is_as_saved)
    try:
        _tables.add(made := Table(screen))
    except Exception:  # Such as a slip in a game of one's own. Its game must not be left watched.
        screen.release()
        raise
    return made


def table_of(game: Game) -> Table:
    """Return the newest table that shows `game`, or a new one."""
    showing = [each for each in _tables if each.comm is not None and each.game is game]
    return max(showing, key=lambda each: each.screen.match.version, default=None) or table(game)
