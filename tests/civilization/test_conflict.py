"""Conflicts, and attacks on cities."""

from itertools import product

import pytest

from gamecore.games import civilization
from tests.civilization.positions import AFRICA, ILLYRIA, THRACE, choices, of, only, play, start, told


@pytest.mark.rule("C-48", "C-49", "C-50", "C-51", "C-52", "C-53", "CR-09", "CR-14")
@pytest.mark.parametrize(
    ("before", "limit", "armed", "after"),
    [
        ((1, 2), 3, "", (1, 2)),
        ((2, 3), 3, "", (1, 2)),
        ((2, 3), 2, "", (0, 2)),
        ((1, 9), 1, "", (0, 9)),
        ((2, 2), 1, "", (0, 0)),
        ((2, 2), 3, "", (1, 1)),
        ((2, 2), 1, "a", (1, 0)),
        ((2, 3), 2, "a", (1, 1)),
        ((2, 3), 2, "ab", (0, 2)),
        ((1, 2, 3), 4, "", (0, 1, 3)),
        ((2, 2, 3), 4, "", (1, 1, 2)),
    ],
)
def test_who_removes_first(before, limit, armed, after):
    left = civilization.conflict(dict(zip("abc", before, strict=False)), limit, metalworking=list(armed))
    assert tuple(left.values()) == after


def test_the_calculator_and_the_game_agree():
    for africa, illyria, armed, walled in product((2, 7, 9), (0, 2), (False, True), (False, True)):
        cards = ["metalworking", "engineering"] * armed
        defender = {"tokens": {"carthage": illyria}, "cities": ["carthage"] * walled, "advances": cards}
        game = only("conflict", {"tokens": {"carthage": africa}}, defender)
        holders = ["b"] * armed
        city = "b" if walled else None
        left = civilization.conflict(
            {"a": africa, "b": illyria}, 3, metalworking=holders, city=city, engineering=holders
        )
        assert [of(game, seat).tokens.get("carthage", 0) for seat in (0, 1)] == [left["a"], left["b"]]


@pytest.mark.rule("C-54", "CR-15", "C-49")
def test_a_conflict_is_told_one_removal_at_a_time_and_ignores_agriculture():
    farmer = {"tokens": {"carthage": 3}, "advances": ["agriculture"], "ships": ["carthage"]}
    game = only("conflict", farmer, barbarians={"carthage": 2})
    assert [event.values["nation"] for event in told(game, "remove")] == ["barbarians", "africa"]
    assert (of(game).tokens, of(game).ships) == ({"carthage": 2}, ("carthage",))


@pytest.mark.rule("C-55", "C-56", "C-57", "C-58", "CR-10")
@pytest.mark.parametrize(
    ("tokens", "engineering", "limit", "after"),
    [
        ({"a": 6}, "", 2, {"a": 0}),
        ({"a": 7}, "", 2, {"a": 2, "o": 0}),
        ({"a": 7}, "", 3, {"a": 2, "o": 1}),
        ({"a": 6}, "a", 2, {"a": 2, "o": 0}),
        ({"a": 7}, "o", 2, {"a": 0}),
        ({"a": 8}, "o", 2, {"a": 2, "o": 0}),
        ({"a": 7}, "ao", 2, {"a": 2, "o": 0}),
        ({"a": 7, "o": 2}, "", 5, {"a": 0, "o": 0}),
        ({"a": 7, "o": 1}, "", 2, {"a": 2, "o": 0}),
        ({"a": 5, "b": 4}, "", 2, {"a": 0, "b": 0}),
    ],
)
def test_attacks_on_a_city(tokens, engineering, limit, after):
    assert civilization.conflict(tokens, limit, city="o", engineering=list(engineering)) == after


@pytest.mark.rule("C-59", "CR-12", "CR-13")
def test_defenders_come_from_the_stock_as_earlier_fights_left_it():
    attacker = {"tokens": {"rome": 7, "tarentum": 7, "tunisia": 5, "argos": 7}}
    owner = {"cities": ["tarentum", "rome"], "tokens": {"tunisia": 2}, "stock": 1}
    game = play(only("conflict", attacker, owner, pirates=["argos"]), "pillage 0", "pillage 0")
    assert [(e.values["area"], e.values["defenders"]) for e in told(game, "attack")] == [
        ("rome", 3),
        ("tarentum", 3),
        ("argos", 6),
    ]


@pytest.mark.rule("C-60", "C-61")
def test_the_spoils_are_a_blind_card_and_pillage_of_the_attackers_own_stock():
    owner = {
        "cities": ["tripoli"],
        "hand": {"salt": 3, "gold": 1},
        "advances": ["metalworking"],
        "treasury": 5,
    }
    game = only("conflict", {"tokens": {"tripoli": 7}}, owner, chance="manual")
    assert dict(game.state.chance_outcomes()) == {"draw salt": 0.75, "draw gold": 0.25}
    assert choices(play(game, "draw gold"), "pillage") == {0, 1, 2, 3}
    play(game, "pillage 2")
    assert (of(game).hand, of(game).treasury, of(game, ILLYRIA).treasury) == ({"gold": 1}, 2, 5)
    assert ["Gold" in str(game.log(seat)) for seat in (AFRICA, ILLYRIA, THRACE)] == [True, True, False]


@pytest.mark.rule("CR-11")
def test_an_attack_that_does_not_clear_the_area_still_takes_the_city_the_card_and_the_pillage():
    owner = {"cities": ["tunisia"], "hand": {"gold": 1}, "advances": ["metalworking"]}
    game = play(only("conflict", {"tokens": {"tunisia": 7}}, owner), "pillage 3")
    # Seven against six, and the attacker removes first: six fall and five, and the last two fit the area.
    assert (of(game).tokens, of(game, ILLYRIA).tokens) == ({"tunisia": 1}, {"tunisia": 1})
    assert (of(game, ILLYRIA).cities, of(game, ILLYRIA).hand) == ((), {})
    assert (of(game).cities, of(game).hand, of(game).treasury) == ((), {"gold": 1}, 3)


@pytest.mark.rule("C-63", "C-173")
def test_a_pirate_city_stands_until_it_is_taken():
    assert start("surplus", pirates=["carthage"]).position()["pirates"] == ["carthage"]
    game = play(only("conflict", {"tokens": {"carthage": 7}}, pirates=["carthage"]), "pillage 3")
    assert game.state.tokens_in("carthage") == {AFRICA: 2} and not game.state.city_at
