"""Guides search and hints in Agricola."""

from collections.abc import Sequence

from gamecore.bots.judge import Line, Plan
from gamecore.bots.learned import LearnedJudge, Move
from gamecore.engine.words import Phrase
from gamecore.games.agricola.bots import advice, moves
from gamecore.games.agricola.bots.counts import COUNTS, measure
from gamecore.games.agricola.bots.moves import CARD_EXCHANGES
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.components import FOLDER
from gamecore.games.agricola.rules.harvest import Feed
from gamecore.games.agricola.rules.turn import Turn

INERTIA = 0.1  # Points that an exchange must seem to gain, or the net's errors would trade to and fro.
MOST_RATED = 900  # Of the player's own moves in a rollout. Cards that grant actions multiply them.


class AgricolaJudge(LearnedJudge[AgricolaState]):
    net_file = FOLDER / "net.npz"
    hunch_file = FOLDER / "hunches.npz"
    counts = COUNTS
    openings = staticmethod(moves.openings)
    whole_moves = staticmethod(moves.whole_moves)
    measure = staticmethod(measure)
    title = staticmethod(advice.title)
    parts = staticmethod(advice.parts)
    assets = staticmethod(advice.assets)
    iterations = 6
    rounds, hint_rounds = 2, 1
    width = 4
    window = 1.0
    tolerance = 1.0

    def rate(self, state: AgricolaState, moves: Sequence[Move[AgricolaState]]) -> list[float]:
        """An exchange leaves the turn to be made, so it is worth the best turn and what it changes."""
        step, are_asides = state.agenda[-1], [move.line[0].verb in CARD_EXCHANGES for move in moves]
        if not isinstance(step, Turn) or len(set(are_asides)) == 1:
            return super().rate(state, moves)
        *ratings, now = super().rate(state, [*moves, Move((), state)])
        rated = list(zip(ratings, are_asides, strict=True))
        best = max(rating for rating, is_aside in rated if not is_aside)
        return [rating + (best - now - INERTIA) * is_aside for rating, is_aside in rated]

    def _likely(self, state: AgricolaState) -> list[tuple[float, Move[AgricolaState]]]:
        """Exchanges that gain nothing rate just below the best turn, and would fill a beam."""
        best, *others = super()._likely(state)
        return [best, *(rated for rated in others if rated[1].line[0].verb not in CARD_EXCHANGES)]

    def contests(self, state: AgricolaState, line: Line, favourite: Line) -> bool:
        """A move is searched as it begins, and again only for its choice of a card."""
        if isinstance(step := state.agenda[-1], Turn):
            return line[0].verb not in CARD_EXCHANGES
        if isinstance(step, Feed):
            return not (step.fed or state.exchanges)
        return not {line[0].verb, favourite[0].verb}.isdisjoint(("play", "buy"))

    def beam(self, state: AgricolaState) -> int:
        return 3 if len(state.players) == 1 else 1

    def far_enough(self, start: AgricolaState, state: AgricolaState, decisions: int) -> bool:
        is_far = state.round > start.round + (len(state.players) == 1) or decisions > MOST_RATED
        return is_far and self.is_settled(state)

    def is_settled(self, state: AgricolaState) -> bool:
        return isinstance(state.agenda[-1], Turn)

    def carries_on(self, start: AgricolaState, state: AgricolaState) -> bool:
        if (state.to_move, state.round, state.phase) != (start.to_move, start.round, start.phase):
            return False
        step = state.agenda[-1]
        if isinstance(step, Turn) and state.exchanges:  # They lead up to the turn.
            return (state.occupants, state.specials) == (start.occupants, start.specials)
        return not step.starts_afresh or (isinstance(step, Feed) and isinstance(start.agenda[-1], Feed))

    def explain(self, state: AgricolaState, line: Line, plan: Plan) -> list[Phrase]:
        return advice.reason(state, line, self._rated(state, line)[0][1].after, plan)
