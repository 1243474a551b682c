"""`gc.tournament` and its ratings."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import gamecore as gc
from gamecore.study import tournaments
from gamecore.study.plan import make_plan
from tests.study.bots import Weighted

THREE = {"keen": Weighted(9), "idle": Weighted(0.01), "heuristic": "heuristic"}


@pytest.fixture(autouse=True)
def fewer_resamples(monkeypatch):
    monkeypatch.setattr(tournaments, "RESAMPLES", 200)


def seatings(rows):
    games = rows.groupby(["seed", "game"])["bot"].agg(tuple)
    return [sorted(deal) for _, deal in games.groupby("seed")]


def test_each_deal_is_played_in_every_seating(tmp_path):
    table = gc.tournament("thebes", THREE, 20, workers=1, progress=False, out=tmp_path / "t.csv")
    rows = gc.study.load(tmp_path / "t.csv")
    assert seatings(rows) == [sorted(permutations(THREE, 2))] * 4  # 20 games are rounded up to 4 deals of 6.
    assert list(table) == ["bot", "rating", "low", "high", "games"] and set(table["games"]) == {16}
    assert table["bot"][0] == "heuristic" and table["low"][0] > table["high"][1]
    assert table["rating"].mean() == pytest.approx(1500) and gc.study.ratings(rows).equals(table)
    assert gc.study.summary(rows).loc["heuristic", ["games", "mean"]].tolist() == [4, 1]
    first, second = (gc.study.reopen(rows, game) for game in (6, 11))
    first.seek(0), second.seek(0)
    assert first.position() == second.position()
    assert gc.interval_chart(table).layout.yaxis.ticktext[0].strip() == "Heuristic"


def test_it_resumes_and_scales_out_to_the_same_ratings(tmp_path):
    def play(games, **how):
        return gc.tournament("thebes", [Weighted(3), "random"], games, progress=False, **how)

    play(4, workers=2, out=tmp_path / "t.csv")
    with ThreadPoolExecutor(2) as pool:
        assert play(8, executor=pool, out=tmp_path / "t.csv").equals(play(8, workers=1))
    with pytest.raises(gc.RecordError, match="other seatings"):
        gc.simulate("thebes", [Weighted(3), "random"], out=tmp_path / "t.csv")


def test_with_more_seats_than_bots_each_game_has_them_all(tmp_path):
    gc.tournament("thebes", {"a": "random", "b": "random"}, 6, players=3, workers=1, out=tmp_path / "t.csv")
    (deal,) = seatings(gc.study.load(tmp_path / "t.csv"))
    assert ["".join(seating) for seating in deal] == ["aab", "aba", "abb", "baa", "bab", "bba"]


@pytest.mark.parametrize(("bots", "seats"), [(3, 7), (2, 8), (4, 6), (5, 4), (6, 3), (7, 7), (12, 4)])
def test_with_too_many_seatings_a_balanced_few_are_played(bots, seats):
    entrants = {f"bot {n}": "random" for n in range(bots)}
    found = make_plan("civilization", entrants, 0, {"players": seats}, is_mirrored=True).run.seatings
    assert sorted(tuple(seating[:2]) for seating in found) == list(permutations(range(bots), 2))
    assert {len(set(seating)) for seating in found} == {min(bots, seats)}
    for column in zip(*found, strict=True):
        assert sorted(column) == sorted([*range(bots)] * (bots - 1))


def duels(first_wins):
    games = np.arange(len(first_wins)).repeat(2)
    won = np.column_stack([first_wins, np.logical_not(first_wins)]).ravel()
    table = {"game": games, "seed": games, "seat": [0, 1] * len(first_wins)}
    return pd.DataFrame(table | {"bot": ["a", "b"] * len(first_wins), "score": 0, "won": won})


def test_two_bots_are_rated_by_their_odds_with_the_interval_of_a_proportion():
    table = gc.study.ratings(duels([True] * 300 + [False] * 100))
    half = 200 / math.log(10)  # Of the gap, for each unit of log odds.
    reach = 1.96 * half * math.sqrt(1 / 300 + 1 / 100)
    assert table["rating"][0] == pytest.approx(1500 + half * math.log(3), abs=1)
    assert table["high"][0] - table["low"][0] == pytest.approx(2 * reach, rel=0.15)


def test_a_short_clean_sweep_is_neither_infinite_nor_certain():
    table = gc.study.ratings(duels([True] * 2))
    assert table["low"][0] < 1500 < table["rating"][0] < table["high"][0] < math.inf


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    out = tmp_path_factory.mktemp("swept") / "t.csv"
    gc.tournament("thebes", {"a": "random", "b": "random"}, 6, workers=1, progress=False, out=out)
    rows = gc.study.load(out)
    return rows.assign(won=rows["bot"] == "a")


def test_each_bot_is_granted_half_a_deal_whatever_the_results(swept):
    for rows, odds in [(swept, 3.5 / 0.5), (swept.assign(won=swept["won"] ^ (swept["game"] == 0)), 3 / 1)]:
        assert gc.study.ratings(rows)["rating"][0] == pytest.approx(1500 + 200 * math.log10(odds), abs=0.1)


def test_a_sweep_of_three_deals_has_the_interval_of_three_games(swept, monkeypatch):
    monkeypatch.setattr(tournaments, "RESAMPLES", 1000)
    share = 0.4644  # Jeffreys' lower limit for 3 out of 3.
    low = 1500 + 200 * math.log10(share / (1 - share))
    assert gc.study.ratings(swept)["low"][0] == pytest.approx(low, abs=20)


@pytest.mark.parametrize("read", [gc.study.ratings, gc.study.summary])
def test_the_rows_of_a_tournament_need_their_game(swept, read):
    with pytest.raises(gc.GameError, match="keep the column 'game'"):
        read(swept.drop(columns="game"))


def test_alone_the_bots_are_compared_on_the_same_deal():
    table = gc.tournament("agricola", ["random", "heuristic"], 2, players=1, workers=1, progress=False)
    assert table["bot"].tolist() == ["heuristic", "random"] and table["rating"][0] > 1550


@pytest.mark.parametrize(
    ("bots", "games", "cause"),
    [
        ("random", 10, "two or more different bots"),
        (["random", "random"], 10, "two or more different bots"),
        (THREE, 5, "takes 6 games"),
    ],
)
def test_a_tournament_that_cannot_be_held_is_refused(bots, games, cause):
    with pytest.raises(gc.GameError, match=cause):
        gc.tournament("thebes", bots, games, workers=1)
