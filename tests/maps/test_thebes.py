"""The atlas and the rules of Thebes agree on the car and the zeppelin."""

from itertools import product

import pytest

from gamecore import maps
from gamecore.errors import MapError
from gamecore.games import thebes

BOARD = maps.load("thebes")


@pytest.mark.parametrize("modifiers", [{}, {"car": True}, {"zeppelin": True}])
def test_every_trip_costs_what_the_rules_say(modifiers):
    table = maps.costs(BOARD, **modifiers)
    for a, b in product(BOARD, repeat=2):
        assert (
            maps.route(BOARD, a, b, **modifiers).cost
            == table.loc[a, b]
            == thebes.travel_weeks(a, b, **modifiers)
        )


def test_a_car_brings_three_routes_within_two_weeks():
    assert "egypt" not in maps.within(BOARD, "Varsavia", 2).index
    assert maps.within(BOARD, "Varsavia", 2, car=True).loc["egypt", "cost"] == 3 - 1


def test_on_a_tour_a_car_helps_every_long_leg_and_a_zeppelin_only_one():
    stops = ["London", "Egypt"]
    assert maps.tour(BOARD, stops, car=True).cost == (4 - 1) + (4 - 1)
    assert maps.tour(BOARD, stops, zeppelin=True).cost == 0 + 4
    assert maps.tour(BOARD, stops, car=True, zeppelin=True).cost == 0 + (4 - 1)
    with pytest.raises(MapError, match="It has car, zeppelin"):
        maps.tour(BOARD, stops, astronomy=True)
