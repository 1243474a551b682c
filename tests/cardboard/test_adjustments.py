"""A misplay that the table let stand."""

import json
from random import Random

import pytest

import gamecore as gc
from gamecore.engine import adjustments
from gamecore.engine.game import game_from_bytes
from tests.cardboard.games import diggers, farmers, hand, manual, traders, whole
from tests.engine.checks import refused
from tests.explanations import check_words

pytestmark = pytest.mark.rule("G-06")


def player(game, seat):
    return game.position()["players"][seat]


def test_it_is_marked_in_the_log_and_the_record_and_can_be_undone():
    game = farmers()
    events = game.play("adjust 0 wood +2 0 food -1 board pile:wood_3 -2")
    assert player(game, 0)["goods"] == {"wood": 2, "food": 1} and game.position()["piles"]["wood_3"] == 1
    assert (events[0].rule, events[0].text()) == (
        "G-06",
        "Adjusted for Red, outside the rules: wood +2 and food −1.",
    )
    assert json.loads(game.to_bytes())["moves"][-1]["action"].startswith("adjust 0 wood +2")
    assert game_from_bytes(game.to_bytes()).log() == game.log() and game.to_move == 0
    game.undo()
    assert player(game, 0)["goods"] == {"food": 2}


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("adjust", "Give a seat"),
        ("adjust 0 wood", "Give a seat"),
        ("adjust 0 wood +0", "Give a seat"),
        ("adjust 0 wood +1 0 wood -1", "Give a seat"),
        ("adjust 0 gold +1", "no piece “gold”"),
        ("adjust 4 wood +1", "no piece “wood”"),
        ("adjust 0 food -3", "the count is 2"),
        ("adjust 0 food -2 0 food -1", "the count is 2"),
        ("adjust 0 sheep +3", "more animals than room"),
    ],
)
def test_one_that_cannot_be_is_refused(entry, reason):
    assert refused(farmers(), entry, reason) == "G-06"


def test_animals_need_room_also_in_the_middle_of_an_action():
    assert refused(farmers("place occupation"), "adjust 1 sheep +3", "more animals than room") == "G-06"


def test_an_entry_that_would_be_too_long_for_its_record_is_refused():
    assert refused(farmers(), ";".join(["holds 0 axe"] * 166)) == "G-04"  # Spaces would be added.


def test_a_game_in_which_the_program_deals_takes_none():
    assert refused(gc.new_game("thebes"), "adjust 0 weeks +1") == "T-23"  # It is no action.


def test_a_game_takes_only_the_entries_that_it_names():
    assert refused(diggers(), "holds 0 car_1") == "T-23"


def test_a_farm_gains_a_pasture_with_its_sheep_and_a_card_from_the_hand():
    game = farmers()
    free = next(
        f"{'abc'[r]}{c + 1}"
        for r, row in enumerate(player(game, 0)["farm"])
        for c in range(5)
        if row[c] == "."
    )
    game.play(f"adjust 0 pasture:1:{free} +1 0 sheep +2 0 card:baker +1")
    assert player(game, 0)["pastures"] == [[free]] and player(game, 0)["played"] == ["baker"]
    assert len(hand(game, 0)) == 13


@pytest.mark.rule("T-13")
def test_moving_a_time_marker_may_pass_the_turn():
    game = diggers("adjust 0 weeks +25 0 place:rome +1")
    assert (game.to_move, player(game, 0)["week"], player(game, 0)["place"]) == (1, 26, "rome")


@pytest.mark.rule("TR-08")
def test_who_gets_the_turn_so_does_not_pay_for_anothers_changes_of_the_display():
    game = manual("thebes", position=diggers().position() | {"replacements": 2})
    game.play("adjust 0 weeks +1")
    assert game.position()["replacements"] == 2
    game.play("adjust 0 weeks +25")
    assert game.position()["replacements"] == 0


def test_a_card_taken_from_the_display_is_replaced():
    game = diggers()
    card = game.position()["display"][0]
    game.play(f"adjust 1 card:{card} +1")
    assert player(game, 1)["cards"] == [card] and game.is_chance
    game.play(next(action for action in game.legal_actions() if "exhibition" not in action))
    assert game.to_move == 0


def test_tokens_come_from_stock_and_a_card_drawn_in_error_from_its_stack():
    game = traders()
    stock, stack = player(game, 0)["stock"], game.position()["stacks"][4][0]["unseen"]
    game.play("adjust 0 tokens:carthage +3 0 drawn:5 +1 0 city:cyrene -1 1 city:cyrene +1")
    assert (player(game, 0)["stock"], hand(game, 0)) == (stock - 3, {"face_down": 5})
    assert game.position()["stacks"][4][0]["unseen"] == stack - 1 and "cyrene" in player(game, 1)["cities"]


def test_pieces_may_be_taken_from_a_nation_while_it_moves():
    africa = {"nation": "africa", "tokens": {"carthage": 3}, "ships": ["carthage"]}
    game = manual("civilization", position={"phase": "movement", "players": [africa]})
    game.play("adjust 0 tokens:carthage -2 0 ships:carthage -1")
    assert {action.args[-1] for action in game.legal_actions() if action.args} == {1}


@pytest.mark.parametrize("name", ["thebes", "agricola", "civilization"])
def test_any_adjustment_is_refused_or_leaves_a_game_that_can_be_finished(name):
    (_, game), rng, made = whole(name), Random(2), set()
    box, line = game.state.inventory(), game.history.past()
    for _ in range(60):
        game.history.go_to(rng.choice(line[:-1]))
        seat = rng.choice([None, 0, 0, 1, 1])
        kinds = {
            piece.label.key: piece
            for piece in sorted(
                adjustments.pieces_of(game.state, seat).values(),
                key=lambda piece: (piece.held > 0) + 2 * rng.random(),
            )
        }
        for piece in rng.sample([*kinds.values()], min(2, len(kinds))):
            entry = adjustments.notation({(seat, piece.id): rng.choice([1, -1]) if piece.held else 1})
            if not game.why_not(entry):
                check_words(game, game.play(entry)[0], who=seat)
                made.add(piece.label.key)
                assert game.state.inventory() == box
                state = game.state
                for _ in range(40):
                    if not state.is_over:
                        state.apply(rng.choice(state.legal_actions()))
                state.check()
    assert len(made) >= 5
