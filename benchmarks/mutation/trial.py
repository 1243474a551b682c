"""Tries one mutant against the tests that reach it, likeliest killers first, until one fails."""

import signal
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import pytest
from hypothesis import Phase, settings

from benchmarks.mutation.forks import SECONDS_TO_IMPORT, collect, forked, passes, substitute, time_limit
from benchmarks.mutation.mutants import Mutant
from benchmarks.mutation.survey import Survey, Test

FAILED, IMPORT_ERROR, TIMED_OUT = "failed a test", "failed to import", "timed out"
ALIVE = SURVIVED, NO_VERDICT = "survived", "ended with no verdict"  # A crash of the fork is not a kill.
BEGUN = "a test has begun"


class Trials:
    def __init__(self, session: pytest.Session, survey: Survey, budget: float) -> None:
        self._session, self._survey, self._budget = session, survey, budget
        self._kills: Counter[tuple[str, str]] = Counter()
        settings.register_profile("unshrunk", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")
        with warnings.catch_warnings(action="ignore"):
            for name in sorted(survey.modules - set(sys.modules)):  # Once here, and not in every fork.
                if not name.startswith(("gamecore.games", "tests", "tools", "benchmarks")):
                    with suppress(ImportError):
                        import_module(name)

    def judge(self, mutant: Mutant) -> tuple[str, str]:
        """Return the mutant's fate, and the test that sealed it."""
        tests = self._tests_for(mutant)
        fate, tried = self._run(mutant.path, mutant.source(), tests, self._budget)
        if fate in ALIVE:
            return fate, ""
        self._confirm(mutant, tests[:tried])
        killer = tests[tried - 1].id if tried else ""
        self._kills[mutant.path, killer] += 1
        return fate, killer

    def _confirm(self, mutant: Mutant, tests: Sequence[Test]) -> None:
        """The same tests, in the same order and under the same limits, must pass without the change."""
        fate, _ = self._run(mutant.path, mutant.module.code, tests, float("inf"))
        if fate != SURVIVED:
            raise SystemExit(f"The run is void: unchanged, {mutant.path} {fate} in {[t.id for t in tests]}.")

    def _tests_for(self, mutant: Mutant) -> list[Test]:
        def reaches(test: Test) -> bool:
            return not mutant.lines.isdisjoint(test.lines.get(mutant.path, ()))

        def cost(test: Test) -> float:
            promise = (1 + 5 * self._kills[mutant.path, test.id]) * (10 if reaches(test) else 1)
            return (test.seconds + 0.01) / promise

        if mutant.in_cache or mutant.lines & self._survey.shared.get(mutant.path, set()):
            tests = [t for t in self._survey.tests if any(mutant.game in name for name in (t.id, *t.lines))]
        else:
            tests = list(filter(reaches, self._survey.tests))
        return sorted(tests, key=cost)

    def _run(self, path: str, source: str, tests: Sequence[Test], budget: float) -> tuple[str, int]:
        """Return the fate of `source`, and how many of the tests were begun."""
        sent, code = forked(partial(self._in_fork, path, source, tests, budget))
        verdict = sent[-1] if sent and sent[-1] != BEGUN and not code else NO_VERDICT
        return TIMED_OUT if code == -signal.SIGPROF else verdict, sent.count(BEGUN)

    def _in_fork(
        self, path: str, source: str, tests: Sequence[Test], budget: float, send: Callable[[Any], None]
    ) -> None:
        substitute(path, source)
        try:
            with time_limit(SECONDS_TO_IMPORT):
                import_module(".".join(path.split("/")[:4]))
        except Exception:
            return send(IMPORT_ERROR)
        files: dict[str, dict[str, pytest.Item]] = {}
        for test in tests:
            if time.process_time() > budget:
                break
            send(BEGUN)
            if (file := test.id.partition("::")[0]) not in files:
                files[file] = collect(self._session, file)
            if not files[file]:
                return send(IMPORT_ERROR)
            with time_limit(5 + 3 * test.seconds):
                if test.id in files[file] and not passes(files[file][test.id]):
                    return send(FAILED)
        return send(SURVIVED)
