"""Cards that nobody has seen: dealing them, playing one, and showing some."""

from collections import Counter
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from gamecore.engine import act, entries
from gamecore.engine.definition import definition_of
from gamecore.screens.companion.entry_form import (
    EntryForm,
    entry_card,
    objection,
    ruled_out,
    seat_buttons,
    submit_button,
)
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.scene import Picture, Row, Scene

LONGEST_LIST = 20  # Of cards that have no search box.
FEW_ROWS = 6  # That can stay at the side.


def offer_unseen_deal(scene: Scene[Any], picture: Picture, form: EntryForm) -> None:
    """Ask for no card, unless the scribe would rather enter them."""
    words = scene.words
    if form["typing"] or not entries.is_secret_draw(scene.state):
        return
    picture.prompt = words("companion.deal_prompt")
    picture.rows = [
        Row(scene.play(entries.UNSEEN), words("companion.deal"), words("companion.deal_about"), icon("cards"))
    ]
    picture.tools += button("gc-tool", "jot typing on", words("companion.type_in"))


def _search(scene: Scene[Any]) -> Markup:
    hint = scene.words("side.find_draw")
    return tag("input.gc-field", type="search", placeholder=hint, aria_label=hint, data_filter=True)


def spread_cards(scene: Scene[Any], picture: Picture, form: EntryForm) -> None:
    """Lay all the cards that could be played from an unseen hand over the board, after the other choices."""
    state, words, cardboard = scene.state, scene.words, definition_of(scene.state).cardboard
    if state.to_move is None or not cardboard.backs(state, state.to_move):
        return
    known = cardboard.known(state, state.to_move)
    commands = {
        scene.play(action): card for action in scene.legal for card in cardboard.needed(state, action) - known
    }
    unseen = [
        replace(row, title=words.name(commands[row.command]))
        for row in picture.rows
        if row.command in commands
    ]
    unseen.sort(key=lambda row: row.title.casefold())
    if not unseen or (len(unseen) <= FEW_ROWS and not picture.dialog):
        return
    others = [row for row in picture.rows if row.command not in commands]
    picture.rows = [Row("jot card open", words("companion.play_unseen"), icon=icon("cards")), *others]
    if form["card"] == "shut":
        picture.dialog = NOTHING
        return
    instead = [
        button("gc-plain", row.command, row.title, data_once=True) for row in others if not row.refusal
    ]
    tiles = [
        button("gc-action", row.command, row.icon, tag("span.gc-grow", row.title), row.cost, data_once=True)
        for row in unseen
        if not row.refusal
    ]
    body = [
        bool(instead) and tag("div.gc-instead", tag("small", words("companion.instead")), instead),
        _search(scene),
        tag("div.gc-tiles", tiles),
        tag("small.gc-note", words("companion.not_listed")),  # All that is left when a search finds nothing.
        button("gc-plain", "jot card adjust", words("companion.adjust")),
    ]
    picture.dialog = entry_card(scene, words("companion.which_card"), body, look="gc-broad")


def holders(scene: Scene[Any]) -> dict[str, int]:
    cardboard, seats = definition_of(scene.state).cardboard, range(scene.state.options.players)
    return {str(seat): seat for seat in seats if cardboard.backs(scene.state, seat)}


def card(scene: Scene[Any], form: EntryForm) -> Markup:
    state, words, cardboard = scene.state, scene.words, definition_of(scene.state).cardboard
    if not (seats := holders(scene)):
        return NOTHING
    owner = next(name for name in (form["owner"], str(state.to_move), *seats) if name in seats)
    seat, group = seats[owner], f"shown.{owner}"
    known, possible = cardboard.known(state, seat), cardboard.possible(state, seat)
    added = Counter({card: n for card, n in form.numbers(group).items() if card in possible and n > 0})
    after = state.copy()
    refusal = entries.turn_up(after, seat, known + added)
    left, room = cardboard.backs(after, seat), cardboard.possible(after, seat)

    def row(card: str) -> Markup:
        most = known[card] + added[card] + room.get(card, 0)
        stepper = form.stepper(scene, f"{group}.{card}", words.name(card), known[card], known[card], most)
        return tag("div.gc-line", tag("span.gc-grow", words.name(card)), stepper)

    if len(possible) <= LONGEST_LIST:
        listed = tag("div.gc-counted", map(row, known | Counter(possible)))
    else:
        tiles = [
            button("gc-action", f"count_by {group}.{card} 1 0 1", words.name(card))
            for card in sorted(room, key=words.name)
        ]
        listed = joined(
            tag("div.gc-counted", map(row, known + added)), _search(scene), tag("div.gc-tiles", tiles)
        )
    # It leaves out what was known before, which a correction may yet take back.
    entry = act(entries.HOLDS, seat, *(card for card in (known + added).elements() if card in added))
    problem = objection(scene, refusal) if refusal else NOTHING
    send = submit_button(scene, words("companion.show_go"), entry, bool(added and not problem))
    worth = cardboard.worth(after, seat)
    tally = (
        worth and tag("b", words("{worth}", worth=worth), tag("br")),
        words("companion.still_unseen", n=left),
    )
    foot = tag("div.gc-line", tag("span", tally), send)
    about = bool(known) and tag("small.gc-note", words("companion.known"))
    body = [seat_buttons(scene, "owner", seats, owner), about, listed, ruled_out(scene)]
    return entry_card(scene, words("companion.show_title"), body, problem, foot)
