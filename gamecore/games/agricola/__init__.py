"""Agricola: Farmers of the Moor. These calculators need no game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamecore.games.agricola.analysis import animals_fit, fuel_needed, score_sheet

if TYPE_CHECKING:
    from gamecore.games.agricola.ui.calculators import score_pad

__all__ = ["animals_fit", "fuel_needed", "score_pad", "score_sheet"]


def __getattr__(name: str) -> Any:
    if name != "score_pad":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.ui.calculators").score_pad  # Loads the widgets, so only when asked.
