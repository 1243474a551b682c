"""The ways into OpenSpiel and PettingZoo. Each needs its extra only when called, so `help` works without."""

from typing import Any


def openspiel_game(name: str, players: int | None = None, **options: Any) -> Any:
    """Return the game as a `pyspiel.Game`. The options are those of `gc.new_game`."""
    from gamecore.study.openspiel import spiel_game

    return spiel_game(name, players, options)


def pettingzoo_env(
    name: str, players: int | None = None, *, render_mode: str | None = None, **options: Any
) -> Any:
    """Return the game as an AEC environment. `components`, `position` and options are as in `gc.new_game`."""
    from gamecore.study.pettingzoo import Environment

    return Environment(name, players, render_mode, options)
