"""What search, hints and reviews need to know about a game: good moves, and who is doing how well."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul, sub
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, TypeVar

from gamecore.bots.steps import Steps
from gamecore.engine import Action, SimpleState, State
from gamecore.engine.definition import definition_of
from gamecore.engine.scores import leaders
from gamecore.engine.tables import read_csv
from gamecore.engine.words import Phrase, Words

GameState = TypeVar("GameState", bound=State)

LONGEST_ROLLOUT = 1000  # Decisions, so that a game of one's own that never ends cannot hang a search.
VICTORY = 1.0  # Points for winning where the scores do not say who won.

Line = tuple[Action, ...]  # A player's actions in one move.
Plan = tuple[tuple[Any, Line], ...]  # A player's later moves, each with the state before it.


def margin(points: Sequence[float], seat: int) -> float:
    """Return a seat's lead over the best of the others; alone, its points."""
    return points[seat] - max((each for other, each in enumerate(points) if other != seat), default=0)


class Judge(Generic[GameState]):
    """As it stands it serves any game: it tries every move, plays on at random and reads the score."""

    iterations: ClassVar[int] = 200  # The search's usual budget, in rollouts.
    rounds: ClassVar[int] = 30  # Rollouts of each move, in a hint or a review.
    width: ClassVar[int] = 50  # The most moves that a search compares.
    noise: ClassVar[float] = 0.0  # The head start of the first-ranked move after one round, in points.
    tolerance: ClassVar[float] = 0.0  # Points. A smaller difference between two moves means nothing.

    def ranked(self, state: GameState, rng: Random) -> list[Action]:
        """Return the moves worth a thought, the likeliest best first."""
        legal = state.legal_actions()
        return rng.sample(legal, len(legal))

    def candidates(self, state: GameState, rng: Random) -> dict[Line, float]:
        """Return the moves that a hint may list, each with a first impression of it, the best first."""
        ranked = [*self.ranked(state, rng), *state.legal_actions()]
        return {(action,): self.noise * (action == ranked[0]) for action in ranked}

    def shortlist(self, state: GameState, rng: Random) -> dict[Line, float]:
        """Return the candidates that a search compares."""
        ranked = self.ranked(state, rng)[: self.width if self.is_weighty(state) else 1]
        return {(action,): self.noise * (action == ranked[0]) for action in ranked}

    def disputed(self, state: GameState, played: Line, better: Line) -> dict[Line, float]:
        """Return first impressions of a move and its critic's, or nothing if the move is beyond reproach."""
        return {} if played == better else {played: self.noise, better: 0.0}

    def estimate(self, impression: float, leads: Sequence[float]) -> float:
        """Until the rollouts have had their say, the first impression counts for something."""
        return fmean(leads) + impression / math.sqrt(len(leads))

    def roll_out(self, start: GameState, line: Line, seed: int) -> Steps[float]:
        """Play a move, and on until the state can be judged. Return the mover's lead there, less luck.

        Each kind of draw has its own stream of numbers, so rollouts with one seed turn up the same cards
        whatever the players do in between. That leaves the difference between two moves with little noise.
        """
        seat, state = start.agenda[-1].seat, start.copy()
        for action in line:
            state.apply(action)
        rng, luck, decisions = Random(seed), [0.0] * state.options.players, 0
        streams: dict[type, Random] = {}
        while not state.is_over:
            if state.is_chance:
                if (kind := type(state.agenda[-1])) not in streams:
                    streams[kind] = Random(f"{seed}/{kind.__name__}")
                action = state.sample_chance(streams[kind])
                if fortune := self.luck(state, action):
                    luck[fortune[0]] += fortune[1]
            elif self.is_settled(state) and self.far_enough(start, state, decisions):
                break
            else:
                action, decisions = self.reply(state, rng), decisions + 1
            state.apply(action)
        yield
        if state.is_over and (winners := state.winners()) != leaders([each.total for each in state.scores()]):
            return VICTORY if seat in winners else -VICTORY
        return margin(list(map(sub, self.prospects(state), luck)), seat)

    def plan(self, start: GameState, line: Line, seed: int) -> Steps[Plan]:
        """Return the mover's next few moves, in one way that the game may go on, if the judge can tell."""
        yield
        return ()

    def carries_on(self, start: GameState, state: GameState) -> bool:
        """Whether the decision at `state` is still part of the move that began at `start`."""
        return False

    def is_weighty(self, state: GameState) -> bool:
        """Whether this decision repays a search, and belongs in a review."""
        return True

    def reply(self, state: GameState, rng: Random) -> Action:
        """Return the next move of a rollout."""
        return rng.choice(state.legal_actions())

    def is_settled(self, state: GameState) -> bool:
        """Whether `prospects` can be trusted at this decision."""
        return True

    def far_enough(self, start: GameState, state: GameState, decisions: int) -> bool:
        """Whether a rollout from `start` may stop here, if the state is settled."""
        return decisions >= LONGEST_ROLLOUT

    def prospects(self, state: GameState) -> list[float]:
        """Return the points that each seat can expect to end with."""
        return [score.total for score in state.scores()]

    def luck(self, state: GameState, outcome: Action) -> tuple[int, float] | None:
        """Return whom this outcome of a draw favours, and by how many points more than the average one."""
        return None

    def title(self, state: GameState, action: Action, words: Words) -> str:
        return state.describe(action) if isinstance(state, SimpleState) else str(action)

    def reason(self, state: GameState, action: Action) -> list[Phrase]:
        """Say in a sentence or two what a move is good for. Its messages are in a folder `advice`."""
        seat, after = state.agenda[-1].seat, state.copy()
        after.agenda.pop().apply(after, action)
        points = after.scores()[seat].total - state.scores()[seat].total
        return [Phrase("hint.scores", points=points) if points else Phrase("hint.tried")]

    def explain(self, state: GameState, line: Line, plan: Plan) -> list[Phrase]:
        """Give the reason for a whole move, which may lie in the plan that follows it."""
        return self.reason(state, line[0])


class Weights:
    """A row of weights for each of a few moments in a game; between two, both count in proportion."""

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        self.rows = rows

    def total(self, moment: float, features: Mapping[str, float]) -> float:
        index, share = int(moment), moment % 1
        early: float = sum(map(mul, self.rows[index], features.values()))
        if not share:
            return early
        late: float = sum(map(mul, self.rows[index + 1], features.values()))
        return early + share * (late - early)


@cache
def read_weights(file: Path) -> Weights:
    """Read a table with a line for each feature and a column for each moment."""
    features = [[float(cell) for cell in list(row.values())[1:]] for row in read_csv(file)]
    return Weights(list(zip(*features, strict=True)))


class FittedJudge(Judge[GameState]):
    """Prospects are the points in hand plus a weighted sum of features, fitted by tools/fit_prospects.py."""

    weights_file: ClassVar[Path]
    moments: ClassVar[int]
    trace: ClassVar[float] = 0.95  # The fit's λ, from one settled decision to the next.

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = weights or read_weights(self.weights_file)

    def measure(self, state: GameState, seat: int) -> tuple[float, float, dict[str, float]]:
        """Return a seat's moment, from 0 to `moments - 1`, its points in hand and its features."""
        raise NotImplementedError

    def prospect(self, state: GameState, seat: int) -> float:
        moment, points, features = self.measure(state, seat)
        return points + self.weights.total(moment, features)

    def prospects(self, state: GameState) -> list[float]:
        if state.is_over:
            return super().prospects(state)
        return [self.prospect(state, seat) for seat in range(state.options.players)]


def judge_of(state: State) -> Judge[Any]:
    judge: Judge[Any] = (definition_of(state).judge or Judge)()
    return judge
