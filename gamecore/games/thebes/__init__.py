"""Thebes: archaeologists spend weeks on study, travel and digs. These calculators need no game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamecore.games.thebes.analysis import dig_odds, knowledge, tokens_drawn, travel_weeks

if TYPE_CHECKING:
    from gamecore.games.thebes.ui.charts import odds_chart, wheel_chart, yield_chart

_CHARTS = ("odds_chart", "wheel_chart", "yield_chart")
__all__ = [
    "dig_odds",
    "knowledge",
    "odds_chart",
    "tokens_drawn",
    "travel_weeks",
    "wheel_chart",
    "yield_chart",
]


def __getattr__(name: str) -> Any:
    if name not in _CHARTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.ui.charts"), name)  # Loads Plotly, so only when asked.
