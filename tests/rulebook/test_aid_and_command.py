"""The player aid, and `gamecore rules`."""

import re

import pytest
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

import gamecore as gc
from gamecore.cli import app
from tools.chromium import find_chromium


def rows_of(game, folder):
    page = gc.rulebook(game).player_aid(folder).read_text(encoding="utf-8")
    return [re.sub(r"<.*?>", " ", row).split() for row in re.findall(r"<tr>.*?</tr>", page, re.DOTALL)]


def test_the_tables_of_the_aids_agree_with_the_rules(tmp_path):
    assert ["Sheep", "0", "1–3", "4–5", "6–7", "8+"] in rows_of("agricola", tmp_path)
    assert [str(3 * cards**2) for cards in range(1, 10)] in rows_of("civilization", tmp_path)  # Salt.
    greece = next(row for row in rows_of("thebes", tmp_path) if row[0] == "Greece")
    assert sum(int(count) for count in greece[1:] if count.isdigit()) == 12 + 1  # T-05, T-06


def test_an_aid_replaces_an_earlier_aid_and_nothing_else(tmp_path):
    book, notes = gc.rulebook("thebes"), tmp_path / "notes.html"
    assert book.player_aid(tmp_path) == book.player_aid(tmp_path) == tmp_path / "thebes-player-aid.html"
    notes.write_text("mine")
    for path, message in [(notes, "already exists"), (tmp_path / "a.pdf", "web page"), (7, "name of a file")]:
        with pytest.raises(gc.GameError, match=message):
            book.player_aid(path)
    assert notes.read_text() == "mine"


@pytest.mark.browser
def test_every_aid_prints_on_one_page_of_either_size_in_readable_type(tmp_path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        for game in ("thebes", "civilization", "agricola"):
            for lang in ("en", "it"):
                page.goto(gc.rulebook(game, lang).player_aid(tmp_path).as_uri())
                pages = [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=f))) for f in ("A4", "Letter")]
                points, spills = page.locator(".sheet").evaluate(
                    "s => [parseFloat(s.style.fontSize), s.scrollWidth > s.clientWidth + 1]"
                )
                assert (pages, points >= 6.5, spills) == ([1, 1], True, False), (game, lang, points)


def run(*arguments):
    return CliRunner().invoke(app, ["rules", *arguments])


def test_the_command_answers_in_the_language_asked_for():
    answer = " ".join(run("thebes", "dig", "without", "a", "book", "--lang", "it").output.split())
    assert gc.rulebook("thebes", "it")["TR-13"].text in answer
    assert "Decisione nostra" in answer and "si scava anche senza libri" in answer


def test_the_command_lists_all_rules_fails_on_no_match_and_writes_the_aid(tmp_path):
    assert len(re.findall(r"^\S", run("thebes").output, re.MULTILINE)) == len(gc.rulebook("thebes"))
    assert run("thebes", "xqzwv").exit_code == 1
    assert run("agricola", "--aid", str(tmp_path / "farm.html")).exit_code == 0
    assert "Cut Peat" in (tmp_path / "farm.html").read_text(encoding="utf-8")
