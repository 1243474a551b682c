"""Correcting an earlier entry: the card that offers it, the bar while it lasts, and what came of it."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from markupsafe import Markup

from gamecore.bots.hints import advice_words
from gamecore.bots.judge import judge_of
from gamecore.engine import entries
from gamecore.engine.corrections import Correction
from gamecore.engine.game import Game
from gamecore.engine.history import Move
from gamecore.engine.words import capitalised
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import Scene, dialog, rule_chip, rule_label

MOST_LISTED = 14  # Entries on a card.
_NOTATION = frozenset({"action", "example", "piece", "shown"})  # A refusal's values that are for programmers.


class Backlog(NamedTuple):
    """Entries of an old line that are to be made again."""

    line: list[Move]  # The whole of it, from the set-up.
    first: int  # The number of the first of them.
    stop: int  # The number of the move that they were to follow, on the new line.
    fork: Move | None  # While the game stands here, the next entry is a correction.
    early: Collection[int] = ()  # The numbers of later ones that have been made, as the order changed.

    @property
    def moves(self) -> list[Move]:
        return [move for move in self.line[self.first :] if move.number not in self.early]


def is_secret(game: Game, move: Move) -> bool:
    assert move.parent is not None
    state, definition = game.history.state_after(move.parent), game.definition
    is_private = entries.is_secret_draw(state) if state.is_chance else definition.decides_in_secret(state)
    return definition.has_hands(state) and is_private and move.action != entries.UNSEEN


def title(game: Game, move: Move, scene: Scene[Any]) -> str:
    """Say what was entered, as an onlooker may hear it."""
    assert move.parent is not None and move.action is not None
    words, state = scene.words, game.history.state_after(move.parent)
    told = [
        event.seen_by(None).text(words.lang) for event in move.events if event.rule == move.events[0].rule
    ]
    if is_secret(game, move):
        return told[0] if told else words("companion.secret")
    advice, judge, parts = advice_words(game, words.lang), judge_of(state), Counter[str]()
    for action in entries.performing(state, [move.action]):
        if not state.is_chance:
            parts[judge.title(state, action, advice)] += 1
        elif named := game.definition.cardboard.title(state, action):
            parts[capitalised(words(named.key, **named.values))] += 1
    listed = [part + f" ×{times}" * (times > 1) for part, times in parts.items()]
    return " · ".join(listed) or " ".join(told[:2]) or move.action


def _said(game: Game, move: Move, scene: Scene[Any], *more: object) -> list[object]:
    badge = None if move.seat is None else scene.badge(move.seat, 16)
    return [tag("span.gc-chip", move.number), badge, tag("span.gc-grow", title(game, move, scene), more)]


def offer(game: Game, scene: Scene[Any], number: int, picked: int, rule: str) -> Markup:
    """A line of the log may come of several entries, such as the finds of a dig."""
    words, past = scene.words, game.history.past()
    silent = [*takewhile(lambda move: not move.events, past[number - 1 : 0 : -1])]
    moves = [past[number], *silent[: MOST_LISTED - 1]]
    rows = [
        button(
            f"gc-action{when(move.number == picked, 'gc-on')}",
            f"entry {number} {move.number} {rule}",
            _said(game, move, scene),
            pressed=move.number == picked,
        )
        for move in moves
    ]
    ways = [
        button(
            look,
            f"mend {scene.version} {picked} {way}",
            words(f"companion.{way}"),
            data_once=True,
            data_to_tab=tab,
        )
        for way, look, tab in (
            ("replace", "gc-go", "board"),
            ("insert", "gc-plain", "board"),
            ("strike", "gc-plain", None),
        )
    ]
    about = button("gc-tool", f"rule {rule}", words("companion.rule", rule=rule_label(rule, words)))
    heading = [tag("b.gc-grow", words("companion.mend_title")), about]
    body = tag("div.gc-listed", rows), tag("div.gc-ways", ways)
    return dialog("gc-middle.gc-scribe", words, "close", heading, body)


def last_entry(game: Game, scene: Scene[Any]) -> Markup:
    """On a phone the log is out of sight, so this is how the scribe sees that an entry was taken."""
    if not (move := game.history.current).number:
        return NOTHING
    rule = move.events[0].rule if move.events else "G-03"
    words, badge = scene.words, None if move.seat is None else [scene.badge(move.seat, 14), " "]
    said = tag("span.gc-grow", tag("small", words("companion.last"), " "), badge, title(game, move, scene))
    mend = button(
        "gc-grow", f"entry {move.number} {move.number} {rule}", said, tag("u", words("companion.mend"))
    )
    return tag("div.gc-last", mend, button("", "undo", tag("u", words("menu.undo")), data_once=True))


def bar(game: Game, scene: Scene[Any], backlog: Backlog) -> Markup:
    words = scene.words
    if fork := backlog.fork:
        back = button("gc-plain", "old_line", words("companion.cancel"))
        way = "replacing" if backlog.first > fork.number + 1 else "inserting"
        old = backlog.line[fork.number + 1]
        text = tag("b", words(f"companion.{way}", number=old.number)), tag("small", title(game, old, scene))
        return tag("div.gc-backlog", tag("span.gc-grow", text), back, role="status")
    if not (moves := Correction(game, backlog.moves, backlog.stop).unreplaced()):
        return NOTHING
    text = tag("b", words("companion.waiting", n=len(moves))), tag("small", title(game, moves[0], scene))
    again = button("gc-go", f"replay {scene.version}", words("companion.replay"), data_once=True)
    drop = button("gc-plain", "ask_to_drop", words("companion.drop"))
    return tag("div.gc-backlog", tag("span.gc-grow", text), again, drop, role="status")


def dropping(scene: Scene[Any]) -> Markup:
    words = scene.words
    ways = (
        button("gc-go", "close", words("companion.keep")),
        button("gc-plain", "drop_backlog", words("companion.drop_go")),
    )
    body = tag("p", words("companion.drop_about")), tag("div.gc-ways", ways)
    return dialog(
        "gc-middle.gc-scribe", words, "close", tag("b.gc-grow", words("companion.drop_title")), body
    )


def _misfits(game: Game, scene: Scene[Any], refused: Sequence[tuple[Move, Any]]) -> Markup:
    words, rows = scene.words, []
    for move, why in refused[:MOST_LISTED]:
        reason = words(why.key, **why.values)
        if why.key == "refusal.decision_first":
            reason = words("companion.anothers", name=scene.name(why.values["who"]))
        elif not _NOTATION.isdisjoint(why.values) or is_secret(game, move):
            reason = words("companion.not_now")
        said = _said(game, move, scene, tag("small.gc-reason", reason))
        rows.append(tag("div.gc-action", said, rule_chip(why.rule, words)))
    more = len(refused) - MOST_LISTED
    listed = tag("div.gc-listed", rows, more > 0 and tag("small", words("companion.and_more", n=more)))
    return joined(tag("b", words("companion.misfits", n=len(refused))), listed) if refused else NOTHING


def awaits_draws(correction: Correction) -> bool:
    """Whether the replay stopped only for draws that the corrected entry calls for."""
    return bool(correction.pending) and correction.refused[-1][1].key == "refusal.draw_first"


def versions(game: Game, scene: Scene[Any], left_out: Sequence[tuple[Move, Any]]) -> Markup:
    """List the lines that leave the latest fork, oldest first."""
    words, past, rows = scene.words, game.history.past(), []
    branches = [] if scene.fork is None else [*past[scene.fork].branches.values()]
    for first in branches:
        last, is_on = first, first in past
        while last.followed:
            last = last.followed
        age = "first" if first is branches[0] else "latest" if first is branches[-1] else "later"
        about = (
            words(f"companion.version_{age}", number=last.number)
            + f" · {words('companion.in_force')}" * is_on
        )
        said = _said(game, first, scene, tag("small", about))
        rows.append(
            button(
                f"gc-action{when(is_on, 'gc-on')}",
                "close" if is_on else f"take_line {last.index}",
                said,
                pressed=is_on,
            )
        )
    body = (
        tag("small.gc-note", words("companion.versions_about")),
        tag("div.gc-listed", rows),
        _misfits(game, scene, left_out),
    )
    return dialog(
        "gc-middle.gc-scribe", words, "close", tag("b.gc-grow", words("companion.versions_title")), body
    )


def outcome(game: Game, scene: Scene[Any], correction: Correction) -> Markup:
    words, awaits = scene.words, awaits_draws(correction)
    body = [
        bool(correction.kept) and tag("p", words("companion.kept", n=len(correction.kept))),
        _misfits(game, scene, correction.refused[: -1 if awaits else None]),
        bool(correction.pending)
        and tag(
            "p",
            words("companion.draws" if awaits else "companion.stopped", number=correction.pending[0].number),
        ),
        tag(
            "div.gc-ways",
            button("gc-go", "close", words("companion.go_on"), data_to_tab="board"),
            button("gc-plain", "old_line", words("companion.old_line")),
        ),
    ]
    return dialog("gc-middle.gc-scribe", words, "close", tag("b.gc-grow", words("companion.mended")), body)
