"""What a seat may not know (C-76), and a fresh deal of it that fits all that the seat can see."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gamecore.engine.piles import Layer
from gamecore.games.civilization.rules import unseen, values
from gamecore.games.civilization.rules.advances import Pay, Shop, bill, funds, may_mine
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE, STACKS
from gamecore.games.civilization.rules.nation import Nation, add
from gamecore.games.civilization.rules.stacks import DrawCard, by_stack, placed_cards
from gamecore.games.civilization.rules.trading import Bundle, can_deal
from gamecore.games.civilization.rules.unseen import CALAMITIES_IN_HAND

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

FAIR_TRIES = 10  # Deals at random for a rival in mid-move, before one more of its cards is chosen for it.
_Hand = tuple[int, list[str], bool]  # Its worth, its cards, and whether Mining is still unused.


def hide(state: CivilizationState, seat: int | None) -> None:
    """Turn face down, in a copy, the others' cards and whatever would betray them."""
    if state.is_unseen:  # All that is known was shown.
        return
    for number, stack in state.stacks.items():
        # What is left of the layer being drawn would say what was drawn. The layers below are public.
        if stack and (known := stack[0].known) and NON_TRADABLE.isdisjoint(known):
            state.stacks[number] = [Layer((), len(known) + stack[0].unseen), *stack[1:]]
    state.pools = {number: [] for number in STACKS}
    if state.is_over:
        return
    for other, nation in enumerate(state.nations):
        if other != seat and (nation.hand or nation.offer.hidden):
            size, nation.hand = nation.hand_size, {}
            if nation.shown_grain:
                nation.hand["grain"] = nation.shown_grain
            add(nation.hand, FACE_DOWN, size - nation.shown_grain)
            if nation.offer.hidden:
                nation.offer = replace(nation.offer, hidden=(FACE_DOWN,) * len(nation.offer.hidden))
    if state.traders and state.phase in CALAMITIES_IN_HAND:
        own = () if seat is None else (*state.nations[seat].hand, *state.nations[seat].offer.hidden)
        state.traders = {card: trader for card, trader in state.traders.items() if card in own}
    if state.agenda and isinstance(step := state.agenda[-1], DrawCard) and step.seat != seat:
        state.agenda[-1] = replace(step, drawn=())


def deal(state: CivilizationState, rng: Random) -> None:
    if state.is_unseen:
        unseen.deal(state, rng)
    elif not any(state.pools.values()):  # Or else it is not a view, and nothing is missing.
        step = state.agenda[-1] if state.agenda else None
        if isinstance(step, Shop | Pay | Bundle) and FACE_DOWN in state.nations[step.seat].hand:
            _deal_to_mover(state, step, rng)
        _deal_at_random(state, rng)


def _can_go_on(state: CivilizationState, step: Shop | Pay | Bundle) -> bool:
    """Whoever fills a basket can pay for it (C-102), and whoever begins an offer can end it (CR-20)."""
    nation = state.nations[step.seat]
    if isinstance(step, Shop):
        return funds(state, nation) >= bill(state, nation, step.basket)
    if isinstance(step, Pay):
        return bool(step.actions(state))
    whole = replace(nation, hand=Counter(nation.hand) + Counter(nation.offer.cards))
    return can_deal(whole) or (step.answering and not nation.offer.named)


def _deal_to_mover(state: CivilizationState, step: Shop | Pay | Bundle, rng: Random) -> None:
    """Luck alone may never find the one set that pays, so cards of the richest hand are turned up in turn."""
    nation = state.nations[step.seat]
    richest: list[str] | None = None
    while True:
        for _ in range(FAIR_TRIES):
            _deal_at_random(trial := state.copy(), rng)
            if _can_go_on(trial, step):
                nation.hand = trial.nations[step.seat].hand
                return
        if richest is None:
            richest = _richest(state, nation, step.spent if isinstance(step, Pay) else ())
            richest.sort(key=lambda card: (card not in CALAMITIES, rng.random()))
        if not richest:  # Only in a position that no game reaches.
            return
        unseen.make_known(nation, card := richest.pop(), nation.hand.get(card, 0) + 1)


def _richest(state: CivilizationState, nation: Nation, spent: tuple[str, ...]) -> list[str]:
    """Return the most valuable tradable cards that a nation's backs could be: a knapsack, stack by stack."""
    box, backs = state.components, nation.hand[FACE_DOWN]
    hands: list[_Hand] = [(0, [], may_mine(nation))]
    for number, pile in by_stack(state, box.box - placed_cards(state)).items():
        tradable = Counter(card for card in pile if card not in NON_TRADABLE)
        drawn = tradable.total() - sum(layer.unseen for layer in state.stacks[number])
        for card, copies in tradable.items():
            goods = box.commodities.get(card)
            best: dict[tuple[int, int, bool], _Hand] = {}  # Of hands that leave the same room for more.
            for worth, cards, can_mine in hands:
                taken = sum(box.stack_of[each] == number for each in cards)
                for n in range(min(copies, drawn - taken, backs - len(cards)) + 1):
                    for mined in {False, can_mine}:
                        value = values.set_value(goods, n, mined) if goods and card not in spent else 0
                        total = worth + value + n * bool(goods)  # Any commodity is better than a calamity.
                        key = len(cards) + n, taken + n, can_mine and not mined
                        best[key] = max(best.get(key, (-1, [], False)), (total, cards + [card] * n, key[2]))
            hands = [*best.values()]
    return max(hands, key=lambda hand: (hand[0], len(hand[1])))[1]


def _deal_at_random(state: CivilizationState, rng: Random) -> None:
    loose: list[str] = []
    piles = by_stack(state, state.components.box - placed_cards(state))
    for number in STACKS:
        stack, pile = state.stacks[number], piles[number]
        rng.shuffle(pile)
        loose += [card for card in pile if card in NON_TRADABLE]
        if below := sum(layer.unseen for layer in stack[1:]):
            state.pools[number] = [card for card in pile if card not in CALAMITIES][:below]
            for card in state.pools[number]:
                pile.remove(card)
        pile = [card for card in pile if card not in NON_TRADABLE]
        if state.phase not in CALAMITIES_IN_HAND:
            pile.sort(key=lambda card: card not in CALAMITIES)
        if stack and (top := stack[0].unseen):
            state.stacks[number] = [Layer(tuple(sorted((*stack[0].known, *pile[:top])))), *stack[1:]]
            pile = pile[top:]
        loose += pile
    rng.shuffle(loose)
    for nation in state.nations:
        if FACE_DOWN in nation.offer.hidden:
            hidden = [card for card in loose if card not in NON_TRADABLE][: len(nation.offer.hidden)]
            nation.offer = replace(nation.offer, hidden=tuple(hidden))
            for card in hidden:
                loose.remove(card)
    unseen.fill_backs(state, loose, rng)
