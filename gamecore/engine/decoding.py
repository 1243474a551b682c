"""Turns users' plain data into typed values, with errors that they can act on."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from gamecore.errors import GameError, brief, unknown

Decoded = TypeVar("Decoded")

DEEPEST = 20  # Levels of lists and dictionaries.
MOST_VALUES = 300_000  # Room for a position with every table of components at its largest.
MOST_DIGITS = 100
_TOO_LONG = 10**MOST_DIGITS

_PLAIN_TYPES = {
    "`int`": "a whole number",
    "`float`": "a number with decimals",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a dictionary",
    "`null`": "nothing",
}


def unboxed(value: Any) -> Any:
    """Return the Python value inside a NumPy scalar, which is what tables and ranges often hand over."""
    return value.item() if getattr(value, "shape", None) == () else value


def _all_unboxed(data: Any, depth: int = DEEPEST) -> Any:
    if depth and isinstance(data, Mapping):
        return {unboxed(key): _all_unboxed(value, depth - 1) for key, value in data.items()}
    if depth and isinstance(data, list | tuple):
        return [_all_unboxed(item, depth - 1) for item in data]
    return unboxed(data)


def check_bounds(
    data: object, what: str, error: type[GameError] = GameError, most: int = MOST_VALUES
) -> None:
    """Refuse data that is too deep or too large, as data that holds itself is, or that JSON cannot hold."""
    level, count = [data], 0
    for depth in range(DEEPEST + 1):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, str):
                if not value.isascii() and re.search(r"[\ud800-\udfff]", value):
                    raise error(f"{what} holds a character that is not text, in {brief(value)}.")
            elif isinstance(value, int):
                if abs(value) >= _TOO_LONG:
                    raise error(f"{what} holds a number longer than the limit of {MOST_DIGITS} digits.")
            elif isinstance(value, list | tuple | Mapping):
                if depth == DEEPEST:
                    raise error(f"{what} nests too deeply: the limit is {DEEPEST} levels.")
                if (count := count + len(value)) > most:
                    raise error(f"{what} holds more than the limit of {most:,} values.")
                inner += [*value, *value.values()] if isinstance(value, Mapping) else value
        level = inner


def _type_at(shape: Any, path: str) -> list[Any]:
    """Return the types that the value at a path such as `$.players[0].finds` may have."""

    def members(info: Any) -> list[Any]:
        info = getattr(info, "type", info) if isinstance(info, msgspec.inspect.Metadata) else info
        return [m for member in info.types for m in members(member)] if hasattr(info, "types") else [info]

    found = members(msgspec.inspect.type_info(shape))
    for part in re.findall(r"\.(\w+)|\[", path):
        inner = [f.type for info in found for f in getattr(info, "fields", ()) if f.encode_name == part]
        inner += [getattr(i, kind) for i in found for kind in ("item_type", "value_type") if hasattr(i, kind)]
        found = [member for info in inner for member in members(info)]
    keys = [member for info in found if hasattr(info, "key_type") for member in members(info.key_type)]
    return keys if path.startswith("`key`") else found


def _in_plain_words(problem: str, types: list[Any]) -> str:
    if stray := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return unknown(
            "name", stray[1], [f.encode_name for info in types for f in getattr(info, "fields", ())]
        )
    if stray := re.fullmatch(r"Invalid enum value '(.*)'", problem, re.DOTALL):
        return unknown("value", stray[1], [value for info in types for value in getattr(info, "values", ())])
    if "matching regex" in problem:
        return "Expected an id: lower-case letters, digits and _, starting with a letter."
    problem = problem[:200].replace("Object missing required field", "Missing")
    for technical, plain in _PLAIN_TYPES.items():
        problem = problem.replace(technical, plain)
    return problem + "."


def decode(
    data: object, shape: type[Decoded], what: str, error: type[GameError] = GameError, strict: bool = True
) -> Decoded:
    """Convert `data` to `shape`, or raise `error` saying where in `what` it does not fit."""
    try:
        try:
            return msgspec.convert(data, shape, strict=strict)
        except msgspec.ValidationError as cause:
            if "got `numpy." not in str(cause):  # Rare, so other data is spared the walk.
                raise
            check_bounds(data, what, error)
            return msgspec.convert(_all_unboxed(data), shape, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as cause:
        problem, _, where = str(cause).partition(" - at ")
        problem = _in_plain_words(problem, _type_at(shape, where))
        where = where.removeprefix("`key` in ").replace("`", "").replace("$.", "").replace("$", "")[:100]
        raise error(f"{what}{f', at {where}' if where else ''}: {problem}") from None


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    number = decode(unboxed(value), int, name)
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least:,} to {most:,}"
        raise GameError(f"{name} must be {allowed}, not {brief(number)}.")
    return number
