"""Draws a review as a card over the table's board."""

import math
from typing import Any

from markupsafe import Markup

from gamecore.bots.hints import signed
from gamecore.bots.reviews import CostlyMove, Review
from gamecore.screens import icons
from gamecore.screens.geography import svg_points
from gamecore.screens.markup import button, tag
from gamecore.screens.scene import Scene, dialog
from gamecore.screens.theme import CARD, INK

LISTED = 8  # Decisions.
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 400, 230, 34, 24, 12, 20
_PALE_SEAT = "#a8966a"  # White would not show as a line.


def seat_colour(seat: int) -> str:
    return _PALE_SEAT if seat == 2 else icons.SEATS[seat % len(icons.SEATS)].colour


def marked(review: Review, decision: CostlyMove) -> tuple[int, float]:
    """Return the point of the mover's line at which a decision is marked."""
    course = review.course
    nearest = min(course, key=lambda number: abs(number - decision.move_number))
    return nearest, course[nearest][decision.seat]


def _ticks(low: float, high: float) -> list[float]:
    rough = max(high - low, 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    return [step * index for index in range(math.floor(low / step), math.floor(high / step) + 2)]


def plot(review: Review, scene: Scene[Any]) -> Markup:
    course, words = review.course, scene.words
    values = [points for row in course.values() for points in row]
    levels, last = _ticks(min(values), max(values)), max(*course, 1)

    def x(number: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * number / last

    def y(points: float) -> float:
        return HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * (points - levels[0]) / (levels[-1] - levels[0])

    parts: list[Any] = [
        [
            tag("line.gc-grid", x1=LEFT, x2=WIDTH - RIGHT, y1=y(level), y2=y(level)),
            tag("text", words("{level}", level=level), x=LEFT - 5, y=y(level) + 3, text_anchor="end"),
        ]
        for level in levels
    ]
    numbers = [int(number) for number in _ticks(0, max(last, 5)) if number <= last]
    parts += [tag("text", number, x=x(number), y=HEIGHT - 6, text_anchor="middle") for number in numbers]
    for seat, final in enumerate(course[max(course)]):
        points = svg_points((x(number), y(row[seat])) for number, row in course.items())
        parts.append(tag("polyline.gc-course", points=points, stroke=seat_colour(seat)))
        parts.append(icons.placed((x(last) + 4, y(final) - 7), scene.badge(seat, 15)))
    for index, decision in reversed(list(enumerate(review.decisions[:LISTED]))):
        number, level = marked(review, decision)
        disc = tag(
            "circle",
            cx=x(number),
            cy=y(level),
            r=7,
            fill=CARD,
            stroke=seat_colour(decision.seat),
            stroke_width=2,
        )
        label = icons.letters(str(index + 1), x(number), y(level), 9.5, INK)
        parts.append(tag("g", disc, label, data_command=f"decision {index}"))
    return tag(
        "svg.gc-prospects",
        parts,
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="img",
        aria_label=words("review.prospects"),
    )


def totals(review: Review, scene: Scene[Any]) -> Markup:
    words, luck = scene.words, review.luck
    columns = ["points", *["luck"] * (luck is not None), "choices"]
    rows = [
        tag(
            "tr",
            tag("td", scene.badge(seat, 15), " ", scene.name(seat)),
            tag("td", tag("b", words("{points}", points=points))),
            luck is not None and tag("td", signed(luck[seat], words)),
            tag("td", "" if (lost := review.lost(seat)) is None else signed(-lost, words)),
        )
        for seat, points in enumerate(review.points)
    ]
    heads = [tag("th", words(f"review.{name}"), title=words(f"review.about_{name}")) for name in columns]
    return tag("table.gc-review-totals", tag("tr", tag("th"), heads), rows)


def costly(rank: int, decision: CostlyMove, scene: Scene[Any], *more: object) -> list[object]:
    words = scene.words
    played, better = (hint.in_language(words.lang).title for hint in (decision.played, decision.better))
    text = [
        tag("b", words("review.at_move", number=decision.move_number, move=played)),
        tag("small", words("review.better", move=better)),
    ]
    cost = tag("span.gc-cost", signed(-decision.cost, words))
    return [tag("span.gc-rank", rank), scene.badge(decision.seat), tag("span.gc-grow", text, more), cost]


def card(review: Review, scene: Scene[Any]) -> Markup:
    words = scene.words
    entries = [
        button("gc-action", f"decision {index}", costly(index + 1, decision, scene), data_once=True)
        for index, decision in enumerate(review.decisions[:LISTED])
    ]
    caveat = words("review.caveat") + (f" {words('review.about_luck')}" if review.luck else "")
    left = [
        bool(review.course) and [tag("b", words("review.prospects")), plot(review, scene)],
        totals(review, scene),
        tag("small.gc-note", caveat),
    ]
    right = [tag("b", words("review.costliest")), entries or tag("p", words("review.flawless"))]
    end = button("gc-tool", f"moment {len(review.line) - 1}", words("review.to_end"))
    heading = [tag("b.gc-grow", words("review.title")), end]
    return dialog(
        "gc-whole", words, "close", heading, tag("div.gc-review", tag("div", left), tag("div", right))
    )
