"""A game in numbers, for the toolkits that learn: its actions, a seat's view, and the final rewards."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import accumulate
from math import prod
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from gamecore.engine import Action, Decision, State
from gamecore.engine.decoding import unboxed
from gamecore.errors import GameError, brief

LARGEST = 100_000.0  # No number in an observation, and no solo score, lies further from zero.
Features = dict[str, Any]  # By name: a number, or nested lists of them whose shape never changes in a game.


def counts(things: Iterable[Hashable] | Mapping[Any, int], among: Iterable[Hashable]) -> list[int]:
    """Return how often each of `among` is in `things`, which may be counted already."""
    found = things if isinstance(things, Mapping) else Counter(things)
    return [found.get(kind, 0) for kind in among]


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from value.split()
    elif isinstance(value, Mapping):
        yield from (key for key, amount in value.items() for _ in range(amount if type(amount) is int else 1))
    elif isinstance(value, tuple | list):
        yield from (word for item in value for word in _words(item))


class _Numbers(dict[Action, int]):
    def __missing__(self, action: Action) -> int:
        raise GameError(f"all_actions() leaves out {brief(action)}. It must list every decision and draw.")


def _array(name: str, part: object) -> NDArray[np.float32]:
    try:
        return np.array(part, np.float32, ndmin=1)
    except (TypeError, ValueError):
        raise GameError(
            f"The feature {name!r} must be a number, or lists of numbers of a fixed shape; got {brief(part)}."
        ) from None


class Numbering:
    """The numbers of one game's actions and the layout of its observations, as its options fix them."""

    def __init__(self, start: State) -> None:
        self.players: int = start.options.players
        self.actions = tuple(start.all_actions())
        self.numbers = _Numbers((action, number) for number, action in enumerate(self.actions))
        self._decisions = [kind for kind in start.step_types if issubclass(kind, Decision)]
        self._arguments = sorted(
            {name for kind in self._decisions for name in kind.__struct_fields__} - {"seat"}
        )
        self._vocabulary = sorted({w for a in self.actions for w in (a.verb, *a.args) if isinstance(w, str)})
        self.shapes = {name: part.shape for name, part in self.parts(start, 0).items()}
        self.size = len(self.observe(start, 0))

    def action(self, number: object) -> Action:
        index = unboxed(number)
        if isinstance(index, bool) or not isinstance(index, int) or not 0 <= index < len(self.actions):
            raise GameError(
                f"An action is a whole number from 0 to {len(self.actions) - 1}; got {brief(number)}."
            )
        return self.actions[index]

    def _decision(self, seen: State) -> Features:
        """Describe the step at hand, since a move of many parts keeps its progress there."""
        step = None if seen.to_move is None else seen.agenda[-1]
        given = msgspec.structs.asdict(step) if step else {}
        values = [given.get(name) for name in self._arguments]
        return {
            "decision": [type(step) is kind for kind in self._decisions],
            "decision_numbers": [value if isinstance(value, int) else 0 for value in values],
            "decision_words": counts(_words(values), self._vocabulary),
        }

    def parts(self, state: State, seat: int) -> dict[str, NDArray[np.float32]]:
        """Return what `seat` sees. Wherever there is a row for each player, its own comes first."""
        seen = state.seen_by(seat)  # Nothing below is given anything else.
        seats = [(seat + step) % self.players for step in range(self.players)]
        scores = seen.scores()
        features = {
            "seat": counts([seat], range(self.players)),
            "to_move": counts([seen.to_move], seats),
            "scores": [scores[each].total for each in seats],
            **self._decision(seen),
            **seen.features(seats),
        }
        return {name: _array(name, part) for name, part in features.items()}

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        flat = np.concatenate([part.ravel() for part in self.parts(state, seat).values()])
        return flat.clip(-LARGEST, LARGEST)

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Return the named parts of an observation, which share its memory."""
        ends = list(accumulate(map(prod, self.shapes.values())))
        pieces = zip(self.shapes.items(), np.split(observation, ends[:-1]), strict=True)
        return {name: piece.reshape(shape) for (name, shape), piece in pieces}


def rewards(state: State) -> list[float]:
    """Return 0 until the end. Then a sole winner has 1 and the sum is 0; alone, it is the score."""
    players = state.options.players
    if not state.is_over:
        return [0.0] * players
    if players == 1:
        return [float(state.scores()[0].total)]
    winners = state.winners() or range(players)  # If nobody wins, it is a draw.
    return [((seat in winners) * players / len(winners) - 1) / (players - 1) for seat in range(players)]
