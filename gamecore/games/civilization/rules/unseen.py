"""Trade cards at a real table, where nobody enters what was drawn (G-05).

A stack is then only a number of cards, and a hand is backs with the cards that are sure to be in it.
"""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from gamecore.engine.piles import Layer
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE
from gamecore.games.civilization.rules.nation import Nation, add

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

CALAMITIES_IN_HAND = ("cards", "trade")  # The phases in which a hand may hold one unseen.


def size(state: CivilizationState, number: int) -> int:
    return sum(layer.size for layer in state.stacks[number])


def blank_stacks(state: CivilizationState, drawn: tuple[int, ...] = ()) -> None:
    """Keep only the size of each stack, less one for those that are drawn from."""
    for number in state.stacks:
        cards = size(state, number) - drawn.count(number)
        state.stacks[number], state.pools[number] = [Layer((), cards)] if cards else [], []


def turn_all_down(state: CivilizationState) -> None:
    """Stop following the cards. Hands that were entered are forgotten, because what is known is on show."""
    if state.is_unseen:
        return
    state.is_unseen, state.traders = True, {}
    blank_stacks(state)
    for nation in state.nations:
        forget(state, nation, nation.hand_size)
        make_known(nation, "grain", nation.shown_grain)


def forget(state: CivilizationState, nation: Nation, leaving: int) -> None:
    """So many cards are about to leave the hand unseen, and they may be any of those that are known."""
    for card, copies in list(nation.hand.items()):
        add(nation.hand, card, -min(copies, leaving))
        add(nation.hand, FACE_DOWN, min(copies, leaving))
        state.traders = {other: trader for other, trader in state.traders.items() if other != card}


def make_known(nation: Nation, card: str, copies: int) -> None:
    """Turn up as many backs as it takes to hold so many copies."""
    if (lacking := copies - nation.hand.get(card, 0)) > 0:
        add(nation.hand, FACE_DOWN, -lacking)
        add(nation.hand, card, lacking)


def unplaced(state: CivilizationState) -> Counter[str]:
    """Count the cards that are in a stack or face down in a hand."""
    cards = state.components.box - Counter(state.set_aside)
    for nation in state.nations:
        cards -= Counter(nation.hand)
    return cards


def in_hands(state: CivilizationState) -> Counter[int]:
    """Count, for each stack, its cards that are face down in somebody's hand."""
    out = Counter({number: -size(state, number) for number in state.stacks})
    for card, copies in unplaced(state).items():
        out[state.components.stack_of[card]] += copies
    return out


def possible(state: CivilizationState, nation: Nation, with_calamities: bool = False) -> dict[str, int]:
    """Return the most copies of each card that a nation's backs could be."""
    if not (backs := nation.hand.get(FACE_DOWN)):
        return {}
    out, stack_of = in_hands(state), state.components.stack_of
    most = {card: min(backs, copies, out[stack_of[card]]) for card, copies in unplaced(state).items()}
    return {card: n for card, n in most.items() if n > 0 and (with_calamities or card not in CALAMITIES)}


def fill_backs(state: CivilizationState, loose: list[str], rng: Random) -> None:
    """Replace each back in a hand with a random card, which leaves `loose`."""
    rng.shuffle(loose)
    for nation in state.nations:
        for _ in range(nation.hand.pop(FACE_DOWN, 0)):
            add(nation.hand, loose.pop(), 1)


def deal(state: CivilizationState, rng: Random) -> None:
    """Give every card a place at random. Those of backs that were dropped are set aside."""
    cards, loose = list(unplaced(state).elements()), []
    rng.shuffle(cards)
    if state.phase not in CALAMITIES_IN_HAND:
        cards.sort(key=lambda card: card not in CALAMITIES)
    for number in state.stacks:
        pile, depth = [c for c in cards if state.components.stack_of[c] == number], size(state, number)
        layers = (sorted(c for c in pile[:depth] if (c in NON_TRADABLE) == last) for last in (False, True))
        state.stacks[number] = [Layer(tuple(layer)) for layer in layers if layer]
        loose += pile[depth:]
    fill_backs(state, loose, rng)
    state.is_unseen, state.set_aside = False, (*state.set_aside, *loose)
