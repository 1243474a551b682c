"""The controls in which people type, tick, choose and upload. Each shows and sets one of a visit's `fields`.

A change is sent as it is made, and the screen is drawn again. `send` is a command to run after a change of a
list or a tick, or after Enter in a box.
"""

from collections.abc import Iterable, Mapping
from itertools import groupby

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.screens.markup import button, joined, tag

Fields = Mapping[str, str]
LONGEST_FIELD = 100_000  # Characters.


def text_box(fields: Fields, name: str, *, send: str | None = None, look: str = "", **more: object) -> Markup:
    more = {"type": "text", "autocomplete": "off", "maxlength": 500} | more
    return tag(f"input.gc-field.{look}", name=name, value=fields.get(name, ""), data_send=send, **more)


def text_area(fields: Fields, name: str, **more: object) -> Markup:
    text = "\n" + fields.get(name, "")  # HTML drops one line break here.
    return tag("textarea.gc-field", text, name=name, maxlength=LONGEST_FIELD, **more)


def chosen(fields: Fields, name: str, values: Iterable[str]) -> str:
    """Return what a list shows: the field's value if that is on offer, and otherwise the first."""
    values = list(values)
    return fields[name] if fields.get(name) in values else next(iter(values), "")


def select(
    fields: Fields,
    name: str,
    labels: Mapping[str, str],
    *,
    groups: Mapping[str, str] | None = None,
    send: str | None = None,
    look: str = "",
    **more: object,
) -> Markup:
    """`groups` gives the headings under which values are listed."""
    current, options = chosen(fields, name, labels), []
    for heading, values in groupby(labels, key=(groups or {}).get):
        listed = joined(tag("option", labels[v], value=v, selected=v == current) for v in values)
        options.append(tag("optgroup", listed, label=heading) if heading else listed)
    return tag(f"select.gc-field.{look}", options, name=name, data_send=send, **more)


def tick_box(fields: Fields, name: str, *label: object, send: str | None = None, **more: object) -> Markup:
    """Its field is "on" or empty."""
    box = tag("input", type="checkbox", name=name, checked=bool(fields.get(name)), data_send=send)
    return tag("label.gc-tick", box, tag("span", *label), **more)


def labelled(label: object, control: Markup, look: str = "", **more: object) -> Markup:
    return tag(f"label.gc-labelled.{look}", tag("span", label), control, **more)


def upload_button(look: str, command: str, label: str, *, accept: str = "", multiple: bool = False) -> Markup:
    """The command's method gets the files as its argument `uploads`."""
    return button(look, command, label, data_upload=accept, data_multiple=multiple)


def language_button(look: str, words: Words) -> Markup:
    """Return the button that names the other language. The host acts on it."""
    return button(
        f"{look}.gc-language", "language", words("menu.language"), lang="it" if words.lang == "en" else "en"
    )


def scrubber(seek: str, position: int, last: int, label: str, back: Markup, forward: Markup) -> Markup:
    """Return a slider between two buttons. It sends the command `seek` with its position."""
    limits = {"min": 0, "max": max(last, 1), "value": position, "disabled": last == 0}
    slider = tag("input.gc-grow", type="range", data_slide=seek, aria_label=label, **limits)
    return tag("div.gc-history", back, slider, forward, tag("small", label))
