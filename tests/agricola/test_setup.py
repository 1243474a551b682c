"""The set-up."""

from collections import Counter

import pytest

import gamecore as gc
from gamecore.engine.positions import write_position
from gamecore.games.agricola.rules.components import published_components
from tests.agricola.positions import farm, farm_game, goods, mine, play, refused

BOX = published_components()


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

    assert [decks(players) for players in (2, 3, 4)] == [(66, 118), (66 + 41, 118), (66 + 41 + 62, 118)]
    assert decks(1, designed_cards=True) == (66, 121)


@pytest.mark.rule("AR-35")
def test_the_option_chooses_the_decks_of_the_base_game():
    sizes = {"E": (73, 53), "I": (48, 43), "K": (48, 43), "EK": (121, 96), "EIK": (169, 139)}
    for decks, expected in sizes.items():
        state = gc.new_game("agricola", 5, level=3, decks=decks, seed=1).state
        shuffled = [BOX.deck(deck, state.options) for deck in ("occupation", "base", "moor")]
        assert gc.new_game("agricola", position=write_position(state)).state.options.decks == decks
        assert tuple(map(len, shuffled)) == (*expected, 118)
        assert {BOX.cards[card].row.number[0] for p in state.players for card in p.hand} == {*decks, "M"}
    for players in range(1, 5):  # One deck alone is enough for any table.
        for decks in "EIK":
            BOX.check_enough_for(gc.new_game("agricola", players, level=3, decks=decks).state.options)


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
