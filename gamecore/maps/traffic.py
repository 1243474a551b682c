"""Centrality: which places lie on the cheapest routes, and which are near to everywhere."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import networkx as nx

from gamecore.files import collector_paused
from gamecore.maps.network import Network, State, place_of

EFFORT = 400_000  # Moves examined in all, about half a second's work; beyond it the starts are sampled.
FEWEST_STARTS = 4
_PRECISION = 10**15


@dataclass(frozen=True)
class Traffic:
    betweenness: dict[str, float]  # The share of the cheapest routes between other places that pass through.
    mean_cost: dict[str, float]  # Of getting here from the places that can.
    sampled: int | None  # The number of starts, if it was not all of them.


def sample_starts(network: Network, among: Iterable[str], effort: int = EFFORT) -> list[str]:
    """Return all of some places, or on a large map the same random few each time."""
    places = sorted(among)
    count = max(FEWEST_STARTS, effort // (len(network.graph) + 2 * network.graph.number_of_edges() or 1))
    return places if count >= len(places) else random.Random(0).sample(places, count)


@collector_paused()
def traffic(network: Network) -> Traffic:
    """Brandes's algorithm, over states and not places, since NetworkX's would sail through Delphi."""
    ways = network.ways
    origins = [place for place in network.graph if ways[place]]  # No route starts anywhere else.
    starts = sample_starts(network, origins)
    # Whole numbers make ties exact; a free connection costs a speck, so that routes cannot circle.
    weights = {edge["cost"]: round(edge["cost"] * 1e9) * 10**6 or 1 for edge in ways.edges.values()}
    price = cache(lambda cost: network.trip_cost(round(cost / _PRECISION, 6)))
    places = {state: place_of(state) for state in ways}
    through: dict[str, float] = defaultdict(float)
    arrivals: dict[str, list[float]] = defaultdict(list)
    departures: dict[str, int] = {}
    for start in starts:
        before, reached = nx.dijkstra_predecessor_and_distance(
            ways, start, weight=lambda a, b, e: weights[e["cost"]]
        )
        routes: dict[State, int] = {}
        nearest: dict[str, float] = {}
        routes_to: dict[str, int] = defaultdict(int)
        for state, cost in reached.items():
            routes[state] = sum(map(routes.__getitem__, before[state])) or 1
            if nearest.setdefault(place := places[state], cost) == cost:
                routes_to[place] += routes[state]
        onward: dict[State, float] = defaultdict(float)
        for state in reversed(reached):
            if (place := places[state]) != start:
                through[place] += onward[state]
                ending = routes[state] / routes_to[place] if reached[state] == nearest[place] else 0
                for earlier in before[state]:
                    onward[earlier] += (onward[state] + ending) * (routes[earlier] / routes[state])
        for place, cost in nearest.items():
            if place != start:
                arrivals[place].append(price(cost))
        departures[start] = len(nearest) - 1
    trips = sum(departures.values())
    others = {p: trips - departures.get(p, 0) - len(arrivals.get(p, ())) for p in network.graph}
    return Traffic(
        {p: through[p] / (others[p] or 1) for p in network.graph},
        {place: sum(costs) / len(costs) for place, costs in arrivals.items()},
        len(starts) if len(starts) < len(origins) else None,
    )
