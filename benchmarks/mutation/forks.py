"""Runs tests in a fork of a pytest session that has imported no game, so each fork starts them afresh."""

import multiprocessing
import resource
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeVar

import pytest
from _pytest.runner import runtestprotocol

MEMORY_CAP = 4 << 30
SECONDS_TO_IMPORT = 20
Item = TypeVar("Item")
Result = TypeVar("Result")


def in_session(work: Callable[[pytest.Session], None]) -> int:
    """Call `work` once pytest is configured, in place of collecting and running."""

    class Plugin:
        @pytest.hookimpl(tryfirst=True)
        def pytest_collection(self, session: pytest.Session) -> bool:
            work(session)
            pytest.exit("done", returncode=0)

    quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "-p", "no:xdist", "-p", "no:nbval"]
    return pytest.main([*quiet, "-o", "addopts=--import-mode=importlib", "--capture=no"], [Plugin()])


def forked(work: Callable[[Callable[[Any], None]], None]) -> tuple[list[Any], int | None]:
    """Run `work` in a child under the memory cap. Return what it sent, and its exit code."""
    assert not [name for name in sys.modules if name.startswith("gamecore.games.")], "A game is imported."
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def capped() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        work(sender.send)

    child = context.Process(target=capped)
    child.start()
    sender.close()
    sent = []
    try:
        while True:
            sent.append(receiver.recv())
    except EOFError:
        child.join()
    return sent, child.exitcode


_inherited: list[Callable[[int], Any]] = []  # A pool's workers get their task by forking: it has no pickle.


def _do(number: int) -> Any:
    return _inherited[-1](number)


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    _inherited.append(lambda number: work(items[number]))
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        yield from pool.map(_do, range(len(items)))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """End this process with SIGPROF after so much processor time, however busy the machine is."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)


def collect(session: pytest.Session, file: str) -> dict[str, pytest.Item]:
    """Return a file's tests by id: none if it cannot be imported."""
    try:
        with time_limit(SECONDS_TO_IMPORT):
            return {item.nodeid: item for item in session.perform_collect([file])}
    except pytest.UsageError:
        return {}


def passes(item: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(item, log=False))


def substitute(path: str, source: str) -> None:
    """Make the module at `path` load from `source`. No file changes, and no bytecode is kept."""
    file = str(Path(path).resolve())
    module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            return compile(source, file, "exec")

    class Finder(MetaPathFinder):
        def find_spec(
            self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            if fullname != module:
                return None
            loader: Any = Loader(module, file)  # The stubs for Python 3.15 take it for no loader.
            return spec_from_file_location(module, file, loader=loader)

    sys.meta_path.insert(0, Finder())
