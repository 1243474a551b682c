"""Tells whether a bot is the one that played before, in this process or another.

A pickle cannot: its bytes differ from one process to the next.
"""

import ast
import dis
import hashlib
import inspect
import sys
import sysconfig
import textwrap
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from functools import partial
from random import Random
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})
DEEPEST = 36
_drifted: dict[str, str] = {}  # From the code that a bot had after playing to the one it had before.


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
        if name in ("__init__", "__call__") or not name.startswith(("__", "_abc_"))
    }


def _parts(value: Any) -> Any:
    """Return simpler values that stand for `value`."""
    if isinstance(value, type):
        own = [_members(base) for base in value.__mro__ if is_users_own(base.__module__)]
        return [value.__name__, own]
    if isinstance(value, FunctionType):
        return _function(value) if is_users_own(value.__module__ or "") else value.__qualname__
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
        return [type(value), *value.__reduce_ex__(2)[1:3]]
    except Exception:  # It cannot be pickled, and says so in its own way.
        return [type(value), getattr(value, "__dict__", None)]


def _text(value: Any, within: tuple[int, ...]) -> str:
    if value is None or isinstance(value, str | bytes | int | float):
        return repr(value)
    if id(value) in within or len(within) > DEEPEST:
        return "…"
    within += (id(value),)
    if isinstance(value, list | tuple):
        return f"[{','.join(_text(item, within) for item in value)}]"
    if isinstance(value, Mapping | Set):
        items = value.items() if isinstance(value, Mapping) else value
        return f"{{{','.join(sorted(_text(item, within) for item in items))}}}"
    return _text(_parts(value), within)


def fingerprint(bot: object) -> str:
    """Return a short code that changes with a bot's settings, its own code, and the values that this uses."""
    code = hashlib.sha256(_text(bot, ()).encode(errors="replace")).hexdigest()[:12]
    return _drifted.get(code, code)


def still_the_same(bot: object, code: str) -> None:
    """Note that `bot` has just played: what it put in a shared cache or counter makes it no other bot."""
    if (now := fingerprint(bot)) != code:
        _drifted[now] = code
