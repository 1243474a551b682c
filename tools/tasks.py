"""What `run.py` does: install into .venv, then run a task there. It imports only the standard library."""

import ast
import hashlib
import os
import subprocess
import sys
from pathlib import Path

from tools.axe import fetch_axe

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
STAMP = VENV / "installed.txt"

TASKS = {
    "lab": [[PYTHON, "-P", "-m", "gamecore.cli", "lab"]],
    "app": [[PYTHON, "-P", "-m", "gamecore.cli", "app"]],
    "site": [[PYTHON, "-P", "-m", "gamecore.cli", "site"]],
    # The order is tests/conftest.py's, slowest first. xdist's own would leave the browser tests till last.
    "test": [[PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadscope", "--no-loadscope-reorder"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [str(SCRIPTS / "lint-imports"), "--no-logo"],
    ],
}

# uv reads none of pip's settings. For each: the variable that tells uv the same, and how it parts a list.
_FOR_UV = {
    "index-url": ("UV_INDEX_URL", " "),
    "extra-index-url": ("UV_EXTRA_INDEX_URL", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "constraint": ("UV_CONSTRAINT", " "),
    "cert": ("SSL_CERT_FILE", " "),
}
_HARMLESS = {
    *("break-system-packages", "cache-dir", "default-timeout", "disable-pip-version-check", "no-cache-dir"),
    *("no-input", "progress-bar", "quiet", "require-virtualenv", "retries", "root-user-action", "timeout"),
}


def call(command: list[str], folder: Path | None = ROOT, **variables: str) -> int:
    environment = {**os.environ, **variables, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"}
    # uv compiles nothing. Without stored bytecode, every kernel would compile pandas and Plotly again.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PYTHONUTF8"] = "1"
    process = subprocess.Popen(command, cwd=folder, env=environment)
    is_interrupted = False
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:  # The child gets Ctrl+C too, and decides when to stop.
            is_interrupted = True
    if is_interrupted and process.returncode:
        sys.exit(130)
    return process.returncode


def uv_settings(pip_config: str) -> dict[str, str] | None:
    """Return variables that make uv fetch from where `pip config list` says; None if only pip can."""
    lines = [line.partition("=") for line in pip_config.splitlines()]
    settings = {
        key.removeprefix(section): value
        for section in ("global.", "install.", ":env:.")  # The later wins.
        for key, _, value in lines
        if key.startswith(section)
    }
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # pip's way: the best version on any index.
    for name, value in settings.items():
        if name in _FOR_UV:
            variable, separator = _FOR_UV[name]
            variables[variable] = separator.join(ast.literal_eval(value).split())
        elif name not in _HARMLESS:
            return None
    variables["UV_CONSTRAINT"] = f"constraints.txt {variables.get('UV_CONSTRAINT', '')}".strip()
    return variables


def _pip_config() -> str:
    listed = subprocess.run([PYTHON, "-m", "pip", "config", "list"], capture_output=True, check=False)
    return listed.stdout.decode(errors="replace")  # If pip cannot read its settings, it will not fetch uv.


def _install_packages(target: str) -> bool:
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    settings = uv_settings(_pip_config())
    if settings is not None and call([*pip, "uv"]) == 0:  # uv takes seconds where pip takes minutes.
        uv = [str(SCRIPTS / "uv"), "pip", "install", "--quiet", "--system-certs", "--python", PYTHON]
        if call([*uv, "--editable", target], ROOT, **settings) == 0:
            return True
        print("Trying again with pip, which is slower.", flush=True)
    return call([*pip, "--editable", target]) == 0


def _link_relatively() -> None:
    """Python 3.11 reads a .pth file in the locale's encoding, so an accent in this path would lose it."""
    packages = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    for link in VENV.glob(f"{packages}/*gamecore.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def install(target: str) -> None:
    """Install into .venv, unless it already holds what the project's files ask for."""
    place = hashlib.sha256(os.fsencode(f"{ROOT} {sys.version_info[:2]}")).hexdigest()
    files = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    recipe = hashlib.sha256(files).hexdigest()
    stamp = STAMP.read_text(encoding="ascii").split() if STAMP.is_file() else []
    # A .venv survives neither a move nor the loss of the Python that made it.
    is_stale = bool(stamp) and (stamp[0] != place or not Path(PYTHON).exists())
    if not is_stale and stamp[1:] in ([recipe, target], [recipe, ".[dev]"]):
        return
    if not os.access(VENV if VENV.exists() else ROOT, os.W_OK):
        sys.exit(f"Cannot install into {VENV}: the folder is read-only. Copy it to a place of your own.")
    print("Installing into .venv. This can take a minute or two, the first time only.", flush=True)
    if call([sys.executable, "-m", "venv", *["--clear"] * is_stale, str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    is_installed = _install_packages(target)
    _link_relatively()
    if not is_installed:
        sys.exit("The installation failed; pip gives the cause above. Is this computer online?")
    STAMP.write_text(f"{place} {recipe} {target}", encoding="ascii")


def run(task: str, arguments: list[str]) -> int:
    if task in ("lab", "app", "site"):
        install(".[app]")
        return call([*TASKS[task][0], *arguments], None)  # --folder is relative to where the player stands.
    install(".[dev]")
    if task == "test":
        fetch_axe(VENV)
    failures = [command for command in TASKS[task] if call([*command, *arguments])]
    return 1 if failures else 0
