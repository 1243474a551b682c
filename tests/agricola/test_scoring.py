"""The score pad."""

import pytest

import gamecore as gc
from gamecore.games import agricola
from tests.agricola.positions import RIVAL, farm_game, harvest, mine, play, points


@pytest.mark.rule("AR-03", "AR-04", "A-114")
def test_only_those_ill_after_the_last_harvest_score_less():
    big = {"farm": "HHFFF/HH.FM/H.FMM", "people": 3, "newborns": 1, "food": 5}
    game = play(harvest(13, **big), f"feed, heat 0, {RIVAL}")
    assert (mine(game)["sick"], points(game, "healthy_people"), points(game, "sick_people")) == (3, 9, 0)
    game = play(harvest(14, fuel=4, **big), f"feed, heat 4, {RIVAL}, done, done")
    assert (points(game, "healthy_people"), points(game, "sick_people")) == (6, 1)


@pytest.mark.rule("A-108", "A-110")
def test_the_steps_of_the_score_pad():
    table = {
        "fields": [-1, -1, 1, 2, 3, 4, 4],
        "pastures": [-1, 1, 2, 3, 4, 4],
        "grain": [-1, 1, 1, 1, 2, 2, 3, 3, 4, 4],
        "vegetables": [-1, 1, 2, 3, 4, 4],
        "sheep": [-1, 1, 1, 1, 2, 2, 3, 3, 4, 4],
        "boar": [-1, 1, 1, 2, 2, 3, 3, 4, 4],
        "cattle": [-1, 1, 2, 2, 3, 3, 4, 4],
        "horses": [-1, 1, 2, 3, 4, 5, 6, 7],
    }
    for line, expected in table.items():  # The seven other empty categories lose a point each.
        assert [agricola.score_sheet(**{line: n}).total + 7 for n in range(len(expected))] == expected


@pytest.mark.rule("A-124", "A-109", "A-111", "A-112", "A-113", "A-115")
def test_a_whole_farm_is_scored_with_every_crop_on_its_fields():
    assert gc.new_game("agricola").scores()[0].total == 6 - 8 - 5
    game = farm_game(
        farm="PPF../H...M/HH...",
        house="stone",
        crops={"a1": ["grain", 3], "a2": ["vegetable", 2]},
        grain=1,
        pastures=[["b3", "b4"]],
        stables=["b3", "c5"],
        people=3,
        newborns=1,
        begging=1,
        played=["well", "clogs"],
        hand=["church"],
    )
    expected = {
        "fields": 1,
        "pastures": 1,
        "grain": 2,
        "vegetables": 2,
        "unused_spaces": -5,
        "fenced_stables": 1,
    }
    expected |= {"stone_rooms": 6, "healthy_people": 9, "begging": -3, "card_points": 4, "bonus_points": 2}
    expected |= dict.fromkeys(("sheep", "boar", "cattle", "horses"), -1)
    assert {line.id: line.points for line in game.scores()[0].lines if line.points} == expected
    assert game.scores()[0].total == 16
