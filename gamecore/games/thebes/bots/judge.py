"""Guides search and hints in Thebes, and tells the luck of the bags from the players' choices."""

from gamecore.bots.judge import Asset, Line
from gamecore.bots.learned import LearnedJudge, Move
from gamecore.engine import Action
from gamecore.games.thebes.bots import advice
from gamecore.games.thebes.bots.appraisal import Appraisal
from gamecore.games.thebes.bots.counts import COUNTS, measure
from gamecore.games.thebes.rules import ThebesState, digging
from gamecore.games.thebes.rules.components import FOLDER

WEEKS_AHEAD = 8
DIGS_A_SITE = 3


def _sensible(state: ThebesState) -> list[Action]:
    """Keep the best way to each of a few sizes of draw at a site, and to the largest."""
    legal, appraisal = state.legal_actions(), Appraisal(state, state.order[0])
    digs = [action for action in legal if action.verb == "dig"]
    ratings = dict(zip(digs, appraisal.ratings(digs), strict=True))
    sites: dict[str, dict[int, Action]] = {}
    for dig in sorted(digs, key=ratings.__getitem__, reverse=True):
        sites.setdefault(dig.args[0], {}).setdefault(digging.tokens_drawn(state, appraisal.player, dig), dig)
    kept = [
        dig for sizes in sites.values() for dig in (*list(sizes.values())[:DIGS_A_SITE], sizes[max(sizes)])
    ]
    return [action for action in legal if action.verb != "dig" or action in kept]


def _after(state: ThebesState, action: Action) -> ThebesState:
    """End the turn with nothing drawn. A dig stays on top of the agenda, to be counted at its average."""
    after = state.copy()
    turn = after.agenda.pop()
    turn.apply(after, action)
    end, *draws = after.agenda
    player, digs = after.players[turn.seat], [step for step in draws if isinstance(step, digging.DrawToken)]
    player.used_permits += tuple(dig.site for dig in digs if dig.site not in player.used_permits)
    end.run(after)
    after.agenda = digs
    return after


class ThebesJudge(LearnedJudge[ThebesState]):
    net_file = FOLDER / "net.npz"
    counts = COUNTS
    measure = staticmethod(measure)
    title = staticmethod(advice.title)
    explain = staticmethod(advice.explain)
    iterations = 16
    rounds = 8
    width = 4
    window = 2.0
    trust = 4.0
    tolerance = 1.5

    def whole_moves(self, state: ThebesState, begun: Line = ()) -> list[Move[ThebesState]]:
        return [Move((action,), _after(state, action)) for action in begun or _sensible(state)]

    def assets(self, state: ThebesState, line: Line) -> dict[Asset, float]:
        return advice.assets(state, line[0], _after(state, line[0]))

    def far_enough(self, start: ThebesState, state: ThebesState, decisions: int) -> bool:
        return state.players[state.order[0]].clock >= start.players[start.order[0]].clock + WEEKS_AHEAD

    def luck(self, state: ThebesState, outcome: Action) -> tuple[int, float] | None:
        """Return how a token changes the haul to be expected; over a dig, that adds up to haul less mean."""
        step = state.agenda[-1]
        if not isinstance(step, digging.DrawToken):
            return None
        bag, points = state.bags[step.site], state.components.token_points
        found, total, left = (
            points[outcome.args[0]],
            sum(map(points.__getitem__, bag)),
            min(step.left, len(bag)),
        )
        later = (left - 1) * (total - found) / (len(bag) - 1) if left > 1 else 0
        return step.seat, found + later - left * total / len(bag)
