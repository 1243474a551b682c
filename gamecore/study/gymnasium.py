"""A game as a Gymnasium environment: one learner, against bots."""

import warnings
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from gamecore.bots import Bot, Observation, find_bot
from gamecore.engine import State
from gamecore.engine.decoding import whole_number
from gamecore.engine.definition import find_definition
from gamecore.engine.game import Game, seeded
from gamecore.errors import GameError, GameWarning, unknown
from gamecore.study.episode import Episodes
from gamecore.study.numbering import LARGEST, Numbering, rewards

REWARDS = ("win", "lead", "score")
MOST_IDLE_GAMES = 1000  # In a row, in which the learner never has to decide.
MOST_ILLEGAL = 100  # Moves, before a warning. Gymnasium's own checker sends a few.
Vector = NDArray[np.float32]


class NotReset(GameError, gymnasium.error.ResetNeeded):
    pass


class Actions(gymnasium.spaces.Discrete):
    def sample(self, mask: Any = None, *others: Any, **more: Any) -> Any:
        """Gymnasium takes only a mask of int8, while `action_masks` must give booleans."""
        return super().sample(None if mask is None else np.asarray(mask, np.int8), *others, **more)


class SoloEnvironment(gymnasium.Env[Vector, Any]):
    """`seat` is the learner's in this episode. `game` is the episode so far, with its secrets."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        name: str,
        opponents: Any = None,
        seat: int | None = None,
        reward: str = "win",
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise GameError(unknown("render mode", render_mode, self.metadata["render_modes"]))
        if reward not in REWARDS:
            raise GameError(unknown("reward", reward, REWARDS))
        given = {"opponents": opponents, "seat": seat, "reward": reward, "render_mode": render_mode}
        arguments = {"name": name, **given, **settings}
        players, is_listed = settings.pop("players", None), isinstance(opponents, list | tuple)
        self._episodes = Episodes(
            name, len(opponents) + 1 if players is None and is_listed else players, settings
        )
        self._episode = self._episodes.first
        self.numbering = numbering = Numbering(self._episode.state)
        others = numbering.players - 1
        if not is_listed:
            opponents = [find_definition(name).default_bot if opponents is None else opponents] * others
        if len(opponents) != others:
            raise GameError(f"A game for {others + 1} needs {others} opponents, not {len(opponents)}.")
        self._opponents = [find_bot(name, bot) for bot in opponents]
        self._chosen_seat = None if seat is None else whole_number("seat", seat, 0, others)
        self._reward, self.render_mode = reward, render_mode
        self.seat, self._paid = self._chosen_seat or 0, 0.0
        self._bots: dict[int, Bot] | None = None
        self._illegal_moves = 0
        self.actions, self.labels = numbering.actions, numbering.labels
        self.action_space = Actions(len(self.actions))
        self.observation_space = gymnasium.spaces.Box(-LARGEST, LARGEST, (numbering.size,), np.float32)
        self.spec = EnvSpec(
            f"gamecore/{self._episode.state.name}-v0", "gamecore.study:gym_env", kwargs=arguments
        )

    @property
    def game(self) -> Game:
        return self._episode.game

    def parts(self, observation: Vector) -> dict[str, Vector]:
        """Return the named pieces of an observation."""
        return self.numbering.split(observation)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._mask().view(np.bool_)

    def _mask(self) -> NDArray[np.int8]:
        is_asked = self._episode.state.to_move == self.seat
        return self.numbering.mask(self._episode.legal_actions() if is_asked else ())

    def _let_bots_move(self) -> None:
        episode = self._episode
        assert self._bots is not None
        while (seat := episode.state.to_move) not in (None, self.seat):
            rng = seeded(episode.seed, "bot", episode.move_number)
            episode.play(self._bots[seat].choose(Observation(episode.state), rng))

    def _standing(self, state: State) -> float:
        """Return what the rewards of the episode so far add up to."""
        if self._reward == "win":
            return rewards(state)[self.seat]
        totals = self.numbering.totals(state.seen_by(self.seat))
        own = totals.pop(self.seat)
        return own - sum(totals) / len(totals) if totals and self._reward == "lead" else own

    def _shown(self) -> tuple[Vector, dict[str, Any]]:
        state = self._episode.state
        info: dict[str, Any] = {"action_mask": self._mask(), "seat": self.seat}
        if state.is_over:
            info |= {"score": state.scores()[self.seat].total, "won": self.seat in state.winners()}
        if self.render_mode == "human":
            self.render()
        return self.numbering.observe(state, self.seat), info

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Begin the game of `seed`, which also decides the learner's seat and later games that have none."""
        seed = None if seed is None else whole_number("The seed", seed)
        super().reset(seed=seed)
        players = self.numbering.players
        for _ in range(MOST_IDLE_GAMES):
            self._episode, seed = self._episodes.begin(seed), None
            self.seat = (
                int(self.np_random.integers(players)) if self._chosen_seat is None else self._chosen_seat
            )
            bots = enumerate(self._opponents, self.seat + 1)
            self._bots, self._paid = {seat % players: deepcopy(bot) for seat, bot in bots}, 0.0
            self._let_bots_move()
            if not self._episode.state.is_over:
                return self._shown()
        raise GameError("These games end before the learner has anything to decide.")

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """Make a move, and let the bots answer.

        Gymnasium's tools may send any action, so a random move replaces an illegal one.
        `info["illegal"]` then gives the rule.
        """
        episode, fault = self._episode, {}
        if self._bots is None or episode.state.is_over:
            raise NotReset("No game is under way. Call reset() first.")
        if episode.state.to_move != self.seat:
            raise GameError("It is not the learner's turn: env.game was changed. Call reset().")
        move, legal = self.numbering.action(action), episode.legal_actions()
        if move not in legal:
            fault = {"illegal": str(Game(episode.state.copy(), 0, [], manual=False).why_not(move))}
            move = legal[self.np_random.integers(len(legal))]
            self._illegal_moves += 1
            if self._illegal_moves == MOST_ILLEGAL:
                said = f"{MOST_ILLEGAL} illegal moves have been replaced by random ones."
                warnings.warn(f"{said} Choose among those of env.action_masks().", GameWarning, stacklevel=2)
        episode.play(move)
        self._let_bots_move()
        earlier, self._paid = self._paid, self._standing(episode.state)
        observation, info = self._shown()
        return observation, float(self._paid - earlier), episode.state.is_over, False, info | fault

    def render(self) -> Any:
        if self.render_mode == "human":
            print(repr(self.game))
            return None
        return repr(self.game)
