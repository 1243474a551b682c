"""A bot that tries each action, finishes it as well as it can, and keeps the best-looking farm."""

from collections.abc import Iterator
from random import Random

from gamecore.bots import Observation
from gamecore.engine import Action, act
from gamecore.games.agricola.appraisal import WORTH, appraise
from gamecore.games.agricola.rules import AgricolaState, exchanges, fencing
from gamecore.games.agricola.rules.choice import Choice, HouseAnimals
from gamecore.games.agricola.rules.farmyard import names_of, touching
from gamecore.games.agricola.rules.harvest import FEED, Feed, LastExchanges, food_need
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rounds import CountPoints, Replenish, ReturnHome
from gamecore.games.agricola.rules.turn import NextTurn, Turn

MOST_STEPS = 14  # Of one action, looked ahead.
PASTURES_TRIED = 2  # Of each size and price.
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


def _lines(state: AgricolaState, with_exchanges: bool) -> list[Line]:
    step: Choice = state.agenda[-1]
    m = step.moment(state)
    actions = step.actions(state) if with_exchanges else step.own_actions(m)
    if not isinstance(step, HouseAnimals):
        actions = [action for action in actions if action.verb != "release"]
    if "fences" not in getattr(step, "jobs", ()):
        return [(action,) for action in actions]
    return [*((action,) for action in actions if action.verb not in ("fence", "enclose")), *_pastures(m)]


def _after(state: AgricolaState, line: Line) -> AgricolaState:
    later = state.copy()
    for action in line:
        later.apply(action)
    return later


def _worth(state: AgricolaState, seat: int) -> float:
    feeding = next((step for step in state.agenda if isinstance(step, Feed)), None)
    m = Moment(state, seat)
    worth = appraise(m, (not feeding.fed, not feeding.heated) if feeding else (False, False))
    free = m.player.unused | m.player.forests | m.player.moors
    # Between equal farms, prefer the one whose home and fields can still spread.
    beside_home = touching(m.player.rooms)
    worth += 0.12 * min((beside_home & m.player.unused).bit_count(), 3) * (state.round < 11)
    return worth + 0.03 * (touching(m.player.fields) & free & ~beside_home).bit_count()


def _in_mid_action(state: AgricolaState, seat: int) -> bool:
    return state.to_move == seat and not isinstance(state.agenda[-1], Turn | Feed | LastExchanges)


def _herded(state: AgricolaState, seat: int) -> AgricolaState:
    """Deal with animals that have no room, which would otherwise look like wealth."""
    while state.to_move == seat and isinstance(state.agenda[-1], HouseAnimals):
        state = max((_after(state, line) for line in _lines(state, False)), key=lambda s: _worth(s, seat))
    return state


def _outcome(state: AgricolaState, seat: int) -> float:
    """Finish the action in hand greedily, and appraise the result."""
    for _ in range(MOST_STEPS):
        if not _in_mid_action(state, seat):
            break
        options = [_herded(_after(state, line), seat) for line in _lines(state, False)]
        state = max(options, key=lambda option: _worth(option, seat)) if len(options) > 1 else options[0]
    return _worth(state, seat)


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

    def choose(self, observation: Observation, rng: Random) -> Action:
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        state, seat = observation.sample(rng), observation.seat
        assert isinstance(state, AgricolaState) and seat is not None
        state = _confined(state)
        step, m = state.agenda[-1], Moment(state, seat)
        hungry = isinstance(step, Feed) and not step.fed and m.player.goods["food"] < food_need(m)
        standing = _outcome(state, seat) if not isinstance(step, Turn) else _worth(state, seat)
        best, best_worth = observation.legal_actions[0], float("-inf")
        for line in _lines(state, with_exchanges=True):
            worth = _outcome(self._trial(state, line), seat)
            if line[0].verb in exchanges.VERBS and not step.owns(m, line[0]):
                # An exchange costs no turn, so one that helps comes first. Food can wait for the harvest.
                waits = isinstance(step, Turn) and line[0].verb in ("eat", "cook", "burn")
                if waits or worth <= standing + 0.05 or state.exchanges > 30:
                    continue
                worth += 1000
            elif line[0].verb == "special":  # It leaves the person free, so any real gain is worth having.
                worth += WORTH["free_person"] if worth > standing + WORTH["least_gain"] else -1000
            elif line[0] == FEED and hungry:
                worth -= 1
            if (worth := worth + rng.random() * 0.01) > best_worth:
                best, best_worth = line[0], worth
        return best

    def _trial(self, state: AgricolaState, line: Line) -> AgricolaState:
        step = state.agenda[-1]
        if not (isinstance(step, Turn) and line[0].verb in ("place", "special")):
            return _after(state, line)
        trial = state.copy()
        trial.agenda.pop().apply(trial, line[0])
        trial.agenda = [step for step in trial.agenda if not isinstance(step, NextTurn)]
        trial.advance()
        return trial
