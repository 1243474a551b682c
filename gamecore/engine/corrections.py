"""Mending an earlier move: the later ones are made again on a new line, as far as they still fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gamecore.engine import entries
from gamecore.engine.action import Action
from gamecore.engine.events import Refusal, Speaker
from gamecore.engine.history import Chance, Move, question_in
from gamecore.engine.state import State

if TYPE_CHECKING:
    from gamecore.engine.game import Game


@dataclass(frozen=True, repr=False)
class Misfit:
    """A move that no longer fits, by its `number` on the old line, and the `rule` against it."""

    number: int
    action: Action
    rule: str
    _refusal: Refusal = field(compare=False)
    _speaker: Speaker = field(compare=False)

    def text(self, lang: str = "en") -> str:
        """Return the reason in words, in English ("en") or Italian ("it")."""
        return self._speaker(lang)(self._refusal.key, **self._refusal.values)

    def __repr__(self) -> str:
        return f"{self.number}. {self.action}: {self.text()} ({self.rule})"


class Correction:
    """What came of the moves after a corrected one. All numbers are those of the old line.

    `kept` were made again, and `misfits` no longer fit. If the game cannot go on without a move in place
    of one, it stops there: that one is the last misfit, and the moves after it are `waiting`.
    """

    def __init__(self, game: "Game", later: Sequence[Move]) -> None:
        self._game, self.pending = game, list(later)
        self.kept: list[int] = []
        self.misfits: list[Misfit] = []
        self.refused: list[tuple[Move, Refusal]] = []  # The same, for a table.

    @property
    def waiting(self) -> list[int]:
        return [move.number for move in self.pending[1:]]

    def resume(self) -> "Correction":
        """Try the waiting moves again, once what the game lacked has been played."""
        return self._game.replay_after([], self._game.history.current, self.pending)

    def replay(self) -> None:
        """Misfits are passed over only within one player's go. Any further, and a move of a later turn
        might happen to fit where it was never made.
        """
        history, run = self._game.history, list[tuple[Move, Refusal]]()
        later, self.pending = self.pending, []
        for at, move in enumerate(later):
            if not isinstance(entry := self._fitted(move), Refusal):
                history.play(entry, self._chance(move, entry))
                self.kept.append(move.number)
                self.refused, run = self.refused + run, []
            elif run and move.seat not in (run[0][0].seat, None):
                self.pending, run = later[at - len(run) :], run[:1]
                break
            else:
                run.append((move, entry))
        self.refused += run
        self.misfits = [
            Misfit(move.number, move.action or Action(""), why.rule, why, self._game.words)
            for move, why in self.refused
        ]

    def _fitted(self, move: Move) -> Action | Refusal:
        state = self._game.history.state
        assert move.action is not None
        if state.is_over or move.question == question_in(state) or move.action.verb in entries.ASIDES:
            return self._game.checked(move.action)
        if state.is_chance:
            return Refusal("G-02", "refusal.draw_first")
        return Refusal("G-03", "refusal.decision_first", who=state.to_move)

    def _chance(self, move: Move, entry: Action) -> Chance:
        """What was drawn comes up again, for as long as it can."""
        draws, anew = move.draws[::-1], self._game.chance_for(entry)

        def chance(state: State) -> Action | None:
            return draws.pop() if draws and not state.why_not(draws[-1]) else anew(state)

        return chance

    def text(self, lang: str = "en") -> str:
        """Say what was kept, and what no longer fits and why."""
        words = self._game.words(lang)
        lines = [words("corrected.kept", n=len(self.kept))]
        for misfit in self.misfits:
            values = {"number": misfit.number, "action": misfit.action, "rule": misfit.rule}
            lines.append(words("corrected.misfit", reason=misfit.text(lang), **values))
        if self.waiting:
            lines.append(words("corrected.waiting", n=len(self.waiting)))
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.text()
