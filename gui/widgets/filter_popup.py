"""What drops down from a heading: values to tick, or a range."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.column import Column
from engine.tables.views.filters import (
    Filter,
    RangeFilter,
    ValueCounts,
    ValueFilter,
    extremes,
    value_counts,
)
from gui.widgets.background import LatestJob
from gui.widgets.basics import Item, Line, across, button, down, field, label, styled, tick, tooltip
from gui.widgets.view import RIGHT

_WIDTH, _ROW_HEIGHT, _MOST_ROWS = 280, 24, 9
_SMALL_VALUES = 20_000
Apply = Callable[[Filter | None], object]


class FilterPopup(QFrame):
    """`apply` hears the filter that the user settles on, or None for none."""

    def __init__(self, parent: QWidget, column: Column, rows: Array, apply: Apply) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        styled(self, "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(_WIDTH)
        self._column, self._rows, self._apply = column, rows, apply
        self._n_gaps = int(np.count_nonzero(column.gaps[rows]))
        self.gaps = tick(tr("Missing ({count:,})", count=self._n_gaps), lambda _: None)
        self.note = label(look="muted", wrap=True)

    def _arrange(self, current: Filter, *items: Item) -> None:
        remove = button(tr("Remove filter"), lambda: self._finish(None), "link")
        buttons = across(remove, None, button(tr("Apply"), self.accept, "primary"))
        name = Line(self._column.name, "heading")
        self.setLayout(down(name, *items, self.gaps, self.note, buttons, spacing=8, margin=12))
        remove.setVisible(current != type(current)())
        self.gaps.setChecked(current.keeps_gaps)
        self.gaps.setVisible(self._n_gaps > 0)
        self._say("")

    def _say(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.adjustSize()

    def _chosen(self) -> Filter:
        raise NotImplementedError

    def open_at(self, corner: QPoint) -> None:
        room = (QGuiApplication.screenAt(corner) or self.screen()).availableGeometry()
        x = max(room.left(), min(corner.x(), room.right() - self.width()))
        self.move(x, max(room.top(), min(corner.y(), room.bottom() - self.height())))
        self.show()

    def accept(self) -> None:
        try:
            chosen = self._chosen()
        except InputError as error:
            self._say(str(error))
        else:
            whole = type(chosen)(keeps_gaps=chosen.keeps_gaps or bool(self._n_gaps))
            self._finish(None if chosen == whole else chosen)

    def _finish(self, chosen: Filter | None) -> None:
        self.close()
        self._apply(chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept()
        else:
            super().keyPressEvent(event)
        event.accept()


class RangePopup(FilterPopup):
    def __init__(
        self, parent: QWidget, column: Column, rows: Array, current: RangeFilter, apply: Apply
    ) -> None:
        super().__init__(parent, column, rows, apply)
        self.low, self.high = QLineEdit(current.low), QLineEdit(current.high)
        for end, extreme in zip((self.low, self.high), extremes(column, rows), strict=True):
            end.setPlaceholderText(extreme)
            end.textEdited.connect(self._on_typed)
        unit = label(column.format.unit if column.format.unit == "%" else "", "muted")
        self._ends = field(tr("From"), self.low), field(tr("to"), self.high)
        self.values = tick(tr("With a value"), lambda _: self._enable())
        self.values.setChecked(current.keeps_values)
        self._arrange(current, self.values, across(*self._ends, unit, spacing=6))
        self.values.setVisible(self._n_gaps > 0 or not current.keeps_values)
        self._enable()
        self.low.setFocus()

    def _enable(self) -> None:
        for end in self._ends:
            end.setEnabled(self.values.isChecked())

    def _on_typed(self) -> None:
        self.gaps.setChecked(not (self.low.text() or self.high.text()))

    def _chosen(self) -> Filter:
        if not self.values.isChecked():
            return RangeFilter(keeps_values=False, keeps_gaps=self.gaps.isChecked())
        low, high = self.low.text().strip(), self.high.text().strip()
        chosen = RangeFilter(low, high, keeps_gaps=self.gaps.isChecked())
        chosen.ends(self._column)
        return chosen


class ValuePopup(FilterPopup):
    def __init__(
        self, parent: QWidget, column: Column, rows: Array, current: ValueFilter, apply: Apply
    ) -> None:
        super().__init__(parent, column, rows, apply)
        self._filter, self.job = current, LatestJob(self)
        self.text = QLineEdit(current.text, placeholderText=tr("Values that contain…"))
        self.text.setAccessibleName(self.text.placeholderText())
        self.text.textEdited.connect(self._on_typed)
        self.values = QTreeWidget(columnCount=2)
        self.values.setRootIsDecorated(False)
        self.values.setAccessibleName(tr("Values to show"))
        self.values.setFixedHeight(_ROW_HEIGHT * min(max(len(column.labels), 2), _MOST_ROWS) + 4)
        header = self.values.header()
        header.hide()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.values.itemChanged.connect(self._on_ticked)
        every = button(tr("Tick all"), lambda: self._tick_all(True), "link")
        none = button(tr("Untick all"), lambda: self._tick_all(False), "link")
        self._listed = ValueCounts({}, 0)
        self._arrange(current, self.text, across(every, none, None, spacing=0), self.values)
        self._count()
        self.text.setFocus()

    def _on_typed(self, text: str) -> None:
        self._filter = replace(self._filter, text=text.strip())
        self.gaps.setChecked(self._filter.keeps_others and not self._filter.text)
        self._count()

    def _count(self) -> None:
        column, rows, text = self._column, self._rows, self._filter.text
        is_small = max(len(rows), len(column.labels)) <= _SMALL_VALUES
        self.job.submit(lambda stop: value_counts(column, rows, text, stop), self._list, is_small)

    def _list(self, listed: ValueCounts) -> None:
        self._listed = listed
        self.values.clear()
        for value, count in listed.counts.items():
            item = QTreeWidgetItem([" ".join(value[:200].split()), f"{count:,}"])
            is_kept = (value in self._filter.exceptions) != self._filter.keeps_others
            item.setCheckState(0, Qt.CheckState.Checked if is_kept else Qt.CheckState.Unchecked)
            item.setToolTip(0, tooltip(value[:1000]))
            item.setTextAlignment(1, RIGHT)
            self.values.addTopLevelItem(item)
        more = tr("And {count:,} more; type to find them.", count=listed.n_unlisted)
        self._say(more if listed.n_unlisted else "")

    def _on_ticked(self, item: QTreeWidgetItem) -> None:
        value = list(self._listed.counts)[self.values.indexOfTopLevelItem(item)]
        self._filter = replace(self._filter, exceptions=self._filter.exceptions ^ {value})

    def _tick_all(self, is_kept: bool) -> None:
        self._filter = ValueFilter(is_kept, text=self._filter.text)
        self.gaps.setChecked(is_kept and not self._filter.text)
        self._list(self._listed)

    def _chosen(self) -> Filter:
        chosen = replace(self._filter, keeps_gaps=self.gaps.isChecked())
        # Values that were ticked one by one stay, though they were found by different searches.
        return chosen if chosen.keeps_others else replace(chosen, text="")


def filter_popup(
    parent: QWidget, column: Column, rows: Array, current: Filter | None, apply: Apply
) -> FilterPopup:
    if column.is_coded:
        ticked = current if isinstance(current, ValueFilter) else ValueFilter()
        return ValuePopup(parent, column, rows, ticked, apply)
    ranged = current if isinstance(current, RangeFilter) else RangeFilter()
    return RangePopup(parent, column, rows, ranged, apply)
