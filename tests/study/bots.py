"""Bots that misbehave on cue."""

import os
from pathlib import Path


class Weighted:
    def __init__(self, digging):
        self.digging = digging

    def choose(self, observation, rng):
        actions = observation.legal_actions
        return rng.choices(actions, [self.digging if action.verb == "dig" else 1 for action in actions])[0]


class Interrupting:
    """Plays at random, and notes each game that it begins in `log`. At game `limit` it is Ctrl-C."""

    def __init__(self, log, limit):
        self.log, self.limit, self.has_begun = str(log), limit, False

    def choose(self, observation, rng):
        if not self.has_begun:
            self.has_begun = True
            with Path(self.log).open("a") as log:
                log.write(".")
            if Path(self.log).stat().st_size == self.limit:
                raise KeyboardInterrupt
        return rng.choice(observation.legal_actions)


class Fatal:
    """Plays at random. Once, in the middle of a game, it ends the worker that it runs in, and no other."""

    def __init__(self, folder, parent):
        self.folder, self.parent, self.moves = str(folder), parent, 0

    def choose(self, observation, rng):
        self.moves += 1
        if self.moves == 10 and os.getpid() != self.parent:
            with Path(self.folder, "games").open("a") as log:
                log.write(".")
            if Path(self.folder, "games").stat().st_size > 20:
                try:
                    Path(self.folder, "killed").touch(exist_ok=False)
                except FileExistsError:
                    pass
                else:
                    os.kill(os.getpid(), 9)
        return rng.choice(observation.legal_actions)
