"""Imports what only an extra installs."""

from importlib import import_module
from typing import Any

from gamecore.errors import GameError


class MissingExtra(GameError, ImportError):
    """An optional package is not installed."""


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f'{purpose} needs an extra. Install it with: python -m pip install "gamecore[{extra}]"'
        ) from error
