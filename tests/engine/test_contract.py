"""What every game must do. A new game is covered by its entry point."""

import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamecore as gc
from gamecore.engine import Action
from gamecore.engine.definition import definition_of
from gamecore.engine.options import choice_options, switch_options
from gamecore.engine.positions import read_position, write_position
from gamecore.registry import GAMES
from tests.engine.checks import check_actions, check_position, check_view
from tests.sealed_bids import SealedBids

gc.register(SealedBids)
# Not whatever other tests have registered by now, which depends on the order of collection.
NAMES = [*filter(GAMES.is_installed, GAMES.names()), SealedBids.name]
TABLES = [(name, players) for name in NAMES for players in GAMES.find(name).player_counts]
MOST_STEPS = 200_000
# A long game is cut short, and its slow checks are made on a sample of each kind of step. Its own tests
# count the pieces through whole games, and make the same checks where random play does not reach.
SHORTENED = {"civilization": {"max_turns": 7}}

every_table = pytest.mark.parametrize(("name", "players"), TABLES)
every_game = pytest.mark.parametrize("name", NAMES)


def steps(name, players, seed):
    """Yield a game at every decision and every draw, to its end. The seed also picks the options."""
    offered = GAMES.find(name).options_type
    options = dict.fromkeys(switch_options(offered), bool(seed % 2))
    options |= {option: values[-seed % len(values)] for option, values in choice_options(offered).items()}
    options |= SHORTENED.get(name, {})
    game, rng = gc.new_game(name, players, chance="manual", seed=seed, **options), Random(seed)
    while not game.is_over:
        assert game.move_number < MOST_STEPS
        yield game
        game.play(game.state.sample_chance(rng) if game.is_chance else rng.choice(game.legal_actions()))
    yield game


def some_steps(name, players, seed):
    met = Counter()
    for game in steps(name, players, seed):
        kind = tuple(map(type, game.history.state.agenda[-1:]))
        met[kind] += 1
        if name not in SHORTENED or met[kind] in (1, 2, 5, 15, 50, 150):
            yield game


def finished(name, players, seed):
    game, rng = gc.new_game(name, players, seed=seed, **SHORTENED.get(name, {})), Random(seed)
    while not game.is_over:
        game.play(rng.choice(game.legal_actions()))
    return game


@every_table
@pytest.mark.parametrize("seed", range(4))
def test_random_games_end_with_all_their_components(name, players, seed):
    box = gc.new_game(name, players).state.inventory()
    assert box
    for game in steps(name, players, seed):
        state = game.state
        assert state.inventory() == box
        state.check()
        assert [state.is_over, state.is_chance, state.to_move is not None].count(True) == 1
        assert bool(game.winners) == game.is_over
    totals = [sum(line.points for line in score.lines) for score in game.scores()]
    assert [score.total for score in game.scores()] == totals
    assert {totals[seat] for seat in game.winners} == {max(totals)}


@every_table
@pytest.mark.parametrize("seed", range(2))
def test_listed_actions_are_accepted_and_others_refused_by_a_rule(name, players, seed):
    rng = Random(seed)
    for game in some_steps(name, players, seed):
        check_actions(game, rng)


@every_table
def test_notation_round_trips(name, players):
    state = gc.new_game(name, players).state
    actions = state.all_actions()
    assert len(set(actions)) == len(actions)
    for action in actions:
        parsed = definition_of(state).parse(state, Action(f" {str(action).upper()} "))
        assert (parsed, parsed.verb, parsed.args) == (action, action.verb, action.args)


@every_table
@pytest.mark.parametrize("seed", range(2))
def test_positions_round_trip_at_every_step(name, players, seed):
    for game in some_steps(name, players, seed):
        check_position(game)


@every_table
def test_records_round_trip_at_every_kind_of_step(name, players, tmp_path):
    met = Counter()
    for game in steps(name, players, seed=1):
        kind = tuple(map(type, game.state.agenda[-1 if name in SHORTENED else 0 :]))
        met[kind] += 1
        if met[kind] in (1, 2, 10, 50):
            game.save(tmp_path / "game.json")
            loaded = gc.load_game(tmp_path / "game.json")
            assert (loaded.position(), loaded.log(), loaded.moves) == (
                game.position(),
                game.log(),
                game.moves,
            )


@every_table
def test_a_copy_is_independent(name, players):
    rng, state, kept = Random(5), gc.new_game(name, players, seed=5, **SHORTENED.get(name, {})).state, []
    while not state.is_over:
        kept.append((state.copy(), write_position(state)))
        if len(kept) % 10 == 1:
            state.copy().playout(rng)
            assert write_position(state) == kept[-1][1]
        state.apply(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_actions()))
    for copy, position in kept:
        copy.check()
        assert write_position(copy) == position


@every_table
def test_a_view_leaks_nothing(name, players):
    """Whatever is hidden can be dealt again without the view, the choices or the samples changing."""
    for game in some_steps(name, players, seed=2):
        check_view(game)


@every_table
def test_sampled_draws_follow_the_listed_odds(name, players):
    rng, samples = Random(3), 1500
    for game in steps(name, players, seed=3):
        state = game.state
        odds = dict(state.chance_outcomes())
        assert sum(odds.values()) == pytest.approx(1 if state.is_chance else 0)
        if state.is_chance and game.move_number % 7 == 0:
            drawn = Counter(state.sample_chance(rng) for _ in range(samples))
            assert set(drawn) <= set(odds)
            for action, chance in odds.items():
                assert (
                    abs(drawn[action] - samples * chance) <= 5 * (samples * chance * (1 - chance)) ** 0.5 + 1
                )


@every_table
def test_the_fast_path_plays_the_same_game(name, players):
    game = finished(name, players, seed=6)
    state = read_position(write_position(game.history.start), name)
    state.advance()
    for move in game.history.past():
        for action in filter(None, (move.action, *move.draws)):
            state.apply(action)
    assert write_position(state) == game.position()


@every_game
def test_a_playout_ends_and_counts_only_decisions(name):
    state = gc.new_game(name, seed=1).state
    twin, rng, decisions = state.copy(), Random(1), 0
    while not twin.is_over:
        decisions += not twin.is_chance
        actions = twin.legal_actions()
        action = twin.agenda[-1].sample(twin, rng)
        assert action in actions
        twin.apply(action)
    assert state.playout(Random(1)) == decisions
    assert state.is_over and write_position(state) == write_position(twin)


@every_table
def test_every_event_cites_a_rule_and_reads_in_both_languages(name, players):
    book = gc.rulebook(name)
    for seed in range(5 * bool(GAMES.find(name).data_folder)):
        game = finished(name, players, seed)
        for event in (*game.log(), *game.log(0)):
            assert event.rule in book
            for text in (event.text("en"), event.text("it")):
                assert text != event.key and "_" not in text and "{" not in text


@every_game
def test_a_seed_gives_the_same_game_in_any_process(name):
    code = (
        "import json; from tests.engine.test_contract import finished;"
        f"game = finished({name!r}, 2, 11); print(json.dumps([game.position(), game.state.all_actions()]))"
    )
    here = finished(name, 2, 11)
    for hash_seed in ("1", "2"):
        there = subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        assert json.loads(there) == [here.position(), list(here.state.all_actions())]
    assert finished(name, 2, 12).log() != here.log()


@every_game
def test_games_states_and_refusals_can_be_sent_to_a_worker(name):
    game = gc.new_game(name, seed=1)
    game.play(game.legal_actions()[0])
    sent, state, refusal = pickle.loads(pickle.dumps((game, game.state, game.why_not("nonsense"))))
    assert sent.position() == write_position(state) == game.position()
    assert (refusal.rule, str(refusal)) == (game.why_not("nonsense").rule, str(game.why_not("nonsense")))


@cache
def verbs_and_vocabulary(name):
    actions = gc.new_game(name, seed=1).state.all_actions()
    return sorted({action.verb for action in actions}), sorted({word for a in actions for word in a.split()})


@every_game
@given(data=st.data())
def test_any_text_is_played_or_refused_with_a_rule(name, data):
    game = gc.new_game(name, seed=1)
    verbs, vocabulary = verbs_and_vocabulary(name)
    word = (
        st.sampled_from(vocabulary) | st.text(max_size=6) | st.sampled_from(["{who}", "-1", "0", "99", "²"])
    )
    text = " ".join([data.draw(st.sampled_from(verbs) | word), *data.draw(st.lists(word, max_size=4))])
    if (refusal := game.why_not(text)) is None:
        assert game.play(text)
    else:
        assert refusal.rule and refusal.text("it")
