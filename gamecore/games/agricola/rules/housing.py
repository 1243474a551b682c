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

    pens: tuple[Herd, ...]  # The pastures in order, then the unfenced stables, then the cards.
    for_any: int
    for_some: tuple[tuple[int, int], ...] = ()  # The kinds allowed, as bits, and how many such places.


NOT_SHEEP, HORSES = 0b1110, 0b1000


def pasture_room(m: Moment, pasture: int) -> Herd:
    """Return how many of each kind a pasture holds (A-74)."""
    size, stables = pasture.bit_count(), (pasture & m.player.stables).bit_count()
    room = 2 * size << stables
    if "pasture_room" not in m.player.powers:
        return (room,) * len(ANIMALS)
    facts = {"pasture_size": size, "pasture_stables": stables}
    return tuple(room + m.total("pasture_room", kind, facts) for kind in ANIMALS)


def _split(room: Herd, is_mixed: bool) -> tuple[Herd, int]:
    """Return a pen, and its places for any kind. Where kinds mix, one place stays with a kind's own bonus."""
    shared = max(min(room) - 1, 0) if is_mixed else 0
    return tuple(n - shared for n in room) if shared else room, shared


def _enclosures(m: Moment) -> list[tuple[Herd, int]]:
    """Return the pastures, and then the cards that hold animals like one (AI-31)."""
    is_mixed, cards = bool(m.total("mixed_pastures")), m.state.components.cards
    found = [_split(pasture_room(m, pasture), is_mixed) for pasture in m.player.pastures]
    for clause, _ in m.holding("enclosure"):
        room = tuple(max(clause.value(m.of(clause.card, kind)), 0) for kind in ANIMALS)
        found.append(_split(room, "mixed" in cards[clause.card].tags))
    return found


def housing(m: Moment) -> Housing:
    player = m.player
    lone_stables = (player.stables & ~player.fenced).bit_count()
    if "housing" not in player.powers:
        pastures = [pasture_room(m, pasture) for pasture in player.pastures]
        return Housing((*pastures, *[(1,) * len(ANIMALS)] * lone_stables), 1)
    enclosures, stables = _enclosures(m), []
    for number in range(lone_stables):
        rooms = [m.holding("stable_room", kind, {"first_stable": number == 0}) for kind in ANIMALS]
        stables.append(tuple(max((clause.value(seen) for clause, seen in room), default=1) for room in rooms))
    pens = [pen for pen, _ in enclosures]
    pens[len(player.pastures) : len(player.pastures)] = stables
    for_some = [(NOT_SHEEP, m.total("room_not_for_sheep")), (HORSES, m.total("room_for_horses"))]
    for_some += [
        (sum(1 << ANIMALS.index(kind) for kind in term.words), term.amount(seen, "most"))
        for clause, seen in m.holding("holds")
        for term in clause.terms
        if term.name == "places"
    ]
    for_any = max(1 + m.total("room_for_any"), 0) + sum(shared for _, shared in enclosures)
    return Housing(tuple(pens), for_any, tuple(places for places in for_some if places[1] > 0))


def _single_places_hold(places: Housing, herd: Herd) -> bool:
    """By Hall's theorem they do, if no set of kinds outnumbers the places open to one of them."""
    if not places.for_some:
        return sum(herd) <= places.for_any
    return all(
        sum(herd[kind] for kind in KINDS if kinds >> kind & 1)
        <= places.for_any + sum(n for allowed, n in places.for_some if allowed & kinds)
        for kinds in range(1, 1 << len(ANIMALS))
    )


def _less(herd: Herd, kind: int, amount: int) -> Herd:
    return (*herd[:kind], max(herd[kind] - amount, 0), *herd[kind + 1 :])


@lru_cache(maxsize=1 << 15)
def arrangement(places: Housing, herd: Herd) -> tuple[int | None, ...] | None:
    """Return the kind to put in each pen (None: empty) so that the whole herd has room, if it can."""
    if not places.pens:
        return () if _single_places_hold(places, herd) else None
    if not any(herd):
        return (None,) * len(places.pens)
    rest = places._replace(pens=places.pens[1:])
    for kind in sorted(KINDS, key=lambda kind: -herd[kind]):
        if herd[kind] and (found := arrangement(rest, _less(herd, kind, places.pens[0][kind]))) is not None:
            return (kind, *found)
    return None


def has_room(m: Moment, herd: Herd) -> bool:
    if sum(herd) <= ("room_for_any" not in m.player.powers):  # The pet's place, unless a card takes it.
        return True
    return arrangement(housing(m), herd) is not None


def needs_boarding(m: Moment) -> list[str]:
    """If the herd has no place for any kind to spare, return the kinds that could be in the last one."""
    places, herd = housing(m), m.player.herd
    fewer = places._replace(for_any=places.for_any - 1)
    if arrangement(fewer, herd) is not None:
        return []
    return [ANIMALS[k] for k in KINDS if herd[k] and arrangement(fewer, _less(herd, k, 1)) is not None]


def roomy_pastures(m: Moment, spare: int) -> int:
    """Return the most enclosures that can be occupied and yet have `spare` free places, all at once."""
    places, herd, enclosures = housing(m), m.player.herd, _enclosures(m)
    stables = places.pens[len(m.player.pastures) :][: len(places.pens) - len(enclosures)]

    def counts(index: int, left: Herd, unspoken: Herd, for_any: int) -> Iterator[int]:
        # `unspoken` are the animals not yet needed as the one occupant of a roomy enclosure.
        if index == len(enclosures):
            if arrangement(Housing(stables, for_any, places.for_some), left) is not None:
                yield 0
            return
        pen, shared = enclosures[index]
        for kind in (kind for kind in KINDS if herd[kind]):
            yield from counts(index + 1, _less(left, kind, pen[kind]), unspoken, for_any)
            if pen[kind] + shared > spare and pen[kind] and unspoken[kind]:
                kept = max(pen[kind] - spare, 1)
                lost = spare - (pen[kind] - kept)  # Of its places for any kind.
                rest = counts(index + 1, _less(left, kind, kept), _less(unspoken, kind, 1), for_any - lost)
                yield from (1 + count for count in rest)

    return max(counts(0, herd, herd, places.for_any), default=0)
