"""Actions: a verb and a few plain arguments, which are their own notation."""

import sys
from functools import lru_cache
from typing import Any, Self

LONGEST_NOTATION = 200


class Action(str):
    """One decision or draw, such as `dig crete 4`. It equals its notation; whole numbers are parsed."""

    __slots__ = ("args", "verb")
    verb: str
    args: tuple[Any, ...]

    def __new__(cls, notation: str) -> Self:
        words = [_number_or_word(word) for word in notation.casefold().split()]
        action = super().__new__(cls, " ".join(map(str, words)))
        object.__setattr__(action, "verb", str(words[0]) if words else "")
        object.__setattr__(action, "args", tuple(words[1:]))
        return action

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Actions are shared between games, so they cannot be changed.")

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


def _number_or_word(word: str) -> int | str:
    return int(word) if word.isascii() and word.isdigit() else sys.intern(word)  # Quicker to compare.


@lru_cache(maxsize=1 << 16)
def act(*words: str | int) -> Action:
    """Return the action with these words, quickly: `act("dig", "crete", 4)`."""
    return Action(" ".join(map(str, words)))
