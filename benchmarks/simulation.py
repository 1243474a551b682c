"""How `gc.simulate` scales: two cores against one, and memory from 1,000 to 10,000 games.

    python -m benchmarks.simulation [cores | memory]

The timing needs two idle cores. Memory is read as Linux reports it.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from multiprocessing import active_children
from pathlib import Path
from threading import Event, Thread

import gamecore as gc

TIMED_GAMES = 1500
ROUNDS = 2


def cores() -> None:
    """Time whole calls, the start of the workers included."""

    def seconds(workers: int, games: int = TIMED_GAMES) -> float:
        began = time.perf_counter()
        gc.simulate("thebes", ["heuristic"] * 2, games, workers=workers, progress=False)
        return time.perf_counter() - began

    seconds(1, games=1)  # Imports.
    rounds = [(seconds(1), seconds(2)) for _ in range(ROUNDS)]
    one, two = map(min, zip(*rounds, strict=True))
    print(f"{TIMED_GAMES} games: one core {one:.1f} s, two cores {two:.1f} s: {one / two:.2f} times as fast")


def _peak_megabytes(process: int | str) -> float:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def _measure(games: int) -> None:
    workers, done = [0.0], Event()

    def watch() -> None:
        while not done.wait(0.1):
            for child in active_children():
                with suppress(OSError):  # It has just ended.
                    workers[0] = max(workers[0], _peak_megabytes(child.pid or 0))

    Thread(target=watch, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run.csv")
        table = gc.simulate("thebes", ["random"] * 2, games, out=out, workers=2, progress=False)
    done.set()
    print(json.dumps([_peak_megabytes("self"), workers[0], table.memory_usage(deep=True).sum() / 2**20]))


def memory() -> None:
    """Compare the peak resident memory of fresh processes."""
    for games in (1000, 10_000):
        code = f"from benchmarks.simulation import _measure; _measure({games})"
        main, worker, result = json.loads(subprocess.check_output([sys.executable, "-c", code]))
        print(f"{games:6,} games: main {main:.1f} MB, largest worker {worker:.1f} MB, result {result:.1f} MB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("cores", "memory"):
        {"cores": cores, "memory": memory}[part]()
