import sys
from types import ModuleType

import pytest

from gamecore.registry import GAMES


@pytest.fixture
def race(monkeypatch):
    """Run the cell that defines the game "race", as a notebook would. Return the notebook's variables."""
    notebook = ModuleType("__main__")
    monkeypatch.setitem(GAMES._loaded, "race", None)

    def run(source):
        monkeypatch.setitem(sys.modules, "__main__", notebook)
        exec(source, vars(notebook))
        return vars(notebook)

    return run
