"""A bot that tries each action, finishes it as well as it can, and keeps the best-looking farm."""

from collections.abc import Iterator
from math import inf
from random import Random

from gamecore.bots import Observation
from gamecore.engine import Action, act
from gamecore.games.agricola.bots.appraisal import WORTH, appraise, room_to_spread
from gamecore.games.agricola.rules import AgricolaState, exchanges, fencing
from gamecore.games.agricola.rules.choice import DONE, POSTPONE, Choice, HouseAnimals
from gamecore.games.agricola.rules.farmyard import names_of, touching
from gamecore.games.agricola.rules.harvest import FEED, Feed, LastExchanges, food_need
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rounds import CountPoints, Replenish, ReturnHome
from gamecore.games.agricola.rules.turn import NextTurn, Turn

MOST_STEPS = 14  # Of one action, looked ahead.
PASTURES_TRIED = 2  # Of each size and price.
DECISIVE = 1000  # Added to a rating, it outweighs any difference between farms.
Line = tuple[Action, ...]


def _pastures(m: Moment) -> Iterator[Line]:
    """Yield a few of the pastures that can be made from here: those that leave the house room to grow."""
    player, chosen = m.player, fencing.marked(m.done)
    shapes = [shape for shape in fencing.possible_pastures(m) if shape & chosen == chosen]
    tried: dict[tuple[int, ...], int] = {}
    for shape in sorted(shapes, key=lambda shape: (shape & touching(player.rooms)).bit_count()):
        kind = (shape.bit_count(), fencing.new_fences(player, shape), (shape & player.stables).bit_count())
        tried[kind] = tried.get(kind, 0) + 1
        if tried[kind] <= PASTURES_TRIED:
            yield (*(act("fence", name) for name in names_of(shape & ~chosen)), fencing.ENCLOSE)


def lines_from(state: AgricolaState, with_exchanges: bool) -> list[Line]:
    step: Choice = state.agenda[-1]
    m = step.moment(state)
    actions = step.actions(state) if with_exchanges else step.own_actions(m)
    if not isinstance(step, HouseAnimals):
        actions = [action for action in actions if action.verb != "release" and action != POSTPONE]
    if "fences" not in getattr(step, "jobs", ()):
        return [(action,) for action in actions]
    return [*((action,) for action in actions if action.verb not in ("fence", "enclose")), *_pastures(m)]


def _after(state: AgricolaState, line: Line) -> AgricolaState:
    later = state.copy()
    for action in line:
        later.apply(action)
    return later


def unpaid(state: AgricolaState) -> tuple[bool, bool]:
    feeding = next((step for step in state.agenda if isinstance(step, Feed)), None)
    return (not feeding.fed, not feeding.heated) if feeding else (False, False)


def _in_mid_action(state: AgricolaState, seat: int) -> bool:
    return state.to_move == seat and not isinstance(state.agenda[-1], Turn | Feed | LastExchanges)


def _is_interrupted(state: AgricolaState, seat: int) -> bool:
    """Say whether another player's card has a question. The bot expects it to be declined."""
    if state.to_move in (None, seat) or state.agenda[-1].starts_afresh:
        return False
    return DONE in state.legal_actions()


def _confined(state: AgricolaState) -> AgricolaState:
    """Cut the agenda down to the decision at hand and the rest of its action."""
    seat, kept = state.to_move, []
    for step in reversed(state.agenda):
        if (
            isinstance(step, NextTurn | ReturnHome | Replenish | CountPoints)
            or getattr(step, "seat", -1) != seat
        ):
            break
        kept.append(step)
    state.agenda = kept[::-1]
    return state


class Heuristic:
    """Feeds, heats and grows its family. It looks no further than the end of its own action."""

    free_person = WORTH["free_person"]
    least_gain = WORTH["least_gain"]

    def choose(self, observation: Observation, rng: Random) -> Action:
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        state = observation.sample(rng)
        assert isinstance(state, AgricolaState)
        ratings = self.ratings(state, rng)
        return max(ratings, key=ratings.__getitem__, default=observation.legal_actions[0])

    def ratings(self, state: AgricolaState, rng: Random) -> dict[Action, float]:
        """Return the worth of each action that is worth a thought."""
        seat, state = state.to_move, _confined(state.copy())
        assert seat is not None
        step, m = state.agenda[-1], Moment(state, seat)
        hungry = isinstance(step, Feed) and not step.fed and m.player.goods["food"] < food_need(m)
        standing = self._outcome(state, seat) if not isinstance(step, Turn) else self.worth(state, seat)
        ratings: dict[Action, float] = {}
        for line in lines_from(state, with_exchanges=True):
            exchange = line[0].verb in exchanges.VERBS and not step.owns(m, line[0])
            if exchange and isinstance(step, Turn) and line[0].verb in ("eat", "cook", "burn"):
                continue  # Food can wait for the harvest.
            worth = self._outcome(self._trial(state, line), seat)
            if exchange:  # It costs no turn, so one that helps comes first.
                if worth <= standing + 0.05 or state.exchanges > 30:
                    continue
                worth += DECISIVE
            elif line[0].verb == "special":  # It leaves the person free, so any real gain is worth having.
                worth += self.free_person if worth > standing + self.least_gain else -DECISIVE
            elif line[0] == FEED and hungry:
                worth -= 1
            ratings[line[0]] = max(worth + rng.random() * 0.01, ratings.get(line[0], -inf))
        return ratings

    def worth(self, state: AgricolaState, seat: int) -> float:
        m = Moment(state, seat)
        return appraise(m, unpaid(state)) + room_to_spread(m)

    def sequels(self, state: AgricolaState) -> list[Line]:
        """Return the ways to go on with the action in hand."""
        return lines_from(state, with_exchanges=False)

    def _herded(self, state: AgricolaState, seat: int) -> AgricolaState:
        """Deal with animals that have no room, which would otherwise look like wealth."""
        while state.to_move == seat and isinstance(state.agenda[-1], HouseAnimals):
            state = self._best([_after(state, line) for line in self.sequels(state)], seat)
        return state

    def _best(self, options: list[AgricolaState], seat: int) -> AgricolaState:
        return max(options, key=lambda option: self.worth(option, seat)) if len(options) > 1 else options[0]

    def _outcome(self, state: AgricolaState, seat: int) -> float:
        return self.worth(self._finished(state, seat), seat)

    def _finished(self, state: AgricolaState, seat: int) -> AgricolaState:
        """Finish the action in hand greedily."""
        for _ in range(MOST_STEPS):
            while _is_interrupted(state, seat):
                state = _after(state, (DONE,))
            if not _in_mid_action(state, seat):
                break
            options = [self._herded(_after(state, line), seat) for line in self.sequels(state)]
            state = self._best(options, seat)
        return state

    def _trial(self, state: AgricolaState, line: Line) -> AgricolaState:
        step = state.agenda[-1]
        if not (isinstance(step, Turn) and line[0].verb in ("place", "special")):
            return _after(state, line)
        trial = state.copy()
        trial.agenda.pop().apply(trial, line[0])
        trial.agenda = [step for step in trial.agenda if not isinstance(step, NextTurn)]
        trial.advance()
        return trial
