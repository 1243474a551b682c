"""What one nation holds. Pieces only ever pass between the board, the stock and the treasury (C-04)."""

from msgspec import Struct
from msgspec.structs import replace

CITIES, SHIPS = 9, 4  # C-02
CITY_POINTS = 5  # C-05
BARBARIANS = "barbarians"  # The neutral side, which also owns the pirate cities (C-17).
PIRATES = "pirates"  # The same side, when it defends a city (C-63).


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    """One side of a deal. Its cards are out of the hand until the deal is made or dropped."""

    named: tuple[str, ...] = ()  # Declared, and so true (C-79).
    hidden: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()  # What the hidden cards are said to be, truly or not (C-80).
    wants: tuple[str, ...] = ()  # A wish that binds nobody.

    @property
    def cards(self) -> tuple[str, ...]:
        return self.named + self.hidden


NO_OFFER = Offer()


def add(counts: dict[str, int], key: str, amount: int) -> None:
    """Change a count, up or down, and keep no zeros."""
    if total := counts.get(key, 0) + amount:
        counts[key] = total
    else:
        counts.pop(key, None)


class Nation(Struct):
    id: str = ""  # Empty until it is chosen.
    stock: int = 0
    treasury: int = 0
    tokens: dict[str, int] = {}
    cities: tuple[str, ...] = ()
    city_stock: int = CITIES
    ships: tuple[str, ...] = ()  # Their ports.
    ship_stock: int = SHIPS
    aboard: int = 0
    hand: dict[str, int] = {}
    offer: Offer = NO_OFFER
    advances: frozenset[str] = frozenset()
    space: int = 0
    census: int = 0
    unpaid_cities: int = 0  # Waiting to revolt (C-23).
    shown_grain: int = 0  # C-131
    has_mined: bool = False  # This turn (C-84).

    def copy(self) -> "Nation":
        twin = replace(self)
        twin.tokens, twin.hand = self.tokens.copy(), self.hand.copy()
        return twin

    @property
    def reserve(self) -> int:
        """The unit points in stock (C-06)."""
        return self.stock + CITY_POINTS * self.city_stock

    @property
    def population(self) -> int:
        return sum(self.tokens.values())

    @property
    def hand_size(self) -> int:
        return sum(self.hand.values())

    def points_in(self, area: str) -> int:
        return self.tokens.get(area, 0) + CITY_POINTS * (area in self.cities)

    def place(self, area: str, tokens: int) -> None:
        """Bring tokens from stock."""
        self.stock -= tokens
        add(self.tokens, area, tokens)

    def remove(self, area: str, tokens: int) -> None:
        """Send tokens to stock."""
        self.stock += tokens
        add(self.tokens, area, -tokens)

    def spend(self, tokens: int) -> None:
        self.treasury -= tokens
        self.stock += tokens

    def collect(self, tokens: int) -> None:
        self.stock -= tokens
        self.treasury += tokens
