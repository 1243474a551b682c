"""The ways in. Each driver prepares a case, and measures only what its user waits for."""

import gc as collector
import io
import multiprocessing
import os
import pty
import re
import sys
import termios
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from typing import Any

import msgspec
import psutil
from playwright.sync_api import Browser, Page

from benchmarks.waits.meter import Wait, measure
from gamecore.hosts.session import Session
from gamecore.play.hall import Guest, Hall
from gamecore.screens.home.app import AppScreen
from gamecore.screens.screen import Visit
from gamecore.site.build import build_site
from tools.lab import Lab, free_port, offline_page, open_browser, open_lab, serving, write_notebook
from tools.site import CACHE, host_site

# A command, what is typed in some fields, or a command with the files that go with it.
Step = str | dict[str, str] | tuple[str, list[Path]]
BUSY = "dims"  # hosts/client.js dims a screen whose answer takes more than 0.4 s.
GAMECORE = sys.executable, "-m", "gamecore.cli"
_REFUSAL = re.compile('<p class="gc-(reason|warning|fault)" role="alert".*?</p>')
# True once the page has what is `wanted`. Until then it notes what stands in for it.
_WATCH = """wanted => {
    if (document.querySelector("progress, [role=progressbar]")?.checkVisibility()) window.progress = "bar"
    if (document.querySelector("[data-canvas] > :is(svg, small)")) window.progress ??= "sketch"
    return document.querySelector(wanted)
}"""
servers = ExitStack()  # They are started when first needed.
_forked: list[Callable[[], Wait]] = []


def _run_forked() -> Wait:
    return _forked[-1]()


def apart(case: Callable[[], Wait]) -> Wait:
    """Run a case in a copy of this process, so that it finds no other's caches or free memory."""
    _forked[:] = [case]  # A lambda cannot be sent, but is inherited.
    collector.freeze()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_run_forked).result()


def python(function: Callable[..., object], *arguments: Any, **keywords: Any) -> Wait:
    def work() -> str:
        with redirect_stderr(io.StringIO()) as said, redirect_stdout(said):
            repr(function(*arguments, **keywords))  # Some answers are worked out only when shown.
        return "bar" * ("%|" in said.getvalue())

    return measure(work, [psutil.Process()])


def command(*arguments: object) -> Wait:
    def work() -> str:
        ours, terminal = pty.openpty()  # Without a terminal there would be no progress bar.
        termios.tcsetwinsize(terminal, (24, 80))
        line = [*GAMECORE, *map(str, arguments)]
        processes.append(process := psutil.Popen(line, stdout=terminal, stderr=terminal))
        os.close(terminal)
        said = b""
        with suppress(OSError):
            while more := os.read(ours, 2**16):
                said += more
        assert process.wait() == 0, said.decode()
        return "bar" * (b"%" in said and b"\r" in said.replace(b"\r\n", b""))

    return measure(work, processes := [psutil.Process()])


class _Page:
    """Sends a screen what a page would, and draws nothing."""

    def __init__(self) -> None:
        self._visit = Visit(guest=Guest(Hall(Path(mkdtemp())), "", lambda call: None))

    def go(self, address: str, rule: str | None = None) -> None:
        self._session = Session(AppScreen(self._visit, address, self.go), self._receive)
        self._session.receive({"open": True})

    def _receive(self, message: dict[str, Any]) -> None:
        msgspec.json.encode(message)

    @property
    def _is_thinking(self) -> bool:
        return any("data-poll" in region for region in self._session.regions.values())

    def take(self, step: Step) -> str:
        if isinstance(step, dict):
            self._session.receive({"fields": step})
            return ""
        text, files = (step, []) if isinstance(step, str) else step
        for file in files:
            self._session.receive({"piece": {"id": file.name, "name": file.name, "data": file.read_bytes()}})
        self._session.receive({"command": text, "uploads": [file.name for file in files]})
        progress = "live" if self._is_thinking else BUSY
        while self._is_thinking:
            time.sleep(0.1)
            self._session.receive({"poll": True})
        shown = "".join(self._session.regions.values())
        assert not (refusal := _REFUSAL.search(shown)), refusal
        return progress


def screen(address: str, *steps: Step) -> Wait:
    """Time the last step, or else the opening, up to the message for the page. Every host has this wait."""
    page = _Page()

    def opening() -> str:
        page.go(address)
        return ""

    *before, last = [opening, *(partial(page.take, step) for step in steps)]
    for step in before:
        step()
    return measure(last, [psutil.Process()])


@cache
def _browser() -> Browser:
    return servers.enter_context(open_browser("--disable-gpu"))


def _until_painted(page: Page, act: Callable[[], object], selector: str, progress: str) -> Wait:
    """Count the browser, the servers and the kernel, but not Playwright."""

    def others() -> list[psutil.Process]:
        return [each for each in psutil.Process().children(True) if each.name() not in ("node", "MainThread")]

    def work() -> str:
        act()
        page.wait_for_function(_WATCH, arg=selector, polling=50)
        page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        processes.extend({*others()} - {*processes})
        return progress or str(page.evaluate("() => window.progress ?? ''"))

    return measure(work, processes := others())


@cache
def _lab() -> tuple[Lab, Path]:
    return servers.enter_context(open_lab(_browser(), folder := Path(mkdtemp()))), folder


def notebook(cell: str, selector: str) -> Wait:
    """Time the first cell of a new kernel in JupyterLab, with its imports."""
    lab, folder = _lab()
    if lab.page.evaluate("() => Boolean(window.Plotly)"):  # Each case must load it by itself.
        lab.page.reload()
        lab.page.wait_for_function("() => window.jupyterapp?.restored.then(() => true)")
    own = Path(mkdtemp(dir=folder))
    file = write_notebook(own, f"import gamecore as gc\n{cell}")
    lab.open(f"{own.name}/{file.name}")
    wait = _until_painted(lab.page, partial(lab.run_all, waits=False), f".jp-Notebook {selector}", "[*]")
    lab.close_notebook()
    lab.page.wait_for_timeout(1000)  # JupyterLab must note that it is closed, or a reload opens it again.
    return wait


@cache
def _address_of(door: str) -> str:
    if door == "app":
        servers.enter_context(
            serving([*GAMECORE, "app", "--no-browser", f"--port={(port := free_port())}"], port)
        )
        return f"http://127.0.0.1:{port}/"
    build_site(folder := Path(mkdtemp(), "site"), CACHE)
    host = servers.enter_context(host_site(folder))
    host.held["sw.js"] = Event()  # Or the offline copy would be made meanwhile, and counted.
    return host.address


def browser(door: str, address: str, steps: Sequence[tuple[str | Path | None, str]]) -> Wait:
    """Time the last step in the app or on the site, with an empty cache.

    A step opens the page (None), presses a command's button or uploads a file, and waits for a selector.
    """
    server = _address_of(door)
    with offline_page(_browser(), server, (1366, 768)).page as page:

        def act(what: str | Path | None) -> None:
            if what is None:
                page.goto(f"{server}#en/{address}", wait_until="commit")
            elif isinstance(what, str):
                page.locator(f'[data-command="{what}"]').first.dispatch_event("click")
            else:
                with page.expect_file_chooser() as chooser:
                    page.locator("[data-upload]").first.click()
                chooser.value.set_files(what)

        waits = [_until_painted(page, partial(act, s), shown, BUSY * bool(s)) for s, shown in steps]
        return waits[-1]
