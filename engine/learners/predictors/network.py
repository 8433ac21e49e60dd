"""Scoring with dense layers."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.evaluation.links import SOFTMAX, Link
from engine.learners.products import row_product

_CHUNK_ROWS = 2048


@stored("network")
@dataclass(frozen=True, eq=False)
class Network:
    """Dense layers with ReLU between them. With one layer it is a linear model."""

    weights: tuple[Array, ...]
    biases: tuple[Array, ...]
    link: Link = SOFTMAX
    # True for x × (1 + tanh x) / 2 in place of ReLU, which is a SiLU.
    is_smooth: bool = False

    def predict(self, inputs: Array) -> Array:
        scores = np.empty((len(inputs), len(self.biases[-1])), dtype=np.float32)
        for start in range(0, len(inputs), _CHUNK_ROWS):
            values = inputs[start : start + _CHUNK_ROWS]
            for depth, (weights, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
                if depth and self.is_smooth:
                    values *= sigmoid(values)
                elif depth:
                    np.maximum(values, 0, out=values)
                values = row_product(values, weights)
                values += bias
            scores[start : start + _CHUNK_ROWS] = values
        return self.link.inverse(scores)

    def check(self, width: int, n_outputs: int) -> None:
        sizes = [width, *(len(bias) for bias in self.biases)]
        shapes = [layer.shape for layer in self.weights]
        if shapes != list(pairwise(sizes)) or sizes[-1] != n_outputs:
            raise ValueError("a network's layers do not fit together")


@stored("mean_network")
@dataclass(frozen=True, eq=False)
class MeanNetwork:
    members: tuple[Network, ...]

    def predict(self, inputs: Array) -> Array:
        mean: Array = np.mean([member.predict(inputs) for member in self.members], axis=0)
        return mean

    def check(self, width: int, n_outputs: int) -> None:
        if not self.members:
            raise ValueError("a mean of networks has no members")
        for member in self.members:
            member.check(width, n_outputs)


def sigmoid(values: Array) -> Array:
    """Of twice the values. NumPy's tanh is several times quicker than SciPy's expit."""
    result: Array = np.tanh(values)
    result += 1
    result *= 0.5
    return result
