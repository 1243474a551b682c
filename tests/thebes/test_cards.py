"""The display, the deck and exhibitions."""

import pytest

import gamecore as gc
from tests.thebes.positions import DISPLAY, dig, odds, play, player, refused, rows, thebes_game, weeks_for

BERLIN_SHOW = {"greece": [1, 2], "crete": [1]}  # What small_berlin asks for.


def stacked(*cards, **table):
    """Return a table whose deck is exactly these cards, in this order; the rest are discarded."""
    return {"deck": [{"known": [card]} for card in cards], **table}


@pytest.mark.rule("T-24", "T-26")
def test_a_displayed_card_is_taken_in_its_city_and_replaced():
    game = thebes_game()
    assert refused(game, "take car_2", match="not on display") == "T-24"
    play(game, "take congress_8", "draw legend_crete")
    assert [player(game)[key] for key in ("place", "week", "cards")] == ["vienna", 1 + 1 + 2, ["congress_8"]]
    assert game.position()["display"] == ["congress_1", "car_1", "legend_crete", "shovel_1"]


def test_a_card_may_be_named_by_any_part_that_is_unique():
    assert weeks_for(thebes_game(), "Take Car") == 1 + 1
    assert refused(thebes_game(), "take congress", match="fits congress_1 and congress_8") == "G-04"
    assert refused(thebes_game(), "take 8", match="congress_1, car_1, congress_8") == "T-24"


@pytest.mark.rule("T-25")
def test_there_is_no_hand_limit():
    game = thebes_game(books=dict.fromkeys(["greece", "crete", "egypt"], 16))
    play(game, "take car_1")
    assert len(game.view(1)["players"][0]["cards"]) == 3 * 9 + 1


@pytest.mark.rule("T-11")
def test_the_first_pile_is_drawn_before_any_exhibition():
    deck = [{"unseen": 1}, {"known": ["small_paris"], "unseen": 3}]
    game = thebes_game(table={"deck": deck})
    game.play("replace")
    assert "small_paris" not in odds(game)
    game.play(game.legal_actions()[0])
    assert odds(game)["small_paris"] == 1 / 4


@pytest.mark.rule("T-27", "T-28", "TR-04")
def test_exhibitions_push_each_other_along_and_drawing_goes_on():
    shown = ["small_paris", "small_london", "small_berlin"]
    game = thebes_game(table=stacked("large_paris", "large_vienna", "car_2", exhibitions=shown))
    play(game, "take car_1", "draw large_paris", "draw large_vienna", "draw car_2")
    position = game.position()
    assert position["exhibitions"] == ["large_vienna", "large_paris", "small_paris"]
    assert position["discards"][-2:] == ["small_berlin", "small_london"]
    assert position["display"] == ["congress_1", "car_2", "congress_8", "shovel_1"]


@pytest.mark.rule("TR-06")
@pytest.mark.parametrize(
    ("before", "by_default", "filling_gaps"),
    [("a-c", "na-", "nac"), ("-bc", "n-b", "nbc"), ("ab-", "nab", "nab"), ("abc", "nab", "nab")],
)
def test_a_new_exhibition_meets_a_gap(before, by_default, filling_gaps):
    ids = {"a": "small_paris", "b": "small_london", "c": "small_berlin", "n": "large_paris", "-": None}
    for fill, after in ((False, by_default), (True, filling_gaps)):
        table = stacked("large_paris", "car_2", exhibitions=[ids[slot] for slot in before])
        game = thebes_game(table=table, options={"exhibitions_fill_gaps": fill})
        play(game, "take car_1", "draw large_paris", "draw car_2")
        assert game.position()["exhibitions"] == [ids[slot] for slot in after]
        game.state.check()


@pytest.mark.rule("T-29", "T-30", "TR-01")
def test_the_first_reshuffle_adds_the_third_pile_and_later_ones_do_not():
    game = thebes_game(table=stacked("car_2", set_aside={"known": ["large_paris"], "unseen": 27}))
    play(game, "take car_1", "draw car_2")
    assert game.position()["deck"] == []  # Empty, but no card is needed yet.
    discards = game.position()["discards"]
    assert game.play("take car_2")[-1].rule == "T-29"
    position = game.position()
    assert position["deck"] == [{"known": sorted([*discards, "large_paris"]), "unseen": 27}]
    assert (position["set_aside"], position["discards"]) == (None, [])

    later = thebes_game(table=stacked())
    discards = later.position()["discards"]
    assert later.play("take car_1")[-1].rule == "T-30"
    assert set(odds(later)) == set(discards)


@pytest.mark.rule("TR-01", "TR-07")
def test_replaced_cards_can_come_straight_back_in_mid_refill():
    game = thebes_game(table=stacked("car_2", exhibitions=["small_paris"]))
    game.play("replace")
    game.play("draw car_2")
    assert set(DISPLAY) <= set(odds(game))
    play(game, "draw car_1")
    assert game.position()["display"][:2] == ["car_2", "car_1"]
    assert game.position()["exhibitions"] == ["small_paris", None, None]


def game_with_few_cards(**me):
    """The four displayed cards and those held are all there are; the exhibitions are discarded."""
    cards = [row for row in rows("researcher_cards") if row["id"] in DISPLAY + me.get("cards", [])]
    return thebes_game(table=stacked(), options={"components": {"researcher_cards": cards}}, **me)


@pytest.mark.rule("TR-02", "TR-07")
def test_with_no_researcher_card_left_the_place_stays_empty():
    game = game_with_few_cards()
    assert "TR-02" in [event.rule for event in game.play("take car_1")]
    position = game.position()
    assert (position["display"][1], position["deck"], len(position["discards"])) == (None, [], 10)
    assert "replace" in game.legal_actions()


@pytest.mark.rule("TR-03")
def test_a_card_spent_later_fills_the_first_empty_place():
    game = game_with_few_cards(cards=["special_knowledge_crete_8", "legend_crete"])
    game.play("take shovel_1")
    game.play("take car_1")
    dig(game, "dig crete 1 legend")
    game.play("draw legend_crete")
    while game.is_chance:  # The exhibitions that were shuffled in with it.
        game.play(game.legal_actions()[0])
    assert game.position()["display"] == ["congress_1", "legend_crete", "congress_8", None]
    assert game.to_move == 0


@pytest.mark.rule("T-31", "TR-30")
def test_replacing_happens_in_warsaw_and_discards_all_four_openly():
    game = thebes_game(place="paris")
    assert weeks_for(game, "replace") == 2 + 1
    assert (player(game)["place"], game.view(1)["discards"]) == ("warsaw", DISPLAY)
    assert len(set(game.position()["display"]) - {*DISPLAY, None}) == 4


@pytest.mark.rule("T-32")
def test_replacing_again_and_again_costs_more():
    game = thebes_game()
    assert [weeks_for(game, "replace") for _ in range(4)] == [1, 2, 3, 4]


@pytest.mark.rule("TR-08")
def test_the_price_falls_back_after_another_player_or_another_action():
    game = thebes_game({"week": 1})
    play(game, "replace")
    play(game, "replace")  # By the rival, for 1 week: level and on top, so again, for 2.
    play(game, "replace")
    assert (player(game, 1)["week"], weeks_for(game, "replace")) == (1 + 1 + 2, 1)

    alone = thebes_game(table={"replacements": 2})
    play(alone, "take car_1")
    assert weeks_for(alone, "replace") == 1 + 1


@pytest.mark.rule("T-33", "T-36", "TR-06")
def test_holding_an_exhibition_takes_its_card_and_leaves_a_gap():
    game = thebes_game(
        finds=BERLIN_SHOW, table={"exhibitions": ["small_paris", "small_berlin", "small_moscow"]}
    )
    assert refused(game, "exhibit large_berlin", match="not on offer") == "T-33"
    assert refused(game, "exhibit small_moscow", match=r"2 artifacts from Crete \(you have 1\)") == "T-33"
    game.play("exhibit small_berlin")
    assert [player(game)[key] for key in ("place", "week", "exhibitions")] == ["berlin", 5, ["small_berlin"]]
    assert (game.is_chance, game.position()["exhibitions"]) == (False, ["small_paris", None, "small_moscow"])


@pytest.mark.rule("T-34")
def test_only_number_and_origin_count_for_an_exhibition():
    table = {"exhibitions": ["small_berlin"]}
    rich = thebes_game(finds={"greece": [6, "general", "book_crete"], "crete": [5, 4, 4]}, table=table)
    assert refused(rich, "exhibit small_berlin") == "T-33"
    assert (
        "exhibit small_berlin"
        in thebes_game(finds={"greece": [1, 1], "crete": [1]}, table=table).legal_actions()
    )


@pytest.mark.rule("T-35", "T-36")
def test_artifacts_are_kept_and_shown_again():
    finds = {"greece": [1, 2, 3], "crete": [1, 2], "mesopotamia": [1]}
    game = thebes_game(finds=finds, table={"exhibitions": ["small_berlin", "large_vienna"]})
    game.play("exhibit small_berlin")
    assert weeks_for(game, "exhibit large_vienna") == 2 + 4
    assert (player(game)["finds"], game.scores()[0].total) == (finds, 10 + 4 + 5)


@pytest.mark.rule("TR-04")
def test_all_spent_cards_share_the_discards():
    spent = ["assistant_1", "legend_crete", "shovel_2", "special_permit_1", "zeppelin_1"]
    game = thebes_game(cards=spent, books={"crete": 1}, used_permits=["crete"])
    dig(game, "dig Creta 3 zeppelin shovel assistant legend")
    assert sorted(game.position()["discards"]) == spent
    assert gc.new_game("thebes", position=game.position()).state.players[0].legends == ()
