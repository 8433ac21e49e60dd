import sqlite3
from contextlib import closing

from helpers import mixed_frame, priced_frame
from PySide6.QtCore import Qt

from engine.base.settings import Direction, Role

CONTROL, NO_KEY = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


def click_row(user, view, row, keys=NO_KEY):
    place = view.visualRect(view.model().index(row, 0)).center()
    user.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, keys, place)


def show_view(user, at):
    switch = user.wizard.data.views.switch
    user.qtbot.mouseClick(switch, Qt.MouseButton.LeftButton, pos=switch.tabRect(at).center())


def test_the_charts_and_the_scatter_are_offered_once_a_column_is_clicked(user, table):
    user.open(table)
    data = user.wizard.data
    views, tiles = data.views, data.views.gallery.tiles
    assert not views.switch.isVisible() and not data.columns.search.isVisible()
    click_row(user, data.columns, 2)
    show_view(user, 1)
    assert [each.column.name for each in tiles.summaries] == ["a", "b", "colour", "key", "noise"]
    assert [row[4] for row in data.columns.whole_rows()][1] == f"{tiles.summaries[0].link:.2f}"
    assert data.columns.viewport().height() // data.columns.rowHeight(0) > 6
    assert not views.gallery.grab().isNull()
    click_row(user, views.gallery, 2)
    rate = mixed_frame().query("colour == 'blue'").y.eq("yes").mean()
    assert data.histogram.describe(0, 0).startswith(f"colour: blue\nRate of yes: {rate:.1%}")
    click_row(user, views.gallery, 0, CONTROL)
    show_view(user, 2)
    assert (views.plot.chart.x.label, views.plot.chart.y.label) == ("colour", "a")
    user.choose(views.across, "noise")
    user.choose(data.role, "set aside")
    assert [row[1] for row in views.plot.numbers().rows] == mixed_frame().noise.tolist()
    data.show_row(5)
    assert data.grid.isVisible()
    user.open(table)
    assert user.wizard.data.views.switch.isVisible()


def test_columns_are_found_and_given_a_role_together(user, tmp_path, monkeypatch):
    monkeypatch.setattr("gui.controllers.exploring._SMALL_WORK", 0)
    monkeypatch.setattr("gui.controllers.exploring._JOB_WORK", 0)
    frame = priced_frame(80).rename(columns={"a": "Lab first", "b": "lab b", "y": "lab y"})
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    data = user.wizard.data
    user.choose(data.target, "lab y")
    user.session.choose_direction("Lab first", Direction.INCREASING)
    user.wait()
    user.wait(lambda: data.exploration.is_done)
    summaries = dict(data.exploration.summaries)
    click_row(user, data.columns, 2)
    user.qtbot.keyClicks(data.columns, "l")
    user.qtbot.keyClicks(data.columns.search, "AB\r")
    data.columns.horizontalHeader().setSortIndicator(4, Qt.SortOrder.DescendingOrder)
    assert len(data.columns.selectionModel().selectedRows()) == 3
    assert not data.kind.isVisible()
    user.choose(data.role, "set aside")
    problem = user.session.problem
    assert [column.name for column in problem.with_role(Role.IGNORED)] == ["Lab first", "lab b"]
    assert (problem.target.name, problem.directions) == ("lab y", {})
    assert data.exploration.summaries == summaries
    # A column that the search hides leaves the selection.
    data.columns.search.setText("lab first")
    user.choose(data.role, "input")
    assert [column.name for column in user.session.problem.with_role(Role.IGNORED)] == ["lab b"]


def test_a_databases_table_is_chosen_as_a_sheet_is(user, tmp_path):
    with closing(sqlite3.connect(tmp_path / "t.sqlite")) as database:
        mixed_frame(40).to_sql("few", database, index=False)
        mixed_frame(60).to_sql("many", database, index=False)
    user.open(tmp_path / "t.sqlite")
    assert user.session.problem.table.rows == 60
    user.press(user.wizard.data, "Change")
    user.choose(user.wizard.data.import_settings.sheet, "few")
    assert user.session.problem.table.rows == 40
