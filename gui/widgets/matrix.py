"""The confusion matrix."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate

from engine.base.language import tr
from engine.summaries.numbers import Numbers
from engine.summaries.performance import MATRIX_CORNER, ConfusionMatrix
from gui.app import theme
from gui.plots.numbers import offer_numbers
from gui.widgets.view import Cell, Index, TableView


class _Outlined(QStyledItemDelegate):
    """A selected cell keeps its shade, which says whether it is right or wrong."""

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        is_selected = option.state & QStyle.StateFlag.State_Selected
        option.state &= ~QStyle.StateFlag.State_Selected
        super().paint(painter, option, index)
        if is_selected:
            painter.setPen(QPen(QColor(theme.colours().text), 2))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))


class Matrix(TableView):
    """A square of counts, with the classes along both edges."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setItemDelegate(_Outlined(self))
        offer_numbers(self, self.numbers)

    def numbers(self) -> Numbers:
        rows = [[name, *map(int, counts)] for name, *counts in self.whole_rows()]
        return Numbers(self.export_headings, rows)

    def fill(self, matrix: ConfusionMatrix) -> None:
        classes = matrix.classes

        def cell(row: int, column: int) -> Cell:
            count = matrix.counts[row, column]
            return replace(Cell.of(matrix.cell(row, column)), muted=not count, exact=str(count))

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

    @property
    def export_headings(self) -> list[str]:
        return [tr(MATRIX_CORNER), *self.content.headings]

    def whole_rows(self) -> list[list[str]]:
        return [
            [name, *row]
            for name, row in zip(self.content.headings, super().whole_rows(), strict=True)
        ]
