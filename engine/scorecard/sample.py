"""The rows that one card learns from, and the loss that it lowers on them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from engine.base import weighting
from engine.base.arrays import Array, softmax, spread
from engine.evaluation.regression import Regression
from engine.learners.data import TrainingData

# In deviations of the target: errors are never taken to be smaller than this.
_LEAST_ERROR = 0.03


@dataclass(frozen=True, eq=False)
class Sample:
    """Raw scores are (n_scores, n_rows): class 1's log-odds, each class's logit, or a z-score."""

    data: TrainingData
    rows: Array
    # (n_scores,): how much the sampling of classes has raised the raw scores.
    bias: Array

    @staticmethod
    def of(data: TrainingData, rows: Array, limit: int) -> "Sample":
        """Only the largest classes are thinned, so that a rare one keeps all of its rows."""
        if data.is_number or len(rows) <= limit:
            return Sample(data, rows[spread(len(rows), limit)], np.zeros(data.task.n_free_outputs))
        labels = data.labels[rows]
        sizes = np.bincount(labels, minlength=data.n_classes)
        ranked = np.sort(sizes)
        most = int(((limit - ranked.cumsum() + ranked) / np.arange(len(sizes), 0, -1)).max())
        kept = [rows[labels == at][spread(size, max(1, most))] for at, size in enumerate(sizes)]
        bias = np.log(np.maximum([len(each) for each in kept], 1) / np.maximum(sizes, 1))
        return Sample(data, np.sort(np.concatenate(kept)), bias if len(bias) > 2 else np.diff(bias))

    @property
    def n_scores(self) -> int:
        return len(self.bias)

    @cached_property
    def targets(self) -> Array:
        encoded = self.data.task.encode(self.data.labels[self.rows])
        return np.ascontiguousarray(encoded.T[-self.n_scores :])

    @cached_property
    def sample_weight(self) -> Array | None:
        return self.data.weights_of(self.rows)

    @cached_property
    def _worth(self) -> Array | None:
        """How many rows each counts as in the log-likelihood, against which cuts are priced."""
        if self.sample_weight is None:
            return None
        return weighting.as_evidence(self.sample_weight, self.targets.T)

    @cached_property
    def baseline(self) -> Array:
        """(n_scores,): the raw scores of a card with no columns."""
        task = self.data.task
        raw = task.link.apply(self.data.baseline_of(self.rows)).astype(np.float64)
        return np.diff(raw) if len(raw) == 2 else raw

    def values(self, feature: int) -> Array:
        values: Array = self.data.features.matrix[self.rows, feature]
        return values

    def derivatives(self, raw: Array, is_final: bool = False) -> tuple[Array, Array]:
        """The log-likelihood's gradient and curvature, in the shape of `raw`.

        Only the `is_final` fit aims at the median, where the task does, by reweighted squares.
        """
        gradient, curvature = self._derivatives_by_row(raw, is_final)
        return weighting.times(gradient, self._worth), weighting.times(curvature, self._worth)

    def _derivatives_by_row(self, raw: Array, is_final: bool) -> tuple[Array, Array]:
        task = self.data.task
        if not isinstance(task, Regression):
            shares = expit(raw) if self.n_scores == 1 else softmax(raw.T).T
            return self.targets - shares, shares * (1 - shares) + 1e-7
        errors = self.targets - raw
        squares = errors * errors + _LEAST_ERROR**2
        if is_final and task.is_absolute:
            sizes = np.sqrt(squares)
            curvature = 1 / (sizes * weighting.mean(sizes[0], self.sample_weight))
        else:
            curvature = np.full_like(
                errors, 1 / weighting.column_means(squares[0], self.sample_weight)
            )
        return errors * curvature, curvature
