"""Whole moves of Civilization, each with the position that it leads to once the dust has settled."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from gamecore.bots.judge import Line
from gamecore.bots.learned import Move
from gamecore.engine import Action, Step, act
from gamecore.engine.agenda import AUTOMATIC, DECISION
from gamecore.games.civilization.bots import bargains, dealing, settling
from gamecore.games.civilization.bots.campaign import movements
from gamecore.games.civilization.bots.counts import is_ruined
from gamecore.games.civilization.bots.heuristic import appeal
from gamecore.games.civilization.rules import CivilizationState, movement
from gamecore.games.civilization.rules.advances import Discard, Pay, Shop
from gamecore.games.civilization.rules.calamities import Strike
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.cities import SUPPORT, BuildCities, Support, room_for
from gamecore.games.civilization.rules.components import FACE_DOWN, STACKS
from gamecore.games.civilization.rules.conflict import Conflicts, StealCard
from gamecore.games.civilization.rules.growth import Expand, Grow
from gamecore.games.civilization.rules.losses import Lose
from gamecore.games.civilization.rules.nation import add
from gamecore.games.civilization.rules.ships import Ships
from gamecore.games.civilization.rules.stacks import DrawCard
from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.rules.trading import TradeRound

Rule = Callable[[CivilizationState, list[Action]], Action]
BEGINNINGS = 12  # The most first actions that are tried, of a decision with no list of its own.
SHIPYARDS, RAZES = 3, 4
PRELUDE = ("taxes", "expansion", "ships")  # The phases whose moves are rated by the movement that they allow.
ON_THE_BOARD = (*PRELUDE, "movement", "conflict", "cities", "surplus")


def _waiting_steps(state: CivilizationState) -> int:
    """Count the steps below the move in hand. A voyage is part of a movement."""
    return len(state.agenda) - 1 - isinstance(state.agenda[-1], movement.Voyage)


def carries_on(start: CivilizationState, state: CivilizationState) -> bool:
    """Whether the same player is still at the step that was on top at `start`, or at one that it led to."""
    below = _waiting_steps(start)
    is_same = (state.to_move, state.turn, state.victims) == (start.to_move, start.turn, start.victims)
    return is_same and len(state.agenda) > below and state.agenda[:below] == start.agenda[:below]


def still_to_move(state: CivilizationState) -> list[int]:
    if state.phase in PRELUDE:
        return [seat for seat in state.ast_order if seat != state.to_move]
    return [step.owner for step in state.agenda if isinstance(step, movement.BeginMove)]


# Rules of thumb, which finish what a first action has begun.


def _losing(cities: int, state: CivilizationState, legal: list[Action]) -> Action:
    """Give up cities until so many are left, and otherwise thin out the fullest areas, which grow back."""
    nation = state.nations[state.agenda[-1].owner]

    def ease(action: Action) -> tuple[int, ...]:
        area, number = action.args
        if action.verb == "raze":
            return 2 * (len(nation.cities) > cities), number, area in state.terrain.site
        return 1, min(nation.tokens[area] - number, 2), number

    return max(legal, key=ease)


def _growing(state: CivilizationState, legal: list[Action]) -> Action:
    """Grow where a city could stand."""
    terrain, tokens = state.terrain, state.nations[state.agenda[-1].seat].tokens

    def promise(action: Action) -> tuple[int, int]:
        around = (area := action.args[0], *terrain.by_land[area])
        return sum([near in terrain.site and near not in state.city_at for near in around]), tokens[area]

    return max(legal, key=promise)


def _usual(state: CivilizationState, legal: list[Action]) -> Action:
    step = state.agenda[-1]
    if isinstance(step, BuildCities):
        return settling.build_city(state, step.seat, legal)
    if isinstance(step, Discard):
        return dealing.discard(state, step.seat)
    if isinstance(step, Lose):
        nation = state.nations[step.owner]
        lacking = SUPPORT * len(nation.cities) + step.points - nation.population
        return _losing(len(nation.cities) - (lacking > 0), state, legal)
    return max(legal, key=partial(appeal, state))


def _run(state: CivilizationState, *steps: Step) -> None:
    """Play out the agenda and some more steps by rules of thumb, with no luck in it."""
    agenda = state.agenda = [*reversed(steps), *state.agenda]
    while agenda:
        if (step := agenda[-1])._kind is AUTOMATIC:
            agenda.pop().run(state)
        elif step._kind is DECISION and (legal := step.actions(state)):
            action = _usual(state, legal) if legal[1:] else legal[0]
            agenda.pop().apply(state, action)
        elif isinstance(agenda.pop(), StealCard):
            add(state.nations[step.seat].hand, FACE_DOWN, 1)
        elif isinstance(step, DrawCard):  # Expect the lesser of the ninth stack's goods.
            hand = state.nations[step.seat].hand
            goods = [card for card, row in state.components.commodities.items() if row.stack == STACKS[-1]]
            add(hand, min(goods, key=lambda card: hand.get(card, 0), default=FACE_DOWN), 1)


# The ways to finish a move.


def _following(start: CivilizationState, rule: Rule, *first: Action) -> Move[CivilizationState]:
    state, line = start.copy(), list(first)
    for action in first:
        state.apply(action)
    while carries_on(start, state):
        line.append(rule(state, state.legal_actions()))
        state.apply(line[-1])
    return Move(tuple(line), state)


def _played(start: CivilizationState, actions: Iterable[Action]) -> Move[CivilizationState]:
    """Play actions that include the forced ones, which a player is never asked for."""
    state, line = start.copy(), []
    for action in actions:
        step = state.agenda.pop()
        if step.private or action.verb in ("walk", "load", "land") or step.actions(state)[1:]:
            line.append(action)
        step.apply(state, action)
    return Move(tuple(line), state)


def _shipping(state: CivilizationState) -> Iterator[Move[CivilizationState]]:
    """Keep the ships that have passengers, all or none. Build up to two where most tokens wait."""
    nation, terrain = state.nations[state.agenda[-1].seat], state.terrain

    def crowd(port: str) -> int:
        tokens: int = nation.tokens.get(area := area_of(port), 0)
        return 2 * tokens - min(tokens, terrain.limit[area])

    def rule(least: int, yards: Collection[str], state: CivilizationState, legal: list[Action]) -> Action:
        step = state.agenda[-1]
        if step.unpaid:
            port = step.unpaid[0]
            keeps = (action for action in legal if action.verb == "keep" and action.args[0] == port)
            return next(keeps, act("scrap", port)) if crowd(port) >= least else act("scrap", port)
        new = [port for port in yards if port not in state.nations[step.seat].ships]
        return next((action for action in legal if action.verb == "build" and action.args[0] in new), DONE)

    ports = [port for area in sorted(nation.tokens) for port in terrain.ports.get(area, ())]
    yards = sorted((port for port in ports if port not in nation.ships), key=crowd, reverse=True)[:SHIPYARDS]
    styles = [(1, []), (1, yards[:1]), (1, yards[:2]), (2 * terrain.tokens, []), (0, [])]
    styles += [(1, [port]) for port in yards[1:]]
    return (_following(state, partial(rule, *style)) for style in styles)


def _endings(state: CivilizationState, waiting: list[int], number: int) -> Iterable[Move[CivilizationState]]:
    step, legal = state.agenda[-1], state.legal_actions()
    match step:
        case movement.Move() | movement.Voyage():
            return map(partial(_played, state), (*movements(state, waiting), *[[DONE]] * (DONE in legal)))
        case Ships():
            return _shipping(state)
        case Grow():
            return [_following(state, rule) for rule in (_usual, _growing)]
        case Shop() | Pay():
            return map(partial(_played, state), bargains.purchases(state))
        case Lose():
            cities = len(state.nations[step.owner].cities)
            razes = min(cities, step.points // 3 + 1, RAZES)
            firsts = {action.args[0]: action for action in legal if action.verb == "raze"}.values()
            return chain(
                (_following(state, partial(_losing, cities - n)) for n in range(razes + 1)),
                (_following(state, _usual, first) for first in islice(firsts, RAZES)),
            )
    if state.phase == "trade":
        return map(partial(_played, state), bargains.deals(state, number))
    if state.phase != "setup":
        # Of actions that differ only in a number, the largest and the smallest are enough.
        ends = {a.args[:1]: a for a in legal[::-1]}.values(), {a.args[:1]: a for a in legal}.values()
        likely = sorted(dict.fromkeys((*ends[0], *ends[1])), key=partial(appeal, state), reverse=True)
        legal = likely[:BEGINNINGS]
    return [_following(state, _usual, action) for action in legal]


# What comes of a move.


def _walk_on(state: CivilizationState, seat: int, waiting: list[int]) -> None:
    """Make a nation's movement in the first way that comes to mind."""
    movement.BeginMove(seat).run(state)
    for action in next(movements(state, waiting)):
        state.agenda.pop().apply(state, action)


def _settle(state: CivilizationState, waiting: list[int], builders: Collection[int]) -> None:
    """Fight, build and feed. The nations that are `waiting` to move only fight."""
    moved = [seat for seat in state.ast_order if seat not in waiting]
    _run(state, Conflicts(), *(BuildCities(seat) for seat in moved if seat in builders))
    limit, city_at = state.terrain.limit, state.city_at
    for seat in moved:
        nation = state.nations[seat]
        for area in [area for area, n in nation.tokens.items() if n > limit[area] or area in city_at]:
            nation.remove(area, nation.tokens[area] - room_for(state, seat, area))
    _run(state, *map(Support, moved))
    state.phase, state.agenda = "surplus", [*map(movement.BeginMove, waiting)]


def _look_ahead(start: CivilizationState, after: CivilizationState, below: list[Step]) -> None:
    seat, phase, waiting = start.agenda[-1].seat, start.phase, still_to_move(start)
    if phase == "trade":
        bargains.conclude(after, seat)
    elif phase == "calamities":
        _run(after, *map(Support, () if after.victims else after.ast_order))
    elif phase == "advances":
        _run(after, Discard(seat))
    else:
        _run(after, *[Expand(seat)] * (phase == "taxes"))
    if phase not in ON_THE_BOARD:
        after.agenda = below
        return
    if phase in PRELUDE:
        _walk_on(after, seat, waiting)
    later = [step.seat for step in below if isinstance(step, BuildCities)]
    _settle(after, waiting, later if phase in ("cities", "surplus") else after.ast_order)


def _cut(state: CivilizationState) -> int:
    """Count the steps that stay unplayed. A calamity is played to its end, and otherwise the move in hand."""
    strikes = (n + 1 for n, step in enumerate(state.agenda) if isinstance(step, Strike))
    return max(strikes, default=_waiting_steps(state))


def halted(state: CivilizationState, line: Line) -> CivilizationState:
    """Return the table just as a move leaves it, before anybody else moves or fights. It is not for play."""
    later = state.copy()
    later.agenda = state.agenda[_cut(state) :]
    for action in line:
        later.apply(action)
    later.agenda, later.to_move, later.is_over, later.is_chance = state.agenda[:], state.to_move, False, False
    return later


def cities_after_conflict(state: CivilizationState, line: Line) -> dict[str, int]:
    """Return the owners of the cities that survive the fighting after a movement, if nobody else moves."""
    later = halted(state, line)
    later.agenda = []
    _run(later, Conflicts())
    return later.city_at


def whole_moves(
    state: CivilizationState, begun: Line = (), most: int | None = None
) -> list[Move[CivilizationState]]:
    agenda, start, cut = state.agenda, state.copy(), _cut(state)
    start.agenda = agenda[cut:]
    for side in start.sides:  # Or ties would go by the order of settling, which a position does not keep.
        side.tokens = dict(sorted(side.tokens.items()))
    number = sum(step.number - 1 for step in agenda if isinstance(step, TradeRound))
    if state.phase == "trade":
        bargains.suspect(start, agenda[-1].seat)
    draft = start.copy()
    for action in begun:
        draft.apply(action)
    endings = _endings(draft, still_to_move(state), number) if carries_on(start, draft) else [Move((), draft)]
    moves = [Move((*begun, *line), after) for line, after in dict(islice(endings, most)).items()]
    for move in moves:
        _look_ahead(state, move.after, agenda[:cut])
    return [move for move in moves if not is_ruined(move.after.nations[agenda[-1].seat])] or moves
