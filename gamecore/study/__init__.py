"""Many games at once: simulation, its statistics, and the games in OpenSpiel and PettingZoo."""

from typing import TYPE_CHECKING

from gamecore.lazy import on_demand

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
__getattr__ = on_demand(
    __name__,
    {
        "BotError": "playing:BotError",
        "compare": "intervals:compare",
        "component_table": "simulation:component_table",
        "load": "simulation:load",
        "openspiel_game": "openspiel:openspiel_game",
        "pettingzoo_env": "pettingzoo:pettingzoo_env",
        "reopen": "simulation:reopen",
        "summary": "intervals:summary",
    },
)


def __dir__() -> list[str]:
    return __all__
