"""A chart of averages with their confidence intervals."""

import math
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from gamecore.charts.card import chart
from gamecore.engine.words import Words, capitalised
from gamecore.errors import GameError
from gamecore.messages import LANGUAGES
from gamecore.screens.theme import CARD, GO, INK, MUTED, RED
from gamecore.study.estimates import study_words
from gamecore.study.intervals import MEASURE, REFERENCE, written

_NAMED = ("won", "lead", "score", "mean", "rating")
# Shape and fill say the same as colour does.
_MARKS = {
    "higher": (GO, "circle"),
    "lower": (RED, "diamond"),
    "unclear": (MUTED, "circle-open"),
    "few": (MUTED, "x-thin"),
    "": (GO, "circle"),
}


def _trace(rows: Any, verdict: str, words: Words) -> dict[str, Any]:
    colour, symbol = _MARKS[verdict]

    def reach(lengths: Any) -> list[float | None]:
        return [round(float(length), 4) if math.isfinite(length) else None for length in lengths]

    return {
        "type": "scatter",
        "mode": "markers",
        "name": words(f"legend.{verdict}") if verdict else "",
        "x": reach(rows["mean"]),
        "y": rows.index.tolist(),
        "error_x": {
            "array": reach(rows["high"] - rows["mean"]),
            "arrayminus": reach(rows["mean"] - rows["low"]),
            "color": colour,
            "thickness": 2.5,
            "width": 5,
        },
        "marker": {"color": colour, "symbol": symbol, "size": 12, "line": {"width": 2, "color": colour}},
        "text": [words("{n:games}", n=int(games)) for games in rows["games"]],
        "hovertemplate": "%{text}<extra></extra>",
    }


def interval_chart(table: pd.DataFrame, title: str = "", *, lang: str = "en") -> go.Figure:
    """Return a dot and a 95% interval for each row of `gc.study.summary` or `gc.study.compare`.

    It also draws the tables of `gc.study.effects` and `gc.tournament`.
    """
    if isinstance(table, pd.DataFrame) and {"bot", "rating"} <= set(table):
        table = table.set_index("bot").rename(columns={"rating": "mean"})
    elif isinstance(table, pd.DataFrame) and {"name", "mean", "use"} <= set(table):
        table = table.dropna(subset="mean").set_index("name")
    if not isinstance(table, pd.DataFrame) or table.empty or {"games", "mean", "low", "high"} - set(table):
        raise GameError("An interval chart shows the rows of gc.study.summary or gc.study.compare.")
    words, rows = study_words(lang), table.reset_index(drop=True)
    of = table.attrs.get(MEASURE, "mean")  # Joining tables of different measures drops their attrs.
    reference = table.attrs.get(REFERENCE, 0.0 if "changed" in table else None)
    measure = words(f"measure.{of}") if of in _NAMED else of.replace("_", " ")
    if "changed" in table:
        measure = words("measure.change", measure=measure)
    elif "use" in table:
        measure = words("measure.with_use", measure=measure)
    kinds = {study_words(each)(f"verdict.{kind}"): kind for each in LANGUAGES for kind in _MARKS}
    verdicts = rows["verdict"].map(kinds).fillna("") if "verdict" in rows else pd.Series("", rows.index)
    traces = [_trace(rows[verdicts == kind], kind, words) for kind in _MARKS if (verdicts == kind).any()]
    ticks = {"tickvals": rows.index.tolist(), "range": [len(rows) - 0.4, -0.6], "showgrid": False}
    labels = [f"{escape(capitalised(str(label)))}  " for label in table.index]
    figures = [f" <b>{mean}</b>  {ends}".replace("-", "−") for mean, ends in written(table, words)]
    figure = chart(
        [*traces, {"type": "scatter", "x": [], "y": [], "yaxis": "y2", "showlegend": False}],
        escape(str(title)),
        escape(words("interval.axis", measure=capitalised(measure))),
        xaxis={"tickformat": "~%" if of == "won" else "~r", "showgrid": True},
        yaxis=ticks | {"ticktext": labels},
        yaxis2=ticks
        | {"ticktext": figures, "overlaying": "y", "side": "right"}
        | {"automargin": True, "zeroline": False, "fixedrange": True},
        lang=lang,
        height=200 + 34 * len(rows),
        margin={"t": 100, "b": 66},
        showlegend="verdict" in table,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "bgcolor": CARD},
    )
    if reference is not None:
        figure.add_vline(round(reference, 4), line={"color": INK, "dash": "dash", "width": 1})
    return figure
