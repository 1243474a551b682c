"""Tells whether a bot, or a user's own game, is the one that played before, in this process or another.

A pickle cannot: its bytes differ from one process to the next.
"""

import ast
import dis
import hashlib
import inspect
import sys
import sysconfig
import textwrap
from collections import deque
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import islice
from random import Random
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})
DEEPEST = 36  # What lies deeper is described afterwards, so that Python's stack suffices.
MOST_DEFERRED = 10_000
LONGEST_TEXT = 20_000
CACHED_FUNCTION = type(lru_cache(len))
_TELLING_DUNDERS = ("__init__", "__post_init__", "__call__")
_drifted: dict[str, str] = {}  # From the code that a thing had after playing to the one it had before.


def is_users_own(module: str) -> bool:
    """Whether a module is a notebook, a script or a file beside them, and not something installed."""
    if module.partition(".")[0] in ("gamecore", *sys.stdlib_module_names):
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return module == "__main__" or not (file.startswith(_LIBRARIES) or "site-packages" in file)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _function(function: FunctionType) -> list[Any]:
    codes = list(_codes(function.__code__))
    try:  # The source is the same under every version of Python, and this form of it has no comments.
        body: Any = ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(function))))
    except (OSError, SyntaxError):
        body = [
            (code.co_code, code.co_names, [c for c in code.co_consts if not isinstance(c, CodeType)])
            for code in codes
        ]
    names = {op.argval for code in codes for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"}
    # A module's lower-case data are mostly caches, which change without changing the bot.
    used = {
        name: value
        for name in names
        if (value := function.__globals__.get(name)) is not None
        and (function.__module__ == "__main__" or name.isupper() or callable(value))
    }
    enclosed = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # A variable that has no value yet.
            enclosed.append(cell.cell_contents)
    return [body, function.__defaults__, function.__kwdefaults__, used, enclosed]


def _members(kind: type) -> dict[str, Any]:
    return {
        name: member
        for name, member in vars(kind).items()
        if name in _TELLING_DUNDERS or not name.startswith(("__", "_abc_"))
    }


def _without_caches(attributes: Any, kind: type) -> Any:
    """Leave out what an object only remembers, as a NetworkX graph does once it has been looked at."""
    if not isinstance(attributes, dict):
        return attributes
    return {
        name: value
        for name, value in attributes.items()
        if not (str(name).startswith("__") or isinstance(getattr(kind, str(name), None), cached_property))
    }


def _parts(value: Any) -> Any:
    """Return simpler values that stand for `value`."""
    if isinstance(value, type):
        own = [_members(base) for base in value.__mro__ if is_users_own(base.__module__)]
        return [value.__name__, own, *getattr(value, "__struct_defaults__", ())]
    if isinstance(value, FunctionType):
        return _function(value) if is_users_own(value.__module__ or "") else value.__qualname__
    if isinstance(value, CACHED_FUNCTION):
        return value.__wrapped__
    if isinstance(value, cached_property):
        return value.func
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, staticmethod | classmethod | property):
        return value.fget if isinstance(value, property) else value.__func__
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, Random):
        return "a generator"
    if hasattr(value, "tolist"):  # An array of weights.
        return value.tolist()
    try:
        return [type(value), *(_without_caches(part, type(value)) for part in value.__reduce_ex__(2)[1:3])]
    except Exception:  # It cannot be pickled, and says so in its own way.
        return [type(value), getattr(value, "__dict__", None)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


class _Description:
    """Describes each object once, however many others refer to it."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}  # The object is kept, so that its id stays its own.
        self._deferred: list[object] = []

    def whole(self, value: object) -> str:
        self._deferred.append(value)
        return "".join(self._text(part, 0) for part in islice(self._deferred, MOST_DEFERRED))

    def _text(self, value: Any, depth: int) -> str:
        if value is None or isinstance(value, str | bytes | int | float):
            return repr(value)
        if id(value) not in self._known:
            if depth > DEEPEST:
                self._deferred.append(value)
                return "…"
            self._known[id(value)] = value, "…"
            text = self._spelt_out(value, depth + 1)
            self._known[id(value)] = value, text if len(text) <= LONGEST_TEXT else _digest(text)
        return self._known[id(value)][1]

    def _spelt_out(self, value: Any, depth: int) -> str:
        if isinstance(value, list | tuple | deque):
            text = f"[{','.join(self._text(item, depth) for item in value)}]"
        elif isinstance(value, Mapping):
            items = sorted(value.items(), key=lambda item: self._text(item[0], depth))
            text = f"{{{','.join(sorted(self._text(item, depth) for item in items))}}}"
        elif isinstance(value, Set):
            text = f"{{{','.join(sorted(self._text(item, depth) for item in value))}}}"
        else:
            return self._text(_parts(value), depth)
        # A named tuple, say, has methods as well as items.
        return text + self._text(type(value), depth) if is_users_own(type(value).__module__) else text


def fingerprint(thing: object) -> str:
    """Return a short code that changes with a thing's settings, its code, and the values that this uses."""
    code = _digest(_Description().whole(thing))
    return _drifted.get(code, code)


def still_the_same(thing: object, code: str) -> None:
    """Note that `thing` has just played: what it put in a shared cache or counter makes it no other."""
    if (now := fingerprint(thing)) != code:
        _drifted[now] = code
