"""Digging. Draws are read off data/thebes/wheel.csv by `on_wheel`, never through the code under test."""

from collections import Counter

import pytest

import gamecore as gc
from gamecore.games import thebes
from tests.thebes.positions import dig, odds, player, refused, rows, thebes_game, weeks_for

WHEEL = {(int(row["knowledge"]), int(row["weeks"])): int(row["tokens"]) for row in rows("wheel")}


def on_wheel(knowledge, weeks):
    return WHEEL[knowledge, weeks]


def in_crete(books=3, **more):
    return thebes_game(place="crete", books={"crete": books}, **more)


def knowledge_used(game, action="dig crete 12"):
    dig(game, action)
    return next(event.values["knowledge"] for event in reversed(game.log()) if event.rule == "T-45")


@pytest.mark.rule("T-37")
def test_a_dig_needs_a_site_and_a_book_about_it():
    game = thebes_game(books={"crete": 3})
    assert refused(game, "dig egypt 8", match="book on Egypt") == "T-37"
    assert refused(game, "dig rome 8", match="not a dig site") == "T-37"
    assert weeks_for(game, "dig crete 4") == 2 + 4
    assert player(game)["place"] == "crete"


@pytest.mark.rule("TR-13")
def test_only_a_book_opens_a_site():
    helpers = {"cards": ["legend_crete", "assistant", "assistant"], "general": 4}
    assert refused(thebes_game(**helpers), "dig crete 8 legend") == "TR-13"
    assert refused(thebes_game(**helpers), "dig egypt 8") == "T-37"
    assert "dig crete 8" in thebes_game(finds={"greece": ["book_crete"]}).legal_actions()


@pytest.mark.rule("TR-13")
def test_with_the_option_a_played_legend_opens_it_too():
    game = thebes_game(cards=["legend_crete"], general=4, options={"legend_opens_site": True})
    assert (refused(game, "dig crete 8"), refused(game, "dig egypt 8")) == ("TR-13", "T-37")
    assert knowledge_used(game, "dig crete 8 legend") == 2 + 2


@pytest.mark.rule("T-38", "T-54")
def test_a_used_permit_forbids_a_second_dig():
    game = thebes_game(place="crete", books={"crete": 3, "egypt": 3})
    dig(game, "dig crete 4")
    assert player(game)["used_permits"] == ["crete"]
    assert refused(game, "dig crete 4", match="permit for Crete is used until 1902") == "T-38"
    assert "dig egypt 4" in game.legal_actions()


@pytest.mark.rule("T-38", "TR-21")
def test_special_permits_are_spent_only_when_needed_one_for_each_dig():
    game = in_crete(cards=["special_permit"] * 2, used_permits=["egypt"])
    assert refused(game, "dig egypt 8") == "T-37"
    for left in (2, 1, 0):
        dig(game, "dig crete 4")
        assert (game.state.players[0].special_permits, player(game)["used_permits"]) == (
            left,
            ["egypt", "crete"],
        )
    assert refused(game, "dig crete 4") == "T-38"


@pytest.mark.rule("TR-21")
def test_a_special_permit_keeps_over_new_year():
    game = in_crete(week=51, cards=["special_permit_1"])
    dig(game, "dig crete 4")
    assert "special_permit_1" in player(game)["cards"]


@pytest.mark.rule("T-39")
def test_books_come_from_cards_and_tokens_and_are_kept():
    game = thebes_game(
        books={"crete": 3, "egypt": 5}, finds={"greece": ["book_crete"]}, cards=["special_permit"]
    )
    assert [knowledge_used(game), knowledge_used(game)] == [3 + 1, 3 + 1]


@pytest.mark.rule("T-40", "TR-14")
def test_a_legend_adds_two_once_at_its_own_site_if_played():
    game = in_crete(cards=["legend_crete", "legend_egypt", "special_permit", "special_permit"])
    assert [knowledge_used(game), knowledge_used(game, "dig crete 12 legend")] == [3, 3 + 2]
    assert refused(game, "dig crete 4 legend") == "T-40"
    assert "legend_egypt" in player(game)["cards"]


@pytest.mark.rule("TR-14", "T-45")
def test_the_wheel_stops_at_twelve_and_a_useless_legend_is_still_lost():
    game = in_crete(books=13, cards=["legend_crete"])
    assert knowledge_used(game, "dig crete 1 legend") == thebes.knowledge(7, general=6) == 12
    assert game.position()["discards"] == ["legend_crete"]


@pytest.mark.rule("T-41", "T-49", "TR-15")
@pytest.mark.parametrize(("cards", "bonus"), list(enumerate([0, 0, 1, 2, 2, 3, 4])))
def test_teams_form_trios_and_pairs(cards, bonus):
    assert thebes.knowledge(3, assistants=cards) == 3 + bonus
    assert thebes.tokens_drawn(3, 12, shovels=cards) == on_wheel(3, 12) + bonus
    for capped, expected in ((False, bonus), (True, min(bonus, 2))):
        table = {"display": ["car_1", "car_2", "congress_1", "congress_2"]}
        game = in_crete(
            cards=["assistant", "shovel"] * cards, table=table, options={"teams_stop_at_three": capped}
        )
        held = player(game)["cards"]
        assert dig(game, "dig crete 12") == on_wheel(3 + expected, 12) + expected
        assert player(game)["cards"] == held


@pytest.mark.rule("T-42", "T-50")
def test_a_lone_assistant_or_shovel_may_be_discarded():
    game = in_crete(cards=["assistant_1", "shovel_2", "special_permit"])
    assert dig(game, "dig crete 12 assistant shovel") == on_wheel(3 + 1, 12) + 1
    assert (refused(game, "dig crete 12 assistant"), refused(game, "dig crete 12 shovel")) == ("T-42", "T-50")
    assert thebes.knowledge(3, assistants=1, discard_assistant=True) == 4
    assert thebes.tokens_drawn(3, 12, shovels=1, discard_shovel=True) == on_wheel(3, 12) + 1


@pytest.mark.rule("TR-16")
def test_nothing_is_discarded_from_a_team_but_all_lone_cards_combine():
    game = in_crete(cards=["assistant", "shovel"] * 2)
    assert refused(game, "dig crete 4 assistant") == refused(game, "dig crete 4 shovel") == "TR-16"
    with pytest.raises(gc.IllegalAction, match="TR-16"):
        thebes.knowledge(3, assistants=2, discard_assistant=True)
    game = in_crete(cards=["assistant", "shovel", "legend_crete"])
    assert dig(game, "dig crete 12 legend assistant shovel") == on_wheel(3 + 2 + 1, 12) + 1


@pytest.mark.rule("T-43", "T-44")
def test_legends_and_assistants_let_more_general_knowledge_count():
    assert thebes.knowledge(books=1, general=3) == 1 + 1
    assert thebes.knowledge(books=1, general=3, legend=True) == (1 + 2) + 3
    assert thebes.knowledge(books=1, general=5, legend=True, assistants=2) == (1 + 2 + 1) + 4
    game = in_crete(
        books=1, general=2, finds={"egypt": ["general"]}, cards=["legend_crete", *["assistant"] * 2]
    )
    assert knowledge_used(game, "dig crete 3 legend") == (1 + 2 + 1) + (2 + 1)
    assert game.state.players[0].general == 3


@pytest.mark.rule("T-46")
@pytest.mark.parametrize("knowledge", range(1, 13))
def test_every_cell_of_the_wheel_is_played_as_printed(knowledge):
    for weeks in range(1, 13):
        game = in_crete(knowledge)
        allowed = f"dig crete {weeks}" in game.legal_actions()
        assert (dig(game, f"dig crete {weeks}") if allowed else 0) == on_wheel(knowledge, weeks)
    assert {refused(in_crete(), f"dig crete {weeks}") for weeks in (0, 13, -1, 2.5, "four")} == {"T-46"}


@pytest.mark.rule("T-47", "TR-17")
def test_shovels_go_past_ten_but_do_not_rescue_a_zero():
    assert refused(in_crete(1, cards=["shovel"] * 3), "dig crete 7", match="no token for 7 weeks") == "T-47"
    assert refused(in_crete(1, cards=["shovel"]), "dig crete 7 shovel") == "T-47"
    assert thebes.tokens_drawn(1, 7, shovels=3) == 0
    assert dig(in_crete(12, cards=["shovel"] * 3), "dig crete 12") == 10 + 2


@pytest.mark.rule("T-48")
def test_a_dig_cannot_be_changed_once_begun():
    game = in_crete(8)
    game.play("dig crete 6")
    game.play("find 5")
    assert (game.to_move, {action.verb for action in game.legal_actions()}) == (None, {"find"})
    assert game.why_not("dig crete 1")


@pytest.mark.rule("T-51", "T-52")
def test_sand_goes_back_after_the_last_token_and_finds_never():
    game = in_crete(5)
    assert on_wheel(5, 6) == 4
    game.play("dig crete 6")
    for token, chance in [("sand", 16 / 30), ("sand", 15 / 29), (5, 1 / 28), ("general", 1 / 27)]:
        assert odds(game)[token] == pytest.approx(chance)
        game.play(f"find {token}")
    bag = Counter(game.state.bags["crete"])
    assert (bag["sand"], bag[5], bag["general"], bag.total()) == (16, 0, 0, 28)
    assert player(game)["finds"] == {"crete": [1, 5, "general"]}


@pytest.mark.rule("T-53", "TR-20")
def test_only_the_first_digger_gets_the_surface_token_even_with_all_sand():
    game = thebes_game({"week": 2, "books": {"crete": 3}}, place="crete", books={"crete": 3})
    assert dig(game, "dig crete 4") == on_wheel(3, 4)
    dig(game, "dig crete 4")
    assert (player(game)["finds"], player(game, 1)["finds"]) == ({"crete": [1]}, {})
    assert (game.scores()[0].lines[0].points, game.state.players[0].artifacts) == (1, {"crete": 1})


@pytest.mark.rule("TR-18")
def test_a_bag_of_sand_may_be_dug_and_a_small_bag_gives_what_it_has():
    everything = [1, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, "general", "book_greece"]
    shovels = {"cards": ["shovel"] * 6, "table": {"display": ["car_1", "car_2", "congress_1", "congress_2"]}}
    assert dig(in_crete(12, finds={"crete": everything}, **shovels), "dig crete 12") == 10 + 4

    tiny = [{"site": "crete", "starts_in": "bag", "token": "artifact", "value": 2, "count": 2}]
    game = in_crete(12, cards=["special_permit"], options={"components": {"bags": tiny}})
    assert [dig(game, "dig crete 12", 2, 2), dig(game, "dig crete 12")] == [2, 0]
    assert game.to_move == 0 and thebes.dig_odds("crete", 10, bag=[2, 2]) == {4: 1}


@pytest.mark.rule("TR-19")
def test_knowledge_found_counts_from_the_next_dig():
    game = in_crete(3, cards=["special_permit"])
    assert dig(game, "dig crete 12", "general", "book_greece") == on_wheel(3, 12) < on_wheel(4, 12)
    assert knowledge_used(game) == 3 + 1
    assert {line.id: line.points for line in game.scores()[0].lines}["knowledge_greece"] == 5
