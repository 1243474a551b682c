"""Mending an earlier move: the later ones are made again on a new line, as far as they still fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gamecore.engine.action import Action
from gamecore.engine.events import Refusal, Speaker
from gamecore.engine.history import Chance, Move, question_in

if TYPE_CHECKING:
    from gamecore.engine.game import Game

_NOT_YET = ("refusal.draw_first", "refusal.decision_first")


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


def redrawing(draws: Sequence[Action], anew: Chance) -> Chance:
    """What was drawn comes up again, for as long as it can."""
    left = [*reversed(draws)]
    return lambda state: left.pop() if left and not state.why_not(left[-1]) else anew(state)


class Correction:
    """What came of the moves after a corrected one. All numbers are those of the old line.

    `kept` were made again, and `misfits` no longer fit. If the game cannot go on without a move in place
    of one, it stops there: that one is the last misfit, and the moves after it are `waiting`.
    """

    def __init__(self, game: "Game", later: Sequence[Move], stop: int) -> None:
        self._game, self.pending = game, list(later)
        self._stop = stop  # The number of the move that `pending` were to follow.
        self.kept: list[int] = []
        self.refused: list[tuple[Move, Refusal]] = []

    @property
    def misfits(self) -> list[Misfit]:
        return [
            Misfit(move.number, move.action or Action(""), why.rule, why, self._game.words)
            for move, why in self.refused
        ]

    @property
    def waiting(self) -> list[int]:
        return [move.number for move in self.pending[1:]]

    def resume(self) -> "Correction":
        """Try the waiting moves again, once what the game lacked has been played. It then tells of these."""
        with self._game.lock:
            self._replay()
        self._game.notify()
        return self

    def unreplaced(self) -> list[Move]:
        """Return the pending moves, less those in whose place others have been made since."""
        pending = self.pending.copy()
        for made in self._game.history.past()[self._stop + 1 :]:
            is_alike = pending and made.question == pending[0].question
            if is_alike and isinstance(self._fitted(pending[0]), Refusal):
                del pending[0]
        return pending

    def _comes_early(self) -> Move | None:
        """Return a later move that is due now, because the order of play has changed."""
        history, head = self._game.history, self.pending[0]
        state = history.state
        if state.is_over or head.seat is None or head.question in (None, question_in(state)):
            return None
        if state.is_chance:  # The draw goes with the move that led to it.
            due = (m for m in self.pending if m.seat is None and m.number - 1 in self.kept[-1:])
        else:
            due = (m for m in self.pending if m.seat == state.to_move and m.question and m is not head)
        if not (move := next(due, None)) or isinstance(self._fitted(move), Refusal):
            return None
        old, new = ([m for m in line if m.seat == move.seat] for line in (move.line(), history.past()))
        if not state.is_chance and len(new) < len(old) - 1:  # One of theirs is missing: this is a later turn.
            return None
        return move if self._is_of_now(head) and self._is_of_now(move) else None

    def _is_of_now(self, move: Move) -> bool:
        """Whether it was made in the round and phase that the game is in."""
        assert move.parent is not None
        history, clock = self._game.history, self._game.definition.clock
        return clock(history.state_after(move.parent)) == clock(history.state)

    def _replay(self) -> None:
        history, pending = self._game.history, self.unreplaced()
        self.kept, self.refused, self.pending = [], [], pending
        while pending:
            if early := self._comes_early():
                pending.insert(0, pending.pop(pending.index(early)))
            skipped, kept, mark = list[tuple[Move, Refusal]](), list[Move](), history.mark()
            if not self._advance(skipped, kept):
                history.take_back(mark)
                history.current.followed = None
                self.refused += skipped[:1]
                break
            self.kept += [move.number for move in kept]
            self.refused += skipped
            del pending[: len(kept) + len(skipped)]
        self._stop = history.current.number

    def _advance(self, skipped: list[tuple[Move, Refusal]], kept: list[Move]) -> bool:
        """Make the next move, or else pass over one player's go, and say whether the game then goes on.

        Only a decision that fits shows that it does. A draw or an adjustment may fit where it was never made.
        So may a decision of a later turn: the game then comes to the very question that was passed over.
        """
        history, has_decided = self._game.history, False
        head = self.pending[0]
        for move in self.pending:
            is_due = (
                head.seat is not None
                and not history.state.is_over
                and head.question == question_in(history.state)
            )
            if skipped and kept and not has_decided and is_due and self._is_of_now(head):
                return False  # It lacked only a draw, which has been taken from it.
            if not isinstance(entry := self._fitted(move), Refusal):
                history.play(entry, redrawing(move.draws, self._game.chance_for(entry)))
                kept.append(move)
                has_decided |= move.seat is not None and move.question is not None
                if not skipped or history.state.is_over:
                    break
                if has_decided and not history.state.is_chance:
                    is_anothers = head.seat not in (None, *(each.seat for each in kept))
                    return not (is_anothers and head.question == question_in(history.state))
            elif kept or (skipped and move.question and move.seat not in (head.seat, None)):
                return False
            else:
                skipped.append((move, entry))
        else:  # Nothing later shows that the game goes on without it, so a decision waits for its turn.
            return not skipped or head.seat is None or skipped[0][1].key not in _NOT_YET
        return True

    def _fitted(self, move: Move) -> Action | Refusal:
        state = self._game.history.state
        assert move.action is not None
        if state.is_over or move.question in (None, question_in(state)):
            return self._game.checked(move.action)
        if state.is_chance:
            return Refusal("G-02", "refusal.draw_first")
        return Refusal("G-03", "refusal.decision_first", who=state.to_move)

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
