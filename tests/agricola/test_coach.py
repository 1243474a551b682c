"""Whole moves, cards read from their clauses, and the coach's advice."""

from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, play_bot_move
from gamecore.bots.hints import Counsel
from gamecore.engine import Action
from gamecore.engine.positions import fresh_state
from gamecore.games.agricola.bots.clauses import BARRED, PLAYABLE, marks_in_hand
from gamecore.games.agricola.bots.counts import COUNTS, NOTHING_COMING, _estates, measure
from gamecore.games.agricola.bots.judge import AgricolaJudge
from gamecore.games.agricola.bots.moves import whole_moves
from gamecore.games.agricola.rules.moment import Moment
from tests.agricola.positions import CLEARED, farm_game, harvest, play
from tests.agricola.test_designers import BLANK, rows
from tests.ui.tables import at_table


def lines(game, first=None):
    return [", ".join(move.line) for move in whole_moves(game.state) if first in (None, move.line[0])]


def with_card(effects):
    return {"components": {"cards": [*rows("cards"), BLANK | {"effects": effects}]}, "level": 2}


def test_a_harvest_with_enough_food_eats_nothing_else():
    game = harvest(food=4, fuel=2, grain=3, sheep=1, played=["fireplace_2"])
    assert lines(game) == ["feed, heat 2"]
    (hint,) = gc.hint(game)
    assert (hint, *hint.rest) == ("feed", "heat 2") and "nobody begs" in hint.reason


def test_a_hungry_family_is_offered_the_meals_that_just_suffice():
    # Two people eat 4 and have 2. A sheep cooks into 2.
    game = harvest(food=2, fuel=2, grain=3, sheep=1, played=["fireplace_2"])
    assert sorted(lines(game)) == ["cook sheep, feed, heat 2", "eat grain, eat grain, feed, heat 2"]


def test_a_meal_stops_when_a_card_has_made_up_the_rest():
    # Three people eat 6 and have 1. Two vegetables cook into 4, and the Crock adds 1.
    played, options = ["fireplace_2", "gypsys_crock"], {"level": 3}
    game = harvest(people=3, food=1, fuel=2, grain=1, vegetable=2, played=played, options=options)
    assert lines(game) == ["cook vegetable, cook vegetable, feed, heat 2"]


def test_a_family_begs_only_for_what_it_cannot_find():
    game = harvest(food=1, fuel=2, grain=1)
    assert lines(game) == ["eat grain, feed, heat 2"]
    assert "beg for 2 food" in gc.hint(game)[0].reason


def test_a_harvest_is_weighed_with_the_cards_that_can_feed_it():
    game = harvest(food=2, fuel=2, wood=1, grain=2, played=["joinery"])  # It makes 2 food of a wood.
    assert lines(game) == ["eat grain, eat grain, feed, heat 2", "use joinery 1, feed, heat 2"]


def test_a_meal_before_a_turn_is_offered_only_for_a_fee():
    def meals(food):  # The second occupation costs 1 food.
        game = farm_game(1, food=food, grain=1, hand=["maid"], played=["tutor"], options={"level": 3})
        return [line for line in lines(game, "eat grain") if "special" not in line]

    assert meals(food=0) == ["eat grain, place occupation, play maid"]
    assert meals(food=1) == []


def test_a_meal_before_a_turn_may_pay_for_a_minor():
    def meals(food):  # The nosebag costs 1 food. The space is open anyway, for a fireplace.
        stock = {"food": food, "grain": 1, "clay": 3, "hand": ["nosebag"], "played": ["fireplace_2"]}
        game = farm_game(1, round=4, options={"level": 2}, **stock)
        return [line for line in lines(game, "eat grain") if "special" not in line]

    assert meals(food=0) == ["eat grain, place improvement, play nosebag"]
    assert meals(food=1) == []


def test_bread_is_baked_in_the_best_oven_that_has_room():
    # The clay oven makes 5 food of one grain only, and the fireplace 2 of each.
    game = farm_game(round=4, grain=2, food=0, played=["fireplace_2", "clay_oven"])
    moves = [move for move in whole_moves(game.state) if move.line[0] == "place sow_bake"]
    assert sorted(move.after.players[0].goods["food"] for move in moves) == [5, 5 + 2]


def test_a_minor_in_hand_is_marked_by_whether_it_could_be_played():
    def marks(**stock):  # The nosebag costs 1 food, and needs a major.
        state = farm_game(hand=["nosebag"], options={"level": 2}, **stock).state
        return [mark for _, mark in marks_in_hand(Moment(state, 0))]

    assert marks(food=1) == [BARRED]
    assert marks(food=0, played=["fireplace_2"]) == []
    assert marks(food=1, played=["fireplace_2"]) == [PLAYABLE]


def test_a_move_is_searched_again_only_for_its_card(monkeypatch):
    monkeypatch.setattr(AgricolaJudge, "window", 99)

    def compared(turn):
        game = play(farm_game(1, round=4, clay=5, stone=3, food=9), turn)
        return len(AgricolaJudge().shortlist(game.state, Random(0)))

    assert compared("place plow") == 1 < compared("place improvement")


def test_animals_without_room_are_cooked_down_to_the_largest_herds():
    game = farm_game(round=2, piles={"sheep": 2}, boar=1, played=["fireplace_2"])  # Only the pet has a place.
    assert sorted(lines(game, "place sheep")) == [
        "place sheep, cook sheep, cook boar",
        "place sheep, cook sheep, cook sheep",
    ]


def test_fencing_is_offered_once_for_each_number_of_pastures_and_area():
    # One space takes 4 fences, two take 6, and 7 if divided. Three or four take 8.
    moves = whole_moves(farm_game(round=3, farm=CLEARED, wood=7).state)
    farms = [move.after.players[0] for move in moves if move.line[0] == "place fences"]
    found = sorted((len(farm.pastures), farm.fenced.bit_count(), farm.goods["wood"]) for farm in farms)
    assert found == [(1, 1, 3), (1, 2, 1), (2, 2, 0)]


@pytest.mark.parametrize(
    ("effects", "count", "expected"),
    [
        ("round_begins: gain(food=2)", "coming.food", 2 * (14 - 3)),
        ("field_phase: gain(wood=1)", "coming.wood", 6),
        ("round_begins if forests>9: gain(food=2)", "coming.food", 0),
        ("round_begins if forests>9: gain(food=2)", "card.gain.round.food", 2),
        ("round_begins if rooms==2: gain(wood=people+1)", "coming.wood", 3 * (14 - 3)),
        ("round_begins: pay(clay=1)", "coming.clay", -(14 - 3)),
        ("food_need: 2", "coming.food", -2 * 6),
        ("fishing: gain(reed=2)", "card.gain.space.reed", 2),
        ("cut_peat: may(pay(food=1)+gain(stone=1))", "card.gain.special.stone", 1),
        ("any_time: pay(clay=2)+gain(stone=1)", "card.pay.will.clay", 2),
    ],
)
def test_a_designers_card_is_read_from_its_clauses(effects, count, expected):
    game = farm_game(round=3, played=["mine"], options=with_card(effects))
    counted = dict(zip(COUNTS, measure([game.state], 0)[0][1], strict=True))[count]
    assert counted - NOTHING_COMING * count.startswith("coming.") == expected


def round_played(effects, players=1):
    """Return the round in which the coach plays a free card of a designer's, if it is by the third."""
    game = farm_game(players, hand=["mine"], options=with_card(effects))
    while game.state.round <= 3 and "play mine" not in game.moves:
        play_bot_move(game, gc.SearchBot(1))
    return game.state.round if "play mine" in game.moves else None


@pytest.mark.parametrize("players", [1, 2])
def test_a_free_card_of_two_food_a_round_is_played_at_once(players):
    assert round_played("round_begins: gain(food=2)", players) == 1


def test_a_card_that_does_nothing_or_costs_food_stays_in_the_hand():
    for effects in ("", "food_need: 2", "round_begins: pay(food=1)"):
        assert round_played(effects) is None


def test_a_card_is_known_by_its_clauses_and_not_by_its_name():
    nosebag = next(row for row in rows("cards") if row["id"] == "nosebag")
    options = {"components": {"cards": [*rows("cards"), nosebag | {"id": "mine"}]}, "level": 2}
    for place in ("hand", "played"):
        twins = [farm_game(options=options, **{place: [card]}).state for card in ("nosebag", "mine", "loam")]
        published, copied, other = (measure([state], 0) for state in twins)
        assert published == copied != other


def test_a_designers_rich_space_is_tried_and_taken():
    lode = {"id": "lode", "players": "1", "levels": "1", "gives": "wood:5;reed:2;food:6", "actions": "take"}
    game = farm_game(1, round=5, options={"components": {"action_spaces": [*rows("action_spaces"), lode]}})
    assert ("place lode",) in [move.line for move in AgricolaJudge().likely_moves(game.state)]
    while game.state.round == 5:
        play_bot_move(game, gc.SearchBot(1))
    assert "place lode" in game.moves


@pytest.mark.parametrize("players", [1, 3])
def test_the_counts_do_not_depend_on_what_was_counted_before(players):
    state, rng, seen = fresh_state("agricola", {"players": players, "level": 3}), Random(players), []
    state.advance()
    while not state.is_over:
        if not state.is_chance:
            seen.append((state.copy(), state.to_move, measure([state], state.to_move)))
        state.apply(rng.choice(state.legal_actions()))
    for position, seat, counted in seen:
        _estates.cache_clear()
        assert measure([position], seat) == counted


def test_a_cooker_that_is_lit_counts_although_another_is_not():
    cookers = ["fireplace_2", "horse_slaughterhouse_a"]
    game = farm_game(fuel=1, played=cookers, unlit=cookers, options={"cooking_needs_fuel": True})
    moves = whole_moves(game.state)
    rows = {
        move.line: row for move, (_, row) in zip(moves, measure([m.after for m in moves], 0), strict=True)
    }
    cooks = [dict(zip(COUNTS, rows[f"light {card}",], strict=True)) for card in cookers]
    assert [(each["cooks.sheep"], each["cooks.horse"]) for each in cooks] == [(2, 0), (1, 2)]


def test_hunches_spare_most_moves_and_keep_the_best():
    judge, state, rng = AgricolaJudge(), fresh_state("agricola", {"players": 1}), Random(0)
    listed, tried, losses = 0, 0, []
    state.advance()
    while not state.is_over:
        if state.is_chance:
            state.apply(state.sample_chance(rng))
            continue
        every, likely = judge._rated(state), judge._likely(state)
        listed, tried = listed + len(every), tried + len(likely)
        losses.append(every[0][0] - likely[0][0])
        for action in every[0][1].line:
            state.apply(action)
    assert tried < 0.6 * listed and sum(losses) < 2
    assert state.scores()[0].total > 60


def test_a_hint_is_a_whole_move_with_a_plan_and_a_reason_from_it():
    game = farm_game(1, round=7, piles={"wood_solo": 6}, reed=2, food=30, fuel=9)
    wood = next(hint for hint in gc.hint(game, moves=8, iterations=1) if hint == "place wood_solo")
    assert wood.title == "Take 6 wood" and "that goes towards" in wood.reason
    assert "servirà per" in wood.in_language("it").reason
    for move in (wood, wood.plan[0]):  # The second person's move depends on no draw.
        play(game, ",".join((move, *move.rest)))


def test_a_review_blames_a_whole_harvest_once():
    game = play(harvest(round=13, food=4, fuel=2, vegetable=4), "eat vegetable, " * 4 + "feed, heat 2")
    (blunder,) = gc.review(game, seats=[0]).decisions
    assert (blunder.move_number, blunder.better, len(blunder.played.rest)) == (1, "feed", 5)


def test_the_search_goes_on_from_the_middle_of_a_pasture():
    game = play(farm_game(round=3, farm=CLEARED, wood=8), "place fences, fence a5, fence a3")
    assert gc.SearchBot().choose(Observation(game.state), Random(0)) == "fence a4"


@pytest.mark.parametrize(
    ("pile", "later", "expected"),
    [
        ("wood", "feed, heat 2", "At the harvest, that goes towards heating."),
        ("food", "feed, heat 0", "At the harvest, that goes towards feeding the family."),
        ("wood", "place renovate_fences, fence a2, enclose", "that goes towards fences."),
        ("clay", "place renovate_fences, fence a2, enclose", "that goes towards renovating."),
    ],
)
def test_a_reason_names_the_part_of_a_later_move_that_spends_the_goods(pile, later, expected):
    space = {"wood": "wood_3", "food": "fishing", "clay": "clay_1"}[pile]
    game, goods = farm_game(round=14, piles={space: 4}), {"wood": 4, "food": 4, "clay": 4, "reed": 1}
    then = harvest(round=14, **goods) if "feed" in later else farm_game(round=14, **goods)
    plan = ((then.state, tuple(map(Action, later.split(", ")))),)
    hint = Counsel(game, "en", gc.SearchBot()).worded(game.state, (Action(f"place {space}"),), 0, plan)
    assert expected in hint.reason.replace("some of ", "")


def test_a_reason_gives_the_points_that_the_pad_will_show():
    # A first grain turns -1 into 1. A Yeoman Farmer never lost that point.
    games = (farm_game(played=played, options={"level": 3}) for played in ([], ["yeoman_farmer"]))
    plain, yeoman = (
        Counsel(game, "en", gc.SearchBot()).worded(game.state, (Action("place take_grain"),), 0)
        for game in games
    )
    assert "scores 2 points" in plain.reason and "scores 1 point" in yeoman.reason


def worded(game, actions, *plan):
    return Counsel(game, "en", gc.SearchBot()).worded(game.state, as_line(actions), 0, plan)


def as_line(actions):
    return tuple(map(Action, actions.split(", ")))


def test_a_harvest_tells_who_falls_ill():
    cold = worded(harvest(food=3), "feed, heat 0")  # Two wooden rooms take 2 fuel.
    assert cold.title.endswith("Do not heat") and "beg for 1 food" in cold.reason
    assert "2 people fall ill" in cold.reason
    by_choice = worded(harvest(food=4, wood=3), "feed, heat 1").reason
    assert by_choice.startswith("One person falls ill") and "you keep 2 wood" in by_choice


def test_wood_that_is_burnt_for_a_fee_is_not_said_to_buy_a_card():
    game, then = farm_game(piles={"wood_3": 6}), farm_game(wood=6, clay=2, food=1)
    later = as_line("burn wood, special clandestine_work, buy fireplace_2")
    reason = worded(game, "place wood_3", (then.state, later)).reason
    assert reason.startswith("You then have 6 wood") and "Fireplace" not in reason


def test_a_title_counts_goods_and_names_the_space():
    game = farm_game(round=2, piles={"sheep": 3}, played=["fireplace_2"])
    assert "Cuoci 2 pecore" in worded(game, "place sheep, cook sheep, cook sheep").in_language("it").parts
    assert worded(farm_game(piles={"fishing": 9}), "place fishing").title == "Fishing: 9 food"


def test_a_plan_turns_a_phone_to_the_askers_farm_and_goods():
    page = at_table(farm_game(round=2), {1: "heuristic"})
    page.send("hint")
    for step in (1, 7):  # After the last step it would be the rival's turn.
        page.send(f"foresee 1 {step}")
        scene, _ = page.screen.advice.imagine(page.screen.scene(), page.screen.panels)
        assert scene.state.to_move == 0 and 'data-wants-tab="mats"' in page.regions["top"]


def test_two_piles_that_are_alike_give_one_hint():
    game = gc.new_game("agricola", 3, seed=1)  # Three players have two spaces that each gain a clay a round.
    titles = [hint.title for hint in gc.hint(game, moves=40, iterations=1)]
    assert titles.count("Take 1 clay") == 1
