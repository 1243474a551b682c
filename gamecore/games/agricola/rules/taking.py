"""Goods on action spaces, and the order in which the cards answer when they are taken (AI-09 to AI-13)."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from gamecore.engine import Automatic
from gamecore.games.agricola.rules.goods import Goods
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.triggers import receive

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

LEAVING = "leaving "  # Before a trigger, it files the clauses that leave goods lying, which come first.
EARLY = "early"  # A fact: what this answer brings must wait for the extras.
UNSETTLED = "unsettled"  # A fact: others may yet buy some of the goods, so they cannot be used.


def lying(state: AgricolaState, name: str, good: str) -> int:
    space = state.open_spaces.get(name)
    piled = state.piles[name] if space and space.piled == good else 0
    return piled + state.added.get(name, {}).get(good, 0)


def put(state: AgricolaState, name: str, good: str, amount: int, on_the_pile: bool = False) -> None:
    """Add goods to a space, or with a negative `amount` take them off. They are part of its pile (AI-10)."""
    space = state.open_spaces[name]
    if space.piled == good and (space.only_goods or on_the_pile):
        state.piles[name] += amount
        return
    goods = dict(Counter(state.added.get(name, {})) + Counter({good: amount}))
    state.added = {key: lot for key, lot in {**state.added, name: goods}.items() if lot}


def _sweep(state: AgricolaState, name: str) -> Goods:
    goods = state.added[name]
    state.added = {key: lot for key, lot in state.added.items() if key != name}
    return goods


def take(m: Moment, recovering: bool = False) -> None:
    """Hand over all that lies on the space (A-28)."""
    state = m.state
    space = state.components.spaces[m.where]
    goods, pile = space.gives, 0
    if space.piled and (pile := state.piles[space.id]):
        state.piles[space.id] = 0
        goods = {space.piled: pile, **goods}
    if space.id in state.added:
        goods = dict(Counter(goods) + Counter(_sweep(state, space.id)))
        again = Gather(m.seat, space.id, only_added=True)  # It would pick up what is left lying (AI-12).
        state.agenda[:] = [step for step in state.agenda if step != again]
    rule = "A-28" if space.piled else "A-88" if recovering else "A-90" if space.is_infirmary else "A-24"
    if "taker" in m.player.powers or (
        state.overheard and not state.overheard.isdisjoint((space.trigger, "offered", "took", "taking"))
    ):
        hand_over(m, goods, rule, {"pile": pile, "recovering": int(recovering)}, space.trigger)
    else:
        m.add(goods, rule, "event.take")


class Gather(Automatic, frozen=True, omit_defaults=True):
    """A space hands over its goods, or only those that cards have added and that its action has left."""

    seat: int
    where: str
    recovering: bool = False
    only_added: bool = False

    def run(self, state: AgricolaState) -> None:
        m = Moment(state, self.seat, where=self.where)
        if not self.only_added:
            take(m, self.recovering)
        elif self.where in state.added:
            hand_over(m, _sweep(state, self.where), "AI-10", {"added": 1})


def hand_over(m: Moment, goods: Goods, rule: str, facts: Goods, trigger: str = "") -> None:
    """Cards see these goods, and not their own extras (AI-11). `trigger` is the space's own (AI-01)."""
    m.add(goods, rule, "event.take")
    facts = {f"took_{good}": amount for good, amount in goods.items()} | {"kinds_taken": len(goods), **facts}
    powers = m.player.powers
    if "taking" in powers or "received" in powers or "offered" in m.state.overheard:
        m.state.agenda.append(Taking(m.seat, m.where, trigger, facts, dict(goods)))
        facts = facts | {EARLY: 1}
    else:  # With nothing to come between, the extras may as well arrive at once.
        _extras(m, trigger, facts)
    if LEAVING in powers:
        facts = facts | {UNSETTLED: 1} if "offered" in m.state.overheard else facts
        m.fire(LEAVING + trigger, m.where, facts)
        m.fire(LEAVING + "took", m.where, facts)


def _extras(m: Moment, trigger: str, facts: Goods) -> None:
    m.fire("took", m.where, facts)
    m.fire(trigger, m.where, facts)


class Taking(Automatic, frozen=True, omit_defaults=True):
    """What follows the goods left lying: others buy some off, the taker buys more, and the extras come."""

    starts_afresh: ClassVar[bool] = True  # So the others' answers do not wait for it.

    seat: int
    where: str
    event: str
    facts: dict[str, int]
    kept: dict[str, int]  # Neither left lying nor bought off, and so received (AI-12).
    part: int = 0
    withheld: tuple[tuple[str, dict[str, int]], ...] = ()  # By card.

    def run(self, state: AgricolaState) -> None:
        m = Moment(state, self.seat, where=self.where)
        if self.part == 0:
            state.agenda.append(replace(self, part=1))
            m.fire("offered", self.where, self.facts)
        elif self.part == 1:
            state.agenda.append(replace(self, part=2))
            m.fire("taking", self.where, self.facts | {EARLY: 1})
        else:
            receive(m, self.kept)
            _extras(m, self.event, self.facts)
            for card, goods in self.withheld:
                m.of(card).get_from_card(goods)


def _amend(m: Moment, change: Any) -> bool:
    agenda = m.state.agenda
    for index in reversed(range(len(agenda))):
        if isinstance(agenda[index], Taking):
            agenda[index] = replace(agenda[index], **change(agenda[index]))
            return True
    return False


def withhold(m: Moment, goods: Goods) -> bool:
    """Keep a card's goods back for the extras, and say so, if it answers before them."""
    return EARLY in m.facts and _amend(m, lambda step: {"withheld": (*step.withheld, (m.card, dict(goods)))})


def not_received(m: Moment, goods: Goods) -> None:
    _amend(m, lambda step: {"kept": dict(Counter(step.kept) - Counter(goods))})


def from_pile(m: Moment, good: str) -> int:
    """Return how much of a good that was just taken had lain on the space, and was not fixed or chosen."""
    took, space = m.facts.get(f"took_{good}", 0), m.state.open_spaces.get(m.where)
    if space is None:
        return 0
    return took - space.gives.get(good, 0) if "pile" in m.facts else took * ("added" in m.facts)


def left_lying(m: Moment, good: str) -> int:
    return lying(m.state, m.where, good) if "pile" in m.facts or "added" in m.facts else 0
