"""The contract of every game, at each player count and level, with and without the cooking variant."""

from collections import Counter
from random import Random

import pytest

import gamecore as gc
from tests.engine.checks import check_actions, check_position, check_view, rulebook

MOST_MOVES = 5000
CHECKED = (1, 30)  # The slow checks are made when a kind of step comes up for the nth time.


@pytest.mark.parametrize("variant", [False, True], ids=["plain", "cooking"])
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("players", [1, 2, 3, 4, 5])
def test_a_whole_game_keeps_the_contract(players, level, variant, tmp_path):
    game = gc.new_game("agricola", players, level=level, cooking_needs_fuel=variant, chance="manual")
    rng, met, box = Random(f"{players}/{level}/{variant}"), Counter(), game.state.inventory()
    while not game.is_over:
        state = game.state
        if game.move_number % 5 == 0:
            state.check()
            assert state.inventory() == box and game.move_number < MOST_MOVES
        met[kind := type(state.agenda[-1])] += 1
        if met[kind] in CHECKED:
            check_actions(game, rng)
            check_position(game)
            check_view(game)
        game.play(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_actions()))
    game.state.check()
    assert game.state.inventory() == box
    totals = [score.total for score in game.scores()]
    assert {totals[seat] for seat in game.winners} == {max(totals)}
    assert {event.rule for event in game.log()} <= set(rulebook("agricola"))
    game.save(tmp_path / "game.json")
    loaded = gc.load_game(tmp_path / "game.json")
    assert (loaded.position(), loaded.log()) == (game.position(), game.log())
