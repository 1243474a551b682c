"""Play again the games that the analysis chapters read, because stronger bots are too slow for a notebook.

Run it when a bot, a net or a rule has changed them, and then build those chapters.
"""

import argparse
from typing import Any

import pandas as pd

import gamecore as gc
from gamecore.engine.game import Game
from tools.course.editions import NOTEBOOKS

FOLDER = NOTEBOOKS / "files"


def _cities(game: Game, seat: int) -> dict[str, int]:
    return {"cities": len(game.position()["players"][seat]["cities"])}


_EXHIBITIONS = gc.study.component_table("thebes", "exhibitions").eval("points = points + 1")
_THEBES = {"name": "thebes", "bots": "intermediate", "players": 2}
_STARTS = {"name": "civilization", "games": 16, "players": 4, "max_turns": 8, "measure": _cities}
RUNS: dict[str, dict[str, Any]] = {
    "seats_intermediate": _THEBES | {"games": 200},
    "house_rule_intermediate": _THEBES | {"games": 50, "components": {"exhibitions": _EXHIBITIONS}},
    "starts_intermediate": _STARTS | {"bots": "intermediate"},
    "starts_search": _STARTS | {"bots": "search"},
}


def played(run: str, **changes: Any) -> str:
    """Return a run's rows as CSV."""
    rows: pd.DataFrame = gc.simulate(seed=1, details=True, workers=1, **RUNS[run] | changes)
    columns = ["game", "seed", "seat", "bot", "score", "won", "order", "nation", "cities"]
    return rows.filter(columns).to_csv(index=False, lineterminator="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.kept_games", description=__doc__)
    parser.add_argument("runs", nargs="*", help=f"of {', '.join(RUNS)}; all by default")
    runs = parser.parse_args().runs or RUNS
    for run in set(runs) - RUNS.keys():
        parser.error(f"There is no run {run}.")
    for run in runs:
        (FOLDER / f"{run}.csv").write_bytes(played(run).encode())


if __name__ == "__main__":
    main()
