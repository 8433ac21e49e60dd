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

    def piles(self, y: Array) -> Array:
        """(2,): whether many of these values are at the floor, and at the cap."""
        limits = self.low, self.high
        return np.array([at is not None and np.mean(y == at) > _PILED_SHARE for at in limits])

    def trim(self, bounds: Array, predictions: Array) -> Array:
        """(n_rows, 2) less what no row can be, but still around the predictions, (n_rows,)."""
        low, high = np.clip(bounds, self.low, self.high).T
        if self.is_whole:
            nearest = np.rint(predictions)
            low, high = np.minimum(np.ceil(low), nearest), np.maximum(np.floor(high), nearest)
        trimmed = np.column_stack([np.minimum(low, predictions), np.maximum(high, predictions)])
        # This turns the -0.0 that rounding can leave into 0.0.
        trimmed += 0.0
        return trimmed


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
        # The whole number nearest to a prediction is inside any range.
        scores[truth == np.rint(predictions)] = 0
    count = int(np.clip(len(truth) / design_effect // _BIN_ROWS, 1, _MAX_BINS))
    bins, knots = bin_predictions(predictions, count)
    symmetric = _exceeded_by(1 - _COVERAGES, np.sort(np.abs(scores)), design_effect)
    reaches = np.empty((2, len(knots), len(_COVERAGES)))
    for at in range(len(knots)):
        rows = np.flatnonzero(bins == at)
        own = _Bin(np.sort(scores[rows]), support.piles(truth[rows]), design_effect)
        some = rows[spread(len(rows), 100)]
        split = own.narrowest_split(predictions[some], scales[some], support)
        reaches[:, at] = own.shrunk_reaches(split, symmetric)
    return ErrorQuantiles(knots, _COVERAGES, np.maximum.accumulate(reaches, axis=2), support)


@dataclass(frozen=True, eq=False)
class _Bin:
    """Rows with similar predictions. A split is the share of the misses that fall below."""

    # The scaled errors in ascending order, and whether rows are piled at the floor and the cap.
    ranked: Array
    is_piled: Array
    design_effect: float

    def narrowest_split(self, predictions: Array, scales: Array, support: Support) -> float:
        """Of those that give these rows ranges as narrow but for chance, the most even.

        Where rows are piled at a limit, it is the one that misses the fewest on that side.
        """
        # Each (n_splits, n_tried, 1).
        below, above = self._reaches(_SPLITS[:, None], 1 - _TRIED_COVERAGES)[..., None]
        lows = np.clip(predictions - below * scales, support.low, support.high)
        highs = np.clip(predictions + above * scales, support.low, support.high)
        widths = (highs - lows).mean(axis=(1, 2))
        chance = 0.01 + 0.5 * np.sqrt(self.design_effect / len(self.ranked))
        splits = _SPLITS[widths <= widths.min() * (1 + chance)]
        preferred = 0.5 + self.is_piled @ [-0.5, 0.5]
        return float(splits[np.abs(splits - preferred).argmin()])

    def shrunk_reaches(self, split: float, symmetric: Array) -> Array:
        """(2, n_coverages), drawn towards `symmetric` where the bin would have few misses."""
        misses = 1 - _COVERAGES
        splits = np.full(len(misses), split)
        if not self.is_piled.any():
            # A range holds its prediction, so one side may have too few rows to take its share.
            under, over = np.mean(self.ranked < 0), np.mean(self.ranked > 0)
            splits = splits.clip(1 - over / misses, under / misses).clip(_SPLITS[0], _SPLITS[-1])
        own = self._reaches(splits, misses)
        weights = 1 / (1 + (_PRIOR_MISSES * self.design_effect / (len(self.ranked) * misses)) ** 2)
        shrunk = weights * own + (1 - weights) * symmetric
        # Rows predicted at a limit have no errors past it, but their neighbours must reach it.
        return np.where(self.is_piled[:, None], np.maximum(own, symmetric), shrunk)

    def _reaches(self, splits: Array, misses: Array) -> Array:
        below = _exceeded_by(splits * misses, -self.ranked[::-1], self.design_effect)
        above = _exceeded_by((1 - splits) * misses, self.ranked, self.design_effect)
        reaches: Array = np.maximum([below, above], 0)
        return reaches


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
