"""The figures that follow a game: its board or its score, over the race for points and its own quantities."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gamecore.engine import Event, Score
from gamecore.engine.definition import definition_of
from gamecore.engine.words import Words, capitalised
from gamecore.screens.atlas.wording import figure_text
from gamecore.screens.figure import Figure, plot
from gamecore.screens.markup import joined, slot, tag
from gamecore.screens.replay.boards import HOVER, Trace, lines, own_board, seat_dot
from gamecore.screens.scene import Scene
from gamecore.screens.screen import Regions
from gamecore.screens.table.reviewing import seat_colour
from gamecore.screens.table.scoreboard import line_colour, line_label
from gamecore.screens.theme import CARD, INK, LINE, MUTED, SANS, SERIF
from gamecore.study.timeline import Standing, standing

STYLESHEET = Path(__file__).with_name("replay.css")
SLOTS = ("large chart", "small charts")
MOST_RACES, MOST_CHANGES = 4, 60
VEIL = "rgba(255,253,248,.8)"
_AXIS = {"gridcolor": LINE, "zeroline": False, "automargin": True, "fixedrange": True}
_CARD = {"paper_bgcolor": CARD, "plot_bgcolor": CARD, "dragmode": False, "hoverlabel": HOVER}
_FONT = {"family": SANS, "color": INK, "size": 11}


def label(name: str, words: Words) -> str:
    """Name a quantity or a unit of time. One of a user's own game keeps its name."""
    return words.get(f"quantity.{name}", capitalised(name.replace("_", " ")))


def _title(text: str, size: int) -> Trace:
    corner = {"xref": "x domain", "yref": "y domain", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    font = {"family": SERIF, "size": size}
    return corner | {"text": f"<b>{figure_text(text)}</b>", "font": font, "showarrow": False, "yshift": 4}


def score_bars(scores: Sequence[Score], names: Sequence[str], words: Words) -> list[Trace]:
    """Return a bar for each seat, divided by where its points come from."""
    totals = [
        f"{figure_text(name)} <b>{words('{points}', points=score.total)}</b> "
        for name, score in zip(names, scores, strict=True)
    ]
    return [
        {
            "type": "bar",
            "orientation": "h",
            "name": figure_text(line_label(parts[0].id, words)),
            "y": totals,
            "x": [line.points for line in parts],
            "text": [words("{points}", points=line.points or "") for line in parts],
            "textposition": "inside",
            "textangle": 0,
            "insidetextanchor": "middle",
            "textfont": {"color": INK},
            "marker": {"color": line_colour(index), "line": {"color": CARD, "width": 1}},
            "hovertemplate": "%{x}",
        }
        for index, parts in enumerate(zip(*(score.lines for score in scores), strict=True))
        if any(line.points for line in parts)
    ]


def _score_figure(scene: Scene[Any], counted: int | None) -> Figure:
    """The axis is that of the whole score, so that the bars grow as its lines are `counted`."""
    words, scores = scene.words, scene.state.scores()
    ends = [sum(cut(line.points, 0) for line in score.lines) for score in scores for cut in (min, max)]
    names = [scene.name(seat) for seat in range(len(scores))]
    zero = {"zeroline": min(ends) < 0, "zerolinecolor": INK, "showgrid": False, "showticklabels": False}
    layout = _CARD | {
        "xaxis": _AXIS | zero | {"range": [min(ends), max(*ends, 1) * 1.02]},
        "yaxis": _AXIS | {"autorange": "reversed", "type": "category", "showgrid": False},
        "annotations": [_title(words("chart.scores" if scene.state.is_over else "chart.scores_so_far"), 17)],
        "barmode": "relative",
        "showlegend": True,
        "legend": {"orientation": "h", "traceorder": "normal", "font": {"size": 11}},
        "font": _FONT | {"size": 13},
        "margin": {"l": 20, "r": 16, "t": 44, "b": 30},
    }
    return {"data": score_bars([Score(s.lines[:counted]) for s in scores], names, words), "layout": layout}


def _times(standings: Sequence[Standing]) -> tuple[str, list[float]]:
    """Place each move on an axis of years, turns or rounds; or, if they do not pass, of moves."""
    unit = next(iter(standings[0].clock), "")
    turns = Counter(each.clock.get(unit, 0) for each in standings)
    if len(turns) < 2:
        return "move", [*range(len(standings))]
    return unit, [round(turn + move / moves, 4) for turn, moves in turns.items() for move in range(moves)]


def _whole_numbers(low: float, high: float, margin: float) -> Trace:
    room = (high - low) * margin
    ticks = {"dtick": 1} if high - low < 5 else {"nticks": 6}
    return _AXIS | ticks | {"range": [low - room, high + room], "tickangle": 0}


class Charts:
    """The lines are those of a whole line of play. A step only moves the dots, and the veil over the rest."""

    def __init__(self, standings: Sequence[Standing]) -> None:
        self._unit, self._times = _times(standings)
        seats = standings[0].seats
        lasting = [name for name in seats[0] if all(name in each.seats[0] for each in standings)]
        self.series = {
            name: self._lines([[each.seats[seat][name] for each in standings] for seat in range(len(seats))])
            for name in lasting[:MOST_RACES]
        }

    def _lines(self, seats: list[list[float]]) -> list[Trace]:
        """Return each seat's line: with every change or, if that would be a scribble, a point a turn."""
        times, ends, shape = self._times, (0, len(self._times) - 1), "hv"
        kept = [[m for m, value in enumerate(own) if m in ends or value != own[m - 1]] for own in seats]
        if self._unit != "move" and max(map(len, kept)) > MOST_CHANGES:
            kept, shape = (
                [[m for m, time in enumerate(times) if m in ends or time % 1 == 0]] * len(seats),
                "linear",
            )
        return [
            {
                "type": "scatter",
                "mode": "lines",
                "x": [times[move] for move in moves],
                "y": [seats[seat][move] for move in moves],
                "line": {"color": seat_colour(seat), "width": 1.6, "shape": shape},
            }
            for seat, moves in enumerate(kept)
        ]

    def _race(self, name: str, scene: Scene[Any], move: int, now: Standing) -> Figure:
        words, times, heights = scene.words, self._times, [numbers[name] for numbers in now.seats]
        values = [0, 1, *heights, *(y for series in self.series[name] for y in series["y"])]
        across = _whole_numbers(times[0], max(times[-1], times[0] + 1), 0.03)
        up, traces = _whole_numbers(min(values), max(values), 0.07), []
        for seat, series in enumerate(self.series[name]):
            about = {"name": figure_text(scene.name(seat)), "hoverinfo": "name+y", "showlegend": False}
            traces.append(series | about)
        (x0, x1), (y0, y1) = (times[move], across["range"][1]), up["range"]
        traces.append(lines([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]], CARD, 0, VEIL))
        traces += [seat_dot(seat, [(x0, y)], 8) | {"cliponaxis": False} for seat, y in enumerate(heights)]
        unit = {"text": label(self._unit, words), "standoff": 2, "font": {"size": 11, "color": MUTED}}
        turns = range(int(times[0]), int(times[-1]) + 1)
        layout = _CARD | {
            "xaxis": across | {"title": unit, "tickvals": [*turns[:: len(turns) // 6 + 1]]},
            "yaxis": up,
            "annotations": [_title(label(name, words), 13)],
            "font": _FONT,
            "margin": {"l": 34, "r": 10, "t": 28, "b": 34},
        }
        return {"data": traces, "layout": layout}

    def figures(
        self, scene: Scene[Any], move: int, event: Event | None = None, counted: int = 0
    ) -> list[Figure]:
        """Return the large figure and then the small ones. While lines are `counted`, the score is large."""
        draw = definition_of(scene.state).board_figure or own_board
        large = (None if counted else draw(scene, event)) or _score_figure(scene, counted or None)
        now = standing(scene.state)
        names = [name for name in self.series if name in now.seats[0]]  # A set-up fills a list by degrees.
        return [large, *(self._race(name, scene, move, now) for name in names)]


def chart_regions(scene: Scene[Any], figures: Sequence[Figure]) -> Regions:
    """Fill the two `SLOTS`. The seats' badges are the key to both."""
    names = [f"chart {index}" for index in range(len(figures))]
    seats = range(scene.state.options.players)
    key = tag("div.gc-chart-key", [tag("span", scene.badge(seat, 16), scene.name(seat)) for seat in seats])
    regions = {
        "large chart": slot("div.gc-large-chart", names[0]),
        "small charts": joined(key, tag("div.gc-races", [slot("div", name) for name in names[1:]])),
    }
    for name, figure in zip(names, figures, strict=True):
        regions |= plot(name, figure, scene.words("stepping.loading"))
    return regions


def combined(figures: Sequence[Figure]) -> Figure:
    """Return the figures as one, laid out as on the screen."""
    large, *small = figures
    data = [*large["data"]]
    layout: dict[str, Any] = large["layout"] | _CARD | {"font": _FONT, "height": 720}
    layout |= {"margin": {"l": 40, "r": 20, "t": 44, "b": 40}, "legend": {"traceorder": "normal"}}
    layout["yaxis"] = layout["yaxis"] | {"domain": [0.32, 1]}
    for index, figure in enumerate(small):
        own, x, y = figure["layout"], f"x{index + 2}", f"y{index + 2}"
        across = [(index + 0.16 * bool(index)) / len(small), (index + 1) / len(small)]
        layout[f"xaxis{index + 2}"] = own["xaxis"] | {"anchor": y, "domain": across}
        layout[f"yaxis{index + 2}"] = own["yaxis"] | {"anchor": x, "domain": [0, 0.23]}
        for trace in figure["data"]:
            data.append(trace | {"xaxis": x, "yaxis": y, "showlegend": index == 0 and "name" in trace})
        title = own["annotations"][0] | {"xref": f"{x} domain", "yref": f"{y} domain"}
        layout["annotations"] = [*layout.get("annotations", ()), title]
    return {"data": data, "layout": layout}
