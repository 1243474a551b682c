"""The things that a card can count, in its condition or in its effects."""

from collections.abc import Callable

from gamecore.games.agricola.rules import crops, people, scoring
from gamecore.games.agricola.rules.building import living_space
from gamecore.games.agricola.rules.calendar import HARVESTS, next_harvest
from gamecore.games.agricola.rules.farmyard import BIT, names_of, touching
from gamecore.games.agricola.rules.goods import CROPS, GOODS, MATERIALS
from gamecore.games.agricola.rules.housing import roomy_pastures
from gamecore.games.agricola.rules.moment import Moment

Count = Callable[[Moment], int]


def _held(good: str) -> Count:
    return lambda m: m.player.goods[good]


def _spaces(kind: str) -> Count:
    return lambda m: int(getattr(m.player, kind).bit_count())


def _tagged(tag: str) -> Count:
    return lambda m: m.state.components.tags_of(m.player.played).get(tag, 0)


def _fact(name: str) -> Count:
    return lambda m: m.facts.get(name, 0)


def _forest_edges(m: Moment, others: int) -> int:
    return sum((touching(BIT[name]) & others).bit_count() for name in names_of(m.player.forests))


def _best_baking(m: Moment) -> int:
    return max((c.terms[0].amounts(seen).get("food", 0) for c, seen in m.holding("baking")), default=0)


def _top_marks(m: Moment) -> int:
    counts = scoring.farm_counts(m)
    rows = [row for row in m.state.components.categories if row.steps or row.id == "fenced_stables"]
    return sum(scoring.points_for(row, counts.get(row.id, 0)) == 4 for row in rows)


def _stacks(*kinds: str) -> Count:
    return lambda m: sum(crop in kinds for crop, _ in m.player.crops.values())  # AI-27


def _field_places(m: Moment) -> int:
    return m.player.fields.bit_count() + sum(seed in CROPS for _, seed in crops.card_plots(m).values())


def _occupations(m: Moment) -> int:
    played = m.state.components.tags_of(m.player.played).get("occupation", 0)
    return played + m.total("extra_occupations") if played else 0


# What the event that triggers a clause tells it.
FACTS = (
    *(f"took_{good}" for good in GOODS),
    *("kinds_taken", "pile", "recovering", "amount", "adults", "wood_burnt"),
    *("pasture_size", "pasture_stables", "first_stable"),
    *(
        "times",
        "spent",
        "by_room",
        "wood_stack",
        "fresh_spaces",
        "large_pastures",
        "played_minor",
        "on_space",
    ),
)

COUNTS: dict[str, Count] = {
    **{good: _held(good) for good in GOODS},
    **{name: _fact(name) for name in FACTS},
    # Only visible tiles are in these sets, and the Peat Hut is not among the rooms.
    **{kind: _spaces(kind) for kind in ("rooms", "fields", "forests", "moors", "stables", "unused")},
    **{
        f"{kind}s": _tagged(kind) for kind in ("major", "minor", "improvement", "craft", "oven")
    },
    "occupations": _occupations,
    "fewest_rival_occupations": lambda m: min(map(_occupations, m.rivals() or [m])),
    "horses": _held("horse"),
    "animals": lambda m: sum(m.player.herd),
    "animal_kinds": lambda m: sum(map(bool, m.player.herd)),
    "mid_meal": lambda m: any(getattr(s, "fed", 0) or getattr(s, "heated", 0) for s in m.state.agenda[-1:]),
    "hand": lambda m: len(m.player.hand),
    "house": lambda m: MATERIALS.index(m.player.house),
    "wooden_house": lambda m: m.player.house == "wood",
    "clay_house": lambda m: m.player.house == "clay",
    "stone_house": lambda m: m.player.house == "stone",
    "pastures": lambda m: len(m.player.pastures),
    "pasture_spaces": _spaces("fenced"),
    "blocked_spaces": _spaces("blocked"),
    "unused_by_rooms": lambda m: (touching(m.player.rooms) & m.player.unused).bit_count(),
    "space_is_empty": lambda m: bool(m.player.unused & BIT.get(m.where, 0)),
    "forest_field_edges": lambda m: _forest_edges(m, m.player.fields),
    "forest_moor_edges": lambda m: _forest_edges(m, m.player.moors),
    "growing_grain": lambda m: m.player.growing("grain"),
    "growing_vegetables": lambda m: m.player.growing("vegetable"),
    "growing_wood": lambda m: m.player.growing("wood"),
    "grain_fields": _stacks("grain"),
    "vegetable_fields": _stacks("vegetable"),
    "sown_fields": _stacks(*CROPS),
    "field_places": _field_places,  # What a card's condition means by fields (AI-27).
    "crop_places": lambda m: _field_places(m) + len(crops.marked_plots(m)),
    "used_spaces": lambda m: (m.player.land & ~m.player.unused).bit_count(),
    "fences_left": lambda m: m.player.fences_left,
    "people_to_place": people.to_place,
    "people": lambda m: m.player.people,
    "spare_rooms": lambda m: living_space(m) - m.player.people,
    "workers": people.workers,
    "adult_people": lambda m: m.player.people - m.player.newborns,
    "special_cards": lambda m: sum(users[-1:] == (m.seat,) for users in m.state.specials.values()),
    "best_baking": _best_baking,
    "roomy_pastures": lambda m: roomy_pastures(m, spare=3),
    "top_marks": _top_marks,
    "negative_items": scoring.negative_items,
    "round": lambda m: m.state.round,
    "players": lambda m: len(m.state.players),
    "feeding": lambda m: m.state.phase == "feeding",
    "working": lambda m: m.state.phase in ("start", "work"),
    "ended": lambda m: m.state.phase == "end",
    "next_harvest": lambda m: next_harvest(m.state.round),
    "no_harvest_this_round": lambda m: m.state.round not in HARVESTS,
    "sitting_out": lambda m: m.total("sits_out"),
    "starts": lambda m: m.state.starting_player == m.seat,
    "newest_space": lambda m: m.where in m.state.revealed[m.state.round - 1 : m.state.round],
    "noted": lambda m: m.player.notes.get(m.card, 0),
    "marked": lambda m: (m.where, m.card) in m.player.parked,
    "tallied": lambda m: m.actor.player.tallies.count(m.card),
    "is_owner": lambda m: m.card in m.player.played,
    "granted": lambda m: m.source == m.card,  # The job in hand comes from this very card.
}
