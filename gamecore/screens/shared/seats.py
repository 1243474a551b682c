"""The invitation to a shared table, and its seats with what the host can do to them."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from gamecore.bots.seats import bot_types
from gamecore.engine.words import Words
from gamecore.play.hall import is_local
from gamecore.play.shared import SharedTable, refusal
from gamecore.screens.markup import button, joined, tag, when
from gamecore.screens.scene import Scene
from gamecore.screens.screen import Visit, command
from gamecore.screens.table.notices import seat_label, seat_select

QUIET_ZONE = 4  # Modules, as the standard asks.


@lru_cache(maxsize=64)
def qr_code(link: str, label: str) -> Markup:
    """Dark on white in both themes: many cameras read nothing else."""
    import segno  # Only a server has it.

    rows = segno.make_qr(link, error="m").matrix
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    box = f"{-QUIET_ZONE} {-QUIET_ZONE} {len(rows) + 2 * QUIET_ZONE} {len(rows) + 2 * QUIET_ZONE}"
    return tag("svg.gc-qr", tag("path", d=squares), viewBox=box, role="img", aria_label=label)


class Seats:
    def __init__(self, visit: Visit, table: SharedTable, device: str) -> None:
        self._visit, self._table, self._device = visit, table, device

    @property
    def is_host(self) -> bool:
        return self._device == self._table.seating.host

    @property
    def own(self) -> int | None:
        return self._table.seating.seat_of(self._device)

    @command
    def sit(self, seat: int) -> None:
        self._table.sit(self._device, seat, self._visit.fields.get("own-name", ""))

    @command
    def admit(self, number: int, agrees: bool) -> None:
        self._table.answer_request(self._device, number, agrees)

    @property
    def may_take_over(self) -> bool:
        """Whoever is at the server could read the table's file anyway."""
        guest, table = self._visit.guest, self._table
        return bool(guest and guest.is_at_server) and not table.is_connected(table.seating.host)

    @command
    def take_over(self) -> None:
        if not self.may_take_over:
            raise refusal("host_only")
        self._table.take_over(self._device)

    @command
    def to_bot(self, seat: int, kind: str) -> None:
        self._table.give_to_bot(self._device, seat, kind)

    @command
    def other_bot(self, seat: int) -> None:
        self.to_bot(seat, self._visit.fields.get(f"bot.{seat}", ""))

    @command
    def free(self, seat: int) -> None:
        self._table.free(self._device, seat)

    @command
    def give_back(self, seat: int) -> None:
        self._table.give_back(self._device, seat)

    @command
    def close_table(self) -> None:
        self._table.close(self._device)
        self._visit.go("")

    def invitation(self, words: Words) -> Markup:
        site = self._visit.site
        link = f"{site}join/{self._table.code}"
        return tag(
            "div.gc-invitation",
            qr_code(link, words("shared.qr")),
            tag(
                "div",
                tag("small", words("shared.or_type")),
                tag("a", site.removeprefix("http://"), tag("span", link.removeprefix(site)), href=link),
                tag("small", words("shared.code")),
                tag("b", self._table.code),
                is_local(site) and tag("p", words("shared.only_here", command="gamecore app --lan")),
            ),
        )

    def status(self, seat: int, words: Words) -> str:
        chair = self._table.seating.chairs[seat]
        if chair.bot:
            return seat_label(chair.bot, words)
        if chair.is_free or seat == self.own:
            return words("shared.free" if chair.is_free else "shared.you")
        return words("shared.here" if self._table.is_present(seat) else "shared.away")

    def _controls(self, seat: int, words: Words) -> Markup:
        table, chair = self._table, self._table.seating.chairs[seat]
        name, kinds, about = f"bot.{seat}", bot_types(table.seating.game), words("shared.which_bot")

        def tool(text: str, label: str) -> Markup:
            return button("gc-plain", text, words(f"shared.{label}"), data_key=label)

        freeing = "to_device" if table.match else "unseat"
        return joined(
            bool(table.way_back(seat)) and tool(f"give_back {seat}", "give_back"),
            not chair.is_free and tool(f"free {seat}", freeing),
            seat_select({name: chair.bot}, name, kinds, words, send=f"other_bot {seat}", aria_label=about)
            if chair.bot
            else bool(table.match or not chair.device)
            and tool(f"to_bot {seat} {table.definition.default_bot}", "to_bot"),
        )

    def cards(self, scene: Scene[Any]) -> Markup:
        words, cards = scene.words, []
        for seat, chair in enumerate(self._table.seating.chairs):
            who = tag("span.gc-grow", tag("b", words.player(seat)), tag("small", self.status(seat, words)))
            is_here = not chair.bot and self._table.is_present(seat)
            cards.append(
                tag(
                    f"div.gc-chair{when(chair.is_free, 'gc-free')}{when(is_here, 'gc-here')}",
                    tag("div.gc-line", scene.badge(seat, 30), who),
                    self.is_host and tag("div.gc-tools", self._controls(seat, words)),
                    role="group",
                    aria_label=words.player(seat),
                )
            )
        return tag("div.gc-chairs", cards)

    def closing(self, words: Words) -> Markup:
        confirm = button("gc-plain", "close_table", words("shared.close_for_good"), data_once=True)
        return tag("details.gc-closing", tag("summary", words("shared.close")), confirm)
