"""How a map hangs together: its parts, its weak points and its hubs."""

import html
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import permutations
from typing import TYPE_CHECKING, Any

import networkx as nx

from gamecore.maps.names import AnyGraph, kinds_of, name, twins
from gamecore.maps.network import Berth, Edge, Kinds, Network, Result, State, coast_at, place_of
from gamecore.maps.notes import LISTED, Note, sentences
from gamecore.maps.round_trips import weak_points
from gamecore.maps.traffic import Traffic, traffic

if TYPE_CHECKING:
    import pandas as pd

MOST_KINDS = 20  # Rows of `Report.layers`.


class Report(Result):
    """A map's structure."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._edges = list(network.edges())
        self.places = len(network.graph) - len(network.closed)
        graph, used = network.graph, {id(edge) for _, _, edge in self._edges}
        halves = sum(id(graph.edges[link]) in used for link in twins(graph))  # Of two-way connections.
        self.connections = len(self._edges) - halves // 2

    @cached_property
    def _arrows(self) -> Counter[tuple[State, State]]:
        """The connections by their ends, where a place reached only by its coasts is one node for each."""
        whole = {end for a, b, edge in self._edges for end in (a, b) if coast_at(edge, end) is None}

        def node(end: str, edge: Edge) -> State:
            return end if end in whole else Berth(end, coast_at(edge, end) or "")

        return Counter((node(a, edge), node(b, edge)) for a, b, edge in self._edges)

    @cached_property
    def _skeleton(self) -> AnyGraph:
        """A simple graph of the connections, without their directions."""
        return nx.Graph(list(self._arrows))

    @cached_property
    def _parts(self) -> list[set[State]]:
        if self.network.graph.is_directed():
            return list(nx.strongly_connected_components(nx.DiGraph(list(self._arrows))))
        return list(nx.connected_components(self._skeleton))

    @cached_property
    def joined_components(self) -> list[list[str]]:
        """The components, less the places that have no connection."""
        return [sorted({*map(place_of, part)}) for part in self._parts]

    @cached_property
    def components(self) -> list[list[str]]:
        """The groups of places within which one can go there and back, largest first."""
        alone = self.network.graph.nodes - self.network.closed.union(*self.joined_components)
        groups = [*self.joined_components, *([place] for place in alone)]
        return sorted(groups, key=lambda group: (-len(group), group))

    @property
    def islands(self) -> list[list[str]]:
        """The components but the largest."""
        return self.components[1:]

    @cached_property
    def _ways_back(self) -> list[tuple[set[State], set[tuple[State, State]]]]:
        """For each component, the places and the arrows whose loss would leave no way back."""
        if not self.network.graph.is_directed():
            return []
        part_of = {state: index for index, part in enumerate(self._parts) for state in part}
        inner: dict[int, dict[tuple[State, State], int]] = {}
        for (a, b), count in self._arrows.items():
            if part_of[a] == part_of[b]:
                inner.setdefault(part_of[a], {})[a, b] = count
        return [*map(weak_points, inner.values())]

    @cached_property
    def chokepoints(self) -> list[str]:
        """The places whose closing would split their component, or break the map apart."""
        states = set(nx.articulation_points(self._skeleton)).union(*(found for found, _ in self._ways_back))
        return sorted({place_of(state) for state in states})

    @cached_property
    def bridges(self) -> list[tuple[str, str]]:
        """The connections whose cutting would do the same. A parallel route is a way round."""
        has_arrows = self.network.graph.is_directed()
        count = Counter((a, b) if has_arrows else (min(a, b), max(a, b)) for a, b, _ in self._edges)
        blocks: Iterable[Any] = nx.biconnected_components(self._skeleton)  # Its stub has the wrong type.
        pairs = (pair for block in blocks if len(block) == 2 for pair in permutations(map(place_of, block)))
        found = {(a, b) for a, b in pairs if count[a, b] == 1 and count[b, a] <= 1}
        found |= {(place_of(a), place_of(b)) for _, arrows in self._ways_back for a, b in arrows}
        return sorted((a, b) for a, b in found if a < b or (b, a) not in found)

    @cached_property
    def traffic(self) -> Traffic:
        return traffic(self.network)

    @property
    def sampled(self) -> int | None:
        """The number of starts from which `centrality` was estimated; None if it is exact."""
        return self.traffic.sampled

    @property
    def centrality(self) -> "pd.DataFrame":
        """A row for each place, busiest first: `neighbours`, `betweenness` and `mean_cost` to get there."""
        import pandas as pd

        found = self.traffic
        neighbours = Counter(end for pair in {frozenset((a, b)) for a, b, _ in self._edges} for end in pair)
        rows = [
            (
                place,
                self.network.name(place),
                neighbours[place],
                found.betweenness[place],
                found.mean_cost.get(place),
            )
            for place in self.busiest()
        ]
        table = pd.DataFrame(rows, columns=["place", "name", "neighbours", "betweenness", "mean_cost"])
        return self.network.labelled(table.set_index("place"), found.sampled)

    def busiest(self) -> list[str]:
        shares = self.traffic.betweenness
        return sorted(
            shares.keys() - self.network.closed, key=lambda place: (-round(shares[place], 12), place)
        )

    def reports_by_kind(self) -> dict[str, "Report"]:
        network = self.network
        kinds = [kind for kind in kinds_of(network.graph) if network.allows({"kind": kind})][:MOST_KINDS]
        return {
            kind: Report(Network(network.graph, kind, network.avoided, network.modifiers)) for kind in kinds
        }

    @property
    def layers(self) -> "pd.DataFrame":
        """A row for each kind of connection taken alone, counting only the places that it touches."""
        import pandas as pd

        rows = {}
        for kind, alone in self.reports_by_kind().items():
            groups = alone.joined_components
            rows[kind] = {
                "places": sum(map(len, groups)),
                "connections": alone.connections,
                "components": len(groups),
                "largest": max(map(len, groups), default=0),
                "chokepoints": len(alone.chokepoints),
                "bridges": len(alone.bridges),
            }
        return self.network.labelled(pd.DataFrame.from_dict(rows, orient="index").rename_axis("kind"))

    @property
    def direction(self) -> Note | None:
        """On a map with one-way connections, what they mean for its parts and weak points."""
        return Note("direction_followed") if self.network.graph.is_directed() else None

    def notes(self, lang: str) -> list[Note]:
        def named(places: list[str]) -> list[str]:
            return [name(self.network.graph, place, lang) for place in places[: LISTED + 1]]

        size = Note(
            "size", places=Note("places", n=self.places), connections=Note("connections", n=self.connections)
        )
        notes = [size]
        if len(self.components) == 1:
            notes.append(Note("connected"))
        else:
            notes.append(Note("components", n=len(self.components), sizes=[*map(len, self.components)]))
        bridges = [Note("pair", a=a, b=b) for a, b in (named([*pair]) for pair in self.bridges[: LISTED + 1])]
        notes.append(
            Note("chokepoints", n=len(self.chokepoints), places=named(self.chokepoints))
            if self.chokepoints
            else Note("no_chokepoints")
        )
        notes.append(Note("bridges", n=len(self.bridges), pairs=bridges) if bridges else Note("no_bridges"))
        if self.direction:
            notes.append(self.direction)
        if busiest := [place for place in self.busiest()[:3] if self.traffic.betweenness[place]]:
            notes.append(
                Note("busiest_sampled" if self.sampled else "busiest", places=named(busiest), n=self.sampled)
            )
        return notes

    def finding(self, lang: str) -> str:
        return sentences(self.notes(lang), lang, "\n")

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{html.escape(line)}</li>" for line in self.text().splitlines())
        return f'<ul class="tex2jax_ignore mathjax_ignore">{items}</ul>'


def report(
    graph: Any, kinds: Kinds = None, *, avoid: object = (), lang: str = "en", **modifiers: bool
) -> Report:
    """Return how a map is connected, by every kind of connection or by some."""
    return Report(Network(graph, kinds, avoid, modifiers, lang))
