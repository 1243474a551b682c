"""What the cases work on. Each file is made when first asked for, and kept for the other cases."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import gamecore as gc
from gamecore.bots import play_bot_move

SEED = 4711


def names(count: int) -> list[str]:
    """Return different made-up names. A longer list starts with a shorter one."""
    rng, found = Random(SEED), dict[str, None]()
    while len(found) < count:
        found["".join(rng.choice("bcdfglmnprstvz") + rng.choice("aeiou") for _ in range(4)).title()] = None
    return [*found]


def _towns(count: int, one_way: float = 0) -> str:
    """Towns in rows, without coordinates. Each has a road to an earlier one, and most have more."""
    rng, towns, width = Random(SEED), names(count), math.isqrt(count)
    rows = ["from,to,cost,kind" + ",one way" * bool(one_way)]
    for index in range(1, count):
        near = [index - 1] * bool(index % width) + [i for i in (0, 1) for i in [index - width + i] if i >= 0]
        for other in rng.sample(near, min(len(near), rng.choice((1, 2, 3, 3)))):
            ends = rng.sample([towns[index], towns[other]], 2)
            details = [str(rng.randint(2, 40) / 2), rng.choice(("road", "road", "rail"))]
            rows.append(
                ",".join(ends + details + ["yes" if rng.random() < one_way else "no"] * bool(one_way))
            )
    return "\n".join(rows)


def _chain(count: int) -> str:
    """One long road, with eight forks that cost the same either way."""
    towns = names(count)
    forks = [f"{towns[i]},{towns[i + 2]},2" for i in range(0, count, count // 8)]
    return "\n".join(["from,to,cost", *(f"{a},{b},1" for a, b in pairwise(towns)), *forks])


@dataclass(frozen=True)
class Inputs:
    folder: Path
    times: int  # 1, or 10.

    def _file(self, name: str, make: Callable[[], str | bytes]) -> Path:
        if not (file := self.folder / name).exists():
            file.write_bytes(content.encode() if isinstance(content := make(), str) else content)
        return file

    def out(self, ending: str) -> Path:
        return self.folder / f"out{Random().getrandbits(32)}.{ending}"

    @property
    def towns(self) -> Path:
        return self._file(f"towns{self.times}.csv", lambda: _towns(300 * self.times))

    @property
    def streets(self) -> Path:
        return self._file(f"streets{self.times}.csv", lambda: _towns(300 * self.times, one_way=0.3))

    @property
    def country(self) -> Path:
        return self._file(f"country{self.times}.csv", lambda: _towns(8000 * self.times))

    @property
    def chain(self) -> Path:
        return self._file(f"chain{self.times}.csv", lambda: _chain(2000 * self.times))

    def stops(self, count: int) -> list[str]:
        """Return towns from one corner of `towns` to the other."""
        towns = names(300 * self.times)
        return [towns[(len(towns) - 1) * i // (count - 1)] for i in range(count)]

    @property
    def students(self) -> list[str]:
        return [" ".join(pair) for pair in pairwise(names(10 * self.times + 1))]

    def finished(self, name: str) -> Path:
        def play() -> bytes:
            game = gc.new_game(name, 4, seed=SEED)
            while not game.is_over:
                play_bot_move(game, "heuristic")
            game.seats = ["person", *["heuristic"] * 3]
            return game.to_bytes()

        return self._file(f"{name}.json", play)

    def game(self, name: str) -> Path:
        """Return the first 9% or 90% of a game between bots, at a turn of the first seat."""

        def replay() -> bytes:
            whole, game = gc.load_game(self.finished(name)), gc.new_game(name, 4, seed=SEED)
            for move in whole.moves:
                if game.move_number >= 0.09 * self.times * whole.move_number and game.to_move == 0:
                    break
                game.play(move)
            game.seats = whole.seats
            return game.to_bytes()

        return self._file(f"{name}{self.times}.json", replay)

    @property
    def marathon(self) -> Path:
        """A random game of Civilization, of 3,000 or 30,000 moves in one line."""

        def play() -> bytes:
            game, rng = gc.new_game("civilization", 4, seed=1, max_turns=1000), Random(1)
            while game.move_number < 3000 * self.times:
                game.play(rng.choice(game.legal_actions()))
            return game.to_bytes()

        return self._file(f"marathon{self.times}.json", play)
