"""Telling what a model has learned from what luck would give."""

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.tasks import Task

_SIGNAL_DEVIATIONS = 4.0


def shows_signal(task: Task, predictions: Array, y: Array) -> bool:
    """Whether a member agrees with `y` more than the luckiest of many would by chance.

    Folds share their luck, since each learns from the others' rows. Choosing among members that
    have nothing but luck would flatter the score even when cross-fitted.
    """
    centred = predictions - predictions.mean(axis=0)
    agreement = np.einsum("ij,ij->i", centred, task.encode(y)).sum(dtype=np.float64)
    return bool(agreement > _SIGNAL_DEVIATIONS * np.sqrt(max(task.null_variance(centred, y), 1e-9)))
