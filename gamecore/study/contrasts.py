"""`gc.study.effects`: how much each component is used, and how the seats that use it fare."""

import math
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from gamecore.engine.game import Game
from gamecore.engine.words import Words
from gamecore.errors import GameError, unknown
from gamecore.registry import DATA
from gamecore.study.estimates import UNKNOWN, student, study_words, wilson
from gamecore.study.intervals import checked_table, finished, measured
from gamecore.study.plan import Run
from gamecore.study.uses import SEPARATOR

FEWEST_GAMES = 5  # With and without, for an interval. Fewer may agree by chance, and so claim a certainty.
AT_RANDOM = "dealt"  # The kind of use that nobody chooses, so that its differences are effects.


def _difference(values: Any, used: Any, game: Any) -> tuple[float, float, float]:
    """Return the users' mean less the others', with an interval from leaving out one game at a time."""
    sides = [(np.bincount(game, values * side), np.bincount(game, side)) for side in (used, ~used)]
    fewest = min(int(np.count_nonzero(seats)) for _, seats in sides)
    if not fewest:
        return math.nan, *UNKNOWN
    mean = values[used].mean() - values[~used].mean()
    if fewest < FEWEST_GAMES:
        return mean, *UNKNOWN
    users, others = ((totals.sum() - totals) / (seats.sum() - seats) for totals, seats in sides)
    reach = student(fewest - 1) * math.sqrt((len(users) - 1) * np.var(users - others))
    return mean, mean - reach, mean + reach


def _use(times: Any, game: Any) -> dict[str, float]:
    used = times > 0
    share, games = used.mean(), game.max() + 1
    low, high = wilson(share, games)  # Of games, not seats, which compete for one card.
    return {"times": times.mean(), "use": share, "use_low": low, "use_high": high}


def _names(ids: list[str], game: Game | None, lang: str) -> dict[str, str]:
    """Components with one name are told apart by what differs in them, or else by a number."""
    words = Words(lang, [DATA / "study", *game.folders], game.glossary) if game else Words(lang)
    names = {id: words.get(f"place.{id}", words.name(id)) for id in ids}
    uses = Counter(names.values())
    for id, name in names.items():
        if game and uses[name] > 1 and (detail := game.definition.detail(game.state, id, words)):
            names[id] = f"{name} ({detail})"
    twins = {name: [id for id in ids if names[id] == name] for name in names.values()}
    return {
        id: f"{name} #{twins[name].index(id) + 1}" if twins[name][1:] else name for id, name in names.items()
    }


def effects(
    results: pd.DataFrame, kind: str | None = None, of: str = "score", *, lang: str = "en"
) -> pd.DataFrame:
    """Return a row for each card, site or advance, from a run with `measure=gc.study.usage`.

    `use` is the share of seats that used it. `mean` is their score (or the column `of`) less that of the
    other seats, from `low` to `high`. That shows what goes with a high score, and not what causes it.
    """
    rows, words = checked_table(results), study_words(lang)
    numeric = map(str, rows.select_dtypes(["number", "bool"]).columns)
    columns = [column.split(SEPARATOR, 1) for column in numeric if SEPARATOR in column]
    if not (kinds := list(dict.fromkeys(each for each, _ in columns))):
        raise GameError("This table counts no components. Simulate with measure=gc.study.usage.")
    if (kind := kinds[0] if kind is None else kind) not in kinds:
        raise GameError(unknown("kind of component", kind, kinds))
    values = measured(rows, str(of)).dropna()
    if values.empty:
        raise GameError(f"The column {of!r} is empty.")
    rows, run = rows.loc[values.index], Run.of_table(results)
    ids = [id for each, id in columns if each == kind]
    names = _names(ids, run.new_game(0) if run else None, lang)
    game, found = pd.factorize(rows["seed"])[0], {}
    for id in ids:
        times = rows[f"{kind}{SEPARATOR}{id}"].fillna(0).to_numpy(float)
        mean, low, high = _difference(values.to_numpy(), times > 0, game)
        games = len(np.unique(game[times > 0]))
        found[id] = {"name": names[id], **_use(times, game), "games": games}
        found[id] |= {"mean": mean, "low": low, "high": high}
    print(words("effects.dealt" if kind == AT_RANDOM else "effects.caution"), words("effects.many"))
    table = finished(found, kind, of, 0.0, lang).sort_values("mean", ascending=False, kind="stable")
    table.loc[np.isinf(table["high"]), "verdict"] = words("verdict.few")
    return table.sort_values(
        "high", key=np.isinf, kind="stable"
    )  # Their means are mostly luck, so they go last.
