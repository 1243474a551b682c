"""The two gentler strengths. They weigh the same moves as the search, but think too little of the future."""

from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from gamecore.bots.intentions import begin, intended
from gamecore.bots.judge import Judge, Line, judge_of, margin
from gamecore.bots.learned import LearnedJudge
from gamecore.bots.search import SearchBot, Trial
from gamecore.bots.steps import finish
from gamecore.engine import Action, State

if TYPE_CHECKING:
    from gamecore.bots.seats import Observation

STRENGTHS = ("beginner", "intermediate", "search")  # The gentlest first.
SHORT_SEARCH = 5  # How many times fewer rollouts than the strong bot.


class _ShortSighted:
    foresight: ClassVar[float]  # What a point still to come is worth, beside one in hand.
    vagueness: ClassVar[float]  # How far it may misjudge those points, in the judge's tolerances.

    def choose(self, observation: "Observation", rng: Random) -> Action:
        if isinstance(judge := judge_of(observation.seen), LearnedJudge):
            line = intended(type(self), observation) or self._move(observation.sample(rng), judge, rng)
            return begin(type(self), observation, line)
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        return self._untrained(observation, observation.sample(rng), judge, rng)

    def _move(self, state: State, judge: LearnedJudge[Any], rng: Random) -> Line:
        seat, moves = state.agenda[-1].seat, judge.whole_moves(state)
        in_hand = (points for points, _ in judge.measure([move.after for move in moves], seat))
        blur = self.vagueness * judge.tolerance
        worth = [
            points + self.foresight * (rating - points + blur * rng.random())
            for points, rating in zip(in_hand, judge.rate(state, moves), strict=True)
        ]
        return moves[worth.index(max(worth))].line

    def _untrained(self, observation: "Observation", state: State, judge: Judge[Any], rng: Random) -> Action:
        raise NotImplementedError


def _at_once(start: State, line: Line) -> tuple[int, float]:
    """Return whether a move wins (1) or loses (-1) on the spot, and the mover's lead after it."""
    seat, state = start.agenda[-1].seat, start.copy()
    for action in line:
        state.apply(action)
    winners = state.winners() if state.is_over else []
    result = (winners == [seat]) - (bool(winners) and seat not in winners)
    return result, margin([score.total for score in state.scores()], seat)


class Beginner(_ShortSighted):
    """Grabs the points that it can see, and prepares too little for later ones."""

    foresight, vagueness = 0.4, 3.5

    def _untrained(self, observation: "Observation", state: State, judge: Judge[Any], rng: Random) -> Action:
        moves = judge.shortlist(state, rng)
        gains = {line: _at_once(state, line) for line in moves}
        greediest = {line: moves[line] for line in moves if gains[line] == max(gains.values())}
        return finish(Trial(observation, judge, SearchBot(len(greediest))).best(greediest, rng))[0]


class Intermediate(_ShortSighted):
    """Plays soundly, a little impatiently, and never looks at the answers to its move."""

    foresight, vagueness = 0.7, 3.0

    def _untrained(self, observation: "Observation", state: State, judge: Judge[Any], rng: Random) -> Action:
        return SearchBot(max(judge.iterations // SHORT_SEARCH, 1)).choose(observation, rng)
