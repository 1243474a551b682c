"""Helpers for developing gamecore. They are not part of the package."""
