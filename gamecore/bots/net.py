"""The learned value: a small net from a row of counts to the points still to come.

Weights and activations are whole numbers, held in doubles and far below 2**53. Every sum is therefore exact
in any order, and any machine gives the same answer.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from gamecore.bots.learned import MOST, TAG, TAG_BYTES

ONE = 4096  # What stands for 1 in a weight or an activation.
POINTS = 8  # What an output of 1 is worth.
LAYERS = ("first", "second", "last")


def as_matrix(rows: Sequence[bytes]) -> Any:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def tags_of(counts: Any, tagged: int) -> Any:
    """Return the tags that fill the last `tagged` bytes of each row. 0 is no tag."""
    return np.ascontiguousarray(counts[:, -tagged:]).view(f"<u{TAG_BYTES}")


class _Lookup:
    """Adds up a table's lines for some tags."""

    def __init__(self, tags: Any, lines: Any) -> None:
        self._places = {tag: place for place, tag in enumerate(tags.tolist())}
        self._lines = lines.astype(float)

    def __call__(self, tags: list[int]) -> Any:
        return self._lines.take([self._places[tag] for tag in tags if tag in self._places], axis=0).sum(
            axis=0
        )


class Net:
    """Its inputs are the counts, then steps such as wood >= 5, which `stepped` and `least` describe.

    Two layers of ReLUs stand beside a linear part, which has its own weights for each stage of the game.
    Those are the last columns of `first`, and a row's first count picks one.

    A row may end in tags, which stand for things too many to have a count each. A tag that training has
    met has an `embedding`, which reaches the first layer by `projection`, `slopes`, which are added to the
    last layer's weights, and a `worth` at each stage. Any other tag counts for nothing.
    """

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.names: list[str] = arrays["names"].tolist()
        self.outputs: list[str] = arrays["outputs"].tolist() if "outputs" in arrays else []  # If several.
        self._stepped, self._least = arrays["stepped"], arrays["least"]
        self._layers = [(arrays[name].astype(float), arrays[f"{name}_bias"].astype(float)) for name in LAYERS]
        self._counted = sum(not name.startswith(TAG) for name in self.names)
        first, first_bias = self._layers[0]
        first = np.delete(first, slice(self._counted, len(self.names)), axis=0)
        greatest = np.repeat([MOST, 1], [self._counted, len(self._least)])
        is_small = (greatest @ abs(first)).max() < 2**24  # Then singles are exact too, and twice as quick.
        self._layers[0] = first.astype(np.float32 if is_small else float), first_bias
        if self._counted < len(self.names):
            self._projection = arrays["projection"].astype(float)
            self._embedding = _Lookup(arrays["embedded"], arrays["embedding"])
            self._slopes = _Lookup(arrays["embedded"], arrays["slopes"]) if "slopes" in arrays else None
            self._worth = _Lookup(arrays["tags"], arrays["worth"]) if "tags" in arrays else None
        self._effects = lru_cache(maxsize=1 << 9)(self._effects_of)  # Most moves leave the tags as they were.

    def _effects_of(self, ending: bytes) -> tuple[Any, Any]:
        """Return what a row's tags add to the first layer's sums, and to the last layer's weights."""
        tags = np.frombuffer(ending, f"<u{TAG_BYTES}").tolist()
        sums = np.floor(self._embedding(tags) @ self._projection / ONE)
        if self._worth:
            sums[len(self._layers[1][0]) :] += self._worth(tags)
        return sums, self._slopes(tags) if self._slopes else [0.0]

    def __call__(self, rows: Sequence[bytes]) -> list[Any]:
        """Return a value for each row, or for a single row a list of `outputs`."""
        counts = as_matrix(rows)[:, : self._counted]
        (first, first_bias), (second, second_bias), (last, last_bias) = self._layers
        inputs = np.concatenate([counts, counts[:, self._stepped] >= self._least], axis=1, dtype=first.dtype)
        used = np.flatnonzero(inputs.any(axis=0))  # Most inputs are 0 in every row.
        sums = inputs.take(used, axis=1) @ first.take(used, axis=0) + first_bias
        width, stages = len(second), counts[:, 0].astype(int)
        slopes = np.zeros(1)
        if self._counted < len(self.names):
            effects = [self._effects(row[self._counted :]) for row in rows]
            shifts, slopes = map(np.array, zip(*effects, strict=True))
            sums += shifts
        hidden = np.maximum(np.floor(np.maximum(sums[:, :width], 0) @ second / ONE) + second_bias, 0)
        total = hidden @ last + (hidden * slopes).sum(axis=1)
        linear = sums[np.arange(len(rows)), width + stages]
        values: list[Any] = ((np.floor(total / ONE) + last_bias + linear) * (POINTS / ONE)).tolist()
        return values


@cache
def read_net(file: Path) -> Net:
    with np.load(file) as arrays:
        return Net(arrays)
