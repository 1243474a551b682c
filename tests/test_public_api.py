"""A program written against a release must keep working, so the public surface changes only on purpose."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import gamecore as gc
from tools.public_api import listing

PINNED = Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8").splitlines()
DOCS = "\n".join(page.read_text(encoding="utf-8") for page in Path(__file__).parents[1].glob("docs/*.md"))


def test_the_public_api_is_the_pinned_one():
    found = listing()
    assert [line for line in PINNED if line not in found] == [], "Released programs may rely on these."
    assert [line for line in found if line not in PINNED] == [], "Make these private, or pin them."


def test_the_docs_name_all_that_is_exported():
    exported = {line.partition("(")[0].rpartition(".")[2] for line in PINNED if line.startswith("gamecore.")}
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", DOCS, re.DOTALL))
    assert exported - set(re.findall(r"\w+", code)) == set()


def test_a_name_that_is_not_offered_is_an_attribute_error():
    with pytest.raises(AttributeError, match="'gamecore' has no attribute 'tabel'"):
        gc.tabel  # noqa: B018


def test_the_packages_are_there_after_a_bare_import():
    light = "bots", "maps", "study"
    program = f"import gamecore as gc; print(*[getattr(gc, name).__name__ for name in {light}])"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert run.stdout.split() == [f"gamecore.{name}" for name in light]
