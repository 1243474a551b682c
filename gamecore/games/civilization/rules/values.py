"""What trade cards are worth, and what civilization cards cost (C-83, C-84, C-99 to C-101)."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from gamecore.games.civilization.rules.components import Components
from gamecore.games.civilization.rules.rows import CommodityRow


def can_mine(commodity: CommodityRow, cards: int) -> bool:
    return commodity.mining == "yes" and 0 < cards < commodity.cards  # C-84, CR-24


def set_value(commodity: CommodityRow, cards: int, mined: bool = False) -> int:
    return (cards + (mined and can_mine(commodity, cards))) ** 2 * commodity.value  # C-83


def hand_value(components: Components, hand: Mapping[str, int], mining: bool = False) -> int:
    """Add up the sets, with Mining on the one where it adds most. Other cards are worth nothing."""
    total = bonus = 0
    for card, cards in hand.items():
        if commodity := components.commodities.get(card):
            plain = set_value(commodity, cards)
            total += plain
            if mining:
                bonus = max(bonus, set_value(commodity, cards, True) - plain)
    return total + bonus


def price(components: Components, advance: str, owned: Collection[str]) -> int:
    credit = sum(amount for giver, amount in components.credits[advance].items() if giver in owned)  # C-100
    return max(0, components.advances[advance].cost - credit)  # C-101


@lru_cache(maxsize=256)
def on_sale(components: Components, owned: frozenset[str]) -> Mapping[str, int]:
    """Return the price of each card that the holder of `owned` may buy (C-97, C-99)."""
    return {
        id: price(components, id, owned)
        for id, card in components.advances.items()
        if id not in owned and (not card.prerequisites or card.prerequisites in owned)
    }
