"""Civilization's gentler bots. Its whole moves are so sound that even a careless choice among them wins."""

from random import Random

from gamecore.bots import Observation, strengths
from gamecore.engine import Action
from gamecore.games.civilization.bots.heuristic import Heuristic
from gamecore.games.civilization.rules.trading import PASS, Trade


class Beginner(Heuristic):
    """Plays by the rules of thumb, spends its cards as soon as it can, and waits for others to offer."""

    _is_quick = True

    def choose(self, observation: Observation, rng: Random) -> Action:
        return PASS if isinstance(observation.seen.agenda[-1], Trade) else super().choose(observation, rng)


class Intermediate(strengths.Intermediate):
    vagueness = 10.0
