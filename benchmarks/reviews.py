"""How much a review finds in the search's own games, and whether it finds a blunder planted among them.

python -m benchmarks.reviews GAME GAMES [--players N]

The blunder is one move of seat 0, picked at random among those that the judge's first impression puts
at least 4 points behind the best. Its cost is not counted with the search's own.
"""

import argparse
import time
from random import Random

import gamecore as gc
from benchmarks.strength import UNTUNED_SEEDS, wilson, with_error
from gamecore.bots import play_bot_move
from gamecore.bots.judge import judge_of

BLUNDER = 4.0
CHANCE = 0.1  # That a decision which allows a blunder gets it.


def spoiled_game(name: str, players: int, seed: int) -> tuple[gc.Game, int | None]:
    """Return a game between searches, and the number of the blunder's move."""
    game, rng, planted = gc.new_game(name, players, seed=seed), Random(seed), None
    while not game.is_over:
        judge = judge_of(game.state)
        # Only as a move begins, since that is where a review puts the blame.
        if planted is None and game.to_move == 0 and judge.is_settled(game.state) and rng.random() < CHANCE:
            moves = judge.candidates(game.state, rng)
            if bad := [line for line in moves if moves[line] <= max(moves.values()) - BLUNDER]:
                planted = game.move_number + 1
                for action in rng.choice(bad):
                    game.play(action)
                continue
        play_bot_move(game, "search")
    return game, planted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", type=int)
    parser.add_argument("--players", type=int, default=2)
    given = parser.parse_args()
    shares, seconds, found = [], [], []
    for seed in range(UNTUNED_SEEDS, UNTUNED_SEEDS + given.games):
        game, planted = spoiled_game(given.game, given.players, seed)
        began, decisions = time.process_time(), gc.review(game, seats=[0]).decisions
        seconds.append(time.process_time() - began)
        lost = sum(each.cost for each in decisions if each.move_number != planted)
        shares.append(100 * lost / game.scores()[0].total)
        found += [planted in (each.move_number for each in decisions[:3])] if planted else []
    print(f"{with_error(shares)}% of the search's score is called lost (± a standard error).")
    print(f"A seat's review takes {with_error(seconds)} s, at most {max(seconds):.1f} s.")
    if found:
        low, high = wilson(sum(found), len(found))
        print(
            f"The blunder is among the first three in {sum(found)} of {len(found)} ({low:.0%} to {high:.0%})."
        )


if __name__ == "__main__":
    main()
