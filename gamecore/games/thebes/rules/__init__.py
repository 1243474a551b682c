"""The rules of Thebes in plain Python. Comments and events cite the ids of data/thebes/rules.csv."""

from gamecore.games.thebes.rules.components import board
from gamecore.games.thebes.rules.state import ThebesState

__all__ = ["ThebesState", "board"]
