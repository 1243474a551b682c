"""The atlas as a widget: a map, a question about it, and no code."""

import os
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from gamecore.engine.words import language
from gamecore.errors import GameError, unknown
from gamecore.maps.names import Map, find_place, find_places
from gamecore.maps.notes import explain
from gamecore.maps.reading.model import Options
from gamecore.maps.reading.sources import kept
from gamecore.registry import BOARDS
from gamecore.ui.atlas import chrome
from gamecore.ui.atlas.canvas import View
from gamecore.ui.atlas.desk import Desk
from gamecore.ui.atlas.drawing import INDEX, Drawing
from gamecore.ui.atlas.files import ExportForm, OpenForm, Source
from gamecore.ui.atlas.questions import QUESTIONS, Answer, Question
from gamecore.ui.atlas.wording import FOLDER, MapWords
from gamecore.ui.board import Board
from gamecore.ui.forms import Form
from gamecore.ui.markup import tag
from gamecore.ui.panel import Panel, close_all, guarded, styled
from gamecore.ui.theme import style_widget

_FORMS: dict[str, Callable[[Any], Form]] = {"open": OpenForm, "export": ExportForm}
ZOOM_STEP, MOST_ZOOM = 1.7, 40


def _show(widget: widgets.Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


class Explorer(widgets.Box):
    """Asks the questions of `gc.maps` by clicks. `graph` is the map on show, with any changes."""

    def __init__(self, source: Source, lang: str, tab: str, pick: object, form: str | None) -> None:
        self._lang = language(lang)
        self._open(source)
        self._tab = tab
        for place in find_places(self.graph, pick):
            self._question.pick(place)
        super().__init__()
        self._busy, self._problem = True, ""
        self._forms: dict[str, Any] = {}
        self._form: Any = None
        self._heat: Board | None = None
        self._answer = self._question.answer()
        self._build()
        if form or source.findings.doubts:
            self._show_form("open")
        self._draw()
        self._busy = False

    @property
    def graph(self) -> Map:
        return self._desk.graph

    def __repr__(self) -> str:
        said = ". ".join(filter(None, (self._answer.heading, self._answer.prompt)))
        return f"{self._desk.title}: {self._words.size(self.graph)}\n{said}"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self)}  # What nbval compares.

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            for widget in (*self._forms.values(), self):
                close_all(widget)

    @property
    def _words(self) -> MapWords:
        return self._desk.words

    @property
    def _question(self) -> Question:
        return self._questions[self._tab]

    def _open(self, source: Source) -> None:
        self._desk = Desk(source.read(), source.title, self._lang)
        self._source, self._tab = source, "route"
        self._questions = {tab: kind(self._desk) for tab, kind in QUESTIONS.items()}
        self._view, self._view_moved = View(), True

    # Building.

    def _guard(self, handler: Callable[..., None]) -> Callable[..., None]:
        def show(error: Exception) -> None:
            text = self._words("explorer.fault", error=f"{type(error).__name__}: {error}")
            self._banner.value = tag("p.gc-fault", text, role="alert")

        return guarded(handler, show)

    def _build(self) -> None:
        self._command = self._guard(self._obey)
        self._top, self._overlay, self._side = (
            Panel(n, self._command) for n in ("gc-top", "gc-overlay", "gc-choices")
        )
        self._board = Board(*self._drawing().figure())
        self._board._config = {**self._board._config, "doubleClick": False, "showTips": False}
        self._board.on_point(INDEX["targets"], self._guard(self._click))
        self._board.on_point(
            INDEX["cells"], self._guard(lambda at: self._click(self._desk.canvas.cells[at[0]][at[1]]))
        )
        self._board.layout.on_change(self._guard(self._dragged), "xaxis.range", "yaxis.range")
        self._heat_stage = styled(widgets.Box(), "gc-chart", "gc-heat")
        self._form_box, self._banner = (
            styled(widgets.Box(), "gc-form-box"),
            styled(widgets.HTML(), "gc-banner"),
        )
        layers = [
            styled(widgets.Box([self._board]), "gc-chart"),
            self._heat_stage,
            self._overlay,
            self._form_box,
            self._banner,
        ]
        self._table = styled(widgets.Box(layers), "gc-board")

        self._slider = styled(widgets.IntSlider(readout=False, continuous_update=False), "gc-grow")
        self._slider.observe(lambda change: self._busy or self._command(f"dial {change.new}"), "value")
        self._less, self._more = widgets.Button(description="‹"), widgets.Button(description="›")
        self._less.on_click(lambda _: self._command("nudge -1"))
        self._more.on_click(lambda _: self._command("nudge 1"))
        self._reading = widgets.HTML()
        self._dial = styled(widgets.HBox([self._less, self._slider, self._more, self._reading]), "gc-history")
        self._cost = styled(widgets.BoundedFloatText(1, min=0, max=1e12), "gc-typed")
        self._cost.observe(lambda change: setattr(self._questions["what_if"], "cost", change.new), "value")
        self._finder = styled(widgets.Text(continuous_update=False), "gc-typed")
        self._finder.observe(
            lambda change: change.new.strip() and self._command(f"find {change.new}"), "value"
        )
        side = styled(widgets.VBox([self._side, self._cost, self._dial, self._finder]), "gc-side")
        self.children = [
            style_widget(FOLDER / "atlas.css"),
            styled(widgets.Box([self._top, self._table, side]), "gc-frame"),
        ]
        styled(self, "gc", "gc-atlas")

    # Changing.

    def _click(self, index: int) -> None:
        if index >= 0:
            self._obey(f"place {self._desk.canvas.places[index]}")

    def _speak(self, lang: str) -> None:
        if lang != self._lang:
            self._obey("language")

    def _obey(self, command: str) -> None:
        verb, _, argument = command.partition(" ")
        self._busy, self._problem, self._banner.value = True, "", ""
        try:
            if verb not in ("", "language", "redraw"):
                self._form = None
            if not self._frame_command(verb, argument):
                try:
                    self._question_command(verb, argument)
                except GameError as error:
                    self._problem = explain(error, self._lang)
                for question in self._questions.values():
                    question.picks = [place for place in question.picks if place in self.graph]
                self._answer = self._question.answer()
            self._draw()
        finally:
            self._busy = False

    def _frame_command(self, verb: str, argument: str) -> bool:
        """Obey a command that leaves the answer as it is."""
        if verb in _FORMS:
            self._show_form(verb)
        elif verb == "view":
            self._view, self._view_moved = self._desk.canvas.views().get(argument, View()), True
        elif verb == "zoom":
            self._follow_drag()
            zoom = min(MOST_ZOOM, self._view.zoom * (ZOOM_STEP if argument == "in" else 1 / ZOOM_STEP))
            picks = self._question.picks if argument == "in" and self._view == View() else []
            x, y = self._desk.canvas.points[picks[-1]] if picks else (self._view.x, self._view.y)
            self._view, self._view_moved = View(x, y, zoom) if zoom > 1.01 else View(), True
        return verb in (*_FORMS, "view", "zoom", "close", "redraw")

    def _question_command(self, verb: str, argument: str) -> None:
        desk, question = self._desk, self._question
        match verb:
            case "":
                pass
            case "tab":
                earlier, self._tab = question.picks, argument
                if not self._question.picks and argument in ("route", "reach", "search"):
                    self._question.picks = earlier[: self._question.most_picks]
            case "place" | "find":
                self._finder.value = ""
                place = find_place(desk.original, argument)
                if place not in desk.graph:
                    raise GameError(self._words("explorer.closed", place=place))
                if not question.most_picks:
                    self._tab = "route"
                self._question.pick(place)
                if verb == "find" and self._view.zoom > 1:
                    self._view, self._view_moved = View(*desk.canvas.points[place], self._view.zoom), True
            case "clear":
                question.picks = []
            case "kind":
                # From "all on", a click means "this one alone"; after that each is a switch.
                is_first = desk.kinds == desk.canvas.kinds and len(desk.kinds) > 2
                desk.use_kinds([argument] if is_first else list({*desk.kinds} ^ {argument}))
            case "modifier":
                desk.switch(argument)
            case "language":
                self._lang = "it" if self._lang == "en" else "en"
                desk.words = MapWords(desk.original, self._lang)
            case "board":
                self._open(Source(argument, argument))
            case "nudge" | "dial":
                if dial := self._answer.dial:
                    position = int(argument) + (dial.position if verb == "nudge" else 0)
                    question.handle("dial", str(min(max(position, 0), dial.last)))
            case _:
                question.handle(verb, argument)

    def _show_form(self, name: str) -> None:
        self._form = self._forms[name] = self._forms.get(name) or _FORMS[name](self)
        self._form.fill()

    def _open_pair(self, cell: Any) -> None:
        """Go from a cell of the heat map to its route."""
        places = vars(self._questions["costs"])["places"]
        self._questions["route"].picks = list(dict.fromkeys(places[index] for index in cell))
        self._obey("tab route")

    # Drawing.

    def _follow_drag(self) -> None:
        """Take over the middle of the view from the browser, where the map may have been dragged."""
        x, y = (sum(axis.range) / 2 for axis in (self._board.layout.xaxis, self._board.layout.yaxis))
        if abs(x - self._view.x) + abs(y - self._view.y) > 1:
            self._view = replace(self._view, x=x, y=y)

    def _dragged(self, *_: object) -> None:
        """Name the places that a drag has brought into view."""
        before = self._view
        if not self._busy and self._answer.figure is None:
            self._follow_drag()
            if self._view != before:
                self._obey("redraw")

    def _drawing(self) -> Drawing:
        desk = self._desk
        return Drawing(desk.canvas, desk.graph, desk.kinds, self._answer.overlay, self._view, self._words)

    def _draw_heat(self, answer: Answer) -> None:
        _show(self._heat_stage, answer.figure is not None)
        if answer.figure is None:
            return
        trace = answer.figure.data[0].to_plotly_json()
        if self._heat is None:
            layout = {
                "width": None,
                "height": None,
                "title": None,
                "margin": {"t": 12, "r": 8},
                "dragmode": False,
            }
            self._heat = Board(answer.figure.update_layout(layout))
            self._heat.on_point(0, self._guard(self._open_pair))
            self._heat_stage.children = [self._heat]
        else:
            self._heat.repaint(
                {0: {name: trace.get(name) for name in ("x", "y", "z", "texttemplate", "xgap", "ygap")}}, {}
            )

    def _draw_board(self) -> None:
        layout: dict[str, Any] = {}
        if self._view_moved:
            layout = dict(zip(("xaxis.range", "yaxis.range"), self._view.ranges(), strict=True))
        else:
            self._follow_drag()
        drawing = self._drawing()
        traces = drawing.traces()
        cells = {INDEX["cells"]: traces.pop(INDEX["cells"])}
        if self._view_moved:  # Perhaps to another map. A heat map cannot share an update with scatter traces.
            self._board.repaint(cells, {})
        self._board.repaint(traces, layout | {"images": drawing.images()})
        self._view_moved = False
        (self._table.remove_class if self._desk.canvas.has_sea else self._table.add_class)("gc-dry")

    def _draw(self) -> None:
        desk, words, answer = self._desk, self._words, self._answer
        self._top.show(chrome.top(desk, QUESTIONS, self._tab, len(self._source.findings.doubts)))
        self._side.show(chrome.side(desk, self._question, answer, self._problem))
        if answer.figure is None:
            self._draw_board()
        self._draw_heat(answer)
        self._overlay.show(chrome.over_board(desk, answer, self._view))
        if self._form:
            self._form.draw()
        self._form_box.children = [self._form] if self._form else []
        self._finder.placeholder, self._cost.description = words("explorer.find"), words("what_if.cost")
        self._less.tooltip, self._more.tooltip = words("explorer.less"), words("explorer.more")
        self._cost.value = vars(self._questions["what_if"]).get("cost", 1)
        _show(self._cost, answer.asks_cost)
        _show(self._dial, answer.dial)
        if dial := answer.dial:
            with self._slider.hold_sync():
                self._slider.max, self._slider.value = max(dial.last, 1), dial.position
            self._reading.value = tag("b", dial.label)


def explore(
    graph: Any = None,
    *,
    lang: str = "en",
    tab: str = "route",
    pick: object = (),
    places: Any = None,
    **options: Any,
) -> Explorer:
    """Return a widget that explores a graph, or anything that `gc.maps.load` takes with its arguments.

    Without a map it asks for one. It opens on `tab`, as if the places in `pick` had been clicked.
    """
    if tab not in QUESTIONS:
        raise GameError(unknown("tab", tab, QUESTIONS))
    known = [option.name for option in fields(Options)]
    for option in options.keys() - known:
        raise GameError(unknown("argument", option, [*known, "lang", "tab", "pick", "places"]))
    given = BOARDS.names()[-1] if graph is None else graph
    title = Path(given).stem if isinstance(given, str | os.PathLike) else ""
    # An open file can be read only once, and correcting its columns reads it again.
    given, places = (kept(one) for one in (given, places))
    return Explorer(
        Source(title, given, places, Options(**options)), lang, tab, pick, "open" if graph is None else None
    )
