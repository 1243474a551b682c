"""A review as one web page, which needs no other file, no script and no network."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from gamecore.bots.hints import advice_words
from gamecore.bots.reviews import Review
from gamecore.engine.entries import ADJUSTED, UNSEEN
from gamecore.engine.words import Words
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


def _when(review: Review, number: int, words: Words) -> str:
    """A real table has no move numbers."""
    game = review.game
    clock = game.definition.clock(game.history.state_after(review.line[number - 1]))
    return words("stepping.clock", **clock, move=number) if clock else ""


def page(review: Review) -> str:
    game, words = review.game, advice_words(review.game, review.lang)
    state = game.history.state_after(review.line[-1]).seen_by(None)
    scene = Scene(
        state=state, words=words, sides=(game.definition.panels or Panels)(state).sides(state, words)
    )
    winners = [scene.name(seat) for seat in state.winners()]
    title = f"{words.title(game.name)} · {words('review.title')}"
    decisions = [
        tag(
            "li",
            reviewing.costly(
                rank,
                each,
                scene,
                [tag("small", text) for text in (each.better.reason, _when(review, each.move_number, words))],
            ),
        )
        for rank, each in enumerate(review.decisions[: reviewing.LISTED], 1)
    ]
    adjusted = [
        tag(
            "li",
            tag(
                "span",
                words("review.at_move", number=event.move, move=event.text(words.lang)),
                tag("small", _when(review, event.move, words)),
            ),
        )
        for move in review.line
        for event in move.events
        if event.rule == ADJUSTED
    ]
    columns = [f"{words('review.choices')}: {words('review.about_choices')}"]
    columns += [words("review.about_luck")] * bool(review.luck)
    left = [
        bool(review.course) and [tag("h2", words("review.prospects")), reviewing.plot(review, scene)],
        reviewing.totals(review, scene),
        [tag("p", tag("small", text)) for text in columns],
        tag("h2", words("review.score")),
        _scores(scene),
    ]
    right = [
        tag("h2", words("review.costliest")),
        tag("ol", decisions) if decisions else tag("p", words("review.flawless")),
        bool(adjusted) and [tag("h2", words("review.adjusted")), tag("ul", adjusted)],
    ]
    notes = [words("review.caveat")]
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
