"""The base of every game's state: the agenda loop, and the questions that all games answer."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Self

from gamecore.engine.action import Action
from gamecore.engine.agenda import AUTOMATIC, DECISION, Step
from gamecore.engine.definition import definition_of
from gamecore.engine.events import Journal, Refusal
from gamecore.engine.options import Options
from gamecore.engine.scores import Score, leaders
from gamecore.engine.tables import Rows
from gamecore.engine.words import Words
from gamecore.errors import GameError


class State(ABC):
    """A moment in a game, as plain data: no history, no random generator, no shuffled order.

    This is the fast path. `apply` trusts its caller to pass a listed action; `Game.play` checks.
    """

    name: ClassVar[str]
    player_counts: ClassVar[range]
    step_types: ClassVar[tuple[type[Step], ...]]
    options_type: ClassVar[type[Options]] = Options
    data_folder: ClassVar[Path | None] = None  # Holds rules.csv, en.toml, it.toml and the tables.
    has_secrets: ClassVar[bool] = False  # If so, a table puts a screen between people's seats.

    __slots__ = ("agenda", "is_chance", "is_over", "journal", "options", "overrides", "to_move")

    def __init__(self, options: Any, overrides: Mapping[str, Rows]) -> None:
        """Make the game as it comes out of the box. A subclass puts its set-up on the agenda."""
        self.options = options
        self.overrides = overrides
        self.agenda: list[Any] = []  # Steps; the last one comes next.
        self.journal: Journal | None = None
        self.to_move: int | None = None
        self.is_chance = False
        self.is_over = False

    # What each game provides.

    @abstractmethod
    def copy(self) -> Self:
        """Return an independent state; start from `blank_copy`."""

    def write_options(self) -> object:
        return self.options

    @abstractmethod
    def write_pieces(self) -> dict[str, Any]:
        """Return everything but the options and the agenda, ready for JSON."""

    @abstractmethod
    def read_pieces(self, pieces: Mapping[str, Any], agenda: Sequence[Step] | None) -> None:
        """Arrange a state fresh from the box as `pieces` says, and set its agenda (given next first).

        A partial position has no agenda, and leaves out what does not matter. Raise `PositionError`
        for an impossible one.
        """

    @abstractmethod
    def all_actions(self) -> Sequence[Action]:
        """Return every possible decision and draw, in an order fixed by the options and components."""

    @abstractmethod
    def scores(self) -> list[Score]:
        """Return each seat's score, as it would be if the game ended now."""

    @abstractmethod
    def inventory(self) -> Counter[Hashable]:
        """Count the physical components, wherever they are. The count never changes during a game."""

    def check(self) -> None:  # noqa: B027 - optional
        """Raise `PositionError` if an invariant other than the inventory is broken."""

    def winners(self) -> list[int]:
        return leaders([score.total for score in self.scores()]) if self.is_over else []

    def seen_by(self, seat: int | None) -> Self:
        """Return a copy without what `seat` (None: an onlooker) may not know. Override it for secrets."""
        return self.copy()

    def deal_secrets(self, rng: Random) -> None:  # noqa: B027 - optional
        """Replace whatever `seen_by` hid with a random deal that fits all that is known."""

    def features(self, seats: Sequence[int]) -> dict[str, Any]:
        """Put this state, as `seats[0]` sees it, into named numbers or lists of a fixed shape."""
        if (features := definition_of(self).features) is None:
            raise GameError(f"Give {type(self).__name__} a method features(seats) that puts it into numbers.")
        return features(self, seats)

    def summary(self, words: Words) -> list[str]:
        """Describe the public position in a few lines of text."""
        return [f"{words.player(seat)}: {score.total:g}" for seat, score in enumerate(self.scores())]

    # What the engine provides.

    def blank_copy(self) -> Self:
        """Return a new state with the engine's fields copied and the game's own still to be set."""
        twin = object.__new__(type(self))
        twin.options = self.options
        twin.overrides = self.overrides
        twin.agenda = self.agenda[:]
        twin.journal = None
        twin.to_move = self.to_move
        twin.is_chance = self.is_chance
        twin.is_over = self.is_over
        return twin

    def advance(self) -> None:
        """Run steps until one needs a player or chance, or none is left."""
        agenda = self.agenda
        while agenda:
            kind = agenda[-1]._kind
            if kind is AUTOMATIC:
                agenda.pop().run(self)
            elif kind is DECISION:
                self.to_move = agenda[-1].seat
                self.is_chance = False
                return
            else:
                self.to_move = None
                self.is_chance = True
                return
        self.to_move = None
        self.is_chance = False
        self.is_over = True

    def legal_actions(self) -> list[Action]:
        """Return what the player to move may do or, at a draw, what may come up."""
        if self.to_move is None:
            return [action for action, _ in self.chance_outcomes()]
        actions: list[Action] = self.agenda[-1].actions(self)
        return actions

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Return each outcome of the draw with its probability, in an order that betrays nothing."""
        return sorted(self.agenda[-1].outcomes(self)) if self.is_chance else []

    def sample_chance(self, rng: Random) -> Action:
        outcome: Action = self.agenda[-1].sample(self, rng)
        return outcome

    def apply(self, action: Action) -> None:
        self.agenda.pop().apply(self, action)
        self.advance()

    def why_not(self, action: Action) -> Refusal | None:
        """Return None for exactly the listed actions, and otherwise the rule against `action`."""
        if action in self.legal_actions():
            return None
        if self.is_over:
            return Refusal("G-01", "refusal.game_over")
        if self.is_chance:
            return Refusal("G-02", "refusal.not_an_outcome", action=action, example=self.legal_actions()[0])
        return self.agenda[-1].why_not(self, action) or Refusal(
            "G-03", "refusal.not_an_action", action=action, example=self.legal_actions()[0]
        )

    def playout(self, rng: Random) -> int:
        """Play uniformly at random to the end, and return the number of player decisions."""
        agenda, random, advance = self.agenda, rng.random, self.advance
        decisions = 0
        while agenda:
            step = agenda[-1]
            if self.is_chance:
                action = step.sample(self, rng)
            else:
                actions = step.actions(self)
                action = actions[int(random() * len(actions))]
                decisions += 1
            agenda.pop().apply(self, action)
            advance()
        return decisions
