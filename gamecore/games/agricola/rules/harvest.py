"""The harvest: fields, feeding and heating, breeding (A-80 to A-92), and the last exchanges."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.exchanges import WOOD_BURNT
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.goods import ANIMALS, CROPS, MATERIALS, shortage
from gamecore.games.agricola.rules.housing import has_room
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.triggers import fire_for_all, fire_later

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

FEED = act("feed")
HEAT = [act("heat", fuel) for fuel in range(2 * len(BIT))]


def food_need(m: Moment, newborns: int | None = None) -> int:
    """Return what the family eats (A-81, A-119); a forecast says how many will still be newborn."""
    young = m.player.newborns if newborns is None else newborns
    adults = m.player.people - young
    ration = 3 if len(m.state.players) == 1 else 2
    return max(ration * adults + young + m.total("food_need", "", {"adults": adults}), 0)


def fuel_need(m: Moment, burning_wood: bool = False) -> int:
    """Return the fuel that heats the whole home (A-83, A-84, AR-01)."""
    player = m.player
    facts = {"wood_burnt": burning_wood or (m.state.phase == "feeding" and WOOD_BURNT in player.used_once)}
    need = player.rooms.bit_count() - MATERIALS.index(player.house) + m.total("heating_need", "", facts)
    for clause, seen in m.holding("heating_cap"):
        need = min(need, clause.value(seen))
    return max(need, 0)


class Harvest(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "fields"
        if state.journal:
            state.journal.tell("A-23", "event.harvest", round=state.round)
        for player in state.players:
            player.used_once = ()
        state.agenda += [BreedingPhase(), FeedingPhase(), FieldPhase()]
        fire_for_all(state, "harvest_begins")


class FieldPhase(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        for seat in state.seats_in_order():
            m = Moment(state, seat)
            if crops := m.player.crops:
                kinds = [crop for crop, _ in crops.values()]
                m.player.crops = {plot: (crop, left - 1) for plot, (crop, left) in crops.items() if left > 1}
                m.gain({crop: kinds.count(crop) for crop in CROPS if crop in kinds}, "A-80", "event.reap")
        fire_for_all(state, "field_phase")


class FeedingPhase(Automatic, frozen=True):
    def run(self, state: AgricolaState) -> None:
        state.phase = "feeding"
        for seat in reversed(state.seats_in_order()):
            m = Moment(state, seat)
            fire_later(m, "fed")
            state.agenda.append(Feed(seat))
            fire_later(m, "feeding_begins")


class Feed(Choice, frozen=True, omit_defaults=True):
    """`feed` and `heat 2`, in either order, with exchanges before and between them (AR-02)."""

    rule: ClassVar[str] = "AR-02"
    reminder: ClassVar[str] = "refusal.feed_and_heat"

    fed: bool = False
    heated: bool = False

    def windows(self) -> tuple[str, ...]:
        return ("any_time", "between_actions", "feeding")

    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb in ("feed", "heat")

    def own_actions(self, m: Moment) -> list[Action]:
        goods = m.player.goods
        most = -1 if self.heated else min(fuel_need(m), goods["fuel"] + goods["wood"])
        heat = [action for action in HEAT[: most + 1] if not self.own_refusal(m, action)]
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
        for seat in reversed(state.seats_in_order()):
            m = Moment(state, seat)
            parents = [kind for kind in ANIMALS if m.player.goods[kind] >= 2]
            if young := tuple(kind for kind in parents for _ in range(1 + m.total("extra_young", kind))):
                state.agenda.append(Breed(seat, young))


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

    def windows(self) -> tuple[str, ...]:
        return ("any_time", "between_actions", "before_scoring")

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE

    def own_actions(self, m: Moment) -> list[Action]:
        return [DONE]

    def perform(self, m: Moment, action: Action) -> None:
        m.tell("AR-25", "event.ready_to_score")
