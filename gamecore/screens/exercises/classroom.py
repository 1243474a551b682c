"""The teacher's side: a code and sheets to hand out, and the files that a class has handed in."""

from collections.abc import Sequence
from typing import Literal

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.play.hall import is_local
from gamecore.screens.controls import Fields, text_area, text_box, tick_box, upload_button
from gamecore.screens.exercises import paper
from gamecore.screens.exercises.figures import grid
from gamecore.screens.exercises.parts import explained, file_name, notice
from gamecore.screens.markup import NOTHING, button, joined, slot, tag
from gamecore.screens.screen import Regions, Upload, Visit, command
from gamecore.teaching.exercises import spreadsheets
from gamecore.teaching.exercises.assignment import Assignment
from gamecore.teaching.exercises.gradebook import LARGEST_ARCHIVE, MOST_FILES, Gradebook
from gamecore.teaching.exercises.roster import class_list
from gamecore.teaching.exercises.sheet import ExerciseError, chosen_kinds, read_edition


class Classroom:
    def __init__(self, visit: Visit, first: Assignment) -> None:
        self._visit, self._first, self._syllabus = visit, first, first.syllabus
        self._prefix = f"exercises.{first.syllabus.name}.class."
        defaults = {"students": "", "edition": str(first.edition), "feedback": "on"}
        self._defaults = {self._prefix + name: value for name, value in defaults.items()}
        self._defaults |= {self._tick(kind): "on" for kind in first.kinds}
        self.printed = 0  # How many sheets the last command made.
        self.forget_files()

    @property
    def _words(self) -> Words:
        return self._syllabus.words(self._visit.lang)

    @property
    def _fields(self) -> Fields:
        return self._defaults | self._visit.fields

    def _tick(self, kind: str) -> str:
        """Name a kind's field. A teacher's own may be called anything, also "students"."""
        return self._prefix + "own." * (f"kind.{kind}" in self._syllabus.titles) + kind

    def _students(self) -> list[str]:
        return class_list(self._fields[f"{self._prefix}students"])

    def _kinds(self) -> list[str]:
        """Return those ticked. Until a tick changes, they have the order of the sheet on screen."""
        ticked = [kind for kind in self._syllabus.offered if self._fields.get(self._tick(kind))]
        given = list(self._first.kinds)
        return given if set(given) == set(ticked) else ticked

    def _table(self, students: Sequence[str]) -> list[list[object]]:
        return self._gradebook.table(self._words, students, self._first.count or len(self._kinds()))

    def _assignment(self) -> Assignment:
        edition, feedback = (self._fields[self._prefix + name] for name in ("edition", "feedback"))
        kinds = tuple(chosen_kinds(self._syllabus, self._kinds()))
        return Assignment(self._syllabus, kinds, self._first.count, read_edition(edition), bool(feedback))

    @command
    def print(self, what: Literal["sheets", "key"]) -> None:
        assignment = self._assignment()
        sheets = paper.class_sheets(assignment, self._students() or [""])
        page = (paper.key_page if what == "key" else paper.sheets_page)(
            sheets, self._visit.lang, assignment.code
        )
        self._visit.download(
            f"{file_name(self._syllabus.name, self._words, what, assignment.edition)}.html", page
        )
        self.printed = len(sheets)

    @command
    def collect(self, uploads: Sequence[Upload]) -> None:
        """Take files, as long as a reload could send them all again."""
        left_out = []
        for file in uploads:
            if any((file.name, file.content) == (kept.name, kept.content) for kept in self.files):
                continue
            size = sum(len(each.content) for each in (*self.files, file))
            if size > LARGEST_ARCHIVE or len(self.files) == MOST_FILES:
                left_out.append(file.name)
            else:
                self.files.append(file)
                self._gradebook.add(file.name, file.content)
        if left_out:
            limits = {"files": MOST_FILES, "size": LARGEST_ARCHIVE // 10**6}
            raise ExerciseError("table_full", names=", ".join(left_out), **limits)

    @command
    def export(self, ending: Literal["csv", "xlsx"]) -> None:
        content = spreadsheets.to_file(self._table(self._students()), ending, self._visit.lang)
        self._visit.download(f"{file_name(self._syllabus.name, self._words, 'class')}.{ending}", content)

    @property
    def has_class(self) -> bool:
        return bool(self.files or self._fields[f"{self._prefix}students"].strip())

    @property
    def private(self) -> list[str]:
        """Name what a browser keeps no longer than the tab, since the computer may be the school's."""
        return [] if self._fields.get(f"{self._prefix}keep") else ["handed_in", f"{self._prefix}students"]

    def forget_list(self) -> None:
        self._visit.fields[f"{self._prefix}students"] = ""

    def forget_files(self) -> None:
        self.files: list[Upload] = []
        self._gradebook = Gradebook(self._syllabus)

    def _sharing(self) -> Markup:
        words = self._words
        try:
            code = self._assignment().code
        except ExerciseError as error:
            return tag("small", error.text(words.lang))
        site = self._visit.site
        link = f"{site}#{words.lang}/{self._syllabus.name}/exercises/{code}"
        return joined(
            tag("b.ex-code", code),
            tag("small", words("teacher.code_help")),
            bool(site) and tag("p", words("teacher.link_help"), " ", tag("a", link, href=link)),
            is_local(site) and notice("shown", words("teacher.only_here"), is_news=False),
            tick_box(self._fields, f"{self._prefix}feedback", words("teacher.feedback")),
            not self._fields[f"{self._prefix}feedback"] and tag("small", words("teacher.no_exam")),
        )

    def _printing(self) -> Markup:
        words, fields, prefix = self._words, self._fields, self._prefix
        boxes = [tick_box(fields, self._tick(id), words(f"kind.{id}")) for id in self._syllabus.offered]
        edition = text_box(fields, f"{prefix}edition", look="ex-short", inputmode="numeric", maxlength=6)
        names = text_area(fields, f"{prefix}students", rows=6)
        return joined(
            tag("h3", words("teacher.set")),
            tag(
                "div.ex-columns",
                explained(words("teacher.students"), names, words("teacher.students_help")),
                tag("fieldset.ex-kinds", tag("legend", words("teacher.kinds")), boxes),
            ),
            bool(self._visit.site) and tick_box(fields, f"{prefix}keep", words("teacher.keep")),
            explained(words("teacher.edition"), edition, words("teacher.edition_help")),
            tag("h3", words("teacher.share")),
            tag("div.ex-share", self._sharing()),
            tag("h3", words("teacher.print")),
            tag(
                "div.ex-buttons",
                button("gc-go", "print sheets", words("teacher.sheets"), data_once=True),
                button("gc-plain", "print key", words("teacher.key"), data_once=True),
                tag("small", words("teacher.print_help")),
            ),
        )

    def _marks(self, students: Sequence[str]) -> Markup:
        words, (header, *rows) = self._words, self._table(students)
        shown = (0, 1, 2, 3, 4, -1)  # The file has a column for each kind as well.
        marked = rows[: len(rows) - len(self._gradebook.refused)]
        refused = [
            tag("li", tag("b", row[-2]), bool(row[0]) and f" ({row[0]})", ": ", row[-1])
            for row in rows[len(marked) :]
        ]
        return joined(
            tag("span.ex-anchor", data_reveal=True, data_key=len(self.files)),
            bool(marked) and grid([header[n] for n in shown], [[row[n] for n in shown] for row in marked]),
            bool(refused) and tag("ul.ex-refused", refused),
            tag(
                "div.ex-buttons",
                button("gc-go", "export csv", words("teacher.csv"), data_once=True),
                button("gc-plain", "export xlsx", words("teacher.workbook"), data_once=True),
                button("gc-plain", "forget files", words("teacher.forget")),
            ),
        )

    def render(self, told: Markup) -> Regions:
        words = self._words
        try:
            students = self._students()
        except ExerciseError as error:
            students, told = [], told or notice("wrong", error.text(words.lang), is_news=False)
        page = tag(
            "div.ex-page",
            self._printing(),
            told or (self.printed > 0 and notice("right", words("teacher.made", sheets=self.printed))),
            tag("h3", words("teacher.collect")),
            tag("p", words("teacher.collect_help")),
            tag("div.ex-buttons", upload_button("gc-go", "collect", words("teacher.upload"), multiple=True)),
            slot("div.ex-marks", "marks"),
        )
        return {"page": page, "marks": self._marks(students) if self.files else NOTHING}
