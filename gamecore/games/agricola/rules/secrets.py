"""The hands, which are the only secret (A-17), and a fresh deal of them that fits their backs."""

from __future__ import annotations

from collections import Counter
from itertools import filterfalse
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
    return [*filterfalse(placed.__contains__, state.components.deck(deck, state.options))]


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


def _is_borne_out(state: AgricolaState, place: int) -> bool:
    """Whether the hands let the step at `place` on the agenda be what everybody sees that it is."""
    step = state.agenda[place]
    if place < len(state.agenda) - 1:  # A job that must be done once the questions above it are answered.
        return not step.is_idle(state)
    return bool(step.actions(state)) and (step.starts_afresh or not step.settles_itself(state.copy()))


def _telltales(state: AgricolaState, seat: int) -> list[int]:
    """Return the places on the agenda that may show something of a hand with backs, as a card to play."""
    top = len(state.agenda) - 1
    return [
        place
        for place, step in reversed([*enumerate(state.agenda)])
        if getattr(step, "seat", None) == seat
        and ((place == top and state.to_move == seat) or (place < top and getattr(step, "must", False)))
        and _is_borne_out(state, place)
    ]


def _fill(state: AgricolaState, player: Player, places: list[int], rng: Random) -> None:
    """Deal a hand at random. If it does not bear out `places`, change a card for one that does."""
    known = [*filterfalse(is_back, player.hand)]
    backs = Counter(card[1:] for card in player.hand if is_back(card))
    dealt = [card for deck, n in backs.items() for card in rng.sample(undealt(state, deck), n)]

    def fits(cards: list[str], wanted: list[int]) -> bool:
        player.hand = tuple(sorted(known + cards))
        return all(_is_borne_out(state, place) for place in wanted)

    for count in range(1, len(places) + 1):
        if not fits(dealt, places[:count]):
            hands = [
                [*without(tuple(dealt), card), other]
                for deck in backs
                for other in undealt(state, deck)
                for card in dealt
                if state.components.cards[card].deck == deck
            ]
            rng.shuffle(hands)
            dealt = next((hand for hand in hands if fits(hand, places[:count])), dealt)
    player.hand = tuple(sorted(known + dealt))


def deal(state: AgricolaState, rng: Random) -> None:
    """Those who need a certain card go first, or another might be dealt it."""
    seats = [seat for seat, player in enumerate(state.players) if any(map(is_back, player.hand))]
    places = {seat: _telltales(state, seat) for seat in seats}
    for seat in sorted(seats, key=lambda seat: not places[seat]):
        _fill(state, state.players[seat], places[seat], rng)
