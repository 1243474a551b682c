"""Draws a review as a card over the table's board."""

import math
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from gamecore.bots.hints import advice_words, contrast, signed
from gamecore.bots.reviews import LISTED, MOMENTS, CostlyMove, Review
from gamecore.engine.words import Words
from gamecore.screens import icons
from gamecore.screens.geography import svg_points
from gamecore.screens.markup import NOTHING, button, tag
from gamecore.screens.scene import Scene, dialog
from gamecore.screens.theme import CARD, INK
from gamecore.teaching.courses import lesson_teaching
from gamecore.teaching.lesson import Lesson

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 340, 170, 34, 24, 12, 20
DISC = 7  # The radius of a marker.
_PALE_SEAT = "#a8966a"  # White would not show as a line.


def seat_colour(seat: int) -> str:
    return _PALE_SEAT if seat == 2 else icons.SEATS[seat % len(icons.SEATS)].colour


def marked(review: Review, decision: CostlyMove) -> tuple[int, float]:
    """Return the point of the mover's line just before a decision, which has none of its luck."""
    course = review.course
    nearest = max((number for number in course if number < decision.move_number), default=min(course))
    return nearest, course[nearest][decision.seat]


def _ticks(low: float, high: float) -> list[float]:
    rough = max(high - low, 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    return [step * index for index in range(math.floor(low / step), math.floor(high / step) + 2)]


def plot(review: Review, scene: Scene[Any], listed: Sequence[CostlyMove]) -> Markup:
    course, words = review.course, scene.words
    values = [points for row in course.values() for points in row]
    levels, last = _ticks(min(values), max(values)), len(review.line) - 1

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
        parts.append(icons.placed((x(max(course)) + 4, y(final) - 7), scene.badge(seat, 15)))
    spots: list[tuple[float, float]] = []
    for rank, decision in enumerate(listed[:MOMENTS], 1):
        number, level = marked(review, decision)
        start = left, top = x(number), y(level)
        while any(
            math.dist((left, top), spot) < 2 * DISC + 1 for spot in spots
        ):  # It moves aside, on a stalk.
            top += DISC if start[1] < HEIGHT / 2 else -DISC
        spots.append((left, top))
        colour = seat_colour(decision.seat)
        parts.insert(0, tag("polyline", points=svg_points([start, (left, top)]), stroke=colour))
        disc = tag("circle", cx=left, cy=top, r=DISC, fill=CARD, stroke=colour, stroke_width=2)
        label = icons.letters(str(rank), left, top, 9.5, INK)
        parts.append(tag("g", disc, label, data_command=f"decision {decision.move_number}"))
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


def when_made(review: Review, number: int, words: Words) -> str:
    """A real table has no move numbers."""
    game = review.game
    clock = game.definition.clock(game.history.state_after(review.line[number - 1]))
    return words("stepping.clock", **clock, move=number) if clock else words("review.numbered", move=number)


def lesson_on(review: Review, decision: CostlyMove) -> tuple[str, Lesson] | None:
    """Return the rule behind what the mistake lost, or else behind either move, with the lesson on it."""
    _, at_stake = contrast(decision.better, decision.played, advice_words(review.game, review.lang))
    rules = (at_stake, decision.better.rule, decision.played.rule)
    return next(((rule, found) for rule in rules if (found := lesson_teaching(review.game.name, rule))), None)


def lesson_button(review: Review, decision: CostlyMove, words: Words) -> Markup:
    if not (found := lesson_on(review, decision)):
        return NOTHING
    label = words("review.lesson", title=found[1].title[words.lang])
    return button("gc-link", f"teach {found[0]}", label, data_once=True)


def _who(rank: int, review: Review, decision: CostlyMove, scene: Scene[Any], *more: object) -> list[object]:
    when = when_made(review, decision.move_number, scene.words)
    text = tag("span.gc-grow", tag("small", f"{scene.name(decision.seat)} · {when}"), more)
    cost = tag("span.gc-cost", signed(-decision.cost, scene.words))
    return [tag("span.gc-rank", rank), scene.badge(decision.seat), text, cost]


def moment(rank: int, review: Review, decision: CostlyMove, scene: Scene[Any], *more: object) -> Markup:
    words = scene.words
    played, better = (hint.in_language(words.lang) for hint in (decision.played, decision.better))
    return tag(
        "div.gc-moment",
        tag("div.gc-line", _who(rank, review, decision, scene)),
        tag("div.gc-played", words("review.played", move=played.title)),
        tag("b", words("review.better", move=better.title)),
        tag("small", f"{contrast(better, played, words)[0]} {better.reason}".strip()),
        more,
    )


def lesser(rank: int, review: Review, decision: CostlyMove, scene: Scene[Any]) -> list[object]:
    titles = (hint.in_language(scene.words.lang).title for hint in (decision.played, decision.better))
    text = scene.words("review.rather", **dict(zip(("played", "better"), titles, strict=True)))
    return _who(rank, review, decision, scene, text)


def moments_heading(listed: Sequence[CostlyMove], words: Words) -> str:
    return words("review.moments" if len(listed) >= MOMENTS else "review.few_moments", n=len(listed))


def _filter(review: Review, scene: Scene[Any], whose: int | None) -> Markup:
    everybody = button("gc-tool", "whose -1", scene.words("review.everybody"), pressed=whose is None)
    seats = [
        button("gc-tool", f"whose {seat}", scene.name(seat), pressed=seat == whose) for seat in review.seats
    ]
    return tag("div.gc-tools", everybody, seats) if len(seats) > 1 else NOTHING


def card(review: Review, scene: Scene[Any], whose: int | None, progress: Markup) -> Markup:
    """`progress` is empty once the work is done."""
    words = scene.words
    listed = [each for each in review.decisions if whose in (None, each.seat)][:LISTED]
    moments, others = [], []
    for rank, each in enumerate(listed, 1):
        opening = f"decision {each.move_number}"
        if rank <= MOMENTS:
            step = button("gc-tool.gc-advice", opening, words("review.step"), data_once=True)
            tools = tag("div.gc-tools", step, lesson_button(review, each, words))
            moments.append(moment(rank, review, each, scene, tools))
        else:
            others.append(button("gc-action", opening, lesser(rank, review, each, scene), data_once=True))
    notes = ["about_prospects"] * bool(review.course) + ["caveat"] + ["about_luck"] * bool(review.luck)
    caveat = " ".join(words(f"review.{note}") for note in notes)
    left = [
        progress,
        _filter(review, scene, whose),
        bool(listed) and tag("b", moments_heading(listed, words)),
        moments or (review.is_complete and tag("p", words("review.flawless"))),
    ]
    right = [
        bool(review.course) and [tag("b", words("review.prospects")), plot(review, scene, listed)],
        totals(review, scene),
        tag("small.gc-note", caveat),
        bool(others) and [tag("b", words("review.lesser")), others],
    ]
    end = button("gc-tool", f"moment {len(review.line) - 1}", words("review.to_end"))
    heading = [tag("b.gc-grow", words("review.title")), end]
    return dialog(
        "gc-whole", words, "close", heading, tag("div.gc-review", tag("div", left), tag("div", right))
    )
