"""A shared game under way: the usual table, for one device, with waiting, passing and undo by consent."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from gamecore.engine.game import game_from_bytes
from gamecore.play.match import Match
from gamecore.play.shared import SharedTable
from gamecore.play.viewer import DeviceViewer
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.news import News
from gamecore.screens.scene import Picture, Row, Scene, dialog
from gamecore.screens.screen import Regions, Upload, Visit, command, commands, run
from gamecore.screens.shared.entrance import FOLDER
from gamecore.screens.shared.seats import Seats
from gamecore.screens.table.screen import BOARD, TableScreen
from gamecore.screens.table.side import owner

# None of these changes the match, but for "play", which goes to the referee.
_ALLOWED = (BOARD, "play", "stop", "all", "charts", "rule", "teach", "close", "story", "step", "next")
_HINTS = ("hint", "foresee")
_FORMS, _FORMS_AT_THE_END = ("form", "form rules"), ("form save",)  # A record holds every secret.


class Playing:
    def __init__(self, visit: Visit, table: SharedTable, match: Match, device: str, seats: Seats) -> None:
        self._visit, self._table, self._match, self._device, self._seats = visit, table, match, device, seats
        self._new_screen()
        self.shows_seats = self.is_copy = False

    def _new_screen(self) -> None:
        self.screen = TableScreen(self._visit, allows=())
        self.screen.folders = [FOLDER]
        self.screen.show(DeviceViewer(self._table, self._match, self._device))
        self._seat, self.version, self._undos, self._was_mine = self._seats.own, -1, -1, False

    @property
    def is_my_turn(self) -> bool:
        seat = self._table.player(self._device)
        return seat is not None and seat == self._match.game.to_move

    def catch_up(self) -> None:
        """Call this before any other method, as the table may have changed in another thread."""
        seating, is_over = self._table.seating, self._match.game.is_over
        if self.is_copy:
            return
        if self._seat != self._seats.own:  # Nothing of the old seat's may stay.
            self.screen.advice.put_away()
            self._new_screen()
        self.screen.allows = (*_ALLOWED, *_HINTS, *_FORMS, *_FORMS_AT_THE_END * is_over)
        self.screen.advice.is_offered = seating.has_hints or is_over
        if (self.version, self._was_mine) != (seating.version, self.is_my_turn):
            self.screen.follow(is_anothers=not self._was_mine and self._undos == seating.undos)
            self.shows_seats &= not is_over  # They would hide the scoring.
            self.version, self._undos, self._was_mine = seating.version, seating.undos, self.is_my_turn

    def handle(self, text: str, uploads: Sequence[Upload]) -> None:
        if not self.is_copy and text.partition(" ")[0] in commands(self):
            run(self, text)
        else:
            self.shows_seats = False
            self.screen.handle(text, uploads)

    @command
    def seats(self) -> None:
        self.screen.handle("close")
        self.shows_seats = True

    @command
    def delegate(self, version: int, whom: str) -> None:
        self._table.delegate(self._device, version)

    @command
    def sit_out(self, is_on: bool) -> None:
        answers = self.screen.panels.passing(self.screen.scene().state)
        self._table.keep_passing(self._device, answers if is_on else ())

    @command
    def ask_undo(self, version: int) -> None:
        self._table.ask_undo(self._device, version)

    @command
    def answer_undo(self, version: int, asker: int, agrees: bool) -> None:
        self._table.answer_undo(self._device, version, asker, agrees)

    def take_copy(self) -> None:
        """A review tries other moves, so it gets an ordinary table with a copy of the finished game."""
        if self._match.game.is_over:
            self.screen, self.is_copy = TableScreen(self._visit), True
            self.screen.folders = [FOLDER]
            self.screen.sit(Match(game_from_bytes(self._match.game.to_bytes()), self._match.bots))
            self.screen.viewer.retell(None)

    @command
    def review(self) -> None:
        self.take_copy()
        if self.is_copy:
            self.screen.handle("review")
            self.screen.advice.whose(-1 if self._seat is None else self._seat)

    # Drawing.

    def _why_waiting(self, scene: Scene[Any], mover: int) -> str:
        chair, own = self._table.seating.chairs[mover], self._seats.own
        if own is not None and self._table.player(self._device) is None:
            return scene.words("shared.bot_has_yours")
        if own is None and any(each.former == self._device for each in self._table.seating.chairs):
            return scene.words("shared.yours_passed_on")
        if not (chair.bot or self._table.is_present(mover)):
            return scene.words("shared.waits_free" if chair.is_free else "shared.waits_away")
        return scene.words("shared.watching_public" if own is None else "shared.waits")

    def _edit_picture(self, scene: Scene[Any], picture: Picture) -> Picture:
        seating = self._table.seating
        words, mover, seat = scene.words, scene.state.to_move, self._table.player(self._device)
        if mover is None or picture.rewound is not None:
            return picture
        if not self.is_my_turn:
            heading = words("shared.is_playing", name=owner(scene, mover))
            picture = replace(picture, heading=heading, prompt=self._why_waiting(scene, mover))
        elif not picture.heading:
            picture.heading = words("shared.your_turn_as", name=scene.name(mover))
        if seat is not None and self.screen.panels.passing(scene.state) and not picture.is_advice:
            is_on = bool(seating.chairs[seat].passes)
            title, detail = (
                words(f"shared.{'sit_in' if is_on else 'sit_out'}{end}") for end in ("", "_about")
            )
            row = Row(f"sit_out {not is_on:d}", title, detail, icon("swap" if is_on else "bed"), chosen=is_on)
            picture.rows.insert(1, row)
        if self._table.may_ask_undo(self._device):
            label = words("shared.ask_undo" if self._table.undecided != [seat] else "menu.undo")
            picture.tools += button("gc-tool", f"ask_undo {scene.version}", label, data_once=True)
        if seating.refused_by not in (None, seat) and seat is not None:
            picture.notes = joined(
                tag("p.gc-reason", words("shared.refused", who=seating.refused_by)), picture.notes
            )
        return picture

    def _question(self, scene: Scene[Any]) -> Markup:
        """It lies over whatever is open, and closes nothing."""
        words, seating, seat = scene.words, self._table.seating, self._table.player(self._device)
        free, requests = seating.free_seats, self._table.requests
        if self._seats.is_host and requests:
            asked, number = next(iter(requests.values()))
            text = words("shared.request", number=number, who=asked)
            buttons = [
                button("gc-plain", f"admit {number} 0", words("shared.refuse"), data_once=True),
                button("gc-go", f"admit {number} 1", words("shared.admit"), data_once=True),
            ]
        elif self._device in requests:
            text, buttons = words("shared.requested", number=requests[self._device][1]), []
        elif seating.agreed:
            asker, undecided = seating.agreed[0], self._table.undecided

            def answer(look: str, agrees: bool, label: str) -> Markup:
                return button(look, f"answer_undo {scene.version} {asker} {agrees:d}", words(label))

            text = words(
                "shared.undo_yours" if seat == asker else "shared.undo_waits", who=asker, others=undecided
            )
            buttons = [answer("gc-plain", False, "shared.withdraw")] * (seat == asker)
            if seat in undecided:
                text = words("shared.undo_asked", who=asker)
                if event := self._table.in_question():
                    text += " " + words("shared.undo_from", event=News(scene).say(event))
                buttons = [answer("gc-plain", False, "shared.refuse"), answer("gc-go", True, "shared.agree")]
        elif free and self._seats.own is None and not (self._seats.is_host or scene.state.is_over):
            text = words("shared.seats_free", n=len(free))
            buttons = [self._sit_button(scene, each) for each in free]
        else:
            return NOTHING
        return tag("div.gc-consent", tag("b", text, role="alert"), tag("div.gc-tools", buttons))

    def _sit_button(self, scene: Scene[Any], seat: int) -> Markup:
        return button("gc-go", f"sit {seat}", scene.words("shared.sit_as", name=scene.words.player(seat)))

    def _seats_card(self, scene: Scene[Any]) -> Markup:
        words, seats = scene.words, self._seats
        offers = [self._sit_button(scene, seat) for seat in self._table.open_seats if seats.own is None]
        offers += [button("gc-plain", "take_over", words("shared.take_over"))] * seats.may_take_over
        taking = bool(offers) and tag("div.gc-tools", offers)
        left = tag("div", seats.cards(scene), taking, seats.is_host and seats.closing(words))
        body = tag("div.gc-company", left, seats.invitation(words))
        return dialog("gc-whole", words, "close", tag("b.gc-grow", words("shared.seats")), body)

    def render(self) -> Regions:
        if self.is_copy:
            return self.screen.render()
        scene = self.screen.scene()
        self.screen.edit_picture = partial(self._edit_picture, scene)
        regions = self.screen.render("" if self.is_my_turn or scene.story else "gc-waiting", scene)
        regions["menu"] = button("gc-menu-item", "seats", scene.words("shared.seats")) + regions["menu"]
        regions["banner"] = self._question(scene)
        if self.shows_seats:
            regions["overlay"] = self._seats_card(scene)
        return regions
