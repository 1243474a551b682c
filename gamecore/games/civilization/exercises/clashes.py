"""Exercises on conflict. The solution is the engine's own account of the fight."""

from random import Random

from gamecore.engine.words import Phrase
from gamecore.games.civilization.exercises.positions import bare_state, forces
from gamecore.games.civilization.rules import conflict
from gamecore.teaching.exercises.marking import Amounts, Number, named
from gamecore.teaching.exercises.model import Exercise, lines_of, listen


def survivors(rng: Random) -> Exercise:
    state = bare_state(rng)
    area = rng.choice([area for area, limit in state.terrain.limit.items() if limit > 1])
    nations, limit = state.nations[: rng.choice((2, 2, 3))], state.terrain.limit[area]
    for nation in nations:
        nation.place(area, rng.randint(2, 7 - len(nations)))
        nation.advances = frozenset(["metalworking"] * (rng.random() < 0.3))
    nations[0].place(area, max(limit + 2 - sum(state.tokens_in(area).values()), 0))
    figure, events = forces(nations), listen(state)
    conflict.fight(state, area)
    return Exercise(
        Phrase("question.conflict", area=area, limit=limit),
        [figure],
        Amounts(
            named([nation.id for nation in nations]), {nation.id: nation.population for nation in nations}
        ),
        lines_of(events),
    )


def attack_on_a_city(rng: Random) -> Exercise:
    state = bare_state(rng)
    area = rng.choice(list(state.terrain.site))
    attacker, owner = state.nations[:2]
    state.found_city(area, 1)
    attacker.place(area, rng.randint(6, 10))
    for nation in (attacker, owner):
        nation.advances = frozenset(card for card in ("engineering", "metalworking") if rng.random() < 0.35)
    figure, events = forces([attacker, owner], city=owner.id), listen(state)
    conflict.attack(state, area)
    limit = state.terrain.limit[area]
    return Exercise(
        Phrase("question.siege", nation=attacker.id, owner=owner.id, area=area, limit=limit),
        [figure],
        Number(attacker.population, "tokens"),
        lines_of(events),
    )
