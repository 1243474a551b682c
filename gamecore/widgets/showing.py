"""Games and rule books that can show themselves. Screens load only when one is shown."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gamecore.engine.game import Game
from gamecore.errors import GameError, brief
from gamecore.teaching import rulebook as plain


def _table_of(game: Game) -> Any:
    from gamecore.widgets.tables import table_of

    return table_of(game)


# Not a subclass, because tables, lessons and simulations also make games that a user may show.
Game.show_with = _table_of


class Rulebook(plain.Rulebook):
    """Made by `gc.rulebook`. In a notebook it shows as its widget."""

    def widget(self, words: str = "", *, open_lesson: Callable[[str, str, str], None] | None = None) -> Any:
        """Return the rule book as a widget, with `words` in its search box.

        A lesson opens inside it, unless `open_lesson(lesson_id, rule_id, lang)` is given to call instead.
        """
        from gamecore.hosts.notebook import ScreenWidget, notebook_visit
        from gamecore.screens.book.screen import BookScreen

        self.search(words)  # Refuses what is not a question.
        if open_lesson is not None and not callable(open_lesson):
            raise GameError(f"open_lesson must be a function; got {brief(open_lesson)}.")
        visit = notebook_visit(self.lang)
        widget = ScreenWidget(BookScreen(visit, self.game, words))
        if open_lesson:
            visit.open_lesson = lambda lesson, rule: open_lesson(lesson, rule or "", visit.lang)
        return widget

    def player_aid(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the one-page player aid as HTML, to print from a browser, and return where it is."""
        from gamecore.screens.book import aid

        return aid.save(self, path)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget()._repr_mimebundle_(**kwargs)


def rulebook(game: str, lang: str = "en") -> Rulebook:
    """Return a mapping from the ids that events and refusals cite to the rules themselves."""
    book = plain.rulebook(game, lang)
    return Rulebook(book.box, book.lang)
