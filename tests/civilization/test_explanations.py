"""Which rule is cited, and what the log says of pieces that leave the board."""

import pytest

from tests.civilization.positions import (
    ILLYRIA,
    choices,
    finish,
    of,
    only,
    play,
    points,
    refused,
    start,
    strike,
    told,
)


@pytest.mark.rule("C-91", "C-137", "C-139")
def test_military_takes_just_five_when_the_front_alone_would_lead_to_more():
    egypt = ["memphis", "fayum", "tanis"]
    victim = {"cities": [*egypt, "syracuse"], "tokens": {"alexandria": 3}}
    game = strike("civil_war", victim | {"advances": ["law", "philosophy", "military"]})
    assert refused(game, "done") == "C-137"
    play(game, *(f"pick {area} city" for area in egypt), "side second")
    assert {event.rule for event in told(game, "pick_city")} == {"C-137"}
    # Syracuse leaves at most 1 token and so pays at least 4. The front gives the fifth point.
    assert points(finish(game)) == 8 - 5
    assert of(game).tokens == {"alexandria": 2, "syracuse": 1}


@pytest.mark.rule("C-42", "C-43", "C-44")
def test_a_refused_course_cites_the_border_or_the_range():
    game = play(start("movement", {"tokens": {"tanis": 2}, "ships": ["tanis"]}), "voyage tanis")
    assert refused(game, "sail delphi:west") == "C-43"
    play(game, *["sail alexandria", "sail tanis"] * 2)
    assert refused(game, "sail alexandria") == "C-42" and refused(game, "land 1") == "C-44"
    assert "at most 4 areas" in str(game.why_not("sail alexandria"))


@pytest.mark.rule("C-142")
def test_a_slave_revolt_names_the_idle_tokens():
    game = strike("slave_revolt", {"cities": ["carthage", "cyrene"], "tokens": {"sahara": 16}})
    assert refused(game, "done") == "C-142" and "without 15 tokens" in str(game.why_not("done"))


@pytest.mark.rule("C-167", "C-169")
def test_iconoclasm_cites_the_rule_of_each_victim():
    game = strike("iconoclasm_and_heresy", {"cities": ["carthage"]}, {"cities": ["athens", "sparta", "rome"]})
    assert choices(game, "reduce") == {"athens", "sparta", "rome"}
    assert [event.rule for event in told(finish(game), "reduced")] == ["C-167", "C-169", "C-169"]


@pytest.mark.rule("C-63")
def test_the_pirates_who_survive_an_attack_are_seen_to_leave():
    # 7 against 6, the weaker first, stop at 2 and 1 where there is room for 3.
    game = only("conflict", {"tokens": {"carthage": 7}}, pirates=["carthage"])
    assert [event.values["tokens"] for event in told(game, "pirates_vanish")] == [1]
    text = " ".join(event.text("en") for event in game.log())
    assert "Pirates 6" in text and "Barbarians" not in text


@pytest.mark.rule("C-122")
def test_an_eruption_says_who_lost_what():
    first, second = start("taxes").state.terrain.volcanoes["etna"]
    game = strike("volcano_earthquake", {"cities": [first]}, {"tokens": {second: 2}})
    assert [(e.rule, e.values["area"]) for e in told(game, "destroyed")] == [("C-122", first)]
    assert [(e.seat, e.values["tokens"]) for e in told(game, "lose")] == [(ILLYRIA, 2)]
