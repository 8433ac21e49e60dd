"""Each summary, for the main rows of one block.

Every statistic is a scan that starts afresh at each key, read off where a main row's range ends.
So no later row and no other key can touch a result, even by rounding, and the work does not grow
with the number of main rows that share a key.
"""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.column import Column
from engine.tables.preparation.related.history import Block, History
from engine.tables.preparation.related.plan import Statistic, Summary
from engine.tables.preparation.related.times import DAY, known_at, seconds


class Statistics:
    """Of one related column, or of the rows themselves."""

    def __init__(self, block: Block, column: Column | None) -> None:
        self._block, self._column = block, column

    def of(self, summary: Summary) -> Array:
        """(n_main,), with NaN for no value. LATEST and COMMONEST give a row and a code."""
        block, days = self._block, summary.days
        starts = block.starts if days is None else block.since(days)
        match summary.statistic:
            case Statistic.COUNT:
                return self._count(starts, block.ends)
            case Statistic.TOTAL:
                return self._total(starts, block.ends)
            case Statistic.MEAN:
                return _ratio(self._total(starts, block.ends), self._count(starts, block.ends))
            case Statistic.COUNT_TREND | Statistic.TOTAL_TREND:
                of = self._count if summary.statistic is Statistic.COUNT_TREND else self._total
                change: Array = of(starts, block.ends) - of(block.since(2 * (days or 0)), starts)
                return change
            case Statistic.HIGHEST:
                return self._extreme("cummax", -np.inf)
            case Statistic.LOWEST:
                return self._extreme("cummin", np.inf)
            case Statistic.SPREAD:
                return self._spread()
            case Statistic.DISTINCT:
                return _between(_tally((self._repeats == 0) & self._filled), starts, block.ends)
            case Statistic.COMMONEST:
                return self._commonest()
            case Statistic.SHARE:
                assert self._column is not None
                code = pc.index(self._column.keys, summary.value or "").as_py()
                hits = _between(_tally(self._values == code), starts, block.ends)
                return _ratio(hits, self._count(starts, block.ends))
            case Statistic.LATEST:
                return self._at(block.rows, block.ends)
            case Statistic.DAYS_SINCE_FIRST:
                return self._days_since(starts + 1)
            case Statistic.DAYS_SINCE_LAST:
                return self._days_since(block.ends)

    @cached_property
    def _values(self) -> Array:
        assert self._column is not None
        values: Array = self._column.values[self._block.rows]
        return np.where(values < 0, np.nan, values) if self._column.is_coded else values

    @cached_property
    def _filled(self) -> Array:
        filled: Array = ~np.isnan(self._values)
        return filled

    def _by_key(self, values: Array, groups: Array | None = None) -> Any:
        groups = self._block.groups if groups is None else groups
        # Given as categories, the keys need not be hashed again.
        keys: Any = pd.Categorical.from_codes(groups, pd.RangeIndex(groups.max(initial=0) + 1))
        return pd.Series(values, copy=False).groupby(keys, observed=False)

    def _at(self, scan: Array, ends: Array, empty: float = np.nan) -> Array:
        """A scan's value just before `ends`, unless that is outside the main row's range."""
        block = self._block
        result = np.full(len(ends), empty, dtype=float)
        has_rows = (ends > block.starts) & (ends <= block.ends)
        result[has_rows] = scan[ends[has_rows] - 1]
        return result

    @cached_property
    def _counts(self) -> Array:
        return _tally(self._filled)

    def _count(self, starts: Array, ends: Array) -> Array:
        if self._column is None:
            return (ends - starts).astype(float)
        return _between(self._counts, starts, ends)

    def _running_sum(self, values: Array) -> Array:
        sums: Array = self._by_key(np.where(self._filled, values, 0)).cumsum().to_numpy()
        return sums

    @cached_property
    def _sums(self) -> Array:
        return self._running_sum(self._values)

    def _total(self, starts: Array, ends: Array) -> Array:
        total: Array = self._at(self._sums, ends, 0) - self._at(self._sums, starts, 0)
        return total

    def _extreme(self, scan: str, neutral: float) -> Array:
        running = getattr(self._by_key(np.where(self._filled, self._values, neutral)), scan)()
        return self._at(running.to_numpy(), self._block.ends)

    def _spread(self) -> Array:
        """The sample standard deviation, about each key's first value lest the squares cancel."""
        block = self._block
        offsets = self._values - self._by_key(self._values).first().to_numpy()[block.groups]
        sums, squares = (self._at(self._running_sum(offsets**p), block.ends) for p in (1, 2))
        count = self._count(block.starts, block.ends)
        variance = _ratio(squares - sums * _ratio(sums, count), count - 1)
        spread: Array = np.sqrt(np.maximum(variance, 0))
        return spread

    @cached_property
    def _repeats(self) -> Array:
        """How many earlier rows of its key have each row's value."""
        codes = pd.factorize(self._values)[0] + 1
        pairs = pd.factorize(self._block.groups * (codes.max(initial=0) + 1) + codes)[0]
        counts: Array = self._by_key(np.ones(len(pairs), np.int64), pairs).cumsum().to_numpy()
        return counts - 1

    def _commonest(self) -> Array:
        """A tie goes to the first in the alphabet, whatever the order of the file."""
        assert self._column is not None
        codes = self._column.values[self._block.rows]
        present = np.flatnonzero(np.bincount(codes + 1)[1:])
        backwards = present[pc.sort_indices(self._column.keys.take(present)).to_numpy()[::-1]]
        size, ranks = len(present) + 1, np.zeros(len(self._column.keys) + 1, np.int64)
        ranks[backwards] = np.arange(1, size)
        scores = np.where(self._filled, self._repeats * size + ranks[codes], 0)
        best = self._at(self._by_key(scores).cummax().to_numpy(), self._block.ends, 0)
        result: Array = np.append(np.nan, backwards)[best.astype(np.int64) % size]
        return result

    def _days_since(self, ends: Array) -> Array:
        days = self._at(self._values, ends)
        return np.where(np.isnan(days), np.nan, (self._block.as_of - seconds(days)) / DAY)


class LaterDates:
    """A second date, such as that of a return, which is unknown until it too has passed."""

    def __init__(self, block: Block, column: Column) -> None:
        self._block, self._days = block, column.values[block.rows]

    def of(self, summary: Summary) -> Array:
        block = self._block
        history, starts, ends = self._passed
        if summary.statistic is Statistic.COUNT:
            return (ends - starts).astype(float)
        last = np.append(self._days[history.rows], np.nan)[np.where(ends > starts, ends - 1, -1)]
        return np.where(np.isnan(last), np.nan, (block.as_of - seconds(last)) / DAY)

    @cached_property
    def _passed(self) -> tuple[History, Array, Array]:
        block = self._block
        moments = np.maximum(known_at(self._days), block.moments)
        history = History(block.related_codes, moments)
        return history, *history.ranges(block.codes, block.as_of)


def _tally(flags: Array) -> Array:
    """How many of the flags before each position are set."""
    tally = np.zeros(len(flags) + 1, np.int64)
    np.cumsum(flags, out=tally[1:])
    return tally


def _between(tally: Array, starts: Array, ends: Array) -> Array:
    counts: Array = (tally[ends] - tally[starts]).astype(float)
    return counts


def _ratio(above: Array, below: Array) -> Array:
    ratios: Array = np.divide(above, below, out=np.full(len(above), np.nan), where=below > 0)
    return ratios
