"""The confusion matrix."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView

from engine.arrays import Array
from gui import theme
from gui.widgets.view import Cell, View


class Matrix(View):
    """A square of counts, with the classes along both edges."""

    def fill(self, classes: Sequence[str], counts: Array) -> None:
        totals = counts.sum(axis=1)

        def cell(row: int, column: int) -> Cell:
            count = int(counts[row, column])
            shade = QColor(theme.colours().fill if row == column else "#d55e00")
            shade.setAlphaF(0.55 * (count / max(1, totals[row])) ** 0.5)
            return Cell(f"{count:,}", shade=shade, muted=not count)

        content = self.content
        content.beginResetModel()
        content.headings, content.rows, content.cell = classes, len(classes), cell
        content.is_figure = [True] * len(classes)
        content.figure_alignment = Qt.AlignmentFlag.AlignCenter
        content.row_name = lambda row: classes[row][:24]
        content.endResetModel()
        for header, least in ((self.horizontalHeader(), 52), (self.verticalHeader(), 24)):
            header.setMinimumSectionSize(least)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
