"""The rows of the tables that a designer may replace, and what must hold between them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gamecore.engine.cells import (
    require_cell,
    require_ids,
    require_names,
    require_new_ids,
    require_references,
)
from gamecore.engine.tables import Id, Reference, Schema, read_csv, require_rows, require_unique
from gamecore.registry import DATA

GROUPS = ("crafts", "sciences", "arts", "civics", "religion")
LAST_SPACE = 16
MOST_POPULATION = 9
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Flag = Annotated[int, Meta(ge=0, le=1)]
Coast = Literal["", "west", "east"]


class AdvanceRow(Struct, frozen=True):
    id: Id
    name_en: str
    cost: Amount
    groups: str
    name_it: str = ""
    prerequisites: str = ""


class CreditRow(Struct, frozen=True):
    from_card: Reference
    to_card: Reference
    amount: Amount


class CommodityRow(Struct, frozen=True):
    id: Id
    stack: Annotated[int, Meta(ge=1, le=9)]
    name_en: str
    value: Amount
    cards: Annotated[int, Meta(ge=1, le=12)]
    mining: Literal["yes", "no"] = "no"
    name_it: str = ""


class SpaceRow(Struct, frozen=True):
    ast_order: Annotated[int, Meta(ge=1, le=9)]
    space: Amount
    epoch: Literal["stone", "early_bronze", "late_bronze", "early_iron", "late_iron"]
    points: Amount = 0


class AreaRow(Struct, frozen=True):
    """What is printed in an area. Its name, outline and panel stay as published."""

    id: Reference
    population_limit: Annotated[int, Meta(ge=0, le=MOST_POPULATION)]
    city_site: Literal["none", "black", "white"] = "none"
    flood_plain: str = ""
    volcano: str = ""


class BorderRow(Struct, frozen=True):
    a: Reference
    b: Reference
    land: Flag = 0
    water: Flag = 0
    a_coast: Coast = ""
    b_coast: Coast = ""


class StartRow(Struct, frozen=True):
    nation: Reference
    area: Reference


BOARD_TABLES = ("areas", "borders", "starts")
SCHEMA: Schema = {
    **{"advances": AdvanceRow, "credits": CreditRow, "commodities": CommodityRow, "ast": SpaceRow},
    **{"areas": AreaRow, "borders": BorderRow, "starts": StartRow},
}


def check_board(
    tables: Mapping[str, list[Any]], printed: Sequence[Mapping[str, str]], nations: Collection[str]
) -> None:
    """`printed` are the published areas. A border or a start of an area that is left out has no effect."""
    areas, borders, starts = (tables[name] for name in BOARD_TABLES)
    seas = {row["id"] for row in printed if row["kind"] == "open_sea"}
    require_ids("areas", areas, "id", "area", printed)
    require_new_ids("areas", areas)
    for column in ("flood_plain", "volcano"):
        require_names(
            "areas", areas, column, column.replace("_", " "), sorted({r[column] for r in printed} - {""})
        )
    for end in "ab":
        require_ids("borders", borders, end, "area", printed)
    require_unique("borders", [" to ".join(sorted((row.a, row.b))) for row in borders])
    wet = [(number, row, end) for number, row in enumerate(borders, 1) if row.water for end in "ab"]
    two_coasts = {getattr(row, end) for _, row, end in wet if getattr(row, f"{end}_coast")}
    for number, row, end in wet:
        is_clear = getattr(row, end) not in two_coasts or getattr(row, f"{end}_coast")
        problem = f"{getattr(row, end)!r} has two coasts, so say which this border touches."
        require_cell(is_clear, "borders", number, row, f"{end}_coast", problem)
    for number, row in enumerate(borders, 1):
        require_cell(row.a != row.b, "borders", number, row, "b", "An area cannot border itself.")
        is_possible = not row.land or seas.isdisjoint((row.a, row.b))
        require_cell(is_possible, "borders", number, row, "land", "Open sea has no land border.")
    require_names("starts", starts, "nation", "nation", nations)
    require_ids("starts", starts, "area", "land area", [row for row in printed if row["id"] not in seas])
    require_unique("starts", [f"{row.nation} in {row.area}" for row in starts])


def check_tables(
    tables: Mapping[str, list[Any]], taken_ids: Collection[str], ast_orders: Iterable[int]
) -> None:
    advances, credits = tables["advances"], tables["credits"]
    ids = [row.id for row in advances]
    require_new_ids("advances", advances, taken_ids)
    require_new_ids("commodities", tables["commodities"], [*taken_ids, *ids])
    require_unique("credits", [f"{row.from_card} towards {row.to_card}" for row in credits])
    require_names("advances", advances, "groups", "group", GROUPS, several=True)
    columns = ("advances", "prerequisites"), ("credits", "from_card"), ("credits", "to_card")
    published = read_csv(DATA / "civilization" / "advances.csv")
    require_references(tables, "advances", published, "civilization card", *columns)
    for order in ast_orders:
        spaces = track(tables["ast"], order)
        require_rows(
            [row.space for row in spaces] == list(range(LAST_SPACE + 1)) and spaces[0].epoch == "stone",
            "ast",
            f"the track with ast_order {order} needs one row for each space from 0 to {LAST_SPACE}, "
            "and must begin in the Stone Age",
        )


def track(rows: list[SpaceRow], ast_order: int) -> tuple[SpaceRow, ...]:
    return tuple(sorted((row for row in rows if row.ast_order == ast_order), key=lambda row: row.space))
