"""A whole answer to a run of small choices: what can be set, what the bot would set, and what it comes to.

The rules still take one small action at a time. An answer is played on a copy, so they alone judge it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from gamecore.engine import Action, Refusal, act
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.rules import CivilizationState, losses
from gamecore.games.civilization.rules.advances import HAND_LIMIT, Discard
from gamecore.games.civilization.rules.calamities import Raid
from gamecore.games.civilization.rules.choice import DONE, Choice
from gamecore.games.civilization.rules.cities import SUPPORT, CityChoice, Support, tokens_left
from gamecore.games.civilization.rules.civil_war import Annex, Split
from gamecore.games.civilization.rules.growth import Grow
from gamecore.games.civilization.rules.movement import Move, Voyage
from gamecore.games.civilization.rules.nation import CITY_POINTS, Offer
from gamecore.games.civilization.rules.ships import Ships
from gamecore.games.civilization.rules.spreading import Share
from gamecore.games.civilization.rules.terrain import MOST_AT_ONCE
from gamecore.games.civilization.rules.trading import Bundle

Answer = dict[int, int]  # The option of each line that is set, in the order of setting.
Pick = Callable[[CivilizationState, list[Action]], Action | None]


class Option(NamedTuple):
    points: int  # Towards what is due.
    actions: tuple[Action, ...]


NONE = Option(0, ())


@dataclass(frozen=True)
class Line:
    """One thing to set, such as the tokens of an area. Its first option is to leave it alone."""

    options: tuple[Option, ...]

    @property
    def action(self) -> Action:
        return self.options[1].actions[0]


class Demand(NamedTuple):
    due: int
    unit: str
    lines: list[Line]


class Outcome(NamedTuple):
    state: CivilizationState  # After as much of the answer as can be played.
    actions: list[Action]  # To submit: those that the rules make unasked are left out.
    is_whole: bool
    may_go_on: bool  # The player may then do more, or be done.
    refusal: Refusal | None


def _line(options: Iterable[Option]) -> Line:
    return Line((NONE, *options))


def _once(action: Action, points: int = 1) -> Line:
    return _line([Option(points, (action,))])


def _repeated(action: Action, most: int) -> Line:
    return _line(Option(n, (action,) * n) for n in range(1, most + 1))


def _counted(most: int, verb: str, *places: str) -> Line:
    return _line(
        Option(n, tuple(act(verb, *places, min(MOST_AT_ONCE, n - k)) for k in range(0, n, MOST_AT_ONCE)))
        for n in range(1, most + 1)
    )


def _units(verb: str, tokens: dict[str, int], cities: list[str]) -> list[Line]:
    towns = [_once(act(verb, area, "city"), CITY_POINTS) for area in cities]
    return [_counted(n, verb, area) for area, n in tokens.items()] + towns


def demand(state: CivilizationState) -> Demand | None:
    """Return what the decision at hand asks in all, if it is one of many small choices."""
    step = state.agenda[-1]
    if not isinstance(step, Choice):
        return None
    nation = state.nations[step.seat]
    match step:
        case Grow():
            lines = [_repeated(act("grow", area), n) for area, n in Counter(step.areas).items()]
            return Demand(nation.stock, "tokens", lines)
        case Discard() if not state.is_unseen:  # Or else it would suggest cards that may not be there.
            lines = [_repeated(action, nation.hand[action.args[0]]) for action in step.actions(state)]
            return Demand(nation.hand_size - HAND_LIMIT, "cards", lines)
        case Ships() if step.unpaid:
            ways = [action for action in step.actions(state) if action.verb != "build"]
            lines = [_line(Option(1, (a,)) for a in ways if a.args[0] == port) for port in step.unpaid]
            return Demand(len(lines), "ships", lines)
        case Support():
            lines = [_once(act("reduce", area), SUPPORT + tokens_left(state, area)) for area in nation.cities]
            return Demand(SUPPORT * len(nation.cities) + step.idle - nation.population, "support", lines)
        case CityChoice() | Raid():
            lines = [_once(action) for action in step.actions(state)]
            owners = {state.city_at[line.action.args[0]] for line in lines}
            most = len(owners if isinstance(step, Raid) and step.one_each else lines)
            return Demand(min(step.count, most), "cities", lines)
        case losses.Lose():
            units = losses.exposed(state, step.owner, step.cause, step.areas)
            towns = [
                _line(
                    Option(CITY_POINTS - n, (act("raze", area, n),)) for n in range(size, units.floor - 1, -1)
                )
                for area, size in units.cities.items()
            ]
            lines = _units("lose", units.tokens, []) + [line for line in towns if line.options[1:]]
            return Demand(units.due(step.points), "unit_points", lines)
        case Share():
            lines = [
                _line(Option(n, (act("assign", state.nations[seat].id, n),)) for n in range(1, cap + 1))
                for seat, cap in step.caps(state).items()
            ]
            unit = "cities" if step.calamity == "iconoclasm_and_heresy" else "unit_points"
            return Demand(step.left, unit, lines)
        case Split():
            lines = _units("pick", *losses.faction_units(state, step.victim, False))
            return Demand(step.due(state), "unit_points", lines)
        case Annex():
            tokens, cities = losses.faction_units(state, step.victim, True)
            people, walls = min(nation.stock, sum(tokens.values())), min(nation.city_stock, len(cities))
            lines = _units("annex", tokens if people else {}, cities if walls else [])
            return Demand(people + CITY_POINTS * walls, "unit_points", lines)
    return None


def _played(state: CivilizationState, pick: Pick) -> Iterator[tuple[Action, bool]]:
    """Play on `state`, a copy, until the run of choices ends. Yield each action and whether it is asked."""
    kinds, seat = (type(state.agenda[-1]), Voyage), state.agenda[-1].seat
    del state.agenda[:-1]
    while state.agenda and isinstance(step := state.agenda[-1], kinds) and step.seat == seat:
        if not (legal := step.actions(state)):
            break
        if (action := pick(state, legal)) is None:
            return
        yield action, len(legal) > 1 or step.private
        state.agenda.pop().apply(state, action)
    state.agenda.clear()


def _bots_way(state: CivilizationState) -> list[Action]:
    rng = Random(0)

    def pick(trial: CivilizationState, legal: list[Action]) -> Action | None:
        if isinstance(step := trial.agenda[-1], Ships) and not step.unpaid:
            return None
        action = decide(trial, legal, rng) if legal[1:] else legal[0]
        return None if action == DONE else action

    return [action for action, _ in _played(state.copy(), pick)]


def offer(state: CivilizationState, step: Bundle) -> Offer:
    """Return the side of a deal that the bot would make up. It is empty if the bot would decline."""
    trial = state.copy()
    trial.agenda[-1] = step
    actions = _bots_way(trial)
    return Offer(
        *(tuple(a.args[0] for a in actions if a.verb == v) for v in ("name", "add", "claim", "want"))
    )


def as_answer(lines: list[Line], actions: Iterable[Action]) -> Answer:
    """Return the setting of the lines that has the same effect as some small actions."""
    answer: Answer = {}
    for action in actions:
        here = [n for n, line in enumerate(lines) if line.action.args[0] == action.args[0]]
        if action.verb in ("keep", "scrap"):
            number = next(n for n in here if n not in answer)
            answer[number] = lines[number].options.index(Option(1, (action,)))
            continue
        own = (n for n in here if any(action in option.actions for option in lines[n].options))
        number = next(own, here[-1])  # Or else it loses tokens that a city has just left.
        options = lines[number].options
        alone = (option.points for option in options if option.actions == (action,))
        points = options[answer.get(number, 0)].points + (next(alone, 0) or action.args[1])
        answer[number] = [option.points for option in options].index(points)
    return answer


def _journeys(state: CivilizationState, actions: list[Action]) -> tuple[list[Line], Answer]:
    """Return a line for each walk, whose tokens can be changed, and for each voyage, which goes or not."""
    walks: Counter[tuple[str, str]] = Counter()
    voyages: list[list[Action]] = []
    for action in actions:
        if action.verb == "walk":
            walks[action.args[:2]] += action.args[2]
        elif action.verb == "voyage":
            voyages.append([action])
        else:
            voyages[-1].append(action)
    lines = [_counted(state.unmoved[start], "walk", start, end) for start, end in walks]
    answer = dict(enumerate(walks.values()))
    for voyage in voyages:
        if any(action.verb == "sail" for action in voyage):
            answer[len(lines)] = 1
            lines.append(_line([Option(sum(a.args[0] for a in voyage if a.verb == "load"), tuple(voyage))]))
    return lines, answer


@dataclass(frozen=True)
class Proposal:
    state: CivilizationState
    due: int
    unit: str
    lines: list[Line]
    suggested: Answer

    @property
    def is_move(self) -> bool:
        """Whether `due` is only the most that may be done."""
        return isinstance(self.state.agenda[-1], Move)

    def points(self, answer: Answer) -> int:
        return sum(self.lines[line].options[option].points for line, option in answer.items())

    def outcome(self, answer: Answer) -> Outcome:
        wanted = [
            action for line, option in answer.items() for action in self.lines[line].options[option].actions
        ]

        def pick(trial: CivilizationState, legal: list[Action]) -> Action | None:
            # The rules may want another order, such as the front first. A voyage must keep its own.
            action = next((a for a in wanted[: 1 if self.is_move else None] if a in legal), None)
            if action:
                wanted.remove(action)
            return action

        trial = self.state.copy()
        actions = [action for action, is_asked in _played(trial, pick) if is_asked]
        legal = trial.agenda[-1].actions(trial) if trial.agenda else [DONE]
        refusal = trial.agenda[-1].objection(trial, wanted[0]) if trial.agenda and wanted else None
        return Outcome(
            trial, actions, not wanted and DONE in legal, DONE in legal and len(legal) > 1, refusal
        )


def propose(state: CivilizationState) -> Proposal | None:
    """Return the heuristic bot's whole answer, unless the decision at hand is a single choice."""
    if isinstance(state.agenda[-1], Move):
        return Proposal(state, sum(state.unmoved.values()), "tokens", *_journeys(state, _bots_way(state)))
    if (asked := demand(state)) is None:
        return None
    suggested = as_answer(asked.lines, _bots_way(state))
    is_one_city = len(suggested) == 1 and asked.unit == "support"
    if is_one_city or (asked.due == 1 and asked.unit != "ships"):
        return None
    return Proposal(state, *asked, suggested)
