"""The gains chart, and the table of tenths."""

from engine.base.language import tr
from engine.summaries.gains import gains_chart, gains_table
from engine.workspace.validation import Figures
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import PerformancePage
from gui.widgets.basics import Line, across, card, field
from gui.widgets.class_choice import ClassChoice
from gui.widgets.listing import Listing


class GainsPage(PerformancePage):
    title = tr("Gains")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.label = ClassChoice(self._draw)
        self._field = field(tr("Class"), self.label)
        self.plot = ChartPlot(tr("Gains"))
        self.listing = Listing(tr("Tenths, highest score first"), sortable=False)
        top = across((Line(tr("Tenths, highest score first"), "heading"), 1), self._field)
        chart, table = card(self.plot.heading(), (self.plot, 1)), card(top, (self.listing, 1))
        self.setLayout(across((chart, 5), (table, 6)))

    def show_figures(self, figures: Figures) -> None:
        self._performance = figures.performance
        self.label.offer_classes(figures.performance)
        self._field.setVisible(self.label.count() > 0)
        self._draw(self.label.value)

    def _draw(self, label: int | None) -> None:
        self.plot.show_chart(gains_chart(self._performance, label))
        self.listing.show_table(gains_table(self._performance, label))
