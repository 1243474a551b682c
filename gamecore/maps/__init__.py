"""Boards as NetworkX graphs: read one, ask it questions, write it out."""

from gamecore.maps.changes import what_if
from gamecore.maps.layout import positions
from gamecore.maps.loading import load
from gamecore.maps.network import layer
from gamecore.maps.reports import report
from gamecore.maps.routes import costs, route, within
from gamecore.maps.searches import search
from gamecore.maps.starts import fairness
from gamecore.maps.tours import tour
from gamecore.maps.writing import save

__all__ = [
    "costs",
    "fairness",
    "layer",
    "load",
    "positions",
    "report",
    "route",
    "save",
    "search",
    "tour",
    "what_if",
    "within",
]
