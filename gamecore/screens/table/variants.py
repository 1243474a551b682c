"""The controls for a game's optional rules, in the form for a new game and in a shared table's lobby."""

from typing import Any

import msgspec
from markupsafe import Markup

from gamecore.engine.game import Game
from gamecore.engine.options import number_options, switch_options
from gamecore.engine.words import Words
from gamecore.errors import GameError
from gamecore.numerals import readings
from gamecore.screens.controls import Fields, chosen, labelled, select, text_box, tick_box
from gamecore.screens.markup import tag
from gamecore.screens.table.notices import value_label
from gamecore.teaching.rulebook import option_label, rulebook


def option_fields(game: Game) -> dict[str, str]:
    options = msgspec.structs.asdict(game.history.state.options)
    return {f"new.{key}": "" if value is False else str(value) for key, value in options.items()}


def _number(fields: Fields, option: str, words: Words) -> int:
    values = [*readings(fields.get(f"new.{option}", "")).values()]
    if len({*values}) != 1 or values[0] != int(values[0]):
        raise GameError(words("trouble.not_whole", option=option_label(option, words)))
    return int(values[0])


class Variants:
    """Those of a game like `game`, for so many players."""

    def __init__(self, game: Game, players: int) -> None:
        self._name, options = game.name, game.history.state.options
        self._numbers, self._switches = number_options(options), switch_options(options)
        choices = game.definition.option_choices(players)
        self._choices = {option: {str(value): value for value in choices[option]} for option in choices}

    def rows(self, fields: Fields, words: Words, send: str | None = None) -> list[Markup]:
        rows, book = [], rulebook(self._name, words.lang)
        for option in (*self._choices, *self._numbers, *self._switches):
            field, label = f"new.{option}", option_label(option, words)
            if option in self._switches:
                control = tick_box(fields, field, label, send=send)
            elif option in self._numbers:
                control = labelled(label, text_box(fields, field, send=send, size=5, inputmode="numeric"))
            else:
                values = self._choices[option]
                labels = {text: value_label(option, value, words) for text, value in values.items()}
                control = labelled(label, select(fields, field, labels, send=send))
            rules = [tag("p", rule.text) for rule in book.values() if rule.option == option]
            opener = tag("summary", "?", aria_label=words("form.explain", option=label))
            rows.append(tag("div.gc-variant", control, bool(rules) and tag("details", opener, rules)))
        return rows

    def read(self, fields: Fields, words: Words) -> dict[str, Any]:
        listed = {
            name: values[chosen(fields, f"new.{name}", values)] for name, values in self._choices.items()
        }
        numbers = {name: _number(fields, name, words) for name in self._numbers}
        return listed | numbers | {name: bool(fields.get(f"new.{name}")) for name in self._switches}
