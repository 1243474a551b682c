"""The two languages, and the messages in the `en.toml` and `it.toml` of data folders."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any

from gamecore.errors import GameError, unknown

LANGUAGES = {"en": "English", "it": "Italiano"}
_LANGUAGE_NAMES = {"english": "en", "inglese": "en", "italian": "it", "italiano": "it"}


def language(lang: str) -> str:
    """Return "en" or "it" for the usual ways to ask for them, such as "IT" or "it_IT"."""
    word = str(lang).strip().casefold().replace("-", "_").partition("_")[0]
    code = _LANGUAGE_NAMES.get(word, word)
    if code not in LANGUAGES:
        raise GameError(unknown("language", lang, LANGUAGES))
    return code


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def read_messages(folders: tuple[Path, ...], lang: str) -> dict[str, Any]:
    """Return the messages of `folders`; a later folder overrides an earlier one."""
    messages: dict[str, Any] = {}
    for file in (folder / f"{lang}.toml" for folder in folders):
        if file.is_file():
            messages.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return messages


@lru_cache(maxsize=8192)
def _parsed(message: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return [*Formatter().parse(message)]


class Messages(Formatter):
    """Fills in one language's messages. A subclass says in `format_field` how values are worded.

    A message is a format string, or the singular and the plural for the value `n`. A key with no
    message is its own message.
    """

    def __init__(self, lang: str, folders: Sequence[Path]) -> None:
        self.lang = language(lang)
        self._messages = read_messages(tuple(folders), self.lang)

    def __call__(self, key: str, /, **values: Any) -> str:
        message = self._messages.get(key, key)
        if isinstance(message, list):
            message = message[0 if values["n"] in (1, -1) else 1]
        text = ""
        for literal, name, spec, conversion in _parsed(message):
            if name is None:
                text += literal
            elif conversion or name not in values or "{" in (spec := spec or ""):
                return self.vformat(message, (), values)  # It knows the whole syntax, but is slow.
            else:
                text += literal + self.format_field(values[name], spec)
        return text

    def has(self, key: str) -> bool:
        return key in self._messages

    def get(self, key: str, default: str = "") -> str:
        """Return a message that takes no values, or `default` if there is none."""
        return self(key) if key in self._messages else default
