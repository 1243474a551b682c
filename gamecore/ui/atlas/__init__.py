"""Pictures of maps: figures, a page to send, and the explorer."""

from gamecore.ui.atlas.explorer import explore
from gamecore.ui.atlas.figures import draw, heat_map
from gamecore.ui.atlas.page import save_page

__all__ = ["draw", "explore", "heat_map", "save_page"]
