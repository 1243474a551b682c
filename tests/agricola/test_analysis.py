"""The calculators, where no test of a rule calls them."""

import pytest

import gamecore as gc
from gamecore.games import agricola


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: agricola.fuel_needed(-1, "wood"), "Rooms"),
        (lambda: agricola.fuel_needed(2, "brick"), "Unknown material"),
        (lambda: agricola.fuel_needed(2, "wood", cards=["furnice"]), "Did you mean 'furnace'"),
        (lambda: agricola.score_sheet(horse=1), "Did you mean 'horses'"),
        (lambda: agricola.score_sheet(sheep=1.5), "whole number"),
        (lambda: agricola.animals_fit([["a1", "c5"]]), "pasture in parts"),
        (lambda: agricola.animals_fit(goats=1), "Unknown animal"),
    ],
)
def test_calculators_name_what_is_wrong(call, cause):
    with pytest.raises(gc.GameError, match=cause):
        call()


def test_animals_are_counted_however_they_are_capitalised():
    assert agricola.animals_fit(Sheep=1) and not agricola.animals_fit(Sheep=50)


@pytest.mark.rule("A-04")
@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ({"healthy_people": 5, "sick_people": 1}, "at most 5 people"),
        ({"wood_rooms": 3, "stone_rooms": 2}, "one material"),
        ({"stone_rooms": 16}, "stone_rooms"),
        ({"Fenced_stables": 5}, "fenced_stables"),
        ({"sheep": 1, "Sheep": 2}, "twice"),
    ],
)
def test_a_score_sheet_that_no_farm_could_have_is_refused(counts, cause):
    with pytest.raises(gc.GameError, match=cause):
        agricola.score_sheet(**counts)
