"""Many games at once: simulation, its statistics, and the games in OpenSpiel and PettingZoo."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamecore.study.intervals import compare, summary
    from gamecore.study.openspiel import openspiel_game
    from gamecore.study.pettingzoo import pettingzoo_env
    from gamecore.study.playing import BotError
    from gamecore.study.simulation import component_table, load, reopen

__all__ = [
    "BotError",
    "compare",
    "component_table",
    "load",
    "openspiel_game",
    "pettingzoo_env",
    "reopen",
    "summary",
]

# Imported on first use: a worker process needs no pandas, and the toolkits are extras.
_HOMES = {
    "BotError": "playing",
    "compare": "intervals",
    "component_table": "simulation",
    "load": "simulation",
    "openspiel_game": "openspiel",
    "pettingzoo_env": "pettingzoo",
    "reopen": "simulation",
    "summary": "intervals",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
