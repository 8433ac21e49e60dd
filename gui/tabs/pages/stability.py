"""Each column's stability index, and its spread beside that in training."""

from PySide6.QtWidgets import QStackedLayout

from engine.base.language import tr
from engine.summaries import stability
from engine.workspace.validation import Figures
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import PerformancePage
from gui.widgets.basics import across, card, label, panel
from gui.widgets.listing import Listing
from gui.widgets.messages import EmptyState


class StabilityPage(PerformancePage):
    title = tr("Stability")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.listing, self.plot = Listing(tr("Stability")), ChartPlot(tr("Stability"))
        self.listing.picked.connect(self._draw)
        self.finding, self.empty = label(look="heading", wrap=True), EmptyState()
        table = card(
            self.finding, (self.listing, 1), label(tr(stability.ON_BANDS), "muted", wrap=True)
        )
        self._content = panel(across((table, 1), (card(self.plot.heading(), (self.plot, 1)), 1)))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._content)
        self._pages.addWidget(self.empty)

    def show_figures(self, figures: Figures) -> None:
        self._performance = figures.performance
        found = self._performance.stability
        if found is None:
            self.empty.say(
                tr("These are the training rows"),
                tr("Test on a file, or keep a final test, to see whether new rows look like them."),
            )
        elif not stability.listed(found):
            self.empty.say(tr("Nothing to compare with"), stability.stability_sentence(found))
        else:
            self._pages.setCurrentWidget(self._content)
            self.finding.setText(stability.stability_sentence(found))
            self.listing.show_table(stability.stability_table(found))
            self.listing.pick(0)
            self._draw(0)
            return
        self._pages.setCurrentWidget(self.empty)

    def _draw(self, position: int) -> None:
        if found := self._performance.stability:
            own, model = stability.listed(found)[position], self._performance.held_out.model
            self.plot.show_chart(stability.stability_chart(found, own, model))
