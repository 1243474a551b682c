"""What a screen is: a plain object for one viewer, which draws HTML by region and takes declared commands."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
from markupsafe import Markup

from gamecore.errors import GameError, brief
from gamecore.play.hall import Guest
from gamecore.play.storage import NoStorage, Storage
from gamecore.teaching.progress import Progress

# The region "" is the whole screen. `markup.slot` leaves room in one region for another.
Regions = dict[str, Markup]
Method = TypeVar("Method", bound=Callable[..., str | None])
STYLE, PHONE_STYLE = Path(__file__).with_name("screen.css"), Path(__file__).with_name("phone.css")


class UnknownCommand(GameError):
    """A page sent a command that its screen does not declare, or with arguments that do not fit."""


class Upload:
    """A file from the viewer's computer. It may be in a screen's memory: the browser keeps the content."""

    def __init__(self, file_id: str, name: str, content: bytes) -> None:
        self.id, self.name, self.content = file_id, name, content


@dataclass
class Visit:
    """What a host gives the screens of one viewer, and what they ask of it."""

    lang: str = "en"
    fields: dict[str, str] = field(default_factory=dict)  # All that is typed or ticked, by name.
    storage: Storage = field(default_factory=NoStorage)
    progress: Progress = field(default_factory=Progress)
    folder: Path | None = None  # Where games may be saved by name. Only a notebook has one.
    origin: str | None = None  # The same for a notebook's cell each time that it is run.
    site: str = ""  # In the app, its address for links that others will open, up to the "#".
    guest: Guest | None = None  # Only a server has shared tables.
    timeout: float | None = None  # Seconds to wait for thinking before a redraw; None waits to the end.
    changed: Callable[[], None] = lambda: None  # Call this for a change that no command made.
    download: Callable[[str, bytes], None] = lambda name, content: None
    go: Callable[[str], None] = lambda address: None  # To another page of the app.
    open_lesson: Callable[[str, str | None], None] = lambda lesson, rule: None  # By id, at a rule's step.


def command(method: Method) -> Method:
    """Declare a method as a command. `count 3` calls `count(self, number: int)`."""
    method.is_command = True  # type: ignore[attr-defined]
    return method


def _declared(part: object) -> dict[str, dict[str, Any]]:
    return _declared_by(part.__class__)  # type: ignore[arg-type]


@cache
def _declared_by(kind: type) -> dict[str, dict[str, Any]]:
    methods = inspect.getmembers(kind, lambda member: getattr(member, "is_command", False))
    return {
        verb: {name: get_type_hints(method)[name] for name in [*inspect.signature(method).parameters][1:]}
        for verb, method in methods
    }


def commands(part: object) -> list[str]:
    return [*_declared(part)]


def run(part: object, text: str, **given: Any) -> str | None:
    """Call one of `part`'s commands. An argument is `given` by name, or else read from the text, as its type.

    Words are divided by spaces, and the last argument takes the rest of the line. A game's panels may
    return a command that is to follow, such as a move.
    """
    verb, _, rest = text.partition(" ")
    types = _declared(part)[verb]
    typed = [name for name in types if name not in given]
    words = rest.split(" ", len(typed) - 1) if rest else []
    try:
        pairs = zip(typed[: len(words)], words, strict=True)
        arguments = {name: msgspec.convert(word, types[name], strict=False) for name, word in pairs}
        arguments |= {name: value for name, value in given.items() if name in types}
        inspect.signature(getattr(part, verb)).bind(**arguments)
    except (TypeError, ValueError):
        raise UnknownCommand(f"The command {brief(text)} has the wrong arguments.", "outdated") from None
    following: str | None = getattr(part, verb)(**arguments)
    return following


def owner(parts: Iterable[object], text: str) -> Any:
    """Return the first of `parts` that declares the command."""
    verb = text.partition(" ")[0]
    if (found := next((part for part in parts if verb in _declared(part)), None)) is None:
        raise UnknownCommand(f"There is no command {brief(text)} here.", "outdated")
    return found


class Screen:
    """The defaults of every screen. Screens do not extend each other: one may hold another as a part."""

    visit: Visit
    address = ""  # Names what is on show, in the app, if the screen itself can move on to another page.
    title = ""  # For the browser's tab, as of the last drawing, if the address does not say enough.

    @property
    def stylesheets(self) -> Sequence[Path]:
        """Those that it needs after the shared one."""
        return ()

    def render(self) -> Regions:
        """Draw. Some region must hold the slot "banner", in which the host shows errors."""
        raise NotImplementedError

    def text(self) -> str:
        """Say in plain text what is on show. nbval compares this."""
        raise NotImplementedError

    def parts(self) -> Iterable[object]:
        """Return the objects whose commands this screen takes now."""
        return [self]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        run(owner(self.parts(), text), text, uploads=uploads)

    def poll(self) -> None:
        """Take in what was thought of meanwhile. It is called while anything on show has `data-poll`."""

    def save(self) -> None:
        """Store what has changed. It is called after each picture has been sent."""

    def memory(self) -> msgspec.Struct | None:
        """Return what a reload must not lose, beside the fields, which the host keeps anyway."""
        return None

    def restore(self, memory: Any) -> None:
        """Go on from an earlier `memory`, which is decoded as this argument's declared type."""

    def release(self) -> None:
        """Stop thinking, and let go of whatever else holds on to this screen."""
