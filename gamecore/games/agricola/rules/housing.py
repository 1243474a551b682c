"""Whether a herd has room. Animals have no fixed places: any arrangement will do (A-76, AR-23)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gamecore.games.agricola.rules.goods import ANIMALS
from gamecore.games.agricola.rules.moment import Moment

Herd = tuple[int, ...]  # A number for each of ANIMALS.
KINDS = range(len(ANIMALS))


class Housing(NamedTuple):
    """A pen takes one kind, up to its figure for that kind. The other places take one animal each."""

    pens: tuple[Herd, ...]  # The pastures in order, then the unfenced stables.
    for_any: int
    not_for_sheep: int = 0
    for_horses: int = 0


def pasture_room(m: Moment, pasture: int) -> Herd:
    """Return how many of each kind a pasture holds (A-74)."""
    size, stables = pasture.bit_count(), (pasture & m.player.stables).bit_count()
    room = 2 * size << stables
    if "pasture_room" not in m.player.powers:
        return (room,) * len(ANIMALS)
    facts = {"pasture_size": size, "pasture_stables": stables}
    return tuple(room + m.total("pasture_room", kind, facts) for kind in ANIMALS)


def housing(m: Moment) -> Housing:
    player = m.player
    pens = [pasture_room(m, pasture) for pasture in player.pastures]
    for number in range((player.stables & ~player.fenced).bit_count()):
        rooms = [m.holding("stable_room", kind, {"first_stable": number == 0}) for kind in ANIMALS]
        pens.append(tuple(max((clause.value(seen) for clause, seen in room), default=1) for room in rooms))
    return Housing(
        tuple(pens), 1 + m.total("room_for_any"), m.total("room_not_for_sheep"), m.total("room_for_horses")
    )


def _less(herd: Herd, kind: int, amount: int) -> Herd:
    return (*herd[:kind], max(herd[kind] - amount, 0), *herd[kind + 1 :])


@lru_cache(maxsize=1 << 15)
def arrangement(places: Housing, herd: Herd) -> tuple[int | None, ...] | None:
    """Return the kind to put in each pen (None: empty) so that the whole herd has room, if it can."""
    if not places.pens:
        sheep, boar, cattle, horses = herd
        others = max(boar + cattle + max(horses - places.for_horses, 0) - places.not_for_sheep, 0)
        return () if sheep + others <= places.for_any else None
    if not any(herd):
        return (None,) * len(places.pens)
    rest = places._replace(pens=places.pens[1:])
    for kind in sorted(KINDS, key=lambda kind: -herd[kind]):
        if herd[kind] and (found := arrangement(rest, _less(herd, kind, places.pens[0][kind]))) is not None:
            return (kind, *found)
    return None


def has_room(m: Moment, herd: Herd) -> bool:
    return sum(herd) <= 1 or arrangement(housing(m), herd) is not None


def roomy_pastures(m: Moment, spare: int) -> int:
    """Return the most pastures that can be occupied and yet have `spare` free places, all at once."""
    places, herd = housing(m), m.player.herd

    def counts(index: int, left: Herd, unspoken: Herd) -> Iterator[int]:
        # `unspoken` are the animals not yet needed as the one occupant of a roomy pasture.
        if index == len(m.player.pastures):
            if arrangement(places._replace(pens=places.pens[index:]), left) is not None:
                yield 0
            return
        for kind in (kind for kind in KINDS if herd[kind]):
            room = places.pens[index][kind]
            yield from counts(index + 1, _less(left, kind, room), unspoken)
            if room > spare and unspoken[kind]:
                rest = counts(index + 1, _less(left, kind, room - spare), _less(unspoken, kind, 1))
                yield from (1 + count for count in rest)

    return max(counts(0, herd, herd), default=0)
