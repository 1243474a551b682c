"""The app: time to the first table beside release 1.0, memory for each visitor, and answers under load.

python -m benchmarks.app RELEASE PYTHON

RELEASE is a folder or a git revision of release 1.0, and PYTHON one that has that release's `app` extra.
"""

import argparse
import asyncio
import base64
import html
import json
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

import psutil
from playwright.sync_api import Browser
from tornado.websocket import WebSocketClientConnection, websocket_connect

import gamecore as gc
from benchmarks.other_checkout import checked_out
from tools.lab import free_port, offline_page, open_browser, private_environment, serving

ROOT = Path(__file__).parent.parent
GAMES = ("thebes", "civilization", "agricola")
PAUSE, PIECE = 2.0, 500_000
TABLE_IS_DRAWN = """() => document.querySelector('.gc-board svg')
    && document.querySelector('.gc-choices button')
    && new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"""


@contextmanager
def app(source: Path, python: str) -> Iterator[tuple[str, psutil.Process]]:
    port, before = free_port(), set(psutil.Process().children())
    with tempfile.TemporaryDirectory() as scratch:
        environment = private_environment(Path(scratch)) | {"PYTHONPATH": str(source)}
        environment["PATH"] = f"{Path(python).parent}:{environment['PATH']}"
        environment["PYTHONPYCACHEPREFIX"] = scratch  # The release's folder is left as it is.
        command = [python, "-m", "gamecore.cli", "app", "--no-browser", f"--port={port}"]
        with serving(command, port, environment):
            (process,) = set(psutil.Process().children()) - before
            yield f"127.0.0.1:{port}/", process


def megabytes(process: psutil.Process) -> float:
    return float(sum(each.memory_full_info().uss for each in [process, *process.children(True)]) / 1e6)


def first_table(browser: Browser, server: str, game: str) -> float:
    """Return the seconds from opening the address, with an empty cache, to a painted table."""
    with offline_page(browser, f"http://{server}", (1366, 768)).page as page:
        page.goto(f"http://{server}#en/{game}/play", wait_until="commit")
        return float(page.wait_for_function(TABLE_IS_DRAWN).json_value()) / 1000


def compare(release: Path, python: str, rounds: int) -> None:
    with (
        open_browser("--disable-gpu") as browser,
        app(ROOT, sys.executable) as (new, _),
        app(release, python) as (old, old_process),
    ):
        for server in (new, old):  # Until both have started, and have compiled their code.
            first_table(browser, server, "agricola")
        before = megabytes(old_process)
        for game in GAMES:
            laps = [[first_table(browser, server, game) for server in (new, old)] for _ in range(rounds)]
            now, then = map(statistics.median, zip(*laps, strict=True))
            print(f"First table of {game}: {now:.2f} s; 1.0 takes {then:.2f} s, {then / now:.1f} times that")
        grown = megabytes(old_process) - before
        print(f"Release 1.0: {grown / rounds / len(GAMES):.0f} MB for each page load")


class Visitor:
    """Does what a page does, less the drawing."""

    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket, self._number, self.moves = socket, 0, 0
        self.regions: dict[str, str] = {}

    @classmethod
    async def at(cls, server: str, address: str) -> "Visitor":
        visitor = cls(await websocket_connect(f"ws://{server}socket", max_message_size=10**9))
        await visitor.socket.write_message(json.dumps({"arrive": {"address": f"en/{address}"}}))
        await visitor.ask(open=True)
        return visitor

    async def ask(self, **message: Any) -> float:
        """Return the seconds to the answer."""
        self._number += 1
        began = time.perf_counter()
        await self.socket.write_message(json.dumps({"screen": {**message, "number": self._number}}))
        while True:
            answer = json.loads(await self.socket.read_message() or "")
            self.regions |= dict.fromkeys(answer.get("gone", ()), "") | answer.get("regions", {})
            if answer.get("number") == self._number:
                return time.perf_counter() - began

    def find(self, pattern: str) -> list[str]:
        return [html.unescape(found) for text in self.regions.values() for found in re.findall(pattern, text)]

    async def wait_for_thinking(self) -> None:
        while self.find("data-poll"):
            await asyncio.sleep(0.02)
            await self.ask(poll=True)

    async def upload(self, name: str, content: bytes) -> None:
        for start in range(0, len(content), PIECE):
            data = base64.b64encode(content[start : start + PIECE]).decode()
            await self.ask(piece={"id": name, "name": name, "data": data})
        await self.ask(command=self.find(r'data-command="([^"]+)"[^>]* data-upload')[0], uploads=[name])

    async def click(self, rng: Random) -> float:
        """Make a move if one is on show, or else press a button that may lead to one."""
        moves = self.find(r'data-command="(play [^"]+)"')
        others = self.find(r'data-command="((?!goto|language|form|story|teach|rule|hint|review)[^"]+)"')
        self.moves += bool(moves)
        return await self.ask(command=rng.choice(moves or others))

    async def keep_clicking(self, rng: Random, until: float, laps: list[float]) -> None:
        due = time.monotonic() + rng.uniform(0, PAUSE)
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            laps.append(await self.click(rng))
            await self.wait_for_thinking()
            due = max(due + PAUSE, time.monotonic())


def reviewing(server: str) -> Callable[[], Awaitable[None]]:
    game, rng = gc.new_game("agricola", seed=1), Random(1)
    while not game.is_over:
        game.play(rng.choice(game.legal_actions()))
    game.seats = ["person"] * len(game.names)

    async def work() -> None:
        visitor = await Visitor.at(server, "agricola/play")
        await visitor.ask(command="form load")
        await visitor.upload("game.json", game.to_bytes())
        await visitor.ask(command="story none")
        await visitor.ask(command="review")
        assert visitor.find("data-poll"), "The review did not start."
        await visitor.wait_for_thinking()
        visitor.socket.close()

    return work


def uploading(server: str) -> Callable[[], Awaitable[None]]:
    rows = (f"place {n % 2001},place {n % 1999},{n % 9 + 1},{'x' * 2470}\n" for n in range(1, 20_000))
    content = f"from,to,cost,note\n{''.join(rows)}".encode()

    async def work() -> None:
        visitor = await Visitor.at(server, "thebes/map")
        await visitor.ask(command="open")
        await visitor.upload("large.csv", content)
        await visitor.wait_for_thinking()
        assert visitor.find("2,?001 places"), f"The map was not read: {visitor.regions.get('banner')}"
        visitor.socket.close()

    return work


async def crowd(server: str, process: psutil.Process, count: int, seconds: float) -> None:
    async def again_and_again(work: Callable[[], Awaitable[None]]) -> None:
        while True:
            await work()

    (await Visitor.at(server, "")).socket.close()  # Until it has started.
    empty, rng = megabytes(process), Random(1)
    visitors = [await Visitor.at(server, f"{GAMES[n % len(GAMES)]}/play") for n in range(count)]
    for title, work in {
        "alone": None,
        "a review": reviewing(server),
        "50 MB uploads": uploading(server),
    }.items():
        laps: list[float] = []
        heavy = work and asyncio.create_task(again_and_again(work))
        until, spent = time.monotonic() + seconds, sum(process.cpu_times()[:2])
        clicking = asyncio.gather(*(visitor.keep_clicking(rng, until, laps) for visitor in visitors))
        await asyncio.wait_for(clicking, seconds + 120)
        if heavy and not heavy.cancel():
            heavy.result()
        spent, cuts = (
            sum(process.cpu_times()[:2]) - spent,
            statistics.quantiles(laps, n=20, method="inclusive"),
        )
        print(
            f"{count} visitors, {title if work is None else f'beside {title}'}: {len(laps)} clicks,",
            f"median {cuts[9] * 1000:.0f} ms, 95% within {cuts[18] * 1000:.0f} ms,",
            f"slowest {max(laps) * 1000:.0f} ms; {spent:.1f} s of the server's processor time",
        )
        if work is None:
            print(
                f"Memory: {empty:.0f} MB, and {(megabytes(process) - empty) / count:.2f} MB for each visitor"
            )
    print(f"Of all those clicks, {sum(visitor.moves for visitor in visitors)} were moves.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("release")
    parser.add_argument("python")
    parser.add_argument("--rounds", type=int, default=3, help="first tables of each game; 0 for none")
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=30, help="for each kind of load")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        release = checked_out(asked.release, Path(scratch, "release"))
        if asked.rounds:
            compare(release, str(Path(asked.python).absolute()), asked.rounds)
    with app(ROOT, sys.executable) as (server, process):
        asyncio.run(crowd(server, process, asked.visitors, asked.seconds))


if __name__ == "__main__":
    main()
