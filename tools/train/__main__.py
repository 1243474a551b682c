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
from random import Random

ONE_THREAD = {
    "OPENBLAS_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false",
    "PJRT_NPROC": "1",
}
NEW_ROWS = 1_500  # In a batch of games.
REUSE = 30  # Rows learned from, for each new one.


def train(name: str, minutes: float, file: Path | None, rates: tuple[float, float]) -> None:
    import numpy as np

    from gamecore.bots.net import Net
    from tools.train.curricula import CURRICULA
    from tools.train.learner import Learner
    from tools.train.memory import Memory
    from tools.train.selfplay import Course, play, targets

    curriculum, began = CURRICULA[name], time.monotonic()
    file, learner, games = (
        file or curriculum.judge.net_file,
        Learner(curriculum.judge.counts, curriculum.decay),
        0,
    )
    if file.exists():
        with np.load(file) as arrays:
            learner.resume(arrays)
            games = int(arrays["games"])
    memory = Memory(name, learner.names)
    gc.freeze()  # Or each collection goes through all of JAX.
    while (progress := (time.monotonic() - began) / (60 * minutes)) < 1:
        judge, new = curriculum.judge(), list[Course]()
        judge.net = Net(learner.export())
        while sum(len(course.rows) for course in new) < NEW_ROWS:
            new += play(name, curriculum, judge, Random(f"train/{games}"))
            games += 1
        courses = new + memory.sample((REUSE - 1) * len(new), Random(games))
        memory.add(games, new)
        rows = np.concatenate([course.rows for course in courses])
        values = np.split(learner.values(rows), np.cumsum([len(course.rows) for course in courses]))
        wanted = [targets(c, v, curriculum.trace) for c, v in zip(courses, values, strict=False)]
        rate = rates[0] * (rates[1] / rates[0]) ** progress
        loss = learner.fit(rows, np.concatenate(wanted), rate, np.random.default_rng(games))
        np.savez_compressed(draft := file.with_suffix(".draft.npz"), games=games, **learner.export())
        draft.replace(file)
        mean = np.mean([course.final for course in new])
        print(f"{games} games, {time.process_time():.0f} s: {mean:.1f} points, loss {loss:.2f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--net", type=Path, help="if not the game's own, in data/")
    parser.add_argument("--rates", type=float, nargs=2, default=(1e-3, 1e-4), help="at the start and the end")
    given = parser.parse_args()
    os.environ |= ONE_THREAD  # Before NumPy and JAX are imported.
    train(given.game, given.minutes, given.net, given.rates)
