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


def _field_names(info: Any) -> set[str]:
    """Return the field names of a type and of all that it contains."""
    fields = getattr(info, "fields", ())
    inner = [field.type for field in fields] + list(getattr(info, "types", ()))
    inner += [getattr(info, name) for name in ("item_type", "value_type") if hasattr(info, name)]
    return {field.encode_name for field in fields}.union(*map(_field_names, inner))


def decode(
    data: object, shape: type[Decoded], what: str, error: type[GameError] = GameError, strict: bool = True
) -> Decoded:
    """Convert `data` to `shape`, or raise `error` saying where in `what` it does not fit."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as cause:
        problem, _, where = str(cause).partition(" - at ")
        if stray := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
            problem = unknown("name", stray[1], sorted(_field_names(msgspec.inspect.type_info(shape))))
        else:
            problem = problem[:200].replace("Object missing required field", "Missing") + "."
            for technical, plain in _PLAIN_TYPES.items():
                problem = problem.replace(technical, plain)
        where = where.replace("`", "").replace("$.", "").replace("$", "")[:100]
        raise error(f"{what}{f', at {where}' if where else ''}: {problem}") from None
