"""What a hand of cards adds to a solo game of Agricola: each seed is played with its hand, and without.

python -m benchmarks.hands LEVEL SEEDS [--iterations N]
"""

import argparse
from random import Random

from benchmarks.strength import REPORT_EVERY, UNTUNED_SEEDS, play, with_error
from gamecore.bots import SearchBot
from gamecore.engine.positions import fresh_state
from gamecore.games.agricola.rules import AgricolaState


def score(level: int, seed: int, bot: SearchBot, has_hand: bool, seconds: list[float]) -> float:
    state, dealing = fresh_state("agricola", {"players": 1, "level": level}), Random(f"deal/{seed}")
    assert isinstance(state, AgricolaState)
    state.advance()
    while state.is_chance:
        state.apply(state.sample_chance(dealing))
    if not has_hand:
        state.players[0].hand = ()
    return play(state, [bot], seed, 0, seconds).scores()[0].total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", type=int, choices=(2, 3))
    parser.add_argument("seeds", type=int)
    parser.add_argument("--iterations", type=int, help="the search's budget, if not the usual one")
    parser.add_argument("--first-seed", type=int, default=UNTUNED_SEEDS)
    given = parser.parse_args()
    bot, held, bare, seconds = SearchBot(given.iterations), list[float](), list[float](), list[float]()
    for number in range(1, given.seeds + 1):
        for scores in (held, bare):
            scores.append(score(given.level, given.first_seed + number - 1, bot, scores is held, seconds))
        if number % REPORT_EVERY == 0 or number == given.seeds:
            gains = [one - other for one, other in zip(held, bare, strict=True)]
            print(
                f"{number} seeds: {with_error(held)} points with a hand, {with_error(bare)} without; it adds "
                f"{with_error(gains)} (± a standard error); a move takes at most {max(seconds):.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
