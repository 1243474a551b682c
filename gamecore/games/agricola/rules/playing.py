"""Laying a card down, and what that sets off (A-93, A-95, AR-33)."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.moment import Moment, put_under
from gamecore.games.agricola.rules.secrets import less
from gamecore.games.agricola.rules.triggers import is_pending

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState


class TakeEffect(Automatic, frozen=True):
    """A card that has been paid for begins to work."""

    seat: int
    card: str

    def run(self, state: AgricolaState) -> None:
        m = Moment(state, self.seat)
        card = state.components.cards[self.card]
        state.update_powers(m.player)
        if card.id in m.player.unlit:
            m.tell("A-106", "event.unlit", card=card.id)
        agenda, bottom = state.agenda, len(state.agenda)
        m.fire_card(card.id, "play")
        for anyone in (m, *m.rivals()) if card.under("play_for_all") else ():
            top = len(agenda)
            anyone.fire_card(card.id, "play_for_all")
            put_under(agenda, bottom, top)
        if state.phase == "start" and not is_pending(m, "round_begins"):  # AI-42
            top = len(agenda)
            m.fire_card(card.id, "round_opens")
            m.fire_card(card.id, "round_begins", {"just_played": 1})
            put_under(agenda, bottom, top)
        # The card's own choices come before those of the cards that answer it. `put_under` would not do:
        # a rival's answer may go in below `bottom`.
        own = agenda[bottom:]
        del agenda[bottom:]
        if card.id in state.components.followers.values():
            _invite(m, card.id)
        m.fire("acquired", card.id)  # AI-22, AI-24
        agenda += own
        if card.under("room_for_any"):
            state.house_animals(self.seat)
        if card.passes_left:
            pass_left(m, card.id)


class Invite(Choice, frozen=True):
    """A card of the hand may be played free and out of turn, to follow another player's (AR-33)."""

    rule: ClassVar[str] = "AR-33"
    reminder: ClassVar[str] = "refusal.answer_card"

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE

    def own_actions(self, m: Moment) -> list[Action]:
        return [DONE]

    def perform(self, m: Moment, action: Action) -> None:
        m.tell("AR-33", "event.decline")

    def settles_itself(self, state: AgricolaState) -> bool:
        player, cards = state.players[self.seat], state.components.cards
        unplayed = set(state.components.followers).difference(*(anyone.played for anyone in state.players))
        is_unknown = any(card not in cards for card in player.hand)
        if any(cards[c].follows in player.invitations and (is_unknown or c in player.hand) for c in unplayed):
            return False
        state.agenda.pop()
        return True


def _invite(m: Moment, card: str) -> None:
    for rival in reversed(m.rivals()):
        rival.player.invitations += (card,)
        m.state.agenda.append(Invite(rival.seat))


def pass_left(m: Moment, card: str) -> None:
    state = m.state
    m.player.played = without(m.player.played, card)
    state.update_powers(m.player)
    if len(state.players) == 1:
        state.removed += (card,)
        m.tell("A-120", "event.card_leaves", card=card)
        return
    left = Moment(state, (m.seat + 1) % len(state.players))
    left.player.hand = tuple(sorted((*left.player.hand, card)))
    left.player.shown += (card,)
    m.tell("A-95", "event.pass", card=card, to=left.seat)
    left.fire("card_received")


def lay_down(m: Moment, card: str, rule: str) -> None:
    """Put a card in front of the player; it takes effect after whatever is put on the agenda next."""
    player = m.player
    player.hand, player.shown = less(m.state, player.hand, card), without(player.shown, card)
    player.played += (card,)
    m.tell(rule, "event.buy" if rule == "A-32" else "event.play", card=card)
    m.state.agenda.append(TakeEffect(m.seat, card))
