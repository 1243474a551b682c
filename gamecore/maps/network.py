"""A map as one traveller meets it: some kinds of connection, some places closed, and coasts kept apart."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import networkx as nx

from gamecore.files import collector_paused
from gamecore.maps.guide import Chosen, check_modifiers, guide_of
from gamecore.maps.loading import as_map
from gamecore.maps.names import DEFAULT_KIND, AnyGraph, find_kinds, find_places, kinds_of, name
from gamecore.maps.notes import Note, fault, sentences
from gamecore.maps.reading.numbers import whole
from gamecore.messages import language

if TYPE_CHECKING:
    import pandas as pd

Kinds: TypeAlias = str | Iterable[str] | None
Edge: TypeAlias = Mapping[str, Any]


class Berth(NamedTuple):
    """A place as reached by one of its coasts. A ship must leave by the same one."""

    place: str
    coast: str


State: TypeAlias = str | Berth
if TYPE_CHECKING:
    Ways: TypeAlias = nx.DiGraph[State]


def place_of(state: State) -> str:
    return state.place if isinstance(state, Berth) else state


def coast_at(edge: Edge, place: str) -> str | None:
    """Return the coast of `place` that an edge touches. `coasts` reads "delphi:west", ";" between two."""
    if "coasts" not in edge:
        return None
    touched = (entry.rpartition(":") for entry in str(edge["coasts"]).split(";"))
    return next((coast for end, _, coast in touched if end == place), None)


def cost_of(edge: Edge) -> float:
    cost: float = edge.get("cost", 1)
    try:
        if 0 <= cost < inf:
            return cost
    except TypeError:
        pass
    raise fault("bad_cost", value=repr(cost))  # The graph was edited after it was loaded.


@lru_cache(maxsize=2**14, typed=True)  # A large map has the same costs many times over.
def exact(cost: float) -> float:
    """Drop the dust of binary fractions, so that 0.1 + 0.2 ties with 0.3."""
    return cost if isinstance(cost, int) or cost == inf else whole(float(f"{cost:.14g}"))


def changes_of(graph: AnyGraph, lang: str) -> str:
    """Return what `what_if` did to make this map, in words; nothing for an original."""
    changes = graph.graph.get(f"what_if_{language(lang)}")
    return f"{Note('with_changes').text(lang)} {changes}." if changes else ""


class Network:
    def __init__(
        self,
        graph: Any,
        kinds: Kinds = None,
        avoid: object = (),
        modifiers: Chosen | None = None,
        lang: str = "en",
    ) -> None:
        self.lang = language(lang)  # Of its answers, unless they are asked for another.
        self.graph = as_map(graph)
        self.guide = guide_of(self.graph)
        self.modifiers = modifiers or {}
        check_modifiers(self.guide, self.modifiers)
        self.kinds = find_kinds(self.graph, kinds)
        self.avoided = find_places(self.graph, avoid)
        self._barred = self.guide.closed(self.graph, self.modifiers)
        self.closed = {*self.avoided, *self._barred}

    @cached_property
    def _all_kinds(self) -> list[str]:
        return kinds_of(self.graph)

    def name(self, place: str) -> str:
        return name(self.graph, place, self.lang)

    def itinerary(self, places: Iterable[str], lang: str) -> str:
        return " → ".join(name(self.graph, place, lang) for place in places)

    def conditions(self, lang: str = "en") -> str:
        """Say which modifiers, kinds and changes an answer rests on; nothing where there was no choice."""
        guide, notes = self.guide, list[Note]()
        if guide.modifiers:
            used = [m.id for m in guide.modifiers if self.modifiers.get(m.id)]
            names = [guide.word(f"modifier.{modifier}", lang) or modifier for modifier in used]
            notes.append(Note("with_modifiers", names=names) if names else Note("without_modifiers"))
        if self._barred and (barred := guide.word("closed", lang)):
            notes.append(Note("as_written", text=barred))
        if self.kinds is not None or len(self._all_kinds) > 1:
            kinds = self._all_kinds if self.kinds is None else sorted(self.kinds)
            notes.append(Note("with_kinds", kinds=[guide.word(f"kind.{k}", lang) or k for k in kinds]))
        if self.avoided:
            notes.append(Note("avoiding", places=[name(self.graph, place, lang) for place in self.avoided]))
        return " ".join(filter(None, (sentences(notes, lang), changes_of(self.graph, lang))))

    def qualified(self, answer: str, lang: str) -> str:
        """Return an answer with its conditions on a line below."""
        return f"{answer}\n{self.conditions(lang)}".removesuffix("\n")

    def labelled(self, table: "pd.DataFrame", sampled: int | None = None) -> "pd.DataFrame":
        """Print the conditions under a table, and keep them in its `attrs` for `draw`."""
        from gamecore.maps.answer_table import AnswerTable

        table = table.rename_axis(columns=Note("sampled_table").text(self.lang) if sampled else None)
        if conditions := self.conditions(self.lang):
            table = AnswerTable(table)
            table.attrs["conditions"] = conditions
        kinds = None if self.kinds is None else sorted(self.kinds)
        table.attrs["travel"] = {"kinds": kinds, "avoid": self.avoided, "modifiers": dict(self.modifiers)}
        return table

    def allows(self, edge: Edge) -> bool:
        return self.kinds is None or edge.get("kind", DEFAULT_KIND) in self.kinds

    def cheapest(self, a: str, b: str, parallel: Mapping[Any, Edge]) -> Edge | None:
        if a in self.closed or b in self.closed:
            return None
        return min(filter(self.allows, parallel.values()), key=cost_of, default=None)

    def edges(self) -> Iterator[tuple[str, str, Edge]]:
        for a, b, edge in self.graph.edges(data=True):
            if a != b and self.allows(edge) and a not in self.closed and b not in self.closed:
                yield a, b, edge

    def trip_cost(self, cost: float) -> float:
        return exact(self.guide.trip_cost(exact(cost), self.modifiers))

    @cached_property
    @collector_paused()
    def ways(self) -> "Ways":
        """The moves between states, each the cheapest of its parallels."""
        moves = list(self.edges())
        if not self.graph.is_directed():
            moves += [(b, a, edge) for a, b, edge in moves]
        berths: dict[str, dict[Berth, None]] = {}
        for _, b, edge in moves:
            if coast := coast_at(edge, b):
                berths.setdefault(b, {})[Berth(b, coast)] = None
        best: dict[tuple[State, State], Edge] = {}
        for a, b, edge in moves:
            leaving, arriving = coast_at(edge, a), coast_at(edge, b)
            end = Berth(b, arriving) if arriving else b
            starts: list[State] = [
                a,
                *(berth for berth in berths.get(a, ()) if leaving in (None, berth.coast)),
            ]
            for start in starts:
                if (start, end) not in best or cost_of(edge) < cost_of(best[start, end]):
                    best[start, end] = edge
        ways: Ways = nx.DiGraph()
        ways.add_nodes_from(self.graph)
        for (start, end), edge in best.items():
            ways.add_edge(start, end, cost=cost_of(edge), kind=edge.get("kind", DEFAULT_KIND))
        return ways

    def distances(self, starts: Iterable[str]) -> dict[str, float]:
        """Return the sum of costs to each place that can be reached, nearest first."""
        found: dict[str, float] = {}
        for state, cost in nx.multi_source_dijkstra_path_length(
            self.ways, set(starts), weight="cost"
        ).items():
            found.setdefault(place_of(state), cost)
        return found

    def trip_costs(self, starts: Iterable[str]) -> dict[str, float]:
        return {place: self.trip_cost(cost) for place, cost in self.distances(starts).items()}


class Result:
    """An answer in words, which always ends by saying what it rests on."""

    network: Network

    def finding(self, lang: str) -> str:
        raise NotImplementedError

    def text(self, lang: str | None = None) -> str:
        """Return the answer in `lang`, or else in the language of the question."""
        lang = self.network.lang if lang is None else lang
        return self.network.qualified(self.finding(lang), lang)

    def __repr__(self) -> str:
        return self.text()


def layer(graph: Any, kinds: Kinds = None, **modifiers: bool) -> AnyGraph:
    """Return a simple graph of every place and some kinds of connection, the cheapest of each pair."""
    network = Network(graph, kinds, (), modifiers)
    simple: AnyGraph = nx.DiGraph() if network.graph.is_directed() else nx.Graph()
    simple.graph.update({key: value for key, value in network.graph.graph.items() if key != "summary"})
    simple.add_nodes_from(network.graph.nodes(data=True))
    for a, b, edge in network.edges():
        if not simple.has_edge(a, b):
            simple.add_edge(a, b)
        elif cost_of(edge) >= simple[a][b]["cost"]:
            continue
        simple[a][b].clear()
        simple[a][b].update(edge, cost=cost_of(edge))
    return simple
