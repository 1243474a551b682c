"""The map being explored, with what the user has changed and switched on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import msgspec

from gamecore.errors import MapError
from gamecore.maps import what_if
from gamecore.maps.changes import Change
from gamecore.maps.guide import guide_of
from gamecore.maps.names import Map, kinds_of, twins
from gamecore.maps.network import Network
from gamecore.maps.notes import fault
from gamecore.maps.reports import Report
from gamecore.screens.atlas.canvas import Canvas, Pane, View
from gamecore.screens.atlas.drawing import Drawing
from gamecore.screens.atlas.overlays import Overlay
from gamecore.screens.atlas.wording import MapWords


class Step(msgspec.Struct, omit_defaults=True):
    """A change as it was asked for. `verb` is an argument of `what_if`."""

    verb: Literal["close", "add", "cut", "reprice"]
    places: list[str]
    cost: float | None = None
    kind: str | None = None
    one_way: bool = False

    def __post_init__(self) -> None:
        is_priced = self.verb in ("add", "reprice")
        if len(self.places) != (1 if self.verb == "close" else 2) or is_priced == (self.cost is None):
            raise ValueError(f"These are not the details of '{self.verb}'.")

    @property
    def details(self) -> tuple[Any, ...]:
        return (*self.places, *(detail for detail in (self.cost, self.kind) if detail is not None))


class Work(msgspec.Struct):
    """What the user has done, in a form that can be stored, or tried on another map."""

    steps: list[Step] = []
    kinds: list[str] = []  # Those that are switched on, unless all are.
    modifiers: list[str] = []


@dataclass(frozen=True)
class Edit:
    step: Step
    result: Map
    problem: MapError | None = None  # Why it does not apply to the map as now read.


class Desk:
    def __init__(self, graph: Map, title: str, lang: str) -> None:
        self.original, self.guide = graph, guide_of(graph)
        self.canvas = Canvas(graph)
        self.words = MapWords(graph, lang)
        self._title = title
        self.edits: list[Edit] = []
        self.kinds = list(self.canvas.kinds)
        self.modifiers = {modifier.id: False for modifier in self.guide.modifiers}

    def use_language(self, lang: str) -> None:
        self.words = MapWords(self.original, lang)

    @property
    def title(self) -> str:
        return self.words.get("atlas.title", self._title or self.words("explorer.your_map"))

    @property
    def graph(self) -> Map:
        return self.edits[-1].result if self.edits else self.original

    @cached_property
    def network(self) -> Network:
        """The map as the switches have it. Every tab shares it, so its moves are worked out once."""
        if self.kinds == self.canvas.kinds:
            return Network(self.graph, None, (), self.modifiers)
        return Network(
            self.graph, [kind for kind in kinds_of(self.graph) if kind in self.kinds], (), self.modifiers
        )

    @cached_property
    def report(self) -> Report:
        return Report(self.network)

    @property
    def lapsed(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.problem]

    @cached_property
    def change(self) -> Change:
        return Change(Network(self.original, self.kinds, (), self.modifiers), self.network)

    def drawing(self, overlay: Overlay, view: View, pane: Pane) -> Drawing:
        return Drawing(self.canvas, self.graph, self.kinds, overlay, view, self.words, pane)

    def _forget(self) -> None:
        for name in ("network", "report", "change"):
            self.__dict__.pop(name, None)

    def use_kinds(self, kinds: list[str]) -> None:
        """Travel by these kinds; with none left on, by all."""
        self.kinds = [kind for kind in self.canvas.kinds if kind in kinds] or list(self.canvas.kinds)
        self._forget()

    def switch(self, modifier: str) -> None:
        self.modifiers = self.modifiers | {modifier: not self.modifiers[modifier]}
        self._forget()

    def edit(self, step: Step) -> None:
        """Make one change. Its `one_way` matters only for a connection that is added."""
        graph, change = self.graph, dict[str, Any]({step.verb: step.details})
        result = what_if(graph, **change, one_way=step.one_way and graph.is_directed()).graph
        if step.verb in ("cut", "reprice"):
            two_way = {graph.edges[link]["kind"] for link in twins(graph) if [*link[:2]] == step.places}
            step = msgspec.structs.replace(step, one_way=not (step.kind in two_way if step.kind else two_way))
        self.edits.append(Edit(step, result))
        self._forget()

    def work(self) -> Work:
        kinds = [] if self.kinds == self.canvas.kinds else self.kinds
        return Work([edit.step for edit in self.edits], kinds, [m for m, on in self.modifiers.items() if on])

    def take_over(self, work: Work) -> None:
        """Keep the work done on another map or reading, even changes that do not fit this one."""
        self.use_kinds(work.kinds)
        self.modifiers = {modifier: modifier in work.modifiers for modifier in self.modifiers}
        for step in work.steps:
            try:
                if step.verb == "add" and step.kind and step.kind not in self.canvas.kinds:
                    raise fault("unknown_kind", kind=step.kind, kinds=self.canvas.kinds)
                if step.verb == "close" and len(self.graph) < 3:
                    raise fault("too_few_left")
                self.edit(step)
            except MapError as error:
                self.edits.append(Edit(step, self.graph, error))

    def keep_edits(self, count: int) -> None:
        del self.edits[count:]
        self._forget()
