"""The heuristic bot. benchmarks/agricola.py measures its strength over many more games."""

from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, find_bot, play_bot_move
from tests.agricola.positions import farm_game, goods, mine

BOT = find_bot("agricola", "heuristic")


@pytest.mark.parametrize(("players", "level", "seed"), [(2, 1, 4), (1, 2, 4), (3, 3, 1)])
def test_the_bot_finishes_a_game_with_a_bigger_family_and_a_fair_score(players, level, seed):
    game = gc.new_game("agricola", players, level=level, seed=seed, cooking_needs_fuel=level == 3)
    while not game.is_over:
        play_bot_move(game, BOT)
    assert all(mine(game, seat).get("people", 2) > 2 for seat in range(players))
    assert min(score.total for score in game.scores()) > 15  # An untouched farm scores -7.


def test_the_bot_cooks_and_burns_rather_than_beg_and_freeze():
    game = farm_game(round=4, phase="harvest", played=["fireplace_2"], sheep=1, grain=2, wood=2)
    while game.to_move == 0:
        game.play(BOT.choose(Observation(game.state), Random(0)))
    assert goods(game) == {} and not {"begging", "sick"} & set(mine(game))
