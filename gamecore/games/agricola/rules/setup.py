"""Setting up: farms, the starting player and the hands (A-03 to A-16)."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Draw, Step, act
from gamecore.engine.cardboard import SecretDraw
from gamecore.engine.piles import evenly
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rounds import StartRound
from gamecore.games.agricola.rules.secrets import FACE_DOWN, is_back, turn_down, undealt

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

HANDS: dict[int, dict[str, int]] = {1: {}, 2: {"moor": 7}, 3: {"occupation": 7, "base": 3, "moor": 4}}
HAND_RULES = {1: "A-13", 2: "A-14", 3: "A-15"}


def dealing(state: AgricolaState, seats: Iterable[int]) -> list[Step]:
    """Return the draws that fill these hands, first to last."""
    hand = HANDS[state.options.level]
    return [DealCard(seat, deck) for seat in seats for deck, size in hand.items() for _ in range(size)]


class SetUp(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        seats = range(len(state.players))
        steps = [*map(DealFarm, seats), ChooseStarter(), *dealing(state, seats), StartRound()]
        state.agenda += reversed(steps)
        if journal := state.journal:
            journal.tell("A-123", f"event.level_{state.options.level}")
            journal.tell("A-12", "event.majors")
            if state.specials:
                journal.tell("A-11", "event.specials", n=len(state.specials))


class DealFarm(Draw, frozen=True):
    seat: int

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        taken = {player.start_card for player in state.players}
        return evenly("farm", [card for card in state.components.start_cards if card not in taken])

    def apply(self, state: AgricolaState, action: Action) -> None:
        m = Moment(state, self.seat)
        m.player.start_card = action.args[0]
        m.player.lay_out(state.components.start_cards[action.args[0]])
        m.tell("A-05", "event.farm", n=list(state.components.start_cards).index(action.args[0]) + 1)


class ChooseStarter(Draw, frozen=True):
    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        return evenly("starter", range(len(state.players)))

    def apply(self, state: AgricolaState, action: Action) -> None:
        state.starting_player = action.args[0]
        starter = Moment(state, state.starting_player)
        if len(state.players) == 1:
            starter.tell("A-117", "event.solo")
            return
        starter.tell("A-06", "event.starter")
        for m in starter.everybody():
            m.gain({"food": 2 if m.seat == starter.seat else 3}, "A-06")


class DealCard(SecretDraw, frozen=True):
    seat: int
    deck: str

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        return evenly("deal", undealt(state, self.deck))

    def sample(self, state: AgricolaState, rng: Random) -> Action:
        return act("deal", rng.choice(undealt(state, self.deck)))

    def apply(self, state: AgricolaState, action: Action) -> None:
        player = state.players[self.seat]
        player.hand = tuple(sorted((*player.hand, action.args[0])))
        following = state.agenda[-1] if state.agenda else None
        if state.journal and not (isinstance(following, DealCard) and following.seat == self.seat):
            rule, hand = HAND_RULES[state.options.level], player.hand  # A whole hand is one line of the log.
            if not any(map(is_back, hand)):
                state.journal.confide([self.seat], {"hand": hand}, rule, "event.deal", self.seat, n=len(hand))
            else:
                state.journal.tell(rule, "event.deal_unseen", self.seat, n=len(hand))

    def draw_unseen(self, state: AgricolaState) -> None:
        # What was entered of this deal is forgotten, because known cards are on show.
        for player in state.players if state.phase == "setup" else [state.players[self.seat]]:
            turn_down(state, player)
        self.apply(state, act("deal", FACE_DOWN + self.deck))
