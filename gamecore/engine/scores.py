"""Itemised scores, and who wins on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamecore.errors import GameError, brief


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """The points from one source. `id` is also its message, under `score.`."""

    id: str
    points: float
    rule: str


@dataclass(frozen=True, slots=True)
class Score:
    """One seat's score. Every seat of a game has the same lines, in the same order."""

    lines: tuple[ScoreLine, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.lines, tuple | list):
            raise GameError(f"A Score takes its lines as a tuple: Score((line,)); got {brief(self.lines)}.")

    @property
    def total(self) -> float:
        return sum(line.points for line in self.lines)

    def __repr__(self) -> str:
        parts = ", ".join(f"{line.id} {line.points:g}" for line in self.lines if line.points)
        return f"<Score {self.total:g}{': ' if parts else ''}{parts}>"


def leaders(values: Sequence[float]) -> list[int]:
    """Return the seats that share the highest value."""
    best = max(values)
    return [seat for seat, value in enumerate(values) if value == best]
