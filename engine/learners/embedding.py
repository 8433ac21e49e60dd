"""What a network learns in front of its first layer.

Each number gains a few cosines of learned frequency, and each input a learned scale, as in RealMLP
(Holzmüller et al., 2024). Several members can share the network and differ only in those scales and
their first biases, as in TabM (Gorishniy et al., 2025); each takes its own part of every batch.
"""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.learners.features.transforms import Cosines, Joined, Plain, Transform
from engine.learners.predictors.network import Network

COSINES, MAX_EMBEDDED = 4, 60
_FREQUENCY_DEVIATION = 2.0
# Scales learn this much faster than weights.
_SCALE_RATE = 3


class Embedding:
    """Its parameters are one vector, of `size` numbers, which its owner keeps and updates."""

    def __init__(self, inputs: Array, n_members: int) -> None:
        ranked = np.sort(inputs[spread(len(inputs), 500)], axis=0)
        numbers = np.flatnonzero(np.count_nonzero(np.diff(ranked, axis=0), axis=0) > 1)
        self._sources = np.repeat(numbers[:MAX_EMBEDDED], COSINES)
        self.n_members, self._n_inputs = n_members, inputs.shape[1]
        self._n_scaled = self._n_inputs + len(self._sources)
        # The network also sees which member a row is for, which gives each its own first biases.
        self.width = self._n_scaled + n_members
        self.size = 2 * len(self._sources) + n_members * self._n_scaled
        self._flags = np.eye(n_members, dtype=np.float32)[:, None]

    def _parts(self, flat: Array) -> tuple[Array, Array, Array]:
        """Views: frequencies, phases, and (n_members, 1, n_scaled) scales."""
        n = len(self._sources)
        return flat[:n], flat[n : 2 * n], flat[2 * n :].reshape(self.n_members, 1, -1)

    def initialise(self, flat: Array, rates: Array, random: np.random.Generator) -> None:
        frequencies, phases, scales = self._parts(flat)
        frequencies[:] = random.normal(0, _FREQUENCY_DEVIATION, len(frequencies))
        phases[:] = random.uniform(-np.pi, np.pi, len(phases))
        scales[:] = random.normal(size=scales.shape) if self.n_members > 1 else 1
        self._parts(rates)[2][:] = _SCALE_RATE

    def forward(self, flat: Array, inputs: Array) -> Array:
        """The batch's rows must divide evenly among the members."""
        frequencies, phases, scales = self._parts(flat)
        self._numbers = inputs.take(self._sources, axis=1)
        self._angles = self._numbers * frequencies + phases
        values = np.hstack([inputs, np.cos(self._angles)])
        self._values = values.reshape(self.n_members, -1, self._n_scaled)
        outputs = np.empty((*self._values.shape[:2], self.width), dtype=np.float32)
        np.multiply(self._values, scales, out=outputs[:, :, : self._n_scaled])
        outputs[:, :, self._n_scaled :] = self._flags
        return outputs.reshape(len(inputs), -1)

    def backward(self, flat: Array, errors: Array, gradient: Array) -> None:
        """From the loss's gradient by the last `forward`'s outputs, into `gradient`."""
        by_frequency, by_phase, by_scale = self._parts(gradient)
        errors = errors.reshape(self.n_members, -1, self.width)[:, :, : self._n_scaled]
        by_scale[:, 0] = np.einsum("mri,mri->mi", errors, self._values)
        slopes = -np.sin(self._angles)
        scales = self._parts(flat)[2][:, :, self._n_inputs :]
        slopes *= (errors[:, :, self._n_inputs :] * scales).reshape(slopes.shape)
        by_phase[:] = slopes.sum(axis=0)
        by_frequency[:] = np.einsum("ri,ri->i", slopes, self._numbers)

    def split(self, flat: Array, network: Network) -> tuple[Transform, list[Network]]:
        """The transform that adds the cosines, and each member as a plain network after it."""
        frequencies, phases, scales = self._parts(flat)
        first, own_biases = np.split(network.weights[0], [self._n_scaled])
        members = [
            replace(
                network,
                weights=(first * scale.T, *network.weights[1:]),
                biases=(network.biases[0] + own, *network.biases[1:]),
            )
            for scale, own in zip(scales, own_biases, strict=True)
        ]
        cosines = Cosines(self._sources, frequencies, phases)
        return Joined((Plain(np.arange(self._n_inputs)), cosines)), members
