"""The learned value: a small net from a row of counts to the points still to come.

Weights and activations are whole numbers, held in doubles and far below 2**53. Every sum is therefore exact
in any order, and any machine gives the same answer.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

ONE = 4096  # What stands for 1 in a weight or an activation.
POINTS = 8  # What an output of 1 is worth.
LAYERS = ("first", "second", "last")


def as_matrix(rows: Sequence[bytes]) -> Any:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


class Net:
    """Its inputs are the counts, then steps such as wood >= 5, which `stepped` and `least` describe.

    Two layers of ReLUs stand beside a linear part, which has its own weights for each stage of the game.
    Those are the last columns of `first`, and a row's first count picks one.
    """

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.names: list[str] = arrays["names"].tolist()
        self._stepped, self._least = arrays["stepped"], arrays["least"]
        self._layers = [(arrays[name].astype(float), arrays[f"{name}_bias"].astype(float)) for name in LAYERS]

    def __call__(self, rows: Sequence[bytes]) -> list[float]:
        counts = as_matrix(rows)
        (first, first_bias), (second, second_bias), (last, last_bias) = self._layers
        inputs = np.concatenate([counts, counts[:, self._stepped] >= self._least], axis=1, dtype=float)
        sums, width = inputs @ first + first_bias, len(second)
        hidden = np.maximum(np.floor(np.maximum(sums[:, :width], 0) @ second / ONE) + second_bias, 0)
        linear = sums[np.arange(len(rows)), width + counts[:, 0].astype(int)]
        values: list[float] = ((np.floor(hidden @ last / ONE) + last_bias + linear) * (POINTS / ONE)).tolist()
        return values


@cache
def read_net(file: Path) -> Net:
    with np.load(file) as arrays:
        return Net(arrays)
