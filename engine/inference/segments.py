"""Performance in each segment of held-out rows, with 95% intervals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import pairwise

import numpy as np
import pandas as pd

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.placements import auc_and_influences
from engine.base.progress import Monitor
from engine.base.settings import Metric
from engine.evaluation import metrics
from engine.evaluation.scorers import SCORERS
from engine.evaluation.segmentation import Period, column_and_period, segment_rows
from engine.inference.held_out import HeldOut
from engine.tables.column import Column
from engine.tables.encoding.rarity import MIN_PEOPLE, People
from engine.training.model import Model

# The figures of a smaller segment are mostly luck.
FEW_ROWS = 30
# DeLong's variance needs about so many rows of each class.
_FEW_OF_A_CLASS = 10


class Measure(StrEnum):
    """Each value is the figure's key in JSON."""

    ACTUAL_RATE = auto()
    MEAN_ACTUAL = auto()
    MEAN_PREDICTION = auto()
    SELECTION_RATE = auto()
    SELECTION_RATIO = auto()
    AUC = auto()
    ACCURACY = auto()
    RECALL = auto()
    FALSE_ALARM_RATE = auto()
    RMSE = auto()
    MAE = auto()
    BIAS = auto()
    COVERED = auto()


@dataclass(frozen=True)
class Estimate:
    value: float
    # None where there is one row, or one group, and so no spread.
    interval: tuple[float, float] | None


Figures = Mapping[Measure, Estimate | None]


@dataclass(frozen=True)
class Segment:
    name: str
    rows: int
    # Every measure of the task, in the order of showing. None where one does not exist.
    figures: Figures
    # Of a period, in days since 1970.
    first_day: float | None = None

    @property
    def has_few_rows(self) -> bool:
        return self.rows < FEW_ROWS

    @property
    def has_one_class(self) -> bool:
        return Measure.AUC in self.figures and self.figures[Measure.AUC] is None


@dataclass(frozen=True, eq=False)
class Breakdown:
    model: Model
    column: str
    period: Period | None
    # The class that the rates are of. None for a number.
    label: int | None
    segments: tuple[Segment, ...]
    overall: Segment
    is_weighted: bool = False


@dataclass(frozen=True, eq=False)
class _Sample:
    """How a segment's rows count. Both are (n_rows,)."""

    groups: Array | None
    sample_weight: Array | None

    def take(self, rows: Array) -> "_Sample":
        groups = None if self.groups is None else self.groups[rows]
        return _Sample(groups, weighting.take(self.sample_weight, rows))


def breakdown_by(
    held_out: HeldOut, text: str, monitor: Monitor | None = None, for_report: bool = False
) -> Breakdown:
    """`text` names a column, and may add a period: "region", "opened:quarter"."""
    column, period = column_and_period(held_out.table, text)
    return breakdown(held_out, column, period, monitor=monitor, for_report=for_report)


def breakdown(
    held_out: HeldOut,
    column: Column,
    period: Period | None = None,
    label: int | None = None,
    monitor: Monitor | None = None,
    for_report: bool = False,
) -> Breakdown:
    """`for_report` pools the categories of fewer than five people, and omits any such segment."""
    monitor = monitor or Monitor()
    monitor.begin(tr("Scoring each segment"))
    people = people_of(held_out) if for_report else None
    cut = segment_rows(column, held_out.rows, period, people=people)
    order, ends = np.argsort(cut.codes, kind="stable"), np.bincount(cut.codes).cumsum()
    parts = [order[start:end] for start, end in pairwise([0, *ends])]
    label = class_looked_for(held_out) if label is None else label
    groups = held_out.targets.groups
    overall = Segment(tr("All"), len(order), figures_of(held_out, order, label, groups))
    # Where the segments are the groups themselves, an interval is about that group's rows.
    if groups is not None and np.mean([not np.ptp(groups[part]) for part in parts]) > 0.5:
        groups = None
    is_shown = np.ones(len(parts), dtype=bool)
    if people:
        is_shown = people.count(cut.codes, np.arange(len(order)), len(parts))[0] >= MIN_PEOPLE
    segments = []
    for at in np.flatnonzero(is_shown).tolist():
        monitor.check()
        figures = figures_of(held_out, parts[at], label, groups)
        first_day = cut.days[at] if at < len(cut.days) else None
        segments.append(Segment(cut.names[at], len(parts[at]), figures, first_day))
    rated = segments if label is None else _with_ratios(segments)
    is_weighted = held_out.targets.sample_weight is not None
    return Breakdown(
        held_out.model, column.name, cut.period, label, tuple(rated), overall, is_weighted
    )


def people_of(held_out: HeldOut) -> People:
    return People.of(held_out.table.columns, held_out.rows, held_out.targets.groups)


def class_looked_for(held_out: HeldOut) -> int | None:
    """The positive class or, of many, the one that is missed most often. None for a number."""
    truth, positive = held_out.targets.truth, held_out.targets.positive
    if held_out.model.is_number or positive is not None:
        return positive
    misses = weighting.times(held_out.predicted != truth, held_out.targets.sample_weight)
    return int(np.bincount(truth, misses).argmax())


def figures_of(held_out: HeldOut, part: Array, label: int | None, groups: Array | None) -> Figures:
    """Of the rows at the positions `part`. `groups` run parallel to all the held-out rows."""
    truth, predicted = held_out.targets.truth[part], held_out.predicted[part]
    outputs = held_out.predictions[part]
    groups = None if groups is None else pd.factorize(groups[part])[0]
    sample = _Sample(groups, weighting.take(held_out.targets.sample_weight, part))
    if label is None:
        bounds = None if held_out.bounds is None else held_out.bounds[part]
        found = _number_figures(predicted.astype(np.float64), truth, bounds, sample)
    else:
        found = _class_figures(outputs, predicted, truth, label, sample)
    if len(part) > 1 and (groups is None or groups.any()):
        return found
    return {measure: each and Estimate(each.value, None) for measure, each in found.items()}


def _class_figures(
    probabilities: Array, predicted: Array, truth: Array, label: int, sample: _Sample
) -> Figures:
    is_actual, is_selected = truth == label, predicted == label

    def selected_among(rows: Array) -> Estimate | None:
        return _share(is_selected[rows], sample.take(rows))

    return {
        Measure.ACTUAL_RATE: _share(is_actual, sample),
        Measure.MEAN_PREDICTION: _mean(probabilities[:, label].astype(np.float64), sample, 0, 1),
        Measure.SELECTION_RATE: _share(is_selected, sample),
        Measure.SELECTION_RATIO: None,
        Measure.AUC: _auc(probabilities, truth, sample),
        Measure.ACCURACY: _share(predicted == truth, sample),
        Measure.RECALL: selected_among(is_actual),
        Measure.FALSE_ALARM_RATE: selected_among(~is_actual),
    }


def _number_figures(
    predicted: Array, truth: Array, bounds: Array | None, sample: _Sample
) -> Figures:
    def error(metric: Metric) -> Estimate:
        scorer, given = (
            SCORERS[metric],
            (predicted[:, None], predicted, truth, None, sample.sample_weight),
        )
        score = scorer.score(*given)
        return Estimate(score, scorer.interval(score, scorer.influences(*given), sample.groups))

    is_covered = np.empty(0) if bounds is None else (bounds.T[0] <= truth) & (truth <= bounds.T[1])
    return {
        Measure.MEAN_ACTUAL: _mean(truth, sample),
        Measure.MEAN_PREDICTION: _mean(predicted, sample),
        Measure.RMSE: error(Metric.RMSE),
        Measure.MAE: error(Metric.MAE),
        Measure.BIAS: _mean(predicted - truth, sample),
        Measure.COVERED: _share(is_covered, sample),
    }


def _share(flags: Array, sample: _Sample) -> Estimate | None:
    if not len(flags):
        return None
    interval = metrics.accuracy_interval(flags, sample.groups, sample.sample_weight)
    return Estimate(weighting.mean(flags, sample.sample_weight), interval)


def _mean(
    values: Array, sample: _Sample, least: float = -math.inf, most: float = math.inf
) -> Estimate:
    mean = weighting.mean(values, sample.sample_weight)
    influences = weighting.mean_influences(values, sample.sample_weight)
    margin = metrics.student_margin(influences, sample.groups)
    return Estimate(mean, (max(least, mean - margin), min(most, mean + margin)))


def _auc(probabilities: Array, truth: Array, sample: _Sample) -> Estimate | None:
    is_other = truth != np.bincount(truth).argmax()
    if not is_other.any():
        return None
    n_others = weighting.effective_rows(int(is_other.sum()), sample.take(is_other).sample_weight)
    area, influences = auc_and_influences(probabilities, truth, sample.sample_weight)
    low, high = SCORERS[Metric.AUC].interval(area, influences, sample.groups, sample.sample_weight)
    if n_others < _FEW_OF_A_CLASS or area in (0, 1):
        # A few rows that happen to rank alike show no spread. An AUC varies about as a share does
        # among twice as many rows as the smaller side has (Hanley and McNeil, 1982).
        least, most = metrics.wilson_interval(area, 2 * n_others)
        low, high = min(low, least), max(high, most)
    return Estimate(area, (float(low), float(high)))


def _with_ratios(segments: list[Segment]) -> list[Segment]:
    """Each selection rate over the highest. One of few rows is too unsure to count as that."""
    sizeable = [each for each in segments if not each.has_few_rows] or segments
    rates = [rate for each in sizeable if (rate := each.figures[Measure.SELECTION_RATE])]
    highest = max(rates, key=lambda rate: rate.value, default=None)
    if highest is None or not highest.value:
        return segments

    def rated(segment: Segment) -> Segment:
        rate = segment.figures[Measure.SELECTION_RATE]
        ratio = _ratio(rate, highest) if rate and rate.value <= highest.value else None
        return replace(segment, figures={**segment.figures, Measure.SELECTION_RATIO: ratio})

    return list(map(rated, segments))


def _ratio(above: Estimate, below: Estimate) -> Estimate:
    """The interval joins the two rates' own, on the log scale (MOVER: Zou and Donner, 2008)."""
    ratio = above.value / below.value
    if above is below:
        return Estimate(1.0, (1.0, 1.0))
    if above.interval is None or below.interval is None:
        return Estimate(ratio, None)
    if not ratio:
        return Estimate(0.0, (0.0, above.interval[1] / below.value))
    own = np.log(np.divide(above.interval, above.value))
    other = np.log(np.divide(below.interval, below.value))
    down, up = np.exp(np.hypot(own, other[::-1])).tolist()
    return Estimate(ratio, (ratio / down, ratio * up))
