"""Everything that is said about one model's held-out predictions."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from engine.base import weighting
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
    """The scored rows' labels, folds, groups and weights, each of shape (n_scored,)."""

    truth: Array
    folds: Array
    groups: Array | None = None
    positive: int | None = None
    in_time_order: bool = False
    # See `engine.base.weighting`. Every method below allows for it.
    sample_weight: Array | None = None

    @cached_property
    def cross_fit(self) -> CrossFit:
        return CrossFit(self.folds, self.in_time_order)

    def take(self, rows: Array) -> "ScoredTargets":
        groups = None if self.groups is None else self.groups[rows]
        own = weighting.take(self.sample_weight, rows)
        return replace(
            self, truth=self.truth[rows], folds=self.folds[rows], groups=groups, sample_weight=own
        )

    def has_same_rows(self, other: "ScoredTargets") -> bool:
        """With the same labels and weights, in the same order."""
        own, theirs = (
            weighting.times(np.ones(len(each.truth)), each.sample_weight) for each in (self, other)
        )
        return np.array_equal(self.truth, other.truth) and np.array_equal(own, theirs)

    @property
    def effective_rows(self) -> float:
        return weighting.effective_rows(len(self.truth), self.sample_weight)

    def mean(self, values: Array) -> float:
        return weighting.mean(values, self.sample_weight)

    def class_counts(self, n_classes: int = 0) -> Array:
        return np.bincount(self.truth, self.sample_weight, n_classes)

    def confusion(self, predicted: Array, n_classes: int) -> Array:
        return metrics.confusion(self.truth, predicted, n_classes, self.sample_weight)

    def fit_decision(self, metric: Metric, outputs: Array) -> tuple[Array, Array]:
        return SCORERS[metric].fit_decision(
            outputs, self.truth, self.cross_fit, self.positive, self.sample_weight
        )

    def score(self, metric: Metric, outputs: Array, predicted: Array) -> float:
        given = outputs, predicted, self.truth, self.positive, self.sample_weight
        return SCORERS[metric].score(*given)

    def influences(self, metric: Metric, outputs: Array, predicted: Array) -> Array:
        given = outputs, predicted, self.truth, self.positive, self.sample_weight
        return SCORERS[metric].influences(*given)

    def guess(self, metric: Metric, n_outputs: int) -> tuple[Array, Array]:
        return SCORERS[metric].guess(self.truth, n_outputs, self.sample_weight)

    def best_guess(self, metric: Metric, n_outputs: int) -> tuple[float, Array]:
        return SCORERS[metric].best_guess(self.truth, n_outputs, self.positive, self.sample_weight)

    def interval(self, metric: Metric, score: float, influences: Array) -> tuple[float, float]:
        """The score's 95% interval, which allows for groups and for time."""
        scorer = SCORERS[metric]
        interval = scorer.interval(score, influences, self.groups, self.sample_weight)
        return self.cross_fit.widen(interval, score, influences, scorer.bounds)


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
    # With weights, its counts are weighted.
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
    aims = metric, Metric.RMSE, Metric.MAE, Metric.R2
    scores = (targets.score(m, oof_predictions, oof_predictions[:, 0]) for m in aims)
    baselines = (targets.best_guess(m, 1)[0] for m in (Metric.RMSE, Metric.MAE))
    return RegressionScores(metric, *scores, *baselines)


def assess_classes(
    oof_predictions: Array, targets: ScoredTargets, metric: Metric, policy: Policy | None = None
) -> ClassificationScores:
    truth, cross_fit, positive = targets.truth, targets.cross_fit, targets.positive
    if policy and policy.sets_threshold and positive is not None:
        decision = fit_policy(
            policy, oof_predictions, truth, cross_fit, positive, targets.sample_weight
        )
    else:
        decision = targets.fit_decision(metric, oof_predictions)
    return assess_decision(oof_predictions, targets, metric, *decision)


def assess_decision(
    oof_predictions: Array, targets: ScoredTargets, metric: Metric, weights: Array, predicted: Array
) -> ClassificationScores:
    """Of the class weights for new rows, and the cross-fitted classes."""
    truth, sample_weight = targets.truth, targets.sample_weight
    correct = predicted == truth
    accuracy = targets.mean(correct)
    interval = metrics.accuracy_interval(correct, targets.groups, sample_weight)
    influences = weighting.mean_influences(correct, sample_weight)
    return ClassificationScores(
        metric,
        targets.score(metric, oof_predictions, predicted),
        accuracy,
        targets.cross_fit.widen(interval, accuracy, influences),
        metrics.log_loss(oof_predictions, truth, sample_weight),
        float(targets.class_counts().max() / len(truth)),
        targets.confusion(predicted, oof_predictions.shape[1]),
        weights,
        predicted.astype(np.int32),
    )
