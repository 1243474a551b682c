"""`gamecore lab`: open the start notebook, in a working folder of the user's own."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gamecore.commands.jupyter import room_for_jupyter, usable_home
from gamecore.errors import GameError, RecordError
from gamecore.files import is_read_only, write_atomically
from gamecore.messages import language
from gamecore.registry import DATA, START_NOTEBOOKS, is_clone, shipped

LEDGER = ".gamecore-copies.json"  # What was last copied, to tell an old copy from a changed one.
_ADVICE = "Choose another place with --folder."


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_ledger(folder: Path) -> dict[str, str]:
    try:
        ledger = json.loads((folder / LEDGER).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}  # Every existing file then counts as the user's, which loses nothing.
    return ledger if isinstance(ledger, dict) else {}


def _remove_outdated(source: Path, folder: Path, ledger: dict[str, str]) -> None:
    """Remove untouched notebooks that are no longer shipped. Other files stay: changed ones may read them."""
    for copy in [*folder.glob("*.ipynb"), *folder.glob("*/*.ipynb")]:
        name = copy.relative_to(folder).as_posix()
        is_outdated = name in ledger and not (source / name).exists()
        if is_outdated and copy.is_file() and _digest(copy) == ledger[name] and not is_read_only(copy):
            copy.unlink()
            del ledger[name]
            with suppress(OSError):  # It holds something else too.
                copy.parent.rmdir()


def copy_notebooks(source: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date, and return the files left alone because the user changed or locked them."""
    ledger = _read_ledger(folder)
    kept = []
    try:
        for original in sorted(source.rglob("*")):
            relative = original.relative_to(source)
            if original.is_dir() or any(part.startswith(".") for part in relative.parts):
                continue
            name, copy = relative.as_posix(), folder / relative
            present, fresh = _digest(copy) if copy.exists() else None, _digest(original)
            if present not in (None, fresh) and (present != ledger.get(name) or is_read_only(copy)):
                kept.append(name)
                continue
            if present != fresh:
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(copy, original.read_bytes())  # Half a copy would pass for the user's own.
            ledger[name] = fresh
        _remove_outdated(source, folder, ledger)
        write_atomically(folder / LEDGER, json.dumps(ledger, indent=1).encode())
    except (OSError, RecordError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise GameError(f"Cannot copy the notebooks to {folder}: {cause} {_ADVICE}") from error
    return kept


def _usual_folder() -> Path:
    # Also in a clone: JupyterLab saves as you play, and the tests compare the notebooks as committed.
    beside = shipped("notebooks").with_name("my-notebooks")
    if is_clone() and os.access(beside if beside.exists() else beside.parent, os.W_OK):
        return beside
    if home := usable_home():
        return home / "gamecore-notebooks"
    raise GameError(f"There is no home folder that can take your copies of the notebooks. {_ADVICE}")


def open_lab(
    folder: Annotated[Path | None, typer.Option(help="Where your copies of the notebooks live.")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port, at 127.0.0.1.")] = None,
    lang: Annotated[str, typer.Option(help="The language of the course: en or it.")] = "en",
) -> None:
    """Open the start notebook in JupyterLab. Notebooks that you have changed are never replaced."""
    start = START_NOTEBOOKS[language(lang)]
    folder = Path(os.path.expanduser(folder or _usual_folder())).resolve()  # noqa: PTH111 - it never raises
    for name in copy_notebooks(shipped("notebooks"), folder):
        typer.echo(f"Kept your {name}. Rename or delete it to get a fresh copy.")
    typer.echo(f"Your notebooks are in {folder}")
    if not usable_home():
        os.environ.setdefault("GAMECORE_HOME", str(folder / ".gamecore"))
    # Only a setting stops JupyterLab's question about news, which covers the table's buttons.
    settings = [os.getenv("JUPYTER_CONFIG_PATH"), str(DATA / "lab")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))

    arguments = [
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{start}",
        # JupyterLab would otherwise offer news, updates and extensions from the network.
        *("--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
        "--LabApp.extension_manager=readonly",
    ]
    if not browser:
        arguments.append("--no-browser")
    if port is not None:
        arguments.append(f"--port={port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in most containers.
        arguments.append("--allow-root")
    with room_for_jupyter():
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
