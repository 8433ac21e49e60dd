"""The range around each predicted number: how wide it is, and how often it holds."""

from typing import TYPE_CHECKING

import numpy as np

from engine.base.language import tr
from engine.base.settings import Metric
from engine.inference.held_out import HeldOut
from engine.summaries import residuals
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.palette import RED, Colour, Ink
from engine.summaries.units import with_unit
from engine.tables.amount_text import amount

if TYPE_CHECKING:
    from engine.training.result import Result


def in_use(rows: "HeldOut | Result") -> str:
    found = residuals.residuals_of(rows)
    return tr(
        "{share} of rows fall within their {coverage} range, whose median width is {width}.",
        share=f"{found.coverage:.0%}",
        coverage=coverage_text(rows.model.policy.coverage),
        width=amount(found.median_width, rows.model.target_format),
    )


def coverage_text(coverage: float) -> str:
    return f"{100 * coverage:.3g}%"


def range_chart(held_out: HeldOut) -> Chart:
    found = residuals.residuals_of(held_out)
    parts, rows = residuals.line_parts(found), residuals.dotted_rows(found)
    x = np.array([part.median(part.predicted) for part in parts])
    series = [
        residuals.dots(found, rows[found.is_covered[rows]], Ink.MUTED, 0.3),
        residuals.dots(found, rows[~found.is_covered[rows]], RED, 0.8),
        residuals.band(x, np.array([list(map(part.median, part.bounds.T)) for part in parts])),
    ]
    legend: list[tuple[str, Colour]] = [
        (tr("Within its range"), Ink.MUTED),
        (tr("Outside it"), RED),
        (tr("The median range"), Ink.SELECTION),
    ]
    return residuals.against_predicted(held_out, tr("Rows and their ranges"), series, legend)


def coverage_chart(held_out: HeldOut) -> Chart:
    found, model = residuals.residuals_of(held_out), held_out.model
    parts = found.by_size(residuals.TABLE_PARTS)
    shares = [100 * part.coverage for part in parts]
    return Chart(
        with_unit(tr("How often the range holds, by size of the prediction"), model.target_format),
        Axis(tr("Rows within their range (%)"), (0, 100)),
        Axis(names=residuals.part_names(parts, found.score(Metric.MAE))),
        [Series(Mark.BARS, shares, np.arange(len(parts)), opacity=0.75)],
        [ReferenceLine(100 * model.policy.coverage, Ink.TEXT, is_vertical=True)],
        [(tr("Asked for"), Ink.TEXT)],
    )
