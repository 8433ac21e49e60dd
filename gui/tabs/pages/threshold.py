"""How probabilities become decisions: the threshold, and the rows that go to a person."""

from engine.base.language import tr
from engine.base.settings import MAX_COST, MIN_COST
from engine.evaluation.decision import THRESHOLDS
from engine.summaries.decision import BandSummary, SliderReadout, ThresholdSummary
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import ClassPage
from gui.widgets.basics import across, button, card, field, label
from gui.widgets.inputs import Number, Slider


class ThresholdPage(ClassPage):
    title = tr("Threshold")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        decide = training.decide_by
        cheapest = {"cheapest": True, "threshold": None}
        self.miss = Number(lambda cost: decide(miss_cost=cost, **cheapest), MIN_COST, MAX_COST, 2)
        self.alarm = Number(lambda cost: decide(alarm_cost=cost, **cheapest), MIN_COST, MAX_COST, 2)
        self.cheapest = button(
            tr("Use the cheapest"), lambda: decide(**cheapest), "link", tr("At these costs.")
        )
        self.reset = button(
            tr("Reset"),
            lambda: decide(threshold=None, cheapest=False),
            "link",
            tr("Back to the threshold that suits the metric."),
        )
        self.threshold = Slider(
            tr("Threshold"),
            len(THRESHOLDS) - 1,
            lambda step: self._show_threshold(self._thresholds.at(step)),
            lambda step: decide(threshold=float(THRESHOLDS[step]), cheapest=False),
        )
        self.share = Slider(
            tr("Rows decided automatically (%)"),
            100,
            lambda percent: self._show_band(self._bands.at(percent / 100)),
            lambda percent: decide(decided=percent / 100),
            1,
        )
        self.costs = ChartPlot(tr("Cost by threshold"))
        self.band = ChartPlot(tr("Accuracy of the surest rows"))
        self.threshold_text, self.band_text = label(wrap=True), label(wrap=True)
        for control in (self.miss, self.alarm):
            control.setMaximumWidth(110)
        for text in (self.threshold_text, self.band_text):
            text.setMinimumHeight(3 * text.fontMetrics().height())
        prices = across(
            field(
                tr("A miss costs"), self.miss, tr("A positive row that is not found, in any unit.")
            ),
            field(tr("A false alarm"), self.alarm, tr("A negative row that is called positive.")),
            None,
            self.cheapest,
            self.reset,
            spacing=8,
        )
        self._threshold_card = card(
            self.costs.heading(),
            prices,
            (self.costs, 1),
            self.threshold,
            self.threshold_text,
        )
        band = card(self.band.heading(), (self.band, 1), self.share, self.band_text)
        self.setLayout(across((self._threshold_card, 6), (band, 5)))

    def fill(self, trained: Trained) -> None:
        result = trained.result
        policy, positive = result.model.policy, result.targets.positive
        self._bands = BandSummary(result)
        self.band.show_chart(self._bands.chart())
        self.share.put(round(100 * policy.decided))
        self._show_band(self._bands.in_use)
        self._threshold_card.setVisible(positive is not None)
        if positive is None:
            return
        self._thresholds = ThresholdSummary(result, positive)
        self.miss.put(policy.miss_cost)
        self.alarm.put(policy.alarm_cost)
        self.costs.show_chart(self._thresholds.chart())
        self.threshold.put(self._thresholds.step)
        self._show_threshold(self._thresholds.beside_chart)
        self.cheapest.setEnabled(not policy.cheapest)
        self.reset.setEnabled(policy.sets_threshold)

    def _show_threshold(self, readout: SliderReadout) -> None:
        self.costs.move_reference(readout.value)
        self.threshold_text.setText(readout.text)

    def _show_band(self, readout: SliderReadout) -> None:
        self.band.move_reference(readout.value)
        self.band_text.setText(readout.text)
