"""Conformal quantiles of scaled errors, along the prediction and for every coverage."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.schema import stored
from engine.base.settings import MAX_COVERAGE, MIN_COVERAGE
from engine.evaluation.regression import Regression
from engine.training.error_scale import are_knots, bin_predictions

_COVERAGES = np.linspace(MIN_COVERAGE, MAX_COVERAGE, 50).round(2)
_MAX_BINS = 10
_BIN_ROWS = 250
# The shares of the misses that may fall below a range, and the coverages at which they are tried.
_SPLITS = np.array([0.001, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.999])
_TRIED_COVERAGES = np.array([0.8, 0.9, 0.95])
# A bin in which this many misses are expected counts as much as the symmetric range of all rows.
_PRIOR_MISSES = 10.0
_TOLERANCE = 0.5
# A floor or a cap that this share of a bin's rows are at belongs inside their ranges.
_PILED_SHARE = 0.1


@stored("support")
@dataclass(frozen=True)
class Support:
    """The values that the target can take."""

    low: float | None
    high: float | None
    is_whole: bool

    @staticmethod
    def of(y: Array) -> "Support":
        task = Regression.of(y)
        return Support(task.low, task.high, bool((y == np.rint(y)).all()))

    def trim(self, bounds: Array, predictions: Array) -> Array:
        """(n_rows, 2) less what no row can be, but still around the predictions, (n_rows,)."""
        low, high = np.clip(bounds, self.low, self.high).T
        if self.is_whole:
            nearest = np.rint(predictions)
            low, high = np.minimum(np.ceil(low), nearest), np.maximum(np.floor(high), nearest)
        # Adding zero turns the -0.0 that rounding can leave into 0.0.
        return np.column_stack([np.minimum(low, predictions), np.maximum(high, predictions)]) + 0.0


@stored("error_quantiles")
@dataclass(frozen=True, eq=False)
class ErrorQuantiles:
    """How many scales a range reaches below and above its prediction.

    It is linear between knots and between coverages, and level beyond the outer knots.
    """

    # (n_knots,), (n_coverages,) and (2, n_knots, n_coverages).
    knots: Array
    coverages: Array
    reaches: Array
    support: Support

    def bounds(self, predictions: Array, scales: Array, coverage: float) -> Array:
        """(n_rows, 2), low and high, from two arrays of shape (n_rows,)."""
        below, above = (
            np.interp(
                predictions, self.knots, [np.interp(coverage, self.coverages, k) for k in side]
            )
            for side in self.reaches
        )
        bounds = np.column_stack([predictions - scales * below, predictions + scales * above])
        return self.support.trim(bounds, predictions)

    def check(self) -> None:
        limits = [each for each in (self.support.low, self.support.high) if each is not None]
        if not (
            are_knots(self.knots)
            and are_knots(self.coverages)
            and are_knots(np.array(limits or [0.0]))
            and self.reaches.shape == (2, len(self.knots), len(self.coverages))
            and (np.isfinite(self.reaches) & (self.reaches >= 0)).all()
        ):
            raise ValueError("the quantiles of the errors are malformed")


def calibrate(
    predictions: Array, scales: Array, truth: Array, support: Support, design_effect: float = 1.0
) -> ErrorQuantiles:
    """From held-out rows, each array (n_rows,), of which `design_effect` count as one."""
    scores = (truth - predictions) / scales
    if support.is_whole:
        scores[truth == np.rint(predictions)] = 0
    count = int(np.clip(len(truth) / design_effect // _BIN_ROWS, 1, _MAX_BINS))
    bins, knots = bin_predictions(predictions, count)
    misses = 1 - _COVERAGES
    symmetric = _exceeded_by(misses, np.sort(np.abs(scores)), design_effect)
    reaches = np.empty((2, len(knots), len(misses)))
    for at in range(len(knots)):
        rows = np.flatnonzero(bins == at)
        own = _Bin(predictions[rows], scales[rows], truth[rows], scores[rows], design_effect)
        weights = 1 / (1 + (_PRIOR_MISSES * design_effect / (len(rows) * misses)) ** 2)
        reaches[:, at] = weights * own.narrowest(support, misses) + (1 - weights) * symmetric
    return ErrorQuantiles(knots, _COVERAGES, np.maximum.accumulate(reaches, axis=2), support)


class _Bin:
    """Rows with similar predictions."""

    def __init__(
        self, predictions: Array, scales: Array, truth: Array, scores: Array, design_effect: float
    ) -> None:
        some = spread(len(truth), 100)
        self._predictions, self._scales, self._truth = predictions[some], scales[some], truth
        self._ranked, self._design_effect = np.sort(scores), design_effect

    def narrowest(self, support: Support, misses: Array) -> Array:
        """The reaches, (2, n_coverages), with the misses split so that the ranges are narrow.

        Of splits that are as narrow but for chance, the most even is taken or, where rows are
        piled at a limit, the one that comes nearest to keeping that limit inside.
        """
        at_floor, at_cap = (
            np.count_nonzero(self._truth == limit) > _PILED_SHARE * len(self._truth)
            for limit in (support.low, support.high)
        )
        below, above = self._reaches(_SPLITS[:, None], 1 - _TRIED_COVERAGES)[..., None]
        lows = np.clip(self._predictions - below * self._scales, support.low, None)
        highs = np.clip(self._predictions + above * self._scales, None, support.high)
        widths = (highs - lows).mean(axis=(1, 2))
        chance = 0.01 + _TOLERANCE * np.sqrt(self._design_effect / len(self._truth))
        splits = _SPLITS[widths <= widths.min() + abs(widths.min()) * chance]
        split = splits[np.abs(splits - (0.5 - at_floor / 2 + at_cap / 2)).argmin()]
        if not (at_floor or at_cap):
            # A range holds its prediction, so one side may have no rows left to miss.
            under, over = np.mean(self._ranked < 0), np.mean(self._ranked > 0)
            split = np.clip(split, 1 - over / misses, under / misses).clip(*_SPLITS[[0, -1]])
        return self._reaches(split, misses)

    def _reaches(self, split: Array, misses: Array) -> Array:
        below = _exceeded_by(split * misses, -self._ranked[::-1], self._design_effect)
        above = _exceeded_by((1 - split) * misses, self._ranked, self._design_effect)
        return np.maximum([below, above], 0)


def _exceeded_by(shares: Array, ranked: Array, design_effect: float) -> Array:
    """The values that these shares of new rows will exceed, given earlier rows in ascending order.

    A new row exceeds the kth largest of n with probability k / (n + 1). Beyond the largest, the
    tail is taken to be exponential.
    """
    count = len(ranked)
    # Among the independent rows that these are worth, and then among themselves.
    ranks = shares * (count / design_effect + 1)
    places = (np.maximum(ranks, 1) - 0.5) * design_effect + 0.5
    tail = ranked[-1 - max(3, int(count**0.5)) :]
    mean_excess = (tail.sum() / len(tail) - tail[0]) if count > 1 else abs(tail[0])
    values: Array = np.interp(count - places, np.arange(count), ranked)
    return values - max(0.0, mean_excess) * np.log(np.minimum(ranks, 1))
