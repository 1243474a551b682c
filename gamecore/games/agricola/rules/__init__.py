"""The rules of Agricola: Farmers of the Moor."""

from gamecore.games.agricola.rules.farmyard import farmyard

__all__ = ["farmyard"]
