"""The table's form for a new game, or other seats."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec
from markupsafe import Markup

from gamecore.bots.seats import bot_types
from gamecore.engine import State
from gamecore.engine.definition import definition_of
from gamecore.engine.game import new_game
from gamecore.engine.words import Phrase, Words
from gamecore.errors import GameError
from gamecore.play.match import Match
from gamecore.play.view import OWN_BOT, PERSON
from gamecore.screens.controls import chosen, labelled, select, text_box, tick_box
from gamecore.screens.form import Form
from gamecore.screens.icons import badge, initials
from gamecore.screens.markup import button, tag
from gamecore.screens.problems import check_numbers
from gamecore.screens.screen import command
from gamecore.screens.table.notices import BY_STRENGTH, seat_label, seat_select
from gamecore.screens.table.variants import Variants, option_fields
from gamecore.teaching.rulebook import option_label

if TYPE_CHECKING:
    from gamecore.screens.table.screen import TableScreen


BOX = "new-box"


def _what_is_changed(state: State) -> str | None:
    """Return the key of the words for a game that is not as printed."""
    if not state.overrides:
        return None
    reader = definition_of(state).changed_board
    return "changed.board" if reader and state.overrides.keys() & reader.replaces else "changed.components"


class NewGameForm(Form):
    def __init__(self, table: "TableScreen") -> None:
        self._table, self._fields = table, table.visit.fields
        self._counts = [str(count) for count in table.game.definition.state_type.player_counts]

    def _as_played(self) -> dict[str, str]:
        """Return the fields that say how the game on the table was set up."""
        game = self._table.game
        return option_fields(game) | {"new-manual": "on" * game.is_manual, "new-seed": "", BOX: "changed"}

    def fill(self) -> None:
        game, seats = self._table.game, self._table.match.seats
        self._fields |= self._as_played()
        for seat in range(int(self._counts[-1])):
            self._fields[f"new-name.{seat}"] = "".join(game.given_names[seat : seat + 1])
            self._fields[f"new-seat.{seat}"] = seats[seat] if seat < len(seats) else PERSON

    @property
    def _players(self) -> int:
        return int(chosen(self._fields, "new.players", self._counts))

    def _variants(self) -> Variants:
        return Variants(self._table.game, self._players)

    def _kinds(self, seat: int) -> list[str]:
        own = self._table.match.seats[seat : seat + 1]
        return [*dict.fromkeys([PERSON, *bot_types(self._table.game.name), *own])]

    def render(self, words: Words) -> Markup:
        fields, colours = self._fields, Words(words.lang)
        players = labelled(words("form.players"), select(fields, "new.players", {n: n for n in self._counts}))
        seed = text_box(fields, "new-seed", placeholder=words("form.seed_hint"), inputmode="numeric")
        rows = [tag("div.gc-line", players, labelled(words("form.seed"), seed, "gc-grow"))]
        if changed := _what_is_changed(self._table.game.history.state):
            boxes = {"changed": words(changed), "printed": words("changed.printed")}
            rows.insert(0, labelled(words("form.box"), select(fields, BOX, boxes)))
        for seat, initial in enumerate(initials(colours, self._players)):
            colour = colours.player(seat)
            name = text_box(fields, f"new-name.{seat}", look="gc-grow", placeholder=colour, aria_label=colour)
            kind = seat_select(fields, f"new-seat.{seat}", self._kinds(seat), words, aria_label=colour)
            rows.append(tag("div.gc-line", badge(seat, initial, 22), name, kind))
        kinds = {chosen(fields, f"new-seat.{seat}", self._kinds(seat)) for seat in range(self._players)}
        rows += [
            tag("small.gc-note", words(f"strength.{kind}", bot=seat_label(kind, words)))
            for kind in BY_STRENGTH
            if kind in kinds
        ]
        rows.append(tick_box(fields, "new-manual", words("form.manual"), send="seat_people"))
        variants = self._variants().rows(fields, words)
        rows += [tag("small", words("form.variants")), *variants] if variants else []
        buttons = [
            button("gc-go", "start", words("form.start"), data_once=True),
            button("gc-plain", "reseat", words("form.reseat"), data_once=True),
            self._table.previous and button("gc-plain", "previous", words("form.previous"), data_once=True),
        ]
        return self.card(words("menu.new"), words, rows, foot=tag("div.gc-line", buttons))

    def _names(self) -> list[str]:
        return [self._fields.get(f"new-name.{seat}", "") for seat in range(self._players)]

    def _bots(self) -> dict[int, Any]:
        kinds = {s: chosen(self._fields, f"new-seat.{s}", self._kinds(s)) for s in range(self._players)}
        own = self._table.match.bots
        return {
            s: own[s] if kind.startswith(OWN_BOT) else kind for s, kind in kinds.items() if kind != PERSON
        }

    def _options(self, fields: Mapping[str, str]) -> dict[str, Any]:
        return self._variants().read(fields, self._table.words)

    @command
    def seat_people(self) -> None:
        """One bot left over from the last game would have a real table asked for every secret."""
        if self._fields.get("new-manual"):
            self._fields |= {f"new-seat.{seat}": PERSON for seat in range(int(self._counts[-1]))}

    @command
    def start(self) -> None:
        fields, old, words = self._fields, self._table.game.history.state, self._table.words
        if not re.fullmatch(r"(-?[0-9]{1,18})?", seed := fields.get("new-seed", "").strip()):
            raise GameError(words("form.bad_seed"))
        options: dict[str, Any] = msgspec.structs.asdict(old.options) | {"players": self._players}
        options |= self._options(fields)
        check_numbers(type(old.options), options, words)
        game = new_game(
            old.name,
            seed=int(seed) if seed else None,
            names=self._names(),
            chance="manual" if fields.get("new-manual") else "random",
            components=None if fields.get(BOX) == "printed" else old.overrides,
            **options,
        )
        fields["new-seed"] = ""  # It would tell the next reader every card.
        self._table.sit(Match(game, self._bots()))

    @command
    def reseat(self) -> None:
        game, words, fields, played = self._table.game, self._table.words, self._fields, self._as_played()
        if self._players != len(game.names):
            raise GameError(words("form.reseat_mismatch", players=len(game.names)))
        changed = [
            words(f"form.{key}")
            for key in ("seed", "manual")
            if fields.get(f"new-{key}", "").strip() != played[f"new-{key}"]
        ]
        if fields.get(BOX) == "printed" and game.history.state.overrides:
            changed.append(words("form.box"))
        options = self._options(played)
        changed += [
            option_label(name, words)
            for name, value in self._options(fields).items()
            if value != options[name]
        ]
        if changed:
            raise GameError(
                words("form.only_new", options=[Phrase("form.quoted", text=text) for text in changed])
            )
        self._table.match.rename(self._names())
        self._table.sit(Match(game, self._bots()))

    @command
    def previous(self) -> None:
        if self._table.previous:
            self._table.sit(self._table.previous)
