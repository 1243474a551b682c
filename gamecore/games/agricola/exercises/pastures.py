"""Exercises on fences and animals."""

from itertools import count
from random import Random

from gamecore.engine.words import Phrase
from gamecore.games.agricola.exercises.positions import (
    fence,
    homestead,
    labels,
    picture,
    plan_pasture,
    supply,
)
from gamecore.games.agricola.rules import fencing, housing
from gamecore.games.agricola.rules.farmyard import outline
from gamecore.games.agricola.rules.goods import ANIMALS, spoken
from gamecore.games.agricola.rules.harvest import BreedingPhase
from gamecore.games.agricola.rules.moment import Moment
from gamecore.teaching.exercises.marking import Number
from gamecore.teaching.exercises.model import Exercise, Line, line, run_alone


def wood_for_fences(rng: Random) -> Exercise:
    while True:
        m = homestead(rng, rng.randint(2, 3), rng.randint(3, 6))
        fence(m, rng.randint(1, 2), 0, rng)
        if (shape := plan_pasture(m, 4, rng)).bit_count() > 1:
            break
    sides, needed = outline(shape).bit_count(), fencing.new_fences(m.player, shape)
    wood = fencing.wood_for(m, needed)
    return Exercise(
        Phrase("question.fences", spaces=labels(shape)),
        [picture(m, planned=shape)],
        Number(wood, "wood"),
        [
            line("A-67", "working.sides", sides=sides),
            line("A-68", "working.shared", shared=sides - needed),
            line("A-66", "working.wood", sides=sides, shared=sides - needed, wood=wood),
        ],
    )


def _ranch(rng: Random) -> Moment:
    while True:
        m = homestead(rng, rng.randint(2, 3), rng.randint(3, 6))
        fence(m, 2, rng.randint(1, 2), rng)
        if len(m.player.pastures) == 2:
            return m


def _places(m: Moment) -> list[Line]:
    player = m.player
    working = [
        line(
            "A-74",
            "working.pasture_stables" if pasture & player.stables else "working.pasture",
            spaces=labels(pasture),
            stables=(pasture & player.stables).bit_count(),
            room=housing.pasture_room(m, pasture)[0],
        )
        for pasture in player.pastures
    ]
    lone = (player.stables & ~player.fenced).bit_count()
    return [*working, line("A-75", "working.lone_stables" if lone else "working.pet", room=1 + lone)]


def _arranged(m: Moment, herd: housing.Herd) -> Line:
    """Say where a herd that has room can live."""
    places, left, parts = housing.housing(m), list(herd), []
    plan = housing.arrangement(places, herd) or ()
    for pasture, pen, kind in zip(m.player.pastures, places.pens, plan, strict=False):
        if kind is not None:
            animals = min(left[kind], pen[kind])
            left[kind] -= animals
            parts.append(
                Phrase(
                    "working.in_pasture",
                    animals=spoken({ANIMALS[kind]: animals}),
                    spaces="-".join(labels(pasture)),
                )
            )
    parts += [
        Phrase("working.elsewhere", animals=some) for some in spoken(dict(zip(ANIMALS, left, strict=True)))
    ]
    return line("AR-23", "working.arranged", parts=parts)


def room_for_sheep(rng: Random) -> Exercise:
    while True:
        m = _ranch(rng)
        kind, number = rng.choice(ANIMALS[1:]), rng.randint(1, 3)
        m.player.goods[kind] = number
        others = m.player.herd[1:]
        if housing.has_room(m, (1, *others)):
            break
    most = next(sheep for sheep in count() if not housing.has_room(m, (sheep + 1, *others)))
    return Exercise(
        Phrase("question.herd", animals=spoken({kind: number})),
        [picture(m), supply(m, [kind])],
        Number(most, "sheep"),
        [*_places(m), _arranged(m, (most, *others)), line("A-74", "working.most_sheep", sheep=most)],
    )


def breeding(rng: Random) -> Exercise:
    while True:  # Until the herd has room, and the rules leave its owner no choice between young.
        m = _ranch(rng)
        kinds = sorted(rng.sample(ANIMALS, 3), key=ANIMALS.index)
        m.player.goods |= {kind: rng.choice((1, 1, 2, 2, 3, 4, 5)) for kind in kinds}
        before, figures = dict(m.player.goods), [picture(m), supply(m, kinds)]
        if housing.has_room(m, m.player.herd) and max(m.player.herd) > 1:
            run_alone(m.state, BreedingPhase())
            if m.state.to_move is None:
                break
    born = {kind: m.player.goods[kind] - before[kind] for kind in kinds}
    fates = {kind: "born" if born[kind] else "no_room" if before[kind] > 1 else "alone" for kind in kinds}
    return Exercise(
        Phrase("question.breeding"),
        figures,
        Number(sum(born.values()), "animals"),
        [
            *_places(m),
            *(
                line("A-91", f"working.{fate}", animals=spoken({kind: before[kind]}))
                for kind, fate in fates.items()
            ),
            _arranged(m, m.player.herd),
        ],
    )
