"""What the scribe has filled in of the next entry, and the card on which they do so."""

from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

from gamecore.engine import Refusal
from gamecore.engine.definition import definition_of
from gamecore.screens import controls
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.scene import Picture, Scene, dialog, rule_chip

PREFIX = "entry."


class EntryForm:
    """It writes in a visit's fields, which outlast a reload. They hold for one position, that of `stamp`."""

    def __init__(self, fields: dict[str, str], stamp: str) -> None:
        self._fields, self._prefix = fields, f"{PREFIX}{stamp}."

    def __getitem__(self, name: str) -> str:
        return self._fields.get(self._prefix + name, "")

    def __setitem__(self, name: str, text: str) -> None:
        self._fields[self._prefix + name] = text

    def preset(self, name: str, value: object) -> None:
        self._fields.setdefault(self._prefix + name, str(value))

    def clear(self) -> None:
        for name in [name for name in self._fields if name.startswith(PREFIX)]:
            del self._fields[name]

    def number(self, name: str) -> int:
        digits = self[name].removeprefix("-")
        return int(self[name]) if digits.isascii() and digits.isdigit() and len(digits) < 4 else 0

    def numbers(self, group: str) -> dict[str, int]:
        """Return those that are named "group.something" and are not 0, in the order of their writing."""
        start = f"{self._prefix}{group}."
        names = [name.removeprefix(start) for name in self._fields if name.startswith(start)]
        return {name: n for name in names if (n := self.number(f"{group}.{name}"))}

    def chosen(self, name: str, values: Mapping[str, str]) -> str:
        return controls.chosen(self._fields, self._prefix + name, values)

    def select(self, name: str, label: str, values: Mapping[str, str], **more: Any) -> Markup:
        return controls.select(self._fields, self._prefix + name, values, aria_label=label, **more)

    def stepper(self, scene: Scene[Any], name: str, label: str, base: int, least: int, most: int) -> Markup:
        """Show `base` plus the number of this name."""
        now = base + self.number(name)

        def end(way: str, sign: str, step: int) -> Markup:
            command = f"count_by {name} {step} {least - base} {most - base}"
            named, is_spent = scene.words(f"companion.{way}", what=label), not least <= now + step <= most
            return button("gc-plain", command, sign, aria_label=named, disabled=is_spent)

        return tag("span.gc-counter", end("less", "−", -1), tag("b", now), end("more", "+", 1))


# A game's own questions. It may put rows and a dialog in the picture.
Prompter = Callable[[Scene[Any], Picture, EntryForm], None]


def seat_buttons(scene: Scene[Any], name: str, seats: Mapping[str, int | None], chosen: str) -> Markup:
    chips = (
        button(
            "gc-tool",
            f"jot {name} {value}",
            scene.words("companion.board") if seat is None else [scene.badge(seat, 16), scene.name(seat)],
            pressed=value == chosen,
        )
        for value, seat in seats.items()
    )
    return tag("div.gc-seat-picks", chips)


def objection(scene: Scene[Any], refusal: Refusal, text: str = "") -> Markup:
    reason = tag("span.gc-grow.gc-reason", text or scene.words(refusal.key, **refusal.values))
    return tag("p.gc-cited", reason, rule_chip(refusal.rule, scene.words), role="alert")


def ruled_out(scene: Scene[Any]) -> Markup:
    told = definition_of(scene.state).cardboard.ruled_out(scene.state)
    return (
        tag(
            "small.gc-note",
            scene.words("companion.ruled_out", why=" ".join(scene.words("{why}", why=each) for each in told)),
        )
        if told
        else NOTHING
    )


def entry_card(scene: Scene[Any], title: str, body: object, *foot: object, look: str = "") -> Markup:
    heading = tag("b.gc-grow", title)
    below = tag("div.gc-foot", foot) if joined(foot) else None
    return dialog(f"gc-middle.gc-tall.gc-scribe.{look}", scene.words, "jot card shut", heading, body, below)


def submit_button(scene: Scene[Any], label: str, entry: str, is_ready: bool = True) -> Markup:
    return button("gc-go.gc-grow", scene.play(entry), label, disabled=not is_ready, data_once=True)
