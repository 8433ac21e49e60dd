"""How sure each row's range should be, and what that costs in width."""

from engine.base.language import tr
from engine.base.settings import MAX_COVERAGE, MIN_COVERAGE
from engine.summaries import ranges
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import NumberPage
from gui.widgets.basics import across, card, down, label, panel
from gui.widgets.inputs import Slider


class RangesPage(NumberPage):
    title = tr("Ranges")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.coverage = Slider(
            tr("Rows that should fall within their range (%)"),
            round(100 * MAX_COVERAGE),
            lambda percent: self._show_aim(percent / 100),
            lambda percent: training.decide_by(coverage=percent / 100),
            round(100 * MIN_COVERAGE),
        )
        self.aim, self.text = label(look="heading"), label(wrap=True)
        self.ranges = ChartPlot(tr("Rows and their ranges"))
        self.held = ChartPlot(tr("How often the range holds"))
        top = across((down(self.aim, self.coverage, spacing=2), 1), (self.text, 1), spacing=24)
        plots = [(card(plot.heading(), (plot, 1)), 1) for plot in (self.ranges, self.held)]
        self.setLayout(down(panel(down(top, margin=10), "card"), (across(*plots), 1), spacing=8))

    def state(self, trained: Trained) -> object:
        return trained, self.training.held_out

    def fill(self, trained: Trained) -> None:
        rows, coverage = (
            self.training.held_out or trained.held_out,
            trained.result.model.policy.coverage,
        )
        self.ranges.show_chart(ranges.range_chart(rows))
        self.held.show_chart(ranges.coverage_chart(rows))
        self.text.setText(f"{ranges.in_use(rows)} {tr('A surer range is wider.')}")
        self.coverage.put(round(100 * coverage))
        self._show_aim(coverage)

    def _show_aim(self, coverage: float) -> None:
        self.held.move_reference(100 * coverage)
        share = ranges.coverage_text(coverage)
        self.aim.setText(tr("Give each row a range that holds {share} of the time", share=share))
