"""A saved game comes back with its seats, and gives away no secret on the way."""

import json
import shutil
from pathlib import Path

import pytest

import gamecore as gc
from gamecore.registry import home
from tests.formats.readers import KEPT
from tests.ui.screen import Page
from tests.ui.tables import at_table

pytestmark = pytest.mark.usefixtures("empty_folder")
QUESTION, UPLOAD, SEED = "Who plays each seat?", "From this computer", 918273645


class Scholar:
    def choose(self, observation, rng):
        return observation.legal_actions[0]


class Another(Scholar):
    pass


def farm(players=2):
    """Return a game with secret hands, in which seat 1, if there is one, is to move."""
    game = gc.new_game("agricola", players, level=3, seed=SEED)
    while game.move_number == 0 or game.to_move != 1 % players:
        game.play(game.legal_actions()[0])
    return game


def seats(page):
    return {seat: type(bot).__name__ for seat, bot in page.screen.match.bots.items()}


def hands_on_show(page):
    players = page.screen.scene().state.players
    return [
        seat
        for seat, player in enumerate(players)
        if any(card in gc.rulebook("agricola") for card in player.hand)
    ]


@pytest.fixture(params=["Load", "upload", "load_game"])
def reopen(request, sit):
    """Return a function that opens game.json at a fresh table, which has a bot in seat 1 if it has a game."""

    def reopen():
        if request.param == "load_game":
            return sit(gc.load_game("game.json"))
        page = at_table(gc.new_game("agricola", 2, seed=1), bots={1: "heuristic"})
        page.press("Load")
        if request.param == "Load":
            page.press("Open")
        else:
            page.upload(UPLOAD, ("game.json", Path("game.json").read_bytes()))
        return page

    return reopen


def test_two_people_come_back_as_two_people_with_their_hands_hidden(reopen):
    at_table(game := farm()).press("Show the cards")
    game.save("game.json")
    page = reopen()
    assert (seats(page), hands_on_show(page), page.screen.game.moves) == ({}, [], game.moves)
    page.press("Show the cards of Blue")
    assert hands_on_show(page) == [1]


def test_two_bots_come_back_as_the_same_bots(reopen):
    at_table(game := farm(3), bots={0: "random", 2: "search"}).screen.release()
    game.save("game.json")
    page = reopen()
    assert (seats(page), hands_on_show(page)) == ({0: "RandomBot", 2: "SearchBot"}, [1])


def test_a_search_comes_back_with_its_settings(reopen):
    bots = {0: gc.SearchBot(seconds=0.25), 2: gc.SearchBot(iterations=10**7, seconds=1)}
    at_table(game := farm(3), bots=bots).screen.release()
    game.save("game.json")
    assert reopen().screen.match.bots == bots


def test_the_kept_record_with_a_searchs_settings_and_one_with_impossible_ones(sit):
    match = sit(gc.load_game(KEPT / "seats-settings.json")).screen.match
    assert match.bots == {1: gc.SearchBot(iterations=20), 2: gc.SearchBot(iterations=5, seconds=0.5)}
    Path("game.json").write_bytes((KEPT / "seats-settings.json").read_bytes().replace(b"=0.5", b"=9999"))
    assert QUESTION in sit(gc.load_game("game.json")).text


@pytest.mark.parametrize("players", [1, 2])
def test_a_file_without_seats_asks_before_a_bot_moves_or_a_hand_shows(reopen, players):
    game = farm(players)
    game.save("game.json")
    page = reopen()
    page.press("Sensible bot", "Person", "Italiano", "English")
    assert QUESTION in page.text and hands_on_show(page) == [] and page.screen.game.moves == game.moves
    page.press("Save")
    assert "seats" not in json.loads(page.download()[1])
    page.press("Close", "Go on with these seats")
    assert QUESTION not in page.text and hands_on_show(page) == ([0] if players == 1 else [])


def test_the_answer_seats_a_bot_and_is_saved(sit):
    (game := farm()).save("game.json")
    page = sit(gc.load_game("game.json"))
    page.send([command for label, command in page.buttons() if label == "Beginner bot"][1])
    assert page.screen.game.moves == game.moves
    page.press("Go on with these seats")
    assert page.screen.game.move_number > game.move_number and hands_on_show(page) == [0]
    (file,) = (home() / "games").iterdir()
    assert json.loads(file.read_bytes())["seats"] == ["person", "beginner"]


def test_a_bot_of_ones_own_is_asked_about_unless_it_is_at_the_table(reopen):
    at_table(game := farm(), bots={0: Scholar()})
    game.save("game.json")
    page = reopen()
    assert QUESTION in page.text and "was the bot Scholar" in page.text and hands_on_show(page) == []
    for bot, is_asked in [(Another(), True), (Scholar(), False)]:
        page = at_table(gc.new_game("agricola", 2), bots={1: bot})
        page.press("Load", "Open")
        assert (QUESTION in page.text) == is_asked
    assert page.screen.match.bots == {0: bot}


def test_resume_asks_about_a_bot_that_the_cell_no_longer_has():
    first = at_table(game := gc.new_game("thebes", seed=1), bots={1: Scholar()})
    game.play("replace")
    first.screen.release()
    page = at_table(gc.new_game("thebes", seed=1))
    page.press("Resume")
    assert "was the bot Scholar" in page.text


def test_showing_a_loaded_game_plays_nothing_and_given_bots_overrule_its_seats(sit):
    sit(game := farm(), bots={1: "random"})
    game.seek(farm().move_number)
    game.save("game.json")
    page = sit(gc.load_game("game.json"))
    assert page.screen.game.moves == game.moves and "Let the bot play" in page.text
    assert seats(sit(gc.load_game("game.json"), bots={})) == {}
    review = Page(gc.review("game.json", iterations=1, seats=[]).table())
    assert seats(review) == {} and hands_on_show(review) == []
    review.widget.close()


def test_the_game_before_comes_back_with_its_hands_hidden():
    page = at_table(game := farm())
    page.press("Show the cards", "New game", "Start a new game", "New game", "Return to the game before")
    assert page.screen.game is game and hands_on_show(page) == []


def test_neither_the_record_nor_the_seed_is_in_the_page_before_a_download(sit):
    page = sit(game := farm())
    game.undo()
    other = sit(gc.new_game("agricola", 2, level=3))
    for looked_at, menu in [(other, "Load"), (page, "New game"), (page, "Save")]:
        looked_at.press(menu)
        shown = str([looked_at.messages, looked_at.widget.channel.picture, looked_at.widget])
        assert not any(secret in shown for secret in (str(SEED), "application/json", "gamecore record"))
    name, content = page.download()
    assert str(SEED) not in name and json.loads(content)["seed"] == SEED


def test_the_kept_record_with_seats_and_an_automatic_save_of_the_first_release(sit):
    page = sit(gc.load_game(KEPT / "seats.json"))
    assert "was the bot Scholar" in page.text
    page.press("Go on with these seats")
    assert page.screen.game.seats == ["person", "random", "heuristic"]
    shutil.copy(KEPT / "autosave.json", "old.json")
    page.press("Load", "Open")
    assert QUESTION in page.text and page.screen.game.move_number == 2


@pytest.mark.parametrize("saved", [["person"], ["person", 3], ["person", "x" * 61]])
def test_impossible_seats_are_refused(tmp_path, saved):
    record = json.loads(gc.new_game("thebes", 2).to_bytes()) | {"seats": saved}
    (file := tmp_path / "game.json").write_text(json.dumps(record))
    with pytest.raises(gc.RecordError, match="seats"):
        gc.load_game(file)


@pytest.mark.parametrize(("level", "has_hands"), [(1, False), (2, True)])
def test_agricola_offers_to_show_cards_only_where_there_are_any(level, has_hands):
    page = at_table(gc.new_game("agricola", 2, level=level, seed=1))
    page.press("Start playing")
    assert ("Show the cards" in page.text) == has_hands and "Hide" not in page.text
