"""The server host: one page, and a WebSocket for each tab that shows it. It serves no files."""

import asyncio
import errno
import gc
import ipaddress
import json
import re
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import urlsplit

import msgspec
from tornado import httpserver, netutil, web, websocket

from gamecore.errors import GameError, brief
from gamecore.hosts.session import client_script, log
from gamecore.hosts.tab import Tab
from gamecore.messages import LANGUAGES
from gamecore.play.hall import Guest, Hall
from gamecore.registry import GAMES, home
from gamecore.screens.home.screen import words_for

MOST_VISITORS = 200
LARGEST_MESSAGE = 10_000_000  # Bytes. The largest holds all of a browser's games.
RATE, BURST = 100, 1000  # Messages a second from one tab, and how many it may be ahead of that.
PING_SECONDS = 30  # A tab that has not answered one ping by the next is closed.
_RELAY_HEADERS = ("Forwarded", "X-Forwarded-", "X-Real-Ip", "Via")
_NOTICES = ("wait", "lost", "full", "too_large", "too_fast", "unkept", "fault")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_addresses() -> list[str]:
    """Return this computer's addresses on local networks, first those that a home's router gives out."""
    import psutil

    running = [name for name, card in psutil.net_if_stats().items() if card.isup]
    found = [
        ipaddress.IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10."))
    )


def public_address(url: str) -> str:
    """Return the address of a proxy as a browser spells it, with a slash at its end."""
    if not (found := re.fullmatch(r"(?ai)(https?://[\w.:\[\]-]+)((?:/[\w.~-]+)*)/?", url)):
        raise GameError(f"The public address must look like https://club.example/games/; got {brief(url)}.")
    origin = found[1].lower()
    return f"{origin.removesuffix(':443' if origin.startswith('https') else ':80')}{found[2]}/"


@dataclass
class Site:
    host: str = "127.0.0.1"
    lang: str | None = None
    is_dark: bool = False
    proxy: str = ""  # The public address, if a proxy stands in front.
    link: str = ""  # Where other devices find the app, if not where the host's browser does.
    hall: Hall | None = None
    visitors: set["_Socket"] = field(default_factory=set)

    def answers_to(self, name: str) -> bool:
        """Refuse other names, since any web site can make its own name lead to this computer."""
        if self.proxy and name == urlsplit(self.proxy).hostname:
            return True
        if is_loopback(name) or is_loopback(self.host):
            return is_loopback(name)
        own = socket.gethostname().casefold()
        return netutil.is_valid_ip(name) or name in (self.host.casefold(), own, f"{own}.local")

    def page(self) -> str:
        def read(name: str) -> str:
            return Path(__file__).with_name(name).read_text(encoding="utf-8")

        limits = {"visitors": MOST_VISITORS, "megabytes": LARGEST_MESSAGE // 10**6, "rate": RATE}
        notices = {
            lang: {name: words_for(None, lang)(f"notice.{name}", **limits) for name in _NOTICES}
            for lang in LANGUAGES
        }
        return Template(read("server.html")).substitute(
            lang=self.lang or "",
            is_light=json.dumps(not self.is_dark),
            notices=json.dumps(notices),
            script="\n".join([client_script(), *map(read, ("browser_storage.js", "tab.js", "server.js"))]),
        )

    def application(self) -> web.Application:
        path = re.escape(urlsplit(self.proxy).path.rstrip("/"))
        root = f"(?:{path})?"  # A proxy may pass its path on, or take it off.
        return web.Application(
            [
                (f"{root}/", _Page),
                (f"{root}/socket", _Socket),
                (rf"{root}/join(/\w*)?", _Link),
                (path, _Root),
            ],
            site=self,
            page=self.page(),
            log_function=lambda handler: None,
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_ping_interval=PING_SECONDS,
        )


class _Handler(web.RequestHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def prepare(self) -> None:
        if not self.site.answers_to(self.request.host_name.strip("[]")):
            self.set_status(403)
            self.finish(
                "gamecore does not answer to this name. Use the address that it printed at its start."
            )


class _Page(_Handler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(self.settings["page"])


class _Root(_Handler):
    def get(self) -> None:
        self.redirect(self.site.proxy)


class _Link(_Handler):
    """An invitation has no "#", which is hard to find on a phone. Its answer is the same for any code."""

    def get(self, code: str | None) -> None:
        self.redirect(f"../#join{code}" if code else "./#join")


class _Socket(_Handler, websocket.WebSocketHandler):
    """Tornado refuses a page of another origin. A tab's messages are handled in order, in its own thread."""

    def check_origin(self, origin: str) -> bool:
        return self.site.proxy.startswith(f"{origin}/") or super().check_origin(origin)

    def _address(self) -> str:
        """Say whose guesses these are. Of a forwarded list, only the last is the proxy's own word."""
        forwarded = self.site.proxy and self.request.headers.get("X-Forwarded-For", "")
        address = forwarded.rpartition(",")[2].strip() or self.request.remote_ip or ""
        with suppress(ValueError):  # One household has a whole network of these.
            if not ipaddress.IPv6Address(address).ipv4_mapped:
                return str(ipaddress.IPv6Network((address, 64), strict=False))
        return address

    def _is_at_server(self) -> bool:
        """A proxy's visitors all seem to be."""
        address, headers = self.request.remote_ip or "", self.request.headers
        is_relayed = self.site.proxy or any(name.startswith(_RELAY_HEADERS) for name in headers)
        return not is_relayed and (is_loopback(address) or address == self.site.host)

    def _post(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The tab has just closed.
            self._worker.submit(work)

    def open(self, *arguments: str, **named: str) -> None:
        if len(self.site.visitors) >= MOST_VISITORS:
            self.close(1013, f"The app has its limit of {MOST_VISITORS} visitors.")
            return
        self.site.visitors.add(self)
        self.set_nodelay(True)
        self._loop, self._worker = asyncio.get_running_loop(), ThreadPoolExecutor(1, "gamecore tab")
        site, guest = self.site, None
        if site.hall:
            guest = Guest(
                site.hall, self._address(), self._post, site.proxy or site.link, self._is_at_server()
            )
        self._tab = Tab(self._send, site.lang, guest)
        self._backlog, self._due = 0, 0.0  # Bytes not yet handled, and when the rate has caught up.

    async def on_message(self, message: str | bytes) -> None:
        """While this waits, no more is read from the tab."""
        self._due = max(self._due, now := time.monotonic()) + 1 / RATE
        if self._due - now > BURST / RATE:
            self._send({"notice": "too_fast"})
            await asyncio.sleep(1)
        if self not in self.site.visitors:
            return
        if not message:
            self._write(b"")
            return
        self._backlog += len(message)
        handled = self._loop.run_in_executor(self._worker, self._handle, message)
        handled.add_done_callback(lambda _: setattr(self, "_backlog", self._backlog - len(message)))
        if self._backlog > LARGEST_MESSAGE:
            await handled

    def on_close(self) -> None:
        if self in self.site.visitors:
            self.site.visitors.remove(self)
            self._worker.submit(self._tab.close)
            self._worker.shutdown(wait=False)

    def _handle(self, message: str | bytes) -> None:
        try:
            if self in self.site.visitors:
                self._tab.receive(message)
        except Exception as error:
            if not isinstance(error, msgspec.DecodeError):
                log.exception("A page could not be opened.")
            self._send({"notice": "fault"})

    def _send(self, message: dict[str, Any]) -> None:
        if self in self.site.visitors:
            self._loop.call_soon_threadsafe(self._write, msgspec.json.encode(message))

    def _write(self, text: bytes) -> None:
        with suppress(websocket.WebSocketClosedError):  # Closing may also fail the write later.
            self.write_message(text).add_done_callback(lambda sent: sent.cancelled() or sent.exception())


def listen(host: str, port: int, lang: str = "en") -> list[socket.socket]:
    """No other port will do: a browser keeps its work by port, and so does the hall."""
    try:
        return netutil.bind_sockets(port, host)
    except OSError as error:
        key = "terminal.port_taken" if error.errno == errno.EADDRINUSE else "terminal.cannot_serve"
        raise GameError(words_for(None, lang)(key, host=host, port=str(port), why=error.strerror)) from None


def load_games() -> None:
    """Draw the home page and each table once, so that the first visitor waits for no import."""
    tab = Tab(lambda message: None)
    for address in ("", *(f"{game}/play" for game in GAMES.names())):
        for lang in LANGUAGES:
            tab.receive(json.dumps({"arrive": {"address": f"{lang}/{address}"}, "screen": {"open": True}}))
    tab.close()
    gc.collect()
    gc.freeze()  # Or each full collection would stop all visitors to go through what never changes.


async def serve(site: Site, sockets: list[socket.socket], on_ready: Callable[[], object]) -> None:
    load_games()
    with suppress(RuntimeError):  # The account has no home folder. Each port has its own, as in a browser.
        site.hall = site.hall or Hall(home().absolute() / "tables" / str(sockets[0].getsockname()[1]))
    sys.setswitchinterval(0.001)  # An answer waits for its turn several times while somebody's bot thinks.
    httpserver.HTTPServer(site.application(), max_body_size=1000).add_sockets(sockets)
    asyncio.get_running_loop().run_in_executor(None, on_ready)  # A browser's command may not return.
    await asyncio.Event().wait()
