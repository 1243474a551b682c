"""What the atlas needs to know about this board, beyond its graph."""

from typing import cast

from gamecore.games.thebes.rules.travel import trip_weeks
from gamecore.maps import Guide, Modifier
from gamecore.maps.guide import Chosen
from gamecore.registry import DATA


class ThebesGuide(Guide):
    folder = DATA / "thebes" / "atlas"
    modifiers = (Modifier("car", "T-21", "car"), Modifier("zeppelin", "T-22", "zeppelin", once=True))
    example = ("warsaw", "egypt")

    def trip_cost(self, cost: float, chosen: Chosen) -> float:
        # The rule's arithmetic also holds for the fractions of a week that a designer may try.
        weeks = cast("int", cost)
        return trip_weeks(weeks, car=chosen.get("car", False), zeppelin=chosen.get("zeppelin", False))


GUIDE = ThebesGuide()
