"""Itemised scores, and who wins on them."""

from collections.abc import Sequence
from dataclasses import dataclass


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
