"""Saves a table's game after every change, and finds it again after a restart.

Each game has a file of its own, so a new one never replaces an old one. The file is an ordinary record
with one more key, on its first line, which is all that a list of games has to read.
"""

import hashlib
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated
from weakref import WeakKeyDictionary

import msgspec

from gamecore.engine import record_file
from gamecore.engine.game import Game
from gamecore.engine.positions import write_position
from gamecore.engine.words import Words
from gamecore.errors import RecordError
from gamecore.play.storage import Storage
from gamecore.play.view import OWN_BOT, PERSON

MOST_OFFERED = 3
_OPENING, _CLOSING = b'{"table": ', b",\n"


class Label(msgspec.Struct, omit_defaults=True):
    """What a list shows of a saved game."""

    game: str
    origin: str  # The same for every table that one cell opens.
    names: list[str]  # One for each seat; empty for a seat that goes by its colour.
    move: int
    is_over: bool
    time: Annotated[float, msgspec.Meta(ge=0, le=1e10)]
    bots: dict[int, str | None] | None = None  # Where release 1.0 kept the seats. None is a user's own bot.

    def players(self, words: Words) -> str:
        return words.join([name or words(f"player.{seat}") for seat, name in enumerate(self.names)])

    def progress(self, words: Words) -> str:
        key = "resume.over" if self.is_over else "resume.move"
        return words(key, number=self.move, when=datetime.fromtimestamp(self.time))


@dataclass
class _Slot:
    """A game's place in the storage, which all its tables share."""

    name: str = field(default_factory=lambda: secrets.token_hex(8))
    is_written: bool = False
    continues: tuple[str, bytes] | None = None  # The file from which it was resumed, and what that held.
    is_due: bool = False  # It is to be written, though nothing has changed.
    endings: dict[int, bool] = field(default_factory=dict)  # By a line's last move: whether it ends the game.


_slots: WeakKeyDictionary[Game, _Slot] = WeakKeyDictionary()


def _label_in(content: bytes) -> Label | None:
    line = content.partition(b"\n")[0]
    try:
        return msgspec.json.decode(line.removeprefix(_OPENING).rstrip(b",\r"), type=Label)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        return None


def _progress(game: Game, seats: Sequence[str]) -> tuple[object, ...]:
    return len(game.history.moves), game.history.current.index, game.given_names, [*seats]


def _is_finished(game: Game, endings: dict[int, bool]) -> bool:
    """Going back through a finished game, or trying one other move as a review does, leaves it finished."""
    history = game.history
    endings[history.current.index] = game.is_over
    end = history.line()[-1]
    moves = [end.parent or end]
    for move in moves:
        moves += move.branches.values()
        if not move.branches and move.index not in endings:
            endings[move.index] = history.state_after(move).is_over
        if endings.get(move.index):
            return True
    return False


class Autosave:
    """One table's saving. A game is first written when it changes, so merely looking leaves no file."""

    def __init__(self, storage: Storage, game: Game, cell: str | None) -> None:
        self._storage, self._title, self.cell = storage, game.name, cell
        # Without the seed, which is new at each run of a cell that gives none.
        start = ascii((storage.place, write_position(game.history.start), game.given_names, game.is_manual))
        self._origin = hashlib.sha256(start.encode()).hexdigest()[:16]
        self._game, self._saved = game, _progress(game, game.seats)
        self.shown = {self._slot.name}
        self.failure: RecordError | None = None
        storage.tables.add(self)

    @property
    def kept_as(self) -> str:
        """The name under which the storage holds the game as it is now, if it does."""
        slot = self._slot
        name = slot.continues[0] if slot.continues else slot.name if slot.is_written else ""
        return "" if self.failure else name

    @property
    def _slot(self) -> _Slot:
        return _slots.setdefault(self._game, _Slot())

    def close(self) -> None:
        self._storage.tables.discard(self)

    def keep(self, game: Game, seats: Sequence[str]) -> None:
        """Save if anything has changed. After a failure, which `failure` holds, each call tries again."""
        progress = _progress(game, seats)
        if game is not self._game:
            self._game, self._saved, self.failure = game, progress, None
            self.shown.add(self._slot.name)
            if self.kept_as and self.kept_as not in dict(self._storage.first_lines()):
                self._slot.is_due = True
        slot = self._slot
        if progress == self._saved and not (self.failure or slot.is_due or self._storage.has_lost(slot.name)):
            return
        game.seats = [*seats]  # Another table of this game may have others.
        names, is_over = list(game.given_names) or [""] * len(game.names), _is_finished(game, slot.endings)
        label = Label(game.name, self._origin, names, game.move_number, is_over, time.time())
        content = _OPENING + msgspec.json.encode(label) + _CLOSING + game.to_bytes().removeprefix(b"{\n")
        try:
            record_file.check_writable(content)
            self._storage.write(slot.name, content)
        except RecordError as error:
            self.failure = error
            return
        self._saved, self.failure, slot.is_written, slot.is_due = progress, None, True, False
        if slot.continues:  # The new file holds every move of the old one.
            self._storage.remove(*slot.continues, successor=slot.name)
            slot.continues = None

    def delete(self, name: str) -> None:
        if name in self.listed():
            self._storage.remove(name, self._storage.read(name))

    def _labels(self) -> dict[str, Label]:
        """Return the other saved games by name, newest first."""
        lines = self._storage.first_lines()
        found = [
            (name, label) for name, line in lines if name != self._slot.name and (label := _label_in(line))
        ]
        return dict(sorted(found, key=lambda entry: -entry[1].time))

    def listed(self) -> dict[str, Label]:
        return {name: label for name, label in self._labels().items() if label.game == self._title}

    def offered(self) -> dict[str, Label]:
        """Return the unfinished games lately played at a table like this, but not those of another cell."""
        elsewhere = [
            other.shown for other in self._storage.tables if not self.cell or other.cell != self.cell
        ]
        own = [
            (name, label)
            for name, label in self.listed().items()
            if label.origin == self._origin and not any(name in shown for shown in elsewhere)
        ]
        return {name: label for name, label in own[:MOST_OFFERED] if not label.is_over}

    def take_in(self, game: Game) -> None:
        """Have a game from a file saved at once, in place of any automatic save that holds just the same."""
        slot = _slots[game] = _Slot(is_due=not game.is_over)
        record = game.to_bytes().partition(b"\n")[2]
        for name, line in self._storage.first_lines():
            with suppress(RecordError):
                if (label := _label_in(line)) and (label.game, label.move) == (game.name, game.move_number):
                    content = self._storage.read(name)
                    slot.continues = (name, content) if content.endswith(record) else slot.continues

    def resume(self, name: str, content: bytes, game: Game, present: Sequence[str]) -> None:
        """Go on with a game just read. It gets a new file, as another table may have the old."""
        _slots[game] = _Slot(continues=(name, content))
        if not game.seats and (label := _label_in(content)) and label.bots is not None:
            own = {seat: kind for seat, kind in enumerate(present) if kind != PERSON}
            kinds = [label.bots.get(seat, PERSON) for seat in range(len(game.names))]
            game.seats = [kind or own.get(seat, f"{OWN_BOT}?") for seat, kind in enumerate(kinds)]
