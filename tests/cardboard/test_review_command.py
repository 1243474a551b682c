"""`gamecore review FILE`."""

import pytest
from typer.testing import CliRunner

import gamecore as gc
from gamecore.cli import app
from tests.cardboard.games import diggers, manual
from tests.thebes.positions import DISPLAY


def review(*arguments):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    players = [
        {"year": 1903, "week": 40, "place": "crete", "books": {"crete": 6}},
        {"year": 1903, "week": 50},
    ]
    position = {"display": DISPLAY, "players": players}
    game = manual(
        "thebes", "adjust 1 find:egypt:6 +1", "pass", "pass", position=position, names=["<b>Ada", "Ben"]
    )
    game.undo()
    game.save(tmp_path / "club.json")
    return tmp_path / "club.json"


def test_it_writes_one_page_that_needs_nothing_else(saved):
    assert review(saved).stdout.strip() == str(saved.with_name("club-review.html"))
    page = saved.with_name("club-review.html").read_text("utf-8")
    for part in (
        "Played: Go to the finish",
        "<summary>Step through the better line",
        "Lesson: ",
        "Better: Dig in Crete",
        "Adjusted for Ben",
        "&lt;b&gt;Ada",
        "<svg",
        "Year 1903",
        "Total",
    ):
        assert part in page
    assert not any(part in page for part in ("<b>Ada", "<script", "<link", "src=", "url(", "href="))
    review(saved, "--lang", "it", "--public-url", "https://club.example/games")
    page = saved.with_name("club-review.html").read_text("utf-8")
    assert "Errori rimasti validi" in page and '"https://club.example/games/#it/thebes/lesson/years"' in page


def test_it_says_when_the_first_moves_are_left_out(saved):
    saved.write_text(saved.read_text("utf-8").replace("find:egypt", "find:mars"), "utf-8")
    with pytest.warns(gc.GameWarning):
        game = gc.load_game(saved)
    game.play("pass")
    game.save(saved)
    assert "up to move 2;" in review(saved).stderr


def test_it_refuses_an_unfinished_game_and_replaces_only_a_review(saved, tmp_path):
    (mine := tmp_path / "mine.html").write_text("Mine")
    diggers().save(tmp_path / "begun.json")
    for arguments, reason in [
        ((saved, "--out", mine), "is not a review"),
        ((saved, "--out", saved), "html"),
        ((saved, "--out", tmp_path / "no" / "page.html"), "no folder"),
        ((tmp_path / "begun.json",), "is not over"),
        ((mine,), "not a game"),
    ]:
        with pytest.raises(gc.GameError, match=reason):
            review(*arguments)
    assert mine.read_text() == "Mine"
