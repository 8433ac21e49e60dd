"""Sorting, filtering and searching a grid by mouse and keyboard."""

import threading
from functools import partial

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from engine.base.progress import Monitor
from engine.tables.views.query import Query, RowView, Sort
from gui.widgets import grid as grid_module
from gui.widgets.filter_popup import FilterPopup
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.view import Cell

TABLE = "name,price,plan\nc10,$900,basic\nc9,,plus\nc2,$1200,basic\nc1,$80,\nc30,$900,plus\n"
ALT, CONTROL = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def columns(read):
    chances = GridColumn.of_shares("p", np.array([0.5, 0.1, 0.9, 0.3, 0.7]))
    return [*map(GridColumn.of, read(TABLE).columns), chances]


@pytest.fixture
def grid(qtbot, columns):
    qtbot.addWidget(grid := Grid("Rows"))
    grid.fill(columns, range(5))
    grid.resize(600, 400)
    with qtbot.waitActive(grid):
        grid.show()
        grid.activateWindow()
    grid.setFocus()
    return grid


def click_heading(qtbot, grid, column, from_right=30):
    x = grid.header.sectionViewportPosition(column) + grid.columnWidth(column) - from_right
    place = QPoint(x, grid.header.height() - 10)
    qtbot.mouseClick(grid.header.viewport(), Qt.MouseButton.LeftButton, pos=place)


def popup_of(grid):
    return next(each for each in grid.findChildren(FilterPopup) if each.isVisible())


def test_clicks_sort_up_down_and_back_and_the_current_row_stays(qtbot, grid):
    grid.selectRow(2)
    for rows in ([3, 0, 4, 2, 1], [2, 0, 4, 3, 1], [0, 1, 2, 3, 4]):
        with qtbot.waitSignal(grid.shown_changed):
            click_heading(qtbot, grid, 1)
        assert (list(grid.rows), grid.current_row) == (rows, 2)
        assert grid.content.row_name(0) == str(rows[0] + 1)
    assert grid.shown_rows is None


def test_filters_combine_and_copy_and_export_take_what_is_shown(qtbot, grid, tmp_path):
    click_heading(qtbot, grid, 2, from_right=10)
    popup = popup_of(grid)
    popup.values.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    popup.accept()
    assert list(grid.rows) == [1, 3, 4]

    grid.setCurrentIndex(grid.content.index(0, 3))
    qtbot.waitUntil(grid.isActiveWindow)
    qtbot.keyClick(grid, Qt.Key.Key_Up, ALT)
    qtbot.keyClick(grid, Qt.Key.Key_Up, ALT)
    qtbot.keyClick(grid, Qt.Key.Key_Down, ALT)
    popup = popup_of(grid)
    qtbot.keyClicks(popup.low, "x\r")
    assert "not a number" in popup.note.text()
    qtbot.keyClicks(popup.low, "\b30\r")
    assert (grid.shown_rows.tolist(), grid.bar.count.text()) == ([4, 3], "2 of 5 rows")

    grid.selectColumn(0)
    grid.copy()
    assert QApplication.clipboard().text().split() == ["c30", "c1"]
    read_sheet = partial(pd.read_excel, engine="openpyxl")
    readers = {"csv": pd.read_csv, "xlsx": read_sheet, "parquet": pd.read_parquet}
    for suffix, reader in readers.items():
        grid.saver(path := tmp_path / f"t.{suffix}")(Monitor())
        assert reader(path)[["name", "p"]].to_numpy().tolist() == [["c30", 0.7], ["c1", 0.3]]
    grid.bar.clear.click()
    assert (list(grid.rows), grid.bar.count.text()) == ([2, 4, 0, 3, 1], "5 rows")


def test_a_low_grid_shows_its_search_box_only_on_request(qtbot, grid):
    grid.resize(600, 150)
    grid.selectRow(0)
    assert not grid.bar.isVisible()
    qtbot.keyClick(grid, Qt.Key.Key_F, CONTROL)
    assert grid.bar.search.hasFocus()
    with qtbot.assertNotEmitted(grid.activated):
        qtbot.keyClicks(grid.bar.search, "PLUS\r")
    assert (list(grid.rows), grid.current_row, grid.bar.isVisible()) == ([1, 4], 1, True)
    grid.search("nowhere")
    assert grid.current_row is None
    grid.go_to_row(3)
    assert (grid.current_row, grid.bar.search.text(), grid.bar.isVisible()) == (3, "", False)


def test_new_rows_keep_the_filters_of_columns_that_stay(grid, columns):
    grid.open_filter(1)
    popup = popup_of(grid)
    popup.values.click()
    popup.accept()
    grid.sort_by(0)
    grid.fill(columns[::-1], range(5))
    assert (list(grid.rows), grid.query.sort) == ([1], Sort(3))
    grid.fill(columns[:1], np.array([4, 3]))
    assert (list(grid.rows), grid.query) == ([4, 3], Query())


def test_a_column_of_shown_figures_sorts_by_value(grid):
    texts = {4: "10 kg", 1: "9 kg", 2: ""}
    grid.fill([GridColumn("a", lambda row: Cell(texts[row]), True)], np.array([2, 4, 1]))
    grid.sort_by(0)
    assert list(grid.rows) == [1, 4, 2]


def test_a_large_grid_works_on_another_thread_and_shows_only_the_last_answer(
    qtbot, grid, monkeypatch
):
    started, release, shown = threading.Event(), threading.Event(), []
    select = RowView.select

    def held(view, query, _):
        started.set()
        assert release.wait(10)
        return select(view, query, Monitor())

    monkeypatch.setattr(grid_module, "_SMALL_CELLS", 0)
    monkeypatch.setattr(RowView, "select", held)
    grid.shown_changed.connect(lambda: shown.append(list(grid.rows)))
    grid.search("basic")
    assert started.wait(10)
    grid.search("plus")
    assert grid.is_busy
    release.set()
    qtbot.waitUntil(lambda: not grid.is_busy)
    assert shown == [[1, 4]]
