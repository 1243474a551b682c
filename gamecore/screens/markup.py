"""Builds HTML and SVG in which text stays text: anything that is not already `Markup` is escaped."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from markupsafe import Markup, escape

NOTHING = Markup()
_VOID = ("input", "img", "br", "hr")  # Elements that have no end.


# A redraw writes thousands of elements, and mostly the same texts as the last.
_trusted: Callable[[str], Markup] = partial(str.__new__, Markup)
_escaped_text = lru_cache(maxsize=8192)(escape)


def _escaped(value: object) -> str:
    if type(value) is str and len(value) < 200:
        return _escaped_text(value)
    return str(value) if type(value) is int else escape(value)


def _written(children: Iterable[object]) -> str:
    parts: list[str] = []
    for child in children:
        if type(child) is Markup:
            parts.append(child)
        elif child is None or child is False:
            continue
        elif type(child) is not list and (isinstance(child, (str, int)) or not isinstance(child, Iterable)):
            parts.append(_escaped(child))
        else:
            parts.append(_written(child))
    return "".join(parts)


@lru_cache(maxsize=2048)
def _opening(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    return name, f'<{name} class="{" ".join(filter(None, classes))}"' if any(classes) else f"<{name}"


def joined(*children: object) -> Markup:
    return _trusted(_written(children))


def tag(selector: str, /, *children: object, **attributes: object) -> Markup:
    """Return an element, such as `tag("span.gc-cost", 3, aria_label="weeks")`.

    Children may be nested lists; None and False are left out, as children and as attributes.
    An attribute that is True has no value, like `disabled`.
    """
    name, opening = _opening(selector)
    for attribute, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else f"{value:.1f}" if isinstance(value, float) else _escaped(value)
            opening += f' {attribute.replace("_", "-")}="{text}"'
    return _trusted(f"{opening}>" if name in _VOID else f"{opening}>{_written(children)}</{name}>")


def slot(selector: str, region: str, **attributes: object) -> Markup:
    """Return an element that a region fills. Only the regions that change are sent to a page."""
    return tag(selector, data_region=region, **attributes)


def button(
    classes: str, command: str, /, *children: object, pressed: bool | None = None, **attributes: object
) -> Markup:
    """Return a button that sends `command` to the screen that shows it. A switch is `pressed` or not."""
    state = None if pressed is None else str(pressed).lower()
    return tag(
        f"button.{classes}", *children, type="button", data_command=command, aria_pressed=state, **attributes
    )


def when(condition: object, class_name: str) -> str:
    """Return a class to add to a selector, or nothing."""
    return f".{class_name}" if condition else ""
