"""A range around each predicted number, by cross-conformal prediction on scaled errors."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.schema import stored
from engine.base.settings import MAX_COVERAGE, MIN_COVERAGE, Policy
from engine.evaluation.scores import ScoredTargets
from engine.tables.encoding.encoders import Features
from engine.training.conformal import ErrorQuantiles, Support, calibrate
from engine.training.dependence import design_effect, stretch_for_drift
from engine.training.error_scale import ErrorScale, ErrorScaleLearner


@stored("prediction_intervals")
@dataclass(frozen=True, eq=False)
class PredictionIntervals:
    coverage: float
    scale: ErrorScale
    quantiles: ErrorQuantiles

    def bounds(self, matrix: Array, predictions: Array) -> Array:
        """(n_rows, 2), low and high, from encoded rows and their predictions, (n_rows, 1)."""
        values = predictions[:, 0]
        return self.quantiles.bounds(values, self.scale.predict(matrix, values), self.coverage)

    def at(self, coverage: float) -> "PredictionIntervals":
        check_coverage(coverage)
        return replace(self, coverage=coverage)

    def check(self, width: int) -> None:
        """Raise ValueError unless this can safely bound rows of `width` values."""
        self.scale.check(width)
        self.quantiles.check()
        trial = self.bounds(np.zeros((1, width), dtype=np.float32), np.zeros((1, 1)))
        if not (MIN_COVERAGE <= self.coverage <= MAX_COVERAGE and np.isfinite(trial).all()):
            raise ValueError("the ranges are malformed")


def check_coverage(coverage: float) -> None:
    if not MIN_COVERAGE <= coverage <= MAX_COVERAGE:
        raise InputError(
            tr(
                "The coverage must be from {least} to {most} (--coverage).",
                least=MIN_COVERAGE,
                most=MAX_COVERAGE,
            )
        )


def fit_intervals(
    features: Features,
    allowed: Array,
    oof_predictions: Array,
    targets: ScoredTargets,
    support: Support,
) -> tuple[PredictionIntervals, Array]:
    """The intervals for new rows, and the scored rows' cross-fitted scales, (n_scored,).

    `features` are the scored rows', of which only those in `allowed` are read.
    """
    matrix, predictions, truth = features.matrix, oof_predictions[:, 0], targets.truth
    errors = truth - predictions
    learner = ErrorScaleLearner(matrix, features.levels, allowed, predictions, errors)
    scales = np.empty(len(truth))
    for train, test in _splits(targets):
        scale = learner.fit(train, design_effect(errors, targets.groups, train))
        scales[test] = scale.predict(matrix[test], predictions[test])
    every = np.arange(len(truth))
    scale = learner.fit(every, design_effect(errors, targets.groups, every))
    quantiles = _calibrate(predictions, scales, targets, support, every)
    return PredictionIntervals(Policy.coverage, scale, quantiles), scales


def cross_fitted_bounds(
    intervals: PredictionIntervals, oof_predictions: Array, scales: Array, targets: ScoredTargets
) -> Array:
    """(n_scored, 2): each fold's ranges, calibrated on the rows that it may learn from."""
    predictions, bounds = oof_predictions[:, 0], np.empty((len(scales), 2))
    for train, test in _splits(targets):
        quantiles = _calibrate(predictions, scales, targets, intervals.quantiles.support, train)
        bounds[test] = quantiles.bounds(predictions[test], scales[test], intervals.coverage)
    return bounds


def _calibrate(
    predictions: Array, scales: Array, targets: ScoredTargets, support: Support, rows: Array
) -> ErrorQuantiles:
    scores = (targets.truth - predictions) / scales
    effect = design_effect(scores, targets.groups, rows)
    if (own := weighting.take(targets.sample_weight, rows)) is not None:
        # Drawn in order of the errors, so that their quantiles are the weighted ones to a row.
        effect *= len(rows) / weighting.effective_rows(len(rows), own)
        rows = rows[weighting.resampled(own, np.argsort(scores[rows], kind="stable"))]
    quantiles = calibrate(predictions[rows], scales[rows], targets.truth[rows], support, effect)
    if not targets.in_time_order:
        return quantiles
    stretch = stretch_for_drift(scores[rows], targets.folds[rows])
    return replace(quantiles, reaches=quantiles.reaches * stretch)


def _splits(targets: ScoredTargets) -> list[tuple[Array, Array]]:
    """The cross-fit's. A first block in time has no past, so its halves teach each other."""
    (train, test), *others = splits = targets.cross_fit.splits
    if len(train):
        return splits
    groups = test if targets.groups is None else targets.groups[test]
    units = groups if np.ptp(groups) else test
    is_first = units < np.median(np.unique(units))
    first, second = test[is_first], test[~is_first]
    return [(second, first), (first, second), *others] if len(first) else [(test, test), *others]
