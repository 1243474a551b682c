"""Plays a run's games on the fast path, with the very luck that a `Game` of the same seed has."""

import time
import traceback
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from gamecore.bots import Observation
from gamecore.bots.steps import Steps, finish
from gamecore.engine import Action, State
from gamecore.engine.action import LONGEST_NOTATION
from gamecore.engine.agenda import pick
from gamecore.engine.definition import definition_of
from gamecore.engine.game import Game, seeded
from gamecore.errors import GameError, brief
from gamecore.study.measures import fitted
from gamecore.study.plan import Plan, Run

Outcome = list[dict[str, Any]]  # Of one game: each seat's score, whether it won, and any details.


class BotError(GameError):
    """A bot raised an error or chose an illegal move. `game` stands where it was asked to move."""

    game: Game
    number: int  # Of the game in its run.


class Failure(NamedTuple):
    """A fault as plain data, because not every exception survives the trip from a worker."""

    number: int
    moves: list[str]
    problem: str
    trace: str
    culprit: Literal["rules", "bot", "measure"]


class Batch(NamedTuple):
    outcomes: dict[int, Outcome]
    seconds: float
    failure: Failure | None


def draw(state: State, seed: int, move_number: int, action: str) -> None:
    if state.is_chance:
        rng = seeded(seed, move_number, action)
        while state.is_chance:
            state.apply(pick(state.chance_outcomes(), rng))


def _listed(state: State, choice: object, legal: Sequence[Action]) -> Action | None:
    if isinstance(choice, Action) and choice in legal:
        return choice
    if not isinstance(choice, str) or not choice.strip() or len(choice) > LONGEST_NOTATION:
        return None
    action = definition_of(state).parse(state, Action(choice))
    return action if action in legal else None


def seat_rows(state: State, order: Sequence[int] | None) -> Outcome:
    """Return each seat's result; with details if `order` lists the seats as they first decided."""
    winners, scores = state.winners(), state.scores()
    rows: Outcome = [{"score": score.total, "won": seat in winners} for seat, score in enumerate(scores)]
    if order is not None:
        ranked = list(dict.fromkeys([*order, *range(len(rows))]))
        for seat, (row, score) in enumerate(zip(rows, scores, strict=True)):
            row |= {"order": ranked.index(seat) + 1, **definition_of(state).seat_columns(state, seat)}
            row |= {f"points_{line.id}": line.points for line in score.lines}
    return rows


def _raised(error: BaseException) -> str:
    return f"raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")


def play_in_steps(plan: Plan, number: int, moves: list[str]) -> Steps[Outcome | Failure]:
    """Play one game without its measure, adding its decisions to `moves`. It pauses after each."""
    state, bots, seed = plan.start.copy(), plan.seated(number), plan.run.seed_of(number)
    order: dict[int, None] = {}
    in_rules = True
    try:
        state.advance()
        draw(state, seed, 0, "set-up")
        while (seat := state.to_move) is not None:
            order[seat] = None
            observation = Observation(state)
            legal = tuple(observation.legal_actions)  # The bot may do what it likes with its list.
            in_rules = False
            choice = bots[seat].choose(observation, seeded(seed, "bot", len(moves)))
            in_rules = True
            if (action := _listed(state, choice, legal)) is None:
                return Failure(number, moves, f"chose {brief(choice)}, which is not a legal move", "", "bot")
            state.apply(action)
            moves.append(action)
            draw(state, seed, len(moves), action)
            yield
        return seat_rows(state, list(order) if plan.run.details else None)
    except (Exception, SystemExit) as error:
        return Failure(number, moves, _raised(error), traceback.format_exc(), "rules" if in_rules else "bot")


def measured(plan: Plan, number: int, moves: list[str], check: Callable[[Any], Any]) -> Outcome | Failure:
    """Return what `check` makes of each seat's measure of a finished game."""
    assert plan.measure
    game, rows = replayed(plan, number, moves), []
    last = game.history.current
    for seat in range(plan.run.seats):
        game.history.go_to(last)  # A measure may have gone back in the game.
        try:
            row = plan.measure(game, seat)
        except (Exception, SystemExit) as error:
            return Failure(number, moves, f"it {_raised(error)}", traceback.format_exc(), "measure")
        try:
            rows.append(check(row))
        except GameError as error:
            return Failure(number, moves, str(error), "", "measure")
    return rows


def play(plan: Plan, number: int, moves: list[str]) -> Outcome | Failure:
    """Play and measure one game, adding its decisions to `moves`."""
    outcome = finish(play_in_steps(plan, number, moves))
    if isinstance(outcome, Failure) or not (plan.measure and plan.run.measures):
        return outcome
    more = measured(plan, number, moves, lambda row: fitted(row, plan.run.measures))
    return more if isinstance(more, Failure) else [a | b for a, b in zip(outcome, more, strict=True)]


def play_batch(plan: Plan, numbers: Sequence[int]) -> Batch:
    began, outcomes, failure = time.perf_counter(), {}, None
    for number in numbers:
        result = play(plan, number, [])
        if isinstance(result, Failure):
            failure = result
            break
        outcomes[number] = result
    return Batch(outcomes, time.perf_counter() - began, failure)


def replayed(plan: Plan, number: int, moves: Sequence[str]) -> Game:
    game = Game(plan.start.copy(), plan.run.seed_of(number), [], manual=False)
    for move in moves:
        game.play(move)
    return game


def as_error(run: Run, failure: Failure) -> GameError:
    which = f"In game {failure.number} (seed {run.seed_of(failure.number)})"
    where = f"{which}, at move {len(failure.moves) + 1}"
    problem = failure.problem + "." * (not failure.problem.endswith((".", "?", "!")))
    if failure.culprit == "measure":
        error = GameError(f"{which}, measure= failed: {problem}")
    elif failure.culprit == "rules":
        error = GameError(f"{where}, the rules of {run.game} {problem}")
    else:
        game = replayed(Plan(run, []), failure.number, failure.moves)
        assert game.to_move is not None
        label = run.label_at(failure.number, game.to_move)
        error = BotError(f"{where}, the bot {label!r} in seat {game.to_move} {problem}")
        error.game, error.number = game, failure.number
        error.add_note("This error's .game is that game, stopped where the bot had to move.")
    if failure.trace:
        error.add_note(failure.trace)
    return error
