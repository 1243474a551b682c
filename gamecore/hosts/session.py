"""What every host does for a screen: it takes a page's messages in, and sends the changed regions out."""

import base64
import gc
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, get_type_hints
from weakref import WeakKeyDictionary

import msgspec

from gamecore.engine.words import Words
from gamecore.errors import GameError, IllegalAction
from gamecore.screens.controls import LONGEST_FIELD
from gamecore.screens.figure import plotly_script
from gamecore.screens.markup import NOTHING, tag
from gamecore.screens.problems import worded
from gamecore.screens.screen import PHONE_STYLE, STYLE, Regions, Screen, UnknownCommand, Upload

FORMAT = 1  # Of the memory that a browser keeps.
MOST_FIELDS, MOST_TYPED = 5000, 1_000_000  # Controls, and characters in all of them.
MOST_UPLOADED = 60_000_000  # Bytes that one page may hold at once.
MOST_HELD = 500_000_000  # Bytes of the uploads of all pages together.
TIMEOUT = 0.05  # Seconds for which a click waits for bots or a hint, before the screen shows them thinking.
Short = Annotated[str, msgspec.Meta(max_length=2000)]

log = logging.getLogger("gamecore.screens")
_held: WeakKeyDictionary[Upload, int] = WeakKeyDictionary()  # The size of each, as long as anything has it.
_holding = Lock()


class Piece(msgspec.Struct):
    """A part of a file. One large message would hold up the rest, or be dropped."""

    id: Short
    name: Short
    data: bytes


class Message(msgspec.Struct):
    """What a page sends. Each is answered, with its `number`."""

    number: int = 0
    open: bool = False  # The page has no picture yet.
    memory: str | None = None
    fields: dict[Short, Annotated[str, msgspec.Meta(max_length=LONGEST_FIELD)]] = {}
    command: Short = ""
    piece: Piece | None = None
    uploads: list[Short] = []  # The files, sent before in pieces, that go with the command.
    poll: bool = False
    plotly: bool = False  # The page has a figure to draw, and lacks Plotly's script.


class _Memory(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(le=FORMAT)]
    fields: dict[str, str]
    screen: Any


@cache
def client_script() -> str:
    """Return the JavaScript that every host's page runs."""
    names = "page", "gestures", "plot", "zoom", "phone", "client"
    return "".join(Path(__file__).with_name(f"{name}.js").read_text("utf-8") for name in names)


@cache
def _stylesheet(file: Path) -> tuple[str, str]:
    text = file.read_text(encoding="utf-8")
    return hashlib.sha256(text.encode()).hexdigest()[:12], text


def _trouble(fault: str) -> GameError:
    return GameError(Words()(f"trouble.{fault}"), fault)


def _find_room(upload: Upload, size: int) -> bool:
    with _holding:
        if sum(_held.values()) + size > MOST_HELD:
            gc.collect()  # Closed screens may still have theirs.
        if fits := sum(_held.values()) + size <= MOST_HELD:
            _held[upload] = _held.get(upload, 0) + size
        return fits


def _without(data: Any, lost: list[str]) -> Any:
    """Return a memory in which lists lack the `lost` uploads, and None stands for any other."""
    if isinstance(data, list):
        return [_without(item, lost) for item in data if item not in lost]
    if isinstance(data, dict):
        return {key: _without(value, lost) for key, value in data.items()}
    return None if data in lost else data


class Session:
    """Joins a screen to a page. `send` takes each message for the page, ready for JSON."""

    remembers = True  # Whether the page is sent the screen's memory, to keep.

    def __init__(self, screen: Screen, send: Callable[[dict[str, Any]], None]) -> None:
        self.screen, self.visit, self._send = screen, screen.visit, send
        self.regions: Regions = {}  # As the page has them.
        self._styles: set[str] = set()
        self._banner = NOTHING
        self._memory: dict[str, Any] = {}
        self._files: dict[str, tuple[Upload, bytearray]] = {}  # On their way in.
        self._is_busy = self._is_stale = False
        self.is_open = False  # Until then, this screen's memory would replace the one that the page kept.
        self._is_incomplete = False  # Some of that memory has just failed to come back.
        self._number = 0  # Of the message in hand.
        self.visit.changed, self.visit.download = self._changed, self._download

    def receive(self, data: Any) -> None:
        """Act on a message from the page, and answer it."""
        number = 0
        with self._guarded():
            try:
                message = msgspec.convert(data, Message)
            except msgspec.ValidationError as error:
                raise GameError(f"The page sent something that cannot be used: {error}.") from None
            number = self._number = message.number
            if message.piece:
                self._take_piece(message.piece)
                self._send({"number": number})
                return
            if message.plotly:
                self._send({"plotly": plotly_script()})
            self._act(message)
        self.update(number)

    def _act(self, message: Message) -> None:
        visit = self.visit
        if message.open:
            self.regions, self._styles, self.is_open = {}, set(), True
        visit.timeout = TIMEOUT  # Now that a page is there to poll.
        if message.memory:
            with self._guarded():  # What was typed since must still be taken in.
                self._restore(message.memory)
        fields = visit.fields | message.fields
        if len(fields) > MOST_FIELDS or sum(map(len, fields.values())) > MOST_TYPED:
            raise _trouble("too_much_typed")
        visit.fields.update(message.fields)
        if message.poll:
            self.screen.poll()
        if message.command:
            self._banner = NOTHING
            if message.command == "language":
                visit.lang = "it" if visit.lang == "en" else "en"
            else:
                self.screen.handle(message.command, [*map(self._upload, message.uploads)])

    def picture(self) -> dict[str, Any]:
        """Draw the screen, and return what the page lacks of it. A cell that shows it gets any error."""
        return self._news(self.screen.render())

    def _guarded_picture(self) -> dict[str, Any]:
        regions = self.regions | {"banner": NOTHING}
        with self._guarded():
            regions = self.screen.render()
        return self._news(regions)

    def _news(self, regions: Regions) -> dict[str, Any]:
        regions = {**regions, "banner": self._banner + regions.get("banner", NOTHING)}
        regions.setdefault("", tag("div.gc", data_region="banner"))
        changed = {name: str(html) for name, html in regions.items() if self.regions.get(name) != html}
        sheets = dict(map(_stylesheet, (STYLE, PHONE_STYLE, *self.screen.stylesheets)))
        styles = {name: text for name, text in sheets.items() if name not in self._styles}
        gone = [name for name in self.regions if name not in regions]
        self.regions, self._styles = regions, self._styles | sheets.keys()
        about = {"lang": self.visit.lang, "address": self.screen.address}
        return {"regions": changed, "gone": gone, "styles": styles, **about}

    def update(self, number: int = 0) -> None:
        """Send the picture first, and only then spend time on saving."""
        self._send({"number": number, **self._guarded_picture()})
        banner, self._is_stale = self._banner, False
        with self._guarded():
            self.screen.save()
        if self.remembers and self.is_open:
            with self._guarded():  # Also after saving has failed, when the memory is the only copy.
                self._remember()
        if self._banner != banner or self._is_stale:
            self._send(self._guarded_picture())

    def _changed(self) -> None:
        self._is_stale = True
        if not self._is_busy:
            self.update()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Show an error in the banner. One that no user can cause is also logged, which fails any test."""
        was_busy, self._is_busy = self._is_busy, True
        try:
            yield
        except Exception as error:
            words = Words(self.visit.lang)
            # A screen explains a person's illegal move by itself, so one that gets here is a bot's.
            is_fault = isinstance(error, IllegalAction) or not isinstance(error, GameError)
            if is_fault or isinstance(error, UnknownCommand):
                log.exception("A screen failed.")
            if isinstance(error, GameError) and not is_fault:
                self._banner = tag("p.gc-warning", worded(error, words, "not_kept"), role="alert")
            else:
                text = words("trouble.fault", error=f"{type(error).__name__}: {error}")
                self._banner = tag("p.gc-fault", text, role="alert")
        finally:
            self._is_busy = was_busy

    # Files.

    def _download(self, name: str, content: bytes) -> None:
        data = base64.b64encode(content).decode()
        self._send({"download": {"name": name, "data": data, "number": self._number}})

    def _take_piece(self, piece: Piece) -> None:
        waiting = sum(len(content) for _, content in self._files.values())
        if waiting + len(piece.data) > MOST_UPLOADED or len(self._files) > MOST_FIELDS:
            self._files.clear()
            raise _trouble("too_much_uploaded")
        upload, content = self._files.setdefault(piece.id, (Upload(piece.id, piece.name, b""), bytearray()))
        if not _find_room(upload, len(piece.data)):
            self._files.clear()
            raise _trouble("no_room_for_uploads")
        content.extend(piece.data)

    def _upload(self, file_id: str) -> Upload:
        if file_id not in self._files:
            raise _trouble("upload_lost")
        upload, content = self._files.pop(file_id)
        upload.content = bytes(content)
        return upload

    # Memory.

    def _remember(self) -> None:
        ids: list[str] = []

        def reference(upload: Upload) -> str:
            ids.append(upload.id)
            return upload.id

        memory = _Memory(FORMAT, self.visit.fields, self.screen.memory())
        text = msgspec.json.encode(memory, enc_hook=reference).decode()
        kept = {"text": text, "uploads": ids, "address": self.screen.address}
        # The page keeps its fuller memory for another try, until somebody changes something here.
        if kept != self._memory and not self._is_incomplete:
            self._send({"memory": kept})
        self._memory, self._is_incomplete = kept, False

    def _restore(self, text: str) -> None:
        self._is_incomplete = True
        lost: list[str] = []
        taken: dict[str, Upload] = {}  # A file can be taken only once.

        def upload(_: type, file_id: str) -> Upload:
            if file_id in self._files:
                taken[file_id] = self._upload(file_id)
            elif file_id not in taken:
                lost.append(file_id)
            return taken.get(file_id, Upload(file_id, "", b""))

        try:
            memory = msgspec.json.decode(text, type=_Memory)
            self.visit.fields.update(memory.fields)  # Even if the rest is lost.
            kind = get_type_hints(self.screen.restore)["memory"]
            own = memory.screen and msgspec.convert(memory.screen, kind, str_keys=True, dec_hook=upload)
            if lost:
                own = msgspec.convert(_without(memory.screen, lost), kind, str_keys=True, dec_hook=upload)
        except msgspec.DecodeError:
            raise _trouble("not_restored") from None
        if own:
            self.screen.restore(own)
        if lost:
            raise _trouble("file_not_restored")
        self._is_incomplete = False
