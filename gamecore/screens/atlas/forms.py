"""The explorer's forms: opening a board or a file, correcting its columns, and exporting."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Literal

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.errors import GameError
from gamecore.maps.guide import GUIDES
from gamecore.maps.notes import explain, sentences
from gamecore.maps.reading.model import ADVICE, ROLES, SHAPES, Findings, Options
from gamecore.maps.writing import places_to_csv, to_csv, to_graphml
from gamecore.registry import BOARDS
from gamecore.screens.atlas.desk import Desk
from gamecore.screens.atlas.questions.design import edit_note
from gamecore.screens.controls import labelled, select, upload_button
from gamecore.screens.form import Form
from gamecore.screens.markup import button, tag
from gamecore.screens.screen import Upload, Visit, command

# Settings that are offered only when a message mentions them.
RARE = {
    "separator": ("/", ":", "~", ";", ",", "|"),
    "encoding": ("utf-8", "cp1252", "cp1250", "cp1251", "cp850", "mac_roman"),
    "no_connection": ("0", "999", "9999", "99999", ""),
}


@dataclass(frozen=True)
class Source:
    """Where a map comes from. With no board and no file, it is the one that the screen was made with."""

    board: str = ""
    file: Upload | None = None
    places: Upload | None = None
    options: Options = field(default_factory=Options)

    @property
    def title(self) -> str:
        return PurePath(self.file.name).stem if self.file else self.board


class OpenForm(Form):
    """`source` is the latest that was tried, even if it could not be read. `show` opens one."""

    def __init__(
        self,
        source: Source,
        findings: Findings,
        fields: dict[str, str],
        show: Callable[[Source, Findings], None],
        desk: Callable[[], Desk],
    ) -> None:
        self.source, self._findings = source, findings
        self._fields, self._show, self._desk = fields, show, desk
        self._problem: GameError | None = None

    def try_source(self, source: Source) -> None:
        self.source, self._findings, self._problem = source, Findings(), None
        try:
            self._show(source, self._findings)
        except GameError as error:
            self._problem = error

    @command
    def upload(self, uploads: Sequence[Upload]) -> None:
        if uploads:
            self.try_source(Source(file=uploads[0]))

    @command
    def places(self, uploads: Sequence[Upload]) -> None:
        if uploads:
            self.try_source(replace(self.source, places=uploads[0]))

    @command
    def correct(self, setting: str) -> None:
        offered = self._offers(self._desk().words).get(setting, [])
        values = {repr(value): value for _, value in offered}
        if (choice := self._fields.pop(f"atlas.open.{setting}", None)) not in values:
            return
        value, options = values[choice], self.source.options
        # Columns belong to one sheet in one shape, and a column can play only one part.
        taken = [role for role in ROLES if type(held := getattr(options, role)) is int and held is value]
        freed = ROLES if setting in ("shape", "sheet") else taken if setting in ROLES else ()
        changes: dict[str, Any] = dict.fromkeys(freed) | {setting: value}
        self.try_source(replace(self.source, options=replace(options, **changes)))

    def _messages(self, lang: str) -> list[str]:
        if self._problem:
            return [explain(self._problem, lang)]
        return [doubt.text(lang) for doubt in self._findings.doubts]

    def _offers(self, words: Words) -> dict[str, list[tuple[str, Any]]]:
        """Return the labels and values of each setting that applies."""
        found, options = self._findings, self.source.options
        columns: list[tuple[str, Any]] = [(label[:30], i) for i, label in enumerate(found.columns[:60])]
        optional = [*columns, (words("open.False"), False)] if columns else []
        offers = dict(zip(ROLES, (columns, columns, optional, optional), strict=True))
        if found.shape or found.sheets or self._problem:
            offers["shape"] = [(words(f"open.{shape}"), shape) for shape in SHAPES]
            for name in ("header", "directed"):
                offers[name] = [(words(f"open.{name}_{value}"), value) for value in (True, False)]
            offers["decimal"] = [("1.5", "."), ("1,5", ",")]
        if len(found.sheets) > 1:
            offers["sheet"] = [(sheet, index) for index, sheet in enumerate(found.sheets)]
        mentioned = {advice["name"] for text in self._messages("en") for advice in ADVICE.finditer(text)}
        for name, values in RARE.items():
            if name in mentioned or getattr(options, name) is not None:
                offers[name] = [(value or words("open.False"), value) for value in values]
        return {name: [(words("open.automatic"), None), *each] for name, each in offers.items() if each}

    def _settings(self, words: Words) -> Markup:
        found, lists = self._findings, []
        understood = {role: False if column is None else column for role, column in found.roles.items()}
        for name, offered in self._offers(words).items():
            current = understood.get(
                name, found.shape if name == "shape" else getattr(self.source.options, name)
            )
            labels, key = {repr(value): label for label, value in offered}, f"atlas.open.{name}"
            control = select({key: repr(current)}, key, labels, send=f"correct {name}")
            lists.append(labelled(words(f"open.{name}"), control, "gc-grow"))
        return tag("div.gc-settings", lists)

    def _report(self, words: Words) -> list[object]:
        messages = [_without_code(message, words) for message in self._messages(words.lang)]
        desk = self._desk()
        if self._problem:
            return [tag("p.gc-reason", self.source.title or desk.title, ": ", messages, role="alert")]
        understood = sentences(self._findings.understood, words.lang, ", ")
        kept = len(desk.edits) - len(desk.lapsed)
        return [
            tag("p", tag("b", desk.title), ": ", understood, role="status"),
            [tag("p.gc-doubt", message) for message in messages],
            kept > 0 and tag("p", words("open.kept", n=kept)),
            [edit_note(desk, edit) for edit in desk.lapsed],
        ]

    def render(self, words: Words) -> Markup:
        titles = {n: n in GUIDES.names() and GUIDES.find(n).word("title", words.lang) for n in BOARDS.names()}
        boards = [button("gc-plain", f"board {name}", title or name) for name, title in titles.items()]
        is_ready = not self._problem and bool(self._findings.shape or self._desk().edits)
        uploads = (
            upload_button("gc-plain" if is_ready else "gc-go", "upload", words("open.upload")),
            upload_button("gc-plain", "places", words("open.places")),
        )
        return self.card(
            words("explorer.open"),
            words,
            tag("div.gc-tools", boards),
            tag("div.gc-tools", uploads),
            tag("small", words("open.hint")),
            self._report(words),
            self._settings(words),
            foot=is_ready and tag("div.gc-line", button("gc-go", "close", words("open.done"))),
        )


def _without_code(message: str, words: Words) -> str:
    """Turn the advice "pass directed=True" into "choose “Direction: one-way”"."""

    def control(advice: re.Match[str]) -> str:
        name, value = advice["name"], advice["value"].strip("'\"")
        for key in (f"open.{name}_{value}", f"open.{value}"):
            value = words.get(key, value)
        verb = words("open.choose") + " " if advice["verb"] else ""
        return f"{verb}“{words(f'open.{name}')}{value and ': '}{value}”"

    return ADVICE.sub(control, message)


class ExportForm(Form):
    def __init__(self, desk: Desk, visit: Visit, page: Callable[[], bytes]) -> None:
        self._desk, self._visit = desk, visit
        self._formats: dict[str, tuple[str, Callable[[], bytes]]] = {
            "html": (".html", page),
            "csv": (".csv", lambda: to_csv(desk.graph)),
            "places": ("-places.csv", lambda: places_to_csv(desk.graph)),
            "graphml": (".graphml", lambda: to_graphml(desk.graph)),
        }

    @command
    def download(self, kind: Literal["html", "csv", "places", "graphml"]) -> None:
        ending, write = self._formats[kind]
        name = (re.sub(r"\W+", "-", self._desk.title.lower()).strip("-")[:60] or "map") + ending
        self._visit.download(name, write())
        self.message = self._desk.words("export.sent", file=name)

    def render(self, words: Words) -> Markup:
        def row(kind: str) -> Markup:
            said = tag("b", words(f"export.{kind}")), tag("small", words(f"export.{kind}_about"))
            return button("gc-action", f"download {kind}", tag("span.gc-grow", said))

        return self.card(words("explorer.export"), words, tag("div.gc-actions", map(row, self._formats)))
