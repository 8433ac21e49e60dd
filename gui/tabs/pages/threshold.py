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
        unset = {"threshold": None, "cheapest": False, "best_cut": False}
        cheapest = unset | {"cheapest": True}

        def set_threshold(threshold: float) -> None:
            decide(**unset | {"threshold": threshold})

        self.miss = Number(lambda cost: decide(miss_cost=cost, **cheapest), MIN_COST, MAX_COST, 2)
        self.alarm = Number(lambda cost: decide(alarm_cost=cost, **cheapest), MIN_COST, MAX_COST, 2)
        self.cheapest = button(
            tr("Use the cheapest"), lambda: decide(**cheapest), "link", tr("At these costs.")
        )
        self.reset = button(
            tr("Reset"),
            lambda: decide(**unset),
            "link",
            tr("Back to the threshold that suits the metric."),
        )
        self.threshold = Slider(
            tr("Threshold"),
            len(THRESHOLDS) - 1,
            lambda step: self._show_threshold(self._thresholds.at(step)),
            lambda step: set_threshold(float(THRESHOLDS[step])),
        )
        self.typed_threshold = Number(
            lambda percent: set_threshold(round(percent / 100, 4)), 0.01, 99.99, 2
        )
        self.share = Slider(
            tr("Rows decided automatically (%)"),
            100,
            self._preview_band,
            lambda percent: decide(decided=percent / 100),
            1,
        )
        self.typed_share = Number(lambda percent: decide(decided=percent / 100), 1, 100)
        self.costs = ChartPlot(tr("Cost by threshold"))
        self.band = ChartPlot(tr("Accuracy of the surest rows"))
        self.threshold_text, self.band_text = label(wrap=True), label(wrap=True)
        for control in (self.miss, self.alarm):
            control.setMaximumWidth(110)
        for control in (self.typed_threshold, self.typed_share):
            control.setSuffix("%")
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
            across(field(tr("Threshold"), self.typed_threshold), (self.threshold, 1)),
            self.threshold_text,
        )
        share = across(field(tr("Decided automatically"), self.typed_share), (self.share, 1))
        band = card(self.band.heading(), (self.band, 1), share, self.band_text)
        self.setLayout(across((self._threshold_card, 6), (band, 5)))

    def state(self, trained: Trained) -> object:
        return trained, self.training.held_out

    def fill(self, trained: Trained) -> None:
        rows = self.training.held_out or trained.held_out
        policy, positive = trained.result.model.policy, rows.targets.positive
        self._bands = BandSummary(rows)
        self.band.show_chart(self._bands.chart())
        self.share.put(round(100 * policy.decided))
        self.typed_share.put(round(100 * policy.decided))
        self._show_band(self._bands.in_use)
        self._threshold_card.setVisible(positive is not None)
        if positive is None:
            return
        self._thresholds = ThresholdSummary(rows, positive)
        self.miss.put(policy.miss_cost)
        self.alarm.put(policy.alarm_cost)
        self.costs.show_chart(self._thresholds.chart())
        self.threshold.put(self._thresholds.step)
        self._show_threshold(self._thresholds.beside_chart)
        self.cheapest.setEnabled(not policy.cheapest)
        self.reset.setEnabled(policy.sets_threshold)

    def _show_threshold(self, readout: SliderReadout) -> None:
        self.costs.move_reference(readout.value)
        self.typed_threshold.put(round(readout.value, 2))
        self.threshold_text.setText(readout.text)

    def _preview_band(self, percent: int) -> None:
        self.typed_share.put(percent)
        self._show_band(self._bands.at(percent / 100))

    def _show_band(self, readout: SliderReadout) -> None:
        self.band.move_reference(readout.value)
        self.band_text.setText(readout.text)
