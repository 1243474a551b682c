"""Learn, play and analyse board games in Jupyter, with every move explained by its rule.

>>> import gamecore as gc
>>> game = gc.new_game("thebes", players=3, seed=7)
>>> gc.table(game, bots={1: "random"})
"""

import lazy_loader

import gamecore.widgets.showing as _showing  # noqa: F401 - lets any game show itself in a notebook

__version__ = "1.0.0"

# The names in __init__.pyi are imported on first use: Plotly and ipywidgets take seconds to load.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__ += ["__version__"]
