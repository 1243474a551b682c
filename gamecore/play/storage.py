"""Where tables put their games by themselves: a folder of gamecore's home, or a visitor's browser."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from gamecore.engine import record_file
from gamecore.engine.words import Words
from gamecore.errors import RecordError
from gamecore.files import DRAFT, write_atomically
from gamecore.registry import home

LONGEST_FIRST_LINE = 10_000
_DRAFT_SECONDS = 3600  # An older draft was left by a process that died while saving.


class Storage(ABC):
    """Saved games by name. Whatever goes wrong is a `RecordError`."""

    place = ""  # Tells apart the tables of different folders of notebooks.
    tables: WeakSet[Any] = WeakSet()  # noqa: RUF012 - the autosaves of all cells, which share one folder

    @abstractmethod
    def first_lines(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and the first line of each game."""

    @abstractmethod
    def read(self, name: str) -> bytes: ...

    @abstractmethod
    def write(self, name: str, content: bytes) -> None: ...

    @abstractmethod
    def remove(self, name: str, content: bytes, successor: str | None = None) -> None:
        """Remove a game, unless it no longer holds `content`, or its `successor` could not be written."""

    def has_lost(self, name: str) -> bool:
        """Whether a game that seemed to be written has turned out not to be."""
        return False


class NoStorage(Storage):
    """Stands in where nothing can be kept, so that the table says why at the first move."""

    def __init__(self, reason: str = "no_home") -> None:
        self._reason = reason

    def _refusal(self) -> RecordError:
        return RecordError(Words()(f"trouble.{self._reason}"), self._reason)

    def first_lines(self) -> Iterator[tuple[str, bytes]]:
        return iter(())

    def read(self, name: str) -> bytes:
        raise self._refusal()

    def write(self, name: str, content: bytes) -> None:
        raise self._refusal()

    def remove(self, name: str, content: bytes, successor: str | None = None) -> None:
        pass


class FolderStorage(Storage):
    def __init__(self) -> None:
        self.folder = home().absolute() / "games"
        with suppress(OSError):
            self.place = str(Path.cwd())

    def _file(self, name: str) -> Path:
        return self.folder / f"auto-{name}.json"

    def _matching(self, pattern: str) -> list[tuple[Path, os.stat_result]]:
        """Return files with their details, newest first. Another kernel may be removing them."""
        found = []
        with suppress(OSError):
            for file in self.folder.glob(pattern):
                with suppress(OSError):
                    found.append((file, file.stat()))
        return sorted(found, key=lambda entry: -entry[1].st_mtime)

    def first_lines(self) -> Iterator[tuple[str, bytes]]:
        for path, _ in self._matching("auto-*.json"):
            with suppress(OSError), path.open("rb") as file:
                yield path.stem.removeprefix("auto-"), file.readline(LONGEST_FIRST_LINE)

    def read(self, name: str) -> bytes:
        return record_file.read_bytes(self._file(name))

    def write(self, name: str, content: bytes) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            is_new = not self._file(name).exists()
            write_atomically(self._file(name), content)
        except OSError as error:
            raise RecordError(f"Cannot save to {self.folder}: {error.strerror}.") from None
        if is_new:
            self._remove_old_drafts()

    def remove(self, name: str, content: bytes, successor: str | None = None) -> None:
        with suppress(OSError, RecordError):
            if self.read(name) == content:
                self._file(name).unlink()

    def _remove_old_drafts(self) -> None:
        for file, about in self._matching(DRAFT.format("*")):
            if about.st_mtime < time.time() - _DRAFT_SECONDS:
                with suppress(OSError):
                    file.unlink()


def own_storage() -> Storage:
    try:
        return FolderStorage()
    except RuntimeError:  # The account has no home folder, as in some containers.
        return NoStorage()
