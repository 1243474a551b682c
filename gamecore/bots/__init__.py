"""Computer players. A bot is any object with `choose(observation, rng) -> action`."""

from gamecore.bots.search import SearchBot
from gamecore.bots.seats import Bot, Observation, find_bot, play_bot_move

__all__ = ["Bot", "Observation", "SearchBot", "find_bot", "play_bot_move"]
