"""Partial and impossible positions."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamecore as gc
from gamecore.engine.positions import fresh_state, write_position
from gamecore.errors import PositionError
from gamecore.games.civilization.bots.heuristic import decide
from tests.civilization.positions import ILLYRIA, start
from tests.engine.checks import check_refused_or_playable
from tests.mangling import mangled


@pytest.mark.parametrize(
    ("nation", "pieces", "message"),
    [
        ({"tokens": {"sahara": 50}, "treasury": 6}, {}, "uses 56 tokens"),
        ({"stock": 3, "treasury": 3}, {}, "add up to 55"),
        ({"tokens": {"cirta": 1}}, {}, "Unknown land area in play: 'cirta'"),
        ({"ships": ["delphi"]}, {}, "Did you mean 'delphi:"),
        ({"ships": ["rome"] * 5}, {}, "more than 4 ships"),
        ({"ships": ["black_sea"]}, {}, "open sea"),
        ({"cities": ["rome"]}, {"pirates": ["rome"]}, "two cities"),
        ({"hand": {"gold": 6}}, {}, "uses 6 gold"),
        ({"hand": {"famine": 1}}, {}, "cannot hold a calamity"),
        ({"hand": {"face_down": 1}}, {}, "one seat's view"),
        ({"advances": ["mining"]}, {}, "without engineering"),
        ({"nation": "egypt"}, {}, "same nation"),
        ({"aboard": 1}, {}, "aboard"),
        ({}, {"stacks": [[]] * 9}, "Stack 1"),
        ({}, {"agenda": [{"step": "shop", "seat": 9}]}, "Unknown seat"),
        ({}, {"agenda": [{"step": "move", "seat": 0, "ships": ["rome"]}]}, "does not fit"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(nation, pieces, message):
    with pytest.raises(gc.PositionError, match=message):
        start("movement", nation, **pieces)


@cache
def a_position_for_each_kind_of_step():
    state, rng, found = fresh_state("civilization", {"players": 3}), Random(4), {}
    state.advance()
    while not state.is_over:
        position = found.setdefault(type(state.agenda[-1]), {})
        if not position:
            position |= write_position(state)
            position["options"]["max_turns"] = state.turn + 1
        state.apply(
            state.sample_chance(rng) if state.is_chance else decide(state, state.legal_actions(), rng)
        )
    return list(found.values())


@settings(max_examples=400)
@given(data=st.data())
def test_a_mangled_position_is_refused_or_plays_to_the_end(data):
    position = data.draw(st.sampled_from(a_position_for_each_kind_of_step()))
    if data.draw(st.booleans()):
        position = position | data.draw(mangled({"agenda": position["agenda"]}))
    else:
        position = data.draw(mangled(position))
    check_refused_or_playable("civilization", position)


@pytest.mark.rule("C-89")
def test_a_calamity_that_nobody_holds_has_no_trader():
    with pytest.raises(PositionError, match="nobody holds"):
        start("trade", {"hand": {"salt": 3}}, traders={"epidemic": ILLYRIA})
