"""Exercises that mark themselves, on screen and on paper."""

from gamecore.ui.exercises.desk import Exercises, exercises

__all__ = ["Exercises", "exercises"]
