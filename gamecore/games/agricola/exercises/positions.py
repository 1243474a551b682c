"""Farms for the exercises, grown at random from a start card by the rules of the game."""

from collections.abc import Iterable
from random import Random

from gamecore.games.agricola.rules import fencing
from gamecore.games.agricola.rules.farmyard import BIT, names_of, touching
from gamecore.games.agricola.rules.goods import MATERIALS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.state import AgricolaOptions, AgricolaState
from gamecore.teaching.exercises.model import Figure

_TRIES = 40  # At finding room for a pasture.


def one_of(spaces: int, rng: Random) -> int:
    return BIT[rng.choice(names_of(spaces))] if spaces else 0


def labels(spaces: int) -> list[str]:
    return [name.upper() for name in names_of(spaces)]


def homestead(rng: Random, rooms: int, cleared: int) -> Moment:
    """Return a farmer of a two-player game, who has removed at least `cleared` forests and moors."""
    state = AgricolaState(AgricolaOptions(), {})
    m = Moment(state, 0)
    player = m.player
    player.lay_out(rng.choice(list(state.components.start_cards.values())))
    player.house = rng.choice(MATERIALS)
    while player.rooms.bit_count() < rooms:
        player.rooms |= one_of(touching(player.rooms) & player.land & ~player.rooms, rng)
    wild = (player.forests | player.moors) & ~player.rooms
    for _ in range(cleared):
        wild &= ~one_of(wild, rng)
    player.forests &= wild
    player.moors &= wild
    return m


def plough(m: Moment, fields: int, rng: Random) -> None:
    player = m.player
    for _ in range(fields):
        player.fields |= one_of(player.unused & (touching(player.fields) or player.unused), rng)


def plan_pasture(m: Moment, largest: int, rng: Random) -> int:
    """Return open spaces that the rules would let the farmer fence, given the wood; 0 if none is found."""
    wealthy = m.after_paying({"wood": -99})
    free = m.player.bare & ~m.player.fenced
    for _ in range(_TRIES):
        shape = one_of(free, rng)
        for _ in range(rng.randint(0, largest - 1)):
            shape |= one_of(touching(shape) & free & ~shape, rng)
        if fencing.why_not_pasture(wealthy, shape) is None:
            return shape
    return 0


def fence(m: Moment, pastures: int, stables: int, rng: Random) -> None:
    player = m.player
    for _ in range(pastures):
        if shape := plan_pasture(m, 2, rng):
            player.set_pastures([*player.pastures, shape])
    for _ in range(stables):
        player.stables |= one_of(
            (player.fenced if rng.random() < 0.6 else player.bare) & ~player.stables, rng
        )


def picture(m: Moment, planned: int = 0) -> Figure:
    """Show the farm. Its values are those of a position, and `planned` is a pasture still to be fenced."""
    player = m.player
    return Figure(
        "farm",
        farm=player.layout(),
        house=player.house,
        pastures=[names_of(pasture) for pasture in player.pastures],
        stables=names_of(player.stables),
        crops=dict(player.crops),
        planned=names_of(planned),
    )


def supply(m: Moment, goods: Iterable[str] = (), family: bool = False) -> Figure:
    player = m.player
    counts = {good: player.goods[good] for good in goods}
    if family:
        adults = player.people - player.newborns - player.sick
        people = {
            "adults": adults,
            "newborns": player.newborns,
            "sick": player.sick,
            "begging": player.begging,
        }
        counts = {kind: n for kind, n in people.items() if n} | counts
    return Figure("supply", counts=counts)
