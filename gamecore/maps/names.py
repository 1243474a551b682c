"""Names of places and of kinds of connection: tidying, matching and suggesting them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx

from gamecore.maps.notes import Note, fault
from gamecore.messages import language
from gamecore.text import folded, nearest, tidy

if TYPE_CHECKING:
    Map: TypeAlias = nx.MultiGraph[str]
    AnyGraph: TypeAlias = nx.Graph[Any]
else:
    Map, AnyGraph = nx.MultiGraph, nx.Graph

Link: TypeAlias = tuple[str, str, Any]  # An edge's ends and key.
DEFAULT_KIND = "route"
_NAME_FIELDS = ("name_en", "name_it", "name", "label")


def fold(text: str) -> str:
    """Return what is left of a name without its case, accents and hyphens."""
    return folded(text.replace("_", " ").replace("-", " "))


def name(graph: AnyGraph, place: str, lang: str = "en") -> str:
    """Return what to call a place in English ("en") or Italian ("it")."""
    data = graph.nodes[place]
    return str(
        data.get(f"name_{language(lang)}")
        or data.get("name_en")
        or data.get("name")
        or data.get("label")
        or place
    )


def _spellings(graph: AnyGraph) -> Iterator[tuple[str, str]]:
    for place, data in graph.nodes(data=True):
        yield str(place), place
        yield from ((str(data[field]), place) for field in _NAME_FIELDS if field in data)


def find_place(graph: AnyGraph, wanted: object) -> str:
    """Return the node that `wanted` names, in any case or language."""
    text = tidy(str(wanted))
    if text in graph:
        return text
    for simplify in (str.casefold, fold):
        key = simplify(text)
        matches = sorted({place for spelling, place in _spellings(graph) if simplify(spelling) == key})
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise fault("ambiguous_place", place=text, matches=matches)
    # Of spellings that differ only in case the last is kept, which is the name and not the id.
    close = nearest(text, {fold(spelling): spelling for spelling, _ in _spellings(graph)}.values())
    raise fault("unknown_place", place=text, hint=Note("did_you_mean", names=close) if close else "")


def find_places(graph: AnyGraph, wanted: object) -> list[str]:
    """Return the nodes for one name or several, each once."""
    several = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    return list(dict.fromkeys(find_place(graph, one) for one in several))


def kinds_of(graph: AnyGraph) -> list[str]:
    return sorted({kind for _, _, kind in graph.edges(data="kind", default=DEFAULT_KIND)})


def twins(graph: Map) -> dict[Link, Link]:
    """Pair the two halves of each connection that is marked `two_way` on a map with directions."""
    waiting: dict[tuple[Any, ...], list[Link]] = {}
    found = {}
    for a, b, key, edge in graph.edges(keys=True, data=True) if graph.is_directed() else ():
        if edge.get("two_way") is True:
            alike = edge.get("kind"), edge.get("cost")
            if opposite := waiting.get((b, a, *alike)):
                found[a, b, key] = other = opposite.pop(0)
                found[other] = a, b, key
            else:
                waiting.setdefault((a, b, *alike), []).append((a, b, key))
    return found


def priced_links(graph: Map) -> Iterator[tuple[str, str, str, float]]:
    """Yield each edge's ends, kind and cost. Without directions the ends are sorted, so that maps compare."""
    for a, b, edge in graph.edges(data=True):
        yield *((a, b) if graph.is_directed() or a < b else (b, a)), edge["kind"], edge["cost"]


def count_connections(graph: Map) -> int:
    """The two halves of a two-way connection count as one."""
    return graph.number_of_edges() - len(twins(graph)) // 2


def find_kinds(graph: AnyGraph, wanted: str | Iterable[str] | None) -> frozenset[str] | None:
    """Return the graph's own spelling of some kinds; None stands for every kind."""
    if wanted is None:
        return None
    known = kinds_of(graph)
    found: set[str] = set()
    for kind in wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]:
        if not (matches := [k for k in known if fold(k) == fold(str(kind))]):
            raise fault("unknown_kind", kind=kind, kinds=known)
        found.update([kind] if kind in matches else matches)
    return frozenset(found)
