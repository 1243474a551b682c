"""What each tag of a row adds to the net's value, by ridge regression on the net's errors.

A tag is met too seldom for gradient steps, and what it brings is spread too thinly for a short trace.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse  # type: ignore[import-not-found, import-untyped, unused-ignore]
from scipy.sparse.linalg import lsqr  # type: ignore[import-not-found, import-untyped, unused-ignore]

from gamecore.bots.learned import TAG, TAGS, Counts
from gamecore.bots.net import ONE, POINTS, tags_of

TRACE = 0.97  # Of the returns that it is fitted to.
EVERY = 8  # Of a game's rows, which say much the same as their neighbours.
DAMPING = 20.0  # A tag that was met seldom moves little.
STEP = 0.6  # The share of a correction that is made, since the net is making it too.


class Worth:
    def __init__(self, counts: Counts) -> None:
        self.tagged = sum(name.startswith(TAG) for name in counts)
        last = next(iter(counts.values()))[0]
        left = np.append(0, (last + 0.5 - np.arange(1, last + 1)) / last)  # Of the game, at each stage.
        self._shapes = np.array([left, np.sqrt(left)])  # A tag's worth over the stages is a sum of these.
        self._table = np.zeros((TAGS, last + 1), np.float32)

    def values(self, rows: Any) -> Any:
        return self._table[tags_of(rows, self.tagged), rows[:, :1]].sum(axis=1) if self.tagged else 0

    def fit(self, rows: Any, errors: Any) -> None:
        """Correct the worths. What the errors share at a stage is not put down to the tags."""
        rows, errors = rows[::EVERY], errors[::EVERY]
        tags, stages = tags_of(rows, self.tagged), rows[:, 0]
        at, slot = tags.nonzero()
        known, column = np.unique(tags[at, slot], return_inverse=True)
        size = len(rows), len(known)
        parts = [sparse.csr_array((shape[stages[at]], (at, column)), size) for shape in self._shapes]
        common = sparse.csr_array((np.full(len(rows), DAMPING), (np.arange(len(rows)), stages)))
        found = lsqr(sparse.hstack([*parts, common]), errors, DAMPING, iter_lim=60)[0]
        self._table[known] += STEP * found[: len(parts) * len(known)].reshape(len(parts), -1).T @ self._shapes

    def export(self) -> dict[str, Any]:
        known = np.flatnonzero(self._table.any(axis=1)).astype(np.int32)
        worth = np.rint(self._table[known] * ONE / POINTS).astype(np.int32)
        return {"tags": known, "worth": worth} if self.tagged else {}

    def resume(self, arrays: Mapping[str, Any]) -> None:
        if "tags" in arrays:
            self._table[arrays["tags"]] = arrays["worth"] * POINTS / ONE
