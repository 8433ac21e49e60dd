"""Telling what a model has learned from what luck would give."""

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.evaluation.tasks import Task
from engine.tables.audit.groups import design_effect

_SIGNAL_DEVIATIONS = 4.0


def shows_signal(
    task: Task,
    predictions: Array,
    y: Array,
    groups: Array | None = None,
    sample_weight: Array | None = None,
) -> bool:
    """Whether a member agrees with `y` more than the luckiest of many would by chance.

    Folds share their luck, since each learns from the others' rows. Choosing among members that
    have nothing but luck would flatter the score even when cross-fitted. The rows of one of the
    `groups` share theirs too, so they count as fewer.
    """
    centred = predictions - weighting.column_means(predictions, sample_weight)
    # A number may be in any unit.
    centred /= np.abs(centred).max() or 1
    truth = task.encode(y)
    agreements = np.einsum(
        "ij,ij->i", centred, truth - weighting.column_means(truth, sample_weight)
    )
    if sample_weight is None:
        variance = task.null_variance(centred, y)
    else:
        # A weight may depend on its row's label, so the labels cannot be thought of as shuffled.
        agreements = agreements * sample_weight
        variance = float(agreements @ agreements)
    if groups is not None:
        variance *= design_effect(agreements[:, None], groups)
    total = agreements.sum(dtype=np.float64)
    return bool(total > _SIGNAL_DEVIATIONS * np.sqrt(max(variance, 1e-9)))
