"""Population expansion (C-27 to C-29)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Automatic, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.civilization.rules.choice import Choice, fits

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


class Expand(Automatic, frozen=True):
    owner: int

    def run(self, state: CivilizationState) -> None:
        nation, city_at = state.nations[self.owner], state.city_at
        due = {area: 1 if n == 1 else 2 for area, n in nation.tokens.items() if area not in city_at}
        total = sum(due.values())
        if total > nation.stock:
            state.tell("C-29", "short_growth", self.owner, due=total, tokens=nation.stock)
            state.agenda.append(
                Grow(self.owner, tuple(area for area in sorted(due) for _ in range(due[area])))
            )
        elif total:
            for area, tokens in due.items():
                nation.tokens[area] += tokens
            nation.stock -= total
            state.tell("C-27", "growth", self.owner, tokens=total, areas=len(due))


class Grow(Choice, frozen=True):
    rule = "C-29"
    areas: tuple[str, ...]  # Each as often as it may still grow (CR-05).

    def actions(self, state: CivilizationState) -> list[Action]:
        if not state.nations[self.seat].stock:
            return []
        return [act("grow", area) for area in dict.fromkeys(self.areas)]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        return (
            Refusal("CR-05", "refusal.cannot_grow", area=action.args[0])
            if fits(action, "grow", str)
            else None
        )

    def apply(self, state: CivilizationState, action: Action) -> None:
        area = action.args[0]
        state.nations[self.seat].place(area, 1)
        if state.journal:
            state.tell("C-29", "grows_in", self.seat, area=area)
        state.agenda.append(Grow(self.seat, without(self.areas, area)))
