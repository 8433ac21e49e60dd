"""Clusters of rows that are nearly equal, in all their inputs or in some.

A gap between relatives and strangers is sought in blocks of rows. Only if it is there, and matters
to the labels, are all the rows clustered.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.parallel.threads import in_parallel
from engine.tables.audit.relatives.clustering import cluster_rows
from engine.tables.audit.relatives.evidence import Evidence, Pairs, Sample, typical_size
from engine.tables.audit.relatives.gap import LEFT_OUT, Gap, widest_gap
from engine.tables.audit.relatives.similarity import PER_NAT, Similarity, levels_of
from engine.tables.limits import cores_for

_MIN_ROWS = 40
_BLOCK_ROWS = 1200
# Beyond this many rows, a random block holds too few pairs of relatives.
_SPARSE_ROWS = 15_000
_LOCAL_BLOCKS, _LOCAL_ROWS, _LOCAL_COLUMNS = 8, 400, 8
_REFITS = 2
_FITTED_PAIRS = 1000
_MIN_CLUSTERS = 15
# The less clear the gap, the more harm must be at stake: the gain in kappa from a row's nearest
# stranger to its nearest relative, times the share of rows with relatives. Of two even classes,
# 0.05 is 2.5 points of accuracy.
_WIDTHS, _MIN_HARMS = (1.15, 1.7, 2.5), (0.2, 0.08, 0.05)
# A neighbourhood's edge widens the steps in it.
_MIN_LOCAL_WIDTH = 2.0
_MIN_Z = 2.5


@dataclass(frozen=True, eq=False)
class _Sighting:
    """What some blocks show of relatives."""

    similarity: Similarity
    gap: Gap
    # Positions among the originals.
    matches: Pairs
    nearest: Evidence
    typical: Evidence
    set_size: float


def find_near_copies(
    sample: Sample, originals: Array, groups: Array, monitor: Monitor
) -> Array | None:
    """Number the rows at `originals` by cluster. Pairs within one of the `groups` are known."""
    if len(originals) < _MIN_ROWS or len(sample.scales) < 2:
        return None
    for blocks in _block_sets(sample, sample.rows[originals]):
        if sighting := _look(sample, originals, groups[originals], blocks, monitor):
            return _clusters(sample, originals, sighting, monitor)
    return None


def _block_sets(sample: Sample, rows: Array) -> Iterator[list[Array]]:
    """Neighbourhoods keep small clusters whole, and rows at random show large ones."""
    random = np.random.default_rng(0)
    if len(rows) > _SPARSE_ROWS:
        n_columns = min(len(sample.scales), _LOCAL_COLUMNS)
        chosen = (random.permutation(len(sample.scales))[:n_columns] for _ in range(_LOCAL_BLOCKS))
        yield [_neighbourhood(sample, rows, scales, random) for scales in chosen]
    # Relatives that share only a few values lie together in those columns alone.
    varied = [at for at, scale in enumerate(sample.scales) if scale.equal_share < 0.05]
    if len(rows) > 3 * _SPARSE_ROWS and len(varied) > 1:
        yield [_neighbourhood(sample, rows, np.array([at]), random) for at in varied]
    yield [random.choice(len(rows), min(len(rows), _BLOCK_ROWS), replace=False)]


def _neighbourhood(
    sample: Sample, rows: Array, scales: Array, random: np.random.Generator
) -> Array:
    """Positions of rows that lie in a narrow band of each of some columns."""
    positions = np.arange(len(rows))
    for done, at in enumerate(scales):
        column = sample.scales[at].column.values
        values = column if len(column) == len(positions) else column[rows[positions]]
        share = min(1, _LOCAL_ROWS / len(positions)) ** (1 / (len(scales) - done))
        ranked = np.sort(values[spread(len(values), 5000)])
        start = random.uniform(0, 1 - share)
        low, high = (ranked[int(place * (len(ranked) - 1))] for place in (start, start + share))
        if not np.isnan(high):
            positions = positions[(values >= low) & (values <= high)]
    return random.choice(positions, min(len(positions), _LOCAL_ROWS), replace=False)


def _look(
    sample: Sample, originals: Array, groups: Array, blocks: list[Array], monitor: Monitor
) -> _Sighting | None:
    scales, is_local = sample.scales, len(blocks) > 1
    levels = [levels_of(scales, sample.rows[originals[block]]) for block in blocks]
    is_known, random = _known_pairs(blocks, groups), np.random.default_rng(0)
    shuffled = [random.permuted(each, axis=1) for each in levels]
    similarity = Similarity.of(scales)
    for refit in range(_REFITS + 1):
        monitor.check()
        both = in_parallel(similarity.among, [*levels, *shuffled], cores_for(len(originals)))
        scores, by_chance = both[: len(levels)], both[len(levels) :]
        for own, other, known in zip(scores, by_chance, is_known, strict=True):
            own[known] = other[known] = LEFT_OUT
        if not (gap := widest_gap(scores, by_chance, _MIN_CLUSTERS)):
            return None
        matches = _pairs_from(blocks, scores, (gap.inner + gap.outer) // 2)
        set_size = 1 + 2 * matches.shape[1] / sum(map(len, blocks))
        matches = matches[:, spread(matches.shape[1], _FITTED_PAIRS)]
        if refit < _REFITS:
            left, right = (levels_of(scales, sample.rows[originals[end]]) for end in matches)
            similarity = Similarity.of(scales, (left, right))
    assert gap is not None
    if gap.width < (_MIN_LOCAL_WIDTH if is_local else 0.5 if gap.is_short_range else _WIDTHS[0]):
        return None
    relatives, strangers = _relative_and_stranger(blocks, scores, gap.threshold)
    nearest = Evidence(sample, originals[relatives], originals[strangers])
    if not nearest.shares_labels(_least_harm(gap), _MIN_Z):
        return None
    if not is_local:
        set_size = 1 + (set_size - 1) * len(originals) / len(blocks[0])
    typical = Evidence(sample, originals[matches], None)
    # The size is only a guess, which saves clustering what is plainly a category.
    may_be_designed = typical.shares_inputs and not sample.has_dates
    if not (may_be_designed or typical.marks_subjects(set_size / 2, 2 * len(originals) / set_size)):
        return None
    return _Sighting(similarity, gap, matches, nearest, typical, set_size)


def _clusters(sample: Sample, originals: Array, seen: _Sighting, monitor: Monitor) -> Array | None:
    levels, gap = levels_of(sample.scales, sample.rows[originals]), seen.gap
    # A block has few strangers. Among all the rows, more of them would reach its threshold.
    floor = int(PER_NAT * (np.log(len(originals) / seen.set_size) - 3))
    threshold = max(gap.link_threshold, min(floor, gap.inner - 1))
    sets = cluster_rows(sample.scales, levels, seen.similarity, threshold, seen.matches, monitor)
    sizes = np.bincount(sets)
    share = sizes[sizes > 1].sum() / len(sets)
    are_relatives = (
        np.count_nonzero(sizes > 1) >= _MIN_CLUSTERS
        and seen.nearest.shares_labels(_least_harm(gap) / share, _MIN_Z)
        and (
            seen.typical.marks_subjects(typical_size(sizes), int(np.count_nonzero(sizes)))
            or sample.is_designed(sets)
        )
    )
    return sets if are_relatives else None


def _least_harm(gap: Gap) -> float:
    return float(np.interp(gap.width, _WIDTHS, _MIN_HARMS))


def _known_pairs(blocks: list[Array], groups: Array) -> list[Array]:
    """For each block, the pairs of one group, and those that an earlier block holds too."""
    known = []
    for at, block in enumerate(blocks):
        is_known = groups[block, None] == groups[block]
        for earlier in blocks[:at]:
            shared = np.flatnonzero(np.isin(block, earlier, kind="sort"))
            is_known[np.ix_(shared, shared)] = True
        known.append(is_known)
    return known


def _pairs_from(blocks: list[Array], scores: list[Array], least: int) -> Pairs:
    found = (np.divmod(np.flatnonzero(own >= least), len(own)) for own in scores)
    pairs = np.hstack([block[np.array(each)] for block, each in zip(blocks, found, strict=True)])
    return pairs[:, pairs[0] < pairs[1]]


def _relative_and_stranger(
    blocks: list[Array], scores: list[Array], threshold: int
) -> tuple[Pairs, Pairs]:
    """Each row that has relatives, with the nearest of them and with the nearest other row."""
    relatives, strangers = [], []
    for block, own in zip(blocks, scores, strict=True):
        at = np.flatnonzero(own.max(axis=1) > threshold)
        others = np.where(own[at] > threshold, LEFT_OUT, own[at])
        relatives.append(block[np.stack([at, own[at].argmax(axis=1)])])
        strangers.append(block[np.stack([at, others.argmax(axis=1)])])
    return np.hstack(relatives), np.hstack(strangers)
