"""The strength of Agricola's heuristic bot: two of them at level 1.

python -m benchmarks.agricola bot [GAMES]
"""

import statistics
import sys
from random import Random

from gamecore.bots import Observation, find_bot
from gamecore.engine.positions import fresh_state
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.calendar import HARVESTS

FIRST_BOT_SEED = 1000  # The bot's weights were adjusted on seeds below 20.


def bot_games(games: int) -> None:
    bot, totals, people, begged = find_bot("agricola", "heuristic"), [], [], 0
    for seed in range(FIRST_BOT_SEED, FIRST_BOT_SEED + games):
        state, rng = fresh_state("agricola", {"players": 2, "level": 1}), Random(f"bot/{seed}")
        assert isinstance(state, AgricolaState)
        state.advance()
        while not state.is_over:
            before = sum(player.begging for player in state.players)
            state.apply(state.sample_chance(rng) if state.is_chance else bot.choose(Observation(state), rng))
            begged += sum(player.begging for player in state.players) > before
        totals += [score.total for score in state.scores()]
        people += [player.people for player in state.players]
    mean, spread = statistics.mean(totals), statistics.stdev(totals)
    print(f"{games} games: {mean:.1f} points (standard deviation {spread:.1f})")
    print(
        f"{statistics.mean(people):.1f} people; begged in {begged} of {len(totals) * len(HARVESTS)} harvests"
    )


if __name__ == "__main__":
    if sys.argv[1:2] != ["bot"]:
        sys.exit(__doc__)
    bot_games(int(sys.argv[2]) if len(sys.argv) > 2 else 100)
