"""Combining members: greedy weights, a temperature, and a stacking layer where it helps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, softmax, spread
from engine.base.schema import stored
from engine.evaluation.calibration import fit_factors, fit_power
from engine.evaluation.chance import shows_signal
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import logs_of, truth_probabilities
from engine.learners.bagging import Bag
from engine.learners.products import weighted_sum

GREEDY_STEPS = 25
# Fewer rows than this cannot tell how much stacking helps, and half is the best bet.
STACK_CHOICE_ROWS = 1000
_LEADERS = 4
_WEIGHING_ROWS = 12_000
_CALIBRATION_CELLS = 100_000
_STACK_SHARES = (0.0, 0.5, 1.0)


@stored("blend")
@dataclass(frozen=True, eq=False)
class Blend:
    weights: Array
    # The power to which the weighted mean is raised: the inverse of a temperature.
    sharpness: float
    # The stacking layer is a logistic model over the members' log-probabilities.
    stack: Array
    stack_share: float

    def mean(self, member_predictions: Array) -> Array:
        weighted = weighted_sum(self.weights, member_predictions)
        return softmax(self.sharpness * logs_of(weighted))

    def stacked(self, member_predictions: Array) -> Array:
        return softmax(weighted_sum(self.stack, logs_of(member_predictions)))

    def combine(self, member_predictions: Array) -> Array:
        """`member_predictions` is members × rows × classes."""
        mean = self.mean(member_predictions)
        if not self.stack_share:
            return mean
        mean += self.stack_share * (self.stacked(member_predictions) - mean)
        return mean


@stored("ensemble")
@dataclass(frozen=True, eq=False)
class Ensemble:
    bags: tuple[Bag, ...]
    blend: Blend

    def probabilities(self, matrix: Array) -> Array:
        return self.blend.combine(np.stack([bag.probabilities(matrix) for bag in self.bags]))

    def check(self, width: int, n_classes: int) -> None:
        for bag in self.bags:
            bag.check(width, n_classes)


@dataclass(frozen=True, eq=False)
class Weighing:
    """The members chosen on all rows, their blend, and cross-fitted probabilities."""

    chosen: Array
    blend: Blend
    oof_predictions: Array


def greedy_weights(truths: Array) -> Array:
    """Add, again and again, the member that lowers the mean's log loss most (Caruana, 2004).

    `truths` is members × rows: each member's probability of each row's label.
    """
    picks = np.zeros(len(truths))
    total = np.zeros(truths.shape[1], dtype=np.float32)
    scratch = np.empty_like(truths)
    for step in range(1, GREEDY_STEPS + 1):
        np.log(np.add(truths, total, out=scratch), out=scratch)
        # A small price on the squared weights spreads them when the rows are too few to choose.
        best = (scratch.sum(axis=1) - 2 * (2 * picks + 1) / step**2).argmax()
        picks[best] += 1
        total += truths[best]
    return picks / GREEDY_STEPS


def _even(members: Array) -> tuple[Array, Blend]:
    even = np.full(len(members), 1 / len(members))
    return members, Blend(even, 1.0, even, 0.0)


def weigh(member_predictions: Sequence[Array], labels: Array, cross_fit: CrossFit) -> Weighing:
    """Each member's predictions are (n_rows, n_classes). The first member is the baseline."""
    everyone = np.arange(len(member_predictions))
    truths = np.stack([truth_probabilities(opinion, labels) for opinion in member_predictions])
    n_classes = member_predictions[0].shape[1]

    def gather(chosen: Array, rows: Array) -> Array:
        return np.stack([member_predictions[member][rows] for member in chosen])

    def fit(rows: Array) -> tuple[Array, Blend]:
        judged = rows[spread(len(rows), _WEIGHING_ROWS)]
        seen_truths = truths.take(judged, axis=1)
        leaders = np.argsort(-np.log(seen_truths).sum(axis=1), kind="stable")[:_LEADERS]
        if not any(shows_signal(member_predictions[at][judged], labels[judged]) for at in leaders):
            return _even(everyone)
        weights = greedy_weights(seen_truths)
        chosen = np.flatnonzero(weights)
        weights = weights[chosen]
        some = rows[spread(len(rows), max(1000, _CALIBRATION_CELLS // n_classes))]
        seen = np.ascontiguousarray(gather(chosen, some).transpose(0, 2, 1))
        sharpness = fit_power(
            logs_of(np.tensordot(weights.astype(np.float32), seen, 1)), labels[some]
        )
        stack = fit_factors(logs_of(seen), labels[some], weights, np.full(len(chosen), 6.0))
        return chosen, Blend(weights, sharpness, stack, 0.0)

    # A fold with nothing to learn from takes the plain mean, which the baseline would only blur.
    blends = cross_fit.fit(fit, default=_even(everyone[1:] if len(everyone) > 1 else everyone))

    def mean_and_stack(fitted: tuple[Array, Blend], rows: Array) -> Array:
        chosen, blend = fitted
        unseen = gather(chosen, rows)
        return np.stack([blend.mean(unseen), blend.stacked(unseen)], axis=1)

    means, stacks = cross_fit.predict(blends, mean_and_stack).transpose(1, 0, 2)
    shares = np.array(_STACK_SHARES if len(labels) >= STACK_CHOICE_ROWS else [0.5])
    of_mean, of_stack = truth_probabilities(means, labels), truth_probabilities(stacks, labels)
    row_losses = -np.log(np.outer(1 - shares, of_mean) + np.outer(shares, of_stack))
    # (n_folds, n_shares)
    losses = np.array([row_losses[:, rows].sum(axis=1) for _, rows in cross_fit.splits])

    def best_share(folds: Array | slice) -> float:
        return float(shares[losses[folds].sum(axis=0).argmin()])

    def mixed(share: float, rows: Array) -> Array:
        mean: Array = means[rows]
        mean += np.float64(share) * (stacks[rows] - mean)
        return mean

    oof_predictions = cross_fit.predict(cross_fit.over_folds.fit(best_share, default=0.0), mixed)
    chosen, blend = fit(np.arange(len(labels)))
    return Weighing(chosen, replace(blend, stack_share=best_share(slice(None))), oof_predictions)
