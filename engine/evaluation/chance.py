"""Telling what a model has learned from what luck would give."""

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.tasks import Task
from engine.tables.audit.groups import design_effect

_SIGNAL_DEVIATIONS = 4.0


def shows_signal(task: Task, predictions: Array, y: Array, groups: Array | None = None) -> bool:
    """Whether a member agrees with `y` more than the luckiest of many would by chance.

    Folds share their luck, since each learns from the others' rows. Choosing among members that
    have nothing but luck would flatter the score even when cross-fitted. The rows of one of the
    `groups` share theirs too, so they count as fewer.
    """
    centred = predictions - predictions.mean(axis=0)
    # A number may be in any unit.
    centred /= np.abs(centred).max() or 1
    truth, variance = task.encode(y), task.null_variance(centred, y)
    agreements = np.einsum("ij,ij->i", centred, truth - truth.mean(axis=0))
    if groups is not None:
        variance *= design_effect(agreements[:, None], groups)
    total = agreements.sum(dtype=np.float64)
    return bool(total > _SIGNAL_DEVIATIONS * np.sqrt(max(variance, 1e-9)))
