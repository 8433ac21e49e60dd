"""Rows whose number is far from what the other rows imply."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Metric
from engine.difficulty.quick_models import LINEAR, QuickPredictions, blend_on
from engine.evaluation.chance import shows_signal
from engine.evaluation.folds import Fold
from engine.evaluation.regression import Regression
from engine.learners.data import TrainingData

# The commonest value, often zero, is set aside if this share of the rows have it.
_PILED_SHARE = 0.1
_FEWEST_ROWS = 20
# Models learn from values that are clipped this far beyond the middle 90%, as a share of its width.
_CLIPPED = 0.25
# A miss is judged among at least so many of like prediction, in at most so many bands.
_BAND_ROWS, _BANDS = 200, 8
# The 80th percentile of a normal error's size over its median, and how often the fence repeats
# that step. It stands at 6.4 deviations of normal errors, and further out the heavier their tail.
_NORMAL_STEP, _STEPS = 1.9, 2.5
# No miss counts that is under this share of the width of the middle 90% of values.
_LEAST_MISS = 0.2


@dataclass(frozen=True, eq=False)
class Outliers:
    """The furthest beyond its fence comes first. The values are in the target's units."""

    rows: Array
    actual: Array
    expected: Array
    # These rows' share of the quick models' squared error, or of the absolute one if it is the aim.
    error_share: float = 0.0
    # Whether the columns tell anything once extreme values are clipped.
    has_signal: bool = False


@dataclass(frozen=True)
class _Scale:
    """The values as they are or, with a `unit`, asinh(value / unit): a logarithm that allows 0."""

    unit: float | None

    @staticmethod
    def of(values: Array) -> "_Scale":
        """The logarithm if the median is nearer to the ends' geometric mean than to their mean."""
        low, middle, high = np.quantile(values, [0.05, 0.5, 0.95])
        is_skewed = low > 0 and middle < (np.sqrt(low * high) + (low + high) / 2) / 2
        return _Scale(float(low) / 4 if is_skewed else None)

    def apply(self, values: Array) -> Array:
        return values if self.unit is None else np.arcsinh(values / self.unit)

    def inverse(self, scaled: Array) -> Array:
        return scaled if self.unit is None else self.unit * np.sinh(scaled)


def find_outliers(
    data: TrainingData,
    quick: QuickPredictions,
    rows: Array,
    neighbours: Array,
    table_rows: Array,
    monitor: Monitor,
    cores: int | None,
) -> Outliers:
    """Among the scored `rows`, (n_rows,), whose `neighbours` are places in that array, (n_rows, k).

    The quick models' own predictions will not do, since one wild value drags them all. A value
    that many rows share is no surprise, and says nothing of how far the others spread.
    """
    is_ordinary = _off_the_pile(data.labels, quick.targets.truth)
    cut = (Fold(f.train[is_ordinary[f.train]], f.test[is_ordinary[f.test]]) for f in quick.folds)
    folds = tuple(fold for fold in cut if len(fold.test) and len(fold.train) >= _FEWEST_ROWS / 2)
    if sum(len(fold.test) for fold in folds) < _FEWEST_ROWS:
        return Outliers(table_rows[:0], np.empty(0), np.empty(0))
    sample = quick.targets.truth[is_ordinary[quick.rows]]
    scale = _Scale.of(sample)
    values, (low, high) = scale.apply(data.labels), np.quantile(scale.apply(sample), [0.05, 0.95])
    clipped = values.clip(low - _CLIPPED * (high - low), high + _CLIPPED * (high - low))
    robust = replace(data, labels=clipped, task=Regression.of(clipped[is_ordinary]))
    proxy, predictions = blend_on(robust, folds, (None, LINEAR), monitor, cores)

    checked = np.flatnonzero(np.isin(rows, proxy.rows))
    own, places = rows[checked], proxy.rows.searchsorted(rows[checked])
    expected = predictions[places, 0]
    fences = fences_of(predictions[:, 0], values[proxy.rows])[places]
    # Models flatten out where they have few rows, beyond the middle 90% of values.
    fences += 2 * np.abs(expected - expected.clip(low, high))
    misses = np.abs(values[own] - expected)
    limits = np.maximum(fences, _LEAST_MISS * (high - low) or np.inf)
    # A model errs at a sharp edge or in a rare corner, but there the nearest rows back the value.
    theirs = np.where(is_ordinary, values, np.nan)[rows[neighbours[checked]]]
    backing = (np.abs(theirs - values[own, None]) < np.abs(theirs - expected[:, None])).sum(axis=1)
    far = np.flatnonzero((misses > limits) & (backing <= 1))
    far = far[np.argsort(limits[far] / misses[far], kind="stable")]

    losses = np.abs(data.task.margins(quick.blends[-1], quick.targets.truth), dtype=np.float64)
    losses **= 1 if data.metric is Metric.MAE else 2
    return Outliers(
        table_rows[own[far]],
        data.labels[own[far]],
        scale.inverse(expected[far]),
        float(losses[quick.rows.searchsorted(own[far])].sum() / (losses.sum() or 1)),
        shows_signal(
            robust.task,
            predictions,
            proxy.targets.truth,
            proxy.targets.groups,
            proxy.targets.sample_weight,
        ),
    )


def fences_of(expected: Array, actual: Array) -> Array:
    """(n_rows,): the largest miss that is still usual among rows of like prediction.

    Noise is often skewed, so each side has its own fence.
    """
    misses, fences = np.abs(actual - expected), np.empty(len(actual))
    n_bands = min(_BANDS, max(1, len(actual) // _BAND_ROWS))
    for band in np.array_split(np.argsort(expected, kind="stable"), n_bands):
        is_above = actual[band] > expected[band]
        for side in filter(len, (band[is_above], band[~is_above])):
            peers = side if len(side) >= _FEWEST_ROWS else band
            median, large = np.quantile(misses[peers], [0.5, 0.8])
            fences[side] = large * max(_NORMAL_STEP, large / median if median else 0) ** _STEPS
    return fences


def _off_the_pile(labels: Array, sample: Array) -> Array:
    distinct, counts = np.unique(sample, return_counts=True)
    is_piled = counts.max() >= _PILED_SHARE * len(sample)
    is_off: Array = labels != (distinct[counts.argmax()] if is_piled else np.nan)
    return is_off
