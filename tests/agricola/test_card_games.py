"""Whole games in which many cards meet, and the table at the decisions that cards bring."""

import pytest

import gamecore as gc
from benchmarks.agricola_cards import play as checked_game
from gamecore.engine.definition import find_definition
from tests.agricola.positions import farm_game, goods, mine, play
from tests.engine.checks import check_position, check_view
from tests.ui.screen import Page

LEVEL_3 = {"level": 3}


@pytest.mark.parametrize("seed", [2, 3, 6, 7, 10, 11])
def test_a_game_with_most_hand_cards_played_keeps_every_invariant(seed):
    kind, state = checked_game(seed)
    assert kind == "whimsical with gifts" and state.is_over


def test_the_veterinarians_pairs_have_the_odds_of_the_bag():
    stores = {"veterinarian": {"sheep": 4, "boar": 3, "cattle": 2}}
    game = farm_game(played=["veterinarian"], stores=stores, at_home=1, options={"chance": "manual"})
    play(game, "place fishing, reveal sheep")
    ways = {"sheep sheep": 6, "boar boar": 3, "cattle cattle": 1, "sheep boar": 12, "sheep cattle": 8}
    odds = {f"pair {pair}": n / 36 for pair, n in (ways | {"boar cattle": 6}).items()}
    assert dict(game.state.chance_outcomes()) == pytest.approx(odds)


@pytest.mark.rule("A-17")
@pytest.mark.parametrize("hand", [["tutor"], ["axe"]])
def test_a_card_that_plays_from_the_hand_asks_whatever_the_hand_holds(hand):
    game = farm_game(played=["scholar"], house="stone", hand=hand, at_home=1, options=LEVEL_3)
    play(game, "place fishing")
    assert "done" in game.legal_actions() and find_definition("agricola").decides_in_secret(game.state)
    rival = {"played": ["educator"], "hand": hand}
    game = play(farm_game(hand=["cook"], rival=rival, options=LEVEL_3), "place occupation, play cook")
    assert (game.to_move, game.legal_actions()) == (1, ["done"])
    check_view(game)


def test_a_position_reads_back_before_a_card_is_paid_for_and_after_a_crop_is_thrown_away():
    game = farm_game(played=["manufacturer"], house="clay", wood=5, stone=2, options=LEVEL_3)
    assert "pay 2" in play(game, "place improvement, buy joinery").legal_actions()
    check_position(game)  # The Joinery's bonus for the wood does not count yet.
    marks = {"played": ["no_till_farming"], "parked": [["a1", "no_till_farming"], ["a2", "no_till_farming"]]}
    game = farm_game(round=4, grain=2, options=LEVEL_3, **marks)
    check_position(play(game, "place sow_bake, sow grain a1, use no_till_farming 2, discard a1"))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"step": "work", "seat": 0, "jobs": ["target"]}, "Unknown card ''"),
        ({"step": "gather", "seat": 0, "where": "tavern"}, "Unknown action space in play 'tavern'"),
        ({"step": "receive", "seat": 0, "goods": {"gold": 1}}, "Unknown good 'gold'"),
        ({"step": "draw_pair", "seat": 0, "card": "veterinarian"}, "no pair to draw"),
        ({"step": "draw_occupation", "seat": 0, "fee": 0}, "no occupation to draw"),
        (
            {"step": "work_begins", "offers": [[0, "foreman", 0]], "declined": 0, "uses": 0},
            "no such question",
        ),
    ],
)
def test_a_step_that_names_what_is_not_there_is_refused(step, cause):
    position = farm_game().position()
    with pytest.raises(gc.PositionError, match=cause):
        gc.new_game("agricola", position=position | {"agenda": [step, *position["agenda"]]})


def test_added_spaces_can_be_chosen_saved_and_mapped():
    screen = Page(gc.table(game := farm_game(hand=["farm_extension"], clay=1, options=LEVEL_3)))
    screen.press("Show the cards of Red", "Improvement", "Farm Extension", "Add D1 and D2, below the farm")
    screen.press("D2: open ground", "Plough D2")
    assert mine(game)["annex"] == {"d1": ".", "d2": "P"}
    check_position(game)
    farm = find_definition("agricola").board_in_play(game.state, 0)
    assert {*farm["d2"]} == {"c2", "d1"} and farm.nodes["d2"]["tile"] == "field"


def test_the_table_shows_a_cards_space_and_a_second_placement():
    played = ["tavern", "lasso"]
    screen = Page(gc.table(game := farm_game(round=2, played=played, rival={"at_home": 2}, options=LEVEL_3)))
    screen.press("Sheep")
    assert "Lasso. Choose an action space." in screen.text
    screen.press("Tavern", "in place of the goods")
    assert (goods(game), game.to_move) == ({"sheep": 1, "bonus": 2}, 1)


def test_half_a_point_reaches_the_pad_and_the_log():
    game = farm_game(1, 14, phase="harvest", played=["bog_pony"], horse=1, food=6, options=LEVEL_3)
    play(game, "use bog_pony 1, feed, heat 2, done")
    total = -7 + 1 + 0.5  # An untouched farm, but with a pony for no horse.
    assert game.scores()[0].total == total and "-5,5 punti" in game.log()[-1].text("it")
