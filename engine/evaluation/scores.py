"""Everything that is said about one model's held-out predictions."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Array
from engine.evaluation import metrics
from engine.evaluation.decision import fit_decision
from engine.evaluation.folds import FoldPlan
from engine.settings import Metric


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


def assess(
    held_out: Array, labels: Array, plan: FoldPlan, metric: Metric, positive: int | None
) -> Scores:
    """`held_out` has a row of probabilities for each of the plan's scored rows."""
    rows = plan.scored
    truth = labels[rows]
    weights, predicted = fit_decision(metric, held_out, truth, plan.fold_of_row[rows], positive)
    correct = predicted == truth
    return Scores(
        metric,
        metrics.score(metric, held_out, predicted, truth, positive),
        float(correct.mean()),
        metrics.accuracy_interval(correct, None if plan.units is None else plan.units[rows]),
        metrics.log_loss(held_out, truth),
        float(np.bincount(truth).max() / len(truth)),
        metrics.confusion(truth, predicted, held_out.shape[1]),
        weights,
    )
