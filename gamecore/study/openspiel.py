"""Importing this registers every game with OpenSpiel, as `gamecore_<name>`."""

import json
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

import msgspec
import numpy as np

from gamecore.engine import State
from gamecore.engine.decoding import unboxed, whole_number
from gamecore.engine.definition import find_definition
from gamecore.engine.game import Game
from gamecore.engine.positions import fresh_state, read_position, write_position
from gamecore.errors import GameError
from gamecore.registry import GAMES
from gamecore.study.extras import require
from gamecore.study.numbering import LARGEST, Numbering, rewards
from gamecore.study.recall import Digests, Trail

pyspiel = require("pyspiel", "openspiel", "OpenSpiel")

PREFIX = "gamecore_"
LONGEST_GAME = 10**7  # Every game ends, but the rules give no useful bound.


def _parameters(options: Any) -> dict[str, Any]:
    """OpenSpiel has no None, so an empty text stands for it."""
    return {name: "" if value is None else value for name, value in msgspec.to_builtins(options).items()}


def _game_type(name: str, solo: bool = False) -> Any:
    state_type, kinds = GAMES.find(name), pyspiel.GameType
    information = kinds.Information
    return kinds(
        short_name=PREFIX + name,
        long_name=f"{name.title()} (gamecore)",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information.IMPERFECT_INFORMATION
        if state_type.has_secrets
        else information.PERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if solo else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=state_type.player_counts[-1],
        min_num_players=state_type.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(state_type.options_type()),
    )


@lru_cache(maxsize=16)
def _opening(state_type: type[State], options: tuple[tuple[str, Any], ...]) -> tuple[State, Numbering]:
    """Kept by class and not by name, as a notebook may define its game again."""
    start = fresh_state(
        state_type.name, {option: None if value == "" else value for option, value in options}
    )
    start.advance()
    return start, Numbering(start)


class _Held:
    """OpenSpiel deep-copies a state's fields to clone it, and pickles them to save it."""

    def __init__(self, state: State, numbering: Numbering, trail: Trail) -> None:
        self.state, self.numbering, self.trail = state, numbering, trail

    def __deepcopy__(self, memo: object) -> "_Held":
        return _Held(self.state.copy(), self.numbering, self.trail)

    def __reduce__(self) -> tuple[Any, ...]:
        return _held_at, (write_position(self.state), self.trail.digests())


def _held_at(position: dict[str, Any], digests: Digests | None = None) -> _Held:
    state = read_position(position, position["game"])
    state.advance()
    numbering = _opening(type(state), tuple(sorted(_parameters(state.options).items())))[1]
    return _Held(state, numbering, Trail.starting(state.copy(), digests))


class SpielState(pyspiel.State):  # type: ignore[misc, name-defined]
    def __init__(self, game: "SpielGame") -> None:
        super().__init__(game)
        self.held = _Held(game.start.copy(), game.numbering, Trail.starting(game.start))

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        """Return a state that `player_id` cannot tell from this one, made from that seat's view alone.

        Its `history()` is empty, since the true one names the cards that were dealt.
        """
        held = self.held
        seat = whole_number("player_id", player_id, 0, held.numbering.players - 1)
        world = held.state.seen_by(seat)
        world.deal_secrets(Random(probability_sampler()))
        twin: SpielState = self.get_game().new_initial_state()
        twin.held = _Held(world, held.numbering, held.trail.dealt_again(world.copy(), seat))
        return twin

    def position(self) -> dict[str, Any]:
        """Return the referee's position, for `gc.new_game(name, position=...)`."""
        return write_position(self.held.state)

    def current_player(self) -> int:
        state = self.held.state
        if state.to_move is not None:
            return state.to_move
        return int(pyspiel.PlayerId.TERMINAL if state.is_over else pyspiel.PlayerId.CHANCE)

    def _legal_actions(self, player: int) -> list[int]:
        numbers = self.held.numbering.numbers
        return sorted(numbers[action] for action in self.held.state.legal_actions())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbers = self.held.numbering.numbers
        return sorted((numbers[action], chance) for action, chance in self.held.state.chance_outcomes())

    def _apply_action(self, number: int) -> None:
        state, action = self.held.state, self.held.numbering.action(number)
        if action not in state.legal_actions():
            Game(state.copy(), 0, [], manual=True).play(action)  # Raises, with the rule.
        state.apply(action)
        self.held.trail = Trail(self.held.trail, action)

    def _action_to_string(self, player: int, number: int) -> str:
        return str(self.held.numbering.action(number))

    def is_terminal(self) -> bool:
        return self.held.state.is_over

    def returns(self) -> list[float]:
        return rewards(self.held.state)

    def __str__(self) -> str:
        return json.dumps(self.position(), sort_keys=True)


class _Observer:
    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self.tensor = np.zeros(numbering.size, np.float32)
        self.dict = numbering.split(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = self._numbering.observe(state.held.state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        return _view(state, player)


class _Recaller:
    """An information state has no tensor: none of a fixed size could hold a whole game."""

    tensor, dict = None, {}  # type: ignore[var-annotated]

    def set_from(self, state: SpielState, player: int) -> None:
        pass

    def string_from(self, state: SpielState, player: int) -> str:
        return _view(state, player, recall=state.held.trail.digests()[player])


def _view(state: SpielState, player: int, **more: str) -> str:
    seen = write_position(state.held.state.seen_by(player))
    return json.dumps({"seat": player, **more, **seen}, sort_keys=True)


class SpielGame(pyspiel.Game):  # type: ignore[misc, name-defined]
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        chosen = _parameters(GAMES.find(self.name).options_type()) | (params or {})
        self.start, self.numbering = _opening(GAMES.find(self.name), tuple(sorted(chosen.items())))
        players, actions = self.numbering.players, len(self.numbering.actions)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions,
            max_chance_outcomes=actions,  # Decisions and draws share one numbering.
            num_players=players,
            min_utility=-LARGEST if players == 1 else -1 / (players - 1),
            max_utility=LARGEST if players == 1 else 1.0,
            utility_sum=None if players == 1 else 0.0,
            max_game_length=LONGEST_GAME,
        )
        super().__init__(_game_type(self.name, solo=players == 1), info, params or {})

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | _Recaller | None:
        """Offer one seat's view, with or without its past. Any other kind would be false, or leak."""
        if params:
            raise GameError("These games' observations take no parameters.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_view = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not is_view:
            return None
        return _Recaller() if kind.perfect_recall else _Observer(self.numbering)

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.name, self.get_parameters())


_classes: dict[str, type] = {}  # Kept, as OpenSpiel would otherwise free them after Python has shut down.


def _register(name: str) -> None:
    if name not in _classes:
        _classes[name] = type(f"{name.title()}Game", (SpielGame,), {"name": name})
        pyspiel.register_game(_game_type(name), _classes[name])


def _loaded(name: str, parameters: dict[str, Any]) -> Any:
    _register(name)
    return pyspiel.load_game(PREFIX + name, parameters)


def spiel_game(name: str, players: int | None, options: dict[str, Any]) -> Any:
    start = fresh_state(name, options if players is None else options | {"players": unboxed(players)})
    return _loaded(start.name, _parameters(start.options))


for _name in GAMES.names():
    if find_definition(_name).features:
        _register(_name)
