"""Exercises on time and travel."""

from random import Random

import networkx as nx

from gamecore.engine.words import Phrase
from gamecore.games.thebes.exercises.positions import bare_state, holdings
from gamecore.games.thebes.rules.calendar import WEEKS_IN_YEAR, clock_at, week_of, year_of
from gamecore.games.thebes.rules.components import published_components
from gamecore.games.thebes.rules.travel import trip_weeks
from gamecore.games.thebes.rules.turn import EndTurn
from gamecore.teaching.exercises.marking import Number, Pick, Route, named
from gamecore.teaching.exercises.model import Exercise, Figure, line, lines_of, run_alone

_ON_ORDER = ("T-13", "T-14", "T-15", "T-16", "T-18")


def whose_turn(rng: Random) -> Exercise:
    state = bare_state(rng.randint(3, 4))
    start = clock_at(1902, rng.randint(1, WEEKS_IN_YEAR))
    rng.shuffle(state.order)
    gaps = [0, *sorted(rng.choices((2, 3, 3, 4, 4, 5), k=len(state.order) - 1))]
    for seat, gap in zip(state.order, gaps, strict=True):
        state.players[seat].clock = start + gap
    markers = [(seat, state.players[seat].clock) for seat in state.order]
    mover, weeks = state.order[0], gaps[1] + rng.choice((-1, 0, 0, 1, 1, 2, 3))
    events = run_alone(state, EndTurn(mover, weeks))
    names = {f"seat{seat}": Phrase("{who:player}", who=seat) for seat in range(len(markers))}
    return Exercise(
        Phrase("question.turn", who=mover, week=week_of(start), year=year_of(start), weeks=weeks),
        [Figure("track", markers=markers)],
        Pick(names, [f"seat{state.to_move}"]),
        lines_of(event for event in events if event.rule in _ON_ORDER),
    )


def _way(start: str, end: str) -> list[str]:
    return list(nx.shortest_path(published_components().graph, start, end, weight="cost"))


def cheapest_trip(rng: Random) -> Exercise:
    box = published_components()
    start, end = rng.choice([(a, b) for a in box.places for b in box.places if box.distance[a][b] >= 3])
    way = _way(start, end)
    costs = {a: {b: box.distance[a][b] for b in box.graph[a]} for a in box.places}
    return Exercise(
        Phrase("question.route", start=start, end=end),
        [Figure("board", start=start, end=end)],
        Route(named(box.places), way, costs, "weeks", list(box.places)),
        [
            line("T-19", "working.way", via=way[1:-1], weeks=box.distance[start][end]),
            line("TR-09", "working.any_way"),
        ],
    )


def cost_of_a_card(rng: Random) -> Exercise:
    box = published_components()
    card = rng.choice([card for card in box.cards.values() if card.type != "car"])
    start = rng.choice([place for place in box.places if box.distance[place][card.city] >= 2])
    car, distance = rng.random() < 0.65, box.distance[start][card.city]
    trip = trip_weeks(distance, car=car)
    working = [line("T-19", "working.way", via=_way(start, card.city)[1:-1], weeks=distance)]
    if car:
        working.append(line("T-21", "working.car" if trip < distance else "working.car_idle", weeks=trip))
    working.append(line("T-18", "working.errand", trip=trip, own=card.weeks, weeks=trip + card.weeks))
    key = "question.errand_by_car" if car else "question.errand"
    return Exercise(
        Phrase(key, start=start, card=card.id, city=card.city, weeks=card.weeks),
        [
            Figure("board", start=start, end=card.city),
            *([holdings(("car", "", 1))] if car else []),
        ],
        Number(trip + card.weeks, "weeks"),
        working,
    )
