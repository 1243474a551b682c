"""One HTML page that needs no network: the map, its report and its costs."""

from collections.abc import Mapping
from typing import cast

from markupsafe import Markup

from gamecore.engine.words import capitalised
from gamecore.maps.names import Map
from gamecore.maps.reading.sources import PAGE_MARK
from gamecore.maps.reports import Report
from gamecore.maps.routes import cost_rows
from gamecore.maps.starts import Fairness
from gamecore.maps.writing import to_json
from gamecore.screens.atlas.canvas import Pane, View
from gamecore.screens.atlas.desk import Desk
from gamecore.screens.atlas.figures import heat_figure, heat_places, map_figure
from gamecore.screens.atlas.questions import Answer, FairnessQuestion, Question
from gamecore.screens.atlas.wording import MapWords
from gamecore.screens.figure import Figure, plotly_script, script_json
from gamecore.screens.markup import tag
from gamecore.screens.theme import INK, LINE, MUTED, PAGE, SANS, SERIF

_STYLE = f"""
body {{ max-width: 800px; margin: 24px auto; padding: 0 12px; overflow-wrap: anywhere }}
body {{ font: 15px/1.45 {SANS}; color: {INK}; background: {PAGE} }}
h1 {{ margin: 0 0 10px; font: 700 28px {SERIF} }}
h2 {{ margin: 18px 0 4px; font: 700 20px {SERIF} }}
h5 {{ margin: 10px 0 2px; font-size: inherit }}
p {{ margin: 4px 0; white-space: pre-line }}
small {{ color: {MUTED} }}
figure {{ margin: 12px 0; border-radius: 9px; overflow: hidden }}
fieldset {{ min-width: 0; margin: 0; padding: 0; border: 0 }}
button {{ all: unset }}
.gc-tools, .gc-section:has(.gc-tools) {{ display: none }}
.gc-tie, .gc-note {{ display: block }}
.gc-on {{ font-weight: 700 }}
.gc-places > :not(:last-child)::after {{ content: ", "; white-space: pre }}
.gc-itinerary small {{ margin-left: 8px }}
.gc-figures {{ margin: 8px 0; border-collapse: collapse }}
.gc-figures :is(td, th) {{ padding: 1px 16px 1px 0; text-align: left; border-bottom: 1px solid {LINE} }}
.gc-meter {{ display: grid; grid-template-columns: 130px 1fr 50px; gap: 8px; align-items: center }}
.gc-bar span {{ display: block; height: 13px }}
"""
# The page may run its own script and nothing else, so it cannot call home even by mistake.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)


def _drawn(name: str, figure: Figure) -> Markup:
    layout = {key: value for key, value in figure["layout"].items() if key != "width"}
    whole = {"data": figure["data"], "layout": layout, "config": {"displaylogo": False, "responsive": True}}
    script = Markup("Plotly.newPlot({}, {})").format(script_json(name), script_json(whole))
    return tag("figure", tag("div", id=name, style=f"height:{layout['height']}px"), tag("script", script))


def page(
    graph: Map,
    title: str,
    report: Report,
    picture: Figure,
    answer: tuple[object, object],
    starts: Fairness | None,
    words: MapWords,
) -> bytes:
    """`answer` is what goes above the picture, and what below. All else is on the report's network."""
    network = report.network
    places = heat_places(network)
    costs = heat_figure(network, places, cost_rows(network, places), words)
    head = tag(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        Markup('<meta http-equiv="Content-Security-Policy" content="{}">').format(_POLICY),
        tag("title", title),
        tag("style", Markup(_STYLE)),
        Markup(f"{PAGE_MARK}{to_json(graph).decode()}</script>"),  # So that `load` can read the page.
    )
    body = tag(
        "body",
        tag("h1", title),
        answer[0],
        tag("p", tag("small", network.conditions(words.lang))),
        tag("script", Markup(plotly_script())),
        _drawn("map", picture),
        tag("fieldset", answer[1], disabled="disabled"),  # The explorer's buttons are plain text here.
        tag("small", words("atlas.credit")) if words.has("atlas.credit") else None,
        tag("h2", words("tab.network")),
        tag("ul", [tag("li", note.text(words.lang)) for note in report.notes(words.lang)]),
        starts and [tag("h2", words("fairness.title")), tag("p", starts.finding(words.lang))],
        _drawn("costs", costs),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang=words.lang)}".encode()


def screen_page(desk: Desk, questions: Mapping[str, Question], answer: Answer) -> bytes:
    """Return the page of what the explorer shows."""
    words, starts = desk.words, cast("FairnessQuestion", questions["fairness"]).result()
    drawing = desk.drawing(answer.overlay, View(), Pane())
    above = [tag("h2", capitalised(answer.heading)), tag("p", answer.prompt)]
    shown = (None, None) if answer.is_waiting else (above, answer.body)
    if starts and starts.finding(words.lang) == answer.prompt:  # It is the answer on show.
        starts = None
    return page(desk.graph, desk.title, desk.report, map_figure(drawing, ""), shown, starts, words)
