"""The errors of predicted numbers, added up piece by piece in constant memory."""

import math

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric

# Values whose deviation is under this share of their mean differ only by rounding.
_ROUNDING = 1e-12


class Moments:
    """A running mean and variance, by the update of Chan, Golub and LeVeque."""

    def __init__(self) -> None:
        self.count, self.mean, self._squares = 0, 0.0, 0.0

    def add(self, values: Array) -> None:
        mean, share = float(values.mean()), len(values) / (self.count + len(values))
        gap = mean - self.mean
        self._squares += float(np.sum((values - mean) ** 2)) + gap**2 * self.count * share
        self.mean += gap * share
        self.count += len(values)

    @property
    def variance(self) -> float:
        return self._squares / self.count

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return math.sqrt(self.variance / self.count)


class ErrorTally:
    """An error is the prediction less the label. See `NumberExpectation` for `cap`."""

    def __init__(self, cap: float) -> None:
        self._cap = cap
        self.labels, self.errors = Moments(), Moments()
        self.capped_errors, self.capped_sizes = Moments(), Moments()
        self.n_inside = 0
        # The size of the largest error, and its row's position in the file.
        self.worst_error, self.worst_row = 0.0, 0
        self._sizes = 0.0

    def add(self, predicted: Array, bounds: Array, labels: Array, rows: Array) -> None:
        """`bounds` are (n_rows, 2), and `rows` the positions in the file."""
        errors = predicted - labels
        sizes, capped = np.abs(errors), errors.clip(-self._cap, self._cap)
        self.labels.add(labels)
        self.errors.add(errors)
        self.capped_errors.add(capped)
        self.capped_sizes.add(np.abs(capped))
        self._sizes += float(sizes.sum())
        self.n_inside += int(np.count_nonzero((bounds[:, 0] <= labels) & (labels <= bounds[:, 1])))
        if sizes.max() > self.worst_error:
            self.worst_error, self.worst_row = float(sizes.max()), int(rows[sizes.argmax()])

    @property
    def rows(self) -> int:
        return self.labels.count

    @property
    def rmse(self) -> float:
        return math.sqrt(self.errors.variance + self.errors.mean**2)

    @property
    def mae(self) -> float:
        return self._sizes / self.rows

    @property
    def r2(self) -> float | None:
        """None if the labels never vary."""
        if self.labels.variance <= (_ROUNDING * self.labels.mean) ** 2:
            return None
        return 1 - self.rmse**2 / self.labels.variance

    def score(self, metric: Metric) -> float | None:
        return {Metric.RMSE: self.rmse, Metric.MAE: self.mae, Metric.R2: self.r2}[metric]
