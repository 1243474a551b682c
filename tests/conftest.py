import gc
import logging
import os
import tempfile
import uuid

import pytest
from hypothesis import settings

from tests.toolkits import HAS_TOOLKITS
from tools.chromium import GET_CHROMIUM, find_chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

collect_ignore = [] if HAS_TOOLKITS else ["study/test_toolkits.py"]

# A worker takes a module at a time, so a slow one that started last would leave the other core idle.
SLOWEST_FIRST = (
    *("tests/ui/test_table.py", "tests/engine/test_contract.py", "tests/browser/"),
    *("tests/teaching/test_courses.py", "tests/civilization/test_contract.py", "tests/install/"),
    *("tests/ui/", "tests/study/", "tests/agricola/test_contract.py", "tests/rulebook/", "notebooks/"),
)


def pytest_configure(config):
    """Give a home to what `own_home` does not reach: notebooks' kernels, and fixtures of a wider scope."""
    gc.set_threshold(50_000)  # Or much of the time goes on sweeping thousands of collected tests.
    folder, patch = tempfile.TemporaryDirectory(prefix="gamecore-home-"), pytest.MonkeyPatch()
    patch.setenv("GAMECORE_HOME", folder.name)
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


def pytest_terminal_summary(terminalreporter):
    if not HAS_TOOLKITS:
        terminalreporter.write_line("Not tested: OpenSpiel and PettingZoo have no package for this Python.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOWEST_FIRST])


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not find_chromium():
        if os.environ.get("CI"):
            pytest.fail(f"CI must run the browser tests. {GET_CHROMIUM}", pytrace=False)
        pytest.skip(f"The browser tests need a browser. {GET_CHROMIUM}")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep what the product remembers, such as a learner's progress, out of the developer's home."""
    monkeypatch.setenv("GAMECORE_HOME", str(tmp_path_factory.getbasetemp() / f"home-{uuid.uuid4().hex}"))


@pytest.fixture(autouse=True)
def callback_faults():
    """Fail any test during which a widget's callback raised. A test that expects one empties the list."""
    faults = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: faults.append(record.exc_info[1])
    logging.getLogger("gamecore.screens").addHandler(handler)
    yield faults
    logging.getLogger("gamecore.screens").removeHandler(handler)
    if faults:
        raise faults[0]
