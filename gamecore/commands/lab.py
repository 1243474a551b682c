"""`gamecore lab`: open the start notebook, in a working folder of the user's own."""

import hashlib
import json
import os
from pathlib import Path
from typing import Annotated

import typer

from gamecore.errors import GameError
from gamecore.registry import is_clone, shipped

START = "start_here.ipynb"
LEDGER = ".gamecore-copies.json"  # What was last copied, to tell an old copy from a changed one.


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_ledger(folder: Path) -> dict[str, str]:
    try:
        ledger = json.loads((folder / LEDGER).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}  # Every existing file then counts as the user's, which loses nothing.
    return ledger if isinstance(ledger, dict) else {}


def copy_notebooks(source: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date, and return the files left alone because the user changed them."""
    ledger = _read_ledger(folder)
    kept = []
    try:
        for original in sorted(source.rglob("*")):
            relative = original.relative_to(source)
            if original.is_dir() or any(part.startswith(".") for part in relative.parts):
                continue
            name, copy = relative.as_posix(), folder / relative
            if copy.exists() and _digest(copy) not in (ledger.get(name), _digest(original)):
                kept.append(name)
                continue
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(original.read_bytes())
            ledger[name] = _digest(copy)
        (folder / LEDGER).write_text(json.dumps(ledger, indent=1), encoding="utf-8")
    except OSError as error:
        raise GameError(
            f"Cannot copy the notebooks to {folder}: {error.strerror}. Choose another place with --folder."
        ) from error
    return kept


def open_lab(
    folder: Annotated[Path | None, typer.Option(help="Where your copies of the notebooks live.")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    port: Annotated[int | None, typer.Option(help="The port to serve on, at 127.0.0.1.")] = None,
) -> None:
    """Open the start notebook in JupyterLab. Notebooks that you have changed are never replaced."""
    source = shipped("notebooks")
    # Also in a clone: JupyterLab saves as you play, and the tests compare the notebooks as committed.
    usual = source.with_name("my-notebooks") if is_clone() else Path.home() / "gamecore-notebooks"
    folder = (folder or usual).expanduser().resolve()
    for name in copy_notebooks(source, folder):
        typer.echo(f"Kept your {name}. Rename or delete it to get a fresh copy.")
    typer.echo(f"Your notebooks are in {folder}")

    from jupyterlab.labapp import LabApp

    arguments = [
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{START}",
    ]
    if not browser:
        arguments.append("--no-browser")
    if port is not None:
        arguments.append(f"--port={port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in most containers.
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
