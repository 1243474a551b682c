"""A student's results as a CSV file, and such a file read back and marked afresh."""

import re
from collections.abc import Iterator
from functools import cache

from gamecore.engine.words import Words
from gamecore.errors import GameError, brief
from gamecore.messages import LANGUAGES
from gamecore.teaching.answers import read_whole_number
from gamecore.teaching.exercises import spreadsheets
from gamecore.teaching.exercises.model import FOLDER, FORMAT_LETTER, Syllabus
from gamecore.teaching.exercises.sheet import (
    LONGEST_NAME,
    MOST_EDITIONS,
    MOST_EXERCISES,
    ExerciseError,
    Sheet,
    Task,
    chosen_kinds,
    student_name,
)
from gamecore.text import folded

LARGEST_FILE = 1_000_000
COLUMNS = ("student", "game", "edition", "number", "kind", "question", "answer", "result", "tries", "code")
TOTAL = "out_of"  # A last column, which older files lack. It shows when rows were deleted.
_HEADER_WITHIN = 10  # Rows.
_CODE = re.compile(r"[A-Z][0-9A-F]{8}")

Row = dict[str, str]


def results_csv(sheet: Sheet, lang: str, marked: bool = True) -> bytes:
    """Return a row for each exercise. Unless `marked`, the file does not say which answers are right."""
    words = sheet.words[lang]
    rows = [
        (
            *(sheet.student, words("title"), sheet.edition, number, words(f"kind.{task.kind}")),
            sheet.say(task.exercise.question, lang),
            task.answer,
            words(f"result.{task.status if marked or not task.answer else 'given'}"),
            *(task.tries, task.exercise.code, len(sheet.tasks)),
        )
        for number, task in enumerate(sheet.tasks, 1)
    ]
    return spreadsheets.to_csv([[words(f"column.{column}") for column in (*COLUMNS, TOTAL)], *rows], lang)


@cache
def _ids_by_label(section: str, ids: tuple[str, ...]) -> dict[str, str]:
    return {folded(Words(lang, [FOLDER])(f"{section}.{id}")): id for lang in LANGUAGES for id in ids}


def column_ids(header: list[str]) -> list[str]:
    """Return which column each heading names, in either language, of a student's file or a class's table."""
    columns = _ids_by_label("column", (*COLUMNS, TOTAL, "right", "first_try"))
    return [columns.get(folded(cell), "") for cell in header]


def _rows(content: bytes) -> Iterator[tuple[int, Row]]:
    """Yield each filled row with its number, whichever way a spreadsheet has saved the file again."""
    lines = spreadsheets.from_csv(content)
    for top, (_, header) in enumerate(lines[:_HEADER_WITHIN], 1):
        ids = column_ids(header)
        if set(COLUMNS) - {"question"} <= set(ids):
            for number, row in lines[top:]:
                cells = dict.fromkeys((*COLUMNS, TOTAL), "") | dict(zip(ids, row, strict=False))
                if cells["kind"] or cells["code"]:  # Or it is blank, or a total that somebody added.
                    yield number, cells
            return
    raise ExerciseError("not_results")


def holds_results(content: bytes) -> bool:
    try:
        return any(_rows(content[:LARGEST_FILE]))
    except ExerciseError:
        return False


def name_in(content: bytes) -> str:
    """Return whose a file says it is, even one that cannot be marked."""
    try:
        names = dict.fromkeys(student_name(row["student"]) for _, row in _rows(content[:LARGEST_FILE]))
    except ExerciseError:
        return ""
    return ", ".join(filter(None, names))[:LONGEST_NAME]


def _check_format(rows: list[tuple[int, Row]]) -> None:
    if all(_CODE.fullmatch(row["code"]) and row["code"][0] > FORMAT_LETTER for _, row in rows):
        raise ExerciseError("newer_format")


def _count(text: str, row: int, least: int, most: int) -> int:
    number = read_whole_number(text)
    if number is None or not least <= number <= most:
        raise ExerciseError("bad_cell", row=row, cell=brief(text))
    return number


def _check_none_missing(rows: list[tuple[int, Row]]) -> None:
    numbers = [_count(row["number"], line, 1, MOST_EXERCISES) for line, row in rows]
    totals = [_count(row[TOTAL], line, 1, MOST_EXERCISES) for line, row in rows if row[TOTAL]]
    for (line, _), number, before in zip(rows[1:], numbers[1:], numbers, strict=False):
        if number == before:
            raise ExerciseError("repeated_row", row=line, number=number)
    total = max(numbers + totals)
    if missing := [str(number) for number in range(1, total + 1) if number not in numbers]:
        key = "missing_rows" if missing[1:] else "missing_row"
        raise ExerciseError(key, total=total, numbers=", ".join(missing))


def _kind(syllabus: Syllabus, text: str, row: int) -> str:
    try:
        return chosen_kinds(syllabus, text)[0]
    except GameError:
        raise ExerciseError("bad_cell", row=row, cell=brief(text)) from None


def _restore(sheet: Sheet, task: Task, row: Row, number: int) -> None:
    if row["code"].upper() != task.exercise.code:
        task.has_changed = True
        return
    if row["answer"]:
        task.answer, task.verdict = row["answer"], sheet.mark(task, row["answer"])
    task.tries = _count(row["tries"], number, 0, 10**6)
    task.gave_up = folded(row["result"]) in _ids_by_label("result", ("shown",))


def read_results(content: bytes, syllabus: Syllabus) -> Sheet:
    """Rebuild a student's sheet. The marks in the file are not believed."""
    if len(content) > LARGEST_FILE:
        raise ExerciseError("large_file", most=LARGEST_FILE // 10**6)
    rows = list(_rows(content))
    if not 0 < len(rows) <= MOST_EXERCISES:
        raise ExerciseError("not_results")
    _check_format(rows)
    rows.sort(key=lambda entry: _count(entry[1]["number"], entry[0], 1, MOST_EXERCISES))
    top, first = rows[0]
    if folded(first["game"]) not in (
        syllabus.name,
        *(folded(syllabus.words(lang)("title")) for lang in LANGUAGES),
    ):
        raise ExerciseError("other_game", game=brief(first["game"]))
    for number, row in rows:
        if any(folded(row[column]) != folded(first[column]) for column in ("student", "game", "edition")):
            raise ExerciseError("mixed", row=number)
    _check_none_missing(rows)
    plan = [_kind(syllabus, row["kind"], number) for number, row in rows]
    sheet = Sheet(
        syllabus, student_name(first["student"]), plan, _count(first["edition"], top, 1, MOST_EDITIONS)
    )
    for task, (number, row) in zip(sheet.tasks, rows, strict=True):
        _restore(sheet, task, row, number)
    if all(task.has_changed for task in sheet.tasks):
        raise ExerciseError("other_question", row=top)
    sheet.is_whole = bool(first[TOTAL])
    return sheet
