"""What is measured on a farm to foretell its final score. Weights: data/agricola/prospects.csv."""

from functools import lru_cache

from gamecore.games.agricola.rules import exchanges, harvest, scoring
from gamecore.games.agricola.rules.building import living_space
from gamecore.games.agricola.rules.calendar import next_harvest
from gamecore.games.agricola.rules.components import Components
from gamecore.games.agricola.rules.crops import ovens
from gamecore.games.agricola.rules.goods import MATERIALS
from gamecore.games.agricola.rules.housing import Herd, Housing, arrangement, housing
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import MOST_PEOPLE


@lru_cache(maxsize=1 << 12)
def _pad(components: Components, lines: tuple[str, ...], counts: tuple[int, ...]) -> dict[str, float]:
    counted = dict(zip(lines, counts, strict=True))
    return {
        row.id: _line(components, index, counted.get(row.id, 0))
        for index, row in enumerate(components.categories)
    }


@lru_cache(maxsize=1 << 12)
def _line(components: Components, index: int, count: int) -> int:
    return scoring.points_for(components.categories[index], count)


@lru_cache(maxsize=1 << 12)
def _stock(places: Housing, herd: Herd) -> dict[str, float]:
    grown, young = list(herd), [0, 0]
    for breeding in range(2):
        for kind in (kind for kind in (3, 2, 1, 0) if herd[kind] > 1):
            grown[kind] += 1
            if arrangement(places, tuple(grown)) is None:
                grown[kind] -= 1
            else:
                young[breeding] += 1
    sizes = [pen[0] for pen in places.pens]
    return {
        "herd.sheep": min(herd[0], 8),
        "herd.boar": min(herd[1], 7),
        "herd.cattle": min(herd[2], 6),
        "herd.kinds": sum(count > 0 for count in herd),
        "herd.pairs": sum(count > 1 for count in herd),
        "herd.pair_of_horses": herd[3] > 1,
        "herd.young": young[0],
        "herd.later_young": young[1],
        "pens.any": any(size > 1 for size in sizes),
        "pens.number": min(len(sizes), 4),
        "pens.roomy": min(sum(size > 3 for size in sizes), 4),
        "pens.places": min(sum(sizes), 24) / 4,
    }


def _provisions(m: Moment, sown: list[str]) -> dict[str, float]:
    player, goods, state = m.player, m.player.goods, m.state
    rounds = next_harvest(state.round) - state.round
    eaten, burnt = harvest.food_need(m, 0 if rounds else None), harvest.fuel_need(m)
    grain, vegetables = goods["grain"] + sown.count("grain"), goods["vegetable"] + sown.count("vegetable")
    meat, cooker = 0.0, 0
    if "cooking" in player.powers:
        cooker = exchanges.best_cooker(m, "cattle")[0] or exchanges.best_cooker(m, "sheep")[0]
        meat = cooker * (goods["cattle"] + 0.7 * goods["boar"] + 0.6 * goods["sheep"])
    oven = max((rate for rate, _ in ovens(m).values()), default=0) if "baking" in player.powers else 0
    short, cold = max(eaten - goods["food"], 0), max(burnt - goods["fuel"], 0)
    hunger, frost = (
        max(short - grain - vegetables * max(cooker - 1, 1) - meat, 0),
        max(cold - goods["wood"], 0),
    )
    urgency = 0.6 ** (player.at_home + rounds * player.people)
    return {
        "food.store": min(goods["food"], 2 * eaten) / 2,
        "food.short": short / 2,
        "food.short_soon": short * urgency,
        "food.hunger": hunger / 2,
        "food.hunger_soon": 3 * hunger * urgency,
        "fuel.store": min(goods["fuel"], 3 * burnt) / 2,
        "fuel.need": burnt,
        "fuel.short": cold / 2,
        "fuel.short_soon": cold * urgency,
        "fuel.cold_soon": 2 * frost * urgency,
        "kitchen.cooker": cooker > 0,
        "kitchen.rate": cooker / 2,
        "kitchen.oven": oven / 2,
        "kitchen.bread": oven * min(grain, 2) / 4,
        "kitchen.workshop": "feeding" in player.powers,
        "materials.for_cooker": 0 if cooker else min(goods["clay"], 3) / 2,
    }


def measure(m: Moment) -> tuple[float, dict[str, float]]:
    """Return the points on the pad and the features of a farm, between two actions of the work phase."""
    player, goods, counts = m.player, m.player.goods, scoring.counts_of(m)
    pad = _pad(m.state.components, tuple(counts), tuple(counts.values()))
    people, rooms, house = player.people, player.rooms.bit_count(), MATERIALS.index(player.house)
    wood, clay, reed, stone = goods["wood"], goods["clay"], goods["reed"], goods["stone"]
    spare = min(living_space(m), MOST_PEOPLE) - people
    for_room = (
        (min(goods[player.house], 5) + 1.5 * min(reed, 2)) / 8 if spare < 1 and people < MOST_PEOPLE else 0
    )
    for_renovation = (
        (min(goods[MATERIALS[house + 1]], rooms) + min(reed, 1)) / (rooms + 1) if house < 2 else 0
    )
    sown = [crop for crop, _ in player.crops.values()]
    seeds, empty = goods["grain"] + goods["vegetable"], max(counts["fields"] - len(sown), 0)
    return sum(pad.values()), {
        "time.constant": 1,
        "time.at_home": player.at_home,
        "time.anyone_at_home": player.at_home > 0,
        "start.first": m.state.starting_player == m.seat,
        "family.third": people > 2,
        "family.fourth": people > 3,
        "family.fifth": people > 4,
        "family.sick": player.sick,
        "room.spare": spare > 0,
        "room.second_spare": spare > 1,
        "room.number": rooms,
        "house.clay": house > 0,
        "house.stone": house > 1,
        "for_room.share": for_room**2,
        "for_room.all": for_room == 1,
        "for_renovation.share": for_renovation**2 * rooms / 3,
        "for_renovation.all": for_renovation == 1,
        "materials.wood": min(wood, 7) / 3,
        "materials.more_wood": min(wood, 18) / 3,
        "materials.clay": min(clay, 4) / 2,
        "materials.more_clay": min(clay, 9) / 2,
        "materials.reed": min(reed, 2),
        "materials.more_reed": min(reed, 5),
        "materials.stone": min(stone, 3) / 2,
        "materials.more_stone": min(stone, 8) / 2,
        "fields.number": min(counts["fields"], 5),
        "fields.points": pad["fields"],
        "seed.ready": min(seeds, empty),
        "seed.grain": min(counts["grain"], 8) / 2,
        "seed.any_grain": counts["grain"] > 0,
        "seed.vegetables": min(counts["vegetables"], 4),
        "seed.any_vegetable": counts["vegetables"] > 0,
        "crops.sown": len(sown),
        "crops.points": pad["grain"] + pad["vegetables"],
        "land.forests": player.forests.bit_count(),
        "land.moors": player.moors.bit_count(),
        "land.unused": counts["unused_spaces"],
        "pens.pastures": pad["pastures"],
        "pens.stables": player.stables.bit_count(),
        "pens.fenced_stables": counts["fenced_stables"],
        "pens.fences_left": player.fences_left / 4,
        "herd.points": pad["sheep"] + pad["boar"] + pad["cattle"],
        "herd.horses": goods["horse"],
        "cards.played": len(player.played),
        **_stock(housing(m), player.herd),
        **_provisions(m, sown),
    }
