from functools import partial

import pytest

import gamecore as gc
from gamecore.play.job import Job
from tests.shared.devices import Club


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "tables")


@pytest.fixture(autouse=True)
def hasty_advice(monkeypatch):
    """Advice comes at once, so that the messages do not depend on how often a page polled."""
    monkeypatch.setattr("gamecore.play.adviser.SearchBot", partial(gc.SearchBot, iterations=2))
    monkeypatch.setattr("gamecore.play.adviser.Job", lambda work, abandon, timeout: Job(work, abandon, None))
