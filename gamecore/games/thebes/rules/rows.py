"""The rows of Thebes' component tables, and what must hold between them for a game to be playable."""

from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gamecore.engine.cells import require_cell, require_new_ids, require_references
from gamecore.engine.tables import Id, Reference, Schema, read_csv, require_rows, require_unique
from gamecore.registry import DATA

SITES = ("greece", "crete", "egypt", "palestine", "mesopotamia")
HOME = "warsaw"  # Where pawns start and the display is replaced (T-02, T-31).
DISPLAY_SIZE = 4
LONGEST_ROUTE = 52  # Weeks.
LONGEST_NAME = 40
WHEEL_MAX = 12  # Both the most knowledge and the most weeks on the wheel.

Site = Literal["greece", "crete", "egypt", "palestine", "mesopotamia"]
Weeks = Annotated[int, Meta(ge=1, le=LONGEST_ROUTE)]
Small = Annotated[int, Meta(ge=0, le=20)]
OnWheel = Annotated[int, Meta(ge=1, le=WHEEL_MAX)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class PlaceRow(Struct):
    id: Id
    name_en: Name
    name_it: Name
    kind: Literal["city", "site"]
    lat: Annotated[float, Meta(ge=-90, le=90)]
    lon: Annotated[float, Meta(ge=-180, le=180)]


class RouteRow(Struct):
    place_a: Reference
    place_b: Reference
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
    city: Reference
    weeks: Weeks
    site: Site | None = None


class ExhibitionRow(Struct):
    id: Id
    size: Literal["small", "large"]
    city: Reference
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
    require_new_ids("places", tables["places"])
    require_rows(len(places) <= MOST_PLACES, "places", f"the limit is {MOST_PLACES} places")
    require_rows(HOME in places, "places", f"{HOME!r} is missing")
    sites = {row.id for row in tables["places"] if row.kind == "site"}
    require_rows(sites == set(SITES), "places", f"the sites must be {', '.join(SITES)}")
    columns = (
        ("routes", "place_a"),
        ("routes", "place_b"),
        ("researcher_cards", "city"),
        ("exhibitions", "city"),
    )
    require_references(tables, "places", read_csv(DATA / "thebes" / "places.csv"), "place", *columns)


def _check_cards(tables: Mapping[str, list[Any]]) -> None:
    table, cards = "researcher_cards", tables["researcher_cards"]
    places, shows = ({row.id for row in tables[name]} for name in ("places", "exhibitions"))
    require_new_ids("exhibitions", tables["exhibitions"], places)
    require_new_ids(table, cards, places | shows)
    ids = {*places, *shows, *(card.id for card in cards)}
    require_rows("zeppelin" not in ids, table, "'zeppelin' is a word of the notation, so it cannot be an id")
    require_rows(len(cards) >= DISPLAY_SIZE, table, f"the display needs at least {DISPLAY_SIZE} cards")
    for number, card in enumerate(cards, 1):
        if card.type in ("special_knowledge", "legend"):
            require_cell(card.site, table, number, card, "site", f"{card.id!r} needs a site.")
        elif card.type != "general_knowledge":
            problem = f"The amount of {card.id!r} must be 1."
            require_cell(card.amount == 1, table, number, card, "amount", problem)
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
            problem = "A book needs a knowledge_site."
            require_cell(row.knowledge_site, "bags", number, row, "knowledge_site", problem)
        if row.starts_in == "surface":
            problem = "A surface token must be one artifact."
            require_cell(row.token == "artifact", "bags", number, row, "token", problem)
            require_cell(row.count == 1, "bags", number, row, "count", problem)
    require_unique("bags", [f"the surface of {r.site}" for r in tables["bags"] if r.starts_in == "surface"])
