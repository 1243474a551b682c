"""The part of a table that serves a scribe: its commands, and what it adds to the picture."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from markupsafe import Markup

from gamecore.engine import Action, Refusal, adjustments, entries
from gamecore.engine.history import Move
from gamecore.screens.companion import adjusting, correcting, showing
from gamecore.screens.companion.correcting import Backlog
from gamecore.screens.companion.entry_form import EntryForm
from gamecore.screens.markup import NOTHING, button, joined
from gamecore.screens.scene import Picture, Scene
from gamecore.screens.screen import Regions, command

if TYPE_CHECKING:
    from gamecore.screens.table.screen import TableScreen

STYLESHEET = Path(__file__).with_name("companion.css")
_BACKLOG = "backlog"  # A field, which outlasts a reload.
Number = Annotated[int, msgspec.Meta(ge=0)]


class _Kept(msgspec.Struct):
    """A `Backlog` of the game with this seed. Moves are given by their index in its history."""

    seed: str
    last: Number
    first: Annotated[int, msgspec.Meta(ge=1)]
    stop: Number
    fork: int | None
    early: set[int]


class Companion:
    def __init__(self, table: "TableScreen") -> None:
        self._table = table
        self._left_out: list[tuple[Move, Refusal]] = []  # By the latest correction.

    @property
    def is_on(self) -> bool:
        """A lesson and the editor also draw nothing themselves, but have no real board."""
        return self._table.game.is_manual and self._table.allows is None

    @property
    def _form(self) -> EntryForm:
        game = self._table.game
        return EntryForm(self._table.visit.fields, f"{game.seed}.{game.history.current.index}")

    def submit(self, version: int, actions: Sequence[str]) -> bool:
        """Enter a gesture as one move. If it is a correction, the later entries follow it."""
        if not self.is_on:
            return self._table.viewer.submit(version, actions)
        game, backlog, typing = self._table.game, self._backlog(), self._form["typing"]
        was_drawing, following = game.is_chance, self._form["insert"]
        if not self._table.viewer.submit(version, ["; ".join(actions)]):
            return False
        self._form.clear()
        if typing and game.is_chance:
            self._form["typing"] = typing
        if backlog and backlog.fork:
            # A form that was opened with the next entry filled in, and then added to, takes its place.
            old, new = ({*entry.split("; ")} for entry in (following, game.moves[-1]))
            self._replay(backlog._replace(first=backlog.first + (was_drawing and old < new)))
        elif backlog and backlog.moves and was_drawing and not game.is_chance:
            self._replay(backlog)
        return True

    # Filling in an entry.

    @command
    def jot(self, name: str, text: str) -> None:
        self._form[name] = text

    @command
    def count_by(self, name: str, step: int, least: int, most: int) -> None:
        self._form[name] = str(max(least, min(most, self._form.number(name) + step)))

    @command
    def pick_one(self, name: str) -> None:
        """Of pieces that exclude each other, whose ids are alike up to the colon."""
        was_picked, group = self._form.number(name), name.rpartition(".")[0]
        for id in self._form.numbers(group):
            if f"{group}.{id}".startswith(name.partition(":")[0] + ":"):
                self._form[f"{group}.{id}"] = ""
        self._form[name] = "" if was_picked else "1"

    @command
    def count_added(self) -> None:
        if (name := self._form["added"]).startswith("change."):
            self._form[name] = "1"
        self._form["added"] = ""

    @command
    def show_hand(self, seat: int) -> None:
        self.jot("card", "show")
        self.jot("owner", str(seat))

    # Correcting one.

    def _backlog(self) -> Backlog | None:
        game, history = self._table.game, self._table.game.history
        try:
            kept = msgspec.json.decode(self._table.visit.fields.get(_BACKLOG, ""), type=_Kept)
        except msgspec.DecodeError:
            return None
        is_ours = kept.seed == str(game.seed) and kept.last < len(history.moves)
        if not (is_ours and kept.fork in (None, history.current.index)):
            return None
        fork = None if kept.fork is None else history.current
        return Backlog(history.moves[kept.last].line(), kept.first, kept.stop, fork, kept.early)

    def _keep(self, backlog: Backlog) -> None:
        line, first, stop, fork, early = backlog
        seed, at = str(self._table.game.seed), fork.index if fork else None
        kept = _Kept(seed, line[-1].index, first, stop, at, {*early})
        self._table.visit.fields[_BACKLOG] = msgspec.json.encode(kept).decode()

    def _replay(self, backlog: Backlog) -> None:
        table = self._table
        correction = table.match.replay(backlog.moves, backlog.stop)
        pending = {move.number for move in correction.pending}
        first = min(pending, default=len(backlog.line))
        early = {*range(first, len(backlog.line))} - pending
        self._keep(Backlog(backlog.line, first, table.game.move_number, None, early))
        self._left_out += [misfit for misfit in correction.refused if misfit[0].number not in pending]
        if correction.kept or not correcting.awaits_draws(correction):
            self._tell(lambda scene: correcting.outcome(table.game, scene, correction))

    def _tell(self, card: Callable[[Scene[Any]], Markup]) -> None:
        self._table.notice = lambda: card(self._table.scene())

    @command
    def entry(self, number: int, picked: int, rule: str) -> None:
        game = self._table.game
        if 0 < picked <= number <= game.move_number:
            self._tell(lambda scene: correcting.offer(game, scene, number, picked, rule))

    @command
    def mend(self, version: int, number: int, way: Literal["replace", "insert", "strike"]) -> None:
        match, line = self._table.match, self._table.game.history.past()
        if version != match.version or match.missing is not None or not 0 < number < len(line):
            return
        match.seek(number - 1)
        backlog = Backlog(line, number + (way != "insert"), number, line[number - 1])
        self._left_out = []
        self._form.clear()
        if way == "strike":
            self._replay(backlog)
            return
        self._keep(backlog)
        if (old := line[number].action) and not correcting.is_secret(match.game, line[number]):
            self._form[way] = str(old)  # For a game's own forms to start from.
            if way == "replace":
                self._refill(old)

    def _refill(self, entry: Action) -> None:
        form, state = self._form, self._table.game.history.state
        for (seat, id), amount in (adjustments.changes_in(entry) or {}).items():
            form["card"], form["owner"] = "adjust", adjustments.BOARD if seat is None else str(seat)
            form[f"change.{form['owner']}.{id}"] = str(amount)
        if entry.verb == entries.HOLDS and ";" not in entry:
            self.show_hand(seat := entry.args[0])
            known = self._table.game.definition.cardboard.known(state, seat)
            for card, copies in (Counter(map(str, entry.args[1:])) - known).items():
                form[f"shown.{seat}.{card}"] = str(copies)

    @command
    def replay(self, version: int) -> None:
        if version == self._table.match.version and (backlog := self._backlog()):
            self._replay(backlog)

    @command
    def old_line(self) -> None:
        if backlog := self._backlog():
            self.take_line(backlog.line[-1].index)

    @command
    def versions(self) -> None:
        game = self._table.game
        left_out = [misfit for misfit in self._left_out if misfit[0] in game.history.moves]
        self._tell(lambda scene: correcting.versions(game, scene, left_out))

    @command
    def take_line(self, index: int) -> None:
        if 0 <= index < len(moves := self._table.game.history.moves):
            self.drop_backlog()
            self._form.clear()
            self._left_out = []
            self._table.match.revisit(moves[index].line(), moves[index].number)

    @command
    def ask_to_drop(self) -> None:
        self._tell(correcting.dropping)

    @command
    def drop_backlog(self) -> None:
        self._table.visit.fields.pop(_BACKLOG, None)

    # Drawing.

    def for_scribe(self, scene: Scene[Any]) -> Scene[Any]:
        """Whoever enters every move needs no digest of what the others did."""
        if not self.is_on:
            return scene
        state, cardboard = scene.state, self._table.game.definition.cardboard
        hands = (
            cardboard.backs(state, seat) or cardboard.known(state, seat) for seat in range(len(scene.seats))
        )
        if entries.HOLDS in cardboard.verbs and not (scene.needs_handover or any(hands)):
            scene = replace(scene, is_locked=False, can_lock=False)  # There is nothing to hide yet.
        return replace(scene, is_scribed=True, reader=scene.reader if scene.bot_seats else None)

    def regions(self, scene: Scene[Any]) -> Regions:
        backlog = self._backlog() if self.is_on else None
        if not (backlog and (backlog.fork or backlog.moves)):
            return {}
        return {"editor": correcting.bar(self._table.game, scene, backlog)}

    def last_entry(self, scene: Scene[Any]) -> Markup:
        return correcting.last_entry(self._table.game, scene) if self.is_on and scene.can_act else NOTHING

    def add_to(self, picture: Picture, scene: Scene[Any]) -> Picture:
        if not (self.is_on and scene.can_act):
            return picture
        game, form, words = self._table.game, self._form, scene.words
        if not scene.bot_seats:  # A bot must be told its cards.
            showing.offer_unseen_deal(scene, picture, form)
        if picture.rewound is None:
            showing.spread_cards(scene, picture, form)
            if prompter := game.definition.prompter:
                prompter(scene, picture, form)
        picture.tools += joined(
            bool(showing.holders(scene))
            and not game.definition.has_hands(game.history.state)
            and button("gc-tool", "jot card show", words("companion.show")),
            bool(adjustments.pieces_of(scene.state, 0))
            and button("gc-tool", "jot card adjust", words("companion.adjust")),
        )
        if form["card"] in ("adjust", "show") and scene.state.is_chance:
            picture.rows = []  # A long list of them would take the board.
        if form["card"] == "adjust":
            picture.dialog = adjusting.card(scene, form, game.history.state)
        elif form["card"] == "show":
            picture.dialog = showing.card(scene, form)
        return picture
