"""Light, unclickable pictures of a map: `draw`, `heat_map` and `save_page`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamecore.errors import MapError
from gamecore.files import WEB_PAGE
from gamecore.maps.loading import as_map
from gamecore.maps.names import find_places
from gamecore.maps.network import Kinds, Network, Result
from gamecore.maps.reports import Report
from gamecore.maps.routes import cost_rows
from gamecore.maps.starts import Fairness, judge, marked_starts, numeric_columns
from gamecore.maps.writing import write_file
from gamecore.screens.atlas.figures import MOST_ROWS, answer_figure, heat_figure, heat_places, network_of
from gamecore.screens.atlas.page import page
from gamecore.screens.atlas.wording import MapWords
from gamecore.screens.figure import Figure as PlainFigure
from gamecore.screens.markup import tag

if TYPE_CHECKING:
    import plotly.graph_objects as go


def _plotly(figure: PlainFigure, lang: str) -> "go.Figure":
    import numpy as np
    import plotly.graph_objects as go  # Only here, since `gc.atlas` also holds the explorer.

    from gamecore.charts.template import NAME, separators

    # Plotly stores arrays in binary, where a saved notebook would give each number a line.
    for trace in figure["data"]:
        if trace["type"] == "scatter" and len(trace["x"]) > 5:
            trace |= {axis: np.array(trace[axis], dtype="float32") for axis in "xy"}
            if isinstance(sizes := trace.get("marker", {}).get("size"), list):
                trace["marker"]["size"] = np.array(sizes).round().astype("uint16")
    return go.Figure(figure["data"], figure["layout"] | {"template": NAME, "separators": separators(lang)})


def draw(
    graph: Any, show: Any = None, *more: Any, title: str = "", step: int | None = None, lang: str = "en"
) -> "go.Figure":
    """Return a picture of a map, with `show` on it and any `more` over that.

    Each is an answer from `gc.maps`, or what NetworkX returns: places, edges, a subgraph or tree, groups
    of places, or values by place or by edge. `step` shows a search after that many steps.
    """
    shows = [show, *more]
    figure = answer_figure(as_map(graph), shows, lang, title=str(title or ""), step=step, is_light=True)
    return _plotly(figure, lang)


def heat_map(
    graph: Any, kinds: Kinds = None, *, places: object = None, lang: str = "en", **modifiers: bool
) -> "go.Figure":
    """Return the cost of every trip, from row to column. Past 200 places it shows a sample, and says so."""
    network = Network(graph, kinds, (), modifiers)
    chosen = heat_places(network) if places is None else find_places(network.graph, places)
    if len(chosen) > MOST_ROWS:
        raise MapError(f"A heat map shows at most {MOST_ROWS} places, not {len(chosen)}.")
    return _plotly(
        heat_figure(network, chosen, cost_rows(network, chosen), MapWords(network.graph, lang)), lang
    )


def save_page(graph: Any, path: str | os.PathLike[str], show: Any = None, *, lang: str = "en") -> None:
    """Write a page of a map, with `show` drawn on it as `draw` would. `gc.maps.load` reads the page back.

    If `show` is an answer, the whole page uses its modifiers, kinds and changes.
    """
    graph = as_map(graph)
    picture, words = answer_figure(graph, [show], lang), MapWords(graph, lang)
    network = network_of(graph, show) or Network(graph)
    starts = None
    if not isinstance(show, Fairness) and len(marked := marked_starts(network.graph)) > 1:
        worth = network.guide.worth
        starts = judge(network, marked, worth if worth in numeric_columns(network.graph) else None)
    is_said_above = isinstance(show, Result) and not isinstance(show, Report)  # Every page has a report.
    said = tag("p", show.finding(words.lang)) if is_said_above else None
    title = words.get("atlas.title", Path(path).stem)
    report = show if isinstance(show, Report) else Report(network)
    write_file(path, page(graph, title, report, picture, (said, None), starts, words), *WEB_PAGE)
