"""A card sells a good to the general supply, unless another player steps in and buys it (AI-46)."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from gamecore.engine import Action, Refusal, act
from gamecore.games.agricola.rules.choice import DONE, Choice, exchange_would_help
from gamecore.games.agricola.rules.goods import shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rounds import ACCEPT

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState


class Sale(Choice, frozen=True, omit_defaults=True):
    """The question goes round the table. Back with the `seller`, `sell 2` picks one of the `takers`."""

    rule: ClassVar[str] = "AI-46"
    reminder: ClassVar[str] = "refusal.answer_card"

    seller: int
    card: str
    good: str
    price: int  # What a player pays, in food.
    food: int  # What the general supply pays.
    takers: tuple[int, ...] = ()

    def moment(self, state: AgricolaState) -> Moment:
        return Moment(state, self.seat, self.card)

    def windows(self) -> tuple[str, ...]:
        return () if self.seat == self.seller else super().windows()

    def owns(self, m: Moment, action: Action) -> bool:
        return action in self.own_actions(m) if self.seat == self.seller else action in (ACCEPT, DONE)

    def own_actions(self, m: Moment) -> list[Action]:
        if self.seat == self.seller:
            able = [seat for seat in self.takers if m.for_seat(seat).player.goods["food"] >= self.price]
            return [act("sell", seat) for seat in able]
        return [action for action in (ACCEPT, DONE) if not self.own_refusal(m, action)]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        return shortage("AI-15", m.player.goods, {"food": self.price}) if action == ACCEPT else None

    def _pass_on(self, m: Moment, takers: tuple[int, ...]) -> None:
        m.state.agenda.append(replace(self, seat=m.for_seat(self.seat + 1).seat, takers=takers))

    def perform(self, m: Moment, action: Action) -> None:
        if action.verb == "sell":
            buyer = m.for_seat(action.args[0])
            buyer.pay_to(m, {"food": self.price}, self.card)
            buyer.get_from_card({self.good: 1})
        else:
            m.tell(self.card, "event.bid" if action == ACCEPT else "event.no_bid", good=self.good)
            self._pass_on(m, self.takers + (self.seat,) * (action == ACCEPT))

    def settles_itself(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        if self.seat != self.seller:
            lacking = self.own_refusal(m, ACCEPT)
            if not lacking or exchange_would_help(m, lacking):
                return False
            state.agenda.pop()
            self._pass_on(m, self.takers)
            return True
        if len(options := self.own_actions(m)) > 1:
            return False
        state.agenda.pop()
        if options:
            self.perform(m, options[0])
        else:
            m.get_from_card({"food": self.food})
        return True
