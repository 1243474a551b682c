"""A seat's view of a position as a row of small counts, for the net."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import Any, NamedTuple

from gamecore.bots.learned import MOST, Measure, as_row, as_tags, plain, stepped, tag_slots
from gamecore.games.agricola.bots import clauses
from gamecore.games.agricola.rules import AgricolaState, exchanges, harvest, scoring, specials
from gamecore.games.agricola.rules.building import living_space
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND, next_harvest
from gamecore.games.agricola.rules.components import Components
from gamecore.games.agricola.rules.crops import ovens
from gamecore.games.agricola.rules.farmyard import groups, outline, touching
from gamecore.games.agricola.rules.goods import ANIMALS, BONUS, CROPS, GOODS, MATERIALS, TILES
from gamecore.games.agricola.rules.housing import Herd, Housing, arrangement, housing
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.playing import TakeEffect
from gamecore.games.agricola.rules.turn import NextTurn, Turn

_PILED = ("wood", "clay", "reed", "stone", "food", "sheep", "boar", "cattle")
_NOTHING = bytes(len(_PILED))
_SPACE_IDS = (
    *("build_rooms_stables", "take_grain", "plow", "occupation", "stable_bake", "day_laborer_family"),
    *("improvement", "sheep", "fences", "sow_bake", "stone_stage_2", "renovate_improvement", "growth_minor"),
    *("take_vegetable", "boar", "stone_stage_4", "cattle", "plow_sow", "growth_no_room", "renovate_fences"),
)
_SPACES = {name: place for place, name in enumerate(_SPACE_IDS)}
_MAJOR_PILES = 12
_STOCK_LINES = ("grain", "vegetables", "sheep", "boar", "cattle", "horses")
_COMING = (*clauses.FLOWING, *TILES)
NOTHING_COMING = 15  # Counts cannot be negative, and a card may take goods away.
_PLAYED_TAGS, _HAND_TAGS, _READY_TAGS = 28, 14, 8
# What an estate asks of the cards.
_ASKED = frozenset(
    (
        *("cooking", "vegetable_food", "baking", "heating_need", "heating_cap", "food_need", "living_space"),
        *("unused_ignored", "pasture_room", "stable_room", "enclosure", "mixed_pastures", "holds"),
        *("room_for_any", "room_not_for_sheep", "room_for_horses"),
    )
)
_MOST_ESTATES = 1 << 12
_NO_SITUATION = clauses.Situation()


COUNTS = {
    **stepped(round=14, to_harvest=4, at_home=5, sick=3, newborns=2, wait=4, unfed=1, working=1, starting=1),
    **stepped(players=5, level=3, first=1, rivals_at_home=6, rivals_growing=3, rivals_people=5),
    **stepped(wood=16, clay=10, reed=6, stone=8, food=16, fuel=8, grain=6, vegetable=4),
    **stepped(sheep=8, boar=7, cattle=6, horse=6),
    **stepped(all_grain=8, all_vegetables=4, food_short=12, hunger=10, fuel_short=4, cold=3),
    **stepped(for_rooms=2, for_renovation=1, to_sow=4, bread=8),
    **stepped("in_reach.", wood=20, clay=10, reed=7, stone=10, food=12, sheep=8, boar=7, cattle=6),
    **stepped("young.", sheep=1, boar=1, cattle=1, horse=1, later=4),
    **stepped("room_for.", sheep=4, boar=3, cattle=3, horse=2),
    **stepped("pile.", wood=9, clay=6, reed=5, stone=5, food=6, sheep=5, boar=4, cattle=3),
    **plain("piles.", **dict.fromkeys(_PILED, 8)),
    **stepped("space.", **dict.fromkeys(_SPACES, 2)),
    **stepped("hand.", playable=4),
    **plain("specials_to_come.", **dict.fromkeys(specials.RULES, 4)),
    **stepped("special.", **dict.fromkeys(specials.RULES, 2)),
    **plain("majors.", **{str(pile): 2 for pile in range(_MAJOR_PILES)}),
    **stepped(people=5, rooms=6, spare_rooms=3, house=2, fields=6, empty_fields=4, forests=5, moors=3),
    **stepped(unused=9, by_home=3, by_fields=2, to_slash=2, open_ground=9, pastures=5, fenced=9, stables=4),
    **stepped(fenced_stables=4, fences_left=15, roomy_pens=4, sown_grain=6, sown_vegetables=4, fuel_need=5),
    **stepped(grain_fields=3, vegetable_fields=3, last_grain=8, last_vegetables=6),
    **stepped(ground_outline=18, stranded=3, ground_to_be=11, wild_by_home=3, wild_by_ground=4),
    **plain("cooks.", vegetable=3, sheep=2, boar=3, cattle=4, horse=2),
    **stepped(oven=5, ovens=2, improvements=6, occupations=5),
    **plain("hand.", occupations=7, minors=7, points=8, ready=7),
    **plain("coming.", **dict.fromkeys(_COMING, 8)),
    **plain("card.", **dict.fromkeys(clauses.TRAITS, 4)),
    **tag_slots(_PLAYED_TAGS + _HAND_TAGS + _READY_TAGS),
}


@lru_cache(maxsize=8)
def _pad(components: Components) -> dict[str, list[int]]:
    lines = {row.id: [scoring.points_for(row, n) for n in range(MOST + 1)] for row in components.categories}
    return {line: lines.get(line, [0] * (MOST + 1)) for line in (*_STOCK_LINES, "begging")}


@lru_cache(maxsize=1 << 14)
def _growth(places: Housing, herd: Herd) -> bytes:
    """Count the young that two harvests would bring, and the further animals of each kind that would fit."""
    grown, young, room = list(herd), [0] * 5, []
    for later in (False, True):
        for kind in (kind for kind in (3, 2, 1, 0) if herd[kind] > 1):
            grown[kind] += 1
            if arrangement(places, tuple(grown)) is None:
                grown[kind] -= 1
            else:
                young[4 if later else kind] += 1
    for kind in range(len(ANIMALS)):
        grown = list(herd)
        for _ in range(5):
            grown[kind] += 1
            if arrangement(places, tuple(grown)) is None:
                break
        room.append(grown[kind] - herd[kind] - 1)
    return bytes(young + room)


class _Estate(NamedTuple):
    """All about a farm but its goods. Most moves leave it as it was."""

    points: float
    row: bytes
    places: Housing
    cooks: list[int]
    oven: int
    food_due: int  # At the next harvest, less what will have come by then.
    fuel_due: int
    grain: int  # Sown.
    vegetables: int
    ripe: int  # Fields.
    empty: int


def _estate(m: Moment, next_meal: int, reading: clauses.Reading, now: clauses.Situation) -> _Estate:
    state, player, cards = m.state, m.player, m.state.components.cards
    counts = scoring.farm_counts(m)
    counts["card_points"] = sum([cards[card].points for card in player.played])
    points = sum(
        scoring.points_for(row, counts[row.id])
        for row in state.components.categories
        if row.id in counts and row.id not in _STOCK_LINES and row.id != "begging"
    )
    rounds, soon = LAST_ROUND - state.round, max(next_meal - state.round, 0)
    harvests = sum([harvest >= next_meal for harvest in HARVESTS])
    coming, food_soon = [NOTHING_COMING] * len(_COMING), 0
    coming[_COMING.index("food")] -= harvests * m.total("food_need", "", {"adults": player.people})
    for when, good, amount in now.incomes:
        coming[_COMING.index(good)] += amount * (rounds if when == "round" else harvests)
        if good == "food":
            food_soon += amount * (soon if when == "round" else state.phase != "feeding" or soon > 0)
    for item in player.deliveries:
        if item.good in _COMING:
            coming[_COMING.index(item.good)] += item.amount
            food_soon += item.amount * (item.good == "food" and item.round <= next_meal)
    cooks = [
        exchanges.best_cooker(m, good)[0] if "cooking" in player.powers else 0 for good in exchanges.COOK
    ]
    baking = [rate for rate, _ in ovens(m).values()] if "baking" in player.powers else []
    places, unused, fuel_due = housing(m), player.unused, harvest.fuel_need(m)
    by_fields = touching(player.fields) if player.fields else player.land
    stalks, roots = ([n for kind, n in player.crops.values() if kind == crop] for crop in CROPS)
    grain, vegetables, reapings = sum(stalks), sum(roots), harvests - (state.phase == "feeding" and not soon)
    ground, wild = _widest(player.bare), player.forests | player.moors
    empty = max(counts["fields"] - len(player.crops), 0)
    occupations = sum([cards[card].kind == "occupation" for card in player.played])
    hand, held = _hand(state.components, player.hand)
    row = [
        *(player.people, player.rooms.bit_count(), max(living_space(m) - player.people + 1, 0)),
        *(MATERIALS.index(player.house), counts["fields"], empty),
        *(player.forests.bit_count(), player.moors.bit_count(), unused.bit_count()),
        *((touching(player.rooms) & unused).bit_count(), (by_fields & unused).bit_count()),
        *((by_fields & player.forests).bit_count(), ground.bit_count(), len(player.pastures)),
        *(player.fenced.bit_count(), player.stables.bit_count(), counts["fenced_stables"]),
        *(max(player.fences_left, 0), sum([pen[0] > 3 for pen in places.pens]), grain, vegetables, fuel_due),
        *(len(stalks), len(roots), *(sum([min(n, reapings) for n in crop]) for crop in (stalks, roots))),
        *(
            outline(ground).bit_count(),
            (unused & ~ground).bit_count(),
            _widest(player.bare | wild).bit_count(),
        ),
        *((touching(player.rooms) & wild).bit_count(), (touching(ground) & wild).bit_count()),
        *(*cooks, max(baking, default=0), len(baking), len(player.played) - occupations, occupations),
        *(*hand, *coming),
    ]
    food_due = harvest.food_need(m, 0 if soon else None) - food_soon
    tags = as_tags(clauses.tags(reading, now, len(state.players) == 1), _PLAYED_TAGS)
    return _Estate(
        *(
            points,
            as_row(row) + reading.traits + tags + held,
            places,
            cooks,
            max(baking, default=0),
            food_due,
            fuel_due,
        ),
        *(grain, vegetables, len(player.crops) * (state.phase != "feeding" or soon > 0), empty),
    )


@lru_cache(maxsize=1 << 12)
def _widest(ground: int) -> int:
    return max(groups(ground), key=int.bit_count, default=0)


@lru_cache(maxsize=1 << 8)
def _hand(components: Components, names: tuple[str, ...]) -> tuple[tuple[int, ...], bytes]:
    hand = [components.cards[card] for card in names if card in components.cards]
    learned = sum([card.kind == "occupation" for card in hand])
    points, ready = sum([max(card.points, 0) for card in hand]), sum([not card.conditions for card in hand])
    tags = as_tags([clauses.tag_in_hand(components, card.id) for card in hand], _HAND_TAGS)
    return (learned, len(hand) - learned, points, ready), tags


@lru_cache(maxsize=1 << 10)
def _readiness(components: Components, marks: tuple[tuple[str, str], ...]) -> tuple[int, bytes]:
    tags = [f"{clauses.tag_in_hand(components, card)}|{mark}" for card, mark in marks]
    return sum([mark == clauses.PLAYABLE for _, mark in marks]), as_tags(tags, _READY_TAGS)


def _piles(state: AgricolaState) -> list[int]:
    best, total, spaces = dict.fromkeys(_PILED, 0), dict.fromkeys(_PILED, 0), state.open_spaces
    for name, pile in state.piles.items():
        if pile and (good := spaces[name].piled) in best:
            total[good] += pile
            if pile > best[good]:
                best[good] = pile
    return [*best.values(), *total.values()]


@lru_cache(maxsize=1 << 8)
def _specials_to_come(components: Components, past: tuple[str, ...]) -> list[int]:
    """Only a solo game turns them up one by one."""
    cards = [card for card in components.special_cards.values() if past and card.id not in past]
    return [sum([action in card.actions for card in cards]) for action in specials.RULES]


def _offers(state: AgricolaState, seat: int) -> bytes:
    offers = dict.fromkeys(specials.RULES, 0)
    for card, users in state.specials.items():
        is_open = not users or (len(users) == 1 and (users[0] != seat or len(state.players) == 1))
        offers |= dict.fromkeys(state.components.special_cards[card].actions, is_open * (2 - len(users)))
    majors = [*map(len, state.majors), *[0] * _MAJOR_PILES][:_MAJOR_PILES]
    return as_row([*_specials_to_come(state.components, state.past_specials), *offers.values(), *majors])


def _spaces(state: AgricolaState, memo: dict[Any, Any]) -> bytearray:
    if (key := ("spaces", state.revealed)) not in memo:
        memo[key] = bytes([2 * (name in state.open_spaces) for name in _SPACES])
    free = bytearray(memo[key])
    for name in state.occupants:
        if name in _SPACES:
            free[_SPACES[name]] = 1
    return free


@lru_cache(maxsize=4)
def _estates(components: Components) -> dict[Any, _Estate]:
    return {}


def _known_estate(m: Moment, next_meal: int, memo: dict[Any, Any]) -> _Estate:
    """An estate is kept beyond one position only if the cards' answers cannot depend on more than its key."""
    state, player = m.state, m.player
    reading = clauses.read(state.components, player.played)
    is_alive = reading.incomes or reading.watched or reading.counting
    now = clauses.situation(m, reading) if is_alive else _NO_SITUATION
    key = (
        *(player.rooms, player.fields, player.forests, player.moors, player.stables, player.pastures),
        *(player.house, player.people, player.sick, player.newborns, player.lodgers, player.land),
        *(player.blocked, player.fences, player.fences_given_up, player.played, player.hand),
        *(player.deliveries, now, next_meal, state.round, state.phase, len(state.players)),
        *(player.unlit, *player.crops.values()),
    )
    is_steady = not state.reaching and reading.unsteady.isdisjoint(_ASKED)
    if is_steady and TakeEffect not in map(type, state.agenda):
        memo = _estates(state.components)
    if (estate := memo.get(key)) is None:
        if len(memo) > _MOST_ESTATES:
            memo.clear()
        estate = memo[key] = _estate(m, next_meal, reading, now)
    return estate


def _row(m: Moment, memo: dict[Any, Any]) -> Measure:
    state, player, seat = m.state, m.player, m.seat
    phase, players, goods = state.phase, state.players, player.goods
    next_seat, unfed = state.starting_player, phase == "fields"
    for step in state.agenda:
        if (kind := type(step)) is NextTurn or kind is Turn:
            next_seat = step.seat
        elif kind is harvest.Feed and step.seat == seat:
            unfed = not step.fed
    is_past = phase in ("feeding", "breeding", "end") and not unfed
    next_meal = next_harvest(state.round + is_past) if state.round + is_past <= LAST_ROUND else LAST_ROUND + 1
    estate = _known_estate(m, next_meal, memo)
    stock = [goods[good] for good in GOODS]
    wood, clay, reed, stone, food, fuel, grain, vegetables, sheep, boar, cattle, horses = stock
    scored = [grain + estate.grain, vegetables + estate.vegetables, sheep, boar, cattle, horses]
    points = estate.points + goods[BONUS] + (m.total("points") if "points" in player.powers else 0)
    for line, count in zip(_pad(state.components).values(), (*scored, player.begging), strict=True):
        points += line[count if count < MOST else MOST]
    is_due, cooks = next_meal <= LAST_ROUND, estate.cooks
    short, cold = max(estate.food_due - food, 0) * is_due, max(estate.fuel_due - fuel, 0) * is_due
    larder = grain + estate.ripe + vegetables * (cooks[0] or 1)
    larder += sheep * cooks[1] + boar * cooks[2] + cattle * cooks[3] + horses * cooks[4]
    at_home = growing = people = 0
    for rival in players:
        if rival is not player:
            at_home += rival.at_home
            growing += rival.rooms.bit_count() > rival.people
            people = max(people, rival.people)
    better = {"wood": "clay", "clay": "stone"}.get(player.house)
    if (piles := memo.get(key := (state.reaching, *state.piles.values()))) is None:
        piles = memo[key] = _piles(state)
    if (offers := memo.get(key := (*state.specials.values(), *state.majors))) is None:
        offers = memo[key] = _offers(state, seat)
    owned = wood, clay, reed, stone, food, sheep, boar, cattle
    playable, ready = _readiness(state.components, clauses.marks_in_hand(m))
    head = [
        *(
            state.round * (phase != "end"),
            next_meal - state.round,
            player.at_home,
            player.sick,
            player.newborns,
        ),
        *((seat - next_seat) % len(players), unfed, phase == "work", phase == "start"),
        *(len(players), state.options.level, state.starting_player == seat, at_home, growing, people),
        *(*stock, scored[0], scored[1], short, max(short - larder, 0), cold, max(cold - wood, 0)),
        min(goods[player.house] // 5, reed // 2),
        bool(better and reed and goods[better] >= player.rooms.bit_count()),
        *(min(grain + vegetables, estate.empty), estate.oven * min(grain, 2)),
        *(map(add, owned, piles) if len(players) == 1 else _NOTHING),  # Alone, the piles can wait.
        *_growth(estate.places, (sheep, boar, cattle, horses)),
        *piles,
        *_spaces(state, memo),
        playable,
    ]
    return points, as_row(head) + offers + estate.row + ready


def measure(states: Sequence[AgricolaState], seat: int) -> list[Measure]:
    memo: dict[Any, Any] = {}  # What one position's moves have in common.
    return [_row(Moment(state, seat), memo) for state in states]
