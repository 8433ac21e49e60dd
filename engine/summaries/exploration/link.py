"""How closely a column's bins go with the target, on one scale for every kind of column.

The link is the correlation ratio: the root of the share of the target's variance that lies between
the bins. Classes count as indicator vectors, which makes that share Goodman and Kruskal's tau, and
a number counts by its ranks. What chance would explain is taken off first.
"""

import math

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.tables.audit.ranks import midranks

# How many standard deviations of chance's share are taken off, besides its mean.
_DEVIATIONS = 2


class LinkScorer:
    """`labels` are class numbers or values. Rows with the same one of `groups` are related."""

    def __init__(
        self,
        labels: Array,
        is_number: bool,
        groups: Array | None = None,
        sample_weight: Array | None = None,
    ) -> None:
        if groups is None and sample_weight is not None:
            # Unequal weights add to what chance explains, just as groups do.
            groups = np.arange(len(labels))
        self._labels, self._groups, self._weights = labels, groups, sample_weight
        self._shares: Array | None = None
        if is_number:
            ranks = midranks(labels, sample_weight)
            self._labels = ranks - weighting.mean(ranks, sample_weight)
            self._total, self._concentration = weighting.total(self._labels**2, sample_weight), 1.0
        else:
            self._shares = shares = np.bincount(labels, sample_weight) / len(labels)
            # The trace of the classes' covariance matrix, and that of its square.
            squares = shares @ shares
            trace, trace_of_square = 1 - squares, squares - 2 * (shares**3).sum() + squares**2
            self._total = float(len(labels) * trace)
            self._concentration = float(trace_of_square / trace**2) if trace else 1.0

    def link(self, bins: Array) -> float:
        """From 0 to 1. `bins` has a small whole number for each row."""
        sizes = np.bincount(bins, self._weights)
        n_rows, degrees = len(bins), int(np.count_nonzero(sizes)) - 1
        if not (degrees and self._total):
            return 0.0
        per_row = 1 / np.where(sizes, sizes, 1)
        explained = min(1, float(self._squared_sums(bins, len(sizes)) @ per_row) / self._total)
        # By chance, the share is about a chi-squared variable over the number of rows.
        deviation = math.sqrt(2 * degrees * self._concentration)
        chance = (degrees + _DEVIATIONS * deviation) / (n_rows - 1)
        if self._groups is not None:
            chance *= max(1, self._design_effect(bins, self._groups, per_row))
        return math.sqrt((explained - chance) / (1 - chance)) if explained > chance else 0.0

    def _design_effect(self, bins: Array, groups: Array, per_row: Array) -> float:
        """How many times more chance explains, since related rows in one bin err together."""
        pairs, cells = np.unique(groups.astype(np.int64) * len(per_row) + bins, return_inverse=True)
        clustered = self._squared_sums(cells, len(pairs)) @ per_row[pairs % len(per_row)]
        n_bins = np.count_nonzero(np.bincount(bins))
        return float(clustered / (n_bins * self._total / len(bins)))

    def _squared_sums(self, cells: Array, n_cells: int) -> Array:
        """For each cell, the squared length of the sum of its rows' centred targets."""
        labels, shares, weights = self._labels, self._shares, self._weights
        if shares is None:
            return np.bincount(cells, weighting.times(labels, weights), n_cells) ** 2
        pairs = cells.astype(np.int64) * len(shares) + labels
        if n_cells * len(shares) <= 4 * len(cells):
            counts = np.bincount(pairs, weights)
            pairs = np.arange(len(counts))
        else:
            pairs, places = np.unique(pairs, return_inverse=True)
            counts = np.bincount(places, weights)
        cell, label = np.divmod(pairs, len(shares))
        sizes = np.bincount(cell, counts, n_cells)
        # |counts - size × shares|², expanded so that absent classes need no room.
        squares = np.bincount(cell, counts * (counts - 2 * sizes[cell] * shares[label]), n_cells)
        sums: Array = squares + sizes**2 * (shares @ shares)
        return sums
