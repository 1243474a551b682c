"""A card, read from its row, and the conditions for playing it (A-96 to A-101)."""

import operator
import re
from collections.abc import Collection
from dataclasses import dataclass

from gamecore.engine import Refusal, act
from gamecore.engine.words import Phrase
from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules.clauses import Clause, read_clauses
from gamecore.games.agricola.rules.counts import COUNTS
from gamecore.games.agricola.rules.goods import MATERIALS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rows import CardRow, items, read_goods

_SIGNS = {">=": ("least", operator.ge), "<=": ("most", operator.le), "==": ("exactly", operator.eq)}
CONDITION_RULES = {
    **dict.fromkeys(("majors", "minors", "improvements"), "A-96"),
    **dict.fromkeys(("forests", "moors"), "A-98"),
    **dict.fromkeys(("rooms", "house"), "A-101"),
    **dict.fromkeys(("occupations", "hand", "fields", "pastures", "stables", "unused"), "A-94"),
    **dict.fromkeys(("sheep", "animals", "food", "fuel"), "A-94"),
    "horses": "A-99",
    "round": "A-100",
}


@dataclass(frozen=True, slots=True)
class Comparison:
    count: str
    sign: str
    number: int

    def holds(self, m: Moment) -> bool:
        return bool(_SIGNS[self.sign][1](COUNTS[self.count](m), self.number))

    def _amount(self, number: int) -> Phrase:
        if self.count == "house":
            return Phrase(f"house.{MATERIALS[number]}")
        return Phrase(f"{{n:{self.count}}}", n=number)

    @property
    def wanted(self) -> Phrase:
        kind = self.count if self.count in ("round", "house") else "count"
        return Phrase(f"condition.{kind}_{_SIGNS[self.sign][0]}", what=self._amount(self.number))

    def found(self, m: Moment) -> Phrase:
        return self._amount(COUNTS[self.count](m))


@dataclass(frozen=True, slots=True)
class Condition:
    """Met if any one of its comparisons holds."""

    comparisons: tuple[Comparison, ...]

    @property
    def wanted(self) -> Phrase:
        phrase, *others = [comparison.wanted for comparison in self.comparisons]
        for other in others:
            phrase = Phrase("condition.either", first=phrase, second=other)
        return phrase

    def holds(self, m: Moment) -> bool:
        return any(comparison.holds(m) for comparison in self.comparisons)

    def why_not(self, m: Moment, card: str) -> Refusal | None:
        if self.holds(m):
            return None
        first = self.comparisons[0]
        rule = CONDITION_RULES[first.count]
        rule = "A-97" if rule == "A-96" and first.sign == "<=" else rule
        found = [comparison.found(m) for comparison in self.comparisons]
        return Refusal(rule, "refusal.condition", card=card, wanted=self.wanted, found=found)


def _comparison(text: str) -> Comparison:
    if not (parts := re.fullmatch(r"(\w+) *(>=|<=|==) *([0-9]{1,2}|wood|clay|stone)", text)):
        raise GameError(f"Expected a condition such as forests>=2, not {brief(text)}.")
    count, sign, number = parts.groups()
    if count not in CONDITION_RULES:
        raise GameError(unknown("count", count, CONDITION_RULES))
    if (count == "house") != (number in MATERIALS):
        raise GameError(f"In {text!r}, only house is compared with wood, clay or stone.")
    return Comparison(count, sign, MATERIALS.index(number) if count == "house" else int(number))


class Card:
    def __init__(self, row: CardRow, space_triggers: Collection[str]) -> None:
        self.row, self.id, self.deck, self.points = row, row.id, row.deck, row.points
        self.kind = "minor" if row.deck in ("moor", "base") else row.deck
        self.action = act("buy" if self.kind == "major" else "play", row.id)
        self.passes_left = row.passes_left == "yes"
        self.returns = items(row.returns, "|")
        self.prices = tuple(map(read_goods, items(row.cost, "|"))) or (() if self.returns else ({},))
        self.conditions = tuple(
            Condition(tuple(map(_comparison, items(either, "|") or (either,))))
            for either in items(row.condition)
        )
        tags = items(row.tags)
        # "follows_chief": it may be played free after another player plays `chief`.
        self.follows = next(
            (tag.removeprefix("follows_") for tag in tags if tag.startswith("follows_")), None
        )
        self.tags = frozenset({row.id, *tags, *self._counts_as()})
        self.clauses = read_clauses(row.id, row.effects, space_triggers)
        self.effects = [(clause, effect) for clause in self.clauses for effect in clause.effects]
        triggers = {trigger for clause in self.clauses for trigger in clause.triggers}
        self._by_trigger = {name: tuple(c for c in self.clauses if name in c.triggers) for name in triggers}
        self.is_free = self.prices == ({},) and not self.conditions and "needs_place" not in triggers

    def _counts_as(self) -> tuple[str, ...]:
        if self.kind == "occupation":
            return (self.kind,)
        if self.passes_left:
            return ()
        return ("improvement", self.kind, "major") if self.returns else ("improvement", self.kind)

    def under(self, trigger: str) -> tuple[Clause, ...]:
        return self._by_trigger.get(trigger, ())
