"""Work that goes on beside a table, such as a bot's search, while the table answers clicks.

A job only computes. Its result is fetched when the page polls, so one thread alone changes the game.
"""

import math
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from time import monotonic
from typing import Generic

from gamecore.bots.steps import Result, Steps, finish

HAS_THREADS = sys.platform != "emscripten"


class Job(Generic[Result]):
    """`steps` run in a thread, or at once if `timeout` is None. `abandon` asks them to give up.

    A browser's Python has no threads, so there they run only while `is_ready` waits.
    """

    def __init__(self, steps: Steps[Result], abandon: Callable[[], None], timeout: float | None) -> None:
        self.abandon, self._steps = abandon, steps
        self._future: Future[Result] = Future()
        if timeout is None:
            self._future.set_result(finish(steps))
        elif HAS_THREADS:  # Not an executor's thread, which would keep Python alive while a bot is stuck.
            Thread(target=self._run, args=[math.inf], daemon=True, name="gamecore thinking").start()

    def _run(self, deadline: float) -> None:
        try:
            next(self._steps)
            while monotonic() < deadline:
                next(self._steps)
        except StopIteration as end:
            self._future.set_result(end.value)
        except BaseException as error:
            self._future.set_exception(error)

    def is_ready(self, within: float | None) -> bool:
        if not self._future.done():
            if HAS_THREADS:
                wait([self._future], within)
            else:
                self._run(math.inf if within is None else monotonic() + within)
        return self._future.done()

    def result(self) -> Result:
        return self._future.result()
