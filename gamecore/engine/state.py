"""The base of every game's state: the agenda loop, and the questions that all games answer."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

import msgspec

from gamecore.engine.action import Action
from gamecore.engine.agenda import AUTOMATIC, DECISION, Step
from gamecore.engine.events import Journal, Refusal
from gamecore.engine.scores import Score, leaders
from gamecore.engine.tables import Rows, Schema
from gamecore.engine.words import Glossary, Words
from gamecore.errors import GameError


class Options(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is settled before a game begins. A game adds its own fields, each with a default."""

    players: int = 2

    @classmethod
    def _switches(cls) -> list[str]:
        """Return the names of the options that are simply on or off."""
        return [field.name for field in msgspec.structs.fields(cls) if field.type is bool]

    @classmethod
    def _numbers(cls) -> list[str]:
        """Return the names of the game's own options that are whole numbers."""
        fields = msgspec.structs.fields(cls)
        return [f.name for f in fields if f.name != "players" and int in (f.type, *get_args(f.type)[:1])]

    @classmethod
    def _choices(cls) -> dict[str, tuple[Any, ...]]:
        """Return the values of each option that is typed as a `Literal`."""
        fields = msgspec.structs.fields(cls)
        return {field.name: get_args(field.type) for field in fields if get_origin(field.type) is Literal}

    @classmethod
    def _choices_for(cls, players: int) -> dict[str, tuple[Any, ...]]:
        """Return `_choices`, and any that depend on the number of players, with the usual value first."""
        return cls._choices()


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

    # Hooks that start with _ serve the built-in games, and are no part of the public API.
    _schema: ClassVar[Schema] = {}
    _panels: ClassVar[str | None] = None  # "module:Class" of the table's panels, imported on demand.
    _syllabus: ClassVar[str | None] = None  # "module:NAME" of the game's kinds of exercise.
    _player_aid: ClassVar[str | None] = None  # "module:function" that lays out the printable page.
    _bots: ClassVar[Mapping[str, str]] = {}  # "module:Class" of the game's own bots, by name.
    _judge: ClassVar[str | None] = None  # "module:Class" of what guides search and hints; see bots/judge.py.
    _features: ClassVar[str | None] = None  # "module:function" that puts a seat's view into numbers.
    _editor: ClassVar[str | None] = None  # "module:Class" of its fields in the position editor.
    _calculators: ClassVar[Mapping[str, str]] = {}  # "module:Class" of its small forms, by name.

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

    def _card_rules(self) -> Sequence[Mapping[str, str]]:
        """Return the cards that events may cite as rules, each with `id`, `basis`, `en` and `it`.

        `details_en` and `details_it` may give the cost and conditions.
        """
        return ()

    def check(self) -> None:  # noqa: B027 - optional
        """Raise `PositionError` if an invariant other than the inventory is broken."""

    def winners(self) -> list[int]:
        return leaders([score.total for score in self.scores()]) if self.is_over else []

    def seen_by(self, seat: int | None) -> Self:
        """Return a copy without what `seat` (None: an onlooker) may not know. Override it for secrets."""
        return self.copy()

    def _decides_in_secret(self) -> bool:
        """Whether the decision at hand needs the player's secrets. If not, a table skips its screen."""
        return self.has_secrets

    def deal_secrets(self, rng: Random) -> None:  # noqa: B027 - optional
        """Replace whatever `seen_by` hid with a random deal that fits all that is known."""

    def features(self, seats: Sequence[int]) -> dict[str, Any]:
        """Put this state, as `seats[0]` sees it, into named numbers or lists of a fixed shape."""
        if self._features is None:
            raise GameError(f"Give {type(self).__name__} a method features(seats) that puts it into numbers.")
        features: dict[str, Any] = resolve_name(self._features)(self, seats)
        return features

    def _stage(self) -> Hashable | None:
        """Return what tells this phase from the next, if a table should offer to play a phase through."""
        return None

    def _lot_of(self, seat: int) -> dict[str, str]:
        """Return what a seat was given to play with, such as its nation: columns of a simulation."""
        return {}

    def _parse(self, action: Action) -> Action:
        """Return the listed spelling of an action that a person typed."""
        return action

    def _glossary(self) -> Glossary:
        return {}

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
