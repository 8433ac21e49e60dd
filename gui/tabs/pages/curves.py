"""ROC, precision-recall, lift and calibration."""

from engine.base.language import tr
from engine.summaries.chart import Chart
from engine.summaries.performance import class_of_interest, curve_charts
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import ClassPage
from gui.widgets.basics import Line, across, card, down, field
from gui.widgets.inputs import Choice

_NAMES = {
    "roc": tr("ROC curve"),
    "precision": tr("Precision and recall"),
    "lift": tr("Lift"),
    "calibration": tr("Calibration"),
}


class CurvesPage(ClassPage):
    title = tr("Curves")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.label = Choice(self._draw, letters=12)
        self.plots = {key: ChartPlot(name) for key, name in _NAMES.items()}
        cards = [(card(plot.heading(), (plot, 1)), 1) for plot in self.plots.values()]
        note = Line(
            tr("against the rest. A dashed line is guessing or, for calibration, perfection."),
            "muted",
        )
        top = across(field(tr("Class"), self.label), (note, 1))
        self.setLayout(down(top, (across(*cards[:2]), 1), (across(*cards[2:]), 1), spacing=8))

    def fill(self, trained: Trained) -> None:
        self._result = result = trained.result
        self.label.offer((name, at) for at, name in enumerate(result.model.classes))
        self.label.select(class_of_interest(result))
        self._draw(self.label.value)

    def _draw(self, label: int) -> None:
        charts, empty = (
            curve_charts(self._result, label),
            Chart(tr("No scored row is of this class")),
        )
        for key, plot in self.plots.items():
            plot.show_chart(charts.get(key, empty))
