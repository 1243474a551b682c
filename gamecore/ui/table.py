"""The playing widget: one frame for every game, filled by that game's panels."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamecore.bots.reviews import Review
from gamecore.engine.game import Game
from gamecore.engine.words import Words, language
from gamecore.errors import GameError, IllegalAction, brief
from gamecore.teaching.rulebook import rulebook
from gamecore.ui import notices
from gamecore.ui.adviser import Adviser
from gamecore.ui.autosave import Autosave, Label
from gamecore.ui.book.detour import visit_lesson
from gamecore.ui.book.form import RulesForm
from gamecore.ui.forms import Form, LoadForm, NewGameForm, SaveForm, resume
from gamecore.ui.markup import NOTHING, joined, tag
from gamecore.ui.panel import Panel, close_all, guarded, styled
from gamecore.ui.problems import worded
from gamecore.ui.scene import Panels, Picture, Scene
from gamecore.ui.scoreboard import scoreboard
from gamecore.ui.shelf import Shelf, own_shelf
from gamecore.ui.side import side
from gamecore.ui.sitting import Sitting
from gamecore.ui.tableside.draws import spread_outcomes
from gamecore.ui.theme import style_widget

_FORMS: dict[str, Callable[["Table"], Form]] = {
    "rules": RulesForm,
    "save": SaveForm,
    "load": LoadForm,
    "new": NewGameForm,
}
_MENU = ("rules", "save", "load", "new", "language")
PATIENCE = 0.25  # Seconds for which a click waits for bots or a hint, before the table shows them thinking.


class Table(widgets.Box):
    """Shows a game and lets people play it. It follows the game, also when a cell makes the move."""

    def __init__(self, game: Game, bots: Mapping[int, Any], lang: str) -> None:
        self._sitting = Sitting(game, bots)
        self._last_adviser = Adviser(self._sitting)
        self._previous: Sitting | None = None  # So that a hasty new game or load loses nothing.
        self._lang = language(lang)
        super().__init__()
        self._stamp = 0
        self._drawn: tuple[object, ...] = ()  # The `_news` as of the last redraw.
        self._busy = False
        self._on_screen = False
        self._all_actions = False
        self._notice: Callable[[], Markup] | None = None  # Called at each redraw, to follow the language.
        self._form: Form | None = None
        self._forms: dict[str, Form] = {}
        self._autosave: Autosave | None = None
        self._offer: dict[str, Label] = {}  # Unfinished games, on show until a first click.
        self._build()
        self._panels = self._new_panels()
        self.children = [style_widget(*self._panels.stylesheets), self._frame]
        with self._changing():
            self._begin()

    @property
    def game(self) -> Game:
        """The game on the table: another one after "New game" or "Load"."""
        return self._sitting.game

    @property
    def _adviser(self) -> Adviser:
        if self._last_adviser.sitting is not self._sitting:
            self._last_adviser.stop()
            self._last_adviser = Adviser(self._sitting)
        return self._last_adviser

    def __repr__(self) -> str:
        return repr(self.game)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        # The whole position as text, which is what nbval compares.
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self)}

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            self._stop_thinking()
            if self._autosave:
                self._save()
                self._autosave.close()
            self.game._watchers[:] = [watcher for watcher in self.game._watchers if watcher != self._follow]
            for widget in (*self._forms.values(), self):
                close_all(widget)

    # Building.

    def _build(self) -> None:
        self._command = self._guard(self._obey)
        self._top, self._overlay, self._mats, self._side = (
            Panel(name, self._command) for name in ("gc-top", "gc-overlay", "gc-mats", "gc-choices")
        )
        self._side.on_painted(self._guard(self._painted))
        self._side.on_poll(self._guard(self._poll))
        self._pieces = Panel("gc-pieces", self._command)
        self._buttons = {name: widgets.Button() for name in (*_MENU, "undo", "redo")}
        self._buttons["language"].add_class("gc-language")
        for name, control in self._buttons.items():
            control.on_click(lambda _, command=name: self._command(command))
        # A continuous slider reports its old maximum when given a new one, which would undo moves.
        self._slider = styled(widgets.IntSlider(readout=False, continuous_update=False), "gc-grow")
        self._slider.observe(lambda change: self._busy or self._command(f"seek {change.new}"), "value")
        self._move_label, self._banner = widgets.HTML(), styled(widgets.HTML(), "gc-banner")
        self._stage = styled(widgets.Box(), "gc-stage")
        self._form_box = styled(widgets.Box(), "gc-form-box")
        history = [self._buttons["undo"], self._slider, self._buttons["redo"], self._move_label]
        self._history_box = styled(widgets.HBox(history), "gc-history")
        self._menu = styled(widgets.HBox([self._buttons[name] for name in _MENU]), "gc-menu")
        layers = [self._stage, self._pieces, self._overlay, self._form_box, self._banner]
        self._board = styled(widgets.Box(layers), "gc-board")
        self._side_box = styled(widgets.VBox([self._side, self._history_box]), "gc-side")
        window = styled(widgets.Box([self._board]), "gc-window")  # On a phone the board slides in it.
        self._frame = widgets.Box([self._top, self._menu, window, self._mats, self._side_box])
        styled(self._frame, "gc-frame")
        styled(self, "gc", f"gc-{self.game.name}")

    def _new_panels(self) -> Panels[Any]:
        state = self._sitting.state()
        panels: Panels[Any] = (resolve_name(state.panels) if state.panels else Panels)(state, self._command)
        for old in self._stage.children:
            close_all(old)
        self._stage.children = [] if panels.board is None else [widgets.HTML(panels.backdrop), panels.board]
        return panels

    # Changing.

    def _guard(self, handler: Callable[..., None]) -> Callable[..., None]:
        def show(error: Exception) -> None:
            text = self._words("form.fault", error=f"{type(error).__name__}: {error}")
            self._banner.value = tag("p.gc-fault", text, role="alert")

        return guarded(handler, show)

    @contextmanager
    def _changing(self, is_click: bool = False) -> Iterator[None]:
        """Gather any number of changes into one redraw, which also follows a failure."""
        self._busy, side = True, self._side.html
        try:
            yield
        finally:
            try:
                self._draw()
            finally:
                self._busy = False
                if not (is_click and self._on_screen and side != self._side.html):  # Or `_painted` saves.
                    self._save()

    def _save_on(self, shelf: Shelf | None) -> None:
        """Save after every change from now on, and offer the games that were left at a table like this."""
        if shelf is not None:
            self._autosave = Autosave(shelf, self._sitting)
            self._offer_to_resume()

    def _offer_to_resume(self) -> None:
        if self._autosave and not self._sitting.is_guided and (offer := self._autosave.offered()):
            with self._changing():
                self._offer = offer

    def _save(self) -> None:
        if autosave := self._autosave:
            was_saved = autosave.failure is None
            autosave.keep(self._sitting)
            save = self._buttons["save"]
            (save.add_class if autosave.failure else save.remove_class)("gc-unsaved")
            if autosave.failure and was_saved:
                warning = self._words(
                    "resume.failed", reason=worded(autosave.failure, self._words, "not_kept")
                )
                self._banner.value = tag("p.gc-warning", warning, role="alert")

    def _resume(self, name: str) -> None:
        if name not in self._offer:  # The second half of a double click.
            return
        self._offer = {}
        try:
            resume(name, self)
        except GameError as error:
            problem = str(error)
            with self._changing():
                self._notice = lambda: notices.message_card(problem, self._words)

    def _follow(self) -> None:
        """Keep up with a change of position, made here or anywhere else."""
        self._stamp += 1
        self._notice = None
        self._sitting.stop()
        self._adviser.forget()
        self._panels.forget()
        self._sitting.lock_if_moved_on()
        self._sitting.begin("scoring" if self.game.is_over else None)
        if not self._busy:
            self._guard(self._obey)("")

    def _begin(self) -> None:
        self._sitting.patience = PATIENCE if self._on_screen else None
        self.game._watchers.append(self._follow)
        self._follow()
        if self._sitting.has_setup:
            self._sitting.begin("setup")
        else:
            self._sitting.let_bots_answer()

    def _sit(self, sitting: Sitting, message: str = "") -> None:
        old = self._sitting
        with self._changing():
            old.game._watchers.remove(self._follow)
            self._stop_thinking()
            self._sitting, self._form = sitting, None
            self._save()  # Before any bot answers, or its moves would not count as a change.
            if sitting.game is not old.game:
                self._previous = old
            if sitting.game.state.overrides != old.game.state.overrides:
                self._panels = self._new_panels()
            self._begin()
            if message:
                self._notice = lambda: notices.message_card(message, self._words)

    def _visit_lesson(self, lesson_id: str, rule_id: str, lang: str) -> None:
        visit_lesson(self, self._guard, lesson_id, rule_id, lang)

    def _speak(self, lang: str) -> None:
        if lang != self._lang:
            self._command("language")

    def _obey(self, command: str) -> None:
        verb, _, argument = command.partition(" ")
        if verb == "resume":
            self._resume(argument)
            return
        with self._changing(is_click=bool(verb)):
            self._banner.value = ""
            if verb and verb != "language":
                self._notice, self._form, self._offer = None, None, {}
                self._adviser.shows_review &= verb != "close"
            if not (self._play_command(verb, argument) or self._view_command(verb, argument)) and verb:
                if self._sitting.story == "setup":  # A click on the board means "let's go".
                    self._sitting.go_to_step(self._sitting.steps)
                self._adviser.put_away()
                self._panels.handle(verb, argument, self._scene())

    def _play_command(self, verb: str, argument: str) -> bool:
        sitting = self._sitting
        match verb:
            case "play":
                stamp, _, actions = argument.partition(" ")
                if int(stamp) == self._stamp:
                    self._try(actions.split(";"))
            case "delegate":
                stamp, _, whom = argument.partition(" ")
                if int(stamp) == self._stamp:
                    sitting.delegate(for_everybody=whom == "all")
            case "unlock":
                sitting.unlock(int(argument))
            case "lock":
                self._adviser.forget()
                sitting.unlocked = None
            case "bot":
                sitting.play_bot()
            case "stop":
                self._stop_thinking()
            case "bots":
                sitting.run_bots()
            case "undo":
                sitting.undo()
            case "redo":
                sitting.redo()
            case "other_line":
                sitting.follow_other_line()
            case "seek":
                self.game.seek(min(int(argument), len(self.game._history.line()) - 1))
            case "next":
                sitting.go_to_step(sitting.step + 1)
            case "step":
                sitting.go_to_step(int(argument))
            case "story":
                self._stop_thinking()
                self._adviser.put_away()
                sitting.begin(None)
                if argument == "setup" and sitting.has_setup:
                    sitting.begin("setup")
                elif argument == "scoring" and self.game.is_over:
                    sitting.begin("scoring")
                    sitting.go_to_step(sitting.steps)
            case _:
                return self._adviser.handle(verb, argument, self._scene)
        return True

    def _stop_thinking(self) -> None:
        self._sitting.stop()
        self._adviser.stop()

    def _poll(self) -> None:
        """Fetch what has been thought of meanwhile. Redraw only for news, or clicks would be lost."""
        sitting, adviser, notice = self._sitting, self._adviser, self._notice
        self._busy = True
        try:
            if sitting.is_thinking:
                sitting.go_on()
            adviser.go_on()
        finally:
            self._busy, self._notice = False, notice  # A rule that is being read stays open.
            if self._news() != self._drawn:
                with self._changing():
                    pass

    def _news(self) -> tuple[object, ...]:
        return self._stamp, self._sitting.is_thinking, self._adviser.is_thinking, self._adviser.progress

    def _show_review(self, review: Review, decision: int | None) -> None:
        with self._changing():
            self._sitting.begin(None)
            self._adviser.put_away()
            self._adviser.review, self._adviser.shows_review = review, decision is None
            if decision is not None:
                self._adviser.open(review.decisions[decision])

    def _try(self, actions: list[str]) -> None:
        number = self.game.move_number
        try:
            self._sitting.play(*actions)
        except IllegalAction as refusal:
            if self.game.move_number != number:
                raise  # It is a bot's answer that was refused.
            self._show_refusal(refusal)

    def _show_refusal(self, refusal: IllegalAction) -> None:
        self._notice = lambda: notices.refusal_card(refusal, *self._reference())

    def _view_command(self, verb: str, argument: str) -> bool:
        match verb:
            case "rule":
                self._notice = lambda: notices.rule_card(argument, *self._reference())
            case "language":
                self._lang = "it" if self._lang == "en" else "en"
            case "all":
                self._all_actions = not self._all_actions
            case "rules" | "save" | "load" | "new":
                self._form = self._forms[verb] = self._forms.get(verb) or _FORMS[verb](self)
                self._form.fill()
            case _:
                return verb == "close"
        return True

    # Drawing.

    @property
    def _words(self) -> Words:
        return self.game._words(self._lang)

    def _reference(self) -> tuple[Any, Any, Words]:
        return rulebook(self.game.name, self._lang), self.game._history.state.options, self._words

    def _scene(self) -> Scene[Any]:
        sitting = self._sitting
        can_act = not (sitting.story or sitting.bot_to_move or sitting.needs_handover or self.game.is_over)
        can_act = can_act and not sitting.is_thinking
        setting_up = sitting.story == "setup"
        state = sitting.state()
        return Scene(
            state,
            self._words,
            self._stamp,
            can_act,
            sitting.recent(),
            setting_up,
            frozenset(sitting.bots),
            counting=sitting.story == "scoring" and not sitting.is_told,
            viewer=sitting.viewer,
            log=sitting.log,
            sides=self._panels.sides(state, self._words),
            rewind=sitting.rewind,
        )

    def _card_over_board(self, scene: Scene[Any], picture: Picture) -> Markup:
        if self._form:
            return NOTHING
        if self._notice:
            return self._notice()
        if self._offer:
            return notices.resume_card(self._offer, scene.words)
        if self._adviser.shows_review:
            return self._adviser.card(scene)
        if scene.setting_up:
            return notices.setup_caption(scene.recent[-1], scene.words)
        if self._sitting.story:
            return scoreboard(scene, self._sitting.step, rulebook(self.game.name, self._lang))
        return picture.dialog

    def _draw(self) -> None:
        sitting, scene = self._sitting, self._scene()
        words, picture = scene.words, self._adviser.dress(self._panels.draw(scene), scene)
        self._drawn = self._news()
        spread_outcomes(scene, picture)
        title = tag("b.gc-title", words.title(self.game.name))
        self._pieces.show(picture.pieces)
        self._top.show(joined(tag("div", title, tag("small", picture.subtitle)), picture.clock))
        self._overlay.show(self._card_over_board(scene, picture))
        self._mats.show(picture.mats)
        self._side.show(side(sitting, scene, picture, self._all_actions, self._adviser))
        if self._form:
            self._form.draw()
        self._form_box.children = [self._form] if self._form else []

        for name, control in self._buttons.items():
            control.description = words(f"menu.{name}")
        number, last = self.game.move_number, len(self.game._history.line()) - 1
        self._buttons["undo"].disabled = not sitting.can_undo
        self._buttons["redo"].disabled = number == last
        with self._slider.hold_sync():
            self._slider.max, self._slider.value = max(last, 1), number
            self._slider.disabled = last == 0
        self._move_label.value = tag("small", words("menu.move", number=number))
        if not self._on_screen:  # Nothing would ever report the paint.
            self._panels.after_draw(scene)

    def _painted(self) -> None:
        self._on_screen, self._sitting.patience = True, PATIENCE
        self._save()
        self._panels.after_draw(self._scene())


def table(game: Game, bots: Mapping[int, Any] | None = None, lang: str = "en") -> Table:
    """Return a widget on which to play `game`. `bots` gives seats to bots, such as `{1: "random"}`."""
    if not isinstance(game, Game):
        raise GameError(f"A table needs a game, from gc.new_game or gc.load_game; got {brief(game)}.")
    widget = Table(game, {} if bots is None else bots, lang)
    widget._save_on(own_shelf())
    return widget


def table_of(game: Game) -> Table:
    """Return the newest table that shows `game`, or a new one: a board is too heavy to make twice."""
    owners = [getattr(watcher, "__self__", None) for watcher in game._watchers]
    return next((owner for owner in reversed(owners) if isinstance(owner, Table)), None) or table(game)
