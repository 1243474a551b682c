"""A nation's go in the movement phase: walks, and voyages one border at a time (C-38 to C-47)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.civilization.rules.choice import DONE, Choice, Count, fits
from gamecore.games.civilization.rules.nation import add
from gamecore.games.civilization.rules.reach import ship_steps
from gamecore.games.civilization.rules.terrain import MOST_AT_ONCE, Terrain, area_of, walks

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

SHIP_HOLD = 5  # C-44
ANCHOR = act("anchor")
LOADS = [act("load", tokens) for tokens in range(1, SHIP_HOLD + 1)]
LANDINGS = [act("land", tokens) for tokens in range(1, SHIP_HOLD + 1)]


def foreign_areas(state: CivilizationState, seat: int) -> set[str]:
    return {
        area
        for other, side in enumerate(state.sides)
        if other != seat
        for area in (*side.tokens, *side.cities)
    }


def road_ends(state: CivilizationState, area: str, foreign: set[str]) -> list[str]:
    """Return where a road leads from `area` through an area with nobody else in it (C-40)."""
    return [end for end, between in state.terrain.by_road[area].items() if not foreign.issuperset(between)]


def ports_beyond(terrain: Terrain, port: str, steps: int, astronomy: bool) -> list[str]:
    """Return where a ship with `steps` left may go next. It needs a step to leave open sea again (C-46)."""
    if not steps:
        return []
    if steps > 1 and astronomy:
        return terrain.by_sea[port]
    return [there for there in terrain.by_sea[port] if there not in terrain.open_seas]


def next_ports(state: CivilizationState, seat: int, port: str, steps: int) -> list[str]:
    return ports_beyond(state.terrain, port, steps, "astronomy" in state.nations[seat].advances)


def courses(state: CivilizationState, seat: int, port: str, steps: int) -> Mapping[str, Sequence[str]]:
    """Return a shortest course to each port where a ship with `steps` left could stop."""
    return _courses(state.terrain, port, steps, "astronomy" in state.nations[seat].advances)


@lru_cache(maxsize=4096)
def _courses(terrain: Terrain, port: str, steps: int, astronomy: bool) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {port: ()}
    waiting = [port]
    for here in waiting:
        for there in ports_beyond(terrain, here, steps - len(found[here]), astronomy):
            if there not in found:
                found[there] = (*found[here], there)
                waiting.append(there)
    return {end: course for end, course in found.items() if end not in terrain.open_seas}


def _too_few(state: CivilizationState, seat: int, area: str, tokens: int) -> Refusal | None:
    there, free = state.nations[seat].tokens.get(area, 0), state.unmoved.get(area, 0)
    if tokens > there:
        return Refusal("C-38", "refusal.tokens", need=tokens, have=there, area=area)
    return Refusal("C-39", "refusal.already_moved", free=free, area=area) if tokens > free else None


class BeginMove(Automatic, frozen=True):
    owner: int

    def run(self, state: CivilizationState) -> None:
        nation = state.nations[self.owner]
        state.unmoved = nation.tokens.copy()  # CR-07
        state.agenda.append(Move(self.owner, nation.ships))


class Move(Choice, frozen=True):
    rule = "C-38"
    ships: tuple[str, ...]  # The ports of those that have not sailed.

    def actions(self, state: CivilizationState) -> list[Action]:
        actions, menus = [DONE], state.terrain.walk_menus
        for group in state.unmoved.items():
            actions += menus[group]
        if "roadbuilding" in state.nations[self.seat].advances:
            foreign = foreign_areas(state, self.seat)
            for area, tokens in state.unmoved.items():
                for end in road_ends(state, area, foreign):
                    actions += walks(area, end)[:tokens]
        if self.ships:
            actions += [act("voyage", port) for port in dict.fromkeys(self.ships)]
        return actions

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        if fits(action, "voyage", str):
            return Refusal("C-42", "refusal.no_ship", port=action.args[0])
        if fits(action, "sail", str):
            steps = ship_steps("cloth_making" in state.nations[self.seat].advances)
            return Refusal("C-42", "refusal.no_voyage", steps=steps)
        if fits(action, "load", int) or fits(action, "land", int):
            return Refusal("C-44", "refusal.not_under_way")
        if not fits(action, "walk", str, str, int):
            return None
        (start, end, tokens), terrain = action.args, state.terrain
        if stray := [area for area in (start, end) if area not in terrain.limit]:
            return Refusal("C-09", "refusal.not_land", area=stray[0])
        if refusal := _too_few(state, self.seat, start, tokens):
            return refusal
        if not 1 <= tokens <= MOST_AT_ONCE:
            return Refusal("C-38", "refusal.at_once", most=MOST_AT_ONCE)
        if end not in terrain.by_road[start]:
            return Refusal("C-39", "refusal.no_border", start=start, end=end)
        if "roadbuilding" not in state.nations[self.seat].advances:
            return Refusal("C-40", "refusal.needs", advance="roadbuilding")
        return Refusal("C-40", "refusal.road_blocked", areas=terrain.by_road[start][end])

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation = state.nations[self.seat]
        if action.verb == "walk":
            start, end, tokens = action.args
            add(state.unmoved, start, -tokens)
            add(nation.tokens, start, -tokens)
            add(nation.tokens, end, tokens)  # C-41
            state.agenda.append(self)
            if state.journal:
                rule = "C-39" if end in state.terrain.by_land[start] else "C-40"
                state.tell(rule, "walk", self.seat, tokens=tokens, start=start, end=end)
        elif action.verb == "voyage":
            port, steps = action.args[0], ship_steps("cloth_making" in nation.advances)
            state.agenda += [Move(self.seat, without(self.ships, port)), Voyage(self.seat, port, steps)]
        else:
            state.unmoved = {}
            state.tell("C-38", "moved", self.seat)


class Voyage(Choice, frozen=True):
    rule = "C-44"
    port: str
    steps: Count  # Left.

    def actions(self, state: CivilizationState) -> list[Action]:
        actions = [act("sail", port) for port in next_ports(state, self.seat, self.port, self.steps)]
        if self.port in state.terrain.open_seas:
            return actions
        if not actions:
            return [ANCHOR]
        aboard = state.nations[self.seat].aboard
        room = min(SHIP_HOLD - aboard, state.unmoved.get(area_of(self.port), 0))
        return [ANCHOR, *actions, *LOADS[:room], *LANDINGS[:aboard]]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        nation, terrain, area = state.nations[self.seat], state.terrain, area_of(self.port)
        if fits(action, "sail", str):
            there = action.args[0]
            if there not in terrain.by_sea[self.port]:
                reached = {
                    area_of(end) for port in terrain.ports.get(area, ()) for end in terrain.by_sea[port]
                }
                if area_of(there) in reached:
                    return Refusal("C-47", "refusal.other_coast", ports=terrain.by_sea[self.port])
                return Refusal("C-43", "refusal.no_water", start=self.port, end=there)
            if "astronomy" not in nation.advances:
                return Refusal("C-46", "refusal.needs", advance="astronomy")
            return Refusal("C-46", "refusal.stop_at_sea")
        if area in terrain.open_seas:
            return Refusal("C-46", "refusal.stop_at_sea")
        if fits(action, "load", int):
            full = Refusal("C-44", "refusal.hold", most=SHIP_HOLD, aboard=nation.aboard)
            return _too_few(state, self.seat, area, action.args[0]) or full
        if fits(action, "land", int):
            return Refusal("C-44", "refusal.hold", most=SHIP_HOLD, aboard=nation.aboard)
        return None

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation, area, verb = state.nations[self.seat], area_of(self.port), action.verb
        if verb == "sail":
            there = action.args[0]
            nation.ships = tuple(sorted((*without(nation.ships, self.port), there)))
            state.agenda.append(Voyage(self.seat, there, self.steps - 1))
            if state.journal:
                state.tell(
                    "C-46" if there in state.terrain.open_seas else "C-42", "sail", self.seat, port=there
                )
            return
        tokens = nation.aboard if verb == "anchor" else action.args[0]  # C-45
        if verb == "load":
            add(state.unmoved, area, -tokens)
        ashore = -tokens if verb == "load" else tokens
        add(nation.tokens, area, ashore)
        nation.aboard -= ashore
        if verb != "anchor":
            state.agenda.append(self)
        if tokens and state.journal:
            state.tell("C-44", "load" if verb == "load" else "land", self.seat, tokens=tokens, area=area)
