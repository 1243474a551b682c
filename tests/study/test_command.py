"""`gamecore simulate`."""

import sys

import pandas as pd
import pytest
from typer.testing import CliRunner

import gamecore as gc
from gamecore.cli import app
from gamecore.games import civilization
from gamecore.study import playing


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def run(*arguments):
    command = ["simulate", "thebes", "--games=4", "--workers=1", *arguments]
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def test_it_writes_the_rows_of_the_same_call_and_sums_them_up():
    said = run("--bots=heuristic,random", "--seed=7", "--option=two-piles=True", "--out=r.csv", "--lang=it")
    table = gc.simulate("thebes", ["heuristic", "random"], 4, 7, workers=1, two_piles=True)
    assert pd.read_csv("r.csv").equals(table)
    assert gc.study.load("r.csv").attrs == table.attrs
    assert "4 partite" in said and "100% (da 51% a 100%)" in said  # Wilson: 4 / (4 + 1.96²).


def test_one_game_gives_a_score_no_interval():
    output = run("--games=1")
    assert "too few games for an interval" in output and "-inf" not in output


def test_a_designers_table_is_compared_with_the_original(tmp_path):
    usual = gc.study.component_table("thebes", "congress")
    usual.assign(points=usual["points"] + 100).to_csv("congress.csv", sep=";", index=False)
    said = run("--table=congress=congress.csv", "--compare", "--out=r.csv", "--by=order")
    assert said.count("+100.00 (+100.00 to +100.00)") == 2  # Random players do not notice.
    assert (pd.read_csv("r.csv")["score"] - pd.read_csv("r-original.csv")["score"] == 100).all()


def test_a_bot_from_a_file_that_raises_leaves_its_game_saved(tmp_path):
    (tmp_path / "mine.py").write_text("class Mine:\n    def choose(self, observation, rng):\n        1 / 0\n")
    with pytest.raises(
        gc.GameError, match=r"(?s)'Mine' in seat 1 raised ZeroDivisionError.*line 3.*saved as"
    ):
        run("--bots=random,mine.py:Mine")
    assert gc.load_game(next(tmp_path.glob("thebes-*.json"))).to_move == 1


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--option=two_piles", "NAME=VALUE"),
        ("--option=games=3", "Unknown option 'games'"),
        ("--compare", "needs a --table"),
        ("--by=nation", "Choose from: bot, seat, order"),
        ("--table=routes=absent.csv", "no such file"),
        ("--bots=absent.py:Mine", "no Python file"),
        ("--cluster=tcp://127.0.0.1:1", r'pip install .*"distributed>='),
    ],
)
def test_a_wrong_argument_is_named(argument, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(gc.GameError, match=message):
        run(argument)


def test_a_board_from_a_file_is_compared_and_its_sites_are_counted():
    gc.maps.save(gc.maps.what_if("thebes", add=("warsaw", "egypt", 1)).graph, "map.csv")
    said = run("--bots=heuristic", "--board=map.csv", "--compare", "--effects=site", "--out=r.csv")
    assert (
        "With your changes" in said and "not a cause" in said and "Mesopotamia" in said and "nan" not in said
    )
    assert gc.maps.route(gc.maps.load(gc.study.reopen("r.csv")), "warsaw", "egypt").cost == 1
    with pytest.raises(gc.GameError, match="Did you mean 'card'"):
        run("--effects=cards")


def test_a_kind_that_these_options_lack_is_refused_before_any_game(tmp_path):
    command = ["simulate", "agricola", "--games=1", "--workers=1", "--effects=dealt", "--out=r.csv"]
    with pytest.raises(gc.GameError, match="Choose from: card, space"):
        CliRunner().invoke(app, command, catch_exceptions=False)
    assert not (tmp_path / "r.csv").exists()
    assert "dealt at random" in CliRunner().invoke(app, [*command, "--option=level=2"]).stdout


def test_the_original_is_played_in_the_layout_of_the_board():
    gc.maps.save(civilization.board("p4_west"), "map.json")
    command = "simulate civilization --players=4 --games=2 --workers=1 --option=max_turns=2 --board=map.json"
    CliRunner().invoke(app, f"{command} --compare --out=r.csv --by=nation", catch_exceptions=False)
    assert gc.study.reopen("r-original.csv").state.terrain.layout == "p4_west"
    assert pd.read_csv("r.csv").equals(pd.read_csv("r-original.csv"))


def test_a_run_that_is_stopped_keeps_its_games_even_with_no_file(monkeypatch):
    play = playing.play

    def until_stopped(plan, number, moves):
        if number == 3:
            raise KeyboardInterrupt
        return play(plan, number, moves)

    with monkeypatch.context() as patch:
        patch.setattr(playing, "play", until_stopped)
        run()
    assert "from thebes-stopped-1.csv" in run("--out=thebes-stopped-1.csv")
    assert pd.read_csv("thebes-stopped-1.csv").equals(gc.simulate("thebes", games=4, workers=1))


@pytest.mark.filterwarnings("default::gamecore.GameWarning")
def test_an_unused_column_is_named_in_one_plain_line():
    gc.study.component_table("thebes", "routes").assign(toll=1).to_csv("routes.csv", index=False)
    command = "simulate thebes --games=1 --workers=1 --no-progress --table=routes=routes.csv"
    assert (
        CliRunner().invoke(app, command).stderr
        == "gamecore: Table 'routes': these columns are not used: 'toll'.\n"
    )
