"""The places and arrows without which there is no way there and back (Italiano, Laura and Santaroni)."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

import networkx as nx

Node = TypeVar("Node", bound=Hashable)


def _dominators(graph: "nx.DiGraph[int]") -> dict[int, int]:
    """Return for each node the last that every way from node 0 must pass, by Georgiadis's Semi-NCA.

    `nx.immediate_dominators` takes quadratic time or more on a ring of two-way roads.
    """
    parents = nx.dfs_predecessors(graph, 0)
    order = [0, *parents]
    rank = {node: index for index, node in enumerate(order)}
    above = [0, *(rank[parent] for parent in parents.values())]
    shortcut, least, semi = above.copy(), [*range(len(order))], [0] * len(order)
    for node in reversed(range(1, len(order))):
        for before in map(rank.__getitem__, graph.predecessors(order[node])):
            path = [before]
            while shortcut[path[-1]] > node:
                path.append(shortcut[path[-1]])
            for step in reversed(path[:-1]):
                least[step], shortcut[step] = (
                    min(least[step], least[shortcut[step]]),
                    shortcut[shortcut[step]],
                )
            semi[node] = least[node] = min(least[node], least[before])
    for node in range(1, len(order)):
        while above[node] > semi[node]:
            above[node] = above[above[node]]
    return {node: order[above[rank[node]]] for node in parents}


def weak_points(arrows: Mapping[tuple[Node, Node], int]) -> tuple[set[Node], set[tuple[Node, Node]]]:
    """`arrows` counts the connections of one strongly connected part, by their ends."""
    places, pairs = list(dict.fromkeys(a for a, _ in arrows)), list(arrows)
    number = {place: index for index, place in enumerate(places)}
    graph: nx.DiGraph[int] = nx.DiGraph()
    for middle, (a, b) in enumerate(pairs, len(places)):  # As a node, a lone arrow can be a dominator too.
        nx.add_path(graph, [number[a], *[middle] * (arrows[a, b] == 1), number[b]])
    needed = set()
    for above in map(_dominators, (graph, graph.reverse(copy=False))):
        last = {above[place] for place in range(1, len(places))}
        needed |= last | {above[node] for node in last if node >= len(places)}
    rest: nx.DiGraph[Node] = nx.DiGraph([pair for pair in pairs if places[0] not in pair])
    rest.add_nodes_from(places[1:])
    if nx.is_strongly_connected(rest):  # The first place dominates all others, needed or not.
        needed.remove(0)
    return (
        {place for index, place in enumerate(places) if index in needed},
        {pair for index, pair in enumerate(pairs, len(places)) if index in needed},
    )
