"""What one seat may know of a match."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from gamecore.engine import Event, State
from gamecore.study.timeline import Standing

GameState = TypeVar("GameState", bound=State)
Story = Literal["setup", "scoring"]
# A record calls a seat PERSON, or by its bot's name, or OWN_BOT and the class of a bot that has no name.
PERSON, OWN_BOT = "person", "own:"


@dataclass(frozen=True, kw_only=True)
class View(Generic[GameState]):
    """The state and the events are those of the seat `viewer`, never the referee's."""

    state: GameState
    viewer: int | None = None
    version: int = 0  # Changes with the position, so that a click on an outdated button is ignored.
    can_act: bool = False  # The viewer is to decide, or to enter a draw.
    recent: Sequence[Event] = ()  # From the last move by a person on; during the set-up, all so far.
    log: Callable[[], Sequence[Event]] = tuple  # Gives all events so far, of which `recent` are the last.
    rewind: Callable[[int], GameState] | None = None  # Gives the state after so many of the recent events.
    reader: int | None = None  # The person who is to move, or else the one whose view this is.
    unseen: int = 0  # How many of the log's last events came with the reader's last move, or after it.
    standings: Callable[[], Sequence[Standing]] = tuple  # Gives the numbers after each move so far.

    seats: Sequence[str] = ()  # Who plays each, as a record says it.
    named: Sequence[int] = ()  # The seats whose players gave a name.
    missing: Mapping[int, str] | None = None  # While seats are to be confirmed: the bots not to be had.
    is_thinking: bool = False
    move_number: int = 0
    last_move: int = 0  # At which redo stops.
    can_undo: bool = False
    fork: int | None = None  # The latest move after which more than one was tried.
    has_setup: bool = False
    is_shared: bool = False  # Each person has a screen of their own.

    # Only a `Viewer` sets these.
    story: Story | None = None
    step: int = 0
    steps: int = 0
    is_guided: bool = False  # A lesson leads the way, so the table offers no short cuts of its own.
    is_locked: bool = False  # A person is to move whose secrets are not on the screen.
    needs_handover: bool = False  # And they decide in secret.
    can_lock: bool = False  # Secrets are on the screen that another person should not see.

    @property
    def bot_seats(self) -> frozenset[int]:
        return frozenset(seat for seat, kind in enumerate(self.seats) if kind != PERSON)

    def recent_among(self, events: int) -> int:
        """Return how many of the log's first `events` are recent."""
        return max(0, events - len(self.log()) + len(self.recent))

    def sits_here(self, seat: int) -> bool:
        """Whether `seat` is that of a person at this screen."""
        return seat == self.viewer if self.is_shared else seat not in self.bot_seats

    @property
    def setting_up(self) -> bool:
        return self.story == "setup"

    @property
    def counting(self) -> bool:
        """Whether the final scoring is being told, so that totals would give the end away."""
        return self.story == "scoring" and self.step < self.steps - 1
