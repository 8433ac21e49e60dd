"""How well chances rank rows: the top share, and AUC by class and in bounded memory."""

from bisect import bisect_left

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.placements import level_placements, ranked_classes, row_placements

# Log-odds are counted in steps this fine, until there are too many different ones to keep.
_FINEST_STEP = 2.0**-40
_MOST_LEVELS, _FEWEST_LEVELS = 1 << 18, 1 << 11


def top_share(
    chances: Array, is_positive: Array, fraction: float = 0.1, sample_weight: Array | None = None
) -> float:
    """The share of the positives that lies in the `fraction` of rows with the highest chances.

    Rows that tie at the cut share its places pro rata. NaN if there are no positives.
    """
    levels, places = np.unique(chances, return_inverse=True)
    rows = np.bincount(places, sample_weight, len(levels))
    positives = np.bincount(places, weighting.times(is_positive, sample_weight), len(levels))
    return top_share_of_counts(rows, positives, fraction)


def top_share_of_counts(rows: Array, positives: Array, fraction: float = 0.1) -> float:
    """`top_share` from the counts of rows and positives at each chance, lowest chance first."""
    if not positives.any():
        return float("nan")
    seen, found = (np.append(0, np.cumsum(counts[::-1])) for counts in (rows, positives))
    return float(np.interp(fraction * seen[-1], seen, found) / found[-1])


def pairwise_aucs(probabilities: Array, labels: Array, sample_weight: Array | None = None) -> Array:
    """How well each class's chance ranks it above each other class, (n_classes, n_classes).

    It is 0.5 for a class without rows, and in the rows of classes that are not `ranked_classes`.
    """
    n_classes = probabilities.shape[1]
    counts = np.bincount(labels, sample_weight, n_classes)
    pairs, occurs = np.full((n_classes, n_classes), 0.5), counts > 0
    for label in ranked_classes(n_classes):
        if occurs[label] and occurs.sum() > 1:
            placements = row_placements(probabilities[:, label], labels == label, sample_weight)
            placements = weighting.times(placements, sample_weight)
            pairs[label, occurs] = (
                np.bincount(labels, placements, n_classes)[occurs] / counts[occurs]
            )
    return pairs


def auc_at_mix(pairs: Array, class_counts: Array) -> float:
    """The mean AUC that `pairwise_aucs` imply for rows with these counts of two or more classes."""
    ranked = [label for label in ranked_classes(len(pairs)) if class_counts[label]]
    rest = (class_counts * (1 - np.eye(len(pairs))))[ranked]
    return float(np.mean((pairs[ranked] * rest).sum(axis=1) / rest.sum(axis=1)))


class RankTally:
    """One class against the rest, piece by piece: the rows and positives at each level of chance.

    It is exact while the levels are few, and then joins neighbours, whatever the order of the rows.
    """

    def __init__(self, n_tallies: int = 1) -> None:
        self._most_levels = max(_FEWEST_LEVELS, _MOST_LEVELS // n_tallies)
        self._halvings = 0
        # Each has shape (n_levels,), lowest chance first.
        self._levels = np.empty(0, dtype=np.int64)
        self.rows: Array = np.empty(0)
        self.positives: Array = np.empty(0)

    def add(self, chances: Array, is_positive: Array) -> None:
        chances = chances.astype(np.float64)
        with np.errstate(divide="ignore"):
            log_odds = np.log(chances / (1 - chances)).clip(-120, 40)
        levels = np.floor(log_odds / _FINEST_STEP).astype(np.int64) >> self._halvings
        levels, places = np.unique(np.append(self._levels, levels), return_inverse=True)
        halvings = bisect_left(range(63), True, key=lambda n: self._has_room(levels >> n))
        self._levels, joined = np.unique(levels >> halvings, return_inverse=True)
        self._halvings += halvings
        self.rows = np.bincount(joined[places], np.append(self.rows, np.ones(len(chances))))
        self.positives = np.bincount(joined[places], np.append(self.positives, is_positive))

    def _has_room(self, ascending: Array) -> bool:
        return bool(np.count_nonzero(np.diff(ascending)) < self._most_levels)

    def auc(self) -> tuple[float, float]:
        """With DeLong's variance. It needs both positives and negatives."""
        negatives = self.rows - self.positives
        above, below = level_placements(negatives, self.positives)
        area = float(below @ self.positives / self.positives.sum())
        sides = (below, self.positives), (above, negatives)
        return area, float(sum((own - area) ** 2 @ n / n.sum() ** 2 for own, n in sides))
