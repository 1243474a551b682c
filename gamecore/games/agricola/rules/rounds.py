"""The four phases of a round (A-18 to A-23), and the end of the game."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic, Draw, Refusal, act
from gamecore.engine.piles import evenly
from gamecore.games.agricola.rules.calendar import HARVESTS, LAST_ROUND, STAGE_OF_ROUND
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.goods import FENCE, GUEST, TILES, shortage
from gamecore.games.agricola.rules.harvest import Harvest, LastExchanges
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.people import invite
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
            player.newborns = player.guests = 0
            player.begin_turn()
            player.used_in_round = ()
            player.at_home, player.boarder = player.people + player.lodgers - player.sick, ""
        state.agenda += [ReturnHome(), NextTurn(state.starting_player), Replenish(), Deliver()]
        shown = max(state.round - 1, len(state.past_specials))
        if len(state.players) == 1 and shown < len(state.components.special_cards):
            state.agenda.append(RevealSpecial())
        if len(state.revealed) < state.round:
            state.agenda.append(Reveal(STAGE_OF_ROUND[state.round]))
        elif state.journal:
            state.journal.tell(
                "A-18", "event.reveal", round=state.round, place=state.revealed[state.round - 1]
            )


class Reveal(Draw, frozen=True):
    stage: int

    def cards(self, state: AgricolaState) -> list[str]:
        left = [card for card in state.components.stages[self.stage] if card not in state.revealed]
        return [FIRST_ROUND_CARD] if FIRST_ROUND_CARD in left else left

    def outcomes(self, state: AgricolaState) -> list[tuple[Action, float]]:
        return evenly("reveal", self.cards(state))

    def sample(self, state: AgricolaState, rng: Random) -> Action:
        cards = self.cards(state)
        return act("reveal", cards[int(rng.random() * len(cards))])

    def apply(self, state: AgricolaState, action: Action) -> None:
        state.set_revealed((*state.revealed, action.args[0]))
        if state.journal:
            key = "event.reveal" if len(state.revealed) <= state.round else "event.reveal_early"
            state.journal.tell("A-18", key, round=len(state.revealed), place=action.args[0])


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
        for seat in state.seats_in_order() if "round_opens" in state.heard else ():
            Moment(state, seat).fire("round_opens")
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
    elif item.good == GUEST:
        invite(m, item.amount)
    elif item.good == FENCE:
        m.player.fences_given_up = max(m.player.fences_given_up - item.amount, 0)
        m.fire_card(item.card, "fences_delivered", {"amount": item.amount})
    else:
        m.get_from_card({item.good: item.amount}, "A-102")


class Purchase(Choice, frozen=True):
    """A scheduled good that must be paid for, or is lost."""

    rule: ClassVar[str] = "A-102"
    reminder: ClassVar[str] = "refusal.answer_card"

    card: str
    good: str
    price: int

    def moment(self, state: AgricolaState) -> Moment:
        return Moment(state, self.seat, self.card)

    def is_movable(self, state: AgricolaState) -> bool:
        return True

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
        m.get_from_card({self.good: 1})


class Replenish(Automatic, frozen=True, omit_defaults=True):
    stated: tuple[str, ...] = ()  # Piles that a partial position has set.
    in_mid_round: bool = False  # Such a position begins after the cards that act as the work does.

    def run(self, state: AgricolaState) -> None:
        piles, spaces = state.piles, state.open_spaces
        for name in piles:
            if name not in self.stated:
                piles[name] += spaces[name].growth
        if state.journal:
            state.journal.tell("A-19", "event.replenish")
        if "work_begins" in state.heard and not self.in_mid_round:
            _begin_work(state)


def _uses(state: AgricolaState) -> int:
    return sum(len(player.used_in_round) for player in state.players)


def _begin_work(state: AgricolaState) -> None:
    state.phase, offers = "work", []
    moments = [Moment(state, seat) for seat in state.seats_in_order()]
    for m in moments:
        offers += [(m.seat, c.card, c.number) for c in m.player.powers.get("work_begins", ()) if c.manner]
    state.agenda.append(WorkBegins(tuple(offers), 0, _uses(state)))
    for m in reversed(moments):
        m.run([clause for clause in m.player.powers.get("work_begins", ()) if not clause.manner], "", {})


class WorkBegins(Automatic, frozen=True):
    """The cards' offers go round until all that are left have been declined in a row (AI-43)."""

    offers: tuple[tuple[int, str, int], ...]  # Seat, card and clause; the one made last is last.
    declined: int
    uses: int  # Of `per_round()`, before that offer. One more means that it was taken.

    def run(self, state: AgricolaState) -> None:
        offers, declined = (self.offers[:-1], 0) if _uses(state) > self.uses else (self.offers, self.declined)
        if declined < len(offers):
            seat, card, number = offers[0]
            state.agenda.append(WorkBegins((*offers[1:], offers[0]), declined + 1, _uses(state)))
            state.components.cards[card].clauses[number].run(Moment(state, seat, card))


class ReturnHome(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "home"
        state.agenda.append(EndRound())
        fire_for_all(state, "returning_home")


class EndRound(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.occupants, state.moved = {}, ()
        for player in state.players:
            player.at_home = 0  # Those whom a card kept at home have no turn left either.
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
        fire_for_all(state, "game_ends")


class CountPoints(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        if state.journal:
            for seat, score in enumerate(state.scores()):
                state.journal.tell("A-124", "event.score", seat, n=score.total)
