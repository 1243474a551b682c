"""A chart of a review: each player's prospects, with the costliest decisions marked."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from gamecore.bots.hints import advice_words
from gamecore.bots.reviews import LISTED, Review
from gamecore.charts.card import chart
from gamecore.screens.table.reviewing import marked, seat_colour
from gamecore.screens.theme import CARD


def prospects_chart(review: Review, lang: str) -> go.Figure:
    words, course = advice_words(review.game, lang), review.course
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": escape(words.player(seat)),
            "x": list(course),
            "y": [round(row[seat], 1) for row in course.values()],
            "line": {"color": seat_colour(seat), "width": 2.5},
        }
        for seat in range(len(review.points))
    ]
    listed = review.decisions[:LISTED] if course else []
    spots = [marked(review, decision) for decision in listed]
    rims = {"color": [seat_colour(decision.seat) for decision in listed], "width": 2}
    traces.append(
        {
            "type": "scatter",
            "mode": "markers+text",
            "name": words("review.costliest"),
            "x": [number for number, _ in spots],
            "y": [round(points, 1) for _, points in spots],
            "text": [str(rank) for rank in range(1, len(listed) + 1)],
            "marker": {"size": 20, "color": CARD, "line": rims},
            "hoverinfo": "text",
            "hovertext": [
                f"{escape(each.played.title)}<br>{escape(words('review.better', move=each.better.title))}"
                for each in listed
            ],
        }
    )
    return chart(traces, words("review.prospects"), words("review.move"), words("review.points"), lang=lang)
