"""What calibration must allow for when rows are not independent: groups, and change over time."""

import numpy as np

from engine.base.arrays import Array


def design_effect(errors: Array, groups: Array | None, rows: Array) -> float:
    """How many of `rows` count as one, since the rows of a group have large errors together."""
    if groups is None:
        return 1.0
    sizes = np.abs(errors[rows])
    is_large = sizes > np.partition(sizes, place := len(sizes) * 4 // 5)[place]
    offsets = is_large - is_large.mean()
    sums = np.bincount(groups[rows], offsets)
    return max(1.0, float(sums @ sums / (offsets @ offsets + 1e-12)))


def stretch_for_drift(scores: Array, folds: Array) -> float:
    """How much wider the next block's ranges must be than those that fit the earlier blocks.

    `scores` are scaled errors and `folds` their blocks, both (n_rows,).
    """
    _, blocks, counts = np.unique(folds, return_inverse=True, return_counts=True)
    limit = 2 * np.quantile(np.abs(scores), 0.95)
    scores = scores.clip(-limit, limit)
    if len(counts) < 2 or not scores.var():
        return 1.0
    # Each period shifts its rows together. A new one's shift has (k + 1) / k of the variance of
    # the shifts, where the k that were seen show (k - 1) / k of it.
    by_chance = scores.var() * np.mean(1 / counts)
    between = max(0.0, np.var(np.bincount(blocks, scores) / counts, ddof=1) - by_chance)
    shifting = np.sqrt(1 + 2 * between / (len(counts) * scores.var()))
    # Errors that were larger in the latest block, beyond chance, are taken to stay so.
    sizes = np.abs(scores) / np.abs(scores).mean()
    growth = max(0.0, sizes[blocks == len(counts) - 1].mean() - 1)
    trust = growth**2 / (growth**2 + sizes.var() / counts[-1] + 1e-12)
    return float(shifting * (1 + trust * growth))
