"""Two-player matches between bots, with seats rotated, printed as they come.

python -m benchmarks.strength GAME BOT OPPONENT GAMES [--iterations N] [--first-seed N]

Each seed is played twice, once from each seat. A shared win counts as half a win.
"""

import argparse
import math
import statistics
import time
from collections.abc import Sequence
from random import Random

from gamecore.bots import Bot, Observation, SearchBot, find_bot
from gamecore.engine import State
from gamecore.engine.positions import fresh_state

UNTUNED_SEEDS = 1_000_000  # Seeds from here on were never used for fitting or tuning.
REPORT_EVERY = 10


def wilson(wins: float, games: int, z: float = 1.96) -> tuple[float, float]:
    share, extra = wins / games, z * z / games
    spread = z * math.sqrt(share * (1 - share) / games + extra / (4 * games))
    return (share + extra / 2 - spread) / (1 + extra), (share + extra / 2 + spread) / (1 + extra)


def play(name: str, bots: Sequence[Bot], seed: int, timed: int, seconds: list[float]) -> State:
    """Play one game, noting the processor time of each real choice of the seat `timed`."""
    state, chance = fresh_state(name, {"players": 2}), Random(f"chance/{seed}")
    rngs = [Random(f"seat/{seed}/{seat}") for seat in range(2)]
    state.advance()
    while not state.is_over:
        if (seat := state.to_move) is None:
            state.apply(state.sample_chance(chance))
            continue
        began, observation = time.process_time(), Observation(state)
        action = bots[seat].choose(observation, rngs[seat])
        if seat == timed and len(observation.legal_actions) > 1:
            seconds.append(time.process_time() - began)
        assert action in observation.legal_actions
        state.apply(action)
    return state


def match(name: str, bot: Bot, opponent: Bot, games: int, first_seed: int, every: int = REPORT_EVERY) -> None:
    wins, leads, seconds = 0.0, [], list[float]()
    for number in range(1, games + 1):
        seat = number % 2
        end = play(
            name, [opponent, bot] if seat else [bot, opponent], first_seed + (number - 1) // 2, seat, seconds
        )
        wins += (seat in end.winners()) / len(end.winners())
        leads.append(end.scores()[seat].total - end.scores()[1 - seat].total)
        if number % every == 0 or number == games:
            low, high = wilson(wins, number)
            print(
                f"{name}: {wins:g} of {number}, {wins / number:.1%} "
                f"(95% Wilson interval {low:.1%} to {high:.1%}); "
                f"mean lead {statistics.fmean(leads):+.1f}; a move takes {statistics.fmean(seconds):.4f} s, "
                f"at most {max(seconds):.3f} s",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("game", "bot", "opponent"):
        parser.add_argument(name)
    parser.add_argument("games", type=int)
    parser.add_argument("--iterations", type=int, help="the search's budget, if not the game's usual one")
    parser.add_argument("--first-seed", type=int, default=UNTUNED_SEEDS)
    given = parser.parse_args()
    bot = SearchBot(given.iterations) if given.bot == "search" else find_bot(given.game, given.bot)
    match(given.game, bot, find_bot(given.game, given.opponent), given.games, given.first_seed)


if __name__ == "__main__":
    main()
