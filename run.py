"""Set up gamecore in .venv, then open the notebooks or run the tests. Needs only Python.

python run.py lab     open the start notebook in JupyterLab
python run.py app     serve lessons, tables and rule books from one page, without notebooks
python run.py test    run the tests, the notebooks and the browser tests
python run.py lint    run ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")

TASKS = {
    "lab": [[PYTHON, "-m", "gamecore.cli", "lab"]],
    "app": [[PYTHON, "-m", "gamecore.cli", "app"]],
    "test": [[PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadscope"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [str(SCRIPTS / "lint-imports"), "--no-logo"],
    ],
}


def call(command: list[str]) -> int:
    environment = {**os.environ, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"}
    process = subprocess.Popen(command, cwd=ROOT, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # The child gets Ctrl+C too, and decides when to stop.
            continue


def install(target: str) -> None:
    """Install into .venv, unless it already holds what the project's files ask for."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "installed.txt"
    if stamp.is_file() and stamp.read_text() in (f"{digest} {target}", f"{digest} .[dev]"):
        return
    print("Installing into .venv. This takes a minute or two, the first time only.", flush=True)
    if call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if call([*pip, "--constraint", "constraints.txt", "--editable", target]):
        sys.exit("The installation failed; pip gives the cause above. Is this computer online?")
    stamp.write_text(f"{digest} {target}")


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what old Pythons meet first
        sys.exit(f"gamecore needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    task, extra = sys.argv[1], sys.argv[2:]
    install(".[app]" if task in ("lab", "app") else ".[dev]")
    failures = [command for command in TASKS[task] if call([*command, *extra])]
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
