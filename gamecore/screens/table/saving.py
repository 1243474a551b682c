"""The table's forms for saving and loading."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from gamecore.engine import record_file
from gamecore.engine.game import Game, game_from_bytes
from gamecore.engine.words import Words
from gamecore.errors import GameError
from gamecore.play.match import Match
from gamecore.play.seats import as_saved
from gamecore.screens.controls import chosen, labelled, select, text_box, upload_button
from gamecore.screens.form import Form
from gamecore.screens.markup import button, tag
from gamecore.screens.problems import worded
from gamecore.screens.screen import Upload, command

if TYPE_CHECKING:
    from gamecore.screens.table.screen import TableScreen

_PLAIN_NAME = re.compile(r'[^.\x00-\x1f/\\:*?"<>|][^\x00-\x1f/\\:*?"<>|]{0,59}')


def _file_name(game: Game) -> str:
    return f"{game.name}-{datetime.now():%Y-%m-%d-%H%M}.json"  # Not the seed, which gives away every card.


def load(
    table: "TableScreen",
    name: str,
    read: Callable[[], bytes],
    kept_as: str | None = None,
    starts_bots: bool = True,
) -> None:
    """Put a saved game on the table. `kept_as` is its name among the automatic saves, or None for a file."""
    words = table.words
    doubts: list[str] = []
    try:
        game = game_from_bytes(content := read(), doubts.append)
        if game.name != table.game.name:
            raise GameError(words("form.other_game", game=game.name.replace("_", " ").title()))
    except GameError as error:
        raise GameError(
            words("form.cannot_open", file=name, reason=worded(error, words, "damaged"))
        ) from None
    if kept_as and table.autosave:
        table.autosave.resume(kept_as, content, game, table.match.seats)
    elif kept_as is None and table.autosave:
        table.autosave.take_in(game)
    match = Match(game, *as_saved(game, table.match.bots))
    table.sit(match, words("form.not_replayed") if doubts else "", starts_bots=starts_bots)


def resume(table: "TableScreen", name: str, starts_bots: bool = True) -> None:
    if not (table.autosave and name in table.autosave.listed()):
        raise GameError(table.words("resume.gone"))
    read = partial(table.visit.storage.read, name)
    load(table, table.words("resume.that_game"), read, name, starts_bots)


class SaveForm(Form):
    def __init__(self, table: "TableScreen") -> None:
        self._table, self._fields = table, table.visit.fields
        self._written: tuple[Game, Path] | None = None
        self._in_the_way: str | None = None  # The name that was typed, if a file has it.

    def fill(self) -> None:
        self._in_the_way = None
        if not (self._written and self._written[0] is self._table.game):
            self._fields["save-file"] = _file_name(self._table.game)

    def render(self, words: Words) -> Markup:
        failure = self._table.autosave and self._table.autosave.failure
        why = failure and tag("p", worded(failure, words, "not_kept"))
        if self._table.visit.folder is None:
            download = button("gc-go", "download", words("form.download"), data_focus=True)
            return self.card(words("menu.save"), words, why, download)
        is_in_the_way = self._in_the_way == self._fields.get("save-file", "")
        buttons = [
            button("gc-go", "write", words("form.save")),
            is_in_the_way and button("gc-plain", "replace", words("form.replace")),
            button("gc-plain", "download", words("form.download")),
        ]
        name = labelled(
            words("form.file"), text_box(self._fields, "save-file", send="write", data_focus=True)
        )
        return self.card(words("menu.save"), words, why, name, tag("div.gc-line", buttons))

    @command
    def download(self) -> None:
        self._table.match.note_seats()
        record_file.check_writable(content := self._table.game.to_bytes())
        self._table.visit.download(_file_name(self._table.game), content)

    @command
    def write(self) -> None:
        self._save(may_replace=False)

    @command
    def replace(self) -> None:
        self._save(may_replace=self._in_the_way == self._fields.get("save-file"))

    def _save(self, may_replace: bool) -> None:
        table, words, typed = self._table, self._table.words, self._fields.get("save-file", "")
        if table.visit.folder is None or not _PLAIN_NAME.fullmatch(name := typed.strip()):
            raise GameError(words("form.bad_file"))
        path = (table.visit.folder / (name if name.lower().endswith(".json") else f"{name}.json")).absolute()
        if path.exists() and not may_replace and self._written != (table.game, path):
            self._in_the_way = typed
            raise GameError(words("form.exists", file=path.name))
        table.match.note_seats()
        table.game.save(path)
        self._written, self._in_the_way = (table.game, path), None
        self.message = words("form.saved", file=path.name)


class LoadForm(Form):
    def __init__(self, table: "TableScreen") -> None:
        self._table, self._fields = table, table.visit.fields
        self._doomed = ""  # The game that the question is about.

    def fill(self) -> None:
        self._doomed = ""

    def _files(self) -> dict[str, Path]:
        files = sorted(folder.glob("*.json")) if (folder := self._table.visit.folder) else []
        return {file.name: file for file in files if not file.name.startswith(".")}

    def render(self, words: Words) -> Markup:
        rows: list[Markup] = []
        if self._table.visit.folder:
            names = {name: name for name in self._files()}
            files = select(self._fields, "load-file", names or {"": words("form.no_saved_games")})
            go = button("gc-go", "read", words("form.open"), disabled=not names, data_once=True)
            rows.append(tag("div.gc-line", labelled(words("form.saved_games"), files, "gc-grow"), go))
        upload = upload_button("gc-plain", "upload", words("form.upload"), accept=".json")
        rows.append(tag("div.gc-line", upload, tag("small", words("form.upload_limit"))))
        kept = self._table.autosave.listed() if self._table.autosave else {}
        rows += [tag("b", words("resume.kept"))] if kept else []
        rows += [tag("small", words("resume.in_browser"))] if kept and self._table.visit.site else []
        for name, label in kept.items():
            about = tag("span.gc-grow", tag("b", label.players(words)), tag("small", label.progress(words)))
            buttons = [
                button(
                    "gc-go",
                    f"go_on {name}",
                    words("form.open" if label.is_over else "resume.go"),
                    data_once=True,
                ),
                button("gc-plain", f"doom {name}", words("resume.delete")),
            ]
            if name == self._doomed:
                buttons = [
                    tag("span.gc-reason", words("resume.delete_which"), role="alert"),
                    button("gc-plain", f"delete {name}", words("resume.delete_for_good"), data_once=True),
                    button("gc-go", "doom", words("resume.keep"), data_once=True),
                ]
            rows.append(tag("div.gc-line.gc-kept", about, buttons, data_key=name))
        return self.card(words("menu.load"), words, rows)

    @command
    def read(self) -> None:
        files = self._files()
        if name := chosen(self._fields, "load-file", files):
            load(self._table, name, partial(record_file.read_bytes, files[name]))

    @command
    def upload(self, uploads: Sequence[Upload]) -> None:
        for file in uploads[:1]:
            load(self._table, file.name, lambda: uploads[0].content)

    @command
    def go_on(self, name: str) -> None:
        resume(self._table, name)

    @command
    def doom(self, name: str = "") -> None:
        self._doomed = name

    @command
    def delete(self, name: str) -> None:
        if name == self._doomed and self._table.autosave:
            self._table.autosave.delete(name)
