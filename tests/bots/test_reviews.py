"""What a review blames, and for how much."""

import pytest

import gamecore as gc
from gamecore.bots.judge import judge_of
from gamecore.bots.steps import finish
from gamecore.engine import act
from gamecore.games.thebes.bots.judge import ThebesJudge
from tests.agricola.positions import farm_game, play
from tests.civilization.positions import start
from tests.thebes.positions import thebes_game


def blamed(monkeypatch, moves, impressions, rollouts):
    """Review Red's moves under a judge that gives these leads, and 0 for any other move."""

    def ratings(judge, moves, seat):
        return [impressions.get(move.line[0], 0) for move in moves]

    def roll_out(judge, start, line, seed):
        yield
        return rollouts.get(line[0], 0)

    monkeypatch.setattr(ThebesJudge, "ratings", ratings)
    monkeypatch.setattr(ThebesJudge, "roll_out", roll_out)
    game = thebes_game(table={"display": ["congress_1", "car_1", "shovel_1", "shovel_2"]})
    for move in moves:
        game.play(move)
        game.play(game.legal_actions()[0])  # The next card comes up.
    return [(each.played, each.better, each.cost) for each in gc.review(game, seats=[0]).decisions]


def test_the_better_move_is_the_searchs_choice_and_not_just_the_nets(monkeypatch):
    impressions = {"take car_1": 1.8, "take shovel_1": 0.9}
    # In Thebes a first impression counts for 4 rollouts, beside 8 real ones.
    assert blamed(monkeypatch, ["take congress_1"], impressions, {"take shovel_1": 9}) == [
        ("take congress_1", "take shovel_1", pytest.approx((4 * 0.9 + 8 * 9) / 12))
    ]


@pytest.mark.parametrize(("seen", "tried", "count"), [(1.2, 9, 0), (2.1, 0.6, 1), (2.1, -0.6, 0)])
def test_blame_takes_a_clear_impression_that_the_rollouts_do_not_belie(monkeypatch, seen, tried, count):
    """Thebes' tolerance is 1.5."""
    assert len(blamed(monkeypatch, ["take congress_1"], {"take car_1": seen}, {"take car_1": tried})) == count


@pytest.mark.parametrize(("second", "costs"), [(0, [10 + 4]), (-3, [10 + 4, 3])])
def test_a_lingering_chance_is_blamed_once_and_hides_no_other_mistake(monkeypatch, second, costs):
    leads = {"take car_1": 10, "take congress_1": -4, "take shovel_1": second}
    found = blamed(monkeypatch, ["take congress_1", "take shovel_1"], leads, leads)
    assert [cost for *_, cost in found] == pytest.approx(costs)
    assert [played for played, better, _ in found if better == "take car_1"] == ["take congress_1"]


@pytest.mark.parametrize("waste", [["eat grain"] * 4, ["cook vegetable"] * 3, ["burn wood"] * 8])
def test_a_wasteful_exchange_is_blamed_together_with_the_sound_turn_after_it(waste):
    game = farm_game(round=6, food=30, fuel=20, grain=4, vegetable=3, wood=8, played=["fireplace_2"])
    play(game, ", ".join(waste))
    hint = gc.hint(game, moves=1, iterations=1)[0]
    play(game, ", ".join((hint, *hint.rest)))
    (blunder,) = gc.review(game, seats=[0]).decisions
    assert [blunder.played, *blunder.played.rest] == [*waste, hint, *hint.rest]
    assert waste[0] not in (blunder.better, *blunder.better.rest)


@pytest.mark.parametrize(("turns", "left"), [(1, 90), (60, 60)])
def test_in_civilization_later_turns_make_up_a_third_of_a_loss(turns, left):
    state = start("movement", {"tokens": {"thapsus": 2}}, options={"max_turns": turns}).state
    better = (act("walk", "thapsus", "carthage", 1), act("done"))
    assert finish(judge_of(state).lasting(state, (act("done"),), better, 90)) == pytest.approx(left)


def test_a_ship_that_the_best_movement_does_without_is_not_missed():
    state = start("ships", {"tokens": {"carthage": 3, "thapsus": 3, "numidia": 2}, "treasury": 2}).state
    ship = (act("build", "carthage", "treasury"), act("done"))
    assert finish(judge_of(state).lasting(state, (act("done"),), ship, 90)) <= 0
