"""Exercises on taxes, growth, the census and movement."""

from random import Random

import networkx as nx

from gamecore.engine import act
from gamecore.engine.words import Phrase
from gamecore.games.civilization.exercises.positions import LAYOUT, bare_state, forces
from gamecore.games.civilization.rules import taxes
from gamecore.games.civilization.rules.growth import Expand
from gamecore.games.civilization.rules.terrain import terrain
from gamecore.games.civilization.rules.turn import order_of
from gamecore.teaching.exercises.marking import Number, Order, Route, named
from gamecore.teaching.exercises.model import Exercise, Figure, line, lines_of, listen, run_alone


def revolts(rng: Random) -> Exercise:
    state = bare_state(rng)
    nation, cities = state.nations[0], rng.randint(4, 9)
    rate = rng.choice((taxes.RATE, taxes.RATE, *taxes.RATES))
    nation.cities = tuple(state.terrain.site)[:cities]
    nation.stock = stock = rng.randint(max(rate * (cities - 4), 1), rate * cities + 1)
    nation.advances = frozenset(
        ["coinage"] * (rate != taxes.RATE) + ["law", "democracy"] * (rng.random() < 0.15)
    )
    events = listen(state)
    taxes.Tax(0).apply(state, act("tax", rate))
    rule = "C-20" if rate == taxes.RATE else "C-21"
    working = [
        line(rule, "working.due", cities=cities, rate=rate, due=cities * rate, stock=stock),
        *lines_of(events),
    ]
    if nation.unpaid_cities:
        working.append(line("C-22", "log.revolt", nation=nation.id, cities=nation.unpaid_cities))
    elif stock >= cities * rate:
        working.append(line("C-22", "working.all_paid"))
    return Exercise(
        Phrase(
            "question.taxes" if rate == taxes.RATE else "question.taxes_coinage", nation=nation.id, rate=rate
        ),
        [
            Figure("realm", nation=nation.id, cities=cities, stock=stock),
            Figure("advances", cards=sorted(nation.advances)),
        ],
        Number(nation.unpaid_cities, "cities"),
        working,
    )


def growth(rng: Random) -> Exercise:
    state = bare_state(rng)
    nation, land = state.nations[0], state.terrain
    areas = [rng.choice(land.starts[nation.id])]
    while len(areas) < 5:
        areas.append(
            rng.choice([near for area in areas for near in land.adjacent[area] if near not in areas])
        )
    for area in areas:
        if area in land.site and not nation.cities:
            state.found_city(area, 0)
        else:
            nation.place(area, rng.randint(1, land.limit[area]))
    before = dict(nation.tokens)
    shown = [(area, land.limit[area], before.get(area, 0), area in nation.cities) for area in areas]
    events = run_alone(state, Expand(0))
    working = [
        line("C-27", "working.grows", area=area, tokens=tokens, gain=nation.tokens[area] - tokens)
        for area, tokens in before.items()
    ]
    working.append(line("C-28", "working.no_limit"))
    return Exercise(
        Phrase("question.growth", nation=nation.id),
        [Figure("areas", nation=nation.id, areas=shown)],
        Number(nation.population - sum(before.values()), "tokens"),
        working + lines_of(events),
    )


def order_of_movement(rng: Random) -> Exercise:
    state, base = bare_state(rng), rng.randint(12, 30)
    nations = state.nations[:4]
    for nation, area in zip(nations, state.terrain.limit, strict=False):
        nation.place(area, base + rng.choice((0, 0, 2, 2, 3, 5)))
        nation.census = nation.population
        nation.advances = frozenset(["military"] * (rng.random() < 0.25))
    order = [state.nations[seat] for seat in order_of(state, "movement") if seat < len(nations)]
    working = []
    for place, nation in enumerate(order, 1):
        rule, key = ("C-32", "log.census_military") if nation.advances else ("C-31", "log.census")
        working.append(line(rule, key, nation=nation.id, tokens=nation.census, place=place))
    if len({(nation.census, nation.advances) for nation in nations}) < len(nations):
        ranked = [state.nations[seat].id for seat in state.ast_order if seat < len(nations)]
        working.append(line("C-08", "working.ties", nations=ranked))
    return Exercise(
        Phrase("question.census"),
        [forces(nations), Figure("ast_order")],
        Order(named([nation.id for nation in nations]), [nation.id for nation in order]),
        working,
    )


def shortest_march(rng: Random) -> Exercise:
    by_land = terrain(LAYOUT).by_land
    graph: nx.Graph[str] = nx.from_dict_of_lists({area: list(near) for area, near in by_land.items()})
    while True:
        start = rng.choice(list(by_land))
        ways = nx.single_source_shortest_path(graph, start, cutoff=3)
        if ends := sorted(end for end, way in ways.items() if len(way) == 4):
            break
    way = ways[rng.choice(ends)]
    out, back = (nx.single_source_shortest_path_length(graph, area) for area in (start, way[-1]))
    # The shortest ways and, to mislead, those that are one step longer.
    shown = sorted(area for area in out if out[area] + back[area] <= len(way))
    borders = [(a, b) for a in shown for b in by_land[a] if a < b and b in shown]
    costs = {area: dict.fromkeys(neighbours, 1) for area, neighbours in by_land.items()}
    return Exercise(
        Phrase("question.march", start=start, end=way[-1]),
        [Figure("region", start=start, end=way[-1], areas=shown, borders=borders)],
        Route(named(by_land), way, costs, "turns", shown),
        [line("C-39", "working.march", via=way[1:-1], turns=len(way) - 1), line("C-39", "working.any_way")],
    )
