"""From probabilities to a predicted class, in the way that suits the chosen metric."""

import numpy as np

from engine.arrays import Array
from engine.evaluation.metrics import confusion, decision_score
from engine.settings import Metric

_RARITY_POWERS = np.linspace(0, 1, 11)
_THRESHOLDS = np.linspace(0.5, 0.02, 25)


def decide(probabilities: Array, class_weights: Array) -> Array:
    predicted: Array = (probabilities * class_weights).argmax(axis=1)
    return predicted


def fit_decision(
    metric: Metric, probabilities: Array, labels: Array, folds: Array, positive: int | None
) -> tuple[Array, Array]:
    """Class weights for new rows, and each row's prediction by weights set on other folds."""
    classes = probabilities.shape[1]
    rarity = len(labels) / np.maximum(np.bincount(labels, minlength=classes), 1)
    if metric is not Metric.F1:
        weights = rarity if metric is Metric.BALANCED_ACCURACY else np.ones(classes)
        return weights, decide(probabilities, weights)
    if positive is None:
        candidates = rarity ** _RARITY_POWERS[:, None]
    else:
        # The best threshold for F1 is half the best F1, so it is never above one half.
        candidates = np.ones((len(_THRESHOLDS), 2))
        candidates[:, positive] = (1 - _THRESHOLDS) / _THRESHOLDS
    parts = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    matrices = np.array(
        [
            [confusion(labels[rows], decide(part, weights), classes) for weights in candidates]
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
