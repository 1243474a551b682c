"""The processor time of hints, at positions all through games between the nets' first choices.

python -m benchmarks.hint_times GAME GAMES [--players N] [--level N] [--every N]
"""

import argparse
import statistics
import time

import gamecore as gc
from benchmarks.strength import UNTUNED_SEEDS
from gamecore.bots import play_bot_move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", type=int)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", type=int, help="of Agricola")
    parser.add_argument("--every", type=int, default=10, help="moves from one hint to the next")
    given = parser.parse_args()
    options, seconds = {"level": given.level} if given.level else {}, []
    for seed in range(UNTUNED_SEEDS, UNTUNED_SEEDS + given.games):
        game = gc.new_game(given.game, given.players, seed=seed, **options)
        while not game.is_over:
            if len(game.moves) % given.every == 1:
                began = time.process_time()
                gc.hint(game)
                seconds.append(time.process_time() - began)
            play_bot_move(game, gc.SearchBot(1))
    print(f"{len(seconds)} hints: {statistics.fmean(seconds):.2f} s each, at most {max(seconds):.2f} s.")


if __name__ == "__main__":
    main()
