"""The score pad that every game fills: a column for each player, and the result by the game's tie rule."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from markupsafe import Markup

from gamecore.engine import Score
from gamecore.engine.game import Game
from gamecore.engine.scores import leaders
from gamecore.screens.icons import badge
from gamecore.screens.markup import NOTHING, joined, tag, when
from gamecore.screens.table.scoreboard import line_label
from gamecore.screens.tableside.calculator import Calculator
from gamecore.screens.tableside.sheet import Option, line


class Miscount(Exception):
    """A player's counts cannot be those of a real game. Its text is for the people at the pad."""


class ScorePad(Calculator):
    tie_rule: ClassVar[str]

    def at_first(self, game: Game) -> dict[str, Any]:
        names = {f"seats.name.{seat}": name for seat, name in enumerate(game.given_names)}
        return {"seats.players": len(game.names), **names}

    # What each game provides.

    @abstractmethod
    def field(self, seat: int, line_id: str, label: str) -> Markup:
        """Return the controls with which `seat` counts one line of the score."""

    @abstractmethod
    def score(self, seat: int) -> Score:
        """Return a seat's score, or raise `Miscount`."""

    def supplies(self) -> Iterable[tuple[str, int, int]]:
        """Yield what the box has only so much of: its name, what all the players count, and that limit."""
        return ()

    def winners(self, totals: list[float]) -> list[int]:
        return leaders(totals)

    def under_name(self, seat: int) -> Markup:
        return NOTHING

    def picture(self, line_id: str) -> Markup:
        return NOTHING

    # What all share.

    @property
    def seats(self) -> range:
        return range(self.chosen("seats.players", self.box.player_counts))

    def name(self, seat: int) -> str:
        return str(self.values.get(f"seats.name.{seat}") or self.words.player(seat))

    def _scores(self) -> tuple[dict[int, Score], list[str]]:
        scores, problems = {}, []
        for seat in self.seats:
            try:
                scores[seat] = self.score(seat)
            except Miscount as problem:
                problems.append(f"{self.name(seat)}: {problem}")
        for what, used, most in self.supplies():
            problems += [self.words("calc.overdrawn", what=what, used=used, most=most)] * (used > most)
        return scores, problems

    def _result(self, totals: list[float]) -> str:
        level, winners = leaders(totals), [self.name(seat) for seat in self.winners(totals)]
        key = "wins" if len(level) == 1 else "tie_shared" if len(winners) > 1 else "tie_broken"
        return self.words(
            f"calc.{key}", winners=winners, level=[self.name(seat) for seat in level], points=max(totals)
        )

    def summary(self) -> str:
        scores, problems = self._scores()
        return " ".join(problems) or ", ".join(f"{self.name(s)} {scores[s].total:g}" for s in self.seats)

    def _badge(self, seat: int) -> Markup:
        return badge(seat, self.name(seat)[0].upper(), 20)

    def draw(self) -> Markup:
        words, (scores, problems) = self.words, self._scores()
        totals = [score.total for score in scores.values()]
        is_blank = all(key.startswith(("seats.", "view.")) for key in self.values)
        lines, shown = self.box.scores()[0].lines, self.chosen("view.seat", self.seats)

        def row(look: str, label: object, cells: list[tuple[object, object]]) -> Markup:
            # A phone has room for one player's column at a time.
            columns = [
                tag(f"td{when(seat != shown, 'gc-aside')}", tag("div.gc-tally", tag("div", left), right))
                for seat, (left, right) in enumerate(cells)
            ]
            return self.region(
                f"tr.{look}", f"row {len(self.regions)}", tag("th", label, scope="row"), columns
            )

        def points(seat: int, index: int) -> Markup:
            value = scores[seat].lines[index].points if seat in scores else None
            return tag(f"b{when(value and value < 0, 'gc-reason')}", "?" if value is None else f"{value:g}")

        def total(seat: int) -> str:
            return f"{scores[seat].total:g}" if seat in scores else "?"

        names = [
            tag("div.gc-line", self._badge(seat), self.text(f"seats.name.{seat}", words.player(seat)))
            for seat in self.seats
        ]
        rows = [
            row("gc-names", "", [([names[seat], self.under_name(seat)], None) for seat in self.seats]),
            row("gc-heads", "", [(words("calc.count"), tag("b", words("calc.points")))] * len(self.seats)),
        ]
        for index, item in enumerate(lines):
            label = line_label(item.id, words)
            cells: list[tuple[object, object]] = [
                (self.field(seat, item.id, f"{self.name(seat)}: {label}"), points(seat, index))
                for seat in self.seats
            ]
            hint = words.has(f"unit.{item.id}") and tag("small.gc-note", words(f"unit.{item.id}"))
            rows.append(row("", tag("div.gc-line", self.picture(item.id), tag("span", label, hint)), cells))
        # A mistake is known only once the boxes are drawn.
        winners = [] if problems or is_blank or self.shows_mistake else self.winners(totals)
        stars = ["★" if seat in winners else "" for seat in self.seats]
        sums = [tag("b.gc-points", total(seat)) for seat in self.seats]
        rows.append(row("gc-total", words("calc.total"), list(zip(stars, sums, strict=True))))

        counts = [Option(count, str(count)) for count in self.box.player_counts]
        tabs = [Option(seat, f"{self.name(seat)} {total(seat)}", self._badge(seat)) for seat in self.seats]
        is_tied = bool(winners) and len(leaders(totals)) > 1
        result = " ".join(problems) or (words("calc.blank") if is_blank else self._result(totals))
        return joined(
            line(words("form.players"), self.one_of("seats.players", counts)),
            self.one_of("view.seat", tabs, look="gc-seat-tabs"),
            tag("div.gc-pad-box", tag("table.gc-pad-table", tag("tbody", rows))),
            self.headline(
                result, is_tied and [" ", tag("span.gc-chip", self.tie_rule)], is_problem=bool(problems)
            ),
            self.rules(*(item.rule for item in lines), self.tie_rule),
        )
