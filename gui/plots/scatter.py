"""Two columns against each other."""

from PySide6.QtCore import Qt

from engine.base.language import tr
from engine.summaries.exploration.scatter import Scatter
from engine.summaries.numbers import Numbers
from gui.plots.chart import ChartPlot


class ScatterPlot(ChartPlot):
    def __init__(self) -> None:
        super().__init__(tr("Scatter"))
        self._numbers = Numbers()

    def show_scatter(self, scatter: Scatter) -> None:
        chart, self._numbers = scatter.chart, scatter.numbers
        self.show_chart(chart)
        if chart.y.names:
            self.item.setYRange(-0.5, len(chart.y.names) - 0.5, padding=0)
            self.left.setWidth(self.left.fixedWidth + self.fontMetrics().height())
            self.left.showLabel(True)
        if chart.x.names:
            room = max(36, (self.width() - 120) // len(chart.x.names))
            elide = self.fontMetrics().elidedText
            names = (elide(name, Qt.TextElideMode.ElideRight, room) for name in chart.x.names)
            self.bottom.setTicks([list(enumerate(names))])

    def numbers(self) -> Numbers:
        """The rows' own values. The dots of a category are spread out, so that all can be seen."""
        return self._numbers
