"""Each reason against an action: its rule, and the figures that it gives."""

import pytest

from tests.agricola.positions import CLEARED, farm_game, play
from tests.explanations import refuses

LEVEL_3 = {"options": {"level": 3}}
FIELDS = "PPFFF/H..FM/H.FMM"
FULL = "PPFFF/HPPFM/HPFMM"
UNLIT = {"played": ["fireplace_2"], "unlit": ["fireplace_2"]}
RICH = {"wood": 20, "clay": 20, "reed": 20, "stone": 20}


def check(position, moves, reasons):
    game = farm_game(**position)
    refuses(play(game, moves) if moves else game, reasons)


@pytest.mark.rule(
    "A-07", "A-08", "A-18", "A-20", "A-21", "A-25", "A-26", "A-32", "A-51", "A-57", "A-58", "A-88"
)
@pytest.mark.parametrize(
    ("position", "reasons"),
    [
        (
            {"round": 7, "occupants": {"plow": [1]}, "piles": {"reed_1": 0}, "wood": 3, "clay": 1},
            """place cattle -> A-18 not_revealed: place=cattle
            place p3_wood_2 -> A-08 not_in_play
            place occupation -> A-07 not_in_play
            place plow -> A-25 occupied: by=1
            place reed_1 -> A-26 empty_space
            place improvement -> A-32 no_major
            place sow_bake -> A-58 nowhere.sow
            place fences -> A-66 short: price=4 wood, lacking=1 wood
            place renovate_improvement -> A-52 short_of_many: price=2 clay + 1 reed, lacking=1 clay + 1 reed
            place growth_minor -> A-54 no_spare_room: n=3, have=2
            done -> A-21 take_a_turn
            plow a1 -> A-20 take_a_turn""",
        ),
        ({}, "place build_rooms_stables -> A-51 short_of_many: price=5 wood + 2 reed"),
        ({}, "place stable_bake -> A-73 short: price=1 wood"),
        ({"stables": ["a1", "a2", "b2", "b3"], "wood": 1}, "place stable_bake -> A-04 no_stable_left"),
        (
            {"farm": FULL, "round": 4},
            """place plow -> A-57 nowhere.plow
            place build_rooms_stables -> A-50 nowhere.room
            place stable_bake -> A-73 nowhere.stable
            place fences -> A-70 nowhere.fence
            place sow_bake -> A-58 short: price=1 grain""",
        ),
        ({"round": 6, "house": "stone", **RICH}, "place renovate_improvement -> A-53 stone_already"),
        ({"round": 13, "people": 5}, "place growth_no_room -> A-04 family_full"),
        ({"sick": 2}, "place plow -> A-88 only_sick\nspecial cut_peat -> A-33 nobody_fit"),
        (LEVEL_3, "place occupation -> A-30 no_occupation"),
    ],
)
def test_placing_a_person(position, reasons):
    check(position, "", reasons)


@pytest.mark.rule("A-35", "A-36", "A-37", "A-42", "A-44", "A-45", "A-121", "A-122", "AR-06")
@pytest.mark.parametrize(
    ("position", "reasons"),
    [
        (
            {"farm": CLEARED},
            """special cut_peat -> AR-06 nowhere.cut
            special fell_trees -> AR-06 nowhere.fell
            special slash_and_burn -> AR-06 nowhere.slash
            special horse_market -> A-42 short: price=1 food
            special black_market -> A-44 no_black_market
            special clandestine_work -> A-45 short_of_many: price=1 fuel + 1 food""",
        ),
        ({"fuel": 1, "food": 1}, "special clandestine_work -> AR-06 no_major"),
        (LEVEL_3, "special black_market -> A-44 short: price=1 fuel"),
        ({"fuel": 1, **LEVEL_3}, "special black_market -> AR-06 no_minor"),
        (
            {"specials": {"p2_land": [0], "p2_market": [1]}, "food": 2},
            "special cut_peat -> A-35 own_special\nspecial horse_market -> A-36 short: price=3 food",
        ),
        ({"specials": {"p2_land": [1, 0]}}, "special cut_peat -> A-37 face_down"),
        (
            {"players": 1, "specials": {"p2_land": [0, 0]}},
            "special cut_peat -> A-122 face_down\nspecial hiring_fair -> A-121 no_such_special",
        ),
    ],
)
def test_special_actions(position, reasons):
    check(position, "", reasons)


@pytest.mark.rule(
    "A-26", "A-27", "A-39", "A-40", "A-41", "A-46", "A-49", "A-50", "A-53", "A-54", "A-57", "A-73"
)
@pytest.mark.parametrize(
    ("position", "moves", "reasons"),
    [
        (
            *({"farm": "P.FFF/H..FM/H.FMM"}, "place plow"),
            """plow a3 -> A-46 terrain: space=A3
            plow b1 -> A-57 space_used: space=B1
            plow b3 -> A-57 no_field_beside: space=B3
            done -> A-26 must_act
            place fishing -> A-27 other_job
            eat grain -> A-27 other_job""",
        ),
        ({}, "special cut_peat", "cut a3 -> A-39 no_moor: space=A3"),
        ({}, "special fell_trees", "fell b5 -> A-40 no_forest: space=B5"),
        (
            *({"farm": FIELDS.replace("H..", "H.P"), "covered": [["a3", "moor"]]}, "special slash_and_burn"),
            """slash b5 -> A-41 no_forest
            slash a3 -> A-49 stacked: space=A3
            slash a5 -> A-41 no_field_beside""",
        ),
        (
            *({"wood": 7, "reed": 2, "stables": ["c2"]}, "place build_rooms_stables"),
            """room b3 -> A-50 no_room_beside: space=B3
            room c2 -> A-50 space_used
            stable c2 -> A-73 space_used
            stable b1 -> A-73 space_used
            stable a3 -> A-46 terrain""",
        ),
        ({"wood": 4}, "place build_rooms_stables", "room a1 -> A-51 short_of_many: lacking=1 wood + 2 reed"),
        (
            *({"round": 6, "played": ["peat_hut"], **RICH}, "place renovate_improvement"),
            "renovate stone -> A-53 one_step",
        ),
        (
            *({"round": 6, "played": ["conservator"], **RICH}, "place renovate_improvement"),
            "rebuild peat_hut -> AR-17 card_idle: card=peat_hut",
        ),
        (
            {"round": 6, "farm": FULL, "played": ["conservator", "peat_hut"], **RICH},
            *("place renovate_improvement", "rebuild peat_hut -> AR-17 nowhere.room"),
        ),
        (
            *({"players": 5, "round": 4}, "place p5_resources_or_growth"),
            "grow -> A-54 growth_too_early: round=5\ntake wood -> A-24 other_job",
        ),
        ({"players": 5}, "place p5_animals", "take cattle -> A-24 short: price=1 food"),
    ],
)
def test_work_on_the_farm(position, moves, reasons):
    check(position, moves, reasons)


@pytest.mark.rule("A-04", "A-46", "A-66", "A-67", "A-69", "A-70", "A-71")
@pytest.mark.parametrize(
    ("pastures", "moves", "reasons"),
    [
        (
            *([["a1"]], ""),
            """enclose -> A-69 nothing_marked
            fence a5 -> A-46 terrain: space=A5
            fence b1 -> A-70 space_used: space=B1
            fence a1 -> A-69 already_pasture
            fence c5 -> A-71 no_pasture_beside""",
        ),
        (
            *([["a1"]], ", fence a2"),
            """fence a2 -> A-67 space_again: space=A2
            fence a1 -> A-66 across_fence
            fence c4 -> A-67 not_connected
            done -> A-26 must_act""",
        ),
        (
            *([["a1", "a2", "a3", "a4"], ["b2"]], ""),
            "fence c2 -> A-04 no_fences_left: n=3, left=2",
        ),
    ],
)
def test_fences(pastures, moves, reasons):
    position = {"round": 3, "farm": "....F/H..../H....", "pastures": pastures, "wood": 5}
    check(position, f"place fences{moves}", reasons)


@pytest.mark.rule("A-58", "A-60", "A-61", "A-106")
def test_sowing_and_baking():
    cards = ["bean_field", "clay_oven", "stone_oven", "fireplace_2"]
    position = {"round": 4, "farm": FIELDS, "grain": 2, **UNLIT, "played": cards}
    reasons = """
        sow grain b2 -> A-58 not_sowable
        sow vegetable a1 -> A-58 short: price=1 vegetable
        sow grain bean_field -> bean_field grows_only: card=bean_field, good=vegetable
        bake fireplace_2 -> A-106 unlit: card=fireplace_2
        bake fireplace_3 -> A-60 not_played: card=fireplace_3
        bake clay_oven -> A-61 oven_full: card=clay_oven, n=1
    """
    check(position, "place sow_bake, bake clay_oven", reasons)
    check(
        position | {"grain": 0, "vegetable": 1},
        "place sow_bake",
        "bake stone_oven -> A-60 short: price=1 grain",
    )


@pytest.mark.rule("A-62", "A-63", "A-64", "A-65", "A-76", "A-77", "A-79", "A-93", "A-106", "AR-21", "AR-33")
@pytest.mark.parametrize(
    ("position", "moves", "reasons"),
    [
        (
            *({}, ""),
            """eat grain -> A-62 short: price=1 grain
            burn wood -> A-65 short: price=1 wood
            release boar -> A-76 short
            cook vegetable -> A-63 no_cooker: good=vegetable
            cook sheep -> A-64 no_cooker: good=sheep
            cook horse -> A-79 no_cooker: good=horse
            light fireplace_2 -> A-106 not_unlit: card=fireplace_2
            use windmill 1 -> A-93 not_played: card=windmill
            follow chiefs_daughter -> AR-33 not_invited: card=chiefs_daughter""",
        ),
        (
            *(UNLIT, ""),
            """cook sheep -> A-106 unlit: card=fireplace_2
            cook horse -> A-79 no_cooker
            light fireplace_2 -> A-106 short: price=1 fuel""",
        ),
        (
            *({"played": ["fireplace_2", "joinery", "basket", "mason", "windmill", "horse_butcher"]}, ""),
            """cook sheep -> A-63 short: price=1 sheep
            use joinery 1 -> AR-21 not_its_time: card=joinery
            use basket 1 -> basket not_its_time: card=basket
            use mason 1 -> mason card_idle: card=mason
            use windmill 1 -> windmill short: price=1 grain
            use horse_butcher 2 -> horse_butcher short_of_many: price=2 horses""",
        ),
        ({"round": 2, "piles": {"sheep": 2}}, "place sheep", "done -> A-77 house_animals"),
        (
            *({"played": ["raft"]}, "place fishing"),
            "done -> raft must_act\nplace plow -> A-93 answer_card",
        ),
        (
            {"played": ["riding_plow", "turnwrest_plow"], "farm": CLEARED},
            "place plow, plow a1, use riding_plow 1",
            "done -> riding_plow must_act\nplow b1 -> riding_plow space_used",
        ),
        (
            {"at_home": 0, "deliveries": [{"round": 2, "card": "cattle_stall", "good": "boar", "price": 1}]},
            *("", "accept -> cattle_stall short: price=1 food\nplace plow -> A-102 answer_card"),
        ),
    ],
)
def test_exchanges_and_the_questions_of_cards(position, moves, reasons):
    check(position, moves, reasons)


@pytest.mark.rule("AR-32")
def test_exchanges_stop_after_sixty_in_a_row():
    game = play(farm_game(wood=62), ", ".join(["burn wood"] * 60))
    refuses(game, "burn wood -> AR-32 too_many_exchanges: n=60")
    assert "burn wood" in play(game, "place fishing").legal_actions()


@pytest.mark.rule("A-12", "A-30", "A-31", "A-32", "A-103", "AR-11", "AR-16")
def test_buying_and_playing_cards():
    hand = ["clogs", "mason", "open_grill", "field", "chief", "baker"]
    position = {"farm": FULL, "hand": hand, "clay": 2, "food": 1, "rival": {"played": ["well"]}, **LEVEL_3}
    reasons = """
        buy well -> A-32 sold: card=well
        buy cookhouse_a -> A-12 covered: card=cookhouse_a, top=cooking_hearth_4
        buy fireplace_3 -> A-32 short: price=3 clay, lacking=1 clay
        play axe -> A-31 not_in_hand: card=axe
        play mason -> A-31 not_minor: card=mason
        play clogs -> A-31 short: price=1 wood
        play open_grill -> A-103 nothing_to_return: card=open_grill, kind=fireplace
        play field -> AR-16 card_needs_place: card=field
    """
    check(position, "place improvement", reasons)
    reasons = "play clogs -> A-30 not_occupation: card=clogs\nplay chief -> A-30 short: price=2 food"
    check(position, "place occupation", reasons)
    reasons = "return fireplace_3 -> A-103 pay_first\npay 2 -> AR-11 pay_first\neat grain -> AR-11 pay_first"
    check({"played": ["fireplace_2"], "clay": 4}, "place improvement, buy cooking_hearth_4", reasons)


@pytest.mark.rule("A-94", "A-96", "A-97", "A-98", "A-99", "A-100", "A-101")
@pytest.mark.parametrize(
    ("card", "rule", "wanted", "found"),
    [
        ("tinker", "A-96", "at least 3 major improvements", "1 major improvement"),
        ("ash_rake", "A-96", "at least 2 minor improvements", "0 minor improvements"),
        ("home_wood", "A-96", "at least 3 improvements", "1 improvement"),
        ("tree_nursery", "A-97", "at most 0 improvements", "1 improvement"),
        ("forest_glade", "A-98", "exactly 2 visible forests", "5 visible forests"),
        ("peat_moss", "A-98", "exactly 1 visible moor", "3 visible moors"),
        ("wedding_coach", "A-99", "at least 4 horses", "0 horses"),
        ("cattle_collar", "A-100", "round 8 or later", "round 5"),
        ("swamp", "A-100", "round 4 or earlier", "round 5"),
        ("moor_birch_tree", "A-101", "at least 3 rooms", "2 rooms"),
        ("moor_archaeology", "A-101", "a clay hut or better", "a wooden hut"),
        ("canoe", "A-94", "at least 2 occupations", "0 occupations"),
        ("spinning_mill", "A-94", "at least 1 sheep", "0 sheep"),
        ("livestock_market", "A-94", "at least 5 animals", "0 animals"),
        ("fire_brigade", "A-94", "at least 4 food", "0 food"),
        (
            *("household_inventory", "A-94", "at least 1 field or at least 1 pasture or at least 1 stable"),
            "0 fields + 0 pastures + 0 stables",
        ),
    ],
)
def test_a_condition_gives_what_is_wanted_and_what_is_there(card, rule, wanted, found):
    position = {"round": 5, "hand": [card], "played": ["well"], "clay": 2, **LEVEL_3}
    reason = f"play {card} -> {rule} condition: card={card}, wanted={wanted}, found={found}"
    check(position, "place improvement", reason)


@pytest.mark.rule("A-04", "A-48", "A-57", "A-70", "A-71", "A-93", "A-102", "AR-13")
@pytest.mark.parametrize(
    ("card", "position", "moves", "reasons"),
    [
        (
            *("thicket", {}, ", lay forest a3"),
            """lay forest a3 -> # space_again: space=A3
            lay forest b5 -> # no_forest
            lay moor a4 -> # other_job""",
        ),
        ("bog_forest", {}, "", "lay forest a3 -> # no_moor"),
        ("reforestation", {}, "", "lay forest b1 -> # space_used\nlay forest a3 -> A-46 terrain"),
        ("wild_fields", {"farm": FIELDS}, "", "lay field b2 -> # field_beside: space=B2"),
        ("peat_burn_off", {"farm": "..FFP/H..FM/H.FMM"}, "", "lay field c4 -> A-57 no_field_beside"),
        ("fallow_fields", {"farm": FIELDS, "crops": {"a1": ["grain", 1]}}, "", "mark a1 -> # no_empty_field"),
        ("register_of_craftsmen", {}, "", "buy fireplace_3 -> # other_job"),
        ("special_pasture", {"pastures": [["a1"]]}, "", "fence a2 -> # pasture_beside: space=A2"),
        (
            *("mini_pasture", {"pastures": [["a1", "a2"]], "fences_given_up": 6}, ""),
            "fence b3 -> A-71 no_pasture_beside\nfence a1 -> A-70 space_used\nfence a3 -> A-46 terrain",
        ),
        (
            *("livestock_market", {"sheep": 4, "cattle": 1, "pastures": [["a1", "a2"]]}, ""),
            "trade 0 1 0 -> # short: price=1 boar\ntrade 2 0 0 -> # herd_too_big",
        ),
        ("cattle_stall", {}, ", order boar", "order boar -> # ordered\ndone -> # must_act"),
    ],
)
def test_the_jobs_of_a_card(card, position, moves, reasons):
    played = ["well", "fireplace_2", "furnace"]
    game = farm_game(hand=[card], played=played, food=9, **RICH, **position, **LEVEL_3)
    refuses(play(game, f"place improvement, play {card}{moves}"), reasons.replace("#", card))


@pytest.mark.rule("A-83", "A-85", "A-91", "A-92", "AR-02", "AR-25")
def test_a_harvest():
    position = {"players": 1, "round": 14, "phase": "harvest", "fuel": 1, "played": ["fireplace_2", "potter"]}
    game = farm_game(**position, sheep=2, boar=2, clay=2, pastures=[["a1"], ["a2"]])
    reasons = """
        heat 3 -> A-83 too_much_heat: n=2
        heat 2 -> A-85 short: price=2 fuel, lacking=1 fuel
        done -> AR-02 feed_and_heat
    """
    refuses(game, reasons)
    refuses(play(game, "use potter 1"), "use potter 1 -> potter used: card=potter")
    refuses(play(game, "heat 1"), "heat 0 -> AR-02 done_already")
    refuses(play(game, "feed"), "breed horse -> A-91 no_young\ncook sheep -> A-92 choose_young")
    refuses(play(game, "breed boar"), "cook sheep -> A-92 too_late_to_cook\nfeed -> AR-25 last_exchanges")
    refuses(play(farm_game(**position), "feed"), "feed -> AR-02 done_already")
