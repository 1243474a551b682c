"""A turn from start to end, in the order of TR-05, and who plays next (T-13 to T-18, T-55 to T-60)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Decision, Journal, Refusal
from gamecore.games.thebes.rules import deck, digging, errands, notation, scoring
from gamecore.games.thebes.rules.calendar import FINISH, START, week_of, year_of
from gamecore.games.thebes.rules.rows import DISPLAY_SIZE

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.state import ThebesState


class Turn(Decision, frozen=True):
    """An optional trip and exactly one action (T-17)."""

    def actions(self, state: ThebesState) -> list[Action]:
        return errands.legal_actions(state, state.players[self.seat])

    def why_not(self, state: ThebesState, action: Action) -> Refusal | None:
        return errands.why_not(state, state.players[self.seat], action)

    def apply(self, state: ThebesState, action: Action) -> None:
        seat, verb = self.seat, action.verb
        player = state.players[seat]
        if verb == "pass":
            weeks = FINISH - player.clock
            if state.journal:
                state.journal.tell("T-59", "event.passes", seat)
        else:
            place, weeks = errands.errand(state, action)
            if place != player.place:
                weeks += _travel(state, seat, place, notation.flies(action))  # T-18
        state.replacements = state.replacements + 1 if verb == "replace" else 0  # TR-08
        state.agenda.append(EndTurn(seat, weeks))
        if verb == "dig":
            digging.begin_dig(state, seat, action)
            return
        if verb == "take":
            _take_card(state, seat, action.args[0])
        elif verb == "replace":
            _replace_display(state, seat)
        elif verb == "exhibit":
            _hold_exhibition(state, seat, action.args[0])
        deck.refill_display(state)


_TURNS = [Turn(seat) for seat in range(max(START))]


def _travel(state: ThebesState, seat: int, place: str, flying: bool) -> int:
    player = state.players[seat]
    origin, weeks = player.place, errands.trips(state, player, flying)[place]
    if flying:
        deck.spend(state, player, "zeppelin")
    player.place = place
    if state.journal:
        drives = weeks < state.components.distance[origin][place]
        rule, key = ("T-22", "flies") if flying else ("T-21", "drives") if drives else ("T-19", "travels")
        state.journal.tell(rule, f"event.{key}", seat, origin=origin, place=place, weeks=weeks)
    return weeks


def _take_card(state: ThebesState, seat: int, id: str) -> None:
    card = state.components.cards[id]
    state.display[state.display.index(id)] = None
    state.players[seat].gain_card(card)
    if state.journal:
        state.journal.tell("T-24", "event.takes", seat, card=id, city=card.city, weeks=card.weeks)


def _replace_display(state: ThebesState, seat: int) -> None:
    state.discards += filter(None, state.display)  # All of them, before any is drawn (TR-07).
    state.display = [None] * DISPLAY_SIZE
    if state.journal:
        rule, key = ("T-32", "event.replaces_again") if state.replacements > 1 else ("T-31", "event.replaces")
        state.journal.tell(rule, key, seat, weeks=state.replacements)


def _hold_exhibition(state: ThebesState, seat: int, id: str) -> None:
    state.exhibitions[state.exhibitions.index(id)] = None  # A gap: nothing is drawn for it (TR-06).
    state.players[seat].exhibitions += (id,)  # The artifacts stay with the player (T-35).
    if state.journal:
        show = state.components.exhibitions[id]
        state.journal.tell("T-33", "event.exhibits", seat, card=id, weeks=show.weeks, points=show.points)


class EndTurn(Automatic, frozen=True):
    """Advance the marker by the turn's weeks, renew permits at New Year, and begin the next turn."""

    seat: int
    weeks: int

    def run(self, state: ThebesState) -> None:
        seat, players, order = self.seat, state.players, state.order
        player = players[seat]
        before = player.clock
        player.clock = clock = before + self.weeks
        del order[0]
        behind = 0
        for other in order:  # It goes on top of any marker on its week (T-15, TR-12).
            if players[other].clock >= clock:
                break
            behind += 1
        order.insert(behind, seat)
        if player.used_permits and year_of(clock) > year_of(before):
            player.used_permits = ()  # T-56
        if behind:
            state.replacements = 0  # TR-08
        if state.journal:
            _tell_marker(state.journal, state, self, year_of(before))
        _begin_turn(state, seat)


def _tell_marker(journal: Journal, state: ThebesState, step: EndTurn, old_year: int) -> None:
    seat, clock = step.seat, state.players[step.seat].clock
    if clock == FINISH:
        journal.tell("T-60", "event.finishes", seat)
    else:
        journal.tell(
            "T-18", "event.advances", seat, weeks=step.weeks, week=week_of(clock), year=year_of(clock)
        )
        if under := [other for other in state.order if other != seat and state.players[other].clock == clock]:
            journal.tell("T-15", "event.on_top", seat, others=under)
        if year_of(clock) > old_year:
            journal.tell("T-56", "event.permits_renewed", seat, year=year_of(clock))
    if old_year < state.year < year_of(FINISH):
        journal.tell("T-57", "event.new_year", year=state.year)


class StartTurn(Automatic, frozen=True):
    """Begin the first turn after a set-up or a partial position."""

    def run(self, state: ThebesState) -> None:
        _begin_turn(state, None)


def _begin_turn(state: ThebesState, previous: int | None) -> None:
    seat = state.order[0]
    clock = state.players[seat].clock
    if clock == FINISH:  # The earliest marker is there, so all are (T-60).
        if state.journal:
            scoring.tell_scores(state.journal, state)
        return
    state.agenda.append(_TURNS[seat])
    if state.journal:
        if seat == previous:
            state.journal.tell("T-16", "event.plays_again", seat)
        elif state.players[state.order[1]].clock == clock:
            state.journal.tell("T-14", "event.plays_from_top", seat)
        else:
            state.journal.tell("T-13", "event.plays", seat)
