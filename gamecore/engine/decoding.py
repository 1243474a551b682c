"""Turns users' plain data into typed values, with errors that they can act on."""

import re
from typing import Any, TypeVar

import msgspec

from gamecore.errors import GameError, unknown

Decoded = TypeVar("Decoded")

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
    return [m for info in found for m in members(info.key_type)] if path.startswith("`key`") else found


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
        return msgspec.convert(data, shape, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as cause:
        problem, _, where = str(cause).partition(" - at ")
        problem = _in_plain_words(problem, _type_at(shape, where))
        where = where.removeprefix("`key` in ").replace("`", "").replace("$.", "").replace("$", "")[:100]
        raise error(f"{what}{f', at {where}' if where else ''}: {problem}") from None
