"""A card, read from its row, and the conditions for playing it (A-96 to A-101)."""

import operator
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from gamecore.engine import Refusal, act
from gamecore.engine.words import Phrase
from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules.clauses import ANYONE, EVENTS, FOR_ALL, Clause, event_of, read_clauses
from gamecore.games.agricola.rules.counts import COUNTS, Count
from gamecore.games.agricola.rules.crops import MOST_PLOTS, PLOTS
from gamecore.games.agricola.rules.goods import MATERIALS
from gamecore.games.agricola.rules.moment import RIVAL, Moment
from gamecore.games.agricola.rules.rows import CardRow, SpaceRow, items, read_goods
from gamecore.games.agricola.rules.taking import LEAVING

_SIGNS = {">=": ("least", operator.ge), "<=": ("most", operator.le), "==": ("exactly", operator.eq)}
CONDITION_RULES = {
    **dict.fromkeys(("majors", "minors", "improvements"), "A-96"),
    **dict.fromkeys(("forests", "moors"), "A-98"),
    **dict.fromkeys(("rooms", "house"), "A-101"),
    **dict.fromkeys(("occupations", "hand", "fields", "pastures", "stables", "unused"), "A-94"),
    **dict.fromkeys(("sheep", "animals", "food", "fuel", "cattle", "ovens"), "A-94"),
    **dict.fromkeys(("grain_fields", "vegetable_fields", "sown_fields"), "AI-27"),
    "fewest_rival_occupations": "A-94",
    "horses": "A-99",
    "round": "A-100",
}
FLAGS = {"no_harvest_this_round": "A-23"}  # Conditions that compare nothing.
_MEANS = {"fields": "field_places"}  # AI-27
# The rules look for one of these keys among a player's powers, and so pass over all its triggers at once.
_FAMILIES = {
    **dict.fromkeys((*PLOTS, "sowable_marks"), "plots"),
    **dict.fromkeys(("free_fences", "free_fence", "fence_price"), "cheap_fences"),
    **dict.fromkeys(("toll", "shares", "arrived"), "entering"),
    **dict.fromkeys(("renovation_price", "becomes_room", "wood_to_stone"), "renovation"),
    **dict.fromkeys(("living_space", "needs_no_room"), "lodging"),
    **dict.fromkeys(("pasture_room", "stable_room", "enclosure", "mixed_pastures", "holds"), "housing"),
    **dict.fromkeys(("room_for_any", "room_not_for_sheep", "room_for_horses"), "housing"),
}
Filed = dict[str, tuple[Clause, ...]]
PRECEDENCE = operator.attrgetter("precedence")
# What a formula may read and still give the same answer until its owner's cards or house change.
_STEADY = frozenset({"at", "house", "wooden_house", "clay_house", "stone_house", "can_use", "is_owner"})


@dataclass(frozen=True, slots=True)
class Comparison:
    count: str
    sign: str
    number: int
    counted: Count
    test: Callable[[int, int], bool]

    def _amount(self, number: int) -> Phrase:
        if self.count == "house":
            return Phrase(f"house.{MATERIALS[number]}")
        return Phrase(f"{{n:{self.count}}}", n=number)

    @property
    def wanted(self) -> Phrase:
        if self.count in FLAGS:
            return Phrase(f"condition.{self.count}")
        kind = self.count if self.count in ("round", "house") else "count"
        return Phrase(f"condition.{kind}_{_SIGNS[self.sign][0]}", what=self._amount(self.number))

    def found(self, m: Moment) -> Phrase:
        if self.count in FLAGS:
            return Phrase("{n:round}", n=m.state.round)
        return self._amount(self.counted(m))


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
        for comparison in self.comparisons:
            if comparison.test(comparison.counted(m), comparison.number):
                return True
        return False

    def why_not(self, m: Moment, card: str) -> Refusal | None:
        if self.holds(m):
            return None
        first = self.comparisons[0]
        rule = FLAGS.get(first.count) or CONDITION_RULES[first.count]
        rule = "A-97" if rule == "A-96" and first.sign == "<=" else rule
        found = [comparison.found(m) for comparison in self.comparisons]
        return Refusal(rule, "refusal.condition", card=card, wanted=self.wanted, found=found)


def _comparison(text: str) -> Comparison:
    if text in FLAGS:
        return Comparison(text, "==", 1, COUNTS[text], operator.eq)
    if not (parts := re.fullmatch(r"(\w+) *(>=|<=|==) *([0-9]{1,2}|wood|clay|stone)", text)):
        raise GameError(f"Expected a condition such as forests>=2, not {brief(text)}.")
    count, sign, number = parts.groups()
    if count not in CONDITION_RULES:
        raise GameError(unknown("count", count, CONDITION_RULES))
    if (count == "house") != (number in MATERIALS):
        raise GameError(f"In {text!r}, only house is compared with wood, clay or stone.")
    amount = MATERIALS.index(number) if count == "house" else int(number)
    return Comparison(count, sign, amount, COUNTS[_MEANS.get(count, count)], _SIGNS[sign][1])


class Card:
    def __init__(self, row: CardRow, space_triggers: Collection[str]) -> None:
        self.row, self.id, self.deck, self.points = row, row.id, row.deck, row.points
        self.kind = "minor" if row.deck in ("moor", "base") else row.deck
        self.action = act("buy" if self.kind == "major" else "play", row.id)
        self.passes_left = row.passes_left == "yes"
        self.returns = items(row.returns.removeprefix("+"), "|")
        self.returns_too = row.returns.startswith("+")  # On top of the cost, and not in its place.
        self.prices = tuple(map(read_goods, items(row.cost, "|"))) or (
            () if self.returns and not self.returns_too else ({},)
        )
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
        has_plots = not triggers.isdisjoint(PLOTS)
        self.plots = (row.id, *(f"{row.id}_{n + 1}" for n in range(1, MOST_PLOTS))) * has_plots
        self.own, self.shared = self._filed(space_triggers)
        self.unsteady = frozenset(event_of(t) for c in self.clauses if c.reads - _STEADY for t in c.triggers)
        self.needs_nothing_more = triggers.isdisjoint(("needs", "needs_place"))  # Than its conditions.
        self.asks_only_its_price = not self.conditions and self.needs_nothing_more
        self.is_free = self.prices == ({},) and self.asks_only_its_price
        self.overhears = frozenset(event_of(key) for key in self.own if key.startswith(RIVAL))

    def _filed(self, space_triggers: Collection[str]) -> tuple[Filed, Filed]:
        """Return the clauses by the keys of a player's powers: the owner's alone, and everybody's."""
        own, shared = Filed(), Filed()
        for clause in self.clauses:
            for trigger in clause.triggers:
                event, filed = event_of(trigger), shared if trigger.endswith(FOR_ALL) else own
                keys = [] if trigger.startswith(RIVAL) or event == "play" else [event]
                if "leave" in clause.verbs and (event == "took" or event in space_triggers):
                    keys = [LEAVING + key for key in keys]
                    filed[LEAVING] = ()
                keys += [RIVAL + event] * trigger.startswith((RIVAL, ANYONE))
                for key in keys:
                    both = (*filed.get(key, ()), clause)
                    filed[key] = (
                        tuple(sorted(both, key=PRECEDENCE)) if event in (*EVENTS, *space_triggers) else both
                    )
                if event in ("took", "taking", "received") or event in space_triggers:
                    filed["taker"] = ()
                if event in _FAMILIES:
                    filed.setdefault(_FAMILIES[event], ())
        return own, shared

    @property
    def return_key(self) -> str:
        """The message that says how giving a card back goes with the cost."""
        return (
            "card.and_returns" if self.returns_too else "card.or_returns" if self.prices else "card.returns"
        )

    def space(self) -> SpaceRow | None:
        """Return the action space that this card opens, if any (AI-06)."""
        cells = {}
        for term in (term for clause in self.under("opens") for term in clause.terms):
            if term.name in ("gives", "grows"):
                cells[term.name] = ";".join(f"{g}:{n}" for g, n in (term.fixed or {}).items())
        if not self.under("opens"):
            return None
        goods = {"gives": cells.get("gives", ""), "accumulates": cells.get("grows", "")}
        return SpaceRow(id=self.id, players=0, levels=0, actions="take", **goods)  # type: ignore[arg-type]

    def _counts_as(self) -> tuple[str, ...]:
        if self.kind == "occupation":
            return (self.kind,)
        if self.passes_left:
            return ()
        return ("improvement", self.kind, "major") if self.returns else ("improvement", self.kind)

    def under(self, trigger: str) -> tuple[Clause, ...]:
        return self._by_trigger.get(trigger, ())
