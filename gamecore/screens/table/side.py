"""The side of the table: who acts, and the list of actions."""

from typing import Any, NamedTuple

from markupsafe import Markup

from gamecore.engine.definition import definition_of
from gamecore.engine.words import Words
from gamecore.screens.icons import icon
from gamecore.screens.markup import button, joined, tag, when
from gamecore.screens.scene import Picture, Row, Scene, rule_label

ROOMY_ROWS = 6  # With more, each row shrinks to one line, so that no allowed action is out of sight.


class AdviceControls(NamedTuple):
    hint: Markup
    review: Markup
    waiting: Markup  # Stands in place of the actions while anything is thinking.


def _heading(symbol: Markup, title: str, prompt: str, tools: object = None) -> Markup:
    return tag("div.gc-turn", symbol, tag("div.gc-grow", tag("b", title), prompt, role="status"), tools)


def _row(row: Row, words: Words) -> Markup:
    refusal = row.refusal
    detail = words(refusal.key, **refusal.values) if refusal else row.detail
    return button(
        f"gc-action{when(refusal, 'gc-refused')}{when(row.chosen, 'gc-on')}",
        row.command,
        row.icon,
        tag("span.gc-grow", tag("b", row.title), tag("small", detail)),
        tag("span.gc-chip", rule_label(refusal.rule, words)) if refusal else tag("span.gc-cost", row.cost),
        title=detail or None,
        data_once=True,
    )


def _story_controls(scene: Scene[Any], words: Words) -> Markup:
    step = scene.step
    return tag(
        "div.gc-line.gc-story-controls",
        button("gc-plain", f"step {step - 1}", words("story.back"), disabled=step == 0),
        button("gc-go.gc-grow", "next", words("story.next")),
        button("gc-plain", f"step {scene.steps}", words(f"story.skip_{scene.story}")),
    )


def _story(scene: Scene[Any], advice: AdviceControls) -> list[Markup]:
    words = scene.words
    if scene.story == "scoring" and not scene.counting:
        again = button("gc-plain.gc-grow", "step 0", words("story.replay_scoring"))
        leave = button("gc-plain.gc-grow", "story none", words("story.see_board"))
        tools = advice.waiting or tag("div.gc-tools", advice.review)
        return [_result(scene), tag("div.gc-line", again, leave), tools]
    title = words(f"story.{scene.story}")
    progress = words("story.step", number=scene.step + 1, steps=scene.steps)
    symbol = icon("cards" if scene.story == "setup" else "flag", 30)
    return [_heading(symbol, title, progress), _story_controls(scene, words)]


def _result(scene: Scene[Any]) -> Markup:
    winners = scene.state.winners()
    title = scene.words("story.wins" if len(winners) == 1 else "story.win_together", winners=winners)
    if len(winners) == 1 and winners[0] in scene.sides:
        title = scene.words("story.side_wins", side=scene.sides[winners[0]][0], who=winners[0])
    return _heading(joined(scene.badge(seat, 28) for seat in winners), title, scene.words("side.over"))


def _short_cuts(scene: Scene[Any]) -> list[Markup]:
    words, seat, tools = scene.words, scene.state.to_move, []
    # At a real table a bot would make up what people did.
    if (
        seat is not None
        and not scene.is_scribed
        and definition_of(scene.state).stage(scene.state) is not None
    ):
        wanted = {"me": seat not in scene.bot_seats, "all": len(scene.seats) - len(scene.bot_seats) != 1}
        wanted = {"me": scene.can_act} if scene.is_shared else wanted
        tools += [
            button(
                "gc-tool", f"delegate {scene.version} {whom}", words(f"side.delegate_{whom}"), data_once=True
            )
            for whom in wanted
            if wanted[whom]
        ]
    if scene.fork is not None and scene.is_scribed:
        tools.append(button("gc-tool", "versions", words("companion.versions")))
    elif scene.fork is not None:
        tools.append(button("gc-tool", "other_line", words("side.other_line", number=scene.fork)))
    if scene.has_setup:
        tools.append(button("gc-tool", "story setup", words("story.replay_setup")))
    return tools


def owner(scene: Scene[Any], seat: int) -> str:
    """Name a seat by what it plays, such as a nation, and by its player if they gave a name."""
    both = seat in scene.sides and seat in scene.named
    return f"{scene.name(seat)} ({scene.words.player(seat)})" if both else scene.name(seat)


def _unlock(scene: Scene[Any], holder: str) -> Markup:
    """It lies where no button that makes a move ever does, and its key keeps it from inheriting the focus."""
    look, label = "gc-go" if scene.needs_handover else "gc-plain", scene.words("side.unlock", name=holder)
    return button(
        f"{look}.gc-unlock", f"unlock {scene.state.to_move}", label, data_key="unlock", data_once=True
    )


def _choices(
    scene: Scene[Any], picture: Picture, all_actions: bool, advice: AdviceControls, last: Markup
) -> list[Markup]:
    words, seat = scene.words, scene.state.to_move
    rows, tools = picture.rows, [advice.review, picture.tools]
    holder = "" if seat is None else owner(scene, seat)
    waits_for_bot = seat in scene.bot_seats and not scene.is_shared
    if scene.state.is_over and not picture.is_advice:
        heading = _result(scene)
        rows = [Row("story scoring", words("story.see_scores"), icon=icon("flag"))]
    elif seat is None:
        heading = _heading(icon("cards", 30), picture.heading or words("side.draw"), picture.prompt)
    else:
        prompt = words("side.bot_waits") if waits_for_bot else picture.prompt
        prompt = words("side.hand_over", name=holder) if scene.needs_handover else prompt
        prompt = picture.prompt if picture.is_advice else prompt
        title = picture.heading or words("status.to_move", who=seat)
        heading = _heading(scene.badge(seat, 28), title, prompt, not advice.waiting and advice.hint)
    if advice.waiting:
        return [heading, advice.waiting]
    if waits_for_bot:
        rows = [Row("bot", words("side.bot_move"), icon=icon("walk"))]
        rows += (
            []
            if len(scene.bot_seats) < len(scene.seats)
            else [Row("bots", words("side.bots_finish"), icon=icon("flag"))]
        )
    if scene.is_locked:
        heading, rows = heading + _unlock(scene, holder), [] if scene.needs_handover else rows
    elif scene.can_lock:
        tools.append(button("gc-tool", "lock", words("side.lock")))
    if picture.is_advice:
        return [heading, picture.notes, tag("div.gc-tools", tools)]
    allowed, refused = [row for row in rows if not row.refusal], [row for row in rows if row.refusal]
    if refused and not picture.shows_refused:
        label = words("side.fewer_actions" if all_actions else "side.all_actions")
        tools.insert(0, button("gc-tool", "all", label, pressed=all_actions))
    if not scene.is_guided:
        tools += _short_cuts(scene)
    listed = allowed + refused if picture.shows_refused else refused + allowed if all_actions else allowed
    return [
        heading,
        last,
        tag(
            f"div.gc-actions{when(len(listed) > ROOMY_ROWS, 'gc-long')}",
            [_row(row, words) for row in listed],
            data_scroll=scene.version,
        ),
        picture.notes,
        picture.hand,
        tag("div.gc-tools", tools),
    ]


def is_rewound(scene: Scene[Any], picture: Picture) -> bool:
    return picture.rewound is not None and not (scene.story or picture.is_advice or scene.is_thinking)


def choices(
    scene: Scene[Any], picture: Picture, all_actions: bool, advice: AdviceControls, last: Markup
) -> Markup:
    if scene.missing is not None:
        return joined()
    if is_rewound(scene, picture):
        rows = tag("div.gc-actions", [_row(row, scene.words) for row in picture.rows])
        return joined(_heading(icon("flag", 30), picture.heading, picture.prompt), rows)
    if scene.is_guided and not scene.can_act:
        return picture.hand
    return joined(
        _story(scene, advice) if scene.story else _choices(scene, picture, all_actions, advice, last)
    )
