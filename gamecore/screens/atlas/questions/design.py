"""A designer's questions: how the map hangs together, whether it is fair, and what a change would do."""

from typing import Literal

from markupsafe import Markup

from gamecore.engine.words import capitalised
from gamecore.errors import GameError
from gamecore.maps.changes import described
from gamecore.maps.notes import explain
from gamecore.maps.reports import Report
from gamecore.maps.starts import Fairness, judge, marked_starts, numeric_columns
from gamecore.numerals import decimal_cell, readings
from gamecore.screens.atlas import overlays
from gamecore.screens.atlas.desk import Desk, Edit, Step
from gamecore.screens.atlas.overlays import PALETTE, RAMP, Overlay
from gamecore.screens.atlas.questions.base import (
    MOST_LISTED,
    Answer,
    Aspect,
    Index,
    Question,
    bar,
    section,
    switch,
    table,
)
from gamecore.screens.markup import button, slot, tag
from gamecore.screens.screen import command

MOST_COST = 10**12
COST = "atlas.cost"


class NetworkQuestion(Question):
    icon = "swap"
    most_picks = 1

    @command
    def aspect(self, name: Aspect) -> None:
        self.choices.aspect = name

    def _parts(self, report: Report) -> Answer:
        words = self.desk.words
        body: list[object] = []
        if len(self.desk.kinds) > 1:
            head = ("", *(words(f"measure.{column}") for column in ("places", "components", "largest")))
            rows = (
                (words.term("kind", kind), sum(sizes), len(sizes), max(sizes, default=0))
                for kind, alone in report.reports_by_kind().items()
                for sizes in [[*map(len, alone.joined_components)]]
            )
            body.append(section(words("network.each_kind"), table(head, rows)))
        for island in [island for island in report.islands if len(island) > 1][:20]:
            body.append(section(words("network.island", n=len(island)), self.place_list(island[:12])))
        if alone := [island[0] for island in report.islands if len(island) == 1]:
            body.append(section(words("network.alone"), self.place_list(alone)))
        prompt = (
            words("network.largest", n=len(report.components[0]))
            if report.islands
            else words("network.whole")
        )
        return Answer(
            words.count(len(report.components), "parts"), prompt, body, overlays.of_parts(report, words)
        )

    def _weak_points(self, report: Report) -> Answer:
        words = self.desk.words
        bridges = [tag("div", f"{words.name(a)} – {words.name(b)}") for a, b in report.bridges[:MOST_LISTED]]
        body: list[object] = [
            section(
                words("network.chokepoints"),
                self.place_list(report.chokepoints) if report.chokepoints else words("list.empty"),
            ),
            section(words("network.bridges"), bridges or words("list.empty")),
        ]
        heading = words("network.weak_count", places=len(report.chokepoints), connections=len(report.bridges))
        return Answer(heading, words("network.weak_about"), body, overlays.of_weak_points(report, words))

    def _busiest(self, report: Report) -> Answer:
        words, shares = self.desk.words, report.traffic.betweenness
        top = report.busiest()[:12]
        most = max(shares.values()) or 1
        body: list[object] = [
            report.sampled and tag("p.gc-facts", words("network.sampled", n=report.sampled))
        ]
        body += [bar(self.place_button(p), shares[p] / most, RAMP[4], f"{shares[p]:.0%}") for p in top]
        return Answer(
            words("network.busy"), words("network.busy_about"), body, overlays.of_traffic(shares, words)
        )

    def answer(self) -> Answer:
        aspects = {"weak": self._weak_points, "parts": self._parts, "busy": self._busiest}
        answer = aspects[self.choices.aspect](self.desk.report)
        answer.tools = [
            switch(f"aspect {a}", a == self.choices.aspect, self.desk.words(f"network.{a}")) for a in aspects
        ]
        if self.choices.aspect != "busy" and (direction := self.desk.report.direction):
            answer.body.append(tag("small.gc-note", direction.text(self.desk.words.lang)))
        answer.overlay.chosen = list(self.picks)
        return answer


class FairnessQuestion(Question):
    icon = "flag"
    most_picks = len(PALETTE)
    toggles = True

    @command
    def value(self, column: str = "") -> None:
        if not column or column in numeric_columns(self.desk.graph):
            self.choices.value = column

    def _column(self) -> str | None:
        """Return the column by which the starts are compared; None to count places."""
        wanted = self.desk.guide.worth if self.choices.value is None else self.choices.value
        return wanted if wanted in numeric_columns(self.desk.graph) else None

    def result(self) -> Fairness | None:
        graph = self.desk.graph
        starts = {place: [place] for place in self.picks} or marked_starts(graph)
        return judge(self.desk.network, starts, self._column()) if len(starts) > 1 else None

    def answer(self) -> Answer:
        desk, words = self.desk, self.desk.words
        columns = numeric_columns(desk.graph)[:8]
        value = self._column() or ""
        labels = {"": words("fairness.places")} | {column: words.term("column", column) for column in columns}
        choices = [switch(f"value {column}", column == value, label) for column, label in labels.items()]
        worth: list[object] = (
            [section(words("fairness.count"), tag("div.gc-tools", choices))] if columns else []
        )
        if (result := self.result()) is None:
            body = [tag("p", words("fairness.about")), *worth]
            return Answer(
                words("fairness.title"),
                words("fairness.pick"),
                body,
                Overlay(chosen=list(self.picks)),
                is_waiting=True,
            )
        colours, most = overlays.start_colours(result), max(*result.worth.values(), 1e-9)
        bars = [
            bar(words.start(start), total / most, colours[start], words.number(round(total, 1)))
            for start, total in result.worth.items()
        ]
        overlay = overlays.of_fairness(result, words)
        overlay.legend, overlay.chosen = overlay.legend[-1:], list(self.picks)
        body = [*bars, *worth, tag("small.gc-note", words("fairness.about"))]
        return Answer(
            words("fairness.title"), result.finding(words.lang), body, overlay, footnote=words("fairness.own")
        )


def edit_note(desk: Desk, edit: Edit) -> Markup:
    """Say what an edit did, or why it no longer applies."""
    words, step = desk.words, edit.step
    one_way = step.one_way and desk.graph.is_directed()
    said = capitalised(described(desk.original, step.verb, step.details, one_way, words.lang))
    if edit.problem:
        return tag("p.gc-doubt", words("what_if.lapsed", change=said, why=explain(edit.problem, words.lang)))
    return tag("div.gc-facts", said)


class WhatIfQuestion(Question):
    icon = "shovel"

    @property
    def _has_costs(self) -> bool:
        costs = self.desk.graph.edges(data="cost", default=1)
        return self.desk.guide.has_costs or any(cost != 1 for *_, cost in costs)

    def _typed_cost(self) -> float:
        words, typed = self.desk.words, self.fields.get(COST, "").strip()
        values = sorted({*readings(typed).values()})
        if not values or not 0 <= values[0] <= values[-1] <= MOST_COST:
            raise GameError(words("what_if.bad_cost", typed=typed[:20]))
        if values[1:]:
            small = decimal_cell(float(values[0])).removesuffix(".0")
            small = small.replace(".", ",") if words.lang == "it" else small
            raise GameError(words("what_if.unclear_cost", typed=typed, whole=str(values[1]), small=small))
        return float(values[0])

    @command
    def keep(self, count: Index) -> None:
        self.desk.keep_edits(count)
        self.picks = []

    @command
    def shut(self) -> None:
        if len(self.picks) == 1 and len(self.desk.graph) > 2:
            self.desk.edit(Step("close", self.picks))
            self.picks = []

    @command
    def change(self, verb: Literal["add", "add_one_way", "cut", "reprice"], kind: str) -> None:
        kinds = self.desk.canvas.kinds
        if len(self.picks) == 2 and (kind in kinds or not kinds):
            cost = None if verb == "cut" else self._typed_cost() if self._has_costs else 1.0
            # With one kind it goes unnamed, so that the edit outlasts a change of the kinds' column.
            named = kind if len(kinds) > 1 else None
            is_one_way = verb == "add_one_way"
            self.desk.edit(
                Step("add" if verb == "add_one_way" else verb, self.picks, cost, named, is_one_way)
            )
            self.picks = []

    def _actions(self) -> list[Markup]:
        desk, words = self.desk, self.desk.words
        if len(self.picks) == 1:
            return [button("gc-plain", "shut", words("what_if.close", a=self.picks[0]))] * (
                len(desk.graph) > 2
            )
        a, b = self.picks
        joined = {edge["kind"] for edge in desk.graph[a].get(b, {}).values()}
        adding = ("add", "add_one_way") if desk.graph.is_directed() else ("add",)
        changing = ("cut", "reprice") if self._has_costs else ("cut",)
        return [
            button("gc-plain", f"change {verb} {kind}", words(f"what_if.{verb}", b=b), self._of_kind(kind))
            for kind in desk.kinds[:6] or ["route"]
            for verb in (changing if kind in joined else adding)
        ]

    def _of_kind(self, kind: str) -> str:
        return f" ({self.desk.words.term('kind', kind)})" if len(self.desk.canvas.kinds) > 1 else ""

    def _comparison(self) -> list[object]:
        words, found = self.desk.words, self.desk.change.comparison

        def pair(old: float, new: float) -> tuple[object, object]:
            return words.number(old), tag("b" if old != new else "span", words.number(new))

        heads = words("what_if.before"), words("what_if.after")
        measures = ((words(f"measure.{name}"), *pair(*values)) for name, values in found.measures.items())
        trips = [
            (f"{words.name(a)} – {words.name(b)}", *pair(old, new)) for a, b, old, new in found.trips[:12]
        ]
        return [table(("", *heads), measures), trips and table((words("what_if.trips"), *heads), trips)]

    def answer(self) -> Answer:
        desk, words = self.desk, self.desk.words
        is_pair = len(self.picks) == 2
        answer = Answer(words("what_if.title"), words("what_if.pick"), asks_cost=is_pair and self._has_costs)
        if desk.edits:
            answer.overlay = overlays.of_change(desk.change, words)
            answer.prompt = desk.change.finding(words.lang)
            done = [edit_note(desk, edit) for edit in desk.edits]
            undo = [
                switch(f"keep {len(desk.edits) - 1}", False, words("menu.undo")),
                switch("keep 0", False, words("what_if.reset")),
            ]
            answer.body = [
                done,
                tag("div.gc-tools", undo),
                slot("div.gc-playtest", "trial"),
                *self._comparison(),
            ]
        else:
            answer.body, answer.is_waiting = [tag("p", words("what_if.about"))], True
        if self.picks:
            answer.tip = " – ".join(map(words.name, self.picks)) if is_pair else words("what_if.pick_other")
            answer.actions = self._actions()
            answer.overlay.chosen = list(self.picks)
        return answer
