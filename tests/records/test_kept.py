"""Saved games of format 1, which every later version must open. `tools.keep_records` adds to them."""

import json
import warnings
from functools import cache
from random import Random

import pytest

import gamecore as gc
from gamecore.engine.game import game_from_bytes
from gamecore.registry import DATA, GAMES
from tools.keep_records import kept, missing_steps

every_game = pytest.mark.parametrize("name", [name for name in GAMES.names() if (DATA / name).is_dir()])
# The (game, record) pairs whose moves a corrected rule forbids. They must still open, with a warning.
OUTDATED = {("agricola", "release-1.0-chiefs-daughter")}


@cache
def records(name):
    return kept(name, version=1)


def holds(now, then):
    """Whether a position says all that an earlier version's did. It may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@every_game
def test_there_is_a_record_for_every_kind_of_step(name):
    assert missing_steps(name, records(name)) == set(), "Run: python -m tools.keep_records"
    assert missing_steps(name, {"finished": records(name)["finished"]})
    finished, branches = (json.loads(records(name)[title]) for title in ("finished", "branches"))
    assert finished["position"]["agenda"] == []
    assert len({move.get("after") for move in branches["moves"]}) < len(branches["moves"])


@every_game
def test_every_record_opens_where_it_was_left_and_plays_on(name):
    for title, content in records(name).items():
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always", gc.GameWarning)
            game, saved = game_from_bytes(content), json.loads(content)
        assert bool(doubts) == ((name, title) in OUTDATED), (title, [str(d.message) for d in doubts])
        assert holds(game.position(), saved["position"]), title
        resaved = json.loads(game.to_bytes())
        assert (resaved["earlier"][-1] if doubts else resaved)["moves"] == saved["moves"], title
        assert game.is_over or game.play(Random(title).choice(game.legal_actions())) is not None
        game.state.check()
        game.seek(0)
