"""From probabilities to a predicted class, in the way that suits the chosen metric."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, cross_count, spread
from engine.base.settings import Policy
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import confusion, f1

_BALANCING_POWERS = np.linspace(0, 1, 11)
_EXPECTED_ROWS = 2000
_F1_THRESHOLDS = np.linspace(0.5, 0.02, 25)
# The steps of the threshold slider; finer near the ends, where rare classes need them.
_FINE = np.arange(1, 20) / 1000
THRESHOLDS = np.concatenate([_FINE, np.arange(4, 197) / 200, 1 - _FINE[::-1]]).round(3)


def decide(probabilities: Array, class_weights: Array) -> Array:
    predicted: Array = (probabilities * class_weights).argmax(axis=1)
    return predicted


def _decide_by_fold(probabilities: Array, weights: Sequence[Array], cross_fit: CrossFit) -> Array:
    return cross_fit.predict(weights, lambda own, rows: decide(probabilities[rows], own))


def _expected_labels(probabilities: Array, rows: Array, sample_weight: Array | None) -> Array:
    """(n_classes, len(rows))"""
    return weighting.times(probabilities[rows].T, weighting.take(sample_weight, rows))


def _balancing_weights(
    probabilities: Array, labels: Array, cross_fit: CrossFit, sample_weight: Array | None
) -> tuple[Array, list[Array]]:
    """The inverse of each class's share: for new rows, and for each fold."""

    one_row = 1 if sample_weight is None else sample_weight.min()

    def inverse(sizes: Array) -> Array:
        weights: Array = sizes.sum() / np.maximum(sizes, one_row)
        return weights

    def of_labels(rows: Array | slice) -> Array:
        own = weighting.take(sample_weight, rows)
        return inverse(np.bincount(labels[rows], own, probabilities.shape[1]))

    # With no labels to go by, the first fold takes the class sizes that its probabilities expect.
    first = cross_fit.splits[0][1]
    expected = inverse(_expected_labels(probabilities, first, sample_weight).sum(axis=1))
    return of_labels(slice(None)), cross_fit.summarise(of_labels, default=expected)


def fit_balanced(
    probabilities: Array, labels: Array, cross_fit: CrossFit, sample_weight: Array | None = None
) -> tuple[Array, Array]:
    """Class weights under which all classes count alike, and the cross-fitted predictions."""
    weights, of_folds = _balancing_weights(probabilities, labels, cross_fit, sample_weight)
    return weights, _decide_by_fold(probabilities, of_folds, cross_fit)


def fit_f1(
    probabilities: Array,
    labels: Array,
    cross_fit: CrossFit,
    positive: int | None,
    sample_weight: Array | None = None,
) -> tuple[Array, Array]:
    """The class weights that give the best F1, and the cross-fitted predictions."""
    n_classes = probabilities.shape[1]
    # The weights to try, (n_candidates, n_classes): for new rows, and for each fold.
    if positive is None:
        balancing, of_folds = _balancing_weights(probabilities, labels, cross_fit, sample_weight)
        final, *candidates = (each ** _BALANCING_POWERS[:, None] for each in (balancing, *of_folds))
    else:
        # The best threshold for F1 is half the best F1, so it is never above one half.
        final = np.array([weights_at(threshold, positive) for threshold in _F1_THRESHOLDS])
        candidates = [final] * len(cross_fit.splits)

    def confusions(rows: Array, tried: Array) -> list[Array]:
        truth, own = labels[rows], probabilities[rows]
        # Not rescaled, since the folds' matrices are added up.
        counts = None if sample_weight is None else sample_weight[rows]
        return [confusion(truth, decide(own, weights), n_classes, counts) for weights in tried]

    def best(per_candidate: Iterable[Array]) -> int:
        return int(np.argmax([f1(matrix, positive) for matrix in per_candidate]))

    # (n_folds, n_candidates, n_classes, n_classes)
    matrices = np.array(
        [confusions(rows, own) for (_, rows), own in zip(cross_fit.splits, candidates, strict=True)]
    )
    # With no labels to go by, the first fold takes the mistakes that its probabilities expect.
    first = cross_fit.splits[0][1]
    first = first[spread(len(first), _EXPECTED_ROWS)]
    shares, seen = _expected_labels(probabilities, first, sample_weight), probabilities[first]
    expected = best(shares @ np.eye(n_classes)[decide(seen, each)] for each in candidates[0])
    choices = cross_fit.over_folds.fit(lambda folds: best(matrices[folds].sum(axis=0)), expected)
    chosen = [own[choice] for own, choice in zip(candidates, choices, strict=True)]
    return final[best(matrices.sum(axis=0))], _decide_by_fold(probabilities, chosen, cross_fit)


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
    positives: float
    rows: int

    @staticmethod
    def of(
        probabilities: Array, labels: Array, positive: int, sample_weight: Array | None = None
    ) -> "Sweep":
        # The first threshold that each row does not exceed.
        steps = THRESHOLDS.searchsorted(probabilities[:, positive])
        counts = cross_count(labels == positive, 2, steps, len(THRESHOLDS) + 1, sample_weight)
        outside, inside = counts.cumsum(axis=1)
        return Sweep(inside[:-1], outside[-1] - outside[:-1], inside[-1].item(), len(labels))

    def costs(self, policy: Policy) -> Array:
        costs: Array = self.misses * policy.miss_cost + self.alarms * policy.alarm_cost
        return costs

    def cheapest(self, policy: Policy) -> float:
        """Of equally cheap thresholds, the nearest to the one that true probabilities call for."""
        costs = self.costs(policy)
        # Weights are rounded, so equal weighted counts differ by more than whole ones.
        tolerance = 1e-12 if self.misses.dtype.kind == "i" else 1e-7
        tied = THRESHOLDS[np.isclose(costs, costs.min(), rtol=tolerance, atol=0)]
        return float(tied[np.abs(tied - _bayes_threshold(policy)).argmin()])


def _bayes_threshold(policy: Policy) -> float:
    """The cheapest threshold if the probabilities are true (Elkan, 2001)."""
    return policy.alarm_cost / (policy.alarm_cost + policy.miss_cost)


def fit_policy(
    policy: Policy,
    probabilities: Array,
    labels: Array,
    cross_fit: CrossFit,
    positive: int,
    sample_weight: Array | None = None,
) -> tuple[Array, Array]:
    """Class weights for the user's threshold or costs, and the cross-fitted predictions."""
    if policy.threshold is not None:
        weights = weights_at(policy.threshold, positive)
        return weights, decide(probabilities, weights)

    def cheapest(rows: Array | slice) -> Array:
        sweep = Sweep.of(
            probabilities[rows], labels[rows], positive, weighting.take(sample_weight, rows)
        )
        return weights_at(sweep.cheapest(policy), positive)

    of_folds = cross_fit.fit(cheapest, default=weights_at(_bayes_threshold(policy), positive))
    return cheapest(slice(None)), _decide_by_fold(probabilities, of_folds, cross_fit)


def confidence(probabilities: Array, class_weights: Array) -> Array:
    """The predicted class's share once the weights are applied: least at the threshold."""
    weighted = probabilities * class_weights
    shares: Array = weighted.max(axis=1) / weighted.sum(axis=1)
    return shares
