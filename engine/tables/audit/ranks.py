"""Ranks, without scipy.stats, which is slow to import."""

import numpy as np

from engine.base.arrays import Array


def midranks(values: Array, sample_weight: Array | None = None) -> Array:
    """How many values lie below each, with ties counting half."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    if sample_weight is not None:
        counts = np.bincount(places, sample_weight)
    ranks: Array = (counts.cumsum() - counts / 2)[places]
    return ranks
