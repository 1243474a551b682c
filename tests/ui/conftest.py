import pytest

import gamecore as gc
from tests.ui.screen import Screen


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Return a function that opens a table on a game, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    tables = []

    def open_table(game, **arguments):
        tables.append(gc.table(game, **arguments))
        return Screen(tables[-1])

    yield open_table
    for table in tables:
        table.close()
