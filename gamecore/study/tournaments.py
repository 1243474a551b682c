"""`gc.tournament`: every bot plays the same deals from every seat, and gets a rating."""

import math
import os
from functools import partial
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from gamecore.errors import GameError
from gamecore.study.intervals import MEASURE, checked_table
from gamecore.study.plan import make_plan
from gamecore.study.simulation import play_run

AVERAGE, ELO = 1500, 400 / math.log(10)  # 400 points are odds of ten to one.
RESAMPLES = 1000
PRIOR = 0.5  # Of a deal, won by each bot against each other. It keeps a clean sweep's rating finite.


def _wins(rows: pd.DataFrame, bot: Any, bots: int) -> Any:
    """Return, for each deal, how often each bot finished ahead of each other. A tie is half for both."""
    seats = rows[["seed", "won", "score"]].assign(bot=bot, deal=pd.factorize(rows["seed"])[0])
    # Alone, a bot is up against the others' games on the same deal.
    seats["table"] = rows["game"] if "game" in rows and rows["seat"].any() else 0
    pairs = seats.merge(seats, on=["deal", "table"], suffixes=("", "_other")).query("bot != bot_other")
    by_win = pairs["won"].astype(int) - pairs["won_other"].astype(int)  # The rules may break a tie.
    ahead = np.sign(by_win.where(by_win != 0, pairs["score"] - pairs["score_other"]))
    wins = np.zeros((seats["deal"].max() + 1, bots, bots))
    np.add.at(wins, (pairs["deal"], pairs["bot"], pairs["bot_other"]), (ahead + 1) / 2)
    return wins


def ratings(results: pd.DataFrame) -> pd.DataFrame:
    """Return bot, rating, low, high and games, best first, from the rows of a tournament or a simulation.

    They are Bradley-Terry ratings on the Elo scale, with an average of 1500 and 95% intervals.
    """
    import choix  # With SciPy, it takes a second to import.

    rows = checked_table(results)
    if "bot" not in rows or rows["bot"].nunique() < 2:
        raise GameError("Ratings need the games of at least two different bots.")
    bot, labels = pd.factorize(rows["bot"], sort=True)
    deals, copies = np.unique(_wins(rows, bot, len(labels)), axis=0, return_counts=True)
    if not nx.is_connected(nx.from_numpy_array(deals.sum(axis=0))):
        raise GameError("Some of these bots never met the others, so they cannot be rated together.")
    meetings = (deals + deals.swapaxes(1, 2)).max()  # Of two bots, in one deal.
    prior = meetings * (1 - np.eye(len(labels)))

    def fit(weights: Any, prior_weights: Any) -> Any:
        wins = np.tensordot(weights, deals, 1) + prior_weights * prior
        return AVERAGE + ELO * choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-6)

    # The Bayesian bootstrap, over deals: the games of one deal are not independent.
    rng = np.random.default_rng(0)
    samples = [fit(rng.gamma(copies), rng.gamma(PRIOR, size=prior.shape) + 1e-4) for _ in range(RESAMPLES)]
    rating, (low, high) = fit(copies, PRIOR), np.quantile(samples, [0.025, 0.975], axis=0)
    games = rows.drop_duplicates([c for c in ("seed", "game", "bot") if c in rows])["bot"].value_counts()
    table = pd.DataFrame(
        {"bot": labels, "rating": rating, "low": low, "high": high, "games": games[labels].to_numpy()}
    )
    table.attrs[MEASURE] = "rating"
    return table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)


def tournament(
    name: str,
    bots: Any,
    games: int = 100,
    *,
    seed: int | None = 0,
    workers: int | None = None,
    progress: bool = True,
    executor: Any = None,
    out: str | os.PathLike[str] | None = None,
    lang: str = "en",
    **options: Any,
) -> pd.DataFrame:
    """Play each deal with `bots` in every seat, and return a row for each: bot, rating, low, high, games.

    `bots` is a list, or a dictionary by label. `games` is the number in all, rounded up to whole deals.
    `out` keeps the games, and lets the call resume. The rest is as in `gc.simulate`.
    """
    planned = partial(make_plan, name, bots, options=options, is_mirrored=True)
    return ratings(play_run(planned, games, seed, executor, out, workers, progress, lang))
