"""Fairness: what each start reaches before the others do, and what that is worth."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any

from gamecore.maps.guide import guide_of
from gamecore.maps.names import Map, find_places, fold, name
from gamecore.maps.network import Kinds, Network, Result, exact
from gamecore.maps.notes import Note, fault, sentences
from gamecore.messages import LANGUAGES

if TYPE_CHECKING:
    import pandas as pd

# How far the best start may exceed the worst. These thresholds are our own.
FAIR, UNEVEN = 1.15, 1.5
_POSITION = {"x", "y", "lat", "lon"}


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def numeric_columns(graph: Map) -> list[str]:
    """Return the attributes by which places can be valued."""
    numeric: dict[str, bool] = {}
    for _, data in graph.nodes(data=True):
        for column, value in data.items():
            numeric[column] = numeric.get(column, True) and _is_number(value)
    return [column for column, is_numeric in numeric.items() if is_numeric and column not in _POSITION]


def marked_starts(graph: Map) -> dict[str, list[str]]:
    """Return the places of each player, as their `start` attribute gives them."""
    starts: dict[str, list[str]] = {}
    for place, data in graph.nodes(data=True):
        if (start := data.get("start")) and fold(str(start)) not in ("no", "false", "0"):
            ticked = fold(str(start)) in ("yes", "true", "x", "si")
            starts.setdefault(place if ticked else str(start), []).append(place)
    return dict(sorted(starts.items()))


def start_name(graph: Map, start: str, lang: str) -> str:
    return guide_of(graph).word(f"start.{start}", lang) or (
        name(graph, start, lang) if start in graph else start
    )


@dataclass(repr=False)
class Fairness(Result):
    """`first` gives, for each place that can be reached, the starts that reach it soonest."""

    starts: dict[str, list[str]]
    first: dict[str, list[str]]
    worth: dict[str, float]
    value: str | None
    unreached: list[str]
    network: Network = field(compare=False)

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each start, best first: places reached `first` and `shared`, `worth`, and its `share`."""
        import pandas as pd

        total = sum(self.worth.values())
        rows = [
            {
                "start": start,
                "first": sum(owners == [start] for owners in self.first.values()),
                "shared": sum(start in owners and len(owners) > 1 for owners in self.first.values()),
                "worth": round(worth, 2),
                "share": round(worth / total, 3) if total else 0.0,
            }
            for start, worth in self.worth.items()
        ]
        return self.network.labelled(pd.DataFrame(rows).set_index("start"))

    @property
    def verdict(self) -> str:
        return self.text()

    def finding(self, lang: str) -> str:
        (best, most), *_, (worst, least) = self.worth.items()
        column = self.value and (
            guide_of(self.network.graph).word(f"column.{self.value}", lang) or self.value
        )
        measure = Note("by_column", column=column) if column else Note("by_places")
        if most == least:
            notes = [Note("fair_exactly", measure=measure, worth=round(most, 1))]
        else:
            gap = most / least if least > 0 else least / most if most < 0 else math.inf
            grade = "fair" if gap <= FAIR else "uneven" if gap <= UNEVEN else "unfair"
            names = {
                "best": start_name(self.network.graph, best, lang),
                "worst": start_name(self.network.graph, worst, lang),
            }
            values = {"most": round(most, 1), "least": round(least, 1)}
            notes = [Note(grade, measure=measure), Note("best_and_worst", **names, **values)]
        if self.unreached:
            notes.append(Note("unreached", n=len(self.unreached)))
        return sentences(notes, lang)


def _start_groups(graph: Map, starts: object) -> dict[str, list[str]]:
    marked = marked_starts(graph)
    if starts is None:
        return marked
    if isinstance(starts, Mapping):
        return {str(player): find_places(graph, places) for player, places in starts.items()}
    players = {fold(start_name(graph, start, lang)): start for start in marked for lang in LANGUAGES}
    wanted = (
        [*map(str, starts)] if isinstance(starts, Iterable) and not isinstance(starts, str) else [str(starts)]
    )
    if all(fold(one) in players for one in wanted):
        return {players[fold(one)]: marked[players[fold(one)]] for one in wanted}
    return {place: [place] for place in find_places(graph, wanted)}


def fairness(
    graph: Any,
    starts: object = None,
    value: str | None = None,
    kinds: Kinds = None,
    *,
    avoid: object = (),
    lang: str = "en",
    **modifiers: bool,
) -> Fairness:
    """Give each place to the start that reaches it most cheaply, sharing ties equally, and compare them.

    `starts` lists places, or maps players to their places; by default it is the map's `start` attribute.
    `value` is a numeric attribute of places; without one, each place is worth 1.
    """
    return judge(Network(graph, kinds, avoid, modifiers, lang), starts, value)


def judge(network: Network, starts: object, value: str | None) -> Fairness:
    graph = network.graph
    groups = _start_groups(graph, starts)
    if len(groups) < 2 or not all(groups.values()):
        raise fault("few_starts")
    if value is not None:
        columns = numeric_columns(graph)
        if (column := next((c for c in columns if fold(c) == fold(str(value))), None)) is None:
            raise fault("unknown_value" if columns else "no_values", value=value, columns=columns)
        value = column
    reached = {start: network.trip_costs(places) for start, places in groups.items()}
    first, worth = {}, dict.fromkeys(groups, 0.0)
    for place, data in graph.nodes(data=True):
        if costs := {start: found[place] for start, found in reached.items() if place in found}:
            first[place] = [start for start, cost in costs.items() if cost == min(costs.values())]
            for start in first[place]:
                worth[start] += (1 if value is None else data.get(value, 0)) / len(first[place])
    ranked = sorted(((start, exact(total)) for start, total in worth.items()), key=lambda item: -item[1])
    unreached = [place for place in graph if place not in first and place not in network.closed]
    return Fairness(groups, first, dict(ranked), value, unreached, network)
