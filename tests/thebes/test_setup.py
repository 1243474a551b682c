"""The set-up."""

from collections import Counter

import pytest

import gamecore as gc
from gamecore.games.thebes.rules.rows import SITES
from tests.thebes.positions import odds, when

CITIES = ["berlin", "london", "moscow", "paris", "vienna"]
SMALL, LARGE = ([f"{size}_{city}" for city in CITIES] for size in ("small", "large"))


def start(players, **options):
    return gc.new_game("thebes", players, seed=1, **options)


@pytest.mark.rule("T-01", "T-02", "T-12")
def test_everyone_starts_in_warsaw_with_valid_permits_and_nothing_else():
    position = start(4).position()
    empty = {"place": "warsaw", "used_permits": [], "cards": [], "finds": {}, "exhibitions": []}
    assert position["players"] == [empty | {"year": 1902, "week": 1}] * 4
    assert position["exhibitions"] == [None] * 3


@pytest.mark.rule("T-03")
@pytest.mark.parametrize(("players", "time"), [(2, (1901, 1)), (3, (1901, 16)), (4, (1902, 1))])
def test_the_start_depends_on_the_number_of_players(players, time):
    assert {when(start(players), seat) for seat in range(players)} == {time}


@pytest.mark.rule("T-04")
def test_every_order_of_the_stack_is_as_likely():
    game = start(3, chance="manual")
    assert odds(game) == pytest.approx({0: 1 / 3, 1: 1 / 3, 2: 1 / 3})
    game.play("stack 2")
    assert odds(game) == {0: 1 / 2, 1: 1 / 2}
    game.play("stack 0")
    assert game.position()["order"] == [2, 0, 1]


@pytest.mark.rule("T-05", "T-06")
def test_one_artifact_lies_on_each_site_and_thirty_tokens_in_its_bag():
    state = start(2).state
    assert {site: state.components.surface[site] for site in state.surface} == dict.fromkeys(SITES, 1)
    for bag in state.bags.values():
        kinds = Counter(state.components.tokens[token].type for token in bag)
        assert kinds == {"artifact": 12, "special_knowledge": 1, "general_knowledge": 1, "sand": 16}


@pytest.mark.rule("T-07")
def test_four_of_the_85_researcher_cards_are_turned_up():
    game = start(2, chance="manual")
    game.play("stack 0")
    for left, card in zip((85, 84, 83, 82), ["car_1", "car_2", "shovel_1", "congress_3"], strict=True):
        assert list(odds(game).values()) == pytest.approx([1 / left] * left)
        assert not set(odds(game)) & {*SMALL, *LARGE}
        game.play(f"draw {card}")
    assert (game.to_move, game.position()["display"]) == (0, ["car_1", "car_2", "shovel_1", "congress_3"])


@pytest.mark.rule("T-08", "T-09", "T-11")
@pytest.mark.parametrize(("players", "two_piles"), [(3, False), (4, False), (3, True)])
def test_small_exhibitions_are_in_the_second_pile_and_large_ones_aside(players, two_piles):
    position = start(players, two_piles=two_piles).position()
    assert position["deck"] == [{"known": [], "unseen": 27}, {"known": SMALL, "unseen": 27}]
    assert position["set_aside"] == {"known": LARGE, "unseen": 27}


@pytest.mark.rule("T-10")
def test_two_players_find_all_exhibitions_in_the_second_pile():
    position = start(2).position()
    assert position["deck"] == [{"known": [], "unseen": 27}, {"known": LARGE + SMALL, "unseen": 27}]
    assert position["set_aside"] == {"known": [], "unseen": 27}


@pytest.mark.rule("T-10")
def test_the_two_pile_option_sets_nothing_aside():
    position = start(2, two_piles=True).position()
    assert position["deck"] == [{"known": [], "unseen": 41}, {"known": LARGE + SMALL, "unseen": 40}]
    assert position["set_aside"] is None


def test_the_log_tells_the_whole_set_up():
    told = {event.rule for event in start(3).log()}
    assert told == {f"T-{n:02}" for n in (1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 14, 67)}


@pytest.mark.rule("TR-29")
def test_everyone_sees_everything_and_the_deck_has_no_order_to_see():
    game = start(3)
    game.play(game.legal_actions()[0])
    assert game.view(0) == game.view(1) == game.view(2) == game.position()
    assert game.log(1) == game.log()
    futures = set()
    for seed in range(5):
        twin = gc.new_game("thebes", position=game.position(), seed=seed)
        twin.play("replace")
        futures.add(tuple(twin.position()["display"]))
    assert len(futures) == 5
