"""Cards that meet other cards, or any-time moves."""

import pytest

from tests.agricola.positions import farm_game, goods, mine, play, refused

ONE_FIELD = "P.FFF/H..FM/H.FMM"
either_order = pytest.mark.parametrize("order", [1, -1])


def with_cards(**position):
    return farm_game(options={"level": 3}, **position)


@pytest.mark.rule("A-85")
@pytest.mark.parametrize(
    ("house", "fuel", "fuel_left"),
    [("wood", 1, 1), ("wood", 0, 0), ("clay", 0, 1)],  # One wood is burnt, and the need is then 1, 1, 0.
)
def test_with_firewood_the_highest_heat_warms_the_home(house, fuel, fuel_left):
    game = with_cards(round=4, phase="harvest", played=["firewood"], house=house, fuel=fuel, wood=3)
    game.play([action for action in game.legal_actions() if action.verb == "heat"][-1])
    assert not mine(game).get("sick")
    assert (goods(game)["wood"], goods(game).get("fuel", 0)) == (2, fuel_left)


@pytest.mark.rule("A-87")
def test_with_firewood_the_wood_may_still_be_kept():
    game = with_cards(round=4, phase="harvest", played=["firewood"], fuel=1, wood=3)
    refused(game, "heat 3", "A-83")
    play(game, "heat 1")
    assert (mine(game)["sick"], goods(game)) == (1, {"wood": 3})


@pytest.mark.rule("AR-33")
def test_the_patron_pays_for_a_chiefs_daughter_who_follows():
    rival = {"hand": ["chiefs_daughter"], "played": ["patron"], "at_home": 2}
    game = with_cards(players=4, hand=["chief"], food=2, rival=rival)
    play(game, "place occupation, play chief, follow chiefs_daughter")
    assert goods(game, 1) == {"food": 2}


@pytest.mark.rule("A-93")
@pytest.mark.parametrize("played", [[], ["well"]])
def test_a_sowing_machine_answers_the_black_market_that_brought_it(played):
    stock = {"wood": 3, "fuel": 1, "horse": 2, "grain": 1}
    game = with_cards(played=played, hand=["sowing_machine"], stables=["a2"], farm=ONE_FIELD, **stock)
    play(game, "special black_market, play sowing_machine, sow grain a1")
    assert mine(game)["crops"] == {"a1": ["grain", 3]}


@pytest.mark.rule("AR-31")
@pytest.mark.parametrize(("stock", "first"), [({"fuel": 1}, ""), ({"wood": 1}, "burn wood, ")])
def test_the_baker_may_light_a_fireplace_to_bake(stock, first):
    options = {"level": 3, "cooking_needs_fuel": True}
    game = farm_game(round=4, at_home=1, played=["baker"], clay=2, grain=1, options=options, **stock)
    play(game, f"place improvement, buy fireplace_2, {first}light fireplace_2, bake fireplace_2")
    assert goods(game) == {"food": 2}


@pytest.mark.rule("AR-32")
@pytest.mark.parametrize(
    ("card", "wood", "moves"),
    [
        ("furniture_stall", 2, "use furniture_stall 1, use furniture_stall 1, buy fireplace_2"),
        ("hardware_store", 0, "use hardware_store 1, buy peat_charcoal_kiln"),
    ],
)
def test_an_exchange_may_pay_for_the_improvement_after_a_renovation(card, wood, moves):
    game = with_cards(round=6, played=[card], clay=2, reed=1, wood=wood)
    play(game, f"place renovate_improvement, {moves}")
    assert mine(game)["played"] == [card, moves.split()[-1]]


@pytest.mark.rule("AR-32", "A-35")
def test_grain_may_be_eaten_for_the_special_action_of_the_agricultural_implement():
    specials = {"p2_land": [1, 0], "p2_market": [1]}
    game = with_cards(played=["agricultural_implement"], grain=2, specials=specials)
    play(game, "place plow, plow a1, eat grain, eat grain, special hiring_fair")
    assert goods(game) == {"food": 1}


@either_order
def test_the_hay_wagon_builds_with_the_wood_that_draughthorses_bring(order):
    game = with_cards(played=["hay_wagon", "draughthorses"][::order], wood=1, reed=2, food=1, horse=1)
    play(game, "place wood_3, use draughthorses 1, use hay_wagon 1, room a1")
    assert goods(game) == {"horse": 1}


@pytest.mark.rule("A-77")
@either_order
def test_the_stablehands_stable_houses_the_farmers_boar(order):
    played = ["farmer", "stablehand"][::order]
    game = with_cards(players=4, round=3, played=played, wood=4, sheep=1, cattle=1, stables=["a1"])
    play(game, "place fences, fence a1, enclose, stable a2")
    assert goods(game) == {"sheep": 1, "boar": 1, "cattle": 1}
    assert "place plow" in game.legal_actions()


@either_order
def test_peat_ash_fertilizes_what_the_peat_fertilizer_has_just_sown(order):
    game = with_cards(played=["peat_fertilizer", "peat_ash_fertilizer"][::order], farm=ONE_FIELD, grain=1)
    play(game, "special cut_peat, cut b5, sow grain a1, use peat_ash_fertilizer 1")
    assert mine(game)["crops"] == {"a1": ["grain", 4]}


@pytest.mark.rule("AR-32")
def test_the_merchant_waits_for_an_exchange_that_would_pay_for_a_second_major():
    game = with_cards(played=["merchant", "furniture_stall"], clay=1, wood=3, stone=2, food=1)
    play(game, "place improvement, buy joinery")
    refused(game, "use merchant 1", "A-32")  # A Fireplace takes 2 clay; 1 clay and 1 wood are left.
    play(game, "use furniture_stall 1, use merchant 1, buy fireplace_2")
    assert goods(game) == {} and "fireplace_2" in mine(game)["played"]


@pytest.mark.rule("AR-32")
def test_the_merchant_is_not_offered_when_no_exchange_would_help():
    game = with_cards(played=["merchant", "furniture_stall"], wood=2, stone=2, food=1)
    play(game, "place improvement, buy joinery")
    assert "done" not in game.legal_actions()
