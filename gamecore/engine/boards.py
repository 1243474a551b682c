"""`board=`: a changed map becomes tables of components, which positions and records already carry."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol

from gamecore.engine.definition import find_definition
from gamecore.engine.positions import merged_options
from gamecore.engine.tables import Rows, checked_overrides, without_blanks
from gamecore.errors import GameError, GameWarning, PositionError


class Remark(Protocol):
    def text(self, lang: str = "en") -> str: ...


class ChangedBoard:
    """A game's reading of a map. It raises `MapError` for one that the rules cannot be played on."""

    replaces: ClassVar[tuple[str, ...]]  # The tables that the map speaks for.
    trial_games: ClassVar[int]  # How many games the explorer compares at a time, and with which options.
    trial_options: ClassVar[Mapping[str, Any]] = {}
    trial_counts: ClassVar[str] = ""  # The kind of `usage` that it compares too.

    def __init__(self, graph: Any, components: Mapping[str, Rows]) -> None:
        self.tables = dict(components)  # With those that differ from the published ones added.

    def options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return the options of a new game, with any that the map implies."""
        return dict(given)

    def remarks(self, options: Mapping[str, Any]) -> Sequence[Remark]:
        """Return what a designer might not expect of a game with these options."""
        return ()

    def suits(self, players: int) -> bool:
        """Whether every change is in play for so many."""
        return True


def with_board(
    name: str, board: Any, components: Any, options: dict[str, Any], position: Any
) -> tuple[Any, dict[str, Any]]:
    """Return the components and options that play on `board`, from `position` if there is one."""
    definition = find_definition(name)
    if "board" in definition.state_type.options_type.__struct_fields__:  # The game has its own use for it.
        return components, options | {"board": board}
    if (reader := definition.changed_board) is None:
        raise GameError(f"{definition.name.title()} cannot be played on another board. Use components=.")
    position = position if isinstance(position, Mapping) else {}  # Anything else is refused later.
    if "components" in position:
        carried = without_blanks(checked_overrides(definition.schema, position["components"]))
        changed = reader(board, {table: carried[table] for table in carried if table not in reader.replaces})
        if without_blanks(changed.tables) != carried:
            raise PositionError(
                "The position carries its own components, and their board is not that of board=. "
                'Leave out board=, or take "components" out of the position.'
            )
    else:
        given = {} if components is None else checked_overrides(definition.schema, components)
        for table in reader.replaces:
            if table in given:
                raise GameError(f"board= takes the place of the table {table!r}, so give only one of them.")
        changed = reader(board, given)
        components = changed.tables or None
    settled, counts = merged_options(position, name, options), definition.state_type.player_counts
    if settled.get("players", counts[0]) in counts:  # The set-up will refuse any other number.
        own = position.get("options", {})  # No map changes these.
        options = options | {key: value for key, value in changed.options(settled).items() if key not in own}
        for remark in changed.remarks(settled | options):
            warnings.warn(remark.text(), GameWarning, stacklevel=3)
    return components, options
