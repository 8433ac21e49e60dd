"""Everything that is said about one model's held-out predictions."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.base.settings import Metric, Policy, TaskKind
from engine.evaluation import metrics
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.decision import fit_policy
from engine.evaluation.scorers import SCORERS


@stored("answers", groups="units")
@dataclass(frozen=True, eq=False)
class ScoredTargets:
    """The scored rows' labels, folds and groups, each of shape (n_scored,)."""

    truth: Array
    folds: Array
    groups: Array | None = None
    positive: int | None = None
    in_time_order: bool = False

    @cached_property
    def cross_fit(self) -> CrossFit:
        return CrossFit(self.folds, self.in_time_order)

    def take(self, rows: Array) -> "ScoredTargets":
        groups = None if self.groups is None else self.groups[rows]
        return replace(self, truth=self.truth[rows], folds=self.folds[rows], groups=groups)


@stored("scores")
@dataclass(frozen=True, eq=False)
class ClassificationScores:
    metric: Metric
    score: float
    accuracy: float
    accuracy_interval: tuple[float, float]
    log_loss: float
    # What always naming the largest class gets on the same rows.
    baseline_accuracy: float
    confusion: Array
    # Multiplied into new rows' probabilities before the largest is taken.
    class_weights: Array
    # Each scored row's class, by a rule that was set without its fold.
    predicted: Array = field(default_factory=lambda: np.empty(0, dtype=np.int32))


@stored("regression_scores")
@dataclass(frozen=True)
class RegressionScores:
    metric: Metric
    score: float
    rmse: float
    mae: float
    r2: float
    # What always guessing the mean, and the median, gets on the same rows.
    baseline_rmse: float
    baseline_mae: float


Scores: TypeAlias = ClassificationScores | RegressionScores


def assess(oof_predictions: Array, targets: ScoredTargets, metric: Metric) -> Scores:
    """`oof_predictions` are (n_scored, n_outputs)."""
    if metric.task is TaskKind.NUMBER:
        return assess_numbers(oof_predictions, targets, metric)
    return assess_classes(oof_predictions, targets, metric)


def assess_numbers(
    oof_predictions: Array, targets: ScoredTargets, metric: Metric
) -> RegressionScores:
    truth, aims = targets.truth, (metric, Metric.RMSE, Metric.MAE, Metric.R2)
    scores = (SCORERS[m].score(oof_predictions, oof_predictions[:, 0], truth, None) for m in aims)
    baselines = (SCORERS[m].best_guess(truth, 1, None)[0] for m in (Metric.RMSE, Metric.MAE))
    return RegressionScores(metric, *scores, *baselines)


def assess_classes(
    oof_predictions: Array, targets: ScoredTargets, metric: Metric, policy: Policy | None = None
) -> ClassificationScores:
    truth, cross_fit, positive = targets.truth, targets.cross_fit, targets.positive
    if policy and policy.sets_threshold and positive is not None:
        decision = fit_policy(policy, oof_predictions, truth, cross_fit, positive)
    else:
        decision = SCORERS[metric].fit_decision(oof_predictions, truth, cross_fit, positive)
    return assess_decision(oof_predictions, targets, metric, *decision)


def assess_decision(
    oof_predictions: Array, targets: ScoredTargets, metric: Metric, weights: Array, predicted: Array
) -> ClassificationScores:
    """Of the class weights for new rows, and the cross-fitted classes."""
    truth, cross_fit, positive = targets.truth, targets.cross_fit, targets.positive
    scorer = SCORERS[metric]
    correct = predicted == truth
    return ClassificationScores(
        metric,
        scorer.score(oof_predictions, predicted, truth, positive),
        float(correct.mean()),
        cross_fit.widen(
            metrics.accuracy_interval(correct, targets.groups), correct.mean(), correct
        ),
        metrics.log_loss(oof_predictions, truth),
        float(np.bincount(truth).max() / len(truth)),
        metrics.confusion(truth, predicted, oof_predictions.shape[1]),
        weights,
        predicted.astype(np.int32),
    )
