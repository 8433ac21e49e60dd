"""What all tables on screen share: cells made on demand, the theme, and copying."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.summaries.table import TableCell, save_texts
from engine.tables.writing.writer import as_pasted
from gui.app import theme
from gui.dialogs import files as file_dialogs
from gui.widgets.basics import give_menu, tooltip
from gui.widgets.colours import themed

Index = QModelIndex | QPersistentModelIndex
Data = Qt.ItemDataRole
_ROOT = QModelIndex()
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_COPIED_CELLS = 50_000
_PADDING, _SWATCH_WIDTH = 22, 18


@dataclass(frozen=True)
class Cell:
    text: str
    swatch: QColor | None = None
    shade: QColor | None = None
    muted: bool = False
    # What the tooltip shows and a copy takes, where `text` is shortened.
    exact: str = ""

    @staticmethod
    def of(cell: TableCell) -> "Cell":
        """In the colours of the theme in force."""
        swatch = None if cell.swatch is None else themed(cell.swatch)
        shade = None if cell.background is None else themed(cell.background, cell.opacity)
        return Cell(cell.text, swatch, shade)


def padding(cell: Cell) -> int:
    """The width that a cell needs beside its text."""
    return _PADDING + _SWATCH_WIDTH * (cell.swatch is not None)


class _Model(QAbstractTableModel):
    """Asks for a cell only when it is on screen."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.tips: Sequence[str] = ()
        self.is_figure: Sequence[bool] = ()
        self.figure_alignment = RIGHT
        self.rows = 0
        self.cell: Callable[[int, int], Cell] = lambda row, column: Cell("")
        self.row_name: Callable[[int], str] = str

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if role == Data.TextAlignmentRole:
            return self.figure_alignment if self.is_figure[index.column()] else _LEFT
        if role in (Data.FontRole, Data.CheckStateRole, Data.SizeHintRole):
            return None
        cell = self.cell(index.row(), index.column())
        if role == Data.DisplayRole:
            return cell.text[:500]
        if role == Data.ToolTipRole:
            whole = cell.exact or cell.text
            return tooltip(whole[:1000]) if cell.exact or len(whole) > 14 else None
        if role == Data.ForegroundRole:
            return QColor(theme.colours().muted) if cell.muted else None
        return (
            cell.swatch
            if role == Data.DecorationRole
            else cell.shade
            if role == Data.BackgroundRole
            else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return (
                self.row_name(section) if role == Data.DisplayRole and section < self.rows else None
            )
        if section >= len(self.headings):
            return None
        if role == Data.TextAlignmentRole:
            return self.figure_alignment if self.is_figure[section] else _LEFT
        if role == Data.ToolTipRole:
            return tooltip((self.tips[section] if self.tips else "") or self.headings[section])
        return self.headings[section] if role == Data.DisplayRole else None


class TableView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.content = _Model(self)
        self.setModel(self.content)
        self.setWordWrap(False)
        give_menu(
            self,
            (tr("Copy"), "Ctrl+C", self.copy),
            (tr("Copy all"), "", self._copy_all),
            (tr("Export…"), "Ctrl+E", self.export),
        )
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setIconSize(QSize(10, 10))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(26)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def text_at(self, row: int, column: int) -> str:
        cell = self.content.cell(row, column)
        return cell.exact or cell.text

    def fitting_width(self, column: int, rows: Sequence[int], most: int, marks: int = 0) -> int:
        """`marks` is the width of what the heading shows beside its text."""
        measure = self.fontMetrics().horizontalAdvance
        cells = [self.content.cell(row, column) for row in rows]
        widths = (measure(cell.text[:80]) + padding(cell) for cell in cells)
        return min(most, max([measure(self.content.headings[column]) + _PADDING + marks, *widths]))

    def whole_rows(self) -> list[list[str]]:
        columns = range(len(self.content.headings))
        return [
            [self.text_at(row, column) for column in columns] for row in range(self.content.rows)
        ]

    def saver(self, path: Path) -> Callable[[Monitor], object]:
        """Reads the table now, and gives what writes it later on the engine thread."""
        headings, rows = self.export_headings, self.whole_rows()
        return lambda _: save_texts(path, headings, rows)

    @property
    def export_headings(self) -> list[str]:
        return list(self.content.headings)

    def export(self) -> None:
        if self.content.headings:
            file_dialogs.export(self, file_dialogs.EXPORTS, self.saver)

    def copy(self) -> None:
        """The selection or, with none or all of it selected, the whole table under its headings."""
        content, blocks = self.content, self.selectionModel().selection().toList()
        size, whole = (
            sum(b.width() * b.height() for b in blocks),
            content.rows * len(content.headings),
        )
        if (size or whole) > _COPIED_CELLS:
            raise InputError(tr("That is too much to copy; export the table instead (Ctrl+E)."))
        lines: dict[int, list[str]] = {}
        for block in sorted(blocks, key=lambda block: block.left()):
            for row in range(block.top(), block.bottom() + 1):
                columns = range(block.left(), block.right() + 1)
                lines.setdefault(row, []).extend(self.text_at(row, at) for at in columns)
        rows = [lines[row] for row in sorted(lines)]
        if size in (0, whole):
            rows = [self.export_headings, *self.whole_rows()]
        QApplication.clipboard().setText(as_pasted(rows))

    def _copy_all(self) -> None:
        self.selectAll()
        self.copy()
