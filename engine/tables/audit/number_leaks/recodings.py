"""A column that is a numeric target over again, or nearly so.

Other units, logarithms, rounding and bands all keep the target's order. A strong predictor does
not: its noise puts rows that are close in the target out of order.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.audit.leak_headings import are_namesakes
from engine.tables.audit.number_leaks.sample import FEWEST_ROWS, Amounts
from engine.tables.audit.ranks import midranks
from engine.tables.audit.row_times import may_be_time
from engine.tables.column import Column

# The share of the rows that may be out of order: of a number, and of a few bands.
_EXCEPTIONS, _BAND_EXCEPTIONS = 0.05, 0.01
_FEW_VALUES, _FEW_BANDS = 30, 10
# The rank correlation of a noisy copy, and of one that is also named after the target.
_COPY, _NAMED_COPY = 0.9995, 0.998
# A tenth of guessing's error is left.
_NEAR_PERFECT = 0.99
# How much sparser the target may be at the edges of bands than inside them.
_VALLEY = 2


@dataclass(frozen=True, eq=False)
class Pairing:
    """A column beside the target, in the sampled rows where it is filled in."""

    column: Column
    sample: Amounts
    # (n_rows,). A category stands as its place in the order of the categories' median targets.
    values: Array
    is_partial: bool

    @staticmethod
    def of(column: Column, sample: Amounts, skips_zeros: bool = False) -> "Pairing | None":
        if column.kind in (Kind.DATE, Kind.TEXT):
            return None
        values, is_filled = column.values[sample.rows], ~column.gaps[sample.rows]
        if skips_zeros:
            if column.is_coded or np.count_nonzero(values == 0) <= _EXCEPTIONS * len(values):
                return None
            is_filled &= values != 0
        if is_partial := not is_filled.all():
            values, sample = values[is_filled], sample.take(is_filled)
        if len(values) < FEWEST_ROWS:
            return None
        if column.is_coded:
            values = pd.factorize(values)[0]
            sizes = np.bincount(values)
            if len(sizes) > len(values) / 5:
                return None
            ranked = sample.values[np.lexsort((sample.values, values))]
            medians = ranked[sizes.cumsum() - sizes // 2 - 1]
            values = medians.argsort().argsort()[values]
        return Pairing(column, sample, values, is_partial)

    @cached_property
    def _ranks(self) -> Array:
        return midranks(self.values)

    @cached_property
    def correlation(self) -> float:
        """Spearman's."""
        return _correlation(self._ranks, self.sample.ranks)

    def why_recoding(self) -> str | None:
        """Whether it keeps the target's order in all rows but a few."""
        # A running total rises with the year, which is known all the same.
        if self._in_order is None or may_be_time(self.column):
            return None
        own, target = self.values[self._in_order], self.sample.values[self._in_order]
        name, n_values = self.sample.target, len(np.unique(own))
        is_namesake = are_namesakes(self.column.name, name)
        sparseness = _sparseness_at_edges(own, target)
        is_few = self.column.is_coded or n_values < _FEW_BANDS
        if not is_namesake and (is_few if sparseness is None else sparseness > _VALLEY):
            return None
        if self.column.is_coded or (n_values <= _FEW_BANDS and sparseness is not None):
            reason = tr("it is “{target}” sorted into {count} bands", target=name, count=n_values)
        elif np.array_equal(own, target):
            reason = tr("it is a copy of “{target}”", target=name)
        elif abs(_correlation(own, target)) > 0.99:
            reason = tr("it is “{target}” in other units, or rounded", target=name)
        else:
            reason = tr("it is “{target}” on another scale, row for row", target=name)
        if self.has_exceptions:
            reason = tr("in all but a few rows, {reason}", reason=reason)
        return self._qualified(reason)

    @property
    def has_exceptions(self) -> bool:
        return self._in_order is None or len(self._in_order) < len(self.values)

    def why_noisy_copy(self) -> str | None:
        name = self.sample.target
        least = _NAMED_COPY if are_namesakes(self.column.name, name) else _COPY
        if abs(self.correlation) < least or self.column.is_coded or may_be_time(self.column):
            return None
        # Ties that the two share would make them agree by themselves.
        if min(_n_varied(self.values), _n_varied(self.sample.values)) < len(self.values) / 2:
            return None
        if len(np.unique(self.values)) <= _FEW_VALUES:
            return None
        return self._qualified(tr("it follows “{target}” almost exactly", target=name))

    def why_part(self) -> str | None:
        """Whether it often comes up to the target and yet never passes it."""
        own, target = self.values, self.sample.values
        if self.correlation < 0.6 or self.column.is_coded or len(own) < 100:
            return None
        if own.min() < 0 or (own > target).any():
            return None
        shares = own[target > 0] / target[target > 0]
        if np.mean(shares > 0.95) < 0.01:
            return None
        return tr(
            "it rises with “{target}” and never exceeds it, as a part of it would",
            target=self.sample.target,
        )

    def near_perfect_share(self) -> float | None:
        """R² of the column alone, by a line or by steps, if that leaves hardly any error."""
        # Where one wild row is all that the two share, their ranks do not agree.
        if abs(self.correlation) < 0.9 or self.column.missing > len(self.column.values) / 2:
            return None
        target = _scaled(self.sample.values)
        steps = (self._ranks * min(100, len(target) // 5) / len(target)).astype(np.int64)
        sizes = np.bincount(steps)[steps]
        # Each row is predicted by the others of its step.
        others = (np.bincount(steps, target)[steps] - target) / np.maximum(sizes - 1, 1)
        by_steps = 1 - np.mean((target - others) ** 2) / target.var()
        share = max(float(by_steps), _correlation(self.values, target) ** 2)
        return share if share >= _NEAR_PERFECT else None

    @cached_property
    def _in_order(self) -> Array | None:
        """The positions of the rows that keep the target's order, sorted; None if too few do."""
        if abs(self.correlation) < 0.2:
            return None
        own, target = self._ranks * np.sign(self.correlation), self.sample.values
        n_varied = min(_n_varied(own), _n_varied(target))
        share = _EXCEPTIONS if len(np.unique(own)) > _FEW_VALUES else _BAND_EXCEPTIONS
        order = np.lexsort((own, target))
        # Every step down takes an exception, and counting those is far quicker than the search.
        if n_varied < 15 or np.count_nonzero(np.diff(own[order]) < 0) > share * n_varied:
            return None
        kept: Array = order[_longest_rise(own[order])]
        return kept if len(order) - len(kept) <= share * n_varied else None

    def _qualified(self, reason: str) -> str:
        return tr("where it is filled in, {reason}", reason=reason) if self.is_partial else reason


def _scaled(values: Array) -> Array:
    """Centred, and small enough to be squared."""
    shrunk = values / (np.abs(values).max() or 1)
    centred: Array = shrunk - shrunk.mean()
    return centred


def _correlation(first: Array, second: Array) -> float:
    first, second = _scaled(first), _scaled(second)
    return float(first @ second / (np.sqrt((first @ first) * (second @ second)) or 1))


def _n_varied(values: Array) -> int:
    """How many differ from the commonest."""
    return len(values) - int(np.unique(values, return_counts=True)[1].max())


def _longest_rise(values: Array) -> Array:
    """The positions of a longest subsequence that never falls, by patience sorting."""
    tops: list[float] = []
    piles = []
    for value in values.tolist():
        pile = bisect_right(tops, value)
        tops[pile : pile + 1] = [value]
        piles.append(pile)
    kept: list[int] = []
    for at in reversed(range(len(piles))):
        if piles[at] == len(tops) - len(kept) - 1:
            kept.append(at)
    return np.array(kept[::-1])


def _sparseness_at_edges(bands: Array, target: Array) -> float | None:
    """How much further apart the targets lie where two bands meet than inside those bands.

    Bands are cut through the thick of the values. Kinds of things that really differ, such as
    flats and mansions, leave a valley between them. Both arrays are in the target's order. None
    if the bands hold too few values to tell.
    """
    is_new = np.append(True, (np.diff(target) != 0) | (np.diff(bands) != 0))
    bands, target = bands[is_new], _scaled(target[is_new])
    starts = np.flatnonzero(np.append(True, np.diff(bands) != 0))
    sizes = np.diff(np.append(starts, len(bands)))
    quarters = sizes // 4
    low, high = starts + quarters, starts + sizes - 1 - quarters
    inside = (target[high] - target[low]) / np.maximum(high - low, 1)
    reach = np.minimum(np.minimum(quarters[:-1], quarters[1:]), 5)
    across = (target[starts[1:] + reach] - target[starts[1:] - 1 - reach]) / (2 * reach + 1)
    is_telling = np.minimum(sizes[:-1], sizes[1:]) > 1
    if not is_telling.any() or is_telling.mean() < 1 / 3:
        return None
    widest = np.maximum(inside[:-1], inside[1:])
    return float(np.median(across[is_telling] / (widest[is_telling] + 1e-300)))
