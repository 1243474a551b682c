"""What the student's pages and the teacher's have in common."""

import re

from markupsafe import Markup

from gamecore.engine.words import Phrase, Words
from gamecore.screens.markup import button, joined, tag
from gamecore.screens.prose import rich
from gamecore.teaching.exercises.model import VERBATIM
from gamecore.teaching.exercises.sheet import Sheet


def notice(kind: str, *text: object, is_news: bool = True) -> Markup:
    return tag(f"p.ex-notice.ex-{kind}", *text, role="status", data_reveal=is_news, data_key=kind)


def confirmation(words: Words, about: str, yes: str, no: str) -> Markup:
    """Ask before deleting. `yes` and `no` are commands."""
    answers = (
        button("gc-plain", no, words("desk.erase_no")),
        button("gc-plain", yes, words("desk.erase_yes"), data_once=True),
    )
    return joined(notice("wrong", words(about)), tag("div.ex-buttons", answers))


def explained(label: str, control: Markup, note: str) -> Markup:
    return tag("label.ex-field", tag("b", label), control, tag("small", note))


def written(sheet: Sheet, phrase: Phrase, lang: str) -> object:
    """Return a question or a step of a solution. A teacher's own may hold formulas."""
    return rich(sheet.say(phrase, lang)) if phrase.key == VERBATIM else sheet.say(phrase, lang)


def file_name(game: str, words: Words, what: str, *about: object) -> str:
    """Return the name of a download, without its ending."""
    name = " ".join(map(str, (game, words(f"file.{what}"), *about)))
    return re.sub(r"\W+", "-", name).strip("-")[:100]
