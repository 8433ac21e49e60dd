"""Any two columns against each other, as a dot for each row of a sample."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.settings import Kind
from engine.summaries.chart import Axis, Chart, Mark, Series, axis_over, knee_for
from engine.summaries.exploration.bins import MAX_VALUES, bin_rows, quantities
from engine.summaries.exploration.columns import Explorer
from engine.summaries.numbers import Numbers, values_on
from engine.tables.column import Column
from engine.tables.notices import counted
from engine.tables.table import unique_names

MAX_DOTS = 5000
_COLOURED_CLASSES = 36
_LAYERS = 8
# The share of the room between two categories over which their dots are spread.
_JITTER = 0.64
# Beyond this a range of values could overflow.
_LARGEST = 1e300


@dataclass(frozen=True, eq=False)
class Scatter:
    chart: Chart
    # The dots' own values, with each one's row and target.
    numbers: Numbers
    caption: str


def scatter(explorer: Explorer, across: Column, up: Column) -> Scatter:
    """Coloured by class or, for a number, by its range. A category's gaps are a category."""
    problem, is_drawn = explorer.problem, np.ones(len(explorer.rows), bool)
    for column in (across, up):
        if column.kind is not Kind.CATEGORY:
            is_drawn &= ~column.gaps[explorer.rows]
    drawn = np.flatnonzero(is_drawn)
    some = spread(len(drawn), MAX_DOTS)
    caption = _caption(len(some), len(drawn), len(is_drawn))
    if not len(some):
        return Scatter(Chart("", Axis(across.name), Axis(up.name)), Numbers(), caption)
    rows, generator = explorer.rows[drawn], np.random.default_rng(0)
    axes, places, columns = [], [], [(tr("Row"), (rows[some] + 1).tolist())]
    for column in (across, up):
        axis, positions, values = _along(column, rows, some)
        axes.append(axis)
        places.append(positions + bool(axis.names) * _JITTER * (generator.random(len(some)) - 0.5))
        columns.append((axis.label, values))
    size, opacity = (7, 0.8) if len(some) <= 500 else (4, 0.55)
    x, y = places
    dots = Series(Mark.POINTS, x, y, dot_size=size, opacity=opacity)
    series, legend = [dots], []
    if explorer.has_labels:
        labels = problem.labels[drawn[some]]
        targets = labels if problem.is_number else np.array(problem.classes, object)[labels]
        columns.append((problem.target.name, targets.tolist()))
        classes, labels = explorer.ranged.classes, explorer.ranged.labels[drawn[some]]
        if len(classes) <= _COLOURED_CLASSES:
            legend = [(name, at) for at, name in enumerate(classes)]
            # The classes take turns, or the one drawn last would seem the commonest.
            turns = np.arange(len(some)) % max(1, _LAYERS // len(classes))
            series = [
                replace(dots, x=x[own], y=y[own], colour=at, name=classes[at])
                for turn in range(turns.max() + 1)
                for at in np.argsort(-np.bincount(labels), kind="stable").tolist()
                if (own := (labels == at) & (turns == turn)).any()
            ]
    chart = Chart("", axes[0], axes[1], series, legend=legend)
    headings, cells = zip(*columns, strict=True)
    numbers = Numbers.of_columns(zip(unique_names(headings), cells, strict=True))
    return Scatter(chart, numbers, caption)


def _along(column: Column, rows: Array, some: Array) -> tuple[Axis, Array, list[object]]:
    """The axis, and the place on it and the value of each of `rows[some]`."""
    codes = column.values[rows[some]]
    if column.kind is Kind.CATEGORY:
        bins, places = bin_rows(column, rows)
        names = column.labels.take(np.maximum(codes, 0)).to_pylist() if len(column.labels) else []
        values = [None if code < 0 else names[at] for at, code in enumerate(codes)]
        return _named(column.name, bins.names), places[some], values
    is_text = column.kind is Kind.TEXT
    label = tr("Length of {name}", name=column.name) if is_text else column.name
    exact = quantities(column, codes)
    axis, amounts = Axis(label, is_date=column.kind is Kind.DATE), exact.clip(-_LARGEST, _LARGEST)
    values = values_on(axis, exact)
    if len(np.unique(exact)) <= min(MAX_VALUES, max(1, len(exact) / 2)):
        bins, places = bin_rows(column, rows[some])
        return _named(label, bins.names), places, values
    if axis.is_date:
        ticks = np.unique(np.linspace(amounts.min(), amounts.max(), 9)[1::2].round())
        return replace(axis, ticks=ticks.tolist()), amounts, values
    return axis_over(label, amounts, knee_for(amounts)), amounts, values


def _named(label: str, names: tuple[str, ...]) -> Axis:
    return Axis(label, (-0.5, len(names) - 0.5), names=names)


def _caption(n_dots: int, n_filled: int, n_rows: int) -> str:
    rows = counted(n_filled, "row")
    parts = [rows if n_dots == n_filled else tr("{shown:,} of {rows}", shown=n_dots, rows=rows)]
    if n_filled < n_rows:
        parts.append(tr("{count:,} with a gap not drawn", count=n_rows - n_filled))
    return " · ".join(parts)
