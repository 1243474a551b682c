"""Fetches the packages of packages.txt with npm and pip, checks them, and keeps them for the next build."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from gamecore.errors import GameError

_LINES = Path(__file__).with_name("packages.txt").read_text(encoding="utf-8").splitlines()
PINS = {name: checksum for checksum, name in map(str.split, _LINES[1:])}
_GET_NODE = "Install Node.js 18 or later, with npm: on Debian or Ubuntu, `sudo apt install npm`."
_ADVICE = {"node": _GET_NODE, "npm": _GET_NODE, "pip": "Install it with `python -m ensurepip`."}


def run_tool(tool: str, *arguments: str, cwd: str | Path, purpose: str) -> None:
    if tool == "pip" and find_spec("pip"):
        command = [sys.executable, "-m", "pip"]
    elif path := shutil.which(tool):
        command = [path]
    else:
        raise GameError(f"Building the site needs {tool}, to {purpose}. {_ADVICE[tool]}")
    done = subprocess.run([*command, *arguments], cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise GameError(f"{tool} could not {purpose}. It said:\n{done.stderr.strip()[-1500:]}")


def _download(names: list[str], folder: str) -> None:
    wheels = [name.removesuffix(".whl").split("-") for name in names if name.endswith(".whl")]
    for name in names:
        if name.endswith(".tgz"):
            wanted = "@".join(name.removesuffix(".tgz").rsplit("-", 1))
            run_tool("npm", "pack", "--loglevel=error", wanted, cwd=folder, purpose=f"fetch {wanted}")
    # By platform, or pip would choose among a package's wheels for itself.
    for platform in sorted({wheel[-1] for wheel in wheels}):
        options = ["--no-deps", "--only-binary=:all:", "--python-version=3.14"]
        options += [f"--platform={tag}" for tag in platform.split(".")]
        pinned = [f"{name}=={version}" for name, version, *_, own in wheels if own == platform]
        run_tool("pip", "download", *options, *pinned, cwd=folder, purpose=f"fetch {', '.join(pinned)}")


def _is_sound(file: Path, checksum: str) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == checksum


def fetch(cache: Path, pins: Mapping[str, str] = PINS) -> dict[str, Path]:
    """Return each package's file, by the package's name."""
    cache.mkdir(parents=True, exist_ok=True)
    lacking = [name for name, checksum in pins.items() if not _is_sound(cache / name, checksum)]
    with TemporaryDirectory(dir=cache) as folder:
        _download(lacking, folder)
        for name in lacking:
            if not _is_sound(file := Path(folder, name), pins[name]):
                raise GameError(f"The registry did not send {name} with the checksum {pins[name]}.")
            file.replace(cache / name)
    return {name.partition("-")[0]: cache / name for name in pins}
