"""The calculators, where no test of a rule calls them."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import gamecore as gc
from gamecore.games import thebes
from tests.thebes.positions import thebes_game


@pytest.mark.parametrize("tokens", range(4))
def test_dig_odds_agree_with_counting_every_hand(tokens):
    bag = [1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 6, 7] + [0] * 18
    hands = Counter(map(sum, combinations(bag, tokens)))
    expected = {points: Fraction(count, comb(30, tokens)) for points, count in hands.items()}
    assert thebes.dig_odds("Palestina", tokens) == expected
    assert (
        thebes.dig_odds("crete", tokens, bag=bag)
        == thebes.dig_odds("crete", tokens, bag=Counter(bag))
        == expected
    )


def test_dig_odds_take_the_bag_of_a_game():
    assert thebes.dig_odds("crete", 3, bag=thebes_game().state.bags["crete"]) == thebes.dig_odds("crete", 3)


def test_the_largest_dig_is_worth_its_share_of_the_bag():
    chances = thebes.dig_odds("egypt", 14)
    assert (sum(chances.values()), sum(p * c for p, c in chances.items())) == (1, Fraction(35 * 14, 30))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: thebes.travel_weeks("warsaw", "egipt"), "Did you mean 'egypt'"),
        (lambda: thebes.knowledge(-1), "books must be at least 0"),
        (lambda: thebes.knowledge("3"), "books: Expected a whole number"),
        (lambda: thebes.tokens_drawn(3, 13), "weeks must be from 1 to 12"),
        (lambda: thebes.tokens_drawn(3, 4, discard_shovel=True), "no shovel"),
        (lambda: thebes.dig_odds("rome", 2), "Rome is a city"),
        (lambda: thebes.dig_odds("crete", 2, bag={0: 10**9}), "at most 200"),
        (lambda: thebes.dig_odds("crete", 2, bag=5), "Give the bag as"),
    ],
)
def test_calculators_name_what_is_wrong(ask, message):
    with pytest.raises(gc.GameError, match=message):
        ask()
