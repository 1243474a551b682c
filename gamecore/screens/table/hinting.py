"""Draws advice at the side of the table: the hints, and a line of play to step through."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from gamecore.bots.hints import LONGEST_TITLE, Hint, contrast, figure, meaning, sequel, too_close
from gamecore.bots.reviews import CostlyMove, Review
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import Picture, Scene
from gamecore.screens.table import reviewing


def _advised(picture: Picture, prompt: str, notes: Markup, tools: object = None, **more: Any) -> Picture:
    return replace(picture, rows=[], prompt=prompt, notes=notes, tools=joined(tools), is_advice=True, **more)


def hints(picture: Picture, scene: Scene[Any], found: Sequence[Hint]) -> Picture:
    words, rows = scene.words, []
    listed = [hint.in_language(words.lang) for hint in found]
    is_tie = sum(hint.is_close for hint in listed) > 1
    for rank, hint in enumerate(listed, 1):
        is_best = rank == 1 or hint.is_close
        move = button(
            f"gc-action{when(is_best, 'gc-on')}",
            scene.play(hint, *hint.rest),
            tag("span.gc-rank", "≈" if is_tie and is_best else rank),
            tag("span.gc-grow", tag("b", hint.title), tag("small", hint.reason)),
            tag("span.gc-cost", figure(hint, listed, words)),
            data_once=True,
        )
        more = sequel(hint, words) or (len(hint.parts) > LONGEST_TITLE and words("hint.whole"))
        more = more or (hint.outcome is not None and words("hint.on_board"))
        ahead = more and button(
            "gc-sequel", f"foresee {rank} 1", tag("span.gc-grow", more), tag("b", words("line.show"))
        )
        rows.append(tag("div.gc-hint", move, ahead or None))
    tie = is_tie and tag("p.gc-too-close", too_close(listed, words))
    note = tag("small.gc-note", meaning(listed, words))
    return _advised(picture, words("hint.prompt"), joined(tie, tag("div.gc-actions.gc-advised", rows), note))


def _steps(
    picture: Picture, scene: Scene[Any], move: Hint, number: int, step: int, played: Hint | None = None
) -> Markup:
    """List a move and its plan. Step 0 is the position before them, at which `played` was chosen."""
    words, move, rows = scene.words, move.in_language(scene.words.lang), []
    line = [played and played.in_language(words.lang), move, *move.plan]
    for index, each in enumerate(line):
        if each is None:
            continue
        parts = [tag("span.gc-part", part) for part in each.parts] if index == step else []
        is_long = len(parts) > LONGEST_TITLE
        title = words("hint.steps", n=len(parts)) if is_long else each.title
        if played and index < 2:
            title = words("review.better" if index else "review.played", move=title)
        reasons = [each.reason] * (index == max(step, 1))
        if played and index == 1 and not step:
            reasons.insert(0, contrast(each, played, words)[0])
        rows.append(
            button(
                f"gc-action{when(index == step, 'gc-on')}",
                f"foresee {number} {index}",
                tag("span.gc-rank", index) if index else icon("flag", 18),
                tag(
                    "span.gc-grow",
                    tag("b", title),
                    [tag("small", reason) for reason in reasons if reason],
                    is_long and parts,
                ),
                aria_current=index == step and "step",
            )
        )
    back = button("gc-plain", f"foresee {number} {step - 1}", words("story.back"), disabled=not step)
    label = words("story.next" if step else "line.begin")
    on = button("gc-go.gc-grow", f"foresee {number} {step + 1}", label, disabled=step == len(line) - 1)
    steps = tag(f"div.gc-actions.gc-advised.gc-line-of-play{when(step, 'gc-under-way')}", rows)
    foot = line[2:] or played
    return joined(steps, bool(step) and picture.hand, bool(foot) and tag("div.gc-line.gc-foot", back, on))


def _under_way(scene: Scene[Any], move: Hint, step: int) -> str:
    return scene.words("line.step" if move.plan else "line.only", number=step, steps=len(move.plan) + 1)


def plan(picture: Picture, scene: Scene[Any], hint: Hint, number: int, step: int) -> Picture:
    words = scene.words
    label = words("line.play" if hint.plan else "line.play_only")
    tools = [
        button("gc-tool.gc-advice", scene.play(hint, *hint.rest), label, data_once=True),
        button("gc-tool", f"foresee {number} 0", words("line.to_hints")),
    ]
    steps, heading = _steps(picture, scene, hint, number, step), words("line.plan")
    return _advised(picture, _under_way(scene, hint, step), steps, tools, heading=heading, dialog=NOTHING)


def decision(picture: Picture, scene: Scene[Any], review: Review, found: CostlyMove, step: int) -> Picture:
    words = scene.words
    tools = [
        button("gc-tool.gc-advice", "review", words("review.back")),
        button("gc-tool", "instead", words("review.instead"), data_once=True),
        reviewing.lesson_button(review, found, words),
    ]
    cost = words(
        "review.cost",
        when=reviewing.when_made(review, found.move_number, words),
        points=round(found.cost, 1 if found.cost < 20 else 0),
    )
    prompt = _under_way(scene, found.better, step) if step else cost
    heading = words("line.better" if step else "review.choice_of", name=scene.name(found.seat))
    if found.seat in scene.sides and not step:
        heading = words("review.side_choice", side=scene.sides[found.seat][0])
    steps = _steps(picture, scene, found.better, found.move_number, step, found.played)
    return _advised(picture, prompt, steps, tools, heading=heading, dialog=NOTHING)
