"""Trading, as rounds of offers (C-77 to C-82, CR-20, CR-21).

A nation picks a partner and makes up its side. The partner declines, or makes up the other side, and
the first nation then accepts or declines.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules.choice import Choice, Count, fits
from gamecore.games.civilization.rules.components import CALAMITIES, NON_TRADABLE
from gamecore.games.civilization.rules.nation import NO_OFFER, Nation, add

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

FEWEST_CARDS, NAMED_CARDS, MOST_WISHES = 3, 2, 2  # C-78, C-79
PASS, SEAL, ACCEPT, DECLINE = act("pass"), act("seal"), act("accept"), act("decline")


def can_deal(nation: Nation) -> bool:
    tradable = sum(cards for card, cards in nation.hand.items() if card not in NON_TRADABLE)
    goods = sum(cards for card, cards in nation.hand.items() if card not in CALAMITIES)
    return tradable >= FEWEST_CARDS and goods >= NAMED_CARDS  # CR-20


def dealers(state: CivilizationState) -> list[int]:
    """Return those who might be able to deal, as far as everybody can see."""
    return [seat for seat in state.ast_order if state.nations[seat].hand_size >= FEWEST_CARDS]


def _drop_deal(state: CivilizationState, seat: int, partner: int) -> None:
    for nation in (state.nations[seat], state.nations[partner]):
        for card in nation.offer.cards:
            add(nation.hand, card, 1)
        nation.offer = NO_OFFER
    state.tell("C-77", "decline", seat, other=state.nations[partner].id)


class TradeRound(Automatic, frozen=True):
    number: Count

    def run(self, state: CivilizationState) -> None:
        goes_on = self.number == 1 or state.offer_made
        state.offer_made = False
        if goes_on and self.number <= state.options.trade_rounds and len(dealers(state)) > 1:
            state.agenda.append(TradeRound(self.number + 1))
            state.agenda += [Trade(seat, self.number) for seat in reversed(state.ast_order)]
        elif self.number > 1:
            state.tell("C-82", "trading_over")


class Trade(Choice, frozen=True):
    rule = "C-77"
    private = True
    number: Count  # Of the round.

    def actions(self, state: CivilizationState) -> list[Action]:
        able = dealers(state)
        if self.seat not in able or len(able) < 2:
            return []
        partners = able if can_deal(state.nations[self.seat]) else []
        return [PASS, *(act("offer", state.nations[seat].id) for seat in partners if seat != self.seat)]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        if not fits(action, "offer", str):
            return None
        if not can_deal(state.nations[self.seat]):
            return Refusal("CR-20", "refusal.cannot_deal")
        others = [nation.id for seat, nation in enumerate(state.nations) if seat != self.seat]
        return (
            Refusal("C-78", "refusal.few_cards", nation=action.args[0]) if action.args[0] in others else None
        )

    def apply(self, state: CivilizationState, action: Action) -> None:
        if action == PASS:
            state.tell("CR-21", "pass", self.seat)
        else:
            state.offer_made = True
            state.agenda.append(Bundle(self.seat, state.seat_of(action.args[0]), False))


class Bundle(Choice, frozen=True):
    """Make up one side of a deal: two named cards, then hidden ones, with anything said about them."""

    rule = "C-79"
    private = True
    partner: int
    answering: bool

    def actions(self, state: CivilizationState) -> list[Action]:
        nation, goods = state.nations[self.seat], state.components.commodities
        offer, hand = nation.offer, nation.hand
        if len(offer.named) < NAMED_CARDS:
            names = [act("name", card) for card in goods if card in hand]
            if offer.named or not self.answering:
                return names
            return [DECLINE, *names] if can_deal(nation) else [DECLINE]
        actions = [act("add", card) for card in sorted(hand) if card not in NON_TRADABLE]  # C-81
        if offer.hidden:  # C-78
            actions.append(SEAL)
            if len(offer.claims) < len(offer.hidden):
                actions += [act("claim", card) for card in goods]  # C-80
            if len(offer.wants) < MOST_WISHES and not self.answering:
                actions += [act("want", card) for card in goods]
        return actions

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        nation = state.nations[self.seat]
        if action == SEAL:
            return Refusal("C-78", "refusal.three_cards")
        if not (fits(action, "name", str) or fits(action, "add", str)):
            return None
        card = action.args[0]
        if card not in nation.hand:
            return Refusal("C-79", "refusal.not_held", card=card)
        if card in NON_TRADABLE:
            return Refusal("C-81", "refusal.not_tradable", card=card)
        if action.verb == "name" and len(nation.offer.named) < NAMED_CARDS:
            return Refusal("CR-20", "refusal.cannot_deal")
        return Refusal("C-79", "refusal.name_two")

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation = state.nations[self.seat]
        offer = nation.offer
        if action == DECLINE:
            _drop_deal(state, self.seat, self.partner)
        elif action == SEAL:
            self._declare(state)
            other = self.partner
            state.agenda.append(Close(other, self.seat) if self.answering else Bundle(other, self.seat, True))
        else:
            field = {"name": "named", "add": "hidden", "claim": "claims", "want": "wants"}[action.verb]
            if action.verb in ("name", "add"):
                add(nation.hand, action.args[0], -1)
            nation.offer = replace(offer, **{field: (*getattr(offer, field), action.args[0])})
            state.agenda.append(self)

    def _declare(self, state: CivilizationState) -> None:
        offer, other = state.nations[self.seat].offer, state.nations[self.partner].id
        state.tell("C-79", "offer", self.seat, other=other, cards=len(offer.cards), named=list(offer.named))
        if offer.claims:
            state.tell("C-80", "claims", self.seat, cards=list(offer.claims))
        if offer.wants:
            state.tell("C-77", "wants", self.seat, cards=list(offer.wants))

    def prompt(self) -> Phrase:
        return Phrase("ask.answer" if self.answering else "ask.bundle")


class Close(Choice, frozen=True):
    rule = "C-77"
    partner: int

    def actions(self, state: CivilizationState) -> list[Action]:
        return [ACCEPT, DECLINE]

    def apply(self, state: CivilizationState, action: Action) -> None:
        if action == DECLINE:
            _drop_deal(state, self.seat, self.partner)
            return
        parties = (self.seat, self.partner)
        for giver, taker in (parties, parties[::-1]):
            source = state.nations[giver]
            offer, source.offer = source.offer, NO_OFFER
            for card in offer.cards:
                add(state.nations[taker].hand, card, 1)
                if card in CALAMITIES:
                    state.traders = state.traders | {card: giver}  # C-89
            public = {"other": source.id, "named": list(offer.named), "more": len(offer.hidden)}
            state.confide(parties, {"hidden": list(offer.hidden)}, "C-77", "deal", taker, **public)
