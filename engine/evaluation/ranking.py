"""How well chances rank rows, in figures that need no statistics to read."""

import numpy as np

from engine.base.arrays import Array


def top_share(chances: Array, is_positive: Array, fraction: float = 0.1) -> float:
    """The share of the positives that lies in the `fraction` of rows with the highest chances.

    Rows that tie at the cut share its places pro rata. NaN if there are no positives.
    """
    levels, places = np.unique(chances, return_inverse=True)
    rows = np.bincount(places, minlength=len(levels))
    positives = np.bincount(places, weights=is_positive, minlength=len(levels))
    return top_share_of_counts(rows, positives, fraction)


def top_share_of_counts(rows: Array, positives: Array, fraction: float = 0.1) -> float:
    """`top_share` from the counts of rows and positives at each chance, lowest chance first."""
    if not positives.any():
        return float("nan")
    seen, found = (np.append(0, np.cumsum(counts[::-1])) for counts in (rows, positives))
    return float(np.interp(fraction * seen[-1], seen, found) / found[-1])
