"""Building and supporting cities, and surplus tokens."""

import pytest

from tests.civilization.positions import choices, of, play, refused, start


@pytest.mark.rule("C-64", "C-65")
def test_a_city_takes_six_on_a_site_and_twelve_elsewhere():
    game = start(
        "cities",
        {"tokens": {"carthage": 7, "thapsus": 5, "sahara": 11, "numidia": 12, "rome": 6}},
        {"cities": ["rome"]},
    )
    assert game.legal_actions() == ["done", "city carthage", "city numidia"]
    assert [refused(game, f"city {area}") for area in ("sahara", "rome", "thapsus 1")] == [
        "C-64",
        "C-65",
        "C-66",
    ]
    assert of(play(game, "city carthage")).stock == 55 - 41 + 6


@pytest.mark.rule("C-66", "CR-16")
def test_architecture_pays_up_to_half_of_one_city():
    builder = {
        "tokens": {"carthage": 6, "thapsus": 4, "sahara": 6, "rome": 3},
        "treasury": 9,
        "advances": ["architecture"],
    }
    game = start("cities", builder, barbarians={"rome": 1})
    shares = {
        ("carthage", 1),
        ("carthage", 2),
        ("carthage", 3),
        ("thapsus", 2),
        ("thapsus", 3),
        ("sahara", 6),
    }
    assert choices(game, "city") == {"carthage", *shares}
    assert refused(play(game, "city sahara 6"), "city thapsus 2") == "C-66" and of(game).treasury == 3


@pytest.mark.rule("C-67", "C-68")
def test_surplus():
    tokens = {"carthage": 2, "tunisia": 5, "numidia": 1}
    assert of(start("surplus", {"tokens": tokens, "cities": ["carthage"]})).tokens == {
        "tunisia": 2,
        "numidia": 1,
    }
    game = start(
        "surplus",
        {"tokens": {"tunisia": 5, "numidia": 3}, "advances": ["agriculture"]},
        barbarians={"numidia": 1},
    )
    assert of(game).tokens == {"tunisia": 3, "numidia": 2}


@pytest.mark.rule("C-69", "C-70", "C-71", "C-10", "C-72")
def test_new_cities_are_reduced_first_and_only_until_the_rest_are_supported():
    nation = {"tokens": {"sahara": 1}, "cities": ["carthage", "thapsus", "tripoli"]}
    assert len(of(start("movement", nation)).cities) == 3
    game = start("surplus", nation, new_cities=["thapsus", "tripoli"])
    assert refused(game, "reduce carthage") == "C-71"
    assert of(play(game, "reduce thapsus")).cities == ("carthage", "tripoli")  # 1 + 3 tokens support two.


@pytest.mark.rule("C-10", "CR-18")
@pytest.mark.parametrize(
    ("given", "left"), [({"advances": ["agriculture"]}, 4), ({"stock": 2}, 2), ({"stock": 0}, 0)]
)
def test_what_a_reduced_city_leaves(given, left):
    assert of(start("surplus", {"cities": ["carthage"], **given})).population == left
