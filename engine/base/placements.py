"""DeLong's placement values: the share of the other side that a row is rightly ranked against.

Their mean over either side is the AUC, and their spread gives its variance. A tie counts half.
"""

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array


def ranked_classes(n_classes: int) -> range:
    """Those whose AUCs against the rest are averaged. Of two classes, each has the same one."""
    return range(n_classes == 2, n_classes)


def level_placements(negatives: Array, positives: Array) -> tuple[Array, Array]:
    """A negative's and a positive's, from the counts at each level of chance, the lowest first."""
    below, under = ((np.cumsum(n) - n / 2) / n.sum() for n in (negatives, positives))
    return 1 - under, below


def row_placements(chances: Array, is_positive: Array, sample_weight: Array | None = None) -> Array:
    """(n_rows,), from one sort. There must be both positives and negatives."""
    chances = np.ascontiguousarray(chances)
    order = chances.argsort()
    ranked = chances[order]
    levels = np.zeros(len(order), dtype=np.intp)
    np.cumsum(ranked[1:] != ranked[:-1], out=levels[1:])
    # Each row's place in a table of shape (n_levels, 2), of negatives and positives.
    cells = 2 * levels + is_positive[order]
    counts = np.bincount(cells, weighting.take(sample_weight, order), 2 * levels[-1] + 2).reshape(
        -1, 2
    )
    placements = np.empty(len(order))
    placements[order] = np.column_stack(level_placements(*counts.T)).ravel()[cells]
    return placements


def auc_and_influences(
    chances: Array, labels: Array, sample_weight: Array | None = None
) -> tuple[float, Array]:
    """The mean AUC of each class against the rest, and what each row adds to it, (n_rows,).

    `chances` are (n_rows, n_classes).
    """
    areas, influences = [], np.zeros(len(labels))
    for label in ranked_classes(chances.shape[1]):
        inside = labels == label
        if inside.any() and not inside.all():
            share = weighting.mean(inside, sample_weight)
            placements = row_placements(chances[:, label], inside, sample_weight)
            areas.append(weighting.mean(placements[inside], weighting.take(sample_weight, inside)))
            influences += (placements - areas[-1]) / np.where(inside, share, 1 - share)
    if not areas:
        return 0.5, influences
    return float(np.mean(areas)), weighting.times(influences / len(areas), sample_weight)
