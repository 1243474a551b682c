"""The heuristic bot's opinion of a farm, in points that it expects to end with."""

import math
from collections.abc import Hashable
from functools import lru_cache, reduce
from operator import add, attrgetter, getitem, itemgetter, mul

from gamecore.games.agricola.rules import exchanges, harvest, scoring
from gamecore.games.agricola.rules.building import living_space
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND
from gamecore.games.agricola.rules.clauses import QUERIES, RATES
from gamecore.games.agricola.rules.components import Components
from gamecore.games.agricola.rules.crops import empty_plots, ovens
from gamecore.games.agricola.rules.farmyard import touching
from gamecore.games.agricola.rules.goods import ANIMALS, BONUS, CROPS, MATERIALS, RESOURCES
from gamecore.games.agricola.rules.housing import Herd, Housing, arrangement, housing
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import Player
from gamecore.games.agricola.rules.rows import CategoryRow

# In points. They are judged by eye, and were checked in games between bots.
WORTH = {
    "wood": 0.5,
    "clay": 0.36,
    "reed": 0.6,
    "stone": 0.5,
    "food": 0.35,
    "fuel": 0.35,
    "action": 1.5,  # Each action that one more person would still take.
    "spare_room": 0.75,  # The share of a new person's worth that a room for them has.
    "room_goods": 0.3,  # The share of that which having the goods for the room has.
    "hunger": 3.6,  # Each food short at a harvest that is due now.
    "begging": 7.0,  # More than its 3 points, so that the last grain is eaten rather than kept.
    "cold": 1.2,
    "calm": 0.76,  # How much less a shortage matters for each action left before the harvest.
    "cooker": 0.7,  # For each harvest to come.
    "oven": 0.3,
    "seed": 0.9,
    "empty_field": 0.3,
    "young": 0.8,
    "pen": 0.6,
    "unused": 0.5,
    "lasting_card": 0.12,  # For each round to come.
    "unlit": 1.0,
    "starting": 0.3,
    "free_person": 1.5,  # What a special action gains by placing nobody.
    "least_gain": 0.1,
}
PLENTY = {"wood": 13, "clay": 6, "reed": 4, "stone": 5}  # More than this is worth little.
HERD_LINES = ("sheep", "boar", "cattle", "horses")
_SCORING = frozenset({"demoted", "cancels_losses"})  # Cards with these change the pad's own lines.
_ASKED = frozenset(query for query in (*QUERIES, *RATES) if not query.endswith("price")) - {"points"}
# What a card's formula may read, and yet answer alike for equal farms whatever the goods.
_STEADY = frozenset({"at", "owns", "noted", "by", "used", "granted", "amount", "round", "house", "rooms"})
_RESOURCES_IN = itemgetter(*RESOURCES)
_LAYOUT = attrgetter(
    *("house", "begging", "land", "rooms", "fields", "forests", "moors", "blocked", "stables", "pastures"),
    *("reserve", "covered", "parked", "people", "at_home", "sick", "newborns", "guests", "lodgers"),
    *("hand", "played", "unlit", "deliveries", "used_once", "fences_given_up"),
)

Unpaid = tuple[bool, bool]  # Whether feeding and heating are still due in the harvest under way.


class _Line(dict[float, float]):
    """A line of the pad by count, with part marks between its steps while there is time for the next."""

    def __init__(self, row: CategoryRow, round_now: int) -> None:
        self._row, self._round = row, round_now

    def __missing__(self, count: float) -> float:
        row, progress = self._row, self._round / LAST_ROUND
        points: float = scoring.points_for(row, int(count))
        if row.id == "unused_spaces":
            points *= progress + WORTH["unused"] * (1 - progress)
        elif self._round < LAST_ROUND and (higher := [step for step in row.steps if step > count]):
            lower = max([0, *(step for step in row.steps if step <= count)])
            points += (
                0.7 * (scoring.points_for(row, higher[0]) - points) * (count - lower) / (higher[0] - lower)
            )
        elif row.id == "horses":
            points += count % 1
        self[count] = points
        return points


@lru_cache(maxsize=64)
def _pad(components: Components, round_now: int) -> dict[str, _Line]:
    return {row.id: _Line(row, round_now) for row in components.categories}


@lru_cache(maxsize=1 << 14)
def _young(places: Housing, herd: Herd, breedings: int) -> tuple[str, ...]:
    """Return the line of the pad of each young that will find room."""
    grown, born = list(herd), []
    for _ in range(min(breedings, 3)):
        for index, line in enumerate(HERD_LINES):
            if grown[index] >= 2:
                grown[index] += 1
                if arrangement(places, tuple(grown)) is None:
                    grown[index] -= 1
                else:
                    born.append(line)
    return tuple(born)


@lru_cache(maxsize=1 << 10)
def _pens(places: Housing) -> float:
    sizes = sorted((min(pen[0], 6) for pen in places.pens), reverse=True)[:4]
    return WORTH["pen"] * sum(math.pow(size, 0.6) for size in sizes)


@lru_cache(maxsize=1 << 14)
def _resources(held: tuple[int, ...], usefulness: float) -> float:
    return sum(
        WORTH[good] * usefulness * (min(n, PLENTY[good]) + 0.2 * max(n - PLENTY[good], 0))
        for good, n in zip(RESOURCES, held, strict=True)
    )


class _Cards:
    """What a player's cards are worth, and what they make of animals, vegetables and grain."""

    def __init__(self, m: Moment) -> None:
        rates = {good: exchanges.best_cooker(m, good)[0] for good in (*ANIMALS, "vegetable")}
        baking = max((rate for rate, _ in ovens(m).values()), default=0)
        self.meat = [rates[kind] for kind in ANIMALS]
        self.crops = [max(rates.get(crop, 0), 1) for crop in CROPS]
        self.worth = WORTH["cooker"] * sum(rates.values()) / 9 + WORTH["oven"] * baking / 4  # A harvest.
        played = [m.state.components.cards[card] for card in m.player.played]
        self.lasting = sum(card.kind != "major" for card in played)
        self.printed = sum(card.points for card in played)


class _Farm:
    """All of an appraisal that does not depend on the goods in the supply, which change most often."""

    def __init__(self, m: Moment, cards: _Cards) -> None:
        player, state = m.player, m.state
        over = state.phase in ("feeding", "breeding", "end")
        ahead = [each for each in HARVESTS if each >= state.round + over]
        self.cards, self.harvests, self.pad = cards, len(ahead), _pad(state.components, state.round)
        self.left = left = LAST_ROUND - state.round + 0.8 * player.at_home / player.people
        self.usefulness, self.empty = min(left / 3, 1), len(empty_plots(m))
        self.places, self.breedings = housing(m), len(ahead) + (state.phase == "feeding")
        self.pens = _pens(self.places) * min(left / 6, 1)
        self.is_plain = not player.shown and _SCORING.isdisjoint(player.powers)
        self.counts: dict[str, float] = dict.fromkeys(self.pad, 0) | scoring.farm_counts(
            m
        )  # In the pad's order.
        self.counts["card_points"] = cards.printed
        self.known: dict[Hashable, float] = {}  # Appraisals, by the goods.
        self.growing, self.ripe, yields = dict.fromkeys(CROPS, 0), dict.fromkeys(CROPS, 0), 0
        for crop, amount in player.crops.values():
            yields += min(amount, len(ahead))
            if crop in CROPS:
                self.growing[crop] += amount
                self.ripe[crop] += 1
        self.yields = 0.25 * yields * (len(ahead) > 1)
        self.spare = min(living_space(m), 5) - player.people
        self.newcomer = 3 + WORTH["action"] * max(min(left - 1, 9), 0)
        self.workers = WORTH["action"] * (player.people + player.lodgers) * (LAST_ROUND - state.round)
        self.workers += WORTH["action"] * (player.guests + player.lodgers)
        self.burnt, self.spread = harvest.fuel_need(m), room_to_spread(m)
        if ahead:
            actions = player.at_home + (ahead[0] - state.round) * player.people
            self.urgency = WORTH["calm"] ** (actions * 2 / player.people)
            self.eaten = harvest.food_need(m, None if ahead[0] == state.round else 0)

    def _points(self, m: Moment) -> float:
        """Score the pad, with the young that will find room."""
        goods, herd, counts = m.player.goods, m.player.herd, self.counts
        if self.is_plain:
            counts["sheep"], counts["boar"], counts["cattle"], counts["horses"] = herd
            counts["grain"] = goods["grain"] + self.growing["grain"]
            counts["vegetables"] = goods["vegetable"] + self.growing["vegetable"]
            counts["bonus_points"] = goods[BONUS] + m.total("points")
        else:
            counts = counts | scoring.counts_of(m)
        for line in _young(self.places, herd, self.breedings):
            counts[line] += WORTH["young"]
        return reduce(add, map(getitem, self.pad.values(), counts.values()), 0.0)

    def _family(self, m: Moment) -> float:
        player, spare, left = m.player, self.spare, self.left
        if spare > 0 and left > 0:
            rooms = WORTH["spare_room"] * self.newcomer * (1 + 0.4 * (spare - 1))
            return self.workers + rooms * self.usefulness
        if player.people < 5 and left > 3:
            ready = (min(player.goods[player.house], 5) + 1.5 * min(player.goods["reed"], 2)) / 8
            return self.workers + WORTH["room_goods"] * self.newcomer * ready**2
        return self.workers

    def _stores(self, m: Moment) -> float:
        player, goods, left, empty = m.player, m.player.goods, self.left, self.empty
        worth = _resources(_RESOURCES_IN(goods), self.usefulness)
        if player.house != "stone" and 0 < left < 6:  # Goods for the next renovation.
            rooms = player.rooms.bit_count()
            material = MATERIALS[MATERIALS.index(player.house) + 1]
            worth += 0.5 * rooms * ((min(goods[material], rooms) + min(goods["reed"], 1)) / (rooms + 1)) ** 2
        if self.harvests and left > 0:
            seeds = min(goods["grain"] + goods["vegetable"], empty + 1, 3)
            worth += (WORTH["seed"] * seeds + WORTH["empty_field"] * min(empty, 3)) * self.usefulness
        return worth + 0.3 * len(player.deliveries) + WORTH["lasting_card"] * self.cards.lasting * left

    def _needs(self, m: Moment, unpaid: Unpaid) -> float:
        """Weigh food and fuel against the next harvest, and the means of getting more."""
        goods, cards, harvests, burnt = m.player.goods, self.cards, self.harvests, self.burnt
        food, fuel, worth = goods["food"], goods["fuel"], harvests * cards.worth
        # What is still to be paid at the harvest in hand counts in full.
        if unpaid[0]:
            food -= harvest.food_need(m)
            worth += WORTH["begging"] * min(food, 0)
        if unpaid[1]:
            fuel -= burnt
            worth += (2 if harvests else 2.2) * min(fuel, 0)
        if not harvests:
            return worth + 0.01 * (food + fuel)
        food, fuel, eaten = food if food > 0 else 0, fuel if fuel > 0 else 0, self.eaten
        if (short := eaten - food) > 0:
            crops = [goods[crop] + self.ripe[crop] for crop in CROPS]
            edible = sum(map(mul, m.player.herd, cards.meat)) + sum(map(mul, crops, cards.crops))
            worth -= self.urgency * (0.4 * min(short, edible) + WORTH["hunger"] * max(short - edible, 0))
        if (cold := burnt - fuel) > 0:
            wood = goods["wood"]
            worth -= self.urgency * (0.3 * min(cold, wood) + WORTH["cold"] * max(cold - wood, 0))
        worth += WORTH["food"] * min(food, eaten * min(harvests, 2)) + WORTH["fuel"] * min(
            fuel, burnt * harvests
        )
        return float(worth + 0.01 * (food + fuel))

    def appraise(self, m: Moment, unpaid: Unpaid) -> float:
        worth = self.pens + self._points(m)
        worth += self._family(m) + self._stores(m) + self._needs(m, unpaid)
        worth += self.yields
        worth -= 2.0 * m.player.sick * bool(self.harvests)
        return worth + WORTH["starting"] * (m.state.starting_player == m.seat and self.left > 1)


def _clauses(player: Player) -> int:
    """A card that is played but not yet paid for adds none."""
    return sum(map(len, player.powers.values()))


def farm_key(m: Moment) -> Hashable:
    """Return what tells one outcome of a player's action from another, but for the goods."""
    player = m.player
    kept = repr((player.notes, player.stores)) if player.notes or player.stores else ""
    return _LAYOUT(player), _clauses(player), kept, *player.crops.items()


class Appraiser:
    """Appraises the outcomes of one decision. Most share their farm or their cards with another."""

    def __init__(self) -> None:
        self._farms: dict[Hashable, _Farm] = {}
        self._cards: dict[Hashable, _Cards | None] = {}  # None if the cards' answers can vary.

    def _farm(self, m: Moment) -> _Farm:
        if (farm := self._farms.get(key := farm_key(m))) is None:
            if (held := (m.player.played, _clauses(m.player))) not in self._cards:
                powers = m.player.powers
                varies = any(
                    clause.reads - _STEADY
                    for query in _ASKED.intersection(powers)
                    for clause in powers[query]
                )
                self._cards[held] = None if varies else _Cards(m)
            if (cards := self._cards[held]) is None:
                return _Farm(m, _Cards(m))
            farm = self._farms[key] = _Farm(m, cards)
        return farm

    def worth(self, m: Moment, unpaid: Unpaid) -> float:
        if unlit := len(m.player.unlit):  # A card that waits for its fuel is nearly as good as a lit one.
            m = m.after_paying({})
            m.player.unlit = ()
            m.player.powers = m.state.components.powers(m.player, m.state.reaching)
        farm = self._farm(m)
        if (
            worth := farm.known.get(key := (unpaid, m.state.starting_player, *m.player.goods.values()))
        ) is None:
            worth = farm.known[key] = farm.appraise(m, unpaid)
        return worth - WORTH["unlit"] * unlit + farm.spread


def room_to_spread(m: Moment) -> float:
    """Between equal farms, prefer the one whose home and fields can still spread."""
    free = m.player.unused | m.player.forests | m.player.moors
    beside_home = touching(m.player.rooms)
    worth = 0.12 * min((beside_home & m.player.unused).bit_count(), 3) * (m.state.round < 11)
    return worth + 0.03 * (touching(m.player.fields) & free & ~beside_home).bit_count()
