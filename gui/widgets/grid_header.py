"""A grid's headings, which sort and filter it, and the bar above them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPolygon
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QWidget

import resources
from engine.base.language import tr
from engine.tables.notices import counted
from engine.tables.views.query import Query
from gui.app import theme
from gui.widgets.basics import Line, across, button, styled, tooltip

BAR_HEIGHT, SEARCH_ICON = 30, str(resources.FOLDER / "search.svg")
# What a heading needs beside its text and padding, for the funnel and the arrow.
MARKS_WIDTH = 20
_HEIGHT, _FUNNEL_WIDTH, _ARROW_WIDTH, _MARGIN, _GRIP = 26, 20, 11, 8, 4
_FUNNEL = (-5, -4), (5, -4), (1, 0), (1, 5), (-1, 4), (-1, 0)
_ARROW = (-4, 2), (4, 2), (0, -3)
_TYPING_MS = 200


class GridHeader(QHeaderView):
    """It paints itself, since Qt asks of each heading whether all the rows are selected."""

    column_pressed = Signal(int)
    sort_clicked = Signal(int)
    filter_clicked = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.query = Query()
        # Left free above the headings. A table view resets any other margin.
        self.headroom = 0
        self._pressed: QPoint | None = None
        self.setMinimumSectionSize(2 * _FUNNEL_WIDTH)

    def sizeHint(self) -> QSize:
        return QSize(0, self.headroom + _HEIGHT)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        colours, sort = theme.colours(), self.query.sort
        is_filtered = column in self.query.filters
        rect = rect.adjusted(0, self.headroom, 0, 0)
        painter.fillRect(rect, QColor(colours.selection if is_filtered else colours.surface))
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), QColor(colours.border))

        def mark(points: Any, width: int, colour: str, flip: int = 1) -> None:
            centre = QPoint(rect.right() - width // 2, rect.center().y())
            painter.setBrush(QColor(colour))
            painter.drawPolygon(QPolygon([centre + QPoint(x, flip * y) for x, y in points]))
            rect.setRight(rect.right() - width)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        mark(_FUNNEL, _FUNNEL_WIDTH, colours.accent if is_filtered else colours.faint)
        is_sorted = sort is not None and sort.column == column
        if sort and is_sorted:
            mark(_ARROW, _ARROW_WIDTH, colours.accent, -1 if sort.is_descending else 1)
        rect.setLeft(rect.left() + _MARGIN)
        name, alignment = (
            self.model().headerData(column, self.orientation(), role)
            for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole)
        )
        text = self.fontMetrics().elidedText(name or "", Qt.TextElideMode.ElideRight, rect.width())
        painter.setPen(QColor(colours.text if is_filtered or is_sorted else colours.muted))
        painter.drawText(rect, (alignment or 0) | Qt.TextFlag.TextSingleLine, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        self._pressed = place if event.button() is Qt.MouseButton.LeftButton else None
        if (column := self.logicalIndexAt(place)) >= 0:
            self.column_pressed.emit(column)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks are two clicks."""
        self.mousePressEvent(event)
        super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed is None or (event.position().toPoint() - pressed).manhattanLength() > _GRIP:
            return
        column = self.logicalIndexAt(pressed)
        from_left = pressed.x() - self.sectionViewportPosition(column)
        from_right = self.sectionSize(column) - from_left
        # The edges resize the column.
        if column >= 0 and min(from_left, from_right) > _GRIP:
            (self.filter_clicked if from_right <= _FUNNEL_WIDTH else self.sort_clicked).emit(column)


class GridBar(QFrame):
    """How many rows are shown, and the search box."""

    searched = Signal(str)
    # The user is done with the search box.
    left = Signal()

    def __init__(
        self, parent: QWidget, clear: Callable[[], object], export: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        styled(self, "bar")
        self.count = Line(look="muted")
        self.clear = button(tr("Clear"), clear, "link", tr("Show every row again."))
        self.export = button(tr("Export…"), export, "link", tr("Save these rows to a file."))
        self.search = QLineEdit(placeholderText=tr("Search"), maxLength=200)
        self.search.addAction(QIcon(SEARCH_ICON), QLineEdit.ActionPosition.LeadingPosition)
        self.search.setAccessibleName(tr("Search"))
        self.search.setToolTip(tooltip(tr("Show the rows with this text in any column (Ctrl+F)")))
        self.search.setFixedWidth(180)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._announce)
        self.search.textEdited.connect(lambda: self._typing.start())
        layout = across(self.count, self.clear, self.export, None, self.search, spacing=4)
        layout.setContentsMargins(_MARGIN, 0, 2, 2)
        self.setLayout(layout)

    def show_count(self, shown: int, total: int, is_filtering: bool) -> None:
        rows = counted(total, "row")
        self.count.setText(
            tr("{shown:,} of {rows}", shown=shown, rows=rows) if is_filtering else rows
        )
        self.clear.setVisible(is_filtering)
        self.export.setVisible(is_filtering and shown > 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the grid, where Enter would open the current row."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self._announce()
            self.left.emit()

    def _announce(self) -> None:
        self._typing.stop()
        self.searched.emit(self.search.text().strip())
