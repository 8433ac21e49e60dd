"""A range around each predicted number, by split conformal prediction."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.evaluation.scores import ScoredTargets


@stored("prediction_intervals")
@dataclass(frozen=True, eq=False)
class PredictionIntervals:
    coverage: float
    radius: float

    def bounds(self, matrix: Array, predictions: Array) -> Array:
        """(n_rows, 2), low and high, from encoded rows and their predictions, (n_rows, 1)."""
        bounds: Array = predictions + np.array([-self.radius, self.radius])
        return bounds


def fit_intervals(
    oof_predictions: Array, targets: ScoredTargets, coverage: float
) -> tuple[PredictionIntervals, Array]:
    """The intervals for new rows, and the scored rows' cross-fitted bounds, (n_scored, 2)."""
    errors, cross_fit = np.abs(oof_predictions[:, 0] - targets.truth), targets.cross_fit

    def fit(rows: Array) -> PredictionIntervals:
        return PredictionIntervals(coverage, float(np.quantile(errors[rows], coverage)))

    whole = fit(np.arange(len(errors)))
    fitted = cross_fit.fit(fit, default=whole)
    return whole, cross_fit.predict(
        fitted, lambda own, rows: own.bounds(rows, oof_predictions[rows])
    )
