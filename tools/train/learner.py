"""The net of gamecore/bots/net.py in JAX, where it can be trained, and its export to whole numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import jax  # type: ignore[import-not-found, unused-ignore]
import jax.numpy as jnp  # type: ignore[import-not-found, unused-ignore]
import numpy as np
import optax  # type: ignore[import-not-found, import-untyped, unused-ignore]

from gamecore.bots.learned import TAG, TAGS, Counts
from gamecore.bots.net import LAYERS, ONE, POINTS, tags_of

BATCH = 512
AVERAGING = 0.01  # The weights that play are a moving average of those that learn.
DECAY = 0.04
MOST_TAGS, EMBEDDING = 5_000, 32
FORGETTING = 0.08  # The share of rows that lose half their tags, so that the counts tell of an unknown card.
SLOPE = 0.1  # What a weight of 1 adds to a slope. So these learn slowly, as a row has dozens of them.
Weights = dict[str, Any]


class Learner:
    def __init__(
        self,
        counts: Counts,
        widths: tuple[int, int],
        outputs: Sequence[str] = (),
        decay: float | None = None,
    ) -> None:
        self.names, self.outputs, self._width = list(counts), outputs, widths[0]
        steps = [(place, n) for place, (_, ns) in enumerate(counts.values()) for n in ns]
        self.stepped, self.least = np.array(steps).T
        self.inputs = self.names + [f"{self.names[place]}>={n}" for place, n in steps]
        scales = [1 / most if most else 0 for most, _ in counts.values()] + [0.5] * len(steps)
        self.scales = np.array(scales, np.float32)
        self._means: Any = None  # Of the inputs. Unless they are taken off, most ReLUs die or never switch.
        self._resumed = np.zeros(widths[0] + counts[self.names[0]][0] + 1, bool)  # Of the first layer's sums.
        last = (widths[1], len(outputs)) if outputs else (widths[1],)
        shapes, rng = ((len(self.inputs), len(self._resumed)), widths, last), np.random.default_rng(0)
        self.weights: Weights = {}
        for name, shape in zip(LAYERS, shapes, strict=True):
            self.weights[name] = rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
            self.weights[f"{name}_bias"] = np.zeros(shape[1:], np.float32)
        self.weights["first"][:, widths[0] :] = 0
        self.weights["last"] *= 0.1
        self._tagged = sum(name.startswith(TAG) for name in counts)
        self._places = np.zeros(TAGS, np.int32)  # Of the tags, in the embedding. Its first line is not used.
        if self._tagged:
            self.weights["embedding"] = np.zeros((MOST_TAGS, EMBEDDING), np.float32)
            self.weights["projection"] = rng.normal(0, 0.1, (EMBEDDING, len(self._resumed))).astype(
                np.float32
            )
        if self._tagged and not outputs:
            self.weights["slopes"] = np.zeros((MOST_TAGS, widths[1]), np.float32)
        self.average = self.weights
        self._adam = optax.chain(
            optax.clip_by_global_norm(1.0), optax.scale_by_adam(), optax.add_decayed_weights(decay or DECAY)
        )
        self._moments = self._adam.init(self.weights)
        self._step, self._values = jax.jit(self._learn), jax.jit(self._forward)

    def _inputs(self, rows: Any) -> Any:
        return jnp.concatenate([rows, rows[:, self.stepped] >= self.least], axis=1) * self.scales

    def _centre(self, rows: Any) -> None:
        """Take the means from the first rows to come, and leave a resumed net's values as they were."""
        if self._means is None:
            self._means = np.asarray(self._inputs(rows[:: 1 + len(rows) // 10_000]).mean(axis=0))
            self.weights["first_bias"] += self._means @ self.weights["first"] * self._resumed

    def _placed(self, rows: Any) -> Any:
        """Return where the rows' tags are in the embedding. New ones get a line, while there is room."""
        if not self._tagged:
            return rows[:, :0]
        tags, used = tags_of(rows, self._tagged), self._places.max()
        new = np.unique(tags[(self._places[tags] == 0) & (tags > 0)])[: MOST_TAGS - 1 - used]
        self._places[new] = used + 1 + np.arange(len(new))
        return self._places[tags]

    def _forward(self, weights: Weights, rows: Any, places: Any) -> Any:
        sums = (self._inputs(rows) - self._means) @ weights["first"] + weights["first_bias"]
        is_tag = (places > 0)[..., None]
        if self._tagged:
            sums += (weights["embedding"][places] * is_tag).sum(axis=1) @ weights["projection"]
        hidden = jax.nn.relu(jax.nn.relu(sums[:, : self._width]) @ weights["second"] + weights["second_bias"])
        linear = sums[:, self._width :] * jax.nn.one_hot(rows[:, 0], sums.shape[1] - self._width)
        linear = linear.sum(axis=1, keepdims=bool(self.outputs))
        if "slopes" in weights:
            linear += SLOPE * (hidden * (weights["slopes"][places] * is_tag).sum(axis=1)).sum(axis=1)
        return POINTS * (hidden @ weights["last"] + weights["last_bias"] + linear)

    def _learn(
        self, learning: tuple[Weights, Weights, Any], batch: tuple[Any, Any], wanted: Any, rate: float
    ) -> Any:
        def error(weights: Weights) -> Any:
            misses = jnp.where(jnp.isnan(wanted), 0, self._forward(weights, *batch) - jnp.nan_to_num(wanted))
            return optax.huber_loss(misses, delta=4).sum() / BATCH

        weights, average, moments = learning
        loss, slope = jax.value_and_grad(error)(weights)
        change, moments = self._adam.update(slope, moments, weights)
        weights = jax.tree.map(lambda weight, by: weight - rate * by, weights, change)
        return (weights, optax.incremental_update(weights, average, AVERAGING), moments), loss

    def values(self, rows: Any) -> Any:
        self._centre(rows)
        padded = np.resize(rows, (-(-len(rows) // BATCH), BATCH, rows.shape[1]))  # One shape compiles once.
        return np.concatenate([self._values(self.average, batch, self._placed(batch)) for batch in padded])[
            : len(rows)
        ]

    def fit(self, rows: Any, wanted: Any, rate: float, rng: np.random.Generator) -> float:
        """Go once through the rows, and return the mean loss. Nothing is wanted of an output with NaN."""
        self._centre(rows)
        order, losses = rng.permutation(len(rows)), []
        places = self._placed(rows)
        halves = rng.random((len(rows), places.shape[1] // 2)) < 0.5  # A card in play has a pair of tags.
        places = places * (halves | (rng.random((len(rows), 1)) > FORGETTING)).repeat(2, axis=1)
        learning = self.weights, self.average, self._moments
        for batch in order[: len(rows) // BATCH * BATCH].reshape(-1, BATCH):
            learning, loss = self._step(
                learning, (rows[batch], places[batch]), wanted[batch].astype(np.float32), rate
            )
            losses.append(float(loss))
        self.weights, self.average, self._moments = learning
        return float(np.mean(losses)) if losses else 0.0

    def export(self) -> dict[str, Any]:
        arrays = {name: np.asarray(weight, float) for name, weight in self.average.items()}
        if self._means is not None:
            arrays["first_bias"] = arrays["first_bias"] - self._means @ arrays["first"]
        arrays["first"] = arrays["first"] * self.scales[:, None]
        if "slopes" in arrays:
            arrays["slopes"] = arrays["slopes"] * SLOPE
        whole = {name: np.rint(weight * ONE).astype(np.int32) for name, weight in arrays.items()}
        if self._tagged:
            known = self._places.nonzero()[0].astype(np.int32)
            whole |= {
                name: whole[name][self._places[known]] for name in whole.keys() & {"embedding", "slopes"}
            }
            whole["embedded"] = known
        whole |= {"outputs": np.array(self.outputs)} if self.outputs else {}
        return whole | {"names": np.array(self.names), "stepped": self.stepped, "least": self.least}

    def resume(self, arrays: Mapping[str, Any]) -> None:
        """Go on from an exported net. Inputs are matched by name, and new inputs and ReLUs change nothing."""
        names, steps = arrays["names"].tolist(), zip(arrays["stepped"], arrays["least"], strict=True)
        old = dict(zip(names + [f"{names[place]}>={n}" for place, n in steps], arrays["first"], strict=True))
        first = np.array([old.get(name, 0 * arrays["first"][0]) for name in self.inputs])
        first = np.divide(first.T, self.scales, out=np.zeros(first.T.shape), where=self.scales > 0).T
        weights, (width, second) = self.weights, arrays["second"].shape
        self._resumed[:width] = self._resumed[self._width :] = True
        weights["first"][:, self._resumed] = first / ONE
        weights["first_bias"][self._resumed] = arrays["first_bias"] / ONE
        weights["second"][:width, second:] *= 0.3  # The old sums are larger than a fresh net's.
        weights["second"][:, :second] = weights["last"][:] = 0
        weights["second"][:width, :second] = arrays["second"] / ONE
        weights["second_bias"][:second] = arrays["second_bias"] / ONE
        weights["last"][:second] = arrays["last"] / ONE
        weights["last_bias"][...] = arrays["last_bias"] / ONE
        if "embedded" in arrays:
            self._places[arrays["embedded"]] = places = 1 + np.arange(len(arrays["embedded"]))
            size = len(arrays["projection"])
            weights["embedding"][places, :size] = arrays["embedding"] / ONE
            weights["projection"][:size, self._resumed] = arrays["projection"] / ONE
            if "slopes" in arrays:
                weights["slopes"][places, :second] = arrays["slopes"] / (ONE * SLOPE)
