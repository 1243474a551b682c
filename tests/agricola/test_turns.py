"""Rounds, turns and the solo game."""

import pytest

import gamecore as gc
from gamecore.games.agricola.rules.components import published_components
from tests.agricola.positions import farm_game, goods, mine, play, refused

BOX = published_components()


def idle_game(players=2, seed=1):
    """Return a finished game in which everybody only ever went to the Infirmary."""
    game = gc.new_game("agricola", players, seed=seed)
    while not game.is_over:
        game.play(next(a for a in ("place infirmary", "feed", "heat 0", "done") if not game.why_not(a)))
    return game


@pytest.mark.rule("A-01", "A-09", "A-10", "A-18", "A-23", "A-116")
def test_fourteen_rounds_in_stages_with_six_harvests():
    games = [idle_game(seed=seed) for seed in (1, 2)]
    for game in games:
        cards = game.position()["revealed"]
        assert cards[0] == "improvement"
        assert [BOX.spaces[card].stage for card in cards] == [1] * 4 + [2] * 3 + [3, 3, 4, 4, 5, 5, 6]
        assert [e.values["round"] for e in game.log() if e.rule == "A-23"] == [4, 7, 9, 11, 13, 14]
    assert games[0].position()["revealed"] != games[1].position()["revealed"]
    tie = play(farm_game(round=14, phase="harvest"), "feed, heat 0, feed, heat 0, done, done")
    assert tie.winners == [0, 1]
    with pytest.raises(gc.GameError, match="1 to 5 players"):
        gc.new_game("agricola", 6)
    refused(farm_game(), "place sheep", "A-18")


@pytest.mark.rule("A-19", "A-22", "A-28")
def test_piles_grow_until_taken_and_people_come_home():
    game = play(farm_game(), "special hiring_fair, place clay_1, place reed_1")
    position = game.position()
    assert (position["round"], position["piles"]["wood_3"], position["piles"]["clay_1"]) == (2, 6, 1)
    assert position["occupants"] == {} and position["specials"] == {"p2_land": [], "p2_market": []}
    assert goods(play(game, "place wood_3"))["wood"] == 6


@pytest.mark.rule("A-20", "A-21", "A-29")
def test_turns_go_round_and_skip_those_with_nobody_home():
    game, order = farm_game(people=3, rival={"at_home": 1}), []
    refused(game, "done", "A-21")
    for move in ("place wood_3", "place start_player_storehouse", "place clay_1", "place reed_1"):
        order.append(game.to_move)
        game.play(move)
    assert (order, game.position()["round"], game.to_move) == ([0, 1, 0, 0], 2, 1)


@pytest.mark.rule("A-117", "A-119", "A-120")
def test_alone_you_start_hungry_eat_more_and_pass_nothing():
    assert goods(gc.new_game("agricola", 1)) == {}
    game = play(farm_game(1, round=4, phase="harvest", people=3, newborns=1, food=10), "feed")
    assert goods(game) == {"food": 10 - 3 - 3 - 1}
    game = play(farm_game(1, hand=["forest_path"], clay=1), "place improvement, play forest_path")
    assert (game.position()["removed"], mine(game)["hand"]) == (["forest_path"], [])


@pytest.mark.rule("A-121", "A-122")
def test_alone_each_round_has_one_special_card_that_serves_twice():
    game = idle_game(1)
    assert len(set(game.position()["past_specials"])) == sum(e.rule == "A-121" for e in game.log()) == 10
    assert list(game.position()["specials"]) == game.position()["past_specials"][-1:]
    game = farm_game(1, specials={"p3_wood_market": []})
    refused(game, "special cut_peat", "A-121")
    assert goods(play(game, "special hiring_fair, special hiring_fair")) == {"food": 2 - 2 + 2}
    refused(game, "special fell_trees", "A-122")


@pytest.mark.rule("AR-28")
def test_alone_one_of_a_thing_is_the_most():
    game = farm_game(1, hand=["ecological_niche"], sheep=1, farm="..F../H..../H....")
    assert goods(play(game, "place improvement, play ecological_niche")) == {"sheep": 1, "food": 2, "fuel": 1}
