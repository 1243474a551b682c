"""From releasing the mouse to a repainted table, in real JupyterLab.

python -m benchmarks.repaint [RELEASE]

RELEASE is a folder or a git revision of release 1.0, whose own benchmarks then time the same clicks.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from playwright.sync_api import Locator, Page

from benchmarks.other_checkout import checked_out
from gamecore.games.thebes.rules.components import published_components
from tools.lab import open_notebook, write_notebook

Clicks = Iterator[tuple[str, Locator]]

THEBES = 'gc.table(gc.new_game("thebes", players=4, seed=1), bots={1: "random"})'
AGRICOLA = 'gc.table(gc.new_game("agricola", players=2, seed=1, position={"round": 5}))'
CIVILIZATION = """from gamecore.bots import find_bot, play_bot_move
game, bot = gc.new_game("civilization", 7, seed=3), find_bot("civilization", "heuristic")
while game.definition.stage(game.state) != (20, "movement"):
    play_bot_move(game, bot)
gc.table(game, bots={seat: "heuristic" for seat in range(7) if seat != game.to_move})"""

# Stops the clock after the first frame that shows the answer, with no bot still thinking.
STOPWATCH = """() => {
    let isAnswered = false
    const watcher = new MutationObserver(() => { isAnswered = true })
    watcher.observe(document.querySelector('.gc-choices'), {subtree: true, childList: true, attributes: true,
                                                            characterData: true})
    window.lap = new Promise(resolve => addEventListener('mouseup', event => {
        const look = () => isAnswered && !document.querySelector('[data-poll]')
            ? setTimeout(() => { watcher.disconnect(); resolve(performance.now() - event.timeStamp) })
            : requestAnimationFrame(look)
        requestAnimationFrame(look)
    }, {once: true, capture: true}))
}"""


def thebes(page: Page) -> Clicks:
    places, rng = list(published_components().places), Random(1)
    page.get_by_role("button", name="Start playing").click()
    page.wait_for_timeout(3000)
    for place in (places * 3)[:25]:
        yield "a place on the map", page.locator(f'.gc-target[data-command="place {place}"]').first
    page.get_by_role("button", name="All places").click()
    for _ in range(25):
        yield (
            "a move, with a bot's answer",
            page.locator(".gc-action[data-command^=play]").nth(rng.randrange(2)),
        )
    for _ in range(25):
        yield "undo", page.get_by_role("button", name="Undo")


def civilization(page: Page) -> Clicks:
    area = page.locator('.gc-action[data-command^="area"]').first.get_attribute("data-command")
    for _ in range(12):
        yield "an area", page.locator(f'.civ-target[data-command="{area}"]')
        yield "a target", page.locator('[data-command^="target"]').first
        yield "a move", page.locator(".civ-confirm .gc-go")
        yield "undo", page.get_by_role("button", name="Undo")
    for _ in range(12):
        yield "ending a move, with six bots' moves", page.get_by_role("button", name="End my move")
        yield "undoing that", page.get_by_role("button", name="Undo")


def agricola(page: Page) -> Clicks:
    page.locator(".gc-farm").wait_for()
    targets = [
        ".gc-farm-space[aria-label$=moor]",
        ".gc-action:has-text('Cut peat')",
        "button:has-text('Undo')",
    ]
    for target in targets * 5:
        yield "on the farm", page.locator(target).first


def time_clicks(code: str, clicks: Callable[[Page], Clicks]) -> None:
    laps: dict[str, list[float]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as scratch,
        open_notebook(write_notebook(Path(scratch), f"import gamecore as gc\n{code}")) as lab,
    ):
        lab.hide_file_browser()
        lab.run_all()
        for what, target in clicks(lab.page):
            lab.page.wait_for_timeout(600)
            lab.page.evaluate(STOPWATCH)
            target.click()
            laps[what].append(lab.page.evaluate("() => window.lap"))
        assert not lab.problems()
    for what, times in laps.items():
        print(
            f"{what:38} median {statistics.median(times):4.0f} ms, slowest {max(times):4.0f} ms", flush=True
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        release = checked_out(sys.argv[1], Path(scratch, "release")) if sys.argv[1:] else None
        for code, clicks, earlier in (
            (THEBES, thebes, "benchmarks.repaint"),
            (CIVILIZATION, civilization, "benchmarks.civilization_repaint"),
            (AGRICOLA, agricola, "benchmarks.agricola repaint 15"),
        ):
            print(clicks.__name__.title(), flush=True)
            time_clicks(code, clicks)
            if release:
                print("In release 1.0", flush=True)
                environment = os.environ | {"PYTHONPATH": str(release)}
                subprocess.run(
                    [sys.executable, "-m", *earlier.split()], cwd=release, env=environment, check=True
                )


if __name__ == "__main__":
    main()
