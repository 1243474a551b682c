"""What must hold at any one step of any game."""

import json
from functools import cache
from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation
from gamecore.engine.positions import write_position
from tests.explanations import check_words

MOST_ACTIONS = 2000  # A larger set of actions is sampled, verb by verb.
rulebook = cache(gc.rulebook)
_grouped = {}
_worded = set()


def actions_to_try(state, legal, rng):
    everything = state.all_actions()
    if len(everything) <= MOST_ACTIONS:
        assert set(legal) <= set(everything)
        return everything
    if id(everything) not in _grouped:
        by_verb = {}
        for action in everything:
            by_verb.setdefault(action.verb, []).append(action)
        _grouped[id(everything)] = everything, set(everything), by_verb
    _, known, by_verb = _grouped[id(everything)]
    assert set(legal) <= known
    verbs = {action.verb for action in legal}
    samples = [rng.sample(same, min(len(same), 25 if verb in verbs else 1)) for verb, same in by_verb.items()]
    return [*legal[:50], *(action for sample in samples for action in sample)]


def check_actions(game, rng):
    book = rulebook(game.name)
    state, legal, before = game.state, game.legal_actions(), game.position()
    everything = actions_to_try(state, legal, rng)
    assert len(set(legal)) == len(legal)
    for action in legal:
        assert game.why_not(str(action)) is None
        after = state.copy()
        after.apply(action)
    if state.to_move is not None:  # The game's own explanations agree with its list, both ways.
        explained = {action: why for action in everything if (why := state.agenda[-1].why_not(state, action))}
        assert explained.keys() == set(everything) - set(legal)
        for why in explained.values() if state.data_folder else ():
            if (game.name, why.rule, why.key, *why.values) not in _worded:
                assert why.rule in book
                check_words(game, why)
                _worded.add((game.name, why.rule, why.key, *why.values))
    others = [action for action in everything if action not in legal]
    for action in rng.sample(others, min(3, len(others))):
        with pytest.raises(gc.IllegalAction) as refusal:
            game.play(action)
        assert refusal.value.rule == game.why_not(action).rule
        assert refusal.value.rule in book or not state.data_folder
        assert refusal.value.text("it")
    assert game.position() == before


def check_position(game):
    position = game.position()
    twin = gc.new_game(game.name, position=json.loads(json.dumps(position)), chance="manual")
    assert twin.position() == position
    assert sorted(twin.legal_actions()) == sorted(game.legal_actions())
    assert dict(twin.state.chance_outcomes()) == pytest.approx(dict(game.state.chance_outcomes()))
    assert (twin.to_move, twin.scores()) == (game.to_move, game.scores())


def check_view(game):
    if (seat := game.to_move) is None:
        return
    seen = Observation(game.state)
    other_world = seen.sample(Random(game.move_number))
    other_world.check()
    assert other_world.inventory() == game.state.inventory()
    seen_there = Observation(other_world)
    assert seen.view == seen_there.view == game.view(seat)
    assert seen.legal_actions == seen_there.legal_actions
    assert write_position(seen.sample(Random(0))) == write_position(seen_there.sample(Random(0)))
    assert "seed" not in seen.view


def refused(game, action, match=None):
    """Return the rule that refuses `action`, having checked that it is put into words and changes nothing."""
    before = game.position()
    assert action not in game.legal_actions()
    with pytest.raises(gc.IllegalAction, match=match) as refusal:
        game.play(action)
    assert game.position() == before
    italian = refusal.value.text("it")
    assert italian != refusal.value.text("en") and "refusal." not in italian and "{" not in italian
    return refusal.value.rule


def check_refused_or_playable(name, position):
    try:
        state = gc.new_game(name, position=position, seed=1).state
    except gc.GameError as error:
        assert str(error)
    else:
        state.playout(Random(1))
        assert state.is_over
        state.check()
