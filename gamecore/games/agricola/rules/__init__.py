"""The rules of Agricola: Farmers of the Moor. Comments and events cite the ids of data/agricola/rules.csv."""

from gamecore.games.agricola.rules.farmyard import farmyard
from gamecore.games.agricola.rules.state import AgricolaState

__all__ = ["AgricolaState", "farmyard"]
