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
from engine.learners.predictors.network import Network, sigmoid
from engine.learners.sign_bounds import network_bounds

STEPS_PER_ROUND = 4
_WARM_UP_STEPS = 8
_LEVELLING_ROWS = 1500


def levelled(network: Network, fold_data: FoldData) -> Network:
    """With its last bias moved so that its predictions of a number add up on the training rows.

    Adam follows the usual batch, which lacks the rare large values; logarithms average too low.
    """
    task, y = fold_data.task, fold_data.labels
    if not isinstance(task, Regression) or task.is_absolute:
        return network
    some = spread(len(y), _LEVELLING_ROWS)
    own, mean = weighting.take(fold_data.sample_weight, some), fold_data.baseline[0]
    predictions, seen = network.predict(fold_data.inputs[some])[:, 0], weighting.mean(y[some], own)
    offsets = y[some] - seen
    # The regression estimator of the mean prediction on all rows.
    counted = weighting.times(offsets, own)
    slope = predictions @ counted / (offsets @ counted or 1)
    level = weighting.mean(predictions, own) + slope * (mean - seen)
    wanted, reached = task.link.apply(np.array([mean, level]))
    return replace(network, biases=(*network.biases[:-1], network.biases[-1] + wanted - reached))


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
) -> None:
    """Backpropagate, into `gradients`.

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


class NetworkLearner:
    """AdamW at a steady rate. The model is a running average of the weights, which takes the
    place of a decaying rate and so is good whenever the clock stops it."""

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._settings = fold_data, settings
        self._random = np.random.default_rng(fold_data.seed)
        rows, width = fold_data.inputs.shape
        hidden = int(settings["width"])
        self._sizes = [width, *[hidden] * int(settings["depth"]), fold_data.task.n_outputs]
        self._flat, self._gradient, self._mean, self._square, self._scratch = np.zeros(
            (5, parameter_count(self._sizes)), dtype=np.float32
        )
        self._network = self._layers(self._flat)
        self._gradients = layers_of(self._gradient, self._sizes)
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
        # Drawing a fresh dropout mask costs as much as a layer; slices of one long mask do as well.
        keep = 1 - settings["dropout"]
        draws = self._random.random(2 * self._batch * hidden, dtype=np.float32)
        self._mask = (draws < keep) * np.float32(1 / keep)
        self._order = np.empty(0, dtype=np.int64)
        self._steps = 0
        self.first_checkpoint = max(2, rows // (self._batch * STEPS_PER_ROUND))

    def _layers(self, flat: Array) -> Network:
        network = layers_of(flat, self._sizes, self._fold_data.task.link)
        return replace(network, is_smooth=bool(self._settings.get("smooth")))

    def advance(self) -> bool:
        for _ in range(STEPS_PER_ROUND):
            if len(self._order) < self._batch:
                self._order = self._random.permutation(len(self._fold_data.labels))
            rows, self._order = self._order[: self._batch], self._order[self._batch :]
            inputs, labels = self._fold_data.inputs[rows], self._fold_data.labels[rows]
            own = self._fold_data.weights_at(rows)
            output_gradient = partial(self._fold_data.task.gradient, y=labels, sample_weight=own)
            differentiate(self._network, inputs, output_gradient, self._gradients, self._dropped)
            self._update()
        self._average += (self._flat - self._average) * min(
            1, 6 * STEPS_PER_ROUND / (self._steps + 20)
        )
        # Unused weights decay towards denormal numbers, on which processors crawl.
        self._square += 1e-20
        self._mean += 1e-20
        return bool(np.isfinite(self._network.biases[-1]).all())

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
        self._flat *= 1 - rate * self._settings["decay"]
        self._flat -= scratch
        if self._bounds:
            np.clip(self._flat, *self._bounds, out=self._flat)

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        network = levelled(self._layers(self._average.copy()), self._fold_data)
        return network.predict(self._fold_data.test_inputs), lambda: network
