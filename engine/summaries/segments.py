"""Performance by segment or period, and the weak segments: in words, tables, charts and JSON."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.base.language import marked, tr
from engine.evaluation.weakness.flaws import Flaw
from engine.inference.segments import FEW_ROWS, Breakdown, Estimate, Figures, Measure, Segment
from engine.inference.weak_segments import WeakSegment
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.palette import Colour, Ink
from engine.summaries.residuals import ON_BIAS, band
from engine.summaries.table import TextTable
from engine.summaries.units import digits_to_show, level_text, with_unit
from engine.tables.amount_text import amount, rounded
from engine.tables.notices import counted, quoted
from engine.training.model import Model

# Each measure's heading and meaning.
_MEASURES = {
    Measure.ACTUAL_RATE: (marked("Actual"), marked("The share of rows that are {label}.")),
    Measure.MEAN_ACTUAL: (marked("Actual"), marked("The average of these rows' actual values.")),
    Measure.MEAN_PREDICTION: (marked("Predicted"), marked("The average prediction.")),
    Measure.SELECTION_RATE: (
        marked("Selected"),
        marked("The selection rate: the share of rows that the model calls {label}."),
    ),
    Measure.SELECTION_RATIO: (
        marked("Ratio"),
        marked("The selection rate over the highest segment's. Under 0.8 is often questioned."),
    ),
    Measure.AUC: ("AUC", marked("AUC rates the ranking: 0.5 is guessing, 1 is perfect.")),
    Measure.ACCURACY: (marked("Accuracy"), marked("Accuracy is the share of rows that are right.")),
    Measure.RECALL: (marked("Recall"), marked("The share of {label} rows that the model finds.")),
    Measure.FALSE_ALARM_RATE: (
        marked("False alarms"),
        marked("The share of the other rows that the model calls {label}."),
    ),
    Measure.RMSE: (
        "RMSE",
        marked("RMSE is the typical miss, with large ones weighing more: 0 is perfect."),
    ),
    Measure.MAE: ("MAE", marked("MAE is the average miss: 0 is perfect.")),
    Measure.BIAS: (
        marked("Bias"),
        marked("The average of predicted minus actual: above zero is too high."),
    ),
    Measure.COVERED: (
        marked("In range"),
        marked("The share of rows whose actual value is within their range."),
    ),
}
_PLAIN = {Measure.AUC: ".3f", Measure.SELECTION_RATIO: ".2f"}
_CHART_ROWS, _DOTTED_PERIODS = 15, 60
# Where along a line of periods its dates are written.
_DATE_TICKS = np.array([[0.1], [0.5], [0.9]])


def heading(measure: Measure) -> str:
    return tr(_MEASURES[measure][0])


def meaning(found: Breakdown, measure: Measure) -> str:
    return tr(_MEASURES[measure][1], label=_class_name(found.model, found.label))


def lead_measure(found: Breakdown) -> Measure:
    if found.model.is_number:
        return Measure.MAE
    return Measure.AUC if len(found.model.classes) == 2 else Measure.ACCURACY


def _class_name(model: Model, label: int | None) -> str:
    return "" if label is None else quoted([model.classes[label]])


def _is_share(model: Model, measure: Measure) -> bool:
    return measure is Measure.COVERED or not (model.is_number or measure in _PLAIN)


def _value(figures: Figures, measure: Measure) -> float:
    found = figures[measure]
    return found.value if found else 0.0


def _text(found: Breakdown, measure: Measure, value: float) -> str:
    if _is_share(found.model, measure):
        return f"{value:.2%}" if 0 < value < 0.01 else f"{value:.1%}"
    if measure in _PLAIN:
        return format(value, _PLAIN[measure])
    if measure is Measure.BIAS:
        return "+" * (value > 0) + rounded(value, 2)
    if measure in (Measure.RMSE, Measure.MAE):
        return rounded(value)
    return level_text(value, _value(found.overall.figures, Measure.MAE))


def _note(segment: Segment) -> str:
    if segment.has_few_rows:
        return tr("few rows, one class") if segment.has_one_class else tr("few rows")
    return tr("one class") if segment.has_one_class else ""


def breakdown_title(found: Breakdown) -> str:
    if found.period:
        return tr("By {period} of {column}", period=tr(found.period), column=quoted([found.column]))
    return tr("By {column}", column=quoted([found.column]))


def _marked_name(segment: Segment) -> str:
    return segment.name + " *" * segment.has_few_rows + " †" * segment.has_one_class


def breakdown_note(found: Breakdown) -> str:
    """What to say under `breakdown_table`."""
    if found.model.is_number:
        notes = [tr(ON_BIAS)]
    else:
        text = marked("Selected is the share called {label}; Ratio compares it with the highest.")
        notes = [tr(text, label=_class_name(found.model, found.label))]
    if found.is_weighted:
        notes.append(tr("Rows counts each row once; the other figures are weighted."))
    if any(each.has_few_rows for each in found.segments):
        notes.append(tr("* Under {count} rows: mostly luck.", count=FEW_ROWS))
    if any(each.has_one_class for each in found.segments):
        notes.append(tr("† One class only."))
    return " ".join(notes)


def breakdown_table(found: Breakdown, with_interval: Measure | None = None) -> TextTable:
    """One measure has its interval beside it: by default, the lead one."""
    segments, chosen = [*found.segments, found.overall], with_interval or lead_measure(found)

    def interval_text(estimate: Estimate | None) -> str:
        ends = [_text(found, chosen, end) for end in (estimate and estimate.interval) or ()]
        if any(end[0] in "+-" for end in ends):
            return tr("{low} to {high}", low=ends[0], high=ends[1])
        return "–".join(ends).replace("%–", "–")

    # Each is a heading, its meaning and its cells.
    columns = [
        (found.column, "", list(map(_marked_name, segments))),
        (tr("Rows"), "", [f"{each.rows:,}" for each in segments]),
    ]
    for measure in found.overall.figures:
        estimates = [each.figures[measure] for each in segments]
        cells = [_text(found, measure, each.value) if each else "" for each in estimates]
        columns.append((_unit_heading(found.model, measure), meaning(found, measure), cells))
        if measure is chosen:
            columns.append((tr("95% interval"), "", list(map(interval_text, estimates))))
    headings, tips, texts = zip(*columns, strict=True)
    return TextTable.of(headings, zip(*texts, strict=True), tips, highlighted=-1)


def _unit_heading(model: Model, measure: Measure) -> str:
    has_unit = model.is_number and measure is not Measure.COVERED
    return with_unit(heading(measure), model.target_format if has_unit else None)


def breakdown_chart(found: Breakdown, measure: Measure | None = None) -> Chart:
    """A dot and its interval for each segment or, for periods, a line in a band."""
    measure = measure or lead_measure(found)
    is_share = _is_share(found.model, measure)
    scale = 100 if is_share else 1
    label = f"{heading(measure)} (%)" if is_share else _unit_heading(found.model, measure)
    title = tr("{measure}, with 95% intervals", measure=heading(measure))
    drawn = [
        (segment, (estimate.value, *(estimate.interval or (estimate.value,) * 2)))
        for segment in found.segments
        if (estimate := segment.figures[measure])
        and not (found.period and segment.first_day is None)
    ]
    if not drawn:
        return Chart(tr("No segment has this figure"))
    # The wide intervals of a few small segments would flatten all the rest.
    sizeable = [each for each in drawn if not each[0].has_few_rows]
    drawn = sizeable if 2 * len(sizeable) > len(drawn) else drawn
    if not found.period and len(drawn) > _CHART_ROWS:
        largest = np.argsort([-segment.rows for segment, _ in drawn], kind="stable")[:_CHART_ROWS]
        drawn = [drawn[at] for at in np.sort(largest)]
        title = tr("{measure} in the {count} largest", measure=heading(measure), count=_CHART_ROWS)
    # (n_segments, 3): each value, and the ends of its interval.
    points = scale * np.array([values for _, values in drawn])
    overall = found.overall.figures[measure]
    lines = [ReferenceLine(scale * overall.value, Ink.MUTED, not found.period)] if overall else []
    legend: list[tuple[str, Colour]] = [(tr("All rows"), Ink.MUTED)] * len(lines)
    if found.period:
        days = np.array([segment.first_day for segment, _ in drawn], dtype=np.float64)
        ticks = days[np.abs(days - days[0] - _DATE_TICKS * np.ptp(days)).argmin(axis=1)]
        dot_size = 6 * (len(days) <= _DOTTED_PERIODS)
        line = Series(Mark.LINE, days, points[:, 0], name=heading(measure), dot_size=dot_size)
        x = Axis(found.column, ticks=np.unique(ticks).tolist(), is_date=True)
        return Chart(title, x, Axis(label), [band(days, points[:, 1:]), line], lines, legend)
    series = [Series(Mark.LINE, ends, (at, at), Ink.FAINT) for at, ends in enumerate(points[:, 1:])]
    series.append(Series(Mark.POINTS, points[:, 0], np.arange(len(points)), dot_size=8))
    names = [segment.name for segment, _ in drawn]
    return Chart(title, Axis(label), Axis(names=names), series, lines, legend)


def weak_name(weak: WeakSegment) -> str:
    first, *others = (
        tr("{column} is {segment}", column=quoted([column]), segment=" ".join(segment.split()))
        for column, segment in weak.conditions
    )
    return tr("{first} and {second}", first=first, second=others[0]) if others else first


def weak_sentence(weak: WeakSegment) -> str:
    model, here = weak.model, weak.figures
    where, rows = weak_name(weak), counted(len(weak.positions), "row")
    if weak.flaw is Flaw.RANKING:
        return tr(
            "Where {where} ({rows}), the model ranks worse: AUC {here:.2f} against {rest:.2f} "
            "elsewhere.",
            where=where,
            rows=rows,
            here=_value(here, Measure.AUC),
            rest=_value(weak.elsewhere, Measure.AUC),
        )
    if weak.flaw is Flaw.ERROR:
        return tr(
            "Where {where} ({rows}), the model is off by {error} on average: {ratio:.1f} times as "
            "much as on other rows with similar predictions.",
            where=where,
            rows=rows,
            error=amount(_value(here, Measure.MAE), model.target_format),
            ratio=weak.error_ratio,
        )
    predicted = _value(here, Measure.MEAN_PREDICTION)
    if model.is_number:
        actual = _value(here, Measure.MEAN_ACTUAL)
        digits = digits_to_show(actual, abs(predicted - actual))
        return tr(
            "Where {where} ({rows}), the model predicts {predicted} on average, but the actual "
            "average is {actual}.",
            where=where,
            rows=rows,
            predicted=amount(predicted, model.target_format, digits),
            actual=amount(actual, model.target_format, digits),
        )
    return tr(
        "Where {where} ({rows}), the model expects {predicted:.1%} to be {label}, but "
        "{actual:.1%} are.",
        where=where,
        rows=rows,
        predicted=predicted,
        label=_class_name(model, weak.label),
        actual=_value(here, Measure.ACTUAL_RATE),
    )


def weak_text(found: Sequence[WeakSegment]) -> str:
    """A sentence for each, or one to say that there is none."""
    none = tr("No segment was found in which the model is clearly worse than elsewhere.")
    return " ".join(map(weak_sentence, found)) or none


def _figure_facts(figures: Figures) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for measure, estimate in figures.items():
        facts[measure.value] = estimate and estimate.value
        facts[f"{measure.value}_interval"] = estimate and estimate.interval
    return facts


def _class_facts(model: Model, label: int | None) -> dict[str, str]:
    return {} if label is None else {"class": model.classes[label]}


def segment_facts(found: Breakdown) -> list[dict[str, Any]]:
    """For the key `segments`. The lists of several columns can be joined."""
    return [
        {
            "column": found.column,
            "period": found.period,
            "segment": segment.name,
            "rows": segment.rows,
            **_class_facts(found.model, found.label),
            **_figure_facts(segment.figures),
            "note": _note(segment) or None,
        }
        for segment in found.segments
    ]


def weak_facts(found: Sequence[WeakSegment]) -> list[dict[str, Any]]:
    """For the key `weak_segments`."""
    return [
        {
            "segment": weak_name(weak),
            "conditions": [{"column": name, "segment": own} for name, own in weak.conditions],
            "flaw": weak.flaw,
            "sentence": weak_sentence(weak),
            "rows": len(weak.positions),
            "share": weak.share,
            **_class_facts(weak.model, weak.label),
            **_figure_facts(weak.figures),
            "elsewhere": _figure_facts(weak.elsewhere),
        }
        for weak in found
    ]
