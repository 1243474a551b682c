"""One player's farm, family, goods and cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from gamecore.games.agricola.rules.farmyard import BIT, COLUMNS, WHOLE_FARM, YARD, names_of, outline
from gamecore.games.agricola.rules.goods import BONUS, GOODS

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.clauses import Clause

MOST_PLAYERS = 5
MOST_PEOPLE, MOST_STABLES, MOST_FENCES = 5, 4, 15
TILE_LETTERS = {"H": "rooms", "F": "forests", "M": "moors", "P": "fields", "X": "blocked"}

Count = Annotated[int, msgspec.Meta(ge=0, le=9999)]


class Delivery(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Goods or a tile that a card has put by for a later round (A-102)."""

    round: int
    card: str
    good: str
    amount: Count = 1
    price: Count = 0  # In food. What has a price may be declined.


Powers = Mapping[str, tuple["Clause", ...]]  # The clauses of a player's usable cards, by trigger.
ANSWERS = "answers"


def answers(powers: Powers, query: str) -> dict[Any, Any] | None:
    """Return where to keep the cards' answers to `query`, unless more than the house can change them.

    They lie under a key of the powers, and so go when the cards change. A subclass would slow every look-up.
    """
    kept: dict[str, dict[Any, Any]] = powers[ANSWERS]  # type: ignore[assignment]
    return kept.get(query)


class Player(msgspec.Struct):
    """Only `goods` is changed in place; every other field is replaced, so that copies can share it."""

    goods: dict[str, int] = msgspec.field(default_factory=lambda: dict.fromkeys((*GOODS, BONUS), 0))
    start_card: str | None = None
    house: str = "wood"
    begging: int = 0

    # Sets of farm spaces, as bits. Forests and moors are the visible ones.
    land: int = WHOLE_FARM
    rooms: int = BIT["b1"] | BIT["c1"]
    fields: int = 0
    forests: int = 0
    moors: int = 0
    blocked: int = 0
    stables: int = 0
    fenced: int = 0
    pastures: tuple[int, ...] = ()
    reserve: int = 0  # Fenced, but no pasture while a tile lies there.
    fences: int = 0  # A set of edges.
    fences_given_up: int = 0  # For good, or until a later round.
    covered: tuple[tuple[str, str], ...] = ()  # Space and tile, lowest first.
    crops: Mapping[str, tuple[str, int]] = {}  # By field, or by card that can be sown.
    parked: tuple[tuple[str, str], ...] = ()  # A farm space or action space, and the card that marks it.

    people: int = 2
    at_home: int = 0  # Healthy adults who have still to act, guests and a lodger among them.
    sick: int = 0
    newborns: int = 0
    guests: int = 0  # All of this round's (AI-40).
    lodgers: int = 0

    hand: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()  # Cards of the hand that everybody saw being passed.
    played: tuple[str, ...] = ()
    unlit: tuple[str, ...] = ()
    powers: Powers = {}
    notes: Mapping[str, int] = {}  # What a card remembers, such as its uses.
    stores: Mapping[str, Mapping[str, int]] = {}  # Goods that lie on a card, out of the supply (AI-14).
    deliveries: tuple[Delivery, ...] = ()
    invitations: tuple[str, ...] = ()  # Others' cards that a hand card may still answer (AR-33).
    used_once: tuple[str, ...] = ()  # In this turn or harvest.
    used_in_round: tuple[str, ...] = ()
    tallies: tuple[str, ...] = ()  # Anybody's cards that have counted the run of conversions in hand.
    fences_this_turn: int = 0
    before_fencing: tuple[int, tuple[int, ...]] | None = None  # How many fences, and the pastures.
    boarder: str = ""  # The kind of animal that spends this breeding on another player's card.

    @property
    def household(self) -> int:
        return self.people + self.guests + self.lodgers

    @property
    def bare(self) -> int:
        """The spaces with no tile, which may be fenced (A-70)."""
        return self.land & ~(self.rooms | self.fields | self.forests | self.moors | self.blocked)

    @property
    def unused(self) -> int:
        tiles = self.rooms | self.fields | self.forests | self.moors | self.blocked
        return self.land & ~(tiles | self.stables | self.fenced)

    @property
    def fences_left(self) -> int:
        return MOST_FENCES - self.fences.bit_count() - self.fences_given_up

    @property
    def herd(self) -> tuple[int, ...]:
        goods = self.goods
        return goods["sheep"], goods["boar"], goods["cattle"], goods["horse"]

    def tile_on(self, space: str) -> str:
        kinds = {
            f"{self.house}_room": self.rooms,
            "field": self.fields,
            "forest": self.forests,
            "moor": self.moors,
            "pasture": self.fenced,
        }
        return next((kind for kind, spaces in kinds.items() if spaces & BIT[space]), "unused")

    def growing(self, crop: str) -> int:
        return sum(amount for kind, amount in self.crops.values() if kind == crop)

    def set_pastures(self, pastures: list[int]) -> None:
        self.pastures = tuple(sorted(pastures))
        self.fenced, self.fences = 0, outline(self.reserve)
        for pasture in pastures:
            self.fenced |= pasture
            self.fences |= outline(pasture)  # Neighbours share a fence.

    def lay_out(self, rows: tuple[str, ...]) -> None:
        """Set the tiles from three rows of letters; see `TILE_LETTERS`."""
        letters = "".join(rows)
        for letter, tiles in TILE_LETTERS.items():
            setattr(self, tiles, sum(1 << at for at, found in enumerate(letters) if found == letter))

    def letters(self) -> dict[str, str]:
        """Return the letter of each space of the farm."""
        tiles = {
            name: letter for letter, kind in TILE_LETTERS.items() for name in names_of(getattr(self, kind))
        }
        return {name: tiles.get(name, ".") for name in names_of(self.land)}

    def layout(self) -> tuple[str, str, str]:
        """Return the tiles as `lay_out` takes them."""
        letters = "".join(self.letters().values())[: len(YARD)]
        return letters[:COLUMNS], letters[COLUMNS:-COLUMNS], letters[-COLUMNS:]

    def begin_turn(self) -> None:
        self.used_once, self.tallies, self.fences_this_turn = (), (), 0

    def copy(self) -> Player:
        return msgspec.structs.replace(self, goods=self.goods.copy())
