"""The calculators, where no test of a rule calls them."""

from itertools import combinations, product

import pytest

import gamecore as gc
from gamecore.games import civilization
from gamecore.games.civilization.rules.components import published_components
from tests.civilization.positions import of, play, start


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: civilization.conflict({"a": -1}, 2), "tokens of 'a'"),
        (lambda: civilization.conflict([1, 2], 2), "by nation"),
        (lambda: civilization.conflict({"crete": 1}, 2, metalworking=["creet"]), "Did you mean 'crete'"),
        (lambda: civilization.hand_value({"salt": 10}), "only 9 salt"),
        (lambda: civilization.hand_value({"slat": 1}), "Did you mean 'salt'"),
        (lambda: civilization.price("law", owned=3), "list of names"),
        (lambda: civilization.best_purchases({}, "ten"), "treasury"),
    ],
)
def test_calculators_name_bad_input(call, message):
    with pytest.raises(gc.GameError, match=message):
        call()


@pytest.mark.rule("C-53", "C-58")
def test_the_calculator_matches_names_whatever_their_case():
    assert civilization.conflict({"Crete": 3, "Egypt": 3}, 1, metalworking=["crete"]) == {
        "Crete": 1,
        "Egypt": 0,
    }
    assert civilization.conflict({"egypt": 7}, 2, city="Egypt") == {"egypt": 7}
    assert civilization.conflict({"crete": 7}, 2, city="Egypt", engineering=["EGYPT"]) == {"crete": 0}


ADVANCES = published_components().advances


@pytest.mark.parametrize(
    ("hand", "treasury", "owned"),
    [
        ({"salt": 4, "wine": 3, "ochre": 2}, 11, []),
        ({"iron": 3, "gold": 2, "oil": 4}, 6, ["engineering", "mining", "music"]),
    ],
)
def test_best_purchases_agrees_with_trying_everything(hand, treasury, owned):
    mining = "mining" in owned
    funds = civilization.hand_value(hand, mining=mining) + treasury
    prices = {
        c: civilization.price(c, owned=owned)
        for c, row in ADVANCES.items()
        if c not in owned and row.prerequisites in ("", *owned)
    }
    baskets = [
        b for size in range(1, 6) for b in combinations(prices, size) if sum(map(prices.get, b)) <= funds
    ]
    assert max(map(len, baskets)) < 5
    expected = sorted((-sum(ADVANCES[c].cost for c in b), sum(map(prices.get, b))) for b in baskets)[:5]
    found = civilization.best_purchases(hand, treasury, owned=owned)
    assert [(-purchase.points, purchase.price) for purchase in found] == expected
    for purchase in found:
        leftovers = []
        for counts in product(*(range(n + 1) for n in hand.values())):
            spent = dict(zip(hand, counts, strict=True))
            if (owed := max(0, purchase.price - civilization.hand_value(spent, mining=mining))) <= treasury:
                leftovers.append(
                    treasury - owed + civilization.hand_value({c: hand[c] - spent[c] for c in hand})
                )
        game = play(
            start("advances", {"hand": hand, "treasury": treasury, "advances": owned}), *purchase.actions()
        )
        assert of(game).treasury + civilization.hand_value(of(game).hand) == max(leftovers)
