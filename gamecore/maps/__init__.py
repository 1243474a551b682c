"""Boards as NetworkX graphs: read one, ask it questions, write it out."""

from gamecore.maps.changes import Change, what_if
from gamecore.maps.guide import Guide, Modifier, Outlines
from gamecore.maps.layout import positions
from gamecore.maps.loading import load
from gamecore.maps.network import layer
from gamecore.maps.reports import Report, report
from gamecore.maps.routes import Route, costs, route, within
from gamecore.maps.searches import Search, search
from gamecore.maps.starts import Fairness, fairness
from gamecore.maps.tours import Tour, tour
from gamecore.maps.writing import save

__all__ = [
    "Change",
    "Fairness",
    "Guide",
    "Modifier",
    "Outlines",
    "Report",
    "Route",
    "Search",
    "Tour",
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
