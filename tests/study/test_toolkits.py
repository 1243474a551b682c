"""OpenSpiel and PettingZoo: their own test suites, and what an agent is shown."""

import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot
from pettingzoo.test import api_test, seed_test

import gamecore as gc
from gamecore.bots import Observation, find_bot, play_bot_move
from gamecore.engine.positions import write_position
from gamecore.study import openspiel
from gamecore.study.numbering import Numbering, rewards

TABLES = [
    ("thebes", {"players": 3}),
    ("agricola", {"level": 3}),
    ("agricola", {"players": 1}),
    ("civilization", {"players": 3, "max_turns": 6}),
]
every_table = pytest.mark.parametrize(("name", "options"), TABLES)


@every_table
def test_openspiels_own_test(name, options):
    game = pyspiel.load_game(openspiel.PREFIX + name, options)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(game)).num_players() == options.get("players", 2)


def test_openspiels_python_mcts_plays_thebes():
    game, rng = gc.study.openspiel_game("thebes", 4), np.random.RandomState(1)
    searcher = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = game.new_initial_state()
    bots = [searcher, *(UniformRandomBot(seat, rng) for seat in (1, 2, 3))]
    returns = evaluate_bots.evaluate_bots(state, bots, rng)
    replay = gc.new_game("thebes", 4, chance="manual")
    for step in state.full_history():
        replay.play(state.action_to_string(step.player, step.action))
    assert replay.winners == [seat for seat, value in enumerate(returns) if value > 0] != []
    assert replay.position() == state.position()


# It prefers a bare array to a dictionary with a mask, and an agent that is waiting has an empty mask.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@every_table
def test_pettingzoos_own_tests(name, options):
    api_test(gc.study.pettingzoo_env(name, **options), num_cycles=1000)
    seed_test(lambda: gc.study.pettingzoo_env(name, **options), num_cycles=50)


def test_an_episode_is_the_game_of_its_seed_and_rewards_its_winner():
    env, game, rng = gc.study.pettingzoo_env("thebes"), gc.new_game("thebes", seed=4), Random(4)
    env.reset(seed=4)
    with pytest.raises(gc.IllegalAction):
        env.step(env.actions.index("dig crete 4"))
    with pytest.raises(gc.GameError, match="whole number from 0"):
        env.step(-1)
    earned = {}
    for agent in env.agent_iter():
        seen, earned[agent], is_over, _, _ = env.last()
        allowed = [env.actions[number] for number in np.flatnonzero(seen["action_mask"])]
        assert sorted(allowed) == sorted(game.legal_actions())
        if not is_over:
            assert agent == f"player_{game.to_move}"
            game.play(move := rng.choice(allowed))
        env.step(None if is_over else env.actions.index(move))
    (winner,) = game.winners
    assert earned == {f"player_{winner}": 1, f"player_{1 - winner}": -1}


def test_openspiel_refuses_an_illegal_action_and_kinds_of_observation_that_it_lacks():
    game = gc.study.openspiel_game("agricola")
    with pytest.raises(gc.IllegalAction):
        game.new_initial_state().apply_action(game.numbering.numbers["feed"])
    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    assert game.make_py_observer(public) is None


def test_winners_share_the_reward():
    tied = {"phase": "scoring", "players": [{"cards": ["congress"]}, {"cards": ["congress"]}, {}]}
    assert rewards(gc.new_game("thebes", position=tied).state) == [0.25, 0.25, -0.5]


def states(name, bot, seed, **options):
    state, rng, player = gc.new_game(name, seed=seed, **options).state, Random(seed), find_bot(name, bot)
    while not state.is_over:
        if not state.is_chance:
            yield state
        state.apply(state.sample_chance(rng) if state.is_chance else player.choose(Observation(state), rng))


@pytest.mark.parametrize(
    ("name", "bot", "options", "every"),
    [
        ("agricola", "random", {"level": 3}, 9),
        ("civilization", "heuristic", {"players": 3, "max_turns": 10}, 17),
    ],
)
def test_nothing_that_an_agent_is_shown_depends_on_the_others_secrets(name, bot, options, every):
    game, env = gc.study.openspiel_game(name, **options), gc.study.pettingzoo_env(name, **options)
    env.reset(seed=0)

    def shown(state, seat):
        spiel = game.new_initial_state()
        spiel.held.state = env.game.history.state = state
        seen = env.observe(f"player_{seat}")
        assert seen["observation"].tolist() == spiel.observation_tensor(seat)
        return seen["observation"].tobytes(), seen["action_mask"].tobytes(), spiel.observation_string(seat)

    rng, felt_by_the_owner = Random(1), 0
    for number, state in enumerate(states(name, bot, 1, **options)):
        for seat in (0, 1) if number % every == 0 else ():
            twin = state.seen_by(seat)
            twin.deal_secrets(rng)
            assert shown(twin, seat) == shown(state, seat)
            felt_by_the_owner += shown(twin, 1 - seat)[0] != shown(state, 1 - seat)[0]
    assert felt_by_the_owner >= 10  # So there were secrets to leak, and an agent does see its own.


@every_table
def test_positions_that_differ_look_different_to_the_player_to_move(name, options):
    numbering, seen = Numbering(gc.new_game(name, **options).state), {}
    for state in states(name, "heuristic" if name == "civilization" else "random", 2, **options):
        view = write_position(state.seen_by(state.to_move))
        assert seen.setdefault(numbering.observe(state, state.to_move).tobytes(), view) == view
    assert len(seen) > 30


def test_an_observation_has_named_parts_with_the_observers_row_first():
    players = [{"books": {"crete": 3}, "place": "rome"}, {"week": 11, "cards": ["car"]}]
    env = gc.study.pettingzoo_env("thebes", position={"players": players})
    env.reset(seed=0)
    parts = env.parts(env.observe("player_1")["observation"])
    assert parts["books"].sum(axis=1).tolist() == [0, 3]
    assert parts["weeks_left"].tolist() == [3 * 52 - 10, 3 * 52]
    assert parts["to_move"].tolist() == [0, 1] and parts["seat"].tolist() == [0, 1]
    assert parts["equipment"].sum(axis=1).tolist() == [1, 0]
    assert not env.observe("player_1")["action_mask"].any()


def test_an_environment_follows_its_game_whoever_changes_it():
    env = gc.study.pettingzoo_env("thebes", players=3)
    env.reset(seed=2)

    def is_in_step():
        allowed = [env.actions[number] for number in np.flatnonzero(env.last()[0]["action_mask"])]
        assert env.agent_selection == f"player_{env.game.to_move}" and len(env.agents) == 3
        return sorted(allowed) == sorted(env.game.legal_actions()) and env.last()[1:3] == (0, False)

    while not env.game.is_over:
        assert is_in_step()
        play_bot_move(env.game, "random")
    for _ in range(2):  # Rewards do not pile up.
        earned = []
        for _ in env.agent_iter():
            earned.append(env.last()[1])
            env.step(None)
        assert earned == [1 if seat in env.game.winners else -0.5 for seat in range(3)]
        env.game.undo()
        assert is_in_step()
        env.game.redo()


@pytest.mark.parametrize(
    "use",
    [
        lambda env: env.last(),
        lambda env: env.step(0),
        lambda env: env.observe("player_0"),
        lambda env: next(iter(env.agent_iter())),
        lambda env: env.agent_selection,
        lambda env: env.num_agents,
    ],
)
def test_an_environment_asks_to_be_reset_first(use):
    with pytest.raises(gc.GameError, match=r"Call reset\(\) first"):
        use(gc.study.pettingzoo_env("thebes"))


def at_random(state, rng, until):
    while not until(state):
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def with_cards(name):
    """Return a state in which seat 0 is to move, and seat 1 holds cards that it has not seen."""
    if name == "agricola":
        state = gc.study.openspiel_game(name, level=3).new_initial_state()
        return at_random(state, Random(1), lambda state: state.current_player() == 0)
    state, rng = gc.study.openspiel_game(name, max_turns=6).new_initial_state(), Random(1)
    bot, numbers = find_bot(name, "heuristic"), state.held.numbering.numbers
    while not (state.current_player() == 0 and state.held.state.nations[1].hand_size > 1):
        own = state.held.state
        move = own.sample_chance(rng) if own.is_chance else bot.choose(Observation(own), rng)
        state.apply_action(numbers[move])
    return state


@pytest.mark.parametrize("name", ["agricola", "civilization"])
def test_a_resampled_world_keeps_what_the_seat_knows_and_nothing_else(name):
    state = with_cards(name)
    worlds = [state.resample_from_infostate(0, lambda n=n: n / 8) for n in range(8)]
    assert {world.information_state_string(0) for world in worlds} == {state.information_state_string(0)}
    assert all(world.legal_actions() == state.legal_actions() and not world.history() for world in worlds)
    assert len({world.information_state_string(1) for world in worlds}) > 1
    # Whichever world is the true one, the same luck imagines the same, for every seat.
    imagined = [each.resample_from_infostate(0, lambda: 0.3) for each in (state, *worlds)]
    assert len({(str(world), world.information_state_string(1)) for world in imagined}) == 1
    assert pickle.loads(pickle.dumps(state)).information_state_string(1) == state.information_state_string(1)


def test_a_rival_who_must_play_a_card_is_dealt_one_that_can_be_played():
    position = {"players": [{"hand": ["advance_payment"]}, {}], "revealed": ["improvement"]}
    game = gc.new_game("agricola", level=3, seed=1, position=position)
    game.play("place improvement")
    state = gc.study.openspiel_game("agricola", level=3).new_initial_state()
    state.held.state = game.state
    worlds = [state.resample_from_infostate(1, lambda n=n: n / 20) for n in range(20)]
    assert all(world.current_player() == 0 and world.legal_actions() for world in worlds)


def test_an_information_state_recalls_the_past_but_not_the_others_deal():
    game = gc.study.openspiel_game("agricola", level=2)

    def dealt(*picks):
        """Deal by the place of each card among those that are left: first seat 0's seven, then seat 1's."""
        state = at_random(game.new_initial_state(), Random(1), lambda state: len(state.history()) == 3)
        for pick in picks:
            state.apply_action(state.legal_actions()[pick])
        return state

    first, others_differ, reordered = dealt(*[0] * 14), dealt(*[0] * 7, *[5] * 7), dealt(1, *[0] * 13)
    assert first.information_state_string(0) == others_differ.information_state_string(0)
    assert first.information_state_string(1) != others_differ.information_state_string(1)
    assert first.observation_string(0) == reordered.observation_string(0)
    assert first.information_state_string(0) != reordered.information_state_string(0)


@pytest.mark.parametrize("name", ["agricola", "civilization"])
def test_openspiels_is_mcts_plays_to_the_end(name):
    state, rng = with_cards(name), np.random.RandomState(1)
    if name == "agricola":
        at_random(state, Random(1), lambda state: state.held.state.round == 14)
    bot = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 2, 3, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    searched = 0
    while not state.is_terminal():
        is_asked = state.current_player() == 0
        searched += is_asked and len(state.legal_actions()) > 1
        state.apply_action(bot.step(state) if is_asked else rng.choice(state.legal_actions()))
    assert searched > 2 and sum(state.returns()) == 0
