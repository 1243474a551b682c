"""History, secrets and arguments of a Game."""

import subprocess
import sys
from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, find_bot, play_bot_move
from gamecore.engine import State
from tests.sealed_bids import SealedBids

gc.register(SealedBids)


def played(moves, **options):
    game, rng = gc.new_game("thebes", players=3, seed=7, **options), Random(0)
    for _ in range(moves):
        game.play(rng.choice(game.legal_actions()))
    return game


def test_undo_takes_back_one_decision_with_its_draws():
    game = gc.new_game("thebes", seed=1)
    before, log = game.position(), game.log()
    events = game.play("replace")
    after = game.position()
    assert game.log() == log + events
    game.undo()
    assert (game.position(), game.log()) == (before, log)
    game.redo()
    assert game.position() == after
    game.undo()
    assert game.play("replace") == events


def test_another_move_opens_a_branch_and_the_first_is_kept():
    game = played(5)
    first_line, end = game.moves, game.position()
    game.seek(2)
    other = next(action for action in game.legal_actions() if action != first_line[2])
    game.play(other)
    with pytest.raises(gc.GameError, match="no move to redo"):
        game.redo()
    game.undo()
    game.redo()
    assert game.moves == [*first_line[:2], other]
    game.undo()
    game.play(first_line[2])
    game.seek(5)
    assert (game.moves, game.position()) == (first_line, end)


def test_seeking_finds_every_position_again_across_checkpoints():
    game, rng, positions = played(0), Random(1), []
    for _ in range(40):
        positions.append(game.position())
        game.play(rng.choice(game.legal_actions()))
    for number in rng.sample(range(40), 40):
        game.seek(number)
        assert game.position() == positions[number]


def test_the_ends_of_history_are_refused():
    game = played(0)
    with pytest.raises(gc.GameError, match="no move to undo"):
        game.undo()
    for number in (-1, 1):
        with pytest.raises(gc.GameError, match="runs from 0 to 0"):
            game.seek(number)


def test_changing_what_a_game_hands_out_leaves_it_alone():
    game = played(3)
    before = game.position()
    game.state.playout(Random(0))
    game.position()["display"].clear()
    game.legal_actions().clear()
    assert game.position() == before and game.legal_actions()


@pytest.mark.rule("G-01")
def test_nobody_acts_after_the_end():
    game = gc.new_game("thebes", position={"phase": "scoring"})
    assert (game.to_move, game.legal_actions(), game.why_not("pass").rule) == (None, [], "G-01")


@pytest.mark.rule("G-02")
def test_a_manual_draw_takes_only_what_can_come_up():
    game = gc.new_game("thebes", players=3, chance="manual")
    assert (game.is_chance, game.to_move) == (True, None)
    assert game.legal_actions() == ["stack 0", "stack 1", "stack 2"]
    assert game.why_not("replace").rule == game.why_not("stack 3").rule == "G-02"


@pytest.mark.rule("G-03")
def test_the_engine_explains_what_a_game_does_not(monkeypatch):
    game = gc.new_game("sealed_bids", seed=1)
    monkeypatch.setattr(type(game.state.agenda[-1]), "why_not", lambda *_: None)
    assert game.why_not("show 9").rule == "G-03"


@pytest.mark.rule("G-04")
@pytest.mark.parametrize("action", [None, 3, "", "  ", ["replace"], "replace " * 100, "replace twice", "dig"])
def test_what_is_not_notation_is_refused(action):
    assert played(0).why_not(action).rule == "G-04"


def test_a_seat_sees_its_own_secrets_only():
    game = gc.new_game("sealed_bids", chance="manual")
    for card in (3, 5, 6, 1):
        game.play(f"deal {card}")
    assert game.position()["hands"] == [[3, 5], [6, 1]]
    assert game.view(0)["hands"] == Observation(game.state).view["hands"] == [[3, 5], [0, 0]]
    assert [event.values.get("card") for event in game.log()] == [3, 5, 6, 1]
    assert [event.values.get("card") for event in game.log(1)] == [None, None, 6, 1]
    assert [event.key for event in game.log(1)] == ["dealt_unseen"] * 2 + ["dealt"] * 2
    guesses = {card for seed in range(30) for card in Observation(game.state).sample(Random(seed)).hands[1]}
    assert guesses == {1, 2, 4, 6}


def test_a_bot_gets_its_luck_from_the_seed():
    lines = []
    for seed in (1, 1, 2):
        game = gc.new_game("thebes", position=played(0).position(), seed=seed)
        for _ in range(10):
            play_bot_move(game, find_bot("thebes", "random"))
        lines.append(game.moves)
    assert lines[0] == lines[1] != lines[2]


def test_names_set_the_number_of_players_and_travel_with_a_position():
    game = gc.new_game("thebes", names=["Ada", "", " Zoë  B "])
    assert game.names == gc.new_game("thebes", position=game.position()).names == ["Ada", "Blue", "Zoë B"]


def test_names_count_the_players_of_a_position_that_does_not():
    assert len(gc.new_game("thebes", names=["A", "B", "C"], position={}).scores()) == 3


def test_a_name_is_never_read_as_a_template():
    game = gc.new_game("thebes", names=["{who}", "{0.x}"], position={"order": [0, 1]})
    assert game.log()[-1].text().startswith("{who} is on top")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "thebs"}, "Did you mean 'thebes'"),
        ({"players": 5}, "for 2 to 4 players, not 5"),
        ({"players": "3"}, "at players: Expected a whole number, got text"),
        ({"two_pile": True}, "Did you mean 'two_piles'"),
        ({"two_piles": "no"}, "Expected true or false"),
        ({"seed": 1.5}, "The seed"),
        ({"chance": "dice"}, "random, manual"),
        ({"names": "Ada"}, "Expected a list"),
        ({"names": ["Ada", "Ada"]}, "Two players are called 'Ada'"),
        ({"names": ["Ada\0", "Ben"]}, "cannot be shown"),
        ({"names": ["Blue", ""]}, "Two players are called 'Blue'"),
        ({"names": ["Ada", "B" * 31]}, "longer than 30"),
        ({"names": ["Ada", "Ben"], "players": 3}, "3 players but 2 names"),
        ({"position": "start"}, "A position is a dictionary"),
        ({"position": {"game": "chess"}}, "position of 'chess'"),
        ({"position": {"format": 2}}, "Update gamecore"),
        ({"position": {"options": {"players": 3}}, "players": 2}, "players=3, not 2"),
        ({"components": {"route": []}}, "Did you mean 'routes'"),
        ({"components": {"routes": "routes.csv"}}, "list of dictionaries"),
        ({"components": {"routes": [{"weeks": 1}] * 2001}}, "the limit is 2000"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message):
    with pytest.raises(gc.GameError, match=message):
        gc.new_game(**{"name": "thebes"} | arguments)


@pytest.mark.parametrize("seat", [-1, 3, "0", True])
def test_a_seat_must_exist(seat):
    for ask in (played(0).view, played(0).log):
        with pytest.raises(gc.GameError, match="numbered 0 to 2"):
            ask(seat)


def test_an_unfinished_game_cannot_be_registered():
    with pytest.raises(gc.GameError, match=r"still lacks: name, .*copy"):
        gc.register(type("Draft", (State,), {}))


def test_playing_loads_nothing_heavy():
    code = (
        "import sys, gamecore as gc; from gamecore.games import thebes;"
        "game = gc.new_game('thebes'); game.play('replace'); repr(game); thebes.dig_odds('crete', 2);"
        "print([name for name in ('plotly', 'ipywidgets', 'anywidget', 'pandas') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
