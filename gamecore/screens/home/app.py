"""The app's screen: a bar, and under it the page that an address names."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec

from gamecore.engine.game import new_game
from gamecore.errors import GameError
from gamecore.play.match import Match
from gamecore.play.seats import against_bots
from gamecore.registry import GAMES
from gamecore.screens.atlas.screen import AtlasScreen
from gamecore.screens.book.screen import BookScreen
from gamecore.screens.exercises.screen import ExercisesScreen
from gamecore.screens.home.screen import STYLE, HomeScreen, bar, lesson_address, pages_of
from gamecore.screens.lessons.screen import LessonScreen
from gamecore.screens.lessons.uploaded import UploadedLesson
from gamecore.screens.markup import slot, tag
from gamecore.screens.screen import Regions, Screen, Upload, Visit, command, run
from gamecore.screens.shared.entrance import Entrance
from gamecore.screens.shared.screen import SharedScreen
from gamecore.screens.table.screen import TableScreen
from gamecore.screens.tableside.calculator import CalculatorScreen
from gamecore.screens.tableside.editor import EditorScreen
from gamecore.teaching.courses import course, find_lesson
from gamecore.teaching.exercises.assignment import assign


def _exists(address: str) -> bool:
    game, _, page = address.partition("/")
    if game not in GAMES.names():
        return bool(re.fullmatch(r"lesson|join(/\w{1,20})?", address))
    page = re.sub(r"^exercises/[^/]{1,250}$", "exercises", page)  # That screen says if a code is wrong.
    return page in pages_of(game, "en") or any(address == lesson_address(each.id) for each in course(game))


def _page(visit: Visit, address: str, rule: str | None) -> Screen:
    match address.split("/"):
        case ["lesson"]:
            return UploadedLesson(visit)
        case ["join", code] if visit.guest:
            try:
                return SharedScreen(visit, visit.guest, code)
            except GameError as error:
                return Entrance(visit, error)
        case ["join", *_]:
            return Entrance(visit)
        case [game, "play"]:
            fresh = new_game(game)
            return TableScreen.playing(visit, Match(fresh, against_bots(fresh)))
        case [game, "lesson", name]:
            lesson = find_lesson(f"{game}/{name}")
            return LessonScreen(visit, lesson, lesson.step_teaching(rule) if rule else None)
        case [game, "rules"]:
            return BookScreen(visit, game)
        case [game, "exercises"]:
            return ExercisesScreen(visit, assign(game))
        case [game, "exercises", code]:
            return ExercisesScreen(visit, assign(game), code=code)
        case [game, "ruling"]:
            return EditorScreen(visit, game)
        case [game, "calculator", name]:
            return CalculatorScreen(visit, game, name)
        case [game, "map"]:
            return AtlasScreen(visit, game)
    return HomeScreen(visit, address.partition("/")[0] or None)


class AppScreen(Screen):
    """An unknown address opens the home page. `go` asks the host for another address, at a rule's step."""

    def __init__(
        self, visit: Visit, address: str, go: Callable[[str, str | None], None], rule: str | None = None
    ) -> None:
        self.visit, self._go = visit, go
        visit.go = self.goto
        visit.open_lesson = lambda lesson, rule: go(lesson_address(lesson), rule)
        self._opened = address.strip("/") if _exists(address.strip("/")) else ""
        self.page = _page(visit, self._opened, rule)
        self.restore = self.page.restore  # type: ignore[method-assign]  # With the type that it declares.

    @property
    def address(self) -> str:  # type: ignore[override]
        return self.page.address or self._opened

    @property
    def stylesheets(self) -> Sequence[Path]:
        return (*self.page.stylesheets, STYLE)

    @command
    def goto(self, address: str = "") -> None:
        self._go(address, None)

    def parts(self) -> Iterable[object]:
        return [self, *self.page.parts()]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        verb, _, argument = text.partition(" ")
        if verb == "goto":
            run(self, text)
        elif verb == "board" and self._is_another_map(address := f"{argument}/map"):
            # If the explorer moved there by itself, its memory would replace the work kept at that address.
            self.page.handle("close")
            self.goto(address)
        else:
            self.page.handle(text, uploads)

    def _is_another_map(self, address: str) -> bool:
        return isinstance(self.page, AtlasScreen) and address != self.address and _exists(address)

    def render(self) -> Regions:
        regions = self.page.render()
        top = tag("div.gc.gc-app", slot("div.gc-app-bar", "app bar"))
        return regions | {
            "": tag("div.gc-shell", top, slot("div.gc-app-page", "app page")),
            "app bar": bar(self.address, self.visit.lang, self.page.title),
            "app page": regions[""],
        }

    def text(self) -> str:
        return self.page.text()

    def poll(self) -> None:
        self.page.poll()

    def save(self) -> None:
        self.page.save()

    def memory(self) -> msgspec.Struct | None:
        return self.page.memory()

    def release(self) -> None:
        self.page.release()
