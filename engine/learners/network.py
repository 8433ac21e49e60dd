"""Training multilayer perceptrons in NumPy."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.evaluation.links import SOFTMAX, Link
from engine.evaluation.regression import Regression
from engine.learners.base import FoldData, Predictor, Settings
from engine.learners.embedding import Embedding
from engine.learners.predictors.bag import FoldModel
from engine.learners.predictors.network import MeanNetwork, Network, sigmoid
from engine.learners.sign_bounds import network_bounds

STEPS_PER_ROUND = 4
_WARM_UP_STEPS = 8
_LEVELLING_ROWS = 1500
_EMBEDDING_ROWS = 500


def levelled(network: Network, fold_data: FoldData) -> Network:
    return _shifted(network, _level_gap(network, fold_data))


def _shifted(network: Network, gap: float) -> Network:
    return replace(network, biases=(*network.biases[:-1], network.biases[-1] + gap))


def _level_gap(network: Predictor, fold_data: FoldData) -> float:
    """What the last bias lacks for predictions of a number to add up on the training rows.

    Adam follows the usual batch, which lacks the rare large values; logarithms average too low.
    """
    task, y = fold_data.task, fold_data.labels
    if not isinstance(task, Regression) or task.is_absolute:
        return 0.0
    some = spread(len(y), _LEVELLING_ROWS)
    own, mean = weighting.take(fold_data.sample_weight, some), fold_data.baseline[0]
    predictions, seen = network.predict(fold_data.source[some])[:, 0], weighting.mean(y[some], own)
    offsets = y[some] - seen
    # The regression estimator of the mean prediction on all rows.
    counted = weighting.times(offsets, own)
    slope = predictions @ counted / (offsets @ counted or 1)
    level = weighting.mean(predictions, own) + slope * (mean - seen)
    wanted, reached = task.link.apply(np.array([mean, level]))
    return float(wanted - reached)


def layers_of(flat: Array, sizes: list[int], link: Link = SOFTMAX) -> Network:
    """Views into one vector, so that the optimiser updates every layer in a few operations."""
    shapes = list(pairwise(sizes))
    parts = np.split(flat, np.cumsum([*(a * b for a, b in shapes), *sizes[1:]])[:-1])
    weights = tuple(part.reshape(shape) for part, shape in zip(parts, shapes, strict=False))
    return Network(weights, tuple(parts[len(shapes) :]), link)


def parameter_count(sizes: list[int]) -> int:
    return sum((fan_in + 1) * fan_out for fan_in, fan_out in pairwise(sizes))


def differentiate(
    network: Network,
    inputs: Array,
    output_gradient: Callable[[Array], Array],
    gradients: Network,
    drop: Callable[..., None] = lambda *arrays: None,
) -> Array:
    """Backpropagate, into `gradients`. Returns the gradient by the first layer's sums.

    `output_gradient` gives the loss's gradient by the raw scores, which are (n_outputs, n_rows).
    """
    weights, biases = network.weights, network.biases
    values, gates = [inputs], []
    for layer, bias in zip(weights[:-1], biases, strict=False):
        hidden = values[-1] @ layer
        hidden += bias
        if network.is_smooth:
            opened = sigmoid(hidden)
            hidden *= opened
            # The derivative: s + 2 x s (1 - s).
            gate = 1 - opened
            gate *= hidden
            gate += gate
            gate += opened
            drop(gate, hidden)
        else:
            gate = (hidden > 0).astype(np.float32)
            drop(gate)
            hidden *= gate
        values.append(hidden)
        gates.append(gate)
    error = output_gradient(weights[-1].T @ values[-1].T + biases[-1][:, None]).T
    for depth in reversed(range(len(weights))):
        np.matmul(values[depth].T, error, out=gradients.weights[depth])
        error.sum(axis=0, out=gradients.biases[depth])
        if depth:
            # BLAS is slow at a product over one output.
            error = error * weights[depth].T if error.shape[1] == 1 else error @ weights[depth].T
            error *= gates[depth - 1]
    return error


class NetworkLearner:
    """AdamW at a steady rate. The model is a running average of the weights, which takes the
    place of a decaying rate and so is good whenever the clock stops it."""

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._settings = fold_data, settings
        self._random = np.random.default_rng(fold_data.seed)
        rows, width = fold_data.source.shape
        hidden, n_members = int(settings["width"]), min(rows, int(settings.get("members", 0)))
        embedding = None
        if n_members:
            embedding = Embedding(fold_data.source[spread(rows, _EMBEDDING_ROWS)], n_members)
        self._embedding = embedding
        width = embedding.width if embedding else width
        self._sizes = [width, *[hidden] * int(settings["depth"]), fold_data.task.n_outputs]
        # The layers' parameters come first, and the embedding's after them.
        self._n_own = parameter_count(self._sizes)
        self._flat, self._gradient, self._mean, self._square, self._scratch = np.zeros(
            (5, self._n_own + (embedding.size if embedding else 0)), dtype=np.float32
        )
        rest = self._flat[self._n_own :]
        self._embedding_rates = embedding.initialise(rest, self._random) if embedding else 1
        self._network = self._layers(self._flat)
        self._gradients = layers_of(self._gradient[: self._n_own], self._sizes)
        for weights in self._network.weights[:-1]:
            reach = np.sqrt(3 * settings["gain"] / len(weights))
            weights[:] = self._random.uniform(-reach, reach, weights.shape)
        self._network.biases[0][:] = self._random.uniform(-1, 1, hidden) * 0.3
        self._network.biases[-1][:] = fold_data.task.link.apply(fold_data.baseline)
        self._bounds = None
        if fold_data.directions is not None:
            self._bounds = network_bounds(fold_data.directions, self._sizes)
            # Mirrored, so that half of the weights do not start at zero.
            allowed = self._flat.clip(*self._bounds)
            self._flat[:] = (2 * allowed - self._flat).clip(*self._bounds)
        self._average = self._flat.copy()
        self._batch = min(rows, int(settings["batch"]))
        self._batch -= self._batch % max(1, n_members)
        # Drawing a fresh dropout mask costs as much as a layer; slices of one long mask do as well.
        keep = 1 - settings["dropout"]
        draws = self._random.random(2 * self._batch * hidden, dtype=np.float32)
        self._mask = (draws < keep) * np.float32(1 / keep)
        self._order = np.empty(0, dtype=np.int64)
        self._steps = 0
        self.first_checkpoint = max(2, rows // (self._batch * STEPS_PER_ROUND))

    def _layers(self, flat: Array) -> Network:
        network = layers_of(flat[: self._n_own], self._sizes, self._fold_data.task.link)
        return replace(network, is_smooth=bool(self._settings.get("smooth")))

    def advance(self) -> bool:
        # Lazy inputs are quicker to make for a whole round than for each batch.
        batches = np.array([self._next_batch() for _ in range(STEPS_PER_ROUND)])
        inputs = self._fold_data.source[batches.ravel()]
        for rows, values in zip(
            batches, inputs.reshape(*batches.shape, inputs.shape[1]), strict=True
        ):
            self._differentiate(rows, values)
            self._update()
        self._average += (self._flat - self._average) * min(
            1, 6 * STEPS_PER_ROUND / (self._steps + 20)
        )
        # Unused weights decay towards denormal numbers, on which processors crawl.
        self._square += 1e-20
        self._mean += 1e-20
        return bool(np.isfinite(self._network.biases[-1]).all())

    def _next_batch(self) -> Array:
        if len(self._order) < self._batch:
            self._order = self._random.permutation(len(self._fold_data.labels))
        rows, self._order = self._order[: self._batch], self._order[self._batch :]
        return rows

    def _differentiate(self, rows: Array, values: Array) -> None:
        data, embedding, own = self._fold_data, self._embedding, self._flat[self._n_own :]
        inputs = embedding.forward(own, values) if embedding else values
        gradient = partial(
            data.task.gradient, y=data.labels[rows], sample_weight=data.weights_at(rows)
        )
        errors = differentiate(self._network, inputs, gradient, self._gradients, self._dropped)
        if embedding:
            errors = errors @ self._network.weights[0].T
            embedding.backward(own, errors, self._gradient[self._n_own :])

    def _dropped(self, *arrays: Array) -> None:
        if self._settings["dropout"]:
            start = self._random.integers(arrays[0].size)
            for each in arrays:
                each *= self._mask[start : start + each.size].reshape(each.shape)

    def _update(self) -> None:
        self._steps += 1
        gradient, scratch = self._gradient, self._scratch
        rate = self._settings["rate"] * min(1, self._steps / _WARM_UP_STEPS)
        self._mean *= 0.9
        self._mean += gradient
        gradient *= gradient
        self._square *= 0.98
        self._square += gradient
        np.sqrt(self._square, out=scratch)
        scratch += 1e-5
        np.divide(self._mean, scratch, out=scratch)
        scratch *= rate * 0.1 / (1 - 0.9**self._steps) * ((1 - 0.98**self._steps) / 0.02) ** 0.5
        self._flat[: self._n_own] *= 1 - rate * self._settings["decay"]
        scratch[self._n_own :] *= self._embedding_rates
        self._flat -= scratch
        if self._bounds:
            np.clip(self._flat, *self._bounds, out=self._flat)

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        flat, data = self._average.copy(), self._fold_data
        model: Predictor
        if self._embedding:
            cosines, members = self._embedding.split(flat[self._n_own :], self._layers(flat))
            gap = _level_gap(FoldModel(cosines, MeanNetwork(tuple(members))), data)
            model = FoldModel(cosines, MeanNetwork(tuple(_shifted(each, gap) for each in members)))
        else:
            model = levelled(self._layers(flat), data)
        return data.held_out_by(model), lambda: model
