"""From probabilities to a predicted class, in the way that suits the chosen metric."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric, Policy
from engine.evaluation.metrics import confusion, decision_score

_RARITY_POWERS = np.linspace(0, 1, 11)
_F1_THRESHOLDS = np.linspace(0.5, 0.02, 25)
# The steps of the threshold slider; finer near the ends, where rare classes need them.
_FINE = np.arange(1, 20) / 1000
THRESHOLDS = np.concatenate([_FINE, np.arange(4, 197) / 200, 1 - _FINE[::-1]]).round(3)


def decide(probabilities: Array, class_weights: Array) -> Array:
    predicted: Array = (probabilities * class_weights).argmax(axis=1)
    return predicted


def fit_decision(
    metric: Metric, probabilities: Array, labels: Array, folds: Array, positive: int | None
) -> tuple[Array, Array]:
    """Class weights for new rows, and each row's prediction by weights set on other folds."""
    n_classes = probabilities.shape[1]
    rarity = len(labels) / np.maximum(np.bincount(labels, minlength=n_classes), 1)
    if metric is not Metric.F1:
        weights = rarity if metric is Metric.BALANCED_ACCURACY else np.ones(n_classes)
        return weights, decide(probabilities, weights)
    if positive is None:
        candidates = rarity ** _RARITY_POWERS[:, None]
    else:
        # The best threshold for F1 is half the best F1, so it is never above one half.
        candidates = np.array([weights_at(threshold, positive) for threshold in _F1_THRESHOLDS])
    parts = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    matrices = np.array(
        [
            [confusion(labels[rows], decide(part, weights), n_classes) for weights in candidates]
            for rows, part in ((rows, probabilities[rows]) for rows in parts)
        ]
    )

    def best(per_candidate: Array) -> Array:
        scores = [decision_score(metric, m, positive) if m.any() else 0 for m in per_candidate]
        chosen: Array = candidates[np.argmax(scores)]
        return chosen

    total = matrices.sum(axis=0)
    predicted = np.empty(len(labels), dtype=np.int64)
    for rows, own in zip(parts, matrices, strict=True):
        predicted[rows] = decide(probabilities[rows], best(total - own))
    return best(total), predicted


def weights_at(threshold: float, positive: int) -> Array:
    """The class weights under which a row is positive above this probability."""
    weights = np.ones(2)
    weights[positive] = (1 - threshold) / threshold
    return weights


def threshold_of(class_weights: Array, positive: int) -> float:
    return float(class_weights[1 - positive] / class_weights.sum())


@dataclass(frozen=True, eq=False)
class Sweep:
    """The mistakes that each of `THRESHOLDS` makes."""

    misses: Array
    alarms: Array
    positives: int
    rows: int

    @staticmethod
    def of(probabilities: Array, labels: Array, positive: int) -> "Sweep":
        chances = probabilities[:, positive]
        inside, outside = np.sort(chances[labels == positive]), np.sort(chances[labels != positive])
        alarms = len(outside) - outside.searchsorted(THRESHOLDS, "right")
        return Sweep(inside.searchsorted(THRESHOLDS, "right"), alarms, len(inside), len(labels))

    def costs(self, policy: Policy) -> Array:
        costs: Array = self.misses * policy.miss_cost + self.alarms * policy.alarm_cost
        return costs

    def cheapest(self, policy: Policy) -> float:
        """Of equally cheap thresholds, the nearest to the one that true probabilities call for."""
        costs = self.costs(policy)
        tied = THRESHOLDS[np.isclose(costs, costs.min(), rtol=1e-12, atol=0)]
        ideal = policy.alarm_cost / (policy.alarm_cost + policy.miss_cost)
        return float(tied[np.abs(tied - ideal).argmin()])


def fit_policy(
    policy: Policy, probabilities: Array, labels: Array, folds: Array, positive: int
) -> tuple[Array, Array]:
    """As `fit_decision`, for the user's own threshold or the cheapest at the user's costs."""

    def weights_from(rows: Array | slice) -> Array:
        if policy.threshold is not None:
            return weights_at(policy.threshold, positive)
        sweep = Sweep.of(probabilities[rows], labels[rows], positive)
        return weights_at(sweep.cheapest(policy), positive)

    predicted = np.empty(len(labels), dtype=np.int64)
    for fold in np.unique(folds):
        own = folds == fold
        predicted[own] = decide(probabilities[own], weights_from(~own))
    return weights_from(slice(None)), predicted


def confidence(probabilities: Array, class_weights: Array) -> Array:
    """The predicted class's share once the weights are applied: least at the threshold."""
    weighted = probabilities * class_weights
    shares: Array = weighted.max(axis=1) / weighted.sum(axis=1)
    return shares
