"""Pictures of maps: figures, a page to send, and the explorer."""

from dataclasses import fields
from typing import Any

from gamecore.charts.maps import draw, heat_map, save_page
from gamecore.errors import GameError, unknown
from gamecore.hosts.notebook import ScreenWidget, notebook_visit
from gamecore.maps.names import Map
from gamecore.maps.reading.model import Options
from gamecore.screens.atlas.screen import AtlasScreen

__all__ = ["draw", "explore", "heat_map", "save_page"]


class Explorer(ScreenWidget[AtlasScreen]):
    """Asks the questions of `gc.maps` by clicks."""

    @property
    def graph(self) -> Map:
        """The map on show, with any changes."""
        return self.screen.desk.graph


def explore(
    graph: Any = None,
    *,
    lang: str = "en",
    tab: str = "route",
    pick: object = (),
    places: Any = None,
    **options: Any,
) -> Explorer:
    """Return a widget that explores a graph, or anything that `gc.maps.load` takes with its arguments.

    Without a map it asks for one. It opens on `tab`, as if the places in `pick` had been clicked.
    """
    known = [option.name for option in fields(Options)]
    for option in options.keys() - known:
        raise GameError(unknown("argument", option, [*known, "lang", "tab", "pick", "places"]))
    visit = notebook_visit(lang)
    return Explorer(AtlasScreen(visit, graph, tab=tab, pick=pick, places=places, options=Options(**options)))
