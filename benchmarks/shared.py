"""Shared tables on loopback: how soon a move reaches all five players, the memory, and what kills lose.

python -m benchmarks.shared [--tables 30] [--seconds 60] [--kills 20]

Half of the tables play Agricola at level 2 and half Civilization, from a third of the way into a game.
The moves are a bot's, worked out beforehand, so that the players cost the computer little.
"""

import argparse
import asyncio
import json
import os
import statistics
import tempfile
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

import msgspec
import psutil
from tornado.httpclient import HTTPRequest
from tornado.websocket import WebSocketClientConnection, WebSocketClosedError, websocket_connect

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.play.hall import LETTERS, Hall, device_of
from gamecore.play.seating import Chair, Seating
from tools.mortal_app import MortalApp

PLAYERS, PAUSE, MOVES_AHEAD = 5, 2.0, 150
GAMES = ("agricola", {"level": 2}, 200), ("civilization", dict[str, int](), 1200)  # With the moves made.
Script = list[tuple[int, str]]


def rehearse(name: str, options: dict[str, int], made: int) -> tuple[str, bytes, Script]:
    """Return a game's name and record, and the moves to follow with their seats."""
    game = gc.new_game(name, PLAYERS, seed=1, **options)  # type: ignore[arg-type]
    for _ in range(made):
        play_bot_move(game, "heuristic")
    record = game.to_bytes()
    for _ in range(MOVES_AHEAD):
        play_bot_move(game, "heuristic")
    moves = game.history.past()[made + 1 :]
    return name, record, [(move.seat or 0, str(move.action)) for move in moves]


class Table:
    def __init__(self, app: MortalApp, code: str, name: str, record: bytes, script: Script) -> None:
        self.app, self.code, self.name, self.script = app, code, name, script
        self.tokens = [f"{code}-{seat}".ljust(32, "-") for seat in range(PLAYERS)]
        seating = Seating(game=name, host="-", chairs=[Chair(device=device_of(each)) for each in self.tokens])
        (app.tables / f"{code}.table").write_bytes(msgspec.json.encode(seating) + b"\n" + record)
        self.pages: list[WebSocketClientConnection] = []
        self.versions = [0] * PLAYERS  # As each page has been shown.
        self.delays: list[float] = []

    async def _drawn(self, seat: int, version: int) -> float:
        """Return when a page got its picture of `version`. The memory that follows says which it was."""
        drawn = 0.0
        while text := await self.pages[seat].read_message():
            message = json.loads(text)
            drawn = time.perf_counter() if "regions" in message else drawn
            if "memory" in message:
                self.versions[seat] = json.loads(message["memory"]["text"])["screen"]["version"]
                if self.versions[seat] >= version:
                    return drawn
        raise WebSocketClosedError

    async def join(self) -> None:
        self.pages = []
        for seat, token in enumerate(self.tokens):
            request = HTTPRequest(f"ws://127.0.0.1:{self.app.port}/socket", request_timeout=300)
            self.pages.append(await websocket_connect(request))
            arrival = {
                "token": token,
                "arrive": {"address": f"en/join/{self.code}"},
                "screen": {"open": True},
            }
            await self.pages[seat].write_message(json.dumps(arrival))
            await self._drawn(seat, 0)

    async def play(self, wait: float, until: float) -> None:
        due = time.perf_counter() + wait
        while due < until and (version := max(self.versions)) < len(self.script):
            await asyncio.sleep(due - time.perf_counter())
            (seat, action), sent = self.script[version], time.perf_counter()
            try:
                await self.pages[seat].write_message(
                    json.dumps({"screen": {"command": f"play {version} {action}"}})
                )
            except WebSocketClosedError:
                return
            waits = (self._drawn(each, version + 1) for each in range(PLAYERS))
            drawn = await asyncio.gather(*waits, return_exceptions=True)
            if len(times := [each for each in drawn if isinstance(each, float)]) < PLAYERS:
                return
            self.delays.append(max(times) - sent)
            due += PAUSE


async def time_moves(app: MortalApp, tables: list[Table], seconds: float, rng: Random) -> None:
    await asyncio.gather(*(table.join() for table in tables))
    server = psutil.Process(app.process.pid)
    spent, until = sum(server.cpu_times()[:2]), time.perf_counter() + seconds
    await asyncio.gather(*(table.play(rng.uniform(0, PAUSE), until) for table in tables))
    spent, moves = sum(server.cpu_times()[:2]) - spent, sum(len(table.delays) for table in tables)
    for name in ("", *(game[0] for game in GAMES)):
        delays = [1000 * delay for table in tables if name in table.name for delay in table.delays]
        median, late = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        print(f"{name or 'all'}: {len(delays)} moves, median {median:.0f} ms, 95th percentile {late:.0f} ms")
    megabytes = server.memory_info().rss / 1e6
    print(f"Server: {1000 * spent / moves:.0f} ms of processor time a move, and {megabytes:.0f} MB")
    print(f"Load on this computer: {psutil.getloadavg()[0]:.1f}, with {os.cpu_count()} cores")


async def count_losses(app: MortalApp, tables: list[Table], kills: int, rng: Random) -> None:
    lost, before = 0, sum(max(table.versions) for table in tables)
    for kill in range(1, kills + 1):
        playing = asyncio.gather(
            *(table.play(rng.uniform(0, PAUSE), time.perf_counter() + 9) for table in tables)
        )
        await asyncio.sleep(rng.uniform(1, 3))
        app.kill()
        await playing
        shown = [max(table.versions) for table in tables]  # To any one page.
        app.start()
        await asyncio.gather(*(table.join() for table in tables))
        lost += sum(max(0, old - min(table.versions)) for old, table in zip(shown, tables, strict=True))
        print(f"Kill {kill}: {lost} of {sum(shown) - before} moves lost so far")
    for table in tables:
        match, count = Hall(app.tables).find(table.code, "", "").match, max(table.versions)
        assert match and match.game.moves[-count:] == [action for _, action in table.script[:count]]
    print("Each table's file holds the moves that were sent to it.")


async def measure(app: MortalApp, count: int, seconds: float, kills: int) -> None:
    games, rng = [rehearse(*game) for game in GAMES], Random(0)
    codes = map("".join, product(LETTERS, repeat=5))
    app.tables.mkdir(parents=True)
    tables = [Table(app, next(codes), *games[number % len(games)]) for number in range(count)]
    app.start()
    try:
        await time_moves(app, tables, seconds, rng)
        await count_losses(app, tables, kills, rng)
    finally:
        app.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in {"tables": 30, "seconds": 60, "kills": 20}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, suppress(KeyboardInterrupt):
        asyncio.run(measure(MortalApp(Path(home)), given.tables, given.seconds, given.kills))


if __name__ == "__main__":
    main()
