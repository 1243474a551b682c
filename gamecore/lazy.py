"""Lets a package offer a name whose module is imported only on first use."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any


def on_demand(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """Return a `__getattr__` for `package`. A home is "module" or "module:name", within the package."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module, _, member = homes[name].partition(":")
        return resolve_name(f"{package}.{module}:{member}")

    return find
