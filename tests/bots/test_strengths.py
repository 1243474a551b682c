"""The three strengths, and where people choose among them."""

from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, find_bot, play_bot_move
from gamecore.bots.judge import judge_of
from gamecore.bots.strengths import STRENGTHS
from gamecore.games.thebes.bots.judge import ThebesJudge
from tests.bots.sweets import Sweets
from tests.bots.test_search import secret_position, with_other_secrets
from tests.civilization.positions import start
from tests.thebes.positions import thebes_game
from tests.ui.tables import at_table, opening


def choices(state, bot):
    return {find_bot(state.name, bot).choose(Observation(state), Random(seed)) for seed in range(6)}


def test_with_no_training_the_beginner_grabs_and_the_others_wait():
    state = gc.new_game(Sweets.name, 1).state
    assert [choices(state, bot) for bot in STRENGTHS] == [{"eat"}, {"wait"}, {"wait"}]


@pytest.mark.parametrize(("later", "patient"), [(6, 0), (10, 1), (20, 2)])
def test_a_weaker_bot_needs_a_larger_promise_to_give_up_points_in_hand(monkeypatch, later, patient):
    """A fifth congress scores 5 at once. The car scores nothing, and is said to bring `later` points."""
    held = [f"congress_{number}" for number in (2, 3, 4, 5)]
    state = thebes_game(cards=held, table={"display": ["congress_1", "car_1", "shovel_1", "shovel_2"]}).state

    def ratings(judge, moves, seat):
        return [move.after.scores()[seat].total + later * (move.line == ("take car_1",)) for move in moves]

    monkeypatch.setattr(ThebesJudge, "ratings", ratings)
    monkeypatch.setattr(ThebesJudge, "tolerance", 0)  # So that nothing is misjudged.
    expected = [{"take congress_1"}] * (2 - patient) + [{"take car_1"}] * patient
    assert [choices(state, bot) for bot in ("beginner", "intermediate")] == expected


@pytest.mark.parametrize("bot", ["beginner", "intermediate"])
def test_hidden_cards_change_no_choice(bot):
    state = secret_position("agricola")
    assert choices(state, bot) == choices(with_other_secrets(state, 2), bot)


@pytest.mark.parametrize("bot", ["intermediate", "search"])
def test_a_bot_carries_out_the_movement_that_it_chose(bot):
    game = gc.new_game("civilization", 2, seed=3)
    judge = judge_of(game.state)
    for turn in (8, 10, 12):
        while game.state.turn < turn or not judge.is_settled(game.state):
            play_bot_move(game, "heuristic")
        begun, before = game.state, game.move_number
        while judge.carries_on(begun, game.state):
            play_bot_move(game, bot)
        assert tuple(game.moves[before:]) in [move.line for move in judge.whole_moves(begun)]


def test_civilizations_beginner_keeps_a_calamity_that_the_others_pass_on():
    hands = {"cloth": 3, "iron": 1, "salt": 1, "epidemic": 1}, {"iron": 2, "salt": 2, "ochre": 2}
    state = start("trade", *({"hand": hand} for hand in hands), options={"max_turns": 60}).state
    assert [choices(state, bot) for bot in ("beginner", "heuristic")] == [{"pass"}, {"offer illyria"}]


def test_a_strength_chosen_at_the_set_up_plays_and_survives_a_reload():
    page = at_table(opening())
    page.press("New game")
    assert [*page.controls["new-seat.1"]["options"]][1:] == [
        "Random bot",
        "Beginner bot",
        "Sensible bot",
        "Intermediate bot",
        "Strong bot",
    ]
    page.fill("new-seat.1", "Sensible bot")
    assert "Sensible bot: plays by rules of thumb. Weaker than the intermediate." in page.text
    page.fill("new-seat.1", "Intermediate bot")
    assert "Intermediate bot: plays soundly" in page.text and "Sensible bot:" not in page.text
    page.send("reseat")
    page.press("Attend the congress in Berlin")
    assert page.screen.game.move_number > 1
    assert at_table(opening(), kept=page.kept).screen.match.seats == ["person", "intermediate"]
