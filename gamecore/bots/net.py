"""The learned value: a small net from a row of counts to the points still to come.

Weights and activations are whole numbers, held in doubles and far below 2**53. Every sum is therefore exact
in any order, and any machine gives the same answer.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from gamecore.bots.learned import MOST, TAG, TAGS

ONE = 4096  # What stands for 1 in a weight or an activation.
POINTS = 8  # What an output of 1 is worth.
LAYERS = ("first", "second", "last")


def as_matrix(rows: Sequence[bytes]) -> Any:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def tags_of(counts: Any, tagged: int) -> Any:
    """Return the tags that fill the last `tagged` bytes of each row. 0 is no tag."""
    return np.ascontiguousarray(counts[:, -tagged:]).view("<u2")


class _Lookup:
    """Adds up a table's lines for each row of tags."""

    def __init__(self, tags: Any, lines: Any) -> None:
        self._places = np.zeros(TAGS, np.int16)
        self._places[tags] = 1 + np.arange(len(tags))
        self._lines = np.concatenate([np.zeros((1, lines.shape[1])), lines])

    def __call__(self, tags: Any) -> Any:
        return np.ones(tags.shape[1]) @ self._lines.take(self._places.take(tags), axis=0)


class Net:
    """Its inputs are the counts, then steps such as wood >= 5, which `stepped` and `least` describe.

    Two layers of ReLUs stand beside a linear part, which has its own weights for each stage of the game.
    Those are the last columns of `first`, and a row's first count picks one.

    A row may end in tags of two bytes each, which stand for things too many to have a count each. A tag
    that training has met has an `embedding`, which reaches the first layer by `projection`, and a `worth`
    at each stage. Any other tag counts for nothing.
    """

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.names: list[str] = arrays["names"].tolist()
        self.outputs: list[str] = arrays["outputs"].tolist() if "outputs" in arrays else []  # If several.
        self._stepped, self._least = arrays["stepped"], arrays["least"]
        self._layers = [(arrays[name].astype(float), arrays[f"{name}_bias"].astype(float)) for name in LAYERS]
        first, first_bias = self._layers[0]
        greatest = np.repeat([MOST, 1], [len(self.names), len(self._least)])
        if (greatest @ abs(first)).max() < 2**24:  # Then singles are exact too, and twice as quick.
            self._layers[0] = first.astype(np.float32), first_bias
        self._tagged = sum(name.startswith(TAG) for name in self.names)
        if self._tagged:
            self._projection = arrays["projection"].astype(float)
            self._embedding = _Lookup(arrays["embedded"], arrays["embedding"])
            self._worth = _Lookup(arrays["tags"], arrays["worth"]) if "tags" in arrays else None

    def __call__(self, rows: Sequence[bytes]) -> list[Any]:
        """Return a value for each row, or for a single row a list of `outputs`."""
        counts = as_matrix(rows)
        (first, first_bias), (second, second_bias), (last, last_bias) = self._layers
        inputs = np.concatenate([counts, counts[:, self._stepped] >= self._least], axis=1, dtype=first.dtype)
        sums, width, stages = inputs @ first + first_bias, len(second), counts[:, 0].astype(int)
        if self._tagged:
            tags = tags_of(counts, self._tagged)
            sums += np.floor(self._embedding(tags) @ self._projection / ONE)
            if self._worth:
                sums[:, width:] += self._worth(tags)
        hidden = np.maximum(np.floor(np.maximum(sums[:, :width], 0) @ second / ONE) + second_bias, 0)
        linear = sums[np.arange(len(rows)), width + stages]
        values: list[Any] = ((np.floor(hidden @ last / ONE) + last_bias + linear) * (POINTS / ONE)).tolist()
        return values


@cache
def read_net(file: Path) -> Net:
    with np.load(file) as arrays:
        return Net(arrays)
