"""The map explorer: a map, a question about it, and no code."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from html import unescape
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from gamecore.engine.game import Game, new_game
from gamecore.errors import GameError, unknown
from gamecore.maps.loading import read
from gamecore.maps.names import find_place, find_places
from gamecore.maps.notes import explain
from gamecore.maps.reading.model import Findings, Options
from gamecore.maps.reading.sources import kept
from gamecore.play.match import Match
from gamecore.play.seats import against_bots
from gamecore.registry import BOARDS, GAMES
from gamecore.screens.atlas import chrome
from gamecore.screens.atlas.canvas import HEIGHT, MOST_ZOOM, WIDTH, Pane, View, vet
from gamecore.screens.atlas.comparison import Comparison
from gamecore.screens.atlas.desk import Desk, Work
from gamecore.screens.atlas.figures import bare
from gamecore.screens.atlas.forms import ExportForm, OpenForm, Source
from gamecore.screens.atlas.page import screen_page
from gamecore.screens.atlas.playtest import Playtest, is_playable
from gamecore.screens.atlas.questions import QUESTIONS, Answer, Choices, Question
from gamecore.screens.atlas.questions.base import Index
from gamecore.screens.atlas.questions.design import COST
from gamecore.screens.figure import plot
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.screen import Regions, Screen, UnknownCommand, Upload, Visit, command, owner, run
from gamecore.screens.table.screen import TableMemory, TableScreen

STYLE = Path(__file__).with_name("atlas.css")
ZOOM_STEP = 1.7
Pixels = Annotated[int, msgspec.Meta(ge=1, le=10_000)]


class Memory(msgspec.Struct):
    source: Source
    work: Work
    tab: str
    picks: dict[str, list[str]]
    choices: Choices
    view: View
    trying: Source | None  # In the form "Open", which may still be waiting for a column to be chosen.
    compared: tuple[int, int] | None = None  # Players and games. The games follow from their seeds.
    table: TableMemory | None = None


@dataclass
class _Shown:
    """What has been worked out for the screen, so that typing or a drag asks no question again."""

    answer: Answer
    view: tuple[View, int, Pane | None] | None = None  # In which it has been drawn.


class AtlasScreen(Screen):
    """`given` and `places` are what `gc.maps.load` takes. Without a map, it asks for one."""

    _desk: Desk
    _shown: _Shown | None

    def __init__(
        self,
        visit: Visit,
        given: Any = None,
        *,
        tab: str = "route",
        pick: object = (),
        places: Any = None,
        options: Options | None = None,
    ) -> None:
        if tab not in QUESTIONS:
            raise GameError(unknown("tab", tab, QUESTIONS))
        self.visit, self._tab = visit, tab
        visit.fields.setdefault(COST, "1")
        # An open file can be read only once, and correcting its columns reads it again.
        self._given, self._given_places = kept(BOARDS.names()[-1] if given is None else given), kept(places)
        self._choices, self._questions = Choices(), dict[str, Question]()
        self._form: OpenForm | ExportForm | Comparison | None = None
        self._problem, self._view_moves = "", 0
        self._map: Regions = {}
        self._playtest: Playtest | None = None
        self.table: TableScreen | None = None  # While the changed map is being played on.
        self._pane: Pane | None = None  # Until a page has told its own.
        if isinstance(self._given, str) and self._given in GAMES.names():
            self.address = f"{self._given}/map"
        self._open(Source(options=options or Options()), Findings(), Work())
        for place in find_places(self.desk.graph, pick):
            self._question.pick(place)
        if given is None or self._findings.doubts:
            self.open()

    @property
    def desk(self) -> Desk:
        if self._desk.words.lang != self.visit.lang:
            self._desk.use_language(self.visit.lang)
            self._shown, self._problem = None, ""
        return self._desk

    @property
    def stylesheets(self) -> Sequence[Path]:
        return (STYLE, *(self.table.stylesheets if self.table else ()))

    @property
    def playtest(self) -> Playtest | None:
        """What can be done in the game with the changes. Any further change ends the last one."""
        desk = self.desk
        if self._playtest and self._playtest.graph is not desk.graph:
            self._playtest = None
        is_changed = desk.graph is not desk.original
        if not self._playtest and self._tab == "what_if" and is_changed and is_playable(desk.original):
            self._playtest = Playtest(desk, self.visit)
        return self._playtest

    @property
    def answer(self) -> Answer:
        return self._worked_out().answer

    @property
    def _question(self) -> Question:
        return self._questions[self._tab]

    def _worked_out(self) -> _Shown:
        graph = self.desk.graph
        if self._shown is None:
            for question in self._questions.values():
                question.picks = [place for place in question.picks if place in graph]
            self._shown = _Shown(self._question.answer())
        return self._shown

    # The map.

    def _open(self, source: Source, findings: Findings, work: Work | None = None) -> None:
        """Show a map, with the work done so far. If it cannot be read, nothing changes but `findings`."""
        given, places = self._given, self._given_places
        if source.board and source.board not in BOARDS.names():  # The reader would take it for a path.
            raise GameError(self.desk.words("explorer.no_board"))
        if source.file or source.board:
            given, places = source.file.content if source.file else source.board, None
        places = source.places.content if source.places else places
        graph = read(given, places, source.options, findings, vet=vet)
        title = source.title or (Path(given).stem if isinstance(given, str | os.PathLike) else "")
        desk = Desk(graph, title, self.visit.lang)
        desk.take_over(work or self._desk.work())
        self._desk = desk
        self._source, self._findings = source, findings
        self._shown = self._choices.budget = None  # The costs may be of another order.
        picks = {tab: question.picks for tab, question in self._questions.items()}
        self._ask(picks)
        self._move_view(View())
        if source.board in GAMES.names():
            self.address = f"{source.board}/map"

    def _ask(self, picks: dict[str, list[str]]) -> None:
        for tab, kind in QUESTIONS.items():
            question = self._questions[tab] = kind(self._desk, self._choices, self.visit.fields)
            question.picks = [*dict.fromkeys(picks.get(tab, ()))][: question.most_picks]

    def _move_view(self, view: View) -> None:
        self._view, self._view_moves = view, self._view_moves + 1

    def memory(self) -> Memory:
        picks = {tab: question.picks for tab, question in self._questions.items() if question.picks}
        trying = self._form.source if isinstance(self._form, OpenForm) else None
        shown = self._source, self._desk.work(), self._tab, picks, self._choices, self._view, trying
        form = self._form
        compared = (form.trial.players, form.games) if isinstance(form, Comparison) else None
        return Memory(*shown, compared, self.table.memory() if self.table else None)

    def restore(self, memory: Memory) -> None:
        self._open(memory.source, Findings(), memory.work)
        self._tab = memory.tab if memory.tab in QUESTIONS else "route"
        self._choices = memory.choices
        self.close()
        self._ask(memory.picks)
        self._move_view(memory.view)
        if memory.trying:
            self._form = form = self._open_form()
            if memory.trying != memory.source:
                form.try_source(memory.trying)
        if memory.compared and self.playtest:
            self._form = self.playtest.compare(*memory.compared)
        if memory.table and is_playable(self.desk.original):
            self._sit(new_game(self.desk.original.graph["board"])).restore(memory.table)

    def _sit(self, game: Game) -> TableScreen:
        self.leave_table()
        self.table = TableScreen.playing(self.visit, Match(game, against_bots(game)))
        return self.table

    def poll(self) -> None:
        if self.table:
            self.table.poll()
        elif isinstance(self._form, Comparison):
            self._form.poll()

    def save(self) -> None:
        if self.table:
            self.table.save()

    def release(self) -> None:
        self.leave_table()
        self.close()

    # Commands.

    def parts(self) -> Iterable[object]:
        if self.table:
            return [*self.table.parts(), self]
        return [self, self._question, *filter(None, [self._form])]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        part, verb = owner(self.parts(), text), text.partition(" ")[0]
        if verb == "pane":  # The page sends this by itself.
            run(part, text)
            return
        if self.table and part is not self:
            self.table.handle(text, uploads)
            return
        self._problem = ""
        if self._form and part is self._form:
            self._form.handle(text, self.desk.words, uploads=uploads)
            return
        if verb not in ("pan", "view", "zoom"):
            self.close()
        try:
            run(part, text)
        except UnknownCommand:
            raise
        except GameError as error:
            self._problem = explain(error, self.visit.lang)
        if verb not in ("pan", "view", "zoom", "open", "export", "close", "compare"):
            self._shown = None

    def _open_form(self) -> OpenForm:
        return OpenForm(self._source, self._findings, self.visit.fields, self._open, lambda: self.desk)

    @command
    def open(self) -> None:
        self._form = self._open_form()

    @command
    def export(self) -> None:
        self._form = ExportForm(
            self.desk, self.visit, lambda: screen_page(self.desk, self._questions, self.answer)
        )

    @command
    def close(self) -> None:
        if isinstance(self._form, Comparison):
            self._form.stop()
        self._form = None

    @command
    def play_map(self) -> None:
        if self.playtest and not self.table:
            self._sit(self.playtest.new_game())

    @command
    def compare(self) -> None:
        if self.playtest:
            self._form = self.playtest.compare(self.playtest.players)

    @command
    def leave_table(self) -> None:
        if self.table:
            self.table.save()
            self.table.release()
            self.table = None

    @command
    def board(self, name: str) -> None:
        self._open(Source(name), Findings())
        if self.desk.edits:  # The form says which of them fit.
            self.open()

    @command
    def tab(self, name: str) -> None:
        if name in QUESTIONS:
            earlier, self._tab = self._question.picks, name
            if not self._question.picks and name in ("route", "reach", "search"):
                self._question.picks = earlier[: self._question.most_picks]

    @command
    def place(self, name: str) -> None:
        place = find_place(self.desk.original, name)
        if place not in self.desk.graph:
            raise GameError(self.desk.words("explorer.closed", place=place))
        if not self._question.most_picks:
            self._tab = "route"
        self._question.pick(place)

    @command
    def find(self) -> None:
        if typed := self.visit.fields.get(chrome.FIND, "").strip():
            self.place(place := find_place(self.desk.original, typed))
            del self.visit.fields[chrome.FIND]
            if self._view.zoom > 1:
                self._move_view(View(*self.desk.canvas.points[place], self._view.zoom))

    @command
    def point(self, index: Index) -> None:
        if index < len(places := self.desk.canvas.places):
            self.place(places[index])

    @command
    def area(self, row: Index, column: Index) -> None:
        cells = self.desk.canvas.cells
        if row < len(cells) and column < len(cells[row]) and cells[row][column] >= 0:
            self.point(cells[row][column])

    @command
    def trip(self, row: Index, column: Index) -> None:
        """Go from a square of the heat map to its route."""
        if max(row, column) < len(places := self.answer.rows):
            self._questions["route"].picks = [*dict.fromkeys((places[row], places[column]))]
            self._tab, self._choices.tie = "route", 0

    @command
    def clear(self) -> None:
        self._question.picks = []

    @command
    def kind(self, name: str) -> None:
        """From "all on", a click means "this one alone"; after that each is a switch."""
        desk = self.desk
        if name in desk.canvas.kinds:
            is_first = desk.kinds == desk.canvas.kinds and len(desk.kinds) > 2
            desk.use_kinds([name] if is_first else list({*desk.kinds} ^ {name}))

    @command
    def modifier(self, name: str) -> None:
        if name in self.desk.modifiers:
            self.desk.switch(name)

    @command
    def dial(self, position: int) -> None:
        if dial := self.answer.dial:
            self._question.turn_dial(min(max(position, 0), dial.last))

    @command
    def nudge(self, steps: int) -> None:
        if dial := self.answer.dial:
            self.dial(dial.position + steps)

    @command
    def view(self, name: str) -> None:
        self._move_view(self.desk.canvas.views().get(name, View()))

    @command
    def zoom(self, way: Literal["in", "out"]) -> None:
        zoom = min(MOST_ZOOM, self._view.zoom * (ZOOM_STEP if way == "in" else 1 / ZOOM_STEP))
        picks = self._question.picks if way == "in" and self._view == View() else []
        x, y = self.desk.canvas.points[picks[-1]] if picks else (self._view.x, self._view.y)
        self._move_view(View(x, y, zoom) if zoom > 1.01 else View())

    @command
    def pan(self, x: float, y: float, zoom: float = 0) -> None:
        """Follow a drag or a pinch, to name the places that it has brought into view."""
        zoom = min(max(1, zoom or self._view.zoom), MOST_ZOOM)
        self._view = View(min(max(0, x), WIDTH), min(max(0, y), HEIGHT), zoom)

    @command
    def pane(self, width: Pixels, height: Pixels) -> None:
        self._pane = Pane(width, height)

    # Drawing.

    def _figures(self) -> Regions:
        desk, shown, view = self.desk, self._worked_out(), (self._view, self._view_moves, self._pane)
        answer, waiting = shown.answer, desk.words("explorer.drawing")
        if answer.figure:  # The map stays under the heat map as it was: a large one is slow to draw again.
            return self._map | plot("heat", bare(answer.figure), waiting)
        if shown.view != view:
            figure = desk.drawing(answer.overlay, self._view, self._pane or Pane()).figure()
            figure["layout"]["hoverdistance"] = 4 if desk.canvas.areas else 16  # A dot is a target of 44 px.
            at = astuple(self._view)
            follow = {"view": at, "moves": self._view_moves, "knows_pane": bool(self._pane)}
            figure["layout"]["meta"] = {"box": (0, 0, WIDTH, HEIGHT), "closest": MOST_ZOOM, **follow}
            shown.view, self._map = view, plot("map", figure, waiting)
        return self._map

    def render(self) -> Regions:
        if self.table:
            regions = self.table.render()
            label = self.desk.words("trial.back")
            back = button(
                "gc-plain", "leave_table", "‹", tag("span", " ", label), aria_label=label, data_once=True
            )
            return regions | {"": tag("div.gc.gc-way-back.gc-to-map", back) + regions[""]}
        desk, answer, playtest = self.desk, self.answer, self.playtest
        return {
            "": chrome.frame(desk, answer, " ".join([self._tab, *self._question.picks])),
            "top": chrome.top(desk, QUESTIONS, self._tab, len(self._findings.doubts)),
            "over": chrome.over_board(desk, answer, self._view, self._pane or Pane()),
            "form": self._form.render(desk.words) if self._form else NOTHING,
            "side": chrome.side(desk, self._question, answer, self._problem),
            "controls": chrome.controls(answer, self.visit.fields, desk.words),
            **({"trial": playtest.render()} if playtest and self._tab == "what_if" else {}),
            **self._figures(),
        }

    def text(self) -> str:
        if self.table:
            return self.table.text()
        desk, answer = self.desk, self.answer
        lines = (
            f"{desk.title}: {desk.words.size(desk.graph)}. {desk.words.checksum(desk.graph)}",
            ". ".join(filter(None, (answer.heading, answer.tip or answer.prompt))),
            ""
            if answer.is_waiting
            else " ".join(unescape(re.sub("<[^>]*>", " ", joined(answer.body))).split()),
            self._form.text() if isinstance(self._form, Comparison) else "",
        )
        return desk.network.qualified("\n".join(filter(None, lines)), self.visit.lang)
