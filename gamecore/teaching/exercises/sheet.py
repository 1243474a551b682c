"""One student's exercises, and what they have answered so far."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from gamecore.engine.decoding import unboxed, whole_number
from gamecore.engine.words import Phrase, Words, capitalised
from gamecore.errors import GameError, brief, unknown
from gamecore.messages import LANGUAGES
from gamecore.teaching.answers import LONGEST, read_whole_number
from gamecore.teaching.exercises.marking import UNREADABLE, Verdict
from gamecore.teaching.exercises.model import FOLDER, VERBATIM, Exercise, Syllabus, syllabus_of
from gamecore.text import folded, tidy

LONGEST_NAME = 120
MOST_EXERCISES = 100
MOST_EDITIONS = 9999
_REDRAWS = 50  # To avoid asking the same question twice on a sheet.


class ExerciseError(GameError):
    """An error that a screen can also put into Italian."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.phrase = Phrase(f"problem.{key}", **values)
        super().__init__(self.text("en"))

    def text(self, lang: str) -> str:
        return Words(lang, [FOLDER])(self.phrase.key, **self.phrase.values)


def read_edition(typed: str) -> int:
    number = read_whole_number(typed)
    if number is None or not 1 <= number <= MOST_EDITIONS:
        raise ExerciseError("bad_edition", most=MOST_EDITIONS)
    return number


def printable(text: str) -> str:
    """Return `text` on one line, without what cannot be seen or stored in a file."""
    text = tidy(text)
    return text if text.isprintable() else tidy("".join(c if c.isprintable() else " " for c in text))


def student_name(seed: object) -> str:
    seed = unboxed(seed)
    if isinstance(seed, float) and seed.is_integer():  # As a column of a spreadsheet holds numbers.
        seed = int(seed)
    if not isinstance(seed, str | int):
        raise GameError(f"Give a student's name or number as the seed; got {brief(seed)}.")
    if (isinstance(seed, int) and abs(seed) >= 10**LONGEST_NAME) or len(str(seed).strip()) > LONGEST_NAME:
        raise ExerciseError("long_name", most=LONGEST_NAME)
    return printable(str(seed))


def name_words(student: str) -> list[str]:
    return [part.lstrip("0") or "0" for part in re.findall(r"[^\W_]+", folded(student))]


def identity(student: str) -> str:
    """Return what decides a student's exercises: "ROSSI, Nicolò" is "Nicolo Rossi", and 007 is 7."""
    return " ".join(sorted(name_words(student))) or student


def owner_of(student: str, edition: int) -> tuple[object, ...]:
    """Whose work this is. Luca De Marco and Marco De Luca have the same questions, but are two people."""
    return *(name_words(student) or [student]), edition


def kinds_by_name(syllabus: Syllabus) -> dict[str, str]:
    """Return each kind's id by itself, and by its folded title in either language."""
    ids, languages = syllabus.offered, map(syllabus.words, LANGUAGES)
    return {folded(words(f"kind.{id}")): id for words in languages for id in ids} | {id: id for id in ids}


def chosen_kinds(game: str | Syllabus, kinds: str | Iterable[str] | None) -> list[str]:
    """Return the ids of kinds, which may be given by their titles in either language."""
    syllabus = syllabus_of(game)
    if kinds is None:
        return list(syllabus.kinds)
    known = kinds_by_name(syllabus)
    asked = list(kinds) if isinstance(kinds, Iterable) and not isinstance(kinds, str) else [kinds]
    for kind in asked:
        if folded(str(kind)) not in known:
            raise GameError(unknown("kind of exercise", kind, syllabus.offered))
    if not asked:
        raise ExerciseError("no_kinds")
    return list(dict.fromkeys(known[folded(str(kind))] for kind in asked))


def taking_turns(kinds: Sequence[str], count: int | None) -> list[str]:
    """Return the kind of each exercise of a sheet: one of each, and round again as far as `count`."""
    total = len(kinds) if count is None else whole_number("The number of exercises", count, 1, MOST_EXERCISES)
    return [kinds[index % len(kinds)] for index in range(total)]


@dataclass
class Task:
    """An exercise on a sheet, with the student's work on it."""

    kind: str
    exercise: Exercise
    answer: str = ""
    verdict: Verdict | None = None  # Of `answer`; None until there is one.
    tries: int = 0
    gave_up: bool = False  # The solution was shown before a right answer.
    has_changed: bool = False  # What was saved here was work on another question.

    @property
    def status(self) -> str:
        if self.gave_up:
            return "shown"
        return self.verdict.outcome if self.verdict else "open"

    @property
    def is_settled(self) -> bool:
        return self.status in ("right", "shown")


class Sheet:
    """The same game, student and edition always give the same exercises of a kind, in any language."""

    def __init__(self, game: str | Syllabus, student: str, plan: Sequence[str], edition: int = 1) -> None:
        self.syllabus = syllabus_of(game)
        self.game = self.syllabus.name
        self.student = student
        self.edition = edition
        self.is_whole = True  # False if it was read from a file that may have lost its last rows.
        self.tasks: list[Task] = []
        for kind in plan:
            self.tasks.append(Task(kind, self._fresh(kind)))

    def _fresh(self, kind: str) -> Exercise:
        earlier = [task.exercise.code for task in self.tasks if task.kind == kind]
        rng = Random(f"{self.game}/{kind}/{self.edition}/{len(earlier)}/{identity(self.student)}")
        for _ in range(_REDRAWS):
            if (exercise := self.syllabus.offered[kind](rng)).code not in earlier:
                break
        return exercise

    @cached_property
    def words(self) -> dict[str, Words]:
        return {lang: self.syllabus.words(lang) for lang in LANGUAGES}

    @property
    def owner(self) -> tuple[object, ...]:
        return owner_of(self.student, self.edition)

    @property
    def plan(self) -> list[str]:
        return [task.kind for task in self.tasks]

    @property
    def score(self) -> int:
        return sum(task.status == "right" for task in self.tasks)

    def keep_work_of(self, other: "Sheet") -> None:
        """Take from another copy of this sheet every exercise on which it is further ahead."""
        worked = {task.exercise.code: task for task in other.tasks}
        self.tasks = [
            max(task, worked.get(task.exercise.code, task), key=lambda copy: (copy.is_settled, copy.tries))
            for task in self.tasks
        ]

    def say(self, phrase: Phrase, lang: str) -> str:
        text = self.words[lang](phrase.key, **phrase.values)
        return text if phrase.key == VERBATIM else capitalised(text)

    def mark(self, task: Task, text: str) -> Verdict:
        if len(text) > LONGEST:
            return UNREADABLE
        return task.exercise.answer.mark(text, list(self.words.values()))

    def answer(self, task: Task, text: str, final: bool = True) -> Verdict:
        """Mark and record an answer. One that cannot be read is no try.

        If `final`, a task that is right or whose solution was shown keeps its record.
        """
        text = printable(text) if len(text) <= LONGEST else text
        verdict = self.mark(task, text)
        if verdict.outcome != "unreadable" and not (final and task.is_settled):
            task.tries += text != task.answer
            task.answer, task.verdict = text, verdict
        return verdict
