"""The table and the score pad, used without a browser."""

from random import Random

import pytest

import gamecore as gc
from gamecore.games import agricola
from tests.agricola.positions import farm, farm_game, goods, mine, play
from tests.ui.form import Form
from tests.ui.screen import Screen


def test_a_click_on_the_farm_offers_whole_actions_with_one_undo():
    screen = Screen(gc.table(game := farm_game()))
    screen.press("B5: moor", "Cut peat on B5")
    assert (goods(game), farm(game)) == ({"fuel": 3}, "..FFF/H..F./H.FMM") and "face up" in screen.text
    screen.press("A1: open ground")
    assert "5 wood and 2 reed short" in screen.text
    screen.press("Plough A1", "Undo")
    assert game.move_number == 2


def test_a_pasture_shows_its_price_or_its_refusal_first():
    screen = Screen(gc.table(game := farm_game(round=3, wood=6)))
    screen.press("A1: open ground", "Fence, starting with A1", "A3: forest")
    assert "A3 is a forest or a moor" in screen.text
    screen.press("A3: forest", "A2: open ground")
    assert "room for 4 animals" in screen.text and goods(game) == {"wood": 6}
    screen.press("Build 6 fences")
    assert mine(game)["pastures"] == [["a1", "a2"]]


def test_a_hand_is_shown_only_to_its_owner():
    game = farm_game(hand=["willow_bank"], rival={"hand": ["peat_barge"]})
    screen = Screen(gc.table(game))
    screen.press("Cards (1 in hand)")
    assert "Willow Bank" not in screen.text
    screen.press("Show the cards of Red")
    assert "Willow Bank needs at least 1 major improvement" in screen.text
    screen.press("Blue", "Cards (1 in hand)")
    assert "Peat Barge" not in screen.text


def test_the_forecast_counts_a_newborn_as_an_adult_if_it_will_be_one():
    game = play(farm_game(round=8, food=1, fuel=3, farm="H.FFF/H..FM/H.FMM"), "place growth_minor")
    text = Screen(gc.table(game)).text
    assert "Harvest after round 9" in text and "5 short of 6" in text and "3 needed" in text


@pytest.mark.parametrize(("players", "level", "lang"), [(1, 3, "it"), (2, 2, "en")])
def test_every_decision_of_a_game_is_drawn_in_words(players, level, lang):
    game, rng = gc.new_game("agricola", players, level=level, seed=8), Random(8)
    table = gc.table(game, bots=dict.fromkeys(range(1, players), "random"), lang=lang)
    while not game.is_over:
        game.play(rng.choice(game.legal_actions()))
        assert not set("_{") & set(Screen(table).text)
    table.close()


def test_the_score_pad_adds_up_as_it_is_filled_in():
    pad = Form(agricola.score_pad(["Ada", "<b>"], lang="it"))
    pad.enter("Ada: Pecore", 4)
    pad.enter("<b>: Carte Elemosina", 1)
    assert repr(pad.table) == f"Ada {6 - 7 + 2}, <b> {6 - 8 - 3}" and "<b>" in pad.text
    pad.enter("Ada: Persone a letto", 4)
    assert "al massimo cinque persone" in pad.text
    pad.enter("Ada: Persone a letto", 0)
    assert "al massimo cinque persone" not in pad.text
    with pytest.raises(gc.GameError, match="1 to 5 players"):
        agricola.score_pad(9)
