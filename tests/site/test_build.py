"""Fetching the site's packages, and its folder. tests/browser/test_site.py builds and uses the real one."""

import hashlib
import re

import pytest

from gamecore.errors import GameError
from gamecore.site.build import build_site, write_release
from gamecore.site.packages import fetch

PINS = {"pyodide-1.2.3.tgz": hashlib.sha256(b"sound").hexdigest()}


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Return a function that makes the only program on the path an npm with that script."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(script):
        (folder / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "npm").chmod(0o755)

    return install


def sending(text):
    return f'[ "$3" = pyodide@1.2.3 ] && printf {text} > pyodide-1.2.3.tgz'


def test_a_missing_tool_is_explained(npm, tmp_path):
    with pytest.raises(GameError, match=r"needs npm, to fetch pyodide@1\.2\.3\. Install Node\.js"):
        fetch(tmp_path / "cache", PINS)


def test_a_client_that_fails_is_quoted(npm, tmp_path):
    npm("echo no network >&2; exit 1")
    with pytest.raises(GameError, match=r"(?s)npm could not fetch.*no network"):
        fetch(tmp_path / "cache", PINS)


def test_a_package_with_another_checksum_is_refused_and_not_kept(npm, tmp_path):
    npm(sending("other"))
    with pytest.raises(GameError, match="checksum"):
        fetch(tmp_path / "cache", PINS)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_package_is_fetched_once_and_again_if_damaged(npm, tmp_path):
    npm(sending("sound"))
    file = fetch(tmp_path / "cache", PINS)["pyodide"]
    npm("exit 1")
    assert fetch(tmp_path / "cache", PINS) == {"pyodide": file}
    file.write_bytes(b"sou")
    npm(sending("sound"))
    assert fetch(tmp_path / "cache", PINS)["pyodide"].read_bytes() == b"sound"


def test_somebody_elses_folder_is_left_alone(npm, tmp_path):
    (folder := tmp_path / "mine" / "app").mkdir(parents=True)
    (folder.parent / "sw.js").write_text("// Another site's.")
    with pytest.raises(GameError, match="holds other files"):
        build_site(folder.parent)
    assert folder.is_dir()


def test_a_release_replaces_the_last_and_keeps_the_owners_files(tmp_path, monkeypatch):
    write_release(tmp_path, {"index.html": b"$release", "app/a-1.js": b"1"})
    first = (tmp_path / "index.html").read_text()
    (tmp_path / "CNAME").write_text("games.example")
    files = {"index.html": b"$release", "app/a-2.js": b"2"}
    monkeypatch.setattr("gamecore.site.build.site_files", lambda cache: files)
    build_site(tmp_path)
    assert {file.name for file in tmp_path.rglob("*.*")} == {"index.html", "sw.js", "a-2.js"}
    assert (tmp_path / "CNAME").exists()
    release = re.search(r'RELEASE = "(\w+)"', (tmp_path / "sw.js").read_text())[1]
    assert (tmp_path / "index.html").read_text().startswith(release) and not first.startswith(release)
