"""A review as one web page, which needs no other file, no script and no network."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from gamecore.bots.hints import LONGEST_TITLE, advice_words
from gamecore.bots.reviews import LISTED, MOMENTS, CostlyMove, Review
from gamecore.engine.entries import ADJUSTED, UNSEEN
from gamecore.screens.home.screen import lesson_address
from gamecore.screens.markup import tag
from gamecore.screens.scene import Panels, Scene
from gamecore.screens.screen import STYLE
from gamecore.screens.table import reviewing
from gamecore.screens.table.scoreboard import line_label

MADE_HERE = Markup('<meta name="generator" content="gamecore review">')


def _scores(scene: Scene[Any]) -> Markup:
    words, scores = scene.words, scene.state.scores()
    heads = [tag("th", scene.badge(seat, 17), aria_label=scene.name(seat)) for seat in range(len(scores))]
    rows = [
        tag(
            "tr",
            tag("td", line_label(lines[0].id, words)),
            [tag("td", words("{n}", n=line.points)) for line in lines],
        )
        for lines in zip(*(score.lines for score in scores), strict=True)
    ]
    total = [tag("td", tag("b", words("{n}", n=score.total))) for score in scores]
    rows.append(tag("tr", tag("td", tag("b", words("review.total"))), total))
    return tag("table.gc-review-totals", tag("tr", tag("td"), heads), rows)


def _moment(rank: int, review: Review, decision: CostlyMove, scene: Scene[Any], site: str) -> Markup:
    words, better = scene.words, decision.better
    steps = [
        tag("li", tag("b", " · ".join(move.parts)), move is not better and tag("small", move.reason))
        for move in (better, *better.plan)
    ]
    line = tag("details", tag("summary", words("review.step")), tag("ol.gc-line-of-play", steps))
    link = None
    if found := reviewing.lesson_on(review, decision):
        label = words("review.lesson", title=found[1].title[words.lang])
        address = f"{site}#{words.lang}/{lesson_address(found[1].id)}"
        link = tag("a", label, href=address) if site else tag("small", label)
    has_more = better.plan or len(better.parts) > LONGEST_TITLE
    return reviewing.moment(rank, review, decision, scene, bool(has_more) and line, link)


def page(review: Review, site: str = "") -> str:
    """Lessons are named, and linked only if there is a `site` at which the readers can open them."""
    game, words = review.game, advice_words(review.game, review.lang)
    state = game.history.state_after(review.line[-1]).seen_by(None)
    scene = Scene(
        state=state, words=words, sides=(game.definition.panels or Panels)(state).sides(state, words)
    )
    winners = [scene.name(seat) for seat in state.winners()]
    title = f"{words.title(game.name)} · {words('review.title')}"
    listed = review.decisions[:LISTED]
    moments = [_moment(rank, review, each, scene, site) for rank, each in enumerate(listed[:MOMENTS], 1)]
    others = [
        tag("li", reviewing.lesser(rank, review, each, scene))
        for rank, each in enumerate(listed[MOMENTS:], MOMENTS + 1)
    ]
    adjusted = [
        tag(
            "li",
            tag(
                "span",
                words("review.at_move", number=event.move, move=event.text(words.lang)),
                tag("small", reviewing.when_made(review, event.move, words)),
            ),
        )
        for move in review.line
        for event in move.events
        if event.rule == ADJUSTED
    ]
    columns = [f"{words('review.choices')}: {words('review.about_choices')}"]
    columns += [words("review.about_prospects")] * bool(review.course)
    columns += [words("review.about_luck")] * bool(review.luck)
    right = [
        bool(review.course) and [tag("h2", words("review.prospects")), reviewing.plot(review, scene, listed)],
        reviewing.totals(review, scene),
        [tag("p", tag("small", text)) for text in columns],
        tag("h2", words("review.score")),
        _scores(scene),
    ]
    left = [
        [tag("h2", reviewing.moments_heading(listed, words)), moments]
        if listed
        else tag("p", words("review.flawless")),
        bool(others) and [tag("h2", words("review.lesser")), tag("ul", others)],
        bool(adjusted) and [tag("h2", words("review.adjusted")), tag("ul", adjusted)],
    ]
    notes = [words("review.caveat")]
    notes += [words("review.about_lines")] * any(each.better.plan for each in listed)
    notes += [words("review.about_unseen")] * any(move.action == UNSEEN for move in review.line)
    body = [
        tag("h1", title),
        tag("p", words("review.result", winners=winners, moves=len(review.line) - 1)),
        tag("div.gc-review", tag("section", left), tag("section", right)),
        tag("p", tag("small", " ".join(notes))),
    ]
    css = "".join(file.read_text("utf-8") for file in (STYLE, Path(__file__).with_suffix(".css")))
    meta = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    head = tag("head", meta, MADE_HERE, tag("title", title), tag("style", Markup(css)))
    return "<!doctype html>\n" + str(tag("html", head, tag("body", tag("main.gc", body)), lang=words.lang))
