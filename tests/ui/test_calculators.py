"""The calculators' forms and the three score pads."""

import re
from random import Random

import pytest

import gamecore as gc
from gamecore.screens.screen import Visit
from gamecore.screens.tableside.calculator import CalculatorScreen
from tests.ui.form import Form

FORMS = [(game, name) for game in ("thebes", "civilization", "agricola") for name in gc.calculators(game)]


def form(*arguments, **keywords):
    return Form(gc.calculator(*arguments, **keywords))


def test_each_game_lists_its_calculators_by_title():
    assert gc.calculators("thebes") == {"dig": "Dig odds", "score": "Score pad"}
    assert list(gc.calculators("civilization", lang="it").values()) == [
        "Conflitto",
        "Acquisto di carte",
        "Segnapunti",
    ]
    with pytest.raises(gc.GameError, match=r"Unknown calculator 'dig'\. Choose from: score"):
        gc.calculator("agricola", "dig")
    with pytest.raises(gc.GameError, match="2 to 4 players"):
        gc.calculator("thebes", "score", players=5)


def test_the_odds_of_a_dig_follow_the_bag():
    dig = form("thebes", "dig")  # 3 books for 6 weeks draw 2 tokens.
    for token in ("Worth 1", "Worth 2", "Worth 3", "Worth 4", "Worth 5", "Knowledge"):
        dig.enter(token, 0)
    # That leaves Greece's 6 among 16 of sand: 2 chances in 17.
    assert f"draw 2 tokens, for {6 * 2 / 17:.1f} points" in dig.text and f"{2 / 17:.0%}" in dig.text
    dig.enter("Shovels", 1)
    dig.tap("Shovel +1", "Italiano")
    assert f"peschi 3 gettoni, in media {6 * 3 / 17:.1f}".replace(".", ",") in dig.text
    dig.enter("Libri sul sito", 0)
    assert "almeno un libro sulla Grecia" in dig.text


def test_a_conflict_is_told_token_by_token():
    fight = form("civilization", "conflict")  # 3 against 2, with room for 2: 3-1, 2-1, 2-0.
    assert repr(fight.widget) == "Tokens left: Red 2." and fight.text.count("removes a token") == 3
    fight.tap("Blue: Metalworking")  # Red now removes first: 2-2, 2-1, 1-1.
    assert repr(fight.widget) == "Tokens left: Red 1 and Blue 1."
    fight.enter("City", "Blue")
    fight.enter("Tokens of Blue", 0)
    fight.enter("Tokens of Red", 6)
    assert "It takes 7 tokens" in fight.text and "The city stands." in fight.text
    fight.tap("Red: Engineering", "Italiano")
    assert "La città cade." in fight.text and "diventa 5 token" in fight.text


def test_the_card_shop_prices_after_credits_and_finds_the_best_purchase():
    shop = form("civilization", "shop")
    assert "That buys no card." in shop.text
    shop.enter("Salt", 3)
    shop.enter("Treasury", 8)
    assert f"You can spend {3 * 3 * 3 + 8}" in shop.text and "That buys no card." in shop.text
    shop.tap("Pottery")  # A craft, which takes 10 off Cloth Making's 45.
    assert "Cloth Making 45 points, at a price of 35 Pay with: 3 Salt and 8 from the treasury" in shop.text


def test_thebes_shares_a_majority_and_a_win():
    pad = form("thebes", "score", players=["Ada", "Ben", "Cleo"])
    assert "Count Points" in pad.text and "share the win" not in pad.text
    for name, books in (("Ada", 4), ("Ben", 4), ("Cleo", 3)):
        pad.enter(f"{name}: Expert on Crete", books)
    pad.enter("Ada: Exhibitions, small", 1)
    pad.enter("Ada: Exhibitions, large", 1)
    pad.enter("Ben: Congresses", 3)
    pad.enter("Ben: Artifacts", 3)
    assert repr(pad.widget) == f"Ada {3 + 4 + 5}, Ben {3 + 6 + 3}, Cleo 0"
    assert "A tie at 12 points: Ada and Ben share the win." in pad.text and "TR-27" in pad.text


def test_civilization_breaks_a_tie_by_the_order_of_the_nations():
    pad = form("civilization", "score", lang="it", players=["Ada", "Ben"])
    pad.enter("Ada: Nazione", "Egitto")
    pad.enter("Ada: Carte civilizzazione", "Tessitura")
    pad.enter("Ada: Serie in mano", "Sale", "Sale")
    pad.enter("Ada: Tesoro", 43)
    pad.enter("Ada: Città", 1)
    pad.enter("Ben: A.S.T.", 1)
    pad.enter("Ben: Città", 1)
    assert repr(pad.widget) == f"Ada {45 + 2 * 2 * 3 + 43 + 50}, Ben {100 + 50}"
    assert "Ada e Ben sono pari a 150 punti: lo spareggio va a Ben." in pad.text  # Egypt comes last.
    had = pad.value("Ben: Nazione")
    pad.enter("Ben: Nazione", "Egitto")
    assert pad.value("Ada: Nazione") == had and "lo spareggio va a Ada." in pad.text


def test_a_pad_keeps_its_counts_through_bad_input_fewer_players_and_clearing():
    pad = form("agricola", "score", players=3)
    pad.enter("White", "<u>Cleo")
    pad.enter("<u>Cleo: Horses", 1)
    pad.tap("<u>Cleo: Horses: one more")
    for typed in ("two", "-1", "1.5", "1.000", "9" * 5000):
        pad.enter("<u>Cleo: Horses", typed)
        assert "a whole number from 0 to 999" in pad.text and pad.value("<u>Cleo: Horses") == typed
        assert repr(pad.widget).endswith(f"Cleo {6 - 7 + 2}")
        assert "Correct the marked box" in pad.text and "wins" not in pad.text and "★" not in pad.text
    pad.tap("2")
    assert "A tie at -2 points: Red and Blue share the win." in pad.text
    pad.tap("3", "Clear")
    assert pad.value("<u>Cleo: Horses") == "0"
    pad.tap("Bring back")
    assert f"<u>Cleo wins with {6 - 7 + 2} point." in pad.text and "u" not in pad.tags


@pytest.mark.parametrize(
    ("keys", "points"),
    [(["4", "40"], 40), (["12,0"], 12), (["７ "], 7), (["5", ""], 0), (["100", "1000"], 0)],
)
def test_a_number_counts_as_it_is_typed_but_not_the_start_of_a_refused_one(keys, points):
    pad = form("thebes", "score", players=2)
    pad.enter("Red: Artifacts", *keys)
    assert repr(pad.widget) == f"Red {points}, Blue 0" and pad.value("Red: Artifacts") == keys[-1]


def reloaded(page, game, name, lang="en"):
    return Form(CalculatorScreen(Visit(lang), game, name), kept=page.kept)


def test_a_pad_survives_the_language_button_and_a_reload_with_its_slips():
    pad = Form(CalculatorScreen(Visit(), "civilization", "score", 2))
    pad.enter("Red", "Ada")
    pad.enter("Ada: Sets in hand", "Salt", "Salt")
    pad.enter("Ada: Treasury", 7)
    pad.enter("Blue: Cities", "tre")
    pad.tap("Italiano")
    pad = reloaded(pad, "civilization", "score", "it")
    assert pad.screen.text() == f"Ada {2 * 2 * 3 + 7}, Blu 0"
    assert pad.value("Blu: Città") == "tre" and "numero intero" in pad.text
    pad.send("clear")
    pad = reloaded(pad, "civilization", "score")
    assert pad.screen.text() == "Ada 0, Blue 0"
    pad.tap("Bring back")
    assert pad.screen.text() == f"Ada {2 * 2 * 3 + 7}, Blue 0"


def test_a_stored_card_that_the_game_lacks_leaves_a_blank_form_that_works():
    pad = Form(CalculatorScreen(Visit(), "civilization", "score"))
    pad.enter("Red: Civilization cards", "Pottery")
    pad.kept["text"] = pad.kept["text"].replace("pottery", "alchemy")
    pad = reloaded(pad, "civilization", "score")
    assert "could not be brought back" in pad.text
    pad.enter("Red: Treasury", 3)
    assert pad.screen.text().startswith("Red 3, Blue 0")


@pytest.mark.parametrize(("game", "name"), FORMS)
def test_any_input_gets_an_answer_with_no_raw_key_in_either_language(game, name):
    rng, screen = Random(name), Form(CalculatorScreen(Visit(), game, name))
    for step in range(16):
        screen.fiddle(rng)
        if step == 8:
            screen.send("language")
        assert not re.search(r"[a-z]_[a-z]|[a-z]{3}\.[a-z]{3}|[{}]", screen.text)
        assert reloaded(screen, game, name, screen.screen.visit.lang).text == screen.text


def test_a_calculator_gives_no_headline_result_beside_a_mistyped_box():
    calculator = form("thebes", "dig")
    calculator.enter("General knowledge", "abc")
    assert 'class="gc-headline gc-reason" role="status">Correct the marked box' in calculator.html
    calculator.enter("General knowledge", 2)
    assert "Correct the marked box" not in calculator.text


@pytest.mark.parametrize(
    ("line", "each", "told"),
    [
        ("Congresses", 5, "add up to 10, but the game has only 9"),
        ("Exhibitions, large", 3, "to 6, but the game has only 5"),
    ],
)
def test_a_pad_names_no_winner_for_more_than_thebes_has(line, each, told):
    pad = form("thebes", "score", players=2)
    pad.enter(f"Red: {line}", each)
    pad.enter(f"Blue: {line}", each)
    assert told in pad.text and "★" not in pad.text
    pad.enter(f"Blue: {line}", each - 1)
    assert "Red wins" in pad.text


def test_a_pad_names_no_winner_for_cards_that_civilizations_nations_cannot_hold():
    pad = form("civilization", "score", players=2)
    for name in ("Red", "Blue"):
        pad.enter(f"{name}: Sets in hand", *["Ochre"] * 4)
    assert "Ochre: the counts add up to 8, but the game has only 7" in pad.text and "★" not in pad.text
    pad.tap("Clear")
    pad.enter("Red: Civilization cards", "Democracy")
    assert "cannot hold Democracy without Law" in pad.text and "★" not in pad.text
