"""Exercises that mark themselves, on screen and on paper."""

from gamecore.ui.exercises.desk import exercises

__all__ = ["exercises"]
