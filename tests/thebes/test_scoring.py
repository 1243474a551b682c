"""The final score and the winner."""

import pytest

import gamecore as gc


def ended(*players):
    return gc.new_game("thebes", position={"phase": "scoring", "players": list(players)})


def totals(*players):
    return [score.total for score in ended(*players).scores()]


@pytest.mark.rule("T-61")
def test_artifacts_score_their_values():
    assert totals({"finds": {"egypt": [1, 6], "palestine": [7]}}, {"finds": {"egypt": [2]}}) == [14, 2]


@pytest.mark.rule("T-62")
def test_exhibitions_score_their_points():
    finds = {"greece": [1, 1, 1], "crete": [1, 1], "mesopotamia": [1]}
    assert (
        totals({"finds": finds, "exhibitions": ["small_berlin", "small_moscow", "large_vienna"]})[0] == 6 + 13
    )


@pytest.mark.rule("T-63")
@pytest.mark.parametrize("cards", range(10))
def test_congresses_score_the_triangular_numbers_up_to_seven(cards):
    assert totals({"cards": ["congress"] * cards})[0] == sum(range(min(cards, 7) + 1))


@pytest.mark.rule("T-64", "TR-26")
@pytest.mark.parametrize(
    ("books", "points"),
    [
        ((4, 3, 0), [5, 0, 0]),
        ((2, 2, 1), [3, 3, 0]),
        ((1, 1, 1), [3, 3, 3]),
        ((0, 0, 1), [0, 0, 5]),
        ((0, 0, 0), [0] * 3),
    ],
)
def test_most_books_on_a_site(books, points):
    assert totals(*({"books": {"egypt": count}} for count in books)) == points


@pytest.mark.rule("T-64")
def test_each_site_is_scored_apart():
    assert totals({"books": {"egypt": 2, "crete": 1, "greece": 1}}, {"books": {"crete": 1, "greece": 3}}) == [
        8,
        8,
    ]


@pytest.mark.rule("T-65")
def test_only_books_count_for_a_majority():
    helped = {"books": {"crete": 1}, "general": 6, "cards": ["legend_crete", *["assistant"] * 3]}
    assert totals(helped, {"books": {"crete": 1}, "finds": {"greece": ["book_crete"]}}) == [0, 5]


@pytest.mark.rule("T-66")
def test_the_highest_total_wins():
    game = ended({"finds": {"crete": [4]}}, {"books": {"crete": 1}}, {"cards": ["congress"] * 2})
    assert (game.winners, game.log()[-1].text()) == ([1], "Blue wins with 5 points.")


@pytest.mark.rule("TR-27")
def test_a_tie_is_a_shared_victory():
    game = ended({"finds": {"crete": [5]}}, {}, {"books": {"crete": 1}})
    assert (game.winners, game.log()[-1].rule) == ([0, 2], "TR-27")


@pytest.mark.rule("TR-28")
def test_leftovers_score_nothing():
    cards = ["car", "zeppelin", "shovel", "assistant", "special_permit", "legend"]
    assert totals({"cards": cards, "general": 3, "finds": {"crete": ["general"]}}) == [0, 0]
