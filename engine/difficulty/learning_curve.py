"""How the quick models' score grows with the rows, and what more rows would add."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric, TaskKind
from engine.difficulty.quick_models import QuickPredictions
from engine.evaluation.metrics import Z_95, standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets

# The error is taken to fall as floor + excess × rows^-exponent. Three noisy points cannot settle
# the exponent too, so it is fixed. For a number it is the squared error, in which noise and excess
# add up, that falls so.
_EXPONENTS = {TaskKind.CLASSES: 0.4, TaskKind.NUMBER: 0.8}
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


def power_of(metric: Metric) -> int:
    """The power that turns an error in the target's units into a squared one; 1 for any other."""
    return 2 if metric in (Metric.RMSE, Metric.MAE) else 1


def error_of(metric: Metric, predictions: Array, targets: ScoredTargets) -> tuple[float, Array]:
    """The error as Results would measure it, and the score's influences, (n_scored,)."""
    scored = metric, predictions, targets.fit_decision(metric, predictions)[1]
    return as_error(metric, targets.score(*scored)), targets.influences(*scored)


@dataclass(frozen=True)
class LearningCurve:
    """Sizes are multiples of the table's own, so 2 stands for twice its rows."""

    metric: Metric
    # Ascending, with the blend's error at each and that error's standard error.
    sizes: tuple[float, ...]
    errors: tuple[float, ...]
    standard_errors: tuple[float, ...]
    # How much of the last error endless rows would remove, and the standard error of that. Both
    # are of the error raised to `power_of(metric)`.
    excess: float
    excess_error: float

    @staticmethod
    def of(quick: QuickPredictions, metric: Metric) -> "LearningCurve":
        found = [error_of(metric, blend, quick.targets) for blend in quick.blends]
        errors, influences = (np.array(each) for each in zip(*found, strict=True))
        # (n_steps,): each step's fall in error, times its factor, estimates the excess.
        lengths = -np.diff((np.array(quick.shares) / quick.shares[-1]) ** -_EXPONENTS[metric.task])
        weights = _EARLIER_WEIGHT ** np.arange(len(lengths))[::-1]
        factors = weights / weights.sum() / lengths
        groups, power = quick.targets.groups, power_of(metric)
        # Relative to the last error, or the standard error of large amounts would overflow.
        unit = errors[-1] or 1.0
        slopes = power * (errors[:, None] / unit) ** (power - 1)
        spread = standard_error(factors @ np.diff(slopes * influences, axis=0), groups)
        return LearningCurve(
            metric,
            quick.shares,
            tuple(errors.tolist()),
            tuple(standard_error(each, groups) for each in influences),
            float(np.clip(-factors @ np.diff(errors**power), 0, errors[-1] ** power)),
            float(spread * unit ** (power - 1)),
        )

    @property
    def has_slope(self) -> bool:
        """False for a table too small to be cut down."""
        return len(self.sizes) > 1

    def error_at(self, size: float) -> float:
        power = power_of(self.metric)
        raised = self.errors[-1] ** power - self.excess * (1 - self._left_at(size))
        return float(max(0.0, raised) ** (1 / power))

    @property
    def removable_share(self) -> float:
        """How much of the error at the table's own size endless rows would remove."""
        raised = self.error_at(1) ** power_of(self.metric)
        return self.excess * self._left_at(1) / raised if raised else 0.0

    def gain_at(self, size: float) -> Estimate:
        """How much less the error would be at this size than it is with the table's own rows."""
        removed = self._left_at(1) - self._left_at(size)
        error, power = self.error_at(1), power_of(self.metric)
        gain, slope = error - self.error_at(size), power * error ** (power - 1) or 1
        doubts = Z_95 * self.excess_error * removed, _ERROR_DOUBT * error**power * np.log2(size)
        noise = np.hypot(*doubts) / slope
        below, above = np.hypot(noise, _GAIN_DOUBTS * gain).tolist()
        return Estimate(max(0.0, gain - below), gain, min(error, gain + above))

    def _left_at(self, size: float) -> float:
        return float((size / self.sizes[-1]) ** -_EXPONENTS[self.metric.task])
