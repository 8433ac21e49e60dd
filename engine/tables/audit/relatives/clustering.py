"""From a similarity and its threshold to clusters of all the rows."""

from collections.abc import Sequence

import numpy as np
import scipy

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.audit.groups import components
from engine.tables.audit.relatives.evidence import Pairs
from engine.tables.audit.relatives.similarity import N_LEVELS, Scale, Similarity

_ALL_PAIRS_ROWS = 3000
# Rows times passes of the sorted-neighbourhood search.
_SORTED_ROWS = 4_000_000
_MIN_PASSES, _MAX_PASSES = 6, 40
# The search ends once it misses less than this share of the known pairs.
_MISSED = 0.003
# With fewer sets than this, all may be chains.
_MIN_UNCHAINED = 10
# A cluster is complete once less than this share of its links' weight leads out of it.
_LEAK = 0.3


def cluster_rows(
    scales: Sequence[Scale],
    levels: Array,
    similarity: Similarity,
    threshold: int,
    known: Pairs,
    monitor: Monitor,
) -> Array:
    """Rows linked by scores above the threshold share a number. `known` are some such pairs."""
    n_rows = levels.shape[1]
    if n_rows <= _ALL_PAIRS_ROWS:
        scores = similarity.among(levels)
        pairs = np.array(np.nonzero(np.triu(scores > threshold, 1)))
        return _communities(pairs, scores[pairs[0], pairs[1]] - threshold, n_rows)
    # Sorted neighbourhoods: rows are sorted by coarse cells, and compared with the next few.
    random, found, weights = np.random.default_rng(0), [], []
    widths, by_row = _cell_widths(scales, levels, known), np.ascontiguousarray(levels.T)
    sets, lags = np.arange(n_rows), range(1, 3 if n_rows > _SORTED_ROWS / 16 else 5)
    for done in range(int(np.clip(_SORTED_ROWS // n_rows, _MIN_PASSES, _MAX_PASSES))):
        monitor.check()
        order = _sorted_by_cells(levels, widths, random)
        ranked = np.ascontiguousarray(by_row.take(order, axis=0).T)
        for lag in lags:
            scores = similarity.between(ranked[:, :-lag], ranked[:, lag:])
            at = np.flatnonzero(scores > threshold)
            found.append(np.stack([order[at], order[at + lag]]))
            weights.append(scores[at] - threshold)
        ends = sets[np.hstack(found[-len(lags) :])]
        sets = components(ends[:, ends[0] != ends[1]], int(sets.max()) + 1)[sets]
        if done and np.not_equal(*sets[known]).mean() < _MISSED:
            break
    return _unchained(sets, np.hstack(found), np.concatenate(weights))


def _unchained(sets: Array, pairs: Pairs, weights: Array) -> Array:
    """Parts the unusually large sets, which stray links may have chained together."""
    sizes = np.bincount(sets)
    shared = sizes[sizes > 1]
    usual = np.median(shared) if len(shared) >= _MIN_UNCHAINED else 1
    is_large = sizes[sets] > 3 * usual
    members, inside = np.flatnonzero(is_large), is_large[pairs[0]]
    ends = (np.cumsum(is_large) - 1)[pairs[:, inside]]
    sets[members] = len(sizes) + _communities(ends, weights[inside], len(members))
    return sets


def _cell_widths(scales: Sequence[Scale], levels: Array, known: Pairs) -> dict[int, int]:
    """For the columns that keep relatives together, a width in levels.

    Wide cells part fewer relatives, so they are as wide as still sets most strangers apart.
    """
    distances = [scale.distances(*own[known]) for scale, own in zip(scales, levels, strict=True)]
    for breadth in (24, 12, 6):
        widths, losses, bits = {}, np.empty(len(scales)), np.empty(len(scales))
        for at, (scale, apart) in enumerate(zip(scales, distances, strict=True)):
            width = np.clip(breadth * N_LEVELS * np.median(apart), 1, N_LEVELS // 2)
            widths[at] = int(width) if scale.is_ordered else 1
            together = max(scale.equal_share, widths[at] / N_LEVELS)
            losses[at] = np.minimum(apart * N_LEVELS / widths[at], 1).mean() / (1 - together)
            bits[at] = -np.log2(together)
        is_useful = losses <= max(0.5, losses.min())
        if bits[is_useful].sum() >= np.log2(levels.shape[1]) - 2:
            break
    return {at: width for at, width in widths.items() if is_useful[at]}


def _sorted_by_cells(levels: Array, widths: dict[int, int], random: np.random.Generator) -> Array:
    """By the cells of the columns in a random order, with shifted edges, and then at random."""
    n_rows = levels.shape[1]
    keys, n_keys = np.zeros(n_rows, dtype=np.int64), 1
    # The row's number goes in the key's low bits, since sorting is faster than argsort.
    row_bits = n_rows.bit_length()
    for at in random.permutation(list(widths)):
        cells = (np.arange(N_LEVELS) + random.integers(widths[at])) // widths[at]
        is_used = (
            np.bincount(cells[levels[at, :: max(1, n_rows // 5000)]], minlength=cells[-1] + 1) > 0
        )
        cells = np.maximum(np.cumsum(is_used) - 1, 0)[cells].astype(np.uint8)
        n_keys *= int(is_used.sum())
        if n_keys >= 2 ** (63 - row_bits):
            break
        keys *= int(is_used.sum())
        keys += cells.take(levels[at])
    # An odd multiplier shuffles the rows of one cell, and its inverse gives their numbers back.
    mix, mask = int(random.integers(2**row_bits)) | 1, 2**row_bits - 1
    keys = np.sort(keys << row_bits | np.arange(n_rows) * mix & mask)
    order: Array = (keys & mask) * pow(mix, -1, mask + 1) & mask
    return order


def _communities(pairs: Pairs, weights: Array, n_rows: int) -> Array:
    """Each cluster joins the one that it is most linked to, for as long as it is not complete."""
    sets, count = np.arange(n_rows), n_rows
    ends = np.hstack([pairs, pairs[::-1]])
    weights = np.tile(weights, 2).astype(np.float32)
    totals = np.bincount(ends[0], weights, count)
    while len(weights):
        graph = scipy.sparse.coo_array((weights, tuple(ends)), shape=(count, count)).tocsr().tocoo()
        leaving = np.bincount(graph.row, graph.data, count)
        pulls = graph.data / np.sqrt(totals[graph.col])
        strongest = np.zeros(count)
        np.maximum.at(strongest, graph.row, pulls)
        joins = (pulls == strongest[graph.row]) & (leaving > _LEAK * totals)[graph.row]
        if not joins.any():
            break
        ends = np.stack([graph.row, graph.col])
        merged = components(ends[:, joins], count)
        sets, totals, ends = merged[sets], np.bincount(merged, totals), merged[ends]
        is_outside = ends[0] != ends[1]
        ends, weights, count = ends[:, is_outside], graph.data[is_outside], len(totals)
    return sets
