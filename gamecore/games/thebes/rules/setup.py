"""Setting up the table (T-01 to T-12)."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Draw, act
from gamecore.engine.piles import Layer, evenly
from gamecore.games.thebes.rules import deck
from gamecore.games.thebes.rules.calendar import week_of, year_of
from gamecore.games.thebes.rules.rows import DISPLAY_SIZE, HOME
from gamecore.games.thebes.rules.turn import StartTurn

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.state import ThebesState


class SetUp(Automatic, frozen=True):
    """Hand out the players' pieces."""

    def run(self, state: ThebesState) -> None:
        state.agenda.append(StackMarker())
        if journal := state.journal:
            clock = state.players[0].clock
            journal.tell("T-01", "setup.equipment")
            journal.tell("T-02", "setup.pawns", place=HOME)
            journal.tell(
                "T-03", "setup.start", players=len(state.players), week=week_of(clock), year=year_of(clock)
            )


class StackMarker(Draw, frozen=True):
    """Pick the next marker of the starting stack, from the top down (T-04)."""

    def outcomes(self, state: ThebesState) -> list[tuple[Action, float]]:
        return evenly("stack", _unstacked(state))

    def sample(self, state: ThebesState, rng: Random) -> Action:
        seats = _unstacked(state)
        return act("stack", seats[int(rng.random() * len(seats))])

    def apply(self, state: ThebesState, action: Action) -> None:
        state.order.append(action.args[0])
        if len(rest := _unstacked(state)) > 1:
            state.agenda.append(self)
            return
        state.order += rest
        if state.journal:
            state.journal.tell("T-04", "setup.stack", order=list(state.order))
        _lay_out_sites(state)
        state.agenda.append(CutDeck())
        if state.journal:
            state.journal.tell("T-07", "setup.shuffle", cards=len(state.unseen), shown=DISPLAY_SIZE)
        deck.refill_display(state)


def _unstacked(state: ThebesState) -> list[int]:
    return [seat for seat in range(len(state.players)) if seat not in state.order]


def _lay_out_sites(state: ThebesState) -> None:
    for site, token in state.components.surface.items():
        state.bags[site].remove(token)
    state.surface = tuple(state.components.surface)
    if journal := state.journal:
        journal.tell("T-05", "setup.surface")
        journal.tell("T-06", "setup.bags")
        journal.tell("T-67", "setup.summary_cards")


def uses_two_piles(state: ThebesState) -> bool:
    return state.options.two_piles and len(state.players) == 2


def cut_deck(state: ThebesState, exhibitions: list[str]) -> list[Layer]:
    """Make the deck and the pile set aside from the unseen cards and `exhibitions`; return all piles.

    The lower piles get their set-up sizes, so cards that a partial position hands out come off the top.
    """
    lower_piles = 1 if uses_two_piles(state) else 2
    size, left = (len(state.components.cards) - DISPLAY_SIZE) // (lower_piles + 1), len(state.unseen)
    late = [
        id
        for id in exhibitions
        if len(state.players) > 2 and state.components.exhibitions[id].size == "large"
    ]
    early = [id for id in exhibitions if id not in late]  # T-09, T-10
    piles: list[Layer] = []
    for known in reversed([early, late][:lower_piles]):
        piles.insert(0, Layer(tuple(sorted(known)), min(size, left)))
        left -= piles[0].unseen
    piles.insert(0, Layer((), left))
    state.deck = [pile for pile in piles[:2] if pile.size]  # T-11
    state.set_aside = piles[2] if len(piles) > 2 else None
    return piles


class CutDeck(Automatic, frozen=True):
    """Cut the rest of the deck, and shuffle the exhibitions into its lower piles."""

    def run(self, state: ThebesState) -> None:
        piles = cut_deck(state, list(state.components.exhibitions))
        state.agenda.append(StartTurn())
        if journal := state.journal:
            two_piles, two_players = uses_two_piles(state), len(state.players) == 2
            journal.tell("T-10" if two_piles else "T-08", "setup.cut", sizes=[pile.unseen for pile in piles])
            if two_players:
                journal.tell("T-10", "setup.exhibitions_together", cards=len(piles[1].known))
            else:
                journal.tell(
                    "T-09", "setup.exhibitions_apart", small=len(piles[1].known), large=len(piles[2].known)
                )
            in_deck = piles[0].size + piles[1].size
            if two_piles:
                journal.tell("T-10", "setup.whole_deck", cards=in_deck)
            else:
                journal.tell("T-11", "setup.deck", cards=in_deck, aside=piles[2].size)
            journal.tell("T-12", "setup.slots")


class Deal(Automatic, frozen=True):
    """Fill the display places that a partial position left open, and then begin."""

    def run(self, state: ThebesState) -> None:
        state.agenda.append(StartTurn())
        deck.refill_display(state)
