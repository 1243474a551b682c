"""Random play and state copies beside Catanatron, and the time that `import gamecore` takes.

python -m benchmarks.speed     (needs the `benchmarks` extra)
"""

import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any

import catanatron

from gamecore.engine import State
from gamecore.engine.positions import fresh_state
from gamecore.registry import GAMES

ROUNDS = 7
SECONDS = 2.0
PLAYERS = 4
COPIES = 500  # Of each of five states, half-way through a random game.
SEEDS = count(1)  # No game is played twice, which would flatter whatever is cached.

OneGame = Callable[[int], int]  # From a seed to the number of player decisions.


def catan(seed: int) -> int:
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
    game.play()
    return len(game.state.actions)  # Its dice rolls and forced moves count as decisions too.


def playout(state: State, rng: Random) -> int:
    return state.playout(rng)  # Draws take time, but are not counted.


def listing(state: State, rng: Random) -> int:
    """As a bot plays: all the legal actions are listed at each decision, which `playout` may avoid."""
    decisions = 0
    while not state.is_over:
        decisions += not state.is_chance
        state.apply(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_actions()))
    return decisions


def ours(name: str, finish: Callable[[State, Random], int] = playout, **options: Any) -> OneGame:
    def play(seed: int) -> int:
        state = fresh_state(name, {"players": PLAYERS, **options})
        state.advance()
        return finish(state, Random(seed))

    return play


def rates(play: OneGame) -> tuple[float, float]:
    """Return decisions and games per second of processor time, set-up included."""
    began, games, decisions = time.process_time(), 0, 0
    while (spent := time.process_time() - began) < SECONDS:
        games += 1
        decisions += play(next(SEEDS))
    return decisions / spent, games / spent


def catan_midgame(seed: int) -> Any:
    def start() -> Any:
        return catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)

    whole = start()
    whole.play()
    game = start()
    while len(game.state.actions) < len(whole.state.actions) // 2 and game.winning_color() is None:
        game.play_tick()
    return game.state


def our_midgame(name: str, seed: int) -> Any:
    state, rng, states = fresh_state(name, {"players": PLAYERS}), Random(seed), []
    state.advance()
    while not state.is_over:
        states.append(state.copy())
        state.apply(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_actions()))
    return states[len(states) // 2]


def copy_seconds(states: list[Any]) -> float:
    """Return the mean processor time of a copy."""
    return statistics.fmean(
        timeit.timeit(state.copy, timer=time.process_time, number=COPIES) / COPIES for state in states
    )


def import_seconds() -> float:
    code = "import time; began = time.perf_counter(); import gamecore; print(time.perf_counter() - began)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def main() -> None:
    contenders = {"catanatron": catan} | {name: ours(name) for name in GAMES.names()}
    contenders |= {f"agricola, level {level}": ours("agricola", level=level) for level in (2, 3)}
    contenders |= {f"level {level}, listing": ours("agricola", listing, level=level) for level in (1, 2, 3)}
    rounds = [{name: rates(play) for name, play in contenders.items()} for _ in range(ROUNDS)]
    best = {name: max(results[name] for results in rounds) for name in contenders}
    midgames = {"catanatron": [catan_midgame(seed) for seed in range(1, 6)]}
    midgames |= {name: [our_midgame(name, seed) for seed in range(1, 6)] for name in GAMES.names()}
    copies = [{name: copy_seconds(states) for name, states in midgames.items()} for _ in range(ROUNDS)]
    for name, (decisions, games) in best.items():
        ratio = decisions / best["catanatron"][0]
        copy = f"{1e6 * min(each[name] for each in copies):6.1f} µs a copy" if name in midgames else ""
        speeds = f"{decisions:9,.0f} decisions/s {ratio:5.1f} x {games:8,.0f} games/s"
        print(f"{name:18}{speeds} {copy}")
    print(f"import gamecore: {statistics.median(import_seconds() for _ in range(11)):.3f} s (median of 11)")


if __name__ == "__main__":
    main()
