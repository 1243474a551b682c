"""What if: a map with a few things changed, beside the original."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

from gamecore.files import collector_paused
from gamecore.maps.guide import guide_of
from gamecore.maps.loading import as_map
from gamecore.maps.names import (
    DEFAULT_KIND,
    Link,
    Map,
    find_kinds,
    find_place,
    find_places,
    fold,
    kinds_of,
    name,
    twins,
)
from gamecore.maps.network import Kinds, Network, Result, exact
from gamecore.maps.notes import Note, fault, sentences
from gamecore.maps.reports import Report
from gamecore.maps.traffic import EFFORT, sample_starts
from gamecore.messages import LANGUAGES

if TYPE_CHECKING:
    import pandas as pd

MOST_TRIPS = 1000  # Rows of `Change.trips`.
Trip = tuple[str, str, float, float]


@dataclass(frozen=True)
class Comparison:
    """Trips between the places that are open both before and after."""

    measures: dict[str, tuple[float, float]]
    trips: list[Trip]  # The most changed.
    counts: dict[str, int]  # Of trips that are cheaper, dearer, lost and gained.
    shift: dict[str, float]  # The mean change in the cost of getting to each place.
    sampled: int | None


def _kind_of_change(old: float, new: float) -> str:
    if new > old:
        return "lost" if new == math.inf else "dearer"
    return "gained" if old == math.inf else "cheaper"


@collector_paused()
def compare(before: Network, after: Network) -> Comparison:
    places = [place for place in after.graph if place not in after.closed]
    starts = sample_starts(before, places, EFFORT // 2)
    sources = set(starts)
    counts = dict.fromkeys(("cheaper", "dearer", "lost", "gained"), 0)
    changed: list[Trip] = []
    kept: list[tuple[float, float]] = []
    shifts: dict[str, list[float]] = {}
    for start in starts:
        old_costs, new_costs = before.trip_costs([start]), after.trip_costs([start])
        for end in places:
            old, new = old_costs.get(end, math.inf), new_costs.get(end, math.inf)
            if end == start or old == new == math.inf:
                continue
            if math.inf not in (old, new):
                shifts.setdefault(end, []).append(new - old)
            if end < start and end in sources and not before.graph.is_directed():
                continue  # The same trip, met from its other end.
            if math.inf not in (old, new):
                kept.append((old, new))
            if old != new:
                counts[_kind_of_change(old, new)] += 1
                changed.append((start, end, old, new))
    old_report, new_report = Report(before), Report(after)
    olds, news = zip(*kept or [(0, 0)], strict=True)
    measures: dict[str, tuple[float, float]] = {
        "places": (old_report.places, new_report.places),
        "connections": (old_report.connections, new_report.connections),
        "components": (len(old_report.components), len(new_report.components)),
        "chokepoints": (len(old_report.chokepoints), len(new_report.chokepoints)),
        "bridges": (len(old_report.bridges), len(new_report.bridges)),
        "mean_cost": (exact(round(sum(olds) / len(olds), 2)), exact(round(sum(news) / len(news), 2))),
        "dearest_trip": (max(olds), max(news)),
    }
    trips = heapq.nsmallest(MOST_TRIPS, changed, key=lambda trip: (-abs(trip[3] - trip[2]), trip))
    shift = {place: sum(values) / len(values) for place, values in shifts.items()}
    return Comparison(measures, trips, counts, shift, len(starts) if len(starts) < len(places) else None)


class Change(Result):
    """`graph` is the changed map, which every other question accepts; `original` is untouched."""

    def __init__(self, before: Network, after: Network) -> None:
        self._before, self.network = before, after
        self.original, self.graph = before.graph, after.graph

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self._before, self.network)

    @property
    def sampled(self) -> int | None:
        """The number of starts whose trips were compared; None if it was all of them."""
        return self.comparison.sampled

    @property
    def table(self) -> "pd.DataFrame":
        """Measures `before` and `after`. Costs are those of the trips that are possible in both."""
        import pandas as pd

        measures = self.comparison.measures
        table = pd.DataFrame(
            list(measures.values()), index=list(measures), columns=["before", "after"], dtype=object
        )
        return self.network.labelled(table, self.sampled)

    @property
    def trips(self) -> "pd.DataFrame":
        """The 1,000 trips whose cost changed most; infinite where there is no route."""
        import pandas as pd

        table = pd.DataFrame(self.comparison.trips, columns=["from", "to", "before", "after"])
        return self.network.labelled(table, self.sampled)

    def finding(self, lang: str) -> str:
        found = self.comparison
        notes = [Note(f"trips_{how}", n=count) for how, count in found.counts.items() if count]
        for a, b, old, new in found.trips[:1]:
            ends = Note("pair", a=name(self.original, a, lang), b=name(self.original, b, lang))
            notes.append(Note("most_changed", pair=ends, before=old, after=new))
        sampled = [Note("sampled", n=found.sampled)] if found.sampled else []
        return sentences([*(notes or [Note("unchanged")]), *sampled], lang)


def _edits(argument: str, given: Sequence[Any], lengths: tuple[int, ...]) -> Iterable[Sequence[Any]]:
    """Accept one edit as well as a list of them."""
    is_list = isinstance(given, list | tuple)
    edits = given if is_list and all(isinstance(edit, list | tuple) for edit in given) else [given]
    for edit in edits:
        if not isinstance(edit, list | tuple) or len(edit) not in lengths:
            raise fault(f"bad_{argument}", value=repr(edit))
    return edits


def _price(cost: Any) -> float:
    if isinstance(cost, bool) or not isinstance(cost, Real) or not 0 <= float(cost) < math.inf:
        raise fault("bad_cost", value=repr(cost))
    return exact(float(cost))


def _between(graph: Map, a: object, b: object, kind: Sequence[str]) -> list[Link]:
    """Return the connections that lead from `a` to `b`."""
    start, end = find_place(graph, a), find_place(graph, b)
    kinds = find_kinds(graph, kind or None)

    def links(a: str, b: str) -> list[Link]:
        parallel: Any = graph.get_edge_data(a, b, default={})
        return [
            (a, b, k) for k, e in parallel.items() if kinds is None or e.get("kind", DEFAULT_KIND) in kinds
        ]

    if not (found := links(start, end)):
        raise fault(
            "only_back" if links(end, start) else "not_joined", a=name(graph, start), b=name(graph, end)
        )
    return found


def described(graph: Map, verb: str, details: Sequence[Any], one_way: bool, lang: str) -> str:
    """Word an edit, given as to `what_if`. Its places need not be on the map."""
    a, *other = (name(graph, place, lang) if place in graph else place for place in details[:2])
    if verb == "close":
        return Note("did_close", a=a).text(lang)
    cost, *kinds = (None, *details[2:]) if verb == "cut" else details[2:]
    link = Note("one_way_link" if one_way else "two_way_link", a=a, b=other[0])
    kind = "".join(f" ({guide_of(graph).word(f'kind.{kind}', lang) or kind})" for kind in kinds)
    return Note(f"did_{verb}", link=link, kind=kind, cost=cost).text(lang)


def what_if(
    graph: Any,
    *,
    close: object = (),
    add: Sequence[Any] = (),
    cut: Sequence[Any] = (),
    reprice: Sequence[Any] = (),
    one_way: bool | None = None,
    kinds: Kinds = None,
    lang: str = "en",
    **modifiers: bool,
) -> Change:
    """Change a copy of a map, and compare the two when travelling by `kinds`.

    `close` names places. `cut` takes (a, b), and `add` and `reprice` take (a, b, cost): one, or a list.
    Each may end with a kind; without one, `cut` and `reprice` act on every connection from a to b, and
    on a two-way connection in both directions. `one_way` says whether the added connections are one-way;
    by default they are only on a map with no two-way connection.
    """
    original = as_map(graph)
    changed = original.copy()
    changed.graph["summary"] = Note("changed_copy").text(lang)
    known, halves, has_arrows = kinds_of(original), twins(original), original.is_directed()
    if one_way and not has_arrows:
        raise fault("no_directions")
    adds_one_way = has_arrows and not halves if one_way is None else one_way

    def log(verb: str, is_one_way: bool, *details: Any) -> None:
        for lang in LANGUAGES:  # As text, since a graph holds only plain values.
            earlier, said = (
                changed.graph.get(f"what_if_{lang}"),
                described(original, verb, details, is_one_way, lang),
            )
            changed.graph[f"what_if_{lang}"] = f"{earlier}; {said}" if earlier else said

    def choose(verb: str, a: object, b: object, cost: list[float], kind: Sequence[str]) -> list[Link]:
        links = _between(original, a, b, kind)
        back = [halves[link] for link in links if link in halves]
        log(verb, has_arrows and not back, *links[0][:2], *cost, *sorted(find_kinds(original, kind) or ()))
        return links + back

    for a, b, cost, *kind in _edits("reprice", reprice, (3, 4)):
        for link in choose("reprice", a, b, [_price(cost)], kind):
            changed.edges[link]["cost"] = _price(cost)
    for a, b, *kind in _edits("cut", cut, (2, 3)):
        changed.remove_edges_from(choose("cut", a, b, [], kind))
    for a, b, cost, *kind in _edits("add", add, (3, 4)):
        start, end = find_place(original, a), find_place(original, b)
        if start == end:
            raise fault("same_place", place=name(original, start))
        if not kind and len(known) > 1:
            raise fault("kind_needed", kinds=known)
        wanted = str(next(iter([*kind, *known]), DEFAULT_KIND))
        edge: dict[str, Any] = {
            "cost": _price(cost),
            "kind": next((k for k in known if fold(k) == fold(wanted)), wanted),
        }
        if has_arrows and not adds_one_way:
            edge["two_way"] = True
            changed.add_edge(end, start, **edge)
        changed.add_edge(start, end, **edge)
        log("add", adds_one_way, start, end, edge["cost"], *[edge["kind"]] * len(kind))
    for place in find_places(original, close):
        changed.remove_node(place)
        log("close", False, place)
    before, after = Network(original, kinds, (), modifiers), Network(changed, None, (), modifiers, lang)
    after.kinds = before.kinds  # Even if the last connection of a kind has been cut.
    return Change(before, after)
