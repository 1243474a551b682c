"""Answers as marks on a map. The explorer and `draw` share these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

from gamecore.maps.changes import Change
from gamecore.maps.names import priced_links
from gamecore.maps.network import Network
from gamecore.maps.reports import Report
from gamecore.maps.routes import Route
from gamecore.maps.searches import Search, Visit
from gamecore.maps.starts import Fairness
from gamecore.maps.tours import Tour
from gamecore.screens.atlas.wording import MapWords
from gamecore.screens.theme import GO, RED

NO = RED
GOLD = "#eda91a"
WATER = "#3b78cf"
SHARED = "#9a9283"
# Told apart under the common kinds of colour blindness, as far as the first seven.
PALETTE = (NO, "#5c2a5e", WATER, "#14806a", GOLD, "#e59bbd", "#b9cf4e", "#7a4a21", "#38c4d6")
RAMP = ("#14806a", "#5fae7c", "#b9cf6e", "#f0d060", "#eda91a", "#dd7a2c", NO)
Link = tuple[str, str, str | None]  # Two places, and the kind of connection if it matters.
Key = TypeVar("Key", str, Link)


@dataclass
class Overlay:
    tints: dict[str, str] = field(default_factory=dict)  # In at most ten colours.
    badges: dict[str, str] = field(default_factory=dict)
    chosen: list[str] = field(default_factory=list)  # Ringed, and always named.
    alarmed: list[str] = field(default_factory=list)  # Ringed in red.
    strong: list[Link] = field(default_factory=list)
    faint: list[Link] = field(default_factory=list)
    broken: list[Link] = field(default_factory=list)
    legend: list[tuple[str, str]] = field(default_factory=list)  # Colours and what they mean.
    named: list[str] = field(default_factory=list)  # Named before the others.
    shades: dict[Link, str] = field(default_factory=dict)  # In the colours of RAMP.
    prices: dict[Link, str] = field(default_factory=dict)  # Written in place of the costs.
    has_arrows: bool = False  # On the strong links.

    def __or__(self, above: "Overlay") -> "Overlay":
        def both(mine: Any, theirs: Any) -> Any:
            return mine + theirs if isinstance(mine, list) else mine | theirs

        return Overlay(*map(both, vars(self).values(), vars(above).values()))


def links_of(route: Route) -> list[Link]:
    return [(a, b, kind) for (a, b), kind in zip(pairwise(route.places), route.kinds, strict=True)]


def of_route(route: Route, others: list[Route]) -> Overlay:
    strong = links_of(route)
    faint = dict.fromkeys(link for other in others for link in links_of(other))
    for link in strong:
        faint.pop(link, None)
    ends = [route.places[0], route.places[-1]]
    return Overlay(dict.fromkeys(route.places, GO), chosen=ends, strong=strong, faint=[*faint])


def of_tour(tour: Tour) -> Overlay:
    stops = list(dict.fromkeys(tour.stops))
    order = {stop: str(i) for i, stop in enumerate(stops, start=1)}
    links = [link for leg in tour.legs for link in links_of(leg)]
    return Overlay(dict.fromkeys(stops, GO), order, stops, strong=links)


def neighbours(network: Network, place: str) -> dict[str, dict[str, float]]:
    """Return, for each kind of connection, the places that it leads to and the least that it costs."""
    found: dict[str, dict[str, float]] = {}
    for _, other, edge in network.graph.edges(place, data=True):
        if other != place and network.allows(edge):
            costs = found.setdefault(edge["kind"], {})
            costs[other] = min(edge["cost"], costs.get(other, edge["cost"]))
    return dict(sorted(found.items()))


def of_neighbours(place: str, by_kind: Mapping[str, Mapping[str, float]], words: MapWords) -> Overlay:
    overlay = Overlay({place: GO}, chosen=[place])
    colours = dict(zip(by_kind, (GOLD, WATER, *PALETTE[:2], *PALETTE[5:]), strict=False))
    if list(by_kind) == ["sea"]:
        colours["sea"] = WATER
    for kind, others in by_kind.items():
        for other in others:
            overlay.tints[other] = PALETTE[1] if other in overlay.tints else colours.get(kind, SHARED)
            overlay.strong.append((place, other, kind))
    if len(by_kind) > 1:
        overlay.legend = [(colours[kind], words.term("kind", kind)) for kind in colours]
        overlay.legend += [(PALETTE[1], words("legend.several"))] * (PALETTE[1] in overlay.tints.values())
    return overlay


def shaded(values: Mapping[Key, float], words: MapWords) -> tuple[dict[Key, str], list[tuple[str, str]]]:
    """Return colours from green for the least to red for the most, and their legend."""
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    steps = (len(RAMP) - 1) / ((high - low) or 1)
    ends = {RAMP[0]: low, RAMP[-1]: high} if high > low else {}
    legend = [(colour, words.number(round(value, 2))) for colour, value in ends.items()]
    return {key: RAMP[round((value - low) * steps)] for key, value in values.items()}, legend


def of_values(values: Mapping[str, float], words: MapWords, numbered: bool = True) -> Overlay:
    tints, legend = shaded(values, words)
    badges = {place: words.number(round(value, 1)) for place, value in values.items()} if numbered else {}
    return Overlay(tints, badges, legend=legend)


def of_parts(report: Report, words: MapWords) -> Overlay:
    overlay = Overlay()
    for index, part in enumerate(report.components):
        colour = (GOLD, *PALETTE[:4], *PALETTE[5:])[index % len(PALETTE)] if len(part) > 1 else SHARED
        overlay.tints |= dict.fromkeys(part, colour)
    overlay.legend = [(SHARED, words("legend.alone"))] * (SHARED in overlay.tints.values())
    return overlay


def of_weak_points(report: Report, words: MapWords) -> Overlay:
    bridges: list[Link] = [(a, b, None) for a, b in report.bridges]
    tints = dict.fromkeys(report.chokepoints, NO)
    return Overlay(tints, alarmed=report.chokepoints, broken=bridges, legend=[(NO, words("legend.weak"))])


def of_traffic(shares: Mapping[str, float], words: MapWords) -> Overlay:
    overlay = of_values(shares, words, numbered=False)
    overlay.legend = [(RAMP[0], words("legend.quiet")), (RAMP[-1], words("legend.busy"))]
    return overlay


def start_colours(fairness: Fairness) -> dict[str, str]:
    return {start: PALETTE[index % len(PALETTE)] for index, start in enumerate(fairness.starts)}


def of_fairness(fairness: Fairness, words: MapWords) -> Overlay:
    colours = start_colours(fairness)
    tints = {
        place: colours[first[0]] if len(first) == 1 else SHARED for place, first in fairness.first.items()
    }
    stars = {place: "★" for places in fairness.starts.values() for place in places}
    legend = [(colour, words.start(start)) for start, colour in colours.items()]
    return Overlay(tints, stars, legend=[*legend, (SHARED, words("legend.shared"))])


def of_change(change: Change, words: MapWords) -> Overlay:
    """Mark what was edited, and shade the places that got nearer or farther on average."""
    before, after = change.original, change.graph
    overlay = Overlay(alarmed=[place for place in before if place not in after])
    if shifts := {place: shift for place, shift in change.comparison.shift.items() if abs(shift) > 1e-9}:
        # The slightest shifts are left clear, or one new road would shade the whole map.
        least = max(map(abs, shifts.values())) / 5
        overlay.tints = {
            p: NO if shift > 0 else RAMP[0] for p, shift in shifts.items() if abs(shift) >= least
        }
        overlay.legend = [(RAMP[0], words("legend.nearer")), (NO, words("legend.farther"))]
    old, new = {*priced_links(before)}, {*priced_links(after)}
    overlay.strong = sorted((a, b, kind) for a, b, kind, _ in new - old)
    gone = ((a, b, kind) for a, b, kind, _ in old - new if a in after and b in after)
    overlay.broken = sorted(set(gone).difference(overlay.strong))
    return overlay


def of_visit(step: Visit, words: MapWords) -> Overlay:
    reached = step.found | step.improved
    return Overlay(
        dict.fromkeys(reached, GOLD) | {step.place: RAMP[1]},
        {place: words.number(cost) for place, cost in (reached | {step.place: step.cost}).items()},
        [step.place],
        strong=[(step.place, other, None) for other in reached],
        legend=[(RAMP[1], words("legend.visited")), (GOLD, words("legend.waiting"))],
    )


def of_search(search: Search, done: int, words: MapWords) -> Overlay:
    steps, queue = search.steps[:done], search.queue(done)
    costs = queue | {step.place: step.cost for step in steps}
    overlay = Overlay(
        dict.fromkeys(queue, GOLD) | {step.place: RAMP[1] for step in steps},
        {place: words.number(cost) for place, cost in costs.items()},
        [step.place for step in steps[-1:]],
        faint=[(step.came_from, step.place, None) for step in steps if step.came_from],
        legend=[(RAMP[1], words("legend.visited")), (GOLD, words("legend.waiting"))],
    )
    if done == len(search.steps) and search.places:
        overlay.strong = [(a, b, None) for a, b in pairwise(search.places)]
    elif steps:
        overlay.strong = [(steps[-1].place, other, None) for other in steps[-1].found | steps[-1].improved]
    return overlay
