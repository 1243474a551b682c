"""`gc.lesson`."""

import os

from gamecore.engine.game import Game
from gamecore.errors import LessonError
from gamecore.hosts.notebook import ScreenWidget, notebook_visit
from gamecore.screens.lessons.on_map import MapLessonScreen
from gamecore.screens.lessons.screen import LessonScreen, check
from gamecore.teaching.courses import find_lesson
from gamecore.teaching.rulebook import rulebook


class LessonPlayer(ScreenWidget[LessonScreen | MapLessonScreen]):
    """Leads through a lesson, and on through its course. At the end it can become an ordinary table."""

    remembers = False  # The learner's progress is kept instead.

    @property
    def game(self) -> Game:
        """The game on the table, which is another at each step."""
        if isinstance(self.screen, MapLessonScreen):
            raise LessonError("A lesson on a map has no game.")
        return self.screen.game


def lesson(
    name: str | os.PathLike[str], *, rule: str | None = None, learner: str | None = None, lang: str = "en"
) -> LessonPlayer:
    """Return the widget for a lesson: an id from `gc.lessons()`, a game's name, or a teacher's own file.

    It opens where the learner left off, or at the step that teaches `rule`. People who share a computer
    keep their progress apart by giving their name as `learner`.
    """
    visit, found = notebook_visit(lang, learner), find_lesson(name)
    index = None if rule is None or not found.game else found.step_teaching(rulebook(found.game)[rule].id)
    if rule is not None and index is None:
        raise LessonError(f"The lesson {found.title['en']!r} does not teach {rule}.")
    check(found)
    return LessonPlayer(LessonScreen(visit, found, index) if found.game else MapLessonScreen(visit, found))
