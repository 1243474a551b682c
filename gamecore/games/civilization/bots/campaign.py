"""A nation's whole movement: gather for some aims, by land and sea, then spread whoever is left."""

from collections.abc import Collection, Iterator
from copy import copy
from typing import NamedTuple, Self

from gamecore.engine import Action, act
from gamecore.games.civilization.bots.ground import SETTLER, THRONG, Ground, Route, Ship, survivors
from gamecore.games.civilization.rules import CivilizationState, battle
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.cities import ON_SITE, SUPPORT, city_cost
from gamecore.games.civilization.rules.movement import (
    ANCHOR,
    SHIP_HOLD,
    Voyage,
)
from gamecore.games.civilization.rules.reach import ship_steps
from gamecore.games.civilization.rules.stacks import NINTH_STACK_PRICE
from gamecore.games.civilization.rules.taxes import RATE
from gamecore.games.civilization.rules.terrain import MOST_AT_ONCE

LARGEST_FORCE = 14  # Tokens, for one aim.


class Aim(NamedTuple):
    kind: str  # To "found" a city, "sack" one, or "foil" a rival who has gathered for either.
    area: str
    need: int


class Campaign:
    """A movement in the making, from any point in it. `waiting` are the seats that move later."""

    def __init__(self, state: CivilizationState, waiting: Collection[int]) -> None:
        step = state.agenda[-1]
        self.state, self.seat, self.waiting = state, step.seat, waiting
        self.nation = nation = state.nations[step.seat]
        self.ground = Ground(state, step.seat)
        self.tokens, self.free = dict(sorted(nation.tokens.items())), dict(sorted(state.unmoved.items()))
        self.ships = [Ship(step.port, step.steps, nation.aboard, True)] if isinstance(step, Voyage) else []
        steps = ship_steps("cloth_making" in nation.advances)
        self.ships += [Ship(port, steps) for port in state.agenda[-1 - len(self.ships)].ships]
        self.aims: dict[str, Aim] = {}  # Their tokens are taken out of `tokens`.
        self.has_grant = "architecture" in nation.advances
        self.under_way: list[Action] = []  # What the ship under way does, which must come first.
        self.actions: list[Action] = []

    def copy(self) -> Self:
        twin = copy(self)
        twin.tokens, twin.free, twin.aims = self.tokens.copy(), self.free.copy(), self.aims.copy()
        twin.ships, twin.actions = self.ships[:], self.actions[:]
        return twin

    @property
    def cities(self) -> int:
        return len(self.nation.cities) + sum(aim.kind == "found" for aim in self.aims.values())

    def can_support(self, cities: int) -> bool:
        return sum(self.tokens.values()) + sum(ship.aboard for ship in self.ships) >= SUPPORT * cities

    # Aims.

    def _aim_at(self, area: str) -> Aim | None:
        state, owner = self.state, self.state.city_at.get(area)
        (rivals, edge), limit = self.ground.opposition(area), state.terrain.limit[area]
        side = self.ground.rivals[area][1] if rivals else None
        if owner is None:
            kind, bar = "found", city_cost(state, area)
            if rivals >= bar and side not in self.waiting and side != len(state.nations):
                kind = "foil"
        else:
            attacker, limit = self.seat if owner != self.seat or side is None else side, 0
            kind = "foil" if owner == self.seat else "sack"
            bar = 1 + battle.defenders(*("engineering" in state.sides[s].advances for s in (attacker, owner)))
        if kind == "foil":
            forces = (
                n for n in range(1, LARGEST_FORCE) if survivors(n, rivals, limit, edge)[1] < bar <= rivals
            )
        else:
            forces = (n for n in range(bar, LARGEST_FORCE + 1) if survivors(n, rivals, limit, edge)[0] >= bar)
        return Aim(kind, area, need) if (need := next(forces, 0)) else None

    def possible_aims(self) -> list[Aim]:
        """Return those that the nation could meet, the cheapest first."""
        reach, terrain, costs = self.tokens.copy(), self.state.terrain, []
        for area, tokens in self.free.items():
            for near in self.ground.walks[area]:
                reach[near] = reach.get(near, 0) + tokens
        for ship in self.ships:
            for area in self.ground.routes(ship):
                reach[area] = reach.get(area, 0) + SHIP_HOLD
        for area, tokens in reach.items():
            if area not in self.ground.rivals and area not in self.state.city_at:
                if tokens < city_cost(self.state, area) // (1 + self.has_grant) or not self.nation.city_stock:
                    continue
            elif area not in self.ground.rivals and area in self.nation.cities:
                continue
            if (aim := self._aim_at(area)) and (muster := self._muster(aim, tokens)):
                costs.append(
                    (muster[0] + 3 * aim.need + 2 * terrain.limit[area] * (aim.kind == "found"), aim)
                )
        return [aim for _, aim in sorted(costs)]

    def _grant(self, aim: Aim) -> int:
        """Return what the treasury can pay towards an aim, with Architecture."""
        is_due = self.has_grant and aim.kind == "found" and aim.area not in self.ground.rivals
        return min(aim.need // 2, self.nation.treasury) if is_due else 0

    def _muster(
        self, aim: Aim, at_most: int = THRONG
    ) -> tuple[int, dict[tuple[str, int], int], dict[int, Route]] | None:
        """Take the least missed tokens. Return their worth, their number by area and ship, and the routes."""
        target, ground, free, tokens = aim.area, self.ground, self.free, self.tokens
        need, there = aim.need - self._grant(aim), tokens.get(target, 0)
        if need > at_most:
            return None
        sources = [(area, -1) for area in ground.walks[target] if free.get(area)]
        served, routes, holds = {target, *ground.walks[target]}, dict[int, Route](), {-1: THRONG}
        missing = need - there
        for number, ship in enumerate(self.ships) if missing > 0 else ():
            best, route = -1, None
            for way in ground.routes(ship).get(target, ()):
                calls = [area for area in way[1] if area in free and area not in served]
                if (fares := sum([free[area] for area in set(calls)])) > best:
                    best, route = fares, way
            if route and (best or ship.aboard):
                routes[number], holds[number] = route, SHIP_HOLD - ship.aboard
                missing -= ship.aboard
                sources += [(area, number) for area in dict.fromkeys(route[1]) if free.get(area)]
                served.update(route[1])
        sources = [source for source in sources if source[0] != target]
        if sum([free[area] for area in {area for area, _ in sources}]) < missing:
            return None
        cost, taken, gone = ground[target][1][there], dict[tuple[str, int], int](), dict[str, int]()
        for _ in range(missing):
            least, choice = THRONG * THRONG, None
            for source in sources:
                area, ship_number = source
                if (left := gone.get(area, 0)) < free[area] and holds[ship_number]:
                    worth, n = ground[area][1], tokens[area] - left
                    is_new_ship = holds[ship_number] == SHIP_HOLD
                    if (loss := worth[n] - worth[n - 1] + 2 * is_new_ship) < least:
                        least, choice = loss, source
            if choice is None:
                return None
            cost, taken[choice] = cost + least, taken.get(choice, 0) + 1
            gone[choice[0]] = gone.get(choice[0], 0) + 1
            holds[choice[1]] -= 1
        return cost, taken, {number: route for number, route in routes.items() if holds[number] < SHIP_HOLD}

    def pursuing(self, aim: Aim) -> Self | None:
        """Return the campaign with one more aim, if the tokens suffice and the cities keep their support."""
        founds = aim.kind == "found"
        is_full = founds and self.cities == len(self.nation.cities) + self.nation.city_stock
        if is_full or aim.area in self.aims or not (muster := self._muster(aim)):
            return None
        (_, taken, routes), twin = muster, self.copy()
        twin.has_grant, twin.actions = self.has_grant and not self._grant(aim), []
        for (area, ship_number), tokens in taken.items():
            if ship_number < 0:
                twin._walk(area, aim.area, tokens)
        for number, route in routes.items():
            twin._sail(self.ships[number], route, [taken.pop((area, number), 0) for area in route[1]])
        twin.actions += self.actions  # The newest aim comes first, and so tells this plan from the others.
        twin.aims[aim.area] = aim
        extra = max(0, twin.tokens.get(aim.area, 0) - aim.need + self._grant(aim))
        twin.tokens[aim.area], twin.free[aim.area] = extra, min(extra, twin.free.get(aim.area, 0))
        return twin if twin.can_support(twin.cities) else None

    # Moving.

    def _shift(self, start: str, end: str, tokens: int) -> None:
        self.free[start] -= tokens
        self.tokens[start] -= tokens
        self.tokens[end] = self.tokens.get(end, 0) + tokens

    def _walk(self, start: str, end: str, tokens: int) -> None:
        self._shift(start, end, tokens)
        for gone in range(0, tokens, MOST_AT_ONCE):
            self.actions.append(act("walk", start, end, min(tokens - gone, MOST_AT_ONCE)))

    def _sail(self, ship: Ship, route: Route, loads: list[int]) -> None:
        """Take on so many tokens at each call, or land them if negative. At the last all go ashore."""
        (ports, areas), actions = route, [] if ship.is_under_way else [act("voyage", ship.port)]
        self.tokens[areas[-1]] = self.tokens.get(areas[-1], 0) + ship.aboard
        for area, tokens, onward in zip(areas, loads, ports[1:], strict=False):
            if tokens > 0:
                self._shift(area, areas[-1], tokens)
            elif tokens:
                self.tokens[area] = self.tokens.get(area, 0) - tokens
                self.tokens[areas[-1]] += tokens
            actions += [act("load" if tokens > 0 else "land", abs(tokens))] * bool(tokens)
            actions.append(act("sail", onward))
        self.ships.remove(ship)
        if ship.is_under_way:
            self.under_way = [*actions, ANCHOR]
        else:
            self.actions += [*actions, ANCHOR]

    def _change(self, area: str, tokens: int) -> tuple[int, int]:
        """Return what so many more tokens in an area add to those kept, and to their worth."""
        if area in self.aims:
            return 0, 0
        (kept, worth), there = self.ground[area], self.tokens.get(area, 0)
        return kept[there + tokens] - kept[there], worth[there + tokens] - worth[there]

    def _spare(self, area: str) -> int:
        """Return the tokens that may still move, and would be lost where they are."""
        if not (free := self.free.get(area, 0)) or area in self.aims:
            return free
        worth, there = self.ground[area][1], self.tokens[area]
        return min(free, there - worth.index(worth[there]))

    def _spread_from(self, area: str, headroom: int) -> int:
        while free := self.free[area]:
            best, spare = (0.0, "", 0, 0), self._spare(area)
            lost, cost = self._change(area, -1)
            if -cost > SETTLER:
                break
            for near in self.ground.walks[area]:
                for tokens in range(1, max(spare, 1) + 1) if near in self.ground.rivals else (1,):
                    kept, worth = self._change(near, tokens)
                    if (worth + cost) / tokens > best[0] and kept + lost <= max(headroom, 0):
                        best = (worth + cost) / tokens, near, min(tokens, free), kept + lost
            if not best[0]:
                break
            self._walk(area, best[1], best[2])
            headroom -= best[3]
        return headroom

    def _push_from(self, area: str, headroom: int) -> int:
        """Send spare tokens to a full area, whose own tokens move on."""
        for near in self.ground.walks[area] if headroom > 0 and self._spare(area) else ():
            for far in self.ground.walks[near] if self.free.get(near) and near not in self.aims else ():
                while headroom > 0 and self.free[near] and self._spare(area) and self._change(far, 1)[0] > 0:
                    self._walk(near, far, 1)
                    self._walk(area, near, 1)
                    headroom -= 1
        return headroom

    def _ferry(self, ship: Ship, headroom: int) -> int:
        spare = {area: n for area in self.free if (n := self._spare(area))}
        if not (spare or ship.is_under_way):
            return headroom
        best: tuple[float, Route, list[int], int] | None = None
        for end, ways in self.ground.routes(ship).items():
            if not (ship.is_under_way or self._change(end, 1)[0] > 0):
                continue
            for route in ways[:3]:
                aboard, loads, gain, landed = ship.aboard, [], -len(route[0]) / 8, 0
                for call, area in enumerate(route[1]):
                    tokens = 0
                    if area in route[1][:call] or area in self.state.terrain.open_seas:
                        pass
                    elif area in spare and area != end:
                        tokens = min(spare[area], SHIP_HOLD - aboard)
                    elif aboard:
                        most = aboard if area == end else min(aboard - 1, 2)
                        kept, worth = self._change(area, most := max(0, min(most, headroom - landed)))
                        tokens = -min(most, max(kept, 0)) if area != end else 0
                        gain, landed = gain + worth * (kept > 0), landed + max(kept, 0)
                    aboard += tokens
                    loads.append(tokens)
                if (gain > 0 or ship.is_under_way) and (best is None or gain > best[0]):
                    best = gain, route, loads, landed
        if best:
            self._sail(ship, best[1], self._needed(best[2], ship.aboard, best[1][1][-1]))
        return headroom - (best[3] if best else 0)

    def _needed(self, loads: list[int], aboard: int, end: str) -> list[int]:
        """Leave ashore the last tokens that would only be lost at the end. Another ship may have a use."""
        worths = [self._change(end, tokens)[1] for tokens in range(aboard + sum(loads) + 1)]
        excess = len(worths) - 1 - worths.index(max(worths))
        for call in reversed(range(len(loads))):
            fewer = min(excess, max(loads[call], 0))
            loads[call], excess = loads[call] - fewer, excess - fewer
        return loads

    def _dump(self, excess: int) -> None:
        """Walk tokens to where they are lost, so that the stock can pay the tax."""
        for area in sorted(self.free, key=lambda area: -self.tokens[area]):
            while excess > 0 and self.free[area] and self._change(area, -1)[0] < 0:
                if not (ends := [near for near in self.ground.walks[area] if self._change(near, 1)[0] <= 0]):
                    break
                self._walk(area, ends[0], 1)
                excess -= 1

    def finished(self, hoard: int) -> list[Action]:
        """Return every action to the end, forced ones too. `hoard` is what will stay in the treasury."""
        twin, advances = self.copy(), self.nation.advances
        rate = 0 if "democracy" in advances else RATE
        headroom = self.state.terrain.tokens - hoard - rate * self.cities
        headroom -= sum([self.ground[a][0][n] for a, n in self.tokens.items() if a not in self.aims])
        twin.actions = []
        if twin.ships and twin.ships[0].is_under_way:
            headroom = twin._ferry(twin.ships[0], headroom)
        for way in (twin._spread_from, twin._push_from):
            for area in sorted(self.free, key=lambda area: len(self.ground.walks[area])):
                headroom = way(area, headroom) if twin.free[area] else headroom
        for ship in twin.ships[:]:
            headroom = twin._ferry(ship, headroom)
        twin._dump(-headroom)
        return [*twin.under_way, *_joined([*self.actions, *twin.actions]), DONE]


def _joined(actions: list[Action]) -> Iterator[Action]:
    """Make one walk of those between the same areas."""
    walkers: dict[tuple[str, str], int] = {}
    for action in actions:
        if action.verb == "walk":
            walkers[action.args[:2]] = walkers.get(action.args[:2], 0) + action.args[2]
    for action in actions:
        if action.verb != "walk":
            yield action
        elif tokens := walkers.pop(action.args[:2], 0):
            for gone in range(0, tokens, MOST_AT_ONCE):
                yield act("walk", *action.args[:2], min(tokens - gone, MOST_AT_ONCE))


def _chain(start: Campaign, aims: list[Aim], most: int) -> list[Campaign]:
    """Return a campaign, and what becomes of it as it takes up each aim that it still can."""
    chain = [start]
    for aim in aims:
        if len(chain) <= most and (longer := chain[-1].pursuing(aim)):
            chain.append(longer)
    return chain


def movements(state: CivilizationState, waiting: Collection[int]) -> Iterator[list[Action]]:
    """Yield a dozen ways to finish the movement, at most. The first is a sound one."""
    start = Campaign(state, waiting)
    aims, nation = start.possible_aims(), start.nation
    found, sack, foil = ([aim for aim in aims if aim.kind == kind] for kind in ("found", "sack", "foil"))
    saved = nation.treasury % NINTH_STACK_PRICE
    hoard = saved * (len(nation.cities) < 4)  # A larger nation will buy something, and pay with its treasury.
    guarded = _chain(start, foil, 3)[-1]
    builders = _chain(guarded, found, 4)
    yield builders[-1].finished(hoard)
    others = [*builders[-2::-1], *_chain(builders[-1], sack, 2)[1:]]
    if guarded is not start:
        others.append(_chain(start, found, 4)[-1])
    for aim in (*sack[:2], *found[1:3]):
        if (first := guarded.pursuing(aim)) and aim.area not in builders[-1].aims:
            others.append(_chain(first, found, 4 if aim.kind == "sack" else len(builders) - 2)[-1])
    for campaign in {tuple(sorted(each.aims)): each for each in others}.values():
        yield campaign.finished(hoard)
    if hoard != saved and nation.stock < RATE * builders[-1].cities + ON_SITE:
        yield builders[-1].finished(saved)
