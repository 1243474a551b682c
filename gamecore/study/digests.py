"""A digest of a user's bots and measure, which says when a sample of stored games is not proof enough."""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from types import CodeType, FunctionType

MOST_PARTS = 100_000


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _inside(thing: object) -> Iterable[object]:
    """Of the globals that a function names, a list or a dictionary may be a cache, so it is left out."""
    match thing:
        case CodeType():
            return thing.co_code, *thing.co_names, *thing.co_consts
        case FunctionType():
            named = [thing.__globals__.get(name) for name in _names(thing.__code__)]
            own = [each for each in named if getattr(each, "__module__", None) == thing.__module__]
            constants = [each for each in named if isinstance(each, int | float | str | tuple)]
            return thing.__code__, thing.__defaults__, *constants, *filter(callable, own)
        case partial():
            return thing.func, thing.args, thing.keywords
        case type():
            own = [base for base in thing.__mro__ if base.__module__ == thing.__module__]
            return [part for base in own for name, part in vars(base).items() if not name.startswith("__")]
        case Mapping():
            return *thing, *thing.values()
        case list() | tuple():
            return thing
        case set() | frozenset():
            return sorted(each for each in thing if isinstance(each, str))
    settings = {name: value for name, value in getattr(thing, "__dict__", {}).items() if name[:1] != "_"}
    return type(thing), *settings.values(), getattr(thing, "__func__", None)


def digest_of(things: Iterable[object]) -> str:
    """A comment changes nothing. What this overlooks is left to the sample, and a false alarm costs time."""
    found, waiting = hashlib.sha256(), list(things)
    seen: dict[int, object] = {}  # It keeps them alive, so that no id is used twice.
    while waiting and len(seen) < MOST_PARTS:
        if isinstance(thing := waiting.pop(), int | float | str | bytes | None):
            found.update(repr(thing).encode())
        elif "numpy" in sys.modules and isinstance(thing, sys.modules["numpy"].ndarray):
            found.update(b"" if thing.dtype.hasobject else thing.tobytes())
        elif id(thing) not in seen:
            seen[id(thing)] = thing
            waiting += _inside(thing)
    return found.hexdigest()[:16]
