"""What working down the ranked rows would find: the gains chart, and the table of tenths.

`label` is a class, or None for the model's own ranking: see `Performance.ranked`.
"""

import numpy as np

from engine.base.language import marked, tr
from engine.evaluation.gains import Gains
from engine.inference.performance import Performance, RankedRows
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.palette import Colour, Ink
from engine.summaries.table import TextTable
from engine.summaries.units import level_text, with_unit
from engine.summaries.weights import rows_heading
from engine.tables.amount_text import rounded
from engine.tables.notices import quoted

ON_TIES = marked("Rows with equal scores that straddle two tenths count in both, pro rata.")


def _ranked(performance: Performance, label: int | None) -> RankedRows:
    return performance.ranked if label is None else performance.by_class[label]


def _subject(performance: Performance, label: int | None) -> str:
    model = performance.held_out.model
    label = model.labelling.positive if label is None else label
    if model.is_number:
        return tr("the total of {target}", target=quoted([model.labelling.target]))
    if label is None:
        return tr("the right answers")
    return tr("the {label} rows", label=quoted([model.classes[label]]))


def gains_sentence(performance: Performance, label: int | None = None) -> str:
    gains, subject = _ranked(performance, label).gains, _subject(performance, label)
    model = performance.held_out.model
    if gains.total is None:
        return tr("Running total") if model.is_number else tr("Nothing to find in these rows")
    if label is None and model.classes and model.labelling.positive is None:
        right = float(np.interp(0.5, gains.shares, gains.found)) / gains.deciles.rows.sum() / 0.5
        return tr("The surer half of the rows are {share} right", share=f"{right:.1%}")
    share = float(np.interp(0.2, gains.shares, gains.found)) / gains.total
    return tr("The top 20% hold {share} of {subject}", share=f"{share:.0%}", subject=subject)


def gains_chart(performance: Performance, label: int | None = None) -> Chart:
    gains, model = _ranked(performance, label).gains, performance.held_out.model
    title = gains_sentence(performance, label)
    if gains.total is None and not model.is_number:
        return Chart(title)
    scale, up = 1.0, with_unit(model.labelling.target, model.target_format)
    if gains.total is not None:
        scale, up = 100 / gains.total, tr("Captured (%)")
    label = model.labelling.positive if label is None else label
    x, colour = 100 * gains.shares, Ink.ACCENT if label is None else label
    legend: list[tuple[str, Colour]] = [
        (tr("This model"), colour),
        (tr("Perfect ranking"), Ink.MUTED),
        (tr("Guessing"), Ink.FAINT),
    ]
    own, perfect, guessing = (name for name, _ in legend)
    series = [
        Series(Mark.DASHES, (0, 100), (0, scale * gains.found[-1]), Ink.FAINT, guessing),
        Series(Mark.DASHES, x, scale * gains.at_best, Ink.MUTED, perfect),
        Series(Mark.LINE, x, scale * gains.found, colour, own),
    ]
    return Chart(title, Axis(tr("Rows, highest score first (%)")), Axis(up), series, legend=legend)


Columns = dict[tuple[str, str], list[str]]


def gains_table(performance: Performance, label: int | None = None) -> TextTable:
    ranked = _ranked(performance, label)
    gains, is_number = ranked.gains, performance.held_out.model.is_number
    rows = gains.deciles.rows
    columns: Columns = {
        (tr("Tenth"), tr(ON_TIES)): [str(at + 1) for at in range(len(rows))],
        (rows_heading(performance.held_out.targets), ""): [f"{count:,}" for count in rows],
        **(_of_numbers(performance) if is_number else _of_classes(performance, gains, label)),
    }
    if gains.captured is not None and gains.lift is not None:
        captured = tr(
            "The share of {subject} in this tenth and those above it.",
            subject=_subject(performance, label),
        )
        lift = tr("This tenth's rate or average, over that of all rows.")
        columns[tr("Captured"), captured] = [f"{each:z.1%}" for each in gains.captured]
        columns[tr("Lift"), lift] = [f"{each:z.2f}" for each in gains.lift]
    headings, tips = zip(*columns, strict=True)
    return TextTable.of(headings, zip(*columns.values(), strict=True), tips)


def _of_classes(performance: Performance, gains: Gains, label: int | None) -> Columns:
    parts, subject = gains.deciles, _subject(performance, label)
    ends = zip(parts.lowest_score, parts.highest_score, strict=True)
    digits = 1 if parts.highest_score[0] > 0.05 else 2
    return {
        (tr("Scores"), tr("The lowest and the highest probability.")): [
            f"{100 * low:.{digits}f}–{high:.{digits}%}" for low, high in ends
        ],
        (tr("Found"), tr("How many of {subject} are here.", subject=subject)): [
            f"{count:,.1f}".removesuffix(".0") for count in parts.actual
        ],
        (tr("Rate"), tr("Their share of this tenth's rows.")): [
            f"{rate:.{digits}%}" for rate in parts.mean_actual
        ],
        (tr("Predicted"), tr("The mean probability, which should be near the rate.")): [
            f"{mean:.{digits}%}" for mean in parts.mean_score
        ],
    }


def _of_numbers(performance: Performance) -> Columns:
    parts, errors = performance.ranked.gains.deciles, performance.ranked.errors
    unit, error = performance.held_out.model.target_format, performance.scores["mae"].value
    return {
        (with_unit(tr("Predicted"), unit), tr("The average of these rows' predictions.")): [
            level_text(mean, error) for mean in parts.mean_score.tolist()
        ],
        (tr("Actual"), tr("The average of these rows' actual values.")): [
            level_text(mean, error) for mean in parts.mean_actual.tolist()
        ],
        ("RMSE", ""): [rounded(each) for each in errors["rmse"].tolist()],
        (tr("In range"), tr("The share of rows whose actual value is within their range.")): [
            f"{share:.0%}" for share in errors["coverage"]
        ],
    }


def calibration_sentence(performance: Performance) -> str:
    """Of classes: how near the probabilities are to what happened."""
    parts = performance.ranked.calibration
    assert parts is not None
    n_rows = parts.rows.sum()
    actual = min(1.0, float(parts.actual.sum() / n_rows))
    low, high = parts.rate_interval()
    return tr(
        "The model expects {subject} to make up {predicted}; they make up {actual} ({low} to "
        "{high}). Tenth by tenth, it is {points} points off on average.",
        subject=_subject(performance, None),
        predicted=f"{parts.mean_score @ parts.rows / n_rows:.1%}",
        actual=f"{actual:.1%}",
        low=f"{low:.1%}",
        high=f"{high:.1%}",
        points=f"{100 * parts.gap:.1f}",
    )
