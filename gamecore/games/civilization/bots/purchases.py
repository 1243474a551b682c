"""Exact searches for what to buy and how to pay. The calculator, the bot and the card shop share them."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamecore.engine import Action, act
from gamecore.games.civilization.rules import values
from gamecore.games.civilization.rules.advances import CHECKOUT, PAY
from gamecore.games.civilization.rules.components import Components

Basket = tuple[str, ...]


@dataclass(frozen=True)
class Payment:
    sets: dict[str, int]  # Cards by commodity.
    mining: str | None  # The set that counts one card larger.
    treasury: int

    def actions(self) -> list[Action]:
        spends = [act("spend", card, n, *["mining"] * (card == self.mining)) for card, n in self.sets.items()]
        return [*spends, PAY]


@dataclass(frozen=True)
class Purchase:
    cards: Basket
    points: int  # Their printed costs, which is what they score.
    price: int  # After credits.
    payment: Payment

    def actions(self) -> list[Action]:
        """Return the moves that make this purchase in a game."""
        return [*(act("buy", card) for card in self.cards), CHECKOUT, *self.payment.actions()]

    def __repr__(self) -> str:
        paid = [
            f"{n} {card}{' with Mining' * (card == self.payment.mining)}"
            for card, n in self.payment.sets.items()
        ]
        paid += [f"{self.payment.treasury} from the treasury"] * bool(self.payment.treasury)
        cards, payment = ", ".join(self.cards), ", ".join(paid) or "nothing"
        return f"<{cards}: {self.points} points for {self.price}; pay {payment}>"


def best_baskets(prices: Mapping[str, int], worth: Mapping[str, int], funds: int, top: int) -> list[Basket]:
    """Return the `top` affordable baskets by worth and then by price: a knapsack, by total price."""
    at_price: dict[int, list[tuple[int, Basket]]] = {0: [(0, ())]}
    for card, price in prices.items():
        for total, baskets in list(at_price.items()):
            if total + price <= funds:
                grown = [(lack - worth[card], (*basket, card)) for lack, basket in baskets]
                at_price[total + price] = sorted(at_price.get(total + price, []) + grown)[:top]
    ranked = sorted((lack, total, basket) for total, baskets in at_price.items() for lack, basket in baskets)
    return [basket for _, _, basket in ranked if basket][:top]


def best_payment(
    components: Components,
    hand: Mapping[str, int],
    treasury: int,
    price: int,
    mining: bool,
    token_worth: float = 1,
) -> Payment:
    """Return the way to pay an affordable `price` that gives up least value. A split set loses extra."""
    # By value paid and mined set used or not: the value given up, the sets, and the mined one.
    ways: dict[tuple[int, bool], tuple[int, tuple[tuple[str, int], ...], str]] = {(0, False): (0, (), "")}
    for card, held in sorted(hand.items()):
        commodity = components.commodities[card]
        for (paid, used), (lost, sets, mine) in list(ways.items()):
            for cards in range(1, held + 1) if paid < price else ():
                loss = lost + values.set_value(commodity, held) - values.set_value(commodity, held - cards)
                for mined in (False, True)[: 1 + (mining and not used and values.can_mine(commodity, cards))]:
                    key = min(price, paid + values.set_value(commodity, cards, mined)), used or mined
                    if key not in ways or loss < ways[key][0]:
                        ways[key] = loss, (*sets, (card, cards)), card if mined else mine
    enough = [key for key in ways if price - key[0] <= treasury]
    best = min(enough, key=lambda key: (ways[key][0] + token_worth * (price - key[0]), key))
    return Payment(dict(ways[best][1]), ways[best][2] or None, price - best[0])


def best_purchases(
    components: Components, hand: Mapping[str, int], treasury: int, owned: frozenset[str], top: int
) -> list[Purchase]:
    prices, mining = values.on_sale(components, owned), "mining" in owned
    costs = {card: components.advances[card].cost for card in prices}
    found = []
    for basket in best_baskets(prices, costs, treasury + values.hand_value(components, hand, mining), top):
        price = sum(prices[card] for card in basket)
        payment = best_payment(components, hand, treasury, price, mining)
        found.append(Purchase(basket, sum(costs[card] for card in basket), price, payment))
    return found
