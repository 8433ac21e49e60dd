"""How probabilities become decisions: the threshold, and the rows that go to a person."""

import numpy as np

from engine.base.language import tr
from engine.base.settings import MAX_COST, MIN_COST
from engine.evaluation.band import Bands
from engine.evaluation.decision import THRESHOLDS, Sweep, threshold_of
from engine.summaries import verdict
from gui.controllers.training import Trained, Training
from gui.plots.results import BandPlot, CostPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, button, card, field, label
from gui.widgets.inputs import Number, Slider


class ThresholdPage(Page):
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
            self._preview_threshold,
            lambda step: decide(threshold=float(THRESHOLDS[step]), cheapest=False),
        )
        self.share = Slider(
            tr("Rows decided automatically (%)"),
            100,
            self._preview_band,
            lambda n: decide(decided=n / 100),
            1,
        )
        self.costs, self.band = CostPlot(), BandPlot()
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
            tr("Where to draw the line"),
            prices,
            (self.costs, 1),
            self.threshold,
            self.threshold_text,
        )
        band = card(
            tr("How many rows to leave to a person"), (self.band, 1), self.share, self.band_text
        )
        self.setLayout(across((self._threshold_card, 6), (band, 5)))

    def fill(self, trained: Trained) -> None:
        self._result = result = trained.result
        policy, positive = result.model.policy, result.targets.positive
        self._bands = Bands(result.oof_predictions, result.scores, result.targets)
        self.band.draw(*self._bands.curve())
        self.share.put(round(100 * policy.decided))
        self._preview_band(self.share.value())
        self._threshold_card.setVisible(positive is not None)
        if positive is None:
            return
        self._sweep = sweep = Sweep.of(result.oof_predictions, result.targets.truth, positive)
        self.miss.put(policy.miss_cost)
        self.alarm.put(policy.alarm_cost)
        self.costs.draw(1000 * sweep.costs(policy) / sweep.rows, sweep.cheapest(policy))
        in_use = threshold_of(result.model.class_weights, positive)
        self.threshold.put(int(np.abs(THRESHOLDS - in_use).argmin()))
        self.costs.marker.setValue(100 * in_use)
        self.threshold_text.setText(verdict.threshold(result))
        self.cheapest.setEnabled(not policy.cheapest)
        self.reset.setEnabled(policy.sets_threshold)

    def _preview_threshold(self, step: int) -> None:
        self.costs.marker.setValue(100 * THRESHOLDS[step])
        self.threshold_text.setText(verdict.threshold(self._result, (self._sweep, step)))

    def _preview_band(self, percent: int) -> None:
        band = self._bands.at(percent / 100)
        self.band.marker.setValue(100 * band.decided)
        self.band_text.setText(verdict.band(band, self._result))
