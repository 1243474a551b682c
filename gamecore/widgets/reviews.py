"""`gc.review`, whose result can show itself. Screens load only when it is shown."""

import os
from typing import Any

from gamecore.bots import reviews
from gamecore.bots.search import SearchBot
from gamecore.engine.decoding import decode, unboxed
from gamecore.engine.game import Game, game_from_bytes, load_game
from gamecore.errors import GameError, brief


class Review(reviews.Review):
    """Made by `gc.review`. In a notebook it shows as a table with the review lying on the board."""

    _table: Any = None

    def chart(self) -> Any:
        """Return a Plotly figure of the prospects, with the costliest decisions marked."""
        from gamecore.charts.prospects import prospects_chart

        return prospects_chart(self, self.lang)

    def table(self, decision: int | None = None) -> Any:
        """Return a table that shows the review or, given its index in `decisions`, one decision."""
        from gamecore.widgets.tables import table

        listed = len(self.decisions)
        if decision is not None and not 0 <= decode(unboxed(decision), int, "The decision") < listed:
            raise GameError(f"There is no decision {brief(decision)}: the review lists {listed}, from 0.")
        if self._table is None or self._table.comm is None or self._table.game is not self.game:
            self._table = table(self.game, {}, lang=self.lang)
        self._table.screen.advice.show(self, decision)
        self._table.session.update()
        return self._table

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = self.table()._repr_mimebundle_(**kwargs)
        return {**data, "text/plain": repr(self)}, metadata


def review(
    game: Game | str | os.PathLike[str],
    lang: str = "en",
    *,
    seats: list[int] | None = None,
    iterations: int | None = None,
    progress: bool = True,
) -> Review:
    """Review a game, or a saved one, along its present line of play. The game itself is left as it is.

    `seats` are those whose decisions are examined: all, unless given. `iterations` is for each of them.
    A bar shows the `progress`.
    """
    from tqdm.auto import tqdm

    if isinstance(game, str | os.PathLike):
        own = load_game(game)
    elif isinstance(game, Game):
        own = game_from_bytes(game.to_bytes())
    else:
        raise GameError(f"A review needs a game, or the path of a saved one; got {brief(game)}.")
    if not isinstance(seats, list | tuple | range | set | None):
        raise GameError(f"Give the seats as a list, such as [0, 2]; got {brief(seats)}.")
    examined = [own.checked_seat(seat) for seat in (range(len(own.names)) if seats is None else seats)]
    made = Review(own, lang, examined, SearchBot(iterations))
    if len(made.line) == 1:
        raise GameError("There is nothing to review: this game has no moves that can be replayed.")
    with tqdm(total=100, bar_format="{l_bar}{bar}| {remaining}", leave=False, disable=not progress) as bar:
        for share in made.work():
            bar.update(int(100 * share) - bar.n)
    return made
