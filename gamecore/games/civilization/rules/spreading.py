"""The calamities whose victim passes losses on: Famine, Flood, Epidemic and Iconoclasm (C-92)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec.structs import replace

from gamecore.engine import Action, Automatic, Refusal, Step, act
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules import unseen
from gamecore.games.civilization.rules.choice import Choice, Count, fits
from gamecore.games.civilization.rules.cities import Destroy, Reduce, has_coastal_city
from gamecore.games.civilization.rules.losses import Lose, exposed

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

Spreading = Literal["famine", "flood", "epidemic", "iconoclasm_and_heresy"]


class Terms(NamedTuple):
    rule: str
    own: int  # The victim's loss.
    shared: int  # What the victim shares out.
    most_each: int


TERMS = {
    "famine": Terms("C-129", 10, 20, 8),
    "flood": Terms("C-148", 17, 10, 10),
    "epidemic": Terms("C-161", 16, 25, 10),
    "iconoclasm_and_heresy": Terms("C-169", 4, 2, 2),
}
HERESY = {"law": -1, "philosophy": -1, "theology": -3, "monotheism": 1, "roadbuilding": 1}  # C-168
DYKES = 7  # The most that a Flood takes from a holder of Engineering (C-150).
GRAIN_SAVES = 4  # C-130


def spread(
    state: CivilizationState, calamity: Spreading, victim: int, areas: tuple[str, ...] = ()
) -> list[Step]:
    """The victim pays first, and then shares out the rest (CR-31)."""
    terms = TERMS[calamity]
    nobody = (0,) * len(state.nations)
    return [
        Suffer(victim, calamity, terms.own, True, areas),
        Share(victim, calamity, terms.shared, nobody, areas),
    ]


class Suffer(Automatic, frozen=True):
    """Work out one nation's loss after its civilization cards (CR-30)."""

    owner: int
    calamity: Spreading
    amount: Count
    primary: bool
    areas: tuple[str, ...] = ()

    def run(self, state: CivilizationState) -> None:
        seat, calamity, amount = self.owner, self.calamity, self.amount
        nation, rule = state.nations[seat], TERMS[calamity].rule
        if calamity == "iconoclasm_and_heresy":
            if self.primary:
                amount += sum(change for card, change in HERESY.items() if card in nation.advances)
                rule = "C-167" if amount == self.amount else "C-168"
            amount = max(0, min(amount, len(nation.cities)))
            state.tell(rule, "must_reduce", seat, cities=amount)
            state.agenda.append(Reduce(seat, seat, amount, calamity, secondary=not self.primary))
            return
        if calamity == "flood" and self.primary:
            rule, amount = ("C-150", DYKES) if "engineering" in nation.advances else ("C-147", amount)
        if calamity == "epidemic" and "roadbuilding" in nation.advances:
            rule, amount = "C-164", amount + 5
        if calamity == "epidemic" and "medicine" in nation.advances:
            rule, amount = "C-163", max(0, amount - (8 if self.primary else 5))
        state.tell(rule, "must_lose", seat, points=amount)
        if calamity == "famine" and "pottery" in nation.advances and nation.hand:
            state.agenda.append(ShowGrain(seat, amount))
        elif amount:
            _take(state, Lose(seat, seat, amount, calamity, self.areas))


def _take(state: CivilizationState, loss: Lose) -> None:
    if state.journal and not exposed(state, loss.owner, loss.cause, loss.areas).most:
        state.tell("CR-27", "nothing_exposed", loss.owner)
    state.agenda.append(loss)


class ShowGrain(Choice, frozen=True):
    rule = "C-130"
    private = True
    points: Count

    def actions(self, state: CivilizationState) -> list[Action]:
        of_use = -(-self.points // GRAIN_SAVES)
        nation = state.nations[self.seat]
        most = nation.hand.get("grain", 0) + unseen.possible(state, nation).get("grain", 0)
        return [act("show", n) for n in range(min(most, of_use) + 1)]

    def apply(self, state: CivilizationState, action: Action) -> None:
        cards = state.nations[self.seat].shown_grain = action.args[0]  # C-131
        unseen.make_known(state.nations[self.seat], "grain", cards)
        points = max(0, self.points - GRAIN_SAVES * cards)
        state.tell("C-130", "grain", self.seat, cards=cards, points=points)
        if points:
            _take(state, Lose(self.seat, self.seat, points, "famine"))


class Share(Choice, frozen=True):
    calamity: Spreading
    left: Count
    shares: tuple[Count, ...]  # By seat.
    areas: tuple[str, ...] = ()

    def cited(self) -> str:
        return TERMS[self.calamity].rule

    def prompt(self) -> Phrase:
        key = "ask.share_cities" if self.calamity == "iconoclasm_and_heresy" else "ask.share"
        return Phrase(key, left=self.left, calamity=self.calamity)

    def caps(self, state: CivilizationState) -> dict[int, int]:
        """Return the most that each nation not yet named can be given (CR-29)."""
        caps, most = {}, TERMS[self.calamity].most_each
        for seat in state.ast_order:
            if seat in (self.seat, state.traders.get(self.calamity)) or self.shares[seat]:  # C-89
                continue
            nation = state.nations[seat]
            if self.calamity == "iconoclasm_and_heresy":  # C-170
                cap = 0 if "theology" in nation.advances else 1 if "philosophy" in nation.advances else most
                caps[seat] = min(cap, len(nation.cities))
            else:
                dykes = self.calamity == "flood" and "engineering" in nation.advances  # CR-39
                caps[seat] = min(
                    DYKES if dykes else most, exposed(state, seat, self.calamity, self.areas).most
                )
        return {seat: cap for seat, cap in caps.items() if cap}

    def actions(self, state: CivilizationState) -> list[Action]:
        caps = self.caps(state)
        spare = max(0, sum(caps.values()) - self.left)
        actions = [
            act("assign", state.nations[seat].id, amount)
            for seat, cap in caps.items()
            for amount in range(min(cap, self.left), max(0, cap - spare - 1), -1)
        ]
        return actions if spare else actions[:1]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        if not fits(action, "assign", str, int) or action.args[0] not in (n.id for n in state.nations):
            return None
        (nation, amount), seat = action.args, state.seat_of(action.args[0])
        if seat == state.traders.get(self.calamity):
            return Refusal("C-89", "refusal.trader", nation=nation)
        if amount > (most := min(self.caps(state).get(seat, 0), self.left)):
            return Refusal(self.cited(), "refusal.share_too_large", nation=nation, most=most)
        return Refusal("C-92", "refusal.share_too_small")

    def apply(self, state: CivilizationState, action: Action) -> None:
        (nation, amount), shares = action.args, list(self.shares)
        shares[state.seat_of(nation)] = amount
        state.tell(self.cited(), "assign", self.seat, other=nation, amount=amount, calamity=self.calamity)
        rest = replace(self, left=self.left - amount, shares=tuple(shares))
        if rest.left and rest.caps(state):
            state.agenda.append(rest)
            return
        victims = [seat for seat in reversed(state.ast_order) if shares[seat]]
        state.agenda += [Suffer(seat, self.calamity, shares[seat], False, self.areas) for seat in victims]


def worst_plains(state: CivilizationState, victim: int) -> list[str]:
    plains = state.terrain.plains
    at_risk = {plain: exposed(state, victim, "flood", tuple(areas)).most for plain, areas in plains.items()}
    return [plain for plain, points in at_risk.items() if points and points == max(at_risk.values())]  # C-146


def flood(state: CivilizationState, victim: int) -> list[Step]:
    if worst_plains(state, victim):
        return [ChoosePlain(victim)]
    if not has_coastal_city(state, victim):
        state.tell("C-149", "no_plain_or_coast", victim)
        return []
    state.tell("C-149", "no_plain", victim)
    return [
        (Reduce if "engineering" in state.nations[victim].advances else Destroy)(victim, victim, 1, "flood")
    ]


class ChoosePlain(Choice, frozen=True):
    rule = "C-146"

    def actions(self, state: CivilizationState) -> list[Action]:
        return [act("flood", plain) for plain in worst_plains(state, self.seat)]

    def apply(self, state: CivilizationState, action: Action) -> None:
        plain = action.args[0]
        state.tell("C-146", "flood", self.seat, plain=plain)
        state.agenda += reversed(spread(state, "flood", self.seat, tuple(state.terrain.plains[plain])))
