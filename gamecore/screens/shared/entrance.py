"""The way to a shared table: a box for its code, and the tables at which this device already is."""

import re
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.errors import GameError
from gamecore.play.seating import Seating
from gamecore.registry import DATA, GAMES
from gamecore.screens.controls import text_box
from gamecore.screens.markup import button, slot, tag
from gamecore.screens.problems import worded
from gamecore.screens.screen import Regions, Screen, UnknownCommand, Visit, command

FOLDER, STYLESHEET = DATA / "shared", Path(__file__).with_name("shared.css")


def table_address(code: str) -> str:
    return f"join/{code.lower()}"


def table_title(code: str, seating: Seating, lang: str) -> str:
    own = GAMES.find(seating.game).data_folder
    return f"{Words(lang, [own] if own else []).title(seating.game)} · {code}"


class Entrance(Screen):
    """It is a part of the home page, and a page of its own, which may say why a table did not open."""

    def __init__(self, visit: Visit, problem: GameError | None = None) -> None:
        self.visit, self._problem = visit, problem

    @property
    def stylesheets(self) -> Sequence[Path]:
        return [STYLESHEET]

    @command
    def join(self) -> None:
        typed = self.visit.fields.pop("table-code", "").strip(" /").rpartition("/")[2]  # Or a whole link.
        if code := re.sub("[^A-Za-z0-9]", "", typed)[:20]:
            self.visit.go(table_address(code))

    @command
    def share(self, game: str) -> None:
        if not (self.visit.guest and game in GAMES.names()):
            raise UnknownCommand("There is no such game to share here.", "outdated")
        self.visit.go(table_address(self.visit.guest.open(game).code))

    def _way_back(self, code: str, seating: Seating) -> Markup:
        names = ", ".join(chair.name for chair in seating.chairs if chair.name)
        label = tag("b", table_title(code, seating, self.visit.lang)), names and tag("small", f" {names}")
        return button("gc-plain.gc-name", f"goto {table_address(code)}", label, data_once=True)

    def panel(self) -> Markup:
        words, guest = Words(self.visit.lang, [FOLDER]), self.visit.guest
        if not guest:
            return tag("p.gc-entrance", words("shared.needs_server", command="gamecore app"))
        typing = {"autocapitalize": "characters", "spellcheck": "false", "placeholder": words("shared.code")}
        box = text_box(self.visit.fields, "table-code", send="join", **typing)
        own = [self._way_back(*table) for table in guest.hall.tables_of(guest.device)]
        return tag(
            "section.gc-entrance",
            self._problem and tag("p.gc-reason", worded(self._problem, words, "damaged"), role="alert"),
            tag("label", tag("b", words("shared.have_code")), box),
            button("gc-go", "join", words("shared.join")),
            bool(own) and tag("div", tag("span", words("shared.own_tables")), own),
        )

    def render(self) -> Regions:
        heading = tag("h1", self.text())
        return {"": tag("div.gc.gc-app", slot("div", "banner"), heading, self.panel())}

    def text(self) -> str:
        return Words(self.visit.lang, [FOLDER])("shared.name")
