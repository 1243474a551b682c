"""run.py, environment.yml, the workflow and the advice on extras, against pyproject.toml."""

import ast
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gamecore.study import extras
from tools import chromium, tasks

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
PYTHONS = re.findall(r"Python :: (3\.\d+)", " ".join(PROJECT["classifiers"]))


def specified(requirements):
    return {canonicalize_name(need.name): need.specifier for need in map(Requirement, requirements)}


def test_conda_gets_the_same_packages_and_binder_a_supported_python():
    recipe = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    python, *packages, pip = recipe["dependencies"]
    assert re.fullmatch(r"python=(3\.\d+)", python)[1] in PYTHONS
    export = (f"python-{package}" for package in EXTRAS["export"])  # conda-forge's name for Kaleido.
    *from_pip, project = pip["pip"]
    assert {*packages, *from_pip} == {*PROJECT["dependencies"], *export, "nbval>=0.11", "pytest", "pip"}
    assert (project, recipe["channels"]) == ("-e .", ["conda-forge", "nodefaults"])


def test_every_package_is_pinned_within_its_range():
    pins = re.findall(r"^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE)
    installed = EXTRAS.keys() - {"benchmarks", "train"}  # run.py never installs those.
    wanted = PROJECT["dependencies"] + [n for name in installed for n in EXTRAS[name]]
    for name, versions in specified(wanted).items():
        pinned = [version for pin, version in pins if pin == name]
        assert name == "gamecore" or (pinned and all(version in versions for version in pinned)), name


def test_the_workflow_runs_the_oldest_and_the_newest_python():
    workflow = yaml.safe_load((ROOT / ".github/workflows/ci.yml").read_text("utf-8"))
    versions = workflow["jobs"]["test"]["strategy"]["matrix"]["python"]
    assert (versions[0], versions[-1]) == (PYTHONS[0], PYTHONS[-1])
    assert PROJECT["requires-python"] == f">={PYTHONS[0]}"


def test_an_old_python_can_read_run_py_and_is_told_what_is_needed():
    source = (ROOT / "run.py").read_text("utf-8")
    assert not any(isinstance(node, ast.JoinedStr | ast.FunctionDef) for node in ast.walk(ast.parse(source)))
    code = f"import sys; sys.version_info, sys.version = (3, 10), '3.10.4 (main)'; exec({source!r})"
    done = subprocess.run([sys.executable, "-c", code, "lab"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "gamecore needs Python 3.11 or later; this is 3.10.4.\n")


def test_uv_is_sent_where_pip_would_go():
    settings = tasks.uv_settings(
        ":env:.index-url='https://first.example/simple?a=b'\n"
        "global.index-url='https://overruled.example/simple'\n"
        "global.extra-index-url='\\nhttps://a.example\\nhttps://b.example'\n"
        "global.timeout='60'\n"
        "install.find-links='/wheels /more'\n"
        "install.constraint='/site.txt'\n"
        "download.index-url='https://irrelevant.example'\n"
    )
    assert settings == {
        "UV_INDEX_URL": "https://first.example/simple?a=b",
        "UV_EXTRA_INDEX_URL": "https://a.example https://b.example",
        "UV_FIND_LINKS": "/wheels,/more",
        "UV_CONSTRAINT": "constraints.txt /site.txt",
        "UV_INDEX_STRATEGY": "unsafe-best-match",
    }


@pytest.mark.parametrize("setting", ["global.no-index='1'", ":env:.proxy='http://proxy.example'"])
def test_a_setting_that_uv_would_ignore_leaves_the_work_to_pip(setting):
    assert tasks.uv_settings(setting) is None


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """An empty clone. Commands are noted, not run, and fail if they hold a word of `failing`."""
    calls, failing, python = [], set(), tmp_path / ".venv" / "python"

    def call(command, *_, **__):
        calls.append(" ".join(Path(word).name for word in command))
        python.parent.mkdir(exist_ok=True)
        python.touch()
        return any(word in calls[-1] for word in failing)

    places = {"ROOT": tmp_path, "VENV": python.parent, "PYTHON": str(python), "STAMP": python.with_name("s")}
    for name, value in (places | {"call": call, "_pip_config": lambda: ""}).items():
        monkeypatch.setattr(tasks, name, value)
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_bytes(b"first")
    return calls, failing


def test_run_py_installs_again_only_when_it_must(clone, tmp_path):
    def installs(target):
        clone[0].clear()
        tasks.install(target)
        return "afresh" if "--clear" in " ".join(clone[0]) else bool(clone[0])

    assert [installs(f".[{extra}]") for extra in ("app", "app", "dev", "app")] == [True, False, True, False]
    (tmp_path / "constraints.txt").write_bytes(b"second")
    assert installs(".[dev]") is True
    Path(tasks.PYTHON).unlink()
    assert installs(".[dev]") == "afresh"


def test_pip_takes_over_from_uv_and_a_failure_is_not_remembered_as_done(clone):
    calls, failing = clone
    failing.add("--editable")
    with pytest.raises(SystemExit, match="The installation failed"):
        tasks.install(".[app]")
    calls.clear()
    failing.clear()
    failing.add("uv pip")
    tasks.install(".[app]")
    assert [call.split()[0] for call in calls if "--editable" in call] == ["uv", "python"]


@pytest.mark.parametrize("extra", ["dask", "openspiel", "parquet", "pettingzoo"])
def test_each_way_to_install_an_extra_gives_this_python_its_packages(extra, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/Niccolò's games/python")
    with pytest.raises(extras.MissingExtra) as missing:
        extras.require("gamecore.absent", extra, "This")
    commands = [shlex.split(line.partition(": ")[2]) for line in str(missing.value).splitlines()[1:4]]
    starts = [
        [sys.executable, "-m", "pip", "install"],
        ["%pip", "install"],
        ["uv", "pip", "install", "--python", sys.executable],
    ]
    for words, start in zip(commands, starts, strict=True):
        assert words[: len(start)] == start and specified(words[len(start) :]) == specified(EXTRAS[extra])


def test_a_browser_is_found_where_the_advice_puts_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setattr(chromium, "_USUAL", ())
    find = chromium.find_chromium.__wrapped__
    assert find() is None
    advised = [sys.executable, "-m", "playwright", "install", "chromium"]
    assert shlex.join(advised) in chromium.GET_CHROMIUM
    plan = subprocess.check_output([*advised, "--dry-run"], text=True)
    monkeypatch.setattr(
        chromium.shutil, "which", lambda path: path if tmp_path in Path(path).parents else None
    )
    assert Path(find()).is_relative_to(re.search(r"Install location: +(.+)", plan)[1])
