"""What a seat may not know (C-76), and a fresh deal of it that fits all that the seat can see."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gamecore.engine.piles import Layer
from gamecore.games.civilization.rules import unseen
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE, STACKS
from gamecore.games.civilization.rules.nation import add
from gamecore.games.civilization.rules.stacks import DrawCard, by_stack, placed_cards
from gamecore.games.civilization.rules.unseen import CALAMITIES_IN_HAND

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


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
        return
    if any(state.pools.values()):  # Not a view: nothing is missing.
        return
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
    rng.shuffle(loose)
    for nation in state.nations:
        for _ in range(nation.hand.pop(FACE_DOWN, 0)):
            add(nation.hand, loose.pop(), 1)
