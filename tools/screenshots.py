"""Retake the pictures of the README, in real JupyterLab.

python -m tools.screenshots
"""

import tempfile
from pathlib import Path

from tools.lab import open_notebook, write_notebook

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"

THEBES = """
import random
import gamecore as gc

game, rng = gc.new_game("thebes", names=["Ada", "Ben", "Cleo"], seed=52), random.Random(52)
while game.move_number < 30 or "dig crete 2" not in game.legal_actions():
    actions = game.legal_actions()
    game.play(rng.choice([action for action in actions if action.verb == "take"] * 6 + actions))
gc.table(game)
"""

CIVILIZATION = """
import gamecore as gc
from gamecore.bots import find_bot, play_bot_move

game = gc.new_game("civilization", 7, seed=3)
while game.state.stage() != (13, "movement"):
    play_bot_move(game, find_bot("heuristic", "civilization"))
gc.table(game, bots={seat: "heuristic" for seat in range(7) if seat != game.to_move})
"""

# The code that shows each table, and the buttons to press on it.
SCENES = {"thebes": (THEBES, ["Dig in Crete"]), "civilization": (CIVILIZATION, ["…", "Walk to"])}


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    for name, (code, buttons) in SCENES.items():
        with (
            tempfile.TemporaryDirectory() as scratch,
            open_notebook(write_notebook(Path(scratch), code)) as lab,
        ):
            lab.hide_file_browser()
            lab.run_all()
            for label in buttons:
                lab.page.locator(".gc").get_by_role("button", name=label).first.click()
                lab.page.wait_for_timeout(1000)
            lab.page.mouse.move(0, 0)
            lab.page.wait_for_timeout(3000)
            lab.page.locator(".gc").screenshot(path=PICTURES / f"{name}.png")


if __name__ == "__main__":
    main()
