"""A bot is asked for one action at a time. Here it keeps the rest of the whole move that it has begun.

Planning afresh in mid-move would not find the same plan again, and ships would sail in circles.
A bot may be made anew for each question, so the move is filed under what its seat will see next.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from gamecore.bots.judge import Line
from gamecore.engine import Action, State
from gamecore.engine.positions import write_position

if TYPE_CHECKING:
    from gamecore.bots.seats import Observation


@lru_cache(maxsize=256)
def _file(bot: object, view: str) -> list[Action]:
    return []


def _filed(bot: object, seen: State) -> list[Action]:
    return _file(bot, repr(write_position(seen)))


def intended(bot: object, observation: "Observation") -> Line:
    """Return what is left of the bot's move; nothing if it has not begun one, or was surprised since."""
    rest = tuple(_filed(bot, observation.seen))
    return rest if rest and rest[0] in observation.legal_actions else ()


def begin(bot: object, observation: "Observation", line: Line) -> Action:
    """Return the first action of a move, and remember the others."""
    if line[1:]:
        after = observation.seen.copy()
        after.apply(line[0])
        _filed(bot, after.seen_by(observation.seat))[:] = line[1:]
    return line[0]
