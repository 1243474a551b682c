"""A pipe that is not UTF-8, a folder that is read-only or closed, and an account with no home."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from gamecore.commands import lab
from gamecore.errors import GameError
from tools.lab import free_port, serving

ROOT = Path(__file__).parents[2]
GAMECORE = [sys.executable, "-m", "gamecore.cli"]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Permissions differ elsewhere.")


def unprivileged():
    """Return what to put before a command so that permissions bind it, as they do not bind root."""
    if os.geteuid() != 0:
        return []
    if not shutil.which("setpriv"):
        pytest.skip("Permissions do not bind root, and there is no setpriv to make them.")
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


def run(command, **variables):
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True)


def visit(folder, titles, before=(), prelude="", **variables):
    code = f"{prelude}\nimport runpy; runpy.run_module('tests.install.visit', run_name='__main__')"
    done = run([*before, sys.executable, "-c", code, folder, *titles], **variables)
    assert done.returncode == 0, done.stderr.decode()
    outcomes = json.loads(done.stdout)
    shown = {outcomes.pop(name) for name in list(outcomes) if name.startswith("show")}
    assert shown == {"done"}
    assert {name: text for name, text in outcomes.items() if not text.startswith("refused")} == {}
    return {text for name, text in outcomes.items() if name.startswith("write")}


def test_no_text_file_is_opened_in_the_locales_encoding():
    uses = r"(?:\.read_text|\.write_text|with \S*\bopen)\(.*"
    takes_none = r"archive\.open|tarfile\.open|entry_points"
    found = [
        f"{file.name}: {use}"
        for file in (ROOT / "gamecore").rglob("*.py")
        for use in re.findall(uses, file.read_text("utf-8"))
        if not re.search(rf'encoding=|"utf-8|"[rwax]b"|{takes_none}', use)
    ]
    assert found == []


def test_without_a_home_games_show_and_a_closed_folder_is_named(tmp_path):
    homeless = "import os, pwd; pwd.getpwuid = {}.__getitem__; os.environ.pop('HOME', 0)"
    (closed := tmp_path / "closed").mkdir(mode=0)
    refusals = visit(closed, ["thebes"], unprivileged(), homeless, GAMECORE_HOME="")
    closed.chmod(0o700)
    assert all(str(closed) in text and "Permission denied" in text for text in refusals)


def test_a_windows_pipe_gets_every_letter(tmp_path):
    (roads := tmp_path / "città.csv").write_text("from,to\nForlì,Łódź", encoding="utf-8")
    done = run([*GAMECORE, "map", roads, "--from=Forlì", "--to=Łódź"], PYTHONIOENCODING="cp1252")
    assert "Forlì → Łódź" in done.stdout.decode()


@pytest.mark.parametrize(
    "arguments", [["lab", "--folder={}/copies"], ["map", "thebes", "--export={}/map.csv"]], ids=lambda a: a[0]
)
def test_a_command_names_a_folder_that_it_may_not_use(arguments, tmp_path):
    (closed := tmp_path / "closed").mkdir(mode=0)
    done = run([*unprivileged(), *GAMECORE, *(argument.format(closed) for argument in arguments)])
    closed.chmod(0o700)
    assert re.fullmatch(rf"gamecore: .*{re.escape(str(closed))}.*Permission denied.*\n", done.stderr.decode())


def test_the_copies_leave_a_read_only_clone_for_the_home_folder_if_there_is_one(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(os, "access", lambda path, _: path == tmp_path)
    assert lab._usual_folder() == tmp_path / "gamecore-notebooks"
    monkeypatch.setenv("HOME", str(tmp_path / "absent"))
    with pytest.raises(GameError, match=r"no home folder.*--folder"):
        lab._usual_folder()


def test_lab_serves_an_accented_folder_with_a_read_only_home(tmp_path):
    (home := tmp_path / "home").mkdir(mode=0o500)
    port, folder, token = free_port(), tmp_path / "già qui", secrets.token_hex(16)
    command = [*unprivileged(), *GAMECORE, "lab", "--no-browser", f"--port={port}", f"--folder={folder}"]
    user = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(tmp_path), "JUPYTER_TOKEN": token}
    fetch = build_opener(ProxyHandler({})).open
    with serving(command, port, user):
        (folder / "perché.txt").write_text("così", encoding="utf-8")
        note = json.load(fetch(f"http://127.0.0.1:{port}/api/contents/perch%C3%A9.txt?token={token}"))
    assert (note["content"], list(home.iterdir())) == ("così", [])
