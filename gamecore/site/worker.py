"""Python's half of worker.js: one `Tab`, in a browser's Web Worker."""

import gc
import gzip
import importlib
import io
import site
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import msgspec

from gamecore.engine.words import Words
from gamecore.errors import GameError
from gamecore.hosts.session import log
from gamecore.hosts.tab import Tab

Fetch = Callable[[str], Any]  # Gives a file as a JavaScript array, or False.


class Worker:
    """It is also the import system's last finder, which fetches the `later` packages on first need."""

    def __init__(self, post: Callable[[str], None], later: Mapping[str, str], fetch: Fetch) -> None:
        self._post, self._later, self._fetch = post, later, fetch
        self._tab = Tab(self._send)

    def _send(self, message: dict[str, Any]) -> None:
        self._post(msgspec.json.encode(message).decode())

    def receive(self, text: str) -> None:
        try:
            self._tab.receive(text)
        except Exception:
            log.exception("A page could not be opened.")
            self._send({"notice": "fault"})

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name not in self._later:
            return None
        if not (file := self._fetch(self._later[name])):
            lang = self._tab.session.visit.lang if self._tab.session else "en"
            raise GameError(Words(lang)("trouble.not_fetched"), "not_fetched")
        folder = Path(site.getsitepackages()[0])
        if name == "plotly":  # Only its script, for a page that is exported.
            (folder := folder / "plotly" / "package_data").mkdir(parents=True)
            (folder / "plotly.min.js").write_bytes(file.to_bytes())
        else:
            ZipFile(io.BytesIO(gzip.decompress(file.to_bytes()))).extractall(folder)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def start(post: Callable[[str], None], later: str, fetch: Fetch) -> Callable[[str], None]:
    """Return the function that takes the page's messages. `later` is JSON: each package's file."""
    sys.meta_path.append(worker := Worker(post, msgspec.json.decode(later), fetch))
    gc.freeze()  # No collection need go through the modules.
    gc.enable()
    return worker.receive
