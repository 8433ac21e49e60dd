"""What to show about a column: its figures and its histogram."""

from dataclasses import dataclass

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, cross_count, spread
from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.summaries.exploration.bins import category_bins
from engine.tables.audit.problem import Problem
from engine.tables.column import Column, spell
from engine.tables.notices import counted
from engine.tables.reading.values import numbers
from engine.tables.subset import column_subset
from engine.tables.table import Table

MAX_BARS = 30
_HISTOGRAM_ROWS = 50_000
_ROWS_OF_A_MEAN = 5
_SEPARATED = {
    ",": marked("comma-separated"),
    ";": marked("semicolon-separated"),
    "\t": marked("tab-separated"),
    "|": marked("bar-separated"),
    " ": marked("space-separated"),
}
_DATES = {
    "dmy": marked("dates day first"),
    "mdy": marked("dates month first"),
    "ymd": marked("dates year first"),
}


@dataclass(frozen=True, eq=False)
class Histogram:
    """`counts` is bars × classes. Bars have `edges` for quantities and `names` for categories."""

    counts: Array
    edges: Array
    names: tuple[str, ...] = ()
    # Where the target is a number, its mean in each bar: NaN for an empty one.
    means: Array | None = None


def mean(column: Column) -> float | None:
    present = column.present
    # Divided first, so that huge values cannot overflow.
    return float((present / len(present)).sum()) if len(present) else None


def histogram(problem: Problem, column: Column) -> Histogram:
    """Of a sample when the table is large, scaled up to all its rows."""
    has_labels = bool(len(problem.rows))
    has_classes = has_labels and not problem.is_number
    rows = problem.rows if has_labels else np.arange(problem.table.rows)
    some = spread(len(rows), _HISTOGRAM_ROWS)
    filled = some[~column.gaps[rows[some]]]
    values = column.values[rows[filled]]
    labels = problem.labels[filled] if has_classes else np.zeros(len(filled), dtype=np.int64)
    classes = max(1, len(problem.classes))
    names: tuple[str, ...] = ()
    if not len(values):
        return Histogram(np.zeros((0, classes)), np.zeros(1))
    if column.is_coded:
        is_sample = len(some) < len(rows)
        bins, bars = category_bins(column, values, column.distinct if is_sample else None)
        names = bins.names
        edges = np.arange(len(names) + 1) - 0.5
    else:
        edges = _edges(np.clip(values, -1e300, 1e300), column.kind)
        bars = np.clip(edges.searchsorted(values, "right") - 1, 0, len(edges) - 2)
    counts = cross_count(bars, len(edges) - 1, labels, classes) * len(rows) / len(some)
    if has_classes or not has_labels or column.name == problem.target.name:
        return Histogram(counts, edges, names)
    weights = weighting.take(problem.sample_weight, filled)
    sizes = np.bincount(bars, weights, len(counts))
    totals = np.bincount(bars, weighting.times(problem.labels[filled], weights), len(counts))
    return Histogram(counts, edges, names, totals / np.where(sizes, sizes, np.nan))


def well_filled(sizes: Array) -> Array:
    """The bars whose means are drawn. That of a few rows would show noise, and set the scale."""
    is_filled: Array = sizes >= min(_ROWS_OF_A_MEAN, max(1, sizes.sum() / 100), sizes.max())
    return is_filled


def _edges(values: Array, kind: Kind) -> Array:
    low, high = float(values.min()), float(values.max())
    near_low, near_high = np.quantile(values, [0.005, 0.995])
    # A few far outliers would squeeze everything else into one bar; they join the end bars.
    if kind is Kind.NUMBER and 0 < near_high - near_low < (high - low) / 3:
        low, high = near_low, near_high
    if low == high or (numbers.all_whole(values) and high - low < 1e6):
        step = np.ceil((high - low + 1) / MAX_BARS)
        count = int((high - low) // step) + 1
        edges: Array = np.floor(low) - 0.5 + step * np.arange(count + 1)
        return edges
    return np.linspace(low, high, MAX_BARS + 1)


def reading(table: Table) -> str:
    """What was worked out about the file, in one line."""
    found, parts = table.options, []
    if found.sheet:
        parts.append(tr("sheet “{name}”", name=found.sheet))
    if found.encoding:
        parts.append(found.encoding.upper())
    if found.delimiter in _SEPARATED:
        parts.append(tr(_SEPARATED[found.delimiter]))
    if found.header_row is not None:
        parts.append(
            tr("header in row {row}", row=found.header_row) if found.header_row else tr("no header")
        )
    if found.decimal == ",":
        parts.append(tr("decimal commas"))
    if found.date_order:
        parts.append(tr(_DATES[found.date_order]))
    return " · ".join(parts)


def learned_figures(problem: Problem, column: Column) -> str:
    """Of the rows that its histogram shows, and so of none in a final test."""
    is_part = 0 < len(problem.rows) < problem.table.rows
    return figures(column_subset(column, problem.rows) if is_part else column)


def figures(column: Column) -> str:
    if column.is_coded:
        return counted(column.distinct, "different value")
    if (average := mean(column)) is None:
        return tr("No values")
    low, high = (spell(end(column.present), column.kind) for end in (np.min, np.max))
    if column.kind is not Kind.NUMBER:
        return tr("From {low} to {high}", low=low, high=high)
    typical = spell(float(f"{average:.5g}"), column.kind)
    if unit := column.format.unit:
        high = f"{high} {unit}"
    return tr("From {low} to {high}, mean {mean}", low=low, high=high, mean=typical)
