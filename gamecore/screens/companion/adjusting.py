"""The card on which a misplay is recorded, as changes of the pieces."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from gamecore.engine import State, adjustments
from gamecore.engine.cardboard import Piece
from gamecore.engine.definition import definition_of
from gamecore.engine.words import Words, capitalised
from gamecore.screens.companion.entry_form import (
    EntryForm,
    entry_card,
    objection,
    seat_buttons,
    submit_button,
)
from gamecore.screens.markup import NOTHING, button, tag, when
from gamecore.screens.scene import Scene
from gamecore.screens.tableside.ruling import impossibility
from gamecore.screens.tableside.sheet import folders_of

ALL_LISTED = 15  # In a larger group, the pieces that are not held wait in a list.


def _label(piece: Piece, words: Words) -> str:
    return capitalised(words(piece.label.key, **piece.label.values))


def _rows(scene: Scene[Any], form: EntryForm, owner: str, pieces: list[Piece]) -> Markup:
    words, rows, others = scene.words, [], dict[str, str]()
    chips = []
    for piece in pieces:
        name, label = f"change.{owner}.{piece.id}", _label(piece, words)
        if piece.is_sole:
            is_on = bool(form.number(name))
            chips.append(
                button("gc-tool", f"pick_one {name}", label, pressed=is_on, disabled=bool(piece.held))
            )
        elif piece.held or form[name] or len(pieces) <= ALL_LISTED:
            stepper = form.stepper(scene, name, label, piece.held, piece.least, piece.most)
            look = f"div.gc-line{when(form.number(name), 'gc-on')}"
            rows.append(tag(look, tag("span.gc-grow", label), stepper))
        elif piece.most:
            others.setdefault(label, name)  # Twin cards need one line.
    add = words("companion.add")
    choices = {"": add} | {others[label]: label for label in sorted(others, key=str.casefold)}
    return tag(
        "div.gc-counted",
        rows,
        bool(chips) and tag("div.gc-seat-picks", chips),
        bool(others) and form.select("added", add, choices, send="count_added"),
    )


def _why_not(scene: Scene[Any], state: State, changes: adjustments.Changes) -> Markup:
    if not (refusal := adjustments.why_not(state, adjustments.notation(changes))):
        return NOTHING
    if (error := refusal.values.get("problem")) is not None:
        names = [scene.name(seat) for seat in range(state.options.players)]
        glossary = definition_of(state).glossary(state)
        words = Words(scene.words.lang, folders_of(state.data_folder), glossary, names)
        if words.has(f"impossible.{error.fault}"):
            return objection(scene, refusal, impossibility(error, words))
    return objection(scene, refusal)


def _summary(scene: Scene[Any], changes: Iterable[tuple[int | None, Piece, int]]) -> Markup:
    lines = [
        tag(
            "span",
            None if seat is None else scene.badge(seat, 14),
            f" {_label(piece, scene.words)} ",
            not piece.is_sole and tag("b", f"{amount:+}".replace("-", "−")),
        )
        for seat, piece, amount in changes
    ]
    return tag("p.gc-jotted", lines) if lines else NOTHING


def card(scene: Scene[Any], form: EntryForm, state: State) -> Markup:
    """The referee's `state` only judges the changes. What is listed comes from the scene."""
    words, seats = scene.words, [*range(state.options.players), None]
    owners = {adjustments.BOARD if seat is None else str(seat): seat for seat in seats}
    pieces = {name: adjustments.pieces_of(scene.state, seat) for name, seat in owners.items()}
    owners = {name: seat for name, seat in owners.items() if pieces[name]}
    if not owners:
        return NOTHING
    owner = form["owner"] if form["owner"] in owners else str(scene.state.to_move or 0)
    groups: dict[str, list[Piece]] = {}
    for piece in pieces[owner].values():
        groups.setdefault(words(f"{piece.label.key}_group"), []).append(piece)
    kinds = {listed[0].label.key: heading for heading, listed in groups.items()}
    changed = [
        (seat, pieces[name][id], amount)
        for name, seat in owners.items()
        for id, amount in form.numbers(f"change.{name}").items()
        if id in pieces[name]
    ]
    changes = {(seat, piece.id): amount for seat, piece, amount in changed}
    problem = _why_not(scene, state, changes) if changes else NOTHING
    body = [
        tag("small.gc-note", words("companion.adjust_about")),
        seat_buttons(scene, "owner", owners, owner),
        form.select("kind", words("companion.kind"), kinds, look="gc-kinds"),
        _rows(scene, form, owner, groups[kinds[form.chosen("kind", kinds)]]),
    ]
    entry, is_ready = adjustments.notation(changes), bool(changes and not problem)
    send = tag("div.gc-line", submit_button(scene, words("companion.adjust_go"), entry, is_ready))
    return entry_card(scene, words("companion.adjust_title"), body, _summary(scene, changed), problem, send)
