"""Builds HTML and SVG in which text stays text: anything that is not already `Markup` is escaped."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup, escape

NOTHING = Markup()


def _pieces(children: Iterable[object]) -> Iterator[str]:
    for child in children:
        if isinstance(child, Iterable) and not isinstance(child, str):
            yield from _pieces(child)
        elif child is not None and child is not False:
            yield escape(child)


def joined(*children: object) -> Markup:
    return Markup("".join(_pieces(children)))


def tag(selector: str, /, *children: object, **attributes: object) -> Markup:
    """Return an element, such as `tag("span.gc-cost", 3, aria_label="weeks")`.

    Children may be nested lists; None and False are left out, as children and as attributes.
    """
    name, *classes = selector.split(".")
    written = f' class="{" ".join(filter(None, classes))}"' if any(classes) else ""
    for attribute, value in attributes.items():
        if value is not None and value is not False:
            text = f"{value:.1f}" if isinstance(value, float) else escape(value)
            written += f' {attribute.replace("_", "-")}="{text}"'
    return Markup(f"<{name}{written}>{''.join(_pieces(children))}</{name}>")


def button(classes: str, command: str, /, *children: object, **attributes: object) -> Markup:
    """Return a button that sends `command` to the `Panel` that shows it."""
    return tag(f"button.{classes}", *children, type="button", data_command=command, **attributes)


def when(condition: object, class_name: str) -> str:
    """Return a class to add to a selector, or nothing."""
    return f".{class_name}" if condition else ""
