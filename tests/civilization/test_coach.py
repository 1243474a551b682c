"""The search and its hints, in positions where the rules leave no doubt about the best move."""

from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, play_bot_move
from gamecore.bots.hints import Counsel
from gamecore.bots.judge import judge_of
from gamecore.engine import Action
from gamecore.engine.entries import UNSEEN, as_known, is_secret_draw
from gamecore.engine.positions import write_position
from gamecore.games.civilization.rules.components import table
from tests.civilization.positions import AFRICA, ILLYRIA, of, play, start, strike
from tests.ui.tables import at_table

LONG = {"max_turns": 60}


def followed(game):
    """Play the whole of the best hint, and return it."""
    hint = gc.hint(game, moves=1)[0]
    play(game, hint, *hint.rest)
    return hint


def until(phase, game):
    """The others stand still, and Africa is played by the search."""
    while not game.is_over and game.state.phase != phase and game.state.turn == 1:
        if game.to_move == AFRICA:
            play_bot_move(game, "search")
        else:
            game.play(game.legal_actions()[0])
    return game


def test_a_movement_gathers_for_a_city_from_several_areas():
    game = start("movement", {"tokens": {"carthage": 2, "thapsus": 2, "numidia": 2, "cyrene": 2}})
    assert "build in" in followed(game).reason
    assert len(of(until("ast", game)).cities) == 1


def test_the_opening_loses_no_growth():
    game = start("taxes", {"tokens": {"thapsus": 1}}, options=LONG)
    while game.state.turn < 4:
        play_bot_move(game, "search")
    assert of(game).population == 2 * 2 * 2 * 2  # Its fourth expansion is over.


def test_a_ship_fetches_the_tokens_that_a_city_lacks():
    africa = {"tokens": {"carthage": 3, "palermo": 3, "cyrene": 2}, "ships": ["palermo"]}
    assert len(of(until("ast", start("movement", africa))).cities) == 1


def test_seven_tokens_storm_a_city():
    africa = {"tokens": {"thapsus": 4, "numidia": 3}}
    game = start("movement", africa, {"cities": ["carthage"], "tokens": {"athens": 2}})
    assert "destroy the city in Carthage" in followed(game).reason
    assert not of(until("ast", game), ILLYRIA).cities


def test_a_city_under_attack_is_relieved():
    # Two defenders take one of seven attackers with them, and six cannot storm a city (C-55, C-57).
    africa = {"cities": ["carthage"], "tokens": {"thapsus": 2, "cyrene": 2}}
    game = play(start("movement", africa, {"tokens": {"numidia": 7}}), "walk numidia carthage 7")
    assert "beats off the attack on Carthage" in followed(game).reason
    assert of(until("ast", game)).cities == ("carthage",)


def test_a_loss_is_paid_in_tokens_that_the_cities_can_spare():
    tokens = dict.fromkeys(("thapsus", "numidia", "cyrene", "tripoli", "rome", "athens", "syracuse"), 2)
    game = strike("famine", {"cities": ["carthage"], "tokens": tokens})
    assert "You are left with 1 city and 4 tokens" in followed(game).reason
    assert of(game).cities == ("carthage",)


def test_an_offer_hides_the_calamity_and_keeps_the_best_set():
    hand = {"cloth": 3, "iron": 1, "salt": 1, "epidemic": 1}
    game = start("trade", {"hand": hand}, {"hand": {"iron": 2, "salt": 2, "ochre": 2}}, options=LONG)
    assert "passes on Epidemic" in followed(game).reason
    assert of(game).offer.hidden == ("epidemic",) and of(game).hand == {"cloth": 3}


def test_the_last_purchase_is_the_one_that_moves_the_marker():
    # The Late Bronze Age takes three groups. Only Mysticism adds two, and a space scores 100 (C-109, C-116).
    cities, tokens = ["carthage", "thapsus", "cyrene"], {"numidia": 2, "rome": 2, "athens": 2}
    africa = {"cities": cities, "tokens": tokens, "space": 7, "advances": ["pottery"], "hand": {"gems": 3}}
    game = start("advances", africa)
    assert "your marker" in followed(game).reason and of(game).space == 8


def test_a_designers_card_is_bought_for_its_points_and_credits():
    wheel = {"id": "wheel", "name_en": "Wheel", "cost": 300, "groups": "crafts"}
    credit = {"from_card": "pottery", "to_card": "wheel", "amount": 260}
    components = {"advances": [*table("advances"), wheel], "credits": [*table("credits"), credit]}
    position = {"phase": "advances", "players": [{"advances": ["pottery"], "hand": {"salt": 4}}]}
    assert gc.hint(gc.new_game("civilization", position=position, components=components))[0] == "buy wheel"


def test_a_review_blames_a_whole_movement_that_throws_a_city_away():
    game = start("movement", {"tokens": {"carthage": 4, "thapsus": 2, "cyrene": 2}})
    play(game, "walk carthage numidia 1", "done")
    (blamed,) = gc.review(game, seats=[AFRICA]).decisions
    assert blamed.move_number == 1 and "build in" in blamed.better.reason


@pytest.mark.parametrize("seed", [0, 1])
def test_whole_moves_are_legal_and_whole_with_any_advances(seed):
    game, rng = gc.new_game("civilization", 3, seed=seed, max_turns=12, trade_rounds=1), Random(seed)
    state, judge, bot = game.state, judge_of(game.state), gc.bots.find_bot("civilization", "heuristic")
    for nation in state.nations:
        nation.advances = frozenset(rng.sample(list(state.components.advances), 12))
    while not state.is_over:
        if state.is_chance:
            state.apply(state.sample_chance(rng))
            continue
        if rng.random() < (0.3 if state.phase == "calamities" else 0.04):
            before = write_position(state)
            for move in judge.whole_moves(state, (rng.choice(state.legal_actions()),)):
                later = state.copy()
                for action in move.line:
                    assert judge.carries_on(state, later) and action in later.legal_actions(), move.line
                    later.apply(action)
                assert not judge.carries_on(state, later), move.line
            assert write_position(state) == before
        state.apply(bot.choose(Observation(state), rng))


def test_every_hint_is_legal_at_a_table_where_nobody_enters_the_cards():
    game, rng = gc.new_game("civilization", 2, chance="manual", max_turns=8), Random(0)
    while not game.is_over:
        if game.to_move is None:
            game.play(UNSEEN if is_secret_draw(game.state) else game.state.sample_chance(rng))
        elif not as_known(game.state).legal_actions():  # Only the player knows what there is to choose from.
            play_bot_move(game, "search")
        else:
            hint = gc.hint(game, moves=1, iterations=1)[0]
            for action in (hint, *hint.rest):
                game.play(action)
    assert any(nation.hand.get("face_down") for nation in game.state.nations)


def worded(game, *actions):
    return Counsel(game, "en", gc.SearchBot()).worded(game.state, tuple(map(Action, actions)), 0)


def reason_for(game, *actions):
    return worded(game, *actions).reason


def test_a_city_that_keeps_its_support_is_not_said_to_be_relieved():
    # A city needs two tokens, and Sahara keeps only one (C-67, C-69).
    game = start("movement", {"cities": ["carthage"], "tokens": {"sahara": 2}}, options=LONG)
    assert reason_for(game, "walk sahara tunisia 1", "done").startswith("It settles a new area. You keep 2")


def test_a_city_that_loses_its_support_is_not_said_to_be_stormed():
    rival = {"cities": ["athens", "rome", "cyrene"], "tokens": {"carthage": 3, "numidia": 2, "sahara": 1}}
    game = play(start("movement", {"tokens": {"thapsus": 5}}, rival), "done")
    assert "destroy" not in reason_for(game, "walk thapsus carthage 5")


def test_a_city_that_revolts_to_a_nation_is_not_said_to_be_built():
    rebel = {"cities": ["athens", "rome"], "tokens": {"dacia": 4}, "stock": 2}
    others = [{"tokens": {area: 3}} for area in ("scythia", "knossos", "susa", "siwa")]  # With less stock.
    game = start("taxes", {"tokens": {"thapsus": 2}}, rebel, *others, options=LONG)
    hint = gc.hint(game)[0]
    assert hint.verb == "seize" and "build" not in hint.reason


def test_a_nation_without_a_city_is_not_told_of_a_tax():
    game = start("ships", {"tokens": {"thapsus": 2}}, options=LONG)
    assert reason_for(game, "build thapsus levy").endswith("your nation with nothing on the board.")


def test_sets_are_not_said_to_grow_after_the_last_turn():
    reasons = [reason_for(start("advances", {"hand": {"salt": 4}}, options=o), "done") for o in (LONG, {})]
    assert "can grow" in reasons[0] and reasons[1] == "The cards that you keep are worth 48."


def test_the_order_in_which_areas_were_settled_changes_no_move():
    tokens = {"carthage": 6, "thapsus": 6, "cyrene": 6, "numidia": 2, "tripoli": 2, "rome": 2}
    for phase in ("ships", "cities"):
        states = [start(phase, {"tokens": tokens}).state for _ in range(2)]
        of_second = states[1].nations[AFRICA]
        of_second.tokens = dict(reversed(of_second.tokens.items()))
        first, second = ([move.line for move in judge_of(state).whole_moves(state)] for state in states)
        assert first == second


def test_two_cities_are_one_hint_in_whichever_order_they_are_built():
    tokens = {"carthage": 6, "cyrene": 6, "thapsus": 2, "numidia": 2}
    hints = gc.hint(start("cities", {"tokens": tokens}, options=LONG))
    assert [{hint, *hint.rest} for hint in hints] == [{"city carthage", "city cyrene"}, {"done"}]


def test_no_bot_is_offered_a_move_that_ruins_its_nation_and_a_review_sees_its_cost():
    game = start("ships", {"tokens": {"thapsus": 2}}, {"tokens": {"dacia": 2}}, options=LONG)
    assert [move.line for move in judge_of(game.state).whole_moves(game.state)] == [("done",)]
    assert "0.0" not in repr(gc.hint(game))  # A lone move has no average to beat.
    game.play("build thapsus levy")
    (blamed,) = gc.review(game, seats=[AFRICA]).decisions
    assert blamed.cost > 1000  # It forgoes ten spaces of the A.S.T. or more, at 100 points each.


def test_a_ship_carries_no_more_tokens_than_their_new_home_keeps():
    game = start("movement", {"tokens": {"corsica": 9}, "ships": ["corsica"]}, options=LONG)
    hint = gc.hint(game)[0]
    tokens, limit = hint.outcome.nations[AFRICA].tokens, game.state.terrain.limit
    landed = {area: n for area, n in tokens.items() if area != "corsica"}
    assert landed and all(n <= limit[area] for area, n in landed.items())
    assert f"You lose {tokens['corsica'] - limit['corsica']} tokens over the limit in Corsica" in hint.reason
    assert hint.title.startswith(f"Ship {sum(landed.values())} tokens from Corsica to") and not hint.parts[1:]


def test_a_reason_names_what_a_move_costs():
    game = start("movement", {"tokens": {"thapsus": 2, "rome": 2}}, {"tokens": {"carthage": 6}}, options=LONG)
    game.play("done")  # The larger nation moves first.
    assert "lose 2 tokens in conflict in Carthage" in reason_for(game, "walk thapsus carthage 2", "done")
    game = start("ships", {"tokens": {"thapsus": 4}, "treasury": 1}, options=LONG)
    assert "1 token from the board and 1 token from the treasury" in reason_for(game, "build thapsus both")


def test_a_loss_names_each_area_once_and_says_which_it_empties():
    game = strike("famine", {"tokens": {"thapsus": 2, "numidia": 9, "rome": 4}})
    hint = worded(game, "lose numidia 3", "lose thapsus 2", "lose numidia 5")
    assert hint.title == "Lose 8 tokens in Numidia · Lose 2 tokens in Thapsus"
    assert "no token left in Thapsus" in hint.reason


def test_two_starts_of_a_nation_have_their_own_reasons():
    game = gc.new_game("civilization", 4, seed=1)
    starts = [action for action in game.legal_actions() if action.args[0] == "asia"]
    assert len({reason_for(game, action) for action in starts}) == len(starts) > 1


def test_an_offer_that_would_be_turned_down_ranks_below_passing_and_is_not_sold_by_its_loss():
    rival = {"hand": {"hides": 1, "iron": 1, "papyrus": 1}}
    hints = gc.hint(start("trade", {"hand": {"gold": 5}}, rival, options=LONG))
    assert hints[0] == "pass" and hints[0].gain > hints[1].gain
    assert "worth 189 points to your sets" in hints[1].reason  # Of 5 x 5 x 9, 2 x 2 x 9 would be left.


def test_a_move_is_shown_for_its_own_nation_with_arrows_before_anything_else_happens():
    africa, illyria = {"tokens": {"thapsus": 4}}, {"tokens": {"dacia": 2}}
    page = at_table(game := start("movement", africa, illyria, options=LONG), {1: "heuristic"})
    hint = gc.hint(game)[0]
    page.press("Hint", "See it on the board")
    scene, _ = page.screen.advice.imagine(page.screen.scene(), page.screen.panels)
    assert (scene.state.to_move, scene.state.phase, scene.state.nations[AFRICA].population) == (
        0,
        "movement",
        4,
    )
    assert page.regions["map marks"].count("civ-arrow") == len(hint.parts) > 0
    assert 'data-view="close"' in page.regions["map frames"]
    assert "of 1" not in page.text and "Next" not in page.text


def test_italian_gives_nations_and_areas_their_articles():
    game = start("movement", {"tokens": {"carthage": 4, "thapsus": 2, "cyrene": 2}})
    assert worded(game, "walk carthage numidia 1").in_language("it").title.endswith("Cartagine in Numidia")
    play(game, "walk carthage numidia 1", "done")
    while not game.is_over:
        play_bot_move(game, "heuristic")
    page = at_table(game)
    page.send("story none")
    page.press("Italiano")
    assert "Vince l'Africa" in page.text
    page.press("Analizza la partita", "Segui la linea migliore")
    assert "La scelta dell'Africa" in page.text and "guadagna 1 città" in page.text


def test_a_short_game_promises_no_more_than_strong_players_score():
    state = start(
        "movement", *[{"tokens": {area: 2}} for area in ("thapsus", "dacia")], options={"max_turns": 12}
    ).state
    assert 1200 < sum(judge_of(state).prospects(state)) / len(state.nations) < 1800
