"""Agricola: Farmers of the Moor. Its farmyard is a grid graph."""

from gamecore.games.agricola.rules import farmyard

__all__ = ["farmyard"]
