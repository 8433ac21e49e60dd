"""Two runs laid over each other, on the rows that their folds held out.

A final test is left out on purpose: choosing among runs by it would wear it out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import Metric
from engine.evaluation.comparison import SIGNIFICANCE, compared_metrics
from engine.evaluation.curves import Curve, curves_of
from engine.evaluation.gains import Ranking
from engine.evaluation.lead import training_loss
from engine.evaluation.pairing import Difference, RunScore
from engine.evaluation.scorers import SCORERS
from engine.summaries.changes import changes
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.lead import is_percent
from engine.summaries.palette import ORANGE, Colour, Ink
from engine.summaries.residuals import residuals_of
from engine.summaries.table import TextTable
from engine.summaries.units import digits_to_tell, score_heading, score_text, with_unit
from engine.tables.amount_text import rounded
from engine.tables.column import Format
from engine.tables.notices import quoted
from engine.training.history import RunRecord
from engine.training.result import Result

# Of the earlier run and the later one.
_COLOURS: tuple[Colour, ...] = ORANGE, Ink.ACCENT
# The last few errors are far larger than the rest, and would squeeze the curves.
_SHARES = np.linspace(0, 0.98, 99)
_PARTS, _ROWS_A_PART = 12, 30


@dataclass(frozen=True, eq=False)
class Measure:
    metric: Metric
    first: RunScore
    second: RunScore
    # None unless the runs scored the same rows.
    difference: Difference | None


@dataclass(frozen=True, eq=False)
class Overlay:
    """Of runs that predict different things, it has no measures and no charts."""

    # The earlier run first.
    numbers: tuple[int, int]
    verdict: str
    changes: Sequence[str]
    # The later run's lead measure first.
    measures: Sequence[Measure] = ()
    # By a short caption.
    charts: Mapping[str, Chart] = field(default_factory=dict)
    target_format: Format | None = None

    @property
    def change_sentence(self) -> str:
        first, second = self.numbers
        if not self.changes:
            return tr("Both runs were made with the same choices.")
        text = marked("From run {first} to run {second}: {changes}.")
        return tr(text, first=first, second=second, changes="; ".join(self.changes))

    def table(self) -> TextTable:
        headings, rows = [tr("Score (95% interval)"), *map(_name, self.numbers)], []
        for each in self.measures:
            row = [score_heading(each.metric, self.target_format)]
            row += [_with_interval(each.metric, own) for own in (each.first, each.second)]
            if (gap := each.difference) is not None:
                row += [_gap_text(each.metric, gap.value), _p_text(gap.p_value)]
            rows.append(row)
        if self.measures and self.measures[0].difference:
            headings += [tr("Difference"), "p"]
        return TextTable.of(headings, rows)


def overlay(records: Mapping[int, RunRecord], monitor: Monitor | None = None) -> Overlay:
    """`records` are two, by their numbers."""
    monitor, numbers = monitor or Monitor(), (min(records), max(records))
    before, after = (records[number] for number in numbers)
    old, new, changed = before.result, after.result, changes(before, after)
    if why := _why_apart(numbers, old, new):
        return Overlay(numbers, why, changed)
    is_paired = np.array_equal(old.scored_rows, new.scored_rows) and old.targets.has_same_rows(
        new.targets
    )

    def score(result: Result, metric: Metric) -> RunScore:
        monitor.check()
        outputs = result.oof_predictions
        predicted = outputs[:, 0] if result.model.is_number else result.class_scores.predicted
        targets = replace(result.targets, positive=new.targets.positive)
        return RunScore.of(metric, outputs, predicted, targets)

    measures, n_outputs = [], new.model.labelling.n_outputs
    for metric in dict.fromkeys([*compared_metrics(new.lead_metric, n_outputs), old.lead_metric]):
        pair = score(old, metric), score(new, metric)
        measures.append(Measure(metric, *pair, Difference.of(*pair) if is_paired else None))
    charts = (_number_charts if new.model.is_number else _class_charts)(numbers, old, new)
    unit = new.model.target_format
    verdict = _verdict(numbers, measures[0], unit)
    if old.scheme != new.scheme:
        caution = tr("Their rows were held out in different ways, which alone can move a score.")
        verdict = f"{verdict} {caution}"
    return Overlay(numbers, verdict, changed, measures, charts, unit)


def _name(number: int) -> str:
    return tr("Run {number}", number=number)


def _why_apart(numbers: tuple[int, int], old: Result, new: Result) -> str | None:
    one, other = old.model.labelling, new.model.labelling
    units = [result.model.target_format.unit or "" for result in (old, new) if one.is_number]
    if one.target != other.target:
        text = marked(
            "Run {first} predicts {one} and run {second} predicts {other}, so their scores cannot "
            "be compared."
        )
    elif (one.classes, one.cuts) != (other.classes, other.cuts) or len(set(units)) > 1:
        text = marked(
            "Runs {first} and {second} predict {one} in different classes or units, so their "
            "scores cannot be compared."
        )
    elif old.model.weight_column != new.model.weight_column:
        text = marked(
            "Runs {first} and {second} weigh the rows differently, so their scores cannot be "
            "compared."
        )
    else:
        return None
    names = {"one": quoted([one.target]), "other": quoted([other.target])}
    return tr(text, first=numbers[0], second=numbers[1], **names)


def _verdict(numbers: tuple[int, int], lead: Measure, unit: Format) -> str:
    scorer, gap = SCORERS[lead.metric], lead.difference
    sides = [(numbers[0], lead.first.score), (numbers[1], lead.second.score)]
    (worse, low), (better, high) = sorted(
        sides, key=lambda side: side[1] if scorer.greater_is_better else -side[1]
    )
    if gap is None:
        text = marked(
            "{metric} is {high} in run {better} and {low} in run {worse}, but on different rows, "
            "so the gap cannot be tested."
        )
    elif high == low:
        text = marked("Both runs have the same {metric}, {high}.")
    elif gap.p_value >= SIGNIFICANCE:
        text = marked(
            "Too close to call: {metric} is {high} in run {better} and {low} in run {worse}, a "
            "gap that can be luck."
        )
    elif abs(gap.value) <= scorer.negligible_gap(high) / 2:
        text = marked("Run {better} is better, but only slightly: {metric} {high} against {low}.")
    else:
        text = marked("Run {better} is clearly better: {metric} {high} against {low}.")
    digits = digits_to_tell(high, low)
    best, other = (score_text(lead.metric, score, unit, digits) for score in (high, low))
    return tr(text, metric=scorer.caption, better=better, worse=worse, high=best, low=other)


def _with_interval(metric: Metric, own: RunScore) -> str:
    digits = digits_to_tell(*own.interval)
    score, low, high = (
        score_text(metric, each, digits=digits) for each in (own.score, *own.interval)
    )
    return f"{score} ({low}–{high})"


def _gap_text(metric: Metric, gap: float) -> str:
    return "+" * (gap > 0) + (f"{gap:z.1%}" if is_percent(metric) else rounded(gap, 2))


def _p_text(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def _chart(
    title: str,
    x: Axis,
    y: Axis,
    numbers: tuple[int, int],
    lines: Sequence[tuple[ArrayLike, ArrayLike]],
    has_diagonal: bool = False,
) -> Chart:
    series = [
        Series(Mark.LINE, across, up, colour, _name(number))
        for (across, up), number, colour in zip(lines, numbers, _COLOURS, strict=True)
    ]
    if has_diagonal:
        series.insert(0, Series(Mark.DASHES, (0, 100), (0, 100), Ink.FAINT, tr("Guessing")))
    legend: list[tuple[str, Colour]] = [(each.name, each.colour) for each in series]
    return Chart(title, x, y, series, legend=legend)


def _class_charts(numbers: tuple[int, int], old: Result, new: Result) -> dict[str, Chart]:
    """For the class looked for or, of many, the one that the later run misses most often."""
    matrix, label = new.class_scores.confusion, new.targets.positive
    if label is None:
        label = int((matrix.sum(axis=1) - np.diag(matrix)).argmax())

    def curves(result: Result) -> dict[str, Curve]:
        chances, targets = result.oof_predictions[:, label], result.targets
        return curves_of(
            chances, targets.truth == label, Ranking.of(chances, targets.sample_weight)
        )

    both = [curves(old), curves(new)]
    if not all(both):
        return {}
    lifts, rocs = ([own[key] for own in both] for key in ("lift", "roc"))
    gains = [(100 * np.append(0, c.x), 100 * np.append(0, c.x * c.y)) for c in lifts]
    found = Axis(tr("{label} found (%)", label=quoted([new.model.classes[label]])))
    return {
        tr("Gains"): _chart(
            tr("How soon each run finds them"),
            Axis(tr("Rows taken, likeliest first (%)")),
            found,
            numbers,
            gains,
            has_diagonal=True,
        ),
        "ROC": _chart(
            tr("ROC curve"),
            Axis(tr("False alarms (%)")),
            found,
            numbers,
            [(100 * curve.x, 100 * curve.y) for curve in rocs],
            has_diagonal=True,
        ),
    }


def _number_charts(numbers: tuple[int, int], old: Result, new: Result) -> dict[str, Chart]:
    unit, metric = new.model.target_format, training_loss(new.lead_metric)
    within, by_size = [], []
    for result in (old, new):
        found = residuals_of(result)
        misses = np.abs(found.errors)
        sizes = np.quantile(misses, _SHARES, method="inverted_cdf", weights=found.sample_weight)
        within.append((sizes, 100 * _SHARES))
        parts = found.by_size(min(_PARTS, max(3, len(found.actual) // _ROWS_A_PART)))
        by_size.append(([p.mean(p.predicted) for p in parts], [p.score(metric) for p in parts]))
    predicted = tr("Predicted {target}", target=new.model.labelling.target)
    return {
        tr("Within an error"): _chart(
            tr("The share of rows within an error"),
            Axis(with_unit(tr("Error"), unit)),
            Axis(tr("Rows (%)")),
            numbers,
            within,
        ),
        tr("Errors by size"): _chart(
            tr("Errors by size of the prediction"),
            Axis(with_unit(predicted, unit)),
            Axis(score_heading(metric, unit)),
            numbers,
            by_size,
        ),
    }
