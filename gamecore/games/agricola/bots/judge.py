"""Guides search and hints in Agricola: actions are tried as by the heuristic, and farms judged by a fit."""

from random import Random

from gamecore.bots.judge import FittedJudge, Weights
from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.agricola.bots import advice, outlook
from gamecore.games.agricola.bots.appraisal import room_to_spread
from gamecore.games.agricola.bots.heuristic import Heuristic, Line, lines_from
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.calendar import LAST_ROUND
from gamecore.games.agricola.rules.components import FOLDER
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.turn import Turn

CLOSE_CALL = 1.0  # Points. A move that looks worse than the best by more is not played forward.


class _Planner(Heuristic):
    free_person = 0.0  # The fit has a weight for people at home.
    least_gain = -1.0

    def __init__(self, judge: "AgricolaJudge") -> None:
        self._judge = judge

    def worth(self, state: AgricolaState, seat: int) -> float:
        return self._judge.prospect(state, seat) + room_to_spread(Moment(state, seat))

    def sequels(self, state: AgricolaState) -> list[Line]:
        """Try one farm space of each sort, and cook an animal rather than release it."""
        fenced = state.players[state.agenda[-1].seat].fenced
        sorts: dict[tuple[object, ...], Line] = {}
        for line in lines_from(state, with_exchanges=False):
            first = line[0]
            if len(line) == 1:
                words = (bool(BIT[word] & fenced) if word in BIT else word for word in first.args)
                sorts.setdefault(("cook" if first.verb == "release" else first.verb, *words), line)
            else:
                sorts[line] = line
        return list(sorts.values())


class AgricolaJudge(FittedJudge[AgricolaState]):
    weights_file = FOLDER / "prospects.csv"
    moments = LAST_ROUND
    iterations = 3
    rounds = 2
    width = 4
    noise = 0.1

    def __init__(self, weights: Weights | None = None) -> None:
        super().__init__(weights)
        self._at_work, self._at_harvest = _Planner(self), Heuristic()

    def measure(self, state: AgricolaState, seat: int) -> tuple[float, float, dict[str, float]]:
        return max(state.round - 1, 0), *outlook.measure(Moment(state, seat))

    def _planner(self, state: AgricolaState) -> Heuristic:
        return self._at_work if state.phase == "work" else self._at_harvest

    def _ratings(self, state: AgricolaState, rng: Random) -> dict[Action, float]:
        if len(legal := state.legal_actions()) == 1:
            return {legal[0]: 0.0}
        return self._planner(state).ratings(state, rng) or {legal[0]: 0.0}

    def ranked(self, state: AgricolaState, rng: Random) -> list[Action]:
        ratings = self._ratings(state, rng)
        return sorted(ratings, key=ratings.__getitem__, reverse=True)

    def shortlist(self, state: AgricolaState, rng: Random) -> dict[Line, float]:
        ratings = self._ratings(state, rng)
        moves = sorted(ratings, key=ratings.__getitem__, reverse=True)[
            : self.width if self.is_weighty(state) else 1
        ]
        close = [move for move in moves if ratings[move] > ratings[moves[0]] - CLOSE_CALL]
        return {(move,): self.noise * (move == moves[0]) for move in close}

    def is_weighty(self, state: AgricolaState) -> bool:
        return isinstance(state.agenda[-1], Turn) or any(
            a.verb in ("buy", "play") for a in state.legal_actions()
        )

    def far_enough(self, start: AgricolaState, state: AgricolaState, decisions: int) -> bool:
        return state.round > start.round

    def reply(self, state: AgricolaState, rng: Random) -> Action:
        return self.ranked(state, rng)[0]

    def is_settled(self, state: AgricolaState) -> bool:
        return isinstance(state.agenda[-1], Turn)

    def title(self, state: AgricolaState, action: Action, words: Words) -> str:
        return advice.title(state, action, words)

    def reason(self, state: AgricolaState, action: Action) -> list[Phrase]:
        return advice.reason(state, (action,), self._planner(state).foresee(state, action), ())
