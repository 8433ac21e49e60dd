"""How the quick models' score grows with the rows, and what more rows would add."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.difficulty.quick_models import QuickPredictions
from engine.evaluation.metrics import Z_95, standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets, assess_classes

# The error is taken to fall as floor + excess × rows^-exponent. Three noisy points cannot settle
# the exponent too, so it is fixed.
_EXPONENT = 0.4
# How much each step of the curve counts beside the next, in the estimate of the excess.
_EARLIER_WEIGHT = 0.4
# Beyond sampling, a gain is unsure by a share of the error, and of itself below and above.
_ERROR_DOUBT, _GAIN_DOUBTS = 0.04, np.array([0.6, 1.2])


@dataclass(frozen=True)
class Estimate:
    low: float
    expected: float
    high: float


def as_error(metric: Metric, score: float) -> float:
    """How far a score is from perfect. The same function turns an error back into a score."""
    return 1 - score if SCORERS[metric].greater_is_better else score


def error_of(metric: Metric, probabilities: Array, targets: ScoredTargets) -> tuple[float, Array]:
    """The error as Results would measure it, and the score's influences, (n_scored,)."""
    scores = assess_classes(probabilities, targets, metric)
    influences = SCORERS[metric].influences(
        probabilities, scores.predicted, targets.truth, targets.positive
    )
    return as_error(metric, scores.score), influences


@dataclass(frozen=True)
class LearningCurve:
    """Sizes are multiples of the table's own, so 2 stands for twice its rows."""

    metric: Metric
    # Ascending, with the blend's error at each and that error's standard error.
    sizes: tuple[float, ...]
    errors: tuple[float, ...]
    standard_errors: tuple[float, ...]
    # How much of the last error endless rows would remove, and the standard error of that.
    excess: float
    excess_error: float

    @staticmethod
    def of(quick: QuickPredictions, metric: Metric) -> "LearningCurve":
        found = [error_of(metric, blend, quick.targets) for blend in quick.blends]
        errors, influences = (np.array(each) for each in zip(*found, strict=True))
        # (n_steps,): each step's fall in error, times its factor, estimates the excess.
        lengths = -np.diff((np.array(quick.shares) / quick.shares[-1]) ** -_EXPONENT)
        weights = _EARLIER_WEIGHT ** np.arange(len(lengths))[::-1]
        factors = weights / weights.sum() / lengths
        groups = quick.targets.groups
        return LearningCurve(
            metric,
            quick.shares,
            tuple(errors.tolist()),
            tuple(standard_error(each, groups) for each in influences),
            float(np.clip(-factors @ np.diff(errors), 0, errors[-1])),
            standard_error(factors @ np.diff(influences, axis=0), groups),
        )

    @property
    def has_slope(self) -> bool:
        """False for a table too small to be cut down."""
        return len(self.sizes) > 1

    def error_at(self, size: float) -> float:
        return self.errors[-1] - self.excess * (1 - self._left_at(size))

    def gain_at(self, size: float) -> Estimate:
        """How much less the error would be at this size than it is with the table's own rows."""
        removed = self._left_at(1) - self._left_at(size)
        gain, error = self.excess * removed, self.error_at(1)
        noise = np.hypot(Z_95 * self.excess_error * removed, _ERROR_DOUBT * error * np.log2(size))
        below, above = np.hypot(noise, _GAIN_DOUBTS * gain).tolist()
        return Estimate(max(0.0, gain - below), gain, min(error, gain + above))

    def _left_at(self, size: float) -> float:
        return float((size / self.sizes[-1]) ** -_EXPONENT)
