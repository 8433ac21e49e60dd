"""The network's probability for each row against the forest's."""

from engine.base.language import tr
from engine.correction.disputes import Disputes
from engine.summaries.disputes import disputes_chart
from engine.training.result import Result
from gui.plots.chart import ChartPlot


class DisputesPlot(ChartPlot):
    def __init__(self) -> None:
        super().__init__(tr("The network against the forest"))

    def draw(self, found: Disputes, result: Result) -> None:
        self.show_chart(disputes_chart(found, result))
