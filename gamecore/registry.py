"""Finds games, boards and shipped files by name, so that shared code never names a game."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from gamecore.errors import GameError, unknown

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """Return `data` or `notebooks`: inside the package when installed, beside it in a clone."""
    installed = _PACKAGE / f"_{folder}"
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    """Return the folder in which gamecore remembers things for this user. It may not exist yet."""
    return Path(os.environ.get("GAMECORE_HOME") or Path.home() / ".gamecore").expanduser()


def is_clone() -> bool:
    return shipped("notebooks").parent != _PACKAGE


DATA = shipped("data")
START_NOTEBOOKS = {"en": "start_here.ipynb", "it": "inizia_qui.ipynb"}


@cache
def _entry_points(group: str) -> dict[str, Any]:
    from importlib.metadata import entry_points  # Slow to import, and most programs ask only once.

    return {point.name: point for point in entry_points(group=group)}


class Registry:
    """Things known by name: those of an entry-point group, and those added while running."""

    def __init__(self, kind: str, group: str) -> None:
        self._kind = kind
        self._group = group
        self._loaded: dict[str, Any] = {}

    def names(self) -> list[str]:
        return sorted({*_entry_points(self._group), *self._loaded})

    def is_installed(self, name: str) -> bool:
        return name.casefold() in _entry_points(self._group)

    def add(self, name: str, thing: Any) -> None:
        self._loaded[name.casefold()] = thing

    def find(self, name: str) -> Any:
        if not isinstance(name, str):
            given = f"got an object of type {type(name).__name__}"
            raise GameError(f"Give the {self._kind} by its name ({', '.join(self.names())}); {given}.")
        key = name.strip().casefold()
        if key not in self._loaded:
            if key not in _entry_points(self._group):
                raise GameError(unknown(self._kind, name, self.names()))
            self._loaded[key] = _entry_points(self._group)[key].load()
        return self._loaded[key]


GAMES = Registry("game", "gamecore.games")  # State classes.
BOARDS = Registry("board", "gamecore.boards")  # Functions that return a fresh NetworkX graph.
