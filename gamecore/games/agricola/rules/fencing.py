"""Fences (A-66 to A-72). A pasture is made by naming its spaces with `fence`, and then `enclose`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.games.agricola.rules import land
from gamecore.games.agricola.rules.farmyard import ANYWHERE, BIT, groups, names_of, outline, touching
from gamecore.games.agricola.rules.goods import Goods, shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import MOST_FENCES, Player
from gamecore.games.agricola.rules.prices import adjusted, settle
from gamecore.games.agricola.rules.work import JOBS, FarmJob, Job, Limit, Work, farm_actions

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

ENCLOSE = act("enclose")
SIDES = 4  # Of one space.
PAYS = "pays_fences"  # The card pays for its fencing, as far as its note goes, and no wood can.
ADDS = "free_fences"  # The card's own fencing only adds free fences to another card's (AI-33).
BRIDGE = "bridge"  # Saved as a step's `where`: the added fences must join the new pasture to the others.
LARGE = 4  # Spaces in a pasture, for the count `large_pastures`.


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


def _card_has(m: Moment, trigger: str) -> bool:
    """Say whether a card grants this fencing, and has a clause under `trigger`."""
    return bool(m.card and m.state.components.cards[m.card].under(trigger))


def _counted(m: Moment, fences: int) -> tuple[int, int]:
    """Return the fences of this turn so far, and how many of the new ones are not free by their number."""
    before, built = m.player.fences_this_turn, m.player.fences.bit_count()
    if "free_fence" not in m.player.powers or (_card_has(m, PAYS) and not _card_has(m, ADDS)):
        return before, fences  # A card that pays builds just its own lot.
    free = [bool(m.total("free_fence", "", {"amount": built + n + 1})) for n in range(fences)]
    return max(before, any(free[:1])), fences - sum(free)


def _price(m: Moment, fences: int) -> Goods:
    """A card's free fences follow the first of the turn."""
    free, (before, fences) = m.total(ADDS), _counted(m, fences)
    price = {"wood": fences - min(free, max(before + fences - 1, 0)) + min(free, max(before - 1, 0))}
    return price if _card_has(m, PAYS) else adjusted(m, "fence_price", [price])[0]


def wood_for(m: Moment, fences: int) -> int:
    return 0 if _card_has(m, PAYS) else _price(m, fences).get("wood", 0)


def _most_fences(m: Moment) -> int:
    player = m.player
    means = player.notes.get(m.card, 0) if _card_has(m, PAYS) else player.goods["wood"]
    left = player.fences_left
    most = max(min(means, left), 0)
    while "cheap_fences" in player.powers and most < left and _price(m, most + 1).get("wood", 0) <= means:
        most += 1
    return most


def _misjoins(m: Moment, shape: int) -> bool:
    """Added fences must leave apart a pasture that `where` names, and must join one that needs a bridge."""
    if not (m.where and _card_has(m, ADDS)):
        return False
    fenced = m.player.fenced
    joins = len(groups(fenced | shape)) < len(groups(fenced))
    return joins if m.where in BIT else not (joins or ENCLOSE in m.done)


def possible_pastures(m: Moment) -> list[int]:
    player, most = m.player, _most_fences(m)
    shapes = [shape for n, shape in _priced_shapes(player.bare, player.pastures, player.fences) if n <= most]
    return [shape for shape in shapes if not _misjoins(m, shape)] if m.card else shapes


def _why_no_fences(player: Player, needed: int) -> Refusal | None:
    if needed > player.fences_left:
        return Refusal("A-04", "refusal.no_fences_left", n=needed, left=player.fences_left)
    return None


def why_not_pasture(m: Moment, shape: int) -> Refusal | None:
    player = m.player
    if not shape:
        return Refusal("A-69", "refusal.nothing_marked")
    if beyond := shape & ~player.land:
        return Refusal("A-02", "refusal.off_the_farm", space=names_of(beyond)[0].upper())
    if terrain := shape & (player.forests | player.moors):
        return Refusal("A-46", "refusal.terrain", space=names_of(terrain)[0].upper())
    if built := shape & ~player.bare:
        return Refusal("A-70", "refusal.space_used", space=names_of(built)[0].upper())
    if len(groups(shape)) > 1:
        return Refusal("A-67", "refusal.not_connected")
    if misfit := _misfit(player.pastures, shape):
        return Refusal(*misfit)
    if _misjoins(m, shape):
        return Refusal("AI-33", "refusal.must_join" if m.where == BRIDGE else "refusal.stays_apart")
    needed = new_fences(player, shape)
    if refusal := _why_no_fences(player, needed):
        return refusal
    if _card_has(m, PAYS) and needed > (most := _most_fences(m)):
        return Refusal(m.card, "refusal.no_fences_left", n=needed, left=most)
    return shortage("A-66", player.goods, {"wood": wood_for(m, needed)})


def _remember(m: Moment) -> None:
    player = m.player
    if player.before_fencing is None and m.is_heard("enclosed"):
        player.before_fencing = player.fences.bit_count(), player.pastures


def _enclose(m: Moment, shape: int) -> None:
    player = m.player
    _remember(m)
    needed, splits = new_fences(player, shape), shape & player.fenced
    player.set_pastures([shape, *(part for old in player.pastures for part in groups(old & ~shape))])
    spaces = [name.upper() for name in names_of(shape)]
    m.tell("A-72" if splits else "A-67", "event.enclose", spaces=spaces, n=needed)


def _fence_reserve(m: Moment, name: str) -> None:
    player = m.player
    _remember(m)
    needed = new_fences(player, BIT[name])
    player.reserve |= BIT[name]
    player.set_pastures(list(player.pastures))
    m.tell(m.card, "event.reserve", card=m.card, space=name.upper(), n=needed)


def _finish(m: Moment) -> None:
    """Tell the cards of a whole fence action, and of what it has changed (AI-33)."""
    player, bottom = m.player, len(m.state.agenda)
    before, player.before_fencing = player.before_fencing, None
    if before:
        m.fire("enclosed", "", _changes(player, *before))
    m.fire("fenced")  # These are answered first, as they may make room.
    m.state.house_animals_last(bottom)


def _changes(player: Player, fences: int, old: tuple[int, ...]) -> Goods:
    large, fresh = [p for p in player.pastures if p.bit_count() >= LARGE], player.fenced & ~sum(old)
    by_splitting = sum(max(sum(bool(part & whole) for part in large) - 1, 0) for whole in old)
    return {
        "amount": player.fences.bit_count() - fences,
        "fresh_spaces": (fresh & ~player.stables).bit_count(),
        "large_pastures": sum(bool(pasture & fresh) for pasture in large) + by_splitting,
    }


class EndFencing(Automatic, frozen=True):
    seat: int

    def run(self, state: AgricolaState) -> None:
        _finish(Moment(state, self.seat))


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
        player = m.player
        if not (
            m.card
            or "cheap_fences" in player.powers
            or player.goods["wood"] >= (1 if player.pastures else SIDES)
        ):
            return False
        most = _most_fences(m)
        if m.card:
            return bool(possible_pastures(m))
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
            shape, player = marked(m.done), m.player
            needed = new_fences(player, shape)
            price, counted = _price(m, needed), _counted(m, needed)
            _enclose(m, shape)
            if not _card_has(m, PAYS):
                settle(m, price, "A-66")
            elif price["wood"]:
                player.notes = {**player.notes, m.card: player.notes[m.card] - price["wood"]}
            player.fences_this_turn = sum(counted)

    def wrap_up(self, m: Moment) -> None:
        if not _card_has(m, ADDS):
            _finish(m)


def _open_ground(m: Moment) -> list[Limit]:
    player = m.player
    return [land.clear_of_terrain(player), (player.bare & ~player.fenced, "A-70", "refusal.space_used")]


def _adder(m: Moment) -> str:
    """Return the card, if any, that adds free fences to those of another."""
    adding = [clause.card for clause, _ in m.holding(ADDS)]
    return adding[0] if adding and _card_has(m.of(adding[0]), PAYS) else ""


def _can_bridge(m: Moment, space: int) -> bool:
    later = m.after_paying({}).of(_adder(m), BRIDGE)
    later.player.set_pastures([*m.player.pastures, space])
    later.player.fences_this_turn = max(m.player.fences_this_turn, 1)
    return later.player.fences_left > 0 and bool(possible_pastures(later))


def _by_a_pasture(m: Moment) -> Limit:
    """The pasture rules are checked only after the fences that a card adds (AI-33)."""
    near = m.player.fenced | touching(m.player.fenced) or ANYWHERE
    far = [BIT[name] for name in names_of(m.player.bare & ~near)] if _adder(m) else []
    return near | sum(space for space in far if _can_bridge(m, space)), "A-71", "refusal.no_pasture_beside"


def _apart(m: Moment) -> list[Limit]:
    return [*_open_ground(m), (~touching(m.player.fenced), m.card, "refusal.pasture_beside")]


def _here(m: Moment) -> list[Limit]:
    alone = sum(pasture for pasture in m.player.pastures if pasture.bit_count() == 1)
    here = (BIT.get(m.where, 0) & m.player.bare, m.card, "refusal.other_job")
    return [here, (~alone, "A-69", "refusal.already_pasture"), _by_a_pasture(m)]


def _wooded(m: Moment) -> list[Limit]:
    player = m.player
    wild = ((player.forests | player.moors) & ~player.reserve, m.card, "refusal.no_terrain")
    return [wild, (touching(player.fenced), "A-71", "refusal.no_pasture_beside")]


def _pasture_on(m: Moment, name: str) -> None:
    _enclose(m, BIT[name])


class FreePasture(FarmJob):
    """One space, fenced with the player's own fences but no wood. It is a fence action too (AI-33)."""

    def __init__(
        self, where: Callable[[Moment], list[Limit]], effect: Callable[[Moment, str], None] = _pasture_on
    ) -> None:
        super().__init__("fence", "A-67", self._limits, effect)
        self.where = where

    def _limits(self, m: Moment) -> list[Limit]:
        player = m.player
        spaces = (BIT[name] for name in names_of(player.land))
        within_means = sum(bit for bit in spaces if new_fences(player, bit) <= player.fences_left)
        return [*self.where(m), (within_means, "A-04", "refusal.too_few_fences")]

    def wrap_up(self, m: Moment) -> None:
        if not (adder := _adder(m)):
            _finish(m)
            return
        player, name = m.player, m.done[-1].split()[-1]
        player.fences_this_turn = max(player.fences_this_turn, 1)
        is_alone = BIT[name] in groups(player.fenced) and len(player.pastures) > 1
        where = name if self.where is _apart else BRIDGE if is_alone else ""
        added = Work(m.seat, ("fences",), where == BRIDGE, card=adder, where=where)
        m.state.agenda += [EndFencing(m.seat), added]


JOBS.update(
    fences=Fences(),
    free_pasture=FreePasture(lambda m: [*_open_ground(m), _by_a_pasture(m)]),
    lone_pasture=FreePasture(_apart),
    pasture_here=FreePasture(_here),
    reserve=FreePasture(_wooded, _fence_reserve),
)
