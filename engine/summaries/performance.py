"""Where the model is right and wrong: the scores of each class, the mistakes, and the curves."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.evaluation.metrics import ClassScores
from engine.inference.held_out import HeldOut
from engine.inference.performance import Performance
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.palette import Colour, Ink
from engine.summaries.table import TableCell, TextTable
from engine.summaries.weights import rows_heading
from engine.tables.notices import counted, quoted

MATRIX_CORNER = marked("True class (down), predicted (across)")


def _confusion(performance: Performance) -> Array:
    assert performance.confusion is not None
    return performance.confusion


def class_table(performance: Performance) -> TextTable:
    each = ClassScores.of(_confusion(performance))
    rows: list[tuple[str | TableCell, ...]] = [
        (
            TableCell(name, at),
            f"{each.support[at]:,.0f}",
            *(f"{shares[at]:.1%}" for shares in (each.precision, each.recall, each.f1)),
        )
        for at, name in enumerate(performance.held_out.model.classes)
    ]
    tips = (
        "",
        tr("The scored rows that are of this class."),
        tr("Of the rows given this class, the share that are of it."),
        tr("Of the rows of this class, the share that are found."),
        tr("The harmonic mean of precision and recall."),
    )
    counts = rows_heading(performance.held_out.targets)
    return TextTable.of((tr("Class"), counts, tr("Precision"), tr("Recall"), "F1"), rows, tips)


@dataclass(frozen=True, eq=False)
class ConfusionMatrix:
    """Its cells are made on demand, since many classes make very many."""

    classes: tuple[str, ...]
    # (n_classes, n_classes): true by predicted.
    counts: Array

    @staticmethod
    def of(performance: Performance) -> "ConfusionMatrix":
        return ConfusionMatrix(performance.held_out.model.classes, _confusion(performance))

    def cell(self, true: int, predicted: int) -> TableCell:
        count = self.counts[true, predicted].item()
        share = count / (self.counts[true].sum().item() or 1)
        colour: Colour = true if true == predicted else Ink.MUTED
        return TableCell(f"{count:,.0f}", background=colour, opacity=0.55 * share**0.5)

    def table(self) -> TextTable:
        rows = [
            [TableCell(name), *(self.cell(true, at) for at in range(len(self.classes)))]
            for true, name in enumerate(self.classes)
        ]
        return TextTable((tr(MATRIX_CORNER), *self.classes), rows)

    @property
    def commonest_mistake(self) -> tuple[int, int]:
        mistakes = self.counts - np.diag(np.diag(self.counts))
        return divmod(int(mistakes.argmax()), len(self.classes))


def rows_in_cell(held_out: HeldOut, true: int, predicted: int) -> tuple[str, Array]:
    """A heading, and the positions in the table of the rows in a cell of the confusion matrix."""
    rows = np.flatnonzero((held_out.targets.truth == true) & (held_out.predicted == predicted))
    rows = rows[np.argsort(-held_out.predictions[rows, predicted], kind="stable")]
    heading = tr(
        "{rows} of {true} predicted as {named}, the surest first",
        rows=counted(len(rows), "row"),
        true=quoted([held_out.model.classes[true]]),
        named=quoted([held_out.model.classes[predicted]]),
    )
    return heading, held_out.rows[rows]


def class_of_interest(performance: Performance) -> int:
    """The positive class or, of many, the one that is missed most often."""
    matrix, positive = _confusion(performance), performance.held_out.targets.positive
    return int((matrix.sum(axis=1) - np.diag(matrix)).argmax()) if positive is None else positive


def curve_charts(performance: Performance, label: int) -> dict[str, Chart]:
    """For one class against the rest; none unless the rows hold both."""
    return {
        key: Chart(
            curve.title,
            Axis(curve.across),
            Axis(curve.up),
            [
                Series(Mark.DASHES, *curve.reference, Ink.FAINT, curve.reference_name),
                Series(Mark.LINE, curve.x, curve.y, label, dot_size=6 * curve.dotted),
            ],
        )
        for key, curve in performance.by_class[label].curves.items()
    }
