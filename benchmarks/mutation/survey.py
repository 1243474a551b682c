"""Runs the tests on the unchanged rules, and notes which lines each one reaches and how long it takes."""

import hashlib
import pickle
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from coverage import Coverage

from benchmarks.mutation.forks import collect, forked, in_parallel, passes
from benchmarks.mutation.mutants import RULES

# The part of CI's tests that is about the rules. The rest could only kill more.
SUITE = (
    "tests/engine/test_contract.py",
    "tests/thebes/test_*.py",
    "tests/civilization/test_*.py",
    "tests/agricola/test_*.py",
    "tests/engine/test_declarations.py",
    "tests/engine/test_game.py",
    "tests/exercises/test_thebes.py",
    "tests/exercises/test_civilization.py",
    "tests/exercises/test_agricola.py",
    "tests/records/test_kept.py",
)
# Of the tests that play whole games, a few are enough.
SLOW = re.compile(
    r"engine/test_contract.*(-[124-8]\]|sealed_bids|in_any_process|any_text|\[1-.*agricola)"
    r"|test_whole_games_keep|test_every_decision_of_a_game_is_drawn|test_the_bot_finishes"
)
Lines = dict[str, set[int]]  # By path.


@dataclass
class Test:
    id: str
    seconds: float  # Of processor time, slowed by the tracing.
    lines: Lines


@dataclass
class Survey:
    tests: list[Test] = field(default_factory=list)
    shared: Lines = field(default_factory=dict)  # Run at import or by a first game, so perhaps only once.
    modules: set[str] = field(default_factory=set)


def _survey_file(session: pytest.Session, file: str, game: str, send: Callable[[Any], None]) -> None:
    from gamecore import new_game

    spawned: list[str] = []
    sys.addaudithook(lambda event, _: spawned.append(event) if event == "subprocess.Popen" else None)
    coverage = Coverage(data_file=None, include=[RULES], config_file=False)
    coverage.start()
    items, seconds = collect(session, file), {}
    assert items, f"{file} has no tests, or cannot be imported."
    for folder in Path("gamecore/games").glob(f"{game}/rules"):
        new_game(folder.parent.name, seed=0)
    for id, item in items.items():
        if SLOW.search(id):
            continue
        coverage.switch_context(id)
        spawned.clear()
        began = time.process_time()
        assert passes(item), f"{id} fails on the unchanged rules."
        if not spawned:  # Another process has the unchanged rules: comparing with it would kill unfairly.
            seconds[id] = time.process_time() - began
    coverage.stop()
    data = coverage.get_data()
    reached: dict[str, Lines] = defaultdict(lambda: defaultdict(set))
    for measured in data.measured_files():
        path = Path(measured).relative_to(Path.cwd()).as_posix()
        for line, contexts in data.contexts_by_lineno(measured).items():
            for context in contexts:
                reached[context][path].add(line)
    tests = [Test(id, taken, dict(reached[id])) for id, taken in seconds.items()]
    send(Survey(tests, dict(reached[""]), set(sys.modules)))


def _kept_survey(session: pytest.Session, kept: Path, file: Path) -> Survey:
    """A file's survey is kept until it changes, or the rules of the games that it tests."""
    games = [game.name for game in Path("gamecore/games").iterdir() if game.name in file.as_posix()] or ["*"]
    sources = [file, *sorted(Path().glob(RULES.replace("*", games[0], 1)))]
    saved = kept / f"{hashlib.sha256(b''.join(map(Path.read_bytes, sources))).hexdigest()[:20]}.pickle"
    if not saved.exists():
        sent, _ = forked(partial(_survey_file, session, file.as_posix(), games[0]))
        if not sent:
            raise SystemExit(f"{file} must pass before any mutant is tried.")
        saved.write_bytes(pickle.dumps(sent[0]))
    part: Survey = pickle.loads(saved.read_bytes())
    return part


def survey(session: pytest.Session, kept: Path, jobs: int) -> Survey:
    files = [file for pattern in SUITE for file in sorted(Path().glob(pattern))]
    whole = Survey()
    for part in in_parallel(partial(_kept_survey, session, kept), files, jobs):
        whole.tests += part.tests
        whole.modules |= part.modules
        for path, lines in part.shared.items():
            whole.shared.setdefault(path, set()).update(lines)
    return whole
