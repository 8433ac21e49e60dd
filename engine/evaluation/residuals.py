"""How far predicted numbers are from the actual ones: in all, by their size, and at worst."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, even_cuts
from engine.base.settings import Metric
from engine.evaluation.metrics import standard_error, student_margin
from engine.evaluation.scorers import SCORERS

# An average of fewer rows is mostly noise, and comes close to showing one person's value.
_LEAST_PART = 10
# One-sided 0.1%, since this is a second chance for a model that has failed the usual test.
_RANKS_DEVIATIONS = 3.1


@dataclass(frozen=True, eq=False)
class Residuals:
    # (n_rows,) each.
    predicted: Array
    actual: Array
    # (n_rows, 2): the low and high ends of each row's range.
    bounds: Array
    groups: Array | None = None
    sample_weight: Array | None = None

    def mean(self, values: Array) -> float:
        return weighting.mean(values, self.sample_weight)

    def median(self, values: Array) -> float:
        return weighting.median(values, self.sample_weight)

    @cached_property
    def errors(self) -> Array:
        """Above zero where the prediction is too high."""
        errors: Array = self.predicted - self.actual
        return errors

    def score(self, metric: Metric) -> float:
        given = self.predicted[:, None], self.predicted, self.actual, None, self.sample_weight
        return SCORERS[metric].score(*given)

    @property
    def bias(self) -> float:
        return self.mean(self.errors)

    @property
    def is_biased(self) -> bool:
        """Whether the bias is more than chance."""
        influences = weighting.mean_influences(self.errors, self.sample_weight)
        return abs(self.bias) > student_margin(influences, self.groups)

    @property
    def total_ratio(self) -> float | None:
        """The predicted total over the actual one. None where gains and losses largely cancel."""
        total, size, predicted = (
            weighting.total(each, self.sample_weight)
            for each in (self.actual, np.abs(self.actual), self.predicted)
        )
        return predicted / total if abs(total) > size / 2 else None

    @cached_property
    def is_covered(self) -> Array:
        covered: Array = (self.bounds[:, 0] <= self.actual) & (self.actual <= self.bounds[:, 1])
        return covered

    @property
    def coverage(self) -> float:
        return self.mean(self.is_covered)

    @property
    def median_width(self) -> float:
        return self.median(self.bounds[:, 1] - self.bounds[:, 0])

    def worst(self, count: int) -> Array:
        """The positions of the largest misses, the largest first."""
        sizes = np.abs(self.errors)
        rows = np.sort(np.argpartition(-sizes, min(count, len(sizes)) - 1)[:count])
        return rows[np.argsort(-sizes[rows], kind="stable")]

    def share_of_worst(self, count: int, metric: Metric) -> float:
        """How much of the absolute error, for MAE, or else of the squared error, they hold."""
        losses = np.abs(self.errors) if metric is Metric.MAE else self.errors**2
        losses = weighting.times(losses, self.sample_weight)
        return float(losses[self.worst(count)].sum() / (losses.sum() or 1))

    def by_size(self, count: int) -> list["Residuals"]:
        """At most `count` parts of about as many rows, from the lowest predictions to the highest.

        Parts by the actual value would show a bias even in a perfect model: regression to the mean.
        """
        return [self._take(rows) for rows in self._rows_by_size(count)]

    def ranks_rows(self, count: int) -> bool:
        """Whether the last part of `by_size` has a clearly higher average than the first."""
        parts = self._rows_by_size(count)
        gap, influences = 0.0, np.zeros(len(self.actual))
        for sign, rows in ((-1, parts[0]), (1, parts[-1])):
            values, own = self.actual[rows], weighting.take(self.sample_weight, rows)
            gap += sign * weighting.mean(values, own)
            offsets = weighting.mean_influences(values, own)
            influences[rows] += sign * offsets * len(influences) / len(rows)
        return gap > _RANKS_DEVIATIONS * standard_error(influences, self.groups)

    def _rows_by_size(self, count: int) -> list[Array]:
        n_rows = len(self.predicted)
        cuts = even_cuts(self.predicted, max(1, min(count, n_rows // _LEAST_PART)))
        codes = cuts.searchsorted(self.predicted, "right").astype(np.int16)
        starts = [0]
        # Ties can leave a small part, which joins its neighbour.
        for end in np.bincount(codes).cumsum().tolist():
            if min(end - starts[-1], n_rows - end) >= _LEAST_PART:
                starts.append(end)
        return np.split(np.argsort(codes, kind="stable"), starts[1:])

    def _take(self, rows: Array) -> "Residuals":
        groups = None if self.groups is None else self.groups[rows]
        bounds = self.bounds.take(rows, axis=0)
        own = weighting.take(self.sample_weight, rows)
        return Residuals(self.predicted[rows], self.actual[rows], bounds, groups, own)
