"""The correction article's network: 100 × 200 × 100 units, learned from all rows by L-BFGS."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from engine.base.arrays import Array
from engine.learners.base import FoldData, Predictor, Settings
from engine.learners.network import differentiate, layers_of, parameter_count

HIDDEN = (100, 200, 100)
_MEMORY = 10
_CHUNK_ROWS = 1024
_PENALTY = 1e-4


class BatchNetworkLearner:
    """One iteration a round. SciPy's L-BFGS cannot be paused and resumed, nor work in float32."""

    first_checkpoint = 4

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data = fold_data
        self._sizes = [fold_data.inputs.shape[1], *HIDDEN, fold_data.task.n_outputs]
        self._flat: Array = np.zeros(parameter_count(self._sizes), dtype=np.float32)
        random, network = np.random.default_rng(fold_data.seed), layers_of(self._flat, self._sizes)
        for weights, sizes in zip(network.weights, pairwise(self._sizes), strict=True):
            weights[:] = random.uniform(-1, 1, weights.shape) * np.sqrt(6 / sum(sizes))
        network.biases[-1][:] = fold_data.task.link.apply(fold_data.baseline)
        self._history: deque[tuple[Array, Array, float]] = deque(maxlen=_MEMORY)
        self._loss, self._slope = self._objective(self._flat)

    def _objective(self, flat: Array) -> tuple[float, Array]:
        inputs, labels = self._fold_data.inputs, self._fold_data.labels
        loss, slope, part = _PENALTY / 2 * float(flat @ flat), _PENALTY * flat, np.empty_like(flat)
        network, gradients = layers_of(flat, self._sizes), layers_of(part, self._sizes)

        def output_gradient(raw: Array, rows: slice) -> Array:
            nonlocal loss
            sample_weight = self._fold_data.weights_at(rows)
            own, gradient = self._fold_data.task.loss_and_gradient(raw, labels[rows], sample_weight)
            loss += own
            return gradient

        for start in range(0, len(labels), _CHUNK_ROWS):
            rows = slice(start, start + _CHUNK_ROWS)
            differentiate(network, inputs[rows], partial(output_gradient, rows=rows), gradients)
            slope += part
        return loss / len(labels), slope / len(labels)

    def _direction(self) -> Array:
        direction, shares = -self._slope, []
        for step, change, curvature in reversed(self._history):
            shares.append(step @ direction / curvature)
            direction -= shares[-1] * change
        if self._history:
            _, change, curvature = self._history[-1]
            direction *= curvature / (change @ change)
        for step, change, curvature in self._history:
            direction += (shares.pop() - change @ direction / curvature) * step
        return direction

    def advance(self) -> bool:
        direction = self._direction()
        for length in (1, 0.3, 0.05, 0.005):
            step = length * direction
            loss, slope = self._objective(self._flat + step)
            if loss < self._loss + 1e-4 * (self._slope @ step):
                change = slope - self._slope
                if (curvature := float(step @ change)) > 1e-10:
                    self._history.append((step, change, curvature))
                self._flat, self._loss, self._slope = self._flat + step, loss, slope
                return True
        return False

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        network = layers_of(self._flat, self._sizes, self._fold_data.task.link)
        return network.predict(self._fold_data.test_inputs), lambda: network
