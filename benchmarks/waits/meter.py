"""Measures one wait, across all the processes that take part in it."""

import gc
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple

import psutil

SAMPLE = 0.02  # Seconds between two looks at the memory.


class Wait(NamedTuple):
    processor: float
    clock: float
    megabytes: float  # How far resident memory rose, at its peak.
    progress: str  # What the user sees meanwhile.


def _each(processes: list[psutil.Process], read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):  # It has ended.
            total += read(process)
    return total


def _seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    own = time.process_time() if process == psutil.Process() else times.user + times.system
    return float(own + times.children_user + times.children_system)


def measure(work: Callable[[], str], processes: list[psutil.Process]) -> Wait:
    """`work` returns what showed its progress. It adds to `processes` any that it starts."""

    def resident() -> float:
        return _each(processes, lambda process: process.memory_info().rss) / 1e6

    def watch() -> None:
        while not done.wait(SAMPLE):
            sizes.append(resident())
        watching.append(time.thread_time() * (psutil.Process() in processes))

    gc.collect()  # Or the case would pay for its preparation's objects.
    done, sizes, watching = Event(), [resident()], list[float]()
    (watcher := Thread(target=watch, daemon=True)).start()
    spent, began = _each(processes, _seconds), time.perf_counter()
    try:
        progress = work()
    finally:
        done.set()
    clock = time.perf_counter() - began
    watcher.join()
    spent = _each(processes, _seconds) - spent - watching[0]
    return Wait(max(spent, 1e-4), clock, max(*sizes, resident()) - sizes[0], progress)
