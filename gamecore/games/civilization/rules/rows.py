"""The rows of the tables that a designer may replace, and what must hold between them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gamecore.engine.tables import Id, Schema, require_rows, require_unique
from gamecore.errors import GameError, unknown

GROUPS = ("crafts", "sciences", "arts", "civics", "religion")
LAST_SPACE = 16
Amount = Annotated[int, Meta(ge=0, le=10_000)]


class AdvanceRow(Struct, frozen=True):
    id: Id
    name_en: str
    cost: Amount
    groups: str
    name_it: str = ""
    prerequisites: str = ""


class CreditRow(Struct, frozen=True):
    from_card: Id
    to_card: Id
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


SCHEMA: Schema = {"advances": AdvanceRow, "credits": CreditRow, "commodities": CommodityRow, "ast": SpaceRow}


def _require_known(table: str, kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise GameError(f"Table {table!r}: {unknown(kind, name, known)}")


def check_tables(
    tables: Mapping[str, list[Any]], taken_ids: Collection[str], ast_orders: Iterable[int]
) -> None:
    advances, credits = tables["advances"], tables["credits"]
    ids = [row.id for row in advances]
    require_unique("advances", [*taken_ids, *ids])
    require_unique("commodities", [*taken_ids, *ids, *(row.id for row in tables["commodities"])])
    require_unique("credits", [f"{row.from_card} towards {row.to_card}" for row in credits])
    _require_known(
        "advances", "group", [group for row in advances for group in row.groups.split(";")], GROUPS
    )
    _require_known(
        "advances", "civilization card", filter(None, (row.prerequisites for row in advances)), ids
    )
    _require_known(
        "credits", "civilization card", [id for r in credits for id in (r.from_card, r.to_card)], ids
    )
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
