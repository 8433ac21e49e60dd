"""A diagnosis as words and a chart: what to expect, and what to do next."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.difficulty.advice import Step, gain_matters, is_swamped, is_too_small, next_steps
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.forecast import Forecast, Grade
from engine.difficulty.learning_curve import as_error
from engine.difficulty.outliers import Outliers
from engine.difficulty.suspects import Suspects
from engine.evaluation import wording
from engine.evaluation.metrics import Z_95
from engine.evaluation.scorers import SCORERS
from engine.summaries import difficulty_numbers
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.lead import is_percent, plot_scale
from engine.summaries.palette import ORANGE, Ink
from engine.tables.notices import counted, quoted

GRADES = {
    Grade.EASY: tr("Easy"),
    Grade.MODERATE: tr("Moderate"),
    Grade.HARD: tr("Hard"),
    Grade.VERY_HARD: tr("Very hard"),
}
_HEADLINES = {
    Metric.ACCURACY: marked("{grade}: expect {range} of rows right; guessing gives {guess}"),
    Metric.BALANCED_ACCURACY: marked(
        "{grade}: expect {range} right in the average class; guessing gives {guess}"
    ),
}
_ANY_HEADLINE = marked("{grade}: {measure} should be {range}; guessing gives {guess}")
_AUC_HEADLINE = marked("{grade}: expect that {outcome}; guessing gives {guess}")
_AUC_DETAIL = marked("That is an AUC of {range}, most likely {expected}; guessing gives {guess}.")
_ANY_DETAIL = marked("{measure} will most likely be {expected}. Guessing means using no columns.")
# By whether the score is a percentage, and whether any gain is expected.
_GAINS = {
    (True, True): marked(
        "{measure} should improve by about {expected} points ({low} to {high}) with twice the "
        "rows, {rows:,} in all."
    ),
    (False, True): marked(
        "{measure} should improve by about {expected} ({low} to {high}) with twice the rows, "
        "{rows:,} in all."
    ),
    (True, False): marked(
        "{measure} should stay as it is with twice the rows, or improve by up to {high} points."
    ),
    (False, False): marked(
        "{measure} should stay as it is with twice the rows, or improve by up to {high}."
    ),
}
# The least height of the chart, so that a negligible rise does not look steep. For an error
# in the target's units, it is a share of that error.
_LEAST_SPAN, _LEAST_RELATIVE_SPAN = 0.12, 0.25
_SCHEMES = {
    "grouped": tr("Rows that belong together were held out together, as they will be in a run."),
    "time": tr("Later rows were predicted from earlier ones, as they will be in a run."),
}


@dataclass(frozen=True)
class Finding:
    """What the evidence says of one possible step."""

    step: Step
    is_advised: bool
    title: str
    reason: str


def _figures(found: Forecast, as_percent: bool) -> dict[str, str]:
    """The range is rounded outwards. Near a perfect score it takes one more digit."""
    digits = 3 if as_error(found.metric, found.expected) < 0.02 else 2
    spec, unit = f".{digits - 2}%" if as_percent else f".{digits}f", 10**digits
    low, high = np.floor(found.low * unit) / unit, np.ceil(found.high * unit) / unit
    return {
        "range": f"{format(low, spec).rstrip('%')}–{high:{spec}}",
        "expected": format(found.expected, spec),
        "guess": format(found.guess, spec),
    }


def headline(found: Diagnosis, classes: Sequence[str]) -> str:
    lead, top = found.forecast, found.top_tenth
    if found.is_number:
        return difficulty_numbers.headline(found, GRADES[lead.grade])
    if lead.metric is Metric.AUC:
        figures = _figures(lead, as_percent=True)
        outcome, guess = wording.ranked_pairs(figures["range"], classes, None), figures["guess"]
        if top and lead.beats_guessing:
            share = tr("about {share:.0%}", share=top.share)
            outcome, guess = wording.top_tenth(share, classes[top.label]), "10%"
        return tr(_AUC_HEADLINE, grade=GRADES[lead.grade], outcome=outcome, guess=guess)
    return tr(
        _HEADLINES.get(lead.metric, _ANY_HEADLINE),
        grade=GRADES[lead.grade],
        measure=wording.in_sentence(lead.metric),
        **_figures(lead, as_percent=lead.metric in _HEADLINES),
    )


def detail(found: Diagnosis) -> str:
    lead = found.forecast
    if found.is_number:
        figures = difficulty_numbers.detail(found)
    else:
        figures = tr(
            # Only for AUC does the headline leave out the score's own figures.
            _AUC_DETAIL if lead.metric is Metric.AUC else _ANY_DETAIL,
            measure=SCORERS[lead.metric].caption,
            **_figures(lead, is_percent(lead.metric)),
        )
    return f"{figures} {_SCHEMES.get(found.scheme, '')}".strip()


def measured_rows(found: Diagnosis) -> str:
    rows = counted(found.rows, "row")
    text = tr("Measured on all {rows}.", rows=rows)
    if found.measured_rows < found.rows:
        text = tr("Measured on {measured:,} of {rows}.", measured=found.measured_rows, rows=rows)
    if found.is_weighted:
        text += " " + tr("The forecast is weighted, but these measures count each row once.")
    if not found.is_number:
        return text
    return tr(
        "{measured} These measures need classes, so the target is cut into ranges: {ranges}.",
        measured=text,
        ranges="; ".join(difficulty_numbers.range_names(found)),
    )


def findings(found: Diagnosis, classes: Sequence[str]) -> list[Finding]:
    """The advised steps, the best first, and then what else was checked."""
    steps, suspects = next_steps(found), found.suspects
    words = {
        Step.MORE_ROWS: _on_rows(found, Step.MORE_ROWS in steps),
        Step.CHECK_LABELS: (
            difficulty_numbers.on_values(found, suspects, Step.CHECK_LABELS in steps)
            if isinstance(suspects, Outliers)
            else _on_labels(found, suspects, Step.CHECK_LABELS in steps)
        ),
    }
    if is_swamped(found) and Step.MORE_ROWS not in steps:
        # The curve is that of a few values.
        del words[Step.MORE_ROWS]
    if Step.MERGE_CLASSES in steps:
        words[Step.MERGE_CLASSES] = _on_classes(found, classes)
    if Step.OTHER_COLUMNS in steps:
        words[Step.OTHER_COLUMNS] = _on_columns(found)
    if Step.RUN in steps:
        reason = tr(
            "The columns say much about the target, and nothing found here needs mending first."
            if found.is_number
            else "The columns say much about the class, and nothing found here needs mending first."
        )
        words[Step.RUN] = tr("Go ahead and run"), reason
    order = [*steps, *(step for step in words if step not in steps)]
    return [Finding(step, step in steps, *words[step]) for step in order]


def _on_labels(found: Diagnosis, suspects: Suspects, is_advised: bool) -> tuple[str, str]:
    count, checked = len(suspects.rows), counted(found.measured_rows, "row")
    if not is_advised and suspects.n_surprising > count:
        return tr("Some labels go against the rows like them"), tr(
            "Labels that are a surprise among the rows like them: {surprising:,} in {rows} "
            "checked. Noisy but correct labels can give that many too, so only the least "
            "believable are listed ({count:,}).",
            surprising=suspects.n_surprising,
            rows=checked,
            count=count,
        )
    if not count:
        return tr("No label stands out"), tr(
            "Of {rows} checked, none has a label that is a surprise among the rows like it.",
            rows=checked,
        )
    evidence = tr(
        "Labels that are a surprise among the rows like them: {count:,} in {rows} checked.",
        count=count,
        rows=checked,
    )
    if is_advised:
        advice = tr("Correct labels seldom give so many. Mend any that are wrong.")
        return tr("Check the labels"), f"{evidence} {advice}"
    advice = tr("Correct labels can give that many too.")
    return tr("Few labels stand out"), f"{evidence} {advice}"


def _on_classes(found: Diagnosis, classes: Sequence[str]) -> tuple[str, str]:
    pair = found.confused[0]
    return tr("Consider merging two classes"), tr(
        "{first} and {second} are mixed up in {share:.0%} of their rows, which is {mistakes:.0%} "
        "of all mistakes. Merge them if you would act on both alike; if not, look for a column "
        "that tells them apart.",
        first=quoted([classes[pair.first]]),
        second=quoted([classes[pair.second]]),
        share=pair.share,
        mistakes=pair.of_mistakes,
    )


def _on_rows(found: Diagnosis, is_advised: bool) -> tuple[str, str]:
    if is_too_small(found):
        return tr("Get more rows"), tr(
            "There are too few rows, or groups of rows, to tell a good model from a lucky one."
        )
    scorer, gain = SCORERS[found.curve.metric], found.curve.gain_at(2)
    scale, spec = (100, ".1f") if is_percent(found.curve.metric) else (1, ".3f")
    low, expected, high = (format(scale * each, spec) for each in astuple(gain))
    is_expected = float(expected) > 0
    if found.is_number and found.curve.metric is not Metric.R2:
        low, expected, high = (difficulty_numbers.figure(found, each, 2) for each in astuple(gain))
        is_expected = gain.expected > 0.001 * found.forecast.expected
    reason = tr(
        _GAINS[scale > 1, is_expected],
        measure=scorer.caption,
        rows=2 * found.rows,
        low=low,
        expected=expected,
        high=high,
    )
    if is_advised:
        return tr("More rows should help"), reason
    # Twice the negligible gap, lest every small table be told that its rows might help.
    if gain_matters(found) or gain.high > 2 * scorer.negligible_gap(found.forecast.expected):
        return tr("More rows may or may not help"), reason
    return tr("More rows would add little"), reason


def _on_columns(found: Diagnosis) -> tuple[str, str]:
    if found.forecast.beats_guessing:
        reason = tr(
            "These columns beat guessing, but leave most of the outcome unexplained. That may "
            "be enough; to do much better, add other facts that are known before the outcome is."
        )
    else:
        reason = tr(
            "With these columns, quick models do not clearly beat guessing. Add other facts that "
            "are known before the outcome is."
        )
    return tr("Look for more telling columns"), reason


def learning_chart(found: Diagnosis) -> Chart:
    curve, scorer = found.curve, SCORERS[found.curve.metric]
    label, scale = plot_scale(curve.metric)
    (least, most), span = (scale * each for each in scorer.bounds), scale * _LEAST_SPAN
    if found.is_number and curve.metric is not Metric.R2:
        unit, span = found.target_format.unit, _LEAST_RELATIVE_SPAN * curve.errors[-1] or span
        label = f"{scorer.caption} ({unit})" if unit else scorer.caption

    def scores(errors: Sequence[float]) -> list[float]:
        return [min(most, max(least, scale * as_error(curve.metric, each))) for each in errors]

    def band(rows: list[float], ends: list[tuple[float, float]], colour: Ink | int) -> Series:
        worst, best = zip(*ends, strict=True)
        return Series(
            Mark.AREA, rows + rows[::-1], scores(worst + best[::-1]), colour, opacity=0.18
        )

    measured, projected = tr("Quick models, 95% interval"), tr("Projected")
    rows = [size * found.rows for size in curve.sizes]
    margins = zip(curve.errors, curve.standard_errors, strict=True)
    series = [
        band(rows, [(e + Z_95 * spread, e - Z_95 * spread) for e, spread in margins], Ink.ACCENT),
        Series(Mark.LINE, rows, scores(curve.errors), name=measured, dot_size=7),
    ]
    legend: list[tuple[str, Ink | int]] = [(measured, Ink.ACCENT), (tr("This table"), Ink.MUTED)]
    if curve.has_slope:
        sizes, more = np.geomspace(curve.sizes[-1], 2, 12), np.geomspace(1, 2, 6)
        now, gains = curve.error_at(1), [curve.gain_at(size) for size in more]
        errors = [curve.error_at(size) for size in sizes]
        series += [
            band(list(more * found.rows), [(now - g.low, now - g.high) for g in gains], ORANGE),
            Series(Mark.DASHES, sizes * found.rows, scores(errors), ORANGE, projected),
        ]
        legend.insert(1, (projected, ORANGE))
    ticks = [round(found.rows * size) for size in (*(s for s in curve.sizes if s < 0.6), 1, 2)]
    drawn = np.concatenate([each.y for each in series])
    low, high = float(drawn.min()), float(drawn.max())
    high = min(high + max(0, span - (high - low)) / 2, most)
    low = max(least, min(low, high - span))
    return Chart(
        tr("Would more rows help?"),
        Axis(tr("Rows in the table"), (0.85 * rows[0], 2.2 * found.rows), ticks, is_log=True),
        Axis(label, (low, max(high, low + span))),
        series,
        [ReferenceLine(found.rows, Ink.MUTED, is_vertical=True)],
        legend,
    )
