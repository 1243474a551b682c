"""The columns of the component tables. data/agricola/README.md explains them."""

import re
from typing import Annotated, Literal

import msgspec

from gamecore.engine.decoding import shaped
from gamecore.engine.tables import Id, Schema
from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules.goods import GOODS
from gamecore.text import nearest

Small = Annotated[int, msgspec.Meta(ge=0, le=99)]
Points = Annotated[int, msgspec.Meta(ge=-99, le=99)]
Text = Annotated[str, msgspec.Meta(max_length=1000)]
Numbers = Annotated[str, shaped("[0-9]{1,2}(;[0-9]{1,2})*", "numbers below 100, such as 1;2;3")]
FarmRow = Annotated[str, shaped("[HFM.]{5}", "five spaces, each H, F, M or a dot")]


def items(text: str, separator: str = ";") -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(separator) if item.strip())


def _respelt(text: str) -> str:
    """Suggest `clay:2;reed:1` for "2 clay, 1 reed"."""
    words, amounts = re.findall(r"[^\W\d]{3,}", text), re.findall(r"[0-9]+", text)
    goods = [good for word in words for good in nearest(word, GOODS, 1, in_part=False)]
    if not goods or len(goods) != len(amounts) or any(len(amount) > 2 for amount in amounts):
        return ""
    mark = "|" if {"or", "o"} & set(text.split()) else ";"
    return f" Did you mean {brief(mark.join(map(':'.join, zip(goods, amounts, strict=True))))}?"


def read_goods(text: str) -> dict[str, int]:
    """Read `wood:2;reed:1`."""
    goods = {}
    for item in items(text):
        good, _, amount = item.partition(":")
        if not (amount.isascii() and amount.isdigit() and len(amount) <= 2):
            raise GameError(
                f"Expected a good and a number, such as wood:2, not {brief(item)}.{_respelt(item)}"
            )
        if good not in GOODS:
            raise GameError(unknown("good", good, GOODS))
        goods[good] = int(amount)
    return goods


class CardRow(msgspec.Struct, frozen=True, kw_only=True):
    id: Id
    deck: Literal["major", "moor", "base", "occupation"]
    name_en: Text
    name_it: Text
    min_players: Small = 1
    cost: Text = ""
    returns: Text = ""
    condition: Text = ""
    points: Points = 0
    passes_left: Literal["yes", "no"] = "no"
    under: str = ""
    tags: Text = ""
    effects: Text = ""
    en: Text
    it: Text
    basis: str = "your own"
    number: str | int = ""  # As printed. Its letter E, I or K is the deck that the option `decks` names.


class SpaceRow(msgspec.Struct, frozen=True, kw_only=True):
    id: Id
    players: Numbers | int
    levels: Numbers | int
    stage: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0
    accumulates: Text = ""
    gives: Text = ""
    actions: Text
    occupation_food: Numbers | Small = "0"
    counts_as: str = ""


class SpecialCardRow(msgspec.Struct, frozen=True, kw_only=True):
    id: Id
    players: Numbers | int
    actions: Text
    horse_price_food: Small = 0
    hiring_fair_food: Small = 0


class StartCardRow(msgspec.Struct, frozen=True, kw_only=True):
    id: Id
    row_top: FarmRow
    row_middle: FarmRow
    row_bottom: FarmRow


class CategoryRow(msgspec.Struct, frozen=True, kw_only=True):
    id: Id
    rule: str
    points_below_first: Points | None = None
    min_for_1: Small | None = None
    min_for_2: Small | None = None
    min_for_3: Small | None = None
    min_for_4: Small | None = None
    points_each: Points | None = None

    @property
    def steps(self) -> list[int]:
        return [n for n in (self.min_for_1, self.min_for_2, self.min_for_3, self.min_for_4) if n is not None]


def numbers(cell: str | int) -> tuple[int, ...]:
    return tuple(map(int, items(str(cell))))


SCHEMA: Schema = {
    "cards": CardRow,
    "action_spaces": SpaceRow,
    "special_action_cards": SpecialCardRow,
    "start_cards": StartCardRow,
    "scoring": CategoryRow,
}
