"""Scores of held-out rows with their 95% intervals, which allow for groups and for time."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.placements import level_placements
from engine.base.settings import Metric
from engine.evaluation.gains import Ranking
from engine.evaluation.metrics import Z_95, standard_error, student_margin
from engine.evaluation.scores import ScoredTargets

# KS is the widest of many gaps, so luck raises it more than it lowers it. This is Kolmogorov's
# one-sided 2.5% point, 1.358, in standard errors of the gap at the median.
_KS_DEVIATIONS_DOWN = 2.716


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float]


def score_estimate(
    metric: Metric, score: float, influences: Array, targets: ScoredTargets
) -> Estimate:
    return Estimate(score, targets.interval(metric, score, influences))


def plain_estimate(
    value: float,
    influences: Array,
    targets: ScoredTargets,
    bounds: tuple[float, float] = (-np.inf, np.inf),
) -> Estimate:
    """With an interval that reaches as far up as down, within the bounds."""
    margin = student_margin(influences, targets.groups)
    interval = max(bounds[0], value - margin), min(bounds[1], value + margin)
    return Estimate(value, targets.cross_fit.widen(interval, value, influences, bounds))


@dataclass(frozen=True, eq=False)
class Separation:
    """How far scores set positives apart from negatives. Influences have shape (n_rows,)."""

    auc: float
    auc_influences: Array
    # Kolmogorov and Smirnov's: the widest gap between the two sides' cumulative shares.
    ks: float
    ks_influences: Array
    # The largest variance of the gap among the cuts that, with other luck, would have been best.
    ks_variance: float

    @staticmethod
    def of(ranking: Ranking, is_positive: Array) -> "Separation":
        """There must be both positives and negatives."""
        hits = ranking.running(is_positive)
        alarms = ranking.running(~is_positive)
        counts = np.array([alarms[-1], hits[-1]])
        side = is_positive.astype(np.intp)
        sample_weight = ranking.sample_weight
        weights = weighting.times((len(side) / counts)[side], sample_weight)
        of_sides = [weighting.take(sample_weight, own) for own in (~is_positive, is_positive)]
        sizes = np.array(list(map(weighting.effective_rows, np.bincount(side), of_sides)))
        of_negatives, of_positives = (
            ranking.by_row(each[::-1])
            for each in level_placements(np.diff(alarms)[::-1], np.diff(hits)[::-1])
        )
        auc = weighting.mean(of_positives[is_positive], of_sides[1])
        placements = np.where(is_positive, of_positives, of_negatives)
        gaps = hits / hits[-1] - alarms / alarms[-1]
        cut = int(np.abs(gaps).argmax())
        above = np.array([alarms[cut], hits[cut]])
        is_above = ranking.by_row(np.arange(len(ranking.levels)) < cut)
        signs = np.sign(gaps[cut]) * (2 * side - 1)
        # Agresti and Caffo's: one row is added on each side of the cut.
        is_near = np.abs(gaps) >= abs(gaps[cut]) - np.sqrt(np.sum(1 / sizes)) / 2
        near = np.column_stack([alarms[is_near], hits[is_near]]) * (sizes / counts)
        shares = (near + 1) / (sizes + 2)
        return Separation(
            auc,
            weights * (placements - auc),
            float(abs(gaps[cut])),
            signs * weights * (is_above - (above / counts)[side]),
            float((shares * (1 - shares) @ (1 / (sizes + 2))).max()),
        )

    def plus(self, other: "Separation") -> "Separation":
        return Separation(**{key: own + vars(other)[key] for key, own in vars(self).items()})

    def over(self, count: int) -> "Separation":
        """The mean of `count` that were added up."""
        means = {key: own / count for key, own in vars(self).items()}
        return replace(Separation(**means), ks_variance=self.ks_variance / count**2)

    def estimates(self, targets: ScoredTargets) -> dict[str, Estimate]:
        auc = score_estimate(Metric.AUC, self.auc, self.auc_influences, targets)
        low, high = auc.interval
        error = max(standard_error(self.ks_influences, targets.groups), self.ks_variance**0.5)
        interval = max(0, self.ks - _KS_DEVIATIONS_DOWN * error), min(1, self.ks + Z_95 * error)
        return {
            "auc": auc,
            "gini": Estimate(2 * auc.value - 1, (2 * low - 1, 2 * high - 1)),
            "ks": Estimate(self.ks, targets.cross_fit.widen(interval, self.ks, self.ks_influences)),
        }
