"""Guides search and hints in Thebes, and tells the luck of the bags from the players' choices."""

from random import Random

from gamecore.bots.judge import FittedJudge
from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.thebes.bots import advice, outlook
from gamecore.games.thebes.bots.appraisal import Appraisal
from gamecore.games.thebes.bots.heuristic import decide
from gamecore.games.thebes.rules import ThebesState, digging
from gamecore.games.thebes.rules.components import FOLDER
from gamecore.games.thebes.rules.digging import DrawToken
from gamecore.games.thebes.rules.rows import SITES

WEEKS_AHEAD = 8
DIGS_A_SITE = 2


class ThebesJudge(FittedJudge[ThebesState]):
    weights_file = FOLDER / "prospects.csv"
    moments = len(outlook.MOMENTS)
    iterations = 48
    rounds = 24
    width = 6
    noise = 1.0

    def measure(self, state: ThebesState, seat: int) -> tuple[float, float, dict[str, float]]:
        return outlook.measure(state, seat)

    def ranked(self, state: ThebesState, rng: Random) -> list[Action]:
        legal, appraisal = state.legal_actions(), Appraisal(state, state.order[0])
        ratings = dict(zip(legal, appraisal.ratings(legal), strict=True))
        draws: dict[str, set[int]] = {site: set() for site in SITES}
        moves = []
        for action in sorted(legal, key=ratings.__getitem__, reverse=True):
            if action.verb == "dig":  # Only the best way to each of a few sizes of draw.
                sizes, tokens = draws[action.args[0]], digging.tokens_drawn(state, appraisal.player, action)
                if tokens in sizes or len(sizes) == DIGS_A_SITE:
                    continue
                sizes.add(tokens)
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

    def title(self, state: ThebesState, action: Action, words: Words) -> str:
        return advice.title(state, action, words)

    def reason(self, state: ThebesState, action: Action) -> list[Phrase]:
        return advice.reason(state, action)
