"""What the person at the table has picked but not yet played."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass
class Selection:
    area: str = ""
    target: str = ""  # "walk AREA" or "sail PORT", from `area`.
    count: int | None = None  # Tokens to move; None until the person changes it.
    window: str | None = None  # None leaves it to the decision at hand; "" is closed.
    partner: str = ""
    cards: list[str] = field(default_factory=list)  # Put on the trade desk, or in the shop's basket.
    claims: list[str] = field(default_factory=list)
    wants: list[str] = field(default_factory=list)
    talk: str = ""  # "claim" or "want", while the desk lists the commodities for it.
    shown_card: str = ""  # The civilization card whose effect the shop explains.
    frame: int = 0  # Of the conflicts or calamities being replayed.
    saw_replay: bool = False
    replay_from: int = 0  # The events of the log before this one are not replayed unasked.
    answer: dict[int, int] | None = None  # To a proposal; None until the person changes it or asks for one.
    pointed: list[str] = field(default_factory=list)  # The areas on which a lesson has zoomed.


class Tag(NamedTuple):
    area: str
    text: str
    look: str


@dataclass
class Marks:
    """What the board draws over the pieces."""

    rings: dict[str, str] = field(default_factory=dict)  # The kind of ring on each area.
    chosen: str = ""
    route: list[str] = field(default_factory=list)
    losses: dict[int, int] = field(default_factory=dict)  # Tokens just removed from `chosen`, by side.
    step: int = 0  # Of a replay, so that each loss is seen to fall.
    fills: dict[str, str] = field(default_factory=dict)  # The look of each area that is coloured.
    tags: list[Tag] = field(default_factory=list)
    arrows: list[list[str]] = field(default_factory=list)
