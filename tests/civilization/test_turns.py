"""The order of phases and nations, taxes and growth."""

from itertools import groupby

import pytest

import gamecore as gc
from tests.civilization.positions import ILLYRIA, THRACE, choices, of, only, play, refused, start, told

SITES = ["carthage", "thapsus", "tripoli", "cyrene", "palermo", "syracuse", "rome", "neapolis", "tarentum"]
FAR = ["athens", "sparta", "argos", "corinth", "troy", "sardes", "miletus", "tyre", "sidon"]


@pytest.mark.rule("C-18", "C-19", "C-174", "C-175", "C-176", "C-07", "C-08", "C-30", "C-31")
def test_the_phases_and_their_orders():
    egypt = {"nation": "egypt", "tokens": {"tanis": 1, "gaza": 1}, "cities": ["thebes"]}
    crete = {"nation": "crete", "tokens": {"knossos": 2, "phaestos": 1}, "cities": ["athens", "argos"]}
    africa = {"nation": "africa", "tokens": {"numidia": 1, "libya": 1}, "cities": ["carthage"], "ships": []}
    game = gc.new_game("civilization", 6, position={"players": [egypt, crete, africa]}, max_turns=1, seed=1)
    asked = []
    while not game.is_over:
        asked.append((game.state.phase, game.to_move))
        game.play("done")
    assert [phase for phase, _ in groupby(phase for phase, _ in asked)] == ["ships", "movement"]
    assert [seat for phase, seat in asked if phase == "movement"] == [1, 2, 0]  # 6 tokens, then 4 and 4.
    assert [event.seat for event in told(game, "tax")] == [2, 1, 0]
    assert [event.seat for event in told(game, "draw")] == [2, 0, 1]
    kinds = [key.removeprefix("log.") for key, _ in groupby(event.key for event in game.log())]
    assert kinds[:8] == ["turn", "tax", "growth", "census", "moved", "surplus", "draw", "advances"]


@pytest.mark.rule("C-32")
def test_military_moves_last():
    strong = {"tokens": {"sahara": 9}, "advances": ["military"]}
    assert start("movement", strong, {"tokens": {"germania": 1}}).to_move == ILLYRIA


@pytest.mark.rule("C-04", "C-20", "C-21")
def test_tax_and_coinage():
    assert of(only("taxes", {"cities": SITES[:3]})).treasury == 6
    game = only("taxes", {"cities": SITES[:3], "advances": ["coinage"], "stock": 7, "treasury": 48})
    assert choices(game, "tax") == {1, 2, 3}
    play(game, "tax 3")
    assert (of(game).stock, of(game).treasury, told(game, "revolt")[0].values["cities"]) == (1, 54, 1)


@pytest.mark.rule("C-22", "C-23", "C-24", "C-05", "C-06", "CR-01", "CR-03", "CR-17", "C-62")
def test_revolts_wait_until_everybody_has_paid():
    # Before tax Illyria's reserve is 55 + 5 * 7 = 90 against Thrace's 43 + 45 = 88; after it, 86.
    poor = [{"stock": 0}] * 3
    game = only(
        "taxes",
        {"cities": SITES[:3], "stock": 3, "hand": {"salt": 1}},
        {"cities": FAR[:2]},
        {"stock": 43},
        *poor,
    )
    assert (game.to_move, of(game).stock, of(game, ILLYRIA).treasury) == (THRACE, 1, 4)
    play(game, "seize tripoli", "seize carthage")
    assert (of(game, THRACE).cities, of(game, THRACE).stock) == (("carthage", "tripoli"), 43)
    assert of(game).hand == {"salt": 1} and "tripoli" in game.state.new_cities


@pytest.mark.rule("C-25", "CR-04", "CR-08", "C-11")
def test_a_revolt_passes_down_the_reserves_and_may_destroy():
    others = [{"cities": FAR[:8], "advances": ["democracy", "law"]}, {"stock": 0}, *[{"stock": 0}] * 3]
    game = only("taxes", {"cities": SITES[:3], "stock": 0}, *others)  # Illyria 39 + 5; the rest 45 each.
    assert len(of(game, THRACE).cities) == 3  # Its reserve falls below Crete's, but the ranking holds.
    two = [{"cities": SITES[:4], "stock": 4}, {"cities": [*FAR[:4], "thera", "ithaca", "chalcis", "eretria"]}]
    game = gc.new_game("civilization", position={"players": two})
    play(game, "seize carthage", "destroy thapsus")
    assert of(game).cities == ("cyrene", "tripoli") and not game.state.tokens_in("thapsus")


@pytest.mark.rule("C-26", "CR-02")
def test_a_democracy_pays_what_it_can():
    game = only("taxes", {"cities": SITES[:3], "stock": 3, "advances": ["law", "democracy"]})
    assert (of(game).stock, len(of(game).cities)) == (0, 3)


@pytest.mark.rule("C-27", "C-28")
def test_growth():
    game = only(
        "expansion",
        {"tokens": {"sahara": 1, "tunisia": 2, "numidia": 5, "carthage": 1}, "cities": ["carthage"]},
    )
    assert of(game).tokens == {"sahara": 2, "tunisia": 4, "numidia": 7, "carthage": 1}


@pytest.mark.rule("C-29", "CR-05")
def test_a_short_stock_grows_where_its_owner_says():
    game = only(
        "expansion",
        {"tokens": {"sahara": 1, "tunisia": 2, "libya": 2}, "stock": 2},
        {"tokens": {"sahara": 1}},
    )
    assert refused(game, "done") == "C-29" and refused(play(game, "grow sahara"), "grow sahara") == "CR-05"
    play(game, "grow libya")
    assert of(game).tokens == {"sahara": 2, "tunisia": 2, "libya": 3} and of(game, ILLYRIA).tokens == {
        "sahara": 2
    }
