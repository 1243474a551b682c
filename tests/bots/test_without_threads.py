"""Thinking where Python has no threads, as in a browser: it goes on only while the page polls."""

import threading
from itertools import count

import pytest

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.bots.search import Trial
from gamecore.play.adviser import Adviser
from gamecore.play.match import Match


@pytest.fixture
def rollouts(monkeypatch):
    """The rollouts so far. A job's clock leaps at each look, so a poll has time for one step."""
    done, rollout = [], Trial._rollout
    monkeypatch.setattr("gamecore.play.job.HAS_THREADS", False)
    monkeypatch.setattr("gamecore.play.job.monotonic", count(step=1000).__next__)
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))
    monkeypatch.setattr(Trial, "_rollout", lambda *given: done.append(1) or rollout(*given))
    return done


def match_of(game, bots):
    match = Match(game, bots)
    match.timeout = 60
    return match


def poll_to_the_end(thinker, rollouts):
    assert thinker.is_thinking
    while thinker.is_thinking:
        before = len(rollouts)
        thinker.go_on()
        assert len(rollouts) - before <= 2  # The end of one bot's search, and the start of the next.
    assert len(rollouts) > 5


def test_a_search_pauses_and_makes_the_moves_that_it_makes_at_once(rollouts):
    game, twin = (gc.new_game("thebes", 2, seed=3) for _ in range(2))
    seat, bot = game.to_move, gc.SearchBot(12)
    match = match_of(game, {seat: bot})
    match.run_bots()
    poll_to_the_end(match, rollouts)
    while twin.to_move == seat:
        play_bot_move(twin, bot)
    assert game.moves == twin.moves != []


def test_an_endless_search_leaves_time_to_stop_it(rollouts):
    game = gc.new_game("thebes", 2, seed=3)
    match = match_of(game, {game.to_move: gc.SearchBot(10**7)})
    match.run_bots()
    assert match.is_thinking
    match.stop()
    assert (len(rollouts), game.moves, match.is_thinking) == (1, [], False)


def test_a_subclass_of_the_search_keeps_its_own_choice(rollouts):
    class Last(gc.SearchBot):
        def choose(self, observation, rng):
            return observation.legal_actions[-1]

    game = gc.new_game("thebes", 2, seed=3)
    last = game.legal_actions()[-1]
    match_of(game, {game.to_move: Last()}).run_bots()
    assert game.moves[0] == last and not rollouts


def test_a_hint_pauses_and_is_the_usual_one(rollouts):
    adviser = Adviser(match_of(game := gc.new_game("thebes", 2, seed=3), {}))
    adviser.ask_hints()
    poll_to_the_end(adviser, rollouts)
    assert [(hint, hint.gain) for hint in adviser.hints] == [(hint, hint.gain) for hint in gc.hint(game)]


def test_a_review_pauses_within_a_move(rollouts, monkeypatch):
    monkeypatch.setattr("gamecore.play.adviser.SearchBot", lambda: gc.SearchBot(6))
    game = gc.new_game("thebes", 2, seed=3)
    while not game.is_over:
        play_bot_move(game, "random")
    adviser = Adviser(match_of(game, {}))
    adviser.ask_review()
    poll_to_the_end(adviser, rollouts)
    assert adviser.review.points == [score.total for score in game.scores()]
