"""Saves a table's game after every change, and finds it again after a restart. No widgets.

Each game has a file of its own, so a new one never replaces an old one. The file is an ordinary record
with one more key, on its first line, which is all that a list of games has to read.
"""

import hashlib
import secrets
import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated
from weakref import WeakKeyDictionary, WeakSet

import msgspec
from IPython.core.getipython import get_ipython

from gamecore.bots.seats import bot_types, name_of_bot
from gamecore.engine import record_file
from gamecore.engine.game import Game, new_game
from gamecore.engine.positions import write_position
from gamecore.engine.words import Words
from gamecore.errors import RecordError
from gamecore.ui.shelf import Shelf
from gamecore.ui.sitting import Sitting

MOST_OFFERED = 3
_OPENING, _CLOSING = b'{"table": ', b",\n"


class Label(msgspec.Struct):
    """What a list shows of a saved game, and who sat where."""

    game: str
    origin: str  # The same for every table that one cell opens.
    names: list[str]  # One for each seat; empty for a seat that goes by its colour.
    bots: dict[int, str | None]  # None for a bot of the user's own, which no name would bring back.
    move: int
    is_over: bool
    time: Annotated[float, msgspec.Meta(ge=0, le=1e10)]

    def players(self, words: Words) -> str:
        return words.join([name or words(f"player.{seat}") for seat, name in enumerate(self.names)])

    def progress(self, words: Words) -> str:
        key = "resume.over" if self.is_over else "resume.move"
        return words(key, number=self.move, when=datetime.fromtimestamp(self.time))


@dataclass
class _Slot:
    """A game's place on the shelf, which all its tables share."""

    name: str = field(default_factory=lambda: secrets.token_hex(8))
    continues: tuple[str, bytes] | None = None  # The file from which it was resumed, and what that held.


_slots: WeakKeyDictionary[Game, _Slot] = WeakKeyDictionary()
_open: "WeakSet[Autosave]" = WeakSet()


def _running_cell() -> str | None:
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell: str | None = request.get("metadata", {}).get("cellId")
    return cell


def _progress(sitting: Sitting) -> tuple[object, ...]:
    history = sitting.game._history
    return len(history.moves), history.current.index, sitting.game._names, dict(sitting.bots)


class Autosave:
    """One table's saving. A game is first written when it changes, so merely looking leaves no file."""

    def __init__(self, shelf: Shelf, sitting: Sitting) -> None:
        game = sitting.game
        self._shelf, self._title, self._cell = shelf, game.name, _running_cell()
        first = new_game(game.name) if sitting.is_guided else game  # The game to which a lesson leads.
        # Without the seed, which is new at each run of a cell that gives none.
        start = ascii((shelf.place, write_position(first._history.start), first._names, first._manual))
        self._origin = hashlib.sha256(start.encode()).hexdigest()[:16]
        self._game, self._saved = game, _progress(sitting)
        self._shown = {self._slot.name}
        self.failure: RecordError | None = None
        _open.add(self)

    @property
    def _slot(self) -> _Slot:
        return _slots.setdefault(self._game, _Slot())

    def close(self) -> None:
        _open.discard(self)

    def keep(self, sitting: Sitting) -> None:
        """Save if anything has changed. After a failure, which `failure` holds, each call tries again."""
        progress = _progress(sitting)
        if sitting.game is not self._game:
            self._game, self._saved, self.failure = sitting.game, progress, None
            self._shown.add(self._slot.name)
        is_safe = progress == self._saved and not (self.failure or self._shelf.has_lost(self._slot.name))
        if is_safe or sitting.is_guided:
            return
        label, slot = msgspec.json.encode(self._label(sitting)), self._slot
        content = _OPENING + label + _CLOSING + self._game._encoded().removeprefix(b"{\n")
        try:
            record_file.check_writable(content)
            self._shelf.write(slot.name, content)
        except RecordError as error:
            self.failure = error
            return
        self._saved, self.failure = progress, None
        if slot.continues:  # The new file holds every move of the old one.
            self._shelf.remove(*slot.continues)
            slot.continues = None

    def _label(self, sitting: Sitting) -> Label:
        game = sitting.game
        names = list(game._names) or [""] * len(game.names)
        bots = {seat: name_of_bot(bot, game.name) for seat, bot in sitting.bots.items()}
        return Label(game.name, self._origin, names, bots, game.move_number, game.is_over, time.time())

    def listed(self) -> dict[str, Label]:
        """Return the other saved games of this title by name, newest first."""
        found = {}
        for name, line in self._shelf.first_lines():
            try:
                label = msgspec.json.decode(line.removeprefix(_OPENING).rstrip(b",\r\n"), type=Label)
            except (msgspec.MsgspecError, RecursionError, UnicodeError):
                continue
            if label.game == self._title and name != self._slot.name:
                found[name] = label
        return dict(sorted(found.items(), key=lambda entry: -entry[1].time))

    def offered(self) -> dict[str, Label]:
        """Return the unfinished games lately played at a table like this, but not those of another cell."""
        elsewhere = [other._shown for other in _open if not self._cell or other._cell != self._cell]
        own = [
            (name, label)
            for name, label in self.listed().items()
            if label.origin == self._origin and not any(name in shown for shown in elsewhere)
        ]
        return {name: label for name, label in own[:MOST_OFFERED] if not label.is_over}

    def read(self, name: str) -> bytes:
        return self._shelf.read(name)

    def resume(self, name: str, content: bytes, game: Game, present: Sitting) -> Sitting:
        """Seat the players of a game just read. It gets a new file, as another kernel may have the old."""
        _slots[game] = _Slot(continues=(name, content))
        label, known = self.listed().get(name), bot_types(game.name)
        kinds = label.bots if label else {}
        bots = {seat: kind if kind in known else present.bots.get(seat) for seat, kind in kinds.items()}
        return Sitting(game, {seat: bots[seat] for seat in range(len(game.names)) if bots.get(seat)})
