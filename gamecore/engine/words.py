"""Puts keys and values into English or Italian, from the `en.toml` and `it.toml` of data folders.

A message is a format string whose format specs choose words:

    {who:player}   the name of a seat
    {n:weeks}      a count, from `count.weeks = ["{n} week", "{n} weeks"]`
    {place:name}   the name of a component, from the game's glossary or from `name.<id>`
    {place:in}     `in.<id>`, or else `in.other` filled with {id}: how Italian gets its prepositions

A list is worded item by item and joined with "and". A key with no message is its own message, so a
small game can do without message files.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from gamecore.messages import Messages
from gamecore.registry import DATA

_COMMON = DATA / "engine", DATA / "ui"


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


class Words(Messages):
    """One language's way of saying things. It returns plain text: escape it before it goes in a page."""

    def __init__(
        self,
        lang: str = "en",
        folders: Sequence[Path] = (),
        glossary: Glossary | None = None,
        names: Sequence[str] = (),
    ) -> None:
        super().__init__(lang, (*_COMMON, *folders))
        self._glossary = glossary or {}
        self._names = names

    def title(self, game: str) -> str:
        return self.get("title", game.title())

    def player(self, seat: int) -> str:
        return self._names[seat] if seat < len(self._names) and self._names[seat] else self(f"player.{seat}")

    def name(self, component: str) -> str:
        entry = self._glossary.get(component)
        if entry is None:
            return str(self._messages.get(f"name.{component}", component))
        return self(entry.key, **entry.values) if isinstance(entry, Phrase) else entry[self.lang]

    def count(self, number: float, unit: str) -> str:
        return self(f"count.{unit}", n=number)

    def join(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return items[0] if items else self("list.empty")
        return self("list.and", first=", ".join(items[:-1]), last=items[-1])

    def listed(self, items: Iterable[object]) -> str:
        return ", ".join(map(str, items))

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
