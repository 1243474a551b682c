"""Writes the site's folder. All that changes with a release has its checksum in its name, or is a page."""

import base64
import hashlib
import json
import re
import shutil
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

from gamecore.errors import GameError
from gamecore.hosts.session import client_script
from gamecore.hosts.tab import Tab
from gamecore.messages import LANGUAGES, Messages
from gamecore.registry import DATA, home
from gamecore.screens.figure import plotly_script, script_json
from gamecore.site.course import write_course
from gamecore.site.packages import fetch
from gamecore.site.packs import LATER, Files, files_in, make_packs, read_pyodide

DOWNLOADS = (".ipynb", ".zip")  # The course's notebooks, which are not worth a phone's room offline.
_HERE = Path(__file__).parent
_WORDS = {
    "notice": ("wait", "unkept", "fault"),
    "site": ("course", "saving", "saved", "unsaved", "renewed", "not_started"),
    "trouble": ("not_fetched",),
}
_MANIFEST = {
    "name": "gamecore",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#ece4d1",
    "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
}


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _add(files: Files, name: str, content: bytes) -> str:
    """Put a file in `app`, and return its path there."""
    path = name.replace(".", f"-{hashlib.sha256(content).hexdigest()[:10]}.", 1)
    files[f"app/{path}"] = content
    return path


def _add_worker(files: Files, plotly: str, cache: Path) -> str:
    wheels = fetch(cache)
    pyodide = read_pyodide(wheels.pop("pyodide"))
    packs = {
        name: _add(files, f"{name}.pack", pack) for name, pack in make_packs(pyodide, wheels, cache).items()
    }
    runtime = f"pyodide-{json.loads(pyodide['package.json'])['version']}/"
    files[f"app/{runtime}pyodide.asm.wasm"] = pyodide["pyodide.asm.wasm"]
    first = [packs["libraries"], packs["gamecore"]]
    awaited = f"{runtime}pyodide.asm.wasm", packs["python"], *first
    listing = {
        "runtime": runtime,
        # Some hosts do not know that .mjs is a script.
        "scripts": [_add(files, f"{name}.js", pyodide[f"{name}.mjs"]) for name in ("pyodide", "pyodide.asm")],
        "lock": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
        "python": packs["python"],
        "first": first,
        "later": {package: packs[pack] for pack, packages in LATER.items() for package in packages}
        | {"plotly": plotly},
        "sizes": {path: len(files[f"app/{path}"]) for path in awaited},
    }
    return "app/" + _add(
        files, "worker.js", f"const FILES = {json.dumps(listing)}\n{_read('worker.js')}".encode()
    )


def _home_page(files: Files, lang: str) -> dict[str, Any]:
    """Return the message that draws the home page, with its pictures as files."""
    messages: list[dict[str, Any]] = []
    Tab(messages.append).receive(json.dumps({"arrive": {"address": f"{lang}/"}, "screen": {"open": True}}))
    picture = next(message for message in messages if "regions" in message)

    def as_file(found: re.Match[str]) -> str:
        return "app/" + _add(files, "cover.webp", base64.b64decode(found[1]))

    inline = re.compile(r"data:image/webp;base64,([\w+/=]+)")
    return picture | {
        "regions": {name: inline.sub(as_file, html) for name, html in picture["regions"].items()}
    }


def _words(lang: str) -> dict[str, str]:
    words = Messages(lang, [DATA / "ui", DATA / "app", DATA / "site"])
    return {name: words(f"{part}.{name}") for part, names in _WORDS.items() for name in names}


def site_files(cache: Path) -> Files:
    """Return the site, less its service worker. `cache` keeps what was fetched and compiled."""
    files = {"icon.png": (_HERE / "icon.png").read_bytes(), "manifest.json": json.dumps(_MANIFEST).encode()}
    plotly = _add(files, "plotly.js", plotly_script().encode())
    with TemporaryDirectory() as folder:
        write_course(Path(folder), f"app/{plotly}")
        files |= files_in(Path(folder, "course"), "course")
    site = {
        "worker": _add_worker(files, plotly, cache),
        "plotly": f"app/{plotly}",
        "homes": {lang: _home_page(files, lang) for lang in LANGUAGES},
        "words": {lang: _words(lang) for lang in LANGUAGES},
        "release": "$release",
    }
    scripts = client_script(), *map(_read, ("../hosts/browser_storage.js", "../hosts/tab.js", "site.js"))
    page = Template(_read("site.html")).substitute(site=script_json(site), script="\n".join(scripts))
    return files | {"index.html": page.encode()}


def _checksum(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


def write_release(folder: Path, files: Files) -> None:
    """Replace any earlier release in `folder`, and add the service worker that lists this one."""
    kept = [name for name in sorted(files) if not name.endswith(DOWNLOADS)]
    checksums = {name.removesuffix("index.html"): _checksum(files[name]) for name in kept}
    release = hashlib.sha256(json.dumps(checksums).encode()).hexdigest()[:16]
    page = files["index.html"].replace(b"$release", release.encode())
    checksums[""], files = _checksum(page), files | {"index.html": page}
    for name in kept:
        if name.endswith(".html"):  # Some hosts add to pages, so a page carries its own checksum.
            files[name] += f"<template>{checksums[name.removesuffix('index.html')]}</template>".encode()
    listing = f'const RELEASE = "{release}", CHECKSUMS = {json.dumps(checksums, indent=0)}\n'
    for part in ("app", "course"):
        shutil.rmtree(folder / part, ignore_errors=True)
    # First, as it marks the folder as a site's, also after an interruption.
    for name, content in {"sw.js": (listing + _read("sw.js")).encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def build_site(folder: Path, cache: Path | None = None) -> None:
    """Write the site in a new or empty folder, or over an earlier one. Other files beside that one stay."""
    mark = folder / "sw.js"
    is_ours = mark.is_file() and mark.read_bytes().startswith(b"const RELEASE = ")
    if folder.exists() and not is_ours and any(not file.name.startswith(".") for file in folder.iterdir()):
        raise GameError(
            f"{folder} holds other files. Give a new or empty folder, or one with an earlier site."
        )
    write_release(folder, site_files(cache or home() / "site"))
