"""One browser tab of the app. It has a session for the page on show, and knows nothing of sockets."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec

from gamecore.hosts.browser_storage import BrowserProgress, BrowserStorage, Send
from gamecore.hosts.session import Session, Short
from gamecore.messages import LANGUAGES
from gamecore.play.hall import Guest, device_of
from gamecore.screens.home.app import AppScreen
from gamecore.screens.screen import Visit


class Arrival(msgspec.Struct):
    address: str  # Such as `it/thebes/rules` or `thebes/lesson/digging`.
    language: Short = ""  # The browser's own.
    rule: Short | None = None  # Opens a lesson at this rule's step.
    number: int = 0
    site: Short = ""


class Stored(msgspec.Struct):
    """News of the browser's storage."""

    progress: str = ""
    unkept: bool = False  # The progress could not be stored.
    games: dict[Short, str | None] = {}
    refused: list[Short] | None = None


class Envelope(msgspec.Struct):
    token: Annotated[str, msgspec.Meta(min_length=32, max_length=200)] | None = None  # It holds seats.
    stored: Stored | None = None
    arrive: Arrival | None = None
    screen: dict[str, Any] | None = None  # For the session.


class Tab:
    """A command that leads elsewhere tells the page to `go`. It then arrives, and opens what it kept."""

    def __init__(self, send: Send, lang: str | None = None, guest: Guest | None = None) -> None:
        """Without a `guest` there are no shared games."""
        self._send, self._usual_lang, self._guest = send, lang, guest
        self._storage, self._progress = BrowserStorage(send), BrowserProgress(send)
        self.session: Session | None = None

    def receive(self, text: str | bytes) -> None:
        message = msgspec.json.decode(text, type=Envelope)
        if message.token and self._guest:
            self._guest = replace(self._guest, device=device_of(message.token))
        if message.stored:
            self._take_in(message.stored)
        if message.arrive:
            self._arrive(message.arrive)
        session, sent = self.session, message.screen
        if session and sent is not None and (session.is_open or "open" in sent or "piece" in sent):
            session.receive(sent)

    def close(self) -> None:
        session, self.session = self.session, None
        if session:
            session.screen.release()

    def _take_in(self, stored: Stored) -> None:
        self._progress.take_in(stored.progress)
        self._progress.is_kept &= not stored.unkept
        self._storage.take_in(stored.games)
        if stored.refused is not None:
            self._storage.refused = stored.refused
        if self.session and self.session.is_open and (stored.unkept or stored.refused is not None):
            self.session.update()

    def _arrive(self, arrival: Arrival) -> None:
        first, _, rest = (address := arrival.address.casefold()).partition("/")
        wishes = first, self.session and self.session.visit.lang, self._usual_lang, arrival.language[:2], "en"
        lang = next(wish for wish in wishes if wish in LANGUAGES)
        self.close()
        site = (self._guest and self._guest.site) or arrival.site  # For links that others will open.
        visit = Visit(lang, storage=self._storage, progress=self._progress, site=site, guest=self._guest)
        screen = AppScreen(visit, rest if first in LANGUAGES else address, self._go, arrival.rule)
        self.session = Session(screen, self._send)
        arrived = {"number": arrival.number, "address": screen.address, "is_fresh": bool(arrival.rule)}
        self._send({"arrived": arrived})

    def _go(self, address: str, rule: str | None) -> None:
        self._send({"go": {"address": address, "rule": rule}})
