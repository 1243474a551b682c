"""Builds the graph from a draft, and looks it over for what its author probably did not mean."""

from collections import Counter, defaultdict
from typing import Any

import networkx as nx

from gamecore.maps.names import Map, fold
from gamecore.maps.notes import Note
from gamecore.maps.reading.model import Draft, Findings

MOST_COMPARISONS = 1_000_000  # Of a rarely named place with another, in the search for typos.
SHORTEST_TYPO = 4  # Shorter names differ by one letter on purpose.


def _pairs(pairs: list[tuple[str, str]]) -> list[Note]:
    return [Note("pair", a=a, b=b) for a, b in pairs]


def _echoes(draft: Draft, settled: bool, findings: Findings) -> set[int]:
    """Return the rows that only repeat a connection from its other end."""
    if draft.from_both_ends is False:
        return set()
    ends = list(zip(draft.sources, draft.targets, strict=True))
    listed = set(ends)
    mirrored = {
        (a, b) for a, b in listed.intersection(zip(draft.targets, draft.sources, strict=True)) if a != b
    }
    # In a list that mostly gives both ends, an id or a remark need not match; elsewhere it tells twins apart.
    both_ends = draft.from_both_ends or len(mirrored) > 0.6 * len(listed)
    extras = [] if both_ends else list(draft.extras.values())
    waiting: dict[tuple[Any, ...], int] = Counter()
    echoes = set()
    for index in [i for i, pair in enumerate(ends) if pair in mirrored] if mirrored else ():
        a, b = ends[index]
        details = (draft.kinds[index], draft.costs[index], *(column[index] for column in extras))
        if waiting[b, a, *details]:
            waiting[b, a, *details] -= 1
            echoes.add(index)
        else:
            waiting[a, b, *details] += 1
    if echoes:
        findings.say("both_ends", n=len(echoes))
    if settled:
        return echoes
    unmatched = {key[:3]: key[3] for key, count in waiting.items() if count}
    uneven = [
        (a, b)
        for (a, b, kind), cost in unmatched.items()
        if a < b and unmatched.get((b, a, kind), cost) != cost
    ]
    if uneven:
        findings.doubt("uneven_costs", pairs=_pairs(uneven))
    # A list of neighbours that never gives the way back means "once is enough", unless it is tiny.
    if both_ends and (mirrored or len(listed) < 10):
        one_sided = [(a, b) for a, b in dict.fromkeys(ends) if a != b and (a, b) not in mirrored]
        if one_sided:
            findings.doubt("one_sided", n=len(one_sided), pairs=_pairs(one_sided))
    return echoes


def assemble(draft: Draft, directed: bool | None, findings: Findings) -> Map:
    one_way = draft.one_way if directed is None and draft.one_way and any(draft.one_way) else None
    graph: Map = nx.MultiDiGraph() if directed or one_way else nx.MultiGraph()
    echoes = set() if graph.is_directed() else _echoes(draft, directed is not None, findings)
    if graph.is_directed():
        findings.say("one_way")
    # Counted here, since NetworkX would walk the whole graph for it.
    count = len(draft.sources) - len(echoes) + (one_way.count(False) if one_way else 0)
    findings.understood.insert(0, Note("connections", n=count))
    add_edge = graph.add_edge
    rows = enumerate(zip(draft.sources, draft.targets, draft.costs, draft.kinds, strict=True))
    if not (draft.extras or one_way):
        for index, (a, b, cost, kind) in rows:
            if index not in echoes:
                add_edge(a, b, cost=cost, kind=kind)
    else:
        for index, (a, b, cost, kind) in rows:
            if index not in echoes:
                extras = {
                    name: cells[index] for name, cells in draft.extras.items() if cells[index] is not None
                }
                for start, end in ((a, b), (b, a)) if one_way and not one_way[index] else ((a, b),):
                    add_edge(start, end, **extras, cost=cost, kind=kind)
    graph.add_nodes_from(draft.lone_places)
    return graph


def _differ_on_purpose(a: str, b: str) -> bool:
    """Whether two names differ in a number or a short tag, as "Dock A" and "Dock B" do."""
    changed = set(a.split()) ^ set(b.split())
    return any(c.isdigit() for word in changed for c in word) or all(len(word) < 4 for word in changed)


def _likely_typos(graph: Map, mentions: Counter[str]) -> list[tuple[str, str]]:
    by_key = defaultdict(list)
    for place in graph:
        by_key[fold(place)].append(place)
    found = [(names[0], other) for key, names in by_key.items() for other in names[1:] if len(key) > 1]
    worded = [key for key in by_key if len(key) >= SHORTEST_TYPO and not key[-1].isdigit()]
    suspects = [key for key in worded if mentions[by_key[key][0]] <= 1][
        : MOST_COMPARISONS // (len(worded) or 1)
    ]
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
    mentions = findings.mentions
    if lone := [place for place in graph if place not in mentions]:
        findings.doubt("unconnected", n=len(lone), places=lone)
    if loops := list(nx.nodes_with_selfloops(graph)):
        findings.doubt("loops", places=loops)
    if typos := _likely_typos(graph, mentions):
        findings.doubt("typos", pairs=[Note("typo", a=a, b=b) for a, b in typos])
