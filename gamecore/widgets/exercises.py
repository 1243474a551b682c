"""`gc.exercises`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamecore.engine.decoding import whole_number
from gamecore.errors import GameError, brief
from gamecore.files import WEB_PAGE, path_ending_in, write_atomically
from gamecore.hosts.notebook import ScreenWidget, notebook_visit
from gamecore.screens.exercises import paper
from gamecore.screens.exercises.screen import ExercisesScreen
from gamecore.teaching.exercises import spreadsheets
from gamecore.teaching.exercises.assignment import Assignment, assign, read_code
from gamecore.teaching.exercises.gradebook import Gradebook, check_not_handed_in
from gamecore.teaching.exercises.graphs import map_syllabus
from gamecore.teaching.exercises.handing_in import results_csv
from gamecore.teaching.exercises.model import syllabus_of
from gamecore.teaching.exercises.own import OwnKind, with_own
from gamecore.teaching.exercises.roster import class_list
from gamecore.teaching.exercises.sheet import ExerciseError, Sheet

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | os.PathLike[str]
Students = str | Iterable[object]


class Exercises(ScreenWidget[ExercisesScreen]):
    """A sheet of exercises that shows itself in a notebook. Make it with `gc.exercises`."""

    @property
    def score(self) -> int:
        """How many exercises are right, and were so before their solution was shown."""
        if self.screen.has_code and not self.screen.feedback:
            raise ExerciseError("no_score")
        return self.screen.sheet.score

    @property
    def code(self) -> str:
        """What gives students these kinds and this set, and no key: `gc.exercises(game, code=...)`."""
        return self._assignment.code

    def __len__(self) -> int:
        return len(self.screen.sheet.tasks)

    def answer(self, number: int, answer: object = None) -> str:
        """Answer an exercise as if in the widget, and return the verdict. None, ... or "" is no answer."""
        index = whole_number("The number of the exercise", number, 1, len(self)) - 1
        given = () if answer is None or answer is ... else [answer]
        parts = answer if isinstance(answer, list | tuple | set) else given
        words = self.screen.sheet.words[self._lang]
        typed = (words(f"reply.{'yes' if p else 'no'}") if isinstance(p, bool) else str(p) for p in parts)
        verdict = self.screen.answer(index, ", ".join(typed))
        self.session.update()
        return verdict

    def save_results(self, path: FilePath) -> None:
        """Write the CSV file that a student hands in."""
        file = path_ending_in(path, ".csv")
        write_atomically(file, results_csv(self.screen.sheet, self._lang, self.screen.feedback))

    def save_sheets(self, path: FilePath, students: Students = ()) -> None:
        """Write a web page to print: these exercises, or each student's own."""
        file = path_ending_in(path, *WEB_PAGE)
        write_atomically(file, paper.sheets_page(self._sheets(students), self._lang, self.code))

    def save_key(self, path: FilePath, students: Students = ()) -> None:
        """Write the answers and worked solutions that go with `save_sheets`."""
        if self.screen.has_code:
            raise ExerciseError("no_key")
        file = path_ending_in(path, *WEB_PAGE)
        write_atomically(file, paper.key_page(self._sheets(students), self._lang, self.code))

    def collect(
        self, source: FilePath, students: Students = (), out: FilePath | None = None
    ) -> "pd.DataFrame":
        """Mark afresh the results in a folder or a zip archive. `out` is a .csv or .xlsx file to write."""
        import pandas as pd

        if not isinstance(source, str | os.PathLike):
            raise GameError(f"Give the name of a folder, an archive or a file; got {brief(source)}.")
        sheet, lang = self.screen.sheet, self._lang
        gradebook, folder = Gradebook(sheet.syllabus), Path(os.path.expanduser(source))  # noqa: PTH111
        if target := None if out is None else path_ending_in(out, ".csv", ".xlsx"):
            check_not_handed_in(target, folder)
        gradebook.add_path(folder, skip=target)
        table = gradebook.table(sheet.words[lang], class_list(students), len(self._assignment.plan))
        if target:
            write_atomically(target, spreadsheets.to_file(table, target.suffix.lower()[1:], lang))
        return pd.DataFrame(table[1:], columns=gradebook.headings(sheet.words["en"])).convert_dtypes()

    @property
    def _lang(self) -> str:
        return self.screen.visit.lang

    @property
    def _assignment(self) -> Assignment:
        return replace(self.screen.assignment, edition=self.screen.sheet.edition)

    def _sheets(self, students: Students) -> list[Sheet]:
        return paper.class_sheets(self._assignment, class_list(students)) or [self.screen.sheet]


def exercises(
    game: Any,
    kinds: str | OwnKind | Iterable[str | OwnKind] | None = None,
    *,
    seed: str | int | None = None,
    lang: str = "en",
    count: int | None = None,
    edition: int = 1,
    feedback: bool = True,
    code: str | None = None,
) -> Exercises:
    """Return exercises that mark themselves: one of each of `kinds`, or `count` in turn.

    `game` is a game's name, or a map: a graph, a table or a file. A kind is a name, or a function of your
    own that takes a `random.Random` and returns a `gc.Question`.

    `seed` is a student's name or number; without one the widget asks for it. Another `edition` gives
    everybody new exercises. With `feedback=False` answers are recorded, and no mark or solution is shown.
    A teacher's `code` decides the kinds, count, edition and feedback; `kinds` then only brings her functions.
    """
    visit, is_game = notebook_visit(lang), isinstance(game, str) and not Path(game).suffix
    syllabus, names = syllabus_of(game) if is_game else map_syllabus(game), None
    if kinds is not None:
        is_several = isinstance(kinds, Iterable) and not isinstance(kinds, str)
        syllabus, names = with_own(syllabus, kinds if is_several else [kinds])  # type: ignore[arg-type,list-item]
    if code is None:
        return Exercises(ExercisesScreen(visit, assign(syllabus, names, count, edition, feedback), seed))
    if (count, edition, feedback) != (None, 1, True):
        raise GameError("A code decides count=, edition= and feedback=. Leave them out.")
    return Exercises(ExercisesScreen(visit, read_code(syllabus, code), seed, code))
