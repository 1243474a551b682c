"""What to offer, accept, buy and give up."""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from random import Random

from gamecore.engine import Action, act
from gamecore.games.civilization.bots import purchases
from gamecore.games.civilization.rules import CivilizationState, advances, values
from gamecore.games.civilization.rules.advances import CHECKOUT, PAY, Pay, Shop
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.components import CALAMITIES, NON_TRADABLE
from gamecore.games.civilization.rules.nation import Nation, add
from gamecore.games.civilization.rules.succession import DEMANDS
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
)

RIDDANCE = 15  # What it is worth to pass a calamity on.
KEEN_ROUNDS = 3  # After these the bot stops making offers, which keeps the phase short for people.
USEFUL = {"agriculture": 40, "architecture": 20, "coinage": 20, "engineering": 30, "law": 20, "military": 50}


Hand = Mapping[str, int]


def joined(hand: Hand, cards: Iterable[str], sign: int = 1) -> dict[str, int]:
    changed = dict(hand)
    for card in cards:
        add(changed, card, sign)
    return changed


def whole_hand(nation: Nation) -> dict[str, int]:
    return joined(nation.hand, nation.offer.cards)


def _gain(state: CivilizationState, hand: Hand, given: Iterable[str], taken: Iterable[str]) -> int:
    held, gain = dict(hand), 0
    for card in given:
        gain -= _parting_cost(state, held, card)
        held[card] -= 1
    for card in taken:
        held[card] = held.get(card, 0) + 1
        gain += _parting_cost(state, held, card)
    return gain


def _parting_cost(state: CivilizationState, hand: Hand, card: str) -> int:
    commodity = state.components.commodities.get(card)
    return -RIDDANCE if commodity is None else (2 * hand[card] - 1) * commodity.value


def cheapest(state: CivilizationState, hand: Hand, dear: Collection[str] = ()) -> str:
    """Return the tradable card that would be missed least, and if possible none that is `dear`."""
    return min([(c in dear, _parting_cost(state, hand, c), c) for c in hand if c not in NON_TRADABLE])[2]


def wishes(state: CivilizationState, hand: Hand) -> list[str]:
    goods = state.components.commodities
    open_sets = [card for card in goods if card in hand and hand[card] < goods[card].cards]
    return sorted(open_sets, key=lambda card: -(2 * hand[card] + 1) * goods[card].value)[:MOST_WISHES]


def open_deal(state: CivilizationState, step: Trade, legal: list[Action]) -> Action:
    """Try another partner in each round, so that nobody has to refuse the same offer twice."""
    offers = legal[1:]
    if step.number > min(KEEN_ROUNDS, len(offers)):
        return PASS
    return offers[(state.turn + step.seat + step.number) % len(offers)]


def answer(state: CivilizationState, step: Bundle) -> tuple[str, ...]:
    """Return the three cards that best meet the other's wishes at a gain; none if there are none."""
    hand, theirs = whole_hand(state.nations[step.seat]), state.nations[step.partner].offer
    goods = [
        card
        for card in state.components.commodities
        if card in hand and card not in theirs.named
        for _ in range(min(hand[card], 2))
    ]
    cheap = sorted(goods, key=lambda card: _parting_cost(state, hand, card))[:2]
    likely = [card for card in goods if card in theirs.wants or card in cheap]
    pairs = {pair: sum([card in theirs.wants for card in pair]) for pair in combinations(likely, NAMED_CARDS)}
    answers: list[tuple[int, int, tuple[str, ...]]] = []
    for named in sorted(pairs, key=pairs.__getitem__, reverse=True):
        if answers and pairs[named] < answers[0][0]:
            break
        if (rest := joined(hand, named, -1)).keys() - NON_TRADABLE:
            cards = (*named, cheapest(state, rest))
            if (gain := _gain(state, hand, cards, theirs.named)) > 0:
                answers.append((pairs[named], gain, cards))
    return max(answers)[2] if answers else ()


def bundle(state: CivilizationState, step: Bundle, legal: list[Action], rng: Random) -> Action:
    nation = state.nations[step.seat]
    offer, hand, naming = nation.offer, nation.hand, len(nation.offer.named) < NAMED_CARDS
    if step.answering and not offer.hidden:
        cards = answer(state, step)[len(offer.named) :]
        if cards and (planned := act("name" if naming else "add", cards[0])) in legal:
            return planned
        if DECLINE in legal:
            return DECLINE
    wished = wishes(state, whole_hand(nation))
    if naming:  # Odd cards: worth little here, and perhaps much to the other.
        return min(legal, key=lambda name: (name.args[0] in wished, hand[name.args[0]] + rng.random()))
    if not offer.hidden:
        return act("add", cheapest(state, hand))
    if offer.hidden[0] in CALAMITIES and not offer.claims and rng.random() < 0.2:
        return act("claim", offer.named[0])
    unsaid = [act("want", card) for card in wished if card not in (*offer.wants, *offer.cards)]
    return next((want for want in unsaid if want in legal), SEAL)


def close(state: CivilizationState, step: Close) -> Action:
    nation = state.nations[step.seat]
    gain = _gain(state, whole_hand(nation), nation.offer.cards, state.nations[step.partner].offer.named)
    return ACCEPT if gain > 0 else DECLINE


def shop(state: CivilizationState, step: Shop) -> Action:
    nation, components = state.nations[step.seat], state.components
    held = nation.advances.union(step.basket)
    groups = {group for card in held for group in components.groups[card]}
    left = advances.funds(state, nation) - advances.bill(state, nation, step.basket)
    on_sale = values.on_sale(components, nation.advances)
    prices = {card: price for card, price in on_sale.items() if price <= left and card not in step.basket}
    for_number = 40 * (len(held) < DEMANDS["early_iron"].cards)
    worth = {
        card: components.advances[card].cost
        + for_number
        + 40 * len(components.groups[card] - groups)
        + USEFUL.get(card, 0)
        for card in prices
    }
    for basket in purchases.best_baskets(prices, worth, left, 1):
        return act("buy", basket[0])
    return CHECKOUT if step.basket else DONE


def pay(state: CivilizationState, step: Pay) -> Action:
    """Pay from the treasury first: those tokens are needed in stock."""
    if not step.owed:
        return PAY
    nation = state.nations[step.seat]
    cards = {card: n for card, n in advances.spendable(nation).items() if card not in step.spent}
    mining = advances.may_mine(nation)
    return purchases.best_payment(state.components, cards, nation.treasury, step.owed, mining, 0).actions()[0]


def discard(state: CivilizationState, seat: int) -> Action:
    return act("discard", cheapest(state, state.nations[seat].hand))
