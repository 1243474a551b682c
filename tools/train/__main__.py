"""Trains a game's net by self-play, on one core. It needs the extra `train`.

python -m tools.train GAME --minutes 60 [--net FILE] [--rates 0.001 0.0001]

It goes on from the net in FILE, if there is one, and writes it after every batch of games. The games are kept
in build/train. So a run can be stopped at any time, and resumed.
"""

import argparse
import gc
import os
import time
from pathlib import Path
from statistics import fmean

ONE_THREAD = {
    "OPENBLAS_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false",
    "PJRT_NPROC": "1",
}


def train(name: str, minutes: float, file: Path | None, rates: tuple[float, float]) -> None:
    from tools.train.trainer import Trainer

    trainer, began = Trainer(name, file), time.monotonic()
    gc.freeze()  # Or each collection goes through all of JAX.
    while (progress := (time.monotonic() - began) / (60 * minutes)) < 1:
        new = trainer.play()
        loss = trainer.learn(new, rates[0] * (rates[1] / rates[0]) ** progress)
        mean, seconds = fmean(course.final for course in new), time.process_time()
        print(f"{trainer.games} games, {seconds:.0f} s: {mean:.1f} points, loss {loss:.2f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--net", type=Path, help="if not the game's own, in data/")
    parser.add_argument("--rates", type=float, nargs=2, default=(1e-3, 1e-4), help="at the start and the end")
    given = parser.parse_args()
    os.environ |= ONE_THREAD  # Before NumPy and JAX are imported.
    train(given.game, given.minutes, given.net, given.rates)
