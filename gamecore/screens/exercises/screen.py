"""The screen on which a student works through a sheet, and a teacher prints and collects."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from markupsafe import Markup

from gamecore.screens.exercises.classroom import Classroom
from gamecore.screens.exercises.device import Device, Work
from gamecore.screens.exercises.figures import style_sheets
from gamecore.screens.exercises.pages import Pages
from gamecore.screens.exercises.parts import confirmation, file_name, notice
from gamecore.screens.markup import NOTHING, slot, tag
from gamecore.screens.screen import Regions, Screen, Upload, Visit, command
from gamecore.teaching.answers import LONGEST
from gamecore.teaching.exercises.assignment import Assignment, looks_like_code, read_code
from gamecore.teaching.exercises.handing_in import read_results, results_csv
from gamecore.teaching.exercises.marking import UNREADABLE, Verdict
from gamecore.teaching.exercises.sheet import (
    MOST_EDITIONS,
    ExerciseError,
    Sheet,
    read_edition,
    student_name,
)

Tab = Literal["exercises", "results", "teacher"]


class Memory(msgspec.Struct):
    works: Annotated[list[Work], msgspec.Meta(min_length=1)]
    last_id: int
    is_started: bool
    tab: Tab
    index: int
    is_unreadable: bool
    handed_in: list[Upload] = []
    code: str = ""
    private: list[str] = []  # Keys and fields that last only as long as the tab. See browser_storage.js.


class ExercisesScreen(Screen):
    """With a teacher's `code`, it is a student's: the code decides the exercises, and there is no key."""

    def __init__(
        self, visit: Visit, given: Assignment, seed: str | int | None = None, code: str | None = None
    ) -> None:
        self.visit, self._given, self._needs_code = visit, given, code is not None
        self._assigned: Assignment | None = None  # What a code has put in the place of `given`.
        sheet = Sheet(given.syllabus, "" if seed is None else student_name(seed), given.plan, given.edition)
        self._device, self._classroom = Device(sheet, visit.fields), Classroom(visit, given)
        self._name_field, self._set_field = (f"exercises.{sheet.game}.{n}" for n in ("student", "edition"))
        visit.fields.setdefault(self._set_field, str(sheet.edition))
        self._is_started, self._index = seed is not None, 0
        self._tab: Tab = "exercises"
        self._unread = "", ""  # The exercise and the answer that the student was last told could not be read.
        self._clear_replies()
        self._is_fixed = False  # Once a link or a cell has given a good code, no other can be typed.
        if code is not None:
            visit.fields[self._set_field] = code
            try:
                self._assign(assigned := read_code(given.syllabus, code))
                self._device.sheet = Sheet(given.syllabus, sheet.student, assigned.plan, assigned.edition)
                self._is_fixed = True
            except ExerciseError as error:
                self._problems.append(("", error))

    def _assign(self, assigned: Assignment | None) -> None:
        self._assigned, self._device.only_plan = assigned, assigned.plan if assigned else None

    @property
    def assignment(self) -> Assignment:
        return self._assigned or self._given

    @property
    def feedback(self) -> bool:
        return self.assignment.feedback and self._given.feedback

    @property
    def has_code(self) -> bool:
        return self._needs_code or self._assigned is not None

    def _clear_replies(self) -> None:
        """Drop what is shown only until the next command."""
        self._verdict: Verdict | None = None  # Of what was just typed, even if it could not be read.
        self._problems: list[tuple[str, ExerciseError]] = []  # Each with the name of its file, if any.
        self._found: list[Work] = []  # Under the name just given, but perhaps somebody else's.
        self._is_erasing = False
        self._forgetting = ""  # What of the teacher's the question is about.
        self._classroom.printed = 0

    @property
    def sheet(self) -> Sheet:
        return self._device.sheet

    @property
    def _pages(self) -> Pages:
        return Pages(self.sheet, self.visit.lang, self.feedback, self.has_code)

    @property
    def _stamp(self) -> str:
        """Names the exercise on show, so that a click on an earlier one's button is ignored."""
        return f"{self._device.id}.{self._index}"

    @property
    def _draft_name(self) -> str:
        return self._device.draft_name(self._index)

    @property
    def _draft(self) -> str:
        return self.visit.fields.get(self._draft_name, self.sheet.tasks[self._index].answer)

    @property
    def _tabs(self) -> list[str]:
        return [
            "exercises",
            *["results"] * self._is_started,
            *["teacher"] * (self.feedback and not self.has_code),
        ]

    def parts(self) -> Iterable[object]:
        return [self, self._classroom] if "teacher" in self._tabs else [self]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        self._clear_replies()
        try:
            super().handle(text, uploads)
        except ExerciseError as error:
            self._problems.append(("", error))

    # Answering.

    def answer(self, index: int, text: str) -> str:
        """Answer any exercise as if on the screen, and return the verdict in words."""
        self._clear_replies()
        self._is_started, self._tab, self._index = True, "exercises", index
        if not text.strip():
            return self._pages.words("result.open")
        return self._pages.verdict(self.sheet.tasks[index], self._record(text))

    def _record(self, text: str) -> Verdict:
        self._verdict = self.sheet.answer(self.sheet.tasks[self._index], text, final=self.feedback)
        if self._verdict == UNREADABLE:
            self.visit.fields[self._draft_name] = text[:LONGEST]
            self._unread = self._stamp, self._draft
        else:
            self.visit.fields.pop(self._draft_name, None)
        return self._verdict

    def _leave(self) -> None:
        """Count what was typed on the exercise on show, though Check was not pressed."""
        task = self.sheet.tasks[self._index]
        if self._is_started and self._tab == "exercises" and self._draft.strip() not in ("", task.answer):
            self._record(self._draft)
        self._verdict = None

    @command
    def onward(self, stamp: str) -> None:
        """An answer that cannot be read stops the student, once."""
        if stamp != self._stamp:
            return
        task, draft = self.sheet.tasks[self._index], self._draft
        is_open = draft.strip() and not (self.feedback and task.is_settled)
        if is_open and self._unread != (stamp, draft) and self.sheet.mark(task, draft) == UNREADABLE:
            self._record(draft)
        elif self._index + 1 < len(self.sheet.tasks):
            self.go(self._index + 1)
        else:
            self.tab("results")

    @command
    def check(self, stamp: str) -> None:
        if stamp == self._stamp and self._draft.strip():
            self._record(self._draft)

    @command
    def write(self, stamp: str, option: int) -> None:
        """Put one of the names on offer into the answer."""
        answer = self.sheet.tasks[self._index].exercise.answer
        names = self._pages.options(answer)
        if stamp == self._stamp and option in range(len(names)):
            before = "" if answer.form == "pick" else self._draft.rstrip(", ")
            text = (before and f"{before}, ") + names[option] + " " * (answer.form == "amounts")
            self.visit.fields[self._draft_name] = text[:LONGEST]

    @command
    def solve(self, stamp: str) -> None:
        task = self.sheet.tasks[self._index]
        if stamp == self._stamp and self.feedback and not task.is_settled:
            task.gave_up = True

    @command
    def go(self, index: int) -> None:
        if index in range(len(self.sheet.tasks)):
            self._leave()
            self._tab, self._index = "exercises", index

    @command
    def tab(self, tab: Tab) -> None:
        if tab in self._tabs:
            self._leave()
            self._tab = tab

    @command
    def hand_in(self) -> None:
        if self._is_started:
            sheet = self.sheet
            name = file_name(sheet.game, self._pages.words, "results", sheet.edition, sheet.student)
            self.visit.download(f"{name}.csv", results_csv(sheet, self.visit.lang, self.feedback))

    # Whose sheet is on show.

    def _show(self, sheet: Sheet, replaces: Work | None = None) -> None:
        self._device.show(sheet, replaces)
        self._is_started, self._tab, self._index = True, "exercises", 0

    def _ask_name(self, student: str, edition: int) -> None:
        chosen = self._assigned.code if self._assigned else str(edition)
        self.visit.fields.update({self._name_field: student, self._set_field: chosen})
        self._is_started, self._tab = False, "exercises"

    def _typed(self) -> tuple[str, int]:
        """Return the name and the set in the form, and follow a code if that is what was typed."""
        name, chosen = (self.visit.fields.get(field, "") for field in (self._name_field, self._set_field))
        if self._is_fixed:
            return student_name(name), self.assignment.edition
        student, is_code = student_name(name), self._needs_code or looks_like_code(chosen)
        assigned = read_code(self._given.syllabus, chosen) if is_code else None
        edition = assigned.edition if assigned else read_edition(chosen)
        self._assign(assigned)
        return student, edition

    @command
    def change(self) -> None:
        self._leave()
        self._ask_name(self.sheet.student, self.sheet.edition)

    @command
    def next_student(self) -> None:
        self._leave()
        self._show(Sheet(self.sheet.syllabus, "", self.assignment.plan, self.assignment.edition))
        self._device.put_away()
        self.change()
        if self._classroom.has_class:
            self.forget("class")

    @command
    def forget(self, what: Literal["files", "class"], is_confirmed: bool = False) -> None:
        self._forgetting = "" if is_confirmed else what
        if is_confirmed:
            self._classroom.forget_files()
            if what == "class":
                self._classroom.forget_list()

    @command
    def start(self) -> None:
        """Open the sheet for the name and set in the form. Work that was put away is only offered."""
        if own := self._device.own(*self._typed()):
            self.carry_on(own.id)
        elif found := self._device.under(*self._typed()):
            self._found = found
        else:
            self.afresh()

    @command
    def carry_on(self, id: int) -> None:
        student, edition = self._typed()
        for work in self._device.under(student, edition):
            if work.id == id:
                self._show(msgspec.structs.replace(work, student=student).sheet(self.sheet.syllabus), work)

    @command
    def afresh(self) -> None:
        student, edition = self._typed()
        if not (self._is_started or self._device.own(student, edition)):
            self._show(Sheet(self.sheet.syllabus, student, self.assignment.plan, edition))

    @command
    def another(self) -> None:
        self._ask_name(self.sheet.student, self.sheet.edition % MOST_EDITIONS + 1)
        self.start()

    @command
    def resume(self, uploads: Sequence[Upload]) -> None:
        for file in uploads:
            try:
                sheet = read_results(file.content, self.sheet.syllabus)
                if self.has_code and (sheet.plan, sheet.edition) != (
                    self.assignment.plan,
                    self.assignment.edition,
                ):
                    raise ExerciseError("other_set")
            except ExerciseError as error:
                self._problems.append((f"{file.name}: ", error))
                continue
            if own := self._device.own(sheet.student, sheet.edition):
                sheet.keep_work_of(own.sheet(sheet.syllabus))
            # A file of other kinds cannot hold all that was done here, which then stays as it is.
            self._show(sheet, own if own and own.plan == sheet.plan else None)

    @command
    def erase(self, id: int, is_confirmed: bool = False) -> None:
        if id == self._device.id and is_confirmed:
            self._device.erase()
            self.next_student()
        else:
            self._is_erasing = id == self._device.id

    # Showing and remembering.

    @property
    def stylesheets(self) -> Sequence[Path]:
        return style_sheets(self.sheet.syllabus)

    def _page(self, pages: Pages, told: Markup) -> Regions:
        if self._tab == "teacher":
            return self._classroom.render(told)
        if not self._is_started:
            names = self._name_field, None if self._is_fixed else self._set_field
            return {"page": pages.start(self.visit.fields, *names, self._found, told)}
        if self._tab == "results":
            return {"page": pages.results(self._device.id, self._is_erasing)}
        return pages.exercise(self._index, self._stamp, self._draft_name, self._draft, self._verdict)

    def render(self) -> Regions:
        told = NOTHING.join(notice("wrong", file, why.text(self.visit.lang)) for file, why in self._problems)
        words, tasks = self._pages.words, enumerate(self.sheet.tasks, 1)
        if what := self._forgetting:
            told += confirmation(words, f"teacher.forget_{what}", f"forget {what} true", f"tab {self._tab}")
        changed = [str(number) for number, task in tasks if task.has_changed and task.status == "open"]
        warning = (
            tag("p.gc-warning", words("desk.changed", numbers=", ".join(changed))) if changed else NOTHING
        )
        frame = tag("div.ex-frame", slot("div.ex-top", "top"), slot("div", "banner"), slot("div", "page"))
        top = self._pages.top(self._tabs, self._tab, self._is_started)
        return {"": tag("div.gc.ex", frame), "top": top, "banner": warning, **self._page(self._pages, told)}

    def text(self) -> str:
        return self._pages.text()

    def memory(self) -> Memory:
        place = self._is_started, self._tab, self._index, self._verdict == UNREADABLE
        code = self._assigned.code if self._assigned else ""
        device, classroom = self._device, self._classroom
        return Memory(device.works(), device.last_id, *place, classroom.files, code, classroom.private)

    def restore(self, memory: Memory) -> None:
        self._device.restore(memory.works, memory.last_id)
        if memory.code and not self._is_fixed:
            self._assign(read_code(self._given.syllabus, memory.code))
        self._is_started = memory.is_started
        self._index = memory.index if memory.index in range(len(self.sheet.tasks)) else 0
        self._tab = memory.tab if memory.tab in self._tabs else "exercises"
        self._verdict = UNREADABLE if memory.is_unreadable else None
        self._classroom.collect(memory.handed_in)
