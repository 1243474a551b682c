"""`gc.simulate`: many games between bots, as a table whose games can be opened again."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from functools import partial
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd
from tqdm.auto import tqdm

from gamecore.engine.decoding import check_bounds, decode, unboxed, whole_number
from gamecore.engine.definition import find_definition
from gamecore.engine.game import Game
from gamecore.engine.tables import read_tables
from gamecore.engine.words import Words
from gamecore.errors import GameError, RecordError, unknown
from gamecore.study import playing
from gamecore.study.estimates import study_words
from gamecore.study.measures import Measure, kinds_of
from gamecore.study.plan import RUN, Plan, Run, make_plan, seat_bots
from gamecore.study.results_file import ResultsFile
from gamecore.study.reuse import first_difference
from gamecore.study.tally import MOST_GAMES, Tally
from gamecore.study.workers import batches, check_executor

MOST_WORKERS = 1024
PLANS_REMEMBERED = 200
_CHANGED = (
    "Either the rules or a bot have changed since the run, or a bot is not repeatable: it goes by the clock, "
    "or has luck that does not come from the rng it is given."
)
PLAN = "gamecore.plan"  # In a table's `attrs`: its key in `_plans`.

_plans: dict[str, Plan] = {}  # So that `reopen` has the user's own bots.
_last_plan_in: dict[str, str] = {}  # From a file's real path to a key in `_plans`.
_interrupted: list[Tally] = []  # The last run that stopped early with no file to keep its games.


def _table(tally: Tally, plan_key: str | None, games: int = MOST_GAMES) -> pd.DataFrame:
    table = tally.frame(games)
    table.attrs[RUN] = msgspec.json.encode(tally.run).decode()
    if plan_key:
        table.attrs[PLAN] = plan_key
    return table


def _remember(plan: Plan, file: ResultsFile | None) -> str | None:
    if all(entrant.name for entrant in plan.run.bots):
        return None
    _plans[key := secrets.token_hex(8)] = plan
    if file:
        _last_plan_in[os.path.realpath(file.path)] = key
    for old in list(_plans)[:-PLANS_REMEMBERED]:
        del _plans[old]
    return key


def _interrupted_games(plan: Plan) -> Tally:
    for tally in _interrupted:
        is_same_run = tally.run == plan.run and tally.finished()
        if is_same_run and (plan.run.timed_bots or not first_difference(plan, tally)):
            return tally
    return Tally(plan.run)


def keep_interrupted(folder: Path) -> Path | None:
    """Write the games of the run that stopped early to a new file, for a program that is about to end."""
    for tally in _interrupted:
        if tally.finished():
            paths = (folder / f"{tally.run.game}-stopped-{number}.csv" for number in count(1))
            ResultsFile(path := next(path for path in paths if not path.exists())).begin(tally)
            _interrupted.clear()
            return path
    return None


def _stored_games(
    plan: Plan, file: ResultsFile, games: int, progress: bool, words: Words
) -> tuple[Tally, list[str]]:
    """Return a file's games, with the bots whose clocks kept them from being checked."""
    tally, note = Tally(plan.run), file.read_note()
    if note is None:
        return tally, []
    advice = "Choose another name, or delete the file to start again."
    if differences := note.run.differences(plan.run):
        raise RecordError(f"{file.path} is of another run, with {' and '.join(differences)}. {advice}")
    file.read_into(tally)
    if note.gamecore != version("gamecore") and tally.finished(games) < games:
        raise RecordError(f"{file.path} was begun by gamecore {note.gamecore}, which may differ. {advice}")
    also = " Or measure= has changed." if plan.measure else ""
    if not tally.finished() or note.run.timed_bots:
        return tally, note.run.timed_bots
    is_edited = note.run.digest not in ("", plan.run.digest)  # A sample would miss a change to a rare case.
    every = list(tally.numbers()) if is_edited else []
    with tqdm(
        every, words("reuse.edited"), unit=words("progress.unit"), disable=not (every and progress)
    ) as bar:
        if difference := first_difference(plan, tally, bar):
            problem = f"{file.path} holds games that now turn out differently: {difference}."
            raise RecordError(f"{problem} {_CHANGED}{also} {advice}")
    if is_edited:
        with suppress(RecordError):  # The folder may be read-only.
            file.write_note(msgspec.structs.replace(note, run=plan.run))
    return tally, []


def _say_what_is_reused(tally: Tally, games: int, source: object, timed: list[str], words: Words) -> None:
    if reused := tally.finished(games):
        counts = {"rows": reused * tally.seats, "reused": reused, "games": games}
        written = {key: f"{n:,}" if words.lang == "en" else n for key, n in counts.items()}
        check = words("reuse.unchecked", bot=repr(timed[0])) if timed else words("reuse.checked")
        print(words("reuse.rows", source=str(source), **written), check)


def _play_the_rest(
    plan: Plan,
    tally: Tally,
    games: int,
    file: ResultsFile | None,
    executor: Any,
    workers: Any,
    progress: bool,
    unit: str,
) -> None:
    finished = tally.finished(games)
    if file:
        file.begin(tally)
    title = plan.run.game.title()
    try:
        with (
            tqdm(desc=title, total=games, initial=finished, unit=unit, disable=not progress) as bar,
            closing(batches(plan, tally.missing(games), games - finished, executor, workers)) as played,
        ):
            for batch in played:
                for number, outcome in batch.outcomes.items():
                    tally.add(number, outcome)
                if file:
                    file.append(tally, batch.outcomes)
                bar.update(len(batch.outcomes))
                if batch.failure:
                    raise playing.as_error(plan.run, batch.failure)
    except BaseException as error:
        if file is None:
            _interrupted[:] = [tally]
        kept = f"in {file.path}" if file else "until Python closes or another run stops early"
        error.add_note(f"{tally.finished(games)} finished games are kept {kept}. The same run resumes.")
        raise
    finally:
        if file:
            file.finish(tally)
    if tally in _interrupted and tally.finished() == games:
        _interrupted.clear()


def _with_its_columns(plan: Plan) -> Plan:
    """Play the first game, to learn which columns the measure gives."""
    moves: list[str] = []
    taken = Tally(plan.run).columns
    if not isinstance(rows := playing.play(plan, 0, moves), playing.Failure):
        rows = playing.measured(plan, 0, moves, lambda row: kinds_of(row, taken))
    if isinstance(rows, playing.Failure):
        raise playing.as_error(plan.run, rows)
    return Plan(msgspec.structs.replace(plan.run, measures=rows[0]), plan.bots, plan.measure)


def play_run(
    planned: Callable[[int], Plan],
    games: int,
    seed: int | None,
    executor: Any,
    out: str | os.PathLike[str] | None,
    workers: int | None,
    progress: bool,
    lang: str,
) -> pd.DataFrame:
    """Return the rows of the plan that `planned` makes from a seed, playing those that are not stored."""
    games, words = whole_number("games", games, 1, MOST_GAMES), study_words(lang)
    workers = None if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)
    check_executor(executor, workers)
    file = None if out is None else ResultsFile(out)
    check_bounds(seed, "The seed")
    if seed is None:
        note = file.read_note() if file else None
        seed = note.run.seed if note else secrets.randbelow(10**9)
    plan = planned(decode(unboxed(seed), int, "The seed"))
    if games < (deal := plan.run.games_a_deal):
        raise GameError(f"One deal in all its seatings takes {deal:,} games, so ask for at least that many.")
    games = min(games + -games % deal, MOST_GAMES - MOST_GAMES % deal)
    if plan.measure:
        plan = _with_its_columns(plan)
    with file.locked() if file else nullcontext():
        tally, timed = (
            _stored_games(plan, file, games, progress, words)
            if file
            else (_interrupted_games(plan), plan.run.timed_bots)
        )
        _say_what_is_reused(tally, games, file.path if file else words("reuse.interrupted"), timed, words)
        plan_key = _remember(plan, file)
        if tally.finished(games) < games:
            _play_the_rest(plan, tally, games, file, executor, workers, progress, words("progress.unit"))
        elif file and not file.is_tidy:
            file.finish(tally)
    return _table(tally, plan_key, games)


def simulate(
    name: str,
    bots: Any = "random",
    games: int = 100,
    seed: int | None = 0,
    executor: Any = None,
    out: str | os.PathLike[str] | None = None,
    *,
    workers: int | None = None,
    progress: bool = True,
    details: bool = False,
    components: Mapping[str, Any] | None = None,
    position: Mapping[str, Any] | None = None,
    board: Any = None,
    measure: Measure | Sequence[Measure] | None = None,
    lang: str = "en",
    **options: Any,
) -> pd.DataFrame:
    """Play `games` games, and return a row for each game and seat: game, seed, seat, bot, score, won.

    `bots` is a list with one for each seat, a dictionary of them by label, or one for all seats. They
    move on by one seat after each game. All cores are used, unless `workers` or an `executor` (a Dask
    client, or one from concurrent.futures) is given. `out` is a .csv or .parquet file that takes the games
    as they finish. Make the same call again to resume a run that was interrupted, or to extend it: a
    sample of its games is played again first, and a file whose games now turn out differently is refused.

    `measure(game, seat)` returns a dictionary of your own columns, from each finished `Game`. A list
    of such functions gives the columns of them all.
    """
    given = {"components": components, "position": position, "board": board, "measure": measure}
    options |= {"details": details} | {key: value for key, value in given.items() if value is not None}
    planned = partial(make_plan, name, bots, options=options)
    return play_run(planned, games, seed, executor, out, workers, progress, lang)


def load(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Return the finished games in a file that `simulate` wrote, even if its run is still going."""
    file = ResultsFile(path)
    if (note := file.read_note()) is None:
        raise RecordError(f"There are no results at {file.path}.")
    try:
        tally = Tally(note.run)
    except GameError as error:
        raise RecordError(f"Cannot read {file.note}. {error}") from None
    file.read_into(tally)
    return _table(tally, _last_plan_in.get(os.path.realpath(file.path)))


def _plan_of(run: Run, bots: object, remembered: Plan | None) -> Plan:
    if bots is not None:
        given = seat_bots(run.game, bots)[1]
        if len(given) not in (1, len(run.bots)):
            raise GameError(f"The run had {len(run.bots)} bots, not {len(given)}.")
        return Plan(run, given * (len(run.bots) // len(given)))
    if remembered and not remembered.run.differences(run):
        return Plan(run, remembered.bots)
    for entrant in run.bots:
        if not entrant.name:
            raise GameError(f"The bot {entrant.label!r} is your own: pass bots= as you did to gc.simulate.")
    return Plan(run, seat_bots(run.game, [entrant.name for entrant in run.bots])[1])


def reopen(results: Any, game: int | None = None, *, bots: Any = None) -> Game:
    """Play one game of a run again, and return it with its whole history.

    `results` is a table from `simulate`, part of one, one row, or the name of its file. `game` is the
    game's number, by default that of the first row. Your own `bots` are needed only after Python restarts.
    """
    table = load(results) if isinstance(results, str | os.PathLike) else results
    if not isinstance(table, pd.DataFrame | pd.Series) or (run := Run.of_table(table)) is None:
        raise GameError(
            "Give a table from gc.simulate or gc.study.load, or one of its rows by .loc or .iloc."
        )
    rows = table.to_frame().T if isinstance(table, pd.Series) else table
    if rows.empty or not {"game", "seat", "score"} <= set(rows.columns):
        raise GameError("A game is reopened from a row that still has its game, seat and score.")
    number = whole_number("game", rows["game"].iloc[0] if game is None else game, 0, MOST_GAMES)
    rows = rows[rows["game"] == number]
    if rows.empty:
        raise GameError(f"These results have no game {number}.")
    if not rows["seat"].isin(range(run.seats)).all():
        raise GameError(f"A row of game {number} has a seat that this run lacks.")
    if timed := run.timed_bots:
        raise GameError(
            f"Game {number} cannot be reopened. Rows hold no moves, so a game is played again, and the bot "
            f"{timed[0]!r} has a budget in seconds: how far it thinks depends on the moment. For games that "
            "reopen, simulate with gc.SearchBot(iterations=...) and no seconds."
        )
    moves: list[str] = []
    plan = _plan_of(run, bots, _plans.get(table.attrs.get(PLAN, "")))
    outcome = playing.play(plan, number, moves)
    if isinstance(outcome, playing.Failure):
        raise playing.as_error(run, outcome)
    for seat, score in zip(rows["seat"], rows["score"], strict=True):
        if (now := outcome[int(seat)]["score"]) != score:
            raise GameError(f"Game {number} now gives seat {seat} {now:g} points, not {score}. {_CHANGED}")
    return playing.replayed(plan, number, moves)


def component_table(name: str, table: str) -> pd.DataFrame:
    """Return one of a game's published tables, to change and pass back as `components={table: ...}`."""
    definition = find_definition(name)
    if not isinstance(table, str) or table not in definition.schema:
        raise GameError(unknown("component table", table, definition.schema))
    rows = read_tables(definition.state_type.data_folder, {table: definition.schema[table]}, {})[table]
    return pd.DataFrame(msgspec.to_builtins(rows))
