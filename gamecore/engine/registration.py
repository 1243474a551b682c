"""Adds a game while a program or notebook runs. Packages use the entry-point group instead."""

import inspect
from typing import TypeVar

from gamecore.engine.state import State
from gamecore.errors import GameError, brief
from gamecore.registry import GAMES

StateType = TypeVar("StateType", bound=type[State])


def register(state_type: StateType) -> StateType:
    """Make a `State` subclass playable under its `name`. It also works as a class decorator."""
    if not (inspect.isclass(state_type) and issubclass(state_type, State)):
        raise GameError(f"A game is a subclass of gamecore.engine.State; got {brief(state_type)}.")
    missing = [name for name in ("name", "player_counts", "step_types") if not hasattr(state_type, name)]
    if missing := missing + sorted(state_type.__abstractmethods__):
        raise GameError(f"{state_type.__name__} still lacks: {', '.join(missing)}.")
    GAMES.add(state_type.name, state_type)
    return state_type
