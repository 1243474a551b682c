"""What an environment's wrappers do to an observation, so that a bot can do the same without them."""

from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from functools import reduce
from random import Random
from types import SimpleNamespace
from typing import Any

from gamecore.errors import GameError

Filter = Callable[[Any], Any]
TRIAL_MOVES = 6


def filtered(observation: Any, filters: Iterable[Filter]) -> Any:
    return reduce(lambda seen, change: change(seen), filters, observation)


def _layers(env: Any) -> list[Any]:
    """Return the wrappers, the innermost first."""
    return [] if env is env.unwrapped else [*_layers(env.env), env]


def _detached(wrapper: Any) -> Filter:
    """Return a wrapper's `observation`, cut off from the episode, which is not the game that a bot plays."""
    inner, numbering, twin = wrapper.env, wrapper.unwrapped.numbering, copy(wrapper)
    twin.env = SimpleNamespace(observation_space=inner.observation_space, action_space=inner.action_space)
    twin.env.unwrapped = SimpleNamespace(parts=numbering.split, labels=numbering.labels)
    change: Filter = deepcopy(twin).observation
    return change


def _agrees(env: Any, filters: list[Filter]) -> bool:
    """Play a few moves: do they arrive as they were sent, and do `filters` give what `env` shows?"""
    import gymnasium
    from gymnasium.utils.env_checker import data_equivalence

    base, rng, answer = env.unwrapped, Random(0), env.reset(seed=0)
    for _ in range(TRIAL_MOVES):
        if (game := base.game).is_over:
            break
        shown = answer[0] if isinstance(env, gymnasium.Env) else env.last()[0]["observation"]
        # Twice, which shows a filter that remembers.
        own = [filtered(base.numbering.observe(game.state, game.to_move), filters) for _ in range(2)]
        made, move = game.move_number, rng.choice(game.legal_actions())
        if not data_equivalence((shown, shown), tuple(own)):
            return False
        answer = env.step(base.numbering.numbers[move])
        if game.moves[made : made + 1] != [move]:
            return False
    return True


def filters_of(env: Any) -> list[Filter]:
    """Refuse a wrapper that a bot cannot imitate. Any class may change what is seen, so each is tried."""
    import gymnasium

    filters: list[Filter] = []
    for wrapper in _layers(env):
        refusal = GameError(
            f"A bot cannot do what the wrapper {type(wrapper).__name__} does. It can only follow an "
            "ObservationWrapper that needs nothing but the present observation. Give policy_bot "
            "env.unwrapped, and make any change to observations or actions inside your policy."
        )
        try:
            twin = deepcopy(wrapper)  # Training may go on in the original.
            for layer in _layers(twin):
                if isinstance(layer, gymnasium.wrappers.NormalizeObservation):
                    layer.update_running_mean = False
            if isinstance(twin, gymnasium.ObservationWrapper):
                filters.append(_detached(twin))
            is_alike = not isinstance(twin, gymnasium.ActionWrapper) and _agrees(twin, filters)
        except Exception as error:  # The wrapper is the user's code.
            raise refusal from error
        if not is_alike:
            raise refusal
    return filters
