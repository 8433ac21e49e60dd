"""ROC, precision-recall and calibration."""

from engine.base.language import tr
from engine.summaries.chart import Chart
from engine.summaries.performance import curve_charts
from engine.training.model import Model
from engine.workspace.validation import Figures
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import PerformancePage
from gui.widgets.basics import Line, across, card, down, field
from gui.widgets.class_choice import ClassChoice

_NAMES = {
    "roc": tr("ROC curve"),
    "precision": tr("Precision and recall"),
    "calibration": tr("Calibration"),
}


class CurvesPage(PerformancePage):
    title = tr("Curves")

    @staticmethod
    def suits_model(model: Model) -> bool:
        return not model.is_number

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.label = ClassChoice(self._draw)
        self.plots = {key: ChartPlot(name) for key, name in _NAMES.items()}
        cards = [(card(plot.heading(), (plot, 1)), 1) for plot in self.plots.values()]
        note = Line(
            tr("against the rest. A dashed line is guessing or, for calibration, perfection."),
            "muted",
        )
        top = across(field(tr("Class"), self.label), (note, 1))
        self.setLayout(down(top, (across(*cards), 1), spacing=8))

    def show_figures(self, figures: Figures) -> None:
        self._performance = figures.performance
        self.label.offer_classes(figures.performance)
        self._draw(self.label.value)

    def _draw(self, label: int) -> None:
        charts, empty = (
            curve_charts(self._performance, label),
            Chart(tr("This needs rows of the class, and others")),
        )
        for key, plot in self.plots.items():
            plot.show_chart(charts.get(key, empty))
