"""The nine stacks of trade cards: building them, drawing, buying and putting back (C-73 to C-76, C-105)."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.engine.cardboard import SecretDraw
from gamecore.engine.piles import Layer, take_from_deck
from gamecore.games.civilization.rules import unseen
from gamecore.games.civilization.rules.choice import DONE, Choice
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE, STACKS
from gamecore.games.civilization.rules.nation import add

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

NINTH_STACK_PRICE = 18  # C-75
BUY_CARD = act("draw_ninth")


def by_stack(state: CivilizationState, cards: Counter[str]) -> dict[int, list[str]]:
    piles: dict[int, list[str]] = {number: [] for number in STACKS}
    for card, number in state.components.stack_of.items():
        piles[number] += [card] * cards[card]
    return piles


def placed_cards(state: CivilizationState) -> Counter[str]:
    """Count the trade cards everywhere but in the stacks' pools of unseen ones."""
    cards = list(state.set_aside)
    for nation in state.nations:
        cards += nation.offer.cards
        for card, copies in nation.hand.items():
            cards += [card] * copies
    for stack in state.stacks.values():
        for layer in stack:
            cards += layer.known
    return Counter(cards)


def build_stacks(state: CivilizationState, cards: Counter[str]) -> None:
    """Stack `cards` as at the start of a game (C-16)."""
    for number, pile in by_stack(state, cards).items():
        goods = state.pools[number] = [card for card in pile if card not in CALAMITIES]
        safe = min(len(state.nations), len(goods))
        tradable = tuple(card for card in pile if card in CALAMITIES and card not in NON_TRADABLE)
        last = tuple(card for card in pile if card in NON_TRADABLE)
        layers = (Layer((), safe), Layer(tradable, len(goods) - safe), Layer(last))
        state.stacks[number] = [layer for layer in layers if layer.size]


class DrawCards(Automatic, frozen=True):
    owner: int

    def run(self, state: CivilizationState) -> None:
        due = STACKS[: len(state.nations[self.owner].cities)]  # C-73
        state.agenda.append(BuyCard(self.owner))
        if empty := [number for number in due if not state.stacks[number]]:
            state.tell("C-74", "empty_stacks", self.owner, stacks=empty)
        if numbers := tuple(number for number in due if state.stacks[number]):
            state.agenda.append(DrawCard(self.owner, numbers))


class DrawCard(SecretDraw, frozen=True):
    seat: int
    stacks: tuple[int, ...]  # Still to be drawn from.
    drawn: tuple[str, ...] = ()  # Already in the hand; kept so that the log tells them in one line.

    def outcomes(self, state: CivilizationState) -> list[tuple[Action, float]]:
        odds = state.stacks[self.stacks[0]][0].odds(state.pools[self.stacks[0]])
        return [(act("draw", card), chance) for card, chance in odds.items()]

    def sample(self, state: CivilizationState, rng: Random) -> Action:
        return act("draw", state.stacks[self.stacks[0]][0].sample(state.pools[self.stacks[0]], rng))

    def apply(self, state: CivilizationState, action: Action) -> None:
        card, number = action.args[0], self.stacks[0]
        state.stacks[number], state.pools[number] = state.stacks[number][:], state.pools[number][:]
        take_from_deck(state.stacks[number], state.pools[number], card)
        add(state.nations[self.seat].hand, card, 1)
        drawn = (*self.drawn, card)
        if self.stacks[1:]:
            state.agenda.append(DrawCard(self.seat, self.stacks[1:], drawn))
        elif state.journal:  # Only the drawer sees the cards (C-76).
            numbers = [state.components.stack_of[card] for card in drawn]
            state.confide([self.seat], {"cards": list(drawn)}, "C-73", "draw", self.seat, stacks=numbers)

    def draw_unseen(self, state: CivilizationState) -> None:
        unseen.turn_all_down(state)
        unseen.blank_stacks(state, self.stacks)
        add(state.nations[self.seat].hand, FACE_DOWN, len(self.stacks))
        numbers = [*(state.components.stack_of[card] for card in self.drawn), *self.stacks]
        state.tell("C-73", "draw_unseen", self.seat, stacks=numbers)


class BuyCard(Choice, frozen=True):
    rule = "C-75"

    def actions(self, state: CivilizationState) -> list[Action]:
        able = state.nations[self.seat].treasury >= NINTH_STACK_PRICE and state.stacks[STACKS[-1]]  # CR-19
        return [BUY_CARD, DONE] if able else []

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        return Refusal("C-75", "refusal.unseen_card") if action.verb in ("buy", "draw") else None

    def apply(self, state: CivilizationState, action: Action) -> None:
        if action == BUY_CARD:
            state.nations[self.seat].spend(NINTH_STACK_PRICE)
            state.tell("C-75", "buy_card", self.seat, price=NINTH_STACK_PRICE)
            state.agenda += [self, DrawCard(self.seat, (STACKS[-1],))]


class ReturnCards(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        for nation in state.nations:
            nation.shown_grain = 0
        if not state.set_aside:
            return
        for number, pile in by_stack(state, Counter(state.set_aside)).items():
            shuffled = tuple(sorted(card for card in pile if card not in NON_TRADABLE))  # C-105
            last = tuple(card for card in pile if card in NON_TRADABLE)  # C-106
            state.stacks[number] = [
                *state.stacks[number],
                *(Layer(cards) for cards in (shuffled, last) if cards),
            ]
        if state.is_unseen:
            unseen.blank_stacks(state)
        cards, state.set_aside = len(state.set_aside), ()
        state.tell("C-105", "cards_return", cards=cards)
