"""What a student sees: the start, one exercise, and the results."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from gamecore.engine.words import Phrase, Words
from gamecore.screens.controls import Fields, language_button, text_box, upload_button
from gamecore.screens.exercises.device import Work
from gamecore.screens.exercises.figures import painted
from gamecore.screens.exercises.parts import confirmation, explained, notice, written
from gamecore.screens.markup import button, joined, slot, tag, when
from gamecore.screens.screen import Regions
from gamecore.teaching.answers import LONGEST
from gamecore.teaching.exercises.marking import Answer, Verdict
from gamecore.teaching.exercises.model import Line
from gamecore.teaching.exercises.sheet import LONGEST_NAME, Sheet, Task
from gamecore.teaching.rulebook import rulebook

_SIGNS = {"right": "✓", "wrong": "✗", "shown": "–", "given": "•"}  # So that colour is never the only sign.
_MOST_OPTIONS = 14


@dataclass(frozen=True)
class Pages:
    sheet: Sheet
    lang: str
    feedback: bool  # Whether marks and solutions are shown.
    is_assigned: bool  # Whether a teacher's code has decided the set.

    @property
    def words(self) -> Words:
        return self.sheet.words[self.lang]

    def status(self, task: Task) -> str:
        return task.status if self.feedback or task.status == "open" else "given"

    def tally(self) -> str:
        tasks = self.sheet.tasks
        if self.feedback:
            return self.words("sheet.summary", right=self.sheet.score, total=len(tasks))
        return self.words(
            "sheet.answered", answered=sum(bool(task.answer) for task in tasks), total=len(tasks)
        )

    def heading(self) -> str:
        return self.words("sheet.heading", title=self.words("title"))

    def about(self) -> str:
        name = self.sheet.student or self.words("sheet.anonymous")
        return f"{name} · {self.words('sheet.edition', edition=self.sheet.edition)}"

    def text(self) -> str:
        lines = [f"{self.heading()} ({self.about()}). {self.tally()}"]
        for number, task in enumerate(self.sheet.tasks, 1):
            lines.append(f"{number}. {self.sheet.say(task.exercise.question, self.lang)}")
            if task.status != "open":
                lines.append(f"   {task.answer or '–'} ({self.words(f'result.{self.status(task)}')})")
        return "\n".join(lines)

    def top(self, tabs: Sequence[str], tab: str, is_started: bool) -> Markup:
        words = self.words
        who = is_started and tag(
            "div.ex-who",
            button("", "change", self.about(), title=words("desk.change")),
            button("gc-tool", "next_student", words("desk.next_student"), title=words("desk.put_away")),
        )
        links = [button("ex-tab", f"tab {name}", words(f"tab.{name}"), pressed=name == tab) for name in tabs]
        title = tag("div.ex-title", tag("b", self.heading()), who)
        return joined(title, tag("nav", links), language_button("ex-tab", words))

    def _whose(self, found: Sequence[Work]) -> Markup:
        words = self.words
        labels = [words("desk.carry_on", done=len(work.attempts), total=len(work.plan)) for work in found]
        earlier = [
            button("gc-plain", f"carry_on {work.id}", label, data_once=True)
            for work, label in zip(found, labels, strict=True)
        ]
        return joined(
            notice("shown", words("desk.found" if found[0].student else "desk.found_unnamed")),
            tag(
                "div.ex-buttons", earlier, button("gc-plain", "afresh", words("desk.afresh"), data_once=True)
            ),
        )

    def start(
        self, fields: Fields, name: str, edition: str | None, found: Sequence[Work], told: Markup
    ) -> Markup:
        """`name` and `edition` name the two fields. There is no second where the set is decided."""
        words, box = self.words, text_box(fields, name, send="start", maxlength=LONGEST_NAME, data_focus=True)
        return tag(
            "div.ex-page.ex-start",
            tag("p.ex-question", words("desk.welcome")),
            explained(words("desk.name"), box, words("desk.optional")),
            edition
            and explained(
                words("desk.edition"), text_box(fields, edition, send="start"), words("desk.edition_help")
            ),
            tag(
                "div.ex-buttons",
                button("gc-go", "start", words("desk.start")),
                upload_button("gc-plain", "resume", words("desk.resume")),
            ),
            self._whose(found) if found else told,
        )

    def _steps(self, current: int) -> Markup:
        words, steps = self.words, []
        for index, task in enumerate(self.sheet.tasks):
            status = self.status(task)
            steps.append(
                button(
                    f"ex-step.ex-{status}",
                    f"go {index}",
                    index + 1,
                    status in _SIGNS and tag("i", _SIGNS[status]),
                    title=f"{words(f'kind.{task.kind}')}: {words(f'result.{status}')}",
                    aria_current=index == current and "step",
                )
            )
        return joined(steps, tag("small", self.tally()))

    def options(self, answer: Answer) -> list[str]:
        """Return the names that can be tapped into an answer."""
        names = [self.sheet.say(name, self.lang) for name in answer.options().values()]
        return [] if len(names) > _MOST_OPTIONS else sorted(names) if answer.form == "route" else names

    def _entry(self, answer: Answer, stamp: str, name: str, draft: str) -> Markup:
        words, check = self.words, f"check {stamp}"
        hints = {"aria_label": words("desk.answer"), "placeholder": words("desk.answer")}
        box = text_box({name: draft}, name, send=check, maxlength=LONGEST, data_focus=True, **hints)
        label = words("desk.check" if self.feedback else "desk.record")
        has_numbers = answer.form == "amounts"
        chips = [
            button("ex-option", f"write {stamp} {number}", option, data_once=True, data_types=has_numbers)
            for number, option in enumerate(self.options(answer))
        ]
        return joined(
            tag("div.ex-entry", box, button("gc-go", check, label, data_once=True)),
            tag("small", answer.how(words)),
            bool(chips) and tag("div.ex-options", chips),
        )

    def verdict(self, task: Task, verdict: Verdict) -> str:
        if verdict.outcome == "unreadable":
            how = task.exercise.answer.how(self.words)
            return self.words("verdict.unreadable", how=how[:1].lower() + how[1:])
        if not self.feedback:
            return self.words("verdict.given")
        if verdict.outcome == "right":
            return self.words("verdict.right")
        return self.words("verdict.wrong", remark=verdict.remark or Phrase("remark.again"))

    def _line(self, step: Line) -> Markup:
        if not step.rule:
            return tag("li", tag("p", written(self.sheet, step.phrase, self.lang)))
        rule = rulebook(self.sheet.game, self.lang)[step.rule]
        basis = tag("small", self.words(f"rule.{rule.basis}"))
        summary = tag(
            "summary",
            tag("span", self.sheet.say(step.phrase, self.lang)),
            tag("span.gc-chip", step.rule),
            title=self.words("desk.open_rule"),
        )
        return tag("li", tag("details", summary, tag("p.ex-rule", rule.text, " ", basis)))

    def _solution(self, task: Task, is_news: bool) -> Markup:
        words, exercise = self.words, task.exercise
        if task.status == "right":
            banner = notice(
                "right", tag("b", "✓ ", words("verdict.right")), " ", task.answer, is_news=is_news
            )
        else:
            banner = notice("shown", words("desk.key", answer=exercise.answer.model(words)), is_news=is_news)
        working = tag("h4", words("desk.worked")), tag("ol.ex-working", map(self._line, exercise.working))
        return joined(banner, bool(exercise.working) and working)

    def exercise(self, index: int, stamp: str, name: str, draft: str, last: Verdict | None) -> Regions:
        """`name` is that of the answer's field, and `last` the verdict on what has just been typed."""
        words, tasks, task = self.words, self.sheet.tasks, self.sheet.tasks[index]
        is_done = self.feedback and task.is_settled
        verdict = last or task.verdict
        if is_done:
            work = self._solution(task, bool(last))
        else:
            look = verdict and (
                verdict.outcome if self.feedback or verdict.outcome == "unreadable" else "given"
            )
            told = verdict and notice(str(look), self.verdict(task, verdict), is_news=bool(last))
            work = joined(self._entry(task.exercise.answer, stamp, name, draft), told)
        onward = words("desk.next" if index + 1 < len(tasks) else "desk.finish")
        warning = tag("small", words("desk.forfeits"))
        give_up = button("ex-link", f"solve {stamp}", words("desk.solution"), warning, data_once=True)
        style = "gc-go" if is_done else "gc-plain"
        foot = tag(
            "div.ex-foot",
            self.feedback and not is_done and give_up,
            button(style, f"onward {stamp}", onward, " ›", data_focus=is_done, data_once=True),
        )
        question = tag(
            "div.ex-asked",
            tag("small", words("sheet.position", number=index + 1, total=len(tasks))),
            tag("h3", words(f"kind.{task.kind}")),
            tag("p.ex-question", written(self.sheet, task.exercise.question, self.lang)),
        )
        figures = painted(self.sheet.game, task.exercise, words)
        card = tag("div.ex-card", question, figures, slot("div.ex-work", "work"), data_key=stamp)
        # A long solution leaves a phone far below the next question.
        steps = slot("div.ex-steps", "steps", data_key=stamp)
        return {
            "page": joined(steps, card),
            "steps": joined(tag("span.ex-anchor", data_reveal=not last), self._steps(index)),
            "work": joined(work, foot),
        }

    def results(self, id: int, is_erasing: bool) -> Markup:
        words, rows = self.words, []
        for index, task in enumerate(self.sheet.tasks):
            status = self.status(task)
            tries = f" · {words('desk.tries', tries=task.tries)}" if task.tries > 1 else ""
            rows.append(
                button(
                    f"ex-result{when(status != 'open', f'ex-{status}')}",
                    f"go {index}",
                    tag("i", _SIGNS.get(status, index + 1)),
                    tag(
                        "span",
                        tag("b", words(f"kind.{task.kind}")),
                        tag("small", words(f"result.{status}"), tries),
                    ),
                    tag("span", task.answer),
                )
            )
        return tag(
            "div.ex-page",
            tag("h3", self.tally()),
            tag("div.ex-results", rows),
            tag("p", words("desk.hand_in_help")),
            tag(
                "div.ex-buttons",
                button("gc-go", "hand_in", words("desk.hand_in"), data_once=True),
                self.feedback
                and not self.is_assigned
                and button("gc-plain", "another", words("desk.another"), data_once=True),
                button("gc-plain", f"erase {id}", words("desk.erase"), data_once=True),
            ),
            is_erasing and confirmation(words, "desk.erase_sure", f"erase {id} true", "tab results"),
        )
