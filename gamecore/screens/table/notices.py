"""The cards that the frame lays over any board: a rule, a refusal, a step of the set-up."""

from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from gamecore.bots.strengths import STRENGTHS
from gamecore.engine import Event, Options
from gamecore.engine.definition import definition_of
from gamecore.engine.words import Words
from gamecore.errors import IllegalAction, RecordError
from gamecore.play.autosave import Label
from gamecore.play.view import OWN_BOT, PERSON
from gamecore.screens.controls import Fields, select
from gamecore.screens.icons import icon
from gamecore.screens.markup import button, joined, tag
from gamecore.screens.problems import worded
from gamecore.screens.scene import Scene, dialog, rule_chip, rule_label
from gamecore.teaching.courses import lesson_teaching
from gamecore.teaching.rulebook import CARDS, Rule, Rulebook, option_label

BY_STRENGTH = ("random", "beginner", "heuristic", "intermediate", "search")


def value_label(option: str, value: object, words: Words) -> str:
    return words.get(f"option.{option}_{value}", str(value))


def option_note(rule: Rule, options: Options | None, words: Words) -> Markup | None:
    """Name the option that changes `rule` and, given a game's `options`, say how it is set."""
    if rule.option is None:
        return None
    if options is None:
        return tag("small.gc-note", words("book.option", option=option_label(rule.option, words)))
    value = getattr(options, rule.option)
    key = {True: "on", False: "off", None: "usual"}[value] if isinstance(value, bool | None) else "value"
    label, shown = option_label(rule.option, words), value_label(rule.option, value, words)
    return tag("small.gc-note", words(f"rule.option_{key}", option=label, value=shown))


def lesson_link(rule: Rule, book: Rulebook) -> Markup | None:
    """Link to the step that teaches the rule or, for a fine point, the nearest rule on its topic."""
    chapter = [other.id for other in book.values() if other.topic == rule.topic != CARDS] or [rule.id]
    place = chapter.index(rule.id)
    for _, taught in sorted(enumerate(chapter), key=lambda pair: abs(pair[0] - place)):
        if lesson := lesson_teaching(book.game, taught):
            label = "book.lesson" if taught == rule.id else "book.related_lesson"
            title = book.words(label, title=lesson.title[book.lang])
            return button("gc-link", f"teach {taught}", title, data_once=True)
    return None


def rule_text(rule_id: str, book: Rulebook, options: Options, words: Words) -> Markup:
    if (rule := book.get(rule_id)) is None:  # A game of one's own may cite rules that it has not written.
        return joined()
    basis = tag("small.gc-note", words(f"rule.{rule.basis}"))
    details = tag("small.gc-note", rule.details) if rule.details else None
    return joined(tag("p.gc-rule-text", rule.text), details, basis, option_note(rule, options, words))


def cited_rule(rule_id: str, book: Rulebook, options: Options, words: Words) -> Markup:
    chip = tag("span.gc-chip", rule_label(rule_id, words))
    return tag("div.gc-cited", chip, tag("div.gc-grow", rule_text(rule_id, book, options, words)))


def rule_card(rule_id: str, book: Rulebook, options: Options, words: Words, offers_lesson: bool) -> Markup:
    rule = book.get(rule_id)
    topic = words(f"topic.{rule.topic}") if rule else ""
    heading = [tag("b.gc-grow", topic), tag("span.gc-chip", rule_label(rule_id, words))]
    link = lesson_link(rule, book) if rule and offers_lesson else None
    text = rule_text(rule_id, book, options, words)
    return dialog("gc-middle", words, "close", heading, text, link and tag("p", link))


def refusal_card(refusal: IllegalAction, book: Rulebook, options: Options, words: Words) -> Markup:
    heading = [
        tag("b.gc-grow", words("side.not_allowed")),
        tag("span.gc-chip", rule_label(refusal.rule, words)),
    ]
    # The engine's own refusals quote notation, which nobody at a table has typed; their rule says enough.
    in_notation = refusal.rule in ("G-02", "G-03", "G-04")
    reason = not in_notation and tag("p.gc-reason", refusal.text(words.lang), role="alert")
    return dialog("gc-middle", words, "close", heading, reason, rule_text(refusal.rule, book, options, words))


def message_card(message: str, words: Words) -> Markup:
    return dialog("gc-middle", words, "close", tag("b.gc-grow"), tag("p", message))


def unsaved_warning(failure: RecordError, words: Words) -> str:
    return words("resume.failed", reason=worded(failure, words, "not_kept"))


def resume_card(games: Mapping[str, Label], words: Words) -> Markup:
    rows = [
        button(
            "gc-action",
            f"resume {name}",
            icon("walk"),
            tag("span.gc-grow", tag("b", label.players(words)), tag("small", label.progress(words))),
            tag("span.gc-go", words("resume.go")),
            data_once=True,
        )
        for name, label in games.items()
    ]
    decline = button("gc-plain", "close", words("resume.decline"), data_once=True)
    foot = tag("div.gc-line", tag("small.gc-grow", words("resume.stays")), decline)
    heading = tag("b.gc-grow", words("resume.title"))
    return dialog("gc-middle.gc-resume", words, "close", heading, tag("div.gc-actions", rows), foot)


def seat_label(kind: str, words: Words) -> str:
    return words(
        "form.person" if kind == PERSON else "bot.own" if kind.startswith(OWN_BOT) else f"bot.{kind}"
    )


def seat_select(fields: Fields, name: str, kinds: Iterable[str], words: Words, **more: Any) -> Markup:
    """Return a list of who may play a seat: a person, our bots from the weakest up, and any others."""
    kinds = list(kinds)
    labels = {kind: seat_label(kind, words) for kind in (PERSON, *BY_STRENGTH, *kinds) if kind in kinds}
    groups = {kind: words("bot.strengths" if kind in BY_STRENGTH else "bot.others") for kind in labels}
    return select(fields, name, labels, groups=groups | {PERSON: ""}, **more)


def seats_card(scene: Scene[Any]) -> Markup:
    words, rows, missing = scene.words, [], scene.missing or {}
    usual = definition_of(scene.state).default_bot
    offered = [kind for kind in (*BY_STRENGTH, usual) if kind in (*STRENGTHS, usual)]
    for seat, chosen in enumerate(scene.seats):
        kinds = [
            button("gc-tool", f"seat {seat} {kind}", seat_label(kind, words), pressed=kind == chosen)
            for kind in dict.fromkeys([PERSON, *offered, chosen])
        ]
        lost = seat in missing and tag("small", words("seats.missing", bot=missing[seat]))
        who = tag("div.gc-line", scene.badge(seat, 20), tag("b", words.player(seat)), lost)
        rows.append(tag("div.gc-seat", who, tag("div.gc-tools", kinds)))
    why = tag("small", words("seats.other_bots" if missing else "seats.unknown"))
    go_on = tag("div.gc-line.gc-foot", button("gc-go.gc-grow", "seated", words("seats.go"), data_once=True))
    body = tag("div.gc-seat-rows", rows, data_scroll="seats")
    return tag("div.gc-dialog.gc-middle.gc-seats", tag("b", words("seats.title")), why, body, go_on)


def setup_caption(event: Event, words: Words) -> Markup:
    sentence = tag("b.gc-grow", event.text(words.lang))
    body = tag("div.gc-dialog-top", sentence, rule_chip(event.rule, words))
    return tag("div.gc-dialog.gc-corner.gc-caption", body, role="status")
