"""Agricola: Farmers of the Moor. These calculators need no game."""

from gamecore.games.agricola.analysis import animals_fit, fuel_needed, score_sheet
from gamecore.games.agricola.rules import farmyard

__all__ = ["animals_fit", "farmyard", "fuel_needed", "score_sheet"]
