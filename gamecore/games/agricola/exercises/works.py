"""Exercises on clearing land, building, and the score."""

from collections import Counter
from random import Random

from gamecore.engine import act
from gamecore.engine.words import Phrase
from gamecore.games.agricola.exercises.positions import fence, homestead, labels, picture, plough, supply
from gamecore.games.agricola.rules import housing, prices, scoring
from gamecore.games.agricola.rules.farmyard import BIT, YARD, names_of
from gamecore.games.agricola.rules.goods import ANIMALS, CROPS, MATERIALS, RESOURCES, spoken
from gamecore.games.agricola.rules.work import JOBS
from gamecore.teaching.exercises.marking import Amounts, Number, Pick, named
from gamecore.teaching.exercises.model import Exercise, Figure, line


def slash_and_burn(rng: Random) -> Exercise:
    while True:
        m = homestead(rng, rng.randint(2, 3), rng.randint(0, 2))
        plough(m, rng.randint(1, 2), rng)
        forests = names_of(m.player.forests)
        allowed = [name for name in forests if JOBS["slash_and_burn"].why_not(m, act("slash", name)) is None]
        if 0 < len(allowed) <= len(forests) / 2:
            break
    return Exercise(
        Phrase("question.clearing"),
        [picture(m)],
        Pick({name: Phrase("{space}", space=name.upper()) for name in YARD}, allowed),
        [
            line("A-41", "working.forests", spaces=labels(m.player.forests)),
            line("A-41", "working.by_a_field", spaces=[name.upper() for name in allowed]),
        ],
    )


def cost_of_building(rng: Random) -> Exercise:
    m = homestead(rng, rng.randint(2, 4), rng.randint(4, 6))
    player, more = m.player, rng.randint(1, 2)
    player.house = house = rng.choice(MATERIALS[:2])
    figure, better = picture(m), MATERIALS[MATERIALS.index(house) + 1]
    for_rooms = {good: more * amount for good, amount in prices.room_prices(m)[0].items()}
    for name in names_of(player.unused)[:more]:
        player.rooms |= BIT[name]
    renovation = prices.renovation_prices(m, better)[0]
    total = Counter(for_rooms) + Counter(renovation)
    return Exercise(
        Phrase("question.building", house=house, rooms=more),
        [figure],
        Amounts(named(RESOURCES, "good"), total),
        [
            line("A-51", "working.new_rooms", rooms=more, price=spoken(for_rooms)),
            line("A-53", "working.next_material", house=better),
            line("A-52", "working.renovation", rooms=player.rooms.bit_count(), price=spoken(renovation)),
        ],
    )


def score_this_farm(rng: Random) -> Exercise:
    m = homestead(rng, rng.randint(3, 4), rng.randint(4, 6))
    player = m.player
    fence(m, rng.randint(1, 3), rng.randint(0, 2), rng)
    plough(m, rng.randint(1, 4), rng)
    player.crops = {name: (rng.choice(CROPS), rng.randint(1, 2)) for name in names_of(player.fields)[:2]}
    player.crops = {name: (crop, 1 if crop == "vegetable" else n) for name, (crop, n) in player.crops.items()}
    player.goods |= {"grain": rng.randint(0, 5), "vegetable": rng.randint(0, 2)}
    for kind in rng.choices(ANIMALS, k=12):
        player.goods[kind] += housing.has_room(m, tuple(player.goods[k] + (k == kind) for k in ANIMALS))
    player.people, player.sick, player.begging = (
        rng.randint(3, 5),
        rng.randint(0, 1),
        int(rng.random() < 0.25),
    )
    m.state.round, m.state.phase = 14, "end"
    counts, score = scoring.counts_of(m), scoring.score(m)
    steps = [(row.id, list(row.steps)) for row in m.state.components.categories if row.points_each is None]
    working = [
        line(
            part.rule,
            "working.line",
            what=Phrase(f"score.{part.id}"),
            count=counts[part.id],
            points=int(part.points),
        )
        for part in score.lines
        if part.points or counts[part.id]
    ]
    if player.crops:
        working.insert(0, line("A-109", "working.growing"))
    return Exercise(
        Phrase("question.score", house=player.house),
        [picture(m), supply(m, (*CROPS, *ANIMALS), family=True), Figure("thresholds", rows=steps)],
        Number(int(score.total), "points"),
        [*working, line("A-124", "working.sum", points=int(score.total))],
    )
