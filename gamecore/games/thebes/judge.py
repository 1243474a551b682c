"""Guides search and hints in Thebes, and tells the luck of the bags from the players' choices."""

from random import Random

from gamecore.bots.judge import FittedJudge
from gamecore.engine import Action
from gamecore.games.thebes import outlook
from gamecore.games.thebes.appraisal import Appraisal
from gamecore.games.thebes.bot import decide
from gamecore.games.thebes.rules import ThebesState
from gamecore.games.thebes.rules.components import FOLDER
from gamecore.games.thebes.rules.digging import DrawToken

WEEKS_AHEAD = 10
DIGS_A_SITE = 2  # Lengths that are compared.


class ThebesJudge(FittedJudge[ThebesState]):
    weights_file = FOLDER / "prospects.csv"
    moments = len(outlook.MOMENTS)
    iterations = 60
    width = 6
    noise = 1.0

    def measure(self, state: ThebesState, seat: int) -> tuple[float, float, dict[str, float]]:
        return outlook.measure(state, seat)

    def ranked(self, state: ThebesState, rng: Random) -> list[Action]:
        legal = state.legal_actions()
        ratings = dict(zip(legal, Appraisal(state, state.order[0]).ratings(legal), strict=True))
        digs: dict[str, int] = {}
        moves = []
        for action in sorted(legal, key=ratings.__getitem__, reverse=True):
            if action.verb == "dig":
                digs[action.args[0]] = digs.get(action.args[0], 0) + 1
            if action.verb != "dig" or digs[action.args[0]] <= DIGS_A_SITE:
                moves.append(action)
        return moves

    def reply(self, state: ThebesState, rng: Random) -> Action:
        return decide(state, state.legal_actions())

    def far_enough(self, start: ThebesState, state: ThebesState, decisions: int) -> bool:
        return state.players[state.order[0]].clock >= start.players[start.order[0]].clock + WEEKS_AHEAD

    def luck(self, state: ThebesState, outcome: Action) -> tuple[int, float] | None:
        """Return how a token changes the haul to be expected; over a dig, that adds up to haul less mean."""
        step = state.agenda[-1]
        if not isinstance(step, DrawToken):
            return None
        bag, points = state.bags[step.site], state.components.token_points
        found, total, left = (
            points[outcome.args[0]],
            sum(map(points.__getitem__, bag)),
            min(step.left, len(bag)),
        )
        later = (left - 1) * (total - found) / (len(bag) - 1) if left > 1 else 0
        return step.seat, found + later - left * total / len(bag)
