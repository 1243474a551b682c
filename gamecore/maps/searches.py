"""Breadth-first search and Dijkstra's algorithm, recorded step by step for teaching."""

import heapq
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any, Literal, get_args

from gamecore.maps.names import find_place
from gamecore.maps.network import Kinds, Network, Result, State, exact, place_of
from gamecore.maps.notes import Note, fault, number

if TYPE_CHECKING:
    import pandas as pd

Method = Literal["bfs", "dijkstra"]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True)
class Visit:
    """One place leaves the queue. Costs count connections in a breadth-first search."""

    place: str
    cost: float
    came_from: str | None
    found: dict[str, float]  # The places that join the queue.
    improved: dict[str, float]  # The places in it that are now reached more cheaply.


@dataclass(repr=False)
class Search(Result):
    """`places` is the route found, and `cost` what it really costs; empty and None without one."""

    method: Method
    steps: list[Visit]
    places: list[str]
    cost: float | None
    network: Network = field(compare=False)

    def queue(self, done: int) -> dict[str, float]:
        """Return the places that wait after `done` steps, the next one first."""
        waiting: dict[str, float] = {self.steps[0].place: 0}
        for step in self.steps[:done]:
            for place in (step.place, *step.improved):
                waiting.pop(place, None)
            waiting |= step.found | step.improved
        return dict(sorted(waiting.items(), key=lambda item: item[1]))

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each step."""
        import pandas as pd

        named = self.network.name

        def listed(costs: dict[str, float]) -> str:
            return ", ".join(
                f"{named(place)} {number(cost, self.network.lang)}" for place, cost in costs.items()
            )

        rows = [
            (
                named(s.place),
                s.cost,
                s.came_from and named(s.came_from),
                *map(listed, (s.found, s.improved)),
            )
            for s in self.steps
        ]
        table = pd.DataFrame(rows, columns=["place", "cost", "came_from", "found", "improved"])
        return self.network.labelled(table.fillna("").set_axis(pd.RangeIndex(1, len(rows) + 1, name="step")))

    def finding(self, lang: str) -> str:
        visited = Note("visited", method=Note(self.method), places=Note("places", n=len(self.steps))).text(
            lang
        )
        if self.cost is not None:
            names = self.network.itinerary(self.places, lang)
            visited += f" {names}: {Note('tour', cost=self.cost).text(lang)}"
        return visited


def search(
    graph: Any,
    start: object,
    goal: object = None,
    kinds: Kinds = None,
    *,
    method: Method = "dijkstra",
    avoid: object = (),
    lang: str = "en",
    **modifiers: bool,
) -> Search:
    """Search from `start` until `goal` leaves the queue, or until the queue is empty.

    Neighbours are met in alphabetical order. A place with two coasts may be visited once by each.
    """
    if method not in METHODS:
        raise fault("bad_option", argument="method", value=method, allowed=[*map(repr, METHODS)])
    return run_search(Network(graph, kinds, avoid, modifiers, lang), start, goal, method)


def run_search(network: Network, start: object, goal: object, method: Method) -> Search:
    ways, origin = network.ways, find_place(network.graph, start)
    end = None if goal is None else find_place(network.graph, goal)
    # With every connection counted as 1, and ties served in order of arrival, the heap is a plain queue.
    arrival = count()
    queue: list[tuple[float, int, State]] = [(0, next(arrival), origin)]
    best: dict[State, float] = {origin: 0}
    came_from: dict[State, State] = {}
    steps = []
    while queue:
        cost, _, state = heapq.heappop(queue)
        if cost > best[state]:
            continue
        step = Visit(
            place_of(state), cost, place_of(came_from[state]) if state in came_from else None, {}, {}
        )
        steps.append(step)
        if step.place == end:
            states = [state]
            while states[-1] in came_from:
                states.append(came_from[states[-1]])
            paid = network.trip_cost(sum(ways[came_from[later]][later]["cost"] for later in states[:-1]))
            return Search(method, steps, [*map(place_of, reversed(states))], paid, network)
        for other in sorted(ways[state], key=place_of):
            total = exact(cost + (1 if method == "bfs" else ways[state][other]["cost"]))
            if other not in best or total < best[other]:
                (step.improved if other in best else step.found)[place_of(other)] = total
                best[other], came_from[other] = total, state
                heapq.heappush(queue, (total, next(arrival), other))
    return Search(method, steps, [], None, network)
