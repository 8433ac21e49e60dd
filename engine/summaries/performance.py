"""Where the model is right and wrong: the scores of each class, the mistakes, and the curves."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.evaluation.curves import curves_of
from engine.evaluation.metrics import ClassScores
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.palette import RED, Ink
from engine.summaries.table import TableCell, TextTable
from engine.tables.notices import counted, quoted
from engine.training.result import Result

MATRIX_CORNER = marked("True class (down), predicted (across)")


def class_table(result: Result) -> TextTable:
    each = ClassScores.of(result.class_scores.confusion)
    rows: list[tuple[str | TableCell, ...]] = [
        (
            TableCell(name, at),
            f"{each.support[at]:,}",
            *(f"{shares[at]:.1%}" for shares in (each.precision, each.recall, each.f1)),
        )
        for at, name in enumerate(result.model.classes)
    ]
    tips = (
        "",
        tr("The scored rows that are of this class."),
        tr("Of the rows given this class, the share that are of it."),
        tr("Of the rows of this class, the share that are found."),
        tr("The harmonic mean of precision and recall."),
    )
    return TextTable.of((tr("Class"), tr("Rows"), tr("Precision"), tr("Recall"), "F1"), rows, tips)


@dataclass(frozen=True, eq=False)
class ConfusionMatrix:
    """Its cells are made on demand, since many classes make very many."""

    classes: tuple[str, ...]
    # (n_classes, n_classes): true by predicted.
    counts: Array

    @staticmethod
    def of(result: Result) -> "ConfusionMatrix":
        return ConfusionMatrix(result.model.classes, result.class_scores.confusion)

    def cell(self, true: int, predicted: int) -> TableCell:
        count = int(self.counts[true, predicted])
        share = count / max(1, int(self.counts[true].sum()))
        colour = Ink.FILL if true == predicted else RED
        return TableCell(f"{count:,}", background=colour, opacity=0.55 * share**0.5)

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


def rows_in_cell(result: Result, true: int, predicted: int) -> tuple[str, Array]:
    """A heading, and the positions in the table of the rows in a cell of the confusion matrix."""
    rows = np.flatnonzero(
        (result.targets.truth == true) & (result.class_scores.predicted == predicted)
    )
    rows = rows[np.argsort(-result.oof_predictions[rows, predicted], kind="stable")]
    heading = tr(
        "{rows} of {true} predicted as {named}, the surest first",
        rows=counted(len(rows), "row"),
        true=quoted([result.model.classes[true]]),
        named=quoted([result.model.classes[predicted]]),
    )
    return heading, result.scored_rows[rows]


def class_of_interest(result: Result) -> int:
    """The positive class or, of many, the one that is missed most often."""
    matrix, positive = result.class_scores.confusion, result.targets.positive
    return int((matrix.sum(axis=1) - np.diag(matrix)).argmax()) if positive is None else positive


def curve_charts(result: Result, label: int) -> dict[str, Chart]:
    """For one class against the rest; none if no scored row is of it."""
    curves = curves_of(result.oof_predictions[:, label], result.targets.truth == label)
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
        for key, curve in curves.items()
    }
