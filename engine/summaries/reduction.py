"""What each number of columns is worth."""

import numpy as np

from engine.base.language import tr
from engine.roughset.reduction import Reduction
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series, log_ticks
from engine.summaries.palette import ORANGE, Ink

_LINEAR_COLUMNS = 40


def accuracy_chart(found: Reduction) -> Chart:
    sizes = [point.columns for point in found.curve]
    accuracy, margin = 100 * np.array([(p.accuracy, p.margin) for p in found.curve]).T
    outline = np.append(accuracy - margin, (accuracy + margin)[::-1])
    return Chart(
        tr("Accuracy against the number of columns"),
        _size_axis(found),
        Axis(tr("Held-out accuracy (%)")),
        [
            Series(Mark.AREA, sizes + sizes[::-1], outline, opacity=0.18),
            Series(Mark.LINE, sizes, accuracy, dot_size=6),
        ],
        _references(found, 100 * found.full_accuracy),
        [
            (tr("Best columns ± standard error"), Ink.ACCENT),
            (tr("All columns"), Ink.MUTED),
            (tr("The reduct"), ORANGE),
        ],
    )


def dependency_chart(found: Reduction) -> Chart:
    sizes, dependency = np.array([(p.columns, p.dependency) for p in found.curve]).T
    return Chart(
        tr("Dependency against the number of columns"),
        _size_axis(found),
        Axis(tr("Dependency"), (0, 1)),
        [Series(Mark.LINE, sizes, dependency, dot_size=6)],
        _references(found, found.full_dependency),
    )


def _size_axis(found: Reduction) -> Axis:
    largest = max(len(found.reduct), *(point.columns for point in found.curve))
    is_log = largest > _LINEAR_COLUMNS
    ticks = log_ticks(largest) if is_log else range(1, largest + 1, 1 + largest // 20)
    return Axis(tr("Number of columns"), ticks=ticks, is_log=is_log)


def _references(found: Reduction, with_all_columns: float) -> list[ReferenceLine]:
    return [
        ReferenceLine(with_all_columns, Ink.MUTED),
        ReferenceLine(len(found.reduct), ORANGE, is_vertical=True),
    ]
