"""A table saves by itself, and gives the game back after a restart."""

import json
import os
import subprocess
import sys
import time
from random import Random

import msgspec
import pytest

import gamecore as gc
from gamecore.engine.definition import find_definition
from gamecore.engine.game import game_from_bytes
from gamecore.hosts.browser_storage import BrowserStorage
from gamecore.play import autosave, storage
from gamecore.registry import GAMES, home
from tests.ui.screen import Page
from tests.ui.tab import GAME, Browser
from tests.ui.tables import at_table, beside_the_menu, opening

pytestmark = pytest.mark.usefixtures("empty_folder")
OFFER = "Go on with an unfinished game?"


def files():
    return sorted((home() / "games").glob("*"))


def restart(page, game, **arguments):
    """Close a table, as the end of its kernel would, and run the cell again."""
    page.screen.release()
    return at_table(game, **arguments)


def test_every_change_is_saved_as_an_ordinary_record():
    page = at_table(game := opening())
    page.press("All actions", "Italiano", "English")
    assert files() == []
    for change in (lambda: page.press("Get a car"), lambda: game.play("replace"), game.undo, game.redo):
        change()
        (file,) = files()
        assert gc.load_game(file).to_bytes() == game.to_bytes()


def test_a_click_is_saved_only_once_its_picture_is_on_its_way(monkeypatch):
    page, pictures = at_table(opening()), []
    monkeypatch.setattr(page.screen.visit.storage, "write", lambda *_: pictures.append(page.text))
    page.press("Get a car")
    assert ["Blue to play" in picture for picture in pictures] == [True]


def test_a_cell_that_is_run_again_offers_its_game_with_the_seats_as_they_were():
    page = at_table(game := opening(names=["<img src=x>", "Ben"]))
    page.press("Get a car", "Undo", "Get a shovel", "New game")
    page.fill("new-seat.1", "random")
    page.press("Keep this game")
    page = restart(page, opening(seed=2, names=["<img src=x>", "Ben"]))
    assert OFFER in page.text and f"<img src=x> and Ben Move {game.move_number}," in page.text
    assert "img" not in page.tags
    page.press("Italiano")
    resume = page.find("Riprendi")
    page.send(resume)
    resumed = page.screen.game
    assert resumed.to_bytes() == game.to_bytes() and list(page.screen.match.bots) == [1]
    page.send(resume)
    assert page.screen.game is resumed
    resumed.undo()
    (file,) = files()
    assert gc.load_game(file).position() == resumed.position()


def test_a_game_is_offered_again_after_its_process_died():
    cell = "t = gc.table(gc.new_game('thebes', seed=1), bots={1: 'random'}); t.game.play('replace')"
    subprocess.run([sys.executable, "-c", f"import os, gamecore as gc; {cell}; os._exit(0)"], check=True)
    page = at_table(gc.new_game("thebes", seed=1))
    page.press("Resume")
    assert "replace" in page.screen.game.moves and list(page.screen.match.bots) == [1]


def test_playing_afresh_leaves_the_earlier_game_under_load():
    page = at_table(game := opening())
    page.press("Get a car")
    page = restart(page, opening())
    page.press("Not now")
    assert OFFER not in page.text
    page.press("Get a shovel", "Load", "Resume")
    assert page.screen.game.to_bytes() == game.to_bytes() and len(files()) == 2


def test_the_offer_outlasts_moves_made_by_later_cells():
    page = at_table(opening())
    page.press("Get a car")
    page = restart(page, again := opening())
    again.play("replace")
    page.press("Resume")
    assert page.screen.game.moves == ["take car_1"]


def test_only_a_cells_own_unfinished_games_are_offered():
    first = at_table(game := opening(), origin="first")
    first.press("Get a car")
    assert OFFER in at_table(opening(), origin="first").text
    assert OFFER not in at_table(opening(), origin="second").text
    assert OFFER not in restart(first, gc.new_game("thebes", 3), origin="second").text
    last = at_table(game, bots={0: "random", 1: "random"})
    last.press("finish the game")
    assert OFFER not in restart(last, opening()).text


def test_two_kernels_that_have_one_game_keep_both_continuations():
    here = at_table(opening(), origin="same")
    here.press("Get a car")
    there = at_table(opening(), origin="same")
    there.press("Resume")
    here.press("Get a shovel")
    there.press("Change the cards")
    assert sorted(gc.load_game(file).moves[1] for file in files()) == ["replace", "take shovel_1"]


def test_a_damaged_file_is_reported_and_kept():
    page = at_table(opening())
    page.press("Get a car")
    (file,) = files()
    file.write_bytes(file.read_bytes()[:-40])
    file.with_name("auto-stray.json").write_bytes(b"\xff{")
    page = restart(page, fresh := opening())
    page.press("Resume")
    assert "damaged or cut short" in page.text and page.screen.game is fresh and file.exists()


def test_a_home_that_cannot_be_written_warns_once_and_is_tried_again():
    home().write_text("in the way")
    page = at_table(game := opening())
    page.press("Get a car")
    assert "not being saved automatically" in page.text
    page.press("Get a shovel")
    assert "not being saved" not in page.text and page.find("Not saved automatically") == "form save"
    home().unlink()
    page.press("All actions")
    assert gc.load_game(files()[0]).moves == game.moves
    assert "gc-unsaved" not in page.html


def test_a_table_with_nowhere_to_save_says_so_once(monkeypatch):
    def no_home():
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.setattr(storage, "home", no_home)
    table, told = gc.table(opening(), lang="it"), []
    page = Page(table)
    for action in ("take car_1", "take shovel_1", "replace"):
        told.append("cartella personale" in page.text)
        page.send(page.screen.scene().play(action))
    assert told == [False, True, False] and "gc-unsaved" in page.html
    table.close()


def test_visitors_of_a_notebook_under_voila_share_nothing_of_the_host(sit, monkeypatch):
    sit(own := opening())
    own.play("take car_1")
    own.save("private.json")
    stored = {file: file.read_bytes() for file in home().rglob("*.json")}
    assert stored
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.8")
    page = sit(opening())
    page.press("Load")
    assert "private.json" not in page.text and "Resume" not in page.text
    page.send(page.screen.scene().play("take car_1"))
    assert "served by Voilà" in page.text
    page.press("Save")
    assert "save-file" not in page.controls
    Page(gc.lesson("thebes/start")).send("go 1")
    assert {file: file.read_bytes() for file in home().rglob("*.json")} == stored


def test_the_app_says_at_once_that_the_browser_refused_a_game_and_tries_again():
    browser = Browser("en/thebes/play")
    browser.press("Start playing", "Change the cards")
    assert "not being saved" not in browser.text
    (key,) = browser.stored
    browser.stored.clear()
    browser.tab.receive(json.dumps({"stored": {"refused": [key.removeprefix(GAME)]}}))
    assert "not being saved" in browser.text and "storage is full" in browser.text
    browser.stored.clear()
    browser.press("All actions")
    assert key in browser.stored and "not being saved" not in browser.text and "gc-unsaved" in browser.html
    browser.tab.receive(json.dumps({"stored": {"refused": []}}))
    assert "gc-unsaved" not in browser.html


def saved_game(number, is_over):
    label = autosave.Label("thebes", "", ["", ""], 1, is_over, number)
    return b'{"table": %s,\n' % msgspec.json.encode(label) + opening().to_bytes()[2:]


@pytest.mark.parametrize("in_browser", [False, True])
def test_no_game_makes_way_for_a_new_one(in_browser):
    store = BrowserStorage(lambda message: None) if in_browser else storage.FolderStorage()
    for number in range(205):
        store.write(str(number), saved_game(number, is_over=number > 0))
    at_table(opening(), storage=store).screen.game.play("replace")
    assert len([*store.first_lines()]) == 205 + 1


def test_a_saved_game_is_deleted_only_after_a_question():
    at_table(opening()).press("Get a car")
    page = at_table(opening())
    page.press("Load", "Delete")
    assert "Delete this game?" in page.text and "Move 1" in page.text and len(files()) == 1
    page.press("Close", "Load")
    assert not any("Yes" in label for label, _ in page.buttons())
    page.press("Delete", "Yes, delete it")
    assert files() == []


def test_the_folder_clears_dead_drafts_and_keeps_whatever_is_not_its_own():
    folder = storage.FolderStorage()
    folder.folder.mkdir(parents=True)
    for name, age in [("mine.json", 9000), (".gamecore-dead.tmp", 9000), (".gamecore-live.tmp", 1)]:
        (folder.folder / name).write_text("x")
        os.utime(folder.folder / name, (time.time() - age,) * 2)
    folder.write("new", b"{}")
    assert [file.name for file in files()] == [".gamecore-live.tmp", "auto-new.json", "mine.json"]


def test_staged_games_are_not_saved_but_the_game_after_a_lesson_is(sit):
    editor, lesson = gc.editor(opening()), gc.lesson("thebes/turns")
    for staged in (editor, lesson):
        staged.game.play(staged.game.legal_actions()[0])
    assert files() == []
    Page(lesson).send("practise")
    lesson.game.play("replace")
    editor.close()
    lesson.close()
    page = sit(gc.new_game("thebes"))
    page.press("Resume")
    assert (page.screen.game.seed, page.screen.game.moves[0]) == (lesson.game.seed, "replace")


@pytest.mark.parametrize("label", ["Start a new game", "Return to the game before"])
def test_a_double_click_in_a_form_counts_once(label):
    page = at_table(opening())
    page.press("New game", "Start a new game", "New game")
    before, press = page.screen.game, page.find(label)
    page.send(press)
    page.send(press)
    assert page.screen.previous.game is before


@pytest.mark.parametrize("name", [name for name in GAMES.names() if find_definition(name).panels])
def test_stale_and_doubled_clicks_on_two_views_leave_a_sound_game(name):
    game, rng = gc.new_game(name, 3, seed=3), Random(name)
    pages = [at_table(game, bots={2: "random"}), at_table(game, lang="it")]
    stale = []
    for _ in range(15):
        fresh = beside_the_menu(page := rng.choice(pages))
        stale += [(page, command) for command in rng.sample(fresh, min(3, len(fresh)))]
        game.play(rng.choice(game.legal_actions()))
        for page, command in (stale[-1], stale[-1], rng.choice(stale)):
            page.send(command)
    game.state.check()
    (file,) = files()
    saved = game_from_bytes(file.read_bytes())
    assert saved.earlier_moves == [] and json.loads(saved.to_bytes()) == json.loads(game.to_bytes())


def finished_at_a_table():
    page = at_table(game := opening(), bots={0: "random", 1: "random"})
    page.press("finish the game")
    return page, game


@pytest.mark.parametrize("tries_a_move", [False, True])
def test_a_finished_game_stays_finished_while_it_is_looked_through(tries_a_move):
    page, game = finished_at_a_table()
    played = game.moves[3]
    page.send("seek 3")
    if tries_a_move:  # As a review does.
        game.play(next(action for action in game.legal_actions() if action != played))
    page = restart(page, opening())
    assert OFFER not in page.text
    page.press("Load")
    assert "Finished" in page.text and "Resume" not in page.text


@pytest.mark.parametrize("goes_back", [False, True])
def test_a_finished_game_that_is_played_on_another_way_is_unfinished_again(goes_back):
    page, game = finished_at_a_table()
    played = game.moves[0]
    page.send("seek 0")
    game.play(next(action for action in game.legal_actions() if action != played))
    game.play("replace")
    if goes_back:
        page.send("seek 0")
    assert OFFER in restart(page, opening()).text


def test_a_loaded_game_is_offered_before_any_move_and_only_once():
    saved = gc.new_game("thebes", 4, seed=2)
    saved.play("replace")
    saved.seats = ["person"] * 4
    page = at_table(opening())
    for _ in range(2):
        page.press("Load")
        page.upload("From this computer", ("four.json", saved.to_bytes()))
    page = restart(page, opening())
    page.press("Resume")
    assert page.screen.game.position() == saved.position() and len(files()) == 1


def test_a_game_that_is_saved_loaded_and_finished_leaves_no_unfinished_twin():
    page = at_table(opening(), bots={0: "random", 1: "random"})
    page.press("Let the bot play", "Save")
    copy = page.download()
    page.press("Load")
    page.upload("From this computer", copy)
    page.press("finish the game")
    assert OFFER not in restart(page, opening()).text


def test_the_game_before_is_saved_again_if_its_file_has_gone():
    page = at_table(game := opening())
    page.press("Get a car", "New game", "Start a new game", "Load", "Delete", "Yes, delete it")
    page.press("New game", "Return to the game before")
    assert [gc.load_game(file).moves for file in files()] == [game.moves]
