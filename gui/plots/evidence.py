"""What each number of columns is worth."""

from engine.roughset.reduction import Reduction
from engine.summaries.reduction import accuracy_chart, dependency_chart
from gui.plots.chart import ChartPlot


class EvidencePlot(ChartPlot):
    def draw_accuracy(self, found: Reduction) -> None:
        self.show_chart(accuracy_chart(found))

    def draw_dependency(self, found: Reduction) -> None:
        self.show_chart(dependency_chart(found))
