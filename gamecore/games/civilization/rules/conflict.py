"""The conflict phase: fights between tokens, attacks on cities, and their spoils (C-48 to C-63)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, act
from gamecore.engine.cardboard import SecretDraw
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules import battle, unseen
from gamecore.games.civilization.rules.choice import Choice
from gamecore.games.civilization.rules.components import FACE_DOWN
from gamecore.games.civilization.rules.nation import BARBARIANS, PIRATES, add

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

MOST_PILLAGE = 3  # C-61


def fight(state: CivilizationState, area: str, neutral_name: str = BARBARIANS) -> None:
    """Settle the tokens of one area, if they are in conflict. Agriculture plays no part (C-54)."""
    sides, tokens = state.sides, state.tokens_in(area)
    limit = 0 if area in state.city_at else state.terrain.limit[area]  # C-55
    if len(tokens) < 2 or sum(tokens.values()) <= limit:  # C-48
        return
    armed = [side for side in tokens if "metalworking" in sides[side].advances]
    names = {side: neutral_name if sides[side] is state.neutral else sides[side].id for side in tokens}
    if state.journal:
        forces = [Phrase("part.force", nation=names[side], tokens=count) for side, count in tokens.items()]
        state.tell("C-48" if limit else "C-55", "conflict", area=area, limit=limit, forces=forces)
    for group in battle.removals(tokens, limit, armed):
        for side in group:
            sides[side].remove(area, 1)
        if state.journal:
            rule = "C-50" if len(group) > 1 else "C-53" if 0 < len(armed) < len(tokens) else "C-49"
            if len(group) > 1:
                state.tell(rule, "remove_together", area=area, nations=[names[side] for side in group])
            else:
                state.tell(rule, "remove", group[0], nation=names[group[0]], area=area, left=tokens[group[0]])
    if state.journal:
        forces = [Phrase("part.force", nation=names[side], tokens=n) for side, n in tokens.items() if n]
        state.tell("C-51", "conflict_over" if forces else "wiped_out", area=area, forces=forces)


def attack(state: CivilizationState, area: str) -> int | None:
    """Send the one side left in `area` against the city there. Return that side if it takes the city."""
    owner, present = state.city_at.get(area), state.tokens_in(area)
    attacker = next((side for side in present if side != owner), None)
    if owner is None or attacker is None:
        return None
    invader, defender, tokens = state.sides[attacker], state.sides[owner], present[attacker]
    garrison = battle.defenders("engineering" in invader.advances, "engineering" in defender.advances)
    holder = PIRATES if defender is state.neutral else defender.id
    facts = {"area": area, "tokens": tokens, "need": garrison + 1, "owner": holder}
    if tokens <= garrison:
        invader.remove(area, tokens)
        state.tell("C-57", "repelled", attacker, **facts)
        return None
    rule = "C-63" if defender is state.neutral else "C-56" if garrison == battle.DEFENDERS else "C-58"
    state.lift_city(area)
    defender.place(area, min(garrison, defender.stock))  # C-59
    state.tell(rule, "attack", attacker, defenders=defender.tokens.get(area, 0), **facts)
    fight(state, area, PIRATES if defender is state.neutral else BARBARIANS)
    if defender is state.neutral and (survivors := defender.tokens.get(area, 0)):
        defender.remove(area, survivors)
        state.tell("C-63", "pirates_vanish", area=area, tokens=survivors)
    return attacker  # CR-11


class Conflicts(Automatic, frozen=True):
    def run(self, state: CivilizationState) -> None:
        occupied: set[str] = set()
        shared: set[str] = set()
        for side in state.sides:
            shared |= occupied.intersection(side.tokens)
            occupied.update(side.tokens)
        for area in sorted(shared):  # CR-12
            fight(state, area)
        besieged = occupied.intersection(state.city_at)
        for owner in reversed((*state.ast_order, len(state.nations))):  # CR-13
            state.agenda += [Attack(area) for area in reversed(state.sides[owner].cities) if area in besieged]


class Attack(Automatic, frozen=True):
    area: str

    def run(self, state: CivilizationState) -> None:
        owner = state.city_at.get(self.area)
        victor = attack(state, self.area)
        if owner is None or victor is None or state.sides[victor] is state.neutral:  # C-62
            return
        state.agenda.append(Pillage(victor, self.area))
        if state.sides[owner].hand:
            state.agenda.append(StealCard(victor, owner))


class StealCard(SecretDraw, frozen=True):
    seat: int
    victim: int

    def outcomes(self, state: CivilizationState) -> list[tuple[Action, float]]:
        victim = state.nations[self.victim]
        return [(act("draw", card), victim.hand[card] / victim.hand_size) for card in sorted(victim.hand)]

    def apply(self, state: CivilizationState, action: Action) -> None:
        card, victim = action.args[0], state.nations[self.victim]
        add(victim.hand, card, -1)
        add(state.nations[self.seat].hand, card, 1)
        state.confide((self.seat, self.victim), {"card": card}, "C-60", "steal", self.seat, other=victim.id)

    def draw_unseen(self, state: CivilizationState) -> None:
        victim = state.nations[self.victim]
        unseen.turn_all_down(state)
        unseen.forget(state, victim, 1)
        add(victim.hand, FACE_DOWN, -1)
        add(state.nations[self.seat].hand, FACE_DOWN, 1)
        state.tell("C-60", "steal_unseen", self.seat, other=victim.id)


class Pillage(Choice, frozen=True):
    rule = "C-61"
    area: str

    def actions(self, state: CivilizationState) -> list[Action]:
        return [act("pillage", n) for n in range(min(MOST_PILLAGE, state.nations[self.seat].stock), -1, -1)]

    def apply(self, state: CivilizationState, action: Action) -> None:
        state.nations[self.seat].collect(action.args[0])
        state.tell(
            "C-61",
            "pillage" if action.args[0] else "no_pillage",
            self.seat,
            tokens=action.args[0],
            area=self.area,
        )
