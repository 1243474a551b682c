"""Conversion by Monotheism (C-94, C-95, CR-49)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Refusal, act
from gamecore.games.civilization.rules.choice import DONE, Choice, fits
from gamecore.games.civilization.rules.cities import take_city

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


class Convert(Choice, frozen=True):
    rule = "C-94"

    def _borderland(self, state: CivilizationState) -> list[str]:
        nation = state.nations[self.seat]
        return sorted(
            {near for area in (*nation.tokens, *nation.cities) for near in state.terrain.by_land[area]}
        )

    def _obstacle(self, state: CivilizationState, area: str) -> Refusal | None:
        nation = state.nations[self.seat]
        others = [side for side in state.sides if side is not nation and side.points_in(area)]
        if not others:
            return Refusal("C-94", "refusal.nobody_to_convert", area=area)
        if any(side is state.neutral or side.advances & {"monotheism", "theology"} for side in others):
            return Refusal("C-95", "refusal.immune", area=area)
        lacks_city = not nation.city_stock and any(area in side.cities for side in others)
        if lacks_city or sum(side.tokens.get(area, 0) for side in others) > nation.stock:
            return Refusal("C-95", "refusal.short_of_pieces")
        return None

    def actions(self, state: CivilizationState) -> list[Action]:
        if "monotheism" not in state.nations[self.seat].advances:
            return []
        return [DONE, *(act("convert", a) for a in self._borderland(state) if not self._obstacle(state, a))]

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        if not fits(action, "convert", str):
            return None
        if (area := action.args[0]) not in self._borderland(state):
            return Refusal("C-94", "refusal.not_bordering", area=area)
        return self._obstacle(state, area)

    def apply(self, state: CivilizationState, action: Action) -> None:
        if action == DONE:
            return
        area = action.args[0]
        state.tell("C-94", "convert", self.seat, area=area)
        if state.city_at.get(area, self.seat) != self.seat:
            take_city(state, area, self.seat, "C-94")
        for seat, tokens in state.tokens_in(area).items():
            if seat != self.seat:
                state.nations[seat].remove(area, tokens)
                state.nations[self.seat].place(area, tokens)
                state.tell(
                    "C-94", "tokens_taken", self.seat, area=area, tokens=tokens, other=state.nations[seat].id
                )
