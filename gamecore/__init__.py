"""Learn, play and analyse board games in Jupyter, with every move explained by its rule.

>>> import gamecore as gc
>>> game = gc.new_game("thebes", players=3, seed=7)
>>> gc.table(game, bots={1: "random"})
"""

from typing import TYPE_CHECKING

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
from gamecore.lazy import on_demand
from gamecore.teaching.rulebook import rulebook

if TYPE_CHECKING:
    from gamecore import bots, maps, study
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
    "__version__",
    "atlas",
    "bots",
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
__getattr__ = on_demand(
    __name__,
    {
        "SearchBot": "bots.search:SearchBot",
        "atlas": "ui.atlas",
        "bots": "bots",
        "calculator": "ui.tableside.calculator:calculator",
        "calculators": "ui.tableside.calculator:calculators",
        "editor": "ui.tableside.editor:editor",
        "exercises": "ui.exercises:exercises",
        "explore": "ui.atlas:explore",
        "hint": "bots.hints:hint",
        "interval_chart": "ui.intervals:interval_chart",
        "lesson": "ui.lessons.player:lesson",
        "lessons": "teaching.courses:lessons",
        "maps": "maps",
        "review": "bots.reviews:review",
        "score_chart": "ui.charts:score_chart",
        "simulate": "study.simulation:simulate",
        "study": "study",
        "table": "ui.table:table",
    },
)


def __dir__() -> list[str]:
    return __all__
