"""The goods, and whether those at hand cover a price."""

from collections.abc import Iterable, Mapping
from typing import Any

from gamecore.engine import Refusal
from gamecore.engine.words import Phrase

RESOURCES = ("wood", "clay", "reed", "stone")
CROPS = ("grain", "vegetable")
ANIMALS = ("sheep", "boar", "cattle", "horse")
GOODS = (*RESOURCES, "food", "fuel", *CROPS, *ANIMALS)
BONUS = "bonus"  # Points won in play are kept with the goods.
SEEDS = (*CROPS, "wood")  # Some cards grow wood (AI-26).
GUEST, FENCE = "guest", "fence"  # Like tiles, they can be promised for a later round.
TILES = ("field", "moor", "forest")
MATERIALS = ("wood", "clay", "stone")


Goods = Mapping[str, int]


def spoken(goods: Goods) -> list[Phrase]:
    """Return goods as phrases such as "2 wood", for a message."""
    return [Phrase(f"{{n:{good}}}", n=amount) for good, amount in goods.items() if amount]


class Shortage(Refusal):
    """A refusal that more goods would lift. Most are never shown, so its words are found only on demand."""

    __slots__ = ("lacking", "price")

    def __init__(self, rule: str, price: Goods, lacking: Goods) -> None:
        self.rule, self.price, self.lacking = rule, price, lacking

    @property
    def key(self) -> str:  # type: ignore[override]
        return "refusal.short" if sum(self.lacking.values()) == 1 else "refusal.short_of_many"

    @property
    def values(self) -> dict[str, Any]:  # type: ignore[override]
        return {"price": spoken(self.price), "lacking": spoken(self.lacking)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Shortage, (self.rule, self.price, self.lacking)


def covers(held: Goods, price: Goods) -> bool:
    for good in price:  # noqa: SIM110 - twice as fast as all(), on the hottest path
        if held[good] < price[good]:
            return False
    return True


def covers_any(held: Goods, prices: Iterable[Goods]) -> bool:
    for price in prices:
        for good in price:  # `covers` written out, as every turn asks this of every card on offer.
            if held[good] < price[good]:
                break
        else:
            return True
    return False


def shortage(rule: str, held: Goods, price: Goods) -> Shortage | None:
    lacking = {}
    for good in price:
        if held[good] < price[good]:
            lacking[good] = price[good] - held[good]
    return Shortage(rule, price, lacking) if lacking else None
