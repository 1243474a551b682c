"""What one browser stores of games and lessons. Python has a copy, and the host's disk nothing."""

import base64
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from gamecore.engine.record_file import LARGEST_FILE
from gamecore.engine.words import Words
from gamecore.errors import RecordError
from gamecore.play.storage import LONGEST_FIRST_LINE, Storage
from gamecore.teaching.progress import Progress

Send = Callable[[dict[str, Any]], None]
MOST_STORED = 10_000_000  # Characters. Browsers allow about half.


class BrowserProgress(Progress):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send

    def mark(self, lesson_id: str, step: int, finished: bool = False) -> None:
        super().mark(lesson_id, step, finished)
        if not self.is_newer:
            self._send({"progress": self.as_text()})


class BrowserStorage(Storage):
    """The games in one browser's storage, compressed."""

    def __init__(self, send: Send) -> None:
        self._send, self.tables = send, WeakSet()
        self._games: dict[str, str] = {}
        self.refused: list[str] = []  # The games for which the browser had no room.

    def take_in(self, changes: Mapping[str, str | None]) -> None:
        """Note what the browser holds. None is a game that another tab has removed."""
        games = {name: packed for name, packed in {**self._games, **changes}.items() if packed}
        if sum(len(name) + len(packed) for name, packed in games.items()) <= MOST_STORED:
            self._games = games

    def _unpacked(self, name: str, limit: int) -> bytes:
        if name not in self._games:
            raise RecordError("This browser no longer has it.")
        try:
            return zlib.decompressobj().decompress(base64.b64decode(self._games[name]), limit)
        except (ValueError, zlib.error):
            raise RecordError("It is damaged.") from None

    def first_lines(self) -> Iterator[tuple[str, bytes]]:
        for name in self._games:
            with suppress(RecordError):
                yield name, self._unpacked(name, LONGEST_FIRST_LINE).partition(b"\n")[0]

    def read(self, name: str) -> bytes:
        return self._unpacked(name, LARGEST_FILE + 1)

    def write(self, name: str, content: bytes) -> None:
        self._games[name] = base64.b64encode(zlib.compress(content, 1)).decode()
        self._send({"keep": name, "packed": self._games[name]})
        if self.has_lost(name):  # As of the last try: the browser's answer to this one is yet to come.
            raise RecordError(Words()("trouble.no_storage"), "no_storage")

    def has_lost(self, name: str) -> bool:
        return name in self.refused

    def remove(self, name: str, content: bytes, successor: str | None = None) -> None:
        with suppress(RecordError):
            if self.read(name) == content:
                self._send({"drop": name, "packed": self._games.pop(name), "successor": successor})
