"""The explorer's two buttons: play on the what-if, and compare it with the original."""

import subprocess
import sys

import pytest

import gamecore as gc
from gamecore.games.civilization.rules.changed_board import CivilizationBoard
from gamecore.games.thebes.rules.changed_board import ThebesBoard
from gamecore.hosts import session
from gamecore.play import job
from tests.ui.screen import Page


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(ThebesBoard, "trial_games", 3)
    monkeypatch.setattr(CivilizationBoard, "trial_games", 2)
    monkeypatch.setattr(CivilizationBoard, "trial_options", {"max_turns": 3})


def changed(name="thebes", pick=("warsaw", "egypt"), change="change add route", lang="en", waits=True):
    page = Page(gc.explore(name, tab="what_if", pick=pick, lang=lang), waits=waits)
    assert "play_map" not in page.html
    page.send(change)
    return page


def test_the_what_if_is_played_at_a_table_that_outlives_a_reload():
    page = changed()
    page.fill("atlas.players", 3)
    page.press("Play on this map", "Start playing")
    page.send(next(command for _, command in page.buttons() if " take " in command))
    game = page.widget.screen.table.game
    assert len(game.names) == 3 and game.state.components.distance["warsaw"]["egypt"] == 1
    again = Page(gc.explore("thebes"), page.kept)
    assert again.widget.screen.table.game.position() == game.position()
    again.press("Back to the map")
    assert "Connected Warsaw – Egypt at 1" in again.text


def test_the_comparison_is_that_of_simulate_and_outlives_a_reload():
    page = changed()
    page.press("Compare with the original", "Play more games")
    runs = [gc.simulate("thebes", "heuristic", 6, workers=1, board=b) for b in (None, page.widget.graph)]
    row = gc.study.compare(*runs, by=None).iloc[0]
    said = "{original:.1f} {changed:.1f} {mean:+.1f} {low:+.1f} to {high:+.1f}".format(**row).replace(
        "-", "−"
    )
    for shown in (page, Page(gc.explore("thebes"), page.kept)):
        assert f"Average score {said}" in shown.text and "6 games on each map" in shown.text
        assert "Every seat has the Sensible bot" in shown.text
    page.press("Close")
    page.send("place moscow"), page.send("shut")
    assert "Without Moscow" in page.text
    page.press("Compare with the original")
    assert "3 games on each map" in page.text and said not in page.text


def test_without_threads_it_goes_on_only_at_each_poll_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(job, "HAS_THREADS", False)
    monkeypatch.setattr(session, "TIMEOUT", 0)
    page = changed(waits=False)
    page.press("Compare with the original")
    assert "0 of 3 games" in page.text
    while "1 of 3 games" not in page.text:
        page.poll()
    page.press("Stop")
    assert "1 game on each map" in page.text and not page.is_polling


def test_it_needs_no_library_that_the_static_site_lacks():
    code = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["pandas", "cloudpickle", "loky", "tqdm", "scipy"]))
        from gamecore.games.thebes.rules.changed_board import ThebesBoard
        from gamecore.screens.atlas.screen import AtlasScreen, Visit
        ThebesBoard.trial_games = 1
        screen = AtlasScreen(Visit(), "thebes", tab="what_if", pick="moscow")
        for command in ("shut", "compare", "play_map"):
            screen.handle(command), screen.render(), print(screen.text())
    """
    assert "Average score" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_civilization_offers_only_boards_that_hold_the_change_and_marks_it():
    page = changed("civilization", ("babylon", "thera"), "change add land", "it")
    assert list(page.controls["atlas.players"]["options"]) == ["5", "6", "7", "8"]
    page.press("Confronta con l'originale")
    assert "Punteggio per nazione" in page.text and "Babilonia" in page.text and "3 turni" in page.text
    page.press("Chiudi", "Gioca su questa mappa")
    assert page.html.count("civ-opened") == 1 and "civ-cut" not in page.html


def test_civilization_asks_for_no_cost():
    for name, pair, asks in [
        ("thebes", ("paris", "rome"), True),
        ("civilization", ("rome", "etruria"), False),
    ]:
        page = Page(gc.explore(name, tab="what_if", pick=pair))
        assert ("atlas.cost" in page.controls, "change reprice" in page.html) == (asks, asks)
        assert "change cut" in page.html


@pytest.mark.parametrize("mark", ["Changed board", "Changed components"])
def test_a_table_says_that_it_is_changed_and_a_new_game_may_be_as_printed(mark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = {"board": gc.maps.what_if("thebes", add=("warsaw", "egypt", 1))}
    cards = {"components": {"congress": [{"cards": 0, "points": 0}]}}
    page = Page(gc.table(gc.new_game("thebes", seed=1, **(board if "board" in mark else cards))))
    assert "modified" in page.regions["top"] and page.html.count("gc-new-route") == ("board" in mark)
    page.press("New game", "Start a new game", "New game")
    assert "modified" in page.regions["top"] and mark in page.text
    page.fill("new-box", "The game as printed")
    page.press("Keep this game")
    assert "Only a new game can change “Play with”" in page.text
    page.press("Start a new game", "New game")
    assert "components" not in page.screen.game.position() and "modified" not in page.text
    assert "new-box" not in page.controls


def test_a_map_that_cannot_be_played_on_says_why():
    page = changed(pick="crete", change="shut", lang="it")
    assert "Senza Creta non si può giocare." in page.text and "play_map" not in page.html
    page.send("play_map")
    assert page.widget.screen.table is None
    assert "play_map" not in changed("agricola", "a1", "shut").html
