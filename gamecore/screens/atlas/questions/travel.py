"""What travel costs: a route, a budget, a tour and every pair."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal

from markupsafe import Markup

from gamecore.errors import MapError
from gamecore.maps.network import coast_at
from gamecore.maps.notes import explain
from gamecore.maps.routes import MOST_TIES, Route, cost_rows, find_route
from gamecore.maps.starts import marked_starts
from gamecore.maps.tours import MOST_STOPS, find_tour
from gamecore.screens.atlas import overlays
from gamecore.screens.atlas.figures import heat_figure, heat_places
from gamecore.screens.atlas.overlays import Overlay
from gamecore.screens.atlas.questions.base import (
    MOST_LISTED,
    Answer,
    Dial,
    Index,
    Question,
    section,
    switch,
    table,
)
from gamecore.screens.atlas.wording import MapWords
from gamecore.screens.markup import button, tag, when
from gamecore.screens.screen import command

MOST_TIES_SHOWN = 12


def _stops(words: MapWords, start: str, legs: Iterable[tuple[str, float, object]]) -> Markup:
    """Each leg has its end, its cost, and anything to say between the two."""
    rows = (
        tag("li", tag("span.gc-grow", words.name(end)), how, tag("small", f"+{words.number(cost)}"))
        for end, cost, how in legs
    )
    return tag("ol.gc-itinerary", tag("li", tag("b.gc-grow", words.name(start))), rows)


class RouteQuestion(Question):
    icon = "walk"

    def pick(self, place: str) -> None:
        super().pick(place)
        self.choices.tie = 0

    @command
    def tie(self, index: Index) -> None:
        self.choices.tie = index

    def _neighbours(self, place: str) -> Answer:
        desk, words = self.desk, self.desk.words
        by_kind = overlays.neighbours(desk.network, place)

        def entry(other: str, kind: str, cost: float) -> Markup:
            edges = (edge for edge in desk.graph[place][other].values() if edge["kind"] == kind)
            coast = max(coast_at(edge, place) or "" for edge in edges)
            note = words.term("coast", coast) if coast else "" if cost == 1 else words.number(cost)
            return self.place_button(other, note and tag("small", " ", note))

        body: list[object] = [tag("p.gc-facts", " · ".join(facts))] if (facts := words.facts(place)) else []
        for kind, others in by_kind.items():
            title = (
                words("route.by", kind=words.term("kind", kind))
                if desk.canvas.kinds[1:]
                else words("route.neighbours")
            )
            listed = [
                entry(other, kind, others[other]) for other in sorted(others, key=words.name)[:MOST_LISTED]
            ]
            body.append(section(title, tag("div.gc-places", listed)))
        if not by_kind:
            body.append(tag("p", words("route.no_neighbours")))
        overlay = overlays.of_neighbours(place, by_kind, words)
        return Answer(words.name(place), "", body, overlay, tip=words("route.pick_end"))

    def _itinerary(self, route: Route) -> Markup:
        desk, words = self.desk, self.desk.words
        legs = []
        for a, b, kind in overlays.links_of(route):
            cost = min(edge["cost"] for edge in desk.graph[a][b].values() if edge["kind"] == kind)
            how = len(desk.canvas.kinds) > 1 and tag("small", words.term("kind", str(kind)))
            legs.append((b, cost, how))
        return _stops(words, route.places[0], legs)

    def _ties(self, ties: list[list[str]]) -> Markup:
        words = self.desk.words
        everywhere = set(ties[0]).intersection(*ties)
        rows = [
            button(
                f"gc-tie{when(index == self.choices.tie, 'gc-on')}",
                f"tie {index}",
                words("route.via", places=own[:8]) if own else words("route.direct"),
            )
            for index, places in enumerate(ties[:MOST_TIES_SHOWN])
            for own in [[words.name(place) for place in places if place not in everywhere]]
        ]
        return section(
            words("route.many_ties" if len(ties) == MOST_TIES else "route.ties", n=len(ties)), rows
        )

    def answer(self) -> Answer:
        desk, words = self.desk, self.desk.words
        if not self.picks:
            return Answer(
                words("route.title"),
                words("route.pick_start"),
                [tag("p", words("route.about"))],
                is_waiting=True,
            )
        if len(self.picks) == 1:
            return self._neighbours(self.picks[0])
        start, end = self.picks
        ends = words("route.ends", a=start, b=end)
        try:
            routes = find_route(desk.network, start, end).tied_routes(MOST_TIES_SHOWN)
        except MapError:
            return Answer(
                words("route.none"), ends, [tag("p", words("route.none_why"))], Overlay(chosen=self.picks)
            )
        self.choices.tie = self.choices.tie if self.choices.tie < len(routes) else 0
        route, body = routes[self.choices.tie], list[object]()
        if (plain := desk.network.distances([start])[end]) > route.cost + 1e-9:
            body.append(tag("p.gc-facts", words("route.saved", cost=words.cost(plain))))
        turns = desk.guide.turns(desk.graph, [start], desk.network.kinds, desk.modifiers) or {}
        if end in turns:
            body.append(
                tag("p.gc-facts", words("route.turns", n=turns[end]), title=words("atlas.turns_note"))
            )
        body += [self._itinerary(route), len(routes) > 1 and self._ties(routes[0].ties)]
        return Answer(words.cost(route.cost), ends, body, overlays.of_route(route, routes))


class ReachQuestion(Question):
    icon = "week"
    most_picks = 1
    levels: Sequence[float] = ()  # The budgets that the slider stops at.

    @property
    def has_turns(self) -> bool:
        return self.desk.guide.turns(self.desk.graph, [], None, self.desk.modifiers) is not None

    @property
    def in_turns(self) -> bool:
        return self.choices.in_turns and self.has_turns

    def pick(self, place: str) -> None:
        super().pick(place)
        self.choices.player = None

    def turn_dial(self, position: int) -> None:
        self.choices.budget = self.levels[position]

    @command
    def player(self, start: str) -> None:
        if start in marked_starts(self.desk.graph):
            self.choices.player, self.picks = start, []

    @command
    def voyage(self) -> None:
        if self.has_turns:
            self.desk.use_kinds(["sea"])
            self.choices.in_turns, self.choices.budget = True, 1

    @command
    def measure(self, unit: Literal["turns", "cost"]) -> None:
        self.choices.in_turns, self.choices.budget = unit == "turns", None

    def _tools(self) -> list[object]:
        if not self.has_turns:
            return []
        words = self.desk.words
        is_voyage = self.in_turns and self.choices.budget == 1 and self.desk.kinds == ["sea"]
        return [
            switch("measure turns", self.in_turns, words("reach.in_turns")),
            switch("measure cost", not self.in_turns, words("reach.in_cost")),
            switch("voyage", is_voyage, words("reach.voyage")),
        ]

    def answer(self) -> Answer:
        desk, words = self.desk, self.desk.words
        players = marked_starts(desk.graph)
        buttons = [
            switch(f"player {p}", p == self.choices.player, words.start(p)) for p in list(players)[:12]
        ]
        body: list[object] = (
            [section(words("reach.players"), tag("div.gc-tools", buttons))] if players else []
        )
        starts = players.get(self.choices.player or "", self.picks)
        if not starts:
            return Answer(
                words("reach.title"), words("reach.pick"), body, tools=self._tools(), is_waiting=True
            )
        turns = (
            desk.guide.turns(desk.graph, starts, desk.network.kinds, desk.modifiers)
            if self.in_turns
            else None
        )
        costs: Mapping[str, float] = desk.network.trip_costs(starts) if turns is None else turns
        self.levels = sorted({0, *costs.values()})
        if self.choices.budget is None:
            self.choices.budget = self.levels[min(len(self.levels) - 1, max(2, len(self.levels) // 3))]
        budget = self.choices.budget

        def amount(value: float) -> str:
            return words.count(value, "turns") if self.in_turns else words.cost(value)

        found = {place: cost for place, cost in costs.items() if cost <= budget}
        others = sorted(found.keys() - starts, key=lambda place: (found[place], words.name(place)))
        bands = [(cost, list(places)) for cost, places in groupby(others[:300], key=found.__getitem__)]
        if len(bands) <= 8:
            body += [section(amount(cost), self.place_list(places)) for cost, places in bands]
        else:
            body.append(
                table(
                    ("", ""), ((self.place_button(p), words.number(found[p])) for p in others[:MOST_LISTED])
                )
            )
        body.append(self.in_turns and tag("small.gc-note", words("atlas.turns_note")))
        overlay = overlays.of_values(found, words)
        overlay.chosen, overlay.legend = list(starts), []
        origin = words.start(self.choices.player) if self.choices.player in players else words.name(starts[0])
        dial = Dial(sum(level <= budget for level in self.levels) - 1, len(self.levels) - 1, amount(budget))
        prompt = words("reach.within", budget=amount(budget), start=origin)
        return Answer(words.count(len(others), "places"), prompt, body, overlay, self._tools(), dial=dial)


class TourQuestion(Question):
    icon = "permit"
    most_picks = MOST_STOPS
    toggles = True

    @command
    def home(self) -> None:
        self.choices.round_trip = not self.choices.round_trip

    def answer(self) -> Answer:
        words = self.desk.words
        tools: list[object] = [switch("home", self.choices.round_trip, words("tour.round"))]
        picked = Overlay(chosen=list(self.picks))
        if len(self.picks) < 2:
            return Answer(
                words("tour.title"),
                words("tour.pick"),
                [tag("p", words("tour.about"))],
                picked,
                tools,
                is_waiting=True,
            )
        try:
            best = find_tour(self.desk.network, self.picks, self.choices.round_trip)
        except MapError as error:
            return Answer(
                words("route.none"), explain(error, words.lang).partition("\n")[0], [], picked, tools
            )
        stops = _stops(words, best.stops[0], ((leg.places[-1], leg.cost, None) for leg in best.legs))
        prompt = words("tour.best" if best.exact else "tour.good", n=len(self.picks))
        return Answer(words.cost(best.cost), prompt, [stops], overlays.of_tour(best), tools)


class CostsQuestion(Question):
    icon = "cards"
    most_picks = 0

    def answer(self) -> Answer:
        network, words = self.desk.network, self.desk.words
        places = heat_places(network)
        rows = cost_rows(network, places)
        pairs = [
            (cost, a, b)
            for a, row in zip(places, rows, strict=True)
            for b, cost in zip(places, row, strict=True)
            if a != b
        ]
        trips = [trip for trip in pairs if trip[0] < math.inf]
        body: list[object] = []
        if len(places) < len(network.graph) - len(network.closed):
            body.append(tag("p.gc-facts", words("costs.sampled", n=len(places), total=len(network.graph))))
        if trips:
            dearest = sorted(
                (t for t in trips if t[1] < t[2] or network.graph.is_directed()), key=lambda t: -t[0]
            )[:8]
            mean = round(sum(cost for cost, _, _ in trips) / len(trips), 1)
            body.append(tag("p", words("costs.mean", cost=words.cost(mean))))
            listed = ((f"{words.name(a)} – {words.name(b)}", words.number(cost)) for cost, a, b in dearest)
            body.append(table((words("costs.dearest"), ""), listed))
        body.append(len(trips) < len(pairs) and tag("small.gc-note", words("costs.blank")))
        figure = heat_figure(network, places, rows, words)
        tip = f"{words('costs.reading')} {words('costs.pick')}"
        return Answer(words("costs.title"), words("costs.reading"), body, tip=tip, figure=figure, rows=places)
