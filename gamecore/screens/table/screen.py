"""The table: it shows one seat's view of a match, and passes that seat's commands on."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from markupsafe import Markup

from gamecore.engine import Options, SimpleState
from gamecore.engine.game import Game, outline
from gamecore.engine.words import Words
from gamecore.errors import GameError, IllegalAction, brief
from gamecore.play.autosave import Autosave, Label
from gamecore.play.match import Match
from gamecore.play.view import OWN_BOT, Story
from gamecore.play.viewer import Viewer
from gamecore.screens import frame
from gamecore.screens.book import finder
from gamecore.screens.book.form import RulesForm
from gamecore.screens.companion import part as companion
from gamecore.screens.controls import language_button, scrubber
from gamecore.screens.form import Form
from gamecore.screens.map_table import MapPanels
from gamecore.screens.markup import NOTHING, button, joined, slot, tag, when
from gamecore.screens.replay.charts import SLOTS, STYLESHEET, Charts, chart_regions
from gamecore.screens.scene import Panels, Picture, Scene
from gamecore.screens.screen import Regions, Screen, UnknownCommand, Upload, Visit, command, owner, run
from gamecore.screens.table import notices, saving, scoreboard
from gamecore.screens.table.advice import Advice, AdviceMemory
from gamecore.screens.table.draws import spread_outcomes
from gamecore.screens.table.log import Log, Report
from gamecore.screens.table.new_game import NewGameForm
from gamecore.screens.table.picks import Pick, Picks
from gamecore.screens.table.side import AdviceControls, choices, is_rewound
from gamecore.teaching.courses import lesson_teaching
from gamecore.teaching.rulebook import Rulebook, rulebook_of

SIDE_STYLE = Path(__file__).with_name("side.css")
BOARD = "board"  # Among what a table allows: the commands of the game's own panels.
_UNDER_CHARTS = ("charts", "undo", "redo", "seek", "bot", "bots", "stop")  # Other commands need the board.
_FORMS: Mapping[str, Callable[["TableScreen"], Form]] = {
    "rules": RulesForm,
    "save": saving.SaveForm,
    "load": saving.LoadForm,
    "new": NewGameForm,
}


class TableMemory(msgspec.Struct):
    game: str  # Its name among the automatic saves, or else empty.
    record: str
    story: Story | None
    step: int
    form: str
    is_thinking: bool
    offers_games: bool
    shows_charts: bool = False
    picked: list[Pick] = []
    advice: AdviceMemory = msgspec.field(default_factory=AdviceMemory)


class TableScreen(Screen):
    """A lesson or an editor holds a table, lists the commands that it `allows`, and may set the hooks."""

    def __init__(self, visit: Visit, allows: Collection[str] | None = None) -> None:
        self.visit, self.allows = visit, allows
        self.on_move: Callable[[list[str]], None] | None = None  # Takes a move in place of the match.
        self.may_act: Callable[[], bool] = lambda: True
        self.edit_scene: Callable[[Scene[Any]], Scene[Any]] = lambda scene: scene
        self.edit_picture: Callable[[Picture], Picture] = lambda picture: picture
        self.folders: Sequence[Path] = ()  # Of more messages.
        self.autosave: Autosave | None = None
        self.previous: Match | None = None  # So that a hasty new game or load loses nothing.
        self.notice: Callable[[], Markup] | None = None  # Called at each redraw, to follow the language.
        self.shows_all_actions = self.shows_charts = self._reveals_hand = False
        self._log = Log()
        self.picks = Picks()
        self._companion = companion.Companion(self)
        self._forms: dict[str, Form] = {}
        self._form = ""  # The one that is open.
        self._offer: dict[str, Label] = {}  # Unfinished games, on show until a first click.

    @classmethod
    def playing(cls, visit: Visit, match: Match, starts_bots: bool = True) -> "TableScreen":
        """Return a table that saves every change, and offers to resume games like this one."""
        table = cls(visit)
        table.sit(match, starts_bots=starts_bots)
        # Only now, or the bots' first moves would leave a file for a game merely looked at.
        table.autosave = match.autosave = Autosave(visit.storage, match.game, visit.origin)
        table._offer = table.autosave.offered()
        return table

    @property
    def open_form(self) -> str:
        return self._form

    @property
    def game(self) -> Game:
        return self.match.game

    def sit(
        self, match: Match, message: str = "", *, seat: int | None = None, starts_bots: bool = True
    ) -> None:
        """Put a match on the table. With `seat`, it is a lesson's, and always shows that seat."""
        old: Match | None = getattr(self, "match", None)
        if old:
            self._leave_match()
            self.previous = old if old.game is not match.game else self.previous
        self.show(Viewer(match, seat))
        self._form, self._offer, match.timeout, match.autosave = "", {}, self.visit.timeout, self.autosave
        match.save()  # Before any bot answers, or its moves would not count as a change.
        match.watch(self.follow)
        if match.has_setup and seat is None:
            self.viewer.begin("setup")
        elif starts_bots:
            match.let_bots_answer()
        if message:
            self.notice = lambda: notices.message_card(message, self.words)

    def show(self, viewer: Viewer) -> None:
        """Show a match, without taking charge of it. Whoever has, must call `follow`."""
        old: Match | None = getattr(self, "match", None)
        self.match: Match = viewer.match
        self.viewer, self.advice = viewer, Advice(viewer)
        state = self.match.view(None).state
        if not old or old.game.history.state.overrides != state.overrides:
            plain: type[Panels[Any]] = MapPanels if isinstance(state, SimpleState) else Panels
            self.panels: Panels[Any] = (self.game.definition.panels or plain)(state)

    def follow(self, is_anothers: bool = False) -> None:
        """Keep up with a new position. A move that `is_anothers` leaves alone what is open or picked."""
        self.advice.forget()
        self.viewer.follow()
        if not is_anothers:
            self.notice = None
            self.panels.forget()
            self.picks = Picks()
            self._log.forget()
        elif self.picks.made:
            self.picks.follow(self.panels, self.scene())
        self.visit.changed()

    def _leave_match(self) -> None:
        self.advice.put_away()
        self.match.close()

    # What a host calls.

    @property
    def stylesheets(self) -> Sequence[Path]:
        own = [SIDE_STYLE, finder.STYLESHEET, scoreboard.STYLESHEET, companion.STYLESHEET]
        return [*own, *self.panels.stylesheets, *[STYLESHEET] * self.shows_charts]

    def text(self) -> str:
        return outline(self.game, self.words)

    def parts(self) -> Iterable[object]:
        return [
            *filter(None, [self._forms.get(self._form)]),
            self,
            self.advice,
            self._log,
            *[self._companion] * self._companion.is_on,
            self.panels,
            *self._forms.values(),
        ]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        part, verb = owner(self.parts(), text), text.partition(" ")[0]
        self.match.timeout = self.visit.timeout
        if isinstance(part, Form):
            if part is self._forms.get(self._form):  # Or else the first half of a double click closed it.
                part.handle(text, self.words, uploads=uploads)
            return
        if part is self._log:  # Reading on changes nothing else.
            run(part, text)
            return
        if not self._allows(BOARD if part is self.panels else verb):
            raise UnknownCommand(f"The command {brief(text)} is not allowed here.", "outdated")
        if verb not in ("teach", "resume"):
            self.notice, self._form, self._offer = None, "", {}
        self._reveals_hand = False
        self.shows_charts &= verb in _UNDER_CHARTS
        if part is self.panels:
            if self.viewer.story == "setup":  # A click on the board means "let's go".
                self.viewer.go_to_step(self.viewer.steps)
            self.advice.put_away()
        if part is self:
            run(self, text)
        elif following := run(part, text, scene=(scene := self.scene())):
            self.handle(following)
        elif part is self.panels:
            self.picks.add(text, scene)

    def _allows(self, verb: str) -> bool:
        return self.allows is None or verb in self.allows

    def poll(self) -> None:
        notice, self.match.timeout = self.notice, self.visit.timeout
        if self.match.is_thinking:
            self.match.go_on()
        self.advice.adviser.go_on()
        self.notice = notice  # A rule that is being read stays open.

    def save(self) -> None:
        had_failed = bool(self.autosave and self.autosave.failure)
        self.match.save()
        failure = self.autosave.failure if self.autosave else None
        if failure and not had_failed:
            raise GameError(notices.unsaved_warning(failure, self.words))
        if had_failed and not failure:
            self.visit.changed()

    def memory(self) -> TableMemory:
        name = self.autosave.kept_as if self.autosave else ""
        record = "" if name else self.game.to_bytes().decode()
        story, step = self.viewer.story, self.viewer.step
        flags = self.match.is_thinking, bool(self._offer), self.shows_charts
        return TableMemory(
            name, record, story, step, self._form, *flags, [*self.picks.made], self.advice.memory()
        )

    def restore(self, memory: TableMemory) -> None:
        offer = self._offer
        if memory.game:
            saving.resume(self, memory.game, starts_bots=False)
        else:
            saving.load(self, self.words("resume.that_game"), memory.record.encode, "", starts_bots=False)
        self.previous, self._offer = None, offer if memory.offers_games else {}
        self.shows_charts = memory.shows_charts
        self.viewer.retell(memory.story)
        self.viewer.go_to_step(memory.step)
        self.picks.repeat(memory.picked, self.panels, self.scene())
        self.advice.restore(memory.advice, self.scene())
        if memory.is_thinking:
            self.match.let_bots_answer()
        if memory.form in _FORMS:
            self.open(memory.form)

    def open(self, form: str) -> None:
        """Open a form, and leave its fields as they are."""
        self._form, self._forms[form] = form, _FORMS[form](self)

    def release(self) -> None:
        self._leave_match()
        if self.autosave:
            self.autosave.close()

    # Commands.

    @command
    def play(self, version: int, actions: str) -> None:
        if version != self.match.version:
            return
        if self.on_move:
            self.on_move(actions.split(";"))  # It says itself why no move is wanted now.
            return
        if not self.may_act():
            return
        try:
            is_made = self._companion.submit(version, actions.split(";"))
        except IllegalAction as refusal:
            self.notice = partial(self._refusal_card, refusal)
            return
        if is_made:
            self.viewer.let_bots_answer()

    @command
    def delegate(self, version: int, whom: str) -> None:
        self.match.delegate(version, for_everybody=whom == "all")

    @command
    def bot(self) -> None:
        self.match.play_bot()

    @command
    def bots(self) -> None:
        self.match.run_bots()

    @command
    def stop(self) -> None:
        self.match.stop()
        self.advice.put_away()

    @command
    def undo(self) -> None:
        self.match.undo()

    @command
    def redo(self) -> None:
        self.match.redo()

    @command
    def seek(self, number: int) -> None:
        self.match.seek(number)

    @command
    def other_line(self) -> None:
        self.match.follow_other_line()

    @command
    def unlock(self, seat: int) -> None:
        before = self.scene()
        self.viewer.unlock(seat)
        if self.allows is not None or not before.is_locked or (scene := self.scene()).is_locked:
            return
        if self.picks.await_hand:
            self.picks.repeat(self.picks.made, self.panels, scene)
        if before.needs_handover and self.panels.draw(scene).dialog:
            return  # The decision brings up the cards that it needs.
        if spot := self.panels.spots(scene).get("cards"):
            run(self.panels, spot.command, scene=scene)
        else:
            self._reveals_hand = True

    @command
    def lock(self) -> None:
        self.advice.forget()
        self.viewer.lock()

    @command
    def seat(self, number: int, kind: str) -> None:
        if self.match.missing is not None and not kind.startswith(OWN_BOT):
            self.match.give_seat(number, kind)

    @command
    def seated(self) -> None:
        self.match.confirm_seats()
        self.viewer.lock()
        if not self.viewer.story:
            self.match.let_bots_answer()

    @command
    def story(self, name: str) -> None:
        self.stop()
        self.viewer.retell(name)

    @command
    def step(self, number: int) -> None:
        self.viewer.go_to_step(number)

    @command
    def next(self) -> None:
        self.viewer.go_to_step(self.viewer.step + 1)

    @command
    def all(self) -> None:
        self.shows_all_actions = not self.shows_all_actions

    @command
    def charts(self) -> None:
        self.shows_charts = not self.shows_charts

    @command
    def rule(self, rule_id: str) -> None:
        offers_lesson = not self.viewer.is_guided
        self.notice = lambda: notices.rule_card(rule_id, *self._reference(), offers_lesson=offers_lesson)

    @command
    def teach(self, rule_id: str) -> None:
        """A page names only the rule, because a lesson's name may be a path."""
        if lesson := lesson_teaching(self.game.name, rule_id):
            self.visit.open_lesson(lesson.id, rule_id)

    @command
    def resume(self, name: str) -> None:
        if name in self._offer:
            saving.resume(self, name)

    @command
    def form(self, name: str) -> None:
        if name not in _FORMS or not self._allows(f"form {name}"):
            raise UnknownCommand(f"There is no form {brief(name)} here.", "outdated")
        self._form, self._forms[name] = name, self._forms.get(name) or _FORMS[name](self)
        self._forms[name].message = ""
        self._forms[name].fill()

    @command
    def close(self) -> None:
        self.advice.close_card()

    # Drawing.

    @property
    def words(self) -> Words:
        game = self.game
        folders = [*self.folders, *(folder / "news" for folder in game.folders), *game.folders]
        return Words(self.visit.lang, folders, game.glossary, game.given_names)

    @property
    def book(self) -> Rulebook:
        return rulebook_of(self.match.view(None).state, self.visit.lang)

    def _reference(self) -> tuple[Rulebook, Options, Words]:
        return self.book, self.match.view(None).state.options, self.words

    def _refusal_card(self, refusal: IllegalAction) -> Markup:
        return notices.refusal_card(refusal, *self._reference())

    def scene(self) -> Scene[Any]:
        view, words = self.viewer.view(), self.words
        scene = Scene(**vars(view), words=words, sides=self.panels.sides(view.state, words))
        scene = self._companion.for_scribe(scene)
        return self.edit_scene(scene if self.may_act() else replace(scene, can_act=False))

    def _card_over_board(self, scene: Scene[Any], picture: Picture) -> Markup:
        if self._form:
            return self._forms[self._form].render(scene.words)
        if self.notice:
            return self.notice()
        if self._offer:
            return notices.resume_card(self._offer, scene.words)
        if scene.missing is not None:
            return notices.seats_card(scene)
        if card := self.advice.card(scene):
            return card
        if scene.setting_up:  # In a lesson, the coach tells it.
            return NOTHING if scene.is_guided else notices.setup_caption(scene.recent[-1], scene.words)
        return scoreboard.scoreboard(scene, scene.step, self.book) if scene.story else picture.dialog

    def _menu(self, words: Words) -> Markup:
        is_unsaved = self.autosave and self.autosave.failure
        forms = [
            button(f"gc-menu-item{when(name == 'save' and is_unsaved, 'gc-unsaved')}", f"form {name}", label)
            for name in _FORMS
            if self._allows(f"form {name}") and (label := words(f"menu.{name}"))
        ]
        tab = button("gc-menu-item", "charts", words("menu.charts"), pressed=self.shows_charts)
        return joined(self._allows("charts") and tab, forms, language_button("gc-menu-item", words))

    def _report(self, scene: Scene[Any], picture: Picture) -> Report:
        events, is_full = scene.log(), (self.allows is None or scene.is_shared) and not scene.story
        if is_rewound(scene, picture):
            events, is_full = events[: len(events) - len(scene.recent) + (picture.rewound or 0)], False
        if scene.state.is_over or scene.missing is not None:
            scene = replace(scene, reader=None)
        return self._log.report(scene, events, is_full, partial(self.panels.spots, scene))

    def _unsaved_line(self, words: Words) -> Markup:
        is_unsaved = self.autosave and self.autosave.failure
        return button("gc-unsaved-line", "form save", words("resume.unsaved")) if is_unsaved else NOTHING

    def render(self, look: str = "", scene: Scene[Any] | None = None) -> Regions:
        """A screen that holds a table may fill the slots "coach", "editor" and "pointers"."""
        scene, panels = self.advice.imagine(scene or self.scene(), self.panels)
        words, picture = scene.words, self._companion.add_to(panels.draw(scene), scene)
        picture = self.edit_picture(self.advice.add_hints(picture, scene))
        spread_outcomes(scene, picture)
        middle, card = frame.board(picture.layers, words), self._card_over_board(scene, picture)
        if self.shows_charts:  # Only now does the page hold a figure, and so fetch Plotly.
            middle, card = (
                [tag("div.gc-charts-tab", [slot("div", name) for name in SLOTS], tabindex=0)],
                NOTHING,
            )
            figures = Charts(scene.standings()).figures(scene, scene.move_number)
            picture.regions = picture.regions | chart_regions(scene, figures)
        whole = frame.frame(when(scene.can_act, "gc-my-turn"), middle, words)
        is_covered = bool(self._form or self.notice or self.shows_charts)
        mark = tag("span.gc-unprinted", words("changed.mark")) if scene.state.overrides else None
        title = tag(
            "div", tag("b.gc-title", words.title(scene.state.name), mark), tag("small", picture.subtitle)
        )
        undo = button("gc-menu-item", "undo", words("menu.undo"), disabled=not scene.can_undo)
        redo = button(
            "gc-menu-item", "redo", words("menu.redo"), disabled=scene.move_number == scene.last_move
        )
        move = words("menu.move", number=scene.move_number)
        history = scrubber("seek", scene.move_number, scene.last_move, move, undo, redo)
        advice = AdviceControls(*self.advice.tools(scene), self.advice.waiting(scene))
        if self._reveals_hand:
            picture.hand += tag("i", data_reveal=True)
        side = choices(scene, picture, self.shows_all_actions, advice, self._companion.last_entry(scene))
        report = self._report(scene, picture)
        return {
            "": tag(f"div.gc.gc-{scene.state.name}.{look}", whole),
            **{f"layer {name}": layer for name, layer in picture.layers.items()},
            **picture.regions,
            "top": joined(title, picture.clock),
            "menu": self._menu(words),
            "pieces": picture.pieces,
            "overlay": tag("div.gc-notice", card) if self.notice and not self._form else card,
            "tabs": frame.tabs(words, is_covered, self._allows("form rules")),
            **self._companion.regions(scene),
            "mats": picture.mats,
            "side": joined(side, self._unsaved_line(words), report.summary),
            "log": report.log,
            "pointers": report.marks,
            "history": history if self._allows("undo") else NOTHING,
        }
