"""Finds lessons: each game's course is the `lessons` folder of its data, in the order of the files' names."""

import os
import re
from functools import cache
from pathlib import Path

from gamecore.errors import LessonError, brief, unknown
from gamecore.files import as_path
from gamecore.registry import GAMES
from gamecore.teaching.lesson import Lesson
from gamecore.teaching.lesson_file import read_lesson


@cache
def _read_course(game: str, folder: Path) -> tuple[Lesson, ...]:
    files = sorted(folder.glob("*.txt"))
    return tuple(read_lesson(file, f"{game}/{re.sub(r'^[0-9]+_', '', file.stem)}") for file in files)


def course(game: str) -> tuple[Lesson, ...]:
    """Return a game's lessons: the twenty-minute path, and then the deeper chapters."""
    state_type = GAMES.find(game)
    return _read_course(state_type.name, state_type.data_folder / "lessons") if state_type.data_folder else ()


def lessons(game: str | None = None) -> list[str]:
    """Return the ids of all lessons, or of one game's, in the order in which to take them."""
    return [lesson.id for name in (GAMES.names() if game is None else [game]) for lesson in course(name)]


@cache
def _lessons_by_rule(game: str) -> dict[str, Lesson]:
    found = course(game)
    by_rank = (*found[:1], *reversed(found[1:]))  # The last to be named wins.
    return {rule.casefold(): lesson for lesson in by_rank for step in lesson.steps for rule in step.rules}


def lesson_teaching(game: str, rule_id: str) -> Lesson | None:
    """Return the lesson on a rule: a chapter if there is one, as it goes deeper than the first lesson."""
    return _lessons_by_rule(game).get(rule_id.casefold())


def find_lesson(name: str | os.PathLike[str]) -> Lesson:
    """Return the lesson with this id, the first of this game, or the one in this file."""
    if not isinstance(name, str | os.PathLike):
        raise LessonError(f'Expected a lesson\'s id, such as "thebes/digging", or a file; got {brief(name)}.')
    key = str(name).strip().casefold()
    if (game := key.partition("/")[0]) in GAMES.names():
        for lesson in course(game):
            if key in (game, lesson.id):
                return lesson
    path = as_path(name)
    if not path.suffix and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a long name
        raise LessonError(unknown("lesson", name, lessons()))
    return read_lesson(path, f"file:{path.resolve()}")
