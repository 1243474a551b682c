"""A game as a notebook's cell defines it, with all that is awkward to send to another process."""

from functools import partial

import gamecore as gc

NOTEBOOK_GAME = """
from collections import Counter
from functools import cache, cached_property
from typing import ClassVar, Literal

import msgspec

import gamecore as gc
from gamecore.engine import Decision, Draw, Options, Score, ScoreLine, State, act

GOAL = 9

@cache
def triangle(n):
    return n and n + triangle(n - 1)

class RaceOptions(Options, frozen=True, kw_only=True):
    die: Literal[2, 3] = 2
    bonus: int = 0

    def __post_init__(self):
        msgspec.structs.force_setattr(self, "bonus", self.die - 1)

class Roll(Draw, frozen=True):
    seat: int
    times: int = 1
    least: ClassVar[int] = 1

    def outcomes(self, state):
        return [(act("roll", n + self.least), 1 / state.options.die) for n in range(state.options.die)]

    def apply(self, state, action):
        state.places[self.seat] += triangle(action.args[0]) * self.times
        if max(state.places) < GOAL:
            state.agenda.append(Move(1 - self.seat))

class Walk(Decision, frozen=True):
    def actions(self, state):
        return [act("walk")]

class Move(Walk, frozen=True):
    def actions(self, state):
        assert type(self) in state.step_types
        return [*super().actions(state), act("run")]

    def apply(self, state, action):
        state.agenda.append(Roll(self.seat, times=2) if action == "run" else Roll(self.seat))

@gc.register
class Race(State):
    name = "race"
    player_counts = range(2, 3)
    step_types = (Roll, Move)
    options_type = RaceOptions

    def __init__(self, options, overrides):
        super().__init__(options, overrides)
        self.places = [0, options.bonus]
        self.agenda.append(Move(0))

    @cached_property
    def line(self):
        return "Lead"

    def copy(self):
        twin = self.blank_copy()
        twin.places = self.places[:]
        return twin

    def write_pieces(self):
        return {"places": self.places}

    def read_pieces(self, pieces, agenda):
        self.places, self.agenda = list(pieces["places"]), agenda[::-1]

    def all_actions(self):
        return [act("walk"), act("run"), *(act("roll", n) for n in (1, 2, 3))]

    def scores(self):
        return [Score((ScoreLine(self.line, place / 8, "R-1"),)) for place in self.places]

    def inventory(self):
        return Counter(pawn=2)
"""

run_race = partial(gc.simulate, "race", bots=[gc.SearchBot(4), "random"], games=12, progress=False, die=3)
