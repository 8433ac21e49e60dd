"""Cutting a quantity into intervals. A value at a cut belongs to the interval above it."""

from itertools import pairwise

import numpy as np
from scipy.special import xlogy

from engine.base.arrays import Array, cross_count
from engine.base.settings import Discretiser

# With more distinct values than this, neighbours are pooled before the best cuts are sought.
MAX_POINTS = 128
_MAX_AUTOMATIC_BINS = 10
# A row's number tells more than its class, and rules can follow a slope only in steps.
_BINS_FOR_A_NUMBER = 8, 16


def automatic_bins(rows: int, n_classes: int | None) -> tuple[int, int]:
    """How many intervals, and the most values that get one each. A number has no classes."""
    if n_classes is None:
        bins = int(np.clip(rows ** (1 / 3), *_BINS_FOR_A_NUMBER))
        return bins, max(_BINS_FOR_A_NUMBER)
    bins = int(np.clip(max(n_classes, rows ** (1 / 3) / 2), 3, _MAX_AUTOMATIC_BINS))
    return bins, min(2 * bins, _MAX_AUTOMATIC_BINS)


def find_cuts(
    columns: Array,
    labels: Array,
    n_classes: int,
    method: Discretiser,
    bins: int,
    max_points: int = MAX_POINTS,
    few: int = 0,
) -> list[Array]:
    """Ascending cuts for each of `columns`, (n_columns, n_rows).

    Each cut is the roundest number between the two values that it parts. With at most `bins` or
    `few` distinct values, each is an interval.
    """
    ranked = np.sort(columns, axis=1)
    is_new = ~np.isnan(ranked)
    n_filled = is_new.sum(axis=1)
    is_new[:, 1:] &= ranked[:, 1:] != ranked[:, :-1]
    n_distinct = is_new.sum(axis=1)
    if method is Discretiser.WIDTH or not n_filled.any():
        ends = zip(ranked[:, 0].tolist(), np.fmax.reduce(ranked, axis=1).tolist(), strict=True)
        return [
            np.linspace(low, high, bins + 1 if high > low else 0)[1:-1].astype(np.float32)
            for low, high in ends
        ]
    # All columns' distinct values end to end, with the column that owns each and its rows.
    owners, places = np.nonzero(is_new)
    distinct, is_first = ranked[is_new].astype(np.float64), places == 0
    counts = np.where(np.roll(is_first, -1), n_filled[owners], np.roll(places, -1)) - places
    if method is Discretiser.FREQUENCY:
        is_cut = equal_shares(counts, owners, bins)
    else:
        is_pool = equal_shares(counts, owners, max_points) | (n_distinct <= max_points)[owners]
        pools, is_cut = np.flatnonzero(is_pool), np.zeros(len(distinct), dtype=bool)
        if method is Discretiser.KMEANS:
            sizes = np.add.reduceat(counts, pools)
            means = np.add.reduceat(distinct * counts, pools) / sizes
            is_cut[pools[_kmeans(means, sizes, owners[pools], bins)]] = True
        else:
            for owner in np.unique(owners):
                own, filled = pools[owners[pools] == owner], ~np.isnan(columns[owner])
                codes = distinct[own].searchsorted(columns[owner, filled], "right") - 1
                is_cut[own[_mdl(cross_count(codes, len(own), labels[filled], n_classes), 0)]] = True
    if method is not Discretiser.ENTROPY:
        is_cut |= (n_distinct <= max(bins, few))[owners]
    starts = np.flatnonzero(is_cut & ~is_first)
    below, above = distinct[starts - 1], distinct[starts]
    step = 10 ** np.floor(np.log10((above - below) * 1.001))
    rounded = (np.round((below + above) / 2 / step) * step).astype(np.float32)
    cuts = np.where((rounded > below) & (rounded <= above), rounded, above).astype(np.float32)
    return [cuts[a:b] for a, b in pairwise(owners[starts].searchsorted(range(len(columns) + 1)))]


def equal_shares(counts: Array, owners: Array, bins: int) -> Array:
    """Which values start an interval. A value that fills several shares takes only one."""
    capped = counts.astype(np.float64)
    for _ in range(5):
        capped = np.minimum(counts, np.maximum(1, np.bincount(owners, capped) / bins)[owners])
    totals = np.bincount(owners, capped)
    middles = np.cumsum(capped) - capped / 2 - (np.cumsum(totals) - totals)[owners]
    shares = owners * bins + (middles * bins / totals[owners] + 1e-7).astype(np.int64)
    starts: Array = np.diff(shares, prepend=-1) > 0
    return starts


def _kmeans(points: Array, weights: Array, owners: Array, clusters: int) -> Array:
    """Where each owner's clusters start. In one dimension, dynamic programming finds the best."""
    _, firsts, owners, lengths = np.unique(
        owners, return_index=True, return_inverse=True, return_counts=True
    )
    points = points - points[firsts + lengths // 2][owners]
    # (n_owners, n_points + 1) each: running sums, which stay level after an owner's last point.
    count, total = np.zeros((2, len(firsts), lengths.max() + 1))
    places = owners, 1 + np.arange(len(points)) - firsts[owners]
    count[places], total[places] = weights, weights * points
    count, total = count.cumsum(axis=1), total.cumsum(axis=1)
    # The least squared error is the greatest sum of (cluster total)² / (cluster size).
    # (n_owners, end, start)
    merit = (total[:, :, None] - total[:, None]) ** 2
    merit /= np.maximum(count[:, :, None] - count[:, None], 1)
    merit += np.triu(np.full(merit.shape[1:], -np.inf), 1)
    bests = [merit[:, :, 0]]
    for _ in range(clusters - 2):
        bests.append((merit + bests[-1][:, None]).max(axis=2))
    starts, end = [], lengths
    for best in reversed(bests):
        end = (merit[np.arange(len(firsts)), end] + best).argmax(axis=1)
        starts.append((firsts + end)[end < lengths])
    return np.concatenate(starts)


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
