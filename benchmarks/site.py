"""The static site, on loopback: the download and the time to the first table, and the time of a click.

python -m benchmarks.site

Processor time is that of the page with its worker, which other work on the machine changes less.
"""

import os
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from threading import Event

import psutil
from playwright.sync_api import Browser, Page

import gamecore as gc
from benchmarks import repaint
from benchmarks.app import GAMES, TABLE_IS_DRAWN
from gamecore.bots import play_bot_move
from gamecore.engine.game import Game
from gamecore.site.build import build_site
from tools.lab import load_game, offline_page, open_browser
from tools.site import CACHE, Host, gzipped, host_site

ROUNDS = 3


def page_seconds() -> float:
    pages = [
        each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())
    ]
    return float(sum(sum(each.cpu_times()[:2]) for each in pages))


def first_table(browser: Browser, host: Host, game: str) -> tuple[float, ...]:
    """Return megabytes, seconds to a painted table, and processor seconds, for a browser with no cache."""
    with offline_page(browser, host.address, (1366, 768)).page as page:
        host.sent.clear()
        before = page_seconds()
        page.goto(f"{host.address}#en/{game}/play", wait_until="commit")
        seconds = page.wait_for_function(TABLE_IS_DRAWN, polling=50).json_value() / 1000
        return sum(size for _, size in host.sent) / 1e6, seconds, page_seconds() - before


def tables() -> list[tuple[Game, Callable[[Page], repaint.Clicks]]]:
    """The positions and the clicks of benchmarks.repaint."""
    thebes, civilization = gc.new_game("thebes", 4, seed=1), gc.new_game("civilization", 7, seed=3)
    agricola = gc.new_game("agricola", 2, seed=1, position={"round": 5})
    while civilization.definition.stage(civilization.state) != (20, "movement"):
        play_bot_move(civilization, "heuristic")
    thebes.seats, agricola.seats = ["person", "random", "person", "person"], ["person"] * 2
    civilization.seats = ["person" if seat == civilization.to_move else "heuristic" for seat in range(7)]
    return [(thebes, repaint.thebes), (civilization, repaint.civilization), (agricola, repaint.agricola)]


def time_clicks(browser: Browser, host: Host, file: Path) -> None:
    with offline_page(browser, host.address, (1366, 768)).page as page:
        for game, clicks in tables():
            page.goto(f"{host.address}#en/{game.name}/play")
            page.get_by_role("button", name="Start playing").wait_for()
            game.save(file)
            load_game(page, file)
            laps: dict[str, list[tuple[float, float]]] = defaultdict(list)
            for what, target in clicks(page):
                page.wait_for_timeout(400)
                page.evaluate(repaint.STOPWATCH)
                target.hover()
                before = page_seconds()
                page.mouse.down()
                page.mouse.up()
                laps[what].append((page.evaluate("() => window.lap"), 1000 * (page_seconds() - before)))
            for what, times in laps.items():
                clock, processor = map(statistics.median, zip(*times, strict=True))
                print(f"{game.name}, {what}: {clock:.0f} ms, processor {processor:.0f} ms", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build_site(folder := Path(scratch, "site"), CACHE)
        whole = sum(len(gzipped(file.read_bytes())) for file in folder.rglob("*") if file.is_file())
        print(f"The whole site: {whole / 1e6:.1f} MB gzipped")
        with open_browser("--disable-gpu") as browser, host_site(folder) as host:
            host.held["sw.js"] = Event()  # It follows the table, and would be counted with it.
            for game in GAMES:
                laps = [first_table(browser, host, game) for _ in range(ROUNDS)]
                size, clock, processor = map(statistics.median, zip(*laps, strict=True))
                print(f"First table of {game}: {size:.1f} MB, {clock:.1f} s, processor {processor:.1f} s")
            time_clicks(browser, host, Path(scratch, "game.json"))
    print(f"Load: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
