"""Another checkout, such as an earlier release, and its bots, which run in a process of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

from gamecore.bots import Observation
from gamecore.engine import Action
from gamecore.engine.positions import write_position

_SERVER = """
import json, sys
from random import Random
import gamecore as gc
from gamecore.bots import Observation, find_bot

for line in sys.stdin:
    name, position, seed = json.loads(line)
    observation = Observation(gc.new_game(name, position=position).state)
    print(find_bot(name, sys.argv[1]).choose(observation, Random(seed)), flush=True)
"""


def checked_out(release: str, folder: Path) -> Path:
    """Return the folder of a release, which is a folder already or a git revision to put in `folder`."""
    if Path(release).is_dir():
        return Path(release).resolve()
    archive = subprocess.run(
        ["git", "archive", release], cwd=Path(__file__).parent.parent, check=True, stdout=subprocess.PIPE
    )
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


class OtherCheckout:
    """It must know the position's cards and steps. Its process ends with this one."""

    def __init__(self, folder: Path, bot: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _SERVER, bot],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def choose(self, observation: Observation, rng: Random) -> Action:
        if len(observation.legal_actions) == 1:
            return observation.legal_actions[0]
        assert self._process.stdin and self._process.stdout
        state = observation.sample(rng)
        question = state.name, write_position(state), rng.getrandbits(32)
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return Action(self._process.stdout.readline())
