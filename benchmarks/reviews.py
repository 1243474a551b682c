"""How much a review finds in a bot's games, and whether it finds a blunder planted among them.

python -m benchmarks.reviews GAME GAMES [--players N] [--level N] [--bot NAME] [--playouts N] [--keep FOLDER]

The reviewer has no say in the blunder. From a random point of the game on, seat 0 tries a random legal
move at each turn, and the first that proves bad is played. The proof is in games played on by the heuristic,
from that move and from the bot's own, under the same draws. Its cost is counted apart.
The other seats are the search's, so what a weaker bot is said to have lost should match its deficit.
"""

import argparse
import json
import time
from collections.abc import Callable
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

import gamecore as gc
from benchmarks.strength import UNTUNED_SEEDS, play, wilson, with_error
from gamecore.bots import Observation, find_bot, play_bot_move
from gamecore.bots.judge import Line, judge_of, margin
from gamecore.bots.reviews import MOMENTS
from gamecore.engine import Action, State

BLUNDER = 0.07  # Of the player's final score: about 6 points of lead in Thebes, and 3 in Agricola.
LATEST = 0.9  # The share of a game after which the tries no longer begin.
# By the end of Civilization, luck drowns any one move. So its playouts stop, and the score sheet is read.
TURNS_AHEAD, POINTS_LOST = 3, 150


class Blunder(NamedTuple):
    number: int  # Of its first action.
    line: Line
    own: Line  # What the bot would have played.


def whole_move(start: State, choose: Callable[[State], Action]) -> Line:
    state, line, judge = start.copy(), list[Action](), judge_of(start)
    while not line or judge.carries_on(start, state):
        line.append(choose(state))
        state.apply(line[-1])
    return tuple(line)


def played_out(start: Any, line: Line, seed: int) -> list[float]:
    """The secrets are dealt again, since bad luck with them is no blunder."""
    state = Observation(start).sample(Random(seed))
    for action in line:
        state.apply(action)

    def is_far_enough(now: Any) -> bool:
        return start.name == "civilization" and bool(now.turn > start.turn + TURNS_AHEAD)

    bots = [find_bot(state.name, "heuristic")] * state.options.players
    return [score.total for score in play(state, bots, seed, -1, [], is_far_enough).scores()]


def losses(state: State, line: Line, own: Line, playouts: int, rng: Random) -> tuple[list[float], float]:
    """Return the lead that `line` lost in each pair of playouts, and the least that makes a blunder."""
    seeds = [rng.getrandbits(32) for _ in range(playouts)]
    ends = [(played_out(state, own, seed), played_out(state, line, seed)) for seed in seeds]
    least = POINTS_LOST if state.name == "civilization" else BLUNDER * abs(fmean(good[0] for good, _ in ends))
    return [margin(good, 0) - margin(bad, 0) for good, bad in ends], least


def proves_bad(state: State, line: Line, own: Line, playouts: int, rng: Random) -> bool:
    """A few playouts pick the candidates, and fresh ones decide."""
    for count in (playouts // 4, playouts):
        lost, least = losses(state, line, own, count, rng)
        if fmean(lost) < least:
            return False
    return fmean(lost) > 2 * stdev(lost) / sqrt(playouts)


def spoil(game: gc.Game, bot: str, playouts: int, rng: Random) -> Blunder | None:
    """Play the game, with one blunder if any try proves bad."""
    sample, blunder, start = gc.new_game(game.name, position=game.position(), seed=0), None, None
    while not sample.is_over:
        play_bot_move(sample, "heuristic")
    earliest, player = rng.uniform(0, LATEST * sample.move_number), find_bot(game.name, bot)
    while not game.is_over:
        state = game.state
        if game.to_move != 0:
            start = None
        elif not (start and judge_of(state).carries_on(start, state)):
            start = state.copy()
            if playouts and not blunder and game.move_number >= earliest and state.legal_actions()[1:]:
                line = whole_move(start, lambda now: rng.choice(now.legal_actions()))
                own = whole_move(start, lambda now: player.choose(Observation(now), rng))
                if line != own and proves_bad(start, line, own, playouts, rng):
                    blunder = Blunder(game.move_number + 1, line, own)
                    for action in line:
                        game.play(action)
                    continue
        play_bot_move(game, "search" if game.to_move else player)
    return blunder


def spoilt_game(given: argparse.Namespace, seed: int) -> tuple[gc.Game, Blunder | None]:
    """Making a game takes far longer than reviewing it, so it may be kept."""
    name = f"{given.game}-{given.players}-{given.level}-{given.bot}-{given.playouts}-{seed}"
    if given.keep and (note := given.keep / f"{name}.blunder").exists():
        kept = json.loads(note.read_text())
        lines = (tuple(map(Action, line)) for line in kept[1:])
        return gc.load_game(given.keep / f"{name}.json"), Blunder(kept[0], *lines) if kept else None
    game = gc.new_game(given.game, given.players, seed=seed, **{"level": given.level} if given.level else {})
    blunder = spoil(game, given.bot, given.playouts, Random(seed))
    if given.keep:
        given.keep.mkdir(parents=True, exist_ok=True)
        game.save(given.keep / f"{name}.json")
        note.write_text(json.dumps(blunder or []))
    return game, blunder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", type=int)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", type=int, help="of Agricola")
    parser.add_argument("--bot", default="search", help="in seat 0; a weak one's mistakes hide the blunder")
    parser.add_argument("--playouts", type=int, default=16, help="of each move; 0 plants no blunder")
    parser.add_argument("--keep", type=Path, help="a folder for the games, which later runs only review")
    parser.add_argument("--first-seed", type=int, default=UNTUNED_SEEDS)
    given = parser.parse_args()
    shares, points, deficits, seconds, found = [], [], [], [], []
    for seed in range(given.first_seed, given.first_seed + given.games):
        game, blunder = spoilt_game(given, seed)
        planted = range(blunder.number, blunder.number + len(blunder.line)) if blunder else ()
        began, decisions = time.process_time(), gc.review(game, seats=[0], progress=False).decisions
        seconds.append(time.process_time() - began)
        lost = sum(each.cost for each in decisions if each.move_number not in planted)
        shares.append(100 * lost / game.scores()[0].total)
        points.append(sum(each.cost for each in decisions))
        deficits.append(-margin([score.total for score in game.scores()], 0))
        found += [any(each.move_number in planted for each in decisions[:MOMENTS])] if planted else []
        if blunder and not found[-1]:  # The playouts that picked it may have been unlucky.
            game.seek(blunder.number - 1)
            again, _ = losses(game.state, blunder.line, blunder.own, 2 * given.playouts, Random(0))
            print(f"Seed {seed}: missed {', '.join(blunder.line)}. Afresh it loses {with_error(again)}.")
    print(f"{with_error(shares)}% of the bot's score is called lost (± a standard error).")
    print(f"In all, {with_error(points)} points are called lost. It trails by {with_error(deficits)}.")
    print(f"A seat's review takes {with_error(seconds)} s, at most {max(seconds):.1f} s.")
    if found:
        low, high = wilson(sum(found), len(found))
        print(
            f"The blunder is among the first three in {sum(found)} of {len(found)} ({low:.0%} to {high:.0%})."
        )


if __name__ == "__main__":
    main()
