"""A step that lets a player's cards answer later, once the steps above it are over."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Automatic
from gamecore.games.agricola.rules.moment import Moment

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState


class Trigger(Automatic, frozen=True, omit_defaults=True):
    seat: int
    trigger: str
    where: str = ""

    def run(self, state: AgricolaState) -> None:
        Moment(state, self.seat).fire(self.trigger, self.where)


def fire_later(m: Moment, trigger: str, where: str = "", *, card_to_come: bool = False) -> None:
    """`card_to_come` says that a card will be played meanwhile, which may answer too (A-93)."""
    if card_to_come or trigger in m.player.powers:
        m.state.agenda.append(Trigger(m.seat, trigger, where))


def fire_for_all(state: AgricolaState, trigger: str) -> None:
    """Let everybody's cards answer, from the starting player on."""
    for seat in reversed(state.seats_in_order()):
        if trigger in state.players[seat].powers:
            state.agenda.append(Trigger(seat, trigger))
