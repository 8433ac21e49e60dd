"""Scores as bars."""

from collections.abc import Sequence

from engine.base.arrays import Array
from engine.summaries.chart import bar_chart
from gui.plots.chart import ChartPlot


class BarsPlot(ChartPlot):
    def draw_bars(self, names: Sequence[str], values: Array, label: str, _colour: str) -> None:
        self.show_chart(bar_chart(label, label, names, values))
