"""A small chart of each column against the target, all on one scale."""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.base.language import tr
from engine.summaries.columns import well_filled
from engine.summaries.exploration.bins import briefly
from engine.summaries.exploration.columns import ColumnSummary
from engine.summaries.exploration.wording import (
    bin_numbers,
    bin_table,
    link_text,
    shown_outputs,
)
from engine.summaries.numbers import Numbers
from engine.tables.audit.problem import Problem
from gui.app import theme
from gui.plots.numbers import offer_numbers
from gui.widgets.column_list import select_rows, selected_rows
from gui.widgets.view import Data, Index

_LEAST_WIDTH, _HEIGHT = 170, 104
_LINE_HEIGHT = 16
# The share of a chart's height that the counts of rows take.
_COUNTS_HEIGHT = 0.22
_TIP_COLUMNS = 8
# Only bins with this share of the rows set the scale, or one small bin would flatten every chart.
_SHARE_OF_A_SCALE = 0.01
_ROOT = QModelIndex()


class _Tiles(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.problem: Problem | None = None
        self.summaries: Sequence[ColumnSummary] = ()
        # The column of `means` that is drawn as a line; None where classes are stacked.
        self.output: int | None = None
        self.limits = (0.0, 1.0)
        self.size = QSize(_LEAST_WIDTH, _HEIGHT)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.summaries)

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        summary = self.summaries[index.row()]
        if role == Data.ToolTipRole and self.problem:
            table = bin_table(self.problem, summary)
            rows = (
                "".join(
                    f'<td align="{"right" if at else "left"}">{html.escape(text[:40])}</td>'
                    for at, text in enumerate(row[:_TIP_COLUMNS])
                )
                for row in (table.headings, *table.texts)
            )
            body = "".join(f"<tr>{row}</tr>" for row in rows)
            return f'<table cellspacing="4" style="white-space:pre">{body}</table>'
        return summary.column.name if role == Data.DisplayRole else None


class _TileDelegate(QStyledItemDelegate):
    def __init__(self, parent: QListView, tiles: _Tiles) -> None:
        super().__init__(parent)
        self._tiles = tiles

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._tiles.size

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        summary, shades = self._tiles.summaries[index.row()], theme.colours()
        frame = QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(shades.accent if is_selected else shades.border))
        painter.drawRoundedRect(frame, 6, 6)
        inner, font = frame.adjusted(7, 3, -7, -2), QFont(option.font)
        line = QRectF(inner.left(), inner.top(), inner.width(), _LINE_HEIGHT)
        font.setPixelSize(12)
        painter.setFont(font)
        _write(painter, line, summary.column.name, link_text(summary), shades.text, 0.8)
        font.setPixelSize(10)
        painter.setFont(font)
        line.moveBottom(inner.bottom())
        first, last = _end_names(summary)
        _write(painter, line, first, last, shades.muted, 0.5)
        self._draw(painter, inner.adjusted(0, _LINE_HEIGHT + 5, 0, -_LINE_HEIGHT), summary)
        painter.restore()

    def _draw(self, painter: QPainter, box: QRectF, summary: ColumnSummary) -> None:
        sizes, shades, output = summary.sizes, theme.colours(), self._tiles.output
        step = box.width() / len(sizes)
        lefts = box.left() + step * np.arange(len(sizes))
        has_means = bool(summary.means.shape[1])
        room = box.height() * (_COUNTS_HEIGHT if has_means else 1)
        for left, height in zip(lefts, room * sizes / sizes.max(), strict=True):
            bar = QRectF(left + 0.5, box.bottom() - height, step - 1, height)
            painter.fillRect(bar, QColor(shades.faint))
        box = box.adjusted(0, 0, 0, -room - 4)
        if output is None:
            for at, label in zip(*np.nonzero(summary.means > 0.01), strict=True):
                height = box.height() * summary.means[at, label]
                top = box.bottom() - box.height() * summary.means[at, : label + 1].sum()
                bar = QRectF(lefts[at] + 0.5, top, step - 1, height)
                painter.fillRect(bar, theme.series_colour(int(label)))
            return
        (low, high), means = self._tiles.limits, summary.means[:, output]
        with_whole = np.append(means, np.average(means, weights=sizes))
        places = box.bottom() - box.height() * (with_whole.clip(low, high) - low) / (high - low)
        painter.setPen(QPen(QColor(shades.faint), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(box.left(), places[-1]), QPointF(box.right(), places[-1]))
        shown = np.flatnonzero(well_filled(sizes))
        points = [QPointF(lefts[at] + step / 2, places[at]) for at in shown]
        painter.setPen(QPen(QColor(shades.accent), 1.4))
        painter.drawPolyline(points[: np.count_nonzero(shown < summary.bins.n_ordered)])
        for point, mean in zip(points, means[shown], strict=True):
            # A dot beyond the scale is a ring at its edge.
            is_inside = low <= mean <= high
            painter.setBrush(QColor(shades.accent if is_inside else shades.surface))
            radius = 1.8 if is_inside else 2.8
            painter.drawEllipse(point, radius, radius)


def _end_names(summary: ColumnSummary) -> tuple[str, str]:
    bins = summary.bins
    names = list(bins.names)
    if bins.ends is not None and not summary.column.is_coded:
        least, greatest = briefly([bins.ends[0, 0], bins.ends[-1, 1]], summary.column.kind)
        names[0], names[len(bins.ends) - 1] = least, greatest
    return names[0], names[-1] if len(names) > 1 else ""


def _write(
    painter: QPainter, line: QRectF, left: str, right: str, colour: str, share: float
) -> None:
    """A text at each end of a line. The left one may take this share of it."""
    flags = Qt.AlignmentFlag
    for text, side, room, ink in (
        (left, flags.AlignLeft, share, colour),
        (right, flags.AlignRight, 1 - share, theme.colours().muted),
    ):
        width = int(line.width() * room) - 2
        short = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
        painter.setPen(QColor(ink))
        painter.drawText(line, side | flags.AlignVCenter | Qt.TextFlag.TextSingleLine, short)


class Gallery(QListView):
    """Only the charts on screen are drawn."""

    # The names that the user has selected, of which there is at least one.
    chosen = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Each column against the target"))
        self.tiles = _Tiles(self)
        self._is_selecting = False
        self.setModel(self.tiles)
        self.setItemDelegate(_TileDelegate(self, self.tiles))
        self.setFrameShape(self.Shape.NoFrame)
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._on_selected)
        offer_numbers(self, self.numbers)

    def show_summaries(self, problem: Problem, summaries: Sequence[ColumnSummary]) -> None:
        tiles, outputs = self.tiles, list(shown_outputs(problem))
        scrolled = self.verticalScrollBar().value()
        tiles.beginResetModel()
        tiles.problem, tiles.summaries = problem, summaries
        tiles.output = outputs[0] if len(outputs) == 1 else None
        if tiles.output is not None and summaries:
            sizes = np.concatenate([each.sizes for each in summaries])
            means = np.concatenate([each.means[:, tiles.output] for each in summaries])
            means = means[sizes >= _SHARE_OF_A_SCALE * len(problem.rows)]
            whole = summaries[0].means[:, tiles.output] @ summaries[0].sizes / len(problem.rows)
            low, high = min(means.min(), whole), max(means.max(), whole)
            tiles.limits = (low, high) if low < high else (low - abs(low) - 1, high + abs(high) + 1)
        tiles.endResetModel()
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def select(self, names: Sequence[str]) -> None:
        """Without announcing it."""
        places = {each.column.name: row for row, each in enumerate(self.tiles.summaries)}
        rows = [places[name] for name in names if name in places]
        if set(rows) != set(selected_rows(self)):
            self._is_selecting = True
            select_rows(self, sorted(rows), rows[0] if rows else None)
            self._is_selecting = False

    def numbers(self) -> Numbers:
        problem = self.tiles.problem
        return bin_numbers(problem, list(self.tiles.summaries)) if problem else Numbers()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.viewport().width() - 1
        self.tiles.size = QSize(width // max(1, width // _LEAST_WIDTH), _HEIGHT)
        self.setGridSize(self.tiles.size)
        super().resizeEvent(event)

    def _on_selected(self) -> None:
        if not self._is_selecting and (rows := selected_rows(self)):
            self.chosen.emit([self.tiles.summaries[row].column.name for row in rows])
