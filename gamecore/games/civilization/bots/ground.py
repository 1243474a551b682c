"""What a movement cannot change: the routes by land and sea, and what each area would keep."""

from functools import cache, lru_cache
from typing import NamedTuple

from gamecore.games.civilization.rules import CivilizationState, battle
from gamecore.games.civilization.rules.movement import (
    foreign_areas,
    ports_beyond,
    road_ends,
)
from gamecore.games.civilization.rules.terrain import Terrain, area_of

THRONG = 64  # More tokens than any nation has.
KEPT, GROWN = 4, 3  # Rough worths of a token. They only shape the moves that the net then rates.
SETTLER = KEPT + GROWN  # A token that is worth more where it stands is not moved just to spread.
ROUTES = 4  # To each port.
Route = tuple[tuple[str, ...], tuple[str, ...]]  # The ports from a ship's own on, and their areas.


class Ship(NamedTuple):
    port: str
    steps: int
    aboard: int = 0
    is_under_way: bool = False


@lru_cache(maxsize=4096)
def _routes(terrain: Terrain, port: str, steps: int, astronomy: bool) -> dict[str, list[Route]]:
    """Return a few ways to each area, shortest first, each with a call that the earlier ones lack."""
    found: dict[str, list[Route]] = {}
    calls_before: dict[str, list[set[str]]] = {}
    ways: list[tuple[str, ...]] = [(port,)]
    for way in ways:
        known = calls_before.setdefault(way[-1], [])
        if len(known) == ROUTES:
            continue
        calls = set(areas := tuple(map(area_of, way))) - terrain.open_seas
        if any(calls <= earlier for earlier in known):
            continue
        known.append(calls)
        if way[-1] not in terrain.open_seas:
            found.setdefault(areas[-1], []).append((way, areas))
        ways += [(*way, to) for to in ports_beyond(terrain, way[-1], steps + 1 - len(way), astronomy)]
    return found


@cache
def survivors(mine: int, theirs: int, limit: int, edge: int) -> tuple[int, int]:
    """Return the survivors of both sides. An `edge` is 1 if only the first has Metalworking, or -1."""
    left, _ = battle.outcome({1: mine, -1: theirs}, limit, [edge], None, [])
    return left[1], left[-1]


@cache
def _yields(limit: int, farms: bool, site: bool, rivals: int, edge: int) -> tuple[list[int], list[int]]:
    """Return how many of each number of tokens an area keeps, and a rough worth of leaving them there."""
    kept, worth = [], []
    for tokens in range(THRONG):
        mine, theirs = survivors(tokens, rivals, limit, edge)
        kept.append(mine := min(mine, limit + (farms and not theirs)))
        harm = min(rivals, limit) - min(theirs, limit)
        worth.append(KEPT * mine + GROWN * (min(mine, 2) + harm) + (1 + 2 * site) * bool(mine))
    return kept, worth


class Ground(dict[str, tuple[list[int], list[int]]]):
    """What a movement does not change. It holds the `_yields` of each area, once asked for."""

    def __init__(self, state: CivilizationState, seat: int) -> None:
        self.state, self.nation = state, state.nations[seat]
        self.rivals: dict[str, tuple[int, int]] = {}  # The strongest in each area: tokens and side.
        for index, side in enumerate(state.sides):
            for area, tokens in side.tokens.items() if index != seat else ():
                self.rivals[area] = max(self.rivals.get(area, (0, 0)), (tokens, index))
        self.walks = state.terrain.by_land
        if "roadbuilding" in self.nation.advances:
            foreign = foreign_areas(state, seat)
            self.walks = {a: (*near, *road_ends(state, a, foreign)) for a, near in self.walks.items()}

    def opposition(self, area: str) -> tuple[int, int]:
        """Return the rival tokens in an area, and the edge over them."""
        if area not in self.rivals:
            return 0, 0
        tokens, side = self.rivals[area]
        armed = "metalworking" in self.nation.advances, "metalworking" in self.state.sides[side].advances
        return tokens, armed[0] - armed[1]

    def __missing__(self, area: str) -> tuple[list[int], list[int]]:
        terrain, farms = self.state.terrain, "agriculture" in self.nation.advances
        if area in self.state.city_at:
            self[area] = _yields(0, False, False, 0, 0)
        else:
            self[area] = _yields(terrain.limit[area], farms, area in terrain.site, *self.opposition(area))
        return self[area]

    def routes(self, ship: Ship) -> dict[str, list[Route]]:
        return _routes(self.state.terrain, ship.port, ship.steps, "astronomy" in self.nation.advances)
