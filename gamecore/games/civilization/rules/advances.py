"""Buying civilization cards as one basket with one payment, and the hand limit (C-97 to C-104)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gamecore.engine import Action, Refusal, act
from gamecore.games.civilization.rules import unseen, values
from gamecore.games.civilization.rules.choice import DONE, Choice, fits
from gamecore.games.civilization.rules.components import FACE_DOWN
from gamecore.games.civilization.rules.nation import Nation, add
from gamecore.games.civilization.rules.rows import Amount

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

HAND_LIMIT = 8  # C-104
CHECKOUT, PAY = act("checkout"), act("pay")


def spendable(nation: Nation) -> dict[str, int]:
    cards = nation.hand.copy()
    add(cards, "grain", -nation.shown_grain)  # C-131
    cards.pop(FACE_DOWN, None)
    return cards


def may_mine(nation: Nation) -> bool:
    return "mining" in nation.advances and not nation.has_mined  # C-84


def funds(state: CivilizationState, nation: Nation) -> int:
    return nation.treasury + values.hand_value(state.components, spendable(nation), may_mine(nation))  # C-102


def bill(state: CivilizationState, nation: Nation, basket: tuple[str, ...]) -> int:
    """Price a basket by the cards of earlier turns alone, as nothing in it is owned yet (C-100, CR-22)."""
    return sum(values.price(state.components, card, nation.advances) for card in basket)


class Shop(Choice, frozen=True):
    rule = "C-97"
    private = True
    basket: tuple[str, ...] = ()

    def actions(self, state: CivilizationState) -> list[Action]:
        nation, components = state.nations[self.seat], state.components
        prices = values.on_sale(components, nation.advances)
        # Pass over a nation only if everybody can see that it is too poor.
        at_best = nation.treasury + components.best_value * (nation.hand_size + may_mine(nation)) ** 2
        if not self.basket and at_best < min(prices.values(), default=at_best + 1):
            return []
        left = funds(state, nation) - bill(state, nation, self.basket)
        cards = [
            act("buy", card) for card, price in prices.items() if price <= left and card not in self.basket
        ]
        return [CHECKOUT if self.basket else DONE, *cards]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        nation = state.nations[self.seat]
        if not fits(action, "buy", str) or (card := action.args[0]) not in state.components.advances:
            return None
        if card in nation.advances or card in self.basket:
            return Refusal("C-97", "refusal.owned", card=card)
        if (needed := state.components.advances[card].prerequisites) and needed not in nation.advances:
            return Refusal("C-99", "refusal.prerequisite", advance=needed)
        price = bill(state, nation, (*self.basket, card))
        key = "refusal.too_dear_unseen" if FACE_DOWN in nation.hand else "refusal.too_dear"
        return Refusal("C-102", key, price=price, funds=funds(state, nation))

    def apply(self, state: CivilizationState, action: Action) -> None:
        if action == CHECKOUT:
            state.agenda.append(
                Pay(self.seat, self.basket, bill(state, state.nations[self.seat], self.basket))
            )
        elif action != DONE:
            state.agenda.append(Shop(self.seat, (*self.basket, action.args[0])))


class Pay(Choice, frozen=True):
    """Hand in sets, one commodity at a time; the treasury then pays what is left (CR-23)."""

    rule = "C-102"
    private = True
    basket: tuple[str, ...]
    owed: Amount
    spent: tuple[str, ...] = ()

    def actions(self, state: CivilizationState) -> list[Action]:
        nation, components = state.nations[self.seat], state.components
        cards = {card: n for card, n in spendable(nation).items() if card not in self.spent}
        short = self.owed - nation.treasury
        actions = [PAY] if short <= 0 else []
        for card, commodity in components.commodities.items():
            for mined in (False, True)[: 1 + may_mine(nation)] if card in cards else ():
                rest = values.hand_value(components, cards | {card: 0}, may_mine(nation) and not mined)
                actions += [
                    act("spend", card, n, "mining") if mined else act("spend", card, n)
                    for n in range(cards[card], 0, -1)
                    if (not mined or values.can_mine(commodity, n))
                    and values.set_value(commodity, n, mined) + rest >= short
                ]
        return actions

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        nation = state.nations[self.seat]
        if action == PAY:
            return Refusal("C-102", "refusal.treasury", need=self.owed, have=nation.treasury)
        if action.verb == "pay":
            return Refusal("C-103", "refusal.exact_treasury")
        if not (fits(action, "spend", str, int) or fits(action, "spend", str, int, str)):
            return None
        card, cards, *mined = action.args
        if card not in state.components.commodities or not 0 < cards <= nation.hand.get(card, 0):
            return Refusal("C-102", "refusal.not_held", card=card)
        if card in self.spent:
            return Refusal("CR-23", "refusal.one_set", card=card)
        if cards > spendable(nation).get(card, 0):
            return Refusal("C-131", "refusal.shown_grain")
        if mined and not (may_mine(nation) and values.can_mine(state.components.commodities[card], cards)):
            return Refusal("C-84", "refusal.mining")
        return Refusal("C-102", "refusal.falls_short", owed=self.owed)

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation = state.nations[self.seat]
        if action == PAY:
            nation.spend(self.owed)  # C-103
            price = bill(state, nation, self.basket)
            nation.advances |= set(self.basket)
            state.tell("C-100", "bought", self.seat, cards=list(self.basket), price=price, treasury=self.owed)
            return
        card, cards, *mined = action.args
        value = values.set_value(state.components.commodities[card], cards, bool(mined))
        add(nation.hand, card, -cards)
        state.set_aside += (card,) * cards
        nation.has_mined |= bool(mined)
        state.tell("C-84" if mined else "C-83", "spend", self.seat, card=card, cards=cards, value=value)
        state.agenda.append(replace(self, owed=max(0, self.owed - value), spent=(*self.spent, card)))


class Discard(Choice, frozen=True):
    rule = "C-104"
    private = True

    def actions(self, state: CivilizationState) -> list[Action]:
        nation = state.nations[self.seat]
        if nation.hand_size <= HAND_LIMIT:
            return []
        held = nation.hand | unseen.possible(state, nation)
        return [act("discard", card) for card in state.components.commodities if card in held]

    def apply(self, state: CivilizationState, action: Action) -> None:
        nation, card = state.nations[self.seat], action.args[0]
        unseen.make_known(nation, card, 1)
        add(nation.hand, card, -1)
        if card == "grain" and nation.shown_grain:  # CR-25
            nation.shown_grain -= 1
        state.set_aside += (card,)
        state.tell("C-104", "discard", self.seat, card=card)
        state.agenda.append(self)
