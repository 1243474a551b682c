"""The analysis chapters read some games from files. They must be those that the bots play today."""

import pytest

from tools.kept_games import FOLDER, RUNS, played


# One game of the search takes seconds, and it has the intermediate's net and moves.
@pytest.mark.parametrize("run", [run for run in RUNS if RUNS[run]["bots"] != "search"])
def test_a_kept_run_begins_as_the_bots_play_it_now(run):
    kept, games = (FOLDER / f"{run}.csv").read_text(encoding="utf-8"), 1 + (RUNS[run]["name"] == "thebes")
    assert kept.startswith(played(run, games=games, progress=False)), f"Run python -m tools.kept_games {run}"
    assert kept.splitlines()[-1].startswith(f"{RUNS[run]['games'] - 1},")
