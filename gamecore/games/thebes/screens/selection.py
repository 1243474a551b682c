"""What the person at the table has picked but not yet played."""

from dataclasses import dataclass, field

from gamecore.engine import Action
from gamecore.games.thebes.rules import ThebesState, digging


@dataclass
class Selection:
    place: str | None = None
    weeks: int | None = None  # Of a dig.
    extras: set[str] = field(default_factory=set)  # Cards to spend on a dig.
    flying: bool = False
    window: str = ""  # "places", "piles" or "mat <seat>", when one of them is open.
    saw_result: bool = False  # The last dig's tokens have been put away.
    results_from: int = 0  # The digs before this event of the log are not shown.

    def flies_to(self, state: ThebesState, place: str) -> bool:
        return self.flying and state.players[state.to_move or 0].place != place

    def dig(self, state: ThebesState, site: str, weeks: int) -> Action:
        extras = self.extras if site == self.place else ()
        return digging.dig_action(site, weeks, extras, self.flies_to(state, site))
