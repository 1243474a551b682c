"""All the shared tables of one server: their codes and files, and the limits on looking for them."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from os.path import getmtime
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

import msgspec

from gamecore.engine.record_file import Record
from gamecore.errors import GameError
from gamecore.files import DRAFT
from gamecore.play.seating import Chair, Seating
from gamecore.play.shared import SharedTable, log, refusal
from gamecore.registry import GAMES

LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVXZ", 5  # With no vowels, a code spells nothing. W looks like VV.
MOST_TABLES, KEPT_DAYS = 500, 30
_ENDING = ".table"
_is_code = re.compile(f"[{LETTERS}]{{{CODE_LENGTH}}}").fullmatch


def _is_under_way(file: Path) -> bool:
    if file.suffix != _ENDING or not (record := file.read_bytes().partition(b"\n")[2]):
        return False
    return bool(msgspec.json.decode(record, type=Record).position.get("agenda"))


class Allowance:
    """Lets each network address do something `most` times in any `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._uses: list[tuple[float, str]] = []

    def is_spent(self, address: str) -> bool:
        self._uses = [use for use in self._uses if use[0] > time.monotonic() - self._seconds]
        everybody = len(self._uses) >= 20 * self._most  # Against one who has many addresses.
        return everybody or sum(user == address for _, user in self._uses) >= self._most

    def use(self, address: str) -> None:
        self._uses.append((time.monotonic(), address))


class Hall:
    """The files are the truth. A table is in memory only while somebody is at it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self._tables: WeakValueDictionary[str, SharedTable] = WeakValueDictionary()
        self._guesses, self._openings = Allowance(10, 60), Allowance(40, 3600)

    def _file(self, code: str) -> Path:
        return self._folder / f"{code}{_ENDING}"

    def _seating(self, code: str) -> Seating | None:
        if _is_code(code):
            with suppress(OSError, msgspec.DecodeError), self._file(code).open("rb") as file:
                return msgspec.json.decode(file.readline(), type=Seating)
        return None

    def _codes(self) -> list[str]:
        return sorted(file.stem for file in self._folder.glob(f"*{_ENDING}"))

    def _sweep(self) -> None:
        for file in (*map(self._file, self._codes()), *self._folder.glob(DRAFT.format("*"))):
            with suppress(OSError, msgspec.DecodeError):
                is_old = file.stat().st_mtime < time.time() - KEPT_DAYS * 86_400
                if is_old and file.stem not in self._tables and not _is_under_way(file):
                    file.unlink()

    def _make_room(self) -> bool:
        """Drop the oldest lobby that nobody is at or has a seat in, or else idle ones could fill the hall."""
        for file in sorted(map(self._file, {*self._codes()} - {*self._tables}), key=getmtime):
            seating = self._seating(file.stem)
            if seating and not any(chair.device or chair.former for chair in seating.chairs):
                file.unlink()
                return True
        return False

    def open(self, game: str, device: str, address: str) -> SharedTable:
        with self._lock:
            self._sweep()
            is_full = len(taken := self._codes()) >= MOST_TABLES
            if self._openings.is_spent(address) or (is_full and not self._make_room()):
                raise refusal("too_many_tables")
            while (code := "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))) in taken:
                pass
            with suppress(OSError):  # Then writing says so.
                self._folder.mkdir(0o700, parents=True)
            players = min(GAMES.find(game).player_counts, key=lambda count: abs(count - 4))
            seating = Seating(game=game, host=device, chairs=[Chair() for _ in range(players)])
            table = self._tables[code] = SharedTable(self._file(code), seating)
            table.write()
            self._openings.use(address)
            return table

    def find(self, code: str, device: str, address: str) -> SharedTable:
        """After too many wrong codes a right one is refused too, but not to those who are at its table."""
        with self._lock:
            seating = self._seating(code := code.upper())
            if not (seating and seating.knows(device)) and self._guesses.is_spent(address):
                raise refusal("too_many_guesses")
            if not seating:
                self._guesses.use(address)
                is_there = _is_code(code) and self._file(code).exists()
                raise refusal("table_damaged" if is_there else "no_table")
            if (table := self._tables.get(code)) is None:
                try:
                    first, _, record = self._file(code).read_bytes().partition(b"\n")
                    table = SharedTable(self._file(code), msgspec.json.decode(first, type=Seating), record)
                except (OSError, ValueError, GameError) as error:
                    log.warning("The table %s cannot be opened. %s", code, error)  # It may quote a hand.
                    raise refusal("table_damaged") from None
                self._tables[code] = table
            return table

    def tables_of(self, device: str) -> Iterator[tuple[str, Seating]]:
        for code in self._codes():
            if (seating := self._seating(code)) and seating.knows(device) and seating.game in GAMES.names():
                yield code, seating


def is_local(site: str) -> bool:
    """Whether a link works only on the computer that shows it."""
    return site.partition("//")[2].startswith(("127.", "localhost", "[::1]"))


def device_of(token: str) -> str:
    """Only this is stored, so a table's file does not let its reader take a seat."""
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass
class Guest:
    """One tab's way into a hall."""

    hall: Hall
    address: str  # On the network.
    post: Callable[[Callable[[], None]], None]  # Has the tab call a function, between its messages.
    site: str = ""  # Where other devices find the app, if the server knows.
    is_at_server: bool = False  # The browser runs on the computer that has the tables' files.
    device: str = ""

    def __post_init__(self) -> None:
        self.device = self.device or device_of(secrets.token_hex())  # Until the page gives its token.

    def open(self, game: str) -> SharedTable:
        return self.hall.open(game, self.device, self.address)

    def find(self, code: str) -> SharedTable:
        return self.hall.find(code, self.device, self.address)
