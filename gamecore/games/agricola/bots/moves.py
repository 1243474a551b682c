"""Whole moves: each sensible way to finish a turn, a harvest or a card's question."""

from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from gamecore.bots.judge import Line
from gamecore.bots.learned import Move
from gamecore.engine import Action, Draw, act
from gamecore.games.agricola.bots import layout
from gamecore.games.agricola.rules import AgricolaState, exchanges, fencing, scoring
from gamecore.games.agricola.rules.choice import DONE, HouseAnimals
from gamecore.games.agricola.rules.farmyard import BIT, names_of, touching
from gamecore.games.agricola.rules.goods import ANIMALS
from gamecore.games.agricola.rules.harvest import FEED, Feed, food_need
from gamecore.games.agricola.rules.housing import arrangement, housing
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.rules.work import Work

MOST_ENDINGS = 40  # Of one first action. Cards that grant further actions would multiply them without end.
MOST_MEALS = 12
MOST_EXCHANGES = 8  # In a row, since some undo each other.
_IN_ANY_ORDER = frozenset({"room", "stable", "sow", "bake"})  # So only the alphabetical one is tried.
_CARD_EXCHANGES = ("use", "light", "follow")


class Halt(Draw, frozen=True):
    """Lies under a move on the agenda of a copy, and keeps the game from running on after it."""


HALT = Halt()


def _meals(m: Moment) -> list[Line]:
    """Return ways to make up the family's food with nothing to spare, the least damaging first."""
    goods, short = m.player.goods, food_need(m) - m.player.goods["food"]
    if short <= 0 or m.state.exchanges + short >= exchanges.MOST_IN_A_ROW:
        return [()]
    larder = {"grain": (1, exchanges.EAT["grain"]), "vegetable": (1, exchanges.EAT["vegetable"])}
    for good, action in exchanges.COOK.items():
        if goods[good] and (food := exchanges.best_cooker(m, good)[0]):
            larder[good] = food, action
    lines = {row.id: row for row in m.state.components.categories}
    meals: list[tuple[float, int, Line]] = [(0, short, ())]  # Damage, food still lacking, actions.
    for good, (food, action) in sorted(larder.items(), key=lambda item: -item[1][0]):
        held, row = goods[good], lines.get({"vegetable": "vegetables", "horse": "horses"}.get(good, good))
        points = [scoring.points_for(row, n) if row else 0 for n in range(held + 1)]
        meals = [
            (damage + points[held] - points[held - n] + 0.3 * n * food, lack - n * food, line + (action,) * n)
            for damage, lack, line in meals
            for n in range(min(held, max(-(-lack // food), 0)) + 1)
        ]
    meals.sort(key=lambda meal: (max(meal[1], 0), meal[0]))
    return [line for _, lack, line in meals[:MOST_MEALS] if lack <= max(meals[0][1], 0)]


def _harvests(m: Moment, step: Feed) -> list[Line]:
    if not step.fed:
        return [(*meal, FEED) for meal in _meals(m)]
    heat = step.own_actions(m)
    return [(action,) for action in dict.fromkeys([heat[-1], *heat[m.player.goods["fuel"] :][:1]])]


def _culls(m: Moment, legal: list[Action]) -> list[Line]:
    """Return the ways down to a largest herd that fits. What can be cooked is never released."""
    places, herd = housing(m), m.player.herd
    ways = [exchanges.COOK[k] if exchanges.COOK[k] in legal else exchanges.RELEASE[k] for k in ANIMALS]
    lines: dict[Line, None] = {}
    for order in permutations(kind for kind, count in enumerate(herd) if count):
        for first in (0, 1):  # One of a kind is worth more than a second of another.
            kept = [0] * len(herd)
            for kind, most in [(kind, first) for kind in order] + [(kind, herd[kind]) for kind in order]:
                kept[kind] = most
                while kept[kind] and arrangement(places, tuple(kept)) is None:
                    kept[kind] -= 1
            lines[tuple(way for way, n, k in zip(ways, herd, kept, strict=True) for _ in range(n - k))] = None
    return [line for line in lines if line] or [(legal[0],)]


def _placed(m: Moment, actions: list[Action]) -> list[Line]:
    """Keep one farm space for each job."""
    jobs: dict[object, list[Action]] = {}
    for action in actions:
        is_placed = action.args and action.args[-1] in BIT
        jobs.setdefault(action[:-2] if is_placed else action, []).append(action)
    return [
        (max(same, key=lambda a: layout.appeal(m.player, a.verb, BIT[a.args[-1]])) if same[1:] else same[0],)
        for same in jobs.values()
    ]


class _Endings:
    """Collects the ends of one player's move, depth first."""

    def __init__(self, seat: int) -> None:
        self.seat, self.most = seat, 0
        self.moves: list[Move[AgricolaState]] = []

    def _enclosed(self, state: AgricolaState, shape: int) -> tuple[AgricolaState, Line]:
        """Name all of a pasture's spaces at once, which saves most of the time."""
        later, step = state.copy(), state.agenda[-1]
        marks = [act("fence", name) for name in names_of(shape & ~fencing.marked(step.done))]
        later.agenda[-1] = replace(step, done=(*step.done, *marks))
        later.apply(fencing.ENCLOSE)
        return later, (*marks, fencing.ENCLOSE)

    def _fencings(self, state: AgricolaState, m: Moment) -> Iterator[tuple[AgricolaState, Line]]:
        player, depth = m.player, len(state.agenda)
        if chosen := fencing.marked(m.done):
            shapes = [shape for shape in fencing.possible_pastures(m) if shape & chosen == chosen]
            for shape in layout.best_shapes(player, shapes):
                later, line = self._enclosed(state, shape)
                yield later, line
                if len(later.agenda) == depth and "fences" in getattr(later.agenda[-1], "jobs", ()):
                    further = self._fencings(later, later.agenda[-1].moment(later))
                    yield from ((last, line + more) for last, more in further)
            return
        farm = player.bare, player.pastures, player.fences, player.fences_left, player.stables
        open_plans: dict[layout.Plan, tuple[AgricolaState, Line, list[int]]] = {
            (): (state, (), fencing.possible_pastures(m))
        }
        for plan in layout.fence_plans(*farm, touching(player.rooms)):
            if (before := open_plans.get(plan[:-1])) and plan[-1] in before[2]:
                later, line = self._enclosed(before[0], plan[-1])
                yield later, before[1] + line
                if len(later.agenda) == depth and "fences" in getattr(step := later.agenda[-1], "jobs", ()):
                    open_plans[plan] = later, before[1] + line, fencing.possible_pastures(step.moment(later))

    def _sequels(self, state: AgricolaState, line: Line) -> Iterator[tuple[AgricolaState, Line]]:
        step = state.agenda[-1]
        m = step.moment(state)
        if isinstance(step, Feed):
            options = _harvests(m, step)
        elif isinstance(step, HouseAnimals):
            options = _culls(m, step.own_actions(m))
        elif isinstance(step, Work) and "fences" in step.jobs:
            is_planned = bool(line) and line[-1] == fencing.ENCLOSE and not step.must
            fencings = [] if is_planned else list(self._fencings(state, m))
            yield from fencings
            actions = [DONE] if is_planned else step.own_actions(m)
            others = [action for action in actions if action.verb not in ("fence", "enclose")]
            options = _placed(m, others if others or fencings else actions)
        else:
            actions = step.own_actions(m)
            if line and line[-1].verb in _IN_ANY_ORDER and DONE in actions and getattr(step, "done", ()):
                last = line[-1].verb, line[-1].args[:-1]
                actions = [a for a in actions if a.verb not in _IN_ANY_ORDER or (a.verb, a.args[:-1]) >= last]
            options = _placed(m, actions)
        for option in options:
            later = state.copy()
            for done, action in enumerate(option):
                if done and later.agenda[-1] != step:  # A card has a question, or the herd fits already.
                    yield later, option[:done]
                    break
                later.apply(action)
            else:
                yield later, option

    def finish(self, state: AgricolaState, line: Line, known: int | None = None) -> None:
        """Only the first `known` actions are certain, if a die or a rival comes into the move."""
        while state.agenda[-1] is not HALT and state.to_move != self.seat:
            known, guesses = known or len(line), state.legal_actions()
            state = state.copy()
            state.apply(DONE if DONE in guesses else guesses[len(guesses) // 2])
        if state.agenda[-1] is HALT or len(line) > exchanges.MOST_IN_A_ROW:
            self.moves.append(Move(line[:known], state))
            return
        for later, more in self._sequels(state, line):
            self.finish(later, line + more, known)
            if len(self.moves) >= self.most:
                return

    def begin(self, state: AgricolaState, line: Line) -> None:
        self.most = len(self.moves) + MOST_ENDINGS
        self.finish(state, line)


def _begun(state: AgricolaState, action: Action) -> AgricolaState:
    """Make a move's first action. The turn, or the one after it, stays under the halt."""
    later = state.copy()
    later.agenda.pop().apply(later, action)
    later.agenda.insert(len(state.agenda), HALT)
    later.advance()
    return later


def _halted(state: AgricolaState) -> AgricolaState:
    """Put the halt under the steps of the move in hand, which is not a fresh turn."""
    halted, bottom = state.copy(), len(state.agenda) - 1
    while bottom and not state.agenda[-1].starts_afresh and hasattr(state.agenda[bottom - 1], "seat"):
        if getattr(state.agenda[bottom - 1], "starts_afresh", False):
            break
        bottom -= 1
    halted.agenda.insert(bottom, HALT)
    return halted


def whole_moves(state: AgricolaState, begun: Line = ()) -> list[Move[AgricolaState]]:
    step = state.agenda[-1]
    endings, m = _Endings(step.seat), step.moment(state)
    if begun:
        later, rest = (
            (_begun(state, begun[0]), begun[1:]) if isinstance(step, Turn) else (_halted(state), begun)
        )
        for action in rest:
            if later.agenda[-1] is not HALT:
                later.apply(action)
        endings.begin(later, begun)
        return endings.moves
    if isinstance(step, Turn):
        for action in step.own_actions(m):
            endings.begin(_begun(state, action), (action,))
    else:
        endings.begin(_halted(state), ())
    if step.starts_afresh and (m.player.played or m.player.invitations) and state.exchanges < MOST_EXCHANGES:
        for action in exchanges.listed(m, step.windows()):  # Each is a move, after which the turn goes on.
            if action.verb in _CARD_EXCHANGES:
                endings.begin(_begun(state, action), (action,))
    return endings.moves
