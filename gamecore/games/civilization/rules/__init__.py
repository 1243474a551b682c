"""The rules of Advanced Civilization."""

from gamecore.games.civilization.rules.board import board

__all__ = ["board"]
