"""What to offer, accept, buy and give up."""

from collections import Counter
from itertools import combinations
from random import Random

from gamecore.engine import Action, act
from gamecore.games.civilization.bots import purchases
from gamecore.games.civilization.rules import CivilizationState, advances, values
from gamecore.games.civilization.rules.advances import CHECKOUT, Pay, Shop
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.components import CALAMITIES, NON_TRADABLE
from gamecore.games.civilization.rules.nation import Nation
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


def _whole_hand(nation: Nation) -> Counter[str]:
    return Counter(dict(sorted(nation.hand.items()))) + Counter(nation.offer.cards)


def _worth(state: CivilizationState, hand: Counter[str]) -> int:
    return values.hand_value(state.components, hand) - RIDDANCE * sum(card in CALAMITIES for card in hand)


def _parting_cost(state: CivilizationState, hand: Counter[str], card: str) -> int:
    commodity = state.components.commodities.get(card)
    return -RIDDANCE if commodity is None else (2 * hand[card] - 1) * commodity.value


def _cheapest(state: CivilizationState, hand: Counter[str]) -> str:
    return min(sorted(set(hand) - NON_TRADABLE), key=lambda card: _parting_cost(state, hand, card))


def _wishes(state: CivilizationState, hand: Counter[str]) -> list[str]:
    goods = state.components.commodities
    open_sets = [card for card in goods if 0 < hand[card] < goods[card].cards]
    return sorted(open_sets, key=lambda card: -(2 * hand[card] + 1) * goods[card].value)[:MOST_WISHES]


def open_deal(state: CivilizationState, step: Trade, legal: list[Action]) -> Action:
    """Try another partner in each round, so that nobody has to refuse the same offer twice."""
    offers = legal[1:]
    if step.number > min(KEEN_ROUNDS, len(offers)):
        return PASS
    return offers[(state.turn + step.seat + step.number) % len(offers)]


def _answer(state: CivilizationState, step: Bundle) -> tuple[str, ...]:
    """Return the three cards that best meet the other's wishes at a gain; none if there are none."""
    hand, theirs = _whole_hand(state.nations[step.seat]), state.nations[step.partner].offer
    goods = [
        card
        for card in state.components.commodities
        if card not in theirs.named
        for _ in range(min(hand[card], 2))
    ]
    cheap = sorted(goods, key=lambda card: _parting_cost(state, hand, card))[:2]
    likely = [card for card in goods if card in theirs.wants or card in cheap]
    answers = []
    for named in dict.fromkeys(combinations(likely, NAMED_CARDS)):
        rest = hand - Counter(named)
        if set(rest) - NON_TRADABLE:
            hidden = _cheapest(state, rest)
            gain = _worth(state, rest - Counter([hidden]) + Counter(theirs.named)) - _worth(state, hand)
            if gain > 0:
                answers.append((sum(card in theirs.wants for card in named), gain, (*named, hidden)))
    return max(answers)[2] if answers else ()


def bundle(state: CivilizationState, step: Bundle, legal: list[Action], rng: Random) -> Action:
    nation = state.nations[step.seat]
    offer, hand = nation.offer, Counter(nation.hand)
    naming, wishes = len(offer.named) < NAMED_CARDS, _wishes(state, _whole_hand(nation))
    if step.answering and not offer.hidden:
        cards = _answer(state, step)[len(offer.named) :]
        if cards and (planned := act("name" if naming else "add", cards[0])) in legal:
            return planned
        if DECLINE in legal:
            return DECLINE
    if naming:  # Odd cards: worth little here, and perhaps much to the other.
        return min(legal, key=lambda name: (name.args[0] in wishes, hand[name.args[0]] + rng.random()))
    if not offer.hidden:
        return act("add", _cheapest(state, hand))
    if offer.hidden[0] in CALAMITIES and not offer.claims and rng.random() < 0.2:
        return act("claim", offer.named[0])
    unsaid = [act("want", card) for card in wishes if card not in (*offer.wants, *offer.cards)]
    return next((want for want in unsaid if want in legal), SEAL)


def close(state: CivilizationState, step: Close) -> Action:
    nation = state.nations[step.seat]
    after = Counter(nation.hand) + Counter(state.nations[step.partner].offer.named)
    return ACCEPT if _worth(state, after) > _worth(state, _whole_hand(nation)) else DECLINE


def shop(state: CivilizationState, step: Shop) -> Action:
    nation, components = state.nations[step.seat], state.components
    held = nation.advances.union(step.basket)
    groups = {group for card in held for group in components.groups[card]}
    prices = {c: p for c, p in values.on_sale(components, nation.advances).items() if c not in step.basket}
    for_number = 40 * (len(held) < DEMANDS["early_iron"].cards)
    worth = {
        card: components.advances[card].cost
        + for_number
        + 40 * len(components.groups[card] - groups)
        + USEFUL.get(card, 0)
        for card in prices
    }
    left = advances.funds(state, nation) - advances.bill(state, nation, step.basket)
    for basket in purchases.best_baskets(prices, worth, left, 1):
        return act("buy", basket[0])
    return CHECKOUT if step.basket else DONE


def pay(state: CivilizationState, step: Pay) -> Action:
    """Pay from the treasury first: those tokens are needed in stock."""
    nation = state.nations[step.seat]
    cards = {card: n for card, n in advances.spendable(nation).items() if card not in step.spent}
    mining = advances.may_mine(nation)
    return purchases.best_payment(state.components, cards, nation.treasury, step.owed, mining, 0).actions()[0]


def discard(state: CivilizationState, seat: int) -> Action:
    return act("discard", _cheapest(state, Counter(state.nations[seat].hand)))
