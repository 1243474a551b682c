"""Advanced Civilization: its board, and calculators for moving on it."""

from gamecore.games.civilization.analysis import ship_range, turns_to_reach
from gamecore.games.civilization.rules import board

__all__ = ["board", "ship_range", "turns_to_reach"]
