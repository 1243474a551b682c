"""Positions: states as readable dictionaries. The engine does the envelope, and each game its pieces."""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from typing import Any, TypeVar

import msgspec

from gamecore.engine.agenda import Step
from gamecore.engine.cells import renumbered
from gamecore.engine.decoding import check_bounds, decode, unboxed
from gamecore.engine.definition import find_definition
from gamecore.engine.state import State
from gamecore.engine.tables import checked_overrides, without_blanks
from gamecore.errors import GameError, PositionError, brief, unknown
from gamecore.registry import GAMES

Listed = TypeVar("Listed")

FORMAT = 1
ENVELOPE = ("game", "format", "options", "components", "names", "agenda")


def fresh_state(game: str, options: Mapping[str, Any], components: object = None) -> State:
    """Return a game as it comes out of the box, with its set-up still on the agenda."""
    state_type: type[State] = GAMES.find(game)
    for option in options:
        if option not in (known := state_type.options_type.__struct_fields__):
            raise GameError(unknown("option", option, known))
    check_bounds(options, "An option")
    chosen = decode(
        {key: unboxed(value) for key, value in options.items()}, state_type.options_type, "Options"
    )
    counts = state_type.player_counts
    if chosen.players not in counts:
        title = state_type.name.title()
        raise GameError(f"{title} is for {counts[0]} to {counts[-1]} players, not {brief(chosen.players)}.")
    given = {} if components is None else checked_overrides(find_definition(game).schema, components)
    try:
        return state_type(chosen, without_blanks(given))
    except GameError as error:
        raise renumbered(error, given) from error.__cause__


def write_position(state: State) -> dict[str, Any]:
    position = {
        "game": state.name,
        "format": FORMAT,
        "options": state.write_options(),
        **({"components": state.overrides} if state.overrides else {}),
        **state.write_pieces(),
        "agenda": state.agenda[::-1],
    }
    return as_json(position)


def _plain_number(value: object) -> object:
    if (plain := unboxed(value)) is value:
        raise GameError(
            f"A position cannot hold {brief(value)}. "
            "Use numbers, text, and lists, tuples, sets or dictionaries of them."
        )
    return plain


def as_json(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return `data` as a file would give it back: sharing nothing with the state, with lists for tuples."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(data, enc_hook=_plain_number))
    return plain


def _check_envelope(position: Mapping[str, Any], game: str) -> None:
    if not isinstance(named := position.get("game", game), str) or named.casefold() != game.casefold():
        raise PositionError(f"This is a position of {brief(position['game'])}, not of {game!r}.")
    version = decode(position.get("format", FORMAT), int, "Position, at format", PositionError)
    if version != FORMAT:
        advice = " Update gamecore to open it." if version > FORMAT else ""
        raise PositionError(
            f"The position has format {version}; this gamecore reads format {FORMAT}.{advice}"
        )


def merged_options(position: Mapping[str, Any], game: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options of a game that starts from `position`."""
    own = decode(position.get("options", {}), dict[str, Any], "Position, at options", PositionError)
    check_bounds(options, "An option")
    for option, value in options.items():
        if own.setdefault(option, value) != value:
            raise PositionError(f"The position has {option}={brief(own[option])}, not {brief(value)}.")
    if isinstance(seats := position.get("players"), list | tuple):
        own.setdefault("players", max(len(seats), GAMES.find(game).player_counts[0]))
    return own


def read_position(
    position: object, game: str, options: Mapping[str, Any] | None = None, components: object = None
) -> State:
    """Return the state that a whole or partial position describes, before its agenda has run."""
    if not isinstance(position, Mapping):
        raise PositionError(f"A position is a dictionary, as game.position() returns; got {brief(position)}.")
    check_bounds(position, "The position", PositionError)
    state_type: type[State] = GAMES.find(game)
    _check_envelope(position, state_type.name)
    merged = merged_options(position, game, options or {})
    if components is not None and "components" in position:
        raise PositionError("The position carries its own components, so components= cannot be given too.")
    state = fresh_state(game, merged, position.get("components", components))
    agenda: list[Step] | None = None
    if "agenda" in position:
        any_step: Any = reduce(operator.or_, state.step_types)
        agenda = decode(position["agenda"], list[any_step], "Position's agenda", PositionError)
    state.read_pieces({key: value for key, value in position.items() if key not in ENVELOPE}, agenda)
    state.check()
    return state


def require(holds: object, problem: str, fault: str = "", **values: object) -> None:
    """Refuse a position of which `holds` is false. The editor words `fault` and `values` in any language."""
    if not holds:
        raise PositionError(problem, fault, **values)


def require_known(kind: str, names: Iterable[Any], known: Collection[Any]) -> None:
    for name in names:
        if name not in known:
            raise PositionError(unknown(kind, name, map(str, known)))


def for_every_seat(state: State, listed: list[Listed], unlisted: Callable[[], Listed]) -> list[Listed]:
    """Return the players that a position lists, and then `unlisted()` for each seat that it leaves out."""
    seats = state.options.players
    require(len(listed) <= seats, f"The position lists {len(listed)} players in a game for {seats}.")
    return listed + [unlisted() for _ in range(seats - len(listed))]
