"""How the package meets a program: its imports, its help, and arguments of a wrong or unusual type."""

import pydoc
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gamecore as gc


def test_a_name_that_is_not_offered_is_an_attribute_error():
    with pytest.raises(AttributeError, match=r"gamecore.*attribute.*tabel"):
        gc.tabel  # noqa: B018


def test_numpy_numbers_serve_as_numbers():
    one = np.int64(1)
    game = gc.new_game("thebes", position={"players": [{"week": 30 * one, "books": {"crete": one}}, {}]})
    assert game.position()["players"][0]["week"] == 30
    assert len(gc.rulebook("thebes").search("dig", one)) == 1
    roads = pd.DataFrame({"days": [3], "one end": ["Pisa"], "other end": ["Roma"]})
    assert gc.maps.route(gc.maps.load(roads, source=one, target=2 * one), "Pisa", "Roma").cost == 3


def test_a_game_and_its_name_are_not_mistaken_for_each_other():
    game = gc.new_game("thebes", seed=1)
    with pytest.raises(gc.GameError, match=r"Give the game by its name .* of type Game"):
        gc.rulebook(game)
    for needs_a_game in (gc.score_chart, lambda name: gc.bots.play_bot_move(name, "random")):
        with pytest.raises(gc.GameError, match="needs a game"):
            needs_a_game("thebes")
    while not game.is_over:
        gc.bots.play_bot_move(game, "random")
    with pytest.raises(gc.GameError, match="The game is over"):
        gc.bots.play_bot_move(game, "random")


def test_the_packages_are_there_after_a_bare_import():
    light = "bots", "maps", "study"
    program = f"import gamecore as gc; print(*[getattr(gc, name).__name__ for name in {light}])"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert run.stdout.split() == [f"gamecore.{name}" for name in light]


def test_help_needs_no_extra(monkeypatch):
    for toolkit, adapter in (("pyspiel", "openspiel"), ("pettingzoo", "pettingzoo")):
        monkeypatch.setitem(sys.modules, toolkit, None)
        monkeypatch.delitem(sys.modules, f"gamecore.study.{adapter}", raising=False)
    page = pydoc.render_doc(gc.study, renderer=pydoc.plaintext)
    assert "pettingzoo_env(name" in "".join(page.split())  # Newer Pythons wrap a long signature.
