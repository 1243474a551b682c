"""A shared table before its game. The board is a sample's: the real game is dealt only at the start."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from gamecore.engine.words import Words
from gamecore.play.match import Match
from gamecore.play.shared import SharedTable
from gamecore.play.viewer import DeviceViewer
from gamecore.screens import frame
from gamecore.screens.controls import language_button, text_box, tick_box
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.problems import check_numbers
from gamecore.screens.scene import Scene
from gamecore.screens.screen import Regions, Visit, command
from gamecore.screens.shared.entrance import FOLDER
from gamecore.screens.shared.seats import Seats
from gamecore.screens.table.screen import TableScreen
from gamecore.screens.table.variants import Variants, option_fields
from gamecore.screens.theme import BRASS


def _heading(symbol: Markup, title: str, prompt: str) -> Markup:
    return tag("div.gc-turn", symbol, tag("div.gc-grow", tag("b", title), prompt, role="status"))


class Lobby:
    def __init__(self, visit: Visit, table: SharedTable, device: str, seats: Seats) -> None:
        self._visit, self._table, self._device, self._seats = visit, table, device, seats
        self._sample = TableScreen(visit, allows=())
        self._sample.folders = [FOLDER]
        self.is_joining, self.chosen = not seats.is_host, 0

    @property
    def stylesheets(self) -> list[Path]:
        return [*self._sample.stylesheets] if hasattr(self._sample, "panels") else []

    def _arrange(self, players: int) -> None:
        game, fields = self._table.sample(), self._visit.fields
        words = game.words(self._visit.lang)
        if players in game.definition.state_type.player_counts:
            options = Variants(game, players).read(option_fields(game) | fields, words)
            check_numbers(game.definition.state_type.options_type, options, words)
            self._table.arrange(self._device, players, options, bool(fields.get("hints", "on")))

    @command
    def players(self, number: int) -> None:
        self._arrange(number)

    @command
    def arrange(self) -> None:
        self._arrange(len(self._table.seating.chairs))

    @command
    def begin(self) -> None:
        self.arrange()  # A number may have been typed without Enter.
        self._table.start(self._device)

    @command
    def joining(self, is_on: bool) -> None:
        self.is_joining = is_on

    @command
    def choose_seat(self, seat: int) -> None:
        self.chosen = seat

    @command
    def stand(self) -> None:
        self._table.stand(self._device)

    @property
    def _free(self) -> list[int]:
        return self._table.seating.free_seats

    def _join_form(self, scene: Scene[Any]) -> Markup:
        words, free, fields = scene.words, self._free, self._visit.fields
        chosen = self.chosen if self.chosen in free else free[0]
        rows = [
            button(
                f"gc-action{when(seat == chosen, 'gc-on')}",
                f"choose_seat {seat}",
                scene.badge(seat, 26),
                tag(
                    "span.gc-grow",
                    tag("b", words.player(seat)),
                    tag("small", self._seats.status(seat, words)),
                ),
                pressed=seat == chosen,
                disabled=seat not in free,
            )
            for seat in range(len(scene.seats))
        ]
        name = text_box(
            fields, "own-name", send=f"sit {chosen}", maxlength=30, placeholder=words.player(chosen)
        )
        label = words("shared.sit_as", name=fields.get("own-name", "").strip()[:30] or words.player(chosen))
        return joined(
            _heading(icon("person", 30, BRASS), words("shared.join_title"), words("shared.join_prompt")),
            tag("div.gc-settings", tag("div.gc-seat-list", rows)),
            tag(
                "div.gc-foot",
                tag("label", tag("h4", words("shared.your_name")), name),
                button("gc-go", f"sit {chosen}", label, data_once=True),
                button("gc-plain", "joining 0", words("shared.just_watch")),
            ),
        )

    def _own_seat(self, words: Words, label: str) -> Markup:
        if self._seats.own is not None:
            return button("gc-plain", "stand", words("shared.stand"), data_once=True)
        return button("gc-plain", "joining 1", words(label)) if self._free else NOTHING

    def _host_panel(self, scene: Scene[Any]) -> Markup:
        words, free, game, seating = scene.words, self._free, self._sample.game, self._table.seating
        fields = self._visit.fields
        fields |= option_fields(game) | {"hints": "on" * seating.has_hints} | fields
        counts = [
            button("", f"players {count}", count, pressed=count == len(seating.chairs))
            for count in game.definition.state_type.player_counts
        ]
        variants = Variants(game, len(seating.chairs)).rows(fields, words, "arrange")
        is_ready = any(chair.device for chair in seating.chairs)
        note = "shared.nobody_yet" if not is_ready else "shared.bots_fill" if free else None
        title = words("shared.seats_free", n=len(free)) if free else words("shared.all_taken")
        prompt = words("shared.public_screen" if self._seats.own is None else "shared.own_screen")
        return joined(
            _heading(icon("family", 30, BRASS), title, prompt),
            tag(
                "div.gc-settings",
                self._seats.cards(scene),
                tag("div.gc-line", tag("h4", words("form.players")), tag("div.gc-counts", counts)),
                bool(variants) and [tag("h4", words("form.variants")), variants],
                tag("h4", words("shared.at_table")),
                tag("div.gc-variant", tick_box(fields, "hints", words("shared.hints"), send="arrange")),
                self._seats.closing(words),
            ),
            tag(
                "div.gc-foot",
                note and tag("small", words(note, n=len(free), seats=free)),
                button("gc-go", "begin", words("shared.start"), disabled=not is_ready, data_once=True),
                self._own_seat(words, "shared.play_here"),
            ),
        )

    def _waiting_panel(self, scene: Scene[Any]) -> Markup:
        words, own = scene.words, self._seats.own
        symbol = icon("family", 30, BRASS) if own is None else scene.badge(own, 30)
        title = words("shared.watching") if own is None else words("shared.seated", who=own)
        return joined(
            _heading(symbol, title, words("shared.host_starts")),
            tag("div.gc-settings", self._seats.cards(scene)),
            tag("div.gc-foot", self._own_seat(words, "shared.take_seat")),
        )

    def render(self) -> Regions:
        self._sample.show(DeviceViewer(self._table, Match(self._table.sample(), {}), ""))
        self._sample.viewer.retell("setup")
        self._sample.viewer.go_to_step(1)  # Before any card is turned up.
        scene = self._sample.scene()
        words, picture = scene.words, self._sample.panels.draw(scene)
        if self.is_joining and self._free and self._seats.own is None:
            side, look = self._join_form(scene), ".gc-lobby.gc-my-turn"
        elif self._seats.is_host:
            side, look = self._host_panel(scene), ".gc-lobby.gc-hosting"
        else:
            side, look = self._waiting_panel(scene), ".gc-lobby"
        whole = frame.frame(look, frame.board(picture.layers, words, is_inert=True), words)
        about = words("shared.subtitle", players=len(scene.seats), code=self._table.code)
        card = tag("div.gc-dialog.gc-scan", tag("h2", words("shared.scan")), self._seats.invitation(words))
        rules = button("gc-menu-item", f"goto {scene.state.name}/rules", words("menu.rules"))
        return {
            "": tag(f"div.gc.gc-{scene.state.name}", whole),
            **{f"layer {name}": layer for name, layer in picture.layers.items()},
            **picture.regions,
            "pieces": picture.pieces,
            "top": joined(tag("div", tag("b.gc-title", words.title(scene.state.name))), tag("small", about)),
            "menu": joined(rules, language_button("gc-menu-item", words)),
            "overlay": card,
            "mats": self._seats.cards(scene),
            "side": side,
        }
