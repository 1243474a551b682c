"""Learn, play and analyse board games in Jupyter, with every move explained by its rule.

>>> import gamecore as gc
>>> game = gc.new_game("thebes", players=3, seed=7)
>>> gc.table(game, bots={1: "random"})
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamecore.engine.game import Game, load_game, new_game
from gamecore.engine.registration import register
from gamecore.errors import (
    GameError,
    GameWarning,
    IllegalAction,
    LessonError,
    MapError,
    PositionError,
    RecordError,
)
from gamecore.teaching.rulebook import rulebook

if TYPE_CHECKING:
    from gamecore import maps, study
    from gamecore.bots.hints import hint
    from gamecore.bots.reviews import review
    from gamecore.bots.search import SearchBot
    from gamecore.study.simulation import simulate
    from gamecore.teaching.courses import lessons
    from gamecore.ui import atlas
    from gamecore.ui.atlas import explore
    from gamecore.ui.charts import score_chart
    from gamecore.ui.exercises import exercises
    from gamecore.ui.intervals import interval_chart
    from gamecore.ui.lessons.player import lesson
    from gamecore.ui.table import table
    from gamecore.ui.tableside.calculator import calculator, calculators
    from gamecore.ui.tableside.editor import editor

__version__ = "1.0.0"

__all__ = [
    "Game",
    "GameError",
    "GameWarning",
    "IllegalAction",
    "LessonError",
    "MapError",
    "PositionError",
    "RecordError",
    "SearchBot",
    "atlas",
    "calculator",
    "calculators",
    "editor",
    "exercises",
    "explore",
    "hint",
    "interval_chart",
    "lesson",
    "lessons",
    "load_game",
    "maps",
    "new_game",
    "register",
    "review",
    "rulebook",
    "score_chart",
    "simulate",
    "study",
    "table",
]

# Imported on first use: Plotly and ipywidgets take seconds to load, and most programs never draw.
_MODULES = {"atlas": "gamecore.ui.atlas", "maps": "gamecore.maps", "study": "gamecore.study"}
_ON_DEMAND = {
    "SearchBot": "gamecore.bots.search",
    "exercises": "gamecore.ui.exercises",
    "calculator": "gamecore.ui.tableside.calculator",
    "calculators": "gamecore.ui.tableside.calculator",
    "editor": "gamecore.ui.tableside.editor",
    "explore": "gamecore.ui.atlas",
    "hint": "gamecore.bots.hints",
    "lesson": "gamecore.ui.lessons.player",
    "lessons": "gamecore.teaching.courses",
    "review": "gamecore.bots.reviews",
    "score_chart": "gamecore.ui.charts",
    "interval_chart": "gamecore.ui.intervals",
    "simulate": "gamecore.study.simulation",
    "table": "gamecore.ui.table",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(_MODULES[name])
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'gamecore' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)


def __dir__() -> list[str]:
    return __all__
