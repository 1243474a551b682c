"""What the atlas has to say, kept as data until someone asks for it in English or Italian."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from gamecore.errors import GameError, MapError, unknown
from gamecore.registry import DATA

LANGUAGES = ("en", "it")
LISTED = 6  # How many names a sentence lists before it trails off.


@cache
def templates(folder: Path, lang: str) -> dict[str, Any]:
    if lang not in LANGUAGES:
        raise GameError(unknown("language", lang, LANGUAGES))
    return tomllib.loads((folder / f"{lang}.toml").read_text(encoding="utf-8"))


def number(value: float, lang: str = "en") -> str:
    """Write a cost as people do: 3 and not 3.0, and with a decimal comma in Italian."""
    if value == float("inf"):
        return "∞"
    text = f"{value:.6f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if lang == "it" else text


class Note:
    """One sentence. Its values may be numbers, text, other notes, or lists of these."""

    def __init__(self, key: str, **values: object) -> None:
        self.key = key
        self.values = values

    def text(self, lang: str = "en") -> str:
        template = templates(DATA / "maps", lang)[self.key]
        if isinstance(template, list):
            template = template[0 if self.values["n"] == 1 else 1]
        return str(template).format(**{name: _worded(value, lang) for name, value in self.values.items()})

    def __repr__(self) -> str:
        return self.text()


def _worded(value: object, lang: str) -> str:
    if isinstance(value, Note):
        return value.text(lang)
    if isinstance(value, float):
        return number(value, lang)
    if isinstance(value, list | tuple):
        rest = ", …" if len(value) > LISTED else ""
        return ", ".join(_worded(item, lang) for item in value[:LISTED]) + rest
    text = str(value)
    return text if len(text) <= 120 else text[:119] + "…"


def sentences(notes: Iterable[Note], lang: str = "en", separator: str = " ") -> str:
    return separator.join(note.text(lang) for note in notes)


def fault(key: str, **values: object) -> MapError:
    """Return an error that reads in English, and that `explain` can also put into Italian."""
    return MapError(Note(key, **values))


def explain(error: Exception, lang: str) -> str:
    cause = error.args[0] if error.args else None
    return cause.text(lang) if isinstance(cause, Note) else str(error)
