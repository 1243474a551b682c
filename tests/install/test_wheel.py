"""The wheel, built from the source archive and installed with no network and no checkout on the path."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from email import message_from_bytes
from importlib.metadata import distribution
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement
from trove_classifiers import classifiers

import gamecore as gc
from gamecore.study.extras import NEWEST_PYTHON
from tools.installed import TITLES, Installation

ROOT = Path(__file__).parents[2]
PLACES = {"gamecore": "gamecore", "data": "gamecore/_data", "notebooks": "gamecore/_notebooks"}
ABOUT = f"gamecore-{gc.__version__}.dist-info"
NOTIFICATIONS = "@jupyterlab/apputils-extension:notification"
fetch = build_opener(ProxyHandler({})).open

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The environment is made of symbolic links.")


def build(kind, source, folder):
    command = [sys.executable, "-m", "hatchling", "build", "--target", kind, "--directory", folder / kind]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next((folder / kind).iterdir())


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    with tarfile.open(build("sdist", ROOT, folder)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # New in Python 3.11.4.
        archive.extractall(folder)
    return build("wheel", folder / f"gamecore-{gc.__version__}", folder)


def needed_by(name, extras, found):
    for need in map(Requirement, distribution(name).requires or ()):
        applies = not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in ("", *extras))
        if applies and (need.name, frozenset(need.extras)) not in found:
            found.add((need.name, frozenset(need.extras)))
            needed_by(need.name, need.extras, found)
    return {name for name, _ in found}


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Only the packages that gamecore[app] declares are linked in, so an undeclared one is missed."""
    folder = tmp_path_factory.mktemp("user") / "Niccolò's games"
    prefix = folder / "my venv"
    venv.create(prefix, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    for needed in map(distribution, needed_by("gamecore", ["app"], set())):
        for top in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
            if (packages / top).exists():
                continue
            if top.endswith(".dist-info"):  # uv overlooks a linked one.
                shutil.copytree(needed.locate_file(top), packages / top, copy_function=os.symlink)
            else:
                (packages / top).symlink_to(needed.locate_file(top))
    for shared in ("etc", "share"):  # JupyterLab's own pages and extensions.
        (prefix / shared).symlink_to(Path(sys.prefix, shared))
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-cache", "--no-config"]
    subprocess.run([*install, "--python", prefix, f"{wheel}[app]"], check=True)
    return Installation(prefix, folder / "home è")


def test_it_holds_every_file_of_the_package_the_data_and_the_notebooks_and_nothing_else(wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if not name.startswith(ABOUT)}
    kinds = {
        "gamecore": "py pyi js mjs css html png txt typed",
        "data": "csv toml json npz txt md svg webp woff2",
        "notebooks": "ipynb csv txt svg",  # Any JSON but thebes_game is somebody's saved game.
    }
    expected = {
        f"{place}/{file.relative_to(ROOT / folder).as_posix()}"
        for folder, place in PLACES.items()
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and not re.search(r"/\.|__pycache__", f"/{file.relative_to(ROOT).as_posix()}")
        if file.suffix[1:] in kinds[folder].split() or file.stem == "thebes_game"
    }
    assert names == expected
    assert {"gamecore/py.typed", "gamecore/_notebooks/start_here.ipynb"} <= names
    assert all(f"gamecore/_data/{title}/rules.csv" in names for title in TITLES)


def test_it_states_its_version_licence_and_true_classifiers(wheel):
    with zipfile.ZipFile(wheel) as archive:
        about = message_from_bytes(archive.read(f"{ABOUT}/METADATA"))
        assert archive.read(f"{ABOUT}/licenses/LICENSE") == (ROOT / "LICENSE").read_bytes()
    assert (about["Version"], about["License-Expression"]) == (gc.__version__, "MIT")
    assert set(about.get_all("Classifier")) <= classifiers


@pytest.mark.parametrize(("extra", "package"), [("openspiel", "open-spiel"), ("pettingzoo", "pettingzoo")])
def test_developers_get_a_toolkit_on_just_the_pythons_that_have_it(wheel, extra, package):
    about = message_from_bytes(zipfile.ZipFile(wheel).read(f"{ABOUT}/METADATA"))
    markers = [
        need.marker for need in map(Requirement, about.get_all("Requires-Dist")) if need.name == package
    ]
    _, newest = NEWEST_PYTHON[extra]
    for minor, expected in ((newest, True), (newest + 1, False)):
        developer = {"extra": "dev", "python_version": f"3.{minor}"}
        assert any(marker.evaluate(developer) for marker in markers) == expected


def test_the_installation_sees_neither_the_checkout_nor_the_developers_packages(installed):
    code = "import gamecore, importlib.util as u; print(gamecore.__file__, u.find_spec('pytest'), sep='\\n')"
    package, tester = installed.run("python", "-c", code).splitlines()
    assert (Path(package).is_relative_to(installed.venv), tester) == (True, "None")
    assert installed.run("gamecore", "--version") == f"gamecore {gc.__version__}\n"


@pytest.mark.parametrize("title", TITLES)
def test_bots_finish_a_game(installed, title):
    shares = re.findall(r"^(?:heuristic|random) +([\d.]+)%", installed.bot_game(title), re.MULTILINE)
    assert (len(shares), sum(map(float, shares))) == (2, 100)


def test_lab_opens_a_copy_of_the_start_notebook_with_the_widgets_extensions(installed):
    with installed.serve("lab") as (server, token):
        page = fetch(f"{server}?token={token}")
        assert "/lab/tree/start_here.ipynb" in page.url
        html = fetch(f"{server}lab?token={token}").read().decode()
        notebook = json.load(fetch(f"{server}api/contents/start_here.ipynb?token={token}"))
        news = json.load(fetch(f"{server}lab/api/settings/{NOTIFICATIONS}?token={token}"))
    assert news["schema"]["properties"]["fetchNews"]["default"] == "false"
    assert all(extension in html for extension in ("anywidget", "@jupyter-widgets/jupyterlab-manager"))
    assert notebook["writable"] and notebook["content"]["cells"]
    assert (installed.home / "gamecore-notebooks" / "start_here.ipynb").is_file()


def test_the_app_runs_its_page(installed):
    with installed.serve("app") as (server, _):
        html = fetch(server).read().decode()
    assert "function connect(" in html and "Preparo il tavolo" in html
