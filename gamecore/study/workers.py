"""Spreads games over processes or a cluster, a few batches at a time."""

import secrets
import signal
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from functools import lru_cache
from itertools import islice
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import loky

from gamecore.errors import GameError, GameWarning, brief
from gamecore.study.packing import pack, unpack
from gamecore.study.plan import Plan
from gamecore.study.playing import Batch, play_batch

BATCH_SECONDS = 0.25  # Long beside the cost of sending a task, and short enough to lose.
LARGEST_BATCH = 500
IDLE_SECONDS = 30  # After which the workers of a program that was killed end by themselves.


class Parcel:
    """A plan that any executor can send, even with a game or bots from a notebook.

    It is unpacked only in another process. Dask's scheduler or workers may share the notebook's, where
    unpickling a class would cut its methods off from the notebook's variables.
    """

    def __init__(self, plan: Plan, travels: bool = True) -> None:
        self._id = secrets.token_hex(8)
        try:
            self._content = pack(plan) if travels else b""
        except Exception as error:  # Each object that cannot be pickled fails in its own way.
            raise GameError(f"The bots or the game cannot be sent to other processes ({error}).") from error
        _made_here[self._id] = plan

    def open(self) -> Plan:
        with _unpacking:  # A worker's threads must share one copy of a game's classes.
            return _made_here.get(self._id) or _unpacked(self._content)


_made_here: WeakValueDictionary[str, Plan] = WeakValueDictionary()
_unpacked = lru_cache(maxsize=1)(unpack)
_unpacking = Lock()


def play_parcel(parcel: Parcel, numbers: list[int]) -> Batch:
    return play_batch(parcel.open(), numbers)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _result(future: Future[Batch]) -> Batch:
    try:
        return future.result()
    except (Exception, CancelledError) as error:
        raise GameError(
            "A worker stopped, or could not load the game or the bots: "
            f"{type(error).__name__}: {str(error)[:300]}\n"
            "To see why, play in this process, with workers=1."
        ) from error


def _spread(
    parcel: Parcel, numbers: Iterator[int], left: int, executor: Executor, width: Callable[[], int]
) -> Iterator[Batch]:
    """Keep every worker busy with a short queue, so that memory does not grow with the run."""
    waiting: set[Future[Batch]] = set()
    size = 1
    try:
        while left or waiting:
            while left and len(waiting) < 2 * width():
                share = max(1, min(size, left // (2 * width())))  # Smaller near the end: all finish together.
                try:
                    waiting.add(executor.submit(play_parcel, parcel, list(islice(numbers, share))))
                except RuntimeError as error:
                    raise GameError(f"The executor takes no more games: {error}") from error
                left -= share
            # With a time limit, as Windows does not interrupt an endless wait.
            done, waiting = wait(waiting, 1, FIRST_COMPLETED)
            for future in sorted(done, key=lambda future: future.cancelled() or bool(future.exception())):
                batch = _result(future)
                rate = len(batch.outcomes) / max(batch.seconds, 1e-6)
                size = max(1, min(int(rate * BATCH_SECONDS), 4 * size, LARGEST_BATCH))
                yield batch
    finally:
        if not isinstance(executor, loky.ProcessPoolExecutor):  # Its shutdown trips on cancelled tasks.
            for future in waiting:
                future.cancel()


def check_executor(executor: Any, workers: object) -> None:
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise GameError(f"executor= takes a Dask client or a concurrent.futures one; got {brief(executor)}.")
    if isinstance(executor, type):
        raise GameError(f"executor= takes an executor and not its class: {executor.__name__}().")
    if executor is not None and workers is not None:
        raise GameError("Give executor= or workers=, not both: an executor has its own workers.")


def _on_executor(parcel: Parcel, numbers: Iterator[int], count: int, executor: Any) -> Iterator[Batch]:
    if not hasattr(executor, "get_executor"):
        width = getattr(executor, "_max_workers", None) or loky.cpu_count()
        return _spread(parcel, numbers, count, executor, lambda: width)
    if executor.status != "running":
        raise GameError(f"The Dask client is {executor.status}.")

    @lru_cache(maxsize=1)
    def threads(period: int) -> int:  # Asked again now and then, as a cluster may grow.
        return max(2, int(sum(executor.nthreads().values())))

    # Dask itself plays again whatever a lost worker held, and answers each task once.
    futures = executor.get_executor(pure=False)
    return _spread(parcel, numbers, count, futures, lambda: threads(int(time.monotonic() / 5)))


def batches(
    plan: Plan, numbers: Iterator[int], count: int, executor: Any, workers: int | None
) -> Generator[Batch, None, None]:
    """Play the `count` games of `numbers`, and yield them as they finish. Close it to stop."""
    if executor is not None:
        travels = not isinstance(executor, ThreadPoolExecutor)
        yield from _on_executor(Parcel(plan, travels), numbers, count, executor)
        return
    width = min(workers or loky.cpu_count(), count)
    try:
        parcel = Parcel(plan) if width > 1 else None
    except GameError as error:
        warnings.warn(f"{error} The games are played on one core.", GameWarning, stacklevel=4)
        parcel = None
    if parcel is None:
        yield from (play_batch(plan, [number]) for number in numbers)
        return
    pool = loky.ProcessPoolExecutor(width, timeout=IDLE_SECONDS, initializer=_leave_interrupts_to_the_parent)
    try:
        yield from _spread(parcel, numbers, count, pool, lambda: width)
    finally:
        pool.shutdown(kill_workers=True)
