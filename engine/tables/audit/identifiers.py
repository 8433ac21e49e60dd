"""Telling codes that were handed out from quantities that happen never to repeat.

A quantity bears on the class by degrees. A code says nothing about it or, where codes were handed
out class by class, falls into one block for each class and so fakes a perfect score.
"""

import numpy as np
import scipy

from engine.base.arrays import Array, cross_count
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.headings import is_named_as_id, is_named_as_quantity
from engine.tables.reading.values import numbers

# A model keeps a number's quantiles, which must not be people's telephone or account numbers.
_LONG_CODE_DIGITS = 9
# No code is longer, and the differences of larger numbers can overflow.
_LONGEST_CODE = 1e100
# Lenient, since a code that is kept by mistake is only noise.
_RELATED = 0.01


def why_identifier(column: Column, rows: Array, labels: Array, is_number: bool) -> str | None:
    """`rows` are those that do not repeat an earlier row in full, and `labels` their classes or,
    if the target `is_number`, its ranges.
    """
    if column.kind in (Kind.DATE, Kind.TEXT):
        return None
    if not column.is_coded and not numbers.all_whole(column.values[:200]):
        return None
    values = column.values[rows]
    if column.missing:
        filled = ~column.gaps[rows]
        values, labels = values[filled], labels[filled]
    count, is_named = len(values), is_named_as_id(column.name)
    if count < 8:
        return None
    if column.is_coded:
        share = np.count_nonzero(np.bincount(values)) / count
        return _many_values(column) if share >= (0.5 if is_named and count >= 40 else 0.9) else None
    if not is_named and (column.format.unit or is_named_as_quantity(column.name)):
        return None
    if np.abs(values).max() > _LONGEST_CODE:
        return None
    if _counts_up(values) and (is_named or _is_row_number(values, labels)):
        return tr("it is a row number")
    if np.ptp(values) < 0.45 * count or not numbers.all_whole(values):
        return None
    gaps = np.diff(np.sort(values))
    ties = np.count_nonzero(gaps == 0)
    if is_named and ties <= 0.5 * count:
        return _many_values(column)
    if ties > 0.1 * count:
        return None
    # Measurements this close together would often tie; numbers that are handed out never do.
    if 0.35 * count / np.median(gaps) > 5 + 5 * ties:
        reason: str | None = tr(
            "it is an identifier: whole numbers that lie close together yet hardly repeat"
        )
    else:
        reason = _why_sparse_code(values, labels, is_number) if not ties and count >= 20 else None
    # In copied or unlabelled rows they may repeat after all.
    repeats = reason and len(column.present) - column.distinct > ties
    return _many_values(column) if repeats else reason


def _many_values(column: Column) -> str:
    if column.distinct >= 0.9 * len(column.values):
        return tr("it is an identifier: nearly every row has its own value")
    return tr(
        "it looks like an identifier, with {count} different values in {rows} rows",
        count=f"{column.distinct:,}",
        rows=f"{len(column.present):,}",
    )


def _counts_up(values: Array) -> bool:
    steps = np.diff(values)
    breaks = np.count_nonzero(np.abs(steps) != 1)
    by_one = max(np.count_nonzero(steps == 1), np.count_nonzero(steps == -1))
    return bool(by_one >= 0.9 * len(steps) and (breaks <= 10 or len(values) / (breaks + 1) > 60))


def _is_row_number(values: Array, labels: Array) -> bool:
    """A counter that starts again may instead be a place in a cycle, as the day of the year is."""
    if len(np.unique(values)) >= 0.9 * len(values):
        return True
    steps = np.diff(values)
    # The last row of each lap: the counter then jumps against its direction.
    ends = np.flatnonzero(steps * np.median(steps) < -1)
    if np.isin(np.flatnonzero(np.diff(labels)), ends).all():
        return True
    if len(ends) >= 2 and np.ptp(values[ends]) <= 1:
        return False
    return not _is_related(values, labels)


def _why_sparse_code(values: Array, labels: Array, is_number: bool) -> str | None:
    """For whole numbers that never repeat, and lie too far apart for that to be a sign."""
    low, high = values.min(), values.max()
    digits = len(f"{high:.0f}")
    is_long = digits >= _LONG_CODE_DIGITS and low > 0 and len(f"{low:.0f}") == digits
    rises = np.count_nonzero(np.diff(values) > 0)
    is_in_order = min(rises, len(values) - 1 - rises) <= labels.max()
    if not (is_long or is_in_order):
        return None
    if _is_in_blocks(labels[np.argsort(values)]):
        if is_number:
            return tr("it looks like an identifier: whole numbers that run in step with the target")
        return tr("it looks like an identifier: whole numbers that run class by class")
    if is_long and not _is_related(values, labels):
        return tr(
            "it looks like an identifier: different whole numbers, all of {count} digits",
            count=digits,
        )
    return None


def _is_in_blocks(labels: Array) -> bool:
    """Whether each class comes in a run or two, give or take a stray row in a large table."""
    shares = np.bincount(labels) / len(labels)
    n_classes, by_chance = int(np.count_nonzero(shares)), len(labels) * float(1 - shares @ shares)
    allowed = min(2 * n_classes - 1 + 0.01 * by_chance, max(n_classes - 1, by_chance / 4))
    return bool(n_classes > 1 and np.count_nonzero(np.diff(labels)) <= allowed)


def _is_related(values: Array, labels: Array) -> bool:
    """Pearson's test of the classes against quantiles of the values, both coarse and fine."""
    ranked = np.sort(values)
    for n_bins in (3, 10):
        edges = ranked[np.arange(1, n_bins) * len(ranked) // n_bins]
        counts = cross_count(edges.searchsorted(values, "right"), n_bins, labels, labels.max() + 1)
        counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / len(values))
        freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
        if (
            freedom
            and scipy.special.chdtrc(freedom, ((counts - expected) ** 2 / expected).sum())
            < _RELATED
        ):
            return True
    return False
