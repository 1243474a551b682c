"""The search bot: it plays a few promising moves forward, and keeps the one that leads furthest ahead."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any

from gamecore.bots.intentions import begin, intended
from gamecore.bots.judge import Judge, Line, judge_of
from gamecore.bots.steps import Steps, finish
from gamecore.engine import Action, State
from gamecore.errors import GameError, brief

if TYPE_CHECKING:
    from gamecore.bots.seats import Bot, Observation

MOST_ITERATIONS = 10**7
MOST_SECONDS = 3600


def _check_budget(name: str, given: Any, kind: Any, noun: str, most: int) -> None:
    if given is not None and (
        isinstance(given, bool) or not isinstance(given, kind) or not 0 < given <= most
    ):
        raise GameError(f"The {name} must be {noun} above 0 and at most {most:,}; got {brief(given)}.")


@dataclass(frozen=True)
class SearchBot:
    """Thinks for so many `iterations` (rollouts) or `seconds` a move; with both, until either runs out.

    With neither, it takes the game's usual iterations. Only a budget in iterations replays the same.
    """

    iterations: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        _check_budget("iterations", self.iterations, Integral, "a whole number", MOST_ITERATIONS)
        _check_budget("seconds", self.seconds, Real, "a number", MOST_SECONDS)

    def choose(self, observation: "Observation", rng: Random) -> Action:
        return finish(self._search(observation, rng))

    def _search(self, observation: "Observation", rng: Random) -> Steps[Action]:
        judge = judge_of(observation.seen)
        if not judge.rethinks and (rest := intended(self, observation)):
            return begin(self, observation, rest)
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        state = observation.sample(rng)
        trial = Trial(observation, judge, self)  # Its clock runs while the moves are ranked.
        moves = judge.shortlist(state, rng)
        if not judge.rethinks:
            return begin(self, observation, (yield from trial.best(moves, rng)))
        if len(beginnings := {line[0] for line in moves}) == 1:
            return beginnings.pop()
        return (yield from trial.best(moves, rng))[0]


def choosing(bot: "Bot", observation: "Observation", rng: Random) -> Steps[Action]:
    """Any bot's choice. Only the search can pause: a subclass may have a `choose` of its own."""
    if type(bot) is SearchBot:
        return (yield from bot._search(observation, rng))
    return bot.choose(observation, rng)


class Trial:
    """Compares moves from one seat's view, within a budget. In each round all meet the same luck."""

    def __init__(self, observation: "Observation", judge: Judge[Any], budget: SearchBot) -> None:
        self._observation, self._judge = observation, judge
        self._began, self._seconds = perf_counter(), budget.seconds or math.inf
        self.iterations = int(budget.iterations or (MOST_ITERATIONS if budget.seconds else judge.iterations))
        self._done = 0
        self._results: dict[Line, list[float]] = {}  # The leads that each move's rollouts came to.

    def _share_spent(self) -> float:
        if self._observation.is_abandoned:
            return 1
        return max(self._done / self.iterations, (perf_counter() - self._began) / self._seconds)

    def _rollout(self, start: State, move: Line, seed: int) -> Steps[float]:
        self._done += 1
        return self._judge.roll_out(start, move, seed)

    def _round(self, moves: list[Line], rng: Random, whole: bool = False) -> Steps[bool]:
        """Add a rollout of every move, and say whether the budget allowed it."""
        if not whole and self._done + len(moves) > self.iterations:
            return False
        start, seed, leads = self._observation.sample(rng), rng.getrandbits(48), []
        for move in moves:
            if self._observation.is_abandoned or (not whole and self._share_spent() >= 1):
                return False
            leads.append((yield from self._rollout(start, move, seed)))
        for move, lead in zip(moves, leads, strict=True):
            self._results.setdefault(move, []).append(lead)
        return True

    def _estimate(self, move: Line, impression: float) -> float:
        return self._judge.estimate(impression, self._results[move]) if move in self._results else 0.0

    def best(self, moves: Mapping[Line, float], rng: Random) -> Steps[Line]:
        """Return the best of a judge's shortlist, dropping the worse moves as the budget goes."""
        order = list(moves)[: self.iterations]
        while len(order) > 1 and (yield from self._round(order, rng)):
            order.sort(key=lambda move: self._estimate(move, moves[move]), reverse=True)
            # Down to two moves by two thirds of the budget, in equal ratios.
            del order[math.ceil(2 * (len(moves) / 2) ** max(1 - 1.5 * self._share_spent(), 0)) :]
        return order[0]

    def leads(self, moves: Mapping[Line, float], rng: Random) -> Steps[dict[Line, float]]:
        """Return the lead to be expected after each move, from at least one round of rollouts."""
        going = yield from self._round(list(moves), rng, whole=True)
        while going:
            going = yield from self._round(list(moves), rng)
        return {move: self._estimate(move, impression) for move, impression in moves.items()}
