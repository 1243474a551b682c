"""Spreads games over processes or a cluster, a few batches at a time."""

import pickle
import signal
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from functools import lru_cache
from itertools import islice
from typing import Any

import cloudpickle
import loky

from gamecore.errors import GameError, GameWarning, brief
from gamecore.registry import GAMES
from gamecore.study.fingerprint import is_users_own
from gamecore.study.plan import Plan
from gamecore.study.playing import Batch, play_batch

BATCH_SECONDS = 0.25  # Long beside the cost of sending a task, and short enough to lose.
LARGEST_BATCH = 500
IDLE_SECONDS = 30  # After which the workers of a program that was killed end by themselves.


def _pickled(plan: Plan) -> bytes:
    """Pack the user's own code by value where that can be done, as a worker may be unable to import it."""
    state_type = GAMES.find(plan.run.game)
    rules = {kind.__module__ for kind in (state_type.options_type, *state_type.step_types)}
    if "__main__" in rules:  # Steps are msgspec structs, whose classes cannot be rebuilt from a pickle.
        raise TypeError("the game must be in a module that they can import")
    contents = (state_type, plan.run, plan.bots)
    names = {type(bot).__module__ for bot in plan.bots} - rules - cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names if name in sys.modules and is_users_own(name)]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(contents))
    except Exception:  # Such as a lock among the module's variables.
        pass
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return bytes(cloudpickle.dumps(contents))


@lru_cache(maxsize=1)
def _unpickled(content: bytes) -> Plan:
    state_type, run, bots = pickle.loads(content)
    GAMES.add(run.game, state_type)
    return Plan(run, bots)


class Parcel:
    """A plan that any executor can send, even with bots from a notebook.

    Only a worker opens it. Dask's scheduler may share the notebook's process, where unpickling a class
    would cut its methods off from the notebook's variables.
    """

    def __init__(self, plan: Plan, travels: bool = True) -> None:
        self.plan: Plan | None = plan
        try:
            self.content = _pickled(plan) if travels else b""
        except Exception as error:  # Each object that cannot be pickled fails in its own way.
            raise GameError(f"The bots or the game cannot be sent to other processes ({error}).") from error

    def __getstate__(self) -> dict[str, Any]:
        return {"plan": None, "content": self.content}


def play_parcel(parcel: Parcel, numbers: list[int]) -> Batch:
    return play_batch(parcel.plan or _unpickled(parcel.content), numbers)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _result(future: Future[Batch]) -> Batch:
    try:
        return future.result()
    except (Exception, CancelledError) as error:
        raise GameError(
            f"A worker stopped, or could not load the bots: {type(error).__name__}: {str(error)[:300]}\n"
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
