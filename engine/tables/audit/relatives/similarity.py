"""How much likelier two rows are to be relatives than strangers.

This is Fellegi and Sunter's record linkage: each column adds a log likelihood ratio. A relative's
value lies within one of a few distances in rank, and each column learns how often within each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.base.arrays import Array
from engine.tables.column import Column

N_LEVELS = 256
# Scores are whole numbers, so many to a nat: 16-bit sums are several times as fast as floats.
PER_NAT = 16
_GAP = N_LEVELS - 1
# In levels. The first means "equal" and the last "anything".
_RADII = (0, 4, 12, 32, 80, N_LEVELS)
_PRIOR = np.array([0.15, 0.1, 0.15, 0.15, 0.1, 0.35])
_PRIOR_PAIRS = 4
_EM_STEPS = 12


@cache
def _within(is_ordered: bool) -> Array:
    """Whether two levels are within each radius, (n_radii, N_LEVELS, N_LEVELS)."""
    levels = np.arange(N_LEVELS)
    distances = np.abs(levels[:, None] - levels) if is_ordered else np.full((N_LEVELS,) * 2, _GAP)
    distances[_GAP, :] = distances[:, _GAP] = _GAP
    np.fill_diagonal(distances, 0)
    return (distances <= np.array(_RADII)[:, None, None]).astype(np.float32)


class Scale:
    """Turns a column's values into levels: a number's rank, or a category's hash."""

    def __init__(self, column: Column, sample: Array) -> None:
        self.column, self.is_ordered = column, not column.is_coded
        if self.is_ordered:
            values = column.values[sample]
            present = np.sort(values[~np.isnan(values)])
            self._centre = present[len(present) // 2] if len(present) else 0.0
            counts = np.bincount(self._buckets(present), minlength=2**16)
            ranks = (np.cumsum(counts) - counts / 2) / (len(present) + 1)
            self._level_of_bucket = (ranks * _GAP).astype(np.uint8)
        shares = np.bincount(self.levels(sample), minlength=N_LEVELS) / len(sample)
        self.equal_share = float(shares @ shares)
        shares = np.maximum(shares, 0.5 / len(sample)).astype(np.float32)
        # One over the root of the share of rows within each radius, (n_radii, N_LEVELS).
        self.rarities = (_within(self.is_ordered) @ shares) ** -0.5

    def _buckets(self, values: Array) -> Array:
        """The top half of a float's bits, in order. Looking them up beats a binary search."""
        with np.errstate(over="ignore"):
            bits = (values - self._centre).astype(np.float32).view(np.int32) >> 16
        buckets: Array = (bits ^ ((bits >> 15) & 0x7FFF)) + 2**15
        return buckets

    def levels(self, rows: Array) -> Array:
        values = self.column.values[rows]
        if not self.is_ordered:
            return np.where(values < 0, _GAP, values % _GAP).astype(np.uint8)
        levels: Array = self._level_of_bucket[self._buckets(values)]
        levels[np.isnan(values)] = _GAP
        return levels

    def distances(self, left: Array, right: Array) -> Array:
        """Between levels, from 0 to 1."""
        steps: Array = np.abs(left.astype(np.int16) - right) / _GAP
        return steps if self.is_ordered else np.ceil(steps)


def levels_of(scales: Sequence[Scale], rows: Array) -> Array:
    """(n_scales, n_rows)."""
    return np.stack([scale.levels(rows) for scale in scales])


@dataclass(frozen=True, eq=False)
class Similarity:
    # The score of each pair of levels, (n_scales, N_LEVELS, N_LEVELS).
    tables: Array

    @staticmethod
    def of(scales: Sequence[Scale], matches: tuple[Array, Array] | None = None) -> "Similarity":
        """Fitted to the levels of some pairs of relatives, each (n_scales, n_pairs), if given."""
        tables = np.empty((len(scales), N_LEVELS, N_LEVELS), dtype=np.int16)
        for at, scale in enumerate(scales):
            weights = _PRIOR if matches is None else _fit(scale, matches[0][at], matches[1][at])
            rarities = scale.rarities * np.sqrt(weights, dtype=np.float32)[:, None]
            ratios = np.einsum("rab,ra,rb->ab", _within(scale.is_ordered), rarities, rarities)
            tables[at] = np.rint(PER_NAT * np.log(ratios))
        return Similarity(tables)

    def among(self, levels: Array) -> Array:
        """Of every two rows, (n_rows, n_rows)."""
        scores = np.zeros((levels.shape[1],) * 2, dtype=np.int16)
        for table, own in zip(self.tables, levels, strict=True):
            scores += table.take(own, axis=1).take(own, axis=0)
        return scores

    def between(self, left: Array, right: Array) -> Array:
        """Of the rows at the same place in each, (n_pairs,)."""
        scores = np.zeros(left.shape[1], dtype=np.int16)
        for table, first, second in zip(self.tables, left, right, strict=True):
            scores += table.take(first.astype(np.uint16) << 8 | second)
        return scores


def _fit(scale: Scale, left: Array, right: Array) -> Array:
    """The share of the pairs that each radius explains, by expectation-maximisation."""
    ratios = _within(scale.is_ordered)[:, left, right]
    ratios *= scale.rarities[:, left] * scale.rarities[:, right]
    weights = _PRIOR
    for _ in range(_EM_STEPS):
        explained = weights * (ratios @ (1 / (weights @ ratios)))
        weights = (explained + _PRIOR_PAIRS * _PRIOR) / (len(left) + _PRIOR_PAIRS)
    return weights
