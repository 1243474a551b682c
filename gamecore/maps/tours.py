"""The cheapest order in which to visit some places."""

import math
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Any

from gamecore.maps.names import find_places
from gamecore.maps.network import Kinds, Network, Result, exact
from gamecore.maps.notes import Note, fault
from gamecore.maps.routes import Route, cost_rows, find_route, no_route

MOST_EXACT_STOPS = 12
MOST_STOPS = 60
Costs = list[list[float]]


@dataclass(repr=False)
class Tour(Result):
    """`stops` in visiting order and the route of each leg. `exact` is False if a cheaper tour may exist."""

    cost: float
    stops: list[str]
    legs: list[Route]
    exact: bool
    network: Network = field(compare=False)

    @property
    def places(self) -> list[str]:
        """Every place on the way, in order."""
        return [self.stops[0], *(place for leg in self.legs for place in leg.places[1:])]

    def finding(self, lang: str) -> str:
        cost = Note("tour" if self.exact else "tour_estimate", cost=self.cost).text(lang)
        return f"{self.network.itinerary(self.stops, lang)}: {cost}"


def _best_order(plain: Costs, helped: Costs, round_trip: bool) -> list[int]:
    """Held and Karp's search over (stops seen, last stop, whether the one-trip modifier is spent)."""
    count = len(plain)
    best: dict[tuple[int, int, bool], tuple[float, list[int]]] = {(1, 0, helped is plain): (0, [0])}
    for step in range(count if round_trip else count - 1):
        longer: dict[tuple[int, int, bool], tuple[float, list[int]]] = {}
        for (seen, last, spent), (cost, order) in best.items():
            for stop in [0] if step == count - 1 else (s for s in range(count) if not seen >> s & 1):
                for table, now_spent in ((plain, spent),) if spent else ((plain, False), (helped, True)):
                    key, total = (seen | 1 << stop, stop, now_spent), cost + table[last][stop]
                    if key not in longer or total < longer[key][0]:
                        longer[key] = total, [*order, stop]
        best = longer
    return min(best.values())[1]


def _good_order(costs: Costs, round_trip: bool) -> list[int]:
    """Go to the nearest stop each time, then reverse stretches for as long as that helps."""
    order = [0]
    while left := [stop for stop in range(len(costs)) if stop not in order]:
        # On a one-way map, first the stops from which most others can still be reached.
        order.append(min(left, key=lambda stop: (costs[stop].count(math.inf), costs[order[-1]][stop])))
    order += [0] * round_trip

    def total(stops: list[int]) -> float:
        return sum(costs[a][b] for a, b in pairwise(stops))

    lowest, improved = total(order), True
    while improved:
        improved = False
        for i, j in combinations(range(1, len(costs) + 1), 2):
            turned = [*order[:i], *reversed(order[i:j]), *order[j:]]
            if (cost := total(turned)) < lowest:
                order, lowest, improved = turned, cost, True
    return order


def tour(
    graph: Any,
    stops: object,
    kinds: Kinds = None,
    *,
    round_trip: bool = True,
    avoid: object = (),
    lang: str = "en",
    **modifiers: bool,
) -> Tour:
    """Return the cheapest tour that starts at the first of `stops` and visits them all.

    Each leg is one trip, so a modifier that lasts helps on every leg, and one that is used up on the leg
    where it saves most. The answer is exact for up to 12 stops, and an estimate for up to 60.
    """
    return find_tour(Network(graph, kinds, avoid, modifiers, lang), stops, round_trip)


def find_tour(helped: Network, stops: object, round_trip: bool) -> Tour:
    modifiers = dict(helped.modifiers)
    places = find_places(helped.graph, stops)
    if not 2 <= len(places) <= MOST_STOPS:
        raise fault("tour_size", n=len(places), limit=MOST_STOPS)
    used_up = {m.id: False for m in helped.guide.modifiers if m.once and modifiers.get(m.id)}
    plain = (
        Network(helped.graph, helped.kinds, helped.avoided, modifiers | used_up, helped.lang)
        if used_up
        else helped
    )
    plain_costs = cost_rows(plain, places)
    helped_costs = cost_rows(helped, places) if used_up else plain_costs
    if math.inf in plain_costs[0]:
        raise no_route(plain, places[0], places[plain_costs[0].index(math.inf)])
    is_exact = len(places) <= MOST_EXACT_STOPS
    order = (
        _best_order(plain_costs, helped_costs, round_trip)
        if is_exact
        else _good_order(plain_costs, round_trip)
    )
    best_leg = max(
        pairwise(order), key=lambda leg: plain_costs[leg[0]][leg[1]] - helped_costs[leg[0]][leg[1]]
    )
    legs = [
        find_route(helped if (a, b) == best_leg else plain, places[a], places[b]) for a, b in pairwise(order)
    ]
    return Tour(exact(sum(leg.cost for leg in legs)), [places[i] for i in order], legs, is_exact, helped)
