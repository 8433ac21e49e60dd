"""The ensemble as it is saved and scores rows: its members, and how they are combined."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.schema import stored
from engine.evaluation.links import Link
from engine.evaluation.metrics import logs_of
from engine.learners.predictors.bag import Bag
from engine.learners.products import weighted_sum


class Combiner(Protocol):
    @property
    def shares(self) -> Array:
        """Each member's share of the whole."""

    @property
    def needs(self) -> Array:
        """The most that each member counts in any part of it."""

    def combine(self, member_predictions: Array) -> Array:
        """`member_predictions` is (n_members, n_rows, n_outputs)."""


@stored("ensemble")
@dataclass(frozen=True, eq=False)
class Ensemble:
    bags: tuple[Bag, ...]
    blend: Combiner

    @property
    def holds_rows(self) -> bool:
        return any(bag.holds_rows for bag in self.bags)

    def predict(self, matrix: Array) -> Array:
        return self.blend.combine(np.stack([bag.predict(matrix) for bag in self.bags]))

    def check(self, width: int, n_outputs: int) -> None:
        for bag in self.bags:
            bag.check(width, n_outputs)


@stored("blend")
@dataclass(frozen=True, eq=False)
class Blend:
    weights: Array
    # The power to which the weighted mean is raised: the inverse of a temperature.
    sharpness: float
    # The stacking layer is a logistic model over the members' log-probabilities.
    stack: Array
    stack_share: float

    @property
    def shares(self) -> Array:
        stack = self.stack / (self.stack.sum() or 1)
        shares: Array = self.weights + self.stack_share * (stack - self.weights)
        return shares

    @property
    def needs(self) -> Array:
        return np.asarray(np.maximum(self.weights, self.shares))

    def mean(self, member_predictions: Array) -> Array:
        weighted = weighted_sum(self.weights, member_predictions)
        return softmax(self.sharpness * logs_of(weighted))

    def stacked(self, member_predictions: Array) -> Array:
        return softmax(weighted_sum(self.stack, logs_of(member_predictions)))

    def combine(self, member_predictions: Array) -> Array:
        mean = self.mean(member_predictions)
        if not self.stack_share:
            return mean
        mean += self.stack_share * (self.stacked(member_predictions) - mean)
        return mean


@stored("weighted_mean")
@dataclass(frozen=True, eq=False)
class WeightedMean:
    """The mean's raw score becomes `slope` × that score + `offset`."""

    weights: Array
    link: Link
    slope: float = 1.0
    offset: float = 0.0

    @property
    def shares(self) -> Array:
        return self.weights

    @property
    def needs(self) -> Array:
        return self.weights

    def mean(self, member_predictions: Array) -> Array:
        # Unlike BLAS, this adds in one order for any number of rows.
        terms = (w * each for w, each in zip(self.weights, member_predictions, strict=True))
        return np.asarray(sum(terms))

    def stretched(self, mean: Array) -> Array:
        raw = self.link.apply(mean).astype(np.float64)
        return self.link.inverse(self.slope * raw + self.offset)

    def combine(self, member_predictions: Array) -> Array:
        return self.stretched(self.mean(member_predictions))
