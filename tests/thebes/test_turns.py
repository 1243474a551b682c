"""Turn order, travel, New Year and the end. Seat 0 starts in Warsaw at week 1 unless a test says."""

import pytest

from gamecore.games import thebes
from tests.thebes.positions import dig, play, player, refused, thebes_game, weeks_for, when


@pytest.mark.rule("T-13")
def test_the_earliest_marker_plays():
    assert thebes_game({"week": 20}, {"week": 25}, week=30).to_move == 1


@pytest.mark.rule("T-14")
@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_the_top_of_a_stack_plays(order):
    assert thebes_game({"week": 5}, week=5, table={"order": order}).to_move == order[0]


@pytest.mark.rule("T-15", "T-16", "TR-12")
def test_landing_level_goes_on_top_and_plays_again():
    game = thebes_game({"week": 23}, {"week": 23}, week=20)
    events = play(game, "take congress_1")  # 1 to Berlin + 2.
    assert (when(game), game.position()["order"]) == ((1901, 23), [0, 1, 2])
    assert [event.rule for event in events[-2:]] == ["T-15", "T-16"]


@pytest.mark.rule("T-15", "TR-12")
def test_only_the_week_where_a_marker_ends_matters():
    game = thebes_game({"week": 21}, {"week": 23}, week=20)
    play(game, "take congress_1")
    assert game.position()["order"] == [1, 0, 2]


@pytest.mark.rule("TR-12")
def test_the_same_week_of_another_year_is_no_tie():
    game = thebes_game({"week": 52}, {"year": 1902, "week": 52}, week=49)
    play(game, "take shovel_1")  # 2 to London + 3.
    assert game.position()["order"] == [1, 0, 2]


@pytest.mark.rule("T-16")
def test_a_player_far_behind_plays_many_times():
    game = thebes_game({"week": 9})
    for card, next_seat in [("car_1", 0), ("congress_1", 0), ("congress_8", 1)]:  # To weeks 3, 7 and 11.
        play(game, f"take {card}")
        assert game.to_move == next_seat


@pytest.mark.rule("T-17")
def test_travel_is_optional_but_an_action_is_not():
    assert refused(thebes_game(), "travel rome") == refused(thebes_game(), "wait") == "T-17"
    assert weeks_for(thebes_game(place="berlin"), "take congress_1") == 2


@pytest.mark.rule("T-23")
def test_there_are_four_actions():
    game = thebes_game(
        books={"crete": 3}, finds={"greece": [1, 2], "crete": [1]}, table={"exhibitions": ["small_berlin"]}
    )
    assert {action.verb for action in game.legal_actions()} == {"take", "replace", "dig", "exhibit"}
    assert refused(game, "sell crete") == "T-23"


@pytest.mark.rule("TR-31")
def test_players_cannot_trade():
    assert refused(thebes_game(cards=["car_2"]), "give car_2 1") == "TR-31"


@pytest.mark.rule("T-18", "T-19", "TR-09")
def test_a_turn_costs_the_shortest_trip_plus_the_action():
    game = thebes_game(place="egypt")
    assert weeks_for(game, "take shovel_1") == 4 + 3  # By Crete, Rome and Paris to London.
    assert player(game)["place"] == "london"
    assert thebes.travel_weeks("Varsavia", "mesopotamia") == 2  # By Greece.
    assert thebes.travel_weeks("rome", "rome") == 0


@pytest.mark.rule("T-20")
def test_pawns_share_places_and_pass_each_other():
    game = thebes_game({"week": 40, "place": "berlin"}, {"week": 40, "place": "london"}, week=16)
    assert weeks_for(game, "take shovel_1") == 2 + 3
    assert player(game)["place"] == player(game, 2)["place"]


@pytest.mark.rule("T-21")
@pytest.mark.parametrize(
    ("place", "trip"), [("paris", 1), ("warsaw", 2), ("moscow", 3 - 1), ("egypt", 4 - 1)]
)
def test_a_car_shortens_trips_of_three_or_more(place, trip):
    game = thebes_game(place=place, cards=["car_2"])
    assert weeks_for(game, "take shovel_1") == trip + 3
    assert thebes.travel_weeks(place, "london", car=True) == trip
    assert "car_2" in player(game)["cards"]


@pytest.mark.rule("T-22", "TR-04")
def test_a_zeppelin_makes_one_trip_free():
    game = thebes_game(place="egypt", cards=["zeppelin_1"])
    assert weeks_for(game, "take shovel_1 zeppelin") == 0 + 3
    assert (player(game)["cards"], game.position()["discards"]) == (["shovel_1"], ["zeppelin_1"])
    assert refused(game, "replace zeppelin") == "T-22"


@pytest.mark.rule("TR-10")
def test_cars_and_zeppelins_together():
    def game():
        return thebes_game(place="egypt", cards=["car_1", "car_2", "zeppelin_1"], table={"display": FOUR})

    assert weeks_for(by_road := game(), "take shovel_1") == 4 - 1 + 3
    assert "zeppelin_1" in player(by_road)["cards"]
    assert weeks_for(by_air := game(), "take shovel_1 zeppelin") == 3
    assert player(by_air)["cards"] == ["car_1", "car_2", "shovel_1"]
    assert refused(thebes_game(cards=["zeppelin_1"]), "replace zeppelin") == "TR-10"
    assert thebes.travel_weeks("egypt", "london", car=True, zeppelin=True) == 0


FOUR = ["shovel_1", "zeppelin_2", "congress_1", "congress_2"]


@pytest.mark.rule("TR-11", "T-25")
def test_a_car_works_from_the_next_trip_on():
    game = thebes_game(place="egypt")
    assert weeks_for(game, "take car_1") == 4 + 1
    assert weeks_for(game, "take shovel_1") == 3 - 1 + 3
    assert refused(thebes_game(table={"display": FOUR}), "take zeppelin_2 zeppelin") == "T-22"


@pytest.mark.rule("TR-05")
def test_the_order_within_a_turn():
    game = thebes_game(week=51, cards=["zeppelin_1"], used_permits=["crete"])
    game.play("take congress_1 zeppelin")
    assert (player(game)["place"], when(game), player(game)["used_permits"]) == (
        "berlin",
        (1901, 51),
        ["crete"],
    )
    play(game)
    assert [event.rule for event in game.log()[1:6]] == ["T-22", "T-24", "T-26", "T-18", "T-56"]


@pytest.mark.rule("T-55", "T-56")
@pytest.mark.parametrize("year", [1901, 1902])
def test_passing_week_52_renews_that_players_permits(year):
    rival = {"year": year, "week": 52, "used_permits": ["egypt"]}
    game = thebes_game(rival, year=year, week=51, used_permits=["crete", "egypt"])
    play(game, "take congress_1")
    assert when(game) == (year + 1, 2)
    assert (player(game)["used_permits"], player(game, 1)["used_permits"]) == ([], ["egypt"])


@pytest.mark.rule("T-57")
def test_the_year_marker_waits_for_the_last_player():
    game = thebes_game({"week": 52}, week=51)
    assert "T-57" not in [event.rule for event in play(game, "take congress_1")]
    assert game.state.year == 1901
    assert "T-57" in [event.rule for event in play(game, "replace")]
    assert game.state.year == 1902


@pytest.mark.rule("TR-22")
def test_a_dig_over_new_year_leaves_all_permits_valid():
    game = thebes_game(place="crete", week=50, books={"crete": 3})
    dig(game, "dig crete 4")
    assert player(game)["used_permits"] == []
    assert "dig crete 4" in game.legal_actions()


@pytest.mark.rule("TR-23")
def test_permits_are_not_renewed_on_the_way_or_on_week_52():
    assert refused(thebes_game(week=52, books={"crete": 3}, used_permits=["crete"]), "dig crete 4") == "T-38"
    game = thebes_game(week=49, used_permits=["crete"])
    play(game, "take congress_1")
    assert (when(game), player(game)["used_permits"]) == ((1901, 52), ["crete"])


@pytest.mark.rule("T-58")
def test_a_turn_may_end_on_the_finish_but_not_beyond():
    game = thebes_game(year=1903, week=52)
    assert game.legal_actions() == ["replace", "pass"]
    assert refused(game, "take car_1", match="takes 2 weeks, and you have 1 left") == "T-58"
    play(game, "replace")
    assert when(game) == (1904, 1)


@pytest.mark.rule("TR-25")
def test_the_whole_cost_must_fit_after_discounts_and_surcharges():
    late = {"year": 1903, "week": 48, "place": "moscow"}  # 5 weeks left.
    assert refused(thebes_game(**late), "take shovel_1") == "T-58"  # 3 + 3
    assert "take shovel_1" in thebes_game(**late, cards=["car_2"]).legal_actions()
    assert "take shovel_1 zeppelin" in thebes_game(**late, cards=["zeppelin_1"]).legal_actions()
    assert refused(thebes_game(year=1903, week=52, table={"replacements": 1}), "replace") == "T-58"
    digs = [a for a in thebes_game(**late, books={"greece": 8}).legal_actions() if a.verb == "dig"]
    assert digs == ["dig greece 1", "dig greece 2", "dig greece 3"]


@pytest.mark.rule("T-59", "TR-24")
def test_passing_is_open_throughout_1903_and_forced_when_nothing_fits():
    assert refused(thebes_game(year=1902, week=52), "pass") == "TR-24"
    game = thebes_game({"year": 1903, "week": 9}, year=1903, week=1, place="rome")
    game.play("pass")
    assert (when(game), player(game)["place"]) == ((1904, 1), "rome")
    assert thebes_game(year=1903, week=52, place="egypt").legal_actions() == ["pass"]


@pytest.mark.rule("T-60")
def test_the_game_goes_on_without_those_who_have_finished():
    game = thebes_game({"year": 1903, "week": 50}, year=1903, week=49)
    game.play("pass")
    play(game, "replace")
    assert (game.to_move, game.is_over, game.winners) == (1, False, [])
    play(game, "replace")  # 2 weeks, from week 51.
    assert game.is_over
