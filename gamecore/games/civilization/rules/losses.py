"""Paying a loss of unit points, exactly if that can be done (C-90, C-91, CR-27, CR-28)."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from gamecore.engine import Action, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.civilization.rules.choice import Choice, Count, fits
from gamecore.games.civilization.rules.cities import reduced_size
from gamecore.games.civilization.rules.nation import CITY_POINTS, add
from gamecore.games.civilization.rules.terrain import MOST_AT_ONCE

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

# What takes the points. "loyal" and "rebel" are the factions of a Civil War, which lose to Military.
Cause = Literal["famine", "flood", "epidemic", "loyal", "rebel"]


@dataclass(slots=True)
class Exposed:
    """The units with which a loss can be paid."""

    tokens: dict[str, int]
    cities: dict[str, int]  # The most tokens that each may leave.
    stock: int
    floor: int  # The fewest tokens that a city must leave.

    def can_pay(self, points: int, tokens: int, sizes: list[int], stock: int) -> bool:
        """Say whether tokens, and cities that may leave `sizes` (largest first), can make just `points`."""
        most_left = 0
        for cities in range(len(sizes) + 1):
            if cities:
                most_left += sizes[cities - 1]
            owed = points - CITY_POINTS * cities  # By tokens, before any are left in the cities' place.
            if -owed <= stock and max(0, owed + cities * self.floor) <= min(tokens, owed + most_left):
                return True
        return False

    def sizes(self, but: str = "") -> list[int]:
        return sorted((size for area, size in self.cities.items() if area != but), reverse=True)

    @property
    def most(self) -> int:
        tokens = sum(self.tokens.values())
        cities = min(len(self.cities), self.stock + tokens) if self.floor else len(self.cities)
        return tokens + (CITY_POINTS - self.floor) * cities

    def due(self, points: int) -> int:
        """Return the loss that is really suffered when `points` are asked (C-91, CR-27)."""
        tokens, sizes, most = sum(self.tokens.values()), self.sizes(), self.most
        return next((n for n in range(points, most) if self.can_pay(n, tokens, sizes, self.stock)), most)

    def after(self, action: Action) -> Exposed:
        """Return the units that are left to pay with after `lose` or `raze`."""
        (area, number), tokens, cities = action.args, self.tokens.copy(), self.cities.copy()
        if action.verb == "raze":
            del cities[area]
            return Exposed(tokens, cities, self.stock - number, self.floor)
        add(tokens, area, -number)
        return Exposed(tokens, cities, self.stock + number, self.floor)

    def most_from(self, front: tuple[str, ...], due: int) -> int:
        """Return the most that the areas of `front` can give in a payment of just `due` (C-139)."""
        near_tokens = sum(n for area, n in self.tokens.items() if area in front)
        far_tokens = sum(self.tokens.values()) - near_tokens
        near = sorted((size for area, size in self.cities.items() if area in front), reverse=True)
        far = sorted((size for area, size in self.cities.items() if area not in front), reverse=True)
        most = 0
        for here, there in product(range(len(near) + 1), range(len(far) + 1)):  # The cities that go.
            owed = due - CITY_POINTS * (here + there)  # By tokens, less those left in the cities' place.
            share = min(near_tokens, owed + sum(far[:there]))
            if -owed <= self.stock and -share <= sum(near[:here]) and owed - share <= far_tokens:
                most = max(most, CITY_POINTS * here + share)
        return most


def points_paid(action: Action) -> int:
    """Return the unit points that `lose` or `raze` gives up."""
    tokens: int = action.args[1]
    return tokens if action.verb == "lose" else CITY_POINTS - tokens


def faction_units(state: CivilizationState, owner: int, rebel: bool) -> tuple[dict[str, int], list[str]]:
    """Return the tokens and cities of one faction of a Civil War."""
    if rebel:
        return dict(sorted(state.rebel_tokens.items())), sorted(state.rebel_cities)
    nation, rebels = state.nations[owner], state.rebel_tokens
    tokens = {area: n - rebels.get(area, 0) for area, n in sorted(nation.tokens.items())}
    return {a: n for a, n in tokens.items() if n}, [a for a in nation.cities if a not in state.rebel_cities]


def exposed(state: CivilizationState, owner: int, cause: str, areas: tuple[str, ...] = ()) -> Exposed:
    nation, floor = state.nations[owner], int(cause == "epidemic")  # C-162
    tokens, cities = faction_units(state, owner, cause == "rebel")
    if cause == "flood":  # C-145
        cities = [area for area in cities if state.terrain.site.get(area) != "black"]
        tokens = {area: n for area, n in tokens.items() if area in areas}
        cities = [area for area in cities if area in areas]
    return Exposed(
        {area: n - floor for area, n in tokens.items() if n > floor},
        {area: min(reduced_size(state, owner, area), CITY_POINTS - 1) for area in cities},
        nation.stock,
        floor,
    )


class Lose(Choice, frozen=True):
    rule = "C-90"
    owner: int
    points: Count
    cause: Cause
    areas: tuple[str, ...] = ()  # The flood plain, or the front between two factions.

    def actions(self, state: CivilizationState) -> list[Action]:
        units = exposed(state, self.owner, self.cause, self.areas)
        exact, front = self._exact(units), self.areas
        if self.cause not in ("loyal", "rebel") or len(exact) < 2:
            return exact
        # A faction pays as much at the front as the exact loss allows, and pays that first (C-139).
        due = units.due(self.points)
        most = units.most_from(front, due)
        best = [
            action
            for action in exact
            if units.after(action).most_from(front, due - points_paid(action))
            == most - points_paid(action) * (action.args[0] in front)
        ]
        return [action for action in best if action.args[0] in front] or best

    def _exact(self, units: Exposed) -> list[Action]:
        """Return the first parts of every payment that comes to just the loss due."""
        due, tokens, sizes, stock = (
            units.due(self.points),
            sum(units.tokens.values()),
            units.sizes(),
            units.stock,
        )
        counts = [
            n
            for n in range(1, min(due, MOST_AT_ONCE) + 1)
            if units.can_pay(due - n, tokens - n, sizes, stock + n)
        ]
        actions = [
            act("lose", area, n) for area, held in units.tokens.items() for n in counts[::-1] if n <= held
        ]
        for area, size in units.cities.items():
            others = units.sizes(but=area)
            actions += [
                act("raze", area, left)
                for left in range(units.floor, min(size, stock) + 1)
                if units.can_pay(due - CITY_POINTS + left, tokens, others, stock - left)
            ]
        everything = tokens + (CITY_POINTS - units.floor) * len(sizes)
        return actions[:1] if due == everything else actions

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        if not (fits(action, "lose", str, int) or fits(action, "raze", str, int)):
            return None
        (area, number), units = action.args, exposed(state, self.owner, self.cause, self.areas)
        if action.verb == "raze" and area in units.cities:
            most = min(units.cities[area], units.stock)
            if not units.floor <= number <= most:
                return Refusal("CR-28", "refusal.city_leaves", fewest=units.floor, most=most)
        elif action.verb == "raze" or number > units.tokens.get(area, 0):
            rule = {"flood": "C-145", "epidemic": "C-162", "famine": "C-90"}.get(self.cause, "C-139")
            return Refusal(rule, "refusal.not_exposed", area=area)
        if action in self._exact(units):
            return Refusal("C-139", "refusal.front_first")
        return Refusal("C-91", "refusal.not_exact", points=units.due(self.points))

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation, (area, tokens), rebel = state.nations[self.owner], action.args, self.cause == "rebel"
        if action.verb == "lose":
            nation.remove(area, tokens)
            state.tell("C-90", "lose", self.owner, tokens=tokens, area=area)
        else:
            state.lift_city(area)
            nation.place(area, tokens)
            if rebel:
                state.rebel_cities = without(state.rebel_cities, area)
            state.tell("C-90", "reduced" if tokens else "destroyed", self.owner, area=area, tokens=tokens)
        if rebel:
            add(state.rebel_tokens, area, -tokens if action.verb == "lose" else tokens)
        if (paid := points_paid(action)) < self.points:
            state.agenda.append(replace(self, points=self.points - paid))
