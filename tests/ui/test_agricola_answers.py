"""The whole answers that the table proposes for feeding, thinning the herd, sowing and baking."""

from random import Random

import gamecore as gc
from gamecore.games.agricola.screens import proposal
from tests.agricola.positions import farm_game, goods, harvest, mine, play
from tests.ui.screen import Page

FLOCK = {"pastures": [["b2", "b3"]], "sheep": 4, "played": ["fireplace_2"]}


def feeding(**stock):
    screen = Page(gc.table(game := harvest(**stock)))
    screen.press("Continue to feeding")
    return game, screen


def test_one_click_feeds_and_heats_and_spares_the_pair_and_the_seed():
    game, screen = feeding(**FLOCK, grain=1, fuel=1, wood=2)
    assert "Food: 4 of 4 Fuel: 2 of 2" in screen.text and game.move_number == 0
    screen.press("Feed and heat")
    assert goods(game) == {"sheep": 2, "grain": 1, "wood": 1}
    screen.press("Undo")
    assert game.move_number == 0


def test_a_proposal_may_be_changed_even_for_the_worse():
    game, screen = feeding(**FLOCK, grain=1, fuel=2)
    screen.press("One fewer: Cook a sheep", "One more: Eat a grain", "One fewer: Heat the home")
    assert "Food: 3 of 4, 1 begging card Fuel: 1 of 2, 1 person to bed" in screen.text
    assert "One more: Eat a grain" not in dict(screen.buttons())
    screen.press("Feed and heat")
    assert (goods(game), mine(game)["begging"], mine(game)["sick"]) == ({"sheep": 3, "fuel": 1}, 1, 1)


def test_a_card_that_works_only_at_the_feeding_is_offered_but_not_proposed():
    game, screen = feeding(played=["village_church"], food=4, fuel=2, wood=1)
    screen.press("One more: Village Church", "Feed and heat")
    assert goods(game) == {"bonus": 1} and not mine(game).get("sick")


def test_a_herd_is_thinned_by_the_fewest_and_says_how_many_remain():
    game = play(farm_game(round=2, piles={"sheep": 3}, boar=1, pastures=[["b2"]]), "place sheep")
    screen = Page(gc.table(game))
    screen.press("One fewer: Release a sheep")
    assert "Still without room: 1 animal" in screen.text and "Confirm" not in dict(screen.buttons())
    screen.press("One more: Release a boar", "Confirm")
    assert goods(game) == {"sheep": 3}


def test_fields_are_sown_and_bread_baked_at_once():
    fields = {"farm": "PPFFF/HP.FM/H.FMM", "played": ["fireplace_2"], "rival": {"at_home": 1}}
    game = play(farm_game(round=4, grain=3, vegetable=1, **fields), "place sow_bake")
    screen = Page(gc.table(game))
    screen.press("One fewer: Sow grain", "One more: Bake")
    assert "Fields left empty: 1" in screen.text
    screen.press("Confirm")
    assert mine(game)["crops"] == {"a1": ["vegetable", 2], "a2": ["grain", 3]}
    assert goods(game) == {"grain": 1, "food": 2} and game.to_move == 1


def test_any_adjustment_in_random_games_can_be_played_and_does_what_it_showed():
    kinds = set()
    for seed in range(10):
        game, rng = gc.new_game("agricola", 1 + seed % 3, level=3, seed=seed), Random(seed)
        while not game.is_over:
            seat, state = game.to_move, game.state.seen_by(game.to_move)
            if answer := proposal.answer(state):
                answer = proposal.answer(state, {wish: rng.randint(-1, 3) for wish in answer.counts})
            if answer and answer.moves:
                kinds.add(answer.kind)
                for move in answer.moves:
                    assert game.to_move == seat
                    game.play(move)
                assert game.state.players[seat].begging == answer.after.players[seat].begging
            else:
                legal = game.legal_actions()
                game.play(rng.choice([a for a in legal if a.verb not in ("eat", "release")] or legal))
    assert kinds >= {"feed", "herd", "sow"}
