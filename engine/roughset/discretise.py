"""Cutting a quantity into intervals. A value at a cut belongs to the interval above it."""

import numpy as np
from scipy.special import xlogy

from engine.base.arrays import Array, cross_count
from engine.base.settings import Discretiser

# With more distinct values than this, neighbours are pooled before the best cuts are sought.
MAX_POINTS = 128


def automatic_bins(rows: int, n_classes: int) -> int:
    return int(np.clip(max(n_classes, rows ** (1 / 3) / 2), 3, 10))


def find_cuts(
    values: Array, labels: Array, n_classes: int, method: Discretiser, bins: int
) -> Array:
    """Ascending cuts, each the roundest number between the two values that it parts."""
    filled = ~np.isnan(values)
    distinct, codes, counts = np.unique(values[filled], return_inverse=True, return_counts=True)
    distinct = distinct.astype(np.float64)
    if method is Discretiser.WIDTH and len(distinct) > 1:
        return np.linspace(distinct[0], distinct[-1], bins + 1)[1:-1].astype(np.float32)
    if len(distinct) < 2 or (len(distinct) <= bins and method is not Discretiser.ENTROPY):
        starts = np.arange(1, len(distinct))
    elif method is Discretiser.FREQUENCY:
        starts = _equal_shares(counts, bins)
    else:
        few = len(distinct) <= MAX_POINTS
        pools = np.arange(len(distinct)) if few else np.append(0, _equal_shares(counts, MAX_POINTS))
        if method is Discretiser.KMEANS:
            sizes = np.add.reduceat(counts, pools)
            means = np.add.reduceat(distinct * counts, pools) / sizes
            starts = pools[_kmeans(means, sizes, bins)]
        else:
            per_class = cross_count(codes, len(distinct), labels[filled], n_classes)
            starts = pools[np.array(_mdl(np.add.reduceat(per_class, pools), 0), dtype=np.int64)]
    below, above = distinct[starts - 1], distinct[starts]
    step = 10 ** np.floor(np.log10((above - below) * 1.001))
    rounded = (np.round((below + above) / 2 / step) * step).astype(np.float32)
    return np.where((rounded > below) & (rounded <= above), rounded, above).astype(np.float32)


def _equal_shares(counts: Array, bins: int) -> Array:
    """Where the intervals start. A value that fills several shares takes only one."""
    cap = counts.sum() / bins
    for _ in range(4):
        cap = max(1, np.minimum(counts, cap).sum() / bins)
    reached = np.cumsum(np.minimum(counts, cap))
    middles = reached - np.minimum(counts, cap) / 2
    starts = np.unique(middles.searchsorted(np.arange(1, bins) * reached[-1] / bins))
    result: Array = starts[(starts > 0) & (starts < len(counts))]
    return result


def _kmeans(points: Array, weights: Array, clusters: int) -> Array:
    """Where the clusters start. In one dimension, dynamic programming finds the best ones."""
    points = (points - points.mean()) / np.ptp(points)
    count, total = (np.append(0, np.cumsum(terms)) for terms in (weights, weights * points))
    sizes = count - count[:, None]
    # The least squared error is the greatest sum of (cluster total)² / (cluster size).
    merit = np.where(sizes > 0, (total - total[:, None]) ** 2 / np.maximum(sizes, 1), -np.inf)
    best, choices = merit[0], []
    for _ in range(min(clusters, len(points)) - 1):
        extended = best[:, None] + merit
        choices.append(extended.argmax(axis=0))
        best = extended.max(axis=0)
    starts = [len(points)]
    for choice in reversed(choices):
        starts.append(int(choice[starts[-1]]))
    return np.array(starts[:0:-1], dtype=np.int64)


def _information(counts: Array) -> Array:
    """Rows × entropy in bits, along the last axis."""
    sizes = counts.sum(axis=-1)
    bits: Array = (xlogy(sizes, sizes) - xlogy(counts, counts).sum(axis=-1)) / np.log(2)
    return bits


def _mdl(counts: Array, offset: int) -> list[int]:
    """Fayyad and Irani's cuts: split where entropy falls most, while that pays for its telling."""
    if len(counts) < 2:
        return []
    whole, lefts = counts.sum(axis=0), np.cumsum(counts, axis=0)[:-1]
    remaining = _information(lefts) + _information(whole - lefts)
    at = int(remaining.argmin())
    parts = np.stack([whole, lefts[at], whole - lefts[at]])
    kinds, entropies = (parts > 0).sum(axis=1), _information(parts) / parts.sum(axis=1)
    price = np.log2((whole.sum() - 1) * (3.0 ** kinds[0] - 2)) - kinds * entropies @ [1, -1, -1]
    if _information(whole) - remaining[at] <= price:
        return []
    start = at + 1
    return [*_mdl(counts[:start], offset), offset + start, *_mdl(counts[start:], offset + start)]
