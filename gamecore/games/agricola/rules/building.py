"""Jobs on the home: rooms, stables, renovation and family growth (A-50 to A-56, A-73)."""

from collections.abc import Callable, Sequence

from gamecore.engine import Action, Refusal, act
from gamecore.games.agricola.rules import land
from gamecore.games.agricola.rules.farmyard import BIT, touching
from gamecore.games.agricola.rules.goods import MATERIALS, Goods, covers_any
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.payment import charge, give_up
from gamecore.games.agricola.rules.player import MOST_PEOPLE, MOST_STABLES
from gamecore.games.agricola.rules.prices import (
    adjusted,
    affordable,
    renovation_prices,
    room_prices,
    settle,
    why_unaffordable,
)
from gamecore.games.agricola.rules.triggers import fire_later
from gamecore.games.agricola.rules.work import JOBS, FarmJob, Job, Limit, Work

FIRST_GROWTH_ROUND = 5  # For the five-player space; the round cards come no earlier anyway.
GROW, TAKE_IN = act("grow"), act("grow", "lodger")


def _room_limits(m: Moment) -> list[Limit]:
    return [*land.unused(m, "A-50"), (touching(m.player.rooms), "A-50", "refusal.no_room_beside")]


def _add_room(m: Moment, name: str) -> None:
    m.player.rooms |= BIT[name]
    m.tell("A-50", "event.room", space=name.upper())


class AddRoom(FarmJob):
    """A room that costs nothing counts as built all the same (AI-18)."""

    def __init__(
        self, barrier: Callable[[Moment], Refusal | None] | None = None, repeats: bool = False
    ) -> None:
        super().__init__("room", "A-50", _room_limits, _add_room, barrier=barrier, repeats=repeats)

    def wrap_up(self, m: Moment) -> None:
        m.fire("rooms_built", "", {"amount": sum(move.startswith("room ") for move in m.done)})


class BuildRoom(AddRoom):
    def __init__(self, repeats: bool) -> None:
        super().__init__(self._why_poor, repeats)

    def _why_poor(self, m: Moment) -> Refusal | None:
        return why_unaffordable(m, "A-51", room_prices(m))

    def possible(self, m: Moment) -> bool:
        player = m.player
        if not (player.goods["reed"] or "room_price" in player.powers):  # Only a card can spare the reed.
            return False
        return covers_any(player.goods, room_prices(m)) and bool(player.unused & touching(player.rooms))

    def do(self, m: Moment, action: Action) -> None:
        super().do(m, action)
        charge(m, "A-51", room_prices(m))


def _stable_limits(m: Moment) -> list[Limit]:
    player = m.player
    return [land.clear_of_terrain(player), (player.bare & ~player.stables, "A-73", "refusal.space_used")]


class BuildStable(FarmJob):
    def __init__(self, wood: int, repeats: bool = False) -> None:
        super().__init__(
            "stable", "A-73", _stable_limits, self._build, barrier=self._why_none, repeats=repeats
        )
        self.wood, self.base = wood, [{"wood": wood}]

    def _prices(self, m: Moment) -> Sequence[Goods]:
        return adjusted(m, "stable_price", self.base)

    def _why_none(self, m: Moment) -> Refusal | None:
        if m.player.stables.bit_count() >= MOST_STABLES:
            return Refusal("A-04", "refusal.no_stable_left")
        return why_unaffordable(m, "A-73", self._prices(m))

    def possible(self, m: Moment) -> bool:
        player = m.player
        if "stable_price" in player.powers:
            return super().possible(m)
        has_one = player.goods["wood"] >= self.wood and player.stables.bit_count() < MOST_STABLES
        return has_one and bool(player.bare & ~player.stables)

    def _build(self, m: Moment, name: str) -> None:
        m.player.stables |= BIT[name]
        m.tell("A-73", "event.stable", space=name.upper())
        settle(m, affordable(m, self._prices(m))[0], "A-73")
        m.fire("stable_built", name)


class Renovate(Job):
    verbs, rule, unasked = ("renovate", "rebuild"), "A-52", True

    def __init__(self, only_to_clay: bool = False) -> None:
        self.only_to_clay = only_to_clay

    def candidates(self, m: Moment) -> Sequence[Action]:
        player = m.player
        better = MATERIALS[MATERIALS.index(player.house) + 1 :] or ("stone",)
        huts = [act("rebuild", clause.card) for clause in player.powers.get("becomes_room", ())]
        return [*(act("renovate", material) for material in better), *huts]

    def possible(self, m: Moment) -> bool:
        player = m.player
        if "renovation" in player.powers or self.only_to_clay:
            return super().possible(m)
        if player.house == "stone" or not player.goods["reed"]:
            return False
        return player.goods["clay" if player.house == "wood" else "stone"] >= player.rooms.bit_count()

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        house, target = m.player.house, action.args[0]
        if self.only_to_clay and target != "clay":
            return Refusal(m.card, "refusal.other_job")
        if action.verb == "rebuild":
            if all(clause.card != target for clause, _ in m.holding("becomes_room")):
                return Refusal("AR-17", "refusal.card_idle", card=target)
            return None if JOBS["free_room"].possible(m) else Refusal("AR-17", "refusal.nowhere.room")
        steps = MATERIALS.index(target) - MATERIALS.index(house)
        if steps < 1 or (steps > 1 and not m.total("wood_to_stone")):
            return Refusal("A-53", "refusal.stone_already" if house == "stone" else "refusal.one_step")
        return why_unaffordable(m, "A-52", renovation_prices(m, target))

    def do(self, m: Moment, action: Action) -> None:
        target = action.args[0]
        if action.verb == "rebuild":
            give_up(m, target)
            m.tell("AR-17", "event.rebuild", card=target)
            m.state.agenda.append(Work(m.seat, ("free_room",), must=True, card=target))
            return
        prices = renovation_prices(m, target)
        m.player.house = target
        m.tell("A-52", "event.renovate", material=target)
        fire_later(m, "renovated")
        charge(m, "A-52", prices)


def living_space(m: Moment) -> int:
    return m.player.rooms.bit_count() + m.total("living_space")


class Grow(Job):
    verbs, rule, unasked = ("grow",), "A-54", True

    def __init__(self, needs_room: bool) -> None:
        self.needs_room = needs_room

    def candidates(self, m: Moment) -> Sequence[Action]:
        return (GROW, TAKE_IN) if m.player.lodgers else (GROW,)

    def possible(self, m: Moment) -> bool:
        player = m.player
        if self.needs_room and player.rooms.bit_count() <= player.people and "lodging" not in player.powers:
            return False
        return super().possible(m)

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        player = m.player
        if action == TAKE_IN:  # A lodger is placed last, and cannot be its own parent.
            is_out = m.card or m.seat in m.state.occupants.get(m.where, ())  # The parent, that is.
            if not player.lodgers or (m.state.phase == "work" and player.at_home <= (not is_out)):
                return Refusal("AI-39", "refusal.no_lodger")
        elif player.people + player.lodgers >= MOST_PEOPLE:
            return Refusal("A-04", "refusal.family_full")
        if self.needs_room and m.state.round < FIRST_GROWTH_ROUND and not m.card:
            return Refusal("A-54", "refusal.growth_too_early", round=FIRST_GROWTH_ROUND)
        if self.needs_room and living_space(m) <= player.people and not m.total("needs_no_room"):
            return Refusal("A-54", "refusal.no_spare_room", n=player.people + 1, have=living_space(m))
        return None

    def do(self, m: Moment, action: Action) -> None:
        player = m.player
        if action == TAKE_IN:
            player.lodgers -= 1
            player.at_home = max(player.at_home - 1, 0)
        player.people += 1
        player.newborns += 1
        m.tell("AI-39" if m.card else "A-54", "event.grow", n=player.people)
        m.fire("family_grew")


JOBS.update(
    build_rooms=BuildRoom(repeats=True),
    build_room=BuildRoom(repeats=False),
    free_room=AddRoom(),
    build_stables=BuildStable(2, repeats=True),
    build_stable=BuildStable(1),
    free_stable=BuildStable(0),
    renovate=Renovate(),
    renovate_to_clay=Renovate(only_to_clay=True),
    family_growth=Grow(needs_room=True),
    family_growth_no_room=Grow(needs_room=False),
)
