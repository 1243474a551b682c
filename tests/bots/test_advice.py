"""Hints and reviews, from a program and at the table."""

import pickle
import re
import threading
from random import Random

import pytest

import gamecore as gc
from gamecore.bots import find_bot, play_bot_move
from gamecore.bots.hints import Counsel
from gamecore.engine.positions import fresh_state, write_position
from gamecore.games import thebes
from tests.bots.test_search import secret_position, with_other_secrets
from tests.thebes.positions import dig, play, thebes_game
from tests.ui.screen import Page
from tests.ui.tables import at_table, opening

CONGRESSES = [f"congress_{number}" for number in (2, 3, 4, 5)]


def last_weeks():
    """Two weeks are left, in Berlin, where a fifth congress scores 15 - 10."""
    return thebes_game(year=1903, week=51, place="berlin", cards=CONGRESSES)


def test_a_hint_ranks_the_moves_with_their_gains_and_reasons():
    game = last_weeks()
    before, hints = game.position(), gc.hint(game)
    assert game.position() == before
    assert hints[0] == "take congress_1" and sorted(hints) == sorted(game.legal_actions())
    assert [hints[0].gain - hint.gain for hint in hints[1:]] == pytest.approx([5, 5], abs=0.25)
    assert hints[0].title == "Attend the congress in Berlin"
    assert hints[0].reason.startswith("It scores 5 points now. It takes 2 weeks, and ends your game.")
    assert gc.hint(game, "it")[0].reason.startswith("Vale 5 punti ora")
    assert pickle.loads(pickle.dumps(hints))[0].reason == hints[0].reason
    play(game, hints[0])
    assert game.scores()[0].total == 15 and type(game.moves[0]) is type(hints[0].action)


def test_a_hint_for_a_dig_gives_its_true_average():
    game = thebes_game(year=1903, week=47, place="crete", books={"crete": 6})
    best = gc.hint(game, iterations=30)[0]
    tokens = thebes.tokens_drawn(6, best.args[1])
    mean = sum(points * chance for points, chance in thebes.dig_odds("crete", tokens).items())
    assert best.verb == "dig" and f"{tokens} tokens, for {round(float(mean), 1):g} points" in best.reason


@pytest.mark.parametrize("name", ["agricola", "civilization"])
def test_hidden_cards_do_not_change_a_hint(name):
    state = secret_position(name)
    games = [
        gc.new_game(name, position=write_position(each)) for each in (state, with_other_secrets(state, 2))
    ]
    first, second = ([(h, h.gain, h.reason) for h in gc.hint(game, moves=3, iterations=1)] for game in games)
    assert first == second and len({gain for _, gain, _ in first}) > 1


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("thebes", {"players": 4}),
        ("agricola", {"level": 3}),
        ("civilization", {"players": 3, "max_turns": 14}),
    ],
)
def test_every_kind_of_move_has_words_in_both_languages(name, options):
    counsel, seen = Counsel(gc.new_game(name, **options), "en", gc.SearchBot()), set()
    state, rng = fresh_state(name, options), Random(3)
    bot = find_bot(name, "heuristic" if name == "civilization" else "random")
    state.advance()
    while not state.is_over:
        if state.is_chance:
            state.apply(state.sample_chance(rng))
            continue
        observation = gc.bots.Observation(state)
        for action in observation.legal_actions:
            if (kind := (type(state.agenda[-1]), action.verb, len(action.args))) not in seen:
                seen.add(kind)
                hint = counsel.worded(state, (action,), 0)
                for text in (hint.title, hint.reason, hint.in_language("it").title):
                    assert text and not re.search(r"_|[a-z]\.[a-z]", text), action
                assert hint.reason != hint.in_language("it").reason
        state.apply(bot.choose(observation, rng))


def test_what_cannot_be_hinted_or_reviewed_is_refused(tmp_path):
    over = last_weeks()
    over.play("pass")
    for call, message in [
        (lambda: gc.hint(over), "game is over"),
        (lambda: gc.hint(gc.new_game("thebes", chance="manual")), "draw is due"),
        (lambda: gc.hint("thebes"), "needs a game"),
        (lambda: gc.hint(last_weeks(), moves=0), "1 to 100"),
        (lambda: gc.review(last_weeks()), "nothing to review"),
        (lambda: gc.review(7), "needs a game"),
        (lambda: gc.review(tmp_path / "none.json"), "Cannot open"),
        (lambda: gc.review(over, seats=[2]), "no seat 2"),
        (lambda: gc.review(over, seats=0), "as a list"),
        (lambda: gc.review(over).table(9), "no decision 9"),
    ]:
        with pytest.raises(gc.GameError, match=message):
            call()


def test_a_review_of_a_saved_game_finds_the_blunder_and_opens_the_better_move(tmp_path):
    game = last_weeks()
    game.play("pass")
    game.save(tmp_path / "game.json")
    review = gc.review(tmp_path / "game.json")
    (blunder,) = review.decisions
    assert (blunder.move_number, blunder.seat, blunder.played, blunder.better) == (
        1,
        0,
        "pass",
        "take congress_1",
    )
    assert blunder.cost == pytest.approx(5, abs=0.25)
    assert list(review.prospects.loc[1]) == [10, 0] == list(review.summary["points"])
    assert list(review.chart().data[0].y)[-1] == 10

    page = Page(review.table())
    assert "Played: Go to the finish" in page.text
    page.press("Step through the better line")
    assert review.game.move_number == 0 and "It scores 5 points now" in page.text
    assert list(review.game.history.current.branches) == ["pass", "take congress_1"]
    page.press("Play the better move")
    assert review.game.moves == ["take congress_1"]
    page.press("Review the game", "Go to the last move")
    assert review.game.moves == ["pass"]
    page.widget.close()


def test_luck_is_the_haul_less_its_average_and_does_not_change_what_a_choice_cost():
    reviews = []
    for finds in ((5, 4), ()):
        game = thebes_game(year=1903, week=47, place="crete", books={"crete": 6})
        assert dig(game, "dig crete 2", *finds) == 2
        reviews.append(gc.review(game))
        assert len(game.history.moves) == 4  # The game itself has no new branch.
    mean = 2 * (2 * 1 + 2 * 2 + 4 * 3 + 3 * 4 + 5) / 30  # Two of the 30 tokens of Crete's bag.
    assert [list(review.summary["luck"]) for review in reviews] == [
        pytest.approx([9 - mean, 0]),
        pytest.approx([-mean, 0]),
    ]
    assert reviews[0].decisions[0].cost == reviews[1].decisions[0].cost > 0


def test_a_game_of_ones_own_gets_hints_and_a_review():
    game = gc.new_game("sealed_bids", chance="manual")
    for card in (2, 5, 4, 1):
        game.play(f"deal {card}")
    assert [(hint, hint.gain) for hint in gc.hint(game)] == [("show 5", 1.5), ("show 2", -1.5)]
    game.play("show 2")
    play_bot_move(game, find_bot(game.name, "search"))
    assert [(each.seat, each.cost) for each in gc.review(game).decisions] == [(0, pytest.approx(3))]


# At the table.


def test_the_hint_button_lists_moves_that_play_in_either_language():
    page = at_table(game := last_weeks())
    page.press("Hint", "Italiano")
    assert "Vale 5 punti ora" in page.text
    page.press("Vai al congresso")
    assert game.moves == ["take congress_1"] and "Vale 5 punti ora" not in page.text


def test_there_is_no_hint_behind_the_screen_or_where_it_is_switched_off():
    page = at_table(gc.new_game("sealed_bids", seed=1))
    page.press("Start playing")
    page.send("hint")
    assert "Hint" not in page.text and "It scores" not in page.text
    page.press("Show the cards", "Hint")
    assert "It scores" in page.text
    page.press("Hide my cards")
    assert "It scores" not in page.text
    page = at_table(last_weeks())
    page.screen.advice.is_offered = False
    page.send("hint")
    assert "Hint" not in page.text and "It scores" not in page.text


class Slow:
    """Answers only when it is let."""

    def __init__(self, answer="replace"):
        self.may_answer, self.answer = threading.Event(), answer

    def choose(self, observation, rng):
        self.observation = observation
        assert self.may_answer.wait(60)
        return self.answer


@pytest.fixture
def waiting():
    """Return a table, as if in a browser, whose slow bot has been asked for a move."""
    page = at_table(opening(), bots={1: (bot := Slow())})
    page.waits = False
    page.press("Attend the congress in Berlin")
    assert "The bot is thinking" in page.text
    yield page, bot
    bot.may_answer.set()


def answer(page, bot):
    thinkers = [thread for thread in threading.enumerate() if thread.name == "gamecore thinking"]
    bot.may_answer.set()
    for thread in thinkers:
        thread.join()
    while page.screen.match.is_thinking:
        page.poll()


def test_the_table_answers_clicks_while_a_bot_thinks(waiting):
    page, bot = waiting
    page.press("travels to Berlin")
    answer(page, bot)
    assert page.screen.game.moves == ["take congress_1", *["replace"] * 3]  # Level after 1 + 2 weeks.
    assert "Published rule" in page.text and "thinking" not in page.text


@pytest.mark.parametrize(("button", "moves"), [("Stop", 1), ("Undo", 0)])
def test_a_stopped_bot_is_told_so_and_its_late_answer_is_ignored(waiting, button, moves):
    page, bot = waiting
    page.press(button)
    answer(page, bot)
    page.poll()
    assert bot.observation.is_abandoned and page.screen.game.move_number == moves
    assert ("Let the bot play" in page.text) == (button == "Stop")


def test_a_thinking_bots_fault_is_shown(waiting, callback_faults):
    page, bot = waiting
    bot.answer = "dig crete 3"
    answer(page, bot)
    assert isinstance(callback_faults.pop(), gc.IllegalAction)
    assert "Something went wrong" in page.text and "Let the bot play" in page.text
