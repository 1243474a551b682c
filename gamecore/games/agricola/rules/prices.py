"""What things cost once cards have had their say (AR-11)."""

from collections.abc import Sequence

from gamecore.games.agricola.rules.goods import RESOURCES, Goods, Shortage, covers, covers_any, shortage
from gamecore.games.agricola.rules.moment import Moment

MOST_PRICES = 12  # Ways of paying that are put to a player, which bounds the set of actions.


def _substituted(price: Goods, replaced: str, stand_in: str, most: int) -> list[Goods]:
    return [
        {**price, good: price[good] - amount, stand_in: price.get(stand_in, 0) + amount}
        for good in (RESOURCES if replaced == "any" else (replaced,))
        for amount in range(1, min(most, price.get(good, 0)) + 1)
    ]


def _cheapest(prices: Sequence[Goods]) -> list[Goods]:
    kept: list[Goods] = []
    for price in sorted(prices, key=lambda price: sum(price.values())):
        if not any(all(price.get(good, 0) >= n for good, n in other.items()) for other in kept):
            kept.append(price)
    return kept[:MOST_PRICES]


def adjusted(m: Moment, query: str, base: Sequence[Goods], where: str = "") -> Sequence[Goods]:
    """Return the prices worth paying: one base price, then substitutions, then reductions (AR-11)."""
    if query not in m.player.powers:
        return base
    terms = [(term, seen) for clause, seen in m.holding(query, where) for term in clause.terms]
    prices = [*base, *(term.amounts(seen) for term, seen in terms if term.name == "price")]
    for term, seen in terms:
        if term.name == "substitute":
            replaced, stand_in = term.words
            most = term.amounts(seen).get("most", 0)
            prices += [new for price in prices for new in _substituted(price, replaced, stand_in, most)]
    for term, seen in terms:
        if term.name == "less":
            prices = [reduced(price, term.amounts(seen)) for price in prices]
    return _cheapest([reduced(price, {}) for price in prices])


def reduced(price: Goods, discount: Goods) -> Goods:
    return {good: left for good, n in price.items() if (left := n - discount.get(good, 0)) > 0}


def affordable(m: Moment, prices: Sequence[Goods]) -> list[Goods]:
    held = m.player.goods
    return [price for price in prices if covers(held, price)]


def why_unaffordable(m: Moment, rule: str, prices: Sequence[Goods]) -> Shortage | None:
    return None if covers_any(m.player.goods, prices) else shortage(rule, m.player.goods, prices[0])


def room_prices(m: Moment) -> Sequence[Goods]:
    return adjusted(m, "room_price", [{m.player.house: 5, "reed": 2}])


def renovation_prices(m: Moment, material: str) -> Sequence[Goods]:
    base = {material: m.player.rooms.bit_count(), "reed": 1}
    return adjusted(m, "renovation_price", [base], material)
