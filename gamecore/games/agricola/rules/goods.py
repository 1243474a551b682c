"""The goods, and whether those at hand cover a price."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from gamecore.engine import Phrase, Refusal

RESOURCES = ("wood", "clay", "reed", "stone")
CROPS = ("grain", "vegetable")
ANIMALS = ("sheep", "boar", "cattle", "horse")
GOODS = (*RESOURCES, "food", "fuel", *CROPS, *ANIMALS)
BONUS = "bonus"  # Points won in play are kept with the goods.
TILES = ("field", "moor", "forest")
MATERIALS = ("wood", "clay", "stone")


Goods = Mapping[str, int]


@lru_cache(maxsize=1 << 10)
def _phrase(good: str, amount: int) -> Phrase:
    return Phrase(f"{{n:{good}}}", n=amount)


def spoken(goods: Goods) -> list[Phrase]:
    """Return goods as phrases such as "2 wood", for a message."""
    return [_phrase(good, amount) for good, amount in goods.items() if amount]


class Shortage(Refusal):
    """A refusal that more goods would lift."""

    __slots__ = ("lacking",)

    def __init__(self, rule: str, price: Goods, lacking: Goods) -> None:
        key = "refusal.short" if sum(lacking.values()) == 1 else "refusal.short_of_many"
        super().__init__(rule, key, price=spoken(price), lacking=spoken(lacking))
        self.lacking = lacking


def covers(held: Goods, price: Goods) -> bool:
    for good, amount in price.items():  # noqa: SIM110 - twice as fast as all(), on the hottest path
        if held[good] < amount:
            return False
    return True


def covers_any(held: Goods, prices: Iterable[Goods]) -> bool:
    for price in prices:  # noqa: SIM110 - as above
        if covers(held, price):
            return True
    return False


def shortage(rule: str, held: Goods, price: Goods) -> Shortage | None:
    if covers(held, price):
        return None
    return Shortage(rule, price, {good: n - held[good] for good, n in price.items() if n > held[good]})
