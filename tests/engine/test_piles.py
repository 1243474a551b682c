from fractions import Fraction

import pytest

from gamecore.engine.piles import Layer, take_from_deck


def test_a_layer_mixes_known_cards_with_a_share_of_the_pool():
    odds = Layer(known=("x",), unseen=2).odds(["a", "a", "b", "c"])
    expected = {
        "x": Fraction(1, 3),
        "a": Fraction(2, 3) / 2,
        "b": Fraction(2, 3) / 4,
        "c": Fraction(2, 3) / 4,
    }
    assert odds == pytest.approx(expected)


def test_drawing_empties_the_top_layer_before_the_next():
    deck, pool = [Layer(("x", "x"), 1), Layer(("y",))], ["a", "b"]
    take_from_deck(deck, pool, "x")
    take_from_deck(deck, pool, "b")
    assert (deck, pool) == ([Layer(("x",)), Layer(("y",))], ["a"])
    take_from_deck(deck, pool, "x")
    assert deck == [Layer(("y",))]
