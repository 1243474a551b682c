"""The rules of Agricola: Farmers of the Moor."""

from gamecore.games.agricola.rules.farmyard import farmyard
from gamecore.games.agricola.rules.state import AgricolaState

__all__ = ["AgricolaState", "farmyard"]
