"""What a table with unseen hands has to tell: its trades, its calamities and its last cards (G-05).

Nobody in particular decides these steps, so they are draws.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from gamecore.engine import Action, Draw, Refusal, act
from gamecore.engine.entries import turn_up
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules import unseen
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE
from gamecore.games.civilization.rules.nation import add
from gamecore.games.civilization.rules.trading import FEWEST_CARDS, Trade, TradeRound, dealers

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

UNKNOWN, FOR = "?", "for"


class Side(NamedTuple):
    """What one nation hands over."""

    nation: str
    cards: tuple[str, ...]  # Each by its name, or UNKNOWN.

    @property
    def named(self) -> Counter[str]:
        return Counter(card for card in self.cards if card != UNKNOWN)


def trade(first: Side, second: Side) -> Action:
    return act("trade", first.nation, *first.cards, FOR, second.nation, *second.cards)


def sides_of(entry: Action) -> list[Side]:
    halves = [half.split() for half in entry.partition(" ")[2].split(f" {FOR} ")]
    return [Side(words[0], tuple(words[1:])) for words in halves if words]


def why_not_trade(state: CivilizationState, entry: Action) -> Refusal | None:
    if not isinstance(state.agenda[-1], TableTrades | Trade):
        return Refusal("C-77", "refusal.not_trading")
    sides, nations = sides_of(entry), {nation.id for nation in state.nations}
    if not len(sides) == len(nations & {side.nation for side in sides}) == 2:
        return Refusal("C-77", "refusal.not_a_trade")
    trial = state.copy()
    unseen.turn_all_down(trial)
    for side in sides:
        seat = state.seat_of(side.nation)
        if len(side.cards) < FEWEST_CARDS:
            return Refusal("C-78", "refusal.three_cards")
        if len(side.cards) > (held := state.nations[seat].hand_size):
            return Refusal("C-79", "refusal.small_hand", nation=side.nation, cards=held)
        if fixed := NON_TRADABLE.intersection(side.cards):
            return Refusal("C-81", "refusal.not_tradable", card=min(fixed))
        if refusal := turn_up(trial, seat, side.named):
            return refusal
    return None


def enter_trade(state: CivilizationState, entry: Action) -> None:
    unseen.turn_all_down(state)
    if not isinstance(state.agenda[-1], TableTrades):
        state.agenda = [step for step in state.agenda if not isinstance(step, Trade | TradeRound)]
        state.agenda.append(TableTrades())
        state.offer_made = False
    sides = sides_of(entry)
    for side in sides:
        giver = state.nations[state.seat_of(side.nation)]
        for card, copies in side.named.items():
            unseen.make_known(giver, card, copies)
            add(giver.hand, card, -copies)
        if hidden := side.cards.count(UNKNOWN):
            unseen.forget(state, giver, hidden)
            add(giver.hand, FACE_DOWN, -hidden)
    for side, other in zip(sides, sides[::-1], strict=True):
        taker = state.seat_of(other.nation)
        named = [Phrase("shown.copies", card=card, n=n) for card, n in side.named.items()]
        for card in side.cards:
            add(state.nations[taker].hand, FACE_DOWN if card == UNKNOWN else card, 1)
            if card in CALAMITIES:
                state.traders = state.traders | {card: state.seat_of(side.nation)}  # C-89
        more = side.cards.count(UNKNOWN)
        key = "deal_open" if not more else "deal_unseen" if named else "deal_unnamed"
        state.tell("C-77", key, taker, other=side.nation, named=named, more=more)


class TableTrades(Draw, frozen=True):
    """Trades are entered as they are made, in any order, until the table is done (C-82)."""

    def outcomes(self, state: CivilizationState) -> list[tuple[Action, float]]:
        return [(DONE, 1.0)]

    def apply(self, state: CivilizationState, action: Action) -> None:
        state.tell("C-82", "trading_over")


def trades(state: CivilizationState) -> list[TableTrades]:
    return [TableTrades()] if state.options.trade_rounds and len(dealers(state)) > 1 else []


def holders(state: CivilizationState) -> dict[str, list[int]]:
    """Return each calamity whose victim or trader is still to be told, with the seats that may hold it."""
    told = {*NON_TRADABLE, *state.traders}
    cards = {
        seat: {*unseen.possible(state, state.nations[seat], True), *state.nations[seat].hand.keys() - told}
        for seat in state.ast_order
    }
    found = {card: [seat for seat in cards if card in cards[seat]] for card in CALAMITIES}
    return {card: seats for card, seats in found.items() if seats}


def owing_stacks(state: CivilizationState) -> list[int]:
    """Return the stacks that are too low to hold all their calamities that nobody has shown."""
    left = Counter(state.components.stack_of[card] for card in unseen.unplaced(state) if card in CALAMITIES)
    return [number for number, cards in sorted(left.items()) if cards > unseen.size(state, number)]


class ShowCalamities(Draw, frozen=True):
    """Each is entered with its victim, and with its trader if it has one (C-85, C-89)."""

    def outcomes(self, state: CivilizationState) -> list[tuple[Action, float]]:
        actions = [] if owing_stacks(state) else [DONE]
        for card, seats in holders(state).items():
            for victim in (state.nations[seat] for seat in seats):
                traders = [[other.id] for other in state.nations if other is not victim]
                ways = [[], *([] if card in NON_TRADABLE else traders)]
                actions += [act("reveal", victim.id, card, *way) for way in ways]
        return [(action, 1 / len(actions)) for action in actions]

    def apply(self, state: CivilizationState, action: Action) -> None:
        if action != DONE:
            victim, card, *trader = action.args
            unseen.make_known(state.nations[state.seat_of(victim)], card, 1)
            state.traders = state.traders | ({card: state.seat_of(trader[0])} if trader else {})
            state.agenda.append(self)


def showing(state: CivilizationState) -> list[ShowCalamities]:
    return [ShowCalamities()] if state.is_unseen and holders(state) else []


class ShowHands(Draw, frozen=True):
    """The last hands are shown, to be scored (C-116). A card that stays face down is worth nothing."""

    def outcomes(self, state: CivilizationState) -> list[tuple[Action, float]]:
        return [(DONE, 1.0)]

    def apply(self, state: CivilizationState, action: Action) -> None:
        pass
