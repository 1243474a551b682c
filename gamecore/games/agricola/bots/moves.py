"""Whole moves: each sensible way to finish a turn, a harvest or a card's question."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import permutations

from msgspec.structs import replace

from gamecore.bots.judge import Line
from gamecore.bots.learned import Move
from gamecore.engine import Action, Draw, act
from gamecore.games.agricola.bots import layout
from gamecore.games.agricola.bots.clauses import PLAYABLE, marks_in_hand
from gamecore.games.agricola.rules import AgricolaState, exchanges, fencing, scoring
from gamecore.games.agricola.rules.choice import DONE, Choice, HouseAnimals
from gamecore.games.agricola.rules.crops import ovens
from gamecore.games.agricola.rules.farmyard import BIT, names_of, touching
from gamecore.games.agricola.rules.goods import ANIMALS
from gamecore.games.agricola.rules.harvest import FEED, Feed, food_need
from gamecore.games.agricola.rules.housing import arrangement, housing
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.rules.work import Work

MOST_ENDINGS = 40  # Of one first action. Cards that grant further actions would multiply them without end.
MOST_MEALS = 12
SPACES_TRIED = {"plow": 3, "cut": 3, "fell": 3, "slash": 3, "room": 2}  # For any other job, one.
DEAREST_FEE = 2  # In food. A player who has so much is offered no meal before a turn.
MEALS_WITH_CARDS, CARDS_AT_A_MEAL = 3, 3  # Ways to eat after using cards, and uses in one move.
MOST_EXCHANGES = 8  # In a row, since some undo each other.
_IN_ANY_ORDER = frozenset({"room", "stable", "sow", "bake"})  # So only the alphabetical one is tried.
CARD_EXCHANGES = ("use", "light", "follow")
Purchase = tuple[Action, Action]  # A turn, and the action in it that has to be paid for.


class Halt(Draw, frozen=True):
    """Lies under a move on the agenda of a copy, and keeps the game from running on after it."""


HALT = Halt()


def _larder(m: Moment) -> dict[str, tuple[int, Action]]:
    """Return the most food that one of each good gives, and how."""
    larder = {"grain": (1, exchanges.EAT["grain"]), "vegetable": (1, exchanges.EAT["vegetable"])}
    for good, action in exchanges.COOK.items():
        if m.player.goods[good] and (food := exchanges.best_cooker(m, good)[0]):
            larder[good] = food, action
    return larder


def _meals(m: Moment) -> list[Line]:
    """Return ways to make up the family's food with nothing to spare, the least damaging first."""
    goods, short = m.player.goods, food_need(m) - m.player.goods["food"]
    if short <= 0 or m.state.exchanges + short >= exchanges.MOST_IN_A_ROW:
        return [()]
    lines = {row.id: row for row in m.state.components.categories}
    meals: list[tuple[float, int, Line]] = [(0, short, ())]  # Damage, food still lacking, actions.
    for good, (food, action) in sorted(_larder(m).items(), key=lambda item: -item[1][0]):
        held, row = goods[good], lines.get({"vegetable": "vegetables", "horse": "horses"}.get(good, good))
        points = [scoring.points_for(row, n) if row else 0 for n in range(held + 1)]
        meals = [
            (damage + points[held] - points[held - n] + 0.3 * n * food, lack - n * food, line + (action,) * n)
            for damage, lack, line in meals
            for n in range(min(held, max(-(-lack // food), 0)) + 1)
        ]
    meals.sort(key=lambda meal: (max(meal[1], 0), meal[0]))
    return [line for _, lack, line in meals[:MOST_MEALS] if lack <= max(meals[0][1], 0)]


def _is_needless(m: Moment, action: Action) -> bool:
    """A card may add to what cooking gives, and so make the rest of a meal needless."""
    return action.verb in ("eat", "cook") and m.player.goods["food"] >= food_need(m)


def _card_exchanges(m: Moment, step: Choice) -> list[Action]:
    if m.state.exchanges >= MOST_EXCHANGES or not (m.player.played or m.player.invitations):
        return []
    return [action for action in exchanges.listed(m, step.windows()) if action.verb in CARD_EXCHANGES]


def _harvests(m: Moment, step: Feed, line: Line) -> list[Line]:
    if not step.fed:
        meals = [(*meal, FEED) for meal in _meals(m)]
        if not (used := [action for action in line if action.verb in CARD_EXCHANGES]):
            return meals
        more = _card_exchanges(m, step) if len(used) < CARDS_AT_A_MEAL else []
        return meals[:MEALS_WITH_CARDS] + [(action,) for action in more if action >= used[-1]]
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
    """Keep the most appealing farm spaces for each job."""
    jobs: dict[object, list[Action]] = {}
    for action in actions:
        is_placed = action.args and action.args[-1] in BIT
        jobs.setdefault(action[:-2] if is_placed else action, []).append(action)
    for same in jobs.values():
        if len(same) > (tried := SPACES_TRIED.get(same[0].verb, 1)):
            same[:] = nlargest(tried, same, key=lambda a: layout.appeal(m.player, a.verb, BIT[a.args[-1]]))
    return [(action,) for same in jobs.values() for action in same]


def _in_best_oven(m: Moment, actions: list[Action]) -> list[Action]:
    if len(bakes := [action for action in actions if action.verb == "bake"]) < 2:
        return actions
    rates = ovens(m)
    best = max(bakes, key=lambda action: rates[action.args[0]][0])
    return [action for action in actions if action == best or action not in bakes]


def _deals_a_minor(state: AgricolaState, turn: Action) -> bool:
    if turn.verb == "place":
        return "minor" in state.open_spaces[turn.args[0]].jobs
    return turn.args[0] in ("black_market", "clandestine_work")


def _paid_for(m: Moment, richer: Moment, step: Turn, open_now: list[Action]) -> list[Purchase]:
    turns, marks = step.own_actions(richer), set(marks_in_hand(m))
    marked = [card for card, mark in marks_in_hand(richer) if mark == PLAYABLE and (card, mark) not in marks]
    return [(turn, turn) for turn in turns if turn not in open_now] + [
        (turn, act("play", card)) for card in marked for turn in open_now if _deals_a_minor(m.state, turn)
    ]


def _unlocked(m: Moment, step: Turn, open_now: list[Action]) -> dict[Action, list[Purchase]]:
    """Return the fees and the minors that one good, made into food or fuel, would pay for."""
    goods, ways = m.player.goods, dict[Action, tuple[str, str, int]]()
    if not m.player.at_home or m.state.exchanges >= MOST_EXCHANGES:
        return {}
    if goods["food"] < DEAREST_FEE:
        ways = {action: (good, "food", food) for good, (food, action) in _larder(m).items() if goods[good]}
    if goods["wood"] and not goods["fuel"]:
        ways[exchanges.BURN] = "wood", "fuel", 1
    opened = {
        (made, n): _paid_for(m, m.after_paying({made: -n}), step, open_now)
        for made, n in {way[1:] for way in ways.values()}
    }
    return {action: opened[way[1:]] for action, way in ways.items() if opened[way[1:]]}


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
            options = _harvests(m, step, line)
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
            actions = _in_best_oven(m, step.own_actions(m))
            if line and line[-1].verb in _IN_ANY_ORDER and DONE in actions and getattr(step, "done", ()):
                last = line[-1].verb, line[-1].args[:-1]
                actions = [a for a in actions if a.verb not in _IN_ANY_ORDER or (a.verb, a.args[:-1]) >= last]
            options = _placed(m, actions)
        for option in options:
            later, made = state.copy(), list[Action]()
            for action in option:
                if made and later.agenda[-1] != step:  # A card has a question, or the herd fits already.
                    break
                if not (isinstance(step, Feed) and _is_needless(step.moment(later), action)):
                    later.apply(action)
                    made.append(action)
            yield later, tuple(made)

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


def _after_exchange(state: AgricolaState, exchange: Action, line: Line) -> list[Move[AgricolaState]]:
    """Return the moves that begin with an exchange and go on with `line`, if it allows that."""
    later = state.copy()
    later.apply(exchange)
    if later.to_move != state.to_move or line[0] not in later.legal_actions():
        return []
    return [Move((exchange, *line), after) for line, after in whole_moves(later, line)]


def _paying(state: AgricolaState, exchange: Action, purchases: list[Purchase]) -> list[Move[AgricolaState]]:
    return [
        move
        for turn, paid in purchases
        for move in _after_exchange(state, exchange, (turn,))
        if paid in move.line
    ]


def _continued(state: AgricolaState, begun: Line) -> list[Move[AgricolaState]]:
    step, (first, *rest) = state.agenda[-1], begun
    endings = _Endings(step.seat)
    if not isinstance(step, Turn):
        later, rest = _halted(state), list(begun)
    else:
        if first.verb in exchanges.VERBS and (rest or first.verb not in CARD_EXCHANGES):
            m = step.moment(state)
            if rest:
                moves = _after_exchange(state, first, tuple(rest))
            else:
                moves = _paying(state, first, _unlocked(m, step, step.own_actions(m)).get(first, []))
            if moves:
                return moves
        later = _begun(state, first)
    for action in rest:
        if later.agenda[-1] is not HALT:
            later.apply(action)
    endings.begin(later, begun)
    return endings.moves


def whole_moves(state: AgricolaState, begun: Line = ()) -> list[Move[AgricolaState]]:
    if begun:
        return _continued(state, begun)
    step = state.agenda[-1]
    endings, m = _Endings(step.seat), step.moment(state)
    if isinstance(step, Turn):
        for action in (actions := step.own_actions(m)):
            endings.begin(_begun(state, action), (action,))
        for exchange, purchases in _unlocked(m, step, actions).items():
            endings.moves += _paying(state, exchange, purchases)
    else:
        endings.begin(_halted(state), ())
    for action in _card_exchanges(m, step) if step.starts_afresh else ():
        if isinstance(step, Feed):
            endings.moves += _continued(state, (action,))
        else:  # It is a move of its own, after which the turn goes on.
            endings.begin(_begun(state, action), (action,))
    return endings.moves


def openings(state: AgricolaState) -> dict[Action, bool]:
    """A hunch may not know a space that a card opens or adds to, so that is always tried."""
    if not isinstance(step := state.agenda[-1], Turn):
        return {}
    m, spaces = step.moment(state), state.open_spaces
    actions = step.own_actions(m)
    triggers = [spaces[a.args[0]].trigger if a.verb == "place" else a.args[0] for a in actions]
    plain = {
        action: trigger not in m.player.powers and trigger not in state.reaching
        for action, trigger in zip(actions, triggers, strict=True)
    }
    return (
        plain
        | dict.fromkeys(_unlocked(m, step, actions), True)
        | dict.fromkeys(_card_exchanges(m, step), False)
    )
