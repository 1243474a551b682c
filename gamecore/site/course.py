"""The course as plain pages, made from the notebooks as they are shipped. Nothing is run."""

import json
import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from gamecore.messages import LANGUAGES, Messages
from gamecore.registry import DATA, START_NOTEBOOKS, shipped
from gamecore.screens.figure import plotly_script
from gamecore.screens.icons import icon
from gamecore.screens.markup import joined, tag
from gamecore.screens.theme import BRASS
from gamecore.site.cells import CHART, CellWriter

NOTEBOOKS = shipped("notebooks")
_HERE = Path(__file__).parent


def _cells(notebook: Path) -> list[dict[str, Any]]:
    return list(json.loads(notebook.read_bytes())["cells"])


def _title(cells: list[dict[str, Any]]) -> str:
    return str(cells[0]["source"][0].removeprefix("# ").strip())


def _write_page(file: Path, title: str, twin: str, body: Markup, words: Messages, plotly: str = "") -> None:
    """`twin` is the page's name in the other language."""
    (other,) = set(LANGUAGES) - {words.lang}
    head = tag(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{title} · {words('home.name')}"),
        Markup('<link rel="icon" href="data:,"><link rel="stylesheet" href="../course.css">'),
        tag("script", src="../course.js", defer=True),
        plotly and tag("script", id="plotly", src=f"../../{plotly}", defer=True),
    )
    bar = tag(
        "header",
        tag("a", icon("house", 22, BRASS), words("home.back"), href=f"../../#{words.lang}/"),
        tag("a", words("course.title"), href="./"),
        tag("a.button", LANGUAGES[other], href=f"../{other}/{twin}", lang=other, hreflang=other),
    )
    page = tag("html", head, tag("body", bar, tag("main", body)), lang=words.lang)
    file.write_text(f"<!doctype html>\n{page}\n", encoding="utf-8")


def _downloads(notebook: Path, folder: Path, words: Messages) -> Markup:
    shutil.copyfile(notebook, folder / notebook.name)
    link = tag("a.button", words("course.download"), href=notebook.name, download=True)
    if b"../files/" not in notebook.read_bytes():
        return link
    with ZipFile(folder / f"{notebook.stem}.zip", "w") as archive:
        for file in (notebook, *sorted((NOTEBOOKS / "files").iterdir())):
            # With no date, so that every build gives the same bytes.
            archive.writestr(ZipInfo(f"{file.parent.name}/{file.name}"), file.read_bytes(), ZIP_DEFLATED)
    return link + tag("a.button", words("course.with_files"), href=f"{notebook.stem}.zip", download=True)


def _write_language(folder: Path, lang: str, plotly: str) -> None:
    words, (other,) = Messages(lang, [DATA / "app", DATA / "course"]), set(LANGUAGES) - {lang}
    writer = CellWriter(words)
    notebooks, twins = (sorted((NOTEBOOKS / each).glob("*.ipynb")) for each in (lang, other))
    chapters = [_cells(notebook)[:-1] for notebook in notebooks]  # The last cell links to the others.
    folder.mkdir(parents=True, exist_ok=True)

    for at, (notebook, twin, cells) in enumerate(zip(notebooks, twins, chapters, strict=True)):
        number = notebook.stem.partition("_")[0].lstrip("0").upper()
        neighbours = [
            tag(
                "a",
                tag("small", words(f"course.{way}")),
                _title(chapters[to]),
                href=f"{notebooks[to].stem}.html",
                rel=way[:4],
            )
            for way, to in (("previous", at - 1), ("next", at + 1))
            if 0 <= to < len(notebooks)
        ]
        switch = tag("button.button", words("course.show_code"), id="code", aria_pressed="false")
        body = joined(
            tag("p.number", words(f"course.{'chapter' if number.isdigit() else 'appendix'}", number=number)),
            tag("h1", _title(cells)),
            tag("div.tools", _downloads(notebook, folder, words), switch),
            tag("p.note", words("course.already_run")),
            writer.cells(cells),
            tag("nav", neighbours, aria_label=words("course.chapters")),
        )
        script = plotly if CHART in body else ""
        _write_page(folder / f"{notebook.stem}.html", _title(cells), f"{twin.stem}.html", body, words, script)

    # The start notebook ends with the contents and the credits. The rest of it is about JupyterLab.
    *_, contents, credits = ("".join(cell["source"]) for cell in _cells(NOTEBOOKS / START_NOTEBOOKS[lang]))
    parts = re.split("^### ", contents.replace(f"]({lang}/", "]("), flags=re.MULTILINE)[1:]
    body = joined(
        tag("h1", words("course.title")),
        tag("p", words("course.lead")),
        tag("div.contents", [tag("section", writer.prose(f"## {part}")) for part in parts]),
        tag("div.note", writer.prose(credits)),
    )
    _write_page(folder / "index.html", words("course.title"), "", body, words)


def _stylesheet() -> str:
    """The pages take the screens' palette, and its dark one when the reader's device asks for it."""
    screens = (_HERE.parent / "screens" / "screen.css").read_text(encoding="utf-8")
    light, dark = re.findall(r"\{.*?\}", screens, re.DOTALL)[:2]
    own = (_HERE / "course.css").read_text(encoding="utf-8")
    return f":root, .paper {light}\n@media screen and (prefers-color-scheme: dark) {{ :root {dark} }}\n{own}"


def write_course(folder: Path, plotly: str = "plotly.min.js") -> None:
    """Write the pages under `folder`/course, and Plotly's script at `plotly`, a path within `folder`."""
    for lang in LANGUAGES:
        _write_language(folder / "course" / lang, lang, plotly)
    (folder / "course" / "course.css").write_text(_stylesheet(), encoding="utf-8")
    for file in (_HERE / "course.js", *(DATA / "course").glob("math*")):
        shutil.copyfile(file, folder / "course" / file.name)
    (folder / plotly).parent.mkdir(parents=True, exist_ok=True)
    (folder / plotly).write_text(plotly_script(), encoding="utf-8")
