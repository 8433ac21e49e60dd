"""Where to draw the line: the threshold and the review band, as they are and as they might be."""

from dataclasses import dataclass

import numpy as np

from engine.base.language import tr
from engine.base.settings import Policy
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


def prices(policy: Policy) -> str:
    return tr(
        "A miss costs {miss}, and a false alarm {alarm}.",
        miss=f"{policy.miss_cost:,.12g}",
        alarm=f"{policy.alarm_cost:,.12g}",
    )


class ThresholdSummary:
    """Of two classes. A step is a position in `THRESHOLDS`."""

    def __init__(self, result: Result, positive: int) -> None:
        self._result, self._positive = result, positive
        self._sweep = Sweep.of(result.oof_predictions, result.targets.truth, positive)
        threshold = threshold_of(result.model.class_weights, positive)
        self.step = int(np.abs(THRESHOLDS - threshold).argmin())
        matrix, negative = result.class_scores.confusion, 1 - positive
        self._mistakes = matrix[positive, negative], matrix[negative, positive]
        self.in_use = self._readout(threshold, *self._mistakes)

    @property
    def beside_chart(self) -> SliderReadout:
        """`in_use`, which is cross-fitted, and why the curve differs at the same threshold."""
        on_curve = self._cost(self._sweep.misses[self.step], self._sweep.alarms[self.step])
        if not self._result.model.policy.cheapest or on_curve == self._cost(*self._mistakes):
            return self.in_use
        why = tr(
            "The curve shows {cost}, since it does not allow for luck in choosing the threshold.",
            cost=on_curve,
        )
        return SliderReadout(self.in_use.value, f"{self.in_use.text} {why}")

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

    def _per_thousand(self, total: float) -> str:
        cost = 1000 * total / self._sweep.rows
        return f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"

    def _cost(self, misses: int, alarms: int) -> str:
        policy = self._result.model.policy
        return self._per_thousand(misses * policy.miss_cost + alarms * policy.alarm_cost)

    def _readout(self, threshold: float, misses: int, alarms: int) -> SliderReadout:
        model, sweep = self._result.model, self._sweep
        policy, positives = model.policy, max(1, sweep.positives)
        blind = min(
            positives * policy.miss_cost, (sweep.rows - sweep.positives) * policy.alarm_cost
        )
        text = tr(
            "A row is called {label} above a probability of {threshold}. That finds {found} of "
            "them, with {misses} missed and {alarms} false alarms, at a cost of {cost} per 1,000 "
            "rows. Without a model, the least cost is {blind}.",
            label=quoted([model.classes[self._positive]]),
            threshold=f"{threshold:.1%}",
            found=f"{1 - misses / positives:.0%}",
            misses=f"{misses:,}",
            alarms=f"{alarms:,}",
            cost=self._cost(misses, alarms),
            blind=self._per_thousand(blind),
        )
        return SliderReadout(100 * threshold, text)


class BandSummary:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._bands = Bands(result.oof_predictions, result.class_scores, result.targets)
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
