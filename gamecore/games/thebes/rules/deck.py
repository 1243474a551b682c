"""The deck, the display and the exhibition slots: drawing, reshuffling and discarding (T-26 to T-30)."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from gamecore.engine import Action, Draw
from gamecore.engine.piles import Layer, take_from_deck

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.player import Player
    from gamecore.games.thebes.rules.state import ThebesState

SLOTS = "ABC"


class DrawCard(Draw, frozen=True):
    """Turn up the top card of the deck."""

    def outcomes(self, state: ThebesState) -> list[tuple[Action, float]]:
        actions = state.components.draw_actions
        return [(actions[card], chance) for card, chance in state.deck[0].odds(state.unseen).items()]

    def sample(self, state: ThebesState, rng: Random) -> Action:
        return state.components.draw_actions[state.deck[0].sample(state.unseen, rng)]

    def apply(self, state: ThebesState, action: Action) -> None:
        take_from_deck(state.deck, state.unseen, action.args[0])
        turn_up(state, action.args[0])


DRAW_CARD = DrawCard()


def turn_up(state: ThebesState, card: str) -> None:
    display = state.display
    if card in state.components.cards:
        display[display.index(None)] = card  # First place first (TR-03).
        if state.journal:
            rule = "T-07" if state.in_set_up else "T-26"
            state.journal.tell(rule, "event.card_shown", card=card, city=state.components.cards[card].city)
    else:
        _show_exhibition(state, card)
    if not all(display):  # Also after an exhibition (T-28).
        refill_display(state)


def _show_exhibition(state: ThebesState, exhibition: str) -> None:
    """Put it in slot A and push the others along (T-27, TR-06)."""
    slots = state.exhibitions
    stops_at_gap = state.options.exhibitions_fill_gaps and None in slots
    pushed_out = slots.pop(slots.index(None) if stops_at_gap else -1)
    slots.insert(0, exhibition)
    if pushed_out:
        state.discards.append(pushed_out)
    if state.journal:
        state.journal.tell("T-27", "event.exhibition_shown", card=exhibition)
        if pushed_out:
            state.journal.tell("T-27", "event.exhibition_pushed_out", card=pushed_out)


def refill_display(state: ThebesState) -> None:
    """Ask for the next card if the display has an empty place, reshuffling only then (TR-01)."""
    if not all(state.display) and (state.deck or _reshuffle(state)):
        state.agenda.append(DRAW_CARD)


def _reshuffle(state: ThebesState) -> bool:
    aside = state.set_aside or Layer()
    known = (*aside.known, *state.discards)
    if not aside.unseen and not any(card in state.components.cards for card in known):
        if state.journal:  # Exhibitions alone would go round for ever.
            state.journal.tell("TR-02", "event.nothing_to_draw")
        return False
    with_pile = state.set_aside is not None
    state.deck.append(Layer(tuple(sorted(known)), aside.unseen))
    state.set_aside = None
    state.discards = []
    if state.journal:
        rule, key = ("T-29", "event.reshuffled_with_pile") if with_pile else ("T-30", "event.reshuffled")
        state.journal.tell(rule, key, cards=state.deck[0].size)
    return True


def spend(state: ThebesState, player: Player, card_type: str, site: str = "") -> None:
    """Move a card that works once from `player` to the discards (TR-04)."""
    cards = state.components.cards
    for id in player.cards:
        if (card := cards[id]).type == card_type and site in ("", card.site):
            player.lose_card(card)
            state.discards.append(id)
            return
