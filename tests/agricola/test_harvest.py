"""Feeding, heating and breeding."""

import pytest

from gamecore.games import agricola
from tests.agricola.positions import RIVAL, farm_game, goods, harvest, mine, play, points, refused


@pytest.mark.rule("A-81")
def test_a_newborn_eats_one_food_and_an_adult_two():
    game = farm_game(round=7, at_home=1, food=9, farm="H.FFF/H..FM/H.FMM")
    assert goods(play(game, "place growth_minor, feed")) == {"food": 9 - 2 - 2 - 1}
    game = farm_game(round=8, at_home=1, food=9, farm="H.FFF/H..FM/H.FMM", rival={"sick": 0})
    play(
        game,
        "place growth_minor, place wood_3, place infirmary, place clay_1, place infirmary, place reed_1",
    )
    play(game, "feed")
    assert goods(game)["food"] == 9 - 3 * 2


@pytest.mark.rule("A-82", "AR-02")
def test_missing_food_is_begged_and_fuel_does_not_feed():
    game = play(harvest(food=1, grain=2, fuel=5), "heat 2, eat grain, feed")
    assert (mine(game)["begging"], goods(game)) == (2, {"grain": 1, "fuel": 3})
    game = play(harvest(food=9), "feed")
    refused(game, "heat 1", "A-85")
    refused(game, "feed", "AR-02")
    assert "begging" not in mine(play(game, "heat 0"))


@pytest.mark.rule("A-83", "A-84", "A-85")
@pytest.mark.parametrize(("house", "need"), [("wood", 3), ("clay", 2), ("stone", 1)])
def test_heating_goes_by_rooms_and_material_and_may_burn_wood(house, need):
    game = harvest(house=house, farm="H.FFF/H..FM/H.FMM", people=5, fuel=1, wood=5)
    refused(game, f"heat {need + 1}", "A-83")
    assert goods(play(game, f"heat {need}")) == {"wood": 5 - (need - 1)} and "sick" not in mine(game)
    assert agricola.fuel_needed(3, house) == need


@pytest.mark.rule("AR-01")
def test_the_order_of_heating_discounts():
    assert agricola.fuel_needed(2, "stone", cards=["furnace"]) == 0
    assert agricola.fuel_needed(2, "stone", cards=["peat_hut"]) == 1
    assert agricola.fuel_needed(5, "wood", cards=["heating_stove", "furnace"]) == 1
    assert agricola.fuel_needed(2, "stone", cards=["heating_stove"]) == 0
    assert agricola.fuel_needed(5, "wood", cards=["built_in_oven", "peat_hut"]) == 0
    assert (
        agricola.fuel_needed(5, "wood", cards=["spinning_mill", "firewood"], sheep=5, burning_wood=True) == 2
    )


@pytest.mark.rule("A-86", "A-87", "A-88", "A-89")
def test_the_cold_sends_people_to_bed_and_then_to_the_infirmary():
    game = play(harvest(food=4, fuel=2), f"feed, heat 1, {RIVAL}")
    assert (mine(game)["sick"], mine(game)["at_home"], goods(game)) == (1, 1, {"fuel": 1})
    play(game, "place wood_3, place clay_1")
    refused(game, "place fishing", "A-88")
    play(game, "place infirmary")
    assert (game.to_move, goods(game)["food"]) == (1, 1)
    assert mine(play(game, "place reed_1"))["at_home"] == 2


@pytest.mark.rule("AR-21")
def test_a_harvest_exchange_works_once_in_each_harvest_only():
    game = play(harvest(13, played=["joinery"], wood=9, fuel=4, food=2), "use joinery 1")
    refused(game, "use joinery 1", "joinery")
    play(game, f"feed, heat 2, {RIVAL}")
    refused(game, "use joinery 1", "AR-21")
    play(game, "place clay_1, place infirmary, place reed_1, place infirmary, use joinery 1")
    assert goods(game)["wood"] == 7


@pytest.mark.rule("A-91", "A-78")
def test_each_pair_has_one_young_if_any_arrangement_has_room():
    pastures = [["a2", "a3", "a4"], ["b2", "b3"], ["b4"]]
    game = harvest(farm="...../H..../H....", pastures=pastures, sheep=6, horse=5)
    assert goods(play(game, f"feed, heat 0, {RIVAL}")) == {"sheep": 7, "horse": 6}
    assert goods(play(harvest(stables=["a1"], boar=2), f"feed, heat 0, {RIVAL}")) == {"boar": 2}
    assert goods(play(harvest(stables=["a1"], boar=1), f"feed, heat 0, {RIVAL}")) == {"boar": 1}


@pytest.mark.rule("A-92", "AR-24")
def test_the_owner_chooses_the_young_and_cannot_cook_meanwhile():
    game = harvest(14, pastures=[["a1"], ["a2"]], sheep=2, cattle=2, played=["fireplace_2"])
    play(game, f"feed, heat 0, {RIVAL}")
    refused(game, "cook sheep", "A-92")
    assert goods(play(game, "breed cattle")) == {"sheep": 2, "cattle": 3}
    refused(game, "cook cattle", "A-92")


@pytest.mark.rule("AR-25", "AR-26")
def test_wood_burnt_for_the_kiln_no_longer_counts_for_the_joinery():
    game = play(harvest(14, played=["joinery", "peat_charcoal_kiln"], wood=7), f"feed, heat 0, {RIVAL}")
    assert points(game, "bonus_points") == 3
    play(game, "burn wood, burn wood, burn wood, use peat_charcoal_kiln 2, done, done")
    assert game.is_over and points(game, "bonus_points") == 1 + 1
