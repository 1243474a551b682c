"""The part of a table that serves a scribe: its commands, and what it adds to the picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from markupsafe import Markup

from gamecore.engine import adjustments
from gamecore.engine.history import Move
from gamecore.screens.companion import adjusting, mending, showing
from gamecore.screens.companion.jotter import Jotter
from gamecore.screens.companion.mending import Backlog
from gamecore.screens.markup import button, joined
from gamecore.screens.scene import Picture, Scene
from gamecore.screens.screen import Regions, command

if TYPE_CHECKING:
    from gamecore.screens.table.screen import TableScreen

STYLESHEET = Path(__file__).with_name("companion.css")
_BACKLOG = "backlog"  # A field: the game's seed, and then a `Backlog` as numbers.


class Companion:
    def __init__(self, table: "TableScreen") -> None:
        self._table = table

    @property
    def is_on(self) -> bool:
        """A lesson and the editor also draw nothing themselves, but have no real board."""
        return self._table.game.is_manual and self._table.allows is None

    @property
    def _jotter(self) -> Jotter:
        game = self._table.game
        return Jotter(self._table.visit.fields, f"{game.seed}.{game.history.current.index}")

    def submit(self, version: int, actions: Sequence[str]) -> bool:
        """Enter a gesture as one move. If it is a correction, the later entries follow it."""
        if not self.is_on:
            return self._table.viewer.submit(version, actions)
        backlog, typing = self._backlog(), self._jotter["typing"]
        if not self._table.viewer.submit(version, ["; ".join(actions)]):
            return False
        self._jotter.clear()
        if typing and self._table.game.is_chance:
            self._jotter["typing"] = typing
        if backlog and backlog.fork:
            self._replay(backlog)
        return True

    # Filling in an entry.

    @command
    def jot(self, name: str, text: str) -> None:
        self._jotter[name] = text

    @command
    def count_by(self, name: str, step: int, least: int, most: int) -> None:
        self._jotter[name] = str(max(least, min(most, self._jotter.number(name) + step)))

    @command
    def count_added(self) -> None:
        if (name := self._jotter["added"]).startswith("change."):
            self._jotter[name] = "1"
        self._jotter["added"] = ""

    @command
    def show_hand(self, seat: int) -> None:
        self.jot("card", "show")
        self.jot("owner", str(seat))

    # Correcting one.

    def _backlog(self) -> Backlog | None:
        game, (seed, *numbers) = self._table.game, self._table.visit.fields.get(_BACKLOG, "-").split(" ")
        moves = game.history.moves
        if seed != str(game.seed) or not all(
            n.isdecimal() and len(n) < 9 and int(n) <= len(moves) for n in numbers
        ):
            return None
        match [*map(int, numbers)]:
            case [last, first, stop, *fork] if (
                last < len(moves) and first and fork in ([], [game.history.current.index])
            ):
                return Backlog(_line_to(moves[last]), first, stop, game.history.current if fork else None)
        return None

    def _keep(self, backlog: Backlog) -> None:
        fork = [backlog.fork.index] if backlog.fork else []
        numbers = self._table.game.seed, backlog.line[-1].index, backlog.first, backlog.stop, *fork
        self._table.visit.fields[_BACKLOG] = " ".join(map(str, numbers))

    def _replay(self, backlog: Backlog) -> None:
        table = self._table
        correction = table.match.replay(backlog.moves, backlog.stop)
        first = len(backlog.line) - len(correction.pending)
        self._keep(Backlog(backlog.line, first, table.game.move_number, None))
        self._tell(lambda scene: mending.outcome(table.game, scene, correction))

    def _tell(self, card: Callable[[Scene[Any]], Markup]) -> None:
        self._table.notice = lambda: card(self._table.scene())

    @command
    def entry(self, number: int, picked: int, rule: str) -> None:
        game = self._table.game
        if 0 < picked <= number <= game.move_number:
            self._tell(lambda scene: mending.offer(game, scene, number, picked, rule))

    @command
    def mend(self, version: int, number: int, way: Literal["replace", "insert", "strike"]) -> None:
        match, line = self._table.match, self._table.game.history.past()
        if version != match.version or match.missing is not None or not 0 < number < len(line):
            return
        match.seek(number - 1)
        backlog = Backlog(line, number + (way != "insert"), number, line[number - 1])
        if way == "strike":
            self._replay(backlog)
        else:
            self._keep(backlog)

    @command
    def replay(self, version: int) -> None:
        if version == self._table.match.version and (backlog := self._backlog()):
            self._replay(backlog)

    @command
    def old_line(self) -> None:
        if backlog := self._backlog():
            self.drop_backlog()
            self._table.match.revisit(backlog.line, len(backlog.line) - 1)

    @command
    def drop_backlog(self) -> None:
        self._table.visit.fields.pop(_BACKLOG, None)

    # Drawing.

    def for_scribe(self, scene: Scene[Any]) -> Scene[Any]:
        """Whoever enters every move needs no digest of what the others did."""
        if not self.is_on:
            return scene
        return replace(scene, is_scribed=True, reader=scene.reader if scene.bot_seats else None)

    def regions(self, scene: Scene[Any]) -> Regions:
        backlog = self._backlog() if self.is_on else None
        if not (backlog and (backlog.fork or backlog.moves)):
            return {}
        return {"editor": mending.bar(self._table.game, scene, backlog)}

    def add_to(self, picture: Picture, scene: Scene[Any]) -> Picture:
        if not (self.is_on and scene.can_act):
            return picture
        game, jotter, words = self._table.game, self._jotter, scene.words
        if not scene.bot_seats:  # A bot must be told its cards.
            showing.offer_unseen_deal(scene, picture, jotter)
        if picture.rewound is None:
            showing.spread_cards(scene, picture, jotter)
            if prompter := game.definition.prompter:
                prompter(scene, picture, jotter)
        picture.notes += mending.last_entry(game, scene)
        picture.tools += joined(
            bool(showing.holders(scene))
            and not game.definition.has_hands(game.history.state)
            and button("gc-tool", "jot card show", words("companion.show")),
            bool(adjustments.pieces_of(scene.state, 0))
            and button("gc-tool", "jot card adjust", words("companion.adjust")),
        )
        if jotter["card"] in ("adjust", "show") and scene.state.is_chance:
            picture.rows = []  # A long list of them would take the board.
        if jotter["card"] == "adjust":
            picture.dialog = adjusting.card(scene, jotter, game.history.state)
        elif jotter["card"] == "show":
            picture.dialog = showing.card(scene, jotter)
        return picture


def _line_to(move: Move) -> list[Move]:
    line = [move]
    while line[-1].parent is not None:
        line.append(line[-1].parent)
    return line[::-1]
