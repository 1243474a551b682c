"""Paying for something that has more than one price, or that can be had for a card (A-103, A-104)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.choice import Choice
from gamecore.games.agricola.rules.goods import Goods
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.prices import affordable, card_spent_on

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState


def give_up(m: Moment, card: str) -> None:
    """Take a played card away: a major goes back on top of its pile, any other leaves the game."""
    player, state = m.player, m.state
    m.fire_card(card, "given_up")
    player.played, player.unlit = without(player.played, card), without(player.unlit, card)
    player.notes = {noted: number for noted, number in player.notes.items() if noted != card}
    plots = state.components.cards[card].plots
    if state.components.cards[card].under("sowable_marks"):
        plots = tuple(name for name, marker in player.parked if marker == card)
    player.crops = {plot: stack for plot, stack in player.crops.items() if plot not in plots}
    player.parked = tuple(mark for mark in player.parked if mark[1] != card)
    state.update_powers(player)
    if (pile := state.components.pile_of.get(card)) is None:
        state.removed += (card,)
    else:
        state.majors[pile] = (card, *state.majors[pile])  # AR-18


class Pay(Choice, frozen=True, omit_defaults=True):
    """`pay 1` takes the first of `prices`; `return fireplace_2` gives back one of `returns`."""

    rule: ClassVar[str] = "AR-11"
    reminder: ClassVar[str] = "refusal.pay_first"

    cited: str
    prices: tuple[dict[str, int], ...]
    returns: tuple[str, ...] = ()
    card: str = ""  # The card being paid for.
    spends: tuple[str, ...] = ()  # For each price, any card whose discount for this round it uses up.

    def windows(self) -> tuple[str, ...]:
        return ()

    def owns(self, m: Moment, action: Action) -> bool:
        return action in self.own_actions(m)

    def own_actions(self, m: Moment) -> list[Action]:
        numbers = range(1, len(self.prices) + 1)
        return [*(act("pay", n) for n in numbers), *(act("return", card) for card in self.returns)]

    def out_of_place(self, m: Moment, action: Action) -> Refusal:
        return Refusal("A-103" if action.verb == "return" else self.rule, self.reminder)

    def perform(self, m: Moment, action: Action) -> None:
        if action.verb == "pay":
            m.pay(self.prices[action.args[0] - 1], self.cited)
            m.player.used_in_round += tuple(filter(None, self.spends[action.args[0] - 1 :][:1]))
            return
        if action.args[0] not in m.player.unlit:
            m.player.unlit = without(m.player.unlit, self.card)
        give_up(m, action.args[0])
        m.tell("A-103", "event.return", card=action.args[0])

    def settles_itself(self, state: AgricolaState) -> bool:
        if len(self.prices) + len(self.returns) > 1:
            return False
        m = self.moment(state)
        state.agenda.pop()
        self.perform(m, self.own_actions(m)[0])
        return True


def charge(
    m: Moment, rule: str, prices: Sequence[Goods], returns: Sequence[str] = (), card: str = ""
) -> None:
    """Ask for the payment. Call it last, so that nothing can spend the goods first."""
    payable = affordable(m, prices)
    spends = tuple(map(card_spent_on, payable))
    step = Pay(m.seat, rule, tuple(map(dict, payable)), tuple(returns), card, spends if any(spends) else ())
    m.state.agenda.append(step)
