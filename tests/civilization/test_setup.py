"""The set-up, and the choice of nations."""

import pytest

import gamecore as gc
from gamecore.games.civilization.rules.components import NON_TRADABLE
from tests.civilization.positions import of, play, refused


@pytest.mark.rule("C-01", "C-02", "C-03", "C-14", "C-17")
@pytest.mark.parametrize("players", range(2, 9))
def test_what_each_player_starts_with(players):
    state = gc.new_game("civilization", players).state
    tokens = 47 if players in (3, 5, 8) else 55
    assert [(n.stock, n.city_stock, n.ship_stock, n.treasury, n.hand, n.space) for n in state.nations] == [
        (tokens, 9, 4, 0, {}, 0)
    ] * players
    assert not state.neutral.tokens and not state.neutral.cities


@pytest.mark.rule("C-01", "C-12")
def test_the_board_must_suit_the_players():
    with pytest.raises(gc.GameError, match="2 to 8"):
        gc.new_game("civilization", 9)
    with pytest.raises(gc.GameError, match="p4_west is for 4"):
        gc.new_game("civilization", 3, layout="p4_west")
    assert "palermo" not in gc.new_game("civilization", 2).state.terrain.site
    assert "palermo" in gc.new_game("civilization", 3).state.terrain.site


@pytest.mark.rule("C-12", "C-13")
def test_players_pick_nations_in_a_random_order():
    game = gc.new_game("civilization", 3, chance="manual")
    assert dict(game.state.chance_outcomes()) == {f"seat {seat}": 1 / 3 for seat in range(3)}
    play(game, "seat 2")
    assert (refused(game, "start egypt siwa"), refused(game, "start crete rome")) == ("C-12", "C-13")
    play(game, "start crete knossos", "seat 0")
    assert of(game, 2).tokens == {"knossos": 1} and refused(game, "start crete phaestos") == "C-13"


@pytest.mark.rule("C-15", "C-16")
def test_the_stacks():
    stacks = gc.new_game("civilization", 5).state.stacks
    assert [sum(layer.size for layer in stack) for stack in stacks.values()] == [
        14,
        17,
        19,
        17,
        15,
        12,
        12,
        10,
        10,
    ]
    assert [(layer.known, layer.unseen) for layer in stacks[3]] == [
        ((), 5),
        (("superstition",), 12),
        (("famine",), 0),
    ]
    assert {stacks[number][-1].known[0] for number in range(2, 6)} == NON_TRADABLE
