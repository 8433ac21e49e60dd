"""Where to draw the line: the threshold and the review band, as they are and as they might be."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Policy
from engine.evaluation.band import Band, Bands
from engine.evaluation.decision import THRESHOLDS, Sweep, threshold_of
from engine.inference.held_out import HeldOut, Origin
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.palette import ORANGE, Colour, Ink
from engine.tables.notices import quoted
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.training.result import Result


@dataclass(frozen=True)
class SliderReadout:
    """Where a setting puts its chart's reference line, and what it does, in words."""

    value: float
    text: str


def on_folds(rows: "HeldOut | Result") -> bool:
    """Whether these are the rows on which a cut is chosen. A `Result` stands for its folds."""
    return not isinstance(rows, HeldOut) or rows.origin is Origin.FOLDS


def predictions_of(rows: "HeldOut | Result") -> Array:
    return rows.predictions if isinstance(rows, HeldOut) else rows.oof_predictions


def _predicted(rows: "HeldOut | Result") -> Array:
    return rows.predicted if isinstance(rows, HeldOut) else rows.class_scores.predicted


def probability_text(probability: float) -> str:
    """With a second decimal where it has one, such as 50.0% and 0.35%."""
    return f"{100 * probability:.2f}".removesuffix("0") + "%"


def prices(policy: Policy) -> str:
    return tr(
        "A miss costs {miss}, and a false alarm {alarm}.",
        miss=f"{policy.miss_cost:,.12g}",
        alarm=f"{policy.alarm_cost:,.12g}",
    )


class ThresholdSummary:
    """Of two classes. A step is a position in `THRESHOLDS`."""

    def __init__(self, rows: "HeldOut | Result", positive: int) -> None:
        self._model, self._positive, self._on_folds = rows.model, positive, on_folds(rows)
        targets = rows.targets
        self._sweep = Sweep.of(predictions_of(rows), targets.truth, positive, targets.sample_weight)
        threshold = threshold_of(rows.model.class_weights, positive)
        self.step = int(np.abs(THRESHOLDS - threshold).argmin())
        matrix, negative = targets.confusion(_predicted(rows), 2), 1 - positive
        self._mistakes = matrix[positive, negative], matrix[negative, positive]
        self.in_use = self._readout(threshold, *self._mistakes)

    @property
    def beside_chart(self) -> SliderReadout:
        """`in_use`, and why it may not be where the curve would have it."""
        on_curve = self._cost(self._sweep.misses[self.step], self._sweep.alarms[self.step])
        if self._model.policy.best_cut:
            why = tr("This is the best cut under Profit, which does not go by these costs.")
        elif not self._on_folds:
            why = tr("These rows only show how it fares; the cheapest is chosen on the folds.")
        elif self._model.policy.cheapest and on_curve != self._cost(*self._mistakes):
            why = tr(
                "The curve shows {cost}, since it does not allow for luck in choosing the "
                "threshold.",
                cost=on_curve,
            )
        else:
            return self.in_use
        return SliderReadout(self.in_use.value, f"{self.in_use.text} {why}")

    @property
    def _blind_cost(self) -> float:
        """Of giving every row the same class, whichever is cheaper."""
        sweep, policy = self._sweep, self._model.policy
        negatives = sweep.rows - sweep.positives
        return min(sweep.positives * policy.miss_cost, negatives * policy.alarm_cost)

    @property
    def worth(self) -> str:
        (misses, alarms), policy = self._mistakes, self._model.policy
        saving = self._blind_cost - misses * policy.miss_cost - alarms * policy.alarm_cost
        if saving <= 0:
            return tr("At these costs, the model saves nothing")
        return tr("The model saves about {money} per 1,000 rows", money=self._per_thousand(saving))

    def at(self, step: int) -> SliderReadout:
        return self._readout(THRESHOLDS[step], self._sweep.misses[step], self._sweep.alarms[step])

    def chart(self) -> Chart:
        sweep, policy = self._sweep, self._model.policy
        x, costs = 100 * THRESHOLDS, 1000 * sweep.costs(policy) / sweep.rows
        series = [Series(Mark.LINE, x, costs)]
        legend: list[tuple[str, Colour]] = [(tr("In use"), Ink.TEXT)]
        if self._on_folds:
            best, name = [THRESHOLDS.searchsorted(sweep.cheapest(policy))], tr("Cheapest")
            series.append(Series(Mark.POINTS, x[best], costs[best], ORANGE, name, dot_size=12))
            legend.insert(0, (name, ORANGE))
        return Chart(
            tr("Where to draw the line"),
            Axis(tr("Threshold (%)")),
            Axis(tr("Cost per 1,000 rows")),
            series,
            [ReferenceLine(self.in_use.value, Ink.TEXT, is_vertical=True)],
            legend,
        )

    def _per_thousand(self, total: float) -> str:
        cost = 1000 * total / self._sweep.rows
        return f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"

    def _cost(self, misses: float, alarms: float) -> str:
        policy = self._model.policy
        return self._per_thousand(misses * policy.miss_cost + alarms * policy.alarm_cost)

    def _readout(self, threshold: float, misses: float, alarms: float) -> SliderReadout:
        model, sweep = self._model, self._sweep
        positives = sweep.positives
        label = quoted([model.classes[self._positive]])
        if not positives:
            text = tr(
                "None of these rows is {label}. Above a probability of {threshold}, {alarms} are "
                "called so.",
                label=label,
                threshold=probability_text(threshold),
                alarms=f"{alarms:,.0f}",
            )
            return SliderReadout(100 * threshold, text)
        text = tr(
            "A row is called {label} above a probability of {threshold}. That finds {found} of "
            "them, with {misses} missed and {alarms} false alarms, at a cost of {cost} per 1,000 "
            "rows. Without a model, the least cost is {blind}.",
            label=label,
            threshold=probability_text(threshold),
            found=f"{1 - misses / positives:.0%}",
            misses=f"{misses:,.0f}",
            alarms=f"{alarms:,.0f}",
            cost=self._cost(misses, alarms),
            blind=self._per_thousand(self._blind_cost),
        )
        return SliderReadout(100 * threshold, text)


class BandSummary:
    def __init__(self, rows: "HeldOut | Result") -> None:
        self._model = model = rows.model
        self._bands = Bands(
            predictions_of(rows), model.class_weights, _predicted(rows), rows.targets
        )
        self.band = self._bands.at(model.policy.decided)
        fared = self.band if on_folds(rows) else self._bands.above(model.least_confidence)
        none = SliderReadout(0, tr("None of these rows is sure enough to decide automatically."))
        self.in_use = self._readout(fared) if fared else none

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
        return SliderReadout(100 * band.decided, _band_text(band, self._model))


def _band_text(band: Band, model: Model) -> str:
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
    positive = model.labelling.positive
    if band.positives_lost is None or positive is None:
        return text
    lost = tr(
        "{share} of the rows of {label} would be missed without review.",
        share=f"{band.positives_lost:.0%}",
        label=quoted([model.classes[positive]]),
    )
    return f"{text} {lost}"
