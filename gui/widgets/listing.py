"""A sortable table of results."""

import heapq
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QResizeEvent

from engine.summaries.table import TextTable, are_figures, sorted_positions
from gui.widgets.view import Cell, TableView, padding

_ROW_PADDING = 8
# Of a listing that wraps its text but may also cut it.
_MOST_LINES = 3


class Listing(TableView):
    """Rows of results. Clicks on a heading sort them by value: up, down, then as they came."""

    # The position, among the rows as given, of the one that the user moved to.
    picked = Signal(int)

    def __init__(self, name: str, stretch: int = 0, sortable: bool = True) -> None:
        super().__init__(name)
        self._rows: list[list[Cell]] = []
        # The positions, among the rows as given, in the order that they are shown.
        self.order: list[int] = []
        self._stretch = stretch
        self._widths: list[int] = []
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.content.cell = lambda row, column: self._rows[self.order[row]][column]
        header = self.horizontalHeader()
        header.setSectionsClickable(sortable)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort_by_heading)
        self.selectionModel().currentRowChanged.connect(self._on_moved)

    @property
    def _stretched(self) -> int:
        """The column that takes the spare width. A negative `stretch` counts from the end."""
        return self._stretch + len(self.content.headings) * (self._stretch < 0)

    def show_table(self, table: TextTable) -> None:
        self.fill(table.headings, [list(map(Cell.of, row)) for row in table.rows], table.tips)

    def fill(
        self, headings: Sequence[str], rows: Sequence[Sequence[object]], tips: Sequence[str] = ()
    ) -> None:
        scrolled = self.verticalScrollBar().value()
        self.content.beginResetModel()
        self._rows = [[c if isinstance(c, Cell) else Cell(str(c)) for c in row] for row in rows]
        self.content.headings, self.content.tips, self.content.rows = headings, tips, len(rows)
        self.content.is_figure = [
            column != self._stretched and are_figures([row[column].text for row in self._rows[:50]])
            for column in range(len(headings))
        ]
        self.order = self._sorted()
        self.content.endResetModel()
        self._widths = [
            self.fitting_width(at, self._longest(at), 220) for at in range(len(headings))
        ]
        self._share_width()
        self.verticalScrollBar().setValue(scrolled)

    def _longest(self, column: int) -> list[int]:
        """The rows, as shown, whose text is likely to be the widest."""
        lengths = [len(self._rows[at][column].text) for at in self.order]
        return heapq.nlargest(12, range(len(lengths)), lengths.__getitem__)

    def wrap_text(self) -> None:
        """Rows grow to fit their text, which is then never cut. For short listings only."""
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    def pick(self, position: int) -> None:
        """Select a row without announcing it."""
        if position in self.order:
            self.blockSignals(True)
            self.selectRow(self.order.index(position))
            self.blockSignals(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        spare = self.viewport().width() - sum(self._widths)
        for column, width in enumerate(self._widths):
            self.setColumnWidth(
                column, max(min(width, 130), width + spare * (column == self._stretched))
            )
        if self.wordWrap():
            self._fit_rows()

    def _fit_rows(self) -> None:
        least, line = self.verticalHeader().defaultSectionSize(), self.fontMetrics().lineSpacing()
        is_whole = self.textElideMode() is Qt.TextElideMode.ElideNone
        for row in range(self.content.rows):
            height = self._text_height(row)
            if is_whole:
                height += _ROW_PADDING
            else:
                height = min(height, _MOST_LINES * line) + least - line - 1
            self.setRowHeight(row, max(least, height))

    def _text_height(self, row: int) -> int:
        """Qt's own hint ignores the theme's padding, and so loses a last short line."""
        heights = []
        for column, cell in enumerate(self._rows[self.order[row]]):
            # Two spare pixels, so that a column that was fitted to its text holds it.
            room = QRect(0, 0, self.columnWidth(column) - padding(cell) + 2, 0)
            flags = Qt.TextFlag.TextWordWrap
            heights.append(self.fontMetrics().boundingRect(room, flags, cell.text).height())
        return max(heights)

    def _sorted(self) -> list[int]:
        header = self.horizontalHeader()
        column = header.sortIndicatorSection()
        if not 0 <= column < len(self.content.headings):
            return list(range(len(self._rows)))
        is_descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        return sorted_positions([row[column].text for row in self._rows], is_descending)

    def _sort_by_heading(self) -> None:
        current = self.currentIndex()
        picked = self.order[current.row()] if current.isValid() else -1
        self.horizontalHeader().setSortIndicatorShown(True)
        self.fill(self.content.headings, self._rows, self.content.tips)
        self.pick(picked)
        self.scrollToTop()

    def _on_moved(self, current: QModelIndex) -> None:
        if current.isValid():
            self.picked.emit(self.order[current.row()])
