"""`gc.replay`."""

from typing import TYPE_CHECKING

from gamecore.engine.decoding import decode, unboxed
from gamecore.engine.game import GameOrPath, game_or_saved
from gamecore.errors import GameError, brief
from gamecore.hosts.notebook import ScreenWidget, notebook_visit
from gamecore.screens.replay.charts import combined
from gamecore.screens.replay.screen import ReplayScreen

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Replay(ScreenWidget[ReplayScreen]):
    """Steps through a game's set-up, turns and scoring."""

    @property
    def figure(self) -> "go.Figure":
        """The board and the charts that are on show, as one Plotly figure."""
        import plotly.graph_objects as go

        figure = combined(self.screen.figures())
        return go.Figure(figure["data"], figure["layout"] | {"template": "none"})


def replay(game: GameOrPath, lang: str = "en", *, start: int = 0) -> Replay:
    """Return a widget that steps through a game, or a saved one, from move `start`: 0 is the set-up.

    It shows no secret of an unfinished game, and leaves the game as it is.
    """
    game = game_or_saved(game, "A replay")
    number = decode(unboxed(start), int, "The move to start from")
    if not 0 <= number <= game.move_number:
        raise GameError(f"There is no move {brief(number)}: this game runs from 0 to {game.move_number}.")
    return Replay(ReplayScreen(notebook_visit(lang), game, number))
