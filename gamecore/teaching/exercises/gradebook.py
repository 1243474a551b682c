"""A class's results, gathered from the files that the students handed in."""

import io
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from gamecore.engine.words import Phrase, Words
from gamecore.errors import GameError
from gamecore.files import is_plainly_packed, read_up_to
from gamecore.registry import GAMES
from gamecore.teaching.exercises.handing_in import LARGEST_FILE, read_results
from gamecore.teaching.exercises.model import syllabus_of
from gamecore.teaching.exercises.sheet import ExerciseError, Sheet, identity

MOST_FILES = 2000
LARGEST_ARCHIVE = 50_000_000


def _is_clutter(path: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(path).parts)


def _work(sheet: Sheet) -> tuple[object, ...]:
    tasks = ((task.exercise.code, task.answer, task.tries, task.gave_up) for task in sheet.tasks)
    return identity(sheet.student), sheet.edition, *tasks


class Gradebook:
    """A file that cannot be used never stops the others: it is listed in `refused`, with the reason."""

    def __init__(self, game: str) -> None:
        self._game = GAMES.find(game).name
        self._syllabus = syllabus_of(game)
        self._handed_in: dict[tuple[object, ...], tuple[str, Sheet]] = {}  # The same work counts once.
        self.refused: dict[str, Phrase] = {}

    def __len__(self) -> int:
        return len(self._handed_in)

    def add(self, name: str, content: bytes) -> None:
        """Take one student's file, or a zip archive of many, as a course's web site hands them over."""
        self.refused.pop(name, None)
        if content.startswith(b"PK"):
            self._add_archive(name, content)
        else:
            self._add_file(name, content)

    def add_path(self, path: Path, skip: Path | None = None) -> None:
        """Take a file, an archive, or all of these in a folder and below it."""
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises in a folder that is closed to us
            found = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".csv", ".zip"))
            files = {
                file.relative_to(path).as_posix(): file
                for file in found
                if file.is_file() and not (skip and file.resolve() == skip.resolve())
            }
        elif os.path.isfile(path):  # noqa: PTH113
            files = {path.name: path}
        else:
            raise GameError(f"There is no file or folder {path}, or it may not be read.")
        if len(files) > MOST_FILES:
            raise ExerciseError("many_files", most=MOST_FILES)
        for name in (name for name in files if not _is_clutter(name)):
            try:
                self.add(name, read_up_to(files[name], LARGEST_ARCHIVE))
            except OSError:
                self.refused[name] = Phrase("problem.unreadable")

    def _add_file(self, name: str, content: bytes) -> None:
        try:
            sheet = read_results(content, self._game, self._syllabus.words("en")("title"))
        except ExerciseError as error:
            self.refused[name] = error.phrase
        else:
            self._handed_in.setdefault(_work(sheet), (name, sheet))

    def _add_archive(self, name: str, content: bytes) -> None:
        try:
            if len(content) > LARGEST_ARCHIVE:
                raise ExerciseError("large_file", most=LARGEST_ARCHIVE // 10**6)
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                entries = [e for e in archive.infolist() if not (e.is_dir() or _is_clutter(e.filename))]
                if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()) or not entries:
                    raise ExerciseError("not_results")  # A workbook or a text document is an archive too.
                if not is_plainly_packed(archive):
                    raise ExerciseError("unreadable")
                if len(entries) > MOST_FILES:
                    raise ExerciseError("many_files", most=MOST_FILES)
                if sum(min(entry.file_size, LARGEST_FILE) for entry in entries) > LARGEST_ARCHIVE:
                    raise ExerciseError("large_file", most=LARGEST_ARCHIVE // 10**6)
                for entry in entries:
                    with archive.open(entry) as file:
                        self._add_file(entry.filename, file.read(LARGEST_FILE + 1))
        except ExerciseError as error:
            self.refused[name] = error.phrase
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            self.refused[name] = Phrase("problem.unreadable")  # Cut short, or under a password.

    def sheets(self) -> list[Sheet]:
        return [sheet for _, sheet in self._handed_in.values()]

    def kinds(self) -> list[str]:
        met = {task.kind for sheet in self.sheets() for task in sheet.tasks}
        return [kind for kind in self._syllabus.kinds if kind in met]

    def table(self, words: Words, students: Sequence[str] = ()) -> list[list[object]]:
        """Return a header, a row for each sheet, one for each of `students` with none, and each refusal."""
        kinds, expected = self.kinds(), {identity(name): name for name in students}
        copies = Counter((identity(sheet.student), sheet.edition) for sheet in self.sheets())

        def note(sheet: Sheet) -> str:
            who = identity(sheet.student)
            notes = {
                "note.no_name": not who,
                "note.several": copies[who, sheet.edition] > 1,
                "note.not_listed": expected and who not in expected,
            }
            return "; ".join(words(key) for key, holds in notes.items() if holds)

        def row(file: str, sheet: Sheet) -> list[object]:
            right = [task for task in sheet.tasks if task.status == "right"]
            asked = {task.kind for task in sheet.tasks}
            return [
                *(expected.get(identity(sheet.student), sheet.student), sheet.edition),
                *(len(right), len(sheet.tasks), sum(task.tries == 1 for task in right)),
                *(sum(task.kind == kind for task in right) if kind in asked else None for kind in kinds),
                *(file, note(sheet)),
            ]

        totals = ("student", "edition", "right", "out_of", "first_try")
        header: list[object] = [words(f"column.{column}") for column in totals]
        header += [*(words(f"kind.{kind}") for kind in kinds), words("column.file"), words("column.note")]
        blank, present = [None] * (len(header) - 3), {who for who, _ in copies}
        rows = [row(file, sheet) for file, sheet in self._handed_in.values()]
        rows += [
            [name, *blank, "", words("note.missing")] for who, name in expected.items() if who not in present
        ]
        rows.sort(key=lambda cells: (str(cells[0]).casefold(), cells[1] or 0))
        refused: list[list[object]] = [
            ["", *blank, file, words(why.key, **why.values)] for file, why in self.refused.items()
        ]
        return [header, *rows, *refused]
