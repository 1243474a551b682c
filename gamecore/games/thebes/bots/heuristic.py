"""A bot that puts a price on the week, and makes the move that brings most beyond that price."""

from random import Random

from gamecore.bots import Observation
from gamecore.engine import Action
from gamecore.games.thebes.bots.appraisal import Appraisal
from gamecore.games.thebes.rules import ThebesState


class Heuristic:
    """Studies, digs where its knowledge pays, and collects congresses and exhibitions. No looking ahead."""

    _is_quick = True

    def choose(self, observation: Observation, rng: Random) -> Action:
        state = observation.sample(rng)
        assert isinstance(state, ThebesState)
        return decide(state, observation.legal_actions)


def decide(state: ThebesState, legal: list[Action]) -> Action:
    assert state.to_move is not None
    ratings = Appraisal(state, state.to_move).ratings(legal)
    return legal[ratings.index(max(ratings))]
