"""The box, the set-up, the rounds and the solo game."""

from collections import Counter

import pytest

import gamecore as gc
from gamecore.games.agricola.rules.components import published_components
from tests.agricola.positions import farm, farm_game, goods, mine, play, refused

BOX = published_components()
SEVEN = ["black_market", "clandestine_work", "cut_peat", "fell_trees", "hiring_fair", "horse_market"]


def idle_game(players=2, seed=1):
    """Return a finished game in which everybody only ever went to the Infirmary."""
    game = gc.new_game("agricola", players, seed=seed)
    while not game.is_over:
        game.play(next(a for a in ("place infirmary", "feed", "heat 0", "done") if not game.why_not(a)))
    return game


@pytest.mark.rule("A-02", "A-03", "A-05", "A-06")
def test_farms_start_with_two_rooms_five_forests_and_three_moors():
    game = gc.new_game("agricola", 5, seed=3)
    farms = [farm(game, seat) for seat in range(5)]
    assert len(set(farms)) == 5
    for seat, layout in enumerate(farms):
        assert Counter(layout) == {"H": 2, "F": 5, "M": 3, ".": 5, "/": 2} and layout[6] == layout[12] == "H"
        assert (mine(game, seat)["at_home"], goods(game, seat)) == (2, {"food": 2 + (seat != game.to_move)})
    assert {gc.new_game("agricola", 3, seed=seed).to_move for seed in range(20)} == {0, 1, 2}


@pytest.mark.rule("A-07", "A-08", "A-118")
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_spaces_of_each_player_count(level):
    states = [farm_game(players, round=14, options={"level": level}).state for players in range(1, 6)]
    assert [len(state.open_spaces) for state in states] == [25, 25, 29, 31, 31]
    wood = [sum(n for id, n in state.piles.items() if BOX.spaces[id].piled == "wood") for state in states]
    assert wood == [2, 3, 5, 6, 7]
    assert ("occupation" in states[1].open_spaces) == (level == 3) != ("stable_bake" in states[1].open_spaces)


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


@pytest.mark.rule("A-11")
def test_each_special_action_is_on_exactly_one_card():
    for players, cards in {2: 2, 3: 2, 4: 3, 5: 4}.items():
        shown = gc.new_game("agricola", players).position()["specials"]
        actions = sorted(action for card in shown for action in BOX.special_cards[card].actions)
        assert (len(shown), actions) == (cards, [*SEVEN, "slash_and_burn"])


@pytest.mark.rule("A-12", "A-32")
def test_a_covered_major_is_not_on_sale_until_the_one_above_is_bought():
    game = farm_game(clay=4, stone=1, fuel=1, food=1)
    assert [len(pile) for pile in game.position()["majors"]] == [2] * 12
    refused(play(game, "place improvement"), "buy horse_slaughterhouse_a", "A-12", "under Fireplace")
    play(game, "buy fireplace_2, special clandestine_work")
    refused(game, "buy fireplace_2", "A-32")
    assert mine(play(game, "buy horse_slaughterhouse_a"))["played"] == [
        "fireplace_2",
        "horse_slaughterhouse_a",
    ]


def test_the_tables_match_their_check_sums():
    majors = [card for card in BOX.cards.values() if card.kind == "major"]
    assert sum(card.points for card in majors) == 19 + 28
    assert sum((Counter(card.prices[0]) for card in majors), Counter()) == Counter(
        wood=9, clay=42, reed=5, stone=26
    )
    base = [card for card in BOX.cards.values() if card.deck == "base"]
    assert (sum(card.points for card in base), sum(card.passes_left for card in base)) == (23, 10)


@pytest.mark.rule("A-123", "A-13", "A-14", "A-15")
@pytest.mark.parametrize(
    ("level", "hand"), [(1, {}), (2, {"moor": 7}), (3, {"occupation": 7, "base": 3, "moor": 4})]
)
def test_the_level_decides_the_hands(level, hand):
    game = gc.new_game("agricola", 5, level=level)
    for seat in range(5):
        assert Counter(BOX.cards[card].deck for card in mine(game, seat)["hand"]) == hand


@pytest.mark.rule("A-16", "AR-34")
def test_what_is_shuffled_for_dealing():
    def decks(players, **options):
        game, sizes = gc.new_game("agricola", players, level=3, chance="manual", **options), {}
        while game.is_chance:
            sizes.setdefault(game.position()["agenda"][0].get("deck"), len(game.legal_actions()))
            game.play(game.legal_actions()[0])
        return sizes["occupation"], sizes["moor"]

    assert [decks(players) for players in (2, 3, 4)] == [(47, 104), (47 + 16, 104), (47 + 32, 104)]
    assert decks(1, designed_cards=True) == (47, 107)


@pytest.mark.rule("A-17")
def test_hands_are_secret_but_a_passed_card_is_known():
    game = gc.new_game("agricola", level=3, seed=2)
    hand = mine(game, 1)["hand"]
    assert game.view(0)["players"][1]["hand"] == ["?base"] * 3 + ["?moor"] * 4 + ["?occupation"] * 7
    assert game.view(1)["players"][1]["hand"] == hand
    assert not [event for event in game.log(0) if event.values.get("card") in hand]
    game = play(
        farm_game(hand=["forest_path"], clay=1, rival={"hand": ["axe"]}),
        "place improvement, play forest_path",
    )
    assert game.view(0)["players"][1]["hand"] == ["?base", "forest_path"]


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
