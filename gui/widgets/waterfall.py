"""A row's reasons, as a table with a bar beside each push."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from engine.base.language import tr
from engine.summaries.numbers import Numbers
from engine.summaries.palette import Ink
from engine.summaries.reasons import Bar, Waterfall
from gui.plots.numbers import offer_numbers
from gui.widgets.colours import themed
from gui.widgets.listing import Listing
from gui.widgets.view import Index

_PUSH_COLUMN = 1
# In pixels.
_BARS_WIDTH, _BAR_HEIGHT, _ROW_HEIGHT, _MARGIN = 80, 12, 22, 5


class WaterfallView(Listing):
    def __init__(self) -> None:
        super().__init__(tr("Main reasons"), sortable=False)
        self.bars: Sequence[Bar] = ()
        self.numbers, self._n_rows = Numbers(), 0
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        offer_numbers(self, lambda: self.numbers)
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.setItemDelegateForColumn(_PUSH_COLUMN, _BarDelegate(self))

    def show_waterfall(self, waterfall: Waterfall) -> None:
        self.bars, self.numbers = waterfall.bars, waterfall.numbers
        self.show_table(waterfall.table)
        self._fit_height()

    def clear(self) -> None:
        self.numbers = Numbers()
        self.fill(self.content.headings, ())

    def fit_rows(self, count: int) -> None:
        """The height stays that of so many, so that only a wrapped name moves what is below."""
        self._n_rows = count
        self._fit_height()

    def _fit_height(self) -> None:
        # A header has no height until it has headings.
        frame = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        least = max(self._n_rows, len(self.bars)) * _ROW_HEIGHT
        self.setFixedHeight(frame + max(least, self.verticalHeader().length()))

    def _fit_rows(self) -> None:
        super()._fit_rows()
        self._fit_height()

    def fitting_width(self, column: int, rows: Sequence[int], most: int, marks: int = 0) -> int:
        width = super().fitting_width(column, rows, most, marks)
        return width + _BARS_WIDTH * (column == _PUSH_COLUMN)


class _BarDelegate(QStyledItemDelegate):
    def __init__(self, view: WaterfallView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        bars, row, cell = self._view.bars, index.row(), QRectF(self._view.visualRect(index))
        low, high = min(bar.end for bar in bars), max(bar.end for bar in bars)
        start, end = (
            cell.left() + _MARGIN + _BARS_WIDTH * (value - low) / (high - low or 1)
            for value in (bars[row].start, bars[row].end)
        )
        middle = cell.center().y()
        painter.save()
        painter.setOpacity(1 if self._view.isEnabled() else 0.4)
        # Each bar hangs from the end of the one above it.
        painter.setPen(themed(Ink.FAINT))
        if row > 0:
            painter.drawLine(QLineF(start, cell.top(), start, middle))
        if row < len(bars) - 1:
            painter.drawLine(QLineF(end, middle, end, cell.bottom()))
        width = max(2, abs(end - start))
        shape = QRectF((start + end - width) / 2, middle - _BAR_HEIGHT / 2, width, _BAR_HEIGHT)
        painter.fillRect(shape, themed(bars[row].colour))
        painter.restore()
