"""A turn of the work phase: one person placed, or one special action (A-20 to A-27)."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic, Refusal
from gamecore.games.agricola.rules import exchanges
from gamecore.games.agricola.rules.choice import Choice
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.people import to_place
from gamecore.games.agricola.rules.placing import place, placements, why_not_place
from gamecore.games.agricola.rules.specials import SPECIAL
from gamecore.games.agricola.rules.triggers import fire_for_all

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.player import Player
    from gamecore.games.agricola.rules.state import AgricolaState


_WINDOWS = ("any_time", "between_actions")


class Turn(Choice, frozen=True):
    rule: ClassVar[str] = "A-20"
    reminder: ClassVar[str] = "refusal.take_a_turn"
    starts_afresh: ClassVar[bool] = True

    def windows(self) -> tuple[str, ...]:
        return _WINDOWS

    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb in ("place", "special")

    def own_actions(self, m: Moment) -> list[Action]:
        return SPECIAL.options(m) + placements(m) if m.player.at_home else placements(m)

    def actions(self, state: AgricolaState) -> list[Action]:
        m = Moment(state, self.seat)  # No card is asking, so there is nothing to postpone or to tell apart.
        return self.own_actions(m) + exchanges.listed(m, _WINDOWS)

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        if action.verb == "place":
            return why_not_place(m, action.args[0])
        return SPECIAL.why_not(m, action) if m.player.at_home else Refusal("A-33", "refusal.nobody_fit")

    def out_of_place(self, m: Moment, action: Action) -> Refusal:
        return Refusal("A-21" if action.verb == "done" else self.rule, self.reminder)

    def perform(self, m: Moment, action: Action) -> None:
        m.state.agenda.append(NextTurn((self.seat + 1) % len(m.state.players)))
        if action.verb == "place":
            place(m, action.args[0])
        else:
            SPECIAL.do(m, action)


def _first_time(player: Player, trigger: str) -> bool:
    if trigger not in player.powers or trigger in player.used_in_round:
        return False
    player.used_in_round += (trigger,)
    player.begin_turn()
    return True


class NextTurn(Automatic, frozen=True):
    """Find the first player from `seat` on who has somebody at home (A-21), or a card that gives a turn."""

    starts_afresh: ClassVar[bool] = True

    seat: int

    def run(self, state: AgricolaState) -> None:
        state.phase, players = "work", state.players
        if "cooked" in state.overheard or "converted" in state.heard:
            for player in players:
                player.tallies = ()  # A run of conversions ends with the turn, whoever made it.
        for step in range(len(players)):
            seat = (self.seat + step) % len(players)
            player = players[seat]
            if (player.at_home or player.sick) and (
                "kept_home" not in player.powers or to_place(Moment(state, seat))
            ):
                if player.used_once or player.tallies or player.fences_this_turn:
                    player.begin_turn()
                state.agenda.append(Turn(seat))
                return
            if "idle_turn" in player.powers and _first_time(player, "idle_turn"):
                state.agenda.append(NextTurn((seat + 1) % len(players)))
                Moment(state, seat).fire("idle_turn")
                return
        if "all_placed" in state.heard and state.occupants:
            last = Moment(state, next(reversed(state.occupants.values()))[-1])  # AI-41
            if movers := [m.seat for m in (*last.rivals(), last) if _first_time(m.player, "all_placed")]:
                state.agenda.append(self)  # A move may bring one more person to place.
                fire_for_all(state, "all_placed", movers)
