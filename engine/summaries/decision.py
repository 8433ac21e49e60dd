"""Where to draw the line: the threshold and the review band, as they are and as they might be."""

from dataclasses import dataclass

import numpy as np

from engine.base.language import tr
from engine.evaluation.band import Band, Bands
from engine.evaluation.decision import THRESHOLDS, Sweep, threshold_of
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.palette import ORANGE, Ink
from engine.tables.notices import quoted
from engine.training.result import Result


@dataclass(frozen=True)
class SliderReadout:
    """Where a setting puts its chart's reference line, and what it does, in words."""

    value: float
    text: str


class ThresholdSummary:
    """Of two classes. A step is a position in `THRESHOLDS`."""

    def __init__(self, result: Result, positive: int) -> None:
        self._result, self._positive = result, positive
        self._sweep = Sweep.of(result.oof_predictions, result.targets.truth, positive)
        threshold = threshold_of(result.model.class_weights, positive)
        self.step = int(np.abs(THRESHOLDS - threshold).argmin())
        # The confusion matrix is cross-fitted, so it differs from the sweep at the same threshold.
        matrix, negative = result.scores.confusion, 1 - positive
        self.in_use = self._readout(
            threshold, matrix[positive, negative], matrix[negative, positive]
        )

    def at(self, step: int) -> SliderReadout:
        return self._readout(THRESHOLDS[step], self._sweep.misses[step], self._sweep.alarms[step])

    def chart(self) -> Chart:
        sweep, policy = self._sweep, self._result.model.policy
        x, costs = 100 * THRESHOLDS, 1000 * sweep.costs(policy) / sweep.rows
        best, name = [THRESHOLDS.searchsorted(sweep.cheapest(policy))], tr("Cheapest")
        return Chart(
            tr("Where to draw the line"),
            Axis(tr("Threshold (%)")),
            Axis(tr("Cost per 1,000 rows")),
            [
                Series(Mark.LINE, x, costs),
                Series(Mark.POINTS, x[best], costs[best], ORANGE, name, dot_size=12),
            ],
            [ReferenceLine(self.in_use.value, Ink.TEXT, is_vertical=True)],
            [(name, ORANGE), (tr("In use"), Ink.TEXT)],
        )

    def _readout(self, threshold: float, misses: int, alarms: int) -> SliderReadout:
        model, sweep = self._result.model, self._sweep
        policy, positives = model.policy, max(1, sweep.positives)
        negatives = sweep.rows - sweep.positives

        def per_thousand(total: float) -> str:
            cost = 1000 * total / sweep.rows
            return f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"

        text = tr(
            "A row is called {label} above a probability of {threshold}. That finds {found} of "
            "them, with {misses} missed and {alarms} false alarms, at a cost of {cost} per 1,000 "
            "rows. Without a model, the least cost is {blind}.",
            label=quoted([model.classes[self._positive]]),
            threshold=f"{threshold:.1%}",
            found=f"{1 - misses / positives:.1%}",
            misses=f"{misses:,}",
            alarms=f"{alarms:,}",
            cost=per_thousand(misses * policy.miss_cost + alarms * policy.alarm_cost),
            blind=per_thousand(min(positives * policy.miss_cost, negatives * policy.alarm_cost)),
        )
        return SliderReadout(100 * threshold, text)


class BandSummary:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._bands = Bands(result.oof_predictions, result.scores, result.targets)
        self.band = self._bands.at(result.model.policy.decided)
        self.in_use = self._readout(self.band)

    def at(self, share: float) -> SliderReadout:
        return self._readout(self._bands.at(share))

    def chart(self) -> Chart:
        shares, accuracies = self._bands.curve()
        return Chart(
            tr("How many rows to leave to a person"),
            Axis(tr("Rows decided automatically (%)"), (0, 100)),
            Axis(tr("Their accuracy (%)")),
            [Series(Mark.LINE, 100 * shares, 100 * accuracies)],
            [ReferenceLine(self.in_use.value, Ink.TEXT, is_vertical=True)],
        )

    def _readout(self, band: Band) -> SliderReadout:
        return SliderReadout(100 * band.decided, _band_text(band, self._result))


def _band_text(band: Band, result: Result) -> str:
    if not band.least_confidence:
        return tr(
            "Decide every row automatically, at {accuracy} accuracy.",
            accuracy=f"{band.accuracy:.1%}",
        )
    text = tr(
        "Decide {share} of rows automatically at {accuracy} accuracy ({low} to {high}), and send "
        "the rest to a person.",
        share=f"{band.decided:.0%}",
        accuracy=f"{band.accuracy:.1%}",
        low=f"{band.interval[0]:.1%}",
        high=f"{band.interval[1]:.1%}",
    )
    if band.positives_lost is None or result.targets.positive is None:
        return text
    lost = tr(
        "{share} of the rows of {label} would be missed without review.",
        share=f"{band.positives_lost:.0%}",
        label=quoted([result.model.classes[result.targets.positive]]),
    )
    return f"{text} {lost}"
