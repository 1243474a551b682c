"""Guides search and hints in Civilization. Its net foretells the lead, as a long game raises every score."""

from collections.abc import Sequence
from math import fsum
from random import Random

from gamecore.bots.judge import Asset, Line, Plan
from gamecore.bots.learned import LearnedJudge, Measure, Move
from gamecore.bots.steps import Steps
from gamecore.engine.words import Phrase
from gamecore.games.civilization.bots import advice, moves
from gamecore.games.civilization.bots.counts import COUNTS, UNIT, appraise, later_turns, lead, region
from gamecore.games.civilization.rules import CivilizationState, movement
from gamecore.games.civilization.rules.components import FOLDER
from gamecore.games.civilization.rules.scoring import SPACE_POINTS
from gamecore.games.civilization.rules.trading import ACCEPT, SEAL

PACE = 16  # Points a turn beside the marker's own, for each space that the foremost marker has come.
OPENING, FADE = 4, 5  # Turns in which the net has no say, and then in which it gains its full one.
FUSS = 2  # Points that a deal must seem to gain, so that keeping out of it wins a tie.
WHIM = 30  # Points. In a rollout a rival may make any move that rates within this of its best.
LASTING = 2 / 3  # Of a rated loss. Later turns make up the rest, as weak players' deficits show.


class CivilizationJudge(LearnedJudge[CivilizationState]):
    net_file = FOLDER / "net.npz"
    counts = COUNTS
    whole_moves = staticmethod(moves.whole_moves)
    carries_on = staticmethod(moves.carries_on)
    title = staticmethod(advice.title)
    parts = staticmethod(advice.parts)
    iterations = 30
    rounds = 6
    width = 4
    tolerance = 40.0
    rethinks = False

    def measure(self, states: Sequence[CivilizationState], seat: int) -> list[Measure]:
        leads = (lead([score.total for score in state.scores()], seat) for state in states)
        return [(points, row) for points, (_, row) in zip(leads, appraise(states, seat), strict=True)]

    def ratings(self, moves: Sequence[Move[CivilizationState]], seat: int) -> list[float]:
        """The net corrects a first guess. Early on, its errors exceed what a token or two are worth."""
        afters = [move.after for move in moves]
        age = max(afters[0].turn, *(nation.space + 1 for nation in afters[0].nations))
        say = 1 if afters[0].phase == "setup" else min(max(age - OPENING, 0) / FADE, 1)
        guesses = appraise(afters, seat)
        corrections = self._values([(0, row) for _, row in guesses])
        return [
            guess + say * UNIT * more - FUSS * (SEAL in move.line or ACCEPT in move.line)
            for move, (guess, _), more in zip(moves, guesses, corrections, strict=True)
        ]

    def _outlook(self, after: CivilizationState) -> list[float]:
        """Spread the leads around the score that all can expect."""
        seats = range(len(after.nations))
        leads = [self.ratings([Move((), after)], seat)[0] * (1 - 1 / len(seats)) for seat in seats]
        level = fsum(score.total - each for score, each in zip(after.scores(), leads, strict=True))
        front = max(nation.space for nation in after.nations)
        # Markers stall, so a whole game takes about two turns a space. In a shorter one, less is bought.
        pace = PACE * min(after.options.max_turns / (2 * after.options.last_space), 1)
        to_come = sum(SPACE_POINTS + pace * (front + turn) for turn in range(later_turns(after) + 1))
        return [level / len(seats) + to_come + each for each in leads]

    def is_settled(self, state: CivilizationState) -> bool:
        step = state.agenda[-1]
        return isinstance(step, movement.Move) and state.unmoved == state.nations[step.seat].tokens

    def shortlist(self, state: CivilizationState, rng: Random) -> dict[Line, float]:
        """Only a deal turns on hidden cards, and so has to be tried against several hands."""
        return {
            move.line: rating for rating, move in self._rated(state)[: None if state.phase == "trade" else 1]
        }

    def _answer(self, state: CivilizationState, seat: int, rng: Random) -> Move[CivilizationState]:
        """Return a rival's movement. One who is far from `seat` gives it no thought."""
        rival, nation = state.nations[state.agenda[-1].seat], state.nations[seat]
        if region(state.terrain, rival.tokens).isdisjoint((*nation.tokens, *nation.cities)):
            return moves.whole_moves(state, most=1)[0]
        return max(self._rated(state), key=lambda rated: rated[0] + WHIM * rng.random())[1]

    def roll_out(self, start: CivilizationState, line: Line, seed: int) -> Steps[float]:
        """Rate a move under this deal of the cards. To a movement, the nations that move later reply."""
        seat, rng = start.agenda[-1].seat, Random(seed)
        move = self._rated(start, line)[0][1]
        if start.phase == "movement" and moves.still_to_move(start):
            state = start.copy()
            while moves.still_to_move(state):
                for action in move.line:
                    state.apply(action)
                if state.phase != "movement" or state.turn != start.turn:  # The others had nothing to move.
                    break
                move = self._answer(state, seat, rng)
                yield
        yield
        return self.ratings([move], seat)[0]

    def plan(self, start: CivilizationState, line: Line, seed: int) -> Steps[Plan]:
        """Follow a move on the board to the cities that it builds. What comes later hangs on the cards."""
        seat, state, plan = start.agenda[-1].seat, start.copy(), list[tuple[CivilizationState, Line]]()
        while start.phase in moves.ON_THE_BOARD:
            for action in line:
                state.apply(action)
            if state.to_move is None or state.phase not in moves.ON_THE_BOARD or state.turn != start.turn:
                break
            if state.to_move == seat:
                plan.append((state.copy(), line := self._rated(state)[0][1].line))
            else:
                line = moves.whole_moves(state, most=1)[0].line
            yield
        return tuple(plan)

    def outcome(self, start: CivilizationState, line: Line, plan: Plan) -> CivilizationState | None:
        is_on_map = start.phase not in ("cards", "trade", "advances") and any(action.args for action in line)
        return moves.halted(start, line) if is_on_map else None

    def assets(self, state: CivilizationState, line: Line) -> dict[Asset, float]:
        return advice.assets(state, self._rated(state, line)[0][1].after)

    def lasting(self, start: CivilizationState, played: Line, better: Line, cost: float) -> Steps[float]:
        """Tax, growth and ships were rated by a hasty movement, and the best one may not miss them."""
        ratings = []
        for line in (better, played) if start.phase in moves.PRELUDE else ():
            plan = yield from self.plan(start, line, 0)
            ratings += [self._rated(*move)[0][0] for move in plan if move[0].phase == "movement"]
        if len(ratings) == 2:
            cost = min(cost, ratings[0] - ratings[1])
        return cost * LASTING if later_turns(start) else cost

    def explain(self, state: CivilizationState, line: Line, plan: Plan) -> list[Phrase]:
        return advice.reason(state, *self._rated(state, line)[0][1])
