"""Combining members: greedy weights, a temperature, and a stacking layer where it helps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, softmax, spread
from engine.base.schema import stored
from engine.evaluation.calibration import fit_factors, fit_power
from engine.evaluation.chance import shows_signal
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.links import Link
from engine.evaluation.metrics import logs_of
from engine.evaluation.tasks import Task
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

    @property
    def shares(self) -> Array:
        """Each member's share of the whole."""
        stack = self.stack / (self.stack.sum() or 1)
        shares: Array = self.weights + self.stack_share * (stack - self.weights)
        return shares

    def mean(self, member_predictions: Array) -> Array:
        weighted = weighted_sum(self.weights, member_predictions)
        return softmax(self.sharpness * logs_of(weighted))

    def stacked(self, member_predictions: Array) -> Array:
        return softmax(weighted_sum(self.stack, logs_of(member_predictions)))

    def combine(self, member_predictions: Array) -> Array:
        """`member_predictions` is (n_members, n_rows, n_classes)."""
        mean = self.mean(member_predictions)
        if not self.stack_share:
            return mean
        mean += self.stack_share * (self.stacked(member_predictions) - mean)
        return mean


@stored("weighted_mean")
@dataclass(frozen=True, eq=False)
class WeightedMean:
    """The blend of numbers. Its `offset`, a raw score, makes the predictions add up."""

    weights: Array
    offset: float
    link: Link

    @property
    def shares(self) -> Array:
        shares: Array = self.weights / (self.weights.sum() or 1)
        return shares

    def combine(self, member_predictions: Array) -> Array:
        raw = weighted_sum(self.weights, self.link.apply(member_predictions))
        return self.link.inverse(raw + np.float32(self.offset))


@stored("ensemble")
@dataclass(frozen=True, eq=False)
class Ensemble:
    bags: tuple[Bag, ...]
    blend: Blend | WeightedMean

    def predict(self, matrix: Array) -> Array:
        return self.blend.combine(np.stack([bag.predict(matrix) for bag in self.bags]))

    def check(self, width: int, n_outputs: int) -> None:
        for bag in self.bags:
            bag.check(width, n_outputs)


@dataclass(frozen=True, eq=False)
class Weighing:
    """The members chosen on all rows, their blend, and cross-fitted predictions."""

    chosen: Array
    blend: Blend | WeightedMean
    oof_predictions: Array


def greedy_weights(task: Task, margins: Array) -> Array:
    """Add, again and again, the member that lowers the mean's loss most (Caruana, 2004).

    `margins` is (n_members, n_rows), from `Task.margins`.
    """
    picks = np.zeros(len(margins))
    total = np.zeros(margins.shape[1], dtype=np.float32)
    scratch = np.empty_like(margins)
    for step in range(1, GREEDY_STEPS + 1):
        losses = task.summed_losses(np.add(margins, total, out=scratch), step)
        # A small penalty on the squared weights spreads them when the rows are too few to choose.
        best = (losses + 2 * (2 * picks + 1) / step**2).argmin()
        picks[best] += 1
        total += margins[best]
    return picks / GREEDY_STEPS


def _even(members: Array) -> tuple[Array, Blend]:
    even = np.full(len(members), 1 / len(members))
    return members, Blend(even, 1.0, even, 0.0)


def _greedy_choice(
    task: Task,
    member_predictions: Sequence[Array],
    margins: Array,
    y: Array,
    groups: Array | None,
    rows: Array,
) -> tuple[Array, Array] | None:
    """The members that these rows choose, and their weights. None if no leader beats chance."""
    sample = rows[spread(len(rows), _WEIGHING_ROWS)]
    seen_margins = margins.take(sample, axis=1)
    leaders = np.argsort(task.summed_losses(seen_margins.copy()), kind="stable")[:_LEADERS]
    among = None if groups is None else groups[sample]
    seen_leaders = (member_predictions[at][sample] for at in leaders)
    if not any(shows_signal(task, each, y[sample], among) for each in seen_leaders):
        return None
    weights = greedy_weights(task, seen_margins)
    return np.flatnonzero(weights), weights[weights > 0]


def weigh_numbers(
    task: Task,
    member_predictions: Sequence[Array],
    y: Array,
    cross_fit: CrossFit,
    groups: Array | None = None,
) -> Weighing:
    """As `weigh_classes`."""
    everyone = np.arange(len(member_predictions))
    margins = np.stack([task.margins(each, y) for each in member_predictions])

    def even(members: Array) -> tuple[Array, WeightedMean]:
        return members, WeightedMean(np.full(len(members), 1 / len(members)), 0.0, task.link)

    def fit(rows: Array) -> tuple[Array, WeightedMean]:
        if not (choice := _greedy_choice(task, member_predictions, margins, y, groups, rows)):
            return even(everyone)
        chosen, weights = choice
        offset = 0.0
        return chosen, WeightedMean(weights, offset, task.link)

    def combine(fitted: tuple[Array, WeightedMean], rows: Array) -> Array:
        return fitted[1].combine(np.stack([member_predictions[at][rows] for at in fitted[0]]))

    blends = cross_fit.fit(fit, default=even(everyone[1:] if len(everyone) > 1 else everyone))
    return Weighing(*fit(np.arange(len(y))), cross_fit.predict(blends, combine))


def weigh_classes(
    task: Task,
    member_predictions: Sequence[Array],
    y: Array,
    cross_fit: CrossFit,
    groups: Array | None = None,
) -> Weighing:
    """Each member's predictions are (n_rows, n_outputs). The first member is the baseline."""
    everyone = np.arange(len(member_predictions))
    margins = np.stack([task.margins(each, y) for each in member_predictions])

    def gather(chosen: Array, rows: Array) -> Array:
        return np.stack([member_predictions[member][rows] for member in chosen])

    def fit(rows: Array) -> tuple[Array, Blend]:
        if not (choice := _greedy_choice(task, member_predictions, margins, y, groups, rows)):
            return _even(everyone)
        chosen, weights = choice
        some = rows[spread(len(rows), max(1000, _CALIBRATION_CELLS // task.n_outputs))]
        seen = np.ascontiguousarray(gather(chosen, some).transpose(0, 2, 1))
        sharpness = fit_power(
            task, logs_of(np.tensordot(weights.astype(np.float32), seen, 1)), y[some]
        )
        stack = fit_factors(task, logs_of(seen), y[some], weights, np.full(len(chosen), 6.0))
        return chosen, Blend(weights, sharpness, stack, 0.0)

    # A fold with nothing to learn from takes the plain mean, which the baseline would only blur.
    blends = cross_fit.fit(fit, default=_even(everyone[1:] if len(everyone) > 1 else everyone))

    def mean_and_stack(fitted: tuple[Array, Blend], rows: Array) -> Array:
        chosen, blend = fitted
        unseen = gather(chosen, rows)
        return np.stack([blend.mean(unseen), blend.stacked(unseen)], axis=1)

    means, stacks = cross_fit.predict(blends, mean_and_stack).transpose(1, 0, 2)
    shares = np.array(_STACK_SHARES if len(y) >= STACK_CHOICE_ROWS else [0.5])
    mixtures = np.outer(1 - shares, task.margins(means, y)) + np.outer(
        shares, task.margins(stacks, y)
    )
    # (n_folds, n_shares)
    losses = np.array([task.summed_losses(mixtures[:, rows]) for _, rows in cross_fit.splits])

    def best_share(folds: Array | slice) -> float:
        return float(shares[losses[folds].sum(axis=0).argmin()])

    def mixed(share: float, rows: Array) -> Array:
        mean: Array = means[rows]
        mean += np.float64(share) * (stacks[rows] - mean)
        return mean

    oof_predictions = cross_fit.predict(cross_fit.over_folds.fit(best_share, default=0.0), mixed)
    chosen, blend = fit(np.arange(len(y)))
    return Weighing(chosen, replace(blend, stack_share=best_share(slice(None))), oof_predictions)
