"""The rules of Advanced Civilization. Comments and events cite the ids of data/civilization/rules.csv."""

from gamecore.games.civilization.rules.board import board
from gamecore.games.civilization.rules.state import CivilizationState

__all__ = ["CivilizationState", "board"]
