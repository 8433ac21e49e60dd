"""A table's columns, of which any number can be selected, and the search that narrows them."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QTableView

from engine.base.language import tr
from gui.widgets.basics import tooltip
from gui.widgets.grid_header import SEARCH_ICON
from gui.widgets.listing import Listing
from gui.widgets.view import Cell

_ROW_HEIGHT = 22
# To fit more rows than this to their names would be slow.
_MOST_WRAPPED = 300


def select_rows(view: QAbstractItemView, rows: Sequence[int], current: int | None) -> None:
    """`rows` ascend. Neighbours go in one range, since Qt is slow with thousands of ranges."""
    model, selection, start = view.model(), QItemSelection(), 0
    last = model.columnCount() - 1 if isinstance(view, QTableView) else 0
    for at, row in enumerate(rows):
        if at + 1 == len(rows) or rows[at + 1] != row + 1:
            selection.select(model.index(rows[start], 0), model.index(row, last))
            start = at + 1
    flag = QItemSelectionModel.SelectionFlag
    if current is not None:
        view.selectionModel().setCurrentIndex(model.index(current, 0), flag.NoUpdate)
    view.selectionModel().select(selection, flag.ClearAndSelect)


def selected_rows(view: QAbstractItemView) -> list[int]:
    """The current row comes first, if it is among them."""
    blocks = view.selectionModel().selection().toList()
    rows = {row for block in blocks for row in range(block.top(), block.bottom() + 1)}
    current = view.currentIndex().row()
    return sorted(rows, key=lambda row: (row != current, row))


class ColumnList(Listing):
    """Each row starts with a column's name."""

    # The names that the user has selected, of which there is at least one.
    chosen = Signal(list)
    # The user has searched or sorted.
    rearranged = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Columns"))
        self._all: Sequence[Sequence[Cell]] = ()
        # Those that the search lets through, in the table's order.
        self.names: list[str] = []
        self._selected: Sequence[str] = ()
        self._is_selecting = False
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        # To be painted, a heading would ask of every selected row whether it can be selected.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.content, self))
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.search = QLineEdit(placeholderText=tr("Find columns"), maxLength=200)
        self.search.addAction(QIcon(SEARCH_ICON), QLineEdit.ActionPosition.LeadingPosition)
        self.search.setAccessibleName(tr("Find columns"))
        tip = tr("Show the columns with these words in their name. Enter selects them all.")
        self.search.setToolTip(tooltip(tip))
        self.search.textChanged.connect(self._on_search)
        self.search.returnPressed.connect(self._select_found)
        self.selectionModel().selectionChanged.connect(self._on_selected)
        self.horizontalHeader().sortIndicatorChanged.connect(self.rearranged)

    def show_columns(
        self, headings: Sequence[str], rows: Sequence[Sequence[Cell]], tips: Sequence[str]
    ) -> None:
        self._all = rows
        words = self.search.text().casefold().split()
        found = [row for row in rows if all(word in row[0].text.casefold() for word in words)]
        self.names = [row[0].text for row in found]
        self.setWordWrap(len(found) <= _MOST_WRAPPED)
        self.fill(headings, found, tips)
        self.select(self._selected)

    def select(self, names: Sequence[str]) -> None:
        """Without announcing it."""
        self._selected = names
        places = {self.names[position]: row for row, position in enumerate(self.order)}
        rows = [places[name] for name in names if name in places]
        if set(rows) != set(selected_rows(self)):
            self._is_selecting = True
            select_rows(self, sorted(rows), rows[0] if rows else None)
            self._is_selecting = False

    def pick(self, position: int) -> None:
        """Sorting keeps the whole selection, and not just the current row."""
        self.select(self._selected)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing searches."""
        is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_plain and event.text().strip() and event.text().isprintable():
            self.search.setText(self.search.text() + event.text())
            self.search.setFocus()
        else:
            super().keyPressEvent(event)

    def _on_search(self) -> None:
        self.show_columns(self.content.headings, self._all, self.content.tips)
        self.rearranged.emit()
        # A role must not go to columns that are out of sight.
        found = set(self.names)
        kept = [name for name in self._selected if name in found] or self.names[:1]
        if kept := kept or list(self._selected[:1]):
            self.chosen.emit(kept)

    def _select_found(self) -> None:
        self.selectAll()
        self.setFocus()

    def _on_selected(self) -> None:
        if not self._is_selecting and (rows := selected_rows(self)):
            self._selected = [self.names[self.order[row]] for row in rows]
            self.chosen.emit(self._selected)
