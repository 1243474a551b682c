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
        history = self._game.history
        while self.pending:
            before, skipped, kept = history.current, list[tuple[Move, Refusal]](), list[Move]()
            if not self._advance(skipped, kept):
                history.go_to(before)
                before.followed = None
                self.refused += skipped[:1]
                break
            self.kept += [move.number for move in kept]
            self.refused += skipped
            del self.pending[: len(kept) + len(skipped)]
        self.misfits = [
            Misfit(move.number, move.action or Action(""), why.rule, why, self._game.words)
            for move, why in self.refused
        ]

    def _advance(self, skipped: list[tuple[Move, Refusal]], kept: list[Move]) -> bool:
        """Make the next move, or else pass over one player's go, and say whether the game then goes on.

        Only a decision that fits shows that it does. A draw may fit where it was never made, and so might
        a decision of a later turn.
        """
        for move in self.pending:
            if not isinstance(entry := self._fitted(move), Refusal):
                self._game.history.play(entry, self._chance(move, entry))
                kept.append(move)
                if not skipped or move.seat is not None:
                    break
            elif kept or (skipped and move.seat not in (skipped[0][0].seat, None)):
                return False
            else:
                skipped.append((move, entry))
        return True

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
