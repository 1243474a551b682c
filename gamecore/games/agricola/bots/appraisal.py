"""The heuristic bot's opinion of a farm, in points that it expects to end with."""

import math

from gamecore.games.agricola.rules import exchanges, harvest, scoring
from gamecore.games.agricola.rules.building import living_space
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND
from gamecore.games.agricola.rules.crops import empty_plots, ovens
from gamecore.games.agricola.rules.farmyard import touching
from gamecore.games.agricola.rules.goods import ANIMALS, CROPS, MATERIALS, RESOURCES
from gamecore.games.agricola.rules.housing import arrangement, housing
from gamecore.games.agricola.rules.moment import Moment

# In points. They are judged by eye, and were checked in games between bots.
WORTH = {
    "wood": 0.5,
    "clay": 0.36,
    "reed": 0.6,
    "stone": 0.5,
    "food": 0.35,
    "fuel": 0.35,
    "action": 1.3,  # Each action that one more person would still take.
    "spare_room": 0.75,  # The share of a new person's worth that a room for them has.
    "room_goods": 0.42,  # The share of that which having the goods for the room has.
    "hunger": 3.6,  # Each food short at a harvest that is due now.
    "begging": 7.0,  # More than its 3 points, so that the last grain is eaten rather than kept.
    "cold": 1.2,
    "calm": 0.76,  # How much less a shortage matters for each action left before the harvest.
    "cooker": 0.7,  # For each harvest to come.
    "oven": 0.3,
    "seed": 0.9,
    "empty_field": 0.3,
    "young": 0.8,
    "pen": 0.8,
    "unused": 0.5,
    "lasting_card": 0.12,  # For each round to come.
    "unlit": 1.0,
    "starting": 0.3,
    "free_person": 1.5,  # What a special action gains by placing nobody.
    "least_gain": 0.1,
}
PLENTY = {"wood": 13, "clay": 6, "reed": 4, "stone": 5}  # More than this is worth little.
LINES = {"grain": "grain", "vegetable": "vegetables", "sheep": "sheep", "boar": "boar", "cattle": "cattle"}


def _harvests_ahead(m: Moment) -> list[int]:
    over = m.state.phase in ("feeding", "breeding", "end")
    return [harvest for harvest in HARVESTS if harvest >= m.state.round + over]


def _smooth_points(m: Moment, counts: dict[str, float], progress: float) -> float:
    """Score the pad, with part marks between its steps while there is time to reach the next."""
    total = 0.0
    for row in m.state.components.categories:
        count = counts.get(row.id, 0)
        points: float = scoring.points_for(row, int(count))
        if row.id == "unused_spaces":
            points *= progress + WORTH["unused"] * (1 - progress)
        elif m.state.round < LAST_ROUND and (higher := [step for step in row.steps if step > count]):
            lower = max([0, *(step for step in row.steps if step <= count)])
            points += (
                0.7 * (scoring.points_for(row, higher[0]) - points) * (count - lower) / (higher[0] - lower)
            )
        elif row.id == "horses":
            points += count % 1
        total += points
    return total


def _herd(m: Moment, counts: dict[str, float], breedings: int, left: float) -> float:
    """Add the young that will find room to `counts`, and return the worth of pens still free."""
    places, herd = housing(m), list(m.player.herd)
    for _ in range(min(breedings, 3)):
        for index, kind in enumerate(ANIMALS):
            if herd[index] >= 2:
                herd[index] += 1
                if arrangement(places, tuple(herd)) is None:
                    herd[index] -= 1
                else:
                    counts[LINES.get(kind, "horses")] += WORTH["young"]
    pens = sorted((min(pen[0], 6) for pen in places.pens), reverse=True)[:4]
    return WORTH["pen"] * sum(math.pow(size, 0.6) for size in pens) * min(left / 6, 1)


def _family(m: Moment, left: float) -> float:
    player = m.player
    worth = WORTH["action"] * (player.people + player.lodgers) * (LAST_ROUND - m.state.round)
    worth += WORTH["action"] * (player.guests + player.lodgers)
    newcomer = 3 + WORTH["action"] * max(min(left - 1, 9), 0)
    spare = min(living_space(m), 5) - player.people
    if spare > 0 and left > 0:
        return worth + WORTH["spare_room"] * newcomer * (1 + 0.4 * (spare - 1)) * min(left / 3, 1)
    if player.people < 5 and left > 3:
        ready = (min(player.goods[player.house], 5) + 1.5 * min(player.goods["reed"], 2)) / 8
        worth += WORTH["room_goods"] * newcomer * ready**2
    return worth


def _stores(m: Moment, left: float, harvests: int) -> float:
    player, goods = m.player, m.player.goods
    usefulness = min(left / 3, 1)
    worth = sum(
        WORTH[good] * usefulness * (min(goods[good], PLENTY[good]) + 0.2 * max(goods[good] - PLENTY[good], 0))
        for good in RESOURCES
    )
    if player.house != "stone" and 0 < left < 6:  # Goods for the next renovation.
        rooms = player.rooms.bit_count()
        material = MATERIALS[MATERIALS.index(player.house) + 1]
        worth += 0.5 * rooms * ((min(goods[material], rooms) + min(goods["reed"], 1)) / (rooms + 1)) ** 2
    empty = len(empty_plots(m))
    if harvests and left > 0:
        seeds = goods["grain"] + goods["vegetable"]
        worth += (
            WORTH["seed"] * min(seeds, empty + 1, 3) + WORTH["empty_field"] * min(empty, 3)
        ) * usefulness
    lasting = sum(bool(m.state.components.cards[card].kind != "major") for card in player.played)
    return worth + 0.3 * len(player.deliveries) + WORTH["lasting_card"] * lasting * left


def _needs(m: Moment, ahead: list[int], unpaid: tuple[bool, bool]) -> float:
    """Weigh food and fuel against the next harvest, and the means of getting more."""
    player, goods, state = m.player, m.player.goods, m.state
    food, fuel = goods["food"], goods["fuel"]
    rates = {good: exchanges.best_cooker(m, good)[0] for good in (*ANIMALS, "vegetable")}
    baking = max((rate for rate, _ in ovens(m).values()), default=0)
    worth = len(ahead) * (WORTH["cooker"] * sum(rates.values()) / 9 + WORTH["oven"] * baking / 4)
    # What is still to be paid at the harvest in hand counts in full.
    if unpaid[0]:
        food -= harvest.food_need(m)
        worth += WORTH["begging"] * min(food, 0)
    if unpaid[1]:
        fuel -= harvest.fuel_need(m)
        worth += (2 if ahead else 2.2) * min(fuel, 0)
    if not ahead:
        return worth + 0.01 * (food + fuel)
    food, fuel = max(food, 0), max(fuel, 0)
    actions = player.at_home + (ahead[0] - state.round) * player.people
    urgency = WORTH["calm"] ** (actions * 2 / player.people)
    eaten = harvest.food_need(m, None if ahead[0] == state.round else 0)
    sown = [crop for crop, _ in player.crops.values()]
    edible = sum(goods[good] * rate for good, rate in rates.items() if good != "vegetable")
    edible += sum((goods[crop] + sown.count(crop)) * max(rates.get(crop, 0), 1) for crop in CROPS)
    short = max(eaten - food, 0)
    worth -= urgency * (0.4 * min(short, edible) + WORTH["hunger"] * max(short - edible, 0))
    burnt = harvest.fuel_need(m)
    cold = max(burnt - fuel, 0)
    worth -= urgency * (0.3 * min(cold, goods["wood"]) + WORTH["cold"] * max(cold - goods["wood"], 0))
    worth += WORTH["food"] * min(food, eaten * min(len(ahead), 2)) + WORTH["fuel"] * min(
        fuel, burnt * len(ahead)
    )
    return float(worth + 0.01 * (food + fuel))


def appraise(m: Moment, unpaid: tuple[bool, bool] = (False, False)) -> float:
    """`unpaid` says whether feeding and heating are still due in the harvest under way."""
    if m.player.unlit:  # A card that waits for its fuel is nearly as good as a lit one.
        lit = m.after_paying({})
        lit.player.unlit = ()
        lit.player.powers = m.state.components.powers(lit.player, m.state.reaching)
        return appraise(lit, unpaid) - WORTH["unlit"] * len(m.player.unlit)
    player, state = m.player, m.state
    left = LAST_ROUND - state.round + 0.8 * player.at_home / player.people
    ahead = _harvests_ahead(m)
    counts: dict[str, float] = dict(scoring.counts_of(m))
    worth = _herd(m, counts, len(ahead) + (state.phase == "feeding"), left)
    worth += _smooth_points(m, counts, state.round / LAST_ROUND)
    worth += _family(m, left) + _stores(m, left, len(ahead)) + _needs(m, ahead, unpaid)
    worth += 0.25 * sum(min(amount, len(ahead)) for _, amount in player.crops.values()) * (len(ahead) > 1)
    worth -= 2.0 * player.sick * bool(ahead)
    return worth + WORTH["starting"] * (state.starting_player == m.seat and left > 1)


def room_to_spread(m: Moment) -> float:
    """Between equal farms, prefer the one whose home and fields can still spread."""
    free = m.player.unused | m.player.forests | m.player.moors
    beside_home = touching(m.player.rooms)
    worth = 0.12 * min((beside_home & m.player.unused).bit_count(), 3) * (m.state.round < 11)
    return worth + 0.03 * (touching(m.player.fields) & free & ~beside_home).bit_count()
