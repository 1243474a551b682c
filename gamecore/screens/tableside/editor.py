"""The position editor: a table, with a game's fields at its side."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
from markupsafe import Markup

from gamecore.engine import Action, Refusal, State
from gamecore.engine.definition import find_definition
from gamecore.engine.game import Game, new_game
from gamecore.engine.positions import read_position
from gamecore.engine.words import Words
from gamecore.errors import GameError, brief
from gamecore.play.match import Match
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.scene import Picture, Scene
from gamecore.screens.screen import Regions, Screen, Upload, Visit, command, commands, owner, run
from gamecore.screens.table.screen import BOARD, TableScreen
from gamecore.screens.tableside import ruling
from gamecore.screens.tableside.draft import Draft
from gamecore.screens.tableside.ruling import Ruling
from gamecore.screens.tableside.sheet import STYLE, Values, folders_of, note

Tab = Literal["position", "move", "play"]
UNDO_STEPS = 200
# What the table allows. Only "Play on" takes the commands of the last two.
_READING = {BOARD, "rule", "teach", "close", "form", "form rules"}
_MOVING = {"play", "delegate", "undo", "redo", "seek", "other_line", "moment", "instead"}
_ADVISING = {"all", "story", "step", "next", "hint", "review", "decision", "stop"}


class EditorMemory(msgspec.Struct):
    values: Values
    earlier: list[Values]  # Only the last step, so that a slip on "Start again" loses nothing.
    tab: Tab
    has_ruling: bool
    moves: list[str]  # Of "Play on".
    possible: Values | None = None  # What the board shows, while the values are impossible.
    left: tuple[Values, list[str]] | None = None  # The entries and the moves with which "Play on" was left.


def _entered(values: Values) -> Values:
    return {key: value for key, value in values.items() if not key.startswith("view.")}


class EditorScreen(Screen):
    """Put in a position, ask about a move, read the ruling."""

    def __init__(self, visit: Visit, game: str | Game) -> None:
        """`game` is a game's name, for an empty board, or a game whose position is copied."""
        if not isinstance(game, str | Game):
            raise GameError(f"An editor needs a game's name, or a game from gc.new_game; got {brief(game)}.")
        definition = find_definition(game if isinstance(game, str) else game.name)
        if (kind := definition.editor) is None:
            raise GameError(f"{definition.name.title()} declares no position editor.")
        model = game if isinstance(game, Game) else new_game(game, kind.players_at_first, seed=0)
        self.visit, self._names, self._glossary = visit, model.given_names, model.glossary
        self._moment: State = model.state  # The last possible position, at the moment of the question.
        self._draft: Draft[Any] = kind(self._moment, self._words, visit.fields)
        self._original: tuple[dict[str, Any], State] | None = None
        if model is game:
            known = model.state
            for seat in range(known.options.players):  # There are no fields for cards that nobody has seen.
                if definition.cardboard.backs(known, seat):
                    definition.cardboard.keep_only(known, seat, definition.cardboard.known(known, seat))
            self._draft.take(known)
            self._original = self._draft.position(), self._moment
        self._start = self._possible = dict(self._draft.values)
        self._earlier: list[dict[str, Any]] = []
        self.problem: GameError | None = None  # Why the entered position cannot be.
        self._tab: Tab = "position"
        self._ruling: Ruling | None = None
        self._rulings = 0
        self._ruled = 0  # How many of the table's moves are those of the disputed move.
        self._left: tuple[Values, list[str]] | None = None
        self._is_browsing = False  # One of the board's own windows is open.
        self.table = table = TableScreen(visit, _READING | _MOVING | _ADVISING)
        table.folders, table.on_move = folders_of(self._moment.data_folder), self._try
        table.edit_scene, table.edit_picture = self._scene, self._picture
        self._sit_at(self._moment)
        self._reread()

    # What a host calls.

    @property
    def stylesheets(self) -> Sequence[Path]:
        return [*self.table.stylesheets, STYLE]

    def text(self) -> str:
        words = self._words
        lines = [words("edit.title"), *self._moment.summary(words)]
        return "\n".join([*lines, ruling.impossibility(self.problem, words)] if self.problem else lines)

    def parts(self) -> Iterable[object]:
        return [self, self._draft, *self.table.parts()]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        self._read_fields()
        self._draft.end_typing()
        verb, _, argument = text.partition(" ")
        if verb in commands(self) or verb in commands(self._draft):
            self.table.handle("close")
            self._is_browsing = False
            with self._editing(can_undo=verb != "take_back"):
                run(owner([self, self._draft], text), text)
        elif self._tab == "play":
            self._ruling = None if verb in _MOVING else self._ruling
            self.table.handle(text)
        else:
            with self._editing():
                is_taken = self._draft.click(verb, argument, self._tab == "move")
            if verb not in _READING:
                self._is_browsing = verb == "window" and not is_taken
            self.table.handle("close" if is_taken or verb in _MOVING | _ADVISING else text)

    def poll(self) -> None:
        self.table.poll()

    def memory(self) -> EditorMemory:
        moves = self._moves if self._tab == "play" else []
        earlier, possible = self._earlier[-1:], self._possible if self.problem else None
        values, has_ruling = self._draft.values, bool(self._ruling)
        return EditorMemory(values, earlier, self._tab, has_ruling, moves, possible, self._left)

    def restore(self, memory: EditorMemory) -> None:
        if memory.possible:
            with self._draft.restoring(memory.possible):
                self._reread()
        with self._draft.restoring(memory.values):
            self._reread()
            self.tab(memory.tab)
            self._draw_side()
        self._earlier, self._left = [*memory.earlier], memory.left
        if memory.has_ruling:
            self.ask()
        self._play(memory.moves if self._tab == "play" else [])

    def release(self) -> None:
        self.table.release()

    # From the fields to a game.

    def _seat_names(self, players: int) -> list[str]:
        return [*self._names, *[""] * players][:players]

    def _sit_at(self, state: State) -> None:
        # Nothing is drawn by the program, so a ruling never rests on an invented card.
        game = Game(state.copy(), 0, self._seat_names(state.options.players), manual=True)
        self.table.sit(Match(game, {}))
        self._ruled = 0

    @property
    def _moves(self) -> list[str]:
        return [*map(str, self.table.game.moves)]

    @property
    def _tried(self) -> tuple[Values, list[str]] | None:
        has_played = self._tab == "play" and self._moves[self._ruled :]
        return (dict(self._draft.values), self._moves) if has_played else None

    def _play(self, moves: list[str]) -> None:
        for move in moves:
            self.table.match.submit(self.table.game.to_move, self.table.match.version, [move])

    def _reread(self) -> None:
        """Put the entered position on the table, or keep the last possible one and note the problem."""
        self._ruling = None
        try:
            position = self._draft.position()
            if self._original and position == self._original[0] and self._draft.can_resume(self._original[1]):
                state = self._original[1]  # Exactly, also in the middle of a turn.
            else:
                state = read_position(position, self._moment.name)
                self._draft.pause(state)
            self._sit_at(state)
        except GameError as error:
            self.problem = error
        else:
            self.problem, self._moment, self._possible = None, state, dict(self._draft.values)

    @contextmanager
    def _editing(self, can_undo: bool = True) -> Iterator[None]:
        """Follow what the block changes in the draft. All that is typed in one box is one step to undo."""
        draft = self._draft
        before, box, rulings = dict(draft.values), draft.typing_in, self._rulings
        yield
        changed = [key for key in before | draft.values if before.get(key) != draft.values.get(key)]
        is_same_step = box and box == draft.typing_in
        if can_undo and not is_same_step and any(not key.startswith(("view.", "ask.")) for key in changed):
            self._earlier = [*self._earlier[-UNDO_STEPS:], before]
        if rulings == self._rulings and any(not key.startswith("view.") for key in changed):
            self._reread()

    def _read_fields(self) -> None:
        with self._editing():
            self._draft.read_fields()

    # Commands.

    @command
    def tab(self, name: Tab) -> None:
        if name != "play":
            self._left = self._tried or self._left
            self._reread()
        elif self.problem:
            return
        elif self._left and self._tab != "play" and _entered(self._left[0]) == _entered(self._draft.values):
            self.bring_back()
        self.table.panels.forget()
        self._tab, self._ruling = name, None

    @command
    def bring_back(self) -> None:
        """Return to "Play on" as it was left, whatever has been entered since."""
        if self._left:
            (values, moves), self._left = self._left, self._tried
            self._draft.replace(values)
            self._reread()
            self._play(moves)
            self._tab, self._rulings = "play", self._rulings + 1  # So that the table is not laid again.

    @command
    def take_back(self) -> None:
        if self._earlier:
            self._draft.replace(self._earlier.pop())

    @command
    def restart(self) -> None:
        self._draft.replace(self._start)

    @command
    def ask(self) -> None:
        if self._tab != "move":
            return
        self._draft.pin("ask.")
        self._reread()
        if not (self.problem or self._draft.shows_mistake):
            self._rule_on(ruling.rehearse(self._moment, self._draft.questions.moves), self._moment, 0)
            self._ruled = len(self._moves)

    def _try(self, actions: list[str]) -> None:
        """Rule on what is played on the table itself, too."""
        game = self.table.game
        if self._tab == "play":
            is_draw, state = game.is_chance, game.state
            tried = ruling.rehearse(
                state, lambda trial: (game.definition.parse(trial, Action(a)) for a in actions)
            )
            self._rule_on(tried, state, game.move_number + 1)
            if is_draw and not isinstance(tried, Refusal):
                self._ruling = None

    def _rule_on(self, tried: list[Action] | Refusal, before: State, first_move: int) -> None:
        self._rulings += 1
        if isinstance(tried, Refusal):
            self._ruling = Ruling(tried)
            return
        match = self.table.match
        if not match.submit(match.game.to_move, match.version, tried):
            return
        events, outcome = ruling.consequences(match.game, first_move, before)
        told = [event for event in events if self._draft.is_worth_telling(event)]
        self._ruling = Ruling(None, told, outcome, bool(tried))

    # Drawing.

    @property
    def _words(self) -> Words:
        names = self._seat_names(max(self._moment.player_counts))
        return Words(self.visit.lang, folders_of(self._moment.data_folder), self._glossary, names)

    def _scene(self, scene: Scene[Any]) -> Scene[Any]:
        if self._tab == "play":
            return replace(scene, can_lock=False)
        after = self._ruling and self._ruling.outcome
        state, words = after or self._moment, self._words
        return Scene(
            state=state,
            viewer=state.to_move,
            version=scene.version,
            can_act=self._draft.picks_by_playing and not after and state.to_move is not None,
            words=words,
            sides=self.table.panels.sides(state, words),
        )

    def _picture(self, picture: Picture) -> Picture:
        if self._tab == "play":
            return picture
        card = picture.dialog if self._is_browsing else NOTHING
        return replace(picture, subtitle=self._words("edit.title"), dialog=card, rows=[])

    def render(self) -> Regions:
        self._read_fields()
        table, side = self.table, self._draw_side()
        table.unlock(table.game.to_move or 0)  # Whoever typed the hands in has seen them.
        if self._tab == "play":
            return table.render("gc-editor") | side
        if not self._is_browsing:
            table.panels.forget()
            for pointer in () if self.problem else self._draft.pointers(self._tab == "move"):
                run(table.panels, pointer, scene=table.scene())
        return table.render("gc-editor") | side | dict.fromkeys(("side", "log", "history"), NOTHING)

    def _draw_side(self) -> Regions:
        draft, words = self._draft, self._words
        draft.begin_drawing(words)
        reference = self.table.book, self._moment.options, words
        card = self._ruling and ruling.ruling_card(self._ruling, self._rulings, *reference)
        fields = foot = NOTHING
        if self._tab == "position":
            fields = draft.position_fields()
            foot = joined(
                button("gc-plain", "take_back", words("menu.undo"), disabled=not self._earlier),
                button("gc-plain", "restart", words("edit.restart")),
                button("gc-go.gc-grow", "tab move", words("edit.next")),
            )
        elif self._tab == "move":
            fields = draft.questions.fields()
            is_stuck = bool(self.problem) or draft.shows_mistake
            foot = button("gc-go.gc-grow", "ask", words("edit.ask"), disabled=is_stuck)
            hint = "edit.play_hint" if self._ruling and not self._ruling.refusal else "edit.ask_hint"
            card = joined(card, self._ruling and self._assumptions(words), note(words(hint)))
        elif self._left:
            foot = button("gc-plain.gc-grow", "bring_back", words("edit.bring_back"), data_once=True)
        # Under the fields, so that none moves from beneath a finger.
        problem = draft.region(
            "div", "problem", self.problem and ruling.problem_card(self.problem, *reference)
        )
        side = [
            tag("div.gc-tabs", [self._tab_button(name, words) for name in get_args(Tab)]),
            draft.region("div.gc-sheet", "sheet", fields, data_scroll=self._tab),
            draft.region("div.gc-verdict", "ruling", card),
            tag("div.gc-editor-foot", problem, tag("div.gc-line", foot)),
        ]
        # It veils the board, but is not one of its cards, for which a phone would scroll the fields away.
        stale = self.problem and tag("div.gc-stale", tag("span", words("edit.stale")))
        return {"editor": joined(tag(f"div.gc-entries.gc-tab-{self._tab}", side), stale), **draft.regions}

    def _assumptions(self, words: Words) -> Markup:
        """Say what a ruling rests on beside the entries. A copy that is unchanged needs nothing more."""
        if self._original and self._moment is self._original[1]:
            return NOTHING
        told = [words(key) for key in ("edit.from_start", "edit.assumed") if words.has(key)]
        return tag("details.gc-assumed", tag("summary", words("edit.assumes")), note(" ".join(told)))

    def _tab_button(self, name: Tab, words: Words) -> Markup:
        label, is_shut = words(f"edit.tab_{name}"), bool(name == "play" and self.problem)
        return button("gc-tab", f"tab {name}", label, pressed=name == self._tab, disabled=is_shut)
