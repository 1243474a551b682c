"""The hands, which are the only secret (A-17), and a fresh deal of them that fits their backs."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from gamecore.engine.piles import without

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.player import Player
    from gamecore.games.agricola.rules.state import AgricolaState

FACE_DOWN = "?"  # Followed by the card's deck, which its back shows.


def is_back(card: str) -> bool:
    return card[0] == FACE_DOWN


def undealt(state: AgricolaState, deck: str) -> list[str]:
    placed = set(state.cards_in_play())
    return [card for card in state.components.deck(deck, state.options) if card not in placed]


def might_hold(state: AgricolaState, player: Player) -> tuple[str, ...]:
    """Return the hand, with all that its backs could be in place of them (G-05)."""
    hand = player.hand
    if not hand or hand[0][0] > FACE_DOWN:  # It is sorted, and this is asked at every turn.
        return hand
    return tuple(
        c for card in dict.fromkeys(hand) for c in (undealt(state, card[1:]) if is_back(card) else [card])
    )


def less(state: AgricolaState, hand: tuple[str, ...], card: str) -> tuple[str, ...]:
    """Return a hand without a card, or else without the back that it turns out to be."""
    return without(hand, card if card in hand else FACE_DOWN + state.components.cards[card].deck)


def turn_down(state: AgricolaState, player: Player) -> None:
    """A hand that already has backs is left alone: whatever else it holds was shown to all."""
    if not any(map(is_back, player.hand)):
        cards = state.components.cards
        backs = (card if card in player.shown else FACE_DOWN + cards[card].deck for card in player.hand)
        player.hand = tuple(sorted(backs))


def hide(state: AgricolaState, seat: int | None) -> None:
    """Turn face down, in a copy, the others' cards that nobody saw being passed."""
    for owner, player in enumerate(state.players):
        if owner != seat:
            turn_down(state, player)


def deal(state: AgricolaState, rng: Random) -> None:
    for player in state.players:
        backs = Counter(card[1:] for card in player.hand if card.startswith(FACE_DOWN))
        dealt = [card for deck, n in backs.items() for card in rng.sample(undealt(state, deck), n)]
        player.hand = tuple(sorted([*dealt, *(c for c in player.hand if not c.startswith(FACE_DOWN))]))
