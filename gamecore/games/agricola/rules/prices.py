"""What things cost once cards have had their say (AR-11, AI-16 to AI-19)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, permutations
from typing import TYPE_CHECKING, NamedTuple

from gamecore.games.agricola.rules.goods import (
    MATERIALS,
    RESOURCES,
    Goods,
    Shortage,
    covers,
    covers_any,
    shortage,
)
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import answers

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.clauses import Clause

ROOM_PRICES = {material: [{material: 5, "reed": 2}] for material in MATERIALS}
MOST_PRICES = 12  # Ways of paying that are put to a player, which bounds the set of actions.


Pairs = tuple[tuple[str, int], ...]  # Goods, in a form that can be a cache's key.
MOST_REORDERED = 5  # Substitutions whose every order is tried. The published cards reach 4.


class Swap(NamedTuple):
    """Up to `most` times, one `stand_in` takes the place of `each` of `replaced`."""

    replaced: str
    stand_in: str
    most: int
    each: int


class Bargain(dict[str, int]):
    """A price that uses up the discount of `card` for this round."""

    card = ""


def _bargain(price: Goods, card: str) -> Goods:
    if not card:
        return price
    marked = Bargain(price)
    marked.card = card
    return marked


def card_spent_on(price: Goods) -> str:
    return price.card if isinstance(price, Bargain) else ""


def _substituted(price: Goods, swap: Swap) -> list[Goods]:
    return [
        {**price, good: price[good] - times * swap.each, swap.stand_in: price.get(swap.stand_in, 0) + times}
        for good in (RESOURCES if swap.replaced == "any" else (swap.replaced,))
        for times in range(1, min(swap.most, price.get(good, 0) // swap.each) + 1)  # AI-17
    ]


def _discounted(price: Goods, discount: Goods) -> Iterable[Goods]:
    """Yield what is left, for each way of picking the resources that a discount of `any` takes."""
    price = reduced(price, discount)
    kinds = [good for good in RESOURCES if good in price]
    number = min(discount.get("any", 0), sum(price[good] for good in kinds))
    for picked in combinations_with_replacement(kinds, number):
        yield reduced(price, {good: picked.count(good) for good in kinds})


def _cheapest(prices: Sequence[Goods]) -> list[Goods]:
    kept: list[Goods] = []
    for price in sorted(prices, key=lambda price: sum(price.values())):
        if not any(all(price.get(good, 0) >= n for good, n in other.items()) for other in kept):
            kept.append(price)
    return kept[:MOST_PRICES]


@lru_cache(maxsize=1 << 12)
def _worked_out(
    bases: tuple[Pairs, ...], swaps: tuple[tuple[Swap, ...], ...], discounts: tuple[Pairs, ...]
) -> list[Goods]:
    """Nothing is lost by leaving the reductions to the end, so only the substitutions change places."""
    prices: list[Goods] = []
    for order in permutations(swaps) if len(swaps) <= MOST_REORDERED else (swaps,):
        found: list[Goods] = [*map(dict, bases)]
        for choices in order:
            found += [new for price in found for swap in choices for new in _substituted(price, swap)]
        prices += found
    for discount in discounts:
        prices = [new for price in prices for new in _discounted(price, dict(discount))]
    return _cheapest([reduced(price, {}) for price in prices])


def _with_cards(base: Sequence[Goods], held: Iterable[tuple[Clause, Moment]]) -> list[Goods]:
    bases, swaps, discounts = [tuple(price.items()) for price in base], [], []
    for clause, seen in held:
        for terms in zip(*(effect.terms for effect in clause.effects), strict=False):  # Side by side: either.
            choices = []
            for term in terms:
                amounts = term.amounts(seen)
                if term.name == "price":
                    bases.append(tuple(amounts.items()))
                elif term.name == "less" and amounts:
                    discounts.append(tuple(amounts.items()))
                elif term.name == "substitute":
                    replaced, stand_in = term.words
                    choices.append(Swap(replaced, stand_in, amounts.get("most", 0), amounts.get("each", 1)))
            swaps += [tuple(choices)] * bool(choices)
    return _worked_out(tuple(bases), tuple(swaps), tuple(discounts))


def adjusted(m: Moment, query: str, base: Sequence[Goods], where: str = "") -> Sequence[Goods]:
    """Return the prices worth paying: one base price, then substitutions, then reductions (AI-16)."""
    if query not in m.player.powers:
        return base
    player = m.player
    if (kept := answers(player.powers, query)) is None:
        return _adjusted(m, query, base, where)
    key = where, player.house, player.used_in_round, player.rooms  # All that `base` depends on is among them.
    if key not in kept:
        kept[key] = _adjusted(m, query, base, where)
    prices: Sequence[Goods] = kept[key]
    return prices


def _adjusted(m: Moment, query: str, base: Sequence[Goods], where: str) -> Sequence[Goods]:
    if not (held := m.holding(query, where)) and len(base) == 1:
        return [reduced(base[0], {})]
    prices = _with_cards(base, [pair for pair in held if "per_round" not in pair[0].verbs])
    for clause, seen in held:
        if "per_round" in clause.verbs and clause.card not in m.player.used_in_round:
            lasting = [pair for pair in held if "per_round" not in pair[0].verbs]
            cheaper = _with_cards(base, [*lasting, (clause, seen)])
            return [price if price in prices else _bargain(price, clause.card) for price in cheaper]
    return prices


def reduced(price: Goods, discount: Goods) -> Goods:
    left = {good: rest for good, n in price.items() if (rest := n - discount.get(good, 0)) > 0}
    return _bargain(left, card_spent_on(price))


def settle(m: Moment, price: Goods, rule: str) -> None:
    m.pay(price, rule)
    if card := card_spent_on(price):
        m.player.used_in_round += (card,)


def affordable(m: Moment, prices: Sequence[Goods]) -> list[Goods]:
    held = m.player.goods
    return [price for price in prices if covers(held, price)]


def why_unaffordable(m: Moment, rule: str, prices: Sequence[Goods]) -> Shortage | None:
    return None if covers_any(m.player.goods, prices) else shortage(rule, m.player.goods, prices[0])


def room_prices(m: Moment) -> Sequence[Goods]:
    return adjusted(m, "room_price", ROOM_PRICES[m.player.house])


def renovation_prices(m: Moment, material: str) -> Sequence[Goods]:
    base = {material: m.player.rooms.bit_count(), "reed": 1}
    return adjusted(m, "renovation_price", [base], material)
