"""Combining probabilities: greedy weights, a temperature, and a stacking layer where it helps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.ensemble.model import Blend
from engine.ensemble.selection import Weighing, greedy_choice
from engine.evaluation.calibration import fit_factors, fit_power
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import logs_of
from engine.evaluation.tasks import Task

# Fewer rows than this cannot tell how much stacking helps, and half is the best bet.
STACK_CHOICE_ROWS = 1000
_CALIBRATION_CELLS = 100_000
_STACK_SHARES = (0.0, 0.5, 1.0)


def _even(members: Array) -> tuple[Array, Blend]:
    even = np.full(len(members), 1 / len(members))
    return members, Blend(even, 1.0, even, 0.0)


def weigh_classes(
    task: Task,
    member_predictions: Sequence[Array],
    y: Array,
    cross_fit: CrossFit,
    groups: Array | None = None,
    sample_weight: Array | None = None,
) -> Weighing:
    """Each member's predictions are (n_rows, n_outputs). The first member is the baseline."""
    everyone = np.arange(len(member_predictions))
    margins = np.stack([task.margins(each, y) for each in member_predictions])

    def gather(chosen: Array, rows: Array) -> Array:
        return np.stack([member_predictions[member][rows] for member in chosen])

    def fit(rows: Array) -> tuple[Array, Blend]:
        choice = greedy_choice(task, member_predictions, margins, y, groups, rows, sample_weight)
        if not choice:
            return _even(everyone)
        chosen, weights = choice
        some = rows[spread(len(rows), max(1000, _CALIBRATION_CELLS // task.n_outputs))]
        seen = np.ascontiguousarray(gather(chosen, some).transpose(0, 2, 1))
        own = weighting.take(sample_weight, some)
        sharpness = fit_power(
            task, logs_of(np.tensordot(weights.astype(np.float32), seen, 1)), y[some], own
        )
        stack = fit_factors(task, logs_of(seen), y[some], weights, np.full(len(chosen), 6.0), own)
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
    losses = np.array(
        [
            task.summed_losses(mixtures[:, rows], 1, weighting.take(sample_weight, rows))
            for _, rows in cross_fit.splits
        ]
    )

    def best_share(folds: Array | slice) -> float:
        return float(shares[losses[folds].sum(axis=0).argmin()])

    def mixed(share: float, rows: Array) -> Array:
        mean: Array = means[rows]
        mean += np.float64(share) * (stacks[rows] - mean)
        return mean

    oof_predictions = cross_fit.predict(cross_fit.over_folds.fit(best_share, default=0.0), mixed)
    chosen, blend = fit(np.arange(len(y)))
    return Weighing(chosen, replace(blend, stack_share=best_share(slice(None))), oof_predictions)
