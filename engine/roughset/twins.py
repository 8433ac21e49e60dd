"""Finding features that are exact functions of each other. No label is read."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.spatial import KDTree
from scipy.stats import rankdata

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.tables.encoding.encoders import Features

_SKETCHED_CELLS = 2_000_000
_CHECKED_ROWS = 50_000
_FEWEST_ROWS = 20
# Values that seldom repeat pair off one to one by chance.
_ROWS_A_VALUE = 5
_MANY_VALUES = 50
_PROJECTIONS = 12
# Rounding breaks some ties and makes others, so twins' ranks may differ a little.
_RANK_DISTANCE = 0.03


def find_twins(features: Features, preferred: Sequence[int], monitor: Monitor) -> dict[int, int]:
    """For each feature that only repeats an earlier one of `preferred`, that earlier one.

    Twins are numbers that sort the rows alike, such as an area and a diameter, or values that
    pair off one to one, such as a code and its name.
    """
    n_rows, among = len(features.matrix), np.array(preferred, dtype=np.int64)
    if n_rows < _FEWEST_ROWS:
        return {}
    some = spread(n_rows, int(np.clip(_SKETCHED_CELLS / len(among), 200, 5000)))
    sample, checked = features.matrix[some][:, among].T, spread(n_rows, _CHECKED_ROWS)
    twins: dict[int, int] = {}
    for group in (*_sorted_alike(sample), *_grouped_alike(sample)):
        first, *others = among[group].tolist()
        for other in others:
            monitor.check()
            if first not in twins and other not in twins:
                pair = features.matrix[np.ix_(checked, [first, other])].T
                are_numbers = not features.levels[[first, other]].any()
                if _pair_off(*pair) or (are_numbers and _sort_alike(*pair)):
                    twins[other] = first
    return {twin: twins.get(first, first) for twin, first in twins.items()}


def _sorted_alike(sample: Array) -> Iterator[list[int]]:
    """Each row of `sample`, (n_features, n_rows), with the later ones that have like ranks."""
    gaps = np.isnan(sample)
    ranks = rankdata(np.where(gaps, np.inf, sample), axis=1)
    ranks = np.where(gaps, 0, ranks - ((~gaps).sum(axis=1, keepdims=True) + 1) / 2)
    lengths = np.linalg.norm(ranks, axis=1)
    varying = np.flatnonzero(lengths)
    directions = np.random.default_rng(0).normal(size=(sample.shape[1], _PROJECTIONS))
    # Without their signs, the projections of a reversed order are the same.
    sketches = np.abs(ranks[varying] @ directions) / lengths[varying, None]
    near = KDTree(sketches).query_ball_point(sketches, _RANK_DISTANCE * np.sqrt(_PROJECTIONS))
    for own, found in enumerate(near):
        if later := sorted(other for other in found if other > own):
            yield varying[[own, *later]].tolist()


def _grouped_alike(sample: Array) -> Iterator[list[int]]:
    """Rows of `sample`, (n_features, n_rows), whose values repeat in the same pattern."""
    n_distinct = 1 + (np.diff(np.sort(sample, axis=1), axis=1) > 0).sum(axis=1)
    patterns: dict[bytes, list[int]] = {}
    for at in np.flatnonzero((n_distinct > 1) & (n_distinct * _ROWS_A_VALUE <= sample.shape[1])):
        patterns.setdefault(_codes(sample[at]).tobytes(), []).append(int(at))
    return (group for group in patterns.values() if len(group) > 1)


def _codes(values: Array) -> Array:
    """For each value, where it first stands."""
    _, firsts, inverse = np.unique(values, return_index=True, return_inverse=True)
    codes: Array = firsts[inverse]
    return codes


def _pair_off(first: Array, second: Array) -> bool:
    codes = _codes(first)
    repeats = len(np.unique(codes)) * _ROWS_A_VALUE <= len(codes)
    return bool(repeats and np.array_equal(codes, _codes(second)))


def _sort_alike(first: Array, second: Array) -> bool:
    """No two rows are in opposite orders, and neither number is just a coarser form."""
    filled = ~np.isnan(first)
    if not np.array_equal(filled, ~np.isnan(second)):
        return False
    first, second = first[filled], second[filled]
    coarsest = min(len(np.unique(values)) for values in (first, second))
    for turned in (second, -second):
        order = np.lexsort((turned, first))
        steps = np.diff([first[order], turned[order]])
        # Where there are many values, rounding may part or join a few of them.
        allowed = coarsest * (3 if coarsest >= _MANY_VALUES else 1)
        if (steps >= 0).all() and steps.any(axis=0).sum() < allowed:
            return True
    return False
