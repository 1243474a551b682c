"""The same rows from other processes and from a cluster, also when a worker dies."""

import multiprocessing
import os
import threading
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from typer.testing import CliRunner

import gamecore as gc
from gamecore.bots import SearchBot
from gamecore.cli import app
from tests.study.bots import Fatal
from tests.study.notebook_game import NOTEBOOK_GAME, run_race

simulate = partial(gc.simulate, "thebes", games=60, seed=3, progress=False)
NOTEBOOK = """
digging = 5
class Keen:
    def choose(self, observation, rng):
        actions = observation.legal_actions
        return rng.choices(actions, [digging if action.verb == "dig" else 1 for action in actions])[0]

class Odd(Exception):
    def __init__(self, two, arguments):  # Which pickle cannot rebuild.
        super().__init__("no idea")

class Lost:
    def choose(self, observation, rng):
        raise Odd(1, 2)
"""


@pytest.fixture
def notebook():
    variables = {"__name__": "__main__"}
    exec(NOTEBOOK, variables)
    return variables


def test_a_notebooks_bot_gives_the_same_rows_in_threads_and_processes(notebook, race):
    bots = [notebook["Keen"](), "random"]
    alone = simulate(bots, workers=1)
    pd.testing.assert_frame_equal(simulate(bots, workers=2), alone)
    with ThreadPoolExecutor(2) as threads:
        pd.testing.assert_frame_equal(simulate(bots, executor=threads), alone)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        pd.testing.assert_frame_equal(simulate(bots, executor=processes), alone)
        with pytest.raises(gc.study.BotError, match="raised Odd: no idea"):
            simulate([notebook["Lost"](), "random"], executor=processes)
        for source in (
            NOTEBOOK_GAME,
            NOTEBOOK_GAME.replace("GOAL = 9", "GOAL = 14"),
        ):  # The cell is run again.
            race(source)
            pd.testing.assert_frame_equal(run_race(executor=processes), run_race(workers=1))
    with pytest.raises(gc.GameError, match="takes no more games"):
        simulate(bots, seed=4, executor=processes)
    assert notebook["Keen"].choose.__globals__ is notebook


def test_a_search_with_a_budget_in_iterations_repeats_and_reopens():
    table = gc.simulate("thebes", [SearchBot(iterations=2), *["random"] * 3], 2, workers=1, progress=False)
    assert gc.study.reopen(table, 1).winners == table.query("game == 1 and won")["seat"].tolist()


def test_a_bot_that_cannot_be_sent_plays_on_one_core(notebook):
    notebook["lock"] = threading.Lock()
    exec("class Locked(Keen):\n    def guard(self): return lock", notebook)
    with pytest.warns(gc.GameWarning, match="one core"):
        assert len(simulate([notebook["Locked"](), "random"], games=2, workers=2)) == 4
    with ThreadPoolExecutor(2) as threads:
        assert len(simulate([notebook["Locked"](), "random"], games=2, executor=threads)) == 4


def test_a_notebooks_game_gives_the_same_rows_on_every_core(race):
    variables = race(NOTEBOOK_GAME)
    alone = run_race(workers=1)
    assert alone["score"].nunique() > 3
    with warnings.catch_warnings(action="error", category=gc.GameWarning):
        pd.testing.assert_frame_equal(run_race(workers=2), alone)
    assert variables["Move"].apply.__globals__ is variables


def test_a_process_that_dies_is_reported_and_the_run_resumes(tmp_path):
    bots, out = {"a": Fatal(tmp_path, os.getpid()), "b": "random"}, tmp_path / "run.csv"
    with pytest.raises(gc.GameError, match="A worker stopped"):
        simulate(bots, workers=2, out=out)
    assert 0 < gc.study.load(out)["game"].nunique() < 60
    pd.testing.assert_frame_equal(simulate(bots, workers=1, out=out), simulate(bots, workers=1))


def test_a_cluster_that_loses_a_worker_midway_loses_and_doubles_no_game(notebook, race, tmp_path):
    bots, out = {"a": Fatal(tmp_path, os.getpid()), "b": notebook["Keen"]()}, tmp_path / "run.csv"
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    # Even with no dashboard, the scheduler answers health checks over HTTP.
    loopback["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        before = set(client.nthreads())
        table = simulate(bots, executor=client, out=out)
        assert (tmp_path / "killed").exists() and len(before - set(client.nthreads())) == 1
        race(NOTEBOOK_GAME)
        pd.testing.assert_frame_equal(run_race(executor=client), run_race(workers=1))
        command = ["simulate", "thebes", "--games=4", "--no-progress"]
        remote = CliRunner().invoke(app, [*command, f"--cluster={cluster.scheduler_address}"])
    assert (
        remote.exit_code == 0 and remote.stdout == CliRunner().invoke(app, [*command, "--workers=1"]).stdout
    )
    assert table["game"].tolist() == sorted([*range(60)] * 2)
    pd.testing.assert_frame_equal(table, simulate(bots, workers=1))
    pd.testing.assert_frame_equal(pd.read_csv(out), table)
    assert notebook["Keen"].choose.__globals__ is notebook
