"""Every action that a game can ever list. docs/civilization.md explains the verbs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from gamecore.engine import Action, act
from gamecore.games.civilization.rules import cities, conflict, movement, ships, taxes
from gamecore.games.civilization.rules.components import CALAMITIES, NON_TRADABLE, Components
from gamecore.games.civilization.rules.nation import CITY_POINTS
from gamecore.games.civilization.rules.terrain import MOST_AT_ONCE, Terrain, walks

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

_BARE = ("done", "anchor", "draw_ninth", "pass", "seal", "accept", "decline", "checkout", "pay")
_ON_AN_AREA = ("grow", "city", "reduce", "destroy", "seize", "raid", "quake", "march", "convert")
_COUNTS = range(1, MOST_AT_ONCE + 1)


def _on_the_board(terrain: Terrain) -> Iterator[Action]:
    for area in terrain.limit:
        yield from (act(verb, area) for verb in _ON_AN_AREA)
        yield from (act("city", area, share) for share in range(1, cities.IN_WILDERNESS // 2 + 1))
        yield from (act("quake", area, near) for near in terrain.adjacent[area])
        yield from (act("raze", area, left) for left in range(CITY_POINTS))
        yield from (act(verb, area, n) for verb in ("lose", "pick", "annex") for n in _COUNTS)
        yield from (act(verb, area, "city") for verb in ("pick", "annex"))
        for end in (*terrain.by_land[area], *terrain.by_road[area]):
            yield from walks(area, end)
    for port in terrain.by_sea:
        yield act("sail", port)
        if port not in terrain.open_seas:
            yield from (act("voyage", port), act("scrap", port))
            yield from (act(verb, port, way) for verb, ways in ships.PRICES.items() for way in ways)
    yield from (act("erupt", volcano) for volcano in terrain.volcanoes)
    yield from (act("flood", plain) for plain in terrain.plains)
    for nation, areas in terrain.starts.items():
        yield act("offer", nation)
        yield from (act("start", nation, area) for area in areas)
        yield from (act("assign", nation, amount) for amount in range(1, 11))


def _with_cards(components: Components) -> Iterator[Action]:
    yield from (act("buy", card) for card in components.advances)
    yield from (act("draw", card) for card in components.box)
    yield from (act("add", card) for card in components.box if card not in NON_TRADABLE)
    yield from (act("spare", card) for card in CALAMITIES)
    for card, commodity in components.commodities.items():
        yield from (act(verb, card) for verb in ("name", "claim", "want", "discard"))
        yield from (act("spend", card, n) for n in range(1, commodity.cards + 1))
        if commodity.mining == "yes":
            yield from (act("spend", card, n, "mining") for n in range(1, commodity.cards))


@lru_cache(maxsize=16)
def _listed(terrain: Terrain, components: Components) -> tuple[Action, ...]:
    return (
        *map(act, _BARE),
        *(act("seat", seat) for seat in range(terrain.players)),
        *(act("tax", rate) for rate in taxes.RATES),
        *(act("pillage", tokens) for tokens in range(conflict.MOST_PILLAGE + 1)),
        *(act("show", cards) for cards in range(4)),
        *(act("side", faction) for faction in ("first", "second")),
        *movement.LOADS,
        *movement.LANDINGS,
        *_with_cards(components),
        *_on_the_board(terrain),
    )


def every_action(state: CivilizationState) -> tuple[Action, ...]:
    return _listed(state.terrain, state.components)
