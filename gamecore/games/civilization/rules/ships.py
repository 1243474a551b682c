"""Building ships and keeping them (C-33 to C-37)."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from gamecore.engine import Action, Refusal, act
from gamecore.engine.piles import without
from gamecore.engine.words import Phrase
from gamecore.games.civilization.rules.choice import DONE, Choice, fits
from gamecore.games.civilization.rules.terrain import area_of

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

# For each verb, the ways to pay: tokens from the treasury, and tokens levied from the area.
PRICES = {
    "build": {"treasury": (2, 0), "both": (1, 1), "levy": (0, 2)},  # C-33
    "keep": {"treasury": (1, 0), "levy": (0, 1)},  # C-35
}


@cache
def _payments(verb: str, port: str, treasury: int, tokens: int) -> list[Action]:
    return [
        act(verb, port, way) for way, (t, levy) in PRICES[verb].items() if t <= treasury and levy <= tokens
    ]


class Ships(Choice, frozen=True):
    rule = "C-33"
    unpaid: tuple[str, ...]  # The ports of the ships whose upkeep is not settled yet.

    def prompt(self) -> Phrase:
        return Phrase("ask.upkeep" if self.unpaid else "ask.ships")

    def actions(self, state: CivilizationState) -> list[Action]:
        nation, ports = state.nations[self.seat], state.terrain.ports
        treasury, tokens = min(nation.treasury, 2), nation.tokens
        actions = [] if self.unpaid else [DONE]
        for port in dict.fromkeys(self.unpaid):
            actions += _payments("keep", port, treasury, min(tokens.get(area_of(port), 0), 1))
            actions.append(act("scrap", port))  # C-36
        if nation.ship_stock:  # C-37
            for area in dict.fromkeys((*tokens, *nation.cities)):  # C-34
                if area in ports:  # CR-06
                    levy = tokens.get(area, 0)
                    for port in ports[area]:
                        actions += _payments("build", port, treasury, levy if levy < 2 else 2)
        return actions

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        nation, ports = state.nations[self.seat], state.terrain.ports
        if action == DONE:
            return Refusal("C-35", "refusal.upkeep_first", ports=list(self.unpaid))
        if action.verb not in PRICES or not fits(action, action.verb, str, str):
            return None
        (port, way), building = action.args, action.verb == "build"
        area = area_of(port)
        if not building and port not in self.unpaid:
            return Refusal("C-35", "refusal.no_upkeep", port=port)
        if building and not nation.ship_stock:
            return Refusal("C-37", "refusal.four_ships")
        if port not in ports.get(area, ()):
            return Refusal("CR-06", "refusal.which_coast" if area in ports else "refusal.no_coast", area=area)
        if building and not nation.points_in(area):
            return Refusal("C-34", "refusal.no_unit", area=area)
        if way not in PRICES[action.verb]:
            return None
        rule, (treasury, levy) = "C-33" if building else "C-35", PRICES[action.verb][way]
        if treasury > nation.treasury:
            return Refusal(rule, "refusal.treasury", need=treasury, have=nation.treasury)
        return Refusal(rule, "refusal.tokens", need=levy, have=nation.tokens.get(area, 0), area=area)

    def apply(self, state: CivilizationState, action: Action) -> None:
        verb = action.verb
        if verb == "done":
            return
        nation, port, unpaid = state.nations[self.seat], action.args[0], self.unpaid
        if verb == "build":
            nation.ships = tuple(sorted((*nation.ships, port)))
            nation.ship_stock -= 1
        else:
            unpaid = without(unpaid, port)
        if verb == "scrap":
            nation.ships = without(nation.ships, port)
            nation.ship_stock += 1
            state.tell("C-36", "scrap", self.seat, port=port)
        else:
            way = action.args[1]
            treasury, levy = PRICES[verb][way]
            nation.spend(treasury)
            nation.remove(area_of(port), levy)
            state.tell("C-33" if verb == "build" else "C-35", verb, self.seat, port=port, way=way)
        state.agenda.append(Ships(self.seat, unpaid))
