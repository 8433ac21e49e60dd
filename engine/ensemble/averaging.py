"""Combining numbers: greedy weights, then a stretch that keeps the total."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.ensemble.model import WeightedMean
from engine.ensemble.selection import Weighing, greedy_choice
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.regression import Regression, is_skewed_amount

# Members that stop early hedge towards the mean, and their average hedges more.
_SLOPES = np.array([1, 0.7, 0.85, 0.95, 1.005, 1.01, 1.02, 1.035, 1.05, 1.08])
# In nats: what a stretch must gain, so that luck seldom earns one.
_STRETCH_PENALTY = 1.0
_STRETCH_ROWS = 20_000


def _best_stretch(
    task: Regression, plain: WeightedMean, mean: Array, y: Array, sample_weight: Array | None
) -> WeightedMean:
    """`mean` is the plain one's, (n_rows, 1)."""

    def with_slope(slope: float) -> WeightedMean:
        level = weighting.mean(replace(plain, slope=slope).stretched(mean)[:, 0], sample_weight)
        wanted, reached = plain.link.apply(
            np.array([weighting.mean(mean[:, 0], sample_weight), level])
        )
        return replace(plain, slope=slope, offset=float(wanted - reached))

    tried = [plain, *map(with_slope, _SLOPES[1:].tolist())]
    margins = np.stack([task.margins(each.stretched(mean), y) for each in tried])
    losses = task.summed_losses(margins, 1, sample_weight)
    return tried[int(np.argmin(losses + _STRETCH_PENALTY * (_SLOPES != 1)))]


def weigh_numbers(
    task: Regression,
    member_predictions: Sequence[Array],
    y: Array,
    cross_fit: CrossFit,
    groups: Array | None = None,
    sample_weight: Array | None = None,
) -> Weighing:
    """Each member's predictions are (n_rows, 1). The first member is the baseline."""
    everyone = np.arange(len(member_predictions))
    margins = np.stack([task.margins(each, y) for each in member_predictions])
    link = (task.on_log_scale() if is_skewed_amount(y) else task).link

    def gather(chosen: Array, rows: Array) -> Array:
        return np.stack([member_predictions[member][rows] for member in chosen])

    def even(members: Array) -> tuple[Array, WeightedMean]:
        return members, WeightedMean(np.full(len(members), 1 / len(members)), link)

    # Without a signal, half goes to the baseline. For a median all does: some members give means.
    hedged = even(everyone)[1].weights / 2 + (everyone == 0) / 2
    cautious = even(everyone[:1]) if task.is_absolute else (everyone, WeightedMean(hedged, link))

    def fit(rows: Array) -> tuple[Array, WeightedMean]:
        choice = greedy_choice(task, member_predictions, margins, y, groups, rows, sample_weight)
        if not choice:
            return cautious
        chosen, plain = choice[0], WeightedMean(choice[1], link)
        # What later blocks ask for is their drift, which the delivered members have learned.
        if cross_fit.in_time_order:
            return chosen, plain
        some = rows[spread(len(rows), _STRETCH_ROWS)]
        mean, own = plain.mean(gather(chosen, some)), weighting.take(sample_weight, some)
        return chosen, _best_stretch(task, plain, mean, y[some], own)

    blends = cross_fit.fit(fit, default=even(everyone[1:] if len(everyone) > 1 else everyone))
    oof_predictions = cross_fit.predict(
        blends, lambda own, rows: own[1].combine(gather(own[0], rows))
    )
    return Weighing(*fit(np.arange(len(y))), oof_predictions)
