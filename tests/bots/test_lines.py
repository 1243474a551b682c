"""Whole moves and plans in words, stepping through them at a table, and a review as it fills in."""

import re
from itertools import combinations, count
from math import dist

import pytest

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.bots.hints import Counsel, advice_words, contrast
from gamecore.bots.reviews import Review
from gamecore.engine import act
from gamecore.games.thebes.bots import advice as thebes_advice
from gamecore.screens.table.reviewing import marked, plot
from tests.agricola.positions import CLEARED, farm_game
from tests.bots.sweets import TOSSES, Sweets
from tests.thebes.positions import DISPLAY, thebes_game
from tests.ui.tables import at_table, opening


def worded(game, actions):
    line = tuple(act(*action.split()) for action in actions.split(", "))
    return Counsel(game, "en", gc.SearchBot()).worded(game.state, line, 0)


def test_a_title_tells_the_whole_move_and_each_thing_once():
    game = farm_game(round=3, farm=CLEARED, wood=6)
    hint = worded(game, "place fences, fence a4, fence a5, enclose")
    assert (hint.title, hint.rest) == ("Fence a pasture on A4 and A5", ("fence a4", "fence a5", "enclose"))
    assert hint.in_language("it").title == "Recinta un pascolo in A4 e A5"


def test_a_long_title_is_cut_short_and_keeps_all_its_parts():
    game = farm_game(farm=CLEARED, wood=8)
    hint = worded(game, "place build_rooms_stables, stable a2, stable a3, stable a4, stable a5")
    assert hint.title.endswith("Stables · Build a stable on A2 · and 3 more steps") and len(hint.parts) == 5


@pytest.mark.parametrize(
    ("card", "then", "later", "expected"),
    [
        # The wheel gives 2 tokens for knowledge 6 and 2 weeks.
        ("shovel_1", {"cards": ["shovel_1"]}, "dig crete 2 shovel", "helps you to draw 3 tokens in Crete"),
        ("shovel_1", {"cards": ["shovel_1"]}, "dig crete 2", None),
        ("car_1", {"cards": ["car_1"], "place": "moscow"}, "dig crete 2", "saves a week on the way to Crete"),
        ("car_1", {"cards": ["car_1"], "place": "greece"}, "dig crete 2", None),
    ],
)
def test_a_reason_in_thebes_names_the_move_of_the_plan_that_profits(card, then, later, expected):
    game, display = thebes_game(books={"crete": 6}), ["congress_1", "congress_8", "car_2", "shovel_2"]
    state = thebes_game(books={"crete": 6}, table={"display": display}, **then).state
    parts = thebes_advice.explain(game.state, (act("take", card),), ((state, (act(*later.split()),)),))
    en, it = (
        " ".join(advice_words(game, lang)(part.key, **part.values) for part in parts) for lang in ("en", "it")
    )
    assert ("On your next turn" in en) == ("Al tuo prossimo turno" in it) == bool(expected)
    assert (expected or "") in en


def test_moves_are_too_close_to_call_only_if_luck_could_explain_the_gap():
    game = gc.new_game(Sweets.name, 1, seed=1)
    assert [(hint, hint.is_close) for hint in gc.hint(game)] == [("wait", False), ("eat", False)]
    game.play("wait")
    assert "the first 2 moves are about as good" in repr(gc.hint(game))
    assert "Too close to call" in pressed(at_table(game), "Hint").text


def test_a_review_blames_no_call_of_a_fair_coin():
    game = gc.new_game(Sweets.name, 1, seed=1)
    for action in ("eat", *["heads"] * TOSSES):
        game.play(action)
    assert [(each.played, each.cost) for each in gc.review(game).decisions] == [("eat", pytest.approx(2))]


def pressed(page, *labels):
    page.press(*labels)
    return page


def test_a_hints_plan_is_stepped_through_on_the_board_and_leaves_the_game_alone():
    page = at_table(game := opening())
    best, mats = gc.hint(game)[0], page.regions["mats"]
    page.press("Hint", f"Then: {best.plan[0].title}", "Next")
    assert "After move 2 of 7" in page.text and best.plan[0].reason in page.text
    assert page.regions["mats"] != mats and len(game.history.moves) == 1
    again = at_table(opening(), kept=page.kept)
    assert (
        again.regions["side"].count("After move 2 of 7") == 1
        and again.regions["mats"] == page.regions["mats"]
    )
    assert pressed(again, "Back to the hints").regions["mats"] == mats
    page.press("Play the first move")
    assert game.moves == [best]


@pytest.mark.parametrize(("name", "options"), [("agricola", {"level": 3}), ("civilization", {})])
def test_every_step_of_a_hint_can_be_drawn(name, options):
    game = gc.new_game(name, 3, seed=2, **options)
    while game.move_number < 90 or game.to_move != 0 or len(game.legal_actions()) == 1:
        play_bot_move(game, "heuristic")
    page = at_table(game, {1: "heuristic", 2: "heuristic"})
    page.send("hint")
    for step in range(1, 9):
        page.send(f"foresee 1 {step}")
        assert "Back to the hints" in page.text


def given_up():
    """Both pass with weeks in hand: Red with a dig to make, Blue with a fifth congress, which scores 5."""
    red = {"year": 1903, "week": 30, "place": "crete", "books": {"crete": 6}}
    blue = {"year": 1903, "week": 51, "place": "berlin", "cards": [f"congress_{n}" for n in (2, 3, 4, 5)]}
    game = gc.new_game("thebes", position={"display": DISPLAY, "players": [red, blue]}, seed=1)
    game.play("pass")
    game.play("pass")
    return game


def reviewed(**visit):
    page = at_table(given_up(), **visit)
    page.send("story none")
    return page


def test_a_review_opens_a_players_moment_and_its_lesson_and_survives_a_reload():
    lessons = []
    page = pressed(reviewed(open_lesson=lambda *given: lessons.append(given)), "Review the game")
    assert page.text.count("Played: Go to the finish") == 2
    page.send("whose 1")
    page.press("Lesson: Scoring")
    assert page.text.count("Played: Go to the finish") == 1 and lessons == [("thebes/scoring", "T-63")]
    page.press("Step through the better line", "See the better line")
    for shown in (page, at_table(opening(), kept=page.kept)):
        assert "After this move" in shown.text and shown.screen.game.moves == ["pass"]
        assert "Better: Attend the congress" in pressed(shown, "Back to the review").text
        assert pressed(shown, "Go to the last move").screen.game.moves == ["pass", "pass"]


def test_a_review_fills_in_and_goes_on_where_it_was_stopped(monkeypatch):
    monkeypatch.setattr("gamecore.play.job.HAS_THREADS", False)
    monkeypatch.setattr("gamecore.play.job.monotonic", count(step=1000).__next__)  # One step a poll.
    page = reviewed()
    page.waits = False
    page.press("Review the game")
    while "Played:" not in page.text:
        assert page.is_polling and "no clear mistake" not in page.text
        page.poll()
    assert page.text.count("Played:") == 1 and "Going through the game" in page.text
    page.press("Step through the better line")
    assert "Red's choice" in page.text and not page.is_polling  # The costlier one came first.
    page.press("Back to the review")
    assert page.text.count("Played:") == 1
    while page.is_polling:
        page.poll()
    assert page.text.count("Played:") == 2


def test_once_a_seats_effort_is_spent_a_glaring_move_is_still_blamed(monkeypatch):
    monkeypatch.setattr("gamecore.bots.reviews.EFFORT", -1)
    monkeypatch.setattr(Counsel, "comparison", lambda *_: pytest.fail("It made rollouts."))
    review = Review(given_up(), "en", [1], gc.SearchBot())
    list(review.work())
    assert [(each.seat, each.cost) for each in review.decisions] == [(1, pytest.approx(5, abs=0.25))]


def test_two_like_cards_are_one_hint():
    twins = ["special_knowledge_greece_6", "special_knowledge_greece_7"]
    game = thebes_game(table={"display": ["congress_1", "car_1", *twins]})
    assert sum(hint.args[:1] in [(card,) for card in twins] for hint in gc.hint(game, moves=9)) == 1


def test_a_card_promises_no_dig_once_there_is_no_time_for_one():
    display = {"display": ["congress_1", "car_1", "congress_8", "shovel_1"]}
    for week, is_late in ((40, False), (49, True)):  # The shovel takes 3 weeks, and Crete is 3 away.
        game = thebes_game(year=1903, week=week, place="london", books={"crete": 6}, table=display)
        assert ("too late" in worded(game, "take shovel_1").reason) == is_late


def test_a_moment_says_what_the_better_move_gains_and_links_to_the_mistakes_lesson():
    game = thebes_game(year=1903, week=51, place="berlin", cards=[f"congress_{n}" for n in (2, 3, 4, 5)])
    words = advice_words(game, "en")
    said = contrast(worded(game, "take congress_1"), worded(game, "pass"), words)
    assert said == ("Over the move played, it gains 5 points at once.", "")
    game = thebes_game(place="crete", books={"crete": 1})
    dig = Counsel(game, "en", gc.SearchBot()).worded(game.state, (act("dig", "crete", 12),), 0)
    text, rule = contrast(worded(game, "take congress_1"), dig, words)  # 3 weeks to Berlin, and 2 there.
    assert "gains 7 weeks and a dig still to make in Crete, and gives up" in text and rule == "T-46"


def test_a_moment_keeps_the_whole_game_on_the_slider_and_is_marked_before_its_luck():
    game = given_up()
    page = at_table(game, {1: "heuristic"})
    page.send("story none")
    page.press("Review the game")
    review = page.screen.advice.adviser.review
    assert marked(review, review.decisions[0])[0] == 0  # Before the move, and so before its luck.
    page.press("Step through the better line")
    assert game.history.line() == list(review.line)


def test_the_markers_of_a_chart_do_not_overlap():
    page = pressed(reviewed(), "Review the game")
    review = page.screen.advice.adviser.review
    chart = plot(review, page.screen.scene(), review.decisions[:1] * 3)
    centres = [tuple(map(float, xy)) for xy in re.findall(r'cx="([\d.]+)" cy="([\d.]+)" r="7"', chart)]
    assert len(centres) == 3 and min(dist(*pair) for pair in combinations(centres, 2)) >= 14


def test_the_bots_answer_the_better_move():
    red = {"year": 1903, "week": 51, "place": "berlin", "cards": [f"congress_{n}" for n in (2, 3, 4, 5)]}
    game = gc.new_game("thebes", position={"display": DISPLAY, "players": [red, {"year": 1903, "week": 52}]})
    game.play("pass")
    game.play("pass")
    page = at_table(game, {1: "heuristic"})
    page.send("story none")
    page.press("Review the game", "Step through the better line", "Play the better move")
    assert game.moves[0] == "take congress_1" and game.is_over
