"""A cell of the course, with its stored outputs, as HTML. The notebooks are ours, and so are trusted."""

import base64
import re
import struct
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import mistune
from markupsafe import Markup
from pygments import highlight  # type: ignore[import-untyped]
from pygments.formatters import HtmlFormatter  # type: ignore[import-untyped]
from pygments.lexers import PythonLexer  # type: ignore[import-untyped]

from gamecore.messages import Messages
from gamecore.registry import GAMES
from gamecore.screens.figure import script_json
from gamecore.screens.home.screen import pages_of, title_of
from gamecore.screens.markup import tag
from gamecore.screens.prose import formula

CHART = "application/vnd.plotly.v1+json"
# The app's page that is most like a widget, by the call that makes it. Replays and reviews have none.
_PAGES = {
    r"gc\.table\(": "play",
    r"gc\.editor\(": "ruling",
    r"gc\.rulebook\(": "rules",
    r"gc\.explore\(": "map",
    r'gc\.exercises\("': "exercises",
    r'gc\.calculator\("\w+", "(\w+)"': r"calculator/\1",
}
# A sentence, or its first half, that asks for what has been done already.
_RUN_ALL = re.compile(r"(?:Choose|Scegli)\s\*Run\s▸\sRun\sAll\sCells\*(?:\.|,?\s(?:and|e)\s(\w))")
_WRAPPED = re.compile(r"(?<=.{70})\n {7}(?=\S)")  # A rule that was printed over several lines.


class _Renderer(mistune.HTMLRenderer):
    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return "" if level == 1 else super().heading(text, level, **attrs)  # The page has put it first.

    def text(self, text: str) -> str:
        return re.sub(r"\b[A-Z]+-\d+", r'<span class="rule">\g<0></span>', super().text(text))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"\.ipynb$", ".html", url), title)

    def inline_math(self, text: str) -> str:
        return str(formula(text, False))

    def block_math(self, text: str) -> str:
        """MathML breaks no lines, so a formula is cut at each = or gap that is outside all brackets."""
        parts = [""]
        for piece in re.split(r"(?=\s(?:=|\\approx|\\q?quad)\s)", text):
            opened, closed = (len(re.findall(end, parts[-1])) for end in (r"[{(]|\\begin", r"[})]|\\end"))
            if parts[-1] and opened == closed:
                parts.append("")
            parts[-1] += piece
        return str(tag("span.formula", [formula(part, True) for part in parts]))


_markdown = mistune.create_markdown(renderer=_Renderer(escape=False), plugins=["table", "math"])


def _with_tables(html: str) -> Markup:
    """Give each table a box to slide in, without the style sheet that pandas sends."""
    html = re.sub(r"<style.*?</style>", "", html, flags=re.DOTALL)
    html = re.sub(r"<table.*?</table>", r'<div class="wide" tabindex="0">\g<0></div>', html, flags=re.DOTALL)
    html = re.sub(r"<td([^>]*>[^<]{100})", r'<td class="long"\1', html)
    return Markup(html.replace("<th></th>", "<td></td>"))


class CellWriter:
    def __init__(self, words: Messages) -> None:
        self._words = words

    def prose(self, text: str) -> Markup:
        return _with_tables(str(_markdown(_RUN_ALL.sub(lambda found: (found[1] or "").upper(), text))))

    def cells(self, cells: list[dict[str, Any]]) -> Iterator[Markup]:
        """Code is folded. Cells with nothing to see between them share one fold."""
        waiting: list[str] = []
        for cell, following in zip_longest(cells, cells[1:]):
            source = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                yield self.prose(source)
                continue
            if cell["metadata"].get("jupyter", {}).get("source_hidden"):
                yield self._code("solution", source.partition("\n")[2])  # Its first line is for JupyterLab.
            else:
                waiting.append(source)
                if cell["outputs"] or not following or following["cell_type"] != "code":
                    yield self._code("code", "\n\n".join(waiting))
                    waiting.clear()
            yield from (self._output(output, source) for output in cell["outputs"])

    def _code(self, kind: str, source: str) -> Markup:
        coloured = tag(
            "pre", Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))), tabindex=0
        )
        return tag(f"details.fold.{kind}", tag("summary", self._words(f"course.{kind}")), coloured)

    def _output(self, output: dict[str, Any], source: str) -> Markup:
        data = output.get("data") or {"text/plain": output["text"]}
        if CHART in data:
            return self._chart(data[CHART])
        texts = {kind: "".join(lines) for kind, lines in data.items()}
        if "image/png" in texts:
            return self._widget(texts["image/png"], texts["text/plain"], source)
        if "text/html" in texts:
            return _with_tables(texts["text/html"])
        if "text/markdown" in texts:
            return self.prose(texts["text/markdown"])
        lines = _WRAPPED.sub(" ", texts["text/plain"]).rstrip().splitlines(keepends=True)
        return tag("pre.printed", [tag("span", line) for line in lines])

    def _figure(self, selector: str, content: Markup, *caption: object) -> Markup:
        enlarge = tag("button.button.enlarge", self._words("course.enlarge"), aria_pressed="false")
        return tag(selector, tag("figcaption", caption), tag("div.frame", content), enlarge)

    def _chart(self, figure: dict[str, Any]) -> Markup:
        """Plotly cannot wrap a title, so it becomes the caption."""
        title = figure["layout"]["title"]
        return self._figure(
            "figure.chart.paper",
            tag("script", script_json(figure), type=CHART, data_failure=self._words("course.no_figure")),
            tag("b", Markup(title["text"])),
            Markup(title.get("subtitle", {}).get("text", "")),
        )

    def _widget(self, png: str, text: str, source: str) -> Markup:
        width, height = struct.unpack(">II", base64.b64decode(png[:32])[16:])
        alt = text.partition("\n")[0]
        picture = tag("img", src=f"data:image/png;base64,{png}", alt=alt, width=width, height=height)
        link = None
        if page := self._app_page(source, alt):
            address, name = page
            label = self._words("course.in_app", page=name)
            link = tag("a", label, href=f"../../#{self._words.lang}/{address}")
        return self._figure("figure.widget", picture, self._words("course.picture"), " ", link)

    def _app_page(self, source: str, heading: str) -> tuple[str, str] | None:
        """Return the address and the name of the app's page that does what a cell's widget does."""
        if "gc.lesson(" in source:
            return "lesson", self._words("page.own_lesson")
        lang = self._words.lang
        games = [game for game in GAMES.names() if f'"{game}"' in source or game in heading.casefold()]
        for call, template in _PAGES.items():
            if found := re.search(call, source):
                page = found.expand(template)
                if page == "map" and not games:  # Any game's explorer takes a map of your own.
                    return "thebes/map", self._words("page.map")
                for game in games:
                    return f"{game}/{page}", f"{title_of(game, lang)} · {pages_of(game, lang)[page][0]}"
        return None
