"""Where a predicted number is right and wrong: against the actual one, by size, and at worst."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.evaluation.lead import training_loss
from engine.evaluation.residuals import Residuals
from engine.evaluation.scorers import SCORERS
from engine.inference.held_out import HeldOut
from engine.summaries.chart import (
    Axis,
    Chart,
    Legend,
    Mark,
    ReferenceLine,
    Series,
    axis_over,
    knee_for,
)
from engine.summaries.lead import meaning
from engine.summaries.palette import ORANGE, Colour, Ink
from engine.summaries.table import TextTable
from engine.summaries.units import digits_to_show, level_text, with_unit
from engine.tables.amount_text import amount, rounded
from engine.tables.cells import as_text
from engine.tables.column import Format
from engine.tables.notices import counted

if TYPE_CHECKING:
    from engine.training.result import Result

BY_SIZE = marked("Errors by size of the prediction")
ON_BIAS = marked("A bias above zero means that the predictions are too high on average.")
# The rows are cut into so many parts by their predictions: in tables, and along a line.
TABLE_PARTS, LINE_PARTS = 5, 12
_ROWS_A_POINT = 30
_DOTS = 1500
_BARS = 40
_TAIL = 0.02
_LETTERS = 30


def residuals_of(rows: "HeldOut | Result") -> Residuals:
    """Of a `Result`, those of its folds."""
    if isinstance(rows, HeldOut):
        predicted, bounds = rows.predicted, rows.bounds
    else:
        predicted, bounds = rows.oof_predictions[:, 0], rows.oof_intervals
    assert bounds is not None
    targets = rows.targets
    return Residuals(predicted, targets.truth, bounds, targets.groups, targets.sample_weight)


def line_parts(found: Residuals) -> list[Residuals]:
    return found.by_size(min(LINE_PARTS, max(3, len(found.actual) // _ROWS_A_POINT)))


def dotted_rows(found: Residuals) -> Array:
    """The positions of the rows that are drawn as dots."""
    return spread(len(found.actual), _DOTS)


def dots(found: Residuals, rows: Array, colour: Colour, opacity: float) -> Series:
    x, y = found.predicted[rows], found.actual[rows]
    return Series(Mark.POINTS, x, y, colour, dot_size=4, opacity=opacity)


def band(x: Array, bounds: Array) -> Series:
    """The area between `bounds`, (n_points, 2)."""
    outline = np.append(x, x[::-1]), np.append(bounds[:, 0], bounds[::-1, 1])
    return Series(Mark.AREA, *outline, Ink.FILL, opacity=0.2)


def against_predicted(
    held_out: HeldOut, title: str, series: Sequence[Series], legend: Legend
) -> Chart:
    """Actual values up and predicted ones across, on a scale that suits a skewed target."""
    found, model = residuals_of(held_out), held_out.model
    knee, target = knee_for(found.actual[dotted_rows(found)]), model.labelling.target
    x, y = (np.concatenate(each) for each in zip(*((s.x, s.y) for s in series), strict=True))
    ends, perfect = (x.min(), x.max()), tr("Exactly right")
    x_label = with_unit(tr("Predicted {target}", target=target), model.target_format)
    y_label = with_unit(tr("Actual"), model.target_format)
    return Chart(
        tr("{title}, on a log-like scale", title=title) if knee else title,
        axis_over(x_label, x, knee),
        axis_over(y_label, np.append(y, ends), knee),
        [*series, Series(Mark.DASHES, ends, ends, Ink.TEXT, perfect)],
        legend=[*legend, (perfect, Ink.TEXT)],
    )


def fit_chart(held_out: HeldOut, with_rows: bool = True) -> Chart:
    """Without rows, it shows no one row's value."""
    found, is_median = residuals_of(held_out), held_out.metric is Metric.MAE
    parts, centre = line_parts(found), Residuals.median if is_median else Residuals.mean
    x, y = np.array([(centre(part, part.predicted), centre(part, part.actual)) for part in parts]).T
    name = tr("Median") if is_median else tr("Average")
    series = [Series(Mark.LINE, x, y, ORANGE, name, dot_size=6)]
    legend: list[tuple[str, Colour]] = [(name, ORANGE)]
    if with_rows:
        rows = dotted_rows(found)
        series.insert(0, dots(found, rows, Ink.ACCENT, 0.35))
        some = tr("{shown:,} of {count:,} rows", shown=len(rows), count=len(found.actual))
        legend.insert(0, (some if len(rows) < len(found.actual) else tr("Each row"), Ink.ACCENT))
    else:
        middles = [weighting.quantiles(p.actual, (0.1, 0.9), p.sample_weight) for p in parts]
        series.insert(0, band(x, np.array(middles)))
        legend.insert(0, (tr("The middle 80% of rows"), Ink.SELECTION))
    return against_predicted(held_out, tr("Actual against predicted"), series, legend)


def distribution_chart(held_out: HeldOut) -> Chart:
    """A histogram of the errors. Its end bars hold the tails, which would squeeze all the rest."""
    errors, sample_weight = residuals_of(held_out).errors, held_out.targets.sample_weight
    tail = max(_TAIL, min(0.25, 3 / len(errors)))
    low, high = weighting.quantiles(errors, (tail, 1 - tail), sample_weight)
    n_bars = min(_BARS, 2 + int(np.sqrt(len(errors))))
    width = max(high - low, max(-low, high) / 100) / n_bars or 1.0
    # Zero is at the middle of a bar, so that exact predictions count on neither side.
    bars = np.round(errors.clip(low, high) / width).astype(np.int64)
    shares = 100 * np.bincount(bars - bars.min(), sample_weight) / len(errors)
    edges = width * (bars.min() - 0.5 + np.arange(len(shares) + 1))
    outline = edges.repeat(2), np.pad(shares.repeat(2), 1)
    label = with_unit(tr("Predicted minus actual"), held_out.model.target_format)
    return Chart(
        tr("How the errors are spread"),
        Axis(label, (min(0, edges[0]), max(0, edges[-1]))),
        Axis(tr("Rows (%)"), (0, shares.max())),
        [
            Series(Mark.AREA, *outline, Ink.FILL, opacity=0.75),
            Series(Mark.POINTS, edges[:-1] + width / 2, shares),
        ],
        [ReferenceLine(0, Ink.TEXT, is_vertical=True)],
        [(tr("The end bars include the tails"), Ink.FILL)],
    )


def size_chart(held_out: HeldOut) -> Chart:
    parts, model = line_parts(residuals_of(held_out)), held_out.model
    metric, x = training_loss(held_out.metric), [part.mean(part.predicted) for part in parts]
    lines: list[tuple[str, Colour, list[float]]] = [
        (SCORERS[metric].caption, Ink.ACCENT, [part.score(metric) for part in parts]),
        (tr("Bias"), ORANGE, [part.bias for part in parts]),
    ]
    return Chart(
        tr(BY_SIZE),
        Axis(
            with_unit(tr("Predicted {target}", target=model.labelling.target), model.target_format)
        ),
        Axis(with_unit(tr("Error"), model.target_format)),
        [Series(Mark.LINE, x, y, colour, name, dot_size=6) for name, colour, y in lines],
        [ReferenceLine(0, Ink.FAINT)],
        [(name, colour) for name, colour, _ in lines],
    )


def overview_charts(held_out: HeldOut) -> tuple[Chart, ...]:
    return fit_chart(held_out), distribution_chart(held_out), size_chart(held_out)


def part_names(parts: Sequence[Residuals], spread: float) -> list[str]:
    """Which predictions each part holds. `spread` is the size of an error."""
    cuts = [float(part.predicted.min()) for part in parts[1:]]
    if not cuts:
        return [tr("All")]
    texts = [level_text(cut, np.diff(cuts).min(initial=spread)) for cut in cuts]
    return [
        tr("Under {high}", high=texts[0]),
        *(tr("{low} to {high}", low=low, high=high) for low, high in pairwise(texts)),
        tr("{low} and over", low=texts[-1]),
    ]


def size_table(held_out: HeldOut) -> TextTable:
    found, unit = residuals_of(held_out), held_out.model.target_format
    parts, metric = found.by_size(TABLE_PARTS), training_loss(held_out.metric)
    error = found.score(metric)
    lines = list(zip(part_names(parts, error), parts, strict=True))
    rows = [
        (
            name,
            f"{len(part.actual):,}",
            level_text(part.mean(part.actual), error),
            "+" * (part.bias > 0) + rounded(part.bias, 2),
            rounded(part.score(metric)),
            f"{part.coverage:.0%}",
            rounded(part.median_width),
        )
        for name, part in lines + [(tr("All"), found)] * (len(parts) > 1)
    ]
    columns = {
        with_unit(tr("Predicted"), unit): tr("The rows are grouped by what was predicted."),
        tr("Rows"): "",
        tr("Average"): tr("The average of these rows' actual values."),
        tr("Bias"): tr("The average of predicted minus actual: above zero is too high."),
        SCORERS[metric].caption: meaning(metric),
        tr("In range"): tr("The share of rows whose actual value is within their range."),
        tr("Range width"): tr("Half of these rows have a narrower range."),
    }
    return TextTable.of(list(columns), rows, list(columns.values()), highlighted=-1)


def about_worst(found: Residuals, metric: Metric, count: int) -> str:
    count = min(count, len(found.actual))
    return tr(
        marked("{share} of the total error comes from the worst {rows} of {count:,}.")
        if metric is Metric.MAE
        else marked("{share} of the squared error comes from the worst {rows} of {count:,}."),
        rows=counted(count, "row"),
        count=len(found.actual),
        share=f"{found.share_of_worst(count, metric):.0%}",
    )


def worst_rows(
    held_out: HeldOut, count: int, with_ranges: bool = True
) -> tuple[Array, dict[str, Array]]:
    """Their positions in the table, worst first, and their figures by heading: (count,) each."""
    found = residuals_of(held_out)
    rows = found.worst(count)
    figures = {
        tr("Predicted"): found.predicted[rows],
        tr("Error"): found.errors[rows],
    }
    if with_ranges:
        figures |= {tr("Low"): found.bounds[rows, 0], tr("High"): found.bounds[rows, 1]}
    return held_out.rows[rows], figures


def row_figure(target_format: Format, mae: float, value: float) -> str:
    """One of the figures of `worst_rows`."""
    return amount(float(value), target_format, digits_to_show(value, mae))


def worst_table(held_out: HeldOut, inputs: Sequence[str], count: int) -> TextTable:
    """With their cells of the target and the named inputs, narrow enough for paper."""
    rows, figures = worst_rows(held_out, count, with_ranges=False)
    target, table = held_out.model.labelling.target, held_out.table
    written = partial(
        row_figure, held_out.model.target_format, residuals_of(held_out).score(Metric.MAE)
    )

    def cells(name: str) -> list[str]:
        typed = as_text(table.column(name).shown.take(rows)).fill_null("").to_pylist()
        return [text if len(text) <= _LETTERS else f"{text[: _LETTERS - 1]}…" for text in typed]

    columns = [
        [f"{row + 1:,}" for row in rows],
        cells(target),
        *(list(map(written, values)) for values in figures.values()),
        *map(cells, inputs),
    ]
    return TextTable.of((tr("Row"), target, *figures, *inputs), zip(*columns, strict=True))
