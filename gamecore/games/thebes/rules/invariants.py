"""What is true of every Thebes state. Positions from outside are held to it, and so is random play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING

from gamecore.engine.piles import Layer
from gamecore.engine.positions import require
from gamecore.games.thebes.rules import errands
from gamecore.games.thebes.rules.calendar import FINISH, START, week_of, year_of
from gamecore.games.thebes.rules.deck import DrawCard
from gamecore.games.thebes.rules.digging import DrawToken
from gamecore.games.thebes.rules.player import Player
from gamecore.games.thebes.rules.rows import SITES
from gamecore.games.thebes.rules.setup import CutDeck, Deal, SetUp, StackMarker
from gamecore.games.thebes.rules.turn import EndTurn, StartTurn, Turn

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.state import ThebesState

# The agendas at which a game can stand, next step first.
_AGENDAS = {
    (SetUp,),
    (StackMarker,),
    (DrawCard, CutDeck),
    (Deal,),
    (DrawCard, StartTurn),
    (Turn,),
    (DrawCard, EndTurn),
    (DrawToken, EndTurn),
    (),
}


def _piles(state: ThebesState) -> list[Layer]:
    return [*state.deck, state.set_aside or Layer()]


def inventory(state: ThebesState) -> Counter[Hashable]:
    """Count each card by its id, and each token by its site and id."""
    found: Counter[Hashable] = Counter(filter(None, (*state.display, *state.exhibitions)))
    found.update([*state.unseen, *state.discards, *(card for pile in _piles(state) for card in pile.known)])
    for player in state.players:
        found.update([*player.cards, *player.exhibitions, *player.finds])
    found.update((site, token) for site, bag in state.bags.items() for token in bag)
    found.update((site, state.components.surface[site]) for site in state.surface)
    for step in state.agenda:
        if isinstance(step, DrawToken):
            found.update((step.site, token) for token in step.drawn)
    return found


def _check_components(state: ThebesState) -> None:
    components = state.components
    in_box: Counter[Hashable] = Counter([*components.cards, *components.exhibitions])
    in_box.update((site, token) for site in SITES for token in components.all_tokens(site))
    found = inventory(state)
    require(found == in_box, f"Missing: {list(in_box - found)}. In excess: {list(found - in_box)}.")
    face_down = sum(pile.unseen for pile in _piles(state))
    require(
        face_down == len(state.unseen),
        f"The deck and set_aside hold {face_down} unseen cards, but {len(state.unseen)} cards lie nowhere "
        "else. Correct the counts, or leave out deck, set_aside and agenda to have the piles cut anew.",
    )
    held = {find for player in state.players for find in player.finds}
    for site, token in components.surface.items() if len(state.order) == len(state.players) else ():
        require(
            site in state.surface or (site, token) in held,
            f"The surface token of {site} is gone, but nobody holds it (T-53).",
        )


def _check_player(state: ThebesState, seat: int, player: Player) -> None:
    start = START[len(state.players)]
    require(
        start <= player.clock <= FINISH,
        f"Seat {seat} is at week {week_of(player.clock)} of {year_of(player.clock)}, but this game runs from "
        f"week {week_of(start)} of {year_of(start)} (T-03) to week 1 of {year_of(FINISH)} (T-58).",
        "date",
        who=seat,
        week=week_of(start),
        year=year_of(start),
    )
    recounted = Player(player.clock, player.place, player.used_permits, exhibitions=player.exhibitions)
    for id in player.cards:
        recounted.gain_card(state.components.cards[id])
    for site, token in player.finds:
        recounted.gain_find(site, state.components.tokens[token])
    require(recounted == player, f"The tallies of seat {seat} do not match its cards and finds.")
    for id in player.exhibitions:
        require(
            errands.can_show(player, state.components.exhibitions[id]),
            f"Seat {seat} holds {id!r} without the artifacts that it asks for (T-33, T-35).",
            "exhibition",
            who=seat,
            card=id,
        )


def _check_set_up(state: ThebesState) -> None:
    players, stacking = state.players, not isinstance(state.agenda[0], CutDeck)
    fresh = Player(START[len(players)])
    untouched = all(player == fresh for player in players) and not (state.discards or state.replacements)
    uncut = state.deck == [Layer((), len(state.unseen))] and not any(state.exhibitions)
    require(
        untouched and uncut and not any(c in state.components.cards for c in _piles(state)[-1].known),
        "During the set-up nobody has moved or holds anything, and the deck is uncut.",
    )
    if stacking:
        stacked = set(state.order) & set(range(len(players)))
        require(
            len(stacked) == len(state.order) < len(players) - 1
            and not state.surface
            and not any(state.display),
            "While the markers are being stacked, order lists only the top ones and the board is empty.",
        )


def _check_turn(state: ThebesState) -> None:
    seats = range(len(state.players))
    require(sorted(state.order) == list(seats), f"order must list each of the seats {list(seats)} once.")
    clocks = [state.players[seat].clock for seat in state.order]
    require(
        clocks == sorted(clocks), "order must list the seats from the earliest marker to the latest (T-13)."
    )
    require(state.agenda or clocks[0] == FINISH, "The agenda is empty, but not all are on the finish (T-60).")
    for step in state.agenda:
        if isinstance(step, Turn | EndTurn | DrawToken):
            require(step.seat == state.order[0], f"It is the turn of seat {state.order[0]} (T-13).")
            require(clocks[0] < FINISH, "A player on the finish takes no more turns (T-60).")
        if isinstance(step, EndTurn):
            require(
                0 < step.weeks <= FINISH - clocks[0], "The turn under way does not fit in the weeks left."
            )
        if isinstance(step, DrawCard):
            require(
                state.deck and None in state.display, "A card is to be drawn, but there is none or no room."
            )
        if isinstance(step, DrawToken):
            digs_here = step.site == state.players[step.seat].place and state.bags.get(step.site)
            require(digs_here and step.left > 0, "A token is to be drawn, but the player is at no such dig.")


def check(state: ThebesState) -> None:
    steps = tuple(type(step) for step in reversed(state.agenda))
    require(
        steps in _AGENDAS, "No game has such an agenda. Leave it out to start at the beginning of a turn."
    )
    if state.in_set_up:
        _check_set_up(state)
    if steps not in ((SetUp,), (StackMarker,)):
        _check_turn(state)
    for seat, player in enumerate(state.players):
        _check_player(state, seat, player)
    _check_components(state)
