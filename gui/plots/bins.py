"""The target's rate or mean in each of a column's bins, over the number of rows there."""

import numpy as np

from engine.base.language import tr
from engine.base.settings import Kind
from engine.summaries.chart import Axis
from engine.summaries.columns import Histogram
from engine.summaries.exploration.columns import ColumnSummary
from engine.summaries.exploration.wording import (
    bin_numbers,
    bin_readout,
    short_names,
    shown_outputs,
)
from engine.summaries.numbers import Numbers
from engine.tables.audit.problem import Problem
from engine.tables.column import Format
from engine.tables.reading.values.units import FRACTION
from gui.plots.histogram import HistogramPlot

_AS_PERCENT = Format(Kind.NUMBER, unit=FRACTION)


class BinsPlot(HistogramPlot):
    """A histogram that can also show a column's summary."""

    def __init__(self) -> None:
        super().__init__()
        self._summary: tuple[Problem, ColumnSummary] | None = None

    def reset(self, x: Axis, y: Axis) -> None:
        super().reset(x, y)
        self._summary = self._drawn = self._readouts = None

    def draw_summary(self, problem: Problem, summary: ColumnSummary) -> None:
        bins, outputs = summary.bins, shown_outputs(problem)
        x = Axis(summary.column.name, names=bins.names)
        edges = np.arange(len(bins.names) + 1) - 0.5
        if len(outputs) == 1:
            ((output, heading),) = outputs.items()
            self.reset(x, Axis(heading))
            bars = Histogram(summary.sizes[:, None], edges, bins.names)
            how = problem.target.format if problem.is_number else _AS_PERCENT
            self._draw_means(bars, summary.means[:, output], how, bins.n_ordered)
        else:
            self.reset(x, Axis(tr("Rows")))
            counts = summary.sizes[:, None] * (summary.means if outputs else 1)
            self._draw_counts(Histogram(counts, edges, bins.names), problem)
        self.item.setXRange(edges[0], edges[-1], padding=0.01)
        if bins.ends is None:
            self._name_bars(bins.names)
        else:
            # A range is labelled at its left edge, and a single value at its middle.
            is_range = np.zeros(len(bins.names), bool)
            is_range[: len(bins.ends)] = np.ptp(bins.ends / 2, axis=1).any()
            places = np.arange(len(bins.names)) - 0.44 * is_range
            self.bottom.setTicks([list(zip(places.tolist(), short_names(summary), strict=True))])
        self._summary = problem, summary

    def describe(self, x: float, y: float) -> str:
        if self._summary is None:
            return super().describe(x, y)
        problem, summary = self._summary
        return bin_readout(problem, summary, round(x)) if 0 <= round(x) < len(summary.sizes) else ""

    def numbers(self) -> Numbers:
        if self._summary is None:
            return super().numbers()
        problem, summary = self._summary
        return bin_numbers(problem, [summary])
