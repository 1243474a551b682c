"""The net of gamecore/bots/net.py in JAX, where it can be trained, and its export to whole numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import jax  # type: ignore[import-not-found, unused-ignore]
import jax.numpy as jnp  # type: ignore[import-not-found, unused-ignore]
import numpy as np
import optax  # type: ignore[import-not-found, import-untyped, unused-ignore]

from gamecore.bots.net import LAYERS, ONE, POINTS

WIDTHS = (128, 32)
BATCH = 256
AVERAGING = 0.01  # The weights that play are a moving average of those that learn.
DECAY = 0.2
Weights = dict[str, Any]


class Learner:
    def __init__(self, counts: Mapping[str, tuple[int, Sequence[int]]], decay: float | None = None) -> None:
        self.names = list(counts)
        steps = [(place, n) for place, (_, ns) in enumerate(counts.values()) for n in ns]
        self.stepped, self.least = np.array(steps).T
        self.inputs = self.names + [f"{self.names[place]}>={n}" for place, n in steps]
        self.scales = np.array([1 / most for most, _ in counts.values()] + [0.5] * len(steps), np.float32)
        stages, rng = counts[self.names[0]][0] + 1, np.random.default_rng(0)
        shapes = (len(self.inputs), WIDTHS[0] + stages), WIDTHS, (WIDTHS[1],)
        self.weights: Weights = {}
        for name, shape in zip(LAYERS, shapes, strict=True):
            self.weights[name] = rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
            self.weights[f"{name}_bias"] = np.zeros(shape[1:], np.float32)
        self.weights["first"][:, WIDTHS[0] :] = 0
        self.weights["last"] *= 0.1
        self.average = self.weights
        self._adam = optax.chain(
            optax.clip_by_global_norm(1.0), optax.scale_by_adam(), optax.add_decayed_weights(decay or DECAY)
        )
        self._moments = self._adam.init(self.weights)
        self._step, self._values = jax.jit(self._learn), jax.jit(self._forward)

    def _forward(self, weights: Weights, rows: Any) -> Any:
        inputs = jnp.concatenate([rows, rows[:, self.stepped] >= self.least], axis=1) * self.scales
        sums = inputs @ weights["first"] + weights["first_bias"]
        hidden = jax.nn.relu(jax.nn.relu(sums[:, : WIDTHS[0]]) @ weights["second"] + weights["second_bias"])
        linear = sums[:, WIDTHS[0] :] * jax.nn.one_hot(rows[:, 0], sums.shape[1] - WIDTHS[0])
        return POINTS * (hidden @ weights["last"] + weights["last_bias"] + linear.sum(axis=1))

    def _learn(self, learning: tuple[Weights, Weights, Any], rows: Any, wanted: Any, rate: float) -> Any:
        def error(weights: Weights) -> Any:
            return optax.huber_loss(self._forward(weights, rows), wanted, delta=4).mean()

        weights, average, moments = learning
        loss, slope = jax.value_and_grad(error)(weights)
        change, moments = self._adam.update(slope, moments, weights)
        weights = jax.tree.map(lambda weight, by: weight - rate * by, weights, change)
        return (weights, optax.incremental_update(weights, average, AVERAGING), moments), loss

    def values(self, rows: Any) -> Any:
        padded = np.resize(rows, (-(-len(rows) // BATCH), BATCH, rows.shape[1]))  # One shape compiles once.
        return np.concatenate([self._values(self.average, batch) for batch in padded])[: len(rows)]

    def fit(self, rows: Any, wanted: Any, rate: float, rng: np.random.Generator) -> float:
        """Go once through the rows, and return the mean loss."""
        order, losses = rng.permutation(len(rows)), []
        learning = self.weights, self.average, self._moments
        for batch in order[: len(rows) // BATCH * BATCH].reshape(-1, BATCH):
            learning, loss = self._step(learning, rows[batch], wanted[batch].astype(np.float32), rate)
            losses.append(float(loss))
        self.weights, self.average, self._moments = learning
        return float(np.mean(losses)) if losses else 0.0

    def export(self) -> dict[str, Any]:
        arrays = {name: np.asarray(weight, float) for name, weight in self.average.items()}
        arrays["first"] = arrays["first"] * self.scales[:, None]
        whole = {name: np.rint(weight * ONE).astype(np.int32) for name, weight in arrays.items()}
        return whole | {"names": np.array(self.names), "stepped": self.stepped, "least": self.least}

    def resume(self, arrays: Mapping[str, Any]) -> None:
        """Go on from an exported net. Inputs are matched by name, and new ones start with no weight."""
        names, steps = arrays["names"].tolist(), zip(arrays["stepped"], arrays["least"], strict=True)
        old = dict(zip(names + [f"{names[place]}>={n}" for place, n in steps], arrays["first"], strict=True))
        first = np.array([old.get(name, 0 * arrays["first"][0]) for name in self.inputs])
        found = {**arrays, "first": first / self.scales[:, None]}
        self.weights = self.average = {name: np.float32(found[name] / ONE) for name in self.weights}
