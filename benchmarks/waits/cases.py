"""What is timed. A title that gives two sizes is run on both."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import gamecore as gc
from benchmarks.waits.doors import Step, browser, command, notebook, python, screen
from benchmarks.waits.inputs import Inputs, names
from benchmarks.waits.meter import Wait
from gamecore.maps import load
from gamecore.registry import GAMES

Cases = dict[str, Callable[[Inputs], Wait]]
TOWNS, CLASS, MOVES = "300 → 3,000 places", "10 → 100 students", "9 → 90% of a game"
TABLE, PLOT = ".gc-board svg", ".scatterlayer .point"
QUESTION = "what happens if I cannot pay"


def _saved(file: Path, ending: str, x: Inputs) -> Path:
    gc.maps.save(load(file), out := x.out(ending))
    return out


def _handed_in(x: Inputs) -> list[Path]:
    (folder := x.out("class")).mkdir()
    for student in x.students:
        sheet = gc.exercises("thebes", seed=student)
        sheet.answer(1, "3")
        sheet.save_results(folder / f"{student}.csv")
    return sorted(folder.iterdir())


def _run(x: Inputs, **more: Any) -> Any:
    return gc.simulate("thebes", ["random"] * 2, 30 * x.times, seed=1, workers=1, **more)


def _episodes(count: int) -> None:
    env, rng = gc.study.gym_env("thebes", opponents=["random"]), Random(1)
    for seed in range(count):
        env.reset(seed=seed)
        while not env.step(rng.choice(env.action_masks().nonzero()[0].tolist()))[2]:
            pass


def _explorer(x: Inputs, *steps: Step) -> Wait:
    return screen("agricola/map", "open", ("upload", [x.towns]), *steps)


def _picking(x: Inputs, tab: str, count: int, *steps: Step) -> Wait:
    return _explorer(x, f"tab {tab}", *(f"place {town}" for town in x.stops(count)), *steps)


def _table(name: str, file: Path, *steps: Step) -> Wait:
    return screen(f"{name}/play", "form load", ("upload", [file]), *steps)


def _teacher(x: Inputs, step: Step) -> Wait:
    return screen(
        "thebes/exercises", "tab teacher", {"exercises.thebes.class.students": "\n".join(x.students)}, step
    )


def _in_python() -> Cases:
    maps, study = gc.maps, gc.study
    return {
        "load a CSV map, 18,000 → 180,000 rows": lambda x: python(load, x.country),
        f"load a GraphML map, {TOWNS}": lambda x: python(load, _saved(x.towns, "graphml", x)),
        f"load a JSON map, {TOWNS}": lambda x: python(load, _saved(x.towns, "json", x)),
        f"save a map, {TOWNS}": lambda x: python(maps.save, load(x.towns), x.out("graphml")),
        "route ties on a chain, 2,000 → 20,000 places": lambda x: python(
            lambda route: len(route.ties), maps.route(x.chain, *names(2000 * x.times)[:: 2000 * x.times - 1])
        ),
        f"within, {TOWNS}": lambda x: python(maps.within, load(x.towns), x.stops(2)[0], 500),
        f"costs of 50 places, {TOWNS}": lambda x: python(maps.costs, load(x.towns), places=x.stops(50)),
        f"tour of 12 stops, {TOWNS}": lambda x: python(maps.tour, load(x.towns), x.stops(12)),
        f"tour of 60 stops, {TOWNS}": lambda x: python(maps.tour, load(x.towns), x.stops(60)),
        f"report, {TOWNS}": lambda x: python(maps.report, load(x.towns)),
        f"report with one-way streets, {TOWNS}": lambda x: python(maps.report, load(x.streets)),
        f"fairness, {TOWNS}": lambda x: python(maps.fairness, load(x.towns), x.stops(6)),
        f"what if, {TOWNS}": lambda x: python(maps.what_if, load(x.towns), close=x.stops(3)[1]),
        f"search, {TOWNS}": lambda x: python(maps.search, load(x.towns), *x.stops(2)),
        f"draw a map, {TOWNS}": lambda x: python(lambda graph: gc.atlas.draw(graph).to_json(), load(x.towns)),
        f"exercises on a map, {TOWNS}": lambda x: python(gc.exercises, load(x.towns), seed="Ada"),
        "load a record, 3,000 → 30,000 moves": lambda x: python(gc.load_game, x.marathon),
        "save a record, 3,000 → 30,000 moves": lambda x: python(gc.load_game(x.marathon).save, x.out("json")),
        "seek, 3,000 → 30,000 moves": lambda x: python(gc.load_game(x.marathon).seek, 1501 * x.times),
        "simulate, 30 → 300 games": lambda x: python(_run, x),
        "summary, 30 → 300 games": lambda x: python(study.summary, _run(x, progress=False)),
        "effects, 30 → 300 games": lambda x: python(
            study.effects, _run(x, progress=False, measure=study.usage)
        ),
        "tournament, 6 → 60 games": lambda x: python(
            gc.tournament, "thebes", ["heuristic", "random"], 6 * x.times, workers=1
        ),
        "Gymnasium, 10 → 100 games": lambda x: python(_episodes, 10 * x.times),
        f"collect results, {CLASS}": lambda x: python(
            gc.exercises("thebes").collect, _handed_in(x)[0].parent
        ),
    }


def _in_python_of(name: str) -> Cases:
    def correct(game: gc.Game) -> object:
        return game.correct(1, game.moves[0])

    return {
        f"correct the first move, {MOVES}": lambda x: python(correct, gc.load_game(x.game(name))),
        f"timeline, {MOVES}": lambda x: python(gc.timeline, gc.load_game(x.game(name))),
        f"hint, {MOVES}": lambda x: python(gc.hint, gc.load_game(x.game(name))),
        f"review a seat, {MOVES}": lambda x: python(gc.review, x.game(name), seats=[0]),
    }


def _on_screens() -> Cases:
    return {
        "home": lambda x: screen(""),
        "open a shared table": lambda x: screen("join", "share civilization"),
        f"explorer: upload, {TOWNS}": _explorer,
        f"explorer: zoom, {TOWNS}": lambda x: _explorer(x, "zoom in"),
        f"explorer: route, {TOWNS}": lambda x: _picking(x, "route", 2),
        f"explorer: reach, {TOWNS}": lambda x: _explorer(x, "tab reach", f"place {x.stops(3)[1]}"),
        f"explorer: tour of 5, {TOWNS}": lambda x: _picking(x, "tour", 5),
        f"explorer: costs, {TOWNS}": lambda x: _explorer(x, "tab costs"),
        f"explorer: weak points, {TOWNS}": lambda x: _explorer(x, "tab network"),
        f"explorer: busiest places, {TOWNS}": lambda x: _explorer(x, "tab network", "aspect busy"),
        f"explorer: fairness, {TOWNS}": lambda x: _picking(x, "fairness", 3),
        f"explorer: what if, {TOWNS}": lambda x: _picking(x, "what_if", 2, "change add road"),
        f"explorer: a step of a search, {TOWNS}": lambda x: _picking(x, "search", 2, f"dial {200 * x.times}"),
        f"explorer: export a page, {TOWNS}": lambda x: _explorer(x, "export", "download html"),
        "explorer: compare with the original": lambda x: screen(
            "thebes/map", "tab what_if", "place warsaw", "place egypt", "change add route", "compare"
        ),
        f"print the sheets, {CLASS}": lambda x: _teacher(x, "print sheets"),
        f"print the key, {CLASS}": lambda x: _teacher(x, "print key"),
        f"collect results, {CLASS}": lambda x: _teacher(x, ("collect", _handed_in(x))),
        "review a game of Thebes": lambda x: _table("thebes", x.finished("thebes"), "story none", "review"),
    }


def _on_screens_of(name: str) -> Cases:
    return {
        "a new table": lambda x: screen(f"{name}/play"),
        f"load a game, {MOVES}": lambda x: _table(name, x.game(name)),
        f"undo, {MOVES}": lambda x: _table(name, x.game(name), "undo"),
        f"charts, {MOVES}": lambda x: _table(name, x.game(name), "charts"),
        "a lesson": lambda x: screen(gc.lessons(name)[-1].replace("/", "/lesson/")),
        "ask the rule book": lambda x: screen(f"{name}/rules", {"book-question": QUESTION}),
        "exercises": lambda x: screen(f"{name}/exercises", {f"exercises.{name}.student": "Ada"}, "start"),
        "the editor": lambda x: screen(f"{name}/ruling"),
        "a calculator": lambda x: screen(f"{name}/calculator/{next(iter(gc.calculators(name)))}"),
        "the explorer": lambda x: screen(f"{name}/map"),
    }


def _at_the_command_line() -> Cases:
    return {
        "--help": lambda x: command("--help"),
        "rules": lambda x: command("rules", "civilization", QUESTION),
        "lessons": lambda x: command("lessons"),
        f"map, {TOWNS}": lambda x: command("map", x.towns),
        f"map --html, {TOWNS}": lambda x: command("map", x.towns, "--html", x.out("html")),
        "simulate, 30 → 300 games": lambda x: command(
            "simulate", "thebes", "--bots=random", f"--games={30 * x.times}", "--workers=1"
        ),
        "review": lambda x: command("review", x.finished("thebes"), "--out", x.out("html")),
    }


def _in_a_notebook() -> Cases:
    def table(x: Inputs) -> Wait:
        return notebook(f"gc.table(gc.load_game({str(x.game('civilization'))!r}))", TABLE)

    return {
        f"first table, {MOVES}": table,
        "first lesson": lambda x: notebook("gc.lesson('thebes')", TABLE),
        "first exercises": lambda x: notebook("gc.exercises('agricola', seed='Ada')", ".gc button"),
        f"first replay, {MOVES}": lambda x: notebook(
            f"gc.replay({str(x.game('civilization'))!r})", ".main-svg"
        ),
        f"first explorer, {TOWNS}": lambda x: notebook(f"gc.explore({str(x.towns)!r})", PLOT),
    }


def _in_a_browser(door: str) -> Cases:
    def explorer(x: Inputs, *steps: tuple[str, str]) -> Wait:
        drawn = f"{PLOT}:nth-child({300 * x.times})"
        return browser(
            door, "agricola/map", [(None, PLOT), ("open", "[data-upload]"), (x.towns, drawn), *steps]
        )

    visit = partial(browser, door)
    return {
        "first table": lambda x: visit("civilization/play", [(None, TABLE)]),
        "first explorer": lambda x: visit("civilization/map", [(None, PLOT)]),
        f"explorer: upload, {TOWNS}": explorer,
        f"explorer: weak points, {TOWNS}": lambda x: explorer(
            x, ("tab network", "[data-command='aspect busy']")
        ),
    }


def cases() -> Iterator[tuple[str, str, Callable[[Inputs], Wait]]]:
    """Yield each case's door, title and function. Those that need a browser come last."""

    def of_games(make: Callable[[str], Cases]) -> Cases:
        return {f"{name}: {title}": case for name in GAMES.names() for title, case in make(name).items()}

    doors = {
        "python": _in_python() | of_games(_in_python_of),
        "screen": _on_screens() | of_games(_on_screens_of),
        "command": _at_the_command_line(),
        "app": _in_a_browser("app"),
        "site": _in_a_browser("site"),
        "notebook": _in_a_notebook(),
    }
    yield from ((door, title, case) for door, each in doors.items() for title, case in each.items())
