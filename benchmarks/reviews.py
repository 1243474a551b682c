"""How much a review finds in a bot's games, and whether it finds a blunder planted among them.

python -m benchmarks.reviews GAME GAMES [--players N] [--level N] [--bot NAME] [--playouts N]

The reviewer has no say in the blunder. From a random point of the game on, seat 0 tries a random legal
move at each turn, and the first that proves bad is played. The proof is in games played to the end by the
heuristic, from that move and from the bot's own, under the same draws. Its cost is counted apart.
"""

import argparse
import time
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev

import gamecore as gc
from benchmarks.strength import UNTUNED_SEEDS, play, wilson, with_error
from gamecore.bots import Observation, find_bot, play_bot_move
from gamecore.bots.judge import Line, judge_of, margin
from gamecore.bots.reviews import MOMENTS
from gamecore.engine import Action, State

BLUNDER = 0.07  # Of the player's final score: about 6 points of lead in Thebes, and 3 in Agricola.
LATEST = 0.9  # The share of a game after which the tries no longer begin.


def whole_move(start: State, choose: Callable[[State], Action]) -> Line:
    state, line, judge = start.copy(), list[Action](), judge_of(start)
    while not line or judge.carries_on(start, state):
        line.append(choose(state))
        state.apply(line[-1])
    return tuple(line)


def played_out(start: State, line: Line, seed: int) -> list[float]:
    state = start.copy()
    for action in line:
        state.apply(action)
    bots = [find_bot(state.name, "heuristic")] * state.options.players
    return [score.total for score in play(state, bots, seed, -1, []).scores()]


def losses(state: State, line: Line, own: Line, playouts: int, rng: Random) -> tuple[list[float], float]:
    """Return the lead that `line` lost in each pair of playouts, and the least that makes a blunder."""
    seeds = [rng.getrandbits(32) for _ in range(playouts)]
    ends = [(played_out(state, own, seed), played_out(state, line, seed)) for seed in seeds]
    least = BLUNDER * abs(fmean(good[0] for good, _ in ends))
    return [margin(good, 0) - margin(bad, 0) for good, bad in ends], least


def proves_bad(state: State, line: Line, own: Line, playouts: int, rng: Random) -> bool:
    """A few playouts pick the candidates, and fresh ones decide."""
    for count in (playouts // 4, playouts):
        lost, least = losses(state, line, own, count, rng)
        if fmean(lost) < least:
            return False
    return fmean(lost) > 2 * stdev(lost) / sqrt(playouts)


def spoil(game: gc.Game, bot: str, playouts: int, rng: Random) -> tuple[range, Callable[[], str]]:
    """Play the game. Return the numbers of the blunder's actions, and a way to measure it afresh."""
    sample, planted, start = gc.new_game(game.name, position=game.position(), seed=0), range(0), None
    while not sample.is_over:
        play_bot_move(sample, "heuristic")
    suspect: tuple[State, Line, Line] = game.state, (), ()
    earliest, player = rng.uniform(0, LATEST * sample.move_number), find_bot(game.name, bot)
    while not game.is_over:
        state = game.state
        if game.to_move != 0:
            start = None
        elif not (start and judge_of(state).carries_on(start, state)):
            start = state.copy()
            if playouts and not planted and game.move_number >= earliest and state.legal_actions()[1:]:
                line = whole_move(start, lambda now: rng.choice(now.legal_actions()))
                own = whole_move(start, lambda now: player.choose(Observation(now), rng))
                if line != own and proves_bad(start, line, own, playouts, rng):
                    planted = range(game.move_number + 1, game.move_number + 1 + len(line))
                    suspect = start, line, own
                    for action in line:
                        game.play(action)
                    continue
        play_bot_move(game, player)
    return planted, lambda: f"{', '.join(suspect[1])}: {with_error(losses(*suspect, 2 * playouts, rng)[0])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", type=int)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", type=int, help="of Agricola")
    parser.add_argument("--bot", default="search", help="a weaker one has mistakes that hide the blunder")
    parser.add_argument("--playouts", type=int, default=16, help="of each move; 0 plants no blunder")
    given = parser.parse_args()
    options, shares, seconds, found = {"level": given.level} if given.level else {}, [], [], []
    for seed in range(UNTUNED_SEEDS, UNTUNED_SEEDS + given.games):
        game = gc.new_game(given.game, given.players, seed=seed, **options)
        planted, measure_again = spoil(game, given.bot, given.playouts, Random(seed))
        began, decisions = time.process_time(), gc.review(game, seats=[0]).decisions
        seconds.append(time.process_time() - began)
        lost = sum(each.cost for each in decisions if each.move_number not in planted)
        shares.append(100 * lost / game.scores()[0].total)
        found += [any(each.move_number in planted for each in decisions[:MOMENTS])] if planted else []
        if planted and not found[-1]:  # The playouts that picked it may have been unlucky.
            print(
                f"Blunder {len(found)} was missed. In fresh playouts it loses: {measure_again()}", flush=True
            )
    print(f"{with_error(shares)}% of the bot's score is called lost (± a standard error).")
    print(f"A seat's review takes {with_error(seconds)} s, at most {max(seconds):.1f} s.")
    if found:
        low, high = wilson(sum(found), len(found))
        print(
            f"The blunder is among the first three in {sum(found)} of {len(found)} ({low:.0%} to {high:.0%})."
        )


if __name__ == "__main__":
    main()
