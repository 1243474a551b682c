"""`gamecore simulate`: games between bots, from the command line."""

import importlib.util
import json
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gamecore.engine.definition import find_definition
from gamecore.engine.game import new_game
from gamecore.engine.positions import fresh_state
from gamecore.engine.words import Words
from gamecore.errors import GameError, RecordError, brief, unknown
from gamecore.registry import DATA, GAMES

if TYPE_CHECKING:
    import pandas as pd

CONNECT_SECONDS = 10


def _pairs(given: list[str] | None, form: str) -> Iterator[tuple[str, str]]:
    for text in given or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise GameError(f"Expected {form}; got {brief(text)}.")
        yield name.strip().replace("-", "_"), value.strip()


def _typed(value: str) -> Any:
    try:
        return json.loads(value.casefold())
    except ValueError:
        return value


def _options(game: str, given: list[str] | None) -> dict[str, Any]:
    options = {name: _typed(value) for name, value in _pairs(given, "--option NAME=VALUE")}
    known = GAMES.find(game).options_type.__struct_fields__
    for name in options:
        if name not in known:
            raise GameError(unknown("option", name, known))
    return options


def _own_bot(text: str) -> Any:
    """Return what `file.py:Name` names."""
    file, _, name = text.rpartition(":")
    path = Path(file)
    spec = importlib.util.spec_from_file_location(f"bot_in_{path.stem}", path)
    if not (spec and spec.loader and path.is_file()):
        raise GameError(f"There is no Python file {brief(file)}. Name your own bot as file.py:Class.")
    sys.path.append(str(path.resolve().parent))  # For the files that it imports.
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise GameError(f"{file} raised {type(error).__name__}: {error}") from error
    if not hasattr(module, name):
        raise GameError(unknown(f"bot in {file}:", name, [n for n in vars(module) if n[0] != "_"]))
    return getattr(module, name)


def _bots(given: list[str] | None) -> Any:
    names = [name.strip() for text in given or ["random"] for name in text.split(",") if name.strip()]
    found = {name: _own_bot(name) if ":" in name else name for name in dict.fromkeys(names)}
    return found[names[0]] if len(names) == 1 else [found[name] for name in names]


@contextmanager
def _client(address: str | None) -> Iterator[Any]:
    from gamecore.study.extras import require

    if address is None:
        yield None
        return
    distributed = require("distributed", "dask", "A cluster")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise GameError(f"Cannot reach a Dask scheduler at {brief(address)}: {error}") from None
    with client:
        yield client


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Python would show a line of our source with each."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: typer.echo(f"gamecore: {message}", err=True)
        yield


def _print_columns(*columns: list[str]) -> None:
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        typer.echo("   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _report(wins: "pd.DataFrame", scores: "pd.DataFrame", words: Words) -> None:
    from gamecore.study.intervals import written

    _print_columns(
        ["", *map(str, wins.index)],
        [words("measure.won"), *map(" ".join, written(wins, words))],
        [words("measure.score"), *map(" ".join, written(scores, words))],
    )


def _report_effects(table: "pd.DataFrame", words: Words) -> None:
    from gamecore.study.intervals import written

    cells = zip(written(table, words), table["mean"].notna(), strict=True)
    _print_columns(
        ["", *table["name"]],
        [words("measure.use"), *(f"{share:.0%}" for share in table["use"])],
        [
            words("measure.with_use", measure=words("measure.score")),
            *(" ".join(figures) if is_known else "" for figures, is_known in cells),
        ],
    )


def _check_kind(game: str, kind: str, options: dict[str, Any]) -> None:
    """Refuse a slip in --effects now, and not after an hour of games."""
    count = find_definition(game).usage
    used = count(new_game(game, **options), 0) if count else {}
    if kind not in (kinds := [each for each, ids in used.items() if ids]):
        raise GameError(unknown("kind of component", kind, kinds))


def _with_its_game(error: Any, words: Words) -> GameError:
    """Save the game of a bot's error, as a command has no other way to hand it over."""
    path = Path(f"{error.game.name}-{error.game.seed}-move-{error.game.move_number}.json")
    notes = [note for note in error.__notes__ if ".game" not in note[:20]]
    try:
        if not path.exists():
            error.game.save(path)
        notes.append(words("report.reproduced", file=str(path)))
    except RecordError as unsaved:
        notes.append(str(unsaved))
    return GameError("\n".join([str(error), *notes]))


def run_simulation(
    game: Annotated[str, typer.Argument(help="The name of the game.")],
    bots: Annotated[
        list[str] | None,
        typer.Option(help="One for each seat, between commas, or one for all. Your own is file.py:Class."),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games.")] = 100,
    players: Annotated[int | None, typer.Option(help="By default, one for each bot.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    out: Annotated[Path | None, typer.Option(help="A .csv or .parquet file. Run again to resume.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="NAME=VALUE; may be repeated.")] = None,
    table: Annotated[
        list[str] | None, typer.Option(help="NAME=FILE.csv replaces a table of components; may be repeated.")
    ] = None,
    board: Annotated[Path | None, typer.Option(help="A file with a changed map to play on.")] = None,
    compare: Annotated[bool, typer.Option(help="Play the original game too, and show the change.")] = False,
    effects: Annotated[
        str | None, typer.Option(help="Show the use and effect of each card, site, advance or other kind.")
    ] = None,
    details: Annotated[bool, typer.Option(help="Add turn order, nation and the lines of the score.")] = False,
    by: Annotated[str, typer.Option(help="The column to sum up by, such as seat, order or nation.")] = "bot",
    workers: Annotated[int | None, typer.Option(help="How many processes; by default, all cores.")] = None,
    cluster: Annotated[str | None, typer.Option(help="The address of a Dask scheduler.")] = None,
    progress: Annotated[bool, typer.Option(help="Show a progress bar.")] = True,
    lang: Annotated[str, typer.Option(help="en or it.")] = "en",
) -> None:
    """Play many games between bots, and say who wins how often."""
    from gamecore import study  # The rest loads pandas, so only when asked.
    from gamecore.study.components_file import read_table
    from gamecore.study.plan import Run
    from gamecore.study.simulation import keep_interrupted, simulate

    words = Words(lang, [DATA / "study"])
    tables = {name: read_table(Path(file)) for name, file in _pairs(table, "--table NAME=FILE.csv")}
    if compare and not (tables or board):
        raise GameError("--compare needs a --table or a --board to compare with the original.")
    options: dict[str, Any] = _options(game, option) | ({} if players is None else {"players": players})
    columns = ["bot", "seat", "order", *find_definition(game).seat_columns(fresh_state(game, {}), 0)]
    if by not in columns:
        raise GameError(unknown("column to sum up by:", by, columns))
    if effects:
        _check_kind(game, effects, options)
    options |= {"workers": workers, "progress": progress, "details": details or by not in ("bot", "seat")}
    options["lang"], entrants = lang, _bots(bots)
    changes: dict[str, Any] = {"components": tables or None} | ({"board": board} if board else {})
    if effects:
        changes["measure"] = study.usage
    results = None
    try:
        with _client(cluster) as client, _plain_warnings():
            results = simulate(game, entrants, games, seed, client, out, **options | changes)
            if compare:
                beside = out and out.with_stem(f"{out.stem}-original")
                if run := Run.of_table(results):
                    options |= run.options  # A board may have chosen its layout.
                original = simulate(game, entrants, games, seed, client, beside, **options)
    except study.BotError as error:
        raise _with_its_game(error, words) from None
    except KeyboardInterrupt:
        kept = out or (keep_interrupted(Path()) if results is None else None)
        key = "report.stopped" if out else "report.kept" if kept else "report.lost"
        typer.echo(words(key, file=str(kept)), err=True)
        raise typer.Exit(130) from None
    typer.echo(words("report.heading", games=games))
    _report(study.summary(results, by), study.summary(results, by, "score"), words)
    if compare:
        typer.echo("\n" + words("report.against"))
        _report(study.compare(original, results, by, "won"), study.compare(original, results, by), words)
    if effects:
        typer.echo()
        _report_effects(study.effects(results, effects, lang=lang), words)
    if out:
        typer.echo("\n" + words("report.saved", file=str(out)))
