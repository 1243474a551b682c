"""The cards and succession tracks, read from data/civilization or from a designer's rows."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gamecore.engine.tables import Id, Rows, Schema, read_tables
from gamecore.errors import GameError, unknown
from gamecore.games.civilization.rules.board import FOLDER, table

STACKS = range(1, 10)  # C-15
GROUPS = ("crafts", "sciences", "arts", "civics", "religion")
FACE_DOWN = "face_down"  # What a seat sees of a card that it may not know.
Amount = Annotated[int, Meta(ge=0, le=10_000)]


class Advance(Struct, frozen=True):
    id: Id
    name_en: str
    cost: Amount
    groups: str
    name_it: str = ""
    prerequisites: str = ""


class Credit(Struct, frozen=True):
    from_card: Id
    to_card: Id
    amount: Amount


class Commodity(Struct, frozen=True):
    id: Id
    stack: Annotated[int, Meta(ge=1, le=9)]
    name_en: str
    value: Amount
    cards: Annotated[int, Meta(ge=1, le=12)]
    mining: Literal["yes", "no"] = "no"
    name_it: str = ""


class Space(Struct, frozen=True):
    ast_order: Annotated[int, Meta(ge=1, le=9)]
    space: Amount
    epoch: Literal["stone", "early_bronze", "late_bronze", "early_iron", "late_iron"]
    points: Amount = 0


SCHEMA: Schema = {"advances": Advance, "credits": Credit, "commodities": Commodity, "ast": Space}
LAST_SPACE = 16

# Each calamity has a procedure of its own, so a designer's table could not change them.
CALAMITIES = tuple(row["id"] for row in sorted(table("calamities"), key=lambda row: int(row["order"])))
NON_TRADABLE = frozenset(row["id"] for row in table("calamities") if row["tradable"] == "no")
AST_ORDER = {row["nation"]: int(row["ast_order"]) for row in table("starts")}  # C-07


class Components:
    def __init__(self, overrides: Mapping[str, Rows]) -> None:
        tables = read_tables(FOLDER, SCHEMA, overrides)
        self.advances: dict[str, Advance] = {row.id: row for row in tables["advances"]}
        self.commodities: dict[str, Commodity] = {row.id: row for row in tables["commodities"]}
        self.groups = {id: frozenset(row.groups.split(";")) for id, row in self.advances.items()}
        self._check_cards(tables["advances"], tables["commodities"], tables["credits"])
        self.credits: dict[str, dict[str, int]] = {id: {} for id in self.advances}  # Towards each card.
        for credit in tables["credits"]:
            self.credits[credit.to_card][credit.from_card] = credit.amount
        self.tracks = {nation: _track(tables["ast"], order) for nation, order in AST_ORDER.items()}
        self.stack_of = {id: row.stack for id, row in self.commodities.items()}
        self.stack_of |= {row["id"]: int(row["stack"]) for row in table("calamities")}
        self.best_value = max((row.value for row in self.commodities.values()), default=0)
        self.box = Counter({id: row.cards for id, row in self.commodities.items()}) + Counter(CALAMITIES)
        self.glossary: dict[str, Mapping[str, str]] = {
            row.id: {"en": row.name_en, "it": row.name_it or row.name_en}
            for row in (*tables["advances"], *tables["commodities"])
        }
        for name, key in (("areas", "id"), ("calamities", "id"), ("starts", "nation")):
            self.glossary |= {row[key]: {"en": row["name_en"], "it": row["name_it"]} for row in table(name)}

    def _check_cards(self, advances: list[Advance], goods: list[Commodity], credits: list[Credit]) -> None:
        ids = Counter([*(row.id for row in advances), *(row.id for row in goods), *CALAMITIES, FACE_DOWN])
        if repeated := [id for id, count in ids.items() if count > 1]:
            raise GameError(f"The id {repeated[0]!r} is used for two cards.")
        named = [row.prerequisites for row in advances if row.prerequisites]
        for id in (*named, *(id for row in credits for id in (row.from_card, row.to_card))):
            if id not in self.advances:
                raise GameError(unknown("civilization card", id, self.advances))
        for group in sorted(set().union(*self.groups.values()) - set(GROUPS)):
            raise GameError(unknown("group", group, GROUPS))


def _track(rows: list[Space], order: int) -> tuple[Space, ...]:
    track = tuple(sorted((row for row in rows if row.ast_order == order), key=lambda row: row.space))
    if [row.space for row in track] != list(range(LAST_SPACE + 1)) or track[0].epoch != "stone":
        raise GameError(
            f"The track with ast_order {order} needs one row for each space from 0 to {LAST_SPACE}, "
            "and must begin in the Stone Age."
        )
    return track


@cache
def published_components() -> Components:
    return Components({})
