"""Partial and impossible positions."""

import pytest
from hypothesis import given

import gamecore as gc
from tests.agricola.positions import farm_game, play
from tests.engine.checks import check_refused_or_playable
from tests.mangling import mangled


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"sheep": 2}, "more animals than room"),
        ({"people": 6}, "2 to 5 people"),
        ({"pastures": [["a3"]]}, "on a tile"),
        ({"pastures": [["a1"], ["b3"]]}, "must touch"),
        ({"crops": {"a1": ["grain", 1]}}, "outside its fields"),
        ({"played": ["well"], "rival": {"played": ["well"]}}, "2 times"),
        ({"hand": ["wel"]}, "Unknown card"),
        ({"round": 5, "phase": "harvest"}, "No harvest follows"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, cause):
    with pytest.raises(gc.PositionError, match=cause):
        farm_game(**position)


MID_ACTION = farm_game(
    round=4, played=["basket", "fieldsman"], hand=["axe"], grain=2, farm="PPFFF/H..FM/H.FMM"
)


@given(mangled(play(MID_ACTION, "place wood_3, done, place sow_bake, sow grain a1").position()))
def test_a_mangled_position_is_refused_or_plays_to_the_end(position):
    check_refused_or_playable("agricola", position)
