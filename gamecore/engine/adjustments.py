"""Changes of the pieces that no rule made: `adjust 0 wood +2 1 food -1` (G-06)."""

import re
from collections.abc import Mapping

from gamecore.engine.action import Action, act
from gamecore.engine.cardboard import Piece, Position
from gamecore.engine.definition import definition_of
from gamecore.engine.events import Refusal
from gamecore.engine.positions import as_json, read_position, write_position
from gamecore.engine.state import State
from gamecore.engine.words import Phrase
from gamecore.errors import PositionError

VERB, BOARD = "adjust", "board"
Changes = Mapping[tuple[int | None, str], int]  # By seat and piece.


def notation(changes: Changes) -> Action:
    words = (f"{BOARD if seat is None else seat} {id} {n:+}" for (seat, id), n in changes.items())
    return act(VERB, *words)


def changes_in(entry: Action) -> Changes | None:
    """Return None if the entry is not well written."""
    changes: dict[tuple[int | None, str], int] = {}
    if not re.fullmatch(rf"{VERB}( ({BOARD}|[0-9]) \S+ [+-]?[1-9][0-9]{{0,2}})+", entry):
        return None
    for at in range(0, len(entry.args), 3):
        seat, id, amount = entry.args[at : at + 3]
        key = None if seat == BOARD else seat, str(id)
        changes[key] = changes.get(key, 0) + int(amount)
    return changes if all(changes.values()) else None


def pieces_of(state: State, seat: int | None, position: Position | None = None) -> dict[str, Piece]:
    if seat is not None and seat >= state.options.players:
        return {}
    found = definition_of(state).cardboard.pieces(state, position or write_position(state), seat)
    return {piece.id: piece for piece in found}


def _pieces(state: State, position: Position, changes: Changes) -> dict[int | None, dict[str, Piece]]:
    return {seat: pieces_of(state, seat, position) for seat in dict.fromkeys(seat for seat, _ in changes)}


def adjusted(state: State, changes: Changes) -> State:
    """Return a new state, or raise `PositionError`. The pieces must exist, and stay within their limits."""
    position, cardboard = write_position(state), definition_of(state).cardboard
    pieces = _pieces(state, position, changes)
    # What one player loses, another may gain.
    for (seat, id), amount in sorted(changes.items(), key=lambda change: change[1]):
        pieces[seat][id].shift(amount)
    cardboard.tidy(state, position)
    after = read_position(position, state.name)
    cardboard.check(state, after)
    return after


def why_not(state: State, entry: Action) -> Refusal | None:
    if (changes := changes_in(entry)) is None:
        return Refusal("G-06", "refusal.not_an_adjustment")
    pieces = _pieces(state, write_position(state), changes)
    for (seat, id), amount in changes.items():
        if (piece := pieces[seat].get(id)) is None:
            return Refusal("G-06", "refusal.no_such_piece", piece=id)
        if not piece.least <= piece.held + amount <= piece.most:
            limits = {"held": piece.held, "least": piece.least, "most": piece.most}
            return Refusal("G-06", "refusal.piece_limit", piece=piece.label, **limits)
    try:
        adjusted(state, changes)
    except PositionError as error:
        return Refusal("G-06", "refusal.impossible", problem=error)
    return None


def enter(state: State, entry: Action) -> None:
    changes, journal, cardboard = changes_in(entry) or {}, state.journal, definition_of(state).cardboard
    pieces, after = _pieces(state, write_position(state), changes), adjusted(state, changes)
    # In place, because whoever replays a game holds on to this very object.
    type(state).__init__(state, state.options, state.overrides)
    state.read_pieces(as_json(after.write_pieces()), after.agenda[::-1])
    state.journal = journal
    for seat in pieces:
        told = [
            pieces[seat][id].label
            if pieces[seat][id].is_sole
            else Phrase(
                "adjusted.more" if n > 0 else "adjusted.fewer", piece=pieces[seat][id].label, n=abs(n)
            )
            for (whose, id), n in changes.items()
            if whose == seat
        ]
        if journal:
            owner = Phrase("adjusted.board") if seat is None else cardboard.owner(state, seat)
            journal.tell("G-06", "adjusted.pieces", seat, owner=owner, changes=told)
    cardboard.go_on(state)
    state.advance()
