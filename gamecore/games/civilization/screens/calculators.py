"""Advanced Civilization's forms for a physical table: a conflict, the card shop and the score pad."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from gamecore.engine import Score
from gamecore.engine.game import Game
from gamecore.engine.words import Phrase
from gamecore.games.civilization import analysis
from gamecore.games.civilization.bots.purchases import Purchase
from gamecore.games.civilization.rules import battle, scoring, values
from gamecore.games.civilization.rules.components import AST_ORDER
from gamecore.games.civilization.rules.nation import CITIES, Nation
from gamecore.games.civilization.rules.rows import LAST_SPACE
from gamecore.games.civilization.screens import art, pick_lists, shop
from gamecore.screens import icons
from gamecore.screens.markup import joined, tag, when
from gamecore.screens.tableside.calculator import Calculator
from gamecore.screens.tableside.score_pad import Miscount, ScorePad
from gamecore.screens.tableside.sheet import Option, block, line, note
from gamecore.screens.theme import BRASS

MOST_TOKENS = 55  # C-03
LARGEST_LIMIT = 5
NO_CITY = "none"


class Conflict(Calculator):
    def at_first(self, game: Game) -> dict[str, Any]:
        return {"sides": 2, "limit": 2, "0.tokens": 3, "1.tokens": 2}

    @property
    def _sides(self) -> range:
        return range(self.count("sides"))

    @property
    def _owner(self) -> int | None:
        owner = self.chosen("city", [NO_CITY, *self._sides])
        return None if owner == NO_CITY else int(owner)

    def _holders(self, advance: str) -> list[int]:
        return [side for side in self._sides if self.values.get(f"{side}.{advance}")]

    def _fight(self) -> tuple[dict[int, int], bool, list[Phrase]]:
        tokens, story = {side: self.count(f"{side}.tokens") for side in self._sides}, list[Phrase]()
        armed, engineers = self._holders("metalworking"), self._holders("engineering")

        def tell(what: str, sides: list[int], number: int) -> None:
            key = "remove_together" if what == "remove" and len(sides) > 1 else what
            story.append(Phrase(f"calc.{key}", sides=sides, number=number))

        left, fell = battle.outcome(tokens, self.count("limit"), armed, self._owner, engineers, tell=tell)
        return left, fell, story

    def summary(self) -> str:
        left, fell, _ = self._fight()
        forces = [Phrase("calc.force", side=side, tokens=tokens) for side, tokens in left.items() if tokens]
        city = "" if self._owner is None else self.words("calc.city_falls" if fell else "calc.city_stands")
        return f"{city} {self.words('calc.left' if forces else 'calc.none_left', forces=forces)}".strip()

    def _side(self, side: int) -> Markup:
        words, name = self.words, self.words.player(side)
        cards = ["metalworking", *["engineering"] * (self._owner is not None)]
        switches = [self.switch(f"{side}.{c}", words.name(c), name=f"{name}: {words.name(c)}") for c in cards]
        tokens = self.number(f"{side}.tokens", words("edit.tokens_of", nation=name), MOST_TOKENS)
        mark = icons.drawing(22, art.token(icons.SEATS[side]))
        return tag(
            "div.gc-offer", line(tag("b", name), tokens, picture=mark), tag("div.gc-options", switches)
        )

    def draw(self) -> Markup:
        words, story = self.words, self._fight()[2]
        sides, limit, city = words("calc.sides"), words("calc.limit"), words("edit.city")
        owners = [Option(NO_CITY, words("edit.no_city")), *(Option(s, words.player(s)) for s in self._sides)]
        fields = [
            line(limit, self.number("limit", limit, LARGEST_LIMIT)),
            line(city, self.select("city", city, owners)),
            line(sides, self.number("sides", sides, len(icons.SEATS), 2)),
            [self._side(side) for side in self._sides],
        ]
        steps = tag("ol.gc-steps-taken", [tag("li", words(step.key, **step.values)) for step in story])
        siege = self._owner is not None
        return self.answer_beside(
            fields,
            steps if story else tag("p", words("calc.no_conflict")),
            siege and note(words("calc.full_stock")),
            self.rules("C-48", "C-49", "C-50", "C-51", "C-53", *["C-55", "C-56", "C-57", "C-58"] * siege),
        )


class CardShop(Calculator):
    def _hand(self) -> dict[str, int]:
        return {card: self.count(f"hand.{card}") for card in self.box.components.commodities}

    def _funds(self) -> tuple[int, int]:
        sets = analysis.hand_value(self._hand(), mining="mining" in self.items("owned"))
        return sets, self.count("treasury")

    def _best(self) -> list[Purchase]:
        return analysis.best_purchases(self._hand(), self.count("treasury"), owned=self.items("owned"), top=3)

    def summary(self) -> str:
        sets, treasury = self._funds()
        return self.words("calc.funds", funds=sets + treasury, sets=sets, treasury=treasury)

    def _purchase(self, purchase: Purchase) -> Markup:
        words, parts = self.words, shop.payment_parts(purchase.payment, self.words)
        return tag(
            "div.gc-offer",
            tag("b", words("{cards:name}", cards=purchase.cards)),
            tag("div", words("calc.purchase", points=purchase.points, price=purchase.price)),
            bool(parts) and note(words("shop.paying", parts=parts)),
        )

    def _prices(self) -> Markup:
        components, owned, funds = self.box.components, frozenset(self.items("owned")), sum(self._funds())
        on_sale, rows = values.on_sale(components, owned), []
        cards = [card for card in pick_lists.advances(self.box, self.words) if card.value not in owned]
        for card in sorted(cards, key=lambda card: (card.value not in on_sale, on_sale.get(card.value, 0))):
            printed, price = components.advances[card.value], on_sale.get(card.value)
            if price is None:
                shown = tag("small", self.words("shop.after", card=printed.prerequisites))
            else:
                shown = joined(price < printed.cost and tag("small", tag("s", printed.cost)), tag("b", price))
            look = when(price is None or price > funds, "gc-beyond")
            rows.append(tag(f"div.gc-line{look}", card.picture, tag("span.gc-grow", card.label), shown))
        return tag("div.gc-prices", rows)

    def draw(self) -> Markup:
        words, coin, best = self.words, self.words("mat.coin"), self._best()
        hand = [
            line(card.label, self.number(f"hand.{card.value}", card.label, card.most), picture=card.picture)
            for card in pick_lists.trade_cards(self.box, words)
        ]
        fields = [
            line(coin, self.number("treasury", coin, MOST_TOKENS), picture=icons.icon("coin", 20)),
            block(words("mat.cards"), tag("div.gc-pairs", hand)),
            block(words("calc.owned"), self.some_of("owned", pick_lists.advances(self.box, words))),
        ]
        return self.answer_beside(
            fields,
            block(words("calc.best"), [*map(self._purchase, best)] or tag("p", words("calc.nothing"))),
            block(words("calc.prices"), self._prices()),
            self.rules("C-83", "C-84", "C-99", "C-100", "C-101", "C-102", "C-103"),
        )


class CivilizationPad(ScorePad):
    tie_rule = "CR-52"

    @property
    def _nations(self) -> list[str]:
        wishes = [self.values.get(f"seats.nation.{seat}") for seat in self.seats]
        return pick_lists.distinct_nations(wishes, list(AST_ORDER))

    def change(self, key: str, value: Any) -> None:
        self.values |= pick_lists.exchanged("seats.nation.{}", self._nations, key, value)

    def under_name(self, seat: int) -> Markup:
        nations = [Option(nation, self.words.name(nation)) for nation in AST_ORDER]
        label = f"{self.name(seat)}: {self.words('edit.nation')}"
        return self.select(f"seats.nation.{seat}", label, nations, self._nations[seat])

    def picture(self, line_id: str) -> Markup:
        signs = {
            "advances": "book",
            "commodities": "cards",
            "treasury": "coin",
            "ast": "flag",
            "cities": "city",
        }
        return icons.icon(signs[line_id], 22, BRASS)

    def field(self, seat: int, line_id: str, label: str) -> Markup:
        key, words = f"{seat}.{line_id}", self.words
        if line_id == "advances":
            return self.pile(key, label, pick_lists.advances(self.box, words))
        if line_id == "commodities":
            mines = "mining" in self.items(f"{seat}.advances")
            used = mines and self.switch(f"{seat}.has_mined", words("calc.has_mined"))
            return joined(self.pile(key, label, pick_lists.trade_cards(self.box, words)), used)
        return self.number(
            key, label, {"treasury": MOST_TOKENS, "ast": LAST_SPACE, "cities": CITIES}[line_id]
        )

    def _nation(self, seat: int) -> Nation:
        hand = self.items(f"{seat}.commodities")
        return Nation(
            self._nations[seat],
            treasury=self.count(f"{seat}.treasury"),
            cities=("",) * self.count(f"{seat}.cities"),  # Where they stand does not count.
            hand={card: hand.count(card) for card in hand},
            advances=frozenset(self.items(f"{seat}.advances")),
            space=self.count(f"{seat}.ast"),
            has_mined=bool(self.values.get(f"{seat}.has_mined")),
        )

    def score(self, seat: int) -> Score:
        nation = self._nation(seat)
        for card in sorted(nation.advances):
            if (needed := self.box.components.advances[card].prerequisites) and needed not in nation.advances:
                raise Miscount(
                    self.words("impossible.prerequisite", nation=nation.id, card=card, needed=needed)
                )
        return scoring.score(self.box, nation, final=True)

    def supplies(self) -> Iterator[tuple[str, int, int]]:
        held = [card for seat in self.seats for card in self.items(f"{seat}.commodities")]
        for card in dict.fromkeys(held):
            yield self.words.name(card), held.count(card), self.box.components.box[card]

    def winners(self, totals: list[float]) -> list[int]:
        state = self.box.copy()
        state.nations = [self._nation(seat) for seat in self.seats]
        state.rank_nations()
        return [scoring.winner(state)]
