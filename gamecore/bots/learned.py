"""A judge that lists whole moves, rates them in one batch with a learned net, and follows the best."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from operator import itemgetter, sub
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple
from zlib import crc32

from gamecore.bots.judge import GameState, Judge, Line, Plan, margin
from gamecore.bots.steps import Steps
from gamecore.engine import Action

if TYPE_CHECKING:
    from gamecore.bots.net import Net

Measure = tuple[float, bytes]  # A seat's points in hand, and its row of counts.
Counts = Mapping[str, tuple[int, Sequence[int]]]  # Each one's usual greatest value, and its telling steps.
MOST = 60  # Of any count.
_CAPPED = bytes(min(count, MOST) for count in range(256))
TAG, TAGS, TAG_BYTES = "tag.", 1 << 20, 4  # So many, that a new text is hardly ever taken for a known one.
CONTESTED = 6  # The moves, best first, whose effect on a rival is weighed.
PLANNED = 6  # Moves.
FEWEST, MOST_TRIED = 3, 7  # First actions that a rollout tries.
FAINT = 0.15  # Of the best hunch. A first action with less is not tried.


def plain(prefix: str = "", /, **greatest: int) -> Counts:
    return {prefix + name: (most, ()) for name, most in greatest.items()}


def stepped(prefix: str = "", /, **greatest: int) -> Counts:
    """Each value of these counts is a step of its own for the net."""
    return {prefix + name: (most, range(1, most + 1) if most > 1 else ()) for name, most in greatest.items()}


def as_row(counts: list[int]) -> bytes:
    try:
        return bytes(counts).translate(_CAPPED)
    except ValueError:  # A designer's components may make a count as large as they like.
        return bytes([min(max(count, 0), MOST) for count in counts])


def tag_slots(slots: int) -> Counts:
    """These come last in a row. The net reads them as tags, and not as numbers."""
    return plain(TAG, **dict.fromkeys(map(str, range(TAG_BYTES * slots)), 0))


def as_tags(texts: Iterable[str], slots: int) -> bytes:
    tags = [(1 + crc32(text.encode()) % (TAGS - 1)).to_bytes(TAG_BYTES, "little") for text in texts]
    return b"".join(tags[:slots]).ljust(TAG_BYTES * slots, b"\0")


class Move(NamedTuple, Generic[GameState]):
    line: Line
    after: GameState  # Only for measuring: it is stopped before the next turn or draw.


@dataclass(frozen=True)
class _Path(Generic[GameState]):
    """One way that a rollout may go. Paths with one seed meet the same draws, whatever is played."""

    state: GameState
    draws: Counter[str]  # How many of each kind so far.
    luck: list[float]

    def extended(self, line: Line) -> "_Path[GameState]":
        state = self.state.copy()
        for action in line:
            state.apply(action)
        return _Path(state, self.draws.copy(), self.luck[:])


class LearnedJudge(Judge[GameState]):
    net_file: ClassVar[Path]
    hunch_file: ClassVar[Path | None] = None  # A second net, which guesses the `openings` worth trying.
    counts: ClassVar[Counts]  # The first is the stage of the game, or 0 if no more points can come.
    window: ClassVar[float]  # Points. A move that looks worse than the best by more is not searched.
    trust: ClassVar[float] = 1.0  # How many rollouts the net's first impression is worth.

    @cached_property
    def net(self) -> "Net":
        from gamecore.bots.net import read_net  # The static site fetches NumPy only now.

        return read_net(self.net_file)

    @cached_property
    def hunches(self) -> "Net":
        from gamecore.bots.net import read_net

        return read_net(self.hunch_file)

    # What each game provides, with `far_enough`.

    def whole_moves(self, state: GameState, begun: Line = ()) -> list[Move[GameState]]:
        """Return the sensible ways to finish the move in hand, from any point in it. There is always one."""
        raise NotImplementedError

    def measure(self, states: Sequence[GameState], seat: int) -> list[Measure]:
        """Measure the states that the moves from one position lead to."""
        raise NotImplementedError

    def beam(self, state: GameState) -> int:
        """Return how many of its own ways on a rollout keeps. Rivals always make their best-looking move."""
        return 1

    def contests(self, state: GameState, line: Line, favourite: Line) -> bool:
        """Whether a move that rates a little below the net's favourite is worth searching."""
        return True

    def openings(self, state: GameState) -> dict[Action, bool]:
        """Return the first actions of all whole moves, and whether a hunch may pass each over; or nothing."""
        return {}

    # Rating.

    def likely_moves(self, state: GameState) -> list[Move[GameState]]:
        """Return the whole moves that begin with the best hunches, which is much quicker than all."""
        if len(openings := self.openings(state)) <= MOST_TRIED:
            return self.whole_moves(state)
        ((_, row),) = self.measure([state], state.agenda[-1].seat)
        hunches = dict(zip(self.hunches.outputs, self.hunches([row])[0], strict=True))
        known = sorted(filter(hunches.__contains__, openings), key=hunches.__getitem__, reverse=True)
        faint = [a for a in known[FEWEST:MOST_TRIED] if hunches[a] < FAINT * hunches[known[0]]]
        spared = set(filter(openings.get, faint + known[MOST_TRIED:]))
        return [move for a in openings if a not in spared for move in self.whole_moves(state, (a,))]

    def _values(self, measures: Sequence[Measure]) -> list[float]:
        to_come = self.net([row for _, row in measures])
        return [points + more * bool(row[0]) for (points, row), more in zip(measures, to_come, strict=True)]

    def _outlook(self, after: GameState) -> list[float]:
        return self._values([self.measure([after], seat)[0] for seat in range(after.options.players)])

    def ratings(self, moves: Sequence[Move[GameState]], seat: int) -> list[float]:
        """What a move takes from a rival counts only if there is just one."""
        values = self._values(self.measure([move.after for move in moves], seat))
        if moves[0].after.options.players != 2:
            return values
        best = sorted(range(len(moves)), key=values.__getitem__, reverse=True)[:CONTESTED]
        rival = dict(
            zip(best, self._values(self.measure([moves[n].after for n in best], 1 - seat)), strict=True)
        )
        unhindered = max(rival.values())
        return [value - rival.get(n, unhindered) for n, value in enumerate(values)]

    def rate(self, state: GameState, moves: Sequence[Move[GameState]]) -> list[float]:
        return self.ratings(moves, state.agenda[-1].seat)

    def _ranked(self, state: GameState, moves: list[Move[GameState]]) -> list[tuple[float, Move[GameState]]]:
        return sorted(zip(self.rate(state, moves), moves, strict=True), key=itemgetter(0), reverse=True)

    def _rated(self, state: GameState, begun: Line = ()) -> list[tuple[float, Move[GameState]]]:
        return self._ranked(state, self.whole_moves(state, begun))

    def _likely(self, state: GameState) -> list[tuple[float, Move[GameState]]]:
        return self._ranked(state, self.likely_moves(state))

    def prospects(self, state: GameState) -> list[float]:
        return super().prospects(state) if state.is_over else self._outlook(self._likely(state)[0][1].after)

    def candidates(self, state: GameState, rng: Random) -> dict[Line, float]:
        """Only the best ending of each first action, so that no two hints are the same action."""
        best = {move.line[0]: (move.line, rating) for rating, move in reversed(self._rated(state))}
        return dict(sorted(best.values(), key=itemgetter(1), reverse=True))

    def shortlist(self, state: GameState, rng: Random) -> dict[Line, float]:
        """Only the best ending of each first action, since that is the one that will be played."""
        (best, (favourite, _)), *others = self._rated(state)
        begun, moves = {favourite[0]}, {favourite: best}
        for rating, (line, _) in others:
            if rating < best - self.window or len(moves) == self.width:
                break
            is_new = line[0] not in begun and rating not in moves.values()  # Equals are alike to the net.
            if is_new and self.contests(state, line, favourite):
                moves[line] = rating
            begun.add(line[0])
        return moves

    def estimate(self, impression: float, leads: Sequence[float]) -> float:
        return (self.trust * impression + fsum(leads)) / (self.trust + len(leads))

    # Searching.

    def _wait_for(self, seat: int, path: _Path[GameState], seed: int) -> Steps[None]:
        state = path.state
        while not state.is_over and state.to_move != seat:
            if state.is_chance:
                path.draws[kind := type(state.agenda[-1]).__name__] += 1
                line: Line = (state.sample_chance(Random(f"{seed}/{kind}/{path.draws[kind]}")),)
                if fortune := self.luck(state, *line):
                    path.luck[fortune[0]] += fortune[1]
            else:
                line = self._likely(state)[0][1].line
                yield
            for action in line:
                state.apply(action)

    def roll_out(self, start: GameState, line: Line, seed: int) -> Steps[float]:
        """Search on from a move with a beam, under one order of the draws, and return the best lead found."""
        seat, width, ends, rated = start.agenda[-1].seat, self.beam(start), [], 0
        paths = [_Path(start, Counter(), [0.0] * start.options.players).extended(line)]
        while paths:
            ways: dict[float, tuple[_Path[GameState], Line]] = {}  # Two orders of the same moves rate alike.
            for path in paths:
                yield from self._wait_for(seat, path, seed)
                if path.state.is_over or self.far_enough(start, path.state, rated):
                    ends.append(margin(list(map(sub, self.prospects(path.state), path.luck)), seat))
                else:
                    rated += len(moves := self._likely(path.state))
                    for rating, move in moves[:width]:
                        ways.setdefault(rating - path.luck[seat], (path, move.line))
                yield
            paths = [ways[best][0].extended(ways[best][1]) for best in sorted(ways, reverse=True)[:width]]
        return max(ends)

    def plan(self, start: GameState, line: Line, seed: int) -> Steps[Plan]:
        seat, plan = start.agenda[-1].seat, list[tuple[GameState, Line]]()
        path = _Path(start, Counter(), [0.0] * start.options.players)
        while len(plan) < PLANNED:
            yield from self._wait_for(seat, path := path.extended(line), seed)
            if path.state.is_over:
                break
            plan.append((path.state, line := self._rated(path.state)[0][1].line))
            yield
        return tuple(plan)
