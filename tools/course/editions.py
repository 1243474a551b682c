"""A chapter's source, and its notebook in each language before it is run."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import jupytext
import nbformat

from gamecore.messages import LANGUAGES
from gamecore.registry import START_NOTEBOOKS

ROOT = Path(__file__).resolve().parents[2]
SOURCES, NOTEBOOKS = ROOT / "course", ROOT / "notebooks"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
FOLDED = {
    "en": "# The code that checks it: click to open",
    "it": "# Il codice che lo verifica: clicca per aprirlo",
}
FOOTER = {
    "en": ("← Previous chapter", "Contents", "Next chapter →", "In italiano"),
    "it": ("← Capitolo precedente", "Indice", "Capitolo successivo →", "In English"),
}
_NUMBER = re.compile(r"(?:[A-Z]+-)?\d+")


@dataclass(frozen=True)
class Chapter:
    name: str
    paths: dict[str, Path]  # Of its notebooks, by language.
    game: str = ""  # The one whose rules it teaches.
    is_appendix: bool = False

    def cells(self) -> list[Any]:
        return list(jupytext.read(SOURCES / f"{self.name}.py", fmt="py:percent").cells)

    def title(self, lang: str) -> str:
        first = next(cell for cell in self.cells() if lang in _tags(cell))
        return str(first.source.splitlines()[0].removeprefix("# "))


PARTS = tomllib.loads((SOURCES / "contents.toml").read_text(encoding="utf-8"))["part"]
START_PAGE = Chapter("start", {lang: NOTEBOOKS / name for lang, name in START_NOTEBOOKS.items()})
CHAPTERS = {
    name: Chapter(
        name,
        {lang: NOTEBOOKS / lang / f"{stem}.ipynb" for lang, stem in zip(LANGUAGES, stems, strict=True)},
        part.get("game", ""),
        part.get("is_appendix", False),
    )
    for part in PARTS
    for name, *stems in part["chapters"]
}
PAGES = {START_PAGE.name: START_PAGE, **CHAPTERS}


def _tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def translated(code: str, lang: str) -> str:
    """Replace each t(english, italian) by the source text of one argument."""
    text = code
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) == "t":
            words = ast.get_source_segment(code, dict(zip(LANGUAGES, call.args, strict=True))[lang]) or ""
            whole = ast.get_source_segment(code, call) or ""
            text = text.replace(whole, f"({words})" if "\n" in words else words)
    return text


def check_twins(cells: list[Any]) -> None:
    """Refuse a text cell without its translation, or with other numbers or rule ids than its twin."""
    texts = [cell for cell in cells if _tags(cell) & set(LANGUAGES)]
    for en, it in zip_longest(texts[::2], texts[1::2]):
        if not it or "en" not in _tags(en) or "it" not in _tags(it):
            raise ValueError(f"An English cell and then its Italian one are expected at {en.source[:50]!r}.")
        if sorted(_NUMBER.findall(en.source)) != sorted(_NUMBER.findall(it.source)):
            raise ValueError(f"The two languages give different numbers or rules at {en.source[:50]!r}.")


def _contents(lang: str) -> str:
    def line(name: str, stem: str) -> str:
        number = stem.partition("_")[0]
        link = f"[{CHAPTERS[name].title(lang)}](chapter:{name})"
        return f"{int(number)}. {link}" if number.isdigit() else f"- {link}"

    return "\n\n".join(
        f"### {part[lang]}\n\n" + "\n".join(line(name, stem) for name, stem, _ in part["chapters"])
        for part in PARTS
    )


def _footer(chapter: Chapter, lang: str) -> str:
    names, (other,) = [*CHAPTERS], set(LANGUAGES) - {lang}
    at, (previous, contents, following, twin) = names.index(chapter.name), FOOTER[lang]
    links = [
        *(f"[{previous}](chapter:{name})" for name in names[:at][-1:]),
        f"[{contents}](chapter:start)",
        *(f"[{following}](chapter:{name})" for name in names[at + 1 :][:1]),
        f"[{twin}](../{other}/{chapter.paths[other].name})",
    ]
    return "---\n" + " · ".join(links)


def _linked(text: str, folder: Path, lang: str) -> str:
    def link(found: re.Match[str]) -> str:
        return f"]({Path(os.path.relpath(PAGES[found[1]].paths[lang], folder)).as_posix()})"

    return re.sub(r"\]\(chapter:(\w+)\)", link, text)


def _formatted(notebook: Any) -> Any:
    """A line that held both languages may now fit on one."""
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "chapter.ipynb"]
    text = subprocess.check_output(command, input=nbformat.writes(notebook), cwd=ROOT, encoding="utf-8")
    return nbformat.reads(text, as_version=4)


def edition(chapter: Chapter, lang: str) -> Any:
    """Return the notebook in one language, not yet run."""
    cells = chapter.cells()
    check_twins(cells)
    if chapter is not START_PAGE:
        cells.append(nbformat.v4.new_markdown_cell(_footer(chapter, lang)))
    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    for number, cell in enumerate(cells):
        tags = _tags(cell)
        if tags & {"source-only", *LANGUAGES} - {lang}:
            continue
        cell.id, cell.metadata = f"cell-{number}", {}  # Random ids would change with every build.
        if cell.cell_type == "code":
            cell.source = translated(cell.source, lang)
        else:
            text = _contents(lang) if "contents" in tags else cell.source
            cell.source = _linked(text, chapter.paths[lang].parent, lang)
        if "solution" in tags:
            cell.source = f"{FOLDED[lang]}\n{cell.source}"  # A folded cell still shows its first line.
            cell.metadata = {"jupyter": {"source_hidden": True}}
        notebook.cells.append(cell)
    return _formatted(notebook)
