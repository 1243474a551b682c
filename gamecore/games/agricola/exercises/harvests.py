"""Exercises on feeding and heating."""

from random import Random

from gamecore.engine.words import Phrase
from gamecore.games.agricola.exercises.positions import homestead, picture, supply
from gamecore.games.agricola.rules import harvest
from gamecore.games.agricola.rules.goods import MATERIALS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.teaching.exercises.marking import Number
from gamecore.teaching.exercises.model import Exercise, Figure, Line, line

_HEATERS = ((), (), (), ("furnace",), ("furnace",), ("heating_stove",))


def _heating(m: Moment) -> list[Line]:
    rooms, house = m.player.rooms.bit_count(), m.player.house
    working = [line("A-83", "working.rooms", rooms=rooms)]
    if saved := MATERIALS.index(house):
        working.append(line("A-84", "working.saving", house=house, saved=saved, need=rooms - saved))
    return working


def fuel_due(rng: Random) -> Exercise:
    m = homestead(rng, rng.randint(3, 6), rng.randint(1, 4))
    player = m.player
    player.people, player.played = rng.randint(2, min(player.rooms.bit_count(), 5)), rng.choice(_HEATERS)
    player.powers = m.state.components.powers(player)
    need = harvest.fuel_need(m)
    return Exercise(
        Phrase("question.fuel", house=player.house),
        [picture(m), supply(m, family=True), *(Figure("card", id=card) for card in player.played)],
        Number(need, "fuel"),
        [*_heating(m), *(line("AR-01", "working.heater", card=card, need=need) for card in player.played)],
    )


def who_falls_ill(rng: Random) -> Exercise:
    m = homestead(rng, rng.randint(4, 6), rng.randint(1, 4))
    player, need = m.player, harvest.fuel_need(m)
    player.people = rng.randint(2, 4)
    player.goods |= {"fuel": rng.randint(0, need - 1), "wood": rng.randint(0, 2), "food": rng.randint(8, 12)}
    figures = [picture(m), supply(m, ("fuel", "wood", "food"), family=True)]
    fuel, wood = player.goods["fuel"], player.goods["wood"]
    paid = min(need, fuel + wood)
    harvest.Feed(0, fed=True).perform(m, harvest.HEAT[paid])
    rule, key = (
        ("AR-03", "all_ill") if need - paid > player.sick else ("A-87", "ill" if player.sick else "warm")
    )
    return Exercise(
        Phrase("question.cold", house=player.house),
        figures,
        Number(player.sick, "people"),
        [
            *_heating(m),
            line("A-85", "working.burnt", fuel=fuel, wood=wood, heat=fuel + wood),
            line(rule, f"working.{key}", short=need - paid, people=player.sick),
        ],
    )


def begging(rng: Random) -> Exercise:
    m = homestead(rng, 2, 0)
    player = m.player
    player.people, player.newborns = rng.randint(3, 5), rng.randint(0, 1)
    need = harvest.food_need(m)
    food, grain, vegetables = rng.randint(0, need - 3), rng.randint(0, 2), rng.randint(0, 1)
    player.goods |= {"food": food, "grain": grain, "vegetable": vegetables}
    player.goods |= {"sheep": rng.randint(0, 1), "fuel": rng.randint(3, 6)}
    figure = supply(m, ("food", "grain", "vegetable", "sheep", "fuel"), family=True)
    player.goods["food"] += grain + vegetables
    harvest.Feed(0, heated=True).perform(m, harvest.FEED)
    adults, held = player.people - player.newborns, food + grain + vegetables
    working = [
        line("A-81", "working.eats_child" if player.newborns else "working.eats", adults=adults, need=need)
    ]
    working += [line("A-62", "working.raw", food=food, crops=held - food, held=held)] * (held > food)
    working += [line("A-64", "working.no_cooking")] * player.goods["sheep"]
    working.append(line("A-82", "working.begs", need=need, held=held, cards=player.begging))
    return Exercise(Phrase("question.feeding"), [figure], Number(player.begging, "begging"), working)
