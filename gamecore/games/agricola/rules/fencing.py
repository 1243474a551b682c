"""Fences (A-66 to A-72). A pasture is made by naming its spaces with `fence`, and then `enclose`."""

from collections.abc import Sequence
from functools import cache, lru_cache

from gamecore.engine import Action, Refusal, act
from gamecore.games.agricola.rules import land
from gamecore.games.agricola.rules.farmyard import BIT, WHOLE_FARM, groups, names_of, outline, touching
from gamecore.games.agricola.rules.goods import shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import MOST_FENCES, Player
from gamecore.games.agricola.rules.work import JOBS, FarmJob, Job, Limit, farm_actions

ENCLOSE = act("enclose")
SIDES = 4  # Of one space.


@cache
def _is_shape(spaces: int) -> bool:
    """Say whether `spaces` are connected, and all of a player's fences could go round them."""
    return outline(spaces).bit_count() <= MOST_FENCES and len(groups(spaces)) == 1


@cache
def _shapes_within(spaces: int) -> tuple[int, ...]:
    subsets = [0]
    for name in names_of(spaces):
        subsets += [subset | BIT[name] for subset in subsets]
    return tuple(filter(_is_shape, subsets))


def _misfit(pastures: tuple[int, ...], shape: int) -> tuple[str, str] | None:
    """Return the rule and message against `shape` as the next pasture, whatever it costs."""
    fenced = sum(pastures)
    if shape in pastures:
        return "A-69", "refusal.already_pasture"
    if shape & fenced:  # It may only split one pasture.
        return None if any(not shape & ~old for old in pastures) else ("A-66", "refusal.across_fence")
    return ("A-71", "refusal.no_pasture_beside") if fenced and not touching(shape) & fenced else None


@lru_cache(maxsize=1 << 13)
def _priced_shapes(bare: int, pastures: tuple[int, ...], fences: int) -> tuple[tuple[int, int], ...]:
    fitting = (shape for shape in _shapes_within(bare) if not _misfit(pastures, shape))
    return tuple(sorted(((outline(shape) & ~fences).bit_count(), shape) for shape in fitting))


def new_fences(player: Player, shape: int) -> int:
    return (outline(shape) & ~player.fences).bit_count()


def wood_for(m: Moment, fences: int) -> int:
    """Return the price of more fences. A card's free ones follow the first of the turn."""
    free, before = m.total("free_fences"), m.player.fences_this_turn
    return fences - min(free, max(before + fences - 1, 0)) + min(free, max(before - 1, 0))


def _most_fences(m: Moment) -> int:
    wood, left = m.player.goods["wood"], m.player.fences_left
    most = min(wood, left)
    while "free_fences" in m.player.powers and most < left and wood_for(m, most + 1) <= wood:
        most += 1
    return most


def possible_pastures(m: Moment) -> list[int]:
    player, most = m.player, _most_fences(m)
    return [shape for n, shape in _priced_shapes(player.bare, player.pastures, player.fences) if n <= most]


def _why_no_fences(player: Player, needed: int) -> Refusal | None:
    if needed > player.fences_left:
        return Refusal("A-04", "refusal.no_fences_left", n=needed, left=player.fences_left)
    return None


def why_not_pasture(m: Moment, shape: int) -> Refusal | None:
    player = m.player
    if not shape:
        return Refusal("A-69", "refusal.nothing_marked")
    if terrain := shape & (player.forests | player.moors):
        return Refusal("A-46", "refusal.terrain", space=names_of(terrain)[0].upper())
    if built := shape & ~player.bare:
        return Refusal("A-70", "refusal.space_used", space=names_of(built)[0].upper())
    if len(groups(shape)) > 1:
        return Refusal("A-67", "refusal.not_connected")
    if misfit := _misfit(player.pastures, shape):
        return Refusal(*misfit)
    needed = new_fences(player, shape)
    return _why_no_fences(player, needed) or shortage("A-66", player.goods, {"wood": wood_for(m, needed)})


def _enclose(m: Moment, shape: int) -> None:
    player = m.player
    needed, splits = new_fences(player, shape), shape & player.fenced
    player.set_pastures([shape, *(part for old in player.pastures for part in groups(old & ~shape))])
    spaces = [name.upper() for name in names_of(shape)]
    m.tell("A-72" if splits else "A-67", "event.enclose", spaces=spaces, n=needed)


def marked(done: Sequence[str]) -> int:
    """Return the spaces named for the pasture in hand."""
    shape = 0
    for move in reversed(done):
        if not move.startswith("fence "):
            break
        shape |= BIT[move[-2:]]
    return shape


class Fences(Job):
    verbs, rule, repeats = ("fence", "enclose"), "A-66", True

    def options(self, m: Moment) -> list[Action]:
        chosen, shapes, reach = marked(m.done), possible_pastures(m), 0
        for shape in shapes:
            if shape & chosen == chosen:
                reach |= shape
        return farm_actions("fence", reach & ~chosen) + [ENCLOSE] * (chosen in shapes)

    def possible(self, m: Moment) -> bool:
        player, most = m.player, _most_fences(m)
        if not player.pastures:  # The cheapest first pasture is any one space.
            return most >= SIDES and bool(player.bare)
        priced = _priced_shapes(player.bare, player.pastures, player.fences)
        return bool(priced) and priced[0][0] <= most

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        chosen = marked(m.done)
        if action == ENCLOSE:
            return why_not_pasture(m, chosen)
        if chosen & BIT[action.args[0]]:
            return Refusal("A-67", "refusal.space_again", space=action.args[0].upper())
        return None if action in self.options(m) else why_not_pasture(m, chosen | BIT[action.args[0]])

    def obstacle(self, m: Moment) -> Refusal:
        priced = _priced_shapes(m.player.bare, m.player.pastures, m.player.fences)
        cheapest = why_not_pasture(m, priced[0][1]) if priced else None
        return cheapest or Refusal("A-70", "refusal.nowhere.fence")

    def is_partial(self, action: Action) -> bool:
        return action != ENCLOSE

    def do(self, m: Moment, action: Action) -> None:
        if action == ENCLOSE:
            shape = marked(m.done)
            needed = new_fences(m.player, shape)
            _enclose(m, shape)
            m.pay({"wood": wood_for(m, needed)}, "A-66")
            m.player.fences_this_turn += needed

    def wrap_up(self, m: Moment) -> None:
        m.fire("fenced")


class FreePasture(FarmJob):
    """One space, fenced with the player's own fences but no wood."""

    def __init__(self, apart: bool) -> None:
        super().__init__("fence", "A-67", self._limits, lambda m, name: _enclose(m, BIT[name]))
        self.apart = apart

    def _limits(self, m: Moment) -> list[Limit]:
        player = m.player
        beside = touching(player.fenced)
        within_means = sum(bit for bit in BIT.values() if new_fences(player, bit) <= player.fences_left)
        return [
            land.clear_of_terrain(player),
            (player.bare & ~player.fenced, "A-70", "refusal.space_used"),
            (~beside, m.card, "refusal.pasture_beside")
            if self.apart
            else (beside or WHOLE_FARM, "A-71", "refusal.no_pasture_beside"),
            (within_means, "A-04", "refusal.too_few_fences"),
        ]

    def wrap_up(self, m: Moment) -> None:
        m.fire("fenced")


JOBS.update(fences=Fences(), free_pasture=FreePasture(apart=False), lone_pasture=FreePasture(apart=True))
