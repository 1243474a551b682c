"""Puts keys and values into English or Italian, from the `en.toml` and `it.toml` of data folders.

A message is a format string whose format specs choose words:

    {who:player}   the name of a seat
    {n:weeks}      a count, from `count.weeks = ["{n} week", "{n} weeks"]`
    {place:name}   the name of a component, from the game's glossary or from `name.<id>`
    {place:in}     `in.<id>`, or else `in.other` filled with {id}: how Italian gets its prepositions

A list is worded item by item and joined with "and". A key with no message is its own message, so a
small game can do without message files.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from gamecore.errors import GameError, unknown
from gamecore.registry import DATA

LANGUAGES = {"en": "English", "it": "Italiano"}
_LANGUAGE_NAMES = {"english": "en", "inglese": "en", "italian": "it", "italiano": "it"}


def language(lang: str) -> str:
    """Return "en" or "it" for the usual ways to ask for them, such as "IT" or "it_IT"."""
    word = str(lang).strip().casefold().replace("-", "_").partition("_")[0]
    code = _LANGUAGE_NAMES.get(word, word)
    if code not in LANGUAGES:
        raise GameError(unknown("language", lang, LANGUAGES))
    return code


class Phrase:
    """A message and its values, not yet in any language."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.values) == (other.key, other.values)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, {self.values})"


# What a component is called: a phrase, or its name by language.
Glossary = Mapping[str, Phrase | Mapping[str, str]]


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


class Words(Formatter):
    """One language's way of saying things. It returns plain text: escape it before it goes in a page."""

    def __init__(
        self,
        lang: str = "en",
        folders: Sequence[Path] = (),
        glossary: Glossary | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self.lang = language(lang)
        self._messages = read_messages((DATA / "engine", DATA / "ui", *folders), self.lang)
        self._glossary = glossary or {}
        self._names = names

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.vformat(self._messages.get(key, key), (), values)

    def has(self, key: str) -> bool:
        return key in self._messages

    def title(self, game: str) -> str:
        return self("title") if self.has("title") else game.title()

    def player(self, seat: int) -> str:
        return self._names[seat] if seat < len(self._names) and self._names[seat] else self(f"player.{seat}")

    def name(self, component: str) -> str:
        entry = self._glossary.get(component)
        if entry is None:
            return str(self._messages.get(f"name.{component}", component))
        return self(entry.key, **entry.values) if isinstance(entry, Phrase) else entry[self.lang]

    def count(self, number: float, unit: str) -> str:
        one, many = self._messages[f"count.{unit}"]
        return self.vformat(one if number == 1 else many, (), {"n": number})

    def join(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return items[0] if items else self("list.empty")
        return self("list.and", first=", ".join(items[:-1]), last=items[-1])

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return self(value.key, **value.values)
        if isinstance(value, list | tuple):
            return self.join([self.format_field(item, format_spec) for item in value])
        if format_spec == "player":
            return self.player(value)
        if format_spec == "name":
            return self.name(value)
        if self.has(f"count.{format_spec}"):
            return self.count(value, format_spec)
        for key in (f"{format_spec}.{value}", f"{format_spec}.other"):
            if self.has(key):
                return self(key, id=value)
        if isinstance(value, float):
            return format(value, format_spec or "g").replace(".", self("number.decimal_point"))
        return format(value, format_spec)


def capitalised(text: str) -> str:
    """Raise the first letter and, unlike `str.capitalize`, leave the others alone."""
    return text[:1].upper() + text[1:]
