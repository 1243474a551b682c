"""The offers, answers and purchases that are worth a look, and how a deal is likely to end."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from gamecore.bots.judge import Line
from gamecore.engine import act
from gamecore.games.civilization.bots import dealing
from gamecore.games.civilization.bots.counts import hand_worth, later_turns, learning_worth, set_worth
from gamecore.games.civilization.bots.purchases import Basket
from gamecore.games.civilization.rules import CivilizationState, advances, values
from gamecore.games.civilization.rules.advances import CHECKOUT, PAY, Pay, Shop
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.components import CALAMITIES, NON_TRADABLE
from gamecore.games.civilization.rules.nation import add
from gamecore.games.civilization.rules.trading import (
    ACCEPT,
    DECLINE,
    MOST_WISHES,
    NAMED_CARDS,
    PASS,
    SEAL,
    Bundle,
    Close,
    Trade,
    can_deal,
)

PAIRS, ANSWERS, PARTNERS = 4, 6, 2
BASKETS = (14, 8, 5, 3, 2, 2, 1, 1)  # Of each size.


def _bundles(state: CivilizationState, step: Bundle, number: int) -> Iterator[Line]:
    """Yield ways to finish a side. They change with the round's `number`, as the last was turned down."""
    nation, goods = state.nations[step.seat], state.components.commodities
    offer, hand, theirs = nation.offer, nation.hand, state.nations[step.partner].offer
    whole = dealing.whole_hand(nation)
    wishes = [card for card in dealing.wishes(state, whole) if card not in offer.cards]
    spare = [card for card in goods if card in hand for _ in range(min(hand[card], NAMED_CARDS))]
    sought, kept = (theirs.wants, theirs.named) if step.answering else ((), wishes)

    def loss(pair: tuple[str, ...]) -> int:
        """What parting with the cards costs, less a guess at what they are to the other."""
        costs = (2 * hand[card] - 1 - 2 * (card in pair[:n]) for n, card in enumerate(pair))
        uses = (4 if card in sought else 0 if step.answering else 2 for card in pair)
        worths = (cost - use + 20 * (card in kept) for card, cost, use in zip(pair, costs, uses, strict=True))
        return sum(worth * goods[card].value for card, worth in zip(pair, worths, strict=True))

    pairs = sorted(dict.fromkeys(combinations(spare, NAMED_CARDS - len(offer.named))), key=loss)
    for pair in pairs[:ANSWERS] if step.answering else (pairs[(number - 1) % 3 :: 3] or pairs)[:PAIRS]:
        rest = hand.copy()
        for card in pair:
            add(rest, card, -1)
        hidden = [card for card in CALAMITIES if card in rest and card not in NON_TRADABLE]
        if not (hidden or offer.hidden):
            hidden = [dealing.cheapest(state, rest, theirs.named or wishes)]
        wants = [card for card in wishes if card not in (*offer.wants, *pair, *hidden)]
        wants = [] if step.answering else wants[: MOST_WISHES - len(offer.wants)]
        said = (("name", pair), ("add", hidden), ("want", wants))
        yield (*(act(verb, card) for verb, cards in said for card in cards), SEAL)


def deals(state: CivilizationState, number: int) -> Iterator[Line]:
    """Yield ways to finish the mover's part of a deal. The first is to keep out of it, if that is allowed."""
    match step := state.agenda[-1]:
        case Trade():
            yield (PASS,)
            offers = step.actions(state)[1:]
            for n in range(min(PARTNERS, len(offers))):
                offer = offers[(state.turn + step.seat + number + n) % len(offers)]
                side = Bundle(step.seat, state.seat_of(offer.args[0]), False)
                yield from ((offer, *line) for line in _bundles(state, side, number))
        case Bundle():
            nation = state.nations[step.seat]
            if step.answering and not nation.offer.named:
                yield (DECLINE,)
            if nation.offer.named or can_deal(nation):
                yield from _bundles(state, step, number)
        case _:
            yield from ((DECLINE,), (ACCEPT,))


def suspect(state: CivilizationState, seat: int) -> None:
    """Make a random deal fit an offer to `seat`: its maker collects what it wants, and hides its worst."""
    for other, nation in enumerate(state.nations):
        if other != seat and (offer := nation.offer).hidden:
            for card in offer.hidden:
                add(nation.hand, card, 1)
            hidden = []
            for _ in offer.hidden:
                hidden.append(dealing.cheapest(state, nation.hand))
                add(nation.hand, hidden[-1], -1)
            nation.hand = dict.fromkeys(offer.wants, 1) | nation.hand
            nation.offer = replace(offer, hidden=tuple(hidden))


def conclude(state: CivilizationState, seat: int) -> None:
    """End a deal that `seat` has sealed. The other nation goes by the rules of thumb."""
    if state.agenda and isinstance(step := state.agenda[-1], Bundle):
        cards = dealing.answer(state, step)
        said = [act("name" if n < NAMED_CARDS else "add", card) for n, card in enumerate(cards)]
        for action in (*said, SEAL) if cards else (DECLINE,):
            state.agenda.pop().apply(state, action)
    if state.agenda and isinstance(step := state.agenda[-1], Close):
        verdict = dealing.close(state, step)
        if step.seat == seat:
            nation, later = state.nations[seat], later_turns(state)
            hands = (
                dealing.whole_hand(nation),
                dealing.joined(nation.hand, state.nations[step.partner].offer.cards),
            )
            before, after = (hand_worth(state.components, hand, later) for hand in hands)
            verdict = ACCEPT if after > before else DECLINE
        state.agenda.pop().apply(state, verdict)


def _payments(state: CivilizationState, seat: int, spent: tuple[str, ...]) -> list[tuple[int, int, Line]]:
    """Return the ways to hand in whole sets that no other beats: value paid, worth given up and actions."""
    nation, components, later = state.nations[seat], state.components, later_turns(state)
    ways: dict[bool, list[tuple[int, int, Line]]] = {False: [(0, 0, ())], True: []}  # By the use of Mining.

    def unbeaten(found: list[tuple[int, int, Line]]) -> list[tuple[int, int, Line]]:
        kept: list[tuple[int, int, Line]] = []
        for way in sorted(found, key=lambda way: (-way[0], way[1])):
            if not kept or way[1] < kept[-1][1]:
                kept.append(way)
        return kept[::-1]

    for card, held in sorted(advances.spendable(nation).items()):
        if card in components.commodities and card not in spent:
            row, worth, grown = (
                components.commodities[card],
                set_worth(components, card, held, later),
                ways.copy(),
            )
            may_mine = advances.may_mine(nation) and values.can_mine(row, held)
            for before, mined in ((False, False), (True, False), (False, True))[: 2 + may_mine]:
                value, spend = (
                    values.set_value(row, held, mined),
                    act("spend", card, held, *["mining"] * mined),
                )
                more = [(paid + value, lost + worth, (*line, spend)) for paid, lost, line in ways[before]]
                grown[before or mined] = unbeaten(grown[before or mined] + more)
            ways = grown
    return unbeaten(ways[False] + ways[True])


def purchases(state: CivilizationState) -> Iterator[Line]:
    """Yield ways to finish shopping: the likeliest baskets of each size, each with its cheapest payment."""
    step: Shop | Pay = state.agenda[-1]
    nation, components, later = state.nations[step.seat], state.components, later_turns(state)
    ways = _payments(state, step.seat, step.spent if isinstance(step, Pay) else ())

    def paying(price: int) -> list[tuple[int, int, Line]]:
        return ways[bisect_left(ways, (price - nation.treasury,)) :][:2]

    if isinstance(step, Pay):
        yield from ((*line, PAY) for _, _, line in paying(step.owed))
        return
    prices = values.on_sale(components, nation.advances)
    funds, owned = nation.treasury + ways[-1][0], learning_worth(components, nation.advances, later)
    gains = {
        card: learning_worth(components, nation.advances | {card}, later) - owned
        for card, price in prices.items()
        if price <= funds and card not in step.basket
    }
    level: dict[Basket, tuple[int, float]] = {(): (advances.bill(state, nation, step.basket), 0.0)}
    yield (CHECKOUT, *paying(level[()][0])[0][2], PAY) if step.basket else (DONE,)
    for most in BASKETS:
        grown = {
            tuple(sorted((*basket, card))): (price + prices[card], gain + gains[card])
            for basket, (price, gain) in level.items()
            for card in gains
            if card not in basket and price + prices[card] <= funds
        }
        best = sorted(grown, key=lambda basket: paying(grown[basket][0])[0][1] - grown[basket][1])[:most]
        level = {basket: grown[basket] for basket in best}
        for basket, (price, _) in level.items():
            buys = [act("buy", card) for card in sorted(basket, key=prices.__getitem__, reverse=True)]
            yield (*buys, CHECKOUT, *paying(price)[0][2], PAY)
