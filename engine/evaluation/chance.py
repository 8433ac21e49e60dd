"""Telling what a model has learned from what luck would give."""

import numpy as np

from engine.base.arrays import Array

_SIGNAL_DEVIATIONS = 4.0


def shows_signal(opinion: Array, labels: Array) -> bool:
    """Whether a member agrees with the labels more than the luckiest of many would by chance.

    Folds share their luck, since each learns from the others' rows. Choosing among members that
    have nothing but luck would flatter the score even when cross-fitted.
    """
    shares = np.bincount(labels, minlength=opinion.shape[1]) / len(labels)
    centred = opinion - opinion.mean(axis=0)
    agreement = centred[np.arange(len(labels)), labels].sum(dtype=np.float64)
    by_chance = (centred**2 @ shares - (centred @ shares) ** 2).sum()
    return bool(agreement > _SIGNAL_DEVIATIONS * np.sqrt(max(by_chance, 1e-9)))
