"""Thebes' forms for a physical table: the odds of a dig, and the score pad."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from gamecore.engine import Score
from gamecore.engine.game import Game
from gamecore.games.thebes import analysis
from gamecore.games.thebes.rules import scoring
from gamecore.games.thebes.rules.rows import SITES, WHEEL_MAX
from gamecore.games.thebes.screens import art
from gamecore.games.thebes.screens.dig_dialog import percent
from gamecore.screens.icons import icon
from gamecore.screens.markup import joined, tag
from gamecore.screens.table.scoreboard import line_label
from gamecore.screens.tableside.calculator import Calculator
from gamecore.screens.tableside.score_pad import ScorePad
from gamecore.screens.tableside.sheet import block, line, note
from gamecore.screens.theme import BRASS

MOST_BOOKS = 30


class DigOdds(Calculator):
    def at_first(self, game: Game) -> dict[str, Any]:
        return {"books": 3, "weeks": 6}

    @property
    def _site(self) -> str:
        return str(self.chosen("site", SITES))

    def _full_bag(self) -> Counter[int]:
        """Count the tokens by their points; -1 stands for the knowledge tokens, which leave it too."""
        tokens = [self.box.components.tokens[id] for id in self.box.components.bags[self._site]]
        return Counter(token.points or -(token.type != "sand") for token in tokens)

    def _left(self, points: int) -> int:
        return int(self.values.get(f"bag.{self._site}.{points}", self._full_bag()[points]))

    def _spends(self, helper: str) -> bool:
        return self.count(f"{helper}s") == 1 and bool(self.values.get(f"spend.{helper}"))

    def _dig(self) -> tuple[int, int, dict[int, Fraction]]:
        """Return the wheel's setting, the tokens drawn and the odds; no odds if there is no such dig."""
        if not self.count("books"):
            return 0, 0, {}
        knowledge = analysis.knowledge(
            self.count("books"),
            general=self.count("general"),
            legend=bool(self.values.get("legend")),
            assistants=self.count("assistants"),
            discard_assistant=self._spends("assistant"),
        )
        tokens = analysis.tokens_drawn(
            knowledge,
            self.count("weeks"),
            shovels=self.count("shovels"),
            discard_shovel=self._spends("shovel"),
        )
        bag = [max(points, 0) for points in self._full_bag() for _ in range(self._left(points))]
        return knowledge, tokens, analysis.dig_odds(self._site, tokens, bag=bag) if tokens else {}

    def summary(self) -> str:
        knowledge, tokens, odds = self._dig()
        if not knowledge:
            return self.words("refusal.no_book", site=self._site)
        if not odds:
            return self.words("refusal.wheel_shows_nothing", knowledge=knowledge, weeks=self.count("weeks"))
        return self.words("calc.dig", knowledge=knowledge, tokens=tokens, mean=float(analysis.mean(odds)))

    def _bag_fields(self) -> Markup:
        words, site, full = self.words, self._site, self._full_bag()
        fields = []
        for points in [*sorted(points for points in full if points > 0), -1]:
            name = words("calc.worth", points=points) if points > 0 else words("calc.knowledge_tokens")
            sign = (
                tag("span.gc-chip-token", points, style=art.site_style(site))
                if points > 0
                else icon("open_book", 22, BRASS)
            )
            control = self.number(f"bag.{site}.{points}", name, full[points], value=self._left(points))
            fields.append(line(name, control, picture=sign))
        return block(words("calc.bag"), tag("div.gc-pairs", fields), note(words("calc.sand", sand=full[0])))

    def _odds(self, odds: dict[int, Fraction]) -> Markup:
        words, likeliest = self.words, max(odds.values())
        heads = [
            tag("small", key and words(key)) for key in ("calc.points", "", "chart.chance", "calc.at_least")
        ]
        rows = [
            tag(
                "div.gc-odds-row",
                tag("b", points),
                tag("i", style=f"width:{float(100 * chance / likeliest):.1f}%"),
                tag("span", percent(chance), title=str(chance)),
                tag("span", percent(sum((p for more, p in odds.items() if more >= points), Fraction()))),
            )
            for points, chance in odds.items()
        ]
        surface = self.box.components.surface.get(self._site)
        return joined(
            tag("div.gc-odds-row", heads), rows, surface and note(words("dig.surface", points=surface))
        )

    def draw(self) -> Markup:
        words, cards = self.words, Counter(card.type for card in self.box.components.cards.values())
        counts = [
            ("books", art.type_icon("special_knowledge", 20, self._site), 0, MOST_BOOKS),
            ("general", art.type_icon("general_knowledge", 20), 0, MOST_BOOKS),
            ("assistants", art.type_icon("assistant", 20), 0, cards["assistant"]),
            ("shovels", art.type_icon("shovel", 20), 0, cards["shovel"]),
            ("weeks", icon("week", 20), 1, WHEEL_MAX),
        ]
        fields = [
            line(name := words(f"calc.{key}"), self.number(key, name, most, least), picture=sign)
            for key, sign, least, most in counts
        ]
        legend = words("dig.legend", amount=self.box.components.legend_knowledge)
        extras = [self.switch("legend", legend)] + [
            self.switch(f"spend.{helper}", words(f"dig.{helper}"))
            for helper in ("assistant", "shovel")
            if self.count(f"{helper}s") == 1  # Only a lone one can be discarded.
        ]
        odds = self._dig()[2]
        return self.answer_beside(
            [
                self.one_of("site", art.site_options(words)),
                fields,
                line(words("dig.spend"), tag("div.gc-options", extras)),
                self._bag_fields(),
            ],
            bool(odds) and self._odds(odds),
            self.rules("T-37", "T-43", "T-44", "T-45", "T-46", "T-49", "T-51"),
        )


class ThebesPad(ScorePad):
    tie_rule = "TR-27"

    def _exhibitions(self) -> dict[str, list[int]]:
        by_size: dict[str, list[int]] = {}
        for show in self.box.components.exhibitions.values():
            by_size.setdefault(show.size, []).append(show.points)
        return by_size

    def picture(self, line_id: str) -> Markup:
        site = line_id.removeprefix("knowledge_")
        signs = {"artifacts": "vase", "exhibitions": "exhibition", "congresses": "congress"}
        return art.site_disc(site, 22) if site in SITES else icon(signs[line_id], 22, BRASS)

    def field(self, seat: int, line_id: str, label: str) -> Markup:
        if line_id == "exhibitions":
            return joined(
                line(
                    name := self.words(f"calc.{size}"),
                    self.number(f"{seat}.{size}", f"{label}, {name}", len(shows)),
                )
                for size, shows in self._exhibitions().items()
            )
        congresses = sum(card.type == "congress" for card in self.box.components.cards.values())
        most = {"artifacts": 999, "congresses": congresses}.get(line_id, MOST_BOOKS)
        return self.number(f"{seat}.{line_id}", label, most)

    def supplies(self) -> Iterator[tuple[str, int, int]]:
        box, words = self.box.components, self.words
        tokens = [box.tokens[token] for site in SITES for token in box.all_tokens(site)]
        books = [piece for piece in (*tokens, *box.cards.values()) if piece.type == "special_knowledge"]
        limits = {
            "artifacts": sum(token.points for token in tokens),
            "congresses": sum(card.type == "congress" for card in box.cards.values()),
            **{f"knowledge_{site}": sum(b.amount for b in books if b.site == site) for site in SITES},
        }
        named = [(key, line_label(key, words), most) for key, most in limits.items()]
        for size, shows in self._exhibitions().items():
            named.append((size, f"{line_label('exhibitions', words)}, {words(f'calc.{size}')}", len(shows)))
        for key, name, most in named:
            yield name, sum(self.count(f"{seat}.{key}") for seat in self.seats), most

    def score(self, seat: int) -> Score:
        shows = sum(
            sum(points[: self.count(f"{seat}.{size}")]) for size, points in self._exhibitions().items()
        )
        books = {site: [self.count(f"{other}.knowledge_{site}") for other in self.seats] for site in SITES}
        majorities = {site: scoring.majority_points(counts)[seat] for site, counts in books.items()}
        congresses = scoring.congress_points(self.box.components, self.count(f"{seat}.congresses"))
        return scoring.sheet(self.count(f"{seat}.artifacts"), shows, congresses, majorities)
