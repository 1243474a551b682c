"""A player at one point of the game: what the rules and the cards read, and act through."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gamecore.games.agricola.rules.goods import ANIMALS, Goods, spoken

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.clauses import Clause
    from gamecore.games.agricola.rules.player import Player
    from gamecore.games.agricola.rules.state import AgricolaState

NO_FACTS: Goods = {}


class Moment:
    """`card` is the card at work, if any; `where` is the action space, farm space or card concerned."""

    __slots__ = ("card", "done", "facts", "player", "seat", "state", "where")
    state: AgricolaState
    player: Player
    card: str
    where: str

    def __init__(
        self,
        state: AgricolaState,
        seat: int,
        card: str = "",
        where: str = "",
        facts: Goods = NO_FACTS,
        done: tuple[str, ...] = (),
    ) -> None:
        self.state = state
        self.seat = seat
        self.player = state.players[seat]
        self.card = card
        self.where = where
        self.facts = facts
        self.done = done  # The moves made so far in the action at hand.

    def everybody(self) -> list[Moment]:
        seats = range(len(self.state.players))
        return [Moment(self.state, seat, self.card, self.where, self.facts) for seat in seats]

    def tell(self, rule: str, key: str, /, **values: Any) -> None:
        if self.state.journal:
            self.state.journal.tell(rule, key, self.seat, **values)

    def gain(self, goods: Goods, rule: str, key: str = "event.gain", /, **values: Any) -> None:
        held = self.player.goods
        for good, amount in goods.items():
            held[good] += amount
            if good in ANIMALS:
                self.state.house_animals(self.seat)
        if self.state.journal and goods:
            self.tell(rule, key, goods=spoken(goods), **values)

    def pay(self, goods: Goods, rule: str, key: str = "event.pay", /, **values: Any) -> None:
        held = self.player.goods
        for good, amount in goods.items():
            held[good] -= amount
        if self.state.journal and any(goods.values()):
            self.tell(rule, key, goods=spoken(goods), **values)

    def after_paying(self, price: Goods) -> Moment:
        """Return a moment to ask "what if": its player is a copy that has paid."""
        later = Moment(self.state, self.seat, self.card, self.where, self.facts, self.done)
        later.player = self.player.copy()
        for good, amount in price.items():
            later.player.goods[good] -= amount
        return later

    def of(self, card: str, where: str = "", facts: Goods = NO_FACTS) -> Moment:
        """Return the same player's moment as one of the cards sees it."""
        seen = Moment(self.state, self.seat, card, where, facts)
        seen.player = self.player
        return seen

    def holding(self, trigger: str, where: str = "", facts: Goods = NO_FACTS) -> list[tuple[Clause, Moment]]:
        """Return the played cards' clauses under `trigger` whose condition holds."""
        if trigger not in self.player.powers:
            return []
        return [
            (clause, seen)
            for clause in self.player.powers[trigger]
            if clause.holds(seen := self.of(clause.card, where, facts))
        ]

    def total(self, query: str, where: str = "", facts: Goods = NO_FACTS) -> int:
        """Add up what the played cards answer to a question such as "heating_need"."""
        if query not in self.player.powers:
            return 0
        return sum(clause.value(seen) for clause, seen in self.holding(query, where, facts))

    def fire(self, trigger: str, where: str = "", facts: Goods = NO_FACTS) -> None:
        """Let the played cards answer something that has just happened (A-93)."""
        if clauses := self.player.powers.get(trigger):
            self._run(sorted(clauses, key=lambda clause: clause.precedence), where, facts)

    def fire_card(self, card: str, trigger: str, facts: Goods = NO_FACTS) -> None:
        """Let one card answer, even if it has already travelled on."""
        if clauses := self.state.components.cards[card].under(trigger):
            self._run(clauses, "", facts)

    def _run(self, clauses: Iterable[Clause], where: str, facts: Goods) -> None:
        agenda = self.state.agenda
        bottom = len(agenda)
        for clause in clauses:
            top = len(agenda)
            clause.run(self.of(clause.card, where, facts))
            agenda[bottom:] = agenda[top:] + agenda[bottom:top]  # The earlier card's choices come first.
        self.state.house_animals_last(bottom)
