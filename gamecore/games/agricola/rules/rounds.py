"""The four phases of a round (A-18 to A-23), and the end of the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic, Draw, Refusal, act
from gamecore.engine.piles import evenly
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND, STAGE_OF_ROUND
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.goods import TILES, shortage
from gamecore.games.agricola.rules.harvest import Harvest, LastExchanges
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import Delivery
from gamecore.games.agricola.rules.triggers import fire_for_all
from gamecore.games.agricola.rules.turn import NextTurn
from gamecore.games.agricola.rules.work import Work

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

FIRST_ROUND_CARD = "improvement"
ACCEPT = act("accept")


class StartRound(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.round += 1
        state.phase = "start"
        for player in state.players:
            player.newborns, player.used_once = 0, ()
            player.at_home = player.people - player.sick
        state.agenda += [ReturnHome(), NextTurn(state.starting_player), Replenish(), Deliver()]
        shown = max(state.round - 1, len(state.past_specials))
        if len(state.players) == 1 and shown < len(state.components.special_cards):
            state.agenda.append(RevealSpecial())
        state.agenda.append(Reveal(STAGE_OF_ROUND[state.round]))


class Reveal(Draw, frozen=True):
    stage: int

    def cards(self, state: AgricolaState) -> list[str]:
        left = [card for card in state.components.stages[self.stage] if card not in state.revealed]
        return [FIRST_ROUND_CARD] if FIRST_ROUND_CARD in left else left

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        return evenly("reveal", self.cards(state))

    def apply(self, state: AgricolaState, action: Action) -> None:
        state.set_revealed((*state.revealed, action.args[0]))
        if state.journal:
            state.journal.tell("A-18", "event.reveal", round=len(state.revealed), place=action.args[0])


class RevealSpecial(Draw, frozen=True):
    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        return evenly("display", [c for c in state.components.special_cards if c not in state.past_specials])

    def apply(self, state: AgricolaState, action: Action) -> None:
        card = action.args[0]
        state.past_specials += (card,)
        state.specials = {card: ()}
        if state.journal:
            state.journal.tell("A-121", "event.display", actions=state.components.special_cards[card].actions)


class Deliver(Automatic, frozen=True):
    """Scheduled goods and tiles arrive (A-102, AR-13), and cards that act as a round begins do so."""

    def run(self, state: AgricolaState) -> None:
        fire_for_all(state, "round_begins")
        for seat in reversed(state.seats_in_order()):
            if waiting := state.players[seat].deliveries:
                state.players[seat].deliveries = tuple(item for item in waiting if item.round > state.round)
                for item in waiting:
                    if item.round == state.round:
                        _deliver(Moment(state, seat, item.card), item)


def _deliver(m: Moment, item: Delivery) -> None:
    if item.good in TILES:
        m.state.agenda.append(Work(m.seat, (f"lay_{item.good}",) * item.amount, card=item.card))
    elif item.price:
        m.state.agenda.append(Purchase(m.seat, item.card, item.good, item.price))
    else:
        m.gain({item.good: item.amount}, "A-102", "event.card_gain", card=item.card)


class Purchase(Choice, frozen=True):
    """A scheduled good that must be paid for, or is lost."""

    rule: ClassVar[str] = "A-102"
    reminder: ClassVar[str] = "refusal.answer_card"

    card: str
    good: str
    price: int

    def owns(self, m: Moment, action: Action) -> bool:
        return action in (ACCEPT, DONE)

    def own_actions(self, m: Moment) -> list[Action]:
        return [action for action in (ACCEPT, DONE) if not self.own_refusal(m, action)]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        return shortage(self.card, m.player.goods, {"food": self.price}) if action == ACCEPT else None

    def perform(self, m: Moment, action: Action) -> None:
        if action == DONE:
            m.tell(self.card, "event.decline_card", card=self.card)
            return
        m.pay({"food": self.price}, self.card)
        m.gain({self.good: 1}, self.card, "event.card_gain", card=self.card)


class Replenish(Automatic, frozen=True, omit_defaults=True):
    stated: tuple[str, ...] = ()  # Piles that a partial position has set.

    def run(self, state: AgricolaState) -> None:
        for name in state.piles:
            if name not in self.stated:
                state.piles[name] += state.open_spaces[name].growth
        if state.journal:
            state.journal.tell("A-19", "event.replenish")


class ReturnHome(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "home"
        state.agenda.append(EndRound())
        fire_for_all(state, "returning_home")


class EndRound(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.occupants = {}
        state.specials = dict.fromkeys(state.specials, ())
        if state.journal:
            state.journal.tell("A-22", "event.return_home")
        state.agenda.append(EndGame() if state.round == LAST_ROUND else StartRound())
        if state.round in HARVESTS:
            state.agenda.append(Harvest())


class EndGame(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "end"
        state.agenda += [CountPoints(), *(LastExchanges(seat) for seat in reversed(state.seats_in_order()))]


class CountPoints(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        if state.journal:
            for seat, score in enumerate(state.scores()):
                state.journal.tell("A-124", "event.score", seat, n=score.total)
