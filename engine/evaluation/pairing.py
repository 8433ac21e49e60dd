"""Two runs' scores, each as it was delivered, and a paired test if they scored the same rows."""

import math
from dataclasses import dataclass

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.evaluation.metrics import Z_95, standard_error
from engine.evaluation.scores import ScoredTargets


@dataclass(frozen=True, eq=False)
class RunScore:
    score: float
    interval: tuple[float, float]
    # (n_rows,) each: what a row adds to the score, and its group.
    influences: Array
    groups: Array | None

    @staticmethod
    def of(metric: Metric, outputs: Array, predicted: Array, targets: ScoredTargets) -> "RunScore":
        score = targets.score(metric, outputs, predicted)
        influences = targets.influences(metric, outputs, predicted)
        interval = targets.interval(metric, score, influences)
        return RunScore(score, interval, influences, targets.groups)


@dataclass(frozen=True)
class Difference:
    """The second score less the first, with its 95% interval and the chance of it by luck."""

    value: float
    interval: tuple[float, float]
    p_value: float

    @staticmethod
    def of(first: RunScore, second: RunScore) -> "Difference":
        """Of the same rows in the same order. Where the groups differ, the more cautious count."""
        value, influences = second.score - first.score, second.influences - first.influences
        error = max(standard_error(influences, each.groups) for each in (first, second))
        p_value = math.erfc(abs(value) / error / math.sqrt(2)) if error else float(not value)
        return Difference(value, (value - Z_95 * error, value + Z_95 * error), p_value)
