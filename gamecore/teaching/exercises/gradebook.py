"""A class's results, gathered from the files that the students handed in."""

import io
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path, PurePosixPath

from gamecore.engine.words import Phrase, Words
from gamecore.errors import GameError
from gamecore.files import is_plainly_packed, read_up_to
from gamecore.teaching.exercises import spreadsheets
from gamecore.teaching.exercises.handing_in import (
    LARGEST_FILE,
    column_ids,
    holds_results,
    name_in,
    read_results,
)
from gamecore.teaching.exercises.model import Syllabus, syllabus_of
from gamecore.teaching.exercises.roster import Roster
from gamecore.teaching.exercises.sheet import ExerciseError, Sheet, name_words

MOST_FILES = 2000
LARGEST_ARCHIVE = 50_000_000
DEEPEST_ARCHIVE = 5  # Archives inside each other.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)  # Or a password.


def _is_hidden_folder(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) and name != ".."


def _is_clutter(path: str) -> bool:
    """Whether a system or a program made this file, and no student."""
    *folders, name = PurePosixPath(path).parts or [""]
    if any(map(_is_hidden_folder, folders)) or name.startswith(("._", "~$")):
        return True
    return name in ("Thumbs.db", "desktop.ini") or (name[:1] == "." and not name.endswith((".csv", ".zip")))


def _below(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and below it, and the folders that are closed or only linked to."""
    for path in sorted(folder.iterdir()):
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises in a folder that is closed to us
            yield path
        elif not _is_hidden_folder(path.name):
            yield from [path] if path.is_symlink() or not os.access(path, os.R_OK | os.X_OK) else _below(path)


def check_not_handed_in(target: Path, source: Path) -> None:
    """Refuse to write a class's table over anything that a student may have handed in."""
    if not os.path.isfile(target):  # noqa: PTH113
        return
    try:
        content = read_up_to(target, LARGEST_ARCHIVE)
    except OSError as error:
        raise GameError(f"Cannot use {target}: {error.strerror}.") from None
    if {"student", "right", "first_try"} <= set(column_ids(spreadsheets.first_row(content))):
        return  # An earlier table.
    if (content and target.resolve().is_relative_to(source.resolve())) or holds_results(content):
        raise GameError(f"Writing {target} would replace a file that was handed in. Choose another name.")


class Gradebook:
    """Every file gets a row. One that cannot be used is listed in `refused`, with the reason."""

    def __init__(self, game: str | Syllabus) -> None:
        self._syllabus = syllabus_of(game)
        self._handed_in: dict[str, Sheet] = {}  # By the name of the file.
        self._files_left = self._bytes_left = 0  # Of what one archive may hold, with those inside it.
        self.refused: dict[str, Phrase] = {}
        self._senders: dict[str, str] = {}  # The name inside a refused file.

    def __len__(self) -> int:
        return len(self._handed_in)

    def add(self, name: str, content: bytes) -> None:
        """Take one student's file, or a zip archive of many, as a course's web site hands them over."""
        self._files_left, self._bytes_left = MOST_FILES, LARGEST_ARCHIVE
        self._add(name, content, depth=0)

    def add_path(self, path: Path, skip: Path | None = None) -> None:
        """Take a file, an archive, or everything in a folder and below it."""
        if os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK):  # noqa: PTH112
            found = ((file.relative_to(path).as_posix(), file) for file in _below(path))
            files = {name: file for name, file in found if not _is_clutter(name)}
        elif os.path.isfile(path):  # noqa: PTH113
            files = {path.name: path}
        else:
            raise GameError(f"There is no file or folder {path}, or it may not be read.")
        if len(files) > MOST_FILES:
            raise ExerciseError("many_files", most=MOST_FILES)
        for name, file in files.items():
            if skip and os.path.realpath(file) == os.path.realpath(skip):
                continue
            try:
                if not file.is_file():  # Reading a pipe would never end.
                    raise OSError
                self.add(name, read_up_to(file, LARGEST_ARCHIVE))
            except OSError:
                self._refuse(name, Phrase("problem.unreadable"))

    def _refuse(self, name: str, reason: Phrase) -> None:
        self.refused[self._unused(name)] = reason

    def _unused(self, name: str) -> str:
        names = chain([name], (f"{name} ({copy})" for copy in count(2)))
        return next(name for name in names if name not in self._handed_in and name not in self.refused)

    def _add(self, name: str, content: bytes, depth: int) -> None:
        try:
            if content.startswith(b"PK"):
                self._add_archive(name, content, depth)
            else:
                self._handed_in[self._unused(name)] = read_results(content, self._syllabus)
        except ExerciseError as error:
            self._senders[self._unused(name)] = "" if content.startswith(b"PK") else name_in(content)
            self._refuse(name, error.phrase)

    def _entries(self, archive: zipfile.ZipFile) -> list[tuple[zipfile.ZipInfo, int]]:
        """Return an archive's files, each with how many of its bytes to read."""
        entries = [e for e in archive.infolist() if not (e.is_dir() or _is_clutter(e.filename))]
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()) or not entries:
            raise ExerciseError("not_results")  # A workbook or a text document is an archive too.
        if not is_plainly_packed(archive):
            raise ExerciseError("unreadable")
        sizes = [
            e.file_size if e.filename.lower().endswith(".zip") else min(e.file_size, LARGEST_FILE + 1)
            for e in entries
        ]
        if len(entries) > self._files_left:
            raise ExerciseError("many_files", most=MOST_FILES)
        if sum(sizes) > self._bytes_left:
            raise ExerciseError("large_file", most=LARGEST_ARCHIVE // 10**6)
        self._files_left -= len(entries)
        self._bytes_left -= sum(sizes)
        return list(zip(entries, sizes, strict=True))

    def _add_archive(self, name: str, content: bytes, depth: int) -> None:
        if len(content) > LARGEST_ARCHIVE:
            raise ExerciseError("large_file", most=LARGEST_ARCHIVE // 10**6)
        if depth == DEEPEST_ARCHIVE:
            raise ExerciseError("deep_archive")
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise ExerciseError("unreadable") from None
        for entry, size in self._entries(archive):
            try:
                with archive.open(entry) as file:
                    inner = file.read(size)
            except _DAMAGE:
                self._refuse(f"{name}/{entry.filename}", Phrase("problem.unreadable"))
            else:
                self._add(f"{name}/{entry.filename}", inner, depth + 1)

    def sheets(self) -> list[Sheet]:
        return list(self._handed_in.values())

    def kinds(self) -> list[str]:
        met = {task.kind for sheet in self.sheets() for task in sheet.tasks}
        return [kind for kind in self._syllabus.offered if kind in met]

    def headings(self, words: Words) -> list[str]:
        totals = (f"column.{column}" for column in ("student", "edition", "right", "out_of", "first_try"))
        kinds = (f"kind.{kind}" for kind in self.kinds())
        return [words(key) for key in (*totals, *kinds, "column.file", "column.note")]

    def table(self, words: Words, students: Sequence[str] = (), asked: int = 0) -> list[list[object]]:
        """Return a header, a row for each sheet, one for each of `students` with none, and each refusal.

        `asked` is how many exercises were set, for files that do not say so themselves.
        """
        kinds, roster = self.kinds(), Roster(students)
        lines = {sheet.student: roster.lines_of(sheet.student) for sheet in self.sheets()}
        longest = {s.edition: len(s.tasks) for s in sorted(self.sheets(), key=lambda sheet: len(sheet.tasks))}

        def place(sheet: Sheet) -> tuple[object, ...]:
            return (lines[sheet.student], sheet.edition) if lines[sheet.student] else sheet.owner

        copies = Counter(map(place, self.sheets()))
        spellings = Counter(place for place, _ in {(place(sheet), sheet.owner) for sheet in self.sheets()})
        shared = {line for fitting in lines.values() if len(fitting) > 1 for line in fitting}
        present = {fitting[0] for fitting in lines.values() if len(fitting) == 1}
        # Namesakes are all accounted for only by as many files of one set as there are of them.
        for sheet in self.sheets():
            if copies[place(sheet)] >= len(unsure := set(lines[sheet.student]) - present):
                present |= unsure

        senders = {file: self._senders.get(file, "") for file in self.refused}
        present |= {fitting[0] for fitting in map(roster.lines_of, senders.values()) if len(fitting) == 1}

        def is_renamed(sheet: Sheet) -> bool:
            return len(lines[sheet.student]) == spellings[place(sheet)] == 1

        def note(sheet: Sheet) -> str:
            fitting = lines[sheet.student]
            most = max(longest[sheet.edition], 0 if sheet.is_whole else asked)
            changed = ", ".join(str(n) for n, task in enumerate(sheet.tasks, 1) if task.has_changed)
            notes = {
                "note.changed": changed,
                "note.no_name": not sheet.student,
                "note.typed": is_renamed(sheet) and roster.is_guess(sheet.student, fitting[0]),
                "note.namesake": len(fitting) > 1,
                "note.several": copies[place(sheet)] > max(len(fitting), 1),
                "note.not_listed": students and not fitting,
                "note.fewer": len(sheet.tasks) < most,
            }
            return "; ".join(
                words(key, has=len(sheet.tasks), most=most, name=sheet.student, numbers=changed)
                for key, holds in notes.items()
                if holds
            )

        def row(file: str, sheet: Sheet) -> list[object]:
            right = [task for task in sheet.tasks if task.status == "right"]
            met, fitting = {task.kind for task in sheet.tasks}, lines[sheet.student]
            return [
                *(str(students[fitting[0]]) if is_renamed(sheet) else sheet.student, sheet.edition),
                *(len(right), len(sheet.tasks), sum(task.tries == 1 for task in right)),
                *(sum(task.kind == kind for task in right) if kind in met else None for kind in kinds),
                *(file, note(sheet)),
            ]

        header: list[object] = [*self.headings(words)]
        blank = [None] * (len(header) - 3)
        rows = [row(file, sheet) for file, sheet in self._handed_in.items()]
        absent = [line for line in range(len(students)) if line not in present]
        rows += [
            [
                str(students[line]),
                *blank,
                "",
                words("note.missing_namesake" if line in shared else "note.missing"),
            ]
            for line in absent
        ]
        rows.sort(
            key=lambda cells: (
                [word.zfill(20) if word.isdigit() else word for word in name_words(str(cells[0]))],
                cells[1] or 0,
            )
        )
        refused: list[list[object]] = [
            [senders[file], *blank, file, words(why.key, **why.values)] for file, why in self.refused.items()
        ]
        return [header, *rows, *refused]
