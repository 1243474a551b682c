"""Exercises that mark themselves: what a game supplies, a student's sheet, and a class's results."""
