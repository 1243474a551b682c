"""Where to walk, sail and build. The plan is made afresh at every decision, so the bot keeps no memory."""

from gamecore.engine import Action, act
from gamecore.games.civilization.rules import CivilizationState, battle
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.cities import ON_SITE, SUPPORT, city_cost
from gamecore.games.civilization.rules.movement import ANCHOR, SHIP_HOLD, Voyage, courses
from gamecore.games.civilization.rules.reach import ship_steps
from gamecore.games.civilization.rules.ships import PRICES, Ships
from gamecore.games.civilization.rules.stacks import NINTH_STACK_PRICE
from gamecore.games.civilization.rules.taxes import RATE
from gamecore.games.civilization.rules.terrain import MOST_AT_ONCE, area_of


class Plan:
    """One nation's reading of the board: where its tokens have room, and where cities are under way."""

    def __init__(self, state: CivilizationState, seat: int) -> None:
        self.state, self.seat, self.terrain = state, seat, state.terrain
        self.nation = nation = state.nations[seat]
        self.rivals: dict[str, int] = {}
        for side in state.sides:
            for area, tokens in side.tokens.items() if side is not nation else ():
                self.rivals[area] = self.rivals.get(area, 0) + tokens
        self.gathered: dict[str, int] = {}  # Tokens held back in an area for a city or an attack.
        for area, tokens in sorted(nation.tokens.items(), key=lambda item: -item[1]):
            if tokens >= ON_SITE and tokens >= (need := self.need(area)) > 0 and self.can_spare(need):
                self.gathered[area] = need

    def need(self, area: str) -> int:
        """Return the tokens that would found a city in an area, or sack one; 0 if that is not wanted."""
        owner, rivals = self.state.city_at.get(area), self.rivals.get(area, 0)
        if owner is None:
            return city_cost(self.state, area) + rivals if self.nation.city_stock > len(self.gathered) else 0
        if (
            owner == self.seat
            or len(self.nation.cities) >= len(self.state.sides[owner].cities) > 0 < self.nation.stock
        ):
            return 0
        engineers = ("engineering" in side.advances for side in (self.nation, self.state.sides[owner]))
        return battle.defenders(*engineers) + 2 + rivals

    def can_spare(self, tokens: int) -> bool:
        left = self.nation.population + self.nation.aboard - sum(self.gathered.values()) - tokens
        return left >= SUPPORT * (len(self.nation.cities) + len(self.gathered) + 1) + 3

    def room(self, area: str) -> int:
        """Return how many of the nation's tokens an area could keep."""
        if area in self.gathered:
            return self.gathered[area]
        if area in self.state.city_at:
            return 0
        limit = self.terrain.limit[area]
        if rivals := self.rivals.get(area, 0):
            return limit + rivals if self.nation.tokens.get(area, 0) > rivals else max(0, limit - rivals)
        return limit + ("agriculture" in self.nation.advances)

    def vacancy(self, area: str) -> int:
        return max(0, self.room(area) - self.nation.tokens.get(area, 0))

    def surplus(self, area: str) -> int:
        return max(0, self.nation.tokens.get(area, 0) - self.room(area))

    def spare(self, area: str) -> int:
        return min(self.surplus(area), self.state.unmoved[area]) if area in self.state.unmoved else 0

    def headroom(self) -> int:
        """Return how many more tokens may stay on the board if the next tax is to be paid."""
        nation = self.nation
        settled = sum(min(n, self.room(a)) for a, n in nation.tokens.items() if a not in self.gathered)
        hoard = nation.treasury % NINTH_STACK_PRICE
        return self.terrain.tokens - hoard - RATE * (len(nation.cities) + len(self.gathered)) - settled

    def gather(self) -> Action | None:
        """Walk towards the city that is nearest to being possible."""
        tokens, by_land = self.nation.tokens, self.terrain.by_land
        free = {a: min(n, tokens[a] - self.gathered.get(a, 0)) for a, n in self.state.unmoved.items()}
        within_reach: dict[str, int] = {}
        for area, count in free.items():
            for near in by_land[area]:
                within_reach[near] = within_reach.get(near, 0) + count
        targets = [
            (need > ON_SITE + 2, need - tokens.get(area, 0), self.terrain.limit[area], area)
            for area, count in within_reach.items()
            if count + tokens.get(area, 0) >= ON_SITE
            and 0 < (need := self.need(area)) - tokens.get(area, 0) <= count
            and self.can_spare(need if need <= ON_SITE + 2 else need + 4)
        ]
        if not targets:
            return None
        _, missing, _, target = min(targets)
        source = max((a for a in by_land[target] if free.get(a)), key=lambda a: (self.spare(a), free[a]))
        return act("walk", source, target, min(missing, self.spare(source) or 1, free[source], MOST_AT_ONCE))

    def spread(self) -> Action | None:
        """Walk tokens that would starve to where there is room, or failing that into a fight."""
        tokens, headroom, options = self.nation.tokens, self.headroom(), []
        for area, unmoved in self.state.unmoved.items():
            spare = self.spare(area)
            for near in self.terrain.by_land[area]:
                empty, rivals = near not in tokens, self.rivals.get(near, 0)
                if headroom < 0:  # Tokens in a city go back to stock, in time for the tax.
                    if near in self.nation.cities and not self.surplus(area) and area not in self.gathered:
                        options.append((tokens[area], area, near, min(unmoved, -headroom)))
                elif spare and headroom and (room := self.vacancy(near)):
                    options.append(
                        (
                            10 + 5 * empty + 2 * (near in self.terrain.site) + room,
                            area,
                            near,
                            min(spare, room, 2),
                        )
                    )
                elif spare and rivals and near not in self.state.city_at and not self.surplus(near):
                    if tokens.get(near, 0) + spare > rivals:
                        options.append((1, area, near, spare))
                elif headroom and empty and self.state.turn < 4 and tokens[area] > 1 and self.vacancy(near):
                    options.append((self.vacancy(near), area, near, 1))
        if not options:
            return None
        _, area, near, count = max(options)
        return act("walk", area, near, min(count, MOST_AT_ONCE))

    def welcome(self, area: str, tokens: int) -> int:
        """Return how many of so many tokens are of use in an area; a new city takes all it needs."""
        missing = ON_SITE - self.nation.tokens.get(area, 0)
        if 0 < missing <= tokens and self.need(area) == ON_SITE and self.can_spare(ON_SITE):
            return missing
        return min(tokens, self.vacancy(area))

    def overseas_room(self, port: str) -> int:
        steps = ship_steps("cloth_making" in self.nation.advances)
        areas = {area_of(end) for end in courses(self.state, self.seat, port, steps)} - {area_of(port)}
        return sum(self.welcome(area, 3) for area in areas.difference(self.terrain.by_land[area_of(port)]))


def move(state: CivilizationState, seat: int, legal: list[Action]) -> Action:
    plan = Plan(state, seat)
    voyage = legal[-1] if legal[-1].verb == "voyage" else None
    return plan.gather() or voyage or plan.spread() or DONE


def sail(state: CivilizationState, step: Voyage, legal: list[Action]) -> Action:
    plan, aboard, here = Plan(state, step.seat), state.nations[step.seat].aboard, area_of(step.port)
    ways = courses(state, step.seat, step.port, step.steps)
    ashore = here not in state.terrain.open_seas
    extra = min(plan.spare(here), SHIP_HOLD - aboard) if ashore else 0
    if extra and any(plan.welcome(area_of(end), aboard + extra) for end in ways if end != step.port):
        return act("load", extra)

    def appeal(end: str) -> float:
        area = area_of(end)
        if not aboard:
            return plan.spare(area) * (0 < len(ways[end]) < step.steps) - len(ways[end]) / 10
        wanted = plan.welcome(area, aboard)
        founds = wanted > plan.vacancy(area)
        return (
            min(wanted, 2)
            + 5 * founds
            + bool(wanted) * (area in state.terrain.site)
            - len(ways[end]) * 0.7 * bool(wanted) / 2
        )

    best = max(ways, key=appeal)
    if ways[best] and (appeal(best) > 0 or not ashore):
        return act("sail", ways[best][0])
    landing = plan.welcome(here, aboard)
    return act("land", landing) if 0 < landing < aboard else ANCHOR


def shipyard(state: CivilizationState, step: Ships, legal: list[Action]) -> Action:
    plan, nation = Plan(state, step.seat), state.nations[step.seat]
    if step.unpaid:
        port = step.unpaid[0]
        useful = plan.overseas_room(port) > 0 or nation.treasury > nation.stock
        ways = ["treasury", *["levy"] * (nation.tokens.get(area_of(port), 0) > 2)] if useful else []
        return next((keep for way in ways if (keep := act("keep", port, way)) in legal), act("scrap", port))
    nearby = {near for area in nation.tokens for near in state.terrain.by_land[area]}
    crowded = sum(map(plan.surplus, nation.tokens)) >= sum(map(plan.vacancy, nearby))
    if len(nation.ships) >= 2 * crowded + (nation.treasury >= 4):
        return DONE

    def passengers(build: Action) -> int:
        area, levy = area_of(build.args[0]), PRICES["build"][build.args[1]][1]
        return plan.surplus(area) + (nation.tokens.get(area, 0) > 3) - levy

    builds = [a for a in legal if a.verb == "build" and a.args[0] not in nation.ships and passengers(a) > 0]
    builds.sort(key=passengers, reverse=True)
    return next((build for build in builds[:4] if plan.overseas_room(build.args[0]) >= 2), DONE)


def build_city(state: CivilizationState, seat: int, legal: list[Action]) -> Action:
    plan, nation = Plan(state, seat), state.nations[seat]
    kept = {
        area: min(n, state.terrain.limit[area])
        for area, n in nation.tokens.items()
        if area not in state.city_at
    }
    builds = [
        build
        for build in legal
        if build != DONE and sum(kept.values()) - kept[build.args[0]] >= SUPPORT * (len(nation.cities) + 1)
    ]
    return max(
        builds,
        key=lambda b: (b.args[0] in plan.gathered, b.args[0] in state.terrain.site, b.args[1:]),
        default=DONE,
    )
