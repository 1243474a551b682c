"""Matches of one bot against copies of another, with seats rotated, printed as they come.

python -m benchmarks.strength GAME BOT OPPONENT GAMES [--players N] [--level N] [--checkout FOLDER]

Each seed is played once from each seat. A shared win is divided. With one player, the score is the measure.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

from benchmarks.other_checkout import OtherCheckout
from gamecore.bots import Bot, Observation, SearchBot, find_bot
from gamecore.bots.judge import margin
from gamecore.engine import State
from gamecore.engine.positions import fresh_state

UNTUNED_SEEDS = 1_000_000  # Seeds from here on were never used for fitting or tuning.
REPORT_EVERY = 10


def wilson(wins: float, games: int, z: float = 1.96) -> tuple[float, float]:
    share, extra = wins / games, z * z / games
    spread = z * math.sqrt(share * (1 - share) / games + extra / (4 * games))
    return (share + extra / 2 - spread) / (1 + extra), (share + extra / 2 + spread) / (1 + extra)


def with_error(values: Sequence[float]) -> str:
    error = statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else math.inf
    return f"{statistics.fmean(values):.1f} ± {error:.1f}"


def play(
    state: State,
    bots: Sequence[Bot],
    seed: int,
    timed: int,
    seconds: list[float],
    until: Callable[[State], bool] = lambda state: False,
) -> State:
    """Play one game, noting the processor time of each real choice of the seat `timed`."""
    chance, rngs = Random(f"chance/{seed}"), [Random(f"seat/{seed}/{seat}") for seat in range(len(bots))]
    state.advance()
    while not (state.is_over or until(state)):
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


def match(
    name: str,
    bot: Bot,
    opponent: Bot,
    games: int,
    first_seed: int,
    every: int = REPORT_EVERY,
    options: Mapping[str, int] = {"players": 2},
) -> None:
    wins, points, leads, seconds, players = 0.0, [], [], list[float](), options["players"]
    for number in range(1, games + 1):
        seat, seed = number % players, first_seed + (number - 1) // players
        bots = [bot if each == seat else opponent for each in range(players)]
        end = play(fresh_state(name, options), bots, seed, seat, seconds)
        wins += (seat in end.winners()) / len(end.winners())
        points.append(end.scores()[seat].total)
        leads.append(margin([score.total for score in end.scores()], seat))
        if number % every == 0 or number == games:
            low, high = wilson(wins, number)
            result = (
                f"{wins:g} of {number}, {wins / number:.1%} (95% Wilson interval {low:.1%} to {high:.1%}); "
                f"lead {with_error(leads)}"
            )
            print(
                f"{name}: {result if players > 1 else f'{number} games'}; {with_error(points)} points "
                f"(± a standard error); a move takes {statistics.fmean(seconds):.4f} s, "
                f"at most {max(seconds):.3f} s",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("game", "bot", "opponent"):
        parser.add_argument(name)
    parser.add_argument("games", type=int)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", type=int, help="of Agricola")
    parser.add_argument("--checkout", type=Path, help="the folder of the opponent's gamecore, if another")
    parser.add_argument("--iterations", type=int, help="the search's budget, if not the game's usual one")
    parser.add_argument("--first-seed", type=int, default=UNTUNED_SEEDS)
    given = parser.parse_args()
    bot = SearchBot(given.iterations) if given.bot == "search" else find_bot(given.game, given.bot)
    opponent = (
        OtherCheckout(given.checkout, given.opponent)
        if given.checkout
        else find_bot(given.game, given.opponent)
    )
    options = {"players": given.players} | ({"level": given.level} if given.level else {})
    match(given.game, bot, opponent, given.games, given.first_seed, options=options)


if __name__ == "__main__":
    main()
