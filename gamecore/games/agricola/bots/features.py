"""A view of Agricola in numbers, for programs that learn."""

from collections import Counter
from collections.abc import Sequence

from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.calendar import next_harvest
from gamecore.games.agricola.rules.farmyard import BIT, YARD, YARD_EDGES, names_of
from gamecore.games.agricola.rules.goods import BONUS, CROPS, GOODS, MATERIALS, TILES
from gamecore.games.agricola.rules.player import Player
from gamecore.study.numbering import Features, counts

PHASES = ("setup", "start", "work", "home", "harvest", "fields", "feeding", "breeding", "end")
ADDED = list(BIT)[len(YARD) :]
LAYERS = ("rooms", "fields", "forests", "moors", "blocked", "stables", "fenced")
FAMILY = ("people", "at_home", "sick", "newborns", "begging")


def _farm(player: Player, names: Sequence[str] = YARD) -> list[list[int]]:
    """Return a layer of these spaces for each kind of tile, each crop, and what lies covered."""
    layers = [
        [int(bool(getattr(player, layer) & bit)) for bit in map(BIT.__getitem__, names)] for layer in LAYERS
    ]
    for crop in CROPS:
        layers.append(counts({at: n for at, (kind, n) in player.crops.items() if kind == crop}, names))
    return [*layers, counts([at for at, _ in player.covered], names)]


def _promised(player: Player) -> list[int]:
    due: Counter[str] = Counter()
    for delivery in player.deliveries:
        due[delivery.good] += delivery.amount
    return counts(due, (*GOODS, *TILES))


def features(state: AgricolaState, seats: list[int]) -> Features:
    components, players = state.components, [state.players[seat] for seat in seats]
    cards, spaces, specials = components.cards, components.spaces, components.special_cards
    return {
        "round": [state.round, next_harvest(state.round) - state.round],
        "phase": counts([state.phase], PHASES),
        "starting_player": counts([state.starting_player], seats),
        "farm": [_farm(player) for player in players],
        "fences": [[player.fences >> edge & 1 for edge in range(len(YARD_EDGES))] for player in players],
        "house": [counts([player.house], MATERIALS) for player in players],
        "family": [[getattr(player, name) for name in FAMILY] for player in players],
        "visitors": [[player.guests, player.lodgers] for player in players],
        "added_spaces": [[counts(names_of(player.land), ADDED), *_farm(player, ADDED)] for player in players],
        "goods": [counts(player.goods, (*GOODS, BONUS)) for player in players],
        "growing": [[player.growing(crop) for crop in CROPS] for player in players],
        "promised": [_promised(player) for player in players],
        "hand": [counts(player.hand, cards) for player in players],
        "hand_size": [len(player.hand) for player in players],
        "played": [counts(player.played, cards) for player in players],
        "unlit": counts([card for player in players for card in player.unlit], cards),
        "notes": counts({card: n for player in players for card, n in player.notes.items()}, cards),
        "majors": counts([pile[0] for pile in state.majors if pile], components.pile_of),
        "open_spaces": counts(list(state.open_spaces), spaces),
        "piles": counts(state.piles, spaces),
        "added_goods": counts({space: sum(goods.values()) for space, goods in state.added.items()}, spaces),
        "occupants": [[state.occupants.get(space, ()).count(seat) for space in spaces] for seat in seats],
        "specials": counts(list(state.specials), specials),
        "specials_used": [[state.specials.get(card, ()).count(seat) for card in specials] for seat in seats],
    }
