"""Agricola: Farmers of the Moor. These calculators need no game."""

from gamecore.games.agricola.analysis import animals_fit, fuel_needed, score_sheet

__all__ = ["animals_fit", "fuel_needed", "score_sheet"]
