"""Everything that is said about one model's held-out predictions."""

from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.base.settings import Metric, Policy
from engine.evaluation import metrics
from engine.evaluation.decision import fit_decision, fit_policy


@stored("answers")
@dataclass(frozen=True, eq=False)
class Answers:
    """The scored rows' labels, folds and units, against which every model is marked."""

    truth: Array
    folds: Array
    units: Array | None = None
    positive: int | None = None


@stored("scores")
@dataclass(frozen=True, eq=False)
class Scores:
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


def assess(
    held_out: Array, answers: Answers, metric: Metric, policy: Policy | None = None
) -> Scores:
    """`held_out` has a row of probabilities for each of the scored rows."""
    truth, folds, positive = answers.truth, answers.folds, answers.positive
    if policy and policy.sets_threshold and positive is not None:
        weights, predicted = fit_policy(policy, held_out, truth, folds, positive)
    else:
        weights, predicted = fit_decision(metric, held_out, truth, folds, positive)
    correct = predicted == truth
    return Scores(
        metric,
        metrics.score(metric, held_out, predicted, truth, positive),
        float(correct.mean()),
        metrics.accuracy_interval(correct, answers.units),
        metrics.log_loss(held_out, truth),
        float(np.bincount(truth).max() / len(truth)),
        metrics.confusion(truth, predicted, held_out.shape[1]),
        weights,
        predicted.astype(np.int32),
    )
