"""Builds the graph from a draft, and looks it over for what its author probably did not mean."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

import networkx as nx

from gamecore.maps.names import Map, fold, name
from gamecore.maps.notes import Note
from gamecore.maps.reading.model import Document, Draft, Findings

MOST_COMPARISONS = 1_000_000  # Of a rarely named place with another, in the search for typos.
SHORTEST_TYPO = 4  # Shorter names differ by one letter on purpose.


def _echoes(draft: Draft, rows: Sequence[int], is_settled: bool, findings: Findings) -> set[int]:
    """Return those of the two-way `rows` that only repeat a connection from its other end."""
    ends = list(zip(draft.sources, draft.targets, strict=True))
    listed = set(map(ends.__getitem__, rows))
    mirrored = {
        (a, b) for a, b in listed.intersection(zip(draft.targets, draft.sources, strict=True)) if a != b
    }
    # In a list that mostly gives both ends, an id or a remark need not match; elsewhere it tells twins apart.
    both_ends = draft.from_both_ends or len(mirrored) > 0.6 * len(listed)
    extras = [] if both_ends else list(draft.extras.values())
    waiting: dict[tuple[Any, ...], int] = Counter()
    echoes = set()
    for index in (i for i in rows if ends[i] in mirrored):
        a, b = ends[index]
        details = (draft.kinds[index], draft.costs[index], *(column[index] for column in extras))
        if waiting[b, a, *details]:
            waiting[b, a, *details] -= 1
            echoes.add(index)
        else:
            waiting[a, b, *details] += 1
    if echoes:
        findings.say("both_ends", n=len(echoes))
    costs = {key[:3]: key[3] for key, count in waiting.items() if count}
    uneven = [(a, b) for (a, b, kind), n in costs.items() if a < b and costs.get((b, a, kind), n) != n]
    if uneven and not is_settled:
        findings.doubt("uneven_costs", pairs=[Note("pair", a=a, b=b) for a, b in uneven])
    # A list of neighbours that never gives the way back means "once is enough", unless it is tiny.
    is_due = both_ends and not is_settled and (mirrored or len(listed) < 10)
    if is_due and (lone := [(a, b) for a, b in dict.fromkeys(ends) if a != b and (a, b) not in mirrored]):
        findings.doubt("one_sided", n=len(lone), pairs=[Note("pair", a=a, b=b) for a, b in lone])
    return echoes


def assemble(draft: Draft, document: Document, directed: bool | None, findings: Findings) -> Map:
    """On a map with one-way connections, a two-way one is two edges that are both marked `two_way`."""
    count, default = len(draft.sources), bool(document.directed if directed is None else directed)
    one_way = draft.one_way if directed is None and draft.one_way else [default] * count
    is_directed = default or any(one_way)
    graph: Map = nx.MultiDiGraph() if is_directed else nx.MultiGraph()
    two_way, echoes = array("l", (index for index in range(count) if not one_way[index])), set()
    if document.directed or (draft.from_both_ends is not False and document.from_both_ends is not False):
        echoes = _echoes(draft, two_way, directed is not None or is_directed, findings)
    findings.understood.insert(0, Note("connections", n=count - len(echoes)))
    if is_directed:
        findings.say("some_one_way" if two_way else "one_way", n=count - len(two_way))
    graph.add_nodes_from(document.places.items())
    for index, (a, b) in enumerate(zip(draft.sources, draft.targets, strict=True)):
        if index not in echoes:
            key = graph.add_edge(a, b, cost=draft.costs[index], kind=draft.kinds[index])
            if draft.extras or is_directed:
                data = graph.get_edge_data(a, b, key)
                data |= {k: cells[index] for k, cells in draft.extras.items() if cells[index] is not None}
                if is_directed and not one_way[index] and a != b:
                    data["two_way"] = True
                    graph.add_edges_from([(b, a, data)])
    graph.add_nodes_from(draft.places.items())
    graph.graph.update(document.attributes)
    return graph


def _differ_on_purpose(a: str, b: str) -> bool:
    """Whether two names differ in a number or a short tag, as "Dock A" and "Dock B" do."""
    changed = set(a.split()) ^ set(b.split())
    return any(c.isdigit() for word in changed for c in word) or all(len(word) < 4 for word in changed)


def _likely_typos(graph: Map) -> list[tuple[str, str]]:
    by_key = defaultdict(list)
    for place in graph:
        by_key[fold(place)].append(place)
    found = [(names[0], other) for key, names in by_key.items() for other in names[1:] if len(key) > 1]
    worded = [key for key in by_key if len(key) >= SHORTEST_TYPO and not key[-1].isdigit()]
    rare = (key for key in worded if len({*nx.all_neighbors(graph, by_key[key][0])}) <= 1)
    suspects = [*islice(rare, MOST_COMPARISONS // (len(worded) or 1))]
    if suspects:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

    for key in suspects:
        for other, distance, _ in process.extract(key, worded, scorer=OSA.distance, score_cutoff=1):
            a, b = by_key[key][0], by_key[other][0]
            joined = graph.has_edge(a, b) or graph.has_edge(b, a)
            if distance and not joined and not _differ_on_purpose(key, other) and (b, a) not in found:
                found.append((a, b))
    return found


def look_over(graph: Map, findings: Findings) -> None:
    if lone := [name(graph, p) for p, others in graph.adjacency() if not others and not graph.degree(p)]:
        findings.doubt("unconnected", n=len(lone), places=lone)
    if loops := list(nx.nodes_with_selfloops(graph)):
        findings.doubt("loops", places=loops)
    if typos := _likely_typos(graph):
        findings.doubt("typos", pairs=[Note("typo", a=a, b=b) for a, b in typos])
