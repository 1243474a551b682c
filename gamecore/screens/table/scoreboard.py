"""The final scoring, counted a line at a time over the board."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from gamecore.engine import ScoreLine
from gamecore.engine.words import Words
from gamecore.screens.markup import tag, when
from gamecore.screens.scene import Scene, dialog, rule_chip
from gamecore.teaching.rulebook import Rulebook

STYLESHEET = Path(__file__).with_suffix(".css")
# Light enough for dark figures on all of them.
LINE_COLOURS = (
    *("#c98a56", "#b8ab8c", "#e59b8f", "#f0a95c", "#b796c9", "#ecd06a", "#7fb996", "#8cc0e0"),
    *("#e8dcc0", "#b5cf6b", "#d9719a", "#9aa3ad", "#f7c9d9", "#4fb3b3", "#e8704f", "#7f93dd"),
    *("#c3ebd3", "#a39a35", "#dcd0f5", "#5aa85a"),
)
MOST_LINES = 12  # With more, the table stands beside the bars, or it would not fit on the board.
DIGIT = 0.023  # Of a bar's length. A part too short for its figure leaves it to the table below.


def line_colour(index: int) -> str:
    return LINE_COLOURS[index % len(LINE_COLOURS)]


def line_label(line_id: str, words: Words) -> str:
    return words.get(f"score.{line_id}", line_id.replace("_", " "))


def _reach(lines: Iterable[ScoreLine], sign: int) -> float:
    """Return how far a bar goes from zero: for a `sign` of 1 with its gains, for -1 with its losses."""
    return sum(max(sign * line.points, 0) for line in lines)


def _bar(scene: Scene[Any], seat: int, lines: Sequence[ScoreLine], below: float, length: float) -> Markup:
    """Losses go left from zero and gains right. If anybody has a loss, a stroke marks what remains."""
    words, total = scene.words, sum(line.points for line in lines)

    def share(points: float) -> str:
        return f"{100 * points / length:.2f}%"

    def part(index: int, line: ScoreLine) -> Markup:
        figure = words("{points}", points=line.points)
        return tag(
            "span",
            abs(line.points) / length > DIGIT * len(str(line.points)) and figure,
            style=f"width:{share(abs(line.points))};background:{line_colour(index)}",
            title=line_label(line.id, words),
        )

    losses = [part(index, line) for index, line in enumerate(lines) if line.points < 0]
    gains = [part(index, line) for index, line in enumerate(lines) if line.points > 0]
    marks = bool(below) and [
        tag("i", style=f"width:{share(below - _reach(lines, -1))}"),
        tag("i.gc-zero", style=f"left:{share(below)}"),
        tag(
            f"i.gc-net{when(total < 0, 'gc-loss')}",
            style=f"left:{share(below + min(total, 0))};width:{share(abs(total))}",
        ),
    ]
    return tag(
        "div.gc-score-row",
        scene.badge(seat, 20),
        tag("b.gc-name", scene.name(seat), title=words.player(seat)),
        tag(f"span.gc-bar{when(below, 'gc-signed')}", marks, losses[::-1], gains),
        tag(
            "span.gc-points", words("{points}", points=total), style="width:46px" if length >= 1000 else None
        ),
    )


def scoreboard(scene: Scene[Any], step: int, book: Rulebook) -> Markup:
    """Return the chart after `step + 1` lines; the step after the last line shows the result."""
    words, scores = scene.words, scene.state.scores()
    lines = scores[0].lines
    below, above = (max(_reach(score.lines, sign) for score in scores) for sign in (-1, 1))
    length = max(1, below + above)
    bars = [_bar(scene, seat, score.lines[: step + 1], below, length) for seat, score in enumerate(scores)]
    table = tag(
        "table.gc-score-table",
        tag("tr", tag("td"), [tag("th", scene.badge(seat, 16)) for seat in range(len(scores))], tag("td")),
        [
            tag(
                f"tr{when(index == step, 'gc-on')}{when(index > step, 'gc-later')}",
                tag("td", tag("i", style=f"background:{line_colour(index)}"), line_label(line.id, words)),
                [
                    tag(
                        "th",
                        "" if index > step else words("{points}", points=score.lines[index].points or "·"),
                    )
                    for score in scores
                ],
                tag("td", rule_chip(line.rule, words)),
            )
            for index, line in enumerate(lines)
        ],
    )
    rule = book.get(lines[step].rule) if step < len(lines) else None
    heading = tag("b.gc-grow", words("story.scoring"))
    look = f"gc-scores{when(len(lines) > MOST_LINES, 'gc-abreast')}"
    text = rule and tag("p.gc-rule-text", rule.text)
    return dialog(look, words, "story none", heading, tag("div", bars), table, text)
