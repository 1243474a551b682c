"""Many games at once: simulation, its statistics, and the games in OpenSpiel and PettingZoo."""

from typing import TYPE_CHECKING

from gamecore.lazy import on_demand
from gamecore.study.toolkits import openspiel_game, pettingzoo_env

if TYPE_CHECKING:
    from gamecore.study.intervals import compare, summary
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

# Imported on first use: a worker process needs no pandas.
__getattr__ = on_demand(
    __name__,
    {
        "BotError": "playing:BotError",
        "compare": "intervals:compare",
        "component_table": "simulation:component_table",
        "load": "simulation:load",
        "reopen": "simulation:reopen",
        "summary": "intervals:summary",
    },
)


def __dir__() -> list[str]:
    return __all__
