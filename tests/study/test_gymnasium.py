"""`gym_env`, and a policy as a bot."""

import pickle
from functools import partial
from random import Random
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.study.numbering import Numbering
from tests.ui.screen import Page


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("thebes", {"opponents": ["heuristic"]}),
        ("agricola", {"opponents": "random", "players": 3, "level": 2, "reward": "lead"}),
        ("agricola", {"opponents": [], "reward": "score"}),
        ("civilization", {"max_turns": 3}),
    ],
)
def test_gymnasiums_own_checker(name, options):
    check_env(gc.study.gym_env(name, **options))


@pytest.mark.parametrize("reward", ["win", "lead", "score"])
def test_an_episode_is_the_game_of_its_seed_and_its_rewards_add_up(reward):
    env = gc.study.gym_env("thebes", ["heuristic", "random"], seat=1, reward=reward)
    (observation, info), earned, is_over = env.reset(seed=3), 0, False
    bots = ["random", gc.study.policy_bot(last_legal, env), "heuristic"]
    while not is_over:
        assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
        observation, paid, is_over, _, info = env.step(last_legal(observation, info["action_mask"]))
        earned += paid
    game = gc.new_game("thebes", 3, seed=3)
    while not game.is_over:
        play_bot_move(game, bots[game.to_move])
    assert env.game.to_bytes() == game.to_bytes()
    a, own, b = (score.total for score in game.scores())
    assert game.winners == [2] and (info["score"], info["won"]) == (own, False)
    assert earned == {"win": -0.5, "lead": own - (a + b) / 2, "score": own}[reward]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_learner_takes_every_seat_and_is_told_of_an_illegal_move():
    env = gc.study.gym_env("thebes", "random", players=3)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(12)} == {0, 1, 2}
    made = env.game.move_number
    info = env.step(env.actions.index("dig crete 4"))[-1]
    assert "T-37" in info["illegal"] and env.game.move_number > made
    assert "illegal" not in env.step(env.action_space.sample(info["action_mask"]))[-1]


def test_it_can_be_wrapped_vectorised_and_pickled():
    envs = gymnasium.vector.SyncVectorEnv([lambda: gc.study.gym_env("thebes")] * 2)
    observations, info = envs.reset(seed=1)
    assert not envs.step([last_legal(None, mask) for mask in info["action_mask"]])[2].any()
    env = gymnasium.wrappers.RecordEpisodeStatistics(gc.study.gym_env("thebes"))
    assert gc.study.policy_bot(last_legal, env)
    assert (pickle.loads(pickle.dumps(env.unwrapped)).reset(seed=1)[0] == observations[0]).all()


@pytest.mark.parametrize("name", ["thebes", "agricola", "civilization"])
def test_labels_name_the_last_axis_of_their_parts(name):
    env = gc.study.gym_env(name, "random")
    parts = env.parts(env.reset(seed=1)[0])
    assert len(env.labels) > 10 and all(parts[part].shape[-1] == len(ids) for part, ids in env.labels.items())


@pytest.mark.parametrize(
    ("name", "options", "games"),
    [
        ("thebes", {"players": 3}, 3),
        ("agricola", {"players": 3, "level": 3}, 3),
        ("civilization", {"max_turns": 7}, 1),
    ],
)
def test_what_is_remembered_between_observations_never_shows(name, options, games):
    rng, numbering = Random(1), Numbering(gc.new_game(name, **options).state)
    for seed in range(games):
        state = gc.new_game(name, seed=seed, **options).state
        while not state.is_over:
            state.apply(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_actions()))
            observation = numbering.observe(state, seat := rng.randrange(numbering.players))
            totals = [score.total for score in state.scores()]
            assert numbering.split(observation)["scores"].tolist() == totals[seat:] + totals[:seat]
            if rng.random() < 0.05:  # `parts` works everything but the scores out afresh.
                fresh = np.concatenate([part.ravel() for part in numbering.parts(state, seat).values()])
                assert (observation == fresh).all()


class Model:
    """Has the `predict` of sb3-contrib's MaskablePPO."""

    def predict(self, observation, state=None, deterministic=False, action_masks=None):
        assert deterministic and action_masks.dtype == bool
        return np.array(last_legal(observation, action_masks)), None


def test_a_policy_may_rate_every_action_or_be_a_model_and_goes_to_the_workers():
    env = gc.study.gym_env("thebes")

    def scores(policy, workers=1):
        bots = {"own": gc.study.policy_bot(policy, env), "other": "random"}
        return gc.simulate("thebes", bots, 2, workers=workers, progress=False)["score"].tolist()

    assert scores(last_legal) == scores(Model()) == scores(lambda seen, mask: np.arange(len(mask)) / 2, 2)


def test_a_policy_sits_at_a_table():
    game = gc.new_game("thebes", position={"players": [{}, {"week": 2}]})
    page = Page(gc.table(game, {1: gc.study.policy_bot(last_legal, gc.study.pettingzoo_env("thebes"))}))
    page.send(next(command for _, command in page.buttons() if " take " in command))
    assert game.move_number > 1 and game.to_move == 0


@pytest.mark.parametrize(
    ("policy", "players", "cause"),
    [
        (last_legal, 3, "made for Thebes with 2 players"),
        (lambda seen, mask: [1, 2], 2, "a rating for each of the"),
        (lambda seen, mask: 0.5, 2, "whole number"),
        (lambda seen, mask: mask * np.nan, 2, "NaN"),
        ("heuristic", 2, "A policy is a function"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(policy, players, cause):
    with pytest.raises(gc.GameError, match=cause):
        play_bot_move(gc.new_game("thebes", players), gc.study.policy_bot(policy, gc.study.gym_env("thebes")))


def test_a_policy_plays_on_other_routes_but_not_with_its_places_in_another_order():
    bot = gc.study.policy_bot(last_legal, gc.study.gym_env("thebes"))
    play_bot_move(gc.new_game("thebes", board=gc.maps.what_if("thebes", add=("london", "egypt", 2))), bot)
    places = gc.study.component_table("thebes", "places")[::-1]
    with pytest.raises(gc.GameError, match="other actions or observations"):
        play_bot_move(gc.new_game("thebes", components={"places": places}), bot)


def test_either_mask_serves_to_sample_and_many_illegal_moves_bring_a_warning(monkeypatch):
    monkeypatch.setattr("gamecore.study.gymnasium.MOST_ILLEGAL", 1)
    (env := gc.study.gym_env("thebes")).reset(seed=1)
    with pytest.warns(gc.GameWarning, match="replaced by random ones"):
        env.step(env.actions.index("dig crete 4"))
    assert "illegal" not in env.step(env.action_space.sample(env.action_masks()))[-1]


class Books(gymnasium.ObservationWrapper):
    def observation(self, observation):
        return self.unwrapped.parts(observation)["books"] + 1


class Shaped(gymnasium.Wrapper):
    def step(self, action):
        observation, reward, *rest = self.env.step(action)
        return observation, reward + 1, *rest


def scaled(env):
    return wrappers.TransformObservation(env, lambda seen: seen / 100, env.observation_space)


@pytest.mark.parametrize(
    "wrap", [scaled, Books, lambda env: Shaped(wrappers.NormalizeObservation(scaled(env)))]
)
def test_a_bot_sees_what_its_policy_saw_through_the_wrappers(wrap):
    env, seen = wrap(gc.study.gym_env("thebes", seat=0)), []
    env.reset(seed=1)
    for _ in range(5):
        env.step(last_legal(None, env.unwrapped.action_masks()))
    before = env.unwrapped.game.to_bytes()
    bot = gc.study.policy_bot(lambda observation, mask: seen.append(observation) or mask, env)
    assert env.unwrapped.game.to_bytes() == before
    env.set_wrapper_attr("update_running_mean", False)
    shown, _ = env.reset(seed=2)
    play_bot_move(env.unwrapped.game, bot)
    assert np.array_equal(seen[0], shown)


class WithMask(gymnasium.ObservationWrapper):
    def observation(self, observation):
        return np.append(observation, self.unwrapped.action_masks())


class Doubled(gymnasium.Wrapper):
    def step(self, action):
        observation, *rest = self.env.step(action)
        return observation * 2, *rest


class Shifted(gymnasium.Wrapper):
    def step(self, action):
        return self.env.step(action - 1)


@pytest.mark.parametrize(
    "wrap",
    [
        WithMask,
        Doubled,
        Shifted,
        partial(wrappers.FrameStackObservation, stack_size=2),
        lambda env: wrappers.TimeAwareObservation(wrappers.TimeLimit(env, 99)),
    ],
)
def test_a_wrapper_that_a_bot_cannot_follow_is_refused(wrap):
    env = wrap(gc.study.gym_env("thebes"))
    with pytest.raises(gc.GameError, match=rf"wrapper {type(env).__name__} .* inside your policy"):
        gc.study.policy_bot(last_legal, Shaped(env))


def test_pettingzoos_own_wrappers_change_nothing():
    from pettingzoo.utils import OrderEnforcingWrapper

    bot = gc.study.policy_bot(last_legal, OrderEnforcingWrapper(gc.study.pettingzoo_env("thebes")))
    assert play_bot_move(gc.new_game("thebes", seed=1), bot)


def test_a_model_brings_the_scaling_that_it_was_trained_with():
    class Scaled(Model):
        def get_vec_normalize_env(self):
            return SimpleNamespace(normalize_obs=np.zeros_like)

        def predict(self, observation, **more):
            assert not observation.any()
            return np.ones(len(env.actions)), None

    env = gc.study.gym_env("thebes")
    assert play_bot_move(gc.new_game("thebes", seed=1), gc.study.policy_bot(Scaled(), env))
