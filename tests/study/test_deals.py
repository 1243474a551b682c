"""`deal_secrets` gives a rival in the middle of a move a hand with which it could have got there."""

from random import Random

import pytest

import gamecore as gc
from gamecore.engine.positions import write_position

MIXED = {"timber": 3, "oil": 3, "wine": 3, "silver": 3, "resin": 3, "dye": 3, "ivory": 2}


def worlds(game, viewer, n=12):
    seen = game.state.seen_by(viewer)
    for seed in range(n):
        (world := seen.copy()).deal_secrets(Random(seed))
        world.check()
        assert write_position(world.seen_by(viewer)) == write_position(seen)
        assert world.inventory() == game.state.inventory()
        yield world


def farm(first, second, *moves, **pieces):
    game = gc.new_game("agricola", level=3, seed=1, position={"players": [first, second], **pieces})
    for move in moves:
        game.play(move)
    return game


def test_a_farmer_who_must_play_a_card_gets_one_that_can_be_played():
    game = farm({"hand": ["advance_payment"]}, {}, "place improvement", revealed=["improvement"])
    dealt = [*worlds(game, 1), *worlds(game, None)]
    assert all(any(action.verb == "play" for action in world.legal_actions()) for world in dealt)
    assert len({world.players[0].hand for world in dealt}) > 1


def test_so_does_one_who_is_first_asked_something_else():
    game = farm({"hand": ["advance_payment"]}, {}, "place improvement", revealed=["improvement"])
    position = game.position()
    position["agenda"].insert(0, {"step": "work", "seat": 1, "jobs": ["plow"]})
    for world in worlds(gc.new_game("agricola", position=position), 1):
        world.apply(next(action for action in world.legal_actions() if action == "done"))
        assert world.to_move == 0 and any(action.verb == "play" for action in world.legal_actions())


def test_only_the_holder_of_the_chiefs_daughter_is_invited_to_follow_the_chief():
    chief = {"hand": ["chief"], "goods": {"food": 5}}
    game = farm(chief, {"hand": ["chiefs_daughter", "serf"]}, "place occupation", "play chief")
    assert game.to_move == 1
    assert all("chiefs_daughter" in world.players[1].hand for world in worlds(game, 0))


def market(phase, mover, rival, *moves):
    players = [{"nation": "africa", **mover}, {"nation": "italy", "hand": rival}]
    game = gc.new_game("civilization", seed=1, position={"phase": phase, "players": players})
    for move in moves:
        game.play(move)
    assert game.to_move == 0
    return game


@pytest.mark.parametrize("moves", [(), ("checkout",)])
def test_a_buyer_gets_the_one_set_that_pays_for_the_basket(moves):
    # Of five cards only all the Gold, 5 * 5 * 9 = 225, pays 170 + 45. All the Gems make 200.
    rich = {"hand": {"gold": 5}}
    game = market("advances", rich, {"ivory": 3, "dye": 3, "gems": 2}, "buy law", "buy pottery", *moves)
    assert all(world.nations[0].hand == {"gold": 5} for world in worlds(game, None, 4))


def test_a_buyer_may_need_mining_and_cannot_spend_a_commodity_twice():
    # 170 + 60 = 230, less 4 for the Ochre and 1 of treasury: four Gold, mined, make the 225.
    rich = {"hand": {"gold": 4, "ochre": 2}, "treasury": 1, "advances": ["engineering", "mining"]}
    game = market("advances", rich, MIXED, "buy law", "buy music", "checkout", "spend ochre 2")
    assert all(world.legal_actions() == ["spend gold 4 mining"] for world in worlds(game, None, 4))


def test_a_cheap_basket_leaves_many_hands_possible():
    game = market("advances", {"hand": {"salt": 4, "iron": 1}}, MIXED, "buy pottery", "checkout")
    dealt = [*worlds(game, None)]
    assert all(world.legal_actions() for world in dealt)
    assert len({frozenset(world.nations[0].hand.items()) for world in dealt}) > 6


@pytest.mark.parametrize("named", [(), ("name salt",), ("name salt", "name iron")])
def test_a_nation_that_has_begun_an_offer_can_finish_it(named):
    worthless = dict.fromkeys(
        ("volcano_earthquake", "famine", "civil_war", "flood", "treachery", "piracy"), 1
    )
    game = market("trade", {"hand": {"salt": 1, "iron": 1, "epidemic": 1}}, worthless, "offer italy", *named)
    for world in worlds(game, None):
        while "seal" not in (actions := world.legal_actions()):
            assert actions
            world.apply(actions[0])
