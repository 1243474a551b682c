"""Uses a gamecore that is installed outside the checkout, as its user would: for CI and `check_install`."""

import os
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gamecore.registry import GAMES
from tools.lab import free_port, serving

TITLES = [name for name in GAMES.names() if GAMES.is_installed(name)]  # Not those that a test registers.


@dataclass
class Installation:
    """A virtual environment that is not activated, and its user, who has none of our variables."""

    venv: Path
    home: Path

    def _environment(self) -> dict[str, str]:
        self.home.mkdir(exist_ok=True)
        return {"PATH": os.defpath, "HOME": str(self.home), "LANG": "C.UTF-8"}

    def run(self, program: str, *arguments: str) -> str:
        command, environment = [str(self.venv / "bin" / program), *arguments], self._environment()
        done = subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, encoding="utf-8", check=False
        )
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def bot_game(self, title: str) -> str:
        return self.run("gamecore", "simulate", title, "--games=1", "--bots=heuristic,random", "--workers=1")

    @contextmanager
    def serve(self, command: str) -> Iterator[tuple[str, str]]:
        """Run `gamecore lab` or `gamecore app`, and yield its address and JupyterLab's token."""
        port = free_port()
        server = [str(self.venv / "bin" / "gamecore"), command, "--no-browser", f"--port={port}"]
        with serving(server, port, self._environment() | {"JUPYTER_TOKEN": secrets.token_hex(16)}) as token:
            yield f"http://127.0.0.1:{port}/", token
