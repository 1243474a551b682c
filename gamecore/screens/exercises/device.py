"""The sheets worked on at one device, which several students may use in turn."""

from typing import Annotated

import msgspec

from gamecore.teaching.exercises.model import Syllabus
from gamecore.teaching.exercises.sheet import MOST_EXERCISES, Sheet, chosen_kinds, owner_of


class Attempt(msgspec.Struct, array_like=True):
    code: str  # Of the question, which another release may have changed.
    answer: str
    tries: int
    gave_up: bool


class Work(msgspec.Struct):
    """A sheet as it is stored. The questions and the marks are worked out again."""

    id: int
    student: str
    edition: int
    plan: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MOST_EXERCISES)]
    attempts: dict[int, Attempt] = {}  # By the index of the exercise.
    is_put_away: bool = False  # Another student has had the device since.

    @classmethod
    def of(cls, id: int, sheet: Sheet) -> "Work":
        attempts = {
            index: Attempt(task.exercise.code, task.answer, task.tries, task.gave_up)
            for index, task in enumerate(sheet.tasks)
            if task.status != "open"
        }
        return cls(id, sheet.student, sheet.edition, sheet.plan, attempts)

    def sheet(self, syllabus: Syllabus) -> Sheet:
        chosen_kinds(syllabus, self.plan)
        sheet = Sheet(syllabus, self.student, self.plan, self.edition)
        for index, task in enumerate(sheet.tasks):
            if (attempt := self.attempts.get(index)) and attempt.code == task.exercise.code:
                if attempt.answer:
                    sheet.answer(task, attempt.answer)
                task.tries, task.gave_up = attempt.tries, attempt.gave_up
            elif attempt:
                task.has_changed = True
        return sheet


class Device:
    """Holds the sheet on show, and every earlier one with something written on it."""

    def __init__(self, sheet: Sheet, fields: dict[str, str]) -> None:
        self.sheet, self._fields = sheet, fields
        self.id = self.last_id = 0
        self._earlier: list[Work] = []
        self.only_plan: list[str] | None = None  # Under a teacher's code, other work is not offered.

    def draft_name(self, index: int) -> str:
        """Name the field for an answer that is not recorded yet. No two sheets share one."""
        return f"exercises.{self.sheet.game}.{self.id}.{index}.answer"

    def works(self) -> list[Work]:
        """Return them all, with the one on show last."""
        return [*self._earlier, Work.of(self.id, self.sheet)]

    def restore(self, works: list[Work], last_id: int) -> None:
        self.sheet = works[-1].sheet(self.sheet.syllabus)
        self._earlier, self.id, self.last_id = works[:-1], works[-1].id, last_id

    def _written(self) -> list[Work]:
        drafts = (self._fields.get(self.draft_name(index)) for index in range(len(self.sheet.tasks)))
        works = self.works()
        return works if works[-1].attempts or any(drafts) else works[:-1]

    def under(self, student: str, edition: int) -> list[Work]:
        owner = owner_of(student, edition)
        works = (work for work in self._written() if self.only_plan in (None, work.plan))
        return [work for work in works if owner_of(work.student, work.edition) == owner]

    def own(self, student: str, edition: int) -> Work | None:
        """Return what the student at the device has done on this set, since they sat down."""
        return next((work for work in self.under(student, edition)[::-1] if not work.is_put_away), None)

    def show(self, sheet: Sheet, replaces: Work | None = None) -> None:
        is_another_student = owner_of(sheet.student, 0) != owner_of(self.sheet.student, 0)
        self.last_id += 1
        id = replaces.id if replaces else self.last_id
        self._earlier = [work for work in self._written() if work.id != id]
        self.sheet, self.id = sheet, id
        if is_another_student:
            self.put_away()

    def put_away(self) -> None:
        for work in self._earlier:
            work.is_put_away = True

    def erase(self) -> None:
        """Leave nothing written on the sheet on show."""
        for index in range(len(self.sheet.tasks)):
            self._fields.pop(self.draft_name(index), None)
        self.sheet = Sheet(self.sheet.syllabus, self.sheet.student, self.sheet.plan, self.sheet.edition)
