"""The heuristics and the search bot."""

import pickle
from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, find_bot
from gamecore.bots.judge import judge_of
from gamecore.engine.positions import fresh_state, write_position
from tests.sealed_bids import SealedBids
from tests.thebes.positions import thebes_game

gc.register(SealedBids)


def played_until(name, wanted, seed=1, **options):
    """Return the first state of a game between heuristics at which `wanted` holds."""
    state, rng, bot = fresh_state(name, options), Random(seed), find_bot(name, "heuristic")
    state.advance()
    while state.is_chance or not wanted(state):
        state.apply(state.sample_chance(rng) if state.is_chance else bot.choose(Observation(state), rng))
    return state


def with_other_secrets(state, seed):
    other = state.seen_by(state.to_move)
    other.deal_secrets(Random(seed))
    assert write_position(other) != write_position(state)
    return other


def secret_position(name):
    if name == "agricola":
        return played_until(name, lambda state: state.round == 1, players=2, level=3)
    return played_until(name, lambda state: state.phase == "trade" and state.turn > 8, players=3)


def test_the_thebes_heuristic_beats_random_play():
    bots = [find_bot("thebes", name) for name in ("heuristic", "random")]
    for seed in range(8):
        state, rng, seat = fresh_state("thebes", {}), Random(seed), seed % 2
        state.advance()
        while not state.is_over:
            mover = bots[state.to_move != seat]
            state.apply(
                state.sample_chance(rng) if state.is_chance else mover.choose(Observation(state), rng)
            )
        assert state.winners() == [seat]


@pytest.mark.parametrize("name", ["agricola", "civilization"])
def test_changing_hidden_cards_changes_nothing_that_the_search_does(name, monkeypatch):
    state = secret_position(name)
    judge, judged = type(judge_of(state)), []
    ratings = judge.ratings
    monkeypatch.setattr(judge, "ratings", lambda *given: judged.append(ratings(*given)) or judged[-1])

    def thinking(position):
        judged.clear()
        return gc.SearchBot(iterations=8).choose(Observation(position), Random(5)), list(judged)

    choice, rollouts = thinking(state)
    assert len(rollouts) > 1
    assert thinking(with_other_secrets(state, 2)) == (choice, rollouts)


def test_search_plays_a_game_that_has_no_heuristic():
    for deal in ((3, 5, 6, 1), (4, 2, 1, 3)):
        game = gc.new_game("sealed_bids", chance="manual")
        for card in deal:
            game.play(f"deal {card}")
        choice = find_bot("sealed_bids", "search").choose(Observation(game.state), Random(0))
        assert choice == f"show {max(deal[:2])}"


def test_search_takes_the_sure_points_of_the_last_weeks():
    # Two weeks are left, in Berlin. A fifth congress there scores 15 - 10; nothing else scores.
    cards = [f"congress_{number}" for number in (2, 3, 4, 5)]
    game = thebes_game(year=1903, week=51, place="berlin", cards=cards)
    assert gc.SearchBot(12).choose(Observation(game.state), Random(0)) == "take congress_1"


def test_an_iteration_budget_is_kept_and_replays_the_same_after_pickling(monkeypatch):
    state, bot = gc.new_game("thebes", 3, seed=4).state, gc.SearchBot(iterations=15)
    judge, judged = type(judge_of(state)), []
    prospects = judge.prospects
    monkeypatch.setattr(judge, "prospects", lambda *given: judged.append(prospects(*given)) or judged[-1])
    choice = bot.choose(Observation(state), Random(1))
    first = list(judged)
    assert 15 - 2 < len(first) <= 15  # The last round needs a rollout for each of two moves.
    assert pickle.loads(pickle.dumps(bot)).choose(Observation(state), Random(1)) == choice
    assert judged == first * 2


def test_a_budget_in_seconds_ends_by_the_clock(monkeypatch):
    ticks = iter(range(100))  # Each look at the clock takes a second; running out of them would raise.
    monkeypatch.setattr("gamecore.bots.search.perf_counter", lambda: next(ticks))
    observation = Observation(gc.new_game("thebes", seed=4).state)
    assert gc.SearchBot(seconds=20).choose(observation, Random(1)) in observation.legal_actions
    assert 20 <= next(ticks) < 25


def test_an_abandoned_search_gives_up():
    observation = Observation(gc.new_game("thebes", seed=4).state)
    observation.abandon()
    assert gc.SearchBot(iterations=10**7).choose(observation, Random(1)) in observation.legal_actions


@pytest.mark.parametrize(
    "budget",
    [{"iterations": n} for n in (0, 2.5, "9", True, 10**30)]
    + [{"seconds": s} for s in (-1, float("nan"), 1e9)],
)
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(gc.GameError, match=f"The {next(iter(budget))} must be"):
        gc.SearchBot(**budget)


def test_the_quick_random_playout_of_thebes_is_the_plain_one():
    for seed in range(12):
        quick = fresh_state("thebes", {"players": 2 + seed % 3})
        quick.advance()
        plain, rng, decisions = quick.copy(), Random(seed), 0
        while not plain.is_over:
            legal = [] if plain.is_chance else plain.legal_actions()
            plain.apply(legal[int(rng.random() * len(legal))] if legal else plain.sample_chance(rng))
            decisions += bool(legal)
        assert quick.playout(Random(seed)) == decisions
        assert quick.is_over and write_position(quick) == write_position(plain)
