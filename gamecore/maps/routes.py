"""What travel costs: one route and its ties, everything within a budget, and every pair of places."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise, starmap
from numbers import Real
from typing import TYPE_CHECKING, Any

import networkx as nx

from gamecore.errors import MapError
from gamecore.maps.names import DEFAULT_KIND, find_place, find_places, name
from gamecore.maps.network import Kinds, Network, Result, State, cost_of, exact, place_of
from gamecore.maps.notes import Note, fault, number

if TYPE_CHECKING:
    import pandas as pd

    from gamecore.maps.network import Ways

MOST_TIES = 100
MOST_TABLE_PLACES = 2000
_ARRIVED = ""  # Follows every state of the destination; no place has an empty name.


@dataclass(repr=False)
class Route(Result):
    """A cheapest way between two places. `kinds` has the kind of each connection along `places`."""

    cost: float
    places: list[str]
    kinds: list[str]
    network: Network = field(compare=False)

    @cached_property
    def _others(self) -> dict[tuple[str, ...], list[State]]:
        return _other_routes(self.network, self.places)

    @cached_property
    def ties(self) -> list[list[str]]:
        """Every route with this cost, this one first, and at most 100 of them."""
        return [self.places, *map(list, self._others)]

    def tied_routes(self, most: int = MOST_TIES) -> list["Route"]:
        """Return the first few of `ties` as routes."""
        return [self, *(_along(self.network, states) for states in islice(self._others.values(), most - 1))]

    def finding(self, lang: str) -> str:
        return f"{self.network.itinerary(self.places, lang)}: {number(self.cost, lang)}"


def _steady(network: Network, places: list[str], kinds: list[str]) -> list[str]:
    """Keep to the same kind of connection where changing gains nothing, and no coast could forbid it."""
    for index, (a, b) in enumerate(pairwise(places[1:]), start=1):
        if kinds[index] == kinds[index - 1]:
            continue
        parallel = network.graph[a][b]
        cheapest = cost_of(network.cheapest(a, b, parallel) or {})
        same = [e for e in parallel.values() if e.get("kind") == kinds[index - 1] and cost_of(e) == cheapest]
        if same and not any("coasts" in edge for edge in parallel.values()):
            kinds[index] = kinds[index - 1]
    return kinds


def _along(network: Network, states: list[State]) -> Route:
    steps = [*starmap(network.ways.get_edge_data, pairwise(states))]
    cost = network.trip_cost(sum(step["cost"] for step in steps))
    places = [*map(place_of, states)]
    return Route(cost, places, _steady(network, places, [step["kind"] for step in steps]), network)


def _cheapest_ways(network: Network, start: str, end: str) -> "Ways":
    """Return the moves that lie on some cheapest route."""
    ways = network.ways
    reached = nx.single_source_dijkstra_path_length(ways, start, weight="cost")
    arrivals = {state: exact(cost) for state, cost in reached.items() if place_of(state) == end}
    if not arrivals:
        raise no_route(network, start, end)
    tight: Ways = nx.DiGraph()
    waiting = [state for state, cost in arrivals.items() if cost == min(arrivals.values())]
    tight.add_edges_from((state, _ARRIVED) for state in waiting)
    for state in waiting:
        for before, step in ways.pred[state].items() if state != start else ():
            on_route = before in reached and exact(reached[before] + step["cost"]) == exact(reached[state])
            if on_route and before not in arrivals:
                if before not in tight:
                    waiting.append(before)
                tight.add_edge(before, state)
    return tight


def _stretches(tight: "Ways") -> dict[State, list[State]]:
    """Return the runs of states that offer no choice, by their first. A long road is then one node."""

    def following(state: State) -> State | None:
        first, *others = [*tight.successors(state)] or [_ARRIVED]
        return None if others or first == _ARRIVED or len(tight.pred[first]) > 1 else first

    after = {state: following(state) for state in tight}
    inner = {*after.values()}
    runs = {state: [state] for state in tight if state not in inner}
    for run in runs.values():
        while (state := after[run[-1]]) is not None:
            run.append(state)
    return runs


def _every_path(forks: "Ways", start: State) -> Iterator[list[State]]:
    """Walk a graph that has no cycle. `nx.all_simple_paths` takes time in the square of a path's length."""
    path, choices = list[State](), [iter([start])]
    while choices:
        if (state := next(choices[-1], None)) is None:
            del choices[-1], path[-1:]
        elif state == _ARRIVED:
            yield [*path, state]
        else:
            path.append(state)
            choices.append(forks.successors(state))


def _other_routes(network: Network, places: list[str]) -> dict[tuple[str, ...], list[State]]:
    """Return the routes that tie with one, by their places and in the order of those."""
    if len(places) == 1:
        return {}
    tight = _cheapest_ways(network, places[0], places[-1])
    runs = _stretches(tight)
    forks: Ways = nx.DiGraph()
    for first, run in runs.items():
        forks.add_edges_from(((first, state) for state in tight.successors(run[-1])), length=len(run))
    if nx.is_directed_acyclic_graph(forks):
        paths = _every_path(forks, places[0])
    else:  # Free connections make cycles, in which a plain walk could wander for ever.
        paths = iter(nx.shortest_simple_paths(forks, places[0], _ARRIVED, weight="length"))
    named = {first: [*map(place_of, run)] for first, run in runs.items()}
    found = {tuple(chain(*map(named.__getitem__, path[:-1]))): path for path in islice(paths, 2 * MOST_TIES)}
    kept = sorted(found.keys() - {tuple(places)})[: MOST_TIES - 1]
    return {other: [*chain(*map(runs.__getitem__, found[other][:-1]))] for other in kept}


class _NoRoute(Note):
    def __init__(self, network: Network, start: str, end: str) -> None:
        super().__init__("no_route")
        self.network, self._ends = network, (start, end)

    def text(self, lang: str = "en") -> str:
        a, b = (name(self.network.graph, place, lang) for place in self._ends)
        return self.network.qualified(Note(self.key, a=a, b=b).text(lang), lang)


def no_route(network: Network, start: str, end: str) -> MapError:
    return MapError(_NoRoute(network, start, end))


def find_route(network: Network, start: str, end: str) -> Route:
    def weight(a: str, b: str, parallel: Any) -> float | None:
        edge = network.cheapest(a, b, parallel)
        return None if edge is None else cost_of(edge)

    # Searching from both ends touches a small part of a large map, but cannot know about coasts.
    try:
        cost, places = nx.bidirectional_dijkstra(network.graph, start, end, weight=weight)
    except nx.NetworkXNoPath:
        raise no_route(network, start, end) from None
    edges = [network.cheapest(a, b, network.graph[a][b]) or {} for a, b in pairwise(places)]
    if any("coasts" in edge for edge in edges):
        return _along(network, nx.shortest_path(_cheapest_ways(network, start, end), start, _ARRIVED)[:-1])
    kinds = _steady(network, places, [edge.get("kind", DEFAULT_KIND) for edge in edges])
    return Route(network.trip_cost(cost), places, kinds, network)


def route(
    graph: Any,
    a: object,
    b: object,
    kinds: Kinds = None,
    *,
    avoid: object = (),
    lang: str = "en",
    **modifiers: bool,
) -> Route:
    """Return the cheapest route from `a` to `b`, or raise `MapError` if there is no route.

    `kinds` limits the connections, `avoid` closes places, and `modifiers` are the board's own, such as
    `car=True`. Names match in any case or language.
    """
    network = Network(graph, kinds, avoid, modifiers, lang)
    return find_route(network, find_place(network.graph, a), find_place(network.graph, b))


def within(
    graph: Any,
    start: object,
    budget: float,
    kinds: Kinds = None,
    *,
    avoid: object = (),
    lang: str = "en",
    **modifiers: bool,
) -> "pd.DataFrame":
    """Return the places that cost at most `budget` to reach from one start or several, nearest first."""
    import pandas as pd

    if not isinstance(budget, Real) or not float(budget) >= 0:
        raise fault("bad_budget", value=repr(budget))
    network = Network(graph, kinds, avoid, modifiers, lang)
    starts = find_places(network.graph, start)
    reached = network.trip_costs(starts) if starts else {}
    found = sorted((cost, place) for place, cost in reached.items() if cost <= budget)
    rows = [(place, network.name(place), cost) for cost, place in found]
    return network.labelled(pd.DataFrame(rows, columns=["place", "name", "cost"]).set_index("place"))


def cost_rows(network: Network, places: list[str]) -> list[list[float]]:
    reached = (network.distances([start]) for start in places)
    return [[network.trip_cost(sums[end]) if end in sums else math.inf for end in places] for sums in reached]


def costs(
    graph: Any,
    kinds: Kinds = None,
    *,
    places: object = None,
    avoid: object = (),
    lang: str = "en",
    **modifiers: bool,
) -> "pd.DataFrame":
    """Return the cost from each place (row) to each other (column); infinite where there is no route."""
    import pandas as pd

    network = Network(graph, kinds, avoid, modifiers, lang)
    chosen = list(network.graph) if places is None else find_places(network.graph, places)
    if len(chosen) > MOST_TABLE_PLACES:
        raise fault("table_too_large", n=len(chosen), limit=MOST_TABLE_PLACES)
    return network.labelled(pd.DataFrame(cost_rows(network, chosen), index=chosen, columns=chosen))
