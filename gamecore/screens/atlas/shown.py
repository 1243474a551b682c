"""What `draw` is asked to show, as an overlay: an answer from `gc.maps`, or whatever NetworkX returns."""

import colorsys
import math
import sys
from collections.abc import Collection, Iterable, Mapping, Set
from fractions import Fraction
from itertools import chain, count, pairwise
from numbers import Real
from typing import Any

import networkx as nx
from networkx.classes.reportviews import DiDegreeView, NodeDataView

from gamecore.engine.decoding import unboxed
from gamecore.errors import MapError, brief
from gamecore.maps.changes import Change
from gamecore.maps.names import Map, find_place, find_places
from gamecore.maps.reports import Report
from gamecore.maps.routes import Route
from gamecore.maps.searches import Search, Visit
from gamecore.maps.starts import Fairness
from gamecore.maps.tours import Tour
from gamecore.screens.atlas import overlays
from gamecore.screens.atlas.overlays import GOLD, PALETTE, SHARED, WATER, Link, Overlay
from gamecore.screens.atlas.wording import MapWords
from gamecore.screens.theme import GO

GROUP_COLOURS = (PALETTE[3], GOLD, WATER, *PALETTE[:2], *PALETTE[5:])
MOST_NUMBERED = 40  # Connections that get their value written on them.


def _refusal(show: object) -> MapError:
    return MapError(
        "show= takes an answer from gc.maps, a graph, places, connections, groups of places, "
        f"or values by place or by connection; got {brief(show)}."
    )


def _is_edge(graph: Map, item: object) -> bool:
    """A tuple is a connection, unless it names a place, as in NetworkX's grids."""
    return isinstance(item, tuple) and 2 <= len(item) <= 4 and str(item) not in graph


def _link(graph: Map, edge: tuple[Any, ...], has_arrow: bool = False) -> Link:
    """Take the ends of an edge, with or without its key and data."""
    a, b = find_place(graph, edge[0]), find_place(graph, edge[1])
    data = edge[-1] if isinstance(edge[-1], Mapping) else None
    if data is None and len(edge) > 2:
        data = graph.get_edge_data(a, b, edge[2])
    if not (has_arrow or graph.is_directed()):  # A subgraph's edges turn with the order of a set.
        a, b = sorted((a, b))
    return a, b, (data or {}).get("kind")


def _of_edges(graph: Map, edges: Iterable[tuple[Any, ...]], has_arrows: bool = False) -> Overlay:
    links = {_link(graph, edge, has_arrows) for edge in edges}
    return Overlay(strong=sorted(links, key=str), has_arrows=has_arrows)


def _further_colour(number: int) -> str:
    """Steps of the golden angle never come back to a hue."""
    return (
        "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(number * 0.381966 % 1, 0.7, 0.6)).hex()
    )


def _of_groups(graph: Map, groups: Mapping[Any, Iterable[Any]], words: MapWords, is_named: bool) -> Overlay:
    overlay = Overlay()
    colours = chain(GROUP_COLOURS, map(_further_colour, count()))
    for (label, places), colour in zip(groups.items(), colours, strict=False):
        for place in sorted(find_places(graph, places)):
            overlay.tints[place] = SHARED if place in overlay.tints else colour
        if is_named:
            overlay.legend.append((colour, words.start(str(label))))
    overlay.legend += [(SHARED, words("legend.overlap"))] * (SHARED in overlay.tints.values())
    return overlay


def _of_numbers(graph: Map, numbers: Mapping[Any, Any], words: MapWords) -> Overlay:
    finite = {key: float(v) if type(v) is Fraction else v for key, v in numbers.items() if math.isfinite(v)}
    if not any(_is_edge(graph, key) for key in finite):
        values = {find_place(graph, place): value for place, value in finite.items()}
        return overlays.of_values(values, words, numbered=all(v == round(v, 1) for v in values.values()))
    if not all(_is_edge(graph, key) for key in finite):
        raise _refusal(numbers)
    links = dict(sorted(((_link(graph, edge), value) for edge, value in finite.items()), key=str))
    shades, legend = overlays.shaded(links, words)
    prices = {link: words.number(round(v, 2)) for link, v in links.items() if len(links) <= MOST_NUMBERED}
    return Overlay(shades=shades, prices=prices, legend=legend)


def _of_mapping(graph: Map, show: Mapping[Any, Any], words: MapWords) -> Overlay:
    values = show.values()
    if all(isinstance(value, Real) for value in values):
        return _of_numbers(graph, show, words)
    if all(isinstance(value, str) for value in values):
        groups = {label: [p for p in show if show[p] == label] for label in sorted({*values})}
        return _of_groups(graph, groups, words, True)
    if all(isinstance(path, list) and path[-1:] == [end] for end, path in show.items()):  # Shortest paths.
        return _of_edges(graph, (edge for path in values for edge in pairwise(path)))
    if all(isinstance(value, Collection) and not isinstance(value, Mapping) for value in values):
        return _of_groups(graph, show, words, True)
    raise _refusal(show)


def _of_several(graph: Map, items: list[Any], words: MapWords) -> Overlay:
    if items and all(_is_edge(graph, item) for item in items):
        return _of_edges(graph, items)
    if items and all(isinstance(item, Set | list) for item in items):
        return _of_groups(graph, dict(enumerate(items)), words, False)
    places = sorted(find_places(graph, items))
    return Overlay(dict.fromkeys(places, GO), named=places)


def overlay_of(graph: Map, show: Any, words: MapWords, step: int | None = None) -> Overlay:
    if "pandas" in sys.modules and isinstance(show, sys.modules["pandas"].DataFrame):
        if "cost" not in show:
            raise MapError(f"Choose the column to show: this table has {brief(list(show))}.")
        show = show["cost"]
    if "pandas" in sys.modules and isinstance(show, sys.modules["pandas"].Series):
        show = show.dropna().to_dict()
    match show:
        case None:
            return Overlay()
        case Route():
            return overlays.of_route(show, show.tied_routes())
        case Tour():
            return overlays.of_tour(show)
        case Report():
            return overlays.of_weak_points(show, words)
        case Fairness():
            return overlays.of_fairness(show, words)
        case Change():
            return overlays.of_change(show, words)
        case Search():
            step = unboxed(step)
            if step is not None and not (isinstance(step, int) and 0 <= step <= len(show.steps)):
                raise MapError(f"This search has steps 0 to {len(show.steps)}; got step={brief(step)}.")
            return overlays.of_search(show, len(show.steps) if step is None else step, words)
        case Visit():
            return overlays.of_visit(show, words)
        case nx.Graph():
            overlay = _of_edges(graph, show.edges(data=True), show.is_directed())
            if len(places := sorted(find_places(graph, show))) < len(graph):
                overlay.tints = dict.fromkeys(places, GO)
            return overlay
        case str() | int() | tuple() if isinstance(show, str) or str(show) in graph:
            return _of_several(graph, [show], words)
        case DiDegreeView() | NodeDataView():
            return _of_mapping(graph, dict(show), words)
        case Mapping() if not isinstance(show, Set):  # NetworkX's views of nodes and edges are both.
            return _of_mapping(graph, show, words)
        case Iterable():
            return _of_several(graph, list(show), words)
    raise _refusal(show)
