"""Ships, walks and voyages."""

from collections import Counter

import pytest

from tests.civilization.positions import AFRICA, choices, of, play, refused, start


@pytest.mark.rule("C-33", "C-34", "CR-06")
def test_the_owner_says_how_a_ship_is_paid():
    game = start(
        "ships", {"tokens": {"numidia": 2, "sahara": 5, "delphi": 1}, "cities": ["carthage"], "treasury": 3}
    )
    assert choices(game, "build") == {
        *(("numidia", way) for way in ("treasury", "both", "levy")),
        *((f"delphi:{coast}", way) for coast in ("east", "west") for way in ("treasury", "both")),
        ("carthage", "treasury"),
    }
    assert [refused(game, f"build {s}") for s in ("sahara levy", "rome treasury", "carthage levy")] == [
        "CR-06",
        "C-34",
        "C-33",
    ]
    play(game, "build delphi:east both")
    assert (of(game).treasury, "delphi" in of(game).tokens, of(game).ships) == (2, False, ("delphi:east",))


@pytest.mark.rule("C-35", "C-36", "C-37")
def test_upkeep_is_a_choice_and_four_ships_the_most():
    game = start(
        "ships", {"tokens": {"numidia": 5}, "ships": ["numidia", "numidia", "rome", "rome"], "treasury": 2}
    )
    assert [refused(game, a) for a in ("done", "build numidia levy", "keep rome levy")] == [
        "C-35",
        "C-37",
        "C-35",
    ]
    play(
        game,
        "keep numidia levy",
        "keep rome treasury",
        "scrap rome",
        "build numidia levy",
        "keep numidia treasury",
    )
    assert (Counter(of(game).ships), of(game).tokens, of(game).treasury) == (
        {"numidia": 3, "rome": 1},
        {"numidia": 2},
        0,
    )


@pytest.mark.rule("C-38", "C-39", "C-41", "CR-07", "C-09")
def test_a_token_that_walked_neither_walks_on_nor_boards():
    game = start(
        "movement",
        {"tokens": {"numidia": 9}, "ships": ["carthage"], "cities": ["thapsus"]},
        {"cities": ["carthage"]},
    )
    assert [
        refused(game, f"walk {s} 1") for s in ("thapsus carthage", "numidia rome", "numidia black_sea")
    ] == ["C-38", "C-39", "C-09"]
    play(game, "walk numidia carthage 9")
    assert game.to_move == AFRICA and refused(game, "walk carthage thapsus 1") == "C-39"
    assert refused(play(game, "voyage carthage"), "load 1") == "C-39"


@pytest.mark.rule("C-40")
def test_roads_need_a_clear_way():
    walker = {"tokens": {"campania": 1, "palermo": 2, "sparta": 2}}
    assert refused(start("movement", walker), "walk sparta athens 1") == "C-40"
    walker["advances"] = ["engineering", "roadbuilding"]
    assert of(play(start("movement", walker), "walk sparta athens 2")).tokens["athens"] == 2
    assert (
        refused(
            start("movement", walker, pirates=["corinth"], barbarians={"argos": 1}), "walk sparta athens 1"
        )
        == "C-40"
    )


@pytest.mark.rule("C-42", "C-43")
@pytest.mark.parametrize(("advances", "steps"), [([], 4), (["cloth_making"], 5)])
def test_an_empty_ship_sails_to_and_fro(advances, steps):
    game = play(
        start("movement", {"ships": ["carthage"], "advances": advances}, {"cities": ["palermo"]}),
        "voyage carthage",
    )
    assert refused(game, "sail tunisia") == "C-43"
    route = ["palermo", "carthage"] * 3
    play(game, *(f"sail {port}" for port in route[:steps]))
    assert game.state.phase != "movement" and of(game).ships == (route[steps - 1],)


@pytest.mark.rule("C-44", "C-45")
def test_a_ship_picks_up_on_its_way_and_lands_everybody():
    game = start("movement", {"tokens": {"thapsus": 4, "carthage": 4}, "ships": ["thapsus", "palermo"]})
    play(game, "voyage thapsus", "load 4", "sail carthage")
    assert refused(game, "load 2") == "C-44"
    play(game, "land 2", "load 3", "sail palermo", "anchor", "voyage palermo")
    assert of(game).tokens == {"carthage": 3, "palermo": 5} and refused(game, "load 1") == "C-39"


@pytest.mark.rule("C-46")
def test_open_sea():
    sailor = {"ships": ["tripoli"]}
    assert refused(play(start("movement", sailor), "voyage tripoli"), "sail central_mediterranean") == "C-46"
    game = play(
        start("movement", sailor | {"advances": ["astronomy"]}),
        "voyage tripoli",
        "sail central_mediterranean",
    )
    assert refused(game, "anchor") == "C-46"
    assert refused(play(game, "sail libya", "sail tripoli"), "sail central_mediterranean") == "C-46"


@pytest.mark.rule("C-47")
def test_no_ship_passes_through_delphi():
    game = play(start("movement", {"ships": ["ithaca"]}), "voyage ithaca")
    assert refused(game, "sail delphi:east") == "C-47"
    assert refused(play(game, "sail delphi:west"), "sail athens") == "C-47"
    assert choices(game, "sail") == {"epirus", "ithaca", "corinth"}
