"""What the net is told of a nation and its rivals, and the rough lead that it corrects."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gamecore.bots.learned import Counts, Measure, as_row, plain, stepped
from gamecore.games.civilization.rules import CivilizationState, succession, values
from gamecore.games.civilization.rules.battle import DEFENDERS
from gamecore.games.civilization.rules.cities import SUPPORT
from gamecore.games.civilization.rules.components import (
    AST_ORDER,
    CALAMITIES,
    FACE_DOWN,
    NON_TRADABLE,
    Components,
    table,
)
from gamecore.games.civilization.rules.movement import BeginMove
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.scoring import CITY_SCORE, SPACE_POINTS
from gamecore.games.civilization.rules.taxes import RATE
from gamecore.games.civilization.rules.terrain import Terrain
from gamecore.games.civilization.rules.trading import TradeRound

UNIT = 25  # Points of lead, for each point of the net's.
ADVANCES = [row["id"] for row in table("advances")]  # A designer's own counts by cost, groups and credits.
_PARTS = {"setup": 0, "cards": 2, "trade": 2, "calamities": 3, "advances": 4}  # Any other phase is part 1.
_ERAS = (1, 3, 6, 10)  # Turns left, at most.

# First guesses, in points. The net learns what they miss.
CITY_YIELD, REVOLT = 70, 250
RUIN = 150  # For each turn that a nation with nothing on the board sits out.
TOKEN_YIELD, FEW_TOKENS, FEW_TOKENS_YIELD = 5, 32, 9
UNKNOWN_CARD = 12

COUNTS: Counts = {
    **plain(era=len(_ERAS) + 1, turns_left=16, rivals=7, rivals_to_move=7, rounds_left=5, lead=60, pieces=55),
    **stepped(part=4),
    **plain("nation_", **dict.fromkeys(AST_ORDER, 2)),
    **plain(room=30, far_room=60, sites_held=6, sites_near=6, far_sites=15, frontier=12, besieged=4),
    **plain(crowding=30, coastal=9, on_plains=20),
    **stepped(cities=9),
    **plain(tokens=40, areas=20, next_tokens=50, stock=40, treasury=30, ships=4, space=16),
    "spare_support": (30, (2, 5, 10)),
    "spare_stock": (40, (10, 12, 16)),
    **plain(cities_short=3, is_held_up=2, cards=16, sets=30, singles=20),
    **plain("holds_", **dict.fromkeys(CALAMITIES, 2)),
    **plain(can_pass_on=4, advances=16, advance_points=40, credits=30, price_of_iron=40, groups=5),
    **plain("has_", **dict.fromkeys(ADVANCES, 2)),
    **plain("rival_", cities=36, tokens=40, cards=16, most_cities=9, space=16, advances=16, military=2),
}


class Learning(NamedTuple):
    """What a set of civilization cards comes to."""

    points: int
    credits: int  # Towards cards that are not yet owned.
    price_of_iron: int  # Of the cheapest cards that would still be needed for the Early Iron Age.
    groups: int


@lru_cache(maxsize=4096)
def learning(components: Components, owned: frozenset[str]) -> Learning:
    prices = {
        card: values.price(components, card, owned) for card in components.advances if card not in owned
    }
    groups = {group for card in owned for group in components.groups[card]}
    demands, held, needed = succession.DEMANDS["early_iron"], len(groups), []
    cheapest = sorted(prices, key=prices.__getitem__)
    for card in cheapest:
        if len(groups) < demands.groups and components.groups[card] - groups:
            groups |= components.groups[card]
            needed.append(card)
    needed += [card for card in cheapest if card not in needed][
        : max(0, demands.cards - len(owned) - len(needed))
    ]
    credits = sum(components.advances[card].cost - price for card, price in prices.items())
    return Learning(
        succession.card_points(components, owned), credits, sum(map(prices.__getitem__, needed)), held
    )


def learning_worth(components: Components, owned: frozenset[str], later_turns: int) -> float:
    points, credits, price_of_iron, _ = learning(components, owned)
    return points + (0.5 * credits - 0.5 * price_of_iron) * min(later_turns, 6) / 6


def set_worth(components: Components, card: str, held: int, later_turns: int) -> int:
    """A set that can still grow is worth more than it would pay now. A calamity is the worse, the higher."""
    if commodity := components.commodities.get(card):
        return held * (held + (held < commodity.cards and later_turns > 0)) * commodity.value
    return UNKNOWN_CARD * held if card == FACE_DOWN else -20 - 10 * components.stack_of[card]


def hand_worth(components: Components, hand: Mapping[str, int], later_turns: int) -> int:
    return sum([set_worth(components, card, held, later_turns) for card, held in hand.items() if held])


def later_turns(state: CivilizationState) -> int:
    """Return how many turns will follow this one, at least."""
    front, options = max([nation.space for nation in state.nations]), state.options
    return max(0, min(options.last_space - front - 1, options.max_turns - state.turn))


@lru_cache(maxsize=4096)
def _shortfall(components: Components, nation: str, space: int, owned: frozenset[str]) -> tuple[int, bool]:
    """Return the cities that the next space asks for, and whether cards are lacking for it."""
    if not nation:
        return 0, False
    track = components.tracks[nation]
    lacks = succession.shortfall(components, track[min(space + 1, len(track) - 1)], 0, owned)
    return lacks.pop("cities", 0), bool(lacks)


def growth(state: CivilizationState, nation: Nation) -> tuple[int, int]:
    """Return the tokens after the next expansion, and the stock that the next tax leaves (or lacks)."""
    cities, advances = len(nation.cities), nation.advances
    will_spend = state.phase != "advances" and cities >= 4
    spare = nation.stock + nation.treasury * will_spend - RATE * cities
    due = sum([2 if tokens > 1 else 1 for tokens in nation.tokens.values()])
    relief = RATE * cities if "democracy" in advances else cities * ("coinage" in advances)
    return nation.population + max(0, min(due, spare)), spare if spare >= 0 else min(0, spare + relief)


def is_ruined(nation: Nation) -> bool:
    return bool(nation.id) and not (nation.population or nation.cities)


def _worth(state: CivilizationState, nation: Nation, later: int) -> float:
    """Return a first guess at what a nation will score, but for its trade cards and what all will gain."""
    cities, (tokens, spare) = len(nation.cities), growth(state, nation)
    asked, lacks_cards = _shortfall(state.components, nation.id, nation.space, nation.advances)
    step = 0 if cities < asked else 1 if not lacks_cards else 0.5 * (state.phase != "advances")
    points = SPACE_POINTS * (nation.space + step) + CITY_SCORE * cities + nation.treasury
    if state.phase not in _PARTS:
        points += cities * (cities + 1)  # The cards about to be drawn.
    land = CITY_YIELD * cities + TOKEN_YIELD * tokens + FEW_TOKENS_YIELD * min(tokens, FEW_TOKENS)
    revolts = nation.unpaid_cities + max(0, 1 - spare) // RATE * (later > 0)
    points += land * min(later, 4) / 4 - REVOLT * revolts - RUIN * later * is_ruined(nation)
    return points + learning_worth(state.components, nation.advances, later)


@lru_cache(maxsize=4096)
def _around(terrain: Terrain, area: str) -> frozenset[str]:
    """Return the land within three borders of an area."""
    around = {area}
    for _ in range(3):
        around |= {near for each in around for near in terrain.by_land[each]}
    return frozenset(around)


def region(terrain: Terrain, areas: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*[_around(terrain, area) for area in areas])


def _land(state: CivilizationState, nation: Nation) -> list[int]:
    terrain, foreign = state.terrain, dict[str, int]()
    for side in state.sides:
        for area, tokens in side.tokens.items() if side is not nation else ():
            foreign[area] = foreign.get(area, 0) + tokens
    by_land, limit, own = terrain.by_land, terrain.limit, nation.tokens.keys()
    near = {there for area in own for there in by_land[area]} - own
    around = region(terrain, own)
    vacant, far = (each - foreign.keys() - state.city_at.keys() for each in (near, around))
    sieges = [sum([foreign.get(there, 0) for there in by_land[city]]) for city in nation.cities]
    plains = [area for areas in terrain.plains.values() for area in areas]
    return [
        sum([limit[area] for area in vacant]),
        sum([limit[area] for area in far]) // 2,
        *(len(terrain.site.keys() & areas) for areas in (own, vacant, far)),
        len(near & foreign.keys()),
        sum([tokens > DEFENDERS for tokens in sieges]),
        sum([tokens for area, tokens in foreign.items() if area in around]) // 2,
        len(terrain.ports.keys() & nation.cities),
        sum([nation.points_in(area) for area in plains if area in own or area in nation.cities]),
    ]


def lead(points: Sequence[float], seat: int, best: int | None = None) -> float:
    """Return a seat's lead over a rival who is halfway between the average one and the best."""
    others = [each for other, each in enumerate(points) if other != seat]
    total = 0.0
    for each in others:  # Python's own sum of floats depends on its version.
        total += each
    return points[seat] - (total / len(others) + (max(others) if best is None else points[best])) / 2


def appraise(states: Sequence[CivilizationState], seat: int) -> list[Measure]:
    """Return a first guess at the final lead, and the counts, for the states that one position leads to."""
    first, measures = states[0], list[Measure]()
    components, later, part = first.components, later_turns(first), _PARTS.get(first.phase, 1)
    is_last = first.turn >= first.options.max_turns  # Then the first guess is all but the score.
    era = 0 if is_last else 1 + sum(later > most for most in _ERAS)
    to_move = sum(isinstance(step, BeginMove) for step in first.agenda)
    rounds = [first.options.trade_rounds + 1 - s.number for s in first.agenda if isinstance(s, TradeRound)]
    rounds_left = first.options.trade_rounds if first.phase == "cards" else sum(rounds)
    others = [other for other in range(len(first.nations)) if other != seat]
    for state in states:
        nation, rivals = state.nations[seat], [state.nations[other] for other in others]
        if state is first or first.phase not in ("cards", "trade", "advances"):  # Or only cards differ.
            land, worths = _land(state, nation), [_worth(state, each, later) for each in state.nations]
        elif first.phase != "trade":
            worths[seat] = _worth(state, nation, later)
        best = max(others, key=worths.__getitem__)
        points = [
            worth + hand_worth(components, n.hand, later)
            for worth, n in zip(worths, state.nations, strict=True)
        ]
        for card, victim in state.victims.items():
            points[victim] += set_worth(components, card, 1, later)
        hand, advances, cities = nation.hand, nation.advances, len(nation.cities)
        (tokens, spare), learned = growth(state, nation), learning(components, advances)
        asked, lacks_cards = _shortfall(components, nation.id, nation.space, advances)
        goods = [
            (held, row.value) for card, held in hand.items() if (row := components.commodities.get(card))
        ]
        tradable = len(hand) - len(goods) - (FACE_DOWN in hand) - len(NON_TRADABLE & hand.keys())
        counts = [
            *(era, later, len(others), to_move, rounds_left, 30 + int(lead(worths, seat) / 50)),
            *(state.terrain.tokens, part),
            *[nation.id == each for each in AST_ORDER],
            *land,
            *(cities, nation.population, len(nation.tokens), tokens, nation.stock, nation.treasury),
            *(
                len(nation.ships),
                nation.space,
                max(0, nation.population - SUPPORT * cities),
                max(0, spare + 10),
            ),
            *(max(0, asked - cities), lacks_cards, nation.hand_size),
            sum([held * held * value for held, value in goods]) // 12,
            sum([held * value for held, value in goods]) // 4,
            *[card in hand or state.victims.get(card) == seat for card in CALAMITIES],
            *(tradable * min(rounds_left, 2), len(advances), learned.points // 60, learned.credits // 15),
            *(learned.price_of_iron // 15, learned.groups),
            *[card in advances for card in ADVANCES],
            4 * sum([len(rival.cities) for rival in rivals]) // len(rivals),
            sum([rival.population for rival in rivals]) // len(rivals),
            sum([rival.hand_size for rival in rivals]) // len(rivals),
            *(len((leader := state.nations[best]).cities), leader.space, len(leader.advances)),
            any("military" in rival.advances for rival in rivals),
        ]
        measures.append((lead(points, seat, best), as_row(counts)))
    return measures
