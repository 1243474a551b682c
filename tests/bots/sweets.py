"""A game for one, with no training: eat a sweet now, or wait for three; then call some tosses of a coin."""

import gamecore as gc
from gamecore.engine import Decision, Draw, Score, ScoreLine, SimpleState, act

TOSSES = 8


class Tempt(Decision):
    def actions(self, state):
        return [act("eat"), act("wait")]

    def apply(self, state, action):
        state.points, state.promised = (1, 0) if action == "eat" else (0, 3)


class Call(Decision):
    def actions(self, state):
        return [act("heads"), act("tails")]

    def apply(self, state, action):
        state.call = str(action)


class Toss(Draw):
    def outcomes(self, state):
        return [(act("shows", side), 0.5) for side in ("heads", "tails")]

    def apply(self, state, action):
        state.promised += action.args[0] == state.call


@gc.register
class Sweets(SimpleState):
    name = "sweets"
    player_counts = range(1, 2)
    step_types = (Tempt, Call, Toss)

    points: int
    promised: int
    call: str

    def set_up(self):
        self.points, self.promised, self.call = 0, 0, ""
        self.schedule(Tempt(0), *[Call(0), Toss()] * TOSSES)

    def all_actions(self):
        return [*map(act, ("eat", "wait", "heads", "tails")), act("shows", "heads"), act("shows", "tails")]

    def scores(self):
        return [Score((ScoreLine("sweets", self.points + self.promised * self.is_over, "S-1"),))]
