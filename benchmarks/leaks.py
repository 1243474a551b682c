"""Whether an hour of clicks leaves anything behind: python -m benchmarks.leaks [GAME ...]"""

import gc as collector
import os
import re
import sys
import tempfile
from html import unescape
from random import Random

import gamecore as gc
from gamecore.hosts.session import Session
from gamecore.play.match import Match
from gamecore.play.storage import FolderStorage
from gamecore.registry import GAMES
from gamecore.screens.screen import Visit
from gamecore.screens.table.screen import TableScreen

CLICKS = 1800  # An hour, at one click every two seconds.


def clicks(name: str) -> None:
    """Press any button on show, the menu's too. Count Python's objects after each new game."""
    match, rng = Match(gc.new_game(name, 4, seed=1), {1: "random"}), Random(1)
    session = Session(TableScreen.playing(Visit(storage=FolderStorage()), match), lambda message: None)
    session.receive({"open": True})
    counts = []
    for number in range(1, CLICKS + 1):
        shown = re.findall(r'data-command="([^"]*)"(?![^>]* disabled)', "".join(session.regions.values()))
        may_think = number % 100 == 0  # Advice takes seconds, so people seldom ask for it.
        offered = [unescape(c) for c in shown if may_think or not c.startswith(("hint", "review"))]
        moves = [command for command in offered if command.startswith("play ")]
        session.receive({"command": rng.choice(rng.choice([offered, moves or offered]))})
        while any("data-poll" in region for region in session.regions.values()):
            session.receive({"poll": True})
        if number % 600 == 0:
            for command in ("form new", "start") * 2:  # Twice, as a table keeps the game before.
                session.receive({"command": command})
            collector.collect()
            counts.append(f"{len(collector.get_objects()):,} after {number}")
    print(f"{name}, objects by clicks: {', '.join(counts)}")
    session.screen.release()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAMECORE_HOME"] = folder
        for name in sys.argv[1:] or GAMES.names():
            clicks(name)


if __name__ == "__main__":
    main()
