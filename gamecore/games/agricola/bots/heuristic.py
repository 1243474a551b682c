"""A bot that tries each action, finishes it as well as it can, and keeps the best-looking farm."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, partial
from math import inf
from random import Random

from gamecore.bots import Observation
from gamecore.engine import Action, Step, act
from gamecore.games.agricola.bots.appraisal import WORTH, Appraiser, Unpaid, farm_key
from gamecore.games.agricola.rules import AgricolaState, exchanges, fencing
from gamecore.games.agricola.rules.choice import DONE, Choice, HouseAnimals
from gamecore.games.agricola.rules.farmyard import BIT, names_of, touching
from gamecore.games.agricola.rules.harvest import FEED, Feed, LastExchanges, food_need
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rounds import CountPoints, Replenish, ReturnHome
from gamecore.games.agricola.rules.turn import NextTurn, Turn

MOST_STEPS = 14  # Of one action, looked ahead.
MOST_EXCHANGES = 30  # In a row.
PASTURES_TRIED = 2  # Of each size and price.
CARDS_TRIED = 2  # Of a hand, to judge a space by. Once there, the bot tries them all.
DECISIVE = 1000  # Added to a rating, it outweighs any difference between farms.
_CLEARING = ("cut", "fell")
_CARD_EXCHANGES = frozenset({"use", "light", "follow"})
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


def _after(state: AgricolaState, line: Line) -> AgricolaState:
    later = state.copy()
    for action in line:
        later.apply(action)
    return later


def _unpaid(state: AgricolaState) -> Unpaid:
    if state.phase != "feeding":
        return False, False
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


def _one_space_each(m: Moment, actions: list[Action]) -> list[Action]:
    """Keep one farm space for each job, and for a stable also one in a pasture. The home is left room."""
    player, kept = m.player, dict[Hashable, Action]()
    beside_home = touching(player.rooms)
    for action in actions:
        if not (action.args and (space := BIT.get(action.args[-1]))):
            kept[action] = action
        elif (job := (action[:-2], bool(space & player.fenced))) not in kept or (
            bool(space & beside_home) == (action.verb in _CLEARING)
        ):
            kept[job] = action
    return list(kept.values())


def _few_cards(actions: list[Action], turn: int) -> list[Action]:
    """Keep the ways to play a few of the cards, others at each turn."""
    cards = list(dict.fromkeys(action.args[0] for action in actions if action.verb == "play"))
    tried = {cards[(CARDS_TRIED * turn + n) % len(cards)] for n in range(CARDS_TRIED) if cards}
    return [action for action in actions if action.verb != "play" or action.args[0] in tried]


def _sequels(state: AgricolaState, *, are_all: bool = False) -> list[Line]:
    """Return the ways to go on with the decision in hand. For looking ahead, a few are enough."""
    step: Choice = state.agenda[-1]
    actions = step.own_actions(m := step.moment(state))
    if isinstance(step, HouseAnimals):
        cooked = {action.args for action in actions if action.verb == "cook"}
        return [(action,) for action in actions if action.verb == "cook" or action.args not in cooked]
    pastures: Iterable[Line] = ()
    if "fences" in getattr(step, "jobs", ()):
        actions, pastures = [a for a in actions if a.verb not in ("fence", "enclose")], _pastures(m)
    if not are_all:
        actions = _few_cards(_one_space_each(m, actions), state.round + m.player.at_home)
    return [*((action,) for action in actions), *pastures]


def _exchanges(state: AgricolaState, legal: list[Action]) -> list[Action]:
    """Return those worth a thought. Food and fuel can wait for the harvest."""
    step = state.agenda[-1]
    m, verbs = step.moment(state), _CARD_EXCHANGES
    if isinstance(step, Feed | LastExchanges):
        verbs = exchanges.VERBS - {"release"}
    return [action for action in legal if action.verb in verbs and not step.owns(m, action)]


def _trial(state: AgricolaState, line: Line) -> AgricolaState:
    step = state.agenda[-1]
    if not (isinstance(step, Turn) and line[0].verb in ("place", "special")):
        return _after(state, line)
    trial = state.copy()
    trial.agenda.pop().apply(trial, line[0])
    trial.agenda = [step for step in trial.agenda if not isinstance(step, NextTurn)]
    trial.advance()
    return trial


class _Lookahead:
    """Finishes one player's actions greedily. Many of them meet the same herd that has no room."""

    def __init__(self, seat: int) -> None:
        self.seat, self._appraiser = seat, Appraiser()
        self._herds: dict[Hashable, tuple[list[Step], AgricolaState]] = {}

    def worth(self, state: AgricolaState) -> float:
        return self._appraiser.worth(Moment(state, self.seat), _unpaid(state))

    def _best(self, options: list[AgricolaState]) -> AgricolaState:
        return max(options, key=self.worth) if options[1:] else options[0]

    def _herded(self, state: AgricolaState) -> AgricolaState:
        """Deal with animals that have no room, which would otherwise look like wealth."""
        if state.to_move != self.seat or not isinstance(state.agenda[-1], HouseAnimals):
            return state
        m = Moment(state, self.seat)
        key = farm_key(m), *m.player.goods.values()
        if key not in self._herds or self._herds[key][0] != state.agenda:
            best = self._best([_after(state, line) for line in _sequels(state)])
            self._herds[key] = state.agenda, self._herded(best)
        return self._herds[key][1]

    def outcome(self, state: AgricolaState) -> float:
        """Return the worth of finishing the action in hand."""
        for _ in range(MOST_STEPS):
            while _is_interrupted(state, self.seat):
                state = _after(state, (DONE,))
            if not _in_mid_action(state, self.seat):
                break
            state = self._best([self._herded(_after(state, line)) for line in _sequels(state)])
        return self.worth(state)


class Heuristic:
    """Feeds, heats and grows its family. It looks no further than the end of its own action."""

    def choose(self, observation: Observation, rng: Random) -> Action:
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        state = observation.sample(rng)
        assert isinstance(state, AgricolaState)
        ratings = self._ratings(_confined(state), observation.legal_actions, rng)
        return max(ratings, key=ratings.__getitem__, default=observation.legal_actions[0])

    def _ratings(self, state: AgricolaState, legal: list[Action], rng: Random) -> dict[Action, float]:
        """Return the worth of each action that is worth a thought."""
        step = state.agenda[-1]
        m, ahead = Moment(state, step.seat), _Lookahead(step.seat)
        hungry = isinstance(step, Feed) and not step.fed and m.player.goods["food"] < food_need(m)
        standing = cache(partial(ahead.outcome, state))
        # An exchange costs no turn, so one that helps comes first.
        offers = _exchanges(state, legal) if state.exchanges <= MOST_EXCHANGES else []
        ratings = {action: ahead.outcome(_after(state, (action,))) for action in offers}
        if ratings := {action: worth for action, worth in ratings.items() if worth > standing() + 0.05}:
            return ratings
        for line in _sequels(state, are_all=True):
            worth = ahead.outcome(_trial(state, line))
            if line[0].verb == "special":  # It leaves the person free, so any real gain is worth having.
                worth += WORTH["free_person"] if worth > standing() + WORTH["least_gain"] else -DECISIVE
            elif line[0] == FEED and hungry:
                worth -= 1
            ratings[line[0]] = max(worth + rng.random() * 0.01, ratings.get(line[0], -inf))
        return ratings
