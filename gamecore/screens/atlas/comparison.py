"""The card that compares bots' games on a changed map and on the original. It fills in as they play."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from threading import Event

from markupsafe import Markup

from gamecore.engine.words import Words, capitalised
from gamecore.errors import GameError
from gamecore.maps.notes import explain
from gamecore.play.job import Job
from gamecore.screens.atlas.desk import Desk
from gamecore.screens.form import Form
from gamecore.screens.markup import button, tag
from gamecore.screens.screen import Visit, command
from gamecore.study.estimates import verdict
from gamecore.study.trial import Difference, Trial

MOST_GAMES = 2000  # On each board.


class Comparison(Form):
    def __init__(self, trial: Trial, desk: Desk, visit: Visit) -> None:
        self.trial, self._desk, self._visit = trial, desk, visit
        self.games = 0  # That are wanted.
        self._job: Job[None] | None = None
        self._problem: GameError | None = None

    def run(self, games: int) -> None:
        self.stop()
        self.games, stopped = min(games, MOST_GAMES), Event()
        if len(self.trial.pairs) < self.games:
            steps = self.trial.play(self.games, lambda: not stopped.is_set())
            self._job = Job(steps, stopped.set, self._visit.timeout)
            self.poll()

    @command
    def more(self) -> None:
        if not self._job:
            self.run(self.games + self.trial.changed.trial_games)

    @command
    def stop(self) -> None:
        if self._job:
            self._job.abandon()
            self._job, self.games = None, len(self.trial.pairs)

    def poll(self) -> None:
        if (job := self._job) and job.is_ready(self._visit.timeout):
            self._job = None
            try:
                job.result()
            except GameError as error:
                self._problem = error

    def _label(self, found: Difference) -> str:
        words, folder = self._desk.words, self.trial.definition.state_type.data_folder
        if not found.id:
            return words(f"trial.{found.group}")
        if found.group == "line":
            return capitalised(Words(words.lang, [folder] if folder else [])(f"score.{found.id}"))
        return (
            words.name(found.id) if found.group == self.trial.changed.trial_counts else words.start(found.id)
        )

    def _cells(self, found: Difference) -> list[str]:
        """Return the figures before and after, the change, and its interval."""
        words, scale = self._desk.words, 100 if found.group == "first" else 1
        decimals = 0 if scale > 1 or found.before >= 200 else 1 if found.before >= 10 else 2

        def figure(value: float, sign: str = "") -> str:
            text = words.format_field(float(scale * value), f"{sign}z.{decimals}f")
            return text.replace("-", "−") + "%" * (scale > 1)

        change = partial(figure, sign="+")
        span = words("trial.range", low=change(found.low), high=change(found.high))
        known = "" if math.isinf(found.high) else span
        return [figure(found.before), figure(found.after), change(found.after - found.before), known]

    def _rows(self, differences: list[Difference]) -> Iterator[Markup]:
        words = self._desk.words
        heads = words("what_if.before"), words("what_if.after"), words("trial.change")
        yield tag("tr", tag("td"), [tag("th", head) for head in heads])
        for group, rows in groupby(differences, lambda found: found.group):
            if group not in ("score", "first"):
                yield tag("tr", tag("th.gc-group", words(f"trial.{group}"), colspan=4))
            for found in rows:
                before, after, change, span = self._cells(found)
                sign = {"higher": "▲ ", "lower": "▼ "}.get(verdict(found.low, found.high))
                shown = [tag("b", sign, change) if sign else change, tag("small", span)]
                yield tag("tr", [tag("td", cell) for cell in (self._label(found), before, after, shown)])

    def _status(self) -> str:
        words, trial = self._desk.words, self.trial
        if self._job:
            return words("trial.running", done=len(trial.pairs), games=self.games)
        status = words("trial.done", n=len(trial.pairs), players=trial.players)
        status += " " + words("trial.bot", bot=words(f"bot.{trial.definition.default_bot}"))
        turns = trial.changed.trial_options.get("max_turns")
        return f"{status} {words('trial.turns', turns=turns)}" if turns else status

    def render(self, words: Words) -> Markup:
        differences = self.trial.differences()
        if self._problem:
            self.message, self.is_problem = explain(self._problem, words.lang), True
        if self._job:
            action = button("gc-plain", "stop", words("trial.stop"), data_poll=True)
        else:
            action = button("gc-plain", "more", words("trial.more"), disabled=self.games >= MOST_GAMES)
        table = tag("table.gc-figures.gc-trial", self._rows(differences))
        return self.card(
            words("trial.compared"),
            words,
            [table, tag("small.gc-note", words("trial.about"))] if differences else None,
            foot=tag("div.gc-line", tag("small.gc-grow", self._status()), action),
        )

    def text(self) -> str:
        rows = (" ".join([self._label(found), *self._cells(found)]) for found in self.trial.differences())
        return "\n".join([self._status(), *rows])
