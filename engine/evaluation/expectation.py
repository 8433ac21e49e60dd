"""What a model remembers of its held-out scores, to judge a labelled file by."""

from dataclasses import dataclass

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.placements import auc_and_influences
from engine.base.schema import stored
from engine.base.settings import Metric, TaskKind
from engine.evaluation.metrics import Z_95, standard_error
from engine.evaluation.ranking import auc_at_mix, pairwise_aucs
from engine.evaluation.scores import ScoredTargets

# The errors are capped at a size that this share of them pass, and at least so many.
_CAPPED_SHARE, _FEWEST_CAPPED = 0.01, 10


@stored("lead_score")
@dataclass(frozen=True)
class LeadScore:
    """The lead measure on held-out rows, with its 95% interval, as Results gives them."""

    metric: Metric
    score: float
    interval: tuple[float, float]


@stored("expectation")
@dataclass(frozen=True, eq=False)
class Expectation:
    lead: LeadScore
    scored_rows: int
    # Ranking power is kept whatever the lead measure, since the base rate does not move it.
    auc: float
    auc_error: float
    # See `pairwise_aucs`.
    pair_aucs: Array
    # The training rows of each class, and how many rows count as one in a class's share.
    class_counts: Array
    design_effect: float

    def fits(self, n_classes: int) -> bool:
        shares = np.append(self.pair_aucs, [self.auc, self.auc_error])
        return bool(
            self.pair_aucs.shape == (n_classes, n_classes)
            and ((shares >= 0) & (shares <= 1)).all()
            and all(0 <= each < 1000 for each in (self.lead.score, *self.lead.interval))
            and self.class_counts.shape == (n_classes,)
            and self.class_counts.min() >= 0
            and 0 < self.scored_rows <= self.class_counts.sum()
            and self.design_effect >= 1
        )


def expect(
    oof_predictions: Array, targets: ScoredTargets, lead: LeadScore, class_counts: Array
) -> Expectation:
    truth, groups, sample_weight = targets.truth, targets.groups, targets.sample_weight
    pairs = pairwise_aucs(oof_predictions, truth, sample_weight)
    error = standard_error(auc_and_influences(oof_predictions, truth, sample_weight)[1], groups)
    counts = targets.class_counts(len(class_counts))
    auc, effect = 0.5, 1.0
    if np.count_nonzero(counts) > 1:
        auc = auc_at_mix(pairs, counts)
        offsets = (truth == counts.argmax()) - counts.max() / len(truth)
        actual = standard_error(weighting.times(offsets, sample_weight), groups)
        effect = max(1.0, (actual / _error_if_independent(offsets, targets)) ** 2)
    return Expectation(lead, len(truth), auc, error, pairs, class_counts, effect)


@stored("held_out_mean")
@dataclass(frozen=True)
class HeldOutMean:
    """A mean over the held-out rows, and its standard error, allowing for groups and periods."""

    mean: float
    error: float


@stored("number_expectation")
@dataclass(frozen=True)
class NumberExpectation:
    lead: LeadScore
    scored_rows: int
    # The mean of those rows' labels.
    mean: float
    rmse: float
    mae: float
    # The errors (prediction less label) and their sizes, after winsorising them at ±`cap`.
    cap: float
    capped_error: HeldOutMean
    capped_size: HeldOutMean
    # How many rows count as one, where the rows of a group or a period err alike.
    design_effect: float

    def fits(self, n_outputs: int) -> bool:
        sizes = self.rmse, self.mae, self.cap, self.capped_error.error, self.capped_size.error
        means = self.mean, self.capped_error.mean, self.capped_size.mean
        return bool(
            n_outputs == 1
            and self.lead.metric.task is TaskKind.NUMBER
            and np.isfinite([*sizes, *means, self.lead.score, *self.lead.interval]).all()
            and min(sizes) >= 0
            and 0 < self.scored_rows < 1 << 32
            and 1 <= self.design_effect < np.inf
        )


def expect_numbers(
    oof_predictions: Array, targets: ScoredTargets, lead: LeadScore
) -> NumberExpectation:
    errors = oof_predictions[:, 0] - targets.truth
    sizes = np.abs(errors)
    share = min(max(_CAPPED_SHARE, _FEWEST_CAPPED / len(errors)), 0.25)
    # Where nearly every row is predicted exactly, the quantile is 0 and would hide all errors.
    rmse = float(np.sqrt(targets.mean(errors**2)))
    cap = max(float(weighting.quantiles(sizes, 1 - share, targets.sample_weight)), rmse)
    capped_sizes = np.minimum(sizes, cap)
    size = _held_out_mean(capped_sizes, targets)
    if_independent = _error_if_independent(capped_sizes - size.mean, targets)
    return NumberExpectation(
        lead,
        len(errors),
        targets.mean(targets.truth),
        rmse,
        targets.mean(sizes),
        cap,
        _held_out_mean(errors.clip(-cap, cap), targets),
        size,
        max(1.0, (size.error / if_independent) ** 2) if if_independent else 1.0,
    )


def _error_if_independent(offsets: Array, targets: ScoredTargets) -> float:
    """Of a mean, were the rows a plain random sample. `offsets` are their values less that mean."""
    squared = offsets @ weighting.times(offsets, targets.sample_weight)
    return float(np.sqrt(squared)) / len(offsets)


def _held_out_mean(values: Array, targets: ScoredTargets) -> HeldOutMean:
    influences = weighting.mean_influences(values, targets.sample_weight)
    margin = Z_95 * standard_error(influences, targets.groups)
    _, margin = targets.cross_fit.widen((-margin, margin), 0.0, influences, (-np.inf, np.inf))
    return HeldOutMean(targets.mean(values), margin / Z_95)
