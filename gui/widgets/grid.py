"""A grid over any number of the user's rows, which sorts, filters and searches them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QIcon

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.tables.column import Column
from engine.tables.views.filters import Filter
from engine.tables.views.query import Query, RowView, Sort, after_click, as_positions
from engine.tables.writing.writer import write_table
from gui.widgets.background import LatestJob
from gui.widgets.basics import button, give_menu
from gui.widgets.filter_popup import filter_popup
from gui.widgets.grid_column import GridColumn, grid_columns
from gui.widgets.grid_header import BAR_HEIGHT, MARKS_WIDTH, SEARCH_ICON, GridBar, GridHeader
from gui.widgets.view import RIGHT, TableView

# not translated: names
__all__ = ["Grid", "GridColumn", "grid_columns"]

_MEASURED_ROWS = 12
# Up to here a query takes too little time to be worth another thread.
_SMALL_CELLS = 20_000
# A lower grid shows its bar only while that is in use.
_TALL = 260


class Grid(TableView):
    # `rows` has changed, by `fill` or by the user's sorting, filtering or searching.
    shown_changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # The positions in the table of the rows that are shown, in their order.
        self.rows: Array | range = range(0)
        self.query = Query()
        self._given: Array | range = range(0)
        self._columns: Sequence[GridColumn] = ()
        self._view = RowView((), self._given)
        self._selecting, self._opening = LatestJob(self), LatestJob(self)
        self._is_bar_wanted = False

        self.header = GridHeader(self)
        self.bar = GridBar(self, self.clear_filters, self.export)
        self._find = button("", self.start_search, "icon", tr("Search these rows (Ctrl+F)"))
        self._find.setParent(self)
        self._find.setIcon(QIcon(SEARCH_ICON))
        self._find.setAccessibleName(tr("Search"))
        self._find.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalHeader(self.header)
        self.header.setDefaultSectionSize(110)
        self.header.column_pressed.connect(self._move_to_column)
        self.header.sort_clicked.connect(self.sort_by)
        self.header.filter_clicked.connect(self.open_filter)
        self.bar.searched.connect(self.search)
        self.bar.left.connect(self._leave_bar)
        self.verticalHeader().setDefaultAlignment(RIGHT)
        self.verticalHeader().setMinimumWidth(26)
        self.content.cell = lambda row, at: self._columns[at].cell(int(self.rows[row]))
        self.content.row_name = lambda row: f"{self.rows[row] + 1:,}"
        give_menu(
            self,
            (tr("Sort by this column"), "Alt+Up", lambda: self.sort_by(self._current_column)),
            (tr("Filter this column…"), "Alt+Down", lambda: self.open_filter(self._current_column)),
            (tr("Search"), "Ctrl+F", self.start_search),
        )
        # No page shows two grids, so this need not wait for the focus.
        self.actions()[-1].setShortcutContext(Qt.ShortcutContext.WindowShortcut)

    @property
    def shown_rows(self) -> Array | None:
        """As `rows`, but None while they are just the range that `fill` was given."""
        return None if isinstance(self.rows, range) else self.rows

    @property
    def current_row(self) -> int | None:
        """The position in the table of the row that the user is on."""
        current = self.currentIndex()
        return int(self.rows[current.row()]) if current.isValid() else None

    @property
    def is_busy(self) -> bool:
        return self._selecting.is_running or self._opening.is_running

    def fill(self, columns: Sequence[GridColumn], rows: Array | range) -> None:
        """`rows` are the positions in the table to show; each keeps its own row number.

        Filters stay on the columns that stay, and so does a sort unless the rows are others.
        """
        query = self._carried_over(columns, rows)
        self._opening.cancel()
        self._view = RowView([partial(column.meaning, rows) for column in columns], rows)
        content = self.content
        content.beginResetModel()
        self.rows = self._given = rows
        self._columns, content.rows = columns, len(rows)
        content.headings = [column.name for column in columns]
        content.is_figure = [column.is_figure for column in columns]
        content.endResetModel()
        some = [*range(min(len(rows), 4)), *spread(len(rows), _MEASURED_ROWS).tolist()]
        for column in range(min(len(columns), 60)):
            self.setColumnWidth(column, self.fitting_width(column, some, 260, MARKS_WIDTH))
        self._ask(query)
        if self._selecting.is_running:
            self.shown_changed.emit()

    def _carried_over(self, columns: Sequence[GridColumn], rows: Array | range) -> Query:
        query, places = self.query, {column.identity: at for at, column in enumerate(columns)}
        moved = {
            at: places[c.identity] for at, c in enumerate(self._columns) if c.identity in places
        }
        sort = None
        if query.sort and query.sort.column in moved:
            is_same = np.array_equal(as_positions(rows), as_positions(self._given))
            sort = Sort(moved[query.sort.column], query.sort.is_descending) if is_same else None
        filters = {moved[at]: each for at, each in query.filters.items() if at in moved}
        return Query(sort, filters, query.text)

    def sort_by(self, column: int) -> None:
        if column < len(self._columns):
            self._ask(replace(self.query, sort=after_click(self.query.sort, column)))

    def set_filter(self, column: int, condition: Filter | None) -> None:
        others = {at: each for at, each in self.query.filters.items() if at != column}
        self._ask(replace(self.query, filters=others | ({column: condition} if condition else {})))

    def search(self, text: str) -> None:
        if text != self.query.text:
            self._ask(replace(self.query, text=text))

    def clear_filters(self) -> None:
        self.bar.search.clear()
        self._ask(Query(self.query.sort))

    def go_to_row(self, row: int) -> None:
        """Select a row of the table, and drop any filters that hide it."""
        if self._selecting.is_running or self._place_of(row) is None:
            self.bar.search.clear()
            self._ask(Query())
        if (place := self._place_of(row)) is not None:
            self.selectRow(place)
            self.scrollTo(self.content.index(place, 0), self.ScrollHint.PositionAtCenter)

    def start_search(self) -> None:
        self._is_bar_wanted = True
        self.updateGeometries()
        self.bar.search.setFocus()
        self.bar.search.selectAll()

    def open_filter(self, column: int) -> None:
        if column < len(self._columns):
            view = self._view
            done = partial(self._show_filter, column)
            self._opening.submit(lambda _: view.column(column), done, self._is_small)

    def _show_filter(self, at: int, column: Column) -> None:
        view = self._view

        def apply(condition: Filter | None) -> None:
            if view is self._view:
                self.set_filter(at, condition)

        popup = filter_popup(self, column, view.rows, self.query.filters.get(at), apply)
        left = min(max(0, self.header.sectionViewportPosition(at)), self.header.width())
        popup.open_at(self.header.mapToGlobal(QPoint(left, self.header.height())))

    @property
    def _is_small(self) -> bool:
        return len(self._given) * len(self._columns) <= _SMALL_CELLS

    @property
    def _current_column(self) -> int:
        return max(0, self.currentIndex().column())

    def _place_of(self, row: int) -> int | None:
        places = np.flatnonzero(as_positions(self.rows) == row)
        return int(places[0]) if len(places) else None

    def _move_to_column(self, column: int) -> None:
        self._move_to(max(0, self.currentIndex().row()), column)

    def _move_to(self, place: int, column: int) -> None:
        """Without scrolling there."""
        self.setAutoScroll(False)
        self.setCurrentIndex(self.content.index(place, column))
        self.setAutoScroll(True)

    def _ask(self, query: Query) -> None:
        self.query = self.header.query = query
        self.header.viewport().update()
        if query == Query():
            self._selecting.cancel()
            self._show(self._given)
        else:
            self.bar.count.setText(tr("Finding rows…") if query.is_filtering else tr("Sorting…"))
            self._selecting.submit(partial(self._view.select, query), self._show, self._is_small)
        self.updateGeometries()

    def _show(self, rows: Array | range) -> None:
        if rows is not self.rows:
            current, column = self.current_row, self._current_column
            scrolled = self.horizontalScrollBar().value()
            had_rows = bool(len(self.rows))
            self.content.beginResetModel()
            self.rows, self.content.rows = rows, len(rows)
            self.content.endResetModel()
            if current is not None:
                self._move_to(self._place_of(current) or 0, column)
            elif not had_rows:
                self._move_to(0, column)
            self.scrollToTop()
            self.horizontalScrollBar().setValue(scrolled)
        self.bar.show_count(len(rows), len(self._given), self.query.is_filtering)
        self.shown_changed.emit()

    def _leave_bar(self) -> None:
        self.setFocus()
        self._is_bar_wanted = False
        self.updateGeometries()

    def updateGeometries(self) -> None:
        if not hasattr(self, "_find"):
            # Qt calls this while the view is being built.
            return
        is_in_use = self._is_bar_wanted or self.query.is_filtering or self.bar.search.hasFocus()
        has_bar = is_in_use or self.height() >= _TALL
        self.header.headroom = BAR_HEIGHT * has_bar
        super().updateGeometries()
        headings = self.header.geometry()
        self.bar.setGeometry(0, 0, headings.right() + 1, BAR_HEIGHT)
        self.bar.setVisible(has_bar)
        self.bar.raise_()
        self._find.setGeometry(0, 0, headings.left(), headings.height() - 1)
        self._find.setVisible(not has_bar)

    def saver(self, path: Path) -> Callable[[Monitor], object]:
        columns, rows, names = self._columns, self.rows, self.export_headings

        def save(monitor: Monitor) -> None:
            positions = as_positions(rows)
            shares = [at for at, c in enumerate(columns) if (c.source or c).is_share]
            write_table(path, names, [c.taken(positions, path) for c in columns], monitor, shares)

        return save
