"""The tree of moves of one game, with the draws that followed each, and a cursor in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gamecore.engine.action import Action
from gamecore.engine.entries import is_aside, performing
from gamecore.engine.events import Event, Journal, Speaker
from gamecore.engine.record_file import SavedMove
from gamecore.engine.state import State

CHECKPOINT_EVERY = 16  # Moves between kept states: bounds both a seek's replay and the memory.

# Gives the outcome of the draw that a state waits for, or None to leave it to the players.
Chance = Callable[[State], Action | None]


def scripted(draws: Iterable[Action]) -> Chance:
    remaining = iter(draws)
    return lambda state: next(remaining, None)


def question_in(state: State) -> tuple[type, int | None]:
    """Return the kind of step at which a state waits, and whom it concerns."""
    return type(state.agenda[-1]), getattr(state.agenda[-1], "seat", None)


@dataclass(eq=False, repr=False, slots=True)
class Move:
    """One action with its draws. The root has no action: it is the set-up."""

    parent: "Move | None"
    action: Action | None
    seat: int | None
    number: int
    question: tuple[type, int | None] | None = None  # That it answered. An aside answers none.
    index: int = 0  # In `History.moves`.
    draws: list[Action] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    branches: dict[Action, "Move"] = field(default_factory=dict)
    followed: "Move | None" = None  # The branch that redo takes.
    checkpoint: State | None = None

    def line(self) -> list["Move"]:
        """Return the moves from the set-up to this one."""
        line = [self]
        while line[-1].parent is not None:
            line.append(line[-1].parent)
        return line[::-1]


def _perform(state: State, action: Action | None, chance: Chance, journal: Journal | None) -> list[Action]:
    state.journal = journal
    if action is None:
        state.advance()
    else:
        for _ in performing(state, [action]):
            pass
    draws = []
    while state.is_chance and (outcome := chance(state)) is not None:
        state.apply(outcome)
        draws.append(outcome)
    state.journal = None
    return draws


class History:
    """Every move ever made in a game. `current` is the last one in force, and `state` its result."""

    def __init__(self, start: State, chance: Chance, speaker: Speaker) -> None:
        self.start = start
        self.moves: list[Move] = []  # In the order first played, so a parent comes before its branches.
        self.saved: list[SavedMove] = []  # The first of them as a record holds them, so that saving is quick.
        self._past: list[Move] = []  # As last asked for. A table asks often, and a game may be long.
        self._speaker = speaker
        self._grow(Move(None, None, None, 0), start.copy(), chance)

    def _grow(self, move: Move, state: State, chance: Chance) -> None:
        journal = Journal(self._speaker, move=move.number)
        move.draws = _perform(state, move.action, chance, journal)
        move.events = journal.events
        if move.number % CHECKPOINT_EVERY == 0:
            move.checkpoint = state.copy()
        move.index = len(self.moves)
        self.moves.append(move)
        self.current, self.state = move, state

    def play(self, action: Action, chance: Chance) -> None:
        """Make a legal move. One made here before is followed again, with the same draws."""
        parent = self.current
        if action in parent.branches:
            move, state = parent.branches[action], self.state.copy()
            _perform(state, action, scripted(move.draws), None)
            self.current, self.state = move, state
        else:
            question = None if is_aside(self.state, action) else question_in(self.state)
            move = Move(parent, action, self.state.to_move, parent.number + 1, question)
            # On a copy, so that a failure half-way leaves the game as it was.
            self._grow(move, self.state.copy(), chance)
            parent.branches[action] = self.current
        parent.followed = self.current

    def go_to(self, move: Move) -> None:
        if move is not self.current:
            self.current, self.state = move, self.state_after(move)

    def follow(self, line: Sequence[Move]) -> None:
        """Have redo go along these consecutive moves."""
        for move, following in pairwise(line):
            move.followed = following

    def mark(self) -> tuple[Move, int]:
        return self.current, len(self.moves)

    def take_back(self, mark: tuple[Move, int]) -> None:
        """Return to a mark, and forget the moves first made since. They must not have been saved."""
        for move in self.moves[mark[1] :]:
            assert move.parent is not None and move.action is not None
            del move.parent.branches[move.action]
            move.parent.followed = next(reversed(move.parent.branches.values()), None)
        del self.moves[mark[1] :]
        self.go_to(mark[0])

    def state_after(self, move: Move) -> State:
        since = []
        while move.checkpoint is None:
            since.append(move)
            assert move.parent is not None  # The root is a checkpoint.
            move = move.parent
        state = move.checkpoint.copy()
        for later in reversed(since):
            _perform(state, later.action, scripted(later.draws), None)
        return state

    def states_after(self, moves: Sequence[Move]) -> Iterator[State]:
        """Yield the state after each of some consecutive moves. It is one object, which changes."""
        for move in moves:
            if move is moves[0]:
                state = self.state_after(move)
            else:
                _perform(state, move.action, scripted(move.draws), None)
            yield state

    def past(self) -> list[Move]:
        """Return the moves in force, from the set-up to the current one."""
        known, newer = self._past, []
        move: Move | None = self.current
        while move is not None and not (move.number < len(known) and known[move.number] is move):
            newer.append(move)
            move = move.parent
        self._past = moves = known[: move.number + 1 if move else 0] + newer[::-1]
        return moves.copy()

    def line(self) -> list[Move]:
        """Return the moves in force and then those that redo would follow."""
        moves = self.past()
        while moves[-1].followed is not None:
            moves.append(moves[-1].followed)
        return moves

    def find(self, number: int) -> Move | None:
        """Return move `number` of the present line, in time that grows only with its distance."""
        move: Move | None = self.current
        while move is not None and move.number != number:
            move = move.parent if number < self.current.number else move.followed
        return move

    def frames(self, move: Move) -> list[tuple[Event, State]]:
        """Replay `move` slowly: each of its events with the state just after it, for display only."""
        state = self.start.copy() if move.parent is None else self.state_after(move.parent)
        frames: list[tuple[Event, State]] = []
        journal = Journal(self._speaker, lambda event: frames.append((event, state.copy())))
        _perform(state, move.action, scripted(move.draws), journal)
        return frames
