"""What search, hints and reviews need to know about a game: good moves, and who is doing how well."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from gamecore.bots.steps import Steps
from gamecore.engine import Action, SimpleState, State
from gamecore.engine.definition import definition_of
from gamecore.engine.scores import leaders
from gamecore.engine.words import Phrase, Words

GameState = TypeVar("GameState", bound=State)

LONGEST_ROLLOUT = 1000  # Decisions, so that a game of one's own that never ends cannot hang a search.
VICTORY = 1.0  # Points for winning where the scores do not say who won.

Line = tuple[Action, ...]  # A player's actions in one move.
Plan = tuple[tuple[Any, Line], ...]  # A player's later moves, each with the state before it.
Trail = Sequence[tuple[Any, Action]]  # A move's actions, each with the state before it.


class Asset(NamedTuple):
    """Something that a player is glad to have. Its message gets an amount `n`, and `what`."""

    key: str
    what: str = ""
    rule: str = ""  # The one to study, for a player who let it slip.


def margin(points: Sequence[float], seat: int) -> float:
    """Return a seat's lead over the best of the others; alone, its points."""
    return points[seat] - max((each for other, each in enumerate(points) if other != seat), default=0)


class Judge(Generic[GameState]):
    """As it stands it serves any game: it tries every move, plays on at random and reads the score."""

    iterations: ClassVar[int] = 200  # The search's usual budget, in rollouts.
    rounds: ClassVar[int] = 30  # Rollouts of each move, in a hint or a review.
    hint_rounds: ClassVar[int | None] = None  # If a hint, with its many moves, has time only for fewer.
    width: ClassVar[int] = 50  # The most moves that a search compares.
    tolerance: ClassVar[float] = 0.0  # Points. A smaller difference between two moves means nothing.
    rethinks: ClassVar[bool] = True  # Whether a search looks again at each action of a whole move.

    def candidates(self, state: GameState, rng: Random) -> dict[Line, float]:
        """Return the moves that a hint may list, each with a first impression of it, the best first."""
        legal = state.legal_actions()
        return {(action,): 0.0 for action in rng.sample(legal, len(legal))}

    def shortlist(self, state: GameState, rng: Random) -> dict[Line, float]:
        """Return the candidates that a search compares."""
        return dict(islice(self.candidates(state, rng).items(), self.width))

    def estimate(self, impression: float, leads: Sequence[float]) -> float:
        """Return the lead to expect, from the first impression of a move and its rollouts."""
        return fmean(leads)

    def roll_out(self, start: GameState, line: Line, seed: int) -> Steps[float]:
        """Play a move, and on to the end. Return the mover's lead there.

        Each kind of draw has its own stream of numbers, so rollouts with one seed turn up the same cards
        whatever the players do in between. That leaves the difference between two moves with little noise.
        """
        seat, state = start.agenda[-1].seat, start.copy()
        for action in line:
            state.apply(action)
        rng, decisions = Random(seed), 0
        streams: dict[type, Random] = {}
        while not state.is_over:
            if state.is_chance:
                if (kind := type(state.agenda[-1])) not in streams:
                    streams[kind] = Random(f"{seed}/{kind.__name__}")
                action = state.sample_chance(streams[kind])
            elif self.far_enough(start, state, decisions):
                break
            else:
                action, decisions = rng.choice(state.legal_actions()), decisions + 1
            state.apply(action)
        yield
        if state.is_over and (winners := state.winners()) != leaders([each.total for each in state.scores()]):
            return VICTORY if seat in winners else -VICTORY
        return margin(self.prospects(state), seat)

    def plan(self, start: GameState, line: Line, seed: int) -> Steps[Plan]:
        """Return the mover's next few moves, in one way that the game may go on, if the judge can tell."""
        yield
        return ()

    def lasting(self, start: GameState, played: Line, better: Line, cost: float) -> Steps[float]:
        """Return what is left of a move's cost after the amends that a rollout stops short of."""
        yield
        return cost

    def carries_on(self, start: GameState, state: GameState) -> bool:
        """Whether the decision at `state` is still part of the move that began at `start`."""
        return False

    def is_settled(self, state: GameState) -> bool:
        """Whether `prospects` can be trusted at this decision."""
        return True

    def far_enough(self, start: GameState, state: GameState, decisions: int) -> bool:
        """Whether a rollout from `start` may stop here."""
        return decisions >= LONGEST_ROLLOUT

    def prospects(self, state: GameState) -> list[float]:
        """Return the points that each seat can expect to end with."""
        return [score.total for score in state.scores()]

    def luck(self, state: GameState, outcome: Action) -> tuple[int, float] | None:
        """Return whom this outcome of a draw favours, and by how many points more than the average one."""
        return None

    def title(self, state: GameState, action: Action, words: Words) -> str:
        return state.describe(action) if isinstance(state, SimpleState) else str(action)

    def parts(self, trail: Trail, words: Words) -> list[str]:
        """Name a whole move. Later actions with no argument merely close it."""
        return [self.title(state, a, words) for n, (state, a) in enumerate(trail) if a.args or not n]

    def outcome(self, start: GameState, line: Line, plan: Plan) -> GameState | None:
        """Return the state that shows a move on the board, if there is anything to see."""
        state, rng = (plan[0][0] if plan else start).copy(), Random(0)
        for action in () if plan else line:
            state.apply(action)
        while state.is_chance:
            state.apply(state.sample_chance(rng))
        return state

    def assets(self, state: GameState, line: Line) -> dict[Asset, float]:
        """Return what a move leaves its player, the most telling first. A review compares two by these."""
        return {}

    def explain(self, state: GameState, line: Line, plan: Plan) -> list[Phrase]:
        """Say what a move is good for, now or in its plan. The messages are in a folder `advice`."""
        seat, after = state.agenda[-1].seat, state.copy()
        after.agenda.pop().apply(after, line[0])
        points = after.scores()[seat].total - state.scores()[seat].total
        return [Phrase("hint.scores", points=points) if points else Phrase("hint.tried")]


def judge_of(state: State) -> Judge[Any]:
    judge: Judge[Any] = (definition_of(state).judge or Judge)()
    return judge
