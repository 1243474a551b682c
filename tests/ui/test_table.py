"""The table that all games share."""

import re
from pathlib import Path
from random import Random

import pytest

import gamecore as gc
from gamecore.engine.definition import find_definition
from gamecore.registry import GAMES
from tests.sealed_bids import SealedBids
from tests.ui.tables import at_table, beside_the_menu, opening

gc.register(SealedBids)
pytestmark = pytest.mark.usefixtures("empty_folder")
UPLOAD = "From this computer"
SHOWS = [{"step": "show", "seat": seat} for seat in (0, 1)]


def test_the_set_up_is_told_a_step_at_a_time_before_any_bot_moves():
    game = gc.new_game("thebes", 3, seed=7)
    page, events = at_table(game, bots={game.to_move: "random"}), game.log()
    for number, event in enumerate(events, 1):
        assert f"Step {number} of {len(events)}" in page.text and event.text() in page.text
        assert not any(later.text() in page.text for later in events[number:])
        assert game.move_number == 0
        page.press("Next")
    assert game.move_number > 0 and "Pick a place" in page.text


def test_scoring_is_counted_a_line_at_a_time():
    players = [{"finds": {"crete": [1, 5]}}, {"cards": ["congress"] * 4}]
    page = at_table(gc.new_game("thebes", position={"phase": "scoring", "players": players}))
    assert "Artifacts: Red 6." in page.text and "Congresses: Blue 10." not in page.text
    assert "? pts" in page.text
    page.press("Next", "Next")
    assert "Congresses: Blue 10." in page.text and "Blue wins" not in page.text
    page.press("Show the result")
    assert "Blue wins with 10 points." in page.text
    page.press("See the board", "See the scores", "Count it again")
    assert "Step 1 of 9" in page.text


def test_a_log_line_opens_its_rule_and_says_whose_rule_it_is():
    page = at_table(opening())
    page.press("on top of the earliest stack")
    assert gc.rulebook("thebes")["T-14"].text in page.text and "Published rule" in page.text
    page.press("Italiano")
    assert gc.rulebook("thebes", "it")["T-14"].text in page.text and "Tocca a Rosso" in page.text
    page.press("Regole")
    shown = page.text.replace(" ", "")  # A link to another rule splits the text.
    assert all(rule.text.replace(" ", "") in shown for rule in gc.rulebook("thebes", "it").values())


def test_a_rules_card_leads_to_its_lesson_and_back(sit):
    page = sit(game := opening())
    page.press("on top of the earliest stack", "Lesson: ")
    assert "Leave the lesson" in page.text and "Get a car" not in page.text
    page.press("T-14")
    assert "Lesson: " not in page.text
    page.press("Leave the lesson", "Get a car")
    assert game.moves == ["take car_1"]


def test_a_forbidden_action_can_be_tried_and_says_why():
    page = at_table(game := opening())
    page.press("All actions", "Go to the finish")
    assert "only from 1903 on" in page.text and "Our ruling" in page.text
    assert game.move_number == 0


def test_undo_and_redo_pass_over_the_bots_answers():
    page = at_table(game := opening(), bots={1: "random"})
    page.press("Get a shovel")
    answered = game.moves
    assert len(answered) > 1 and game.to_move == 0
    page.press("Undo")
    assert game.moves == []
    page.press("Redo")
    assert game.moves == answered
    page.send("seek 1")
    assert game.moves == ["take shovel_1"]
    page.press("Let the bot play")
    assert game.moves == answered


def test_a_line_that_was_left_can_be_taken_up_again():
    page = at_table(game := opening())
    page.press("Get a car", "Get a shovel", "Undo", "Undo", "Change the cards", "Other line from move 0")
    assert game.moves == ["take car_1", "take shovel_1"]
    page.press("Other line")
    assert game.moves == ["replace"]


def test_bots_alone_play_when_asked():
    page = at_table(game := opening(), bots={0: "random", 1: "random"})
    page.press("Let the bot play")
    assert game.move_number == 1
    page.press("finish the game")
    assert game.is_over and "Final scoring" in page.text


def test_tables_follow_their_game_and_ignore_outdated_clicks(sit):
    game = opening()
    first, second = sit(game), sit(game)
    outdated = second.find("Change the cards")
    first.press("Get a car")
    second.send(outdated)
    assert game.moves == ["take car_1"] and "Blue to play" in second.text
    game.undo()
    assert "Red to play" in first.text
    assert game._repr_mimebundle_() == second.widget._repr_mimebundle_()
    assert game._repr_mimebundle_()[0]["text/plain"].startswith("Thebes, move 0: Red to play\nRed: Warsaw")


def test_the_new_game_form_and_the_way_back():
    page = at_table(old := opening())
    page.press("New game")
    for name, value in {
        "new.players": 3,
        "new-seed": "seven",
        "new-name.0": "Ada",
        "new-seat.2": "random",
    }.items():
        page.fill(name, value)
    page.fill("new.exhibitions_fill_gaps", True)
    page.press("Start a new game")
    assert "must be a whole number" in page.text and page.screen.game is old
    page.fill("new-seed", "7")
    page.press("Start a new game")
    expected = gc.new_game("thebes", names=["Ada", "", ""], seed=7, exhibitions_fill_gaps=True)
    assert page.screen.game.position() == expected.position()
    assert list(page.screen.match.bots) == [2]
    page.press("New game", "Return to the game before")
    assert page.screen.game is old


def test_seats_can_change_in_mid_game():
    page = at_table(game := opening())
    page.press("Get a shovel", "New game")
    page.fill("new-seat.1", "Random bot")
    page.fill("new-name.0", "Ada")
    page.press("Keep this game")
    assert game.move_number > 1 and "Ada to play" in page.text


@pytest.mark.parametrize(
    ("field", "value", "named"),
    [
        ("new.exhibitions_fill_gaps", True, "all slots are full"),
        ("new-manual", True, "At a physical table"),
        ("new-seed", "7", "Deal no."),
    ],
)
def test_keeping_the_game_refuses_what_only_a_new_game_can_change(field, value, named):
    page = at_table(opening())
    page.press("New game")
    page.fill("new-seat.1", "Random bot")
    page.fill(field, value)
    page.press("Keep this game")
    assert re.search(f"Only a new game can change “[^”]*{named}", page.text) and not page.screen.match.bots


@pytest.mark.parametrize("way_out", ["Start a new game", "Return to the game before", "Close", "Load"])
def test_a_deal_number_does_not_stay_in_the_form(way_out):
    page = at_table(opening())
    page.press("New game", "Start a new game", "New game")
    page.fill("new-seed", "7")
    page.press(way_out, "New game")
    assert page.controls["new-seed"]["value"] == ""


def test_the_optional_rules_can_be_read_in_the_form():
    page = at_table(opening())
    page.press("New game")
    texts = [rule.text for rule in gc.rulebook("thebes").values() if rule.option == "exhibitions_fill_gaps"]
    assert texts and all(text in page.text for text in texts)


def test_saving_never_replaces_another_file_unasked():
    Path("club.json").write_text("precious")
    page = at_table(game := opening())
    page.press("Get a car", "Save")
    page.fill("save-file", "../club")
    page.press("Save beside")
    assert "plain file name" in page.text
    page.fill("save-file", "club")
    page.press("Save beside")
    assert "already exists" in page.text and Path("club.json").read_text() == "precious"
    page.press("Replace it")
    assert gc.load_game("club.json").position() == game.position()
    assert page.download()[1] == Path("club.json").read_bytes()


def test_loading_from_the_folder_or_an_upload():
    saved = gc.new_game("thebes", 4, seed=2)
    saved.play("replace")
    saved.save("four.json")
    gc.new_game("sealed_bids").save("other.json")
    page = at_table(old := opening())
    page.press("Load")
    page.upload(UPLOAD, ("notes.json", b"[1, 2]"))
    assert "Cannot open notes.json. It is not a game saved by gamecore." in page.text
    page.upload(UPLOAD, ("other.json", Path("other.json").read_bytes()))
    assert "a game of Sealed Bids" in page.text and page.screen.game is old
    page.press("Open")
    assert page.screen.game.position() == saved.position()
    page.press("Load")
    page.upload(UPLOAD, ("old.json", Path("four.json").read_bytes().replace(b'"replace"', b'"pass"')))
    assert "no longer replays" in page.text and page.screen.game.position() == saved.position()


def test_names_stay_text():
    page = at_table(game := opening(names=["<script>x</script>", '"><img src=x>']))
    page.press("Get a shovel", "wk 6")
    assert "<script>x</script>: week 6" in page.text and not {"script", "img"} & page.tags
    assert "<script" not in gc.score_chart(game).to_json().replace("\\u003c", "<")


def test_an_error_in_a_callback_shows_in_the_banner(callback_faults):
    class Broken:
        def choose(self, observation, rng):
            raise ValueError("out of ideas")

    page = at_table(game := opening(), bots={1: Broken()})
    page.press("Get a shovel")
    assert "ValueError: out of ideas" in page.text and "Blue to play" in page.text
    assert game.moves == ["take shovel_1"]
    assert [str(fault) for fault in callback_faults] == ["out of ideas"]
    callback_faults.clear()


def test_a_screen_stands_between_people_who_share_a_computer():
    page = at_table(
        gc.new_game("sealed_bids", position={"hands": [[3, 5], [6, 1]], "shown": [0, 0], "agenda": SHOWS})
    )
    for name, hands, card in [("Red", [(3, 5), (0, 0)], 5), ("Blue", [(0,), (6, 1)], 6)]:
        assert f"let only {name} see" in page.text and f"show {card}" not in page.text
        assert not any(map(any, page.screen.scene().state.hands))
        page.press(f"Show the cards of {name}")
        assert page.screen.scene().state.hands == hands
        page.press(f"show {card}")


def test_unlocking_opens_the_hand():
    page = at_table(game := gc.new_game("agricola", 2, seed=1, level=2))
    page.press("Start playing")
    hand = [game.label(card) for card in game.state.players[game.to_move].hand]
    assert not any(card in page.text for card in hand)
    page.press("Show the cards")
    assert len(hand) == 7 and all(card in page.text for card in hand)


def test_a_gesture_of_several_moves_is_made_and_undone_whole():
    page = at_table(game := gc.new_game("thebes", position={"players": [{}, {"week": 20}]}))
    page.send(page.screen.scene().play("replace", "pass"))
    assert game.moves == [] and "only from 1903 on" in page.text
    page.send(page.screen.scene().play("replace", "replace"))
    assert game.moves == ["replace"] * 2
    page.press("Undo")
    assert game.moves == []
    page.press("Redo")
    assert game.moves == ["replace"] * 2


def test_a_game_without_panels_gets_a_table_that_keeps_its_secrets():
    game = gc.new_game("sealed_bids", chance="manual")
    for card in (3, 5, 6, 1):
        game.play(f"deal {card}")
    page = at_table(game, bots={1: "random"})
    assert page.screen.scene().state.hands == [(3, 5), (0, 0)]
    assert [event.values.get("card") for event in page.screen.scene().log()] == [3, 5, None, None]
    page.press("show 5")
    assert game.is_over and "Red shows 5." in page.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "thebes"}, "needs a game"),
        ({"bots": {2: "random"}}, "no seat 2"),
        ({"bots": {1: "clever"}}, "Choose from: .*random"),
        ({"bots": {1: object()}}, "an object with choose"),
        ({"bots": ["random"]}, "by seat"),
        ({"lang": "de"}, "Unknown language"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message):
    with pytest.raises(gc.GameError, match=message):
        gc.table(**{"game": opening()} | arguments)


@pytest.mark.parametrize("name", [name for name in GAMES.names() if find_definition(name).panels])
@pytest.mark.parametrize(("lang", "chance"), [("en", "random"), ("it", "random"), ("it", "manual")])
def test_pressing_anything_never_fails_or_shows_a_raw_key(name, lang, chance):
    rng = Random(f"{name}{lang}{chance}")
    page = at_table(game := gc.new_game(name, 4, seed=3, chance=chance), lang=lang)
    for _ in range(150):
        if rng.random() < 0.3 and not game.is_over:
            game.play(rng.choice(game.legal_actions()))
        page.send(rng.choice(beside_the_menu(page)))
        assert not re.search(r"[a-z]_[a-z]|[a-z]{3}\.[a-z]{3}|[{}]", page.text)
    assert max(move.number for move in game.history.moves) > 20  # A correction may have gone back.


def test_the_text_form_is_in_the_tables_language():
    page = at_table(game := opening())
    assert page.screen.text() == repr(game)
    page.press("Italiano")
    assert "Varsavia" in page.screen.text() and "to play" not in page.screen.text()
