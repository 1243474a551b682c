"""Turns a history into a record's moves, and replays them into a history again."""

from collections.abc import Iterator

from gamecore.engine import entries
from gamecore.engine.action import LONGEST_NOTATION, Action
from gamecore.engine.events import Refusal, Speaker
from gamecore.engine.history import Chance, History
from gamecore.engine.positions import read_position, write_position
from gamecore.engine.record_file import Earlier, Record, SavedMove
from gamecore.engine.state import State
from gamecore.errors import GameError, RecordError, brief
from gamecore.files import collector_paused


class ReplayError(GameError):
    """The moves of a well-formed record do not lead to its position under today's rules."""


def saved_moves(history: History) -> list[SavedMove]:
    history.saved += [
        SavedMove(
            None if move.parent is None else move.parent.index,
            None if move.action is None else str(move.action),
            [str(draw) for draw in move.draws],
        )
        for move in history.moves[len(history.saved) :]
    ]
    return history.saved.copy()


def check_tree(tree: Record | Earlier) -> None:
    moves = tree.moves
    if not moves or moves[0].after is not None or moves[0].action is not None:
        raise RecordError("Its moves do not begin with the set-up.")
    for number, move in enumerate(moves[1:], 1):
        if move.action is None or move.after is None or not 0 <= move.after < number:
            raise RecordError(f"Its move {number} has no action, or does not follow an earlier move.")
    pointers = (tree.current, tree.last) if isinstance(tree, Record) else (tree.current,)
    if not all(0 <= index < len(moves) for index in pointers):
        raise RecordError("Its current or last move is not among its moves.")


def _legal(state: State, notation: str, number: int, is_entry: bool = False) -> Action:
    action = Action(notation[: entries.LONGEST_ENTRY if is_entry else LONGEST_NOTATION])
    found = entries.checked(state, action) if is_entry else state.why_not(action) or action
    if isinstance(found, Refusal):
        raise ReplayError(f"{brief(notation)} in move {number} breaks rule {found.rule}")
    return found


def _checked_draws(draws: Iterator[str], number: int, manual: bool) -> Chance:
    def chance(state: State) -> Action | None:
        if (notation := next(draws, None)) is not None:
            return _legal(state, notation, number)
        if manual:
            return None
        raise ReplayError(f"move {number} lacks a draw")

    return chance


@collector_paused()
def replay(record: Record, saved: State, speaker: Speaker) -> History:
    """Rebuild the whole tree, checking every action and draw, and return it at the saved position."""
    manual = record.chance == "manual"
    try:
        start = read_position(record.start, record.game)
    except GameError as error:
        raise ReplayError(f"its starting position is refused ({error})") from None
    for number, move in enumerate(record.moves):
        draws = iter(move.draws)
        chance = _checked_draws(draws, number, manual)
        if move.after is None or move.action is None:
            history = History(start, chance, speaker)
        else:
            history.go_to(history.moves[move.after])
            history.play(_legal(history.state, move.action, number, manual), chance)
        if next(draws, None) is not None or len(history.moves) != number + 1:
            raise ReplayError(f"move {number} has a draw too many, or is there twice")
    for index in (record.last, record.current):
        later = history.moves[index]
        while later.parent is not None:
            later.parent.followed, later = later, later.parent
    history.go_to(history.moves[record.current])
    if write_position(history.state) != write_position(saved):
        raise ReplayError("its moves lead to another position")
    return history
