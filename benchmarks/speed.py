"""Random play on the fast path beside Catanatron, and the time that `import gamecore` takes.

python -m benchmarks.speed     (needs the `benchmarks` extra)
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import count
from random import Random

import catanatron

from gamecore.engine.positions import fresh_state
from gamecore.registry import GAMES

ROUNDS = 7
SECONDS = 2.0
PLAYERS = 4
SEEDS = count(1)  # No game is played twice, which would flatter whatever is cached.

OneGame = Callable[[int], int]  # From a seed to the number of player decisions.


def catan(seed: int) -> int:
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
    game.play()
    return len(game.state.actions)  # Its dice rolls and forced moves count as decisions too.


def ours(name: str) -> OneGame:
    def play(seed: int) -> int:
        state = fresh_state(name, {"players": PLAYERS})
        state.advance()
        return state.playout(Random(seed))  # Draws take time, but are not counted.

    return play


def rates(play: OneGame) -> tuple[float, float]:
    """Return decisions and games per second of processor time, set-up included."""
    began, games, decisions = time.process_time(), 0, 0
    while (spent := time.process_time() - began) < SECONDS:
        games += 1
        decisions += play(next(SEEDS))
    return decisions / spent, games / spent


def import_seconds() -> float:
    code = "import time; began = time.perf_counter(); import gamecore; print(time.perf_counter() - began)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def main() -> None:
    contenders = {"catanatron": catan} | {name: ours(name) for name in GAMES.names()}
    rounds = [{name: rates(play) for name, play in contenders.items()} for _ in range(ROUNDS)]
    best = {name: max(results[name] for results in rounds) for name in contenders}
    for name, (decisions, games) in best.items():
        ratio = decisions / best["catanatron"][0]
        print(f"{name:14}{decisions:9,.0f} decisions/s {ratio:5.1f} x {games:8,.0f} games/s")
    print(f"import gamecore: {statistics.median(import_seconds() for _ in range(11)):.3f} s (median of 11)")


if __name__ == "__main__":
    main()
