"""What a game is made of besides its state: its board, screens, bots and exercises."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from gamecore.engine.action import Action
from gamecore.engine.cardboard import Cardboard
from gamecore.engine.options import choice_options
from gamecore.engine.tables import Schema
from gamecore.engine.words import Glossary, Words
from gamecore.registry import BOARDS, GAMES

if TYPE_CHECKING:
    from gamecore.engine.state import State

GameState = TypeVar("GameState", bound="State")

_DECLARED: dict[type, type["GameDefinition[Any]"]] = {}


class GameDefinition(Generic[GameState]):
    """As it stands it serves any game. A subclass serves the states of its `state=` class.

    Parts from the layers above are `Any` here, and exactly typed in each game. They are properties
    that import when asked, so that playing a game loads no screens.
    """

    schema: ClassVar[Schema] = {}  # The row type of each table of components.
    default_bot: ClassVar[str] = "random"
    result_rules: ClassVar[tuple[str, ...]] = ()  # Cited by the events that follow the lines of the score.
    cardboard: ClassVar[Cardboard[Any]] = Cardboard()  # What it adds for a real table.

    def __init_subclass__(cls, state: type) -> None:
        super().__init_subclass__()
        _DECLARED[state] = cls

    def __init__(self, state_type: type[GameState]) -> None:
        self.state_type, self.name = state_type, state_type.name

    # Parts.

    @property
    def board(self) -> Callable[[], Any] | None:
        """The function that returns its board as a fresh NetworkX graph."""
        return BOARDS.find(self.name) if self.name in BOARDS.names() else None

    @property
    def changed_board(self) -> type[Any] | None:
        """The `ChangedBoard` that lets it be played on a designer's map."""
        return None

    @property
    def panels(self) -> type[Any] | None:
        """The `Panels` that draw it on the table."""
        return None

    @property
    def news(self) -> type[Any] | None:
        """The `News` that groups its log, and tells a player what has happened to them."""
        return None

    @property
    def board_figure(self) -> Callable[[Any, Any], Any] | None:
        """The function that draws a `Scene` as a Plotly figure, marking what an event is about."""
        return None

    @property
    def editor(self) -> type[Any] | None:
        """The `Draft` with its fields in the position editor."""
        return None

    @property
    def prompter(self) -> Callable[[Any, Any, Any], None] | None:
        """The `Prompter` that asks for its own entries at a real table."""
        return None

    @property
    def calculators(self) -> Mapping[str, type[Any]]:
        return {}

    @property
    def player_aid(self) -> Callable[[Any], Sequence[Any]] | None:
        """The function that lays out the printable page."""
        return None

    @property
    def bots(self) -> Mapping[str, type[Any]]:
        """Its own bots, by name."""
        return {}

    @property
    def judge(self) -> type[Any] | None:
        """The `Judge` that guides search and hints."""
        return None

    @property
    def features(self) -> Callable[[GameState, Any], dict[str, Any]] | None:
        """The function that puts a seat's view into numbers."""
        return None

    @property
    def usage(self) -> Callable[[Any, int], dict[str, dict[str, int]]] | None:
        """The function that counts, by kind and id, the components that a seat used in a `Game`."""
        return None

    @property
    def syllabus(self) -> Any:
        """The `Syllabus` of its exercises, or None."""
        return None

    @property
    def exercise_figures(self) -> ModuleType | None:
        """The module with a function for each name of `Figure` in its exercises."""
        return None

    # Questions. They are not on `State` and `Options`, where any name may be taken by a user's own field.

    def option_choices(self, players: int) -> dict[str, tuple[Any, ...]]:
        """Return the values of each option that has only a few, with the usual one first."""
        return choice_options(self.state_type.options_type)

    def check_new_tables(self, state: GameState, tables: Collection[str]) -> None:
        """Refuse a slip in the tables that a designer has just given. Stored ones must open regardless."""

    def glossary(self, state: GameState) -> Glossary:
        return {}

    def detail(self, state: GameState, component: str, words: Words) -> str:
        """Return what tells a component from others of the same name, in a table of `usage`."""
        return ""

    def rule_tables(self, state: GameState, words: Words) -> Mapping[str, Sequence[str]]:
        """Return, by a rule's id, the lines of the table or list that it refers to."""
        return {}

    def card_rules(self, state: GameState) -> Sequence[Mapping[str, str]]:
        """Return the cards that events may cite as rules, each with `id`, `basis`, `en` and `it`.

        `details_en` and `details_it` may give the cost and conditions, and `number` the printed number.
        """
        return ()

    def parse(self, state: GameState, action: Action) -> Action:
        """Return the listed spelling of an action that a person typed."""
        return action

    def has_hands(self, state: Any) -> bool:
        """Whether people at one screen have anything to hide from each other."""
        return bool(state.has_secrets)

    def decides_in_secret(self, state: GameState) -> bool:
        """Whether the decision at hand needs the player's secrets. If not, a table skips its screen."""
        return state.has_secrets

    def stage(self, state: GameState) -> Hashable | None:
        """Return what tells this phase from the next, if a table should offer to play a phase through."""
        return None

    def seat_columns(self, state: GameState, seat: int) -> dict[str, str]:
        """Return what a seat was given to play with, such as its nation: columns of a simulation."""
        return {}

    def clock(self, state: GameState) -> dict[str, Any]:
        """Return the turn and the phase, or whatever the game counts time in, longest unit first."""
        return {}

    def quantities(self, state: GameState, seat: int) -> dict[str, float]:
        """Return a seat's columns of a timeline. The first three get a chart."""
        return {}

    def board_in_play(self, state: GameState, seat: int | None) -> Any:
        """Return a fresh graph whose nodes say what stands on them: all pieces, or those of `seat`."""
        return self.board() if self.board else None


def pawns_on(place: object, pawns: Sequence[object], seat: int | None) -> dict[str, Any]:
    """Return a node's attributes, given each seat's place. They are plain values, which any writer takes."""
    seats = [str(each) for each, at in enumerate(pawns) if str(at) == str(place) and seat in (None, each)]
    return {"pawns": len(seats), "seats": ";".join(seats)}


@cache
def _definition(state_type: type["State"]) -> GameDefinition[Any]:
    declared = next((_DECLARED[base] for base in state_type.__mro__ if base in _DECLARED), GameDefinition)
    return declared(state_type)


def definition_of(state: "State") -> GameDefinition[Any]:
    return _definition(type(state))


def find_definition(game: str) -> GameDefinition[Any]:
    """Return the definition of the registered game of this name."""
    return _definition(GAMES.find(game))
