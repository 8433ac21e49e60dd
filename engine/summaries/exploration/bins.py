"""Some of a column's rows, sorted into a few bins in their natural order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from engine.base.arrays import Array, even_cuts
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.column import Column, spell
from engine.tables.views.levels import level_order

MAX_RANGES = 10
# No more different values than this get a bin each. On a scale, such as days, a month's worth do.
MAX_VALUES, _MAX_STEPS = 12, 31
_ROWS_OF_A_RANGE = 20


@dataclass(frozen=True, eq=False)
class Bins:
    """The bins of values, then one of other categories and one of gaps, where there are any."""

    names: tuple[str, ...]
    # How many of the first lie on one scale.
    n_ordered: int = 0
    has_others: bool = False
    has_gaps: bool = False
    # Of numbers, dates and lengths of text. (n_ordered, 2): each bin's least and greatest value.
    ends: Array | None = None
    # (3,), of numbers and dates.
    quartiles: Array | None = None


def bin_rows(column: Column, rows: Array) -> tuple[Bins, Array]:
    """The bins, and that of each of the rows. Text is binned by its length."""
    is_filled = ~column.gaps[rows]
    values = column.values[rows[is_filled] if column.missing else rows]
    if not len(values):
        bins, places = Bins(()), np.zeros(0, np.int64)
    elif column.kind is Kind.CATEGORY:
        bins, places = category_bins(column, values)
    else:
        bins, places = _range_bins(quantities(column, values), column.kind)
    if len(values) == len(rows):
        return bins, places
    with_gaps = np.full(len(rows), len(bins.names))
    with_gaps[is_filled] = places
    return replace(bins, names=(*bins.names, tr("(missing)")), has_gaps=True), with_gaps


def quantities(column: Column, values: Array) -> Array:
    """Values without gaps, as they are or, of text, as its length."""
    if column.kind is not Kind.TEXT:
        return values
    lengths: Array = pc.utf8_length(column.labels).to_numpy()[values].astype(np.float64)
    return lengths


def category_bins(column: Column, codes: Array, n_in_all: int | None = None) -> tuple[Bins, Array]:
    """The commonest categories have a bin each.

    `codes` has no gaps. If it is a sample, `n_in_all` counts the categories that it came from.
    """
    sizes = np.bincount(codes)
    n_values = np.count_nonzero(sizes)
    commonest = np.argsort(-sizes, kind="stable")[: min(n_values, _MAX_STEPS)]
    names = column.labels.take(commonest).to_pylist()
    order, n_ordered = level_order(names)
    if n_values > (_MAX_STEPS if n_ordered else MAX_VALUES):
        order, n_ordered = level_order(names[:MAX_VALUES])
    places = np.full(len(sizes), len(order))
    places[commonest[order]] = np.arange(len(order))
    shown = [names[at] for at in order]
    if n_others := n_values - len(order):
        shown.append(tr("{count} others", count=f"{(n_in_all or n_values) - len(order):,}"))
    return Bins(tuple(shown), n_ordered, has_others=bool(n_others)), places[codes]


def _range_bins(values: Array, kind: Kind) -> tuple[Bins, Array]:
    ranked = np.sort(values)
    cuts = ranked[1:][ranked[1:] > ranked[:-1]]
    if len(cuts) >= MAX_VALUES:
        cuts = even_cuts(ranked, min(MAX_RANGES, max(2, len(values) // _ROWS_OF_A_RANGE)))
    bounds = np.concatenate([[0], ranked.searchsorted(cuts), [len(ranked)]])
    ends = np.column_stack([ranked[bounds[:-1]], ranked[bounds[1:] - 1]])
    texts = briefly(ends.ravel().tolist(), kind)
    names = [
        low if low == high else tr("{low} to {high}", low=low, high=high)
        for low, high in zip(texts[::2], texts[1::2], strict=True)
    ]
    if kind is Kind.TEXT:
        names = [tr("{count} characters", count=name) for name in names]
    # Linear interpolation, as in Excel and pandas. A date is one that occurs.
    at = (len(ranked) - 1) * np.array([0.25, 0.5, 0.75])
    below, above = ranked[np.floor(at).astype(int)], ranked[np.ceil(at).astype(int)]
    # Halved first, so that huge values cannot overflow.
    quartiles = below if kind is Kind.DATE else below + 2 * (at % 1) * (above / 2 - below / 2)
    bins = Bins(
        tuple(names), len(names), ends=ends, quartiles=None if kind is Kind.TEXT else quartiles
    )
    return bins, cuts.searchsorted(values, "right")


def briefly(values: Sequence[float], kind: Kind) -> list[str]:
    """With as few digits as tell the different values apart. Whole numbers keep all of theirs."""
    if kind is Kind.DATE:
        days = [float(np.floor(value)) for value in values]
        return [spell(day, kind) for day in (days if max(days) - min(days) > 60 else values)]
    for digits in range(3, 8):
        rounded = [
            value if value.is_integer() else float(f"{value:.{max(digits, _n_whole(value))}g}")
            for value in values
        ]
        if len(set(rounded)) == len(set(values)):
            break
    return [spell(value, Kind.NUMBER) for value in rounded]


def _n_whole(value: float) -> int:
    return len(f"{abs(value):.0f}")
