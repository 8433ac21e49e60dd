"""What a network learns in front of its first layer.

Each number gains a few curves, mixed from cosines of learned frequency, and each input has a
learned scale, as in RealMLP (Holzmüller et al., 2024). Several members can share the network and
differ only in those scales and their first biases, as in TabM (Gorishniy et al., 2025); each takes
its own part of every batch.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from engine.base.arrays import Array
from engine.learners.features.transforms import Cosines, Joined, Plain, Projected, Transform
from engine.learners.predictors.network import Network

COSINES, CURVES, MAX_EMBEDDED = 8, 4, 40
_FREQUENCY_DEVIATION = 2.0
# Scales learn this much faster than weights.
_SCALE_RATE = 3


class _Parts(NamedTuple):
    """Views into a vector of parameters, or of something for each parameter."""

    # (n_numbers, 1, COSINES) twice, (n_numbers, COSINES, CURVES) and (n_members, 1, n_scaled).
    frequencies: Array
    phases: Array
    mixtures: Array
    scales: Array


class Embedding:
    """Its parameters are one vector, of `size` numbers, which its owner keeps and updates."""

    def __init__(self, sample: Array, n_members: int) -> None:
        ranked = np.sort(sample, axis=0)
        n_values = 1 + np.count_nonzero(np.diff(ranked, axis=0), axis=0)
        self._numbers = np.flatnonzero(n_values > 2)[:MAX_EMBEDDED]
        self._n_members, self._n_inputs, count = n_members, sample.shape[1], len(self._numbers)
        self._n_scaled = self._n_inputs + count * CURVES
        # The network also sees which member a row is for, which gives each its own first biases.
        self.width = self._n_scaled + n_members
        self._flags = np.eye(n_members, dtype=np.float32)[:, None]
        waves = count, 1, COSINES
        self._shapes = waves, waves, (count, COSINES, CURVES), (n_members, 1, self._n_scaled)
        self._ends = np.cumsum(list(map(math.prod, self._shapes))).tolist()
        self.size: int = self._ends[-1]

    def _parts(self, flat: Array) -> _Parts:
        spans = zip([0, *self._ends], self._ends, self._shapes, strict=False)
        return _Parts(*(flat[start:end].reshape(shape) for start, end, shape in spans))

    def initialise(self, flat: Array, random: np.random.Generator) -> Array:
        """Returns each parameter's multiple of the learning rate."""
        frequencies, phases, mixtures, scales = self._parts(flat)
        frequencies[:] = random.normal(0, _FREQUENCY_DEVIATION, frequencies.shape)
        phases[:] = random.uniform(-np.pi, np.pi, phases.shape)
        mixtures[:] = random.uniform(-1, 1, mixtures.shape) * np.sqrt(1 / COSINES)
        scales[:] = random.normal(size=scales.shape) if self._n_members > 1 else 1
        rates = np.ones_like(flat)
        self._parts(rates).scales[:] = _SCALE_RATE
        return rates

    def forward(self, flat: Array, inputs: Array) -> Array:
        """The batch's rows must divide evenly among the members."""
        frequencies, phases, mixtures, scales = self._parts(flat)
        # (n_numbers, 1, n_rows), then (n_numbers, COSINES, n_rows): NumPy likes a long last axis.
        self._batch = inputs.T[self._numbers][:, None]
        self._angles = frequencies.transpose(0, 2, 1) * self._batch + phases.transpose(0, 2, 1)
        self._cosines = np.cos(self._angles)
        curves = (mixtures.transpose(0, 2, 1) @ self._cosines).reshape(-1, len(inputs))
        self._values = np.hstack([inputs, curves.T]).reshape(self._n_members, -1, self._n_scaled)
        outputs = np.empty((*self._values.shape[:2], self.width), dtype=np.float32)
        np.multiply(self._values, scales, out=outputs[:, :, : self._n_scaled])
        outputs[:, :, self._n_scaled :] = self._flags
        return outputs.reshape(len(inputs), -1)

    def backward(self, flat: Array, errors: Array, gradient: Array) -> None:
        """From the loss's gradient by the last `forward`'s outputs, into `gradient`."""
        own, by, n_rows = self._parts(flat), self._parts(gradient), len(errors)
        errors = errors.reshape(self._n_members, -1, self.width)[:, :, : self._n_scaled]
        by.scales[:, 0] = np.einsum("mri,mri->mi", errors, self._values)
        by_curve = errors[:, :, self._n_inputs :] * own.scales[:, :, self._n_inputs :]
        by_curve = by_curve.reshape(n_rows, len(self._numbers), CURVES).transpose(1, 0, 2).copy()
        np.matmul(self._cosines, by_curve, out=by.mixtures)
        by_angle = -own.mixtures @ by_curve.transpose(0, 2, 1)
        by_angle *= np.sin(self._angles)
        by.phases[:, 0] = by_angle.sum(axis=2)
        np.matmul(self._batch, by_angle.transpose(0, 2, 1), out=by.frequencies)

    def split(self, flat: Array, network: Network) -> tuple[Transform, list[Network]]:
        """The transform that adds the curves, and each member as a plain network after it."""
        frequencies, phases, mixtures, scales = self._parts(flat)
        first, own_biases = np.split(network.weights[0], [self._n_scaled])
        members = [
            replace(
                network,
                weights=(first * scale.T, *network.weights[1:]),
                biases=(network.biases[0] + own, *network.biases[1:]),
            )
            for scale, own in zip(scales, own_biases, strict=True)
        ]
        inputs = Plain(np.arange(self._n_inputs))
        if not len(self._numbers):
            return inputs, members
        cosines = Cosines(self._numbers.repeat(COSINES), frequencies.ravel(), phases.ravel())
        offsets = np.zeros(len(mixtures) * CURVES, dtype=np.float32)
        return Joined((inputs, Projected(cosines, block_diag(*mixtures), offsets))), members
