"""What a game adds for a real table, where nobody sees the hands and a misplay may stand.

There the referee knows only what an onlooker does. A card that nobody has seen is a back in a hand, just as
in `State.seen_by`, until it is played or shown.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from gamecore.engine.action import Action
from gamecore.engine.agenda import Draw
from gamecore.engine.events import Refusal
from gamecore.engine.words import Phrase

GameState = TypeVar("GameState")
Position = dict[str, Any]
MOST = 999  # Of a piece that has no limit of its own.


class SecretDraw(Draw, frozen=True):
    """A draw whose outcome goes into a hand."""

    def draw_unseen(self, state: Any) -> None:
        """Apply it without learning what came up."""
        raise NotImplementedError


class Piece(NamedTuple):
    """Something that an adjustment can add or take away. `shift` changes the position that it came from."""

    id: str
    label: Phrase  # Its key, with "_group" after it, is the heading under which it is listed.
    held: int
    shift: Callable[[int], None]
    most: int = MOST
    least: int = 0
    is_sole: bool = False


def counted(id: str, label: Phrase, counts: dict[str, Any], key: str, most: int = MOST) -> Piece:
    def shift(amount: int) -> None:
        counts[key] = counts.get(key, 0) + amount

    return Piece(id, label, counts.get(key, 0), shift, most)


def relist(items: list[Any], item: object, amount: int) -> None:
    items += [item] * amount
    for _ in range(-amount):
        items.remove(item)


def listed(id: str, label: Phrase, items: list[Any], item: object, most: int = 1) -> Piece:
    return Piece(id, label, items.count(item), partial(relist, items, item), most)


def sole(id: str, label: Phrase, fields: dict[str, Any], key: str, value: object) -> Piece:
    """One of several that exclude each other, such as where a pawn stands. Adding one removes the last."""
    held = int(fields.get(key) == value)
    return Piece(id, label, held, lambda amount: fields.update({key: value}), 1, held, True)


def pull(card: str, layers: list[dict[str, Any]]) -> None:
    """Take a card out of a written deck, if it can be there. The position's own check finds it if not."""
    if known := next((layer["known"] for layer in layers if card in layer["known"]), None):
        known.remove(card)
    elif unseen := next((layer for layer in layers if layer["unseen"]), None):
        unseen["unseen"] -= 1


class Cardboard(Generic[GameState]):
    """As it stands it serves a game with no hands to hide and no pieces to adjust."""

    verbs: ClassVar[
        tuple[str, ...]
    ] = ()  # Of the entries that it takes. `why_not` and `enter` serve its own.

    def why_not(self, state: GameState, entry: Action) -> Refusal | None:
        raise NotImplementedError

    def enter(self, state: GameState, entry: Action) -> None:
        raise NotImplementedError

    def owner(self, state: GameState, seat: int) -> Phrase:
        """Name a seat as the log does."""
        return Phrase("{seat:player}", seat=seat)

    def title(self, state: GameState, outcome: Action) -> Phrase | None:
        """Name the outcome of a draw that has no line of its own in the log."""
        return None

    # Cards that nobody has seen.

    def is_unseen(self, state: GameState) -> bool:
        """Whether the game follows hands that the referee does not know."""
        return False

    def backs(self, state: GameState, seat: int) -> int:
        """Count those in a hand."""
        return 0

    def known(self, state: GameState, seat: int) -> Counter[str]:
        """Return the rest of the hand."""
        return Counter()

    def possible(self, state: GameState, seat: int) -> dict[str, int]:
        """Return the most copies of each card that the backs could be."""
        return {}

    def ruled_out(self, state: GameState) -> list[Phrase]:
        """Say which cards no back can be because of what was entered, since that may have been a slip."""
        return []

    def worth(self, state: GameState, seat: int) -> Phrase | None:
        """Say what the known cards of a hand come to."""
        return None

    def turn_up(self, state: GameState, seat: int, card: str) -> None:
        """Let one back be a possible card."""
        raise NotImplementedError

    def keep_only(self, state: GameState, seat: int, cards: Counter[str]) -> None:
        """Take all else out of the hand, in a copy on which only what is known is to count."""
        raise NotImplementedError

    def needed(self, state: GameState, action: Action) -> Counter[str]:
        """Return the cards that the player to move must hold for an action, whose words may be anything."""
        return Counter()

    # Misplays.

    def pieces(self, state: GameState, position: Position, seat: int | None) -> Iterator[Piece]:
        """Yield what can be adjusted for a seat, or with None what is nobody's."""
        return iter(())

    def tidy(self, state: GameState, position: Position) -> None:
        """Make the rest of an adjusted position agree with its pieces."""

    def check(self, before: GameState, after: GameState) -> None:
        """Raise `PositionError` for an adjustment that the position's own check lets through."""

    def go_on(self, state: GameState) -> None:
        """Put on the agenda whatever the adjusted pieces call for."""
