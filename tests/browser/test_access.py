"""axe-core, with all its default rules, finds nothing serious on any screen of the app, in either theme."""

import json

import pytest
from playwright.sync_api import expect

import gamecore as gc
from gamecore.screens.home.screen import pages_of
from tests.bots.test_lines import given_up
from tests.browser.phone import PHONE
from tools.keep_records import kept
from tools.lab import load_game, offline_page

pytestmark = pytest.mark.browser

LAPTOP = (1366, 768)
SIDE = ".gc-side"  # It holds every dialog and form. The board behind them is slow to check again.
GAMES = ("thebes", "agricola", "civilization")
# Kept records that wait at a game's main decisions. The first also gets every window opened.
RECORDS = {
    "thebes": ("branches", "finished"),
    "agricola": ("branches", "step-feed"),
    "civilization": ("step-march", "step-trade", "step-lose"),
}

_UNREADY = "[data-poll], [aria-busy=true], .gc-fault, .gc-plot:not(:has(.main-svg))"
# `gamecore app --dark` only sets this attribute, which changes colours. An animation is judged by its end.
_SERIOUS = """async part => {
    const found = []
    for (const theme of ["dark", "light"]) {
        document.body.dataset.jpThemeLight = theme === "light"
        for (const each of document.getAnimations()) {
            if (Number.isFinite(each.effect.getComputedTiming().endTime)) each.finish()
        }
        const only = theme === "dark" && { runOnly: ["color-contrast", "link-in-text-block"] }
        const { violations } = await axe.run(part, { resultTypes: ["violations"], ...only })
        for (const { id, nodes } of violations) {
            const grave = nodes.filter(node => ["serious", "critical"].includes(node.impact))
            for (const { html, failureSummary } of grave.slice(0, 3)) {
                found.push(`${theme}: ${id}, one of ${grave.length}: ${html}\\n${failureSummary}`)
            }
        }
    }
    return found
}"""
_SEND = """command => {
    const button = document.createElement("button")
    button.dataset.command = command
    document.querySelector("main > div").append(button)
    button.click()
    button.remove()
}"""


class Tour:
    """Takes one page from picture to picture, and notes what axe-core finds in each."""

    def __init__(self, page, axe_script):
        self.page, self.found = page, {}  # Each finding, with the first picture that had it.
        page.evaluate(f"() => {{ {axe_script} }}")

    def look(self, name, part="html"):
        expect(self.page.locator(_UNREADY)).to_have_count(0)
        self.found = dict.fromkeys(self.page.evaluate(_SERIOUS, part), name) | self.found

    def send(self, *commands):
        """Send commands that change the picture. Their buttons may be in a menu or on another tab."""
        for command in commands:
            before = self.page.locator("main").text_content()
            self.page.evaluate(_SEND, command)
            self.page.wait_for_function(
                "old => document.querySelector('main').textContent !== old", arg=before
            )

    def see(self, *commands, part="html"):
        for command in commands:
            self.send(command)
            self.look(command, part)

    def offered(self, verb):
        """Return the commands on the page that start with `verb`, one for each second word."""
        buttons = self.page.locator(f"[data-command^='{verb} ']:not(.gc-close)")
        commands = buttons.evaluate_all("all => all.map(each => each.dataset.command)")
        assert commands, verb
        return list({command.split()[1]: command for command in commands}.values())

    def load(self, record, file):
        """Seat a person where the record waits, so that no bot changes the picture."""
        file.write_bytes(record)
        game = gc.load_game(file)
        seats = ["person" if seat == game.to_move else "heuristic" for seat in range(len(game.names))]
        file.write_text(json.dumps(json.loads(record) | {"seats": seats}), "utf-8")
        load_game(self.page, file)


@pytest.fixture
def start(axe_script, open_at):
    return lambda address, size=LAPTOP: Tour(open_at(address, size), axe_script)


def assert_clean(tour):
    if tour.found:
        pytest.fail("\n\n".join(f"{name}, {fault}" for fault, name in tour.found.items()), pytrace=False)


def test_the_check_finds_a_nameless_button_and_text_that_is_faint_in_one_theme(start):
    tour = start("en/lesson")
    tour.page.locator("main").evaluate("""main => main.innerHTML =
        '<button></button><p style="color: #222">Faint in the dark</p>'""")
    tour.look("page")
    assert sorted(fault.partition(", one of")[0] for fault in tour.found) == [
        "dark: color-contrast",
        "light: button-name",
    ]


def test_home_a_syllabus_and_a_lesson(start):
    tour = start("it")
    tour.look("home")
    tour.see("goto lesson", "goto thebes/lessons", "goto thebes/lesson/start", "go 1")
    assert_clean(tour)


@pytest.mark.parametrize("game", GAMES)
def test_the_editor_and_the_calculators(start, game):
    tour = start("en")
    tour.see(*(f"goto {game}/{page}" for page in pages_of(game, "en") if page.startswith("calculator")))
    tour.see(f"goto {game}/ruling")
    if game == "thebes":
        tour.send("tab move")
        tour.see("ask", part=SIDE)
    assert_clean(tour)


def test_the_rule_book_the_exercises_and_the_atlas(start):
    tour = start("en")
    tour.see("goto thebes/rules", "goto thebes/exercises", "tab teacher")
    tour.send("tab exercises")
    tour.page.locator("[name$=student]").fill("Ada")
    tour.send("start")
    tour.page.locator("[name$=answer]").fill("99")
    tour.see(*tour.offered("check"), "goto thebes/map")
    tour.see("tab network", "open")
    tour.send("tab what_if", "place moscow")
    tour.see("shut")
    tour.send("compare")
    expect(tour.page.locator(".gc-trial")).to_be_visible()
    tour.page.evaluate(_SEND, "stop")
    tour.look("compare")
    tour.see("play_map")
    assert_clean(tour)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_shared_table(start, size):
    tour = start("en/join/bbbbb", size)
    tour.look("a wrong code")
    tour.see("share thebes", "joining 1", "sit 0", "begin", "seats")
    assert_clean(tour)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_review(start, size, tmp_path):
    (game := given_up()).seats = ["person", "person"]
    game.save(tmp_path / "game.json")
    tour = start("en/thebes/play", size)
    load_game(tour.page, tmp_path / "game.json")
    tour.see("review", "decision 1", "foresee 1 1", part=SIDE)
    assert_clean(tour)


@pytest.mark.parametrize("game", GAMES)
def test_a_player_aid(axe_script, browser, game, tmp_path):
    with offline_page(browser, "file:", LAPTOP).page as page:
        page.goto(gc.rulebook(game).player_aid(tmp_path).as_uri())
        (tour := Tour(page, axe_script)).look("aid")
    assert_clean(tour)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("game", GAMES)
def test_a_table_with_its_dialogs_and_forms(start, game, size, tmp_path):
    tour, records = start(f"en/{game}/play", size), kept(game)
    first, *others = RECORDS[game]
    if game == "thebes":  # What the three tables share.
        tour.look("set-up")
        tour.see("form load", "form save", "form new", part=SIDE)
    tour.load(records[first], tmp_path / f"{first}.json")
    tour.look(first)
    if size == PHONE:
        for tab in ("mats", "log"):
            tour.page.locator(f".gc-phone-tabs [data-to-tab={tab}]").click()
            tour.look(tab)
        tour.page.locator(".gc-phone-tabs [data-to-tab=board]").click()
    tour.see(*tour.offered("window"), part=SIDE)
    if game == "thebes":
        tour.see("place greece", "rule T-38", part=SIDE)
        tour.see("charts")
        tour.send("charts")
        tour.see("hint", "foresee 1 2", part=SIDE)
    for name in others:
        tour.load(records[name], tmp_path / f"{name}.json")
        tour.look(name, SIDE)
    assert_clean(tour)
