"""Partial and impossible positions."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamecore as gc
from tests.engine.checks import check_refused_or_playable
from tests.mangling import mangled
from tests.thebes.positions import thebes_game


def from_pieces(seed=1, **position):
    return gc.new_game("thebes", position=position, seed=seed)


def test_named_pieces_come_out_of_the_deck_and_bags_and_the_seed_deals_the_rest():
    me = {"books": {"crete": 7}, "cards": ["car"], "finds": {"crete": [1, 5]}}
    state = from_pieces(players=[me], display=["car_1"]).state
    assert (state.players[0].books, state.players[0].cards[0]) == ({"crete": 7}, "car_2")
    assert state.display[0] == "car_1" and None not in state.display
    assert state.deck[0].size == 27 - len(state.players[0].cards)
    assert (len(state.bags["crete"]), Counter(state.bags["crete"])[5], "crete" in state.surface) == (
        29,
        0,
        False,
    )
    assert from_pieces(seed=1).position() == from_pieces(seed=1).position() != from_pieces(seed=2).position()


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"players": [{"plase": "rome"}]}, r"players\[0\].*Did you mean 'place'"),
        ({"players": [{"place": "athens"}]}, "Unknown place 'athens'"),
        ({"players": [{"week": 53}]}, r"players\[0\].week"),
        ({"players": [{"year": 1904, "week": 2}]}, "T-58"),
        ({"players": [{"year": 1901, "week": 3}, {}, {}]}, "T-03"),
        ({"players": [{"year": 1901}, {}, {}, {}]}, "T-03"),
        ({"players": [{"books": {"Crete": 1}}]}, r"players\[0\].books: .*Did you mean 'crete'"),
        ({"players": [{"used_permits": ["rome"]}]}, "Choose from: crete, egypt"),
        ({"players": [{"finds": {"crete": ["book"]}}]}, "no token 'book' in crete; it has .*'book_greece'"),
        ({"week": 3}, "Choose from: phase, players"),
        ({"players": [{}] * 5}, "for 2 to 4 players"),
        ({"players": [{}] * 3, "options": {"players": 2}}, "lists 3 players"),
        ({"players": [{"cards": ["car_1"]}], "display": ["car_1"]}, "'car_1' is in two places"),
        ({"players": [{"cards": ["car"] * 3}]}, "more car cards"),
        ({"players": [{"cards": ["shovle_1"]}]}, "Did you mean 'shovel_1'"),
        ({"players": [{"books": {"crete": 17}}]}, "do not add up to 17"),
        ({"players": [{"finds": {"crete": [5, 5]}}]}, r"more tokens 5 from crete than there are \(1\)"),
        ({"players": [{"finds": {"crete": ["sand"]}}]}, "Nobody keeps sand"),
        ({"players": [{"exhibitions": ["small_paris"]}]}, "without the artifacts"),
        ({"display": ["small_paris"]}, "wrong kind"),
        ({"exhibitions": ["car_1"]}, "wrong kind"),
        ({"surface": []}, "nobody holds it"),
        ({"order": [0, 0]}, "each of the seats"),
        ({"players": [{"week": 9}], "order": [0, 1]}, "earliest marker"),
        ({"deck": [{"unseen": 99}]}, "99 unseen cards"),
        ({"agenda": [{"step": "turn", "seat": 1}]}, "turn of seat 0"),
        ({"agenda": [{"step": "draw_card"}]}, "No game has such an agenda"),
        ({"agenda": []}, "not all are on the finish"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, message):
    with pytest.raises(gc.GameError, match=message):
        from_pieces(**position)


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.bags["crete"].pop(),
        lambda state: state.discards.append("car_1"),
        lambda state: setattr(state.players[0], "shovels", 1),
        lambda state: state.order.reverse(),
    ],
)
def test_the_invariants_notice_damage(damage):
    state = thebes_game().state
    damage(state)
    with pytest.raises(gc.PositionError):
        state.check()


def positions_of_every_agenda():
    game, rng, found = gc.new_game("thebes", 3, chance="manual"), Random(4), {}
    while not game.is_over:
        found[tuple(step["step"] for step in game.position()["agenda"])] = game.position()
        game.play(rng.choice(game.legal_actions()))
    return list(found.values())


@pytest.mark.parametrize("position", positions_of_every_agenda(), ids=lambda p: p["agenda"][0]["step"])
@given(data=st.data())
def test_a_mangled_position_is_refused_or_plays_to_the_end(position, data):
    check_refused_or_playable("thebes", data.draw(mangled(position)))
