"""The search bot: it plays a few promising moves forward, and keeps the one that leads furthest ahead."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from random import Random
from statistics import fmean
from time import perf_counter
from typing import TYPE_CHECKING, Any

from gamecore.bots.judge import Judge, judge_of
from gamecore.bots.steps import Steps, finish
from gamecore.engine import Action, State
from gamecore.engine.scores import leaders
from gamecore.errors import GameError, brief

if TYPE_CHECKING:
    from gamecore.bots.seats import Bot, Observation

MOST_ITERATIONS = 10**7
MOST_SECONDS = 3600
VICTORY = 1.0  # Points for winning where the scores do not say who won.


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
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        state = observation.sample(rng)
        judge = judge_of(state)
        trial = Trial(observation, judge, self)  # Its clock runs while the moves are ranked.
        return (yield from trial.best(judge.shortlist(state, rng), rng))


def choosing(bot: "Bot", observation: "Observation", rng: Random) -> Steps[Action]:
    """Any bot's choice. Only the search can pause: a subclass may have a `choose` of its own."""
    if type(bot) is SearchBot:
        return (yield from bot._search(observation, rng))
    return bot.choose(observation, rng)


def margin(points: Sequence[float], seat: int) -> float:
    """Return a seat's lead over the best of the others; alone, its points."""
    return points[seat] - max((each for other, each in enumerate(points) if other != seat), default=0)


def settle(judge: Judge[Any], state: State, seed: int, start: State | None = None) -> list[float]:
    """Play `state` on until it can be judged, far enough from `start`; return the prospects, less luck.

    Each kind of draw has its own stream of numbers, so rollouts with one seed turn up the same cards
    whatever the players do in between. That leaves the difference between two moves with little noise.
    """
    rng, luck, decisions = Random(seed), [0.0] * state.options.players, 0
    streams: dict[type, Random] = {}
    while not state.is_over:
        if state.is_chance:
            if (kind := type(state.agenda[-1])) not in streams:
                streams[kind] = Random(f"{seed}/{kind.__name__}")
            action = state.sample_chance(streams[kind])
            if fortune := judge.luck(state, action):
                luck[fortune[0]] += fortune[1]
        elif judge.is_settled(state) and (start is None or judge.far_enough(start, state, decisions)):
            break
        else:
            action, decisions = judge.reply(state, rng), decisions + 1
        state.apply(action)
    return [points - unearned for points, unearned in zip(judge.prospects(state), luck, strict=True)]


class Trial:
    """Compares moves from one seat's view, within a budget. In each round all meet the same luck."""

    def __init__(self, observation: "Observation", judge: Judge[Any], budget: SearchBot) -> None:
        self._observation, self._judge = observation, judge
        self._began, self._seconds = perf_counter(), budget.seconds or math.inf
        self.iterations = int(budget.iterations or (MOST_ITERATIONS if budget.seconds else judge.iterations))
        self._done = 0

    def _share_spent(self) -> float:
        if self._observation.is_abandoned:
            return 1
        return max(self._done / self.iterations, (perf_counter() - self._began) / self._seconds)

    def _rollout(self, start: State, move: Action, seed: int) -> float:
        seat, state = start.to_move, start.copy()
        assert seat is not None
        state.apply(move)
        self._done += 1
        lead = margin(settle(self._judge, state, seed, start), seat)
        if state.is_over and (winners := state.winners()) != leaders([each.total for each in state.scores()]):
            return VICTORY if seat in winners else -VICTORY
        return lead

    def _round(self, results: dict[Action, list[float]], rng: Random, whole: bool = False) -> Steps[bool]:
        """Add a rollout of every move, and say whether the budget allowed it."""
        if not whole and self._done + len(results) > self.iterations:
            return False
        start, seed, leads = self._observation.sample(rng), rng.getrandbits(48), []
        for move in results:
            if self._observation.is_abandoned or (not whole and self._share_spent() >= 1):
                return False
            leads.append(self._rollout(start, move, seed))
            yield
        for sofar, lead in zip(results.values(), leads, strict=True):
            sofar.append(lead)
        return True

    def _estimate(self, leads: list[float], is_favourite: bool) -> float:
        """Until the rollouts have had their say, the judge's own ranking counts for something."""
        return fmean(leads) + is_favourite * self._judge.noise / math.sqrt(len(leads)) if leads else 0.0

    def best(self, moves: Sequence[Action], rng: Random) -> Steps[Action]:
        """Return the best move, dropping the worse ones as the budget goes. The first is the favourite."""
        order = list(moves[: self.iterations])
        results: dict[Action, list[float]] = {move: [] for move in order}
        while len(order) > 1 and (yield from self._round(results, rng)):
            order.sort(key=lambda move: self._estimate(results[move], move == moves[0]), reverse=True)
            # Down to two moves by two thirds of the budget, in equal ratios.
            del order[math.ceil(2 * (len(moves) / 2) ** max(1 - 1.5 * self._share_spent(), 0)) :]
            results = {move: results[move] for move in order}
        return order[0]

    def leads(self, moves: Sequence[Action], rng: Random) -> Steps[list[float]]:
        """Return the lead to be expected after each move, from at least one round of rollouts."""
        results: dict[Action, list[float]] = {move: [] for move in moves}
        going = yield from self._round(results, rng, whole=True)
        while going:
            going = yield from self._round(results, rng)
        return [self._estimate(results[move], move == moves[0]) for move in moves]
