"""The hands, which are the only secret (A-17), and a fresh deal of them that fits their backs."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from gamecore.games.agricola.rules.setup import undealt

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

FACE_DOWN = "?"  # Followed by the card's deck, which its back shows.


def hide(state: AgricolaState, seat: int | None) -> None:
    """Turn face down, in a copy, the others' cards that nobody saw being passed."""
    cards = state.components.cards
    for owner, player in enumerate(state.players):
        if owner != seat:
            open_cards = (*player.shown, *(card for card in player.hand if card not in cards))
            backs = (card if card in open_cards else FACE_DOWN + cards[card].deck for card in player.hand)
            player.hand = tuple(sorted(backs))


def deal(state: AgricolaState, rng: Random) -> None:
    for player in state.players:
        backs = Counter(card[1:] for card in player.hand if card.startswith(FACE_DOWN))
        dealt = [card for deck, n in backs.items() for card in rng.sample(undealt(state, deck), n)]
        player.hand = tuple(sorted([*dealt, *(c for c in player.hand if not c.startswith(FACE_DOWN))]))
