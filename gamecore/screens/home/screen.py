"""The app's home page, the page that lists a course, and the bar above every page."""

import base64
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from gamecore.engine.definition import find_definition
from gamecore.engine.words import Words
from gamecore.registry import DATA, GAMES
from gamecore.screens.controls import language_button
from gamecore.screens.icons import icon
from gamecore.screens.lessons import coach
from gamecore.screens.markup import button, joined, slot, tag
from gamecore.screens.screen import Regions, Screen, Visit, command
from gamecore.screens.shared import entrance
from gamecore.screens.tableside.calculator import calculator_titles
from gamecore.screens.theme import BRASS
from gamecore.teaching.courses import course
from gamecore.teaching.progress import Progress

FOLDER = DATA / "app"
STYLE = Path(__file__).with_name("home.css")


def words_for(game: str | None, lang: str) -> Words:
    own = game and GAMES.find(game).data_folder
    return Words(lang, [DATA / "lessons", entrance.FOLDER, FOLDER, *([own, own / "home"] if own else [])])


def lesson_address(lesson_id: str) -> str:
    return lesson_id.replace("/", "/lesson/", 1)


def title_of(game: str, lang: str) -> str:
    return words_for(game, lang).title(game)


def pages_of(game: str, lang: str) -> dict[str, tuple[str, str]]:
    """Return the title and the icon of each page that a game has, by its part of the address."""
    words, definition = words_for(game, lang), find_definition(game)
    offered = {
        "lessons": course(game) and "book",
        "play": "person",
        "rules": "open_book",
        "exercises": "permit" if definition.syllabus else None,
        "ruling": "flag" if definition.editor else None,
        "map": "ship" if definition.board else None,
    }
    return {
        **{page: (words(f"page.{page}"), symbol) for page, symbol in offered.items() if symbol},
        **{f"calculator/{name}": (title, "star") for name, title in calculator_titles(game, lang).items()},
    }


@cache
def _cover(game: str) -> Markup | None:
    own = GAMES.find(game).data_folder
    if not (own and (file := own / "home" / "cover.webp").is_file()):
        return None
    return tag(
        "img.gc-cover", src=f"data:image/webp;base64,{base64.b64encode(file.read_bytes()).decode()}", alt=""
    )


def _main_button(game: str, progress: Progress, words: Words) -> Markup:
    lessons = course(game)
    if not lessons or progress[lessons[0].id].finished:
        return button("gc-go", f"goto {game}/play", words("home.play"), data_once=True)
    label = words("home.go_on" if progress[lessons[0].id].step else "home.learn")
    return button("gc-go", f"lesson {lessons[0].id}", label, data_once=True)


def _link(text: str, symbol: str, title: str, about: str | bool) -> Markup:
    label = tag("span", tag("b", title), about and tag("small", about))
    return button("gc-page-link", text, icon(symbol, 22, BRASS), label, data_once=True)


def _card(game: str, visit: Visit) -> Markup:
    progress, lang = visit.progress, visit.lang
    words, counts = words_for(game, lang), GAMES.find(game).player_counts
    links = [
        _link(f"goto {game}/{page}", symbol, title, words.has(f"about.{page}") and words(f"about.{page}"))
        for page, (title, symbol) in pages_of(game, lang).items()
    ]
    if visit.guest:
        links.insert(2, _link(f"share {game}", "family", words("shared.share"), words("shared.share_about")))
    players = tag("small", words("home.players", least=counts[0], most=counts[-1]))
    return tag(
        "section.gc-game",
        _cover(game),
        tag("div.gc-line", tag("h2.gc-grow", title_of(game, lang)), players),
        tag("p", words.get("home.blurb")),
        _main_button(game, progress, words),
        tag("div.gc-pages", links),
        data_game=game,
    )


def _home_page(visit: Visit, joining: Markup) -> Markup:
    words = words_for(None, visit.lang)
    games = sorted(GAMES.names(), key=lambda game: sum(len(lesson.steps) for lesson in course(game)))
    return joined(
        tag("h1", words("home.heading")),
        tag("p.gc-lead", words("home.lead")),
        bool(visit.guest) and joining,
        tag("div.gc-games", [_card(game, visit) for game in games]),
        tag("p.gc-from-teacher", button("gc-link", "goto lesson", words("lesson.own"), data_once=True)),
        not visit.guest and joining,
    )


def _course_page(game: str, progress: Progress, lang: str) -> Markup:
    words = words_for(game, lang)
    heading = tag("h2", words("home.course", game=title_of(game, lang)))
    return tag("section.gc-game.gc-syllabus", heading, coach.listing(course(game), progress, words))


class HomeScreen(Screen):
    """The games, or with `game` its course."""

    def __init__(self, visit: Visit, game: str | None = None) -> None:
        self.visit, self._game, self._entrance = visit, game, entrance.Entrance(visit)

    @property
    def stylesheets(self) -> Sequence[Path]:
        return coach.STYLESHEET, entrance.STYLESHEET, STYLE

    def parts(self) -> Iterable[object]:
        return [self, self._entrance]

    @command
    def lesson(self, lesson_id: str) -> None:
        self.visit.open_lesson(lesson_id, None)

    def render(self) -> Regions:
        if self._game:
            sheet = _course_page(self._game, self.visit.progress, self.visit.lang)
        else:
            sheet = _home_page(self.visit, self._entrance.panel())
        return {"": tag("div.gc.gc-app", slot("div", "banner"), sheet)}

    def text(self) -> str:
        lang = self.visit.lang
        if self._game:
            return "\n".join(lesson.title[lang] for lesson in course(self._game))
        return "\n".join(title_of(game, lang) for game in GAMES.names())


def _page_name(address: str, lang: str) -> str:
    """Return what a browser's tab, history and bookmarks call a page."""
    game, _, page = address.partition("/")
    if game not in GAMES.names():
        words = words_for(None, lang)
        name = address and words("shared.name" if game == "join" else "page.own_lesson")
        return " · ".join(filter(None, (name, words("home.name"))))
    titles = {lesson_address(lesson.id): lesson.title[lang] for lesson in course(game)}
    pages = pages_of(game, lang)
    name = titles.get(address) or pages.get(page, pages.get(page.partition("/")[0], ("",)))[0]
    return " · ".join(filter(None, (name, title_of(game, lang))))


def bar(address: str, lang: str, title: str = "") -> Markup:
    game = first if (first := address.partition("/")[0]) in GAMES.names() else None
    words = words_for(game, lang)
    home = button("gc-home", "goto", icon("house", 22, BRASS), words("home.back" if address else "home.name"))
    title = title or _page_name(address, lang)
    here = tag("b.gc-grow.gc-name", game and title_of(game, lang), data_title=title)
    return joined(home, here, language_button("gc-plain", words))
