"""Calculators that need no game in progress. They call the functions that the rules call."""

from collections.abc import Iterable, Mapping, Sequence

from gamecore.engine import Score
from gamecore.engine.decoding import decode, whole_number
from gamecore.errors import GameError, unknown
from gamecore.games.agricola.rules import harvest, housing, scoring
from gamecore.games.agricola.rules.components import published_components
from gamecore.games.agricola.rules.farmyard import YARD, bits_of
from gamecore.games.agricola.rules.goods import ANIMALS, MATERIALS
from gamecore.games.agricola.rules.invariants import check_farm
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import MOST_PEOPLE, MOST_STABLES
from gamecore.games.agricola.rules.state import AgricolaOptions, AgricolaState

LARGEST_COUNT = 999
SIGNED = ("card_points", "bonus_points")  # The lines of the pad that may be negative.
ROOMS = tuple(f"{material}_rooms" for material in MATERIALS)


def _known(kind: str, names: Iterable[str] | str, known: Iterable[str]) -> tuple[str, ...]:
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    found = tuple(str(name).strip().casefold() for name in listed)
    for name in found:
        if name not in known:
            raise GameError(unknown(kind, name, known))
    return tuple(dict.fromkeys(found))


def _by_name(kind: str, counts: Mapping[str, int], known: Sequence[str]) -> dict[str, int]:
    names = _known(kind, counts, known)
    if len(names) < len(counts):
        raise GameError(f"The same {kind} is given twice.")
    return dict(zip(names, counts.values(), strict=True))


def _farmer(cards: Iterable[str]) -> Moment:
    state = AgricolaState(AgricolaOptions(), {})
    m = Moment(state, 0)
    m.player.played = _known("card", cards, state.components.cards)
    state.update_powers()
    return m


def fuel_needed(
    rooms: int, material: str, *, cards: Iterable[str] = (), sheep: int = 0, burning_wood: bool = False
) -> int:
    """Return the fuel that heats a home at one harvest (A-83, A-84, AR-01).

    `sheep` matters only with the Spinning Mill, and `burning_wood` only with Firewood.
    """
    m = _farmer(cards)
    m.player.rooms = (1 << whole_number("Rooms", rooms, most=len(YARD))) - 1
    m.player.house = _known("material", str(material), MATERIALS)[0]
    m.player.goods["sheep"] = whole_number("Sheep", sheep, most=LARGEST_COUNT)
    return harvest.fuel_need(m, bool(burning_wood))


def limits_of(line: str) -> tuple[int, int]:
    most = {"fenced_stables": MOST_STABLES, "healthy_people": MOST_PEOPLE, "sick_people": MOST_PEOPLE}
    most |= dict.fromkeys(ROOMS, len(YARD))
    return -LARGEST_COUNT if line in SIGNED else 0, most.get(line, LARGEST_COUNT)


def score_sheet(**counts: int) -> Score:
    """Fill in the score pad (A-124). The names are its lines; one that is left out counts 0."""
    categories = published_components().categories
    named = _by_name("line of the score pad", counts, [row.id for row in categories])
    checked = {line: whole_number(line, count, *limits_of(line)) for line, count in named.items()}
    people = sum(checked.get(line, 0) for line in ("healthy_people", "sick_people"))
    if people > MOST_PEOPLE:
        raise GameError(f"A family has at most {MOST_PEOPLE} people, healthy or sick, not {people} (A-04).")
    if sum(bool(checked.get(line)) for line in ROOMS) > 1:
        raise GameError("All the rooms of a home are of one material: fill in only one line of rooms.")
    return scoring.sheet(categories, checked)


def animals_fit(
    pastures: Sequence[Sequence[str]] = (),
    stables: Iterable[str] = (),
    *,
    cards: Iterable[str] = (),
    **herd: int,
) -> bool:
    """Say whether a herd such as `sheep=4, horse=1` has room (AR-23). Spaces are "a1" to "c5"."""
    m = _farmer(cards)
    herd = _by_name("animal", herd, ANIMALS)
    parts = decode(pastures, list[list[str]], "Pastures")
    m.player.set_pastures([bits_of(_known("farm space", part, YARD)) for part in parts])
    m.player.stables = bits_of(_known("farm space", stables, YARD))
    check_farm(m, "The farm")
    return housing.has_room(
        m, tuple(whole_number(kind, herd.get(kind, 0), most=LARGEST_COUNT) for kind in ANIMALS)
    )
