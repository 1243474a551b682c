"""A policy that was trained in one of the environments, as a bot."""

from collections.abc import Sequence
from copy import deepcopy
from inspect import signature
from random import Random
from typing import Any, Self

import numpy as np

from gamecore.bots import Observation
from gamecore.engine import Action, State
from gamecore.errors import GameError, brief
from gamecore.study.numbering import Numbering
from gamecore.study.wrappers import Filter, filtered, filters_of


class PolicyBot:
    def __init__(self, policy: Any, numbering: Numbering, filters: Sequence[Filter] = ()) -> None:
        self.policy, self._numbering, self._filters = policy, numbering, filters
        self._here = numbering  # That of the game being played.
        self._fitting: tuple[object, object] | None = None  # The last options and components that fitted.

    def __deepcopy__(self, memo: object) -> Self:
        return self  # A simulation copies its bots for each game, and a network may be large.

    def _check(self, state: State) -> None:
        """Refuse a game whose numbers mean something else. Other weeks on a route, say, do no harm."""
        if (state.options, state.overrides) == self._fitting:
            return
        own, other = self._numbering, Numbering(state)
        if (own.actions, own.shapes, own.labels) != (other.actions, other.shapes, other.labels):
            raise GameError(
                f"This policy was made for {own.start.name.title()} with {own.players} players. This game "
                "has other actions or observations: its players, options or components differ."
            )
        self._fitting, self._here = (state.options, state.overrides), other

    def _answer(self, seen: Any, mask: Any) -> Any:
        if not hasattr(self.policy, "predict"):
            return self.policy(seen, mask)
        takes_masks = "action_masks" in signature(self.policy.predict).parameters
        masks = {"action_masks": mask.view(bool)} if takes_masks else {}
        return self.policy.predict(seen, deterministic=True, **masks)[0]

    def choose(self, observation: Observation, rng: Random) -> Action:
        assert observation.seat is not None
        self._check(observation.seen)
        numbering = self._here
        mask = numbering.mask(observation.legal_actions)
        legal = np.flatnonzero(mask)
        answer = self._answer(
            filtered(numbering.observe(observation.seen, observation.seat), self._filters), mask
        )
        numbers = np.squeeze(answer.detach().cpu().numpy() if hasattr(answer, "detach") else answer)
        if numbers.shape == mask.shape and numbers.dtype.kind in "fiub":
            if np.isnan(numbers[legal]).any():
                raise GameError("The policy rated a legal action as NaN.")
            return numbering.action(legal[numbers[legal].argmax()])
        if numbers.shape:
            raise GameError(
                f"A policy returns an action's number, or a rating for each of the {len(mask)} actions; "
                f"got {brief(answer)}."
            )
        return numbering.action(numbers)


def policy_bot(policy: Any, env: Any) -> PolicyBot:
    """Return a bot that plays by `policy`, which was made for `env`, from `gym_env` or `pettingzoo_env`.

    `policy(observation, mask)` returns an action's number, or a rating for every action, of which the best
    legal one is played. A Stable-Baselines3 model, with its `predict`, serves as it is.

    Give `env` with the wrappers that it had in training. The policy then sees what it saw there.
    """
    if not (callable(policy) or callable(getattr(policy, "predict", None))):
        raise GameError(f"A policy is a function of (observation, mask), or a model; got {brief(policy)}.")
    if not isinstance(numbering := getattr(getattr(env, "unwrapped", None), "numbering", None), Numbering):
        raise GameError(f"Give the environment from gym_env or pettingzoo_env; got {brief(env)}.")
    filters = filters_of(env)
    if scaler := getattr(policy, "get_vec_normalize_env", lambda: None)():  # Stable-Baselines3's own wrapper.
        filters.append(deepcopy(scaler).normalize_obs)
    return PolicyBot(policy, numbering, filters)
