"""The rows of Thebes' component tables, and what must hold between them for a game to be playable."""

from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gamecore.engine.tables import Id, Schema, require_rows, require_unique

SITES = ("greece", "crete", "egypt", "palestine", "mesopotamia")
HOME = "warsaw"  # Where pawns start and the display is replaced (T-02, T-31).
DISPLAY_SIZE = 4
WHEEL_MAX = 12  # Both the most knowledge and the most weeks on the wheel.

Site = Literal["greece", "crete", "egypt", "palestine", "mesopotamia"]
Weeks = Annotated[int, Meta(ge=1, le=52)]
Small = Annotated[int, Meta(ge=0, le=20)]
OnWheel = Annotated[int, Meta(ge=1, le=WHEEL_MAX)]
Name = Annotated[str, Meta(max_length=40)]


class PlaceRow(Struct):
    id: Id
    name_en: Name
    name_it: Name
    kind: Literal["city", "site"]
    lat: Annotated[float, Meta(ge=-90, le=90)]
    lon: Annotated[float, Meta(ge=-180, le=180)]


class RouteRow(Struct):
    place_a: Id
    place_b: Id
    weeks: Weeks


class WheelRow(Struct):
    knowledge: OnWheel
    weeks: OnWheel
    tokens: Small


class BagRow(Struct):
    site: Site
    starts_in: Literal["bag", "surface"]
    token: Literal["artifact", "special_knowledge", "general_knowledge", "sand"]
    value: Small
    count: Annotated[int, Meta(ge=0, le=100)]
    knowledge_site: Site | None = None


class CardRow(Struct):
    id: Id
    type: Literal[
        "special_knowledge",
        "general_knowledge",
        "legend",
        "assistant",
        "shovel",
        "car",
        "zeppelin",
        "special_permit",
        "congress",
    ]
    amount: Annotated[int, Meta(ge=1, le=20)]
    city: Id
    weeks: Weeks
    site: Site | None = None


class ExhibitionRow(Struct):
    id: Id
    size: Literal["small", "large"]
    city: Id
    weeks: Weeks
    points: Small
    need_greece: Small
    need_crete: Small
    need_egypt: Small
    need_palestine: Small
    need_mesopotamia: Small


class CongressRow(Struct):
    cards: Small
    points: Annotated[int, Meta(ge=0, le=1000)]


SCHEMA: Schema = {
    "places": PlaceRow,
    "routes": RouteRow,
    "wheel": WheelRow,
    "bags": BagRow,
    "researcher_cards": CardRow,
    "exhibitions": ExhibitionRow,
    "congress": CongressRow,
}
MOST_PLACES = 60


def _check_places(tables: Mapping[str, list[Any]]) -> None:
    places = [row.id for row in tables["places"]]
    require_unique("places", places)
    require_rows(len(places) <= MOST_PLACES, "places", f"the limit is {MOST_PLACES} places")
    require_rows(HOME in places, "places", f"{HOME!r} is missing")
    sites = {row.id for row in tables["places"] if row.kind == "site"}
    require_rows(sites == set(SITES), "places", f"the sites must be {', '.join(SITES)}")
    for table, column in [
        ("routes", "place_a"),
        ("routes", "place_b"),
        ("researcher_cards", "city"),
        ("exhibitions", "city"),
    ]:
        for number, row in enumerate(tables[table], 1):
            place = getattr(row, column)
            require_rows(place in places, table, f"row {number} names {place!r}, which is not a place")


def _check_cards(tables: Mapping[str, list[Any]]) -> None:
    table, cards = "researcher_cards", tables["researcher_cards"]
    ids = [row.id for row in (*tables["places"], *cards, *tables["exhibitions"])]
    require_unique("exhibitions", [row.id for row in tables["exhibitions"]])
    require_unique(table, ids)
    require_rows("zeppelin" not in ids, table, "'zeppelin' is a word of the notation, so it cannot be an id")
    require_rows(len(cards) >= DISPLAY_SIZE, table, f"the display needs at least {DISPLAY_SIZE} cards")
    for card in cards:
        if card.type in ("special_knowledge", "legend"):
            require_rows(card.site, table, f"{card.id!r} needs a site")
        elif card.type != "general_knowledge":
            require_rows(card.amount == 1, table, f"the amount of {card.id!r} must be 1")
    require_unique(table, [f"a legend of {card.site}" for card in cards if card.type == "legend"])
    counts = sorted(row.cards for row in tables["congress"])
    require_rows(
        counts == list(range(max(len(counts), 1))), "congress", "it needs a row for each of 0, 1, 2... cards"
    )


def check_tables(tables: Mapping[str, list[Any]]) -> None:
    _check_places(tables)
    _check_cards(tables)
    cells = [(row.knowledge, row.weeks) for row in tables["wheel"]]
    require_unique("wheel", cells)
    for knowledge, weeks in product(range(1, WHEEL_MAX + 1), repeat=2):
        require_rows(
            (knowledge, weeks) in cells, "wheel", f"knowledge {knowledge} for {weeks} weeks is missing"
        )
    for number, row in enumerate(tables["bags"], 1):
        if row.token == "special_knowledge":
            require_rows(row.knowledge_site, "bags", f"row {number} needs a knowledge_site")
        if row.starts_in == "surface":
            require_rows(
                row.token == "artifact" and row.count == 1, "bags", f"row {number} must be one artifact"
            )
    require_unique("bags", [f"the surface of {r.site}" for r in tables["bags"] if r.starts_in == "surface"])
