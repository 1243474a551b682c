"""Jobs that lay, turn and clear tiles: ploughing, the three land actions and the cards' terrain."""

from collections.abc import Sequence
from itertools import pairwise

from gamecore.engine import Action, Refusal, act
from gamecore.games.agricola.rules.farmyard import ANYWHERE, BIT, BORDERS, bits_of, touching
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import Player
from gamecore.games.agricola.rules.work import JOBS, FarmJob, Job, Limit, Work

PEAT_FUEL, FELLED_WOOD = 3, 2


def clear_of_terrain(player: Player) -> Limit:
    return ~(player.forests | player.moors), "A-46", "refusal.terrain"


def unused(m: Moment, rule: str = "A-47") -> list[Limit]:
    return [clear_of_terrain(m.player), (m.player.unused, m.card or rule, "refusal.space_used")]


def _by_a_field(player: Player, rule: str) -> Limit:
    return touching(player.fields) if player.fields else ANYWHERE, rule, "refusal.no_field_beside"


def _forest(m: Moment, rule: str = "A-40") -> list[Limit]:
    return [(m.player.forests, m.card or rule, "refusal.no_forest")]


def _lone_forest(m: Moment) -> list[Limit]:
    stacks = bits_of(name for name, _ in m.player.covered) if m.player.covered else 0
    return [*_forest(m, "A-41"), (~stacks, "A-49", "refusal.stacked")]


def _burnable(m: Moment) -> list[Limit]:
    spaces, rule, key = _by_a_field(m.player, "A-41")
    if m.total("links_fields"):  # A card's own field may go between.
        spaces |= touching(spaces & m.player.unused)
    return [*_lone_forest(m), (spaces, rule, key)]


def _link(m: Moment) -> list[Limit]:
    burnt = BIT.get(m.where, 0)
    between = touching(burnt) & touching(m.player.fields & ~burnt)
    return [*unused(m, "A-57"), (between, m.card, "refusal.no_link")]


def _open_reserve(m: Moment) -> None:
    player = m.player
    if cleared := player.reserve & player.bare:
        player.reserve &= ~cleared
        player.set_pastures([*player.pastures, *(bit for bit in BIT.values() if bit & cleared)])
        m.tell("AI-31", "event.reserve_opens")


def _moor(m: Moment) -> list[Limit]:
    return [(m.player.moors, m.card or "A-39", "refusal.no_moor")]


def _new_field(m: Moment) -> list[Limit]:
    return [*unused(m, "A-57"), _by_a_field(m.player, "A-57")]


def _plow(m: Moment, name: str) -> None:
    m.player.fields |= BIT[name]
    m.tell("A-57", "event.plow", space=name.upper())
    m.fire("plowed", "" if m.card else m.where)


def _cut_peat(m: Moment, name: str) -> None:
    m.player.moors &= ~BIT[name]
    m.gain({"fuel": PEAT_FUEL}, "A-39", "event.cut", space=name.upper())
    _open_reserve(m)
    m.fire("cut_peat", name)


def _fell(m: Moment, name: str) -> None:
    player = m.player
    under = [index for index, (space, _) in enumerate(player.covered) if space == name]
    tile = player.covered[under[-1]][1] if under else None  # Only the top tile goes.
    if under:
        player.covered = player.covered[: under[-1]] + player.covered[under[-1] + 1 :]
    if tile != "forest":
        player.forests &= ~BIT[name]
    if tile == "moor":
        player.moors |= BIT[name]
    m.gain({"wood": FELLED_WOOD}, "A-40", "event.fell", space=name.upper())
    _open_reserve(m)
    m.fire("fell_trees", name)


def _slash(m: Moment, name: str) -> None:
    player = m.player
    links = [] if _by_a_field(player, "A-41")[0] & BIT[name] else m.holding("links_fields")[:1]
    player.forests &= ~BIT[name]
    player.fields |= BIT[name]
    player.used_once += tuple(clause.card for clause, _ in links)
    m.tell("A-41", "event.slash", space=name.upper())
    m.fire("field_burnt", name)
    m.fire("slash_and_burn", name)
    m.state.agenda += [Work(m.seat, ("link_field",), True, True, clause.card, name) for clause, _ in links]


def _lay(m: Moment, name: str, tile: str, stack: bool = False) -> None:
    """Put a tile on a space for a card, on top of what is there or in its place."""
    player, bit = m.player, BIT[name]
    if stack:
        player.covered += ((name, "forest" if player.forests & bit else "moor"),)
    player.forests &= ~bit
    player.moors &= ~bit
    setattr(player, f"{tile}s", getattr(player, f"{tile}s") | bit)
    m.tell(m.card, "event.lay", tile=tile, space=name.upper(), card=m.card)


def _drain(m: Moment, name: str) -> None:
    _lay(m, name, "field")  # AR-14
    if "fire" in m.state.components.cards[m.card].tags:
        m.fire("field_burnt", name)


def _remove_moor(m: Moment, name: str) -> None:
    m.player.moors &= ~BIT[name]
    m.tell(m.card, "event.remove_moor", space=name.upper())
    _open_reserve(m)
    m.fire_card(m.card, "moor_removed")


def block(m: Moment, name: str) -> None:
    m.player.blocked |= BIT[name]
    m.tell(m.card, "event.block", space=name.upper(), card=m.card)


def park(m: Moment, name: str, key: str = "event.park") -> None:
    m.player.parked += ((name, m.card),)
    m.tell(m.card, key, space=name.upper(), card=m.card)


def _mark(m: Moment, name: str) -> None:
    park(m, name, "event.mark")


def _not_again(m: Moment) -> Limit:
    return ~bits_of(move.split()[-1] for move in m.done), m.card, "refusal.space_again"


def _empty_field(m: Moment) -> list[Limit]:
    sown = bits_of(name for name in m.player.crops if name in BIT)
    return [(m.player.fields & ~sown, m.card, "refusal.no_empty_field"), _not_again(m)]


def _wild(m: Moment) -> list[Limit]:
    return [*unused(m), (~touching(m.player.fields), m.card, "refusal.field_beside")]


EXTENSIONS = {act("extend", *pair): side for side, names in BORDERS.items() for pair in pairwise(names)}


class Extend(Job):
    """`extend z1 z2` adds two spaces along an edge of the farmyard (AI-25)."""

    verbs, rule = ("extend",), "AI-25"

    def __init__(self, tile: str = "") -> None:
        self.tile = tile

    def candidates(self, m: Moment) -> Sequence[Action]:
        return list(EXTENSIONS)

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        had = [name.upper() for name in action.args if m.player.land & BIT[name]]
        return Refusal(m.card, "refusal.space_again", space=had[0]) if had else None

    def do(self, m: Moment, action: Action) -> None:
        m.player.land |= bits_of(action.args)
        m.tell("AI-25", "event.extend", card=m.card, spaces=[name.upper() for name in action.args])
        for name in action.args if self.tile else ():
            _lay(m, name, self.tile)


class Plow(FarmJob):
    def possible(self, m: Moment) -> bool:
        player = m.player  # `_new_field` at a glance, as every turn asks it.
        return bool(player.unused & (touching(player.fields) or ANYWHERE))


class Slash(FarmJob):
    def possible(self, m: Moment) -> bool:
        player = m.player
        if player.covered or "links_fields" in player.powers:
            return super().possible(m)
        return bool(player.forests & (touching(player.fields) or ANYWHERE))


JOBS.update(
    plow=Plow("plow", "A-57", _new_field, _plow),
    cut_peat=FarmJob("cut", "A-39", _moor, _cut_peat),
    fell_trees=FarmJob("fell", "A-40", _forest, _fell),
    slash_and_burn=Slash("slash", "A-41", _burnable, _slash),
    link_field=FarmJob("lay field", "A-57", _link, lambda m, at: _lay(m, at, "field")),
    mark_forest=FarmJob("choose", "A-93", _forest, _mark),
    mark_unused=FarmJob("choose", "A-93", lambda m: [*unused(m), _not_again(m)], _mark),
    extend=Extend(),
    extend_with_moors=Extend("moor"),
    lay_field=FarmJob("lay field", "AR-13", _new_field, lambda m, at: _lay(m, at, "field")),
    lay_moor=FarmJob("lay moor", "AR-13", unused, lambda m, at: _lay(m, at, "moor")),
    lay_forest=FarmJob("lay forest", "AR-13", unused, lambda m, at: _lay(m, at, "forest")),
    wild_field=FarmJob("lay field", "A-93", _wild, lambda m, at: _lay(m, at, "field")),
    moor_to_field=FarmJob("lay field", "AR-14", lambda m: [*_moor(m), _by_a_field(m.player, "A-57")], _drain),
    forest_to_moor=FarmJob("lay moor", "A-93", _lone_forest, lambda m, at: _lay(m, at, "moor")),
    forest_on_forest=FarmJob(
        "lay forest",
        "A-48",
        lambda m: [*_forest(m), _not_again(m)],
        lambda m, at: _lay(m, at, "forest", True),
    ),
    forests_on_moors=FarmJob(
        "lay forest", "A-48", _moor, lambda m, at: _lay(m, at, "forest", True), repeats=True
    ),
    remove_moors=FarmJob("cut", "A-93", _moor, _remove_moor, repeats=True),
    block=FarmJob("block", "A-93", unused, block),
    park_on_field=FarmJob("mark", "A-93", _empty_field, park),
)
