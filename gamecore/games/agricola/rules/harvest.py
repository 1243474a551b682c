"""The harvest: fields, feeding and heating, breeding (A-80 to A-92), and the last exchanges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.crops import card_plots, reap
from gamecore.games.agricola.rules.exchanges import WOOD_BURNT
from gamecore.games.agricola.rules.farmyard import YARD
from gamecore.games.agricola.rules.goods import ANIMALS, MATERIALS, shortage
from gamecore.games.agricola.rules.housing import has_room, needs_boarding
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.triggers import fire_for_all, fire_later

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

FEED = act("feed")
HEAT = [act("heat", fuel) for fuel in range(2 * len(YARD))]


def food_need(m: Moment, newborns: int | None = None) -> int:
    """Return what the family eats (A-81, A-119); a forecast says how many will still be newborn."""
    young = m.player.newborns if newborns is None else newborns
    adults = m.player.people + m.player.lodgers - young
    ration = 3 if len(m.state.players) == 1 else 2
    return max(ration * adults + young + m.total("food_need", "", {"adults": adults}), 0)


def fuel_need(m: Moment, burning_wood: bool = False) -> int:
    """Return the fuel that heats the whole home (A-83, A-84, AR-01)."""
    player = m.player
    need = player.rooms.bit_count() - MATERIALS.index(player.house)
    if "heating_need" in player.powers:
        is_burning = burning_wood or (m.state.phase == "feeding" and WOOD_BURNT in player.used_once)
        need += m.total("heating_need", "", {"wood_burnt": is_burning})
    for clause, seen in m.holding("heating_cap"):
        need = min(need, clause.value(seen))
    return max(need, 0)


def harvesters(state: AgricolaState) -> list[int]:
    """Return the seats in order, but for any that a card makes sit this harvest out."""
    seats = state.seats_in_order()
    return (
        [s for s in seats if not Moment(state, s).total("sits_out")] if "sits_out" in state.heard else seats
    )


def _last(state: AgricolaState, query: str) -> list[int]:
    """Return those who harvest, with any whose card answers `query` after the others (AI-44)."""
    seats = harvesters(state)
    return sorted(seats, key=lambda s: bool(Moment(state, s).total(query))) if query in state.heard else seats


class Harvest(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "fields"
        if state.journal:
            state.journal.tell("A-23", "event.harvest", round=state.round)
        for player in state.players:
            player.used_once = player.tallies = ()
        state.agenda += [BreedingPhase(), FeedingPhase(), FieldPhase()]
        seats = harvesters(state)
        for seat in state.seats_in_order():
            if seat not in seats:
                state.players[seat].sick = 0
                Moment(state, seat).tell("AI-44", "event.sits_out")
        fire_for_all(state, "harvest_begins", seats)


class FieldPhase(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        seats = harvesters(state)
        fire_for_all(state, "fields_done", seats)
        fire_for_all(state, "field_phase", seats)
        for seat in seats:
            if stacks := state.players[seat].crops:
                m = Moment(state, seat)
                reap(m, "A-80")
                for plot, (card, _) in card_plots(m).items():
                    if plot in stacks:
                        m.fire_card(card, "reaped")


class FeedingPhase(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "feeding"
        for seat in reversed(_last(state, "feeds_last")):
            fire_later(Moment(state, seat), "fed")
            state.agenda.append(Feed(seat))
        fire_for_all(state, "feeding_begins", harvesters(state))  # AI-44


class Feed(Choice, frozen=True, omit_defaults=True):
    """`feed` and `heat 2`, in either order, with exchanges before and between them (AR-02)."""

    rule: ClassVar[str] = "AR-02"
    reminder: ClassVar[str] = "refusal.feed_and_heat"
    starts_afresh: ClassVar[bool] = True

    fed: bool = False
    heated: bool = False

    def windows(self) -> tuple[str, ...]:
        return ("any_time", "between_actions", "feeding")

    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb in ("feed", "heat")

    def own_actions(self, m: Moment) -> list[Action]:
        goods = m.player.goods
        most = -1 if self.heated else min(fuel_need(m), goods["fuel"] + goods["wood"])
        heat = HEAT[: most + 1]
        if "heating_need" in m.player.powers:  # Burning wood may lower the need.
            heat = [action for action in heat if not self.own_refusal(m, action)]
        return heat if self.fed else [FEED, *heat]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        if self.fed if action == FEED else self.heated:
            return Refusal("AR-02", "refusal.done_already")
        if action == FEED:
            return None
        goods, paid = m.player.goods, action.args[0]
        # The first wood is never too much, even if burning it lowers the need to the fuel in stock.
        if paid > (need := fuel_need(m, paid > goods["fuel"] + 1)):
            return Refusal("A-83", "refusal.too_much_heat", n=need)
        return shortage("A-85", {"fuel": goods["fuel"] + goods["wood"]}, {"fuel": paid})

    def perform(self, m: Moment, action: Action) -> None:
        if not (self.fed or self.heated):
            m.state.agenda.append(Feed(self.seat, fed=action == FEED, heated=action != FEED))
        if action == FEED:
            _feed(m)
        else:
            _heat(m, action.args[0])


def _feed(m: Moment) -> None:
    player, need = m.player, food_need(m)
    eaten = min(need, player.goods["food"])
    player.goods["food"] -= eaten
    m.tell("A-81", "event.feed", n=eaten, need=need)
    if eaten < need:
        player.begging += need - eaten
        m.tell("A-82", "event.beg", n=need - eaten)


def _heat(m: Moment, paid: int) -> None:
    player = m.player
    wood = max(paid - player.goods["fuel"], 0)
    need = fuel_need(m, wood > 0)
    paid = min(paid, need)
    m.pay({"wood": wood}, "A-85", "event.burn")
    player.goods["fuel"] -= paid - wood
    m.tell("A-83", "event.heat", n=paid, need=need)
    player.sick = min(need - paid, player.people)  # AR-03
    if player.sick:
        m.tell("A-87", "event.sick", n=player.sick)


class BreedingPhase(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "breeding"
        for seat in reversed(_last(state, "boards_animals")):
            if "boards_animals" in state.heard:
                state.agenda.append(Board(seat))
            else:
                breed(Moment(state, seat))


def _boarder(m: Moment) -> str:
    """Return the kind that can breed on another player's card. A demoted animal goes there first."""
    kind = m.player.boarder
    if not kind and len(kinds := needs_boarding(m)) == 1:  # Nobody has asked this player.
        kind = kinds[0]
    return "" if kind and m.total("demoted", kind) else kind


def breed(m: Moment, kinds: Sequence[str] = ANIMALS) -> None:
    """Put on the agenda the young of each of `kinds` that has a pair (A-91)."""
    player, young = m.player, list[str]()
    if max(player.herd) < 2 and "boards_animals" not in player.powers:
        return
    boarders = [_boarder(rival) for rival in m.rivals()] if "boards_animals" in player.powers else []
    for kind in kinds:
        adults = player.goods[kind] + boarders.count(kind) - (player.boarder == kind)
        if adults >= 2 and adults - m.total("demoted", kind) >= 2:
            young += [kind] * (1 + m.total("extra_young", kind, {"amount": adults}))
    if young:
        agenda = m.state.agenda
        if agenda and isinstance(agenda[-1], Breed) and agenda[-1].seat == m.seat:  # One choice (AR-24).
            young[:0] = agenda.pop().young
        agenda.append(Breed(m.seat, tuple(young)))


class Board(Choice, frozen=True, omit_defaults=True):
    """A herd that needs its place on another player's card names the animal there. It breeds with theirs."""

    rule: ClassVar[str] = "AI-35"
    reminder: ClassVar[str] = "refusal.choose_boarder"

    has_bred: bool = False

    def windows(self) -> tuple[str, ...]:
        return ()

    def owns(self, m: Moment, action: Action) -> bool:
        return action in self.own_actions(m)

    def own_actions(self, m: Moment) -> list[Action]:
        if m.player.boarder or "boards_animals" in m.player.powers:
            return []
        return [act("board", kind) for kind in needs_boarding(m)]

    def perform(self, m: Moment, action: Action | None) -> None:
        if action:
            m.player.boarder = action.args[0]
            m.tell("AI-35", "event.board", good=action.args[0])
        if not self.has_bred:
            m.state.agenda.append(Board(self.seat, has_bred=True))  # One of the young may need the place.
            breed(m)

    def settles_itself(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        if len(options := self.own_actions(m)) > 1:
            return False
        state.agenda.pop()
        self.perform(m, options[0] if options else None)
        return True


def _fits(m: Moment, young: tuple[str, ...]) -> bool:
    return has_room(m, tuple(m.player.goods[kind] + young.count(kind) for kind in ANIMALS))


class Breed(Choice, frozen=True):
    """The owner chooses only when the young cannot all be housed (AR-24)."""

    rule: ClassVar[str] = "A-92"
    reminder: ClassVar[str] = "refusal.choose_young"

    young: tuple[str, ...]

    def windows(self) -> tuple[str, ...]:
        return ()

    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb == "breed"

    def own_actions(self, m: Moment) -> list[Action]:
        return [act("breed", kind) for kind in dict.fromkeys(self.young) if _fits(m, (kind,))]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        return None if action in self.own_actions(m) else Refusal("A-91", "refusal.no_young")

    def perform(self, m: Moment, action: Action) -> None:
        kind = action.args[0]
        m.player.goods[kind] += 1
        m.tell("A-91", "event.breed", good=kind)
        if rest := without(self.young, kind):
            m.state.agenda.append(Breed(self.seat, rest))

    def settles_itself(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        options = self.own_actions(m)
        hopeful = tuple(kind for kind in self.young if act("breed", kind) in options)
        if len(options) > 1 and not _fits(m, hopeful):
            return False
        state.agenda.pop()
        if options:
            self.perform(m, options[0])
        else:
            m.tell("A-91", "event.no_room_for_young", kinds=list(dict.fromkeys(self.young)))
        return True


class LastExchanges(Choice, frozen=True):
    """One more chance to exchange, before the stock is scored (AR-25)."""

    rule: ClassVar[str] = "AR-25"
    reminder: ClassVar[str] = "refusal.last_exchanges"
    starts_afresh: ClassVar[bool] = True

    def windows(self) -> tuple[str, ...]:
        return ("any_time", "between_actions", "before_scoring")

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE

    def own_actions(self, m: Moment) -> list[Action]:
        return [DONE]

    def perform(self, m: Moment, action: Action) -> None:
        m.tell("AR-25", "event.ready_to_score")
